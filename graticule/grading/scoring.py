"""From a reply and a record to scores."""

import re
from dataclasses import dataclass
from typing import Any

from graticule.grading import annotations, literals, truth
from graticule.grading.aliases import unit_name
from graticule.grading.answers import Amount, ClockTime, Exact, Expected, Move, Words
from graticule.grading.choices import Choice
from graticule.grading.commitment import Commitment, commitment
from graticule.grading.instrument import Instrument
from graticule.grading.lists import Integers, Labels
from graticule.grading.places import Places
from graticule.grading.published import PUBLISHED_TYPES, published_answer
from graticule.grading.quantities import Quantity
from graticule.grading.routes import Route
from graticule.grading.shapes import Reply, UnknownShape, replies_in, was_cut_off
from graticule.instance.request import FORMAT_VERSION, MODES, REPLY_FORMATS

ANSWER_TYPES = (
    "option_letter",
    "string",
    "integer",
    "number",
    "expression",
    "time",
    "integer_list",
    "label_set",
    "route",
    "move",
    "instrument_reading",
)
_OPENERS = {"boxed": "\\boxed{", "tags": "<answer>"}
_AFTER = {"json": r"\s*+(?:```)?", "boxed": r"[\s.*$]*+(?:\\[)\]][\s.]*+)?", "tags": r"\s*+"}


@dataclass(frozen=True)
class Explanation:
    """What was found in a reply, and why it scored as it did."""

    scores: dict[str, float]
    answer: str | None  # as it was understood
    form: str | None  # where it stood: JSON, tags, box, label, sentence, line or remark
    annotation: Any  # as the reply gave it
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} " + ", ".join(f"{k} {v:.3g}" for k, v in self.scores.items())


def score(
    reply: object,
    record: truth.Record | str,
    *,
    annotation_weight: float = 0.5,
    format_weight: float = 0.0,
    strict: bool | None = None,
    frame: str | None = None,
    marked: bool = False,
    finish_reason: str | None = None,
) -> dict[str, float]:
    """The scores of a reply, each from 0 to 1: "reward", "answer", "annotation", "format" and more.

    `reply` is text, or chat messages of which the assistant's last counts. No reply raises; a
    malformed record raises `RecordError`. `strict` picks an instrument's rubric: by default the
    strict one for a generated record, and the loose one for any other. `frame` declares the reply's
    coordinate frame in place of the record's. With `marked`, as in training, prose earns nothing.
    A `finish_reason` of "length" says that the server cut the reply off.
    """
    return explain(
        reply,
        record,
        annotation_weight=annotation_weight,
        format_weight=format_weight,
        strict=strict,
        frame=frame,
        marked=marked,
        finish_reason=finish_reason,
    ).scores


def explain(
    reply: object,
    record: truth.Record | str,
    *,
    annotation_weight: float = 0.5,
    format_weight: float = 0.0,
    strict: bool | None = None,
    frame: str | None = None,
    marked: bool = False,
    finish_reason: str | None = None,
) -> Explanation:
    """As `score`, with what was extracted and the reason."""
    if not (0 <= annotation_weight <= 1 and 0 <= format_weight <= 1):
        raise ValueError(f"weights run from 0 to 1, not {annotation_weight} and {format_weight}")
    record = truth.mapping(record, "the record")
    expected, asked = expected_answer(record, strict), _asks_for_annotation(record)
    reply_format = record.get("reply_format") or REPLY_FORMATS[0]
    if reply_format not in REPLY_FORMATS:
        raise truth.wrong("reply_format", "one of " + ", ".join(REPLY_FORMATS), reply_format)
    if isinstance(expected, Places):
        scores, place, reason = expected.grade(_only_reply(reply).text, reply_format, frame)
        earned = (1 - format_weight) * scores["annotation"] + format_weight * scores["format"]
        understood = None if place is None else str(place)
        return Explanation({"reward": earned, **scores}, understood, None, place, reason)
    true_place = annotations.Annotation(record, frame) if asked else None
    if isinstance(expected, Instrument) and expected.strict and not expected.has_strict:
        raise truth.RecordError("answer_gt.value.division", "is needed for a strict reward")

    text, cut_off = _only_reply(reply)
    cut_off |= was_cut_off({"finish_reason": finish_reason})
    made = commitment(Reply(text, cut_off), expected, marked=marked)
    judged, truth_is = expected.judge(made.value, made.fields, made.text)
    place = _annotation_of(made) if true_place else None
    scores = {
        "reward": 0.0,
        "answer": judged.pop("answer"),
        "annotation": true_place.score(place) if true_place and place is not None else 0.0,
        "format": float(_well_formed(made, expected, true_place, reply_format)),
        **judged,
    }
    earned = scores["answer"]
    if true_place:
        earned *= 1 - annotation_weight + annotation_weight * scores["annotation"]
    scores["reward"] = (1 - format_weight) * earned + format_weight * scores["format"]
    if made.value is None or made.claim is None:
        return Explanation(
            scores, None, None, None, f"No answer counts: {made.why_not}; {truth_is}."
        )
    form = made.claim.form
    reason = f"The last answer is {made.value} ({form}); {truth_is}."
    if asked and place is None:
        reason += " No annotation was found."
    return Explanation(scores, str(made.value), form, place, reason)


