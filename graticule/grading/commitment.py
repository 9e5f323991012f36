"""The one policy: a reply's last outright answer counts, or else its conclusion.

`claims` and `conclusions` find spans, and `reading` reads them. This weighs what they give.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from graticule.grading import literals, wording
from graticule.grading.aliases import unit_name
from graticule.grading.answers import Expected
from graticule.grading.claims import claims
from graticule.grading.conclusions import conclusion
from graticule.grading.enclosures import ENCLOSED, SPAN, Claim
from graticule.grading.marks import without_thinking
from graticule.grading.markup import plain
from graticule.grading.quantities import Quantity
from graticule.grading.reading import (
    HEDGED,
    NOT_A_VALUE,
    Reading,
    is_item,
    offers_later,
    read,
    rivals,
    value_at,
)
from graticule.grading.shapes import Reply

MAX_CHARS = 50_000  # only this much of the end of a reply is read, after thinking is removed
_MAX_CLAIMS = 200  # how many are weighed, from the end
_MARKED = (*ENCLOSED, "label")
_SEVERAL, _CUT_OFF = "several answers are given", "the reply is cut off"
_TAKEN_BACK = "the answer is taken back"


@dataclass(frozen=True)
class Commitment:
    """The answer that a reply stands by. When `value` is None, `why_not` says why it has none."""

    value: Any = None
    why_not: str = ""
    claim: Claim | None = None
    text: str = ""  # the reply without its thinking
    fields: Mapping[str, Any] = field(default_factory=dict)


def commitment(reply: Reply, expected: Expected, *, marked: bool = False) -> Commitment:
    """With `marked`, only JSON, a box, tags or an answer line counts, and only near the end."""
    text, thought = without_thinking(reply.text)
    if text is None:
        return Commitment(why_not="the reply ends while still thinking")
    text = text[-MAX_CHARS:]
    # Most replies end with an outright answer, and then what stands far above it cannot matter.
    start = _last_part(text)
    weighing = _Weighing(text, expected, start)
    made = weighing.outright() if start else None
    if not (
        made
        and made.value is not None
        and made.claim
        and made.claim.form != "line"
        and not made.claim.verdict
    ) or (marked and made.claim.form not in _MARKED):
        made = (weighing := _Weighing(text, expected)).decided()
    if made.value is None or not (marked or reply.cut_off):
        return made
    final = weighing.last_marked(made)
    if not (final and final.claim):
        return Commitment(why_not=_CUT_OFF if reply.cut_off else "no final answer is marked")
    # With no end of thinking to go by, a mark that more text follows may be a draft within it.
    leads = thought or not text[: final.claim.start].strip("`json\n*")
    if not _is_final(final.claim, text, cut_off=reply.cut_off, leads=leads):
        return Commitment(why_not=_CUT_OFF if reply.cut_off else "the marked answer is not final")
    return final


def _is_final(claim: Claim, text: str, *, cut_off: bool, leads: bool) -> bool:
    tail = text[claim.end :]
    if claim.form == "label":
        _, ended, tail = tail.lstrip("*: \n").partition("\n")
        if cut_off and not ended:  # "Answer: 12" may have been going on to 125
            return False
    if leads or not re.search(r"\w", tail):
        return True
    return not cut_off and len(tail) <= SPAN and bool(wording.FINISHED.search(tail))


def _last_part(text: str) -> int:
    """Where the last line or object starts, or 0 if something before may enclose or join it."""
    if text.endswith(("}", "```")):
        start = max(text.rfind("\n{"), text.rfind("\n\n")) + 1
    else:
        start = text.rfind("\n") + 1
    enclosed = text.count("{", 0, start) != text.count("}", 0, start) or "<" in text[:start]
    return 0 if enclosed or wording.JOINS.search(text[max(0, start - 30) : start]) else start


class _Weighing:
    def __init__(self, text: str, expected: Expected, start: int = 0) -> None:
        self.text, self.expected = text, expected
        self.claims = claims(text, expected.keys, start)[-_MAX_CLAIMS:]

    def decided(self) -> Commitment:
        made = self.outright() or self._concluded(0)
        empty = "the reply commits to no answer" if self.text else "the reply is empty"
        return made or Commitment(why_not=empty)

    def outright(self) -> Commitment | None:
        weighed = self._weighed()
        if not (made := next(weighed, None)) or made.claim is None:
            return None
        if made.claim.verdict and self._contested(made, made.claim, weighed):
            return replace(made, value=None, why_not=_SEVERAL)
        opening = made.why_not == NOT_A_VALUE and made.claim.form == "label"
        correction = wording.CORRECTION.search(self.text, self._end_of(made))
        if opening and plain(made.claim.content)[:2].isalpha():  # "Answer:" opens a sentence
            return self._concluded(made.claim.end) or made
        if correction and self.expected.recognisable:
            ends = wording.SENTENCE_END.finditer(self.text, made.claim.end, correction.start() + 1)
            start = max((end.end() for end in ends), default=correction.start())
            later = self._concluded(start) or Commitment()
            if later.value is not None and later.value != made.value:
                return later
            if later.value is not None:
                return made  # it is confirmed
        return self._standing(made)

    def last_marked(self, made: Commitment) -> Commitment | None:
        """The last marked answer, if all that comes after it agrees."""
        if made.claim and self._is_marked(made.claim):
            return made
        for earlier in self._weighed():
            if earlier.value is None or rivals(earlier.value, made.value):
                return None
            if earlier.claim and self._is_marked(earlier.claim):
                return earlier
        return None

    def _is_marked(self, claim: Claim) -> bool:
        before = self.text[max(0, claim.start - 30) : claim.start]
        leads = self._starts_line(claim) or len(wording.SENTENCE_END.split(before)[-1]) < 12
        return claim.form in ENCLOSED or (claim.form == "label" and leads)

    def _weighed(self) -> Iterator[Commitment]:
        """The attempts at an answer that the reply asserts, from the last."""
        for claim in reversed(self.claims):
            value, why_not, _ = self._reading(claim)
            if value is None and not why_not:
                continue
            before = self.text[max(0, claim.start - 120) : claim.start].rpartition("\n")[2]
            before = before.rstrip("$*\\(")
            if before and _unasserted(before, claim.form):
                continue
            if claim.form in ENCLOSED and (either := wording.OR_LAST.search(before)):
                other = self._subject(plain(before[: either.start()])).value
                if None not in (value, other) and rivals(value, other):
                    value, why_not = None, HEDGED
            if wording.SECOND.search(before[-30:]):
                value, why_not = None, HEDGED
            yield Commitment(value, why_not, claim, self.text, claim.fields)

    def _concluded(self, start: int) -> Commitment | None:
        if not (found := conclusion(self.text, self.expected, start)):
            return None
        claim = Claim(found.start, found.end, "remark", found.span)
        value, why_not, _ = read(found.span or "", self.expected, in_sentence=True)
        if value is None:
            return Commitment(why_not=why_not or "the conclusion gives no one value")
        return self._standing(Commitment(value, "", claim, self.text))

    def _reading(self, claim: Claim) -> Reading:
        if claim.form == "unfinished":
            return Reading(why_not=_CUT_OFF)
        if claim.form in ENCLOSED:
            return self._enclosed(claim.content)
        if claim.form == "line":
            return self._line(claim)
        if claim.verdict:
            return self._subject(plain(claim.content))
        span = plain(claim.content).lstrip(": \n")
        reading = read(span, self.expected, in_sentence=claim.form == "sentence")
        if reading.value is not None or reading.why_not:
            return reading
        if not span:
            return Reading(why_not=_CUT_OFF)
        if wording.NO_ANSWER.match(span):
            return Reading(why_not="the answer is left open")
        heading = claim.content.startswith("\n") or not self._starts_line(claim)
        attempt = wording.MATHS.match(span) or (claim.form == "label" and not heading)
        return Reading(why_not=NOT_A_VALUE * bool(attempt))

    def _enclosed(self, content: Any) -> Reading:
        """A JSON value, or what tags or a box hold. All of it must be the answer."""
        if isinstance(content, list) and len(content) == 1:
            content = content[0]
        if self.expected.several and not isinstance(content, literals.Conflict):
            content = _written_out(content)
        if not isinstance(content, str):
            several = isinstance(content, list | literals.Conflict) and content
            return Reading(why_not=_SEVERAL if several else "the answer has the wrong type")
        if wording.PLACEHOLDER.fullmatch(content):
            return Reading()
        if len(content) > SPAN:
            return Reading(why_not=NOT_A_VALUE)
        reading = read(said := plain(content), self.expected)
        if reading.value is None and not reading.why_not and content.strip() != self.text:
            inner = _Weighing(content.strip(), self.expected).decided()  # a sentence, or tags
            if inner.claim and inner.claim.form != "remark":
                return Reading(inner.value, inner.why_not)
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

    def _subject(self, clause: str) -> Reading:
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

    def _starts_line(self, claim: Claim) -> bool:
        return len(self.text[max(0, claim.start - 30) : claim.start].rpartition("\n")[2]) < 20

    def _contested(self, last: Commitment, claim: Claim, earlier: Iterator[Commitment]) -> bool:
        """Uncorrected, "A is correct" and "B is correct" cancel out."""
        before = next(earlier, None)
        if not (before and before.claim and before.claim.verdict and before.value != last.value):
            return False
        return not wording.CORRECTION.search(self.text, before.claim.end, claim.end)

    def _end_of(self, made: Commitment) -> int:
        """Where what comes after an answer starts. A card's own words are not second thoughts."""
        assert made.claim
        if made.claim.form in ("label", "sentence") and not made.claim.verdict:
            rest = self._reading(made.claim).rest
            said = plain(made.claim.content)
            if words := re.findall(
                r"[A-Za-z]{2,}", said[: len(said) - len(rest)] * bool(made.value)
            ):
                place = made.claim.content.find(words[-1])
                return made.claim.end + (place + len(words[-1]) if place >= 0 else 0)
        return made.claim.end

    def _standing(self, made: Commitment) -> Commitment:
        if made.value is not None and (why_not := self._undone(made)):
            return replace(made, value=None, why_not=why_not)
        return made

    def _undone(self, made: Commitment) -> str:
        """Why what stands round an answer takes it back, if it does."""
        value, claim = made.value, made.claim
        assert claim
        for earlier in reversed([c for c in self.claims if c.end <= claim.start][-3:]):
            gap = self.text[earlier.end : claim.start]
            joined = earlier.form in ENCLOSED and wording.CONNECTS.fullmatch(gap)
            if joined and self._enclosed(earlier.content).value != value:
                return _SEVERAL
        seconds = (own for key, own in claim.fields.items() if wording.SECOND_KEY.match(key))
        if any(self._enclosed(second).value not in (None, value) for second in seconds):
            return HEDGED
        if not (tail := self.text[self._end_of(made) :]):
            return ""
        near = plain(tail[:SPAN])
        if claim.form not in ("label", "sentence") or claim.verdict:
            if wording.UNSURE.match(near.partition("\n")[0]) or wording.OR.match(near):
                return HEDGED
            if claim.form == "box" and wording.RUNS_ON.match(tail):
                return NOT_A_VALUE
        if wording.DANGLING.search(tail[-12:]):
            return _CUT_OFF
        if len(near) < 4 and len(tail) <= SPAN:  # too short to say anything more
            return ""
        if wording.RETRACTION.search(wording.ABOUT_AN_OPTION.sub("", tail)):
            return _TAKEN_BACK
        denied = [value_at(near[c.end() :], self.expected) for c in wording.DENIAL.finditer(near)]
        denied += [self._subject(near[: c.start()])[:2] for c in wording.REFUTAL.finditer(near)]
        if any(other and other[0] == value for other in denied):
            return _TAKEN_BACK
        doubts = [doubt.end() for doubt in wording.DOUBT.finditer(tail)]
        if doubts and not wording.CONFIRMATION.search(tail, doubts[-1]):
            return "the answer is doubted and not confirmed"
        if isinstance(value, Quantity) and isinstance(unit := claim.fields.get("unit"), str):
            value = Quantity(value.number, value.unit or unit_name(unit))
        return HEDGED if offers_later(value, near, self.expected) else ""


def _unasserted(before: str, form: str) -> bool:
    """Whether the line before a claim makes it an example, a supposition or a rejected view."""
    sentence = wording.SENTENCE_END.split(before)[-1].rpartition("; ")[2]
    if wording.EXAMPLE.search(before[-70:]) and not wording.IMITATED.search(sentence):
        return True
    denies = wording.REJECTED if form in _MARKED else wording.NOT_ASSERTED
    return form != "JSON" and bool(
        wording.CONDITION.match(sentence)
        or wording.TRYING.search(sentence)
        or denies.search(sentence[-50:])
    )


def _marks(line: str) -> str:
    """The bullet or emphasis that starts a line."""
    return line[: len(line) - len(line.lstrip("-*•# "))]


def _written_out(content: Any) -> Any:
    """A flat list or object of a reply's JSON as the text that would list its parts."""
    if isinstance(content, dict) and content and all(isinstance(v, str) for v in content.values()):
        content = [f"{name}={part}" for name, part in content.items()]
    flat = isinstance(content, list) and all(isinstance(part, str) for part in content)
    return f"[{', '.join(content)}]" if flat else content
