"""Questions about motion along a line. The prompt never says which kind of graph is shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import combinations, pairwise, product
from string import ascii_uppercase
from typing import Any

import numpy as np

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Params,
    Problem,
    SegmentOf,
    SetOf,
    Shortcut,
    Shown,
    Step,
    Ticks,
    View,
    task,
)
from graticule_catalogue.physics.journeys import LEVELS, Grid
from scenes.parts.axes import Axes
from scenes.physics.motion_graph import KINDS, MotionGraph
from scenes.reading.plotted import plotted

motion = partial(
    task,
    domain="physics",
    scene="motion_graph",
    prompts="physics_motion_graph_v1.toml",
    params={"graph": Choice("What is plotted against time.", KINDS, free=True)},
    levels=LEVELS,
)
part = MotionGraph.part
Corners = list[tuple[float, float]]
EVIDENCE = (
    Shown(MotionGraph.CURVE),
    Legible((Axes.numeral("x"), Axes.numeral("y"), Axes.title("x"), Axes.title("y"))),
    Legible(MotionGraph.LETTERS, optional=True),
)
RENDER_MAP: dict[str, Any] = {
    "corner_points_px": Each(CenterOf(MotionGraph.corner())),
    "axis_ticks_px": {a: Ticks(Axes.tick(a)) for a in ("x", "y")},
}


@motion(families=["formula_evaluation"])
def speed(rng: Draw, params: Params) -> Problem:
    """Find the speed at a moment, from a position-time or a velocity-time graph."""
    grid, unit = Grid.drawn(rng, params), rng.choice((1, 2, 5))
    runs = [b - a for a, b in pairwise(grid.columns)]
    i = rng.choice([i for i, run in enumerate(runs) if run != 3])  # thirds make awkward axes
    into, sign = rng.integer(1, runs[i] - 1), rng.choice((1, -1))
    starts, slopes = rng.shuffled(grid.rows), [*rng.shuffled((-2, -1, 1, 2)), 0]
    size = rng.decide(range(1, grid.rows.stop))
    if grid.kind == "position":
        step, ends = unit * runs[i] * grid.seconds, [(y, y + sign * size) for y in starts]
    else:
        y = sign * size if grid.rows.start else size
        step, ends = unit, [(y - s * into, y + s * (runs[i] - into)) for s in slopes]
    a, b = next((a, b) for a, b in ends if a in grid.rows and b in grid.rows)
    graph = grid.graph(grid.heights(rng, {i: a, i + 1: b}, level_parts=True), step)
    time, value = (grid.columns[i] + into) * grid.seconds, size * unit
    role, ((t0, y0), (t1, y1)) = part(ascii_uppercase[i]), graph.corners[i : i + 2]
    velocity = (y1 - y0) // (t1 - t0) if grid.kind == "position" else y * unit
    how = (
        f"The part around t = {time} s runs from {y0} m at {t0} s to {y1} m at {t1} s, "
        f"so the velocity is ({y1} − {_term(y0)}) / ({t1} − {t0}) = {velocity} m/s."
        if grid.kind == "position"
        else f"At t = {time} s, the line is at {velocity} m/s."
    )

    def solve(corners: Corners) -> int:
        before, after = (_at(corners, time + dt) for dt in (-0.5, 0.5))
        return round(abs(after - before if grid.kind == "position" else (before + after) / 2))

    return Problem(
        answer=Answer("number", value, "m/s", tolerance=0.1),
        annotation=SegmentOf(role),
        **_shared(graph, ascii_uppercase[i], solve, time=time),
        solution=[
            _kind(graph, "the velocity is its slope", "the velocity is its height"),
            Step(how, role),
            Step(f"Speed is the size of the velocity: {value} m/s."),
        ],
    )


@motion(families=["aggregation", "formula_evaluation"])
def displacement(rng: Draw, params: Params) -> Problem:
    """Find the displacement over an interval: a change in position, or an area under velocity."""
    grid, step = Grid.drawn(rng, params), rng.choice((1, 2, 5, 10))
    span = rng.by_level(1, 2, 2, 3, 4)
    first = rng.below(len(grid.columns) - span)
    last, heights = first + span, grid.heights(rng, {}, level_parts=True)
    times = [column * grid.seconds for column in grid.columns[first : last + 1]]
    # Each answer that the interval's last two corners can give is equally likely.
    endings: dict[float, tuple[int, int]] = {}
    for ending in product(rng.sample(grid.rows, 3), grid.rows):
        rows = [*heights[first : last - 1], *ending]
        area = sum((t - s) * (a + b) for (s, a), (t, b) in pairwise(zip(times, rows, strict=True)))
        endings.setdefault(
            step * (rows[-1] - rows[0] if grid.kind == "position" else area / 2), ending
        )
    value = rng.decide([value for value in endings if value])
    heights[last - 1 : last + 1] = endings[value]
    graph, letters = grid.graph(heights, step), ascii_uppercase[first:last]

    def solve(corners: Corners) -> float:
        if grid.kind == "position":
            return _at(corners, times[-1]) - _at(corners, times[0])
        return sum(_at(corners, t + 0.5) for t in range(times[0], times[-1]))

    return Problem(
        answer=Answer("number", value, "m", tolerance=0.1),
        annotation=SetOf(CenterOf, map(graph.corner, (first, last))),
        **_shared(
            graph, letters, lambda corners: round(solve(corners), 6), start=times[0], end=times[-1]
        ),
        solution=[*_displaced(graph, letters, value)],
    )


def _displaced(graph: MotionGraph, letters: str, total: float) -> Iterator[Step]:
    yield _kind(
        graph,
        "the displacement is its change in height",
        "the displacement is the area between it and zero, counted as negative below zero",
    )
    parts = [graph.parts[letter] for letter in letters]
    if graph.kind == "position":
        (t0, x0), (t1, x1) = parts[0][0], parts[-1][1]
        yield Step(f"It is at {x0} m at {t0} s, and {x1} m at {t1} s.", *map(part, letters))
        yield Step(f"The displacement is {x1} − {_term(x0)} = {total:g} m.")
        return
    areas = [float((v0 + v1) * (t1 - t0)) / 2 for (t0, v0), (t1, v1) in parts]
    for letter, ((t0, v0), (t1, v1)), area in zip(letters, parts, areas, strict=True):
        sum_ = f"({v0} + {_term(v1)}) / 2 × {t1 - t0}"
        yield Step(f"From {t0} s to {t1} s, the area is {sum_} = {area:g} m.", part(letter))
    if areas[1:]:
        yield Step(f"The displacement is {' + '.join(map(_term, areas))} = {total:g} m.")


def _level_parts(where: Callable[[float], bool]) -> Callable[[Mapping[str, Any]], list[list[str]]]:
    """The answer of one who takes the level parts, without reading the axis's title."""
    return lambda facts: [_level(facts["corners"], where)]


