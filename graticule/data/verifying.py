"""Checks a stored dataset against its manifest, and against what its records make again."""

import hashlib
import io
import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from graticule.data import layout
from graticule.data.layout import MANIFEST
from graticule.data.store import Store
from graticule.instance import workers
from graticule.instance.request import FORMAT_VERSION

_TYPES = {"int64": int, "float64": int | float, "bool": bool, "string": str, "json": str}
_LOADED = (".png", ".jpg", ".jpeg", ".webp", ".parquet", "metadata.csv")
_OF_EVERY_FORMAT = ("instance_id", "image_size", "options", "answer_gt", "annotation_gt")
_BATCH = 16
_PLACES = 1e-3  # px by which geometry may differ between platforms


def faults(store: Store, progress: Callable[[int], object] = lambda rows: None) -> Iterator[str]:
    """Whatever is missing, changed, malformed or added."""
    if not store.kind():
        raise ValueError(f"{store} does not exist")
    manifest = layout.own_manifest(store)
    if not manifest:
        if not (store.kind("traces") or store.kind(layout.WORK)):
            raise ValueError(
                f"{store} holds no generated dataset; for photos, see `graticule photos`"
            )
        yield f"{MANIFEST} is missing or damaged"
    elif not manifest.get("complete"):
        yield "the dataset is unfinished; run the same generate command again to resume it"
    elif not _well_formed(manifest):
        yield f"{MANIFEST} is damaged"
    else:
        yield from _file_faults(store, manifest)
        homes: dict[str, str] = {}
        for split in manifest["splits"]:
            yield from _split_faults(store, manifest, split, homes, progress)


def _well_formed(manifest: Mapping[str, Any]) -> bool:
    try:
        known = set(manifest["splits"]) == set(manifest["arguments"]["splits"])
        named = all(
            not name.startswith(("/", ".")) and ".." not in name for name in {**manifest["files"]}
        )
        total = sum(manifest["splits"].values()) == manifest["count"]
        return known and named and total and manifest["format"] in layout.FORMATS
    except (KeyError, TypeError, AttributeError):
        return False


def _file_faults(store: Store, manifest: Mapping[str, Any]) -> Iterator[str]:
    for name, expected in manifest["files"].items():
        if (found := store.measure(name)) != expected:
            yield f"{name} {'has changed' if found else 'is missing'}"
    for folder in ("data", "traces"):
        yield from _strays(store, folder, {name.rpartition("/")[2] for name in manifest["files"]})
    if not store.kind(layout.CARD):
        yield f"{layout.CARD} is missing, and load_dataset needs it"


def _strays(store: Store, folder: str, known: set[str]) -> Iterator[str]:
    """Added files that a loader would take for data. A user's notes and replies are no fault."""
    for name in store.names(folder):
        if name not in known and not name.startswith(".") and name.lower().endswith(_LOADED):
            yield f"{folder}/{name} is not part of the dataset"


def _split_faults(
    store: Store,
    manifest: Mapping[str, Any],
    split: str,
    homes: dict[str, str],
    progress: Callable[[int], object],
) -> Iterator[str]:
    """`homes` gathers the split of each id that splits may not share."""
    counts, pictures = Counter[str](), {"metadata.jsonl"}
    by_problem = manifest["arguments"].get("disjoint") == "problems"
    keys = ("instance_id", "problem_id") if by_problem else ("instance_id",)
    for name in filter(store.kind, layout.row_files(manifest, split)):
        try:
            for number, row in enumerate(layout.rows(store, name), 1):
                progress(1)
                counts["rows"] += 1
                pictures.add(str(row.get("file_name")))
                picture = row.get("file_name")
                place = f"{split}/{picture}" if picture else f"{name}, row {number},"
                if fault := next(_row_faults(store, split, row), None):
                    yield f"{place} {fault}"
                for key in keys:
                    home = homes.get(identifier := str(row.get(key)))
                    if home and (key == "instance_id" or home != split):
                        yield f"{place} has the {key} of a row in {home}"
                    homes[identifier] = split
        except ValueError as error:
            yield str(error)
            return
    for name in filter(store.kind, _trace_files(manifest, split)):
        counts["traces"] += sum(1 for _ in store.lines(name))
    for what in ("rows", "traces"):
        if counts[what] != (expected := manifest["splits"][split]):
            yield f"{split} has {counts[what]:,} {what}, and the manifest says {expected:,}"
    if counts["rows"]:
        yield from _strays(store, split, pictures)


def _trace_files(manifest: Mapping[str, Any], split: str) -> list[str]:
    return [name for name in manifest["files"] if name.startswith(f"traces/{split}-")]


