"""Rewrites a dataset or a photo set for a trainer, or as COCO."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, groupby, islice
from pathlib import Path
from typing import Any

from graticule import workers
from graticule.data import card, coco, parquet
from graticule.data.layout import CARD, WORK
from graticule.data.store import Store
from graticule.data.trainers import TRAINERS
from graticule.item import Item, replay
from graticule.loading import load
from graticule.request import SPLITS

_SHARD = 1000  # rows
_TITLE = "# Graticule export"
_OURS = (*SPLITS, "annotations", "reward.py")
_COCO = "Each split has its pictures in a folder, and their named parts in `annotations/`."

Picture = tuple[str, dict[str, Any], bytes, list[dict[str, Any]]]  # split, record, file, parts


@dataclass(frozen=True)
class Export:
    """`changes` are fields of a request, such as `max_pixels`; with any, pictures are drawn anew.

    `parts` are the patterns of the nodes that COCO annotates.
    """

    to: str
    changes: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence[str] = ("**",)
    backgrounds: str | None = None

    @property
    def draws(self) -> bool:
        return bool(self.changes) or self.to == "coco"

    def __call__(self, picture: Picture) -> Picture:
        split, record, data, _ = picture
        if not self.draws:
            return picture
        item = replay(record, self.backgrounds)
        if self.changes:
            item = Item(replace(item.request, **self.changes))
            solution = item.solution()["reply"] if item.problem.solution else None
            record = record | item.record() | {"solution": solution}
            data = item.scene.encoded(item.suffix)
        parts = [*coco.annotations(item.scene, self.parts)] if self.to == "coco" else []
        return split, record, data, parts


def export(
    source: str,
    folder: Path,
    how: Export,
    *,
    jobs: int = 1,
    overwrite: bool = False,
    progress: Callable[[int], object] = lambda rows: None,
) -> dict[str, int]:
    """Write the export, and give the size of each split. Nothing shows until all is written."""
    store, work, counts = Store(str(folder)), folder / WORK / "new", dict[str, int]()
    stored: Iterator[Picture] = ((e.split, e.record, e.encoded(), []) for e in load(source))
    first = [*islice(stored, 1)]
    if not first:
        raise ValueError(f"{source} is empty")
    if store.kind() == "file":
        raise ValueError(f"{folder} is a file; give a folder")
    if set(store.names()) - {WORK}:
        if not (store.kind(CARD) and _TITLE.encode() in store.read(CARD)):
            raise ValueError(f"{folder} is not empty and holds no export; give a new folder")
        if not overwrite:
            raise ValueError(f"{folder} holds an export; give a new folder, or --overwrite")
    how(first[0])  # bad arguments fail here, before anything is written

    def counted() -> Iterator[Picture]:
        for picture in workers.mapped(how, chain(first, stored), jobs if how.draws else 1):
            counts[picture[0]] = counts.get(picture[0], 0) + 1
            progress(1)
            yield picture

    with store.locked(f"{WORK}/lock"):
        try:
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            text = (
                _as_coco(counted(), work) if how.to == "coco" else _as_rows(counted(), work, how.to)
            )
            store.write(CARD, f"{card.UNFINISHED}\n{_TITLE}\n".encode())
            for name in _OURS:
                store.remove(name)
            for made in work.iterdir():
                made.rename(folder / made.name)
            store.write(CARD, text.encode())
        finally:
            store.remove(WORK)
    return counts


def _as_rows(pictures: Iterator[Picture], folder: Path, to: str) -> str:
    """A split's folder holds only its shards, since EasyR1 judges a folder by its first file."""
    trainer, patterns = TRAINERS[to], {}
    for split, own in groupby(pictures, key=lambda picture: picture[0]):
        (folder / split).mkdir()
        patterns[split] = f"{split}/*.parquet"
        rows = (
            trainer.row(record, {"bytes": data, "path": None}, split, index)
            for index, (_, record, data, _) in enumerate(own)
        )
        for number, row in zip(count(), rows, strict=False):
            with (folder / split / f"{split}-{number:05d}.parquet").open("wb") as file:
                parquet.write(file, trainer.columns, chain([row], islice(rows, _SHARD - 1)))
    if trainer.reward:
        (folder / "reward.py").write_text(trainer.reward, encoding="utf-8")
    return f"{card.header(patterns)}\n{_TITLE} for {to}\n\n{trainer.usage}\n"


def _as_coco(pictures: Iterator[Picture], folder: Path) -> str:
    def entries(own: Iterator[Picture]) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
        for split, record, data, parts in own:
            name, (width, height) = Path(record["file_name"]).name, record["image_size"]
            (folder / split / name).write_bytes(data)
            about = {key: record[key] for key in ("instance_id", "task")}
            yield {"file_name": name, "width": width, "height": height, **about}, parts

    writer = coco.Writer(folder)
    for split, own in groupby(pictures, key=lambda picture: picture[0]):
        (folder / split).mkdir()
        writer.add(split, entries(own))
    writer.close()
    return f"{_TITLE} as COCO\n\n{_COCO}\n"
