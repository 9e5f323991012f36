"""Coordinate geometry on graph paper."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice, product
from typing import Any

import shapely

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Params,
    Problem,
    SetOf,
    Shown,
    Step,
    Ticks,
    View,
    task,
)
from graticule_catalogue.math import lattice
from graticule_catalogue.math.lattice import (
    LETTERS,
    crossings,
    ends_of,
    lines_with,
    paper_for,
    placed,
    turned,
)
from graticule_catalogue.math.transformations import KINDS, Transformation
from scenes.math.graph_paper import Cell, GraphPaper, Mark
from scenes.parts.axes import Axes
from scenes.reading.plotted import plotted_point

on_paper = partial(task, domain="math", scene="graph_paper", prompts="math_graph_paper_v1.toml")
point, line = GraphPaper.point, GraphPaper.line
Places = Mapping[str, Cell]  # each point's coordinates, by its name
EVEN, UNEVEN = ((2, 2), (5, 5)), ((1, 2), (2, 1), (2, 5), (5, 2))  # the units of a square
_SPARSE = "As 3, and only every other grid line is numbered."
_UNEVEN = "As 4, and the two axes have different scales."
_ROUNDED = 0.0051  # two decimals will do, whichever way a half is rounded
_TRIES = 12  # at placing the lines that are not asked about
RENDER_MAP: dict[str, Any] = {
    "points_px": Each(CenterOf(point())),
    "axis_ticks_px": {axis: Ticks(Axes.tick(axis)) for axis in ("x", "y")},
}


@on_paper(
    params={"points": Number("How many points are marked.", 1, 10)},
    levels=(
        "Two points, in one quadrant.",
        "Three points, in four quadrants.",
        "Six points, in four quadrants.",
        _SPARSE,
        _UNEVEN,
    ),
    families=["direct_retrieval"],
)
def coordinates(rng: Draw, params: Params) -> Problem:
    """Read the coordinates of one of several labelled points."""
    paper, count = paper_for(rng, UNEVEN), params.get("points", rng.by_level(2, 3, 6, 6, 6))
    names, others = rng.sample(LETTERS[:12], count), rng.fork("others")
    cells = [rng.decide(crossings(paper))]
    spare = lattice.in_turn(others, crossings(paper))
    while len(cells) < count:
        cells.append(next(c for c in spare if all(lattice.apart(c, old) for old in cells)))
    name, (x, y) = names[0], paper.value(cells[0])
    figure = GraphPaper(paper, tuple(sorted(map(Mark, names, cells))))
    return Problem(
        answer=Answer("integer_list", [x, y]),
        annotation=CenterOf(point(name)),
        **_shared(figure, [name], lambda places: [*places[name]]),
        solution=[
            Step("A grid square is {} wide and {} tall.".format(*paper.units), Axes.numeral("x")),
            Step(f"{name} is in line with {x} on the x-axis and {y} on the y-axis.", point(name)),
            Step(f"So its coordinates are ({x}, {y})."),
        ],
    )


@on_paper(
    levels=(
        "One segment, along a grid line.",
        "One slanting segment, in four quadrants.",
        "A longer slanting segment, among up to two others.",
        _SPARSE,
        "As 4, and a grid square is 2 or 5 units.",
    ),
    families=["formula_evaluation"],
)
def length(rng: Draw, params: Params) -> Problem:
    """Find the length of a segment between two grid points."""
    paper, names, way = paper_for(rng, EVEN), _names(rng), rng.below(8)
    steps = _steps_by_length(min(rng.level, 3))
    others = [turned([rng.choice(steps)], rng.below(8))[0] for _ in range(_TRIES * (rng.level > 2))]
    step = turned([rng.decide(steps)], way)[0]
    lines = lines_with(rng, paper, names, [step, *others], "segment")
    (dx, dy), name = map(abs, paper.value(step)), names[:2]
    value, squared = round(math.hypot(dx, dy), 4), dx * dx + dy * dy
    figure = GraphPaper(paper, ends_of(lines), lines=(*sorted(lines),))
    how = f"By Pythagoras' theorem, {name} = √({dx}² + {dy}²) = √{squared}, or {value:.7g}."
    return Problem(
        answer=Answer("number", value, tolerance=_ROUNDED),
        annotation=SetOf(CenterOf, map(point, name)),
        **_shared(figure, name, lambda places: round(math.dist(*places.values()), 4)),
        solution=[
            _located(figure, name),
            Step(f"They differ by {dx} in x and by {dy} in y.", line(name)),
            Step(how if dx and dy else f"So {name} is {value:g} units long."),
        ],
    )


@on_paper(
    levels=(
        "One line, in one quadrant, whose slope is a whole number or a half.",
        "One line, in four quadrants, whose slope may be in thirds, quarters or fifths.",
        "As 2, among up to two other lines.",
        _SPARSE,
        _UNEVEN,
    ),
    families=["formula_evaluation"],
)
def slope(rng: Draw, params: Params) -> Problem:
    """Find the slope of the line through two labelled points."""
    paper, names = paper_for(rng, UNEVEN), _names(rng)
    steps = _steps_by_slope(2 if rng.level == 1 else 5)
    others = [rng.choice(steps) for _ in range(_TRIES * (rng.level > 2))]
    step = rng.decide(steps)
    lines = lines_with(rng, paper, names, [step, *others], "line")
    (run, rise), name = paper.value(step), names[:2]
    value, figure = round(rise / run, 4), GraphPaper(paper, ends_of(lines), lines=(*sorted(lines),))

    def solve(places: Places) -> float:
        (x0, y0), (x1, y1) = places.values()
        return round((y1 - y0) / (x1 - x0), 4)

    return Problem(
        answer=Answer("number", value, tolerance=_ROUNDED),
        annotation=SetOf(CenterOf, map(point, name)),
        **_shared(figure, name, solve),
        solution=[
            _located(figure, name),
            Step(f"From {name[0]} to {name[1]}, y changes by {rise} and x by {run}.", line(name)),
            Step(f"The slope is {rise} / {run} {'≈' if 10_000 * rise % run else '='} {value:g}."),
        ],
    )


@on_paper(
    levels=(
        "A rectangle or a right triangle, in one quadrant.",
        "A triangle, parallelogram or trapezium with a base on a grid line.",
        "A shape of seven sides, with a notch and a slanting side.",
        "A triangle with no side on a grid line, and only every other line numbered.",
        "A quadrilateral with no side on a grid line, on axes with different scales.",
    ),
    families=["formula_evaluation"],
)
def area(rng: Draw, params: Params) -> Problem:
    """Find the area of a shaded polygon whose corners are grid points."""
    paper, way, shapes = paper_for(rng, UNEVEN), rng.below(8), lattice.shapes_by_area(rng.level)
    squares = rng.decide([*shapes])
    corners = placed(rng, paper, turned(rng.choice(shapes[squares]), way))
    names = [str(i) for i in range(len(corners))]
    figure = GraphPaper(paper, tuple(map(Mark, names, corners)), polygon=corners)
    value = squares * math.prod(paper.units)
    return Problem(
        answer=Answer("number", value, tolerance=0.01),
        annotation=SetOf(CenterOf, map(point, names)),
        **_shared(figure, names, lambda places: shapely.Polygon([*places.values()]).area),
        solution=[*_cut_from_rectangle([*map(paper.value, corners)], value)],
    )


def _cut_from_rectangle(corners: list[Cell], value: float) -> Iterator[Step]:
    xs, ys = zip(*corners, strict=True)
    width, height, cuts = max(xs) - min(xs), max(ys) - min(ys), list[float]()
    yield Step(f"The corners are {', '.join(map(str, corners))}.", point())
    if width * height > value:
        yield Step(f"The shape fits in a rectangle of {width} × {height} = {width * height}.")
    for i, (x, y) in enumerate(corners):
        (x0, y0), (x1, y1) = corners[i - 1], corners[(i + 1) % len(corners)]
        if x != x1 and y != y1:
            dx, dy = abs(x1 - x), abs(y1 - y)
            cuts.append(dx * dy / 2)
            yield Step(f"A slanting side cuts off a triangle of {dx} × {dy} / 2 = {cuts[-1]:g}.")
        elif min(xs) < x < max(xs) and min(ys) < y < max(ys):
            dx, dy = abs(x1 - x0), abs(y1 - y0)
            cuts.append(dx * dy)
            yield Step(f"The notch takes out {dx} × {dy} = {dx * dy}.")
    sum_ = " − ".join(f"{n:g}" for n in (width * height, *cuts)) if cuts else f"{width} × {height}"
    yield Step(f"The area is {sum_} = {value:g} square units.", GraphPaper.SHADING)


@on_paper(
    params={"transformation": Choice("The kind of transformation.", KINDS, free=True)},
    levels=(
        "A translation, in one quadrant.",
        "A reflection in a level or upright line, in four quadrants.",
        "A reflection in a diagonal line, or a rotation.",
        "A rotation or an enlargement, and only every other grid line is numbered.",
        "Also negative and fractional enlargements, and a grid square is 2 or 5 units.",
    ),
    families=["transformation"],
)
def transformed_point(rng: Draw, params: Params) -> Problem:
    """Find where a translation, reflection, rotation or enlargement takes a triangle's corner."""
    paper = paper_for(rng, EVEN)
    move, names = Transformation.drawn(rng, params, paper), rng.shuffled("ABC")

    def triangles() -> Iterator[tuple[Cell, ...]]:
        for cell in lattice.in_turn(rng, crossings(paper)):
            x, y = move(cell)
            lands = x in paper.columns and y in paper.rows  # on a grid crossing
            if lands and (triangle := move.triangle_at(rng, paper, cell)):
                yield triangle

    corners = rng.decide([*islice(triangles(), 2)])
    marks = (*sorted(map(Mark, names, corners)), *move.marks)
    figure = GraphPaper(paper, marks, lines=(move.line,) if move.line else (), polygon=corners)
    name, unit, (x, y) = names[0], paper.units[0], map(int, move(corners[0]))

    def solve(places: Places) -> list[int]:
        return [round(unit * n) for n in move((places[name][0] / unit, places[name][1] / unit))]

    return Problem(
        answer=Answer("integer_list", [*paper.value((x, y))]),
        annotation=CenterOf(point(name)),
        **_shared(figure, [name], solve, transformation=move.kind, amount=move.amount),
        prompt_keys={"transformation": move.kind},
        solution=[_located(figure, [name]), *move.worked(paper, name, corners[0], (x, y))],
    )


