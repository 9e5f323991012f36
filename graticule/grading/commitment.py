"""The one policy: a reply's last committed answer counts, whatever its form."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from graticule.grading import literals, wording
from graticule.grading.aliases import unit_name
from graticule.grading.answers import Contradiction, Expected
from graticule.grading.markup import plain, without_thinking
from graticule.grading.quantities import Quantity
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
_HEDGED = "the answer is hedged"
_SEVERAL = "several answers are given"
_ENCLOSED = ("JSON", "tags", "box")
_FIRM = (*_ENCLOSED, "label")
_OUTRIGHT = (*_FIRM, "sentence")
_PASSING = ("remark", "bold")
_SENTENCE_END = re.compile(r"[.!?;]\**+\s|\n")

Found = tuple[Any, str]  # a value, or None and why not; neither when no answer is attempted
_NOTHING: Found = None, ""


def commitment(reply: str, expected: Expected) -> Commitment:
    text = without_thinking(reply)
    if text is None:
        return Commitment(why_not="the reply ends while still thinking")
    reading = _Reading(text[-MAX_CHARS:], expected)
    # Most replies end with an outright answer, and then what stands far above it cannot matter.
    if start := _last_part(reading.text):
        made = reading.last(start)
        said = made.statement
        if made.value is not None and said and said.form in _OUTRIGHT and not said.verdict:
            return made
    return reading.last()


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
        if chosen.statement.form in _PASSING or chosen.statement.verdict:
            chosen = self._against_earlier(chosen, chosen.statement, weighed)
        if chosen.value is None or chosen.statement is None:
            return chosen
        if why_not := self._undone(chosen, chosen.statement, found):
            return replace(chosen, value=None, why_not=why_not)
        return chosen

    def _against_earlier(
        self, last: Commitment, said: Statement, earlier: Iterator[Commitment]
    ) -> Commitment:
        """Uncorrected, an outright answer stands against a remark, and two verdicts cancel out."""
        for made in earlier:
            before = made.statement
            assert before
            rivals = said.verdict and before.verdict and made.value != last.value
            if before.form in _PASSING and not (rivals and said.form in _PASSING):
                continue
            if wording.CORRECTION.search(self.text, before.end, said.end):
                break
            if rivals and before.form == said.form:
                return replace(last, value=None, why_not=_SEVERAL)
            # "Answer:" may open the sentence that the remark ends.
            opening = made.why_not == _NOT_A_VALUE and before.form == "label"
            return made if said.form in _PASSING and not opening else last
        return last

    def _weigh(self, statement: Statement) -> Commitment | None:
        """What a statement commits to; None when it is not an attempt at an answer."""
        form = statement.form
        if form == "unfinished":
            return Commitment(why_not="the reply is cut off", statement=statement)
        if form == "line":
            value, why_not = self._line(statement)
            if "=" in statement.content or not (self.expected.loose or "**" in statement.content):
                statement = statement._replace(form="remark")  # it may be mere working
        elif form in _ENCLOSED:
            value, why_not = self._field(statement.content)
        elif statement.verdict:
            value, why_not = self._subject(plain(statement.content))
        elif form in _PASSING:
            value, why_not = self._remark(statement)
        else:
            value, why_not = self._phrase(statement)
        if value is None and not why_not:
            return None
        before = self.text[max(0, statement.start - 120) : statement.start].rpartition("\n")[2]
        if before:
            if _unasserted(before, form):
                return None
            if form in _OUTRIGHT and wording.SECOND.search(before[-30:]):
                value, why_not = None, _HEDGED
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
        if not taken and self.expected.loose and (named := wording.VARIABLE.match(text)):
            return self.expected.take(text[named.end() :])
        return taken

    def _stated(self, text: str) -> Found:
        """The value that starts plain text, unless what follows it hedges."""
        if not (taken := self._take(text)):
            return _NOTHING
        value, rest = taken
        if isinstance(value, Contradiction):
            return None, "the label and the content name different options"
        if rest.strip(".") and (wording.UNSURE.match(rest) or self._offers_another(value, rest)):
            return None, _HEDGED
        return value, ""

    def _offers_another(self, value: Any, rest: str) -> bool:
        if either := wording.OR.match(rest):
            other = self._take(rest[either.end() :])
            aside = "," in either[0] or "(" in either[0]
            return not other or (_rivals(value, other[0]) if aside else value != other[0])
        for text in {rest, wording.ASIDE.sub("", rest, count=1)} if self.expected.loose else ():
            joiner = wording.JOINER.match(text)
            if joiner and "\n\n" not in joiner[0]:
                other = self.expected.take(text[joiner.end() :])
                alone = _is_item if "\n" in joiner[0] else _ends_there
                if other and _rivals(value, other[0]) and alone(other[1]):
                    return True
        return self._later_alternative(value, rest)

    def _later_alternative(self, value: Any, text: str) -> bool:
        if len(text) < 4 or not self.expected.loose:
            return False
        offers = [text[cue.end() :] for cue in wording.ALTERNATIVE.finditer(text)]
        offers += [text[: cue.start()].rpartition(" ")[2] for cue in wording.ALSO.finditer(text)]
        return any(other and _rivals(value, other[0]) for other in map(self._take, offers[:8]))

    def _field(self, content: Any) -> Found:
        """A JSON value, or what tags or a box hold."""
        if isinstance(content, list) and len(content) == 1:
            content = content[0]
        if self.expected.several and not isinstance(content, literals.Conflict):
            content = _written_out(content)
        if not isinstance(content, str):
            several = isinstance(content, list | literals.Conflict) and content
            return None, _SEVERAL if several else "the answer has the wrong type"
        if wording.PLACEHOLDER.fullmatch(content):
            return _NOTHING
        if len(content) <= SPAN:
            value, why_not = self._stated(plain(content))
            if value is not None or why_not:
                return value, why_not
        if "<" not in content and "{" not in content.replace("\\text{", "") and " " in content:
            inner = _Reading(content.strip(), self.expected).last()  # a sentence
            if inner.value is not None:
                return inner.value, ""
        return None, _NOT_A_VALUE

    def _subject(self, clause: str) -> Found:
        """The longest value that ends plain text, as before "is correct"."""
        if not self.expected.loose:
            words = _SENTENCE_END.split(clause)[-1].rpartition(", ")[2].split()
            words = words[words[:1] in (["So"], ["so"]) :]
            named = words and words[-1].lower() not in ("that", "this", "it", "which")
            return self._stated(" ".join(words)) if named else _NOTHING
        for word in list(re.finditer(r"(?<!\S)\S", clause))[-16:]:
            taken = self._take(clause[word.start() :])
            if taken and not taken[1].strip(" ,)"):
                before = clause[: word.start()]
                if wording.NOT_ASSERTED.search(before) or re.search(r"[&|^+·⊕] \Z", before):
                    break
                return self._stated(clause[word.start() :])
        return _NOTHING

    def _remark(self, statement: Statement) -> Found:
        """A value given in passing, unless the sentence goes on to say something else of it."""
        text = plain(statement.content)
        if not (self.expected.loose and (taken := self._take(text))):
            return _NOTHING
        if statement.form == "bold":
            before = self.text[max(0, statement.start - 12) : statement.start]
            after = self.text[statement.end : statement.end + 40]
            if wording.CLAUSE.match(after) or self._listed(statement, taken[0]):
                return _NOTHING
            if re.search(r"\*\*(?:,|,? and) \Z", before):
                return None, _SEVERAL
        rest = re.split(r"(?<=[.!?:])\s|\n", taken[1], maxsplit=1)[0]
        stands = _ends_there(rest) or wording.OR.match(rest) or _is_tail(rest)
        return self._stated(text) if stands and not wording.DISMISSED.match(rest) else _NOTHING

    def _phrase(self, statement: Statement) -> Found:
        text = plain(statement.content).lstrip(": \n")
        if (found := self._stated(text)) != _NOTHING:
            return found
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

    def _line(self, statement: Statement) -> Found:
        """A line that is only an answer, or a reply that opens with one; not a list's item."""
        line = plain(statement.content[:SPAN]).removeprefix("Assistant: ")
        taken = self._take(line)
        if not taken or line.startswith(("- ", "#")):
            return _NOTHING
        value, rest = taken
        whole = statement.end - statement.start == len(self.text)
        if self.expected.loose:
            opens = statement.start == 0 and not line[0].isdigit()
            stands = (
                not wording.ASIDE.sub("", rest).strip(" .!)")
                or wording.OR.match(rest)
                or (opens and re.match(r"[.,:]? (?:because|since|-)|[.:] [A-Z]", rest))
                or (whole and line[0].isdigit() and re.fullmatch(r" [a-z]+s\.?", rest))
            )
        else:
            closes = statement.end == len(self.text) and self.text.endswith(
                "\n\n", 0, statement.start
            )
            stands = statement.content.startswith("**") or (
                "answer" not in line.lower() and (whole or (closes and line[-1].isalnum()))
            )
        itemised = self.expected.loose or statement.content.startswith("**")
        if not stands or (itemised and self._listed(statement, value)):
            return _NOTHING
        if re.search(r"(?i)\nor\s+\Z", self.text[max(0, statement.start - 9) : statement.start]):
            return None, _HEDGED
        return self._stated(line)

    def _listed(self, statement: Statement, value: Any) -> bool:
        """Whether a value starts a line, and a line nearby starts with another in the same way."""
        *above, lead = self.text[max(0, statement.start - SPAN) : statement.start].split("\n")
        if lead.strip("-*•# "):
            return False
        below = self.text[statement.end : statement.end + SPAN].split("\n")[1:]
        above, below = [*filter(str.strip, above)], [*filter(str.strip, below)]
        marks = _marks(lead + statement.content)
        # A heading has its text below it, which parts it from the other headings.
        headed = below and (statement.start or marks) and self.expected.loose
        for line in above[-6:] + below[:6] if headed else above[-1:] + below[:1]:
            other = _marks(line) == marks and self._take(plain(line).lstrip("-• "))
            if other and other[0] != value and _is_item(other[1]):
                return True
        return False

    def _undone(self, chosen: Commitment, statement: Statement, found: list[Statement]) -> str:
        """Why what stands around an answer takes it back, if it does."""
        value = chosen.value
        for earlier in reversed([s for s in found if s.end <= statement.start][-3:]):
            gap = self.text[earlier.end : statement.start]
            joined = earlier.form in _ENCLOSED and wording.CONNECTS.fullmatch(gap)
            if joined and self._field(earlier.content)[0] != value:
                return _SEVERAL
        tail = self.text[statement.end :]
        near = plain(tail[:SPAN])
        past_value = statement.form in (*_ENCLOSED, "bold", "line") or statement.verdict
        if past_value and (wording.UNSURE.match(near.partition("\n")[0]) or wording.OR.match(near)):
            return _HEDGED
        if len(near) < 4 and len(tail) <= SPAN:  # too short to say anything more
            return ""
        if wording.RETRACTION.search(wording.ABOUT_AN_OPTION.sub("", tail)):
            return "the answer is taken back"
        denied = [self._take(near[cue.end() :]) for cue in wording.DENIAL.finditer(near)]
        denied += [self._subject(near[: cue.start()]) for cue in wording.REFUTAL.finditer(near)]
        if any(other and other[0] == value for other in denied):
            return "the answer is taken back"
        doubts = [doubt.end() for doubt in wording.DOUBT.finditer(tail)]
        if doubts and not wording.CONFIRMATION.search(tail, doubts[-1]):
            return "the answer is doubted and not confirmed"
        if isinstance(value, Quantity) and isinstance(unit := statement.fields.get("unit"), str):
            value = Quantity(value.number, value.unit or unit_name(unit))
        return _HEDGED if self._later_alternative(value, near) else ""


