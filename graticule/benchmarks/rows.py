"""The rows of JSON Lines, JSON, CSV or Parquet, or of a folder of Parquet shards."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial, reduce
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from graticule.benchmarks.cells import Unsettled, unpacked
from graticule.extras import extra
from graticule.files import tables

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
_SHARD = re.compile(r"(\w+)-[0-9]{5}-of-[0-9]{5}(?:-\w+)?\.parquet")  # as Hugging Face names them


class Row(NamedTuple):
    place: str  # for messages
    cells: dict[str, Any]
    split: str


class Embedded(NamedTuple):
    """Bytes in a Parquet file, which are read when they are needed."""

    name: str
    read: Callable[[], bytes]


def shards(folder: Path) -> dict[str, list[Path]]:
    """By split, the Parquet files of a dataset that was downloaded from Hugging Face."""
    found: dict[str, list[Path]] = {}
    for file in sorted([*folder.glob("*.parquet"), *folder.glob("[!.]*/*.parquet")]):
        if named := _SHARD.fullmatch(file.name):
            found.setdefault(named[1], []).append(file)
    return found


def read_rows(path: Path, split: str | None, is_column: Callable[[str], bool]) -> list[Row]:
    """`is_column` knows some headings, by which a header is told from a title, or an id."""
    if path.is_dir():
        splits = shards(path)
        if split is None and len(splits) > 1:
            raise Unsettled(
                f"{path} has the splits {', '.join(splits)}; pick one with --split (split=)"
            )
        files = [file for name, group in splits.items() if split in (None, name) for file in group]
        rows, names = [row for file in files for row in _rows(file, is_column)], list(splits)
    else:
        if not (rows := list(_rows(path, is_column))):
            raise ValueError(f"{path} holds no rows")
        names = list(dict.fromkeys(row.split for row in rows))
    if not (rows := [row for row in rows if split in (None, row.split)]):
        raise ValueError(f"{path} has no split {split!r}, only {', '.join(names)}")
    return rows


def _rows(file: Path, is_column: Callable[[str], bool]) -> Iterator[Row]:
    suffix = file.suffix.lower()
    if suffix == ".parquet" or tables.opening(file).startswith(b"PAR1"):
        found = _parquet(file)
    elif "json" in suffix or (suffix not in SUFFIXES and tables.opens_as_json(file)):
        found = _json(tables.read_unicode(file), is_column)
    else:
        found = _csv(tables.read_text(file), is_column)
    shard = _SHARD.fullmatch(file.name)
    try:
        for place, cells in found:
            if isinstance(metadata := unpacked(cells.get("metadata")), dict):
                del cells["metadata"]
                cells |= {f"metadata.{name}": value for name, value in metadata.items()}
            split = shard[1] if shard else cells.get("split") or cells.get("metadata.split")
            yield Row(f"{file}, {place}", cells, str(split or "test"))
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _csv(text: str, is_column: Callable[[str], bool]) -> Iterator[tuple[str, dict[str, Any]]]:
    for line, cells in tables.read_every_column(text, is_column) if text.strip() else ():
        yield f"line {line}", cells


def _json(text: str, is_column: Callable[[str], bool]) -> Iterator[tuple[str, dict[str, Any]]]:
    objects = list(tables.read_json_lines(text))
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise ValueError("its list is never closed, so the file may have been cut short")
    whole = objects[0][1] if len(objects) == 1 and text.lstrip().startswith("{") else {}
    lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1 and sum(map(is_column, whole)) < 2:  # {"version": 1, "data": […]}
        for number, cells in enumerate(lists[0], 1):
            if not isinstance(cells, dict):
                raise ValueError(f"entry {number} is not a JSON object")
            yield f"entry {number}", cells
    elif whole and all(_is_entry(*pair) and not is_column(pair[0]) for pair in whole.items()):
        for number, (key, value) in enumerate(tables.members(text), 1):
            cells = value if isinstance(value, dict) else {"answer": value}
            yield f"entry {number}", {"id": key} | cells
    else:
        yield from ((f"line {line}", cells) for line, cells in objects)


def _is_entry(key: str, value: Any) -> bool:
    """Whether a key may be an id, whose value is a row or an answer."""
    return isinstance(value, dict) or any(map(str.isdigit, key))


def _parquet(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    parquet, arrow = (extra(m, "parquet", "Parquet") for m in ("pyarrow.parquet", "pyarrow"))
    number, stamp = 0, file.stat().st_mtime_ns
    try:
        for group in range(parquet.read_metadata(file).num_row_groups):
            read = partial(_row_group, file.resolve(), stamp, group)
            for at, cells in enumerate(read()):
                number += 1
                yield f"row {number}", {k: _lazy(v, read, (at, k)) for k, v in cells.items()}
    except (arrow.ArrowException, OSError) as error:
        raise ValueError(f"it is damaged, or not Parquet: {error}".partition("\n")[0]) from None


@lru_cache(maxsize=1)
def _row_group(file: Path, stamp: int, group: int) -> list[dict[str, Any]]:
    """Only one is in memory at a time. `stamp` keeps a file that has changed out of the cache."""
    with extra("pyarrow.parquet", "parquet", "Parquet").ParquetFile(file) as table:
        return list(table.read_row_group(group, use_threads=False).to_pylist())


def _lazy(value: Any, read: Callable[[], Any], steps: tuple[Any, ...]) -> Any:
    if isinstance(value, list):
        return [_lazy(part, read, (*steps, at)) for at, part in enumerate(value)]
    name = ""
    if isinstance(value, dict) and isinstance(value.get("bytes"), bytes):
        name, steps = value.get("path") or "", (*steps, "bytes")
    elif not isinstance(value, bytes):
        return value
    return Embedded(name, partial(_fetched, read, steps))


def _fetched(read: Callable[[], Any], steps: tuple[Any, ...]) -> bytes:
    return bytes(reduce(getitem, steps, read()))
