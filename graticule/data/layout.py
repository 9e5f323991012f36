"""The files and columns of a stored dataset, and how its rows are read."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from graticule.data.store import Store
from graticule.extras import extra
from graticule.instance.request import FORMAT_VERSION

MANIFEST, CARD, SHEET, WORK = "manifest.json", "README.md", "contact_sheet.png", ".partial"
STAGE = f"{WORK}/new"  # laid out as the finished dataset will be
FORMATS = ("folder", "parquet")

# "json" marks values whose shape differs from task to task, which are stored as JSON text.
COLUMNS: dict[str, Any] = {
    "format_version": "int64",
    "instance_id": "string",
    "problem_id": "string",
    "group_id": "string",
    "task": "string",
    "task_version": "int64",
    "domain": "string",
    "scene_id": "string",
    "query_id": "string",
    "program_signature": "string",
    "reasoning_families": "json",
    "instance_seed": "int64",
    "style_seed": "int64",
    "level": "int64",
    "look": "string",
    "scale": "float64",
    "asset": "string",
    "twin": "string",
    "legible": "bool",
    "params": "json",
    "request": "json",
    "system_prompt": "string",
    "prompt": "string",
    "prompt_variants": {"answer_only": "string", "answer_and_annotation": "string"},
    "image_size": ["int64"],
    "prompt_mode": "string",
    "coordinate_frame": "string",
    "reply_format": "string",
    "zoom": "json",
    "options": "json",
    "answer_gt": "json",
    "annotation_gt": "json",
    "reward_contract": "json",
    "solution": "string",
    "image_sha256": "string",
}
BLANKS = {"level": 0, "asset": "", "twin": "", "system_prompt": "", "solution": ""}  # mean null
_SINCE_2 = ("program_signature", "reasoning_families", "reply_format", "zoom")
JSON_COLUMNS = tuple(name for name, kind in COLUMNS.items() if kind == "json")


def columns_of(version: object) -> dict[str, Any]:
    """The columns that rows of a format version have."""
    later = _SINCE_2 if version == 1 else ()
    return {name: kind for name, kind in COLUMNS.items() if name not in later}


def as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def own_manifest(store: Store) -> dict[str, Any] | None:
    """The manifest of a dataset that Graticule generated, or None for any other folder."""
    manifest = store.json(MANIFEST)
    if not isinstance(manifest, dict) or manifest.get("generator") != "graticule":
        return None
    version = manifest.get("format_version")
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise ValueError(
            f"{store} has format version {version}, and this Graticule reads up to version "
            f"{FORMAT_VERSION}; upgrade Graticule to open it"
        )
    return manifest


def row_files(manifest: Mapping[str, Any], split: str) -> list[str]:
    """The files that hold a split's rows, in order."""
    if manifest["format"] == "folder":
        return [f"{split}/metadata.jsonl"]
    return [name for name in manifest["files"] if name.startswith(f"data/{split}-")]


def rows(store: Store, name: str) -> Iterator[dict[str, Any]]:
    """A file's rows as they are stored."""
    if name.endswith(".parquet"):
        parquet, arrow = (extra(m, "parquet", "Parquet") for m in ("pyarrow.parquet", "pyarrow"))
        try:
            with store.reading(name) as file:
                # Reading ahead leaves Python's bytes with Arrow's threads, and can abort its exit.
                table = parquet.ParquetFile(file, pre_buffer=False)
                for group in range(table.num_row_groups):
                    yield from table.read_row_group(group, use_threads=False).to_pylist()
        except (arrow.ArrowException, OSError) as error:
            raise ValueError(f"{name} is damaged: {error}".partition("\n")[0]) from None
        return
    for number, line in enumerate(store.lines(name), 1):
        if line.strip():
            try:
                yield dict(json.loads(line))
            except (ValueError, TypeError) as error:
                raise ValueError(f"{name}, line {number}, is damaged: {error}") from None


def record_of(row: Mapping[str, Any]) -> dict[str, Any]:
    """A stored row with its JSON columns read, and without its image."""
    try:
        columns = columns_of(row["format_version"])
        decoded = {name: json.loads(row[name]) for name in JSON_COLUMNS if name in columns}
    except (KeyError, ValueError, TypeError) as error:
        raise ValueError(f"the row {row.get('instance_id')} is damaged: {error!r}") from None
    decoded |= {name: None for name, blank in BLANKS.items() if row.get(name) == blank}
    if row["format_version"] == 1 and decoded["answer_gt"]["type"] == "instrument_reading":
        # Its steps stood before the JSON, which its system prompt forbids.
        decoded["solution"] = (row["solution"] or "").rpartition("\n")[2] or None
    return {name: value for name, value in row.items() if name != "image"} | decoded


def picture_of(store: Store, split: str, row: Mapping[str, Any]) -> bytes:
    if "image" in row:
        return bytes(row["image"]["bytes"])
    name = str(row.get("file_name"))
    if name.startswith(".") or set(name) & set("/\\:"):
        raise ValueError(f"{split}/metadata.jsonl names {name!r}, which is outside its folder")
    return store.read(f"{split}/{name}")
