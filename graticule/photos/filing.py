"""Files photos into a set: all of a batch or none of it, and never touching the originals."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from graticule.files import pictures
from graticule.grading import RecordError
from graticule.photos import layout


@dataclass(frozen=True)
class Label:
    """A photo to file. `place` says where its details were given, for messages."""

    place: str
    photo: Path
    name: str
    source: str
    licence: str
    ground_truth: dict[str, Any]

    def problems(self) -> Iterator[str]:
        faults = layout.reading_faults(self.ground_truth) or [
            *layout.reading_doubts(self.ground_truth)
        ]
        try:
            layout.check_name(self.name)
        except RecordError as error:
            faults.append(error)
        yield from map(str, faults)
        for field, value in (("source", self.source), ("licence", self.licence)):
            if not value.strip():
                yield f"{field} is missing; give it, or --{field} for every photo"
        if not self.photo.is_file():
            yield f"there is no photo at {self.photo}"


def refuse(problems: Sequence[str]) -> None:
    if problems:
        lead = f"{len(problems)} problems, so nothing was filed:\n" if problems[1:] else ""
        raise ValueError(lead + "\n".join(problems))


def file_photos(root: Path, labels: Sequence[Label], *, overwrite: bool = False) -> int:
    """Add the photos, and return how many were not already there exactly so."""
    problems = [f"{label.place}: {problem}" for label in labels for problem in label.problems()]
    first: dict[str, Label] = {}
    for label in labels:
        if (other := first.setdefault(label.name.casefold(), label)) is not label:
            problems.append(f"{label.place}: the name {label.name!r} is also used at {other.place}")
    refuse(problems)
    with tempfile.TemporaryDirectory() as scratch:
        staged = [_stage(label, Path(scratch), problems) for label in labels]
        refuse(problems)
        data = layout.data_folder(root)
        data.mkdir(parents=True, exist_ok=True)
        with FileLock(layout.inside(data, ".lock")):
            return _commit(data, list(zip(labels, staged, strict=True)), overwrite=overwrite)


def _stage(label: Label, scratch: Path, problems: list[str]) -> dict[str, Path]:
    """The files to add, by their places in the set."""
    try:
        picture, suffix = pictures.cleaned(label.photo)
    except (ValueError, OSError) as error:
        problems.append(f"{label.place}: {error}")
        return {}
    files = {
        f"images/{label.name}{suffix}": picture,
        f"ground_truth/{label.name}.json": _json(label.ground_truth),
    }
    for place, content in files.items():
        (scratch / Path(place).name).write_bytes(content)
    return {place: scratch / Path(place).name for place in files}


def _commit(data: Path, batch: list[tuple[Label, dict[str, Path]]], *, overwrite: bool) -> int:
    manifest: dict[str, Any] = {"format_version": layout.SET_FORMAT_VERSION, "images": []}
    if (data / layout.MANIFEST).exists():
        try:
            manifest = layout.read_manifest(data)
        except ValueError as error:
            raise ValueError(f"{data / layout.MANIFEST}: {error}") from None
    known = {str(e.get("name")).casefold(): e for e in manifest["images"] if isinstance(e, dict)}
    moves: dict[Path, Path] = {}
    problems, changed = [], 0
    for label, files in batch:
        entry = {
            "name": label.name,
            "image": next(iter(files)),
            "source": label.source,
            "license": label.licence,
        }
        targets = {layout.inside(data, place): file for place, file in files.items()}
        new = {
            t: file
            for t, file in targets.items()
            if not t.exists() or t.read_bytes() != file.read_bytes()
        }
        old = known.get(label.name.casefold())
        if any(t.exists() and t.samefile(label.photo) for t in new):
            # It already lies where its copy would go, so it is the set's picture as it stands.
            new = {
                t: file for t, file in new.items() if not (t.exists() and t.samefile(label.photo))
            }
        clashes = any(target.exists() for target in new) or (old is not None and old | entry != old)
        if clashes and not overwrite:
            problems.append(
                f"{label.place}: {label.name!r} is in the set already, with other details; "
                "give another name, or --overwrite"
            )
        changed += bool(new or clashes or old is None)
        moves |= new
        if old is None:
            manifest["images"].append(entry)
        else:
            old.update(entry)
    refuse(problems)
    for target, file in moves.items():
        target.parent.mkdir(exist_ok=True)
        shutil.move(file, _beside(target))
        _beside(target).replace(target)
    if changed:  # last, so that it never lists what is not there
        target = layout.inside(data, layout.MANIFEST)
        _beside(target).write_bytes(_json(manifest))
        _beside(target).replace(target)
    return changed


def _beside(target: Path) -> Path:
    """Where to write a file before it takes its name."""
    return layout.inside(target.parent, f".{target.name}.partial")


def _json(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()
