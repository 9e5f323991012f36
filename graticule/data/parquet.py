"""Writes Parquet that Hugging Face reads with its images decoded."""

import json
from array import array
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import IO, Any

from graticule.extras import extra

_GROUP_ROWS, _GROUP_BYTES = 100, 4 << 20  # held in memory, where writing makes several copies


def features(kind: Any) -> Any:
    """Hugging Face's description of a type: a name, "image", a list of one type, or a mapping."""
    if isinstance(kind, Mapping):
        return {name: features(part) for name, part in kind.items()}
    if isinstance(kind, list):
        return [features(kind[0])]
    return {"_type": "Image"} if kind == "image" else {"_type": "Value", "dtype": plain(kind)}


def plain(kind: str) -> str:
    return "string" if kind == "json" else kind


def write(file: IO[bytes], columns: Mapping[str, Any], rows: Iterable[Mapping[str, Any]]) -> None:
    """Each row has a picture, {"bytes": …, "path": …}, as `image`, or a list of `images`."""
    arrow, parquet = (extra(m, "parquet", "Parquet") for m in ("pyarrow", "pyarrow.parquet"))

    def typed(kind: Any) -> Any:
        if kind == "image":
            return arrow.struct({"bytes": arrow.binary(), "path": arrow.string()})
        if isinstance(kind, Mapping):
            return arrow.struct({name: typed(part) for name, part in kind.items()})
        return (
            arrow.list_(typed(kind[0]))
            if isinstance(kind, list)
            else arrow.type_for_alias(plain(kind))
        )

    described = {"huggingface": json.dumps({"info": {"features": features(columns)}})}
    schema = arrow.schema(list(typed(columns)), described)
    pool = arrow.system_memory_pool()  # Arrow's own would keep a second store of freed memory
    # Small batches let pages end at their usual size, and each page is copied more than once.
    options = {"write_statistics": False, "use_dictionary": False, "write_batch_size": 2}
    with parquet.ParquetWriter(file, schema, memory_pool=pool, **options) as writer:
        for group in _groups(rows):
            writer.write_table(_table(arrow, group, schema, pool))
            pool.release_unused()  # or the gaps that its buffers leave in the heap add up


def _table(arrow: Any, rows: list[Mapping[str, Any]], schema: Any, pool: Any) -> Any:
    """By way of JSON and buffers. `Table.from_pylist` would load pandas, and 50 MB with it."""
    reader, name = (
        extra("pyarrow.json", "parquet", "Parquet"),
        "image" if "image" in rows[0] else "images",
    )
    images = [image for row in rows for image in _images(row)]
    lines = (json.dumps({**row, name: [image["path"] for image in _images(row)]}) for row in rows)
    text, paths = "\n".join(lines).encode(), arrow.list_(arrow.string())
    place = schema.get_field_index(name)
    # A thread that still held Python's bytes could abort its exit.
    copy = arrow.BufferOutputStream(pool)
    copy.write(text)
    table = reader.read_json(
        arrow.BufferReader(copy.getvalue()),
        reader.ReadOptions(use_threads=False, block_size=len(text) + 1),
        reader.ParseOptions(schema.set(place, arrow.field(name, paths)), False, "ignore"),
        pool,
    )
    ends = array("i", accumulate((len(image["bytes"]) for image in images), initial=0))
    buffers = map(arrow.py_buffer, (ends, b"".join(image["bytes"] for image in images)))
    data = arrow.Array.from_buffers(arrow.binary(), len(images), [None, *buffers])
    column = arrow.StructArray.from_arrays([data, table[name].chunk(0).values], ["bytes", "path"])
    if name == "images":
        starts = arrow.py_buffer(array("i", accumulate(map(len, map(_images, rows)), initial=0)))
        column = arrow.Array.from_buffers(
            schema[place].type, len(rows), [None, starts], children=[column]
        )
    return table.set_column(place, name, column).replace_schema_metadata(schema.metadata)


def _images(row: Mapping[str, Any]) -> list[Any]:
    return [row["image"]] if "image" in row else [*row["images"]]


def _groups(rows: Iterable[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += sum(len(image["bytes"]) for image in _images(row))
        if size >= _GROUP_BYTES or len(group) == _GROUP_ROWS:
            yield group
            group, size = [], 0
    if group:
        yield group
