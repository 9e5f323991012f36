"""A hanging mobile, whose rods are marked off in equal parts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import shapely

from scenegraph import Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.meaning.search import replaced
from scenes.parts import diagram
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_RADIUS, _GAP, _PART, _MARGIN = 22, 18, 15, 24  # px: a weight, between things, a rod's least part
_ROW = 104  # px from a rod down to the next
_ROWS = 8  # of rods, at the most
_TOTALS = [total for total in range(12, 2000) if (2**7 * 3**4 * 5**2 * 7) % total == 0]
_WEIGHTS = {
    "balls": Path.circle(_RADIUS),
    "blocks": Path.rect(-_RADIUS, -18, 2 * _RADIUS, 36, 4),
    "irons": Path.polygon([(-18, -18), (18, -18), (24, 18), (-24, 18)]),
}


class Level(NamedTuple):
    weights: int
    parts: int  # the most that a rod has

    @property
    def room(self) -> int:
        """Between the outermost strings, in px."""
        return min(1240, 190 + 54 * self.weights)

    def __str__(self) -> str:
        return f"Up to {self.weights} weights, on rods of up to {self.parts} parts."


@dataclass(frozen=True)
class Piece:
    """A weight; or with `loads`, a rod whose `arms` count the parts on each side of its string."""

    label: str = ""
    loads: tuple["Piece", ...] = ()
    arms: tuple[int, ...] = ()
    weight: int = unseen(0)  # with all that hangs from it

    def pieces(self, key: str = "T") -> Iterator[tuple[str, "Piece"]]:
        """Itself and all below, each with a key that spells the way to it from the top."""
        yield key, self
        for side, load in zip("LR", self.loads, strict=False):
            yield from load.pieces(key + side)

    def labelled(self, labels: dict[str, str], key: str = "T") -> "Piece":
        sides = zip("LR", self.loads, strict=False)
        loads = tuple(load.labelled(labels, key + side) for side, load in sides)
        return replace(self, label=labels.get(key, ""), loads=loads)


def role(key: str) -> str:
    return f"**/piece[{key}]"


def _spread(piece: Piece, key: str = "T") -> tuple[dict[str, float], list[Point]]:
    """Where each string hangs, and how far each row reaches to left and right, from its own."""
    if not piece.loads:
        return {key: 0}, [(-_RADIUS, _RADIUS)]
    (left, left_rows), (right, right_rows) = map(_spread, piece.loads, (key + "L", key + "R"))
    crowding = max(one[1] - other[0] for one, other in zip(left_rows, right_rows, strict=False))
    part = max(_PART, (crowding + _GAP) / sum(piece.arms))
    places, rows = {key: 0.0}, [(-part * piece.arms[0], part * piece.arms[1])]
    for end, strings, reaches in zip(rows[0], (left, right), (left_rows, right_rows), strict=True):
        places |= {name: end + x for name, x in strings.items()}
        for row, (low, high) in enumerate(reaches, 1):
            rows[row : row + 1] = [(rows[row][0] if row < len(rows) else end + low, end + high)]
    return places, rows


@dataclass(frozen=True)
class Mobile:
    top: Piece
    level: Level = unseen(None)

    def notes(self) -> Notes:
        pieces = {key: [p.label, *p.arms] for key, p in self.top.pieces()}
        return Notes(evidence=[Legible(f"{role('*')}/label")], facts={"pieces": pieces})

    def draw(self, theme: Theme) -> Node:
        design, page = theme.pick("mobile.design", [*_WEIGHTS]), theme.palette
        finish = theme.pick("mobile.finish", ("open", "tinted", "solid"))
        places, room = _spread(self.top)[0], self.level.room
        low, high, edge = min(places.values()), max(places.values()), _MARGIN + _RADIUS
        xs = {key: edge + (x - low) / (high - low) * room for key, x in places.items()}
        strings, pieces = [], []
        for key, piece in self.top.pieces():
            x, above = xs[key], _MARGIN + max(0, _ROW * (len(key) - 1) - 30)
            y = _MARGIN + _ROW * len(key) - (30 if piece.loads else 68)
            strings.append(Path.line((x, above), (x, y)))
            if piece.loads:
                shape = _rod(theme, piece, xs[key + "L"] - x, xs[key + "R"] - x)
            else:
                shape = diagram.node(theme, _WEIGHTS[design], piece.label, finish, 13)
            pieces.append(shape.translate(x, y).named(f"piece[{key}]"))
        ceiling = Shape(Path.rect(xs["T"] - 30, _MARGIN - 8, 60, 8, 2), fill=page.rule)
        hung = Shape(Path.joined(strings), stroke=Stroke(page.ink, 1.5)).named("strings")
        size = room + 2 * edge, _ROW * max(map(len, xs)) + 2 * _MARGIN - 46
        return diagram.panel(theme, size, ceiling, hung, *pieces)


def _rod(theme: Theme, rod: Piece, left: float, right: float) -> Node:
    """About the point that it hangs from. A letter is threaded on its string."""
    page, parts = theme.palette, sum(rod.arms)
    beads = theme.pick("mobile.marks", ("ticks", "beads")) == "beads"
    xs = (left + (right - left) * part / parts for part in range(parts + 1))
    marks = (Path.circle(4.5, (x, 0)) if beads else Path.rect(x - 1.3, -8, 2.6, 16) for x in xs)
    tag = diagram.tag(theme, rod.label, framed=True).translate(0, -36) if rod.label else Group()
    bar = Shape(Path.line((left, 0), (right, 0)), stroke=Stroke(page.accent, 3)).named("bar")
    return Group(bar, Shape(Path.joined(marks), fill=page.ink).named("marks"), tag)


def balanced(rng: Rng, level: Level) -> Piece:
    """A mobile of whole weights with no labels yet. It loses its lowest rods until it fits."""
    while True:
        total = rng.choice(
            [n for n in _TOTALS if 10 <= n / level.weights <= 20 + 2 * level.weights]
        )
        top = _hung(rng, level, total, level.weights, _ROWS)
        while span(top) > 0.96 * level.room:
            top = _pruned(rng, top)
        if sum(not piece.loads for _, piece in top.pieces()) > 0.75 * level.weights:
            return top


def span(top: Piece) -> float:
    """The least distance between its outermost strings."""
    places = _spread(top)[0].values()
    return max(places) - min(places)


def _hung(rng: Rng, level: Level, weight: int, count: int, rows: int) -> Piece:
    most = min(level.parts, max(5, 2 * count))
    splits = [
        (arm, parts - arm)
        for parts in range(most // 2, most + 1)
        for arm in range(1, parts)
        if weight * arm % parts == 0 and parts <= 4 * min(arm, parts - arm)
    ]
    if count < 2 or not (rows and splits):
        return Piece(weight=weight)
    left, right = rng.choice([(a, b) for a, b in splits if a != b] * 3 + splits)
    first = weight * right // (left + right)  # the shorter arm bears the greater load
    share = min(max(round(count * first / weight), 1), count - 1)
    halves = (first, share), (weight - first, count - share)
    loads = tuple(_hung(rng, level, *half, rows - 1) for half in halves)
    return Piece("", loads, (left, right), weight)


def _pruned(rng: Rng, rod: Piece) -> Piece:
    """With one weight in place of a rod that held two."""
    if not (sides := [side for side, load in enumerate(rod.loads) if load.loads]):
        return Piece(weight=rod.weight)
    side = rng.choice(sides)
    return replace(rod, loads=replaced(rod.loads, side, _pruned(rng, rod.loads[side])))


def read_mobile(sight: Sight) -> Mobile:
    """Down each string in turn, from the ceiling."""
    strings = [sorted(line, key=lambda at: at[1]) for line in sight.one("strings").outlines]
    bodies = {
        piece: piece.marks[0].shape.convex_hull for piece in sight.all("piece") if piece.marks
    }

    def below(x: float, y: float) -> Piece:
        _, end = only((s for s in strings if abs(complex(*s[0]) - x - y * 1j) < 2), "string")
        piece = only((p for p, body in bodies.items() if body.contains(shapely.Point(end))), "load")
        if not piece.all("bar"):
            return Piece(piece.text)
        marks = [shapely.Polygon(mark).centroid.x - end[0] for mark in piece.one("marks").outlines]
        if min(map(abs, marks)) > 1:
            raise Unreadable(f"{piece} does not hang from a mark")
        arms = sum(mark < -1 for mark in marks), sum(mark > 1 for mark in marks)
        return Piece(piece.text, tuple(below(*tip) for tip in piece.one("bar").outlines[0]), arms)

    return Mobile(below(*min((top for top, _ in strings), key=lambda at: at[1])))
