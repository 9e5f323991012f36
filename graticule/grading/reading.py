"""Reads a span as one value. If any part of it is not understood, it has none.

span    = filler, { working "=" }, value, [ gloss ]
gloss   = words, asides in brackets and a reason, none of which changes the value or offers another
"""

import re
from typing import Any, NamedTuple

from graticule.grading import wording
from graticule.grading.answers import Expected, Taken
from graticule.grading.choices import Contradiction
from graticule.grading.quantities import Quantity

NOT_A_VALUE = "the answer is not one value of the type asked for"
HEDGED = "the answer is hedged"
_MAX_STEPS = 8  # of working
_WORKING = re.compile(r"((?:(?![.!?] )[^=≈;\n]){1,90}?) ?[=≈] ?")
_EQUALS = re.compile(r" ?[=≈]")
_SUM = re.compile(r"[-+×·/÷^√(\\]| x ")
_NAME = re.compile(r"[^\s,]{1,14}+(?: [^\s,0-9]{1,14}+){0,2}")
_ASIDE = re.compile(r" [(\[](?:[^()\[\]]|\([^()]{0,40}+\)){0,80}+[)\]]")
_WORD = r"[^\W\d_][\w'/-]*+(?:\^\{?[23]\}?)?+\.?"
_NOUNS = re.compile(rf"(?: {_WORD})*+")
_BRACKETS = {"(": ")", "[": "]", '"': '"', "'": "'"}


class Reading(NamedTuple):
    """A value, or why there is none. With neither, the span does not try to give one."""

    value: Any = None
    why_not: str = ""
    rest: str = ""  # what follows the value


def read(span: str, expected: Expected, *, in_sentence: bool = False) -> Reading:
    """The value that plain text gives, up to the end of its first sentence.

    `in_sentence` lets the gloss go on as a sentence does, with figures of its own.
    """
    if not (taken := value_at(span, expected)):
        return Reading()
    value, rest = taken
    if isinstance(value, Contradiction):
        return Reading(why_not="the label and the content name different options")
    if rest.strip("."):
        if wording.UNSURE.match(rest) or _offers_another(value, rest, expected):
            return Reading(why_not=HEDGED)
        if either := wording.OR.match(rest):  # the same value again
            rest = (value_at(rest[either.end() :].lstrip(), expected) or (None, ""))[1]
            if _offers_another(value, rest, expected):
                return Reading(why_not=HEDGED)
        if not _is_gloss(wording.SENTENCE_END.split(rest, 1)[0], in_sentence=in_sentence):
            return Reading(why_not=NOT_A_VALUE)
    return Reading(value, rest=rest)


def value_at(text: str, expected: Expected) -> Taken:
    """The value that starts plain text, past fillers, brackets, and any name or sum before "="."""
    if not expected.recognisable:
        return expected.take(text)
    for _ in range(_MAX_STEPS):
        filler = wording.FILLER.match(text)
        text = text[filler.end() if filler else 0 :]
        taken = expected.take(text)
        if not taken and (closer := _BRACKETS.get(text[:1])):
            taken = expected.take(text[1:].replace(closer, "", 1))
        working = ("=" in text or "≈" in text) and _WORKING.match(text)
        if not (working and _leads_to(working, text, taken)):
            break
        if taken and _is_false(taken, expected):
            return None
        text = text[working.end() :]
    return taken


def _is_false(taken: tuple[Any, str], expected: Expected) -> bool:
    """As "4 = 5" is. Rounding may change a number by half of one, or a twentieth of it."""
    sign = _EQUALS.match(taken[1])
    other = sign and expected.take(taken[1][sign.end() :].lstrip())
    if not (other and isinstance(one := taken[0], Quantity) and one.unit == other[0].unit):
        return False
    return bool(abs(one.number - other[0].number) > max(abs(one.number) / 20, 0.5))


def _leads_to(working: re.Match[str], text: str, taken: Taken) -> bool:
    """Whether what stands before "=" is a name or a sum, and not a value with a remark."""
    if taken and (end := len(text) - len(taken[1])) >= working.end(1):
        return end == working.end(1) and bool(_EQUALS.match(taken[1]))
    if wording.CLAUSE_WORD.search(working[1]) or working[1].count("(") > working[1].count(")"):
        return False
    return bool(_SUM.search(working[1]) or (not taken and _NAME.fullmatch(working[1])))


def _is_gloss(text: str, *, in_sentence: bool) -> bool:
    text = _ASIDE.sub("", text)
    if reason := wording.REASON.search(text):
        text = text[: reason.start()]
    text = wording.TRAILER.sub("", text)
    if wording.MODIFIER.match(text):
        return False
    nouns = _NOUNS.match(text)
    assert nouns
    return nouns.end() == len(text) or (in_sentence and (nouns.end() > 0 or text[0] == ","))


def _offers_another(value: Any, rest: str, expected: Expected) -> bool:
    if either := wording.OR.match(rest):
        other = value_at(rest[either.end() :].lstrip(), expected)
        aside = "," in either[0] or "(" in either[0]
        return not other or (rivals(value, other[0]) if aside else value != other[0])
    for text in {rest, _ASIDE.sub("", rest, count=1)} if expected.recognisable else ():
        joiner = wording.JOINER.match(text)
        if joiner and "\n\n" not in joiner[0]:
            other = expected.take(text[joiner.end() :])
            alone = is_item if "\n" in joiner[0] else stands_alone
            offered = other and (alone(other[1]) or wording.UNSURE.match(other[1]))
            if other and offered and rivals(value, other[0]):
                return True
    return offers_later(value, rest, expected)


def offers_later(value: Any, text: str, expected: Expected) -> bool:
    """Whether some text goes on to say that another value is possible too."""
    if len(text) < 4:
        return False
    offers = [text[cue.end() :] for cue in wording.ALTERNATIVE.finditer(text)]
    offers += [text[: cue.start()].rpartition(" ")[2] for cue in wording.ALSO.finditer(text)]
    others = (value_at(offer, expected) for offer in offers[:8])
    return any(
        other and rivals(value, other[0]) and (expected.recognisable or other[0].count(" ") < 2)
        for other in others
    )


def rivals(one: Any, other: Any) -> bool:
    """Whether two values compete. Another number in another unit is taken for a conversion."""
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        converted = one.unit and other.unit and one.unit != other.unit
        return (one.number == other.number) == bool(converted)
    return bool(one != other)


def stands_alone(rest: str) -> bool:
    """Whether a value stands by itself, and is not the subject of a further clause."""
    return not re.match(r"[)\]\"']* *(?!(?:and|or)\b)[\w+×*=]", rest)


def is_item(rest: str) -> bool:
    """Whether a line that starts with a value is an item in a list of them, not a numbered step."""
    return stands_alone(rest) and not re.match(r"[.)] [A-Za-z]{2}", rest)
