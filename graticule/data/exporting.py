"""Rewrites a dataset or a photo set for a trainer, or as COCO."""

import hashlib
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import PIL.Image

from graticule.authoring import registry
from graticule.data import card, coco, export_folder, layout, parquet, replacing, usage
from graticule.data.export_folder import REWARD, STAGE, TITLE, WORK
from graticule.data.lengths import Lengths
from graticule.data.loading import load
from graticule.data.store import Store, opened
from graticule.data.trainers import TRAINERS, Trainer, about, trainer_for
from graticule.instance import workers
from graticule.instance.generating import replay
from graticule.instance.item import IllegibleError, Item
from graticule.instance.zoom_tool import as_png, needed_zooms

_ALIKE = 24  # levels of 255 by which other library versions may change a pixel


class Picture(NamedTuple):
    split: str
    record: dict[str, Any]
    data: bytes | None  # None when it is left out as illegible
    parts: Sequence[dict[str, Any]] = ()
    refusal: str = ""  # why COCO has only its stored annotation


@dataclass(frozen=True)
class Export:
    """`changes` are fields of a request, such as `max_pixels`; with any, pictures are drawn anew.

    `parts` are the patterns of the nodes that COCO annotates.
    """

    to: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence[str] = ("**",)
    backgrounds: str | None = None
    allow_illegible: bool = False

    @property
    def draws(self) -> bool:
        return bool(self.changes) or self.to == "coco"

    def trainer(self, source: str) -> Trainer:
        tasks = (layout.own_manifest(opened(source)) or {}).get("arguments", {}).get("tasks", ())
        zooms = self.changes.get("zooms", any(task.get("zooms") for task in tasks))
        return trainer_for(self.to, zooms=bool(zooms))

    def __call__(self, stored: Picture) -> Picture:
        picture = self._pictured(stored)
        if picture.data is None or self.to == "coco":
            return picture
        record = picture.record
        needs_zooms = (record.get("zoom") or {}).get("needed")
        if needs_zooms and registry.find(record["task"]).version != record["task_version"]:
            unzoomed = record | {"legible": False, "zoom": record["zoom"] | {"needed": []}}
            picture = Picture(
                stored.split, unzoomed, picture.data if self.allow_illegible else None
            )
        zooms = needed_zooms(picture.record) if TRAINERS[self.to].worked else []
        zoomed = [(text, {"bytes": as_png(image), "path": None}) for text, image in zooms if image]
        return picture._replace(record=picture.record | {"zoomed": zoomed})

    def _pictured(self, stored: Picture) -> Picture:
        if self.draws and "request" not in stored.record:
            raise ValueError("a photo set cannot be drawn again, and has no parts for COCO")
        if self.changes:
            return self._redrawn(stored)
        if not (about(stored.record)["legible"] or self.allow_illegible):
            return stored._replace(data=None)
        return self._with_parts(stored) if self.to == "coco" else stored

    def _redrawn(self, stored: Picture) -> Picture:
        try:
            original = replay(stored.record, self.backgrounds)
        except ValueError as error:
            raise ValueError(
                f"{stored.split}/{stored.record['file_name']} cannot be drawn again: {error}. "
                "With no option that changes pictures or prompts, it is exported as it is stored."
            ) from None
        changes = {"layout": "auto", "allow_illegible": self.allow_illegible, **self.changes}
        if changes.get("zooms") == 0:
            changes.setdefault("panels", 1)
        try:
            item = Item(replace(original.request, **changes))
        except IllegibleError:
            return Picture(stored.split, stored.record | original.record(), None)
        solution = item.solution()["reply"] if item.has_solution else None
        record = stored.record | item.record() | {"solution": solution}
        parts = [*coco.annotations(item.scene, self.parts)] if self.to == "coco" else []
        return Picture(stored.split, record, item.scene.encoded(item.suffix), parts)

    def _with_parts(self, stored: Picture) -> Picture:
        try:
            item = replay(stored.record, self.backgrounds)
            if not _alike(item.scene.encoded(item.suffix), stored.data or b""):
                raise ValueError("it is now drawn differently")
        except ValueError as error:
            refusal = f"{stored.split}/{stored.record['file_name']}: {error}"
            parts = [*coco.stored_annotations(stored.record)]
            return stored._replace(parts=parts, refusal=refusal)
        return stored._replace(parts=[*coco.annotations(item.scene, self.parts)])


