"""Opens a generated dataset, a photo set or someone else's benchmark, as one kind of thing."""

import hashlib
import io
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graticule.data import layout
from graticule.data.store import Store, opened

if TYPE_CHECKING:
    import PIL.Image

    from graticule.benchmarks.questions import Question


@dataclass(frozen=True)
class Example:
    """A stored problem. `image()` gives its picture as a model should be sent it.

    `encoded()` gives that picture as the bytes of a PNG or a JPEG. Where a benchmark's question has
    several pictures, both give a labelled sheet of them, and `parts` has an example for each.
    """

    record: dict[str, Any]
    image: "Callable[[], PIL.Image.Image]" = field(repr=False)
    encoded: Callable[[], bytes] = field(repr=False)
    split: str = "test"
    parts: "tuple[Example, ...]" = field(default=(), repr=False)


def load(
    path: str | os.PathLike[str],
    split: str | None = None,
    *,
    images: str | os.PathLike[str] | None = None,
    columns: Mapping[str, str | Sequence[str] | None] | None = None,
    answer_is: str | Sequence[str] = (),
    answers: str | os.PathLike[str] | None = None,
    skip_bad_rows: bool = False,
    _pictured: bool = True,
) -> Iterator[Example]:
    """The examples of a dataset that `generate` wrote, of a photo set, or of anyone's benchmark.

    A benchmark is JSON Lines, JSON, CSV, Parquet or a folder of Parquet shards, and the keywords
    are for it. `images` is its pictures' folder, by default its own. `columns` maps a role, such
    as "answer", to its column. `answer_is` says how answers name options ("letter", "text",
    "index0", "index1") and what a list means ("any-of", "all-of"). `answers` is a file of answers
    by id. `skip_bad_rows` logs and leaves out the rows that would otherwise be an error.
    """
    from graticule.benchmarks.questions import Layout, questions
    from graticule.photos import layout as photo_sets

    store, folder = opened(path), Path(path)
    if not store.kind():
        raise ValueError(f"{store} does not exist")
    told = Layout(images, columns or {}, answer_is or (), answers, skip_bad_rows)
    if is_benchmark(path):
        return map(_published, questions(folder, split, told, pictured=_pictured))
    if told != Layout():
        option = next(name for name, value in vars(told).items() if value)
        raise ValueError(f"{option} is for a benchmark's file, and {store} is not one")
    manifest = layout.own_manifest(store)
    if manifest and not manifest.get("complete"):
        raise ValueError(f"{store} holds an unfinished dataset; run generate again to resume it")
    other = None if manifest else store.json(layout.MANIFEST)
    if isinstance(other, dict) and other.get("generator") == "graticule export":
        raise ValueError(f"{store} is an export; give the dataset that it was made from")
    if not manifest and not (photo_sets.data_folder(folder) / photo_sets.MANIFEST).exists():
        raise ValueError(
            f"{store} is not a dataset or a photo set: it has no manifest.json; "
            "for a benchmark, name its file"
        )
    splits = list(manifest["splits"]) if manifest else ["test"]
    if split not in (None, *splits):
        raise ValueError(f"{store} has no split {split!r}, only {', '.join(splits)}")
    if manifest:
        return (e for s in splits if split in (None, s) for e in _generated(store, manifest, s))
    return (
        Example(p.record(), p.image, partial(_jpeg, p.image)) for p in photo_sets.photos(folder)
    )


def is_benchmark(path: str | os.PathLike[str]) -> bool:
    from graticule.benchmarks.rows import shards

    if (place := Path(path)).is_file():
        return place.name != layout.MANIFEST
    ours = (layout.MANIFEST, f"data/{layout.MANIFEST}", ".partial")
    return not any((place / name).exists() for name in ours) and bool(shards(place))


def _published(question: "Question") -> Example:
    from graticule.benchmarks.images import encoded, image

    record, pictures, split = question
    alone = (question._replace(pictures=[one]) for one in pictures if len(pictures) > 1)
    parts = tuple(map(_published, alone))
    return Example(record, partial(image, pictures), partial(encoded, pictures), split, parts)


def _generated(store: Store, manifest: Mapping[str, Any], split: str) -> Iterator[Example]:
    count, expected = 0, manifest["splits"][split]
    for name in layout.row_files(manifest, split):
        for row in layout.rows(store, name):
            count += 1
            record, data = layout.record_of(row), partial(_checked, store, split, row)
            record.setdefault("file_name", row.get("image", {}).get("path"))
            yield Example(record, partial(_decoded, data, record["file_name"]), data, split)
    if count != expected:
        raise ValueError(
            f"{store} has {count} records in {split}, and its manifest says {expected}"
        )


def _checked(store: Store, split: str, row: Mapping[str, Any]) -> bytes:
    picture = layout.picture_of(store, split, row)
    if hashlib.sha256(picture).hexdigest() != row.get("image_sha256"):
        name = row.get("file_name") or row["image"]["path"]
        raise ValueError(
            f"{split}/{name} in {store} is damaged, or is not the picture that its row was "
            "written with; `graticule verify` lists every such file"
        )
    return picture


def _decoded(data: Callable[[], bytes], name: str) -> "PIL.Image.Image":
    import PIL.Image

    file = io.BytesIO(data())
    try:
        with PIL.Image.open(file, formats=("PNG", "JPEG")) as image:
            return image.convert("RGB")
    except (OSError, SyntaxError, PIL.Image.DecompressionBombError) as error:
        raise ValueError(f"{name} cannot be read: {error}") from None


def _jpeg(image: "Callable[[], PIL.Image.Image]") -> bytes:
    from graticule.files.pictures import as_jpeg

    return as_jpeg(image())
