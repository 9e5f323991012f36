"""Makes a question of each row. A row that cannot be asked or graded is named, never dropped."""

import hashlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from graticule.benchmarks import images
from graticule.benchmarks.categories import categories, respell
from graticule.benchmarks.cells import Unsettled, text
from graticule.benchmarks.columns import Columns, Named, column_flag, find_columns, is_column
from graticule.benchmarks.options import read_options
from graticule.benchmarks.rows import Row, read_rows
from graticule.benchmarks.truths import Key
from graticule.files import Location
from graticule.grading.scoring import expected_answer
from graticule.instance.request import FORMAT_VERSION, digest
from graticule.views.text import printable

if TYPE_CHECKING:
    from graticule.files.pictures import Held

_LISTED_FAULTS = 10
_MARK = re.compile(r"<image[ _]([0-9]+)>", re.I)
_OPTIONS_IN_TEXT = re.compile(r"\bA[.):].*\bB[.):]", re.S)


@dataclass(frozen=True)
class Layout:
    """What the user says of a benchmark's files. `load` describes each field."""

    images: Location | None = None
    columns: Named = field(default_factory=dict)
    answer_is: str | Sequence[str] = ()
    answers: Location | None = None
    skip_bad_rows: bool = False


class Question(NamedTuple):
    record: dict[str, Any]
    pictures: "Sequence[Held]"
    split: str


class _Draft(NamedTuple):
    row: Row
    id: str
    question: str
    options: dict[str, str]
    answer: Any


def questions(path: Path, split: str | None, layout: Layout, *, pictured: bool) -> list[Question]:
    """Unless they are to be `pictured`, as scoring does not need, no picture is looked for."""
    rows = read_rows(path, split, partial(is_column, layout.columns))
    folder = _picture_folder(path, layout.images) if pictured else None
    with _about(path):
        required = ["question", "image"] if pictured else ["question"]
        columns = find_columns(rows, layout.columns, required)
    answers = _answers(Path(layout.answers)) if layout.answers else None
    faults: dict[int, str] = {}
    drafts: dict[int, _Draft] = {}
    places: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        with _noting(faults, number, row, columns):
            name = text(columns.cell(row, "id"), "the id") if columns.roles["id"] else str(number)
            if name in places:
                raise ValueError(f"its id is also that of {places[name]}")
            places[name] = row.place
            question = text(columns.cell(row, "question"), "the question")
            answer = columns.cell(row, "answer") if answers is None else answers.get(name)
            options = read_options(columns.cells(row, "options"), verbatim=bool(columns.publisher))
            drafts[number] = _Draft(row, name, question, options, answer)
    said = [layout.answer_is] if isinstance(layout.answer_is, str) else layout.answer_is
    key = Key.of([(draft.answer, draft.options) for draft in drafts.values()], columns, said)
    if drafts:
        with _about(path):
            _check_nothing_is_overlooked(list(drafts.values()), key, layout)
    found = []
    for number, draft in drafts.items():
        with _noting(faults, number, draft.row, columns):
            found.append(_question(path.resolve().stem, draft, key, folder))
    if faults:
        _report(path, [faults[n] for n in sorted(faults)], len(found), layout.skip_bad_rows)
    respell([question.record for question in found])
    return found


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


@contextmanager
def _noting(faults: dict[int, str], number: int, row: Row, columns: Columns) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        name = columns.cell(row, "id")
        known_as = "" if name in (None, "") else f" (id {name!s:.80})"
        faults[number] = printable(f"{row.place}{known_as}: {error}")
        if isinstance(error, Unsettled):  # to skip the row would be no answer
            raise ValueError(faults[number]) from None


def _report(path: Path, faults: Sequence[str], sound: int, skip: bool) -> None:
    share = f"{len(faults):,} of the {len(faults) + sound:,} rows of {path}"
    if skip and sound:
        logging.getLogger("graticule").warning("Left out %s:\n%s", share, "\n".join(faults))
        return
    lines = [f"{share} cannot be used:", *faults[:_LISTED_FAULTS]]
    if len(faults) > _LISTED_FAULTS:
        lines.append(f"and {len(faults) - _LISTED_FAULTS:,} more")
    if sound:
        lines.append("--skip-bad-rows (skip_bad_rows=True) goes on without them.")
    raise ValueError("\n".join(lines))


def _picture_folder(path: Path, given: Location | None) -> Path:
    home = path if path.is_dir() else path.parent
    for folder in (home,) if given is None else (Path(given), home / given):
        if folder.is_dir():
            return folder
    raise ValueError(f"there is no folder of pictures {given}")


