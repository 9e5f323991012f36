"""Finds the places where a reply may give an answer. Every pattern here is bounded."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from graticule.grading import literals

SPAN = 400  # characters; the most that is read of one statement

Form = Literal["JSON", "tags", "box", "label", "sentence", "line", "remark", "bold", "unfinished"]


class Statement(NamedTuple):
    """`content` is a JSON value, or the text that starts with the answer."""

    start: int
    end: int
    form: Form
    content: Any = None
    fields: Mapping[str, Any] = MappingProxyType({})  # of the object that holds it
    whole: bool = False  # it is the outermost object, and that was read to its end
    verdict: bool = False  # the content ends with the answer, as before "is correct"


_OBJECT = re.compile(r"""\{\s{0,200}+(?:["'“][\w -]{1,40}+["'”]|\w{1,40}+)\s{0,9}+:""")
_OPEN_ENDING = re.compile(r"""(?:\{\s*+(?:["'][\w ]*+["']?)?|<answer|\\boxed|```json)\Z""")
_TAG = re.compile(r"<(/?)(?:final[_ ])?answer>|<\|(?:begin|(end))_of_box\|>", re.I)
_BOX = re.compile(r"\\(?:boxed|fbox)\s?\{")
_BOX_BODY = re.compile(r"((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_THING = r"(?:option|choice|card|letter|label|expression|one)"
_RIGHT = r"(?:correct|right|best|matching|closest|final)"
_WORD = r"[^\s,;:]{1,14}+(?<!\.)"
_ADVERB = r"(?:,?\ (?:therefore|then|thus|here|most\ likely),?)?"
_CUE = re.compile(
    rf"""\b(?=[a-z答])(?:
      (?P<label>(?:answer|ans|答案|(?:{_RIGHT}|my|selected|chosen)\ {_THING}|correction)
        [*_"'\ ]{{0,4}}+(?:[:：=]|[-–—→]\ |(?=\n)))
    | (?P<sentence>
        (?:answer|(?:{_RIGHT}|my)\ (?:{_THING}|match|guess))
        (?:\ (?:to|for)\ th[a-z]{{1,2}}\ [a-z]{{1,12}})?{_ADVERB}
        (?:['’]s|[*_,\ ]{{1,4}}+
          (?:is|(?:must|should|would|will|has\ to|seems\ to|appears\ to){_ADVERB}\ be))\b
      | (?:i|we)(?:['’](?:ll|d|m)|\ (?:will|would|am))?
        \ (?:choose|pick|select|answer|go(?:ing)?\ (?:with|for))\b
      | (?:chang|revis|correct|updat|switch)(?:e|ing)?\ (?:my\ answer\ |it\ |that\ )?to\b )
    | (?P<remark>
        (?:it|that|this|which)(?:['’]s|\ is|\ (?:must|should)\ be|\ looks\ like|\ leaves)\b
      | (?:reading|length|result|total|count|number|value|time|measurement|estimate|pressure
          |temperature|needle|conclusion)
        (?:\**+(?::|\ [=≈])|(?:\ (?:of|on|in|shown)(?:\ (?!card|option|each){_WORD}){{0,4}}?)?
          \ (?:is|(?:must|should|appears\ to)\ be)\b|\ of\b)
      | {_THING}\ (?:showing|(?:that|which)\ (?:best\ )?(?:matches|agrees|fits|shows))
        (?:\ {_WORD}){{0,5}}?\ is\b
      | (?:contains|i\ (?:can\ )?see)(?=[\ *]++[0-9])
      | (?:reads|reading|shows|showing|indicates|measures|equals|gives|giving|matches|matching
        |correspond(?:s|ing)\ to|point(?:s|ing)\ (?:to|at)|there\ (?:are|is)|leaving
        |filled\ (?:up\ )?to
        |i\ (?:meant?|get|count)|i(?:['’]d|\ would)\ say|makes?\ (?:that|it)
        |not\ \w{{1,12}}+,?\ but|so|thus|hence|therefore|actually|wait|no|yes|sorry|edit)\b )
    )""",
    re.I | re.X,
)
_VERDICT = re.compile(
    rf" (?:(?:is|seems|(?:would|must) be) (?:(?:the|my) (?:{_RIGHT} )?answer|correct"
    rf"|(?<!answer is )right(?! [a-z])|the {_RIGHT}(?: {_THING}| match|(?=\.))"
    r"|the (?:only )?one that (?:fits|matches))\b"
    r"(?!\**+ (?:only|if|when|(?:for|in) rows?)\b)"
    r"|(?P<remark>(?:matches|fits|agrees with \w++)(?: (?:the|this|our) (?:truth )?[a-z]++)?"
    r"(?: (?:in )?(?:all|every) [a-z ]{1,20}+| exactly| perfectly| best)?(?=[.!]|\Z)))"
)
_LINE = re.compile(r"^[^\n]++", re.M)
_BOLD = re.compile(r"\*\*[^*\n]{1,60}+\*\*")


def statements(text: str, keys: tuple[str, ...], start: int = 0) -> list[Statement]:
    """Each statement from `start` on. What lies inside an object, tags or a box is not one."""
    found = list(_objects(text, keys, start))
    if len(found) == 1 and (found[0].start, found[0].end) == (start, len(text)) and found[0].fields:
        return found
    for finder in (_tags, _boxes):
        found += _outside(list(finder(text, start)), found, may_hold=True)
    found += _outside([*_prose(text, start), *_lines(text, start)], found, may_hold=False)
    if _OPEN_ENDING.search(text[-40:]):
        found.append(Statement(len(text), len(text), "unfinished"))
    kept = (statement for statement in found if statement.form != "JSON" or statement.fields)
    return sorted(kept, key=lambda statement: statement.start)


def _outside(new: list[Statement], old: list[Statement], *, may_hold: bool) -> list[Statement]:
    """The new statements that start in no old one. With `may_hold`, one inside speaks for them."""
    spans = sorted((s.start, s.end) for s in old)
    kept = []
    for statement in new:
        i = bisect_right(spans, (statement.start, float("inf")))
        inside = i and statement.start < spans[i - 1][1]
        holds = may_hold and i < len(spans) and spans[i][0] < statement.end
        if not inside and not (holds and statement.form != "unfinished"):
            kept.append(statement)
    return kept


def _objects(text: str, keys: tuple[str, ...], at: int) -> Iterator[Statement]:
    last_brace = text.rfind("}")
    while match := _OBJECT.search(text, at):
        start = match.start()
        if text.endswith(("\\text", "\\textbf", "\\boxed"), 0, start) and match[0][1] not in "\"'":
            at = match.end()  # LaTeX, as in \text{Answer: B}
            continue
        if match[0][1:-1].strip().isdigit():  # a time in braces
            at = match.end()
            continue
        try:
            entries, at = literals.read(text, start)
            whole = True
        except literals.Broken as broken:
            if broken.position > last_brace:
                yield Statement(len(text), len(text), "unfinished")
                return
            entries, at, whole = broken.entries, max(broken.position, match.end()), False
            if not any(key in entries for key in keys):
                continue
        holder = _holder(entries, keys)
        content = next((holder[key] for key in keys if key in holder), None)
        fields = {**entries, **holder} if holder else {}
        yield Statement(start, at, "JSON", content, fields, whole and holder is entries)


def _holder(entries: Mapping[str, Any], keys: tuple[str, ...]) -> Mapping[str, Any]:
    """The object that has an answer's key: this one, or the only one nested in it."""
    own = [entries[key] for key in keys if key in entries]
    inner = [
        holder
        for value in own or entries.values()
        if isinstance(value, dict) and (holder := _holder(value, keys))
    ]
    return inner[0] if len(inner) == 1 else entries if own else {}


def _tags(text: str, start: int) -> Iterator[Statement]:
    opened = None
    for tag in _TAG.finditer(text, start):
        if not (tag[1] or tag[2]):
            opened = tag
        elif opened:
            yield Statement(opened.start(), tag.end(), "tags", text[opened.end() : tag.start()])
            opened = None
    # An opening tag at the start of a line, or just before the end, is not merely being mentioned.
    if (
        opened
        and not text.endswith("}")
        and (text[opened.start() - 1 : opened.start()] in "\n" or len(text) - opened.end() < 40)
    ):
        yield Statement(len(text), len(text), "unfinished")


def _boxes(text: str, at: int) -> Iterator[Statement]:
    while box := _BOX.search(text, at):
        if body := _BOX_BODY.match(text, box.end(), box.end() + SPAN):
            yield Statement(box.start(), at := body.end(), "box", body[1])
        else:
            yield Statement(box.start(), at := box.end(), "unfinished")


def _prose(text: str, start: int) -> Iterator[Statement]:
    for cue in _CUE.finditer(text, start):
        form: Any = cue.lastgroup
        yield Statement(cue.start(), cue.end(), form, text[cue.end() : cue.end() + SPAN])
    for said in _VERDICT.finditer(text, start):
        subject = text[max(0, said.start() - 80) : said.start()].rpartition("\n")[2]
        form = said.lastgroup or "sentence"
        yield Statement(said.start(), said.end(), form, subject, verdict=True)
    for bold in _BOLD.finditer(text, start):
        if not text.endswith(("answer is ", "nswer: "), 0, bold.start()):  # a cue above has that
            yield Statement(bold.start(), bold.end(), "bold", bold[0])


def _lines(text: str, start: int) -> Iterator[Statement]:
    """The first line and the last few, any of which may be an answer and nothing else."""
    last = _LINE.finditer(text, max(1, start, len(text) - 4 * SPAN))
    for line in filter(None, (None if start else _LINE.match(text), *last)):
        yield Statement(line.start(), line.end(), "line", line[0])
