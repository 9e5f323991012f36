"""Questions about an instrument's numerals and divisions."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Found,
    Legible,
    Notes,
    Posed,
    Shown,
    Step,
    Ticks,
    asking,
)
from graticule_catalogue.instruments.analog_instrument.scene import instruments
from scenes.instruments.figure import Instrument
from scenes.instruments.graduations import (
    DIVISIBLE,
    NUMBERED,
    THINNINGS,
    Thinning,
    graduations,
    neighbours,
    numbered_spans,
    part_way,
    reading_for_any_graduation,
    thinned,
    widely_numbered,
)
from scenes.instruments.indication import Between, Indication, between, indication
from scenes.instruments.notes import instrument_notes
from scenes.instruments.pixels import measured_indication
from scenes.instruments.reread import reread_instrument
from scenes.instruments.roles import Roles
from scenes.instruments.worked import amount, plain
from scenes.reading.parallax import Margin


def _scale_notes(instrument: Instrument, *, by_division: bool = False) -> Notes:
    """One wording for all, since any word on this instrument would hint at the answer."""
    finest = instrument.range.scale.step_at(instrument.reading) if by_division else 0
    ticks = Ticks(Roles(instrument).tick(instrument.readouts[0]))
    return replace(
        instrument_notes(instrument, finest),
        solution=(),
        render_map={"scale_ticks_px": ticks},
        prompt_keys={"note": "default"},
    )


class Offset(NamedTuple):
    per_cent: int
    scale: str = ""  # the sort that the pool offers at this level

    def __str__(self) -> str:
        return (
            f"It is up to {self.per_cent + 3}% of the way from that mark to the next{self.scale}."
        )


_FARTHEST = 36  # per cent, where numerals stand close together
_OFFSET = ", on a scale with a multiplier or an offset"
OFFSETS = (
    *map(Offset, (10, 18, 25, 31, _FARTHEST)),
    Offset(_FARTHEST, _OFFSET),
    Offset(_FARTHEST, ", on a scale that is uneven, moves or runs backwards"),
    *(Offset(per_cent, _OFFSET) for per_cent in (38, 40, 42)),
)


def _near_a_numeral(rng: Draw, level: Offset) -> Posed:
    model = NUMBERED.pick(rng)
    scale, numerals, (readout,) = model.scale, [*neighbours(model)], model.readouts
    per_cent = level.per_cent if widely_numbered(model) else min(level.per_cent, _FARTHEST)
    share, side = Fraction(per_cent + rng.below(4), 100), rng.below(2)
    mark = rng.decide(numerals)
    other = neighbours(model)[mark][-side]
    reading, share, way = part_way(scale, mark, other, share)
    instrument = model.at(reading, rng)
    roles, near, far = Roles(instrument), scale.label(mark), scale.label(other)
    numeral, rival = roles.numeral(readout, mark), roles.numeral(readout, other)
    ticks = roles.tick(readout, mark), roles.tick(readout, other)
    span = " and ".join(map(scale.label, sorted((mark, other))))
    place = f"{readout.called.capitalize()} is between the marks numbered {span}."
    nearer = f"It is about {way:.0%} of the way from {near} to {far}, so the nearest is {near}."
    return Posed(
        instrument,
        annotation=BoxOf(numeral),
        evidence=[
            Shown(numeral, share=0.5),
            Margin("the pointer's way from the middle", ticks, float(0.5 - share)),
        ],
        solution=[Step(place, roles.marked, numeral, rival), Step(nearer, numeral)],
        position=(numerals.index(mark) + rng.uniform()) / len(numerals),
    )


NEAREST = asking(
    "Which numbered mark of its scale is nearest to what it reads now? Give the number as it is "
    "printed.",
    "Find the numbered mark that lies closest to its present reading. What number is printed "
    "there?",
    "Of the marks that carry a number, which is closest along the scale to its reading? Answer "
    "with that number just as it is printed.",
    note="Apply no multiplier, and keep the minus sign of a number below zero.",
    answer="that number",
    annotation="that printed number",
)
numbered = instruments.but(
    state=lambda instrument: between(indication(instrument)),
    reread=lambda sight: between(reread_instrument(sight)),
    measure=lambda view, instrument: between(measured_indication(view, instrument)),
    notes=_scale_notes,
)


@numbered.task(
    NEAREST,
    sample=_near_a_numeral,
    levels=OFFSETS,
    families=["comparison", "spatial_relations"],
)
def nearest_numeral(shown: Between) -> Found:
    """Find the numbered mark that is nearest an instrument's pointer."""
    mark = min(shown.low, shown.high, key=lambda value: abs(value - shown.reading))
    return Found(Answer("number", Fraction(mark, shown.times)), facts={"nearest_mark": float(mark)})


