"""Questions that evaluate functions, or solve for x."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, Posed, Shortcut, Step, Told, asking
from graticule_catalogue.geometry.function_graph.scene import (
    found_on,
    graph_in,
    graphs,
    settled,
    spoken_list,
)
from scenes.geometry.function_graph import LEVELS, NAMES, FunctionGraph, Level, Values
from scenes.meaning.words import listed, plural, spoken_number


class Compound(NamedTuple):
    graph: Level
    terms: int

    def __str__(self) -> str:
        return f"{self.graph} Functions in the expression: {self.terms}."


def _orbit(graph: FunctionGraph, names: Sequence[str], start: int) -> list[int]:
    values = [start]
    for name in names:
        values.append(graph.curves[name][values[-1]])
    return values


def _parsed(words: str) -> tuple[list[str], int]:
    """The functions in an expression, from the left, and its one number."""
    (number,) = re.findall(r"-?\d+", words.replace("−", "-"))
    return re.findall(f"[{NAMES}]", words), int(number)


def _outside_in(facts: Mapping[str, Any]) -> list[int]:
    """Names that read the same both ways have no wrong order."""
    names, start = _parsed(facts["nest"])
    return _orbit(graph_in(facts), names, start)[-1:] if names != names[::-1] else []


def _one_reading(facts: Mapping[str, Any]) -> list[int]:
    names, start = _parsed(facts["nest"])
    return [graph_in(facts).curves[names[0]][start]]


def _nested(rng: Draw, level: Compound) -> Posed:
    """No reading is needed twice."""
    names = [rng.choice(NAMES[: level.graph.curves]) for _ in range(level.terms)]
    start = rng.integer(-level.graph.window.x, level.graph.window.x)

    def outcome(graph: FunctionGraph) -> int | None:
        *inputs, last = _orbit(graph, names, start)
        return last if len({*zip(names, inputs, strict=True)}) == len(names) else None

    words = "(".join([*names[::-1], spoken_number(start)]) + ")" * len(names)
    graph = settled(rng, level.graph, names[-1], outcome)
    return Posed(graph, {"nest": Told((names, start), words)})


@graphs.task(
    asking(
        "What is $nest?",
        "Use the graph to evaluate $nest.",
        "Working from the inside out, find the value of $nest.",
        answer="that value, as an integer",
        example=[-3, 0, 2, 4],
    ),
    sample=_nested,
    levels=[*map(Compound, LEVELS, (2, 3, 3, 4, 5, 6, 7, 8, 10, 12))],
    shortcuts=[
        Shortcut("from the outside in", _outside_in, ceiling=0.1),
        Shortcut("the outermost function alone", _one_reading, ceiling=0.12),
    ],
    families=["direct_retrieval", "state_update"],
)
def composition(graph: FunctionGraph, nest: tuple[Sequence[str], int]) -> Found:
    """Evaluate nested functions from their graphs."""
    values = _orbit(graph, *nest)
    steps = (
        Step(f"{name}({spoken_number(x)}) = {spoken_number(y)}.", graph.curve(name))
        for name, (x, y) in zip(nest[0], pairwise(values), strict=True)
    )
    return found_on(Answer("integer", values[-1]), nest[0], steps)


Condition = tuple[str, int]  # a function, and the value that it must take


def _solutions(graph: FunctionGraph, conditions: Iterable[Condition]) -> list[int]:
    return sorted({x for name, k in conditions for x, y in graph.curves[name].items() if y == k})


def _on_the_axis(facts: Mapping[str, Any]) -> list[list[int]]:
    curves = (values for name, values in facts["curves"].items() if name in facts["equation"])
    return [sorted({int(x) for values in curves for x, y in values.items() if y == 0})]


def _with_equation(rng: Draw, level: Compound) -> Posed:
    """Each factor has a root, and no curve passes a factor's level between grid lines."""
    top, names = level.graph.window.y - 2, rng.shuffled(NAMES[: level.graph.curves])
    heights = rng.sample((k for k in range(-top, top + 1) if k or level.terms > 1), level.terms)
    conditions = [(names[i % len(names)], k) for i, k in enumerate(heights)]

    def outcome(graph: FunctionGraph) -> list[int] | None:
        solvable = all(_solutions(graph, [condition]) for condition in conditions)
        return _solutions(graph, conditions) if solvable else None

    factors = (
        f"({name}(x) {'−+'[k < 0]} {abs(k)})" if k else f"{name}(x)" for name, k in conditions
    )
    words = " · ".join(factors) + " = 0"
    if level.terms == 1:
        words = f"{names[0]}(x) = {spoken_number(heights[0])}"
    graph = settled(rng, level.graph, names[0], outcome, heights)
    return Posed(graph, {"equation": Told(conditions, words)})


