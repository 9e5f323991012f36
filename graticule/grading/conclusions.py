"""Finds the span that prose concludes with, when it gives no answer outright.

The last sentence that states a value decides. If its value cannot be told, the working before it
does not stand in.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from graticule.grading import wording
from graticule.grading.answers import Expected
from graticule.grading.enclosures import SPAN
from graticule.grading.markup import plain
from graticule.grading.quantities import Quantity
from graticule.grading.reading import rivals

_READ, _SENTENCES = 3000, 40  # characters and sentences, from the end
_OPENING, _AFTERWORDS = 2, 2  # sentences that open a reply, and with no value that may end one
_SENTENCE = re.compile(
    r"(?:[^\n.!?]++|[.!?](?![*\"')]*+(?:\s|\Z))|(?<=\bi\.e)\.)++[.!?]*+[*\"')]*+"
)
_ITEM = re.compile(
    r"\s*(?:(?:[-*•|]|[0-9]{1,2}[.)]) |[^\n|]{1,40} \||[*#( ]*(?:Option )?[A-Z](?:[.):]|\W*$))",
    re.M,
)
_EMPTY = re.compile(r"\W*+|[0-9]{1,2}\.")  # or the number of a step
_START = re.compile(r"(?<![^\s(\[=≈:\"])[^\s.,;]")
_NOT_ASSERTING = (wording.NOT_ASSERTED, wording.CONTEXT, wording.DISOWNED)
_FIGURE, _FORMULA = re.compile(r"[0-9√π]"), re.compile(r"[√π^\\]")
_WEAK = re.compile(r"[A-Za-z]\b|(?i:yes|no|none)\b")  # which are ordinary words too
_FINISHED = re.compile(r"[.!?*$)\]}\"'`\U0001f300-\U0001faff✅✓]\Z|:\** \S+(?: \S+)?\Z")
_QUOTED_OBJECT = re.compile(r'\{\s*"answer"')
_NONE_COUNTED = re.compile(r"\b([Tt]here are )no ")
_PLURAL_NEXT = re.compile(r"(?: [a-z]+)?? [a-z]{2,}s\b(?<! has)(?<! was)")
_VALUES = re.compile(r"[0-9.,]+|\b[A-Z]\b")


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    listed: bool  # it is in an item of a list or a table

    @property
    def plain(self) -> str:
        return plain(self.text[-SPAN:])

    def concluding(self, span: str | None) -> "Conclusion":
        return Conclusion(self.start, self.end, span)


class Conclusion(NamedTuple):
    """`span` starts with the value. It is None where no one value can be told."""

    start: int
    end: int
    span: str | None


class _Mention(NamedTuple):
    at: int
    end: int
    value: Any
    linked: bool  # a verb or a sign ties it to a subject


def conclusion(text: str, expected: Expected, start: int = 0) -> Conclusion | None:
    """Of the text from `start` on. None if that states no value."""
    sentences, passed = [*_sentences(text, start)], 0
    for number in reversed(range(len(sentences))[-_SENTENCES:]):
        sentence = sentences[number]
        said, span = sentence.plain, _stated(sentence.plain, expected)
        if _leaves_off(sentence, span, expected, last=not passed, ends=sentence.end == len(text)):
            return sentence.concluding(None)
        concludes = bool(wording.CONCLUDES.match(said))
        if span is not None and (concludes or not _explains(sentences, number, span, expected)):
            if passed > _AFTERWORDS:
                break
            doubt = not concludes and _in_doubt(sentences[: number + 1], span, expected, passed)
            return sentence.concluding(None if doubt else span or None)
        figures = _has_figures(said, expected)
        if figures and (concludes or _FORMULA.search(said)) and passed <= _AFTERWORDS:
            return sentence.concluding(None)  # its value was not understood
        passed += 1 + _AFTERWORDS * (concludes or figures or span is not None)
    return _opening(sentences, expected)


def _leaves_off(
    sentence: Sentence, span: str | None, expected: Expected, *, last: bool, ends: bool
) -> bool:
    """Whether it declines, quotes the form of a reply, announces more work, or is cut off."""
    if _QUOTED_OBJECT.search(sentence.text) or (
        not span and wording.DECLINES.search(sentence.text)
    ):
        return True
    if last and wording.NEXT_STEP.match(sentence.text) and not (span and span[0].isdigit()):
        return True
    if not ends or _FINISHED.search(sentence.text):
        return False
    taken = expected.take(span or "")
    return not taken or taken[1].count(" ") > 3 or sentence.text.endswith(",")


def _explains(sentences: list[Sentence], number: int, span: str, expected: Expected) -> bool:
    """Whether a sentence's values only back up what was said before."""
    sentence = sentences[number]
    if not span or (sentence.listed and not _sums_up(sentence.plain)):
        return True
    introduced = sentence.listed and sentences[0].text.endswith(":")
    if not (introduced or wording.EXPLAINS.match(sentence.plain)):
        return False
    return _opening(sentences[: min(number, 1 if introduced else number)], expected) is not None


def _in_doubt(sentences: list[Sentence], span: str, expected: Expected, passed: int) -> bool:
    """Whether the last of these, which does not call itself a conclusion, may well be none."""
    *earlier, sentence = sentences
    if earlier and earlier[-1].text != sentence.text and _alike(earlier[-1].text, sentence.text):
        return True  # it is one of a series
    if any(wording.DECLINES.search(other.text) for other in earlier[-2:]):
        return True
    # In the midst of an explanation, a value is no match for one that opened the reply.
    opening = _opening(earlier, expected) if passed and "=" not in sentence.text else None
    return bool(opening and not _agree(opening.span, span, expected))


