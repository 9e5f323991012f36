"""Coordinate geometry on graph paper."""

import math
from collections.abc import Sequence
from typing import Any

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
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from scenes import Axes
from scenes.math import lattice, polygons, squares
from scenes.math.graph_paper import GraphPaper, read_paper
from scenes.math.lattice import Level, Lines
from scenes.math.transformations import (
    KINDS,
    MOVE_LEVELS,
    Moves,
    Transformation,
    random_triangle,
    route,
)
from scenes.meaning.notes import Facts
from scenes.meaning.words import added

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
    shortcuts=[Shortcut("y first", lambda facts: [facts["points"][facts["name"]][::-1]], 0.01)],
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


def _along_the_grid(facts: Facts) -> list[int]:
    (x0, y0), (x1, y1) = facts["lines"][facts["first"] + facts["last"]]
    return [abs(x1 - x0) + abs(y1 - y0)] if x0 != x1 and y0 != y1 else []


def _run_over_rise(facts: Facts) -> list[float]:
    (x0, y0), (x1, y1) = facts["lines"][facts["first"] + facts["last"]]
    return [round((x1 - x0) / (y1 - y0), 4)]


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


@lines.task(
    LENGTH,
    levels=lattice.SEGMENT_LEVELS,
    shortcuts=[Shortcut("run plus rise", _along_the_grid, 0.01)],
)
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


@lines.task(
    SLOPE, levels=lattice.SLOPE_LEVELS, shortcuts=[Shortcut("run over rise", _run_over_rise, 0.03)]
)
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


def _corners(facts: Facts) -> list[Any]:
    return [facts["points"][name] for name in sorted(facts["points"], key=int)]


def _half_the_box(facts: Facts) -> list[float]:
    """Half of the rectangle round a shape. With a side on a grid line, that may be the method."""
    xs, ys = zip(*_corners(facts), strict=True)
    upright = any(a[0] == b[0] or a[1] == b[1] for a, b in polygons.sides_of(_corners(facts)))
    return [] if upright else [(max(xs) - min(xs)) * (max(ys) - min(ys)) / 2]


shapes = graph_paper.but(levels=polygons.SHAPE_LEVELS, families=["formula_evaluation"])


@shapes.task(
    AREA, sample=polygons.random_shape, shortcuts=[Shortcut("half of its box", _half_the_box, 0.01)]
)
def area(figure: GraphPaper) -> Found:
    """Find the area of a shaded polygon whose corners are grid points."""
    answer = Answer("number", polygons.area_of(figure.corners), tolerance=0.01)
    dots = SetOf(CenterOf, map(point, dict(figure.marks)))
    return Found(answer, dots, polygons.area_working(figure.corners))


INSIDE = asking(
    "How many points whose x and y coordinates are both integers lie strictly inside the shaded "
    "shape? Points on its outline do not count.",
    "Count the points (x, y), with x and y whole numbers of either sign, that are inside the "
    "shaded polygon and not on its boundary.",
    "Leaving out its edges and corners, how many points with integer coordinates does the shaded "
    "region contain?",
    answer=["that number of points", "the count, as an integer"],
    annotation=AREA["annotation"],
    example=[4, 11, 26, 140],
)


@shapes.task(
    INSIDE,
    sample=polygons.enclosing,
    shortcuts=[Shortcut("the area", lambda facts: [polygons.area_of(_corners(facts))], 0.01)],
    families=["counting", "formula_evaluation"],
)
def lattice_points(figure: GraphPaper) -> Found:
    """Count the points with integer coordinates inside a polygon."""
    corners = figure.corners
    size, gaps = polygons.area_of(corners), polygons.on_sides(corners)
    count, edge = polygons.count_inside(corners), sum(gaps)
    rule = "Each side adds as many whole-number points as the greatest common divisor of its run"
    steps = [
        *polygons.area_working(corners),
        Step(f"{rule} and rise, so the outline has {added(gaps, edge)}.", point()),
        Step(f"By Pick's theorem, {size:g} − {edge}/2 + 1 = {count} lie inside.", figure.SHADING),
    ]
    return Found(Answer("integer", count), SetOf(CenterOf, map(point, dict(figure.marks))), steps)


SQUARE = asking(
    "Exactly four of the points are the corners of a square, which may be tilted. Which four?",
    "Find the only four labelled points that form a square. Its sides need not follow the grid.",
    "Only one square, upright or tilted, has a labelled point at every corner. Name its corners.",
    answer="a list of the four letters, in any order",
    annotation="the dot at each corner of the square",
    example=[["A", "C", "F", "K"], ["B", "D", "E", "H"], ["C", "G", "L", "M"]],
)


@graph_paper.task(
    SQUARE,
    sample=squares.with_a_square,
    levels=squares.LEVELS,
    shortcuts=[Shortcut("the outermost", lambda f: [squares.outermost(f["points"].items())], 0.01)],
    families=["spatial_relations", "matching"],
)
def hidden_square(figure: GraphPaper) -> Found:
    """Find the four points, among many, that are the corners of a square."""
    names = squares.square_in(figure)
    sides = polygons.sides_of([*map(figure.coordinates, names)])
    moves = listed((x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in sides)
    steps = [
        Step("Turn the step between two points by 90°, and look for points that far from both."),
        figure.reading(*names),
        Step(f"The steps round {''.join(names)} are {moves}: each is the last turned by 90°."),
    ]
    return Found(Answer("label_set", sorted(names)), SetOf(CenterOf, map(point, names)), steps)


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
    IMAGE,
    sample=_a_corner,
    params=MOVES,
    levels=MOVE_LEVELS,
    shortcuts=[Shortcut("any point that is drawn", lambda f: [*f["points"].values()], 0.01)],
    families=["transformation"],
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
