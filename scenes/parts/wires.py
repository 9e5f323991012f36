"""Right-angled wires, with their junction dots, crossings and terminals."""

from dataclasses import dataclass
from itertools import pairwise

from scenegraph import Group, Node, Path, Point, Shape, Stroke
from scenes.style.theme import Theme

Run = tuple[Point, ...]  # one wire's corners, from end to end
HOP = 7  # px, the radius of a bridge; keep a crossing further than this from any corner


def wire_pen(theme: Theme) -> Stroke:
    """The pen of wires, and of the symbols that they join."""
    return Stroke(theme.palette.ink, theme.line_width + 0.5, cap="round", join="round")


def terminal(theme: Theme) -> Node:
    """A small open ring at the origin. Draw it after the wire that ends there."""
    return Shape(Path.circle(5.5), fill=theme.palette.surface, stroke=wire_pen(theme))


def elbow(start: Point, end: Point, x: float) -> Run:
    """A run that goes across to `x`, then up or down, then across again."""
    return start, (x, start[1]), (x, end[1]), end


@dataclass(frozen=True)
class Wires:
    """Runs are joined where one ends on another, and only cross where both pass through.

    Points must be equal to meet, so give whole or half pixels. Its parts are `lines` and `dots`.
    """

    runs: tuple[Run, ...]

    def __post_init__(self) -> None:
        for a, b in self.segments():
            if a[0] != b[0] and a[1] != b[1]:
                raise ValueError(f"a wire runs across or down, not from {a} to {b}")

    def segments(self) -> list[tuple[Point, Point]]:
        """The straight pieces, each from its left or top end."""
        return [(min(a, b), max(a, b)) for run in self.runs for a, b in pairwise(run) if a != b]

    def junctions(self) -> list[Point]:
        """The ends of runs from which wire leads in three or four directions."""
        segments, found = self.segments(), []
        for x, y in dict.fromkeys(end for run in self.runs for end in (run[0], run[-1])):
            arms = {
                (end[0] > x, end[0] < x, end[1] > y, end[1] < y)
                for a, b in segments
                if a[0] <= x <= b[0] and a[1] <= y <= b[1]
                for end in (a, b)
                if end != (x, y)
            }
            if len(arms) > 2:
                found.append((x, y))
        return found

    def draw(self, theme: Theme, *, bridges: bool = True) -> Node:
        """With `bridges`, a level wire hops over each upright one that it crosses."""
        pen, joins, segments = wire_pen(theme), self.junctions(), self.segments()
        uprights = sorted((a[0], a[1], b[1]) for a, b in segments if bridges and a[0] == b[0])
        moves = []
        for (x0, y), (x1, y1) in segments:
            crossed = (x for x, top, bottom in uprights if x0 < x < x1 and top < y < bottom)
            arcs = (
                f"H{x - HOP}a{HOP} {HOP} 0 0 1 {2 * HOP} 0" for x in crossed if (x, y) not in joins
            )
            moves.append(f"M{x0} {y}{''.join(arcs)}L{x1} {y1}")
        dot = Shape(Path.circle(3 + pen.width), fill=theme.palette.ink)
        return Group(
            Shape(Path.from_svg("".join(moves)), stroke=pen).named("lines"),
            Group(*(dot.translate(*point) for point in joins)).named("dots"),
        )
