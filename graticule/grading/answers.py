"""The types of answer: how each is read from text, and compared with the truth."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from graticule.grading import truth
from graticule.grading.aliases import unit_name
from graticule.grading.markup import plain
from graticule.grading.quantities import (
    HALF_DAY,
    Quantity,
    Time,
    apart,
    take_quantity,
    take_time,
)

Taken = tuple[Any, str] | None
Judgement = tuple[dict[str, float], str]  # the scores, with at least "answer", and the reason

# Words that can follow an answer, and so show that "A" is a label and "5" has no unit.
_FOLLOWS = (
    r"(?:is|was|seems|looks|fits|matches|gives|because|since|as|which|that|with|and|or|but|unless"
    r"|if|for|here|then|so|at|in|on|by|from|given|based|according|instead|after|rather|not|too)\b"
)
NOUN_NEXT = re.compile(rf" +(?!{_FOLLOWS})[a-z]")
_SPELLINGS = {"&": "AND ∧ ·", "|": "OR ∨ +", "^": "XOR ⊕", "!": "NOT ¬ ~"}
_SIGNS = {said: sign for sign, spellings in _SPELLINGS.items() for said in spellings.split()}
_OPERATOR = re.compile(r"[∧·∨+⊕¬~]|\b(?:AND|X?OR|NOT)\b")


class Expected:
    """A true answer."""

    keys: tuple[str, ...] = ("answer", "final_answer", "correct_answer")  # of a JSON reply
    loose = True  # whether a sentence such as "so it is 5" can give this type of answer
    several = False  # whether a JSON list is one answer

    def take(self, text: str) -> Taken:
        """A value of this type at the start of plain text, and the rest."""
        raise NotImplementedError

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        """Score a value, or None. `fields` is the object that held it, and `text` the reply."""
        raise NotImplementedError

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        """Whether a strict JSON reply gives its answer in the form asked for."""
        raise NotImplementedError


def _verdict(right: bool, reason: str) -> Judgement:
    return {"answer": float(right)}, reason


class Choice(Expected):
    """An option, named by its label or by what its card says."""

    keys = (*Expected.keys, "choice", "selected_option", "correct_option")
    _LABEL = re.compile(
        r"(?:(?i:option|choice|card|letter|label|expression)\b[ :]*)?"
        r"[(\[\"']*(\w+)(?![-']\w)[)\]\"']*"
    )
    _BETWEEN = re.compile(
        r"[\s:.,=\-–—]*(?:(?:which (?:is|reads|shows|says)|with|that is|i\.e\.)[ ,]*)?"
    )
    _OPERATOR_NEXT = re.compile(r" *(?:[&|^+·∧∨⊕′'\u0305]|(?:AND|OR|XOR)\b)|\w")

    def __init__(self, label: str, options: Mapping[str, str]) -> None:
        self.labels = {key.casefold(): key for key in options or "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
        self.options = options
        if label.casefold() not in self.labels:
            raise truth.wrong("answer_gt.value", "one of " + ", ".join(self.labels.values()), label)
        self.label = self.labels[label.casefold()]

    def take(self, text: str) -> Taken:
        if text.startswith(("a ", "A ", "I ", "i ")) and NOUN_NEXT.match(text, 1):
            return self._by_content(text, 2)
        match = self._LABEL.match(text)
        label = self.labels.get(match[1].casefold()) if match else None
        if not (match and label):
            return self._by_content(text)
        rest = text[match.end() :]
        if self._OPERATOR_NEXT.match(rest):  # a variable, at the start of an expression
            return self._by_content(text)
        after = rest[len((self._BETWEEN.match(rest) or [""])[0]) :]
        if not (after and self.options):
            return label, rest
        if content := self._by_content(after) or self._by_content(after.removeprefix("(")):
            return (label if content[0] == label else Contradiction(), content[1].lstrip(")"))
        return (Contradiction(), "") if self._misquotes(label, after) else (label, rest)

    def _misquotes(self, label: str, text: str) -> bool:
        """Whether text is a number, or a formula in the cards' notation, and not this card's."""
        if _printed(self.options[label]):
            stated = take_quantity(text.removeprefix("("))
            return bool(stated and not stated[1].strip(" .)"))
        said = text.partition("\n")[0].rstrip(".")
        notation = set(plain(" ".join(self.options.values())))
        if not (set(said) <= notation and re.search(r"[&|^]", _packed(said))):
            return False
        one, other = (sorted(re.sub("[()&]", "", _packed(t))) for t in (said, self.options[label]))
        return one != other  # order, brackets and the sign for AND may vary

    def _by_content(self, text: str, shortest: int = 1) -> Taken:
        found = []
        if stated := take_quantity(text):
            for label, printed in self.options.items():
                own = _printed(printed)
                if own and not own[1] and _same(stated, own[0]):
                    found.append((label, stated[1]))
        signs = _with_signs(text)
        packed = "".join(signs.split()).casefold()
        for label, printed in self.options.items() if not found else ():
            own_text = _packed(printed)
            if len(own_text) >= shortest and packed.startswith(own_text):
                match = re.match(rf"(?:\s*\S){{{len(own_text)}}}", signs)
                rest = text[match.end() :] if match else "|"
                if not self._OPERATOR_NEXT.match(rest) and not re.match(r"[.,][0-9]", rest):
                    found.append((label, rest))
        found.sort(key=lambda entry: len(entry[1]))
        ambiguous = len(found) > 1 and found[0][1] == found[1][1]
        return found[0] if found and not ambiguous else None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return _verdict(value == self.label, f"the right option is {self.label}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        answer = reply.get("answer")
        return isinstance(answer, str) and answer.strip().casefold() in self.labels


@lru_cache(maxsize=4096)
def _printed(option: str) -> tuple[Quantity, str] | None:
    return take_quantity(plain(option))


def _with_signs(text: str) -> str:
    """Text of the same length, with one spelling of each Boolean operator."""
    return _OPERATOR.sub(lambda said: _SIGNS[said[0]].ljust(len(said[0])), text)


@lru_cache(maxsize=4096)
def _packed(option: str) -> str:
    return "".join(_with_signs(plain(option)).split()).casefold()


class Contradiction:
    """A label given together with another option's content."""


