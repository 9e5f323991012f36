"""The one policy: a reply's last committed answer counts, whatever its form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from graticule.grading import literals, wording
from graticule.grading.answers import Contradiction, Expected
from graticule.grading.markup import plain, without_thinking
from graticule.grading.statements import SPAN, Statement, statements

MAX_CHARS = 50_000  # only this much of the end of a reply is read, after thinking is removed
_MAX_STATEMENTS = 200  # how many are weighed, from the end


@dataclass(frozen=True)
class Commitment:
    """The answer that a reply stands by. When `value` is None, `why_not` says why it has none."""

    value: Any = None
    why_not: str = ""
    statement: Statement | None = None
    text: str = ""  # the reply without its thinking
    fields: Mapping[str, Any] = field(default_factory=dict)


_NOT_A_VALUE = "the answer is not one value of the type asked for"
_ENCLOSED = ("JSON", "tags", "box")
_FIRM = (*_ENCLOSED, "label")
_OUTRIGHT = (*_FIRM, "sentence")


def commitment(reply: str, expected: Expected) -> Commitment:
    text = without_thinking(reply)
    if text is None:
        return Commitment(why_not="the reply ends while still thinking")
    text = text[-MAX_CHARS:]
    # Most replies end with an outright answer, and then what stands far above it cannot matter.
    if start := _last_part(text):
        made = _Reading(text, expected).last(start)
        if made.value is not None and made.statement and made.statement.form in _OUTRIGHT:
            return made
    return _Reading(text, expected).last()


def _last_part(text: str) -> int:
    """Where the last line or object starts, or 0 if something before may enclose or join it."""
    if text.endswith(("}", "```")):
        start = max(text.rfind("\n{"), text.rfind(' {"'), text.rfind("\n\n")) + 1
    else:
        start = text.rfind("\n") + 1
    enclosed = text.count("{", 0, start) != text.count("}", 0, start) or "<" in text[:start]
    return 0 if enclosed or wording.JOINS.search(text[max(0, start - 30) : start]) else start


class _Reading:
    def __init__(self, text: str, expected: Expected) -> None:
        self.text, self.expected = text, expected

    def last(self, start: int = 0) -> Commitment:
        text = self.text
        if wording.DANGLING.search(text[-12:]) and " " in text:
            return Commitment(why_not="the reply is cut off")
        found = statements(text, self.expected.keys, start)[-_MAX_STATEMENTS:]
        weighed = (made for statement in reversed(found) if (made := self._weigh(statement)))
        chosen = next(weighed, None)
        if chosen is None or chosen.statement is None:
            return Commitment(
                why_not="the reply commits to no answer" if text else "the reply is empty"
            )
        if chosen.statement.form == "remark":
            firm = next((m for m in weighed if m.statement and m.statement.form != "remark"), None)
            chosen = firm if firm and self._outranks(firm, chosen.statement) else chosen
        if chosen.value is None or chosen.statement is None:
            return chosen
        if why_not := self._undone(chosen, chosen.statement, found):
            return replace(chosen, value=None, why_not=why_not)
        return chosen

    def _outranks(self, firm: Commitment, remark: Statement) -> bool:
        """An outright answer stands against a later passing remark, unless that corrects it."""
        assert firm.statement
        if firm.why_not == _NOT_A_VALUE and firm.statement.form == "label":
            return False  # "Answer:" may open the sentence that the remark ends
        return not wording.CORRECTION.search(self.text, firm.statement.end, remark.end)

    def _weigh(self, statement: Statement) -> Commitment | None:
        """What a statement commits to; None when it is not an attempt at an answer."""
        form, content = statement.form, statement.content
        before = self.text[max(0, statement.start - 70) : statement.start]
        if form == "unfinished":
            return Commitment(why_not="the reply is cut off", statement=statement)
        if form != "line" and (
            wording.EXAMPLE.search(before)
            or (form not in _FIRM and wording.NOT_ASSERTED.search(before))
        ):
            return None
        if form == "line":
            value, why_not = self._line(statement)
        elif form in _ENCLOSED:
            value, why_not = self._field(content)
        else:
            value, why_not = self._phrase(statement)
        if value is None and not why_not:
            return None
        return Commitment(value, why_not, statement, self.text, statement.fields)

    def _take(self, text: str) -> tuple[Any, str] | None:
        """The value that starts plain text, past fillers, brackets and any sum that makes it."""
        if self.expected.loose:
            text = text[len((wording.FILLER.match(text) or [""])[0]) :]
            if "=" in text and (worked := wording.SUM.match(text)):
                text = text[worked.end() :]
        taken = self.expected.take(text)
        if not taken and text[:1] in ("(", "[", '"', "'"):
            closer = {"(": ")", "[": "]"}.get(text[0], text[0])
            return self.expected.take(text[1:].replace(closer, "", 1))
        return taken

    def _stated(self, text: str) -> tuple[Any, str]:
        """A value, or None and why not; neither when the text starts with no value."""
        if not (taken := self._take(text)):
            return None, ""
        value, rest = taken
        if isinstance(value, Contradiction):
            return None, "the label and the content name different options"
        if rest and (wording.UNSURE.match(rest) or self._offers_another(value, rest)):
            return None, "the answer is hedged"
        return value, ""

    def _offers_another(self, value: Any, rest: str) -> bool:
        if either := wording.OR.match(rest):
            other = self._take(rest[either.end() :])
            return not other or other[0] != value
        joiner = wording.JOINER.match(rest)
        if joiner and self.expected.loose and "\n\n" not in joiner[0]:
            other = self.expected.take(rest[joiner.end() :])
            if other and other[0] != value and _ends_there(other[1]):
                return True
        return self._later_alternative(value, rest)

    def _later_alternative(self, value: Any, text: str) -> bool:
        if len(text) < 4:
            return False
        offers = [text[cue.end() :] for cue in wording.ALTERNATIVE.finditer(text)]
        offers += [text[: cue.start()].rpartition(" ")[2] for cue in wording.ALSO.finditer(text)]
        others = (self._take(offer) for offer in offers[:8] if self.expected.loose)
        return any(other and other[0] != value for other in others)

    def _field(self, content: Any) -> tuple[Any, str]:
        """A JSON value, or what tags or a box hold."""
        if isinstance(content, list) and len(content) == 1:
            content = content[0]
        if not isinstance(content, str):
            several = isinstance(content, list | literals.Conflict) and content
            return None, "several answers are given" if several else "the answer has the wrong type"
        if len(content) <= SPAN:
            value, why_not = self._stated(plain(content))
            if value is not None or why_not:
                return value, why_not
        if "<" not in content and "{" not in content.replace("\\text{", "") and " " in content:
            inner = _Reading(content.strip(), self.expected).last()  # a sentence
            if inner.value is not None:
                return inner.value, ""
        return None, _NOT_A_VALUE

    def _phrase(self, statement: Statement) -> tuple[Any, str]:
        text = plain(statement.content).lstrip(": \n") if statement.content else ""
        if statement.form == "remark":
            taken = self._take(text) if self.expected.loose else None
            sentence = re.split(r"(?<=[.!?])\s|\n", taken[1], maxsplit=1)[0] if taken else ""
            if not taken or not (
                _ends_there(sentence) or wording.OR.match(sentence) or _is_tail(sentence)
            ):
                return None, ""
        value, why_not = self._stated(text)
        if value is not None or why_not or statement.form == "remark":
            return value, why_not
        if not text:
            return None, "the reply is cut off"
        heading = statement.content.startswith("\n") or not self._starts_line(statement)
        if wording.NO_ANSWER.match(text):
            return None, "the answer is left open"
        return None, _NOT_A_VALUE if statement.form == "label" and not heading else ""

    def _starts_line(self, statement: Statement) -> bool:
        return (
            len(self.text[max(0, statement.start - 30) : statement.start].rpartition("\n")[2]) < 16
        )

    def _line(self, statement: Statement) -> tuple[Any, str]:
        """A line that is only an answer, or a reply that opens with one; not a list's item."""
        line = plain(statement.content[:SPAN])
        if not self.expected.loose:
            alone = (
                statement.end - statement.start == len(self.text) and "answer" not in line.lower()
            )
            return self._stated(line) if alone or statement.content.startswith("**") else (None, "")
        taken = self._take(line)
        if not taken or line.startswith(("- ", "#")):
            return None, ""
        opens = statement.start == 0 and re.match(
            r"[.,:]? (?:because|since|-)|[.:] [A-Z]", taken[1]
        )
        if (
            wording.ASIDE.sub("", taken[1]).strip(" .!)")
            and not (opens and not line[0].isdigit())
            and not wording.OR.match(taken[1])
        ):
            return None, ""
        above = (
            self.text[max(0, statement.start - SPAN) : statement.start].rstrip().rpartition("\n")[2]
        )
        below = self.text[statement.end : statement.end + SPAN].lstrip().partition("\n")[0]
        for neighbour in (above, below):
            other = self._take(plain(neighbour))
            if other and other[0] != taken[0] and _is_item(other[1]):
                return None, ""
        if above.strip().lower() == "or":
            return None, "the answer is hedged"
        return self._stated(line)

    def _undone(self, chosen: Commitment, statement: Statement, found: list[Statement]) -> str:
        """Why what stands around an answer takes it back, if it does."""
        for earlier in reversed([s for s in found if s.end <= statement.start][-3:]):
            gap = self.text[earlier.end : statement.start]
            joined = earlier.form in _ENCLOSED and wording.CONNECTS.fullmatch(gap)
            if joined and self._field(earlier.content)[0] != chosen.value:
                return "several answers are given"
        tail = self.text[statement.end :]
        if not tail:
            return ""
        if wording.RETRACTION.search(tail):
            return "the answer is taken back"
        near = plain(tail[:SPAN])
        enclosed = statement.form in _ENCLOSED or statement.content not in tail
        if enclosed and (wording.UNSURE.match(near.partition("\n")[0]) or wording.OR.match(near)):
            return "the answer is hedged"
        for denial in wording.DENIAL.finditer(near):
            if (denied := self._take(near[denial.end() :])) and denied[0] == chosen.value:
                return "the answer is taken back"
        return "the answer is hedged" if self._later_alternative(chosen.value, near) else ""


def _ends_there(rest: str) -> bool:
    """Whether a value stands by itself, and is not the subject of a further clause."""
    return not re.match(r"[)\]\"']* *(?!(?:and|or)\b)[\w+×*=]", rest)


def _is_item(rest: str) -> bool:
    """Whether a line that starts with a value is an item in a list of them, not a numbered step."""
    return _ends_there(rest) and not re.match(r"[.)] [A-Za-z]{2}", rest)


def _is_tail(rest: str) -> bool:
    """Whether a few words follow with no further number, as in "5 dots in all"."""
    return len(rest) < 40 and not re.search(r"[0-9]", rest) and not wording.CLAUSE.match(rest)
