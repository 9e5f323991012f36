"""Questions about one instrument's reading, beyond what it is."""

from functools import partial
from typing import NamedTuple

from graticule import Answer, Cards, Draw, Found, Posed, Step, Told, asking, pick_one, plural
from graticule_catalogue.instruments.analog_instrument.scene import instruments
from scenes.instruments.conversions import CONVERTIBLE, TARGETS, conversion
from scenes.instruments.indication import Indication, indication
from scenes.instruments.instrument_pool import SINGLE_LEVELS, Pool
from scenes.instruments.lineup import Backed
from scenes.instruments.model import EVERY_LEVEL
from scenes.instruments.notes import instrument_notes
from scenes.instruments.pixels import measured_indication
from scenes.instruments.worked import amount, spelt, unworded, worded

_ANY = Pool(lambda model: model.scale.divisions >= 8, single=False)


class Spacing(NamedTuple):
    instrument: str
    divisions: int  # between neighbouring options

    def __str__(self) -> str:
        apart = plural(self.divisions, "division")
        return f"{self.instrument} The nearest options are {apart} apart."


def _among_options(rng: Draw, level: Spacing) -> Posed:
    """Two runs of three, a numeral or a turn apart, so that half a reading leaves a choice."""
    model = _ANY.pick(rng)
    marks = model.marks()
    near = marks.per * max(1, min(level.divisions, len(marks) // marks.per // 10))
    far = max(3 * near, min(model.coarse_step * marks.per, len(marks) // 2))
    start = rng.below(len(marks) - far - 2 * near)
    readings = [marks[start + i * far + j * near] for i in range(2) for j in range(3)]
    options = pick_one(rng, readings)
    return Posed(
        Backed(model.at(options.correct, rng)),
        options=options,
        show=partial(worded, unit=model.scale.unit),
        position=(readings.index(options.correct) + rng.uniform()) / len(readings),
    )


backed = instruments.but(
    state=lambda figure: indication(figure.instrument),
    notes=lambda figure: instrument_notes(figure.instrument),
    measure=lambda view, figure: measured_indication(view, figure.instrument),
)


@backed.task(
    asking(
        "Which of the options $labels gives $reading?",
        "Choose the card ($labels) that shows $reading.",
        "Exactly one of the cards $labels matches $reading. Which one?",
    ),
    sample=_among_options,
    levels=[*map(Spacing, EVERY_LEVEL, (3, 2, 2, *[1] * 7))],
    families=["matching"],
)
def matching_reading(shown: Indication, cards: Cards[str]) -> Found:
    """Pick the option that gives an instrument's reading."""
    gaps = Cards({label: shown.apart(unworded(text)) for label, text in cards.items()})
    return gaps.matching(lambda gap: gap == min(gaps.values()))


def _to_convert(rng: Draw, level: str) -> Posed:
    model = CONVERTIBLE.pick(rng)
    target, marks = rng.choice(TARGETS[model.scale.unit].split()), model.marks()
    index = rng.below(len(marks))
    index = rng.vary(index, marks.far_from(index))
    instrument, given = model.at(marks[index], rng), {"target": Told(target, spelt(target))}
    return Posed(instrument, given, position=(index + rng.uniform()) / len(marks))


CONVERT = asking(
    "What is $reading in $target? Use $rule, and be right to within $tolerance.",
    "Convert $reading to $target, taking $rule. Answer to within $tolerance.",
    "Given that $rule, express $reading in $target. The answer may be off by up to $tolerance.",
    answer="the value in $target, as a number",
    annotation={  # by the role that a design marks
        "pointer": ["the whole of the pointer that gives the reading, with any tail and hub"],
        "hands": ["all the hands that give the reading, together"],
        "index": ["the fixed mark against which the scale is read"],
        "level": ["the surface of the liquid, where it is read"],
        "levels": ["the surfaces of the liquid that are read, together"],
        "object": ["the object that is measured"],
        "arms": ["the two arms of the angle, together"],
        "riders": ["all the sliding weights, together"],
        "register": ["the row of digits"],
        "seal": ["the whole of the sliding seal that is read"],
        "vernier": ["the sliding scale, with its numerals, where it is shown largest"],
        "thimble": ["the turning scale, with its numerals, where it is shown largest"],
    },
)


@instruments.task(
    CONVERT,
    sample=_to_convert,
    levels=[f"The instrument has {level}." for level in SINGLE_LEVELS],
    families=["formula_evaluation"],
)
def converted_reading(shown: Indication, target: str) -> Found:
    """Read an instrument, and give the reading in a unit that is not printed on it."""
    rule = conversion(shown.unit, target)
    value, tolerance = rule.applied(shown.reading, shown.division)
    return Found(
        Answer("number", value, target, float(tolerance)),
        solution=[Step(rule.working(shown.reading, value))],
        facts={"target_unit": target, "converted": float(value)},
        prompt_fields={"rule": rule.words, "tolerance": amount(tolerance, target)},
    )
