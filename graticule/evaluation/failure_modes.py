"""The known ways to misread an instrument, and how answers vary across samples and twins."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from graticule.evaluation.estimates import Observation, share
from graticule.evaluation.marking import RUBRICS, Marked, Sample
from graticule.grading.instrument import TOLERANCE, Instrument
from graticule.grading.quantities import Time, apart

CONFIDENCES = ("high", "medium", "low")
_HAND_SLACK = 2  # minute marks by which a hand may be misjudged


def _round_steps(span: Fraction, division: Fraction) -> list[Fraction]:
    """Steps of 1, 2 or 5 times a power of ten, from about that of a scale's numerals upwards."""
    least = max(min(5 * division, span / 12), 2 * division)
    powers = range(math.floor(math.log10(least)), math.ceil(math.log10(max(span, least))) + 1)
    steps = [step for p in powers for d in (1, 2, 5) if (step := d * Fraction(10) ** p) >= least]
    return steps[:1] + [step for step in steps[1:] if step <= span / 4]


def snapped(instrument: Instrument, sample: Sample) -> bool | None:
    """Whether a reading between round numbers was given as a round number beside it."""
    assert sample.reading
    said = sample.reading.value
    if isinstance(said, Time):
        assert instrument.clock
        minute, true = said.seconds // 60, instrument.clock.true.seconds // 60
        return minute % 5 == 0 and apart(minute, true, 720) < 5 if true % 5 else None
    scale = next((s for s in instrument.scales if s.true.unit == sample.reading.unit), None)
    if scale is None:
        return None
    division = scale.division or scale.span / 50
    finest, *coarser = _round_steps(scale.span, division)
    if apart(scale.true.number, 0, finest) < division / 2:
        return None
    gap = abs(said - scale.true.number)
    beside = said % finest == 0 and gap < finest
    return beside or any(said % step == 0 and gap <= step / 2 for step in coarser)


def _fits(instrument: Instrument, sample: Sample) -> list[str]:
    """The units of the scales on which a reply's number would be about right."""
    said = sample.reading and sample.reading.value
    assert isinstance(said, Fraction)
    return [
        scale.true.unit
        for scale in instrument.scales
        if abs(said - scale.true.number) <= min(scale.tolerance, TOLERANCE * scale.span)
    ]


def mixed_scales(instrument: Instrument, sample: Sample) -> bool | None:
    """Whether a number from one scale of several was given with a unit that is not that scale's."""
    return _wrong_unit(instrument, sample) if len(instrument.scales) > 1 else None


def wrong_unit(instrument: Instrument, sample: Sample) -> bool | None:
    """The same where only one scale is known, as in a photo whose label has no alternates."""
    return _wrong_unit(instrument, sample) if len(instrument.scales) == 1 else None


def _wrong_unit(instrument: Instrument, sample: Sample) -> bool:
    assert sample.reading
    passed, units = sample.scores["unit"] and sample.scores["reading"], _fits(instrument, sample)
    return bool(units) and not passed and sample.reading.unit not in ("", *units)


def swapped_hands(instrument: Instrument, sample: Sample) -> bool | None:
    """Whether the hour hand was read as the minute hand, and the minute hand as the hour hand."""
    assert sample.reading
    if not (instrument.clock and isinstance(said := sample.reading.value, Time)):
        return None
    hour, minute = divmod(instrument.clock.true.seconds // 60, 60)
    short = 5 * hour + Fraction(minute, 12)  # where the hour hand points, in minute marks
    if apart(short, minute, 60) < 5:  # hands this close read much the same either way
        return None
    said_hour, said_minute = divmod(said.seconds // 60, 60)
    hours = (minute // 5, (minute + _HAND_SLACK) // 5 % 12)
    points = said_minute == 5 * hour or apart(said_minute, short, 60) <= _HAND_SLACK
    return said_hour in hours and points and not sample.scores["reading"]


# Each gives None for a reply that could not have shown it.
MISREADINGS: dict[str, Callable[[Instrument, Sample], bool | None]] = {
    "snapped_to_round": snapped,
    "mixed_scales": mixed_scales,
    "wrong_unit": wrong_unit,
    "swapped_hands": swapped_hands,
}


def _confidently_wrong(sample: Sample) -> bool | None:
    assert sample.reading
    stated = sample.reading.confidence
    return stated == "high" if stated and not sample.scores["answer"] else None


def findings(item: Marked) -> Iterator[tuple[str, bool]]:
    """Each failure mode that the item or a reply to it could have shown, and whether it did."""
    for sample in item.replies:
        if sample.reading and isinstance(item.expected, Instrument):
            tested = {name: test(item.expected, sample) for name, test in MISREADINGS.items()}
            tested["confidently_wrong"] = _confidently_wrong(sample)
            yield from ((name, shown) for name, shown in tested.items() if shown is not None)
    if len(answers := [s.answer for s in item.replies if s.answer is not None]) > 1:
        same = len(answers) == len(item.replies) and len(set(answers)) == 1
        yield "no_variance", same
        if not item.scores["answer"]:
            yield "same_wrong_answer", same


def failure_modes(items: Sequence[Marked]) -> dict[str, Any]:
    names = (*MISREADINGS, "confidently_wrong", "no_variance", "same_wrong_answer")
    seen: dict[str, list[Observation]] = {name: [] for name in names}
    for item in items:
        for name, shown in findings(item):
            seen[name].append((item.group, shown))
    return {name: share(observations) for name, observations in seen.items()}


def calibration(items: Sequence[Marked]) -> dict[str, Any] | None:
    """Accuracy at each stated confidence, and how often "high" is said when right and wrong."""
    stated = [
        (item.group, sample.reading.confidence, sample.scores)
        for item in items
        for sample in item.replies
        if sample.reading and sample.reading.confidence
    ]
    if not stated:
        return None
    levels = {
        level: {
            name: share((g, s[rubric]) for g, said, s in stated if said == level and rubric in s)
            for name, rubric in RUBRICS.items()
        }
        for level in CONFIDENCES
    }
    high = {
        f"high_when_{name}": share(
            (g, said == "high") for g, said, s in stated if s["answer"] == to
        )
        for name, to in (("right", 1), ("wrong", 0))
    }
    return {"levels": levels, **high}


def twins(items: Sequence[Marked]) -> dict[str, Any] | None:
    """Each sample of an original is set beside the same sample of its twins."""
    groups: dict[tuple[str, int], dict[str, Sample]] = defaultdict(dict)
    sizes: dict[str, int] = defaultdict(int)
    for item in items:
        if twin := item.record.get("twin"):
            sizes[item.group] += 1
            for sample in item.replies:
                groups[item.group, sample.number][twin] = sample
    seen: dict[str, list[Observation]] = defaultdict(list)
    for (group, _), members in groups.items():
        if not (original := members.get("original")):
            continue
        for kind in ("style", "counterfactual"):
            if other := members.get(kind):
                both = original.scores["answer"] * other.scores["answer"]
                seen[f"{kind}_both_right"].append((group, both))
                if original.answer is not None and other.answer is not None:
                    seen[f"{kind}_same_answer"].append((group, original.answer == other.answer))
        if len(members) == sizes[group] > 1:
            seen["all_right"].append((group, min(m.scores["answer"] for m in members.values())))
    return {name: share(observations) for name, observations in seen.items()} or None
