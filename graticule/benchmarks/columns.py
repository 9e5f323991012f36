"""Which column holds what. Where two could, the user says which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from graticule.benchmarks.cells import Unsettled, is_empty, says_nothing, text, unpacked
from graticule.benchmarks.images import is_embedded
from graticule.benchmarks.rows import Row
from graticule.files import tables

# A role's headings, without case or punctuation. Those after a bar count only if none before does.
_HEADINGS = {
    "id": "id pid qid uid questionid instanceid problemid itemid sampleid | index idx",
    "question": "question questiontext query prompt problem | instruction text",
    "image": "image images img imagepath imagepaths imgpath imagefile imagename imagefilename "
    "decodedimage picture photo filename | file path imageurl",
    "options": "options choices answerchoices answeroptions candidates",
    "answer": "answer answers correctanswer correctoption correctchoice groundtruth gt gtanswer "
    "gold goldanswer label target answerkey answerindex answeridx evaluatorkwargs "
    "| correct solution",
    "hint": "hint",
    "unit": "unit",
    "precision": "precision",
    "tolerance": "tolerance",
}
_CATEGORIES = re.compile(
    r"(?:sub|l2)?(?:categor(?:y|ies)|task|domain|topic|type)|discipline|subject|subfield|skills?"
    r"|(?:topic)?difficulty|level|grade|source|language|design|instrument"
    r"|(?:question|answer|image|img|task|instrument)type"
)
ROLES = (*_HEADINGS, "category")
_SEVERAL = ("image", "options", "category")  # roles that more than one column can share
_SERIES = {  # of columns that hold one option or picture each
    "options": [
        *([f"{stem}{c}" for c in ascii_lowercase] for stem in ("", "option", "choice", "answer")),
        *([f"{stem}{n}" for n in range(n, 27)] for stem in ("option", "choice") for n in (0, 1)),
    ],
    "image": [[f"{stem}{n}" for n in range(1, 100)] for stem in ("image", "img")],
}

Named = Mapping[str, str | Sequence[str] | None]


@dataclass(frozen=True)
class Columns:
    """`publisher` is "MathVista" or "MMMU" for a file in that layout, whose rules then hold."""

    roles: Mapping[str, Sequence[str]]
    spare: Sequence[str]  # the columns that have no role
    publisher: str | None

    def cells(self, row: Row, role: str) -> list[Any]:
        return [row.cells.get(name) for name in self.roles[role]]

    def cell(self, row: Row, role: str) -> Any:
        return next(iter(self.cells(row, role)), None)

    def optional(self, row: Row, role: str) -> str | None:
        return None if says_nothing(cell := self.cell(row, role)) else text(cell, f"the {role}")


def key(heading: str) -> str:
    return tables.heading(re.sub(r"\((\w)\)", r"\1", heading)).replace("_", "")


def column_flag(role: str, name: str = "NAME") -> str:
    return f'--column {role}={name} (columns={{"{role}": "{name}"}})'


def is_column(named: Named, heading: str) -> bool:
    given = (key(name) for names in named.values() for name in _listed(names))
    return key(heading) in {*" ".join(_HEADINGS.values()).split(), *given}


def find_columns(rows: Sequence[Row], named: Named, required: Iterable[str]) -> Columns:
    if unknown := [role for role in named if role not in ROLES]:
        raise ValueError(f"a column's role is one of {', '.join(ROLES)}, not {unknown[0]!r}")
    names = list(dict.fromkeys(name for row in rows for name in row.cells))
    if "answer_gt" in names:
        raise ValueError(
            "these are rows of a generated dataset; give the folder of its manifest.json"
        )
    roles = {role: _given(role, _listed(given), names) for role, given in named.items()}
    if both := set(roles.get("answer", ())) & {
        name for role in roles.keys() - {"answer", "category"} for name in roles[role]
    }:
        raise ValueError(f"{both.pop()} cannot be both the answer and a part of the question")
    publisher = _publisher(rows, names)
    taken = {name for role in roles.keys() - {"category"} for name in roles[role]}
    free = [n for n in names if n not in taken and (publisher, n) != ("MathVista", "query")]
    roles |= {role: _found(role, rows, free) for role in _HEADINGS if role not in roles}
    roles.setdefault("category", [name for name in free if _is_category(name, rows)])
    for role in required:
        if not roles[role]:
            raise Unsettled(
                f"none of {', '.join(names)} is known to hold the {role}; "
                f"name its column with {column_flag(role)}"
            )
    used = {name for group in roles.values() for name in group}
    spare = [n for n in names if n not in used and n != "split" and not n.startswith("metadata.")]
    return Columns(roles, spare, publisher)


def _listed(names: str | Sequence[str] | None) -> list[str]:
    parts = names.split(",") if isinstance(names, str) else names or ()
    return [name.strip() for name in parts if name.strip()]


def _given(role: str, wanted: Sequence[str], names: Sequence[str]) -> list[str]:
    if len(wanted) > 1 and role not in _SEVERAL:
        raise ValueError(f"the {role} has one column, not {' and '.join(wanted)}")
    found = []
    for name in wanted:
        alike = [
            column for column in names if key(name) in (key(column), key(column.rpartition(".")[2]))
        ]
        if name not in names and len(alike) != 1:
            raise ValueError(f"there is no column {name!r}, only {', '.join(names)}")
        found.append(name if name in names else alike[0])
    return found


def _found(role: str, rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    def values(group: Sequence[str]) -> list[Any]:
        return [row.cells.get(name) for row in rows for name in group]

    series = [group for keys in _SERIES.get(role, ()) if (group := _series(keys, names))]
    series = [g for g in series if len(g) > (role == "options")]
    series = [g for g in series if not any(set(g) < set(other) for other in series)]
    for tier in _HEADINGS[role].split("|"):
        if groups := [[name] for name in names if key(name) in tier.split()] + series:
            break
    else:
        return []
    groups = [group for group in groups if not all(map(is_empty, values(group)))] or groups[:1]
    if role == "image":  # a path beside the picture itself is only its name
        groups = [group for group in groups if any(map(is_embedded, values(group)))] or groups
    if len({tuple(map(str, values(group))) for group in groups}) > 1:
        spelt = [",".join(group) for group in groups]
        raise Unsettled(
            f"{' or '.join(spelt)} could hold the {role}; say which, as with "
            + column_flag(role, spelt[0])
        )
    return groups[0]


def _series(keys: Sequence[str], names: Sequence[str]) -> list[str]:
    by_key, found = {key(name): name for name in names}, []
    for wanted in keys:
        if wanted not in by_key:
            break
        found.append(by_key[wanted])
    return found


def _is_category(name: str, rows: Sequence[Row]) -> bool:
    """By its heading, unless most rows have a value to themselves, as with a source's address."""
    heading = key(name.removeprefix("metadata."))
    if not _CATEGORIES.fullmatch(heading) and name != "metadata.context":
        return False
    cells = [unpacked(row.cells.get(name)) for row in rows]
    values = [v for cell in cells for v in (cell if isinstance(cell, list) else [cell])]
    few = len(set(map(str, values))) <= max(30, len(rows) // 2)
    return few and not any(isinstance(value, dict | list) for value in values)


def _publisher(rows: Sequence[Row], names: Sequence[str]) -> str | None:
    kinds = {str(row.cells.get("question_type")) for row in rows}
    if kinds & {"multi_choice", "free_form"} and "answer_type" in names:
        return "MathVista"
    if kinds & {"multiple-choice", "open", "short-answer"} and "image_1" in names:
        return "MMMU"
    return "MMMU" if "topic_difficulty" in names else None
