"""Marks out the span that each form of claim holds, and has it read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from graticule.grading import literals, wording
from graticule.grading.answers import Expected
from graticule.grading.enclosures import ENCLOSED, SPAN, Claim
from graticule.grading.markup import plain
from graticule.grading.quantities import Quantity
from graticule.grading.reading import HEDGED, NOT_A_VALUE, Reading, is_item, read, rivals, value_at

SEVERAL, CUT_OFF = "several answers are given", "the reply is cut off"


@dataclass(frozen=True)
class ClaimReader:
    """`as_reply` reads what tags or a box hold as a reply, and says if it answers outright."""

    text: str
    expected: Expected
    as_reply: Callable[[str], tuple[Reading, bool]]

    def read(self, claim: Claim) -> Reading:
        if claim.form == "unfinished":
            return Reading(why_not=CUT_OFF)
        if claim.form in ENCLOSED:
            return self.enclosed(claim.content)
        if claim.form == "line":
            return self._line(claim)
        if claim.verdict:
            return self.subject(plain(claim.content))
        span = plain(claim.content).lstrip(": \n")
        reading = read(span, self.expected, in_sentence=claim.form == "sentence")
        if reading.value is not None or reading.why_not:
            return reading
        if not span:
            return Reading(why_not=CUT_OFF)
        if wording.NO_ANSWER.match(span):
            return Reading(why_not="the answer is left open")
        heading = claim.content.startswith("\n") or not self.starts_line(claim)
        attempt = wording.MATHS.match(span) or (claim.form == "label" and not heading)
        return Reading(why_not=NOT_A_VALUE * bool(attempt))

    def enclosed(self, content: Any) -> Reading:
        """A JSON value, or what tags or a box hold. All of it must be the answer."""
        if isinstance(content, list) and len(content) == 1:
            content = content[0]
        if self.expected.several and not isinstance(content, literals.Conflict):
            content = _written_out(content)
        if not isinstance(content, str):
            several = isinstance(content, list | literals.Conflict) and content
            return Reading(why_not=SEVERAL if several else "the answer has the wrong type")
        if wording.PLACEHOLDER.fullmatch(content):
            return Reading()
        if len(content) > SPAN + self.expected.spare:
            return Reading(why_not=NOT_A_VALUE)
        said = plain(content)
        if self.expected.several:  # a list may have a line to each part
            listed = self.expected.take(one_line := " ".join(said.split()))
            said = one_line if listed and not listed[1] else said
        reading = read(said, self.expected)
        if reading.value is None and not reading.why_not and content.strip() != self.text:
            inner, outright = self.as_reply(content.strip())  # a sentence, or tags
            if outright:
                return inner
            if wording.WORDS_FIRST.match(said):
                reading = Reading(inner.value, rest=said)
        factorial = isinstance(reading.value, Quantity) and reading.rest.startswith("!")
        if reading.value is None or factorial or self._names_another(reading):
            return Reading(why_not=reading.why_not or NOT_A_VALUE)
        return reading

    def _names_another(self, reading: Reading) -> bool:
        rest = wording.ASIDE.sub("", reading.rest) if self.expected.recognisable else ""
        starts = re.finditer(r"(?<!\S)[^\sa-z]", rest)
        others = (self.expected.take(rest[start.start() :]) for start in starts)
        return any(other and rivals(reading.value, other[0]) for other in others)

    def subject(self, clause: str) -> Reading:
        """The longest value that ends plain text, as before "is correct"."""
        if not self.expected.recognisable:
            words = wording.SENTENCE_END.split(clause)[-1].rpartition(", ")[2].split()
            words = words[words[:1] in (["So"], ["so"]) :]
            named = words and words[-1].lower() not in ("that", "this", "it", "which")
            return read(" ".join(words), self.expected) if named else Reading()
        for word in list(re.finditer(r"(?<!\S)\S", clause))[-16:]:
            taken = value_at(clause[word.start() :], self.expected)
            if taken and not taken[1].strip(" ,)"):
                before = clause[: word.start()]
                if wording.NOT_ASSERTED.search(before) or wording.OPERATOR_LAST.search(before):
                    break
                return read(clause[word.start() :], self.expected)
        return Reading()

    def _line(self, claim: Claim) -> Reading:
        """A line that is only an answer, or a reply that opens with one; not a list's item."""
        line = plain(claim.content).removeprefix("Assistant: ")
        equation = "=" in line or "≈" in line
        worked = equation and not line[:1].isalpha()
        if worked or line.startswith(("- ", "#")) or line.endswith(":"):
            return Reading()
        if not (taken := value_at(line, self.expected)):
            return Reading()
        value, rest = taken
        opens, whole = claim.start == 0, claim.end - claim.start == len(self.text)
        if equation and not self.expected.take(line):
            return Reading()  # it may be mere working
        if self.expected.recognisable:
            stands = (
                not wording.TRAILER.sub("", wording.ASIDE.sub("", rest)).strip(" )")
                or wording.OR.match(rest)
                or (opens and not line[0].isdigit() and wording.OPENING.match(rest))
            )
        else:
            alone = whole or (claim.end == len(self.text) and line[-1].isalnum())
            stands = (opens and value in ("yes", "no") and wording.OPENING.match(rest)) or (
                (alone or claim.content.startswith("**")) and not wording.COPULA.search(value)
            )
            stands = stands or (whole and value == getattr(self.expected, "value", None))
            stands = stands and not wording.COURTESY.match(line)
        itemised = self.expected.recognisable or claim.content.startswith("**")
        if not stands:
            return Reading()
        if itemised and self._is_listed(claim, value):
            return Reading()
        if re.search(r"(?i)\nor\s+\Z", self.text[max(0, claim.start - 9) : claim.start]):
            return Reading(why_not=HEDGED)
        return read(line, self.expected, in_sentence=True)

    def _is_listed(self, claim: Claim, value: Any) -> bool:
        """Whether a line nearby starts with another value in the same way."""
        above = self.text[max(0, claim.start - SPAN) : claim.start].split("\n")
        below = self.text[claim.end : claim.end + SPAN].split("\n")
        above, below = [*filter(str.strip, above)], [*filter(str.strip, below)]
        marks = _marks(claim.content)
        # A heading has its text below it, which parts it from the other headings.
        headed = below and (claim.start or marks) and self.expected.recognisable
        for line in above[-6:] + below[:6] if headed else above[-1:] + below[:1]:
            other = _marks(line) == marks and self.expected.take(plain(line).lstrip("-• "))
            if other and other[0] != value and is_item(other[1]):
                return True
        return False

    def starts_line(self, claim: Claim) -> bool:
        return len(self.text[max(0, claim.start - 30) : claim.start].rpartition("\n")[2]) < 20


def _marks(line: str) -> str:
    """The bullet or emphasis that starts a line."""
    return line[: len(line) - len(line.lstrip("-*•# "))]


def _written_out(content: Any) -> Any:
    """A flat list or object of a reply's JSON as the text that would list its parts."""
    if isinstance(content, dict) and content and all(isinstance(v, str) for v in content.values()):
        content = [f"{name}={part}" for name, part in content.items()]
    flat = isinstance(content, list) and all(isinstance(part, str) for part in content)
    return f"[{', '.join(content)}]" if flat else content
