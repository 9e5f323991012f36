"""Turns labels as people type them, in a CSV file or on the command line, into photos to file."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from graticule.files import tables
from graticule.grading import RecordError, truth
from graticule.grading.aliases import instrument_types, known_unit, type_names, unit_name
from graticule.grading.quantities import take_time
from graticule.photos.filing import Label, refuse

COLUMNS = {
    "image": (
        "image",
        "photo",
        "file",
        "file_name",
        "filename",
        "path",
        "picture",
        "image_path",
        "image_file",
    ),
    "instrument_type": ("instrument_type", "instrumenttype", "instrument", "type"),
    "reading": ("reading", "value"),
    "unit": ("unit", "units"),
    "scale_max": ("scale_max", "scalemax", "max", "maximum", "scale_maximum", "full_scale"),
    "scale_min": ("scale_min", "scalemin", "min", "minimum", "scale_minimum"),
    "division": ("division", "smallest_division"),
    "name": ("name",),
    "source": ("source", "credit"),
    "licence": ("licence", "license"),
    "verification": ("verification", "reasoning", "verification_reasoning", "notes"),
}

NUMBERS = ("reading", "scale_max", "scale_min", "division")
_BLANK = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none")
_NUMERAL = re.compile(r"([-+]?)\s?([0-9.,][0-9.,'’\s]*(?:[eE][-+]?[0-9]{1,2})?)(.*)", re.S)
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,200 or 1.200


def from_csv(
    file: Path, defaults: Mapping[str, str], photos: Path | None = None, decimal: str | None = None
) -> list[Label]:
    """Photos are sought in `photos`, or beside the file. `defaults` fill empty cells."""
    text = tables.read_text(file)
    try:
        rows, delimiter = tables.read_csv(text, COLUMNS, ("image", "instrument_type", "reading"))
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    if not rows:
        raise ValueError(f"{file} has a header but no photos")
    mark = decimal or _decimal_mark(
        (row.cells.get(c, "") for row in rows for c in NUMBERS), delimiter
    )
    labels, problems = [], []
    for line, cells in rows:
        given = {**defaults, **{column: cell for column, cell in cells.items() if cell}}
        try:
            labels.append(label(f"{file}, line {line}", given, photos or file.parent, mark))
        except ValueError as error:
            problems.append(str(error))
    if problems:
        refuse(problems + [f"{good.place}: {p}" for good in labels for p in good.problems()])
    return labels


def label(place: str, cells: Mapping[str, str], folder: Path, mark: str | None) -> Label:
    """`mark` is the decimal mark, where it is known."""
    kind, typed_unit = cells.get("instrument_type", ""), cells.get("unit", "")
    names, unit = type_names(kind), known_unit(typed_unit) or typed_unit
    known = len(names) == 1 and min(names) in instrument_types()
    value: dict[str, Any] = {"instrument_type": min(names) if known else kind or None}
    try:
        if "clock" in names:
            value |= {"reading": _time(cells.get("reading", "")), "unit": "time", "scale_max": None}
        else:
            numbers = {field: _number(field, cells.get(field, ""), unit, mark) for field in NUMBERS}
            value |= {"reading": numbers.pop("reading"), "unit": unit or None}
            value |= {k: v for k, v in numbers.items() if v is not None or k == "scale_max"}
    except RecordError as error:
        raise ValueError(f"{place}: {error}") from None
    value["verification"] = (
        cells.get("verification") or "The reading is as its contributor gave it."
    )
    photo = folder / cells.get("image", "")
    if not photo.exists():
        photo = folder / cells.get("image", "").replace("\\", "/")
    name = cells.get("name") or photo.stem
    return Label(place, photo, name, cells.get("source", ""), cells.get("licence", ""), value)


def _time(text: str) -> str:
    text = re.sub(r"^([0-9]{1,2})\.(?=[0-5][0-9]$)", r"\1:", text)
    taken = take_time(" ".join(text.split()))
    if not taken or taken[1]:
        raise truth.wrong("reading", "a time such as 10:08", text or None)
    return str(taken[0])


def _own_mark(digits: str) -> str | None:
    """The decimal mark that a numeral shows by itself, if it does."""
    marks = re.findall(r"[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else {".": ",", ",": "."}[marks[-1]]


def _decimal_mark(cells: Iterable[str], delimiter: str) -> str | None:
    numerals = (_NUMERAL.fullmatch(cell.lstrip("−")) for cell in cells if ":" not in cell)
    marks = {_own_mark(match[2].strip()) for match in numerals if match} - {None}
    # Where commas are decimal, spreadsheets part their cells with something else.
    return marks.pop() if len(marks) == 1 else "." if delimiter == "," and not marks else None


def _number(field: str, text: str, unit: str, mark: str | None) -> int | float | None:
    if text.strip().lower() in _BLANK:
        return None
    match = _NUMERAL.fullmatch(text.strip().replace("−", "-").replace("–", "-"))
    if not match or (match[3] and unit_name(match[3]) != unit_name(unit)):
        raise truth.wrong(field, f"a number of {unit}" if unit else "a number", text)
    digits = match[2].strip()
    if _EITHER_WAY.fullmatch(digits) and mark is None:
        raise RecordError(
            field,
            f"{text!r} can be read two ways; say which with --decimal point or --decimal comma",
        )
    whole, _, decimals = digits.partition(_own_mark(digits) or mark or ".")
    groups = re.split(r"[.,'’\s]", whole)
    try:
        if any(len(group) != 3 for group in groups[1:]):
            raise ValueError(digits)
        number = Fraction(match[1] + "".join(groups) + (f".{decimals}" if decimals else ""))
    except ValueError:
        raise truth.wrong(field, "a number", text) from None
    return int(number) if number.denominator == 1 else float(number)
