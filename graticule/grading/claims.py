"""Finds the spans in which a reply answers outright. It reads no value."""

import re
from collections.abc import Iterator

from graticule.grading.answers import Expected
from graticule.grading.enclosures import SPAN, Claim, enclosures, outside

_THING = r"(?:option|choice|card|letter|label|expression|one|match)"
_RIGHT = r"(?:correct|right|best|matching|closest|final|selected|chosen|my)"
_NAMED = (
    rf"(?:answer|(?!right\ one){_RIGHT}\ (?:{_THING}(?:\ letter)?|guess)|correct\ [a-z]{{3,12}}+)"
)
_ADVERB = r"(?:,?\ (?:therefore|then|thus|here|most\ likely),?)?"
_CUE = re.compile(
    rf"""(?=[abcfimrsuw#答])(?:
      (?P<label>\b(?:{_NAMED}|ans|答案|correction)[*_"'\ ]{{0,4}}+(?:[:：=]|[-–—→]\ |(?=\n))
        | ^\#{{4}}\ ?(?=[^\n]{{1,40}}+\s*+\Z))
    | \b(?P<sentence>
        {_NAMED}(?:\ (?:to|for|from|among)(?:\ (?!is\b)[\w']{{1,14}}+){{1,5}}?)?{_ADVERB}
        (?:['’]s|[*_,\ ]{{1,4}}+
          (?:is|(?:must|should|would|will|has\ to|seems\ to|appears\ to){_ADVERB}\ be))\b
      | (?:i|we)(?:['’](?:ll|d|m)|\ (?:will|would|am))?
        \ (?:choose|pick|select|answer|go(?:ing)?\ (?:with|for))\b
      | (?:chang|revis|correct|updat|switch)(?:e|ing)?\ (?:my\ answer\ |it\ |that\ )?to\b )
    )""",
    re.I | re.X | re.M,
)
_VERDICT = re.compile(
    rf" (?:is|seems|(?:would|must) be) (?:(?:the|my) (?:{_RIGHT} )?answer|correct"
    rf"|(?<!answer is )right(?! [a-z])|the {_RIGHT}(?: {_THING}|(?=\.))"
    rf"|the most (?:likely|accurate|suitable|appropriate|plausible)(?: answer| {_THING}|(?=\.))"
    r"|the (?:only )?one that (?:fits|matches))\b"
    r"(?!\**+ (?:only|if|when|(?:for|in) rows?)\b)"
)
_LINE = re.compile(r"^[^\n]++", re.M)
_SHORT_LINE = 60  # characters; only the first line may be longer, and still be just an answer


def claims(text: str, expected: Expected, start: int) -> list[Claim]:
    """From `start` on, in order. What lies in an object, tags or a box is no claim itself."""
    spare = expected.spare
    found = enclosures(text, expected.keys, start, SPAN + spare)
    if len(found) == 1 and (found[0].start, found[0].end) == (start, len(text)) and found[0].fields:
        return found
    worded = [*_in_words(text, start, spare), *_lines(text, start, spare)]
    found += outside(worded, found, may_hold=False)
    kept = (claim for claim in found if claim.form != "JSON" or claim.fields)
    return sorted(kept, key=lambda claim: claim.start)


def _in_words(text: str, start: int, spare: int) -> Iterator[Claim]:
    for cue in _CUE.finditer(text, start):
        span = text[cue.end() : cue.end() + SPAN + spare]
        yield Claim(cue.start(), cue.end(), "label" if cue["label"] else "sentence", span)
    for said in _VERDICT.finditer(text, start):
        subject = text[max(0, said.start() - 80 - spare) : said.start()].rpartition("\n")[2]
        yield Claim(said.start(), said.end(), "sentence", subject, verdict=True)


def _lines(text: str, start: int, spare: int) -> Iterator[Claim]:
    """The first line and the last few, any of which may be an answer and nothing else."""
    last = _LINE.finditer(text, max(1, start, len(text) - 4 * SPAN - spare))
    short = (
        line for line in last if len(line[0]) < _SHORT_LINE + spare or line[0].startswith("**")
    )
    for line in filter(None, (None if start else _LINE.match(text), *short)):
        yield Claim(line.start(), line.end(), "line", line[0][: SPAN + spare])
