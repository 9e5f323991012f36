"""Questions about several instruments on one page."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from graticule import (
    Answer,
    Cards,
    Draw,
    Entities,
    Entity,
    Found,
    FrameOf,
    Posed,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from graticule_catalogue.instruments.analog_instrument.scene import instruments
from scenes import OptionCards
from scenes.instruments.company import MATCHED, RANKED, banded_panel, dealt, pair, spaced
from scenes.instruments.indication import Indication, indication
from scenes.instruments.instrument_pool import SINGLE_LEVELS
from scenes.instruments.lineup import Lineup, LineupCards
from scenes.instruments.notes import band_notes, lineup_notes
from scenes.instruments.pixels import measured_indication
from scenes.instruments.reread import reread_lineup
from scenes.instruments.worked import amount, spelt, worded
from scenes.parts.units import Exact, exact

Shown = Mapping[str, Indication]
several = instruments.but(
    state=lambda lineup: {label: indication(one) for label, one in lineup.labelled.items()},
    measure=lambda view, lineup: {
        label: measured_indication(view, instrument, Lineup.instrument(label))
        for label, instrument in lineup.labelled.items()
    },
    reread=reread_lineup,
    notes=lineup_notes,
)


def _pair(rng: Draw, level: str) -> Posed:
    lineup, position = pair(rng)
    return Posed(lineup, position=position)


DIFFERENCE = asking(
    "By how much do their readings differ? Give the positive difference in $unit, to within "
    "$tolerance.",
    "Subtract the lower reading from the higher. Answer in $unit, to within $tolerance.",
    "How far apart are the two readings, in $unit? Be right to within $tolerance.",
    scene=[
        "Two instruments, A and B, measure in the same unit, but their scales may differ.",
        "The picture shows two analog instruments, A and B. They share a unit, and may differ in "
        "design and range.",
        "Instruments A and B are read in the same unit, each on its own scale.",
    ],
    answer="the difference, as a number without its unit",
    annotation="what gives the reading on each instrument (its whole pointer, or all its hands, "
    "digits or sliding weights together; the surface or surfaces of its liquid; its seal, fixed "
    "index, or sliding or turning scale where shown largest; or the object or angle that it "
    "measures)",
)


def _worked_out(shown: Shown, ask: Callable[[Entities], Found], times: Exact = 1) -> Found:
    """So many `times` a difference, to within as many half divisions."""
    unit, division = shown["A"].unit, max(one.division for one in shown.values())
    tolerance = Fraction(times * division, 2)
    marks = [Entity(k, one.reading, Lineup.part(k, one.marked), k) for k, one in shown.items()]
    found = ask(Entities(marks, "indicator", "both", share=0.4))
    answer = Answer("number", times * exact(found.answer.value), unit, float(tolerance))
    fields = {"unit": spelt(unit), "tolerance": amount(tolerance, unit)}
    return replace(found, answer=answer).adding(prompt_fields=fields)


_OF_TWO = [f"One of the two has {level}." for level in SINGLE_LEVELS]
paired = several.but(sample=_pair, levels=_OF_TWO, families=["formula_evaluation"])


@paired.task(DIFFERENCE)
def reading_difference(shown: Shown) -> Found:
    """Read two instruments of different designs or ranges, and subtract."""
    order = sorted(shown, key=lambda label: -shown[label].reading)
    found = _worked_out(shown, lambda both: both.difference(*order))
    return found.adding(facts={"difference": float(found.answer.value)})


def _read(facts: Mapping[str, Any]) -> list[Exact]:
    return [exact(one["reading"]) for one in facts["instruments"].values()]


@paired.task(
    DIFFERENCE
    | asking(
        "A quantity was read on A, then $minutes minutes later on B. Find its change per hour.",
        "A shows a quantity, and B shows it $minutes minutes on. What is its hourly change?",
        "A quantity goes from A's reading to B's in $minutes minutes. What is its hourly change?",
        answer="the change per hour in $unit (negative for a fall), correct to within $tolerance",
    ),
    given=lambda rng, _: {"minutes": rng.choice((5, 6, 10, 12, 15, 20, 30))},
    shortcuts=[Shortcut("the change alone", lambda f: [float(_read(f)[1] - _read(f)[0])], 0.01)],
)
def hourly_rate(shown: Shown, minutes: int) -> Found:
    """Find a signed rate of change from two readings and the time between them."""
    found = _worked_out(shown, lambda both: both.difference("B", "A"), times := 60 // minutes)
    change = amount(found.answer.value, shown["A"].unit)
    return found.adding(solution=[Step(f"An hour brings {times} times that, or {change}.")])


class Spacing(NamedTuple):
    most: int
    per_cent: float
    hardest: str

    def __str__(self) -> str:
        apart = f"whose readings are about {self.per_cent}% of their common range apart"
        return f"Up to {self.most} instruments, {apart}. One has {self.hardest}."


LINEUP = [
    "The instruments labelled $labels measure the same quantity, but their scales may differ.",
    "The picture shows several analog instruments, $labels, which may differ in design and range.",
    "Each of the instruments $labels is read on its own scale.",
]
choosing = several.but(
    notes=lambda cards: lineup_notes(cards.lineup, told_apart=True),
    levels=[*map(Spacing, (3, 3, *[4] * 8), (20, 14, 10, 7, 4, 3, 2, 1.5, 1, 0.5), SINGLE_LEVELS)],
)


def _ranked(rng: Draw, level: Spacing) -> Posed:
    models, readings = spaced(rng, RANKED, level.most, level.per_cent)
    lineup = dealt(rng, models, readings, readings[-1])
    along = {k: round(i.range.scale.share(i.reading), 4) for k, i in lineup.labelled.items()}
    keys = {"note": "default"} if any(model.ends[0] < 0 for model in models) else {}
    return Posed(LineupCards.of(lineup), facts={"along_scale": along}, prompt_keys=keys)


def _farthest_along(facts: Mapping[str, Any]) -> list[str]:
    return [max(facts["along_scale"], key=facts["along_scale"].get)]


LARGEST = asking(
    "Which one has the highest reading?",
    "Read them all, and pick the one whose value is greatest.",
    "Which instrument shows the largest value? Compare the readings, not the positions.",
    scene=LINEUP,
    note="A negative reading counts as lower than zero.",
)


@choosing.task(
    LARGEST,
    sample=_ranked,
    shortcuts=[Shortcut("the one farthest along its scale", _farthest_along, ceiling=2 / 3)],
    families=["ranking"],
)
def largest_reading(shown: Shown) -> Found:
    """Pick the instrument with the highest reading, among different designs and ranges."""
    cards = [Entity(k, one.reading, OptionCards.card(k), k) for k, one in shown.items()]
    found = Entities(cards, "card", "them all", mark=FrameOf, name_type="option_letter").largest()
    return found.adding(facts={"correct_option_letter": found.answer.value})


def _with_a_value(rng: Draw, level: Spacing) -> Posed:
    # Clocks and compasses are much the slowest to check, so they come only if pinned.
    pool = MATCHED if "instrument_type" in rng.pins else RANKED
    models, readings = spaced(rng, pool, level.most, level.per_cent)
    value = rng.choice(readings)
    given = {"wanted": Told(value, worded(value, models[0].scale.unit))}
    return Posed(LineupCards.of(dealt(rng, models, readings, value)), given)


SHOWING = asking(
    "Which one shows $wanted?",
    "Exactly one of them reads $wanted. Which?",
    "Pick the instrument whose reading is $wanted.",
    scene=LINEUP,
)


@choosing.task(SHOWING, sample=_with_a_value, families=["matching"])
def instrument_showing(shown: Shown, wanted: Fraction) -> Found:
    """Pick the instrument that shows a given value, among different designs and ranges."""
    gaps = Cards({label: one.apart(wanted) for label, one in shown.items()})
    conclusion = f"Only $label shows {worded(wanted, shown['A'].unit)}."
    found = gaps.matching(lambda gap: gap == min(gaps.values()), conclusion)
    return found.adding(facts={"value": float(wanted), "correct_option_letter": found.answer.value})


class Clearance(NamedTuple):
    gauges: int
    per_cent: float

    def __str__(self) -> str:
        count, least = {3: "Three", 4: "Four", 6: "Six"}[self.gauges], self.per_cent
        way = f"about {least}% to {1.5 * least:g}% of the scale from an end of its band"
        return f"{count} gauges, each with its needle {way}."


def _against_bands(shown: Shown, outside: list[str]) -> Iterator[Step]:
    for label, gauge in shown.items():
        low, high, reading = (worded(value, gauge.unit) for value in (*gauge.band, gauge.reading))
        side = "below" if gauge.reading < gauge.band[0] else "above"
        place = f"its needle is at about {reading}: {side if label in outside else 'inside'}"
        words = f"{label}'s band runs from {low} to {high}, and {place} the band."
        yield Step(words, Lineup.part(label, "band"), Lineup.part(label, gauge.marked))
    yield Step(f"So {listed(outside)} {'are' if len(outside) > 1 else 'is'} outside.")


OUTSIDE = asking(
    "Which gauges have their needle outside that band? There may be none, or several.",
    "List every gauge whose needle points outside its band, if any does.",
    "Which of them, if any, read below or above their band? Name all that do.",
    scene=[
        "Each gauge on this panel, $labels, has a thick band along part of its scale that marks "
        "its target range.",
        "The picture shows a panel of gauges, labelled $labels. On each, a solid arc beside the "
        "ticks is the target band.",
        "Gauges $labels each have a target band, printed as a thick arc along the scale.",
    ],
    answer="the list of those gauges' labels (empty if there are none)",
    annotation="the whole card of each of those gauges",
    example=[["A", "C"], ["B"], ["A", "B"], ["C"]],
)


@several.task(
    OUTSIDE,
    sample=lambda rng, level: banded_panel(rng, level.gauges, level.per_cent / 100),
    notes=band_notes,
    levels=[*map(Clearance, (3, *[4] * 5, *[6] * 4), (12, 8, 5, 3.5, 2.5, 2, 2, 1.6, 1.3, 1))],
    families=["filtering", "comparison"],
)
def outside_band(shown: Shown) -> Found:
    """List the gauges of a panel whose needles are outside their target bands."""
    outside = [label for label, gauge in shown.items() if gauge.strays]
    cards, steps = SetOf(FrameOf, map(OptionCards.card, outside)), _against_bands(shown, outside)
    return Found(Answer("label_set", outside), cards, steps, facts={"outside": outside})
