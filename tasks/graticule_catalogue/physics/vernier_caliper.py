"""Questions about a vernier caliper. Lengths are exact fractions of a millimetre."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxAround,
    Cards,
    CenterOf,
    Choice,
    Difference,
    Draw,
    Found,
    Legible,
    Notes,
    Number,
    Params,
    Posed,
    SceneKind,
    Shortcut,
    asking,
    pick_one,
)
from scenes.physics.caliper import confusions, sampling, working
from scenes.physics.caliper.figure import Caliper, reading_of
from scenes.physics.caliper.pixels import measure_caliper
from scenes.physics.caliper.reread import Reading, read_caliper
from scenes.physics.caliper.sampling import PLAIN, SPARSE, UNNUMBERED, Alignment, Level, Numbering

LABELS = "ABCDEF"
LEAST_COUNT = Choice("In millimetres, in place of the level's.", ("0.1", "0.05", "0.02"), True)
MAIN_MM = Number("The whole millimetres that the scales show.", *sampling.MAIN_MM)
SCENE = [
    "The picture shows a vernier caliper with a main scale in millimetres.",
    "A vernier caliper is shown, with its main scale in millimetres.",
    "This caliper has a millimetre main scale and a sliding vernier.",
]
VERNIER = ["the vernier scale, with its ticks and any numerals, in the largest view of it"]
caliper = SceneKind(
    "physics",
    "vernier_caliper",
    state=reading_of,
    reread=read_caliper,
    measure=measure_caliper,
    prompts={"scene": SCENE, "annotation": VERNIER},
    params={"least_count": LEAST_COUNT, "main_mm": MAIN_MM},
    families=["formula_evaluation"],
    version=2,
)
# Less and less print, and whether the tick that lines up is a long count from both ends.
BARER = (SPARSE, False), (UNNUMBERED, False), (UNNUMBERED, True), (PLAIN, False), (PLAIN, True)

MEASURED = asking(
    "It reads to $least_count mm and has no zero error. What length does it measure, in "
    "millimetres?",
    "Its least count is $least_count mm, and it reads zero when closed. Give its exact reading in "
    "millimetres.",
    "There is no zero error. Use both scales to find the distance between the jaws in millimetres, "
    "to the nearest $least_count mm.",
    answer="the length in millimetres, as a number",
    example=[12.4, 27.8, 33.1],
)


@caliper.task(
    MEASURED,
    sample=sampling.random_caliper,
    levels=[
        *map(Level, (10, 20, 20, 50, 50), (False, False, True, False, True)),
        *(Level(50, None, marking=marking, middle=middle) for marking, middle in BARER),
    ],
)
def measured_length(reading: Reading) -> Found:
    """Read a caliper to 0.1, 0.05 or 0.02 mm."""
    return Found(Answer("number", float(reading.shown), "mm"), solution=working.scales(reading))


CORRECTED = asking(
    "It reads to $least_count mm, and is shown both with its jaws closed and on an object. Correct "
    "for its zero error: what is the object's true length in millimetres?",
    "Its least count is $least_count mm. Find its zero error, which may be positive or negative, "
    "from the view with the jaws closed. Then give the corrected length of the object in "
    "millimetres.",
    "It does not read zero when its jaws are closed. Allowing for that, how long is the object in "
    "millimetres, to the nearest $least_count mm?",
    answer="the corrected length in millimetres, as a number",
    annotation="the vernier scale, with its ticks and numerals, in the enlarged view with the jaws "
    "closed",
    example=[12.4, 27.8, 19.1],
)
FAULTS = [Level(divisions, None, (sign,)) for sign in (1, -1) for divisions in (10, 20)]


@caliper.task(
    CORRECTED,
    sample=sampling.faulty_caliper,
    levels=[
        *FAULTS,
        Level(20, True, (1, -1)),
        *(Level(20, None, (1, -1), marking) for marking in (SPARSE, UNNUMBERED, PLAIN)),
        *(Level(20, None, (1, -1), marking, large=True) for marking in (UNNUMBERED, PLAIN)),
    ],
    params={**caliper.params, "least_count": Choice(LEAST_COUNT.help, ("0.1", "0.05"), free=True)},
)
def corrected_length(reading: Reading) -> Found:
    """Read a caliper's zero error with its jaws closed, and correct a measurement for it."""
    answer = Answer("number", float(reading.shown - (reading.zero_error or 0)), "mm")
    return Found(answer, BoxAround(Caliper.vernier_marks(closed=True)), working.correction(reading))


ALIGNED = asking(
    "The vernier's ticks run from 0 to $divisions. Which one lines up best with a tick of the main "
    "scale?",
    "The vernier has $divisions divisions. What is the number of its tick that lines up best with "
    "a main-scale tick?",
    "Which vernier tick, counted from 0 to $divisions, coincides with a tick of the main scale?",
    answer="that tick's number",
    annotation="the middle of that vernier tick, where the scales are shown largest",
    example=[2, 5, 7],
)
PLACES = ("anywhere", "even", "odd", "in its first half", "anywhere")


@caliper.task(
    ALIGNED,
    sample=sampling.counted_caliper,
    levels=[
        *map(Alignment, (10, 20, 20, 50, 50), PLACES),
        *(Alignment(50, "far from both ends" if far else "anywhere", bare) for bare, far in BARER),
    ],
    families=["spatial_relations"],
)
def aligned_tick(reading: Reading) -> Found:
    """Find the vernier tick that lines up with the main scale."""
    tick = CenterOf(Caliper.vernier_tick(reading.aligned))
    return Found(Answer("integer", reading.aligned), tick, working.alignment(reading))


