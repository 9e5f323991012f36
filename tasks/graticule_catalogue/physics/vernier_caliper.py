"""Questions about a vernier caliper. Readings are whole tenths of a millimetre."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Difference,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SegmentOf,
    Shortcut,
    Step,
    VernierReader,
    pick_one,
    task,
)
from graticule_catalogue.physics.caliper_readings import (
    aligned_tick,
    corrected_length,
    least_count,
    measured_length,
)
from scenes import Caliper, OptionCards, Rng, Sheet

# The registry looks here first for this scene's tasks.
__all__ = [
    "aligned_tick",
    "corrected_length",
    "least_count",
    "length_readout_value",
    "measured_length",
]

LABELS = "ABCDEF"
USUAL_MM, POSSIBLE_MM = range(5, 45), range(100)

# Six options as (millimetre, tenths) slots. Every slot of either kind is shared by two or more.
_PATTERNS = (
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)),
    ((0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)),
    ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)),
)


class _Spread(NamedTuple):
    """How close the options lie."""

    description: str
    mm_apart: int
    tenths: tuple[int, ...]  # three of these are used, all moved round by one amount
    moved: bool = True


_USUAL = _Spread("", 1, (0, 1, 2, 3, 4))
_LEVELS = (
    _Spread("Options differ by 5 mm, and by at least 0.3 mm in their tenths.", 5, (0, 3, 6)),
    _Spread("Options differ by 2 mm, and by at least 0.3 mm in their tenths.", 2, (0, 3, 6)),
    _Spread("Options differ by 1 mm, and by at least 0.2 mm in their tenths.", 1, (0, 2, 4)),
    _Spread("Options differ by 1 mm, and have neighbouring tenths.", 1, (0, 1, 2)),
    _Spread(
        "As 4, with tenths of 9, 0 and 1, so that the zero all but meets a tick.",
        1,
        (9, 0, 1),
        moved=False,
    ),
)


def _sharing(part: int) -> Callable[[Mapping[str, Any]], list[str]]:
    """The options that share the reading's millimetres (0) or its tenths (1)."""

    def labels(facts: Mapping[str, Any]) -> list[str]:
        own = facts["main_mm"], facts["aligned_vernier_tick"]
        parts = {k: divmod(round(10 * mm), 10) for k, mm in facts["option_values_mm"].items()}
        return [label for label, other in parts.items() if other[part] == own[part]]

    return labels


@task(
    domain="physics",
    scene="vernier_caliper",
    prompts="physics_vernier_caliper_v1.toml",
    params={
        "main_mm": Number("The whole millimetres of the reading.", 0, POSSIBLE_MM[-1]),
        "aligned_vernier_tick": Number("The vernier tick that lines up: the tenths.", 0, 9),
        "target_readout_mm": Number("The whole reading.", 0, POSSIBLE_MM[-1] + 0.9, places=1),
        "correct_option_letter": Choice("The label of the right option.", tuple(LABELS)),
    },
    levels=[level.description for level in _LEVELS],
    own_mix=True,
    program="physics.vernier_caliper_length_readout",
    reader=VernierReader(Caliper.main_tick(), Caliper.vernier_tick(), unit="mm"),
    shortcuts=[
        Shortcut("only the millimetres", _sharing(0), ceiling=1 / 2),
        Shortcut("only the tenths", _sharing(1), ceiling=1 / 2),
    ],
    families=["formula_evaluation"],
)
def length_readout_value(rng: Draw, params: Params) -> Problem:
    """Read the caliper and pick the option that shows its length."""
    mm, tick = _pinned(params)
    options = pick_one(
        rng,
        confusable_readings(rng, params["level"], mm, tick),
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
        solution=[*_worked(main_mm, aligned, options.label)],
        fitting=options.where(lambda tenths: tenths == 10 * caliper.reading),
        level=params["level"] or _nearest_level({value % 10 for value in options.values.values()}),
    )


def _nearest_level(tenths: set[int]) -> int:
    """For options that are a millimetre apart."""
    if tenths <= set(_LEVELS[4].tenths):
        return 5
    return 4 if any((digit + 1) % 10 in tenths for digit in tenths) else 3


def _worked(mm: int, tick: int, label: str) -> Iterator[Step]:
    zero, place = (
        Caliper.vernier_tick(0),
        f"between {mm} and {mm + 1} mm" if tick else f"at {mm} mm",
    )
    yield Step(f"The vernier's zero is {place} on the main scale.", zero, Caliper.main_tick(mm))
    aligned = f"Vernier tick {tick} lines up with a main-scale tick, which adds 0.{tick} mm."
    yield Step(aligned, Caliper.vernier_tick(tick))
    yield Step(
        f"{mm} + 0.{tick} = {mm}.{tick} mm, which is option {label}.", OptionCards.card(label)
    )


def confusable_readings(rng: Rng, level: int | None, mm: int | None, tick: int | None) -> list[int]:
    """Six readings as close as the level asks, one of which meets the pins."""
    spread = _LEVELS[level - 1] if level else _USUAL
    while True:
        pattern = rng.choice(_PATTERNS)
        tenths = rng.sample(spread.tenths, 3)
        # Without pins this member only fixes where the set lies; it is no likelier to be right.
        row, column = rng.choice(pattern)
        first = (rng.choice(USUAL_MM) if mm is None else mm) - row * spread.mm_apart
        turn = (rng.below(10) if tick is None else tick) - tenths[column]
        turn *= spread.moved or (tick is not None and tick not in tenths)
        if tick not in (None, (tenths[column] + turn) % 10):
            continue
        readings = [
            10 * (first + i * spread.mm_apart) + (tenths[j] + turn) % 10 for i, j in pattern
        ]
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
