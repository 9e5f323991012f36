"""Matching parabolas to their formulas."""

from collections.abc import Mapping
from typing import Any

from graticule import Answer, BoxOf, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenes.geometry.function_graph import Window
from scenes.geometry.parabolas import Level, Parabolas, random_parabolas, read_parabolas
from scenes.meaning.words import listed

SCENE = [
    "Each parabola bears its letter, and has its vertex on a grid point. Its x² term is ±1, "
    "±0.5 or ±0.25 times x².",
    "The lettered curves are parabolas with vertices on grid points, and with leading coefficients "
    "of ±1, ±0.5 or ±0.25.",
    "Every curve on this grid is y = a(x − h)² + k, with whole h and k, and with a equal to ±1, "
    "±0.5 or ±0.25. A letter names the curve that it lies on.",
]
LEVELS = [
    Level(2, 2, Window(5, 4)),
    Level(3, 2, Window(5, 5)),
    Level(3, 3, Window(6, 5)),
    Level(4, 3, Window(6, 5)),
    Level(5, 4, Window(6, 5)),
    Level(5, 4, Window(8, 6), expanded=True),
    Level(6, 5, Window(9, 7), expanded=True),
    Level(7, 6, Window(10, 8), expanded=True),
    Level(9, 8, Window(11, 9), expanded=True),
    Level(10, 10, Window(11, 9), expanded=True),
]
parabolas = SceneKind(
    "geometry",
    "parabolas",
    sample=random_parabolas,
    reread=read_parabolas,
    levels=LEVELS,
    prompts={"scene": SCENE},
)


def _by_vertex(facts: Mapping[str, Any]) -> list[list[str]]:
    vertices = [vertex for _, *vertex in facts["listed"]]
    return [[name for name, (_, *vertex) in facts["curves"].items() if vertex in vertices]]


@parabolas.task(
    asking(
        "Which curves have their exact equation in the list on the right? There may be none.",
        "A listed equation may fit a curve exactly, or may fit none. Which curves are listed?",
        "Find all the curves, if any, whose equations are among those beside the graph.",
        answer="the list of those curves' letters (empty if there is none)",
        annotation="the letter on each of those curves",
        example=[["A"], ["B", "C"], ["A", "D", "E"]],
    ),
    shortcuts=[Shortcut("the vertices alone", _by_vertex, ceiling=0.1)],
    families=["matching", "formula_evaluation"],
)
def listed_curves(plot: Parabolas) -> Found:
    """Find the parabolas whose equations are in a list."""
    owners, steps = {curve: name for name, curve in plot.curves.items()}, []
    for index, curve in enumerate(plot.listed):
        a, h, k = curve
        shape = (
            f"{curve.equation(expanded=plot.expanded)} has a = {a:g} and its vertex at ({h}, {k})"
        )
        verdict = f"that is {owners[curve]}" if curve in owners else "no curve has both"
        roles = [plot.letter(owners[curve])] if curve in owners else []
        steps.append(
            Step(f"{shape}: {verdict}.".replace("-", "−"), f"**/equation[{index}]", *roles)
        )
    names = sorted({owners[curve] for curve in plot.listed if curve in owners})
    steps.append(Step(f"The curves that are listed: {listed(names)}."))
    return Found(Answer("label_set", names), SetOf(BoxOf, map(plot.letter, names)), steps)
