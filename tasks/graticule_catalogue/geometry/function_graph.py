"""Questions about the graphs of functions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
)
from graticule.authoring.found import NoAnswer
from scenes.geometry import function_graph
from scenes.geometry.function_graph import (
    LEVELS,
    NAMES,
    FunctionGraph,
    Level,
    Values,
    random_graph,
    redrawn,
    walk,
)
from scenes.meaning.search import misleading, until, varied
from scenes.meaning.words import listed, spoken_number

SCENE = [
    "Each function in the graph has an integer value at every integer x, and turns only there.",
    "Every curve shown meets each upright grid line exactly at a grid point, and between two such "
    "lines it only rises or only falls.",
    "The graph shows functions whose values at integer x are integers, and whose turning points "
    "all lie on grid points.",
]
graphs = SceneKind(
    "geometry",
    "function_graph",
    reread=function_graph.read_graph,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["each curve that the question names"]},
)


def _settled(
    rng: Draw,
    level: Level,
    name: str,
    answer: Callable[[FunctionGraph], Any],
    stops: Collection[int] = (),
) -> FunctionGraph:
    """A graph whose `answer` is not None. A twin redraws one curve until it has another."""
    graph = until(lambda: random_graph(rng, level, stops), lambda drawn: answer(drawn) is not None)
    return varied(rng, graph, lambda last: redrawn(rng, last, name, level, stops), answer)


def _found(answer: Answer, names: Iterable[str], steps: Iterable[Step]) -> Found:
    return Found(answer, SetOf(BoxOf, map(FunctionGraph.curve, sorted({*names}))), steps)


def _numbers(values: Iterable[int]) -> str:
    return listed(map(spoken_number, values))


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


def _nested(rng: Draw, level: Compound) -> Posed:
    """No reading is needed twice."""
    names = [rng.choice(NAMES[: level.graph.curves]) for _ in range(level.terms)]
    start = rng.integer(-level.graph.window.x, level.graph.window.x)

    def outcome(graph: FunctionGraph) -> int | None:
        *inputs, last = _orbit(graph, names, start)
        return last if len({*zip(names, inputs, strict=True)}) == len(names) else None

    words = "(".join([*names[::-1], spoken_number(start)]) + ")" * len(names)
    return Posed(
        _settled(rng, level.graph, names[-1], outcome), {"nest": Told((names, start), words)}
    )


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
    families=["direct_retrieval", "state_update"],
)
def composition(graph: FunctionGraph, nest: tuple[Sequence[str], int]) -> Found:
    """Evaluate nested functions from their graphs."""
    values = _orbit(graph, *nest)
    steps = (
        Step(f"{name}({spoken_number(x)}) = {spoken_number(y)}.", graph.curve(name))
        for name, (x, y) in zip(nest[0], pairwise(values), strict=True)
    )
    return _found(Answer("integer", values[-1]), nest[0], steps)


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
    graph = _settled(rng, level.graph, names[0], outcome, heights)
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
        xs = _numbers(_solutions(graph, [(name, k)]))
        steps.append(Step(f"{name} meets y = {spoken_number(k)} at x = {xs}.", graph.curve(name)))
    steps.append(Step(f"So x is {_numbers(_solutions(graph, equation))}."))
    return _found(Answer("integer_list", _solutions(graph, equation)), dict(equation), steps)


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
    return Posed(_settled(rng, level, names[0], answer), given)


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
        Step(f"{n} turns {way} at y = {_numbers(ys)}.", graph.curve(n)) for n, ys in turns.items()
    ]
    steps.append(Step(f"The sum is {spoken_number(total)}."))
    return _found(Answer("integer", total), functions, steps)


def _ordered(graph: FunctionGraph, names: Sequence[str]) -> list[int]:
    curves = [graph.curves[name] for name in names]
    return [x for x in curves[0] if all(low[x] < high[x] for low, high in pairwise(curves))]


def _with_inequality(rng: Draw, level: Level) -> Posed:
    names = rng.shuffled(NAMES[: level.curves])

    def outcome(graph: FunctionGraph) -> list[int] | None:
        xs = _ordered(graph, names)
        return xs if level.window.x // 2 <= len(xs) <= level.window.x + 2 else None

    words = " < ".join(f"{name}(x)" for name in names)
    return Posed(_settled(rng, level, names[0], outcome), {"inequality": Told(names, words)})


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
    families=["comparison", "filtering"],
)
def inequality(graph: FunctionGraph, inequality: Sequence[str]) -> Found:
    """List the whole numbers at which functions are in a given order."""
    steps = []
    for a, b in pairwise(inequality):
        text = f"{a} is below {b} at x = {_numbers(_ordered(graph, (a, b)))}."
        steps.append(Step(text, graph.curve(a), graph.curve(b)))
    xs = _ordered(graph, inequality)
    steps.append(Step(f"So the inequality holds at {_numbers(xs)}."))
    return _found(Answer("integer_list", xs), inequality, steps)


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
            return redrawn(rng, graph, "h", level.graph) if level.graph.curves > 2 else graph


_FORM = (
    "g(x) = a·f(bx + c) + d wherever both sides are drawn, where a is ±1 or ±2, b is ±1, and c "
    "and d are integers from −6 to 6"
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
        Moving(Level(2, function_graph.Window(5, 5), 2), (1,), (1,), 2, True),
        Moving(LEVELS[2], (1, -1), (1,), 3, True),
        Moving(LEVELS[3], (1, -1), _FLIPS, 3, True),
        Moving(LEVELS[4], (1, -1), _FLIPS, 4, True),
        Moving(LEVELS[4], (1, -1), _FLIPS, 3, False),
        Moving(LEVELS[6]._replace(curves=2), _STRETCHES, _FLIPS, 3, True),
        Moving(LEVELS[6]._replace(curves=2), _STRETCHES, _FLIPS, 4, False),
        *(Moving(LEVELS[i], _STRETCHES, _FLIPS, min(i - 3, 6), False) for i in (7, 8, 9)),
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
    return _found(Answer("integer_list", moves[0]), "fg", solution)
