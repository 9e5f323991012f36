"""Questions about a flat shape that is made of rectangles and trapezia."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.geometry import profile
from scenes.geometry.profile import LEVELS, Level, Profile, random_profile, with_height_varied
from scenes.meaning.search import replaced
from scenes.meaning.words import added, listed, spoken_number
from scenes.parts.dimensions import dimension_role

SCENE = [
    "The shaded shape is not drawn to scale. Edges that look horizontal or vertical are so, and "
    "corners on one thin extension line are exactly in line.",
    "This sketch of a flat plate is not to scale. Each mark gives the distance between two thin "
    "extension lines, which are horizontal or vertical, as is every edge that looks so.",
    "A shape is dimensioned between the horizontal and vertical lines through its corners. Edges "
    "that appear to lie along such a line do. The drawing is not to scale.",
]
shape = SceneKind(
    "geometry",
    "composite_shape",
    reread=profile.read_profile,
    levels=LEVELS,
    prompts={"scene": SCENE},
    families=["aggregation", "spatial_relations", "formula_evaluation"],
)


@shape.task(
    asking(
        "What is the area of the shape, in $unit²?",
        "Work out the shaded area in $unit².",
        "How many $unit² does the shape cover?",
        answer="the area as an exact number, with no unit",
        annotation="the shape, without its dimension marks",
        example=[48, 130.5, 275],
    ),
    sample=partial(profile.any_profile, "flat"),
    shortcuts=[Shortcut("measuring", profile.measuring(lambda p: sum(p.areas())), ceiling=0.05)],
)
def area(plate: Profile) -> Found:
    """Find the area of a composite shape from its dimension marks."""
    areas = plate.areas()
    working = added([*map(spoken_number, areas)], spoken_number(sum(areas)))
    last = Step(f"Each area is height times mean width: {working} {plate.unit}².", plate.OUTLINE)
    answer = Answer("number", sum(areas), f"{plate.unit}²", 0)
    return Found(answer, solution=[plate.heights(), plate.widths(), last])


def _with_unknown(rng: Draw, level: Level) -> Profile:
    """One height is replaced by x, on which the area depends."""

    def hiding(plate: Profile, index: int) -> Profile:
        spans = replaced(plate.up.spans, index, plate.up.spans[index]._replace(length=None))
        return replace(plate, up=replace(plate.up, spans=spans), area=Fraction(sum(plate.areas())))

    while True:
        plate, index = random_profile(rng, level), rng.below(level.layers)
        if sum((hidden := hiding(plate, index)).areas(1)) != sum(hidden.areas(0)):
            layer = plate.up.spans[index].start
            return hiding(with_height_varied(rng, plate, layer, afresh=True), index)


def _measured_x(facts: Mapping[str, Any]) -> list[Any]:
    spans = facts["up"]["spans"]
    index = [length for _, _, length in spans].index(None)
    return profile.measuring(lambda plate: plate.up.spans[index].length)(facts)


@shape.task(
    asking(
        "The shape's area is printed with it. Find the length x, in $unit.",
        "Use the area that the figure gives to work out x, in $unit.",
        "For what value of x, in $unit, does the shape have the area that is stated?",
        answer="the value of x, as a number with no unit",
        annotation="the letter x on its dimension line",
        example=[3, 8, 14, 21],
    ),
    sample=_with_unknown,
    shortcuts=[Shortcut("measuring", _measured_x, ceiling=0.16)],
)
def missing_length(plate: Profile) -> Found:
    """Find the one length that is not given, from a composite shape's area."""
    index = [span.length for span in plate.up.spans].index(None)
    role, fixed, grown = f"{dimension_role(f'up-{index}')}/value", plate.areas(0), plate.areas(1)
    rates = [after - before for before, after in zip(fixed, grown, strict=True)]
    x = ((plate.area or 0) - sum(fixed)) / Fraction(sum(rates))
    equation = f"{_linear(sum(rates), sum(fixed))} = {spoken_number(plate.area)}"
    steps = [
        plate.heights(),
        plate.widths(),
        Step(f"Their areas are {listed(map(_linear, rates, fixed))}.", plate.OUTLINE),
        Step(f"Together {equation}, so x = {spoken_number(x)}.", role),
    ]
    return Found(Answer("number", x, plate.unit, 0), BoxOf(role), steps)


def _linear(rate: Fraction | int, fixed: Fraction | int) -> str:
    terms = [f"{spoken_number(rate)}x" if rate else "", spoken_number(fixed) if fixed else ""]
    return " + ".join(filter(None, terms)).replace("+ −", "− ")
