"""Transformations of graph paper: what is drawn to define each, and how it is worked through."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, permutations
from typing import NamedTuple

from scenegraph import Point
from scenes.math import lattice
from scenes.math.graph_paper import Cell, GraphPaper, Line, Mark, Paper
from scenes.math.lattice import Level, Polygon
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Step
from scenes.style.rng import Rng

KINDS = ("translation", "reflection", "rotation", "enlargement")
_CENTRE = "P"
_LINES = {"translation": "arrow", "reflection": "mirror"}
_TURNS = {"90° clockwise": -1j, "90° anticlockwise": 1j, "180°": -1}


class Transformation(NamedTuple):
    """`guide` holds its arrow, its mirror or its centre. `amount` is a turn or a scale factor."""

    kind: str
    amount: str
    guide: GraphPaper

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """Of the line; or the centre, twice."""
        for line in self.guide.lines:
            if line.kind == _LINES.get(self.kind):
                return line.start, line.end
        return (dict(self.guide.marks)[_CENTRE],) * 2

    def __str__(self) -> str:
        return {
            "translation": "translated by the arrow's vector",
            "reflection": "reflected in the dashed line",
            "rotation": f"rotated {self.amount} about {_CENTRE}",
            "enlargement": f"enlarged by a scale factor of {self.amount} with centre {_CENTRE}",
        }[self.kind]

    def image(self, cell: Cell) -> Cell | None:
        """Where a crossing is taken, unless that is between the lines."""
        z, a, b = (complex(*point) for point in (cell, *self.ends))
        if self.kind == "translation":
            z += b - a
        elif self.kind == "reflection":
            z = a + (b - a) * ((z - a) / (b - a)).conjugate()
        else:
            z = a + (z - a) * (_TURNS.get(self.amount) or float(Fraction(self.amount)))
        x, y = round(z.real), round(z.imag)
        return (x, y) if abs(z - complex(x, y)) < 1e-6 else None

    def worked(self, name: str, start: Cell, image: Cell) -> Iterator[Step]:
        """How the point `name` gets from `start` to `image`."""
        base, tip, start, image = map(self.guide.paper.value, (*self.ends, start, image))
        if self.kind == "translation":
            yield Step(f"The arrow goes {_way(base, tip)}.", GraphPaper.line("arrow"))
            yield Step(f"Moving {name} by as much gives {image}.")
        elif self.kind == "reflection":
            x, y = ((a + b) / 2 for a, b in zip(start, image, strict=True))
            meets = f"meets the mirror line at a right angle, at ({x:g}, {y:g})"
            mirror = GraphPaper.line("mirror")
            yield Step(f"Going {_way(start, (x, y))} from {name} {meets}.", mirror)
            yield Step(f"Going as far again gives {image}.")
        else:
            verb = "Turned through" if self.kind == "rotation" else "Multiplied by"
            before, after = _way(base, start), _way(base, image)
            yield Step(f"From the centre {base}, {name} is {before}.", GraphPaper.point(_CENTRE))
            yield Step(f"{verb} {self.amount}, that step becomes {after}, which gives {image}.")


def _way(start: Point, end: Point) -> str:
    """As in "3 left and 2 up"."""
    steps = zip(start, end, (("left", "right"), ("down", "up")), strict=True)
    return " and ".join(f"{abs(b - a):g} {words[b > a]}" for a, b, words in steps if a != b)


class Moves(NamedTuple):
    kinds: Sequence[str]
    mirrors: Sequence[Cell] = ((1, 1), (1, -1))  # their directions
    factors: Sequence[str] = ("2", "3")
    length: int = 1  # of transformations in turn, each of another kind


MOVE_LEVELS = lattice.levels(
    lattice.EVEN,
    ("A translation", Moves(KINDS[:1], mirrors=((0, 1), (1, 0)))),
    ("A reflection in a level or upright line", Moves(KINDS[1:2], mirrors=((0, 1), (1, 0)))),
    ("A reflection in a diagonal line, or a rotation", Moves(KINDS[1:3])),
    ("A rotation or an enlargement", Moves(KINDS[2:])),
    ("Also negative and fractional enlargements", Moves(KINDS[1:], factors=("-2", "1/2", "-1/2"))),
)
MOVE_LEVELS += lattice.large_levels(
    lattice.ODD_EVEN,
    (
        ("Two transformations that keep sizes, in turn", Moves(KINDS[:3], length=2)),
        ("Two transformations of any kind, in turn", Moves(KINDS, factors=("2", "-2"), length=2)),
        ("Three transformations that keep sizes, in turn", Moves(KINDS[:3], length=3)),
        ("Three transformations of any kind, in turn", Moves(KINDS, factors=("-2", "3"), length=3)),
        (
            "All four transformations, in turn",
            Moves(KINDS, factors=("-2", "-1/2", "3/2"), length=4),
        ),
    ),
)


def route(start: Cell, moves: Sequence[Transformation]) -> list[Cell]:
    """Where a crossing is after each move, for as long as it lands on the paper's crossings."""
    cells = [start]
    for move in moves:
        if not ((image := move.image(cells[-1])) and move.guide.paper.holds(image)):
            break
        cells.append(image)
    return cells


