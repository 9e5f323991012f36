"""Transformations of graph paper: what is drawn to define each, and how it is worked through."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from graticule import Draw, Params, Step
from graticule_catalogue.math.lattice import Polygon, placed, side_of, turned
from scenes import Rng
from scenes.math.graph_paper import Cell, GraphPaper, Line, Mark, Paper

KINDS = ("translation", "reflection", "rotation", "enlargement")
CENTRE = "P"
_TURNS = {
    "90° clockwise": (0, 1, -1, 0),
    "90° anticlockwise": (0, -1, 1, 0),
    "180°": (-1, 0, 0, -1),
}
_MIRRORS = {
    (0, 1): (-1, 0, 0, 1),
    (1, 0): (1, 0, 0, -1),
    (1, 1): (0, 1, 1, 0),
    (1, -1): (0, -1, -1, 0),
}


@dataclass(frozen=True)
class Transformation:
    """It takes `base` to `target`, and multiplies a step from `base` by `matrix`, given in rows."""

    kind: str
    base: Cell
    target: Cell
    matrix: tuple[Any, ...] = (1, 0, 0, 1)
    amount: str = ""  # the turn or the scale factor, in words
    line: Line | None = None  # the arrow or the mirror

    @staticmethod
    def drawn(rng: Draw, params: Params, paper: Paper) -> "Transformation":
        kinds = rng.by_level(KINDS[:1], KINDS[1:2], KINDS[1:3], KINDS[2:], KINDS[1:])
        kind = params.get("transformation", rng.choice(kinds))
        middle = (lines[len(lines) // 2] for lines in (paper.columns, paper.rows))
        x, y = (
            n + rng.choice(own)
            for n, own in zip(middle, ((-2, 1, 2, 3), (-2, -1, 1, 2)), strict=True)
        )
        if kind == "translation":
            step = turned([(rng.integer(2, 5), rng.integer(1, 4))], rng.below(8))[0]
            ends = placed(rng, paper, [(0, 0), step])
            # Against one side, which leaves the triangle room wherever its image must land.
            left, right = sorted(end[0] for end in ends)
            shift = rng.choice((paper.columns[1] - left, paper.columns[-2] - right))
            tail, tip = ((end[0] + shift, end[1]) for end in ends)
            return Transformation(kind, tail, tip, line=Line("arrow", tail, tip, "arrow"))
        if kind == "reflection":
            dx, dy = rng.choice([*_MIRRORS][:2] if rng.level < 3 else [*_MIRRORS][2:])
            mirror = Line("mirror", (x, y), (x + dx, y + dy), "mirror")
            return Transformation(kind, (x, y), (x, y), _MIRRORS[dx, dy], line=mirror)
        if kind == "rotation":
            turn = rng.choice([*_TURNS])
            return Transformation(kind, (x, y), (x, y), _TURNS[turn], turn)
        factor = rng.choice(("2", "3") if rng.level < 5 else ("-2", "1/2", "-1/2"))
        k = Fraction(factor)
        return Transformation(kind, (x, y), (x, y), (float(k), 0, 0, float(k)), factor)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return () if self.line else (Mark(CENTRE, self.base),)

    def __call__(self, point: tuple[float, float]) -> tuple[float, float]:
        (a, b, c, d), x, y = self.matrix, point[0] - self.base[0], point[1] - self.base[1]
        return self.target[0] + a * x + b * y, self.target[1] + c * x + d * y

    def clear_of(self, shape: Polygon) -> bool:
        """Whether a shape keeps away from what is drawn for this transformation."""
        if self.kind == "reflection" and self.line:
            sides = [side_of(self.line, cell) for cell in shape]
            return min(sides) > 0 or max(sides) < 0
        spans = zip(zip(*shape, strict=True), self.base, self.target, strict=True)
        return any(min(own) > max(a, b) + 1 or max(own) < min(a, b) - 1 for own, a, b in spans)

    def worked(self, paper: Paper, name: str, start: Cell, image: Cell) -> list[Step]:
        """How the point `name` gets from `start` to `image`."""
        base, target, start, image = map(paper.value, (self.base, self.target, start, image))
        if self.kind == "translation":
            return [
                Step(f"The arrow goes {_way(base, target)}.", GraphPaper.line("arrow")),
                Step(f"Moving {name} by as much gives {image}."),
            ]
        if self.kind == "reflection":
            x, y = ((a + b) / 2 for a, b in zip(start, image, strict=True))
            words = (
                f"Going {_way(start, (x, y))} from {name} meets the mirror line at a right angle"
            )
            return [
                Step(f"{words}, at ({x:g}, {y:g}).", GraphPaper.line("mirror")),
                Step(f"Going as far again gives {image}."),
            ]
        verb = "Turned through" if self.kind == "rotation" else "Multiplied by"
        return [
            Step(
                f"From the centre {base}, {name} is {_way(base, start)}.", GraphPaper.point(CENTRE)
            ),
            Step(
                f"{verb} {self.amount}, that step becomes {_way(base, image)}, which gives {image}."
            ),
        ]

    def triangle_at(self, rng: Rng, paper: Paper, corner: Cell) -> Polygon | None:
        """A triangle that has this first corner, if there is room for one."""
        shape = [(0, 0), (rng.integer(2, 3), rng.integer(0, 1)), (rng.integer(0, 1), 3)]
        first = rng.below(8)
        for way in range(first, first + 8):
            moved = tuple((corner[0] + x, corner[1] + y) for x, y in turned(shape, way))
            if all(paper.holds(cell, 1) for cell in moved) and self.clear_of(moved):
                return moved
        return None


def _way(start: tuple[float, float], end: tuple[float, float]) -> str:
    """As in "3 left and 2 up"."""
    steps = zip(start, end, (("left", "right"), ("down", "up")), strict=True)
    return " and ".join(f"{abs(b - a):g} {words[b > a]}" for a, b, words in steps if a != b)