@graphs.task(
    asking(
        "Find every x in the graph, ends included, for which $equation. All are integers.",
        "Solve $equation across the whole graph, ends included. Each root is an integer.",
        "The roots of $equation are integers. List those in the range shown, ends included.",
        answer="the list of those x in increasing order, each once",
        example=[[-3, 1], [2], [-4, 0, 3]],
    ),
    sample=_with_equation,
    shortcuts=[Shortcut("where the curves meet the x-axis", _on_the_axis, ceiling=0.01)],
    levels=[*map(Compound, LEVELS, (1, 1, 1, 2, 2, 2, 3, 3, 4, 4))],
    families=["filtering", "logical_composition"],
)
def roots(graph: FunctionGraph, equation: Sequence[Condition]) -> Found:
    """List the roots of an equation from the graphs of its functions."""
    steps = [Step("A product is zero where any factor is.")] if len(equation) > 1 else []
    for name, k in equation:
        xs = spoken_list(_solutions(graph, [(name, k)]))
        steps.append(Step(f"{name} meets y = {spoken_number(k)} at x = {xs}.", graph.curve(name)))
    steps.append(Step(f"So x is {spoken_list(_solutions(graph, equation))}."))
    return found_on(Answer("integer_list", _solutions(graph, equation)), dict(equation), steps)


def _ordered(graph: FunctionGraph, names: Sequence[str], gap: int = 1) -> list[int]:
    """Where each function is at least `gap` below the next."""
    curves = [graph.curves[name] for name in names]
    return [x for x in curves[0] if all(low[x] + gap <= high[x] for low, high in pairwise(curves))]


def _not_strictly(facts: Mapping[str, Any]) -> list[list[int]]:
    return [_ordered(graph_in(facts), re.findall(f"[{NAMES}]", facts["inequality"]), 0)]


def _with_inequality(rng: Draw, level: Level) -> Posed:
    """Two curves touch somewhere that matters. All but the first leave a twin room to differ."""
    names, half = rng.shuffled(NAMES[: level.curves]), level.window.x

    def outcome(graph: FunctionGraph) -> list[int] | None:
        xs, room = _ordered(graph, names), len(_ordered(graph, names[1:]))
        fair = room > half and xs != _ordered(graph, names, 0)
        return xs if fair and half // 2 <= len(xs) <= half + 2 else None

    words = " < ".join(f"{name}(x)" for name in names)
    return Posed(settled(rng, level, names[0], outcome), {"inequality": Told(names, words)})