def random_triangle(rng: Draw, level: Level[Moves]) -> tuple[GraphPaper, str, list[Transformation]]:
    """A triangle, the name of a corner whose images are on the paper, and the transformations."""
    paper, triangles = level.paper(rng), list[Polygon]()
    first = rng.pinned("transformation", rng.choice(level.content.kinds))
    others = (kind for kind in level.content.kinds if kind != first)
    kinds = [first, *rng.sample(others, level.content.length - 1)]
    while len(triangles) < 2:
        moves = [_random_move(rng, kind, level.content, paper) for kind in kinds]
        lines = sorted(line for move in moves for line in move.guide.lines)
        centre = [mark for move in moves for mark in move.guide.marks][:1]  # one serves them all
        guide = GraphPaper(paper, tuple(centre), lines=tuple(lines))
        moves, names = [move._replace(guide=guide) for move in moves], rng.shuffled("ABC")
        pairs = ((a, b) for a, b in permutations(moves, 2) if a.kind != "reflection")
        if all(a.ends == b.ends or _keeps_clear(a.ends, b) for a, b in pairs):
            triangles = [*islice(_triangles(rng, paper, moves), 2)]
    corners = rng.decide(triangles)
    marks = (*sorted(map(Mark, names, corners)), *guide.marks)
    return GraphPaper(paper, marks, lines=guide.lines, polygon=corners), names[0], moves


def _triangles(rng: Rng, paper: Paper, moves: Sequence[Transformation]) -> Iterator[Polygon]:
    """Those whose first corner is taken somewhere new by every move."""
    for cell in lattice.in_turn(rng, lattice.crossings(paper)):
        if len(set(route(cell, moves)[1:])) == len(moves):
            yield from islice(_triangles_at(rng, cell, moves), 1)


def _random_move(rng: Rng, kind: str, moves: Moves, paper: Paper) -> Transformation:
    x = paper.columns[len(paper.columns) // 2] + rng.choice((-2, 1, 2, 3))
    y = paper.rows[len(paper.rows) // 2] + rng.choice((-2, -1, 1, 2))
    if kind == "translation":
        step = [(0, 0), (rng.integer(2, 5), rng.integer(1, 4))]
        ends = lattice.placed(rng, paper, lattice.turned(step, rng.below(8)))
        # Against one side, which leaves the triangle room wherever its image must land.
        shift = rng.choice((paper.columns[1] - min(ends)[0], paper.columns[-2] - max(ends)[0]))
        tail, tip = ((end[0] + shift, end[1]) for end in ends)
        line = Line("arrow", tail, tip, "arrow")
    elif kind == "reflection":
        (dx, dy), reach = rng.choice(moves.mirrors), len(paper.columns)
        cells = [*filter(paper.holds, ((x + n * dx, y + n * dy) for n in range(-reach, reach)))]
        line = Line("mirror", cells[0], cells[-1], "mirror")
    else:
        amount = rng.choice([*_TURNS] if kind == "rotation" else moves.factors)
        return Transformation(kind, amount, GraphPaper(paper, (Mark(_CENTRE, (x, y)),)))
    return Transformation(kind, "", GraphPaper(paper, lines=(line,)))


def _triangles_at(rng: Rng, corner: Cell, moves: Sequence[Transformation]) -> Iterator[Polygon]:
    """Those with this first corner that keep away from what is drawn for the transformations."""
    shape = [(0, 0), (rng.integer(2, 3), rng.integer(0, 1)), (rng.integer(0, 1), 3)]
    first, paper = rng.below(8), moves[0].guide.paper
    for way in range(first, first + 8):
        cells = tuple((corner[0] + x, corner[1] + y) for x, y in lattice.turned(shape, way))
        fits = all(paper.holds(cell, 1) and not lattice.by_numerals(paper, cell) for cell in cells)
        if fits and all(_keeps_clear(cells, move) for move in moves):
            yield cells


def _keeps_clear(cells: Sequence[Cell], move: Transformation) -> bool:
    """Whether some points lie to one side of a transformation's mirror, arrow or centre."""
    if move.kind == "reflection":
        sides = [lattice.side_of(Line("mirror", *move.ends), cell) for cell in cells]
        return min(sides) > 0 or max(sides) < 0
    spans = zip(zip(*cells, strict=True), *move.ends, strict=True)
    return any(min(at) > max(a, b) + 1 or max(at) < min(a, b) - 1 for at, a, b in spans)