UNMARKED = asking(
    "What is its least count, the smallest step that it can read, in millimetres?",
    "Work out from the scales the smallest difference in length that it can read. Give it exactly, "
    "in millimetres.",
    "Its resolution (least count) is not printed on it. What is it, in millimetres?",
    scene=[
        "The picture shows a vernier caliper, with its scales enlarged in an inset. Each division "
        "of the main scale is 1 mm.",
        "A vernier caliper is shown, and the inset enlarges its two scales. The main scale is "
        "divided into millimetres.",
        "This caliper has a main scale in 1 mm divisions and a sliding vernier, both enlarged in "
        "the inset.",
    ],
    answer="the least count in millimetres, as a number",
    example=[0.2, 0.1, 0.05, 0.04, 0.02],
)


@caliper.task(
    UNMARKED,
    sample=sampling.unmarked_caliper,
    levels=[
        Numbering("divisions", True),
        *map(Numbering, ("divisions", "tenths", "ends", "none")),
        *(Numbering("none", fine=True, inverted=inverted) for inverted in (False, True)),
        *(Numbering(numerals, fine=True, plain=True) for numerals in ("ends", "none")),
        Numbering("none", fine=True, plain=True, inverted=True),
    ],
    params={"divisions": Choice("Of the vernier.", ("5", "10", "20", "25", "40", "50"))},
    families=["counting", "formula_evaluation"],
)
def least_count(reading: Reading) -> Found:
    """Work out a caliper's least count from the divisions of its vernier."""
    return Found(Answer("number", reading.least_count, "mm"), solution=working.least_count(reading))


def _pinned(pins: Params) -> tuple[int | None, int | None]:
    """The reading's millimetres and its tenths."""
    halves = pins.get("main_mm"), pins.get("aligned_vernier_tick")
    if (target := pins.get("target_readout_mm")) is None:
        return halves
    parts = divmod(round(float(target) * 10), 10)
    for name, pin, part in zip(("main_mm", "aligned_vernier_tick"), halves, parts, strict=True):
        if pin not in (None, part):
            raise ValueError(f"{name}={pin} conflicts with target_readout_mm={target}")
    return parts


def _with_options(rng: Draw, spacing: confusions.Spacing) -> Posed:
    mm, tick = _pinned(rng.pins)
    options = pick_one(
        rng,
        confusions.confusable_readings(rng, spacing, mm, tick),
        LABELS,
        label=rng.pins.get("correct_option_letter"),
        where=lambda tenths: mm in (None, tenths // 10) and tick in (None, tenths % 10),
    )
    return Posed(
        Caliper(
            Fraction(options.correct, 10), numbering=spacing.numbering, inverted=spacing.inverted
        ),
        options=options,
        show=lambda tenths: f"{tenths / 10:.1f} mm",
        facts={"option_values_mm": {label: n / 10 for label, n in options.values.items()}},
        level=rng.known_level or confusions.nearest_level(options.values.values()),
    )


def _readout_notes(figure: Caliper) -> Notes:
    mm, tick = divmod(int(10 * figure.reading), 10)
    witnesses = {"vernier_zero_tick": 0, "aligned_vernier_tick": tick}
    points = {name: CenterOf(figure.vernier_tick(index)) for name, index in witnesses.items()}
    return Notes(
        evidence=[
            Legible(figure.vernier_marks()),
            Legible(figure.main_tick(), near=figure.vernier_tick()),
            *map(Legible, figure.counted_marks()),
            Difference("0.1 mm", (figure.main_tick(mm), figure.main_tick(mm + 1)), share=0.1),
        ],
        facts={
            "main_mm": mm,
            "aligned_vernier_tick": tick,
            "resolution_mm": 0.1,
            "target_readout_mm": float(figure.reading),
        },
        render_map={"witness_points_px": points, **figure.notes().render_map},
    )


def _sharing(part: int, facts: Mapping[str, Any]) -> list[str]:
    """The options that share the reading's millimetres (0) or its tenths (1)."""
    reading = facts["main_mm"], facts["aligned_vernier_tick"]
    parts = {label: divmod(round(10 * mm), 10) for label, mm in facts["option_values_mm"].items()}
    return [label for label, other in parts.items() if other[part] == reading[part]]


with_options = caliper.but(
    sample=_with_options,
    notes=_readout_notes,
    levels=confusions.SPACINGS,
    usual=confusions.USUAL_SPACING,
    prompts="physics_vernier_caliper_v1.toml",
    params={
        "main_mm": Number("The whole millimetres of the reading.", 0, 99),
        "aligned_vernier_tick": Number("The vernier tick that lines up: the tenths.", 0, 9),
        "target_readout_mm": Number("The whole reading.", 0, 99.9, places=1),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
    shortcuts=[
        Shortcut("only the millimetres", partial(_sharing, 0), ceiling=1 / 2),
        Shortcut("only the tenths", partial(_sharing, 1), ceiling=1 / 2),
    ],
)


@with_options.task(program="physics.vernier_caliper_length_readout")
def length_readout_value(reading: Reading, cards: Cards[str]) -> Found:
    """Read the caliper and pick the option that shows its length."""
    mm, tick = reading.main_mm, reading.aligned
    conclusion = f"{mm} + 0.{tick} = {mm}.{tick} mm, which is option $label."
    return cards.matching(f"{mm}.{tick} mm".__eq__, conclusion, first=working.tenths(reading))
