"""Questions about a vernier caliper. Readings are whole tenths of a millimetre."""

from fractions import Fraction

from scenes import Caliper, OptionCards, Rng, Sheet
from tasks.core import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Difference,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SegmentOf,
    pick_one,
    task,
)

LABELS = "ABCDEF"
USUAL_MM, POSSIBLE_MM = range(5, 45), range(100)

# Six options as (millimetre, tenths) slots. Every slot of either kind is shared by two or more.
_PATTERNS = (
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)),
    ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)),
    ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)),
)


@task(
    domain="physics",
    scene="vernier_caliper",
    prompts="physics_vernier_caliper_v1",
    params={
        "main_mm": Number("The whole millimetres of the reading.", 0, POSSIBLE_MM[-1]),
        "aligned_vernier_tick": Number("The vernier tick that lines up: the tenths.", 0, 9),
        "target_readout_mm": Number("The whole reading.", 0, POSSIBLE_MM[-1] + 0.9, places=1),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
)
def length_readout_value(rng: Rng, params: Params) -> Problem:
    """Read the caliper and pick the option that shows its length."""
    mm, tick = _pinned(params)
    options = pick_one(
        rng,
        confusable_readings(rng, mm, tick),
        LABELS,
        label=params.get("correct_option_letter"),
        where=lambda tenths: mm in (None, tenths // 10) and tick in (None, tenths % 10),
    )
    main_mm, aligned = divmod(options.correct, 10)
    caliper = Caliper(reading=Fraction(options.correct, 10))
    return Problem(
        figure=Sheet(caliper, options.cards(lambda tenths: f"{tenths / 10:.1f} mm")),
        answer=Answer("option_letter", options.label),
        annotation=BoxOf(OptionCards.card(options.label)),
        evidence=(
            Legible(caliper.vernier_marks()),
            Legible(caliper.main_tick(), near=caliper.vernier_tick()),
            *map(Legible, caliper.counted_marks()),
            Difference(
                "0.1 mm", (caliper.main_tick(main_mm), caliper.main_tick(main_mm + 1)), share=0.1
            ),
        ),
        facts={
            "main_mm": main_mm,
            "aligned_vernier_tick": aligned,
            "resolution_mm": 0.1,
            "target_readout_mm": options.correct / 10,
            "option_values_mm": {label: tenths / 10 for label, tenths in options.values.items()},
            "correct_option_letter": options.label,
        },
        render_map={
            "witness_points_px": {
                "vernier_zero_tick": CenterOf(caliper.vernier_tick(0)),
                "aligned_vernier_tick": CenterOf(caliper.vernier_tick(aligned)),
            },
            "tick_segments_px": {
                "main": Each(SegmentOf(caliper.main_tick())),
                "vernier": Each(SegmentOf(caliper.vernier_tick())),
            },
        },
    )


def confusable_readings(rng: Rng, mm: int | None, tick: int | None) -> list[int]:
    """Six readings with neighbouring millimetres and nearby tenths, one of which meets the pins."""
    while True:
        pattern = rng.choice(_PATTERNS)
        tenths = rng.sample(range(5), 3)
        # Without pins this member only fixes where the set lies; it is no likelier to be right.
        row, column = rng.choice(pattern)
        first = (rng.choice(USUAL_MM) if mm is None else mm) - row
        turn = (rng.below(10) if tick is None else tick) - tenths[column]
        readings = [10 * (first + i) + (tenths[j] + turn) % 10 for i, j in pattern]
        if all(r // 10 in (USUAL_MM if mm is None else POSSIBLE_MM) for r in readings):
            return readings


def _pinned(params: Params) -> tuple[int | None, int | None]:
    pins = params.get("main_mm"), params.get("aligned_vernier_tick")
    if "target_readout_mm" not in params:
        return pins
    target = params["target_readout_mm"]
    parts = divmod(round(float(target) * 10), 10)
    for name, pin, part in zip(("main_mm", "aligned_vernier_tick"), pins, parts, strict=True):
        if pin not in (None, part):
            raise ValueError(f"{name}={pin} conflicts with target_readout_mm={target}")
    return parts
