"""The groups by which a benchmark's publishers break its results down."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import normalize

from graticule.benchmarks.cells import is_empty, text, unpacked
from graticule.benchmarks.columns import Columns
from graticule.benchmarks.rows import Row
from graticule.files.tables import heading

_SCALEBENCH_FILE = re.compile(r"(?:.*/)?([a-z]+)-([a-z0-9]+)-[0-9]{5}\.\w+", re.I)
_MMMU_ID = re.compile(r"(?:dev|validation|test)_(\w+)_[0-9]+")
_MMMU_SUBJECTS = {
    "Art and Design": "Art Art_Theory Design Music",
    "Business": "Accounting Economics Finance Manage Marketing",
    "Science": "Biology Chemistry Geography Math Physics",
    "Health and Medicine": "Basic_Medical_Science Clinical_Medicine Pharmacy Public_Health "
    "Diagnostics_and_Laboratory_Medicine",
    "Humanities and Social Science": "History Literature Psychology Sociology",
    "Tech and Engineering": "Agriculture Architecture_and_Engineering Computer_Science "
    "Electronics Energy_and_Power Materials Mechanical_Engineering",
}
_DISCIPLINES = {
    subject: name for name, subjects in _MMMU_SUBJECTS.items() for subject in subjects.split()
}

Categories = dict[str, list[str]]  # an item may be in several groups of one, as with skills


def categories(row: Row, columns: Columns, name: str, file: str) -> Categories:
    """Two publishers keep theirs in a row's id, `name`, or in its picture's `file`."""
    found: Categories = {}
    if (named := _MMMU_ID.fullmatch(name)) and named[1] in _DISCIPLINES:
        found = {"discipline": [_DISCIPLINES[named[1]]], "subject": [named[1]]}
    elif named := _SCALEBENCH_FILE.fullmatch(file):
        found = {"quantity": [named[1]], "instrument": [named[2]]}
    for column in columns.roles["category"]:
        cell = unpacked(row.cells.get(column))
        parts = cell if isinstance(cell, list) else [cell]
        if values := [text(part, column) for part in parts if not is_empty(part)]:
            found[heading(column.removeprefix("metadata."))] = values
    return found


def respell(records: Sequence[Mapping[str, Any]]) -> None:
    """Makes one group of "Dial" and "dial", under the spelling that comes first."""
    first: dict[tuple[str, str], str] = {}
    for record in records:
        for name, values in record["categories"].items():
            keys = [(name, normalize("NFKC", value).casefold().rstrip(".")) for value in values]
            values[:] = dict.fromkeys(map(first.setdefault, keys, values))
