"""Grades a run's stored replies. It needs neither the model nor the dataset."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from graticule.evaluation.folder import Row, Run
from graticule.evaluation.scoresheet import means
from graticule.grading import Explanation, RecordError, explain
from graticule.grading.answers import Expected
from graticule.grading.commitment import commitment
from graticule.grading.instrument import Instrument, in_units
from graticule.grading.published import Intervals
from graticule.grading.quantities import Quantity, Time
from graticule.grading.scoring import expected_answer
from graticule.grading.shapes import Reply, was_cut_off

# The name of each figure, and the score that it is a mean of. The first is the one rewarded.
RUBRICS = {"accuracy": "answer", "strict": "strict", "loose": "loose"}
OUTCOMES = ("right", "wrong", "no_answer", "cut_off", "empty", "refused", "failed", "pending")
UNSCORED = "unscored"  # the outcome of a reply to a question whose answer is hidden
FACETS = ("domain", "level", "look", "task", "instrument")

_DECLINES = re.compile(
    r"\bI(?:['’]m| am) (?:sorry|unable|not able)\b"
    r"|\bI (?:can['’]?t|can ?not|won['’]t|will not) (?:help|assist|answer|provide|comply|do)\b",
    re.I,
)
_CONFIDENCE = re.compile(r"\bconfidence\W{1,8}(high|medium|low)\b", re.I)


@dataclass(frozen=True)
class Reading:
    """What a reply says that an instrument shows. `unit` is None when it gives two."""

    value: Fraction | Time
    unit: str | None
    confidence: str | None


@dataclass(frozen=True)
class Sample:
    """One request. One that has failed or is pending has no explanation, and so no score."""

    number: int
    outcome: str
    row: Row
    explanation: Explanation | None = None
    reading: Reading | None = None
    unscored_answer: str | None = None

    @property
    def scores(self) -> dict[str, float]:
        return self.explanation.scores if self.explanation else {}

    @property
    def answer(self) -> str | None:
        """As it was understood, so that two wordings of one answer are equal."""
        if self.reading and isinstance(self.reading.value, Fraction):
            return str(Quantity(self.reading.value, self.reading.unit or ""))
        return self.explanation.answer if self.explanation else self.unscored_answer

    @property
    def why(self) -> str:
        if self.explanation:
            return self.explanation.reason
        if self.outcome == UNSCORED:
            return "The benchmark hides this answer."
        return f"The request failed: {self.row['error']}" if self.row else "Not asked yet."


@dataclass(frozen=True)
class Marked:
    """An item and its samples."""

    number: int
    record: Row
    expected: Expected
    samples: tuple[Sample, ...]

    @property
    def id(self) -> str:
        return str(self.record["instance_id"])

    @property
    def group(self) -> str:
        """Twins share it, and are not independent."""
        return str(self.record.get("group_id") or self.id)

    @cached_property
    def replies(self) -> list[Sample]:
        return [sample for sample in self.samples if sample.explanation]

    @cached_property
    def scores(self) -> dict[str, float]:
        """Means over its replies. Only on an instrument do the two rubrics differ."""
        scores = means([sample.scores for sample in self.replies])
        if scores and not isinstance(self.expected, Instrument):
            scores["strict"] = scores["loose"] = scores["answer"]
        if self.record.get("prompt_mode") != "answer_and_annotation":
            scores.pop("annotation", None)
        return scores

    @cached_property
    def facets(self) -> dict[str, str | None]:
        kinds = self.expected.types if isinstance(self.expected, Instrument) else ()
        return {
            "domain": self.record.get("domain"),
            "level": str(self.record.get("level") or "any"),
            "look": self.record.get("look"),
            "task": self.record["task"],
            "instrument": " or ".join(sorted(kinds)) or None,
        }

    @cached_property
    def parts(self) -> dict[str, list[str]]:
        """The groups that it counts in, by facet. A benchmark has facets of its own."""
        usual = {facet: [value] for facet, value in self.facets.items() if value is not None}
        return dict(self.record.get("categories", usual))

    @property
    def truth(self) -> str:
        answer = self.record["answer_gt"]
        if answer["type"] == "hidden":
            return "hidden"
        value, unit = answer["value"], answer.get("unit")
        if isinstance(self.expected, Instrument):
            value, unit = value["reading"], None if self.expected.clock else value.get("unit")
        elif isinstance(self.expected, Intervals):
            value = self.expected
        elif answer["type"] == "any_of":
            value = " or ".join(value)
        elif isinstance(value, list):
            value = f"[{', '.join(map(str, value))}]"
        return f"{value} {unit or ''}".strip()


def marked(run: Run, scoring: Mapping[str, Any]) -> list[Marked]:
    """`scoring` holds keywords of `explain`."""
    items = []
    for number, record in run.records.items():
        try:
            expected = expected_answer(_readable(record), scoring.get("strict"))
            samples = (
                _sample(run, sample, record, expected, scoring)
                for sample in range(run.header["samples"])
            )
            items.append(Marked(number, record, expected, tuple(samples)))
        except RecordError as error:
            raise ValueError(f"{run.folder}, item {record.get('instance_id')}: {error}") from None
    return items


def facets_of(items: Sequence[Marked]) -> list[str]:
    return list(dict.fromkeys([*FACETS, *(facet for item in items for facet in item.parts)]))


def _readable(record: Row) -> Row:
    """With a stand-in for a hidden answer, so that what a reply says can still be read."""
    answer = record.get("answer_gt")
    if not (isinstance(answer, dict) and answer.get("type") == "hidden"):
        return record
    return record | {"answer_gt": {"type": "string", "value": min(record["options"] or "?")}}


def _sample(
    run: Run, number: int, record: Row, expected: Expected, scoring: Mapping[str, Any]
) -> Sample:
    if not (row := run.replies.get(key := (record["instance_id"], number))):
        failure = run.failures.get(key, {})
        return Sample(number, "failed" if failure else "pending", failure)
    text, ending = row["reply"], row.get("finish_reason")
    why = explain(text, readable := _readable(record), finish_reason=ending, **scoring)
    if readable is not record:
        return Sample(number, UNSCORED, row, unscored_answer=why.answer)
    if row.get("refusal") or (ending or "").startswith("content_filter"):
        outcome = "refused"
    elif was_cut_off(row):
        outcome = "cut_off"
    elif not text.strip():
        outcome = "empty"
    elif why.answer is None:
        outcome = "refused" if _DECLINES.search(text[:200]) else "no_answer"
    else:
        outcome = "right" if why.scores["answer"] else "wrong"
    reads = isinstance(expected, Instrument) and why.answer is not None
    return Sample(number, outcome, row, why, _reading(text, expected) if reads else None)


def _reading(text: str, expected: Expected) -> Reading:
    assert isinstance(expected, Instrument)
    made = commitment(Reply(text), expected)
    fields = made.fields or expected.listed(made.text)
    said = _CONFIDENCE.search(f"confidence: {fields.get('confidence')}")
    confidence = said[1].lower() if said else None
    if isinstance(made.value, Time):
        return Reading(made.value, None, confidence)
    return Reading(*in_units(made.value, fields.get("unit", fields.get("units"))), confidence)
