"""Coordinate geometry on graph paper."""

import math
from collections.abc import Iterator, Sequence

from graticule import (
    Answer,
    CenterOf,
    Choice,
    Draw,
    Found,
    NoAnswer,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Step,
    Told,
    asking,
)
from scenes import Axes
from scenes.math import lattice
from scenes.math.graph_paper import Cell, GraphPaper, read_paper
from scenes.math.lattice import Level, Lines
from scenes.math.transformations import (
    KINDS,
    MOVE_LEVELS,
    Moves,
    Transformation,
    random_triangle,
    route,
)

SCENE = [
    "The picture shows a coordinate grid, on which every marked point is at a grid crossing. Use "
    "the scales on the axes.",
    "On this graph paper, the dots lie where grid lines cross, and distances are in the units of "
    "the axes.",
    "Here is a coordinate plane. Each dot is on a crossing of the grid; read its position from the "
    "numbered axes.",
]
PAIR = {
    "answer": ["the coordinates as a list of two integers, [x, y]", "the integer pair [x, y]"],
    "example": [[3, -2], [-4, 1], [5, 4], [-6, -5]],
}
graph_paper = SceneKind(
    "math",
    "graph_paper",
    reread=read_paper,
    prompts={"scene": SCENE},
    version=2,
    things={"**/point[*]": "marked point"},
)
point, line = GraphPaper.point, GraphPaper.line
_ROUNDED = 0.0051  # two decimals will do, whichever way a half is rounded


def _a_point(rng: Draw, level: Level[int]) -> Posed:
    figure, name = lattice.random_points(rng, level)
    return Posed(figure, {"name": name})


COORDINATES = asking(
    "What are the coordinates of point $name?",
    "Give the x and y coordinates of the point labelled $name.",
    "Where is point $name? State its coordinates, with x first.",
    annotation=["the dot of point $name", "the middle of the dot labelled $name"],
    **PAIR,
)
POINTS = {"points": Number("How many points are marked.", 1, 10)}


@graph_paper.task(
    COORDINATES,
    sample=_a_point,
    params=POINTS,
    levels=lattice.POINT_LEVELS,
    families=["direct_retrieval"],
)
def coordinates(figure: GraphPaper, name: str) -> Found:
    """Read the coordinates of one of several labelled points."""
    (x, y), (width, height) = figure.coordinates(name), figure.paper.units
    steps = [
        Step(f"A grid square is {width} wide and {height} tall.", Axes.numeral("x")),
        Step(f"{name} is in line with {x} on the x-axis and {y} on the y-axis.", point(name)),
        Step(f"So its coordinates are ({x}, {y})."),
    ]
    return Found(Answer("integer_list", [x, y]), CenterOf(point(name)), steps)


def _a_line(rng: Draw, level: Level[Lines]) -> Posed:
    figure, name = lattice.random_lines(rng, level)
    return Posed(figure, {"first": name[0], "last": name[1]})


def _of_line(figure: GraphPaper, name: str, value: float, change: str, working: str) -> Found:
    """A number that is worked out from the change between a line's two points."""
    steps = [figure.reading(*name), Step(change, line(name)), Step(working)]
    answer = Answer("number", value, tolerance=_ROUNDED)
    return Found(answer, SetOf(CenterOf, map(point, name)), steps)


lines = graph_paper.but(sample=_a_line, families=["formula_evaluation"])
LENGTH = asking(
    "How long is segment $first$last, to at least two decimal places?",
    "Find the length of $first$last, correct to two or more decimal places.",
    "What is the straight-line distance from $first to $last? Give at least two decimal places, "
    "unless it is whole.",
    answer=["the length, as a decimal number", "that distance, as a number"],
    annotation=["the two ends of segment $first$last", "the dots of $first and $last"],
    example=[3.61, 5, 7.28, 12.65],
)


@lines.task(LENGTH, levels=lattice.SEGMENT_LEVELS)
def length(figure: GraphPaper, first: str, last: str) -> Found:
    """Find the length of a segment between two grid points."""
    (x0, y0), (x1, y1) = figure.coordinates(first), figure.coordinates(last)
    name, dx, dy = first + last, abs(x1 - x0), abs(y1 - y0)
    value, squared = round(math.hypot(dx, dy), 4), dx * dx + dy * dy
    slanting = f"By Pythagoras' theorem, {name} = √({dx}² + {dy}²) = √{squared}, or {value:.7g}."
    working = slanting if dx and dy else f"So {name} is {value:g} units long."
    return _of_line(figure, name, value, f"They differ by {dx} in x and by {dy} in y.", working)


SLOPE = asking(
    "What is the slope of the line through $first and $last?",
    "Find the gradient (change in y over change in x) of line $first$last.",
    "By how much does y change for each unit that x increases along line $first$last? Give the "
    "slope with its sign.",
    answer="the slope, as a number correct to two or more decimal places (a fraction in quotes, "
    'such as "-7/9", also counts as right)',
    annotation=["the dots of $first and $last", "the two points $first and $last"],
    example=[-2.5, -0.33, 0.75, 3],
)


