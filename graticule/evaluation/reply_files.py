"""Reads a file of replies as servers, trainers and people save one. It never guesses at a truth."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from graticule.files import tables
from graticule.grading.shapes import Reply, UnknownShape, replies_in, was_cut_off

IDS = (
    *("instance_id", "instanceid", "custom_id", "id", "question_id", "pid", "qid", "uid"),
    *("name", "file_name", "filename", "image", "index"),
)
# Headings that only a model's reply has. The first that a file holds is graded.
REPLIES = (
    "reply",
    "replies",
    "model_output",
    "model_response",
    "model_reply",
    "generated_text",
    "generation",
    "prediction",
    "predict",
    "model_answer",
)
# Headings that a training target may have too, so a file must hold only one of them.
USUAL = ("response", "responses", "completion", "completions", "output", "outputs", "output_text")
# Keys of a server's own response, when a row is one.
_SERVED = ("choices", "candidates", "message", "result")
_ANSWER_KEYS = {"answer", "final_answer", "reading"}  # of a JSON reply that was stored parsed
_SUFFIXES = {".csv": False, ".tsv": False, ".jsonl": True, ".json": True}  # whether it is JSON


class ReplyFile(NamedTuple):
    replies: dict[str, list[Reply]]  # by id
    column: str  # the one that they came from


def read_replies(file: Path, column: str | None = None) -> ReplyFile:
    """From JSON Lines, a JSON list, JSON keyed by id, or CSV. `column` names the replies' own."""
    is_json = _SUFFIXES.get(file.suffix.lower(), tables.opens_as_json(file))
    text = tables.read_unicode(file) if is_json else tables.read_text(file)
    wanted = tables.heading(column) if column else None
    try:
        rows = _json_rows(text) if is_json else _csv_rows(text, wanted)
        if not rows:
            raise ValueError("it holds no replies")
        chosen = wanted or _reply_column(rows)
        replies = defaultdict[str, list[Reply]](list)
        for line, cells in rows:
            replies[_id_of(line, cells)] += _replies_of(line, cells, chosen)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    return ReplyFile(dict(replies), column or chosen)


def _json_rows(text: str) -> list[tables.Row]:
    objects = list(tables.read_json_lines(text))
    if len(objects) == 1 and not {*map(tables.heading, objects[0][1])} & {*IDS, *REPLIES, *USUAL}:
        objects = [
            (objects[0][0], (value if isinstance(value, dict) else {"reply": value}) | {"id": key})
            for key, value in tables.members(text)
        ]
    return [
        tables.Row(line, {tables.heading(key): value for key, value in fields.items()})
        for line, fields in objects
    ]


def _csv_rows(text: str, wanted: str | None) -> list[tables.Row]:
    names = (*REPLIES, *USUAL, "finish_reason", *filter(None, [wanted]))
    return tables.read_csv(text, {"id": IDS} | {name: [name] for name in names}, ["id"])[0]


def _reply_column(rows: list[tables.Row]) -> str:
    headings = {name: None for _, cells in rows for name in cells}
    if certain := [name for name in REPLIES if name in headings]:
        return certain[0]
    usual = [name for name in USUAL if name in headings]
    if len(usual) > 1 and set(usual) != {"output", "output_text"}:
        raise ValueError(
            f"{' or '.join(usual)} could hold the replies; name the one with --reply-column"
        )
    served = [name for name in _SERVED if any(_is_served(cells.get(name)) for _, cells in rows)]
    if not (usual or served):
        raise ValueError(
            f"no column holds replies for certain ({_some(REPLIES[:3] + USUAL[::2])}); "
            "name theirs with --reply-column"
        )
    return (usual or served)[0]


def _is_served(value: Any) -> bool:
    """A benchmark's `choices` are its options, which are texts."""
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _id_of(line: int, cells: Mapping[str, Any]) -> str:
    name = next((cells[heading] for heading in IDS if heading in cells), None)
    if not isinstance(name, str | int) or not str(name).strip():
        raise ValueError(f"line {line} has a reply but no id ({_some(IDS)})")
    return str(name).strip()


def _replies_of(line: int, cells: Mapping[str, Any], column: str) -> list[Reply]:
    if column not in cells:
        if cells.get("error"):  # a request that failed, as batch services record it
            return [Reply("")]
        raise ValueError(f"line {line} has no {column}")
    value = cells[column]
    numbers = value if isinstance(value, list) and value else [value]
    if all(isinstance(number, int | float) for number in numbers) or (
        isinstance(value, dict) and value.keys() & _ANSWER_KEYS
    ):
        value = json.dumps(value)
    try:
        found = replies_in({column: value} if column in _SERVED[:2] else value)
    except UnknownShape as error:
        raise ValueError(f"line {line}, {column}: {error}") from None
    return [Reply(text, cut or was_cut_off(cells)) for text, cut in found or [Reply("")]]


def _some(names: Collection[str]) -> str:
    return "such as " + ", ".join(names)