def _opening(sentences: list[Sentence], expected: Expected) -> Conclusion | None:
    """The answer with which a reply opens, before it explains."""
    for sentence in sentences[:_OPENING]:
        if sentence.listed:
            break
        if (span := _stated(sentence.plain, expected)) is not None:
            leads_in = sentence.text.endswith(":") and not wording.THERE_ARE.search(sentence.text)
            return None if leads_in else sentence.concluding(span or None)
    return None


def _agree(one: str | None, two: str, expected: Expected) -> bool:
    first, second = expected.take(one or ""), expected.take(two)
    return not (first and second and rivals(first[0], second[0]))


def _sentences(text: str, start: int) -> Iterator[Sentence]:
    for found in _SENTENCE.finditer(text, max(start, len(text) - _READ)):
        said = found[0].strip()
        if not (_EMPTY.fullmatch(said) or wording.COURTESY.match(said)):
            line = text.rfind("\n", max(0, found.start() - SPAN), found.start()) + 1
            yield Sentence(found.start(), found.end(), said, bool(_ITEM.match(text, line)))


def _alike(one: str, two: str) -> bool:
    return "=" not in one and _VALUES.sub("", one) == _VALUES.sub("", two)


def _sums_up(said: str) -> bool:
    return "=" in said or bool(wording.TOTAL.search(said))


def _has_figures(said: str, expected: Expected) -> bool:
    if expected.aside and expected.aside.search(said):
        return False
    return expected.numeric and bool(_FIGURE.search(said))


def _stated(sentence: str, expected: Expected) -> str | None:
    """The span of a sentence's value. It is empty if there are several, and None if none."""
    if sentence.endswith("?") or sentence.startswith("+ ") or wording.TRIAL.match(sentence):
        return None
    if expected.numeric:
        sentence = _NONE_COUNTED.sub(r"\g<1>0 ", sentence)
    clauses = wording.CLAUSE_BREAK.split(sentence)
    supposed = wording.CONDITION.match(sentence)
    for number in reversed(range(len(clauses))):
        clause = clauses[number]
        if reason := wording.BECAUSE.search(clause):
            clause = clause[: reason.start()]
        if wording.DECLINES.search(clause):
            return None
        if (number == 0 and len(clauses) > 1 and wording.PRELUDE.match(clause)) or not clause:
            continue
        if (at := _subject_of(clause, expected)) is not None:
            span = "" if at < 0 else sentence[sentence.rindex(clause) + at :]
            # A rule of the world, such as "if the algae die, the fleas decrease", is no supposing.
            rule = re.match(r"[a-z]{3}", span) and not expected.numeric and number > 0
            return None if supposed and not rule else span
    return None


def _subject_of(clause: str, expected: Expected) -> int | None:
    """Where the value that a clause asserts starts; -1 if it cannot be told which that is."""
    if not expected.recognisable:
        links = [*wording.COPULA.finditer(clause)]
        denied = links and wording.NEGATED.search(clause, 0, links[-1].end() + 5)
        return links[-1].end() if links and not denied else None
    mentions = [*_mentions(clause, expected)]
    if expected.aside and mentions and expected.aside.search(clause, 0, mentions[0].at):
        return None
    linked = [mention for mention in mentions if mention.linked]
    if results := [m for m in linked if clause[: m.at].rstrip().endswith(("=", "≈"))]:
        first = linked[0]
        counted = wording.THERE_ARE.search(clause, 0, first.at) and first != results[0]
        several = wording.AND.search(clause, results[0].end, results[-1].at)
        return first.at if counted else -1 if several else results[-1].at
    if linked and wording.THERE_ARE.search(clause, 0, linked[0].at):
        rest = (m for m in mentions if m.at > linked[0].at)
        joined = any(wording.AND_NEXT.search(clause, 0, mention.at) for mention in rest)
        return -1 if joined and ":" not in clause else linked[0].at
    if not (candidates := linked or mentions):
        return None
    if any(rivals(candidates[0].value, other.value) for other in candidates):
        several = wording.AND.search(clause, candidates[0].end, candidates[-1].at)
        return -1 if several or not linked else candidates[-1].at
    return candidates[-1].at


def _mentions(clause: str, expected: Expected) -> Iterator[_Mention]:
    """The values in a clause that could be what it asserts."""
    end = 0
    for start in _START.finditer(clause):
        at = start.start()
        if at < end or not (taken := expected.take(clause[at:])):
            continue
        end, before, after = len(clause) - len(taken[1]), clause[max(0, at - 60) : at], taken[1]
        said, linked = clause[at:end], bool(wording.LINK.search(before))
        if any(cue.search(before) for cue in _NOT_ASSERTING):
            continue
        if said[0] != "(" and wording.NUMBERED.search(before):
            continue
        if before.count("(") > before.count(")") and not said[:1].isalpha():
            continue  # an aside
        fits = wording.FITS.match(after)
        if wording.NEGATED.search(clause) and not (linked or fits):
            continue
        weak = _WEAK.match(said) or (said[:1].isalpha() and isinstance(taken[0], Quantity))
        noun = (said + after)[len(said.partition(" ")[0]) :]  # "bars" may be taken for a unit
        counts = at == 0 and weak and not _WEAK.match(said) and _PLURAL_NEXT.match(noun)
        if weak and not (linked or fits or counts or not wording.TRAILER.sub("", before + after)):
            continue
        if _WEAK.fullmatch(said) and not fits and wording.NOUN_NEXT.match(after):
            continue
        labelled = _WEAK.match(said) or wording.OPTION.match(said)
        if labelled and not fits and wording.CLAUSE.match(after):
            continue  # "option B is 23.4 mm" describes it
        if wording.OF_AN_OPTION.search(before) and not labelled:
            continue
        yield _Mention(at, end, taken[0], linked or bool(fits))
