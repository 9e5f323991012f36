"""Finds the objects, tags and boxes that may hold an answer. Every pattern here is bounded."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from graticule.grading import literals
from graticule.grading.marks import known_marks

SPAN = 400  # characters; the most that is read as one answer, unless the true one is long

Form = Literal["JSON", "tags", "box", "label", "sentence", "line", "remark", "unfinished"]
ENCLOSED = ("JSON", "tags", "box")


class Claim(NamedTuple):
    """A span that may be the answer. `content` is a JSON value, or else the span's text."""

    start: int
    end: int
    form: Form
    content: Any = None
    fields: Mapping[str, Any] = MappingProxyType({})  # of the object that holds it
    whole: bool = False  # it is the outermost object, and that was read to its end
    verdict: bool = False  # the content ends with the answer, as before "is correct"


_OBJECT = re.compile(r"""\{\s{0,200}+(?:["'“][\w -]{1,40}+["'”]|\w{1,40}+)\s{0,9}+:""")
_OPEN_ENDING = re.compile(r"""(?:\{\s*+(?:["'][\w ]*+["']?)?|<answer|\\boxed|```json)\Z""")
_BOX = re.compile(r"\\(?:boxed|fbox)\s?\{")
_BRACE = re.compile(r"\\?[{}]")


def enclosures(text: str, keys: tuple[str, ...], start: int, span: int) -> list[Claim]:
    """An object that has none of the keys is among them, with no fields, and claims nothing."""
    found = list(_objects(text, keys, start))
    for marked in (_tags(text, start), _boxes(text, start, span)):
        found += outside(list(marked), found, may_hold=True)
    if _OPEN_ENDING.search(text[-40:]):
        found.append(Claim(len(text), len(text), "unfinished"))
    return found


def outside(new: list[Claim], old: list[Claim], *, may_hold: bool) -> list[Claim]:
    """The new claims that start in no old one. With `may_hold`, one inside speaks for them."""
    spans = sorted((s.start, s.end) for s in old)
    kept = []
    for claim in new:
        i = bisect_right(spans, (claim.start, float("inf")))
        inside = i and claim.start < spans[i - 1][1]
        holds = may_hold and i < len(spans) and spans[i][0] < claim.end
        if not inside and not (holds and claim.form != "unfinished"):
            kept.append(claim)
    return kept


def _objects(text: str, keys: tuple[str, ...], at: int) -> Iterator[Claim]:
    last_brace = text.rfind("}")
    while match := _OBJECT.search(text, at):
        start = match.start()
        if text.endswith(("\\text", "\\textbf", "\\boxed"), 0, start) and match[0][1] not in "\"'":
            at = match.end()  # LaTeX, as in \text{Answer: B}
            continue
        if match[0][1:-1].strip().isdigit():  # a time in braces
            at = match.end()
            continue
        try:
            entries, at = literals.read(text, start)
            whole = True
        except literals.Broken as broken:
            if broken.position > last_brace:
                yield Claim(len(text), len(text), "unfinished")
                return
            entries, at, whole = broken.entries, max(broken.position, match.end()), False
            if not any(key in entries for key in keys):
                continue
        holder = _holder(entries, keys)
        content = next((holder[key] for key in keys if key in holder), None)
        fields = {**entries, **holder} if holder else {}
        yield Claim(start, at, "JSON", content, fields, whole and holder is entries)


def _holder(entries: Mapping[str, Any], keys: tuple[str, ...]) -> Mapping[str, Any]:
    """The object that has an answer's key: this one, or the only one nested in it."""
    answers = [entries[key] for key in keys if key in entries]
    inner = [
        holder
        for value in answers or entries.values()
        if isinstance(value, dict) and (holder := _holder(value, keys))
    ]
    return inner[0] if len(inner) == 1 else entries if answers else {}


def _tags(text: str, start: int) -> Iterator[Claim]:
    marks, opened = known_marks(), None
    for tag in marks.answer.finditer(text, start):
        if marks.opens(tag):
            opened = tag
        elif opened:
            yield Claim(opened.start(), tag.end(), "tags", text[opened.end() : tag.start()])
            opened = None
    # An opening tag at the start of a line, or just before the end, is not merely being mentioned.
    if (
        opened
        and not text.endswith("}")
        and (text[opened.start() - 1 : opened.start()] in "\n" or len(text) - opened.end() < 40)
    ):
        yield Claim(len(text), len(text), "unfinished")


def _boxes(text: str, at: int, span: int) -> Iterator[Claim]:
    while box := _BOX.search(text, at):
        depth = 1
        for brace in _BRACE.finditer(text, box.end(), box.end() + span):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                yield Claim(box.start(), at := brace.end(), "box", text[box.end() : brace.start()])
                break
        else:
            at = box.end() + span
            yield Claim(box.start(), min(at, len(text)), "unfinished")