def _graduated_afresh(rng: Draw, level: str | Thinning) -> Posed:
    """The maker's own graduation could be learnt by heart."""
    usual = DIVISIBLE.pick(rng)
    reading = reading_for_any_graduation(usual, rng)
    divided, keep = rng.decide(graduations(usual)), 1 if isinstance(level, str) else level.keep
    model = thinned(divided, keep)
    instrument, scale, (readout,) = model.at(reading, rng, model.mute), model.scale, model.readouts
    # Count beside the pointer, which a window always shows; but a seal hides the ticks there.
    spans = numbered_spans(thinned(usual, keep))
    spans = sorted(spans, key=lambda span: abs(Fraction(sum(span) - 2 * reading)))
    low, high = spans[-1 if model.built.marked == "seal" else 0]
    roles = Roles(instrument)
    ticks = [roles.tick(readout, value) for value in scale.values if low <= value <= high]
    count, multiplied = len(ticks) - 1, "" if scale.times == 1 else ", with the multiplier"
    marks = f"The marks numbered {scale.label(low)} and {scale.label(high)}"
    apart = f"{marks} are {amount(high - low, scale.unit)} apart{multiplied}."
    worth = f"{plain(high - low)} ÷ {count} = {amount(model.division, scale.unit)}"
    return Posed(
        instrument,
        annotation=BoxOf(roles(readout.name)),
        evidence=[
            Shown(roles(readout.name), share=0.05),
            Legible(tuple(ticks), least=len(ticks) // 2),
        ],
        facts={"divisions_between_numerals": count},
        solution=[
            Step(apart, ticks[0], ticks[-1]),
            Step(f"There are {count} divisions between them.", *ticks),
            Step(f"One is worth {worth}."),
        ],
        position=(graduations(usual).index(divided) + rng.uniform()) / len(graduations(usual)),
    )


DIVISION = asking(
    "What is one smallest division of its scale worth? Answer exactly.",
    "By how much does the reading change from one tick of its scale to the next? Give the exact "
    "positive amount.",
    "Work out the exact value of the interval between two neighbouring ticks.",
    note="Use the unit that the scale is marked in, and apply any multiplier.",
    answer="the value of one division, as a number without its unit",
    annotation="all that shows of the scale's ticks and numerals, together",
)
NUMBERINGS = (
    "Numerals are 1, 10 or 100 apart, from zero.",
    "Numerals are some other whole number apart, from zero.",
    "The scale starts below or above zero.",
    "Numerals have decimals, or a multiplier.",
    "The scale is unevenly spaced, moves, or runs backwards.",
)


@instruments.task(
    DIVISION,
    sample=_graduated_afresh,
    notes=lambda instrument: _scale_notes(instrument, by_division=True),
    measure=None,
    levels=(*NUMBERINGS, *THINNINGS),
    families=["counting", "formula_evaluation"],
)
def smallest_division(shown: Indication) -> Found:
    """Say what one smallest division of an instrument's scale is worth."""
    return Found(Answer("number", shown.division, shown.unit))
