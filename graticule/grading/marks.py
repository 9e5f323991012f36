"""The marks round a model's thinking and its answer, and its end tokens: marks.toml, and more."""

import os
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

VARIABLE = "GRATICULE_MARKS"  # names a file, so that a trainer's workers have its marks too
_PAIRED, _KINDS = ("thinking", "answer"), ("thinking", "answer", "end")
_added: list[dict[str, Any]] = []


class Marks(NamedTuple):
    """`openers` holds, in lower case, those of the marks that come first in a pair."""

    thinking: re.Pattern[str]
    answer: re.Pattern[str]
    end: re.Pattern[str]
    openers: frozenset[str]

    def opens(self, mark: re.Match[str]) -> bool:
        return mark[0].lower() in self.openers


def add_marks(
    *,
    thinking: Iterable[Sequence[str]] = (),
    answer: Iterable[Sequence[str]] = (),
    end: Iterable[str] = (),
) -> None:
    """Teach this process's grader pairs of marks round thinking or an answer, and end tokens."""
    given = {"thinking": thinking, "answer": answer, "end": end}
    table = {kind: found if isinstance(found, str) else [*found] for kind, found in given.items()}
    _added.append(_checked(table, "add_marks"))
    known_marks.cache_clear()


@cache
def known_marks() -> Marks:
    files = [str(Path(__file__).with_name("marks.toml")), os.environ.get(VARIABLE)]
    tables = [*(_read(Path(file)) for file in files if file), *_added]
    thinking, answer, end = ([e for table in tables for e in table.get(k, ())] for k in _KINDS)
    return Marks(
        _any_of(mark for pair in thinking for mark in pair),
        _any_of(mark for pair in answer for mark in pair),
        _any_of(end),
        frozenset(opener.lower() for opener, _ in (*thinking, *answer)),
    )


def _read(file: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"the marks in {file} cannot be read: {error}") from None
    return _checked(table, str(file))


def _checked(table: dict[str, Any], source: str) -> dict[str, Any]:
    for kind, entries in table.items():
        if kind not in _KINDS or not isinstance(entries, list):
            raise ValueError(f"{source}: {kind!r} must be one of {', '.join(_KINDS)}, and a list")
        for entry in entries:
            marks = entry if kind in _PAIRED and isinstance(entry, list | tuple) else [entry]
            texts = {mark.lower() for mark in marks if isinstance(mark, str) and mark.strip()}
            if not len(marks) == len(texts) == (2 if kind in _PAIRED else 1):
                wanted = "a pair of different marks" if kind in _PAIRED else "some text"
                raise ValueError(f"{source}: each of {kind} must be {wanted}, not {entry!r}")
    return table


def _any_of(marks: Iterable[str]) -> re.Pattern[str]:
    """Grouped by their first characters, which lets the search skip ahead."""
    rests = defaultdict(list)
    for mark in sorted(marks, key=len, reverse=True):
        for first in {mark[0].lower(), mark[0].upper()}:
            rests[first].append(re.escape(mark[1:]))
    groups = (f"{re.escape(first)}(?i:{'|'.join(rest)})" for first, rest in rests.items())
    return re.compile("|".join(groups))


def without_thinking(reply: str) -> tuple[str | None, bool]:
    """The reply outside its thinking, or None if it ends there; and whether any was closed."""
    marks, kept = known_marks(), list[str]()
    at, thinking = 0, False
    for mark in marks.thinking.finditer(reply):
        if not marks.opens(mark):
            if not thinking:  # the prompt opened it, so all before was thinking
                kept.clear()
            at, thinking = mark.end(), False
        elif not thinking:
            kept.append(reply[at : mark.start()])
            thinking = True
    return None if thinking else marks.end.sub("", "\n".join([*kept, reply[at:]])).strip(), at > 0