def _names(rng: Draw) -> str:
    """Three pairs of neighbouring letters."""
    return "".join(LETTERS[i : i + 2] for i in rng.sample(range(0, len(LETTERS), 2), 3))


@lru_cache(maxsize=3)
def _steps_by_length(level: int) -> list[Cell]:
    """One step of each length."""
    steps = product(range(2, 7 if level == 2 else 10), range(1, 8) if level > 1 else (0,))
    return [*{x * x + y * y: (x, y) for x, y in steps if y <= x}.values()]


@lru_cache(maxsize=2)
def _steps_by_slope(longest_run: int) -> list[Cell]:
    """One step to the right for each slope, long enough for its ends to stand apart."""
    slopes = {Fraction(*pair) for pair in product(range(-5, 6), range(1, longest_run + 1))}
    steps = ((m.denominator, m.numerator) for m in sorted(slopes - {Fraction(0)}))
    return [(k * x, k * y) for x, y in steps for k in [math.ceil(4 / max(x, abs(y)))]]


def _located(figure: GraphPaper, names: Sequence[str]) -> Step:
    places = (f"{name} is at {figure.paper.value(dict(figure.marks)[name])}" for name in names)
    return Step(" and ".join(places) + ".", *map(point, names))


def _shared(
    figure: GraphPaper, names: Sequence[str], solve: Callable[[Places], Any], **asked: str
) -> dict[str, Any]:
    """The fields that every problem here has. `solve` answers it from the points in `names`."""
    paper, asked = figure.paper, {"name": "".join(names), **asked}
    places = {name: paper.value(cell) for name, cell in figure.marks}
    # Dots are enough to give any other line. These two may pass behind numerals and labels.
    guides = (own.name for own in figure.lines if own.kind in ("mirror", "arrow"))

    def seen(view: View, name: str) -> Cell:
        x, y = plotted_point(view, point(name))
        return paper.value((round(x / paper.units[0]), round(y / paper.units[1])))

    return {
        "figure": figure,
        "evidence": (
            Legible((point(), Axes.numeral("x"), Axes.numeral("y"))),
            Legible(figure.label(), optional=True),
            Shown(figure.SHADING, share=0.8, optional=True),
            *(Shown(line(name), share=0.4) for name in guides),
        ),
        "facts": {
            "points": {name: [*place] for name, place in places.items()},
            "lines": {
                own.name: [[*paper.value(end)] for end in (own.start, own.end)]
                for own in figure.lines
            },
            "x_range": [paper.columns[i] * paper.units[0] for i in (0, -1)],
            "y_range": [paper.rows[i] * paper.units[1] for i in (0, -1)],
            "numbered_every": paper.every,
            **asked,
        },
        "render_map": RENDER_MAP,
        "prompt_fields": {"first": names[0], "last": names[-1], **asked},
        "fitting": [solve({name: places[name] for name in names})],
        "reader": lambda view: solve({name: seen(view, name) for name in names}),
    }