def _same(stated: tuple[Quantity, str], true: Quantity) -> bool:
    """A unit may be left out, but no other may stand in its place, known or not."""
    (number, unit), rest = stated
    unit_fits = unit == true.unit if unit else not (true.unit and NOUN_NEXT.match(rest))
    return unit_fits and number == true.number


class Words(Expected):
    """Text, compared without regard to case, spacing or the quotes and full stop around it."""

    loose = False

    def __init__(self, value: str) -> None:
        self.value = self._tidy(plain(value)) or value

    @staticmethod
    def _tidy(text: str) -> str:
        return " ".join(text.strip(" \n\"'").rstrip(".!").strip("\"'").casefold().split())

    def take(self, text: str) -> Taken:
        if self._tidy(text) == self.value:
            return self.value, ""
        head = re.split(r"(?<=[.!])\s|\s(?=because\b|since\b)|\n", text, maxsplit=1)[0]
        if self._tidy(head) != self.value:
            head = re.split(r"(?:, | \()(?=(?:as|which|the)\b)", head, maxsplit=1)[0]
        words = self._tidy(head.rstrip(","))
        return (words, text[len(head) :]) if words else None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return _verdict(value == self.value, f"the answer is {self.value!r}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return isinstance(reply.get("answer"), str)


class Amount(Expected):
    """A number, within a tolerance. A reply may leave the unit out."""

    def __init__(self, true: Quantity, tolerance: Fraction, *, whole: bool) -> None:
        self.true, self.tolerance, self.whole = true, tolerance, whole

    def take(self, text: str) -> Taken:
        taken = take_quantity(text)
        if taken and self.true.unit and not taken[0].unit and NOUN_NEXT.match(taken[1]):
            word, _, rest = taken[1].strip().partition(" ")
            return Quantity(taken[0].number, unit_name(word.rstrip(".,"))), f" {rest}"
        return taken

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        reason = f"the answer is {self.true}" + f" ± {float(self.tolerance):g}" * bool(
            self.tolerance
        )
        if value is None:
            return _verdict(False, reason)
        beside = fields.get("unit")
        units = {value.unit, unit_name(beside) if isinstance(beside, str) else ""} - {""}
        # With no unit in the record, "5 cm" may well be right; "5%" is another number.
        unit_fits = units <= {self.true.unit} if self.true.unit else "%" not in units
        return _verdict(
            unit_fits and apart(value.number, self.true.number) <= self.tolerance, reason
        )

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        if isinstance(answer := reply.get("answer"), str):  # JSON has no other way to give 3/7
            return not self.whole and bool(re.fullmatch(r"-?([0-9]+ )?[0-9]+/[1-9][0-9]*", answer))
        return type(answer) in ((int,) if self.whole else (int, float))


class ClockTime(Expected):
    """A time on a twelve-hour dial. Seconds count only when the true time gives them."""

    def __init__(self, value: object, minutes: Fraction, field: str) -> None:
        self.true, self.minutes = truth.time(value, field), minutes
        self.has_seconds = str(value).count(":") == 2

    def take(self, text: str) -> Taken:
        return take_time(text)

    def fits(self, value: object) -> bool:
        if not isinstance(value, Time):
            return False
        seconds = value.seconds if self.has_seconds else value.seconds // 60 * 60
        return apart(seconds, self.true.seconds, HALF_DAY) <= 60 * self.minutes

    def __str__(self) -> str:
        return f"{self.true}" + f" ± {float(self.minutes):g} min" * bool(self.minutes)

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return _verdict(self.fits(value), f"the time is {self}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        return is_time(reply.get("answer"))


def is_time(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[0-9]{1,2}(:[0-9]{2}){1,2}", value))
