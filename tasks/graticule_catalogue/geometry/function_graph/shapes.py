"""Questions about whole curves: their turns, their integrals and how they are moved."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, NoAnswer, Posed, Shortcut, Step, Told, asking
from graticule_catalogue.geometry.function_graph.scene import (
    found_on,
    graph_in,
    graphs,
    settled,
    spoken_list,
)
from scenes.geometry.function_graph import (
    LEVELS,
    NAMES,
    FunctionGraph,
    Level,
    Values,
    Window,
    walk,
    with_new_curve,
)
from scenes.meaning.search import misleading
from scenes.meaning.words import listed, spoken_number


def _turning_values(values: Values, sign: int) -> list[int]:
    ys = [*values.values()]
    trios = zip(ys, ys[1:], ys[2:], strict=False)
    return [y for before, y, after in trios if sign * (y - before) > 0 < sign * (y - after)]


def _outermost(facts: Mapping[str, Any]) -> list[int]:
    """The highest point of each curve, or the lowest, added up."""
    extreme, names = max if facts["kind"] == "maxima" else min, facts["functions"].split(" and of ")
    return [sum(extreme(facts["curves"][name].values()) for name in names)]


def _with_extrema(rng: Draw, level: Level) -> Posed:
    """Of three curves, two are asked about, and of fewer just one."""
    names = sorted(rng.sample(NAMES[: level.curves], max(1, level.curves - 1)))
    sign, kind = rng.choice(((1, "maxima"), (-1, "minima")))

    def outcome(graph: FunctionGraph) -> int | None:
        turns = [_turning_values(graph.curves[name], sign) for name in names]
        return sum(map(sum, turns)) if all(turns) else None

    given = {"kind": Told(sign, kind), "functions": Told(names, " and of ".join(names))}
    words = {name: told.words for name, told in given.items()}
    answer = misleading(rng, outcome, lambda graph: _outermost(vars(graph) | words), level.window.x)
    return Posed(settled(rng, level, names[0], answer), given)


@graphs.task(
    asking(
        "Add up the y-values of all the local $kind of $functions. A curve's ends do not count.",
        "What is the sum of the y-coordinates of the local $kind of $functions, leaving out ends?",
        "Find all the local $kind of $functions, other than end points, and total their y-values.",
        answer="that sum, as an integer",
        example=[-7, 3, 12],
    ),
    sample=_with_extrema,
    shortcuts=[Shortcut("the highest or lowest point alone", _outermost, ceiling=0.03)],
    families=["filtering", "aggregation"],
)
def sum_of_extrema(graph: FunctionGraph, kind: int, functions: Sequence[str]) -> Found:
    """Add up the values of functions at their local maxima or minima."""
    turns = {name: _turning_values(graph.curves[name], kind) for name in functions}
    total, way = sum(map(sum, turns.values())), "down" if kind > 0 else "up"
    steps = [
        Step(f"{n} turns {way} at y = {spoken_list(ys)}.", graph.curve(n))
        for n, ys in turns.items()
    ]
    steps.append(Step(f"The sum is {spoken_number(total)}."))
    return found_on(Answer("integer", total), functions, steps)


def _ordinates(graph: FunctionGraph) -> list[int]:
    """Of the product of all the functions."""
    return [*map(math.prod, zip(*(ys.values() for ys in graph.curves.values()), strict=True))]


def _trapezia(graph: FunctionGraph) -> float:
    return sum(left + right for left, right in pairwise(_ordinates(graph))) / 2


def _rectangles(graph: FunctionGraph) -> list[int]:
    """The sum of the left ordinates, of the right ones, and of all."""
    heights = _ordinates(graph)
    return [sum(heights[:-1]), sum(heights[1:]), sum(heights)]


def _with_integrand(rng: Draw, level: Level) -> Posed:
    def outcome(graph: FunctionGraph) -> float | None:
        return None if (total := _trapezia(graph)) in _rectangles(graph) else total

    integrand = "·".join(f"{name}(x)" for name in NAMES[: level.curves])
    fields = {"integrand": integrand, "limits": f"−{level.window.x} to {level.window.x}"}
    return Posed(settled(rng, level, "f", outcome), prompt_fields=fields)


@graphs.task(
    asking(
        "Estimate the integral of $integrand from $limits by the trapezium rule, with strips of "
        "width 1.",
        "What does the trapezoidal rule with step 1 give for ∫ $integrand dx, from x = $limits?",
        "Using an ordinate at every integer from $limits, find the trapezium-rule value of the "
        "signed area under y = $integrand.",
        answer="that value exactly, as a number",
        example=[-7.5, 4, 21.5, 130],
    ),
    sample=_with_integrand,
    shortcuts=[Shortcut("rectangles", lambda facts: _rectangles(graph_in(facts)), ceiling=0.01)],
    families=["direct_retrieval", "aggregation", "formula_evaluation"],
)
def trapezium_rule(graph: FunctionGraph) -> Found:
    """Estimate the integral of a function, or of a product of functions, from their graphs."""
    steps = [
        Step(f"From the left, {name} is {spoken_list(ys.values())}.", graph.curve(name))
        for name, ys in graph.curves.items()
    ]
    first, *inner, last = heights = _ordinates(graph)
    if len(graph.curves) > 1:
        steps.append(Step(f"The products are {spoken_list(heights)}."))
    ends, rest, total = map(spoken_number, ((first + last) / 2, sum(inner), _trapezia(graph)))
    steps.append(Step(f"Half of the ends is {ends}, and the rest make {rest}: {total} in all."))
    return found_on(Answer("number", _trapezia(graph), tolerance=0), graph.curves, steps)


class Move(NamedTuple):
    """As in g(x) = a·f(bx + c) + d."""

    a: int
    b: int
    c: int
    d: int


class Moving(NamedTuple):
    graph: Level
    stretches: tuple[int, ...]  # what a may be
    flips: tuple[int, ...]  # what b may be
    shift: int  # the largest c
    ends: bool  # both curves are seen from end to end

    def __str__(self) -> str:
        ends = "Both ends of f and g show" if self.ends else "The curves' ends do not correspond"
        return f"{self.graph} {ends}; a is in {self.stretches} and b in {self.flips}."


_STRETCHES, _FLIPS, _FARTHEST = (1, -1, 2, -2), (1, -1), 6


def _moves(graph: FunctionGraph) -> Iterator[Move]:
    """All that take f onto g, wherever both are drawn."""
    f, g = graph.curves["f"], graph.curves["g"]
    for a, b, c in product(_STRETCHES, _FLIPS, range(-_FARTHEST, _FARTHEST + 1)):
        gaps = [y - a * f[b * x + c] for x, y in g.items() if b * x + c in f]
        if len(gaps) >= max(4, len(g) - _FARTHEST) and len(set(gaps)) == 1:
            yield Move(a, b, c, gaps[0])


def _moved(rng: Draw, level: Moving) -> FunctionGraph:
    (width, height), shifts = level.graph.window, range(-level.shift, level.shift + 1)
    a, b = rng.choice(level.stretches), rng.choice(level.flips)
    c, d = rng.choice([c for c in shifts if c]), rng.decide((-2, -1, 0, 1, 2))
    reach = width - level.shift if level.ends else width + level.shift
    top, steepest = (height - 3) // abs(a), max(2, level.graph.steepest // abs(a))
    while True:
        whole = walk(rng, range(-reach, reach + 1), top, steepest)
        xs = range(-width, width + 1)
        f = {x: whole[x] for x in xs if x in whole}
        g = {x: a * whole[b * x + c] + d for x in xs if b * x + c in whole}
        graph = FunctionGraph(level.graph.window, {"f": f, "g": g})
        if graph.is_clear and len([*_moves(graph)]) == 1:
            break
    return with_new_curve(rng, graph, "h", level.graph) if level.graph.curves > 2 else graph


def _shifted_back(facts: Mapping[str, Any]) -> list[list[int]]:
    return [[a, b, -c, d] for a, b, c, d in _moves(graph_in(facts))]


def _by_intercepts(facts: Mapping[str, Any]) -> list[list[int]]:
    """All is right but d, which is taken from the y-axis as if there were no c."""
    f, g = ((graph := graph_in(facts)).curves[name] for name in "fg")
    return [[a, b, c, g[0] - a * f[0]] for a, b, c, _ in _moves(graph)]


_FORM = (
    "g(x) = a·f(bx + c) + d wherever both sides are drawn, which is at four or more whole values "
    "of x. Here a is ±1 or ±2, b is ±1, and c and d are integers from −6 to 6"
)


@graphs.task(
    asking(
        f"It is known that {_FORM}. Find a, b, c and d.",
        f"The curve g is a transformation of f: {_FORM}. What are the four numbers?",
        f"Which a, b, c and d give {_FORM}?",
        answer="the list [a, b, c, d]",
        annotation="the curves f and g",
        example=[[1, 1, -2, 3], [-1, 1, 4, 0], [2, -1, 1, -1]],
    ),
    sample=_moved,
    levels=[
        Moving(Level(2, Window(5, 5), 2), (1,), (1,), 2, True),
        Moving(LEVELS[2], (1, -1), (1,), 3, True),
        Moving(LEVELS[3], (1, -1), _FLIPS, 3, True),
        Moving(LEVELS[4], (1, -1), _FLIPS, 4, True),
        Moving(LEVELS[4], (1, -1), _FLIPS, 3, False),
        Moving(LEVELS[6]._replace(curves=2), _STRETCHES, _FLIPS, 3, True),
        Moving(LEVELS[6]._replace(curves=2), _STRETCHES, _FLIPS, 4, False),
        *(Moving(LEVELS[i], _STRETCHES, _FLIPS, min(i - 3, 6), False) for i in (7, 8, 9)),
    ],
    shortcuts=[
        Shortcut("c the wrong way", _shifted_back, ceiling=0.01),
        Shortcut("d from the intercepts", _by_intercepts, ceiling=0.2),  # one of five
    ],
    families=["transformation", "matching"],
)
def transformation(graph: FunctionGraph) -> Found:
    """Find the stretch, reflections and shifts that take one graph onto another."""
    if len(moves := [*_moves(graph)]) != 1:
        raise NoAnswer(f"{len(moves)} transformations fit")
    (a, b, c, d), f, g = moves[0], graph.curves["f"], graph.curves["g"]
    xs = [x for x in g if b * x + c in f][:3]
    source = listed(f"({b * x + c}, {f[b * x + c]})" for x in xs)
    image = listed(f"({x}, {g[x]})" for x in xs)
    roles = graph.curve("f"), graph.curve("g")
    steps = [
        f"Matching the curves' shapes, {source} on f go to {image} on g.",
        f"Their order is {'kept' if b > 0 else 'reversed'}, so b = {b}; then c = {c}.",
        f"Each rise is multiplied by a = {a}, which leaves a shift of d = {d}.",
    ]
    solution = (Step(step.replace("-", "−"), *roles) for step in steps)
    return found_on(Answer("integer_list", moves[0]), "fg", solution)