def _unasserted(before: str, form: str) -> bool:
    """Whether the line before a statement makes it an example, a supposition or a rejected view."""
    sentence = _SENTENCE_END.split(before)[-1]
    if wording.EXAMPLE.search(before[-70:]) and not wording.IMITATED.search(sentence):
        return True
    denies = wording.REJECTED if form in _FIRM else wording.NOT_ASSERTED
    return form != "JSON" and bool(
        wording.CONDITION.match(sentence)
        or (form in _PASSING and wording.TRIAL.match(sentence))
        or denies.search(sentence[-50:])
    )


def _rivals(one: Any, other: Any) -> bool:
    """Whether two values compete. Another number in another unit is taken for a conversion."""
    if isinstance(one, Quantity) and one.unit and other.unit and one.unit != other.unit:
        return bool(one.number == other.number)
    return bool(one != other)


def _marks(line: str) -> str:
    """The bullet or emphasis that starts a line."""
    return line[: len(line) - len(line.lstrip("-*•# "))]


def _written_out(content: Any) -> Any:
    """A flat list or object of a reply's JSON as the text that would list its parts."""
    if isinstance(content, dict) and all(isinstance(part, str) for part in content.values()):
        content = [f"{name}={part}" for name, part in content.items()]
    flat = isinstance(content, list) and all(isinstance(part, str) for part in content)
    return f"[{', '.join(content)}]" if flat else content


def _ends_there(rest: str) -> bool:
    """Whether a value stands by itself, and is not the subject of a further clause."""
    return not re.match(r"[)\]\"']* *(?!(?:and|or)\b)[\w+×*=]", rest)


def _is_item(rest: str) -> bool:
    """Whether a line that starts with a value is an item in a list of them, not a numbered step."""
    return _ends_there(rest) and not re.match(r"[.)] [A-Za-z]{2}", rest)


def _is_tail(rest: str) -> bool:
    """Whether a few words follow with no further number, as in "5 dots in all"."""
    short = len(rest) < 40 and not re.search(r"[0-9]", rest) and not wording.CLAUSE.match(rest)
    return short or bool(wording.ON_SCALE.match(rest))