def _alike(first: bytes, second: bytes) -> bool:
    if first == second:
        return True
    a, b = (np.asarray(PIL.Image.open(io.BytesIO(d)).convert("RGB"), int) for d in (first, second))
    return a.shape == b.shape and bool(abs(a - b).max() <= _ALIKE)


@dataclass
class Report:
    """What an export wrote, and what the user should know of the rest."""

    splits: Counter[str] = field(default_factory=Counter)
    illegible: Counter[tuple[str, int | None]] = field(default_factory=Counter)  # task, level
    annotation_only: int = 0
    first_refusal: str = ""
    kept: list[str] = field(default_factory=list)
    folder_notes: list[str] = field(default_factory=list)

    def add(self, picture: Picture) -> None:
        if picture.data is None:
            self.splits[picture.split] += 0
            self.illegible[picture.record["task"], picture.record.get("level")] += 1
        else:
            self.splits[picture.split] += 1
            self.annotation_only += bool(picture.refusal)
            self.first_refusal = self.first_refusal or picture.refusal

    def summary(self) -> dict[str, Any]:
        return {
            "splits": dict(+self.splits),
            "illegible": [
                {"task": task, "level": level, "count": count}
                for (task, level), count in sorted(self.illegible.items(), key=str)
            ],
            "annotation_only": self.annotation_only,
        }

    def row_notes(self) -> Iterator[str]:
        if self.illegible:
            lines = [
                f"- {row['task']}, level {row['level'] or 'not recorded'}: {row['count']:,}"
                for row in self.summary()["illegible"]
            ]
            yield "\n".join(
                [
                    f"Left out {self.illegible.total():,} of {self._total():,} rows as illegible; "
                    "--allow-illegible keeps and marks them.",
                    *lines,
                ]
            )
        yield from (f"No row of {split} is left." for split, n in self.splits.items() if not n)
        if self.annotation_only:
            yield (
                f"{self.annotation_only:,} of {self.splits.total():,} pictures cannot be drawn "
                "again, so they have their stored annotation in place of their parts. "
                f"The first is {self.first_refusal}."
            )

    def _total(self) -> int:
        return self.splits.total() + self.illegible.total()


def export(
    source: str,
    folder: Path,
    how: Export,
    *,
    jobs: int = 1,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda rows: None,
) -> Report:
    """Write the export. Any that is there stays whole until all of the new one is ready."""
    store, report = Store(str(folder)), Report()
    stored = (Picture(e.split, e.record, e.encoded()) for e in load(source))
    trainer = None if how.to == "coco" else how.trainer(source)
    spread = how.draws or trainer is not TRAINERS[how.to]  # zooms are drawn too
    export_folder.last_files(store, overwrite)  # refuses before the lock is put there

    def wanted() -> Iterator[Picture]:
        for picture in workers.mapped(how, stored, jobs if spread else 1):
            report.add(picture)
            progress(1)
            if picture.data is not None:
                yield picture
        if report.illegible and not report.splits.total():
            raise ValueError(
                f"all {report.illegible.total():,} rows are illegible; give a larger --scale or "
                "--max-pixels, or --allow-illegible"
            )
        if not report.splits:
            raise ValueError(f"{source} is empty")

    is_new = not store.kind()
    with store.locked(f"{WORK}/lock"):
        try:
            last = export_folder.last_files(store, overwrite)
            store.remove(STAGE)
            (stage := store.path(STAGE)).mkdir()
            if trainer is None:
                heading, body = _as_coco(wanted(), stage)
            else:
                heading, body = _as_rows(wanted(), stage, how.to, trainer)
            text = "\n\n".join([heading, body, *report.row_notes()]) + "\n"
            described = {"to": how.to, "changes": dict(how.changes), **report.summary()}
            report.kept = export_folder.install(store, last, text, described)
            report.folder_notes = [*_folder_notes(store, how.to, report.kept)]
        finally:
            store.remove(WORK)
            if is_new:
                with suppress(OSError):
                    folder.rmdir()  # only if a refusal left it empty
    return report


