"""The one policy: a reply's last outright answer counts, or else its conclusion.

`claims` and `conclusions` find spans, and `reading` is their grammar. This weighs what they give.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from graticule.grading import wording
from graticule.grading.aliases import unit_name
from graticule.grading.answers import Expected
from graticule.grading.claim_reader import CUT_OFF, SEVERAL, ClaimReader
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
    offers_later,
    read,
    rivals,
    value_at,
)
from graticule.grading.shapes import Reply

MAX_CHARS = 50_000  # only this much of the end of a reply is read, after thinking is removed
_MAX_CLAIMS = 200  # how many are weighed, from the end
_MARKED = (*ENCLOSED, "label")
_TAKEN_BACK, _NO_ANSWER = "the answer is taken back", "the reply commits to no answer"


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
    text = expected.condensed(text[-MAX_CHARS:])[-MAX_CHARS:]
    # Most replies end with an outright answer, and then what stands far above it cannot matter.
    weighing = _Weighing(text, expected, start := _last_part(text))
    made = weighing.outright() if start else weighing.decided()
    if made is None or (start and not _settles(made, marked=marked or reply.cut_off)):
        made = (weighing := _Weighing(text, expected)).decided()
    if made.value is None or not (marked or reply.cut_off):
        return made
    final = weighing.last_marked(made)
    if not (final and final.claim):
        return Commitment(why_not=CUT_OFF if reply.cut_off else "no final answer is marked")
    # With no end of thinking to go by, a mark that more text follows may be a draft within it.
    leads = thought or not text[: final.claim.start].strip("`json\n*")
    if not _is_final(weighing.after(final.claim), final.claim, cut_off=reply.cut_off, leads=leads):
        return Commitment(why_not=CUT_OFF if reply.cut_off else "the marked answer is not final")
    return final


def _settles(made: Commitment, *, marked: bool) -> bool:
    """Whether an answer stands whatever came before it."""
    forms = _MARKED if marked else (*_MARKED, "sentence")
    return bool(
        made.value is not None
        and made.claim
        and made.claim.form in forms
        and not made.claim.verdict
    )


def _is_final(tail: str, claim: Claim, *, cut_off: bool, leads: bool) -> bool:
    if not re.search(r"\w", tail):  # a cut-off "Answer: 12" may have been going on to 125
        return not (cut_off and claim.form == "label")
    return leads or (not cut_off and len(tail) <= SPAN and bool(wording.FINISHED.search(tail)))


def _last_part(text: str) -> int:
    """Where the last line or object starts, or 0 if something before may enclose or join it."""
    if text.endswith(("}", "```")):
        start = max(text.rfind("\n{"), text.rfind("\n\n")) + 1
    else:
        start = text.rfind("\n") + 1
    enclosed = text.count("{", 0, start) != text.count("}", 0, start) or "<" in text[:start]
    return 0 if enclosed or wording.JOINS.search(text[max(0, start - 30) : start]) else start


def _as_reply(expected: Expected, text: str) -> tuple[Reading, bool]:
    made = _Weighing(text, expected).decided()
    return Reading(made.value, made.why_not), bool(made.claim and made.claim.form != "remark")


class _Weighing:
    def __init__(self, text: str, expected: Expected, start: int = 0) -> None:
        self.text, self.expected = text, expected
        self.claims = claims(text, expected, start)[-_MAX_CLAIMS:]
        self.reader = ClaimReader(text, expected, partial(_as_reply, expected))

    def decided(self) -> Commitment:
        made = self.outright() or self._concluded(0)
        return made or Commitment(why_not=_NO_ANSWER if self.text else "the reply is empty")

    def outright(self) -> Commitment | None:
        weighed = self._weighed()
        if not (made := next(weighed, None)) or made.claim is None:
            return None
        if made.claim.verdict and self._contested(made, made.claim, weighed):
            return replace(made, value=None, why_not=SEVERAL)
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

    def after(self, claim: Claim) -> str:
        """What follows a marked answer."""
        if claim.form != "label":
            return self.text[claim.end :]
        _, *further = wording.SENTENCE_END.split(self.reader.read(claim).rest, 1)
        return "".join(further) + self.text[claim.end + SPAN + self.expected.spare :]

    def _is_marked(self, claim: Claim) -> bool:
        before = self.text[max(0, claim.start - 30) : claim.start]
        leads = self.reader.starts_line(claim) or len(wording.SENTENCE_END.split(before)[-1]) < 12
        return claim.form in ENCLOSED or (claim.form == "label" and leads)

    def _weighed(self) -> Iterator[Commitment]:
        """The attempts at an answer that the reply asserts, from the last."""
        for claim in reversed(self.claims):
            value, why_not, _ = self.reader.read(claim)
            if value is None and not why_not:
                continue
            before = self.text[max(0, claim.start - 120) : claim.start].rpartition("\n")[2]
            before = before.rstrip("$*\\(")
            if before and _unasserted(before, claim.form):
                continue
            if claim.form in ENCLOSED and (either := wording.OR_LAST.search(before)):
                other = self.reader.subject(plain(before[: either.start()])).value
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
            return Commitment(why_not=why_not or (NOT_A_VALUE if found.span else _NO_ANSWER))
        return self._standing(Commitment(value, "", claim, self.text))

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
            rest = self.reader.read(made.claim).rest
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
            if joined and self.reader.enclosed(earlier.content).value != value:
                return SEVERAL
        seconds = (other for key, other in claim.fields.items() if wording.SECOND_KEY.match(key))
        if any(self.reader.enclosed(second).value not in (None, value) for second in seconds):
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
            return CUT_OFF
        if len(near) < 4 and len(tail) <= SPAN:  # too short to say anything more
            return ""
        if wording.RETRACTION.search(wording.ABOUT_AN_OPTION.sub("", tail)):
            return _TAKEN_BACK
        denied = [value_at(near[c.end() :], self.expected) for c in wording.DENIAL.finditer(near)]
        denied += [
            self.reader.subject(near[: c.start()])[:2] for c in wording.REFUTAL.finditer(near)
        ]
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
