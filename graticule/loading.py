"""Opens a generated dataset or a photo set, as one kind of thing."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graticule.request import FORMAT_VERSION, JSON_COLUMNS

if TYPE_CHECKING:
    import PIL.Image


@dataclass(frozen=True)
class Example:
    """A stored problem. `image()` gives its picture as a model should be sent it."""

    record: dict[str, Any]
    image: "Callable[[], PIL.Image.Image]" = field(repr=False)


def load(path: str | os.PathLike[str]) -> Iterator[Example]:
    """The examples of a folder that `generate` wrote, or of a photo set."""
    from graticule.photos import layout

    folder = Path(path)
    if not folder.exists():
        raise ValueError(f"{folder} does not exist")
    if manifest := generated_manifest(folder):
        if manifest.get("format_version", 0) > FORMAT_VERSION:
            raise ValueError(
                f"{folder} has format {manifest['format_version']}; upgrade Graticule to open it"
            )
        if not manifest.get("complete"):
            raise ValueError(f"{folder} holds an unfinished dataset; generate it again")
        return _generated(folder / "train", manifest.get("count"))
    if not (layout.data_folder(folder) / layout.MANIFEST).exists():
        raise ValueError(f"{folder} is not a dataset or a photo set: it has no manifest.json")
    return (Example(photo.record(), photo.image) for photo in layout.photos(folder))


def generated_manifest(folder: Path) -> dict[str, Any] | None:
    """The manifest of a dataset that Graticule generated, or None for any other folder."""
    try:
        manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_bytes())
        return manifest if manifest["generator"] == "graticule" else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _generated(split: Path, expected: object) -> Iterator[Example]:
    file, count = split / "metadata.jsonl", 0
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                record |= {column: json.loads(record[column]) for column in JSON_COLUMNS}
                image = partial(_open, split, record["file_name"])
            except (ValueError, KeyError, TypeError) as error:
                raise ValueError(f"{file}, line {number}, is damaged: {error!r}") from None
            count += 1
            yield Example(record, image)
    if count != expected:
        raise ValueError(f"{file} has {count} records, and the manifest says {expected}")


def _open(split: Path, name: str) -> "PIL.Image.Image":
    from graticule.photos import layout, pictures

    return pictures.read(layout.inside(split, name), longest=None)
