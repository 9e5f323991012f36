"""Matching parabolas to their formulas."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenes.geometry.function_graph import Window
from scenes.geometry.parabolas import (
    Level,
    Parabola,
    Parabolas,
    random_parabolas,
    read_parabolas,
    unlisted_parabolas,
)
from scenes.meaning.search import redrawn
from scenes.meaning.words import added, listed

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
        shape = f"{curve.equation(expanded=plot.expanded)} has a = {a:g} and its vertex at {h, k}"
        verdict = f"that is {owners[curve]}" if curve in owners else "no curve has both"
        roles = [plot.letter(owners[curve])] if curve in owners else []
        text = f"{shape}: {verdict}.".replace("-", "−")
        steps.append(Step(text, f"**/equation[{index}]", *roles))
    names = sorted({owners[curve] for curve in plot.listed if curve in owners})
    steps.append(Step(f"The curves that are listed: {listed(names)}."))
    return Found(Answer("label_set", names), SetOf(BoxOf, map(plot.letter, names)), steps)


def _meetings(plot: Parabolas) -> dict[tuple[str, str], int]:
    pairs = combinations(sorted(plot.curves.items()), 2)
    return {(a, b): len(one.meets(other)) for (a, one), (b, other) in pairs}


def _in_view(facts: Mapping[str, Any]) -> list[int]:
    width, height = facts["window"]
    pairs = combinations((Parabola(*curve) for curve in facts["curves"].values()), 2)
    points = ((x, one.at(x)) for one, other in pairs for x in one.meets(other))
    return [sum(abs(x) <= width and abs(y) <= height for x, y in points)]


def _two_each(facts: Mapping[str, Any]) -> list[int]:
    return [len(facts["curves"]) * (len(facts["curves"]) - 1)]


def _meeting_out_of_view(rng: Draw, level: Level) -> Parabolas:
    def outcome(plot: Parabolas) -> int | None:
        total = sum(_meetings(plot).values())
        return total if _in_view(vars(plot)) < [total] < _two_each(vars(plot)) else None

    return redrawn(rng, lambda: unlisted_parabolas(rng, level), outcome)


@parabolas.task(
    asking(
        "The curves go on for ever beyond the grid. For each pair, count the points that the two "
        "share, in view or not. What is the total over all pairs?",
        "Take every pair of curves, and count the distinct real solutions of their two equations, "
        "including any outside the picture. What do those counts add up to?",
        "Over the whole plane, and not just the part shown, how many times do two of the curves "
        "meet? Count each pair separately, and a touch once.",
        answer="that total, as a whole number",
        annotation="the letter on each curve that meets another",
        example=[3, 8, 17, 52],
    ),
    sample=_meeting_out_of_view,
    levels=[Level(3 + 3 * i // 4, 0, Window(6 + (i + 1) // 2, 5 + i // 2)) for i in range(10)],
    shortcuts=[
        Shortcut("those in view", _in_view, ceiling=0.01),
        Shortcut("two for each pair", _two_each, ceiling=0.01),
    ],
    families=["counting", "formula_evaluation", "aggregation"],
)
def count_intersections(plot: Parabolas) -> Found:
    """Count where parabolas meet, beyond the picture too."""
    steps = [
        Step(f"{n} is {c.equation()}.", plot.letter(n)) for n, c in sorted(plot.curves.items())
    ]
    meetings, terms = _meetings(plot), []
    reasons = "no real root", "one root (it is linear, or a square)", "two roots"
    for count, reason in enumerate(reasons):
        if pairs := ["".join(pair) for pair, points in meetings.items() if points == count]:
            steps.append(Step(f"The difference of the equations has {reason} for {listed(pairs)}."))
            terms.append(f"{len(pairs)} × {count}")
    total = sum(meetings.values())
    steps.append(Step(f"The total is {added(terms, total)}."))
    met = sorted({name for pair, points in meetings.items() if points for name in pair})
    return Found(Answer("integer", total), SetOf(BoxOf, map(plot.letter, met)), steps)