@lines.task(SLOPE, levels=lattice.SLOPE_LEVELS)
def slope(figure: GraphPaper, first: str, last: str) -> Found:
    """Find the slope of the line through two labelled points."""
    (x0, y0), (x1, y1) = figure.coordinates(first), figure.coordinates(last)
    run, rise = x1 - x0, y1 - y0
    value, equals = round(rise / run, 4), "≈" if 10_000 * rise % run else "="
    change = f"From {first} to {last}, y changes by {rise} and x by {run}."
    working = f"The slope is {rise} / {run} {equals} {value:g}."
    return _of_line(figure, first + last, value, change, working)


AREA = asking(
    "What is the exact area of the shaded shape, in square units?",
    "Find the exact area of the shaded polygon, in square units of the axes.",
    "How many square units does the shaded region cover? Give the exact value.",
    answer=["the area, as a number", "the number of square units"],
    annotation=["every corner of the shaded shape", "all the shaded polygon's vertices"],
    example=[9, 14.5, 21, 48],
)


@graph_paper.task(
    AREA, sample=lattice.random_shape, levels=lattice.SHAPE_LEVELS, families=["formula_evaluation"]
)
def area(figure: GraphPaper) -> Found:
    """Find the area of a shaded polygon whose corners are grid points."""
    corners = [*map(figure.paper.value, figure.polygon)]
    value, dots = lattice.area_of(corners), SetOf(CenterOf, map(point, dict(figure.marks)))
    sides = [*zip(corners, (*corners[1:], corners[0]), strict=True)]
    slanting = sum(x0 != x1 and y0 != y1 for (x0, y0), (x1, y1) in sides)
    steps = _shoelace(sides, value) if slanting > 4 else _cut_from_rectangle(corners, value)
    return Found(Answer("number", value, tolerance=0.01), dots, steps)


def _shoelace(sides: list[tuple[Cell, Cell]], value: float) -> Iterator[Step]:
    yield Step(f"In turn, the corners are {', '.join(str(start) for start, _ in sides)}.", point())
    terms = [x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides]
    rule = "By the shoelace formula, work out x₁y₂ − x₂y₁ along each side"
    yield Step(f"{rule}: {', '.join(map(str, terms))}. These add up to {sum(terms)}.")
    yield Step(f"The area is {abs(sum(terms))} / 2 = {value:g} square units.", GraphPaper.SHADING)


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


def _a_corner(rng: Draw, level: Level[Moves]) -> Posed:
    figure, name, (move, *later) = random_triangle(rng, level)
    given: dict[str, object] = {"name": name, "transformation": move.kind}
    if move.amount:
        given["amount"] = move.amount
    if later:
        moves = [(following.kind, following.amount) for following in later]
        given["then"] = Told(moves, ", then ".join(map(str, later)))
    keys = {"transformation": move.kind, "sequel": "default"}  # in the order that they are said
    return Posed(figure, given, prompt_keys=keys if later else {})


TRANSFORMATIONS = {
    "translation": [
        "Triangle ABC is to be translated by the vector that the arrow shows.",
        "Slide triangle ABC by the arrow's vector, from its tail to its tip.",
        "The arrow gives a translation, which is applied to triangle ABC.",
    ],
    "reflection": [
        "Triangle ABC is to be reflected in the dashed line.",
        "Reflect triangle ABC, with the dashed line as the mirror.",
        "The dashed line is the mirror line of a reflection, which is applied to triangle ABC.",
    ],
    "rotation": [
        "Triangle ABC is to be rotated $amount about the point P.",
        "Turn triangle ABC through $amount, with P as the centre.",
        "A rotation of $amount about P is applied to triangle ABC.",
    ],
    "enlargement": [
        "Triangle ABC is to be enlarged (dilated) by a scale factor of $amount, with centre P.",
        "Enlarge triangle ABC about the centre P, so that each point's vector from P is multiplied "
        "by $amount.",
        "A dilation with centre P and scale factor $amount is applied to triangle ABC.",
    ],
}
IMAGE = asking(
    "What are the coordinates of the image of $name?",
    "Where does corner $name end up? Give its new coordinates.",
    "Find the x and y coordinates of the point that $name is taken to.",
    transformation=TRANSFORMATIONS,
    sequel=[
        "The result is then $then. Only the triangle moves, and only its final image is wanted.",
        "After that it is $then. Follow it to the end; all else stays where it is drawn.",
    ],
    annotation=["the dot of $name, where it is drawn", "corner $name before it is moved"],
    **PAIR,
)
MOVES = {"transformation": Choice("The kind of the first transformation.", KINDS, free=True)}


@graph_paper.task(
    IMAGE, sample=_a_corner, params=MOVES, levels=MOVE_LEVELS, families=["transformation"]
)
def transformed_point(
    figure: GraphPaper,
    name: str,
    transformation: str,
    amount: str = "",
    then: Sequence[tuple[str, str]] = (),
) -> Found:
    """Find where a translation, reflection, rotation or enlargement takes a triangle's corner."""
    moves = [Transformation(*move, figure) for move in ((transformation, amount), *then)]
    cells, steps = route(dict(figure.marks)[name], moves), [figure.reading(name)]
    if len(cells) <= len(moves):
        raise NoAnswer(f"{name} is not taken to a grid crossing")
    for i, move in enumerate(moves):
        steps += move.worked("that point" if i else name, cells[i], cells[i + 1])
    answer = Answer("integer_list", figure.paper.value(cells[-1]))
    return Found(answer, CenterOf(point(name)), steps)