def expected_answer(record: truth.Record, strict: bool | None = None) -> Expected:
    """The record's true answer, checked."""
    version = record.get("format_version")
    if version is not None and truth.number(version, "format_version") > FORMAT_VERSION:
        raise truth.RecordError("format_version", f"is {version}; upgrade Graticule to read it")
    answer = truth.mapping(record.get("answer_gt"), "answer_gt")
    kind, value, field = answer.get("type"), answer.get("value"), "answer_gt.value"
    if kind == "places":
        return Places(record, answer)
    if kind in PUBLISHED_TYPES:
        return published_answer(answer, _options(record))
    if kind not in ANSWER_TYPES:
        raise truth.wrong("answer_gt.type", "one of " + ", ".join(ANSWER_TYPES), kind)
    if kind == "instrument_reading":
        instrument = Instrument(truth.mapping(value, field), f"{field}.", strict=bool(strict))
        if strict is None:  # only a generated record has a contract
            instrument.strict = bool(record.get("reward_contract")) and instrument.has_strict
        return instrument
    if kind == "move":
        return Move(value, field)
    if kind == "route":
        return Route(value, answer.get("board"), "answer_gt")
    if kind in ("integer_list", "label_set"):
        return (Labels if kind == "label_set" else Integers)(value, field)
    if kind in ("option_letter", "string"):
        options, words = _options(record), truth.text(value, field)
        return Choice(words, options) if options or kind == "option_letter" else Words(words)
    margin = answer.get("tolerance")
    tolerance = truth.length(0 if margin is None else margin, "answer_gt.tolerance")
    if kind == "time":
        return ClockTime(value, tolerance, field)
    if not isinstance(unit := answer.get("unit"), str | None):
        raise truth.wrong("answer_gt.unit", "text or null", unit)
    if kind == "expression":
        return Exact(value, unit_name(unit), tolerance, field)
    number = truth.number(value, field)
    if kind == "integer" and number.denominator != 1:
        raise truth.wrong(field, "a whole number", value)
    return Amount(Quantity(number, unit_name(unit)), tolerance, whole=kind == "integer")


def _options(record: truth.Record) -> dict[str, str]:
    given = truth.mapping(record.get("options"), "options", optional=True)
    # A table of mixed tasks pads each row's options with nulls.
    return {str(label): str(text) for label, text in given.items() if text is not None}


def _asks_for_annotation(record: truth.Record) -> bool:
    mode = record.get("prompt_mode") or MODES[0]
    if mode not in MODES:
        raise truth.wrong("prompt_mode", " or ".join(MODES), mode)
    return bool(mode == MODES[1])


def _only_reply(value: object) -> Reply:
    """What holds none, or several, is an empty one."""
    try:
        found = replies_in(value)
    except UnknownShape:
        return Reply("")
    return found[0] if len(found) == 1 else Reply("")


def _annotation_of(made: Commitment) -> Any:
    if made.value is None or made.claim is None:
        return None
    # One that stands before an answer's own object belongs to an earlier attempt.
    return annotations.find(made.fields, made.text[made.claim.end if made.fields else 0 :])


def _well_formed(
    made: Commitment,
    expected: Expected,
    true_place: annotations.Annotation | None,
    reply_format: str,
) -> bool:
    """Whether the reply ends as asked: with strict JSON, a box or tags, and nothing left out."""
    claim = made.claim
    if made.value is None or claim is None:
        return False
    if not re.fullmatch(_AFTER[reply_format], made.text[claim.end :]):
        return False
    final = made.text[claim.start : claim.end]
    if reply_format == "json":
        reply = literals.strict_json(final) if claim.whole else None
        if reply is None or not expected.well_formed(reply):
            return False
        return true_place is None or true_place.well_formed(reply.get("annotation"))
    if not final.startswith(_OPENERS[reply_format]):
        return False
    if isinstance(expected, Instrument) and "instrument" not in expected.listed(made.text):
        return False
    place = annotations.written_before(made.text[: claim.start], reply_format)
    return true_place is None or true_place.well_formed(place)