def _answers(file: Path) -> dict[str, Any]:
    """By id, from a file of their own."""
    rows, found = read_rows(file, None, partial(is_column, {})), {}
    with _about(file):
        columns = find_columns(rows, {}, ())
        if not (columns.roles["id"] and columns.roles["answer"]):
            raise ValueError("a file of answers needs the columns id and answer")
    for row in rows:
        if (name := text(columns.cell(row, "id"), f"{row.place}: the id")) in found:
            raise ValueError(f"{row.place}: the id {name} has an answer already")
        found[name] = columns.cell(row, "answer")
    return found


def _check_nothing_is_overlooked(drafts: Sequence[_Draft], key: Key, layout: Layout) -> None:
    """Answers or options may stand under a heading that is not known."""
    if layout.answers and key.hidden:
        raise ValueError(f"{layout.answers} answers none of its ids, such as {drafts[0].id!r}")
    columns = key.columns
    needed = {
        "answer": key.hidden,
        "options": all(
            re.fullmatch("[A-J]", str(draft.answer)) and not _OPTIONS_IN_TEXT.search(draft.question)
            for draft in drafts
        ),
    }
    for role in filter(needed.get, needed) if columns.spare and not columns.publisher else ():
        if not columns.roles[role] and role not in layout.columns:
            raise ValueError(
                f"no column is known to hold the {role}, but {' or '.join(columns.spare)} may; "
                f"name it with {column_flag(role)}, or give --column {role}= if there is none"
            )


def prompt(question: str, advice: str, placeholder: str, reply_format: str = "json") -> str:
    bare = placeholder.replace('"', "")
    endings = {
        "json": f'JSON: {{"answer": {placeholder}}}',
        "boxed": f"\\boxed{{{bare}}}",
        "tags": f"<answer>{bare}</answer>",
    }
    return f"{question}\n{advice} End your reply with {endings[reply_format]}"


def _question(benchmark: str, draft: _Draft, key: Key, folder: Path | None) -> Question:
    row, columns = draft.row, key.columns
    choosing = row.cells.get("question_type") in ("multi_choice", "multiple-choice")
    if choosing and not draft.options and not _OPTIONS_IN_TEXT.search(draft.question):
        raise ValueError("it is a multiple-choice question with no options")
    unit = columns.optional(row, "unit")
    lines = [
        columns.optional(row, "hint"),
        re.sub(r"<image>\s*", "", draft.question).strip() + (f" (Unit: {unit})" if unit else ""),
        *(f"{label}. {option}" for label, option in draft.options.items()),
    ]
    question = "\n".join(filter(None, lines))
    shown = _shown(row, columns, question) if columns.roles["image"] else {}
    marks = {number: f"<image {place}>" for place, number in enumerate(shown, 1)}
    renumbered = partial(_MARK.sub, lambda mark: marks.get(int(mark[1]), mark[0]))
    question, files = renumbered(question), [images.name_of(picture) for picture in shown.values()]
    advice, placeholder = key.asks(row, draft.options)
    record = {
        "format_version": FORMAT_VERSION,
        "instance_id": draft.id,
        "problem_id": digest(question, [Path(file).name for file in files]),
        "group_id": draft.id,
        "task": benchmark,
        "domain": None,
        "level": None,
        "look": None,
        "categories": categories(row, columns, draft.id, "".join(files[:1])),
        "file_name": "".join(files[:1]) or draft.id,
        "system_prompt": None,
        "prompt_mode": "answer_only",
        "question": question,
        "answer_form": [advice, placeholder],
        "prompt": prompt(question, advice, placeholder),
        "options": {label: renumbered(option) for label, option in draft.options.items()} or None,
        "answer_gt": key.truth(row, draft.answer, draft.options),
        "annotation_gt": None,
    }
    if not key.hidden:
        expected_answer(record)
    if folder is None:
        return Question(record, (), row.split)
    if not shown:
        raise ValueError("it has no picture")
    pictures = [images.held(picture, folder, draft.id) for picture in shown.values()]
    record["image_size"] = list(images.image_size(pictures))
    record["image_sha256"] = hashlib.sha256(
        b"".join(picture.read() for picture in pictures)
    ).hexdigest()
    return Question(record, pictures, row.split)


def _shown(row: Row, columns: Columns, question: str) -> Mapping[int, images.Picture]:
    """A picture that only another column marks belongs to the solution, and would give it away."""
    pictures = images.numbered(columns.cells(row, "image"))
    asked = set(map(int, _MARK.findall(question)))
    if absent := asked - pictures.keys():
        raise ValueError(f"it speaks of <image {min(absent)}>, and has no such picture")
    others = " ".join(str(row.cells.get(name)) for name in columns.spare)
    withheld = set(map(int, _MARK.findall(others))) - (asked or {min(pictures, default=1)})
    return {number: picture for number, picture in pictures.items() if number not in withheld}
