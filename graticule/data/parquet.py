"""Writes Parquet that Hugging Face reads with its images decoded."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from graticule.extras import extra

_GROUP_ROWS, _GROUP_BYTES = 100, 4 << 20  # held in memory, where writing makes several copies


def features(kind: Any) -> Any:
    """Hugging Face's description of a type: a name, "image", a list of one type, or a mapping."""
    if isinstance(kind, Mapping):
        return {name: features(own) for name, own in kind.items()}
    if isinstance(kind, list):
        return [features(kind[0])]
    return {"_type": "Image"} if kind == "image" else {"_type": "Value", "dtype": plain(kind)}


def plain(kind: str) -> str:
    return "string" if kind == "json" else kind


def write(file: IO[bytes], columns: Mapping[str, Any], rows: Iterable[Mapping[str, Any]]) -> None:
    """An image's value is {"bytes": …, "path": …}."""
    arrow, parquet = (extra(m, "parquet", "Parquet") for m in ("pyarrow", "pyarrow.parquet"))

    def typed(kind: Any) -> Any:
        if kind == "image":
            return arrow.struct({"bytes": arrow.binary(), "path": arrow.string()})
        if isinstance(kind, Mapping):
            return arrow.struct({name: typed(own) for name, own in kind.items()})
        return (
            arrow.list_(typed(kind[0]))
            if isinstance(kind, list)
            else arrow.type_for_alias(plain(kind))
        )

    described = {"huggingface": json.dumps({"info": {"features": features(columns)}})}
    schema = arrow.schema(list(typed(columns)), described)
    with parquet.ParquetWriter(
        file, schema, write_statistics=False, use_dictionary=False
    ) as writer:
        for group in _groups(rows):
            writer.write_table(arrow.Table.from_pylist(group, schema))


def _groups(rows: Iterable[Mapping[str, Any]]) -> Iterator[list[Mapping[str, Any]]]:
    group, size = [], 0
    for row in rows:
        group.append(row)
        size += sum(len(image["bytes"]) for image in row.get("images") or [row["image"]])
        if size >= _GROUP_BYTES or len(group) == _GROUP_ROWS:
            yield group
            group, size = [], 0
    if group:
        yield group