@graphs.task(
    asking(
        "For which integers x in the graph, ends included, is $inequality?",
        "List every integer x that is shown, counting both ends, at which $inequality strictly.",
        "Find all the integer solutions of $inequality across the graph, its ends included.",
        answer="the list of those x in increasing order",
        example=[[-3, -2, 1], [0, 1, 2, 4], [-4, 3]],
    ),
    sample=_with_inequality,
    levels=[level._replace(curves=max(2, level.curves)) for level in LEVELS],
    shortcuts=[Shortcut("equal values too", _not_strictly, ceiling=0.01)],
    families=["comparison", "filtering"],
)
def inequality(graph: FunctionGraph, inequality: Sequence[str]) -> Found:
    """List the whole numbers at which functions are in a given order."""
    steps = []
    for a, b in pairwise(inequality):
        text = f"{a} is below {b} at x = {spoken_list(_ordered(graph, (a, b)))}."
        steps.append(Step(text, graph.curve(a), graph.curve(b)))
    xs = _ordered(graph, inequality)
    steps.append(Step(f"So the inequality holds at {spoken_list(xs)}."))
    return found_on(Answer("integer_list", xs), inequality, steps)


def _preimage(values: Values, targets: Counter[float]) -> Counter[float]:
    """Where a curve takes some values, with how often. n + ½ is anywhere between n and n + 1.

    That is enough to go on from, since no curve turns between whole values.
    """
    found = Counter[float]()
    for target, count in targets.items():
        found.update({x: count for x, y in values.items() if y == target})
        for x, onward in pairwise(values):
            if (values[x] - target) * (values[onward] - target) < 0:
                found[x + 0.5] += count
    return found


def _unwound(graph: FunctionGraph, names: Sequence[str], value: int) -> list[Counter[float]]:
    """What each function must be given, from the outermost in."""
    layers = [Counter[float]([value])]
    for name in names:
        layers.append(_preimage(graph.curves[name], layers[-1]))
    return layers[1:]


def _outer_roots(facts: Mapping[str, Any]) -> list[int]:
    names, value = _parsed(facts["equation"])
    return [_unwound(graph_in(facts), names[:1], value)[0].total()]


def _with_nested_equation(rng: Draw, level: Compound) -> Posed:
    names = (rng.shuffled(NAMES[: level.graph.curves]) * level.terms)[: level.terms]
    value = rng.integer(2 - level.graph.window.y, level.graph.window.y - 2)

    def outcome(graph: FunctionGraph) -> int | None:
        outer, *_, inner = (layer.total() for layer in _unwound(graph, names, value))
        return inner if 1 < outer != inner >= level.graph.window.x // 4 * level.terms else None

    words = f"{'('.join(names)}(x{')' * len(names)} = {spoken_number(value)}"
    graph = settled(rng, level.graph, names[-1], outcome)
    return Posed(graph, {"equation": Told((names, value), words)})


@graphs.task(
    asking(
        "How many real x in the graph, ends included, satisfy $equation, integer or not?",
        "Count all the distinct real solutions of $equation in the graph, its ends included.",
        "Over the whole range shown, ends included, how many different real roots has $equation?",
        answer="that count, as a whole number",
        example=[3, 6, 11, 28],
    ),
    sample=_with_nested_equation,
    levels=[*map(Compound, LEVELS, (2, 2, 2, 2, 2, 3, 3, 3, 4, 5))],
    shortcuts=[Shortcut("the outermost function alone", _outer_roots, ceiling=0.01)],
    families=["counting", "state_update", "aggregation"],
)
def count_solutions(graph: FunctionGraph, equation: tuple[Sequence[str], int]) -> Found:
    """Count the real solutions of an equation in nested functions."""

    def spoken(x: float, count: int) -> str:
        low, high = spoken_number(math.floor(x)), spoken_number(math.ceil(x))
        return f"x = {low}" if low == high else f"{plural(count, 'point')} in ({low}, {high})"

    layers, steps = _unwound(graph, *equation), [Step("Work from the outside in.")]
    wanted = spoken_number(equation[1])
    for name, layer in zip(equation[0], layers, strict=True):
        places = listed(spoken(x, count) for x, count in sorted(layer.items()))
        steps.append(Step(f"{name} takes {wanted} at {places}.", graph.curve(name)))
        wanted = "one of those values"
    steps.append(Step(f"Those are the solutions, {layers[-1].total()} in all."))
    return found_on(Answer("integer", layers[-1].total()), equation[0], steps)
