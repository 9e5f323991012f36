"""What a cell holds, whether its file has types or only text."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

_NOTHING = ("", "none", "null", "nan", "n/a", "na", "#n/a", "-", "–", "—", "[]", "{}")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NUMPY_LIST = re.compile(rf"\[(?:(?:{_QUOTED})\s+)+(?:{_QUOTED})\]")


class Unsettled(ValueError):
    """The file can be read in two ways, and the user must say which."""


def flag(name: str, value: str) -> str:
    """An option, as the command line and as Python spell it."""
    return f"--{name.replace('_', '-')} {value} ({name}={value!r})"


def is_empty(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or cell != cell or cell in ([], {})


def says_nothing(cell: Any) -> bool:
    """Not for an answer or an option, which may well be "None"."""
    return is_empty(cell) or (isinstance(cell, str) and cell.strip().casefold() in _NOTHING)


def text(cell: Any, what: str) -> str:
    if is_empty(cell):
        raise ValueError(f"{what} is missing")
    if isinstance(cell, list | tuple | dict):
        raise ValueError(f"{what} must be text or a number, not {cell!r:.80}")
    whole = isinstance(cell, float) and cell.is_integer()  # as pandas leaves a column with gaps
    return str(int(cell) if whole else cell).replace("\r\n", "\n").replace("\xa0", " ").strip()


def unpacked(cell: Any) -> Any:
    """The list or mapping that a text spells in JSON or Python, or else the cell itself."""
    if not isinstance(cell, str) or (written := cell.strip())[:1] not in ("[", "{"):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(written, strict=False)
    if _NUMPY_LIST.fullmatch(written):  # Python would join its parts into one
        written = f"[{', '.join(re.findall(_QUOTED, written))}]"
    failures = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with suppress(*failures), warnings.catch_warnings(action="ignore"):  # of LaTeX's backslashes
        if isinstance(value := ast.literal_eval(written), list | dict):
            return value
    return cell