def _folder_notes(store: Store, to: str, kept: list[str]) -> Iterator[str]:
    if kept:
        yield replacing.kept_note(store, kept)
    if export_folder.has_edited_reward(store, {}):
        yield f"{store.shown(REWARD)} was edited, so it is left as it is. Delete it for a new one."
    if to == "easyr1" and (strays := export_folder.strays(store)):
        names = ", ".join(map(store.shown, strays[:5]))
        yield f"EasyR1 reads every file in a split's folder, so it would also read {names}."


def _as_rows(
    pictures: Iterator[Picture], folder: Path, to: str, trainer: Trainer
) -> tuple[str, str]:
    counts, patterns, lengths = Counter[str](), dict[str, str](), Lengths()

    def row(picture: Picture) -> dict[str, Any]:
        lengths.add(picture.record)
        counts[picture.split] += 1
        image = {"bytes": picture.data, "path": None}
        return trainer.row(picture.record, image, picture.split, counts[picture.split] - 1)

    for split, group in groupby(pictures, key=lambda picture: picture.split):
        patterns[split] = f"{split}/{_write_shards(map(row, group), folder / split, trainer)}"
    for name, text in trainer.files(patterns).items():
        (folder / name).write_bytes(text.encode())
    contents = usage.Contents(counts, patterns, lengths)
    heading = f"{card.header(patterns)}\n{TITLE} for {to}"
    return heading, f"{usage.introduction(contents)}\n\n{trainer.usage(contents)}"


def _write_shards(rows: Iterator[dict[str, Any]], folder: Path, trainer: Trainer) -> str:
    """Write a split's files, and give a pattern that matches them alone.

    No name has the split in it, since EasyR1 asks every folder for the split "train". All have a
    hash of the contents, since `load_dataset` answers from its cache while a card is unchanged.
    """
    store, hashed = Store(str(folder)), hashlib.sha256()
    names = []
    for number, first in enumerate(rows):
        names.append(f"part-{number:05d}")
        rest = islice(rows, trainer.shard - 1) if trainer.shard else rows
        with store.writing(names[-1]) as file:
            parquet.write(file, trainer.columns, chain([first], rest))
        hashed.update(str(store.measure(names[-1])).encode())
    ending = f"-{hashed.hexdigest()[:8]}.parquet"
    for name in names:
        store.move(name, name + ending)
    return (names[0] if len(names) == 1 else "part-*") + ending


def _as_coco(pictures: Iterator[Picture], folder: Path) -> tuple[str, str]:
    def entry(picture: Picture) -> tuple[dict[str, Any], Sequence[dict[str, Any]]]:
        name, (width, height) = Path(picture.record["file_name"]).name, picture.record["image_size"]
        (folder / picture.split / name).write_bytes(picture.data or b"")
        fields = {"file_name": name, "width": width, "height": height, **about(picture.record)}
        return fields | {"annotation_only": bool(picture.refusal)}, picture.parts

    writer, annotated = coco.Writer(folder), []
    for split, group in groupby(pictures, key=lambda picture: picture.split):
        (folder / split).mkdir()
        if writer.add(split, map(entry, group)):
            annotated.append(split)
    if not annotated:
        raise ValueError("--parts matches nothing that shows in any picture")
    writer.close()
    return f"{TITLE} as COCO", usage.coco(annotated[-1])