def _level(corners: Corners, where: Callable[[float], bool]) -> list[str]:
    parts = zip(ascii_uppercase, pairwise(corners), strict=False)
    return [letter for letter, ((_, a), (_, b)) in parts if a == b and where(a)]


@motion(
    shortcuts=[
        Shortcut("every level part", _level_parts(lambda _: True), ceiling=2 / 3),
        Shortcut("only parts along zero", _level_parts(lambda y: y == 0), ceiling=2 / 3),
    ],
    families=["filtering"],
)
def when_at_rest(rng: Draw, params: Params) -> Problem:
    """List the lettered parts of a journey in which the object is at rest."""
    grid, step = Grid.drawn(rng, params), rng.choice((1, 2, 5, 10))
    order = rng.shuffled(range(len(grid.columns) - 1))
    rows, at_zero = rng.sample(set(grid.rows) - {0}, 3), not rng.below(3)
    # Two rests have two parts between them, in which to speed up and to slow down.
    pairs = [(i, j) for i, j in combinations(sorted(order), 2) if j - i > 2]
    rests = rng.decide([*((i,) for i in sorted(order)), *pairs])
    if grid.kind == "position":
        levels = dict(zip(rests, [0] * at_zero + rows, strict=False))
    else:
        levels = dict.fromkeys(rests, 0)
        for i in order:  # parts at a steady speed, which look like rests
            if len(levels) < 3 and all(abs(i - j) > 1 for j in levels):
                levels[i] = rows.pop()
    fixed = {i + end: row for i, row in levels.items() for end in (0, 1)}
    graph = grid.graph(grid.heights(rng, fixed, level_parts=False), step, lettered=True)
    letters = [ascii_uppercase[i] for i in rests]
    steady = [ascii_uppercase[i] for i in sorted(levels) if i not in rests]
    steps = [
        _kind(graph, "it is level wherever the object is at rest", "at rest it lies along zero")
    ]
    if steady:
        words = f"It is level but not at zero in {' and '.join(steady)}, where the speed is steady."
        steps.append(Step(words, *map(part, steady)))
    steps.append(Step(f"The object is at rest in {' and '.join(letters)}.", *map(part, letters)))
    return Problem(
        answer=Answer("label_set", letters),
        annotation=SetOf(SegmentOf, map(part, letters)),
        **_shared(
            graph,
            letters,
            lambda corners: _level(corners, lambda y: grid.kind == "position" or not y),
        ),
        solution=steps,
    )


def _shared(
    graph: MotionGraph, needed: Iterable[str], solve: Callable[[Corners], Any], **asked: int
) -> dict[str, Any]:
    """The fields that every problem here has. `solve` answers it from the corners of the graph."""
    corners = [(float(t), float(y)) for t, y in graph.corners]
    grid = [
        [float(n) for n in (s.first, s.last, s.step_at(0))] for s in (graph.times, graph.values)
    ]
    return {
        "figure": graph,
        # The parts overlap at their ends.
        "evidence": (*EVIDENCE, *(Legible(part(letter), share=0.6) for letter in needed)),
        "facts": {"graph": graph.kind, "corners": [*map(list, corners)], "axes": grid, **asked},
        "render_map": RENDER_MAP,
        "prompt_fields": {**asked, "last": ascii_uppercase[len(corners) - 2]},
        "fitting": [solve(corners)],
        "reader": lambda view: solve(_seen(view, graph)),
    }


def _seen(view: View, graph: MotionGraph) -> Corners:
    """The grid crossings nearest to the ends of each part's pixels."""
    dt, dy, corners = float(graph.times.step_at(0)), float(graph.values.step_at(0)), []
    for letter in graph.parts:
        ts, ys = plotted(view, part(letter))
        line = np.polyfit(ts, ys, 1)
        ends = (round(t / dt) * dt for t in np.quantile(ts, (0.01, 0.99)))
        corners += [(t, round(float(np.polyval(line, t)) / dy) * dy) for t in ends]
    return list(dict.fromkeys(corners))


def _at(corners: Corners, time: float) -> float:
    (t0, y0), (t1, y1) = next(pair for pair in pairwise(corners) if time <= pair[1][0])
    return y0 + (y1 - y0) * (time - t0) / (t1 - t0)


def _kind(graph: MotionGraph, position: str, velocity: str) -> Step:
    meaning = position if graph.kind == "position" else velocity
    return Step(f"The graph shows {graph.kind} against time, so {meaning}.", Axes.title("y"))


def _term(number: Any) -> str:
    return f"({number:g})" if number < 0 else f"{number:g}"