def _row_faults(store: Store, split: str, row: Mapping[str, Any]) -> Iterator[str]:
    for column, kind in layout.columns_of(row.get("format_version")).items():
        if column not in row:
            yield f"has no {column}"
        elif not _fits(row[column], kind) and not (row[column] is None and column in layout.BLANKS):
            yield f"has a {column} of the wrong type"
    try:
        layout.record_of(row)
        if hashlib.sha256(layout.picture_of(store, split, row)).hexdigest() != row["image_sha256"]:
            yield "has a changed picture"
    except FileNotFoundError:
        yield "is missing"
    except (ValueError, OSError) as error:
        yield f"cannot be read: {error}"


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, Mapping):
        return isinstance(value, dict) and all(
            _fits(value.get(k), part) for k, part in kind.items()
        )
    if isinstance(kind, list):
        return isinstance(value, list) and all(_fits(part, kind[0]) for part in value)
    return isinstance(value, _TYPES[kind])


def replay_faults(
    store: Store,
    *,
    jobs: int = 1,
    backgrounds: str | None = None,
    progress: Callable[[int], object] = lambda rows: None,
) -> Iterator[str]:
    """Where the rows, traces and pictures of a whole dataset differ from those made again."""
    manifest = layout.own_manifest(store)
    assert manifest
    check = partial(_replayed, exact=not other_versions(manifest), backgrounds=backgrounds)
    skipped = outdated(manifest)
    stored = (row for row in _stored(store, manifest) if row[1]["task"] not in skipped)
    batches = iter(lambda: list(islice(stored, _BATCH)), [])
    for count, found in workers.mapped(
        check, batches, jobs if manifest["count"] > 2 * _BATCH else 1
    ):
        progress(count)
        yield from found


def other_versions(manifest: Mapping[str, Any]) -> list[str]:
    """What differs here from where a dataset was made, and so may change its pictures' bytes."""
    from graticule.data.card import versions

    return [
        name for name, then in manifest["versions"].items() if versions().get(name, then) != then
    ]


def outdated(manifest: Mapping[str, Any]) -> list[str]:
    """The tasks that have had a new version since a dataset was made, and now draw otherwise."""
    from graticule.authoring import registry

    known, stored = registry.all_tasks(), manifest["task_versions"]
    return [task for task in stored if task in known and stored[task] < known[task].version]


_Stored = tuple[str, dict[str, Any], bytes, bytes]  # a name, its row, its trace and its picture


def _stored(store: Store, manifest: Mapping[str, Any]) -> Iterator[_Stored]:
    for split in manifest["splits"]:
        rows = (
            row for name in layout.row_files(manifest, split) for row in layout.rows(store, name)
        )
        traces = (line for name in _trace_files(manifest, split) for line in store.lines(name))
        for row, trace in zip(rows, traces, strict=True):
            name = row.get("file_name") or row["image"]["path"]
            yield (
                f"{split}/{name}",
                layout.record_of(row),
                trace,
                layout.picture_of(store, split, row),
            )


def _replayed(batch: list[_Stored], exact: bool, backgrounds: str | None) -> tuple[int, list[str]]:
    import numpy as np
    import PIL.Image

    from graticule.instance.generating import replay

    found = []
    for name, record, trace, picture in batch:
        try:
            item = replay(record, backgrounds)
        except ValueError as error:
            found.append(f"{name} cannot be made again: {error}")
            continue
        again = item.record() | {"request": record["request"], "trace": item.trace()}
        stored = record | {"trace": json.loads(trace)}
        if item.has_solution and exact:
            again["solution"] = item.solution()["reply"]
        if record["format_version"] != FORMAT_VERSION:
            again = {name: again[name] for name in _OF_EVERY_FORMAT}
        differing = [name for name, value in again.items() if not _same(value, stored.get(name))]
        if exact:
            same = item.scene.encoded(item.suffix) == picture
        else:  # other libraries shade and compress a little differently
            new, old = item.image(), PIL.Image.open(io.BytesIO(picture)).convert("RGB")
            same = new.size == old.size and abs(np.asarray(new, int) - np.asarray(old)).mean() < 2
        if not same:
            differing.append("picture")
        if differing:
            found.append(f"{name} differs from its replay in {', '.join(differing)}")
    return len(batch), found


def _same(one: Any, two: Any) -> bool:
    if isinstance(one, dict) and isinstance(two, dict):
        return one.keys() == two.keys() and all(_same(one[key], two[key]) for key in one)
    if isinstance(one, list) and isinstance(two, list):
        close = partial(math.isclose, abs_tol=_PLACES)
        return len(one) == len(two) and all(
            close(a, b) if isinstance(a, float) and isinstance(b, float) else _same(a, b)
            for a, b in zip(one, two, strict=True)
        )
    return bool(one == two)
