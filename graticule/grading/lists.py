"""Answers of several parts: integers in order, and labels in any order."""

import re
from collections.abc import Mapping
from typing import Any

from graticule.grading import truth
from graticule.grading.answers import Expected, Judgement, Taken, room_for
from graticule.grading.wording import NOUN_NEXT

_OPENER, _CLOSER = r"[(\[{] *", r" *[)\]}]"
_AND = r"(?: *[,;&] *(?:and )?| and | +)"
_INTEGER = r"(?:([A-Za-z]\w{0,3}) ?[=:] ?)?([-+]? ?[0-9]{1,9})(?:\.0+)?(?![0-9]|[./][0-9])"
_NOUN = r"(?i:(?:option|card|label|gauge|dial|meter|instrument)s? )?"


class Parts(tuple[Any, ...]):
    def __str__(self) -> str:
        return "[" + ", ".join(map(str, self)) + "]"


def _listing(item: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<open>{_OPENER})?{item}(?:{_AND}{item})*+(?(open){_CLOSER})")


class _Several(Expected):
    several = True
    true: Parts

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return {"answer": float(value == self.true)}, f"the answer is {self.true}"


class Integers(_Several):
    """Coordinates, or a row of bits, which may be run together. Named parts go by their names."""

    _LIST = _listing(_INTEGER)

    def __init__(self, value: object, field: str) -> None:
        numbers = [truth.number(part, field) for part in truth.parts(value, field)]
        if not numbers or any(number.denominator != 1 for number in numbers):
            raise truth.wrong(field, "a list of whole numbers", value)
        self.true = Parts(map(int, numbers))
        self.spare = room_for(self.true)

    def take(self, text: str) -> Taken:
        if bits := re.match(
            rf"(\[)?([01]{{{len(self.true)}}})(?(1)\]|(?![0-9]|[., ]+[0-9]))", text
        ):
            return Parts(map(int, bits[2])), text[bits.end() :]
        if not (listed := self._LIST.match(text)):
            return None
        parts = re.findall(_INTEGER, listed[0])
        if len(parts) < min(2, len(self.true)):
            return None
        if all(name for name, _ in parts):
            parts.sort(key=lambda part: part[0].casefold())
        return Parts(int(number.replace(" ", "")) for _, number in parts), text[listed.end() :]

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        answer = reply.get("answer")
        return isinstance(answer, list) and all(type(part) is int for part in answer)


class Labels(_Several):
    """Letters that name things in the picture. All of them must be given, and no other."""

    numeric = False
    _LIST = _listing(rf"{_NOUN}[\"']?[A-Za-z]\b(?!['’]\w|-)[\"']?")
    _NONE = re.compile(rf"{_OPENER}{_CLOSER}|∅|(?i:none(?: of them)?)\b")

    def __init__(self, value: object, field: str) -> None:
        labels = {truth.text(part, field).upper() for part in truth.parts(value, field)}
        if not all(re.fullmatch("[A-Z]", label) for label in labels):
            raise truth.wrong(field, "a list of letters", value)
        self.true = Parts(sorted(labels))
        self.spare = room_for(self.true)

    def take(self, text: str) -> Taken:
        if none := self._NONE.match(text):
            return Parts(), text[none.end() :]
        if not (listed := self._LIST.match(text)):
            return None
        labels, rest = re.findall(r"\b[A-Za-z]\b", listed[0]), text[listed.end() :]
        if labels[-1] in "aAI" and listed[0][-1] == labels[-1] and NOUN_NEXT.match(rest):
            labels.pop()  # the article, or the pronoun
        return (Parts(sorted({label.upper() for label in labels})), rest) if labels else None

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        answer = reply.get("answer")
        return isinstance(answer, list) and all(isinstance(part, str) for part in answer)
