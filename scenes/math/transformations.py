"""Transformations of graph paper: what is drawn to define each, and how it is worked through."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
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
_TURNS = {"90° clockwise": -1j, "90° anticlockwise": 1j, "180°": -1}


class Transformation(NamedTuple):
    """`guide` holds its arrow, its mirror or its centre. `amount` is a turn or a scale factor."""

    kind: str
    amount: str
    guide: GraphPaper

    @property
    def ends(self) -> tuple[Cell, Cell]:
        """Of the line; or the centre, twice."""
        if self.guide.lines:
            return self.guide.lines[0].start, self.guide.lines[0].end
        return (dict(self.guide.marks)[_CENTRE],) * 2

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
            yield Step(f"Going {_way(start, (x, y))} from {name} {meets}.", GraphPaper.line())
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


MOVE_LEVELS = lattice.levels(
    lattice.EVEN,
    ("A translation", Moves(KINDS[:1], mirrors=((0, 1), (1, 0)))),
    ("A reflection in a level or upright line", Moves(KINDS[1:2], mirrors=((0, 1), (1, 0)))),
    ("A reflection in a diagonal line, or a rotation", Moves(KINDS[1:3])),
    ("A rotation or an enlargement", Moves(KINDS[2:])),
    ("Also negative and fractional enlargements", Moves(KINDS[1:], factors=("-2", "1/2", "-1/2"))),
)


def random_triangle(rng: Draw, level: Level[Moves]) -> tuple[GraphPaper, str, Transformation]:
    """A triangle, the name of a corner whose image is on the paper, and the transformation."""
    paper = level.paper(rng)
    move, names = _random_move(rng, level.content, paper), rng.shuffled("ABC")

    def triangles() -> Iterator[Polygon]:
        for cell in lattice.in_turn(rng, lattice.crossings(paper)):
            if (image := move.image(cell)) and paper.holds(image):
                yield from islice(_triangles_at(rng, cell, move), 1)

    corners = rng.decide([*islice(triangles(), 2)])
    marks = (*sorted(map(Mark, names, corners)), *move.guide.marks)
    return GraphPaper(paper, marks, lines=move.guide.lines, polygon=corners), names[0], move


def _random_move(rng: Draw, moves: Moves, paper: Paper) -> Transformation:
    kind = rng.pinned("transformation", rng.choice(moves.kinds))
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


def _triangles_at(rng: Rng, corner: Cell, move: Transformation) -> Iterator[Polygon]:
    """Those with this first corner that keep away from what is drawn for a transformation."""
    shape = [(0, 0), (rng.integer(2, 3), rng.integer(0, 1)), (rng.integer(0, 1), 3)]
    first = rng.below(8)
    for way in range(first, first + 8):
        cells = tuple((corner[0] + x, corner[1] + y) for x, y in lattice.turned(shape, way))
        if move.kind == "reflection":
            sides = [lattice.side_of(move.guide.lines[0], cell) for cell in cells]
            clear = min(sides) > 0 or max(sides) < 0
        else:
            spans = zip(zip(*cells, strict=True), *move.ends, strict=True)
            clear = any(min(at) > max(a, b) + 1 or max(at) < min(a, b) - 1 for at, a, b in spans)
        if clear and all(move.guide.paper.holds(cell, 1) for cell in cells):
            yield cells
