"""Numbered solids on a table that is ruled in squares, seen from one corner or from two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import combinations, product
from typing import Any, Self

import shapely

from scenegraph import (
    Affine,
    Box,
    Color,
    Group,
    Node,
    Path,
    Shape,
    Solid,
    Solids,
    Stroke,
    Viewpoint,
)
from scenegraph import column as stacked
from scenegraph import row as side_by_side
from scenes.meaning.notes import Notes
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Legible
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.spatial.blocks import Angle, outlined
from scenes.spatial.standing import ANGLES, HALF_WIDTHS, POINTED, ROUND, Piece, meeting
from scenes.style.palettes import Material
from scenes.style.theme import Theme

_SQUARE, _SIDE = (80, 66), (900, 620)  # px at most: of a table alone, and of each of two
_RIM, _SLAB, _LEG = 0.32, 0.16, 0.55  # in squares
_PAINTS = {
    "toy": ("#f2766b", "#62aef0", "#f7cf4d", "#6fcb8a"),
    "pastel": ("#c9aef2", "#f7b58a", "#8fdcd6", "#f5a3c4"),
    "clay": ("#ee9468",) * 4,
    "glazed": ("#86bdf0",) * 4,
}


def tag_role(number: int | str) -> str:
    return f"**/tag[{number}]"


@dataclass(frozen=True)
class Table:
    """Pieces are numbered from 1. `front` is the striped edge, clockwise from the near left one."""

    size: int
    pieces: tuple[Piece, ...]
    front: int | None = None
    numbered: bool = True
    angle: Angle = unseen(ANGLES[0])

    @cached_property
    def squares(self) -> dict[int, complex]:
        return {number: piece.square for number, piece in enumerate(self.pieces, 1)}

    @cached_property
    def on_page(self) -> dict[int, complex]:
        return {number: self.angle.on_page(square) for number, square in self.squares.items()}

    def hiders(self) -> dict[int, list[int]]:
        """For each piece, those that hide some of it."""
        pairs = combinations(enumerate(self.pieces, 1), 2)
        met = [(m, n) for (m, one), (n, other) in pairs if meeting(one, other, self.angle).gap < 0]
        return _by_hidden(met, self.on_page)

    def swapped(self, one: int, other: int) -> Self:
        """With two numbers exchanged."""
        pieces = [*self.pieces]
        pieces[one - 1], pieces[other - 1] = pieces[other - 1], pieces[one - 1]
        return replace(self, pieces=tuple(pieces))

    def turned(self, quarters: int) -> Self:
        """Clockwise, as it is seen from above."""
        middle = (self.size - 1) / 2 * (1 + 1j)
        pieces = (
            replace(piece, square=middle + (piece.square - middle) * 1j**quarters)
            for piece in self.pieces
        )
        return replace(self, pieces=tuple(pieces))

    def facts(self) -> dict[str, Any]:
        return {
            "kinds": [piece.kind for piece in self.pieces],
            "heights": [piece.height for piece in self.pieces],
            "squares": [[round(at.real), round(at.imag)] for at in self.squares.values()],
            "on_page": [[round(at.real, 3), round(at.imag, 3)] for at in self.on_page.values()],
            "front": self.front,
        }

    def notes(self) -> Notes:
        return Notes(
            evidence=[Legible(f"{tag_role('*')}/label")],
            facts=self.facts(),
            render_map={"tag_points_px": Each(CenterOf(tag_role("*")))},
        )

    def draw(self, theme: Theme, *, paired: bool = False) -> Node:
        square = min(_SQUARE[paired], _SIDE[paired] // self.size)
        view = self.angle.view(square)
        finish = theme.material("table.finish", ("wood", "satin", "white plastic", "blued steel"))
        width = theme.pick("table.pen", (1.3, 1.5, 1.8))
        paints = _PAINTS[theme.pick("table.paints", [*_PAINTS])]
        first = theme.pick("table.first_paint", range(4))
        fills = dict(zip(HALF_WIDTHS, paints[first:] + paints[:first], strict=True))
        solids = []
        for number, at in sorted(self.on_page.items(), key=lambda item: item[1].imag):
            piece, foot = self.pieces[number - 1], square * (at + self.angle.on_page(0.5 + 0.5j))
            solid, fill = _solid(piece.kind, piece.height), Color.of(fills[piece.kind])
            faces = outlined(solid, view, fill, 0.45, width).values()
            solids.append(Group(*faces).translate(foot.real, foot.imag).named(f"piece[{number}]"))
        furniture = _furniture(self.size, view, finish.light, finish.edge)
        x0, y0, x1, y1 = furniture.layout_box or Box(0, 0, 0, 0)
        ground = Affine(*view.project((1, 0, 0)), *view.project((0, 1, 0)), 0, 0)
        # A turn would exchange the light squares and the dark ones.
        chequered = not paired and theme.pick("table.design", ("chequered", "ruled")) == "chequered"
        return Group(
            furniture,
            *self._markings(finish, ground, chequered=chequered),
            Group(*solids).named("pieces"),
            *(self._tags(theme, square) if self.numbered else ()),
            frame=Box(x0, y0 - 0.9 * square, x1, y1),
        ).named("table")

    def _markings(self, finish: Material, ground: Affine, *, chequered: bool) -> Iterator[Node]:
        size = self.size
        if chequered:
            dark = (Path.rect(x, y, 1, 1) for x, y in product(range(size), repeat=2) if (x + y) % 2)
            yield Shape(Path.joined(dark).transformed(ground), fill=finish.base.faded(0.7))
        lines = grid_lines(size, size)
        pen = Stroke(finish.edge.mix(finish.base, 0.25), 1.3)
        yield Shape(lines.transformed(ground), stroke=pen).named("grid")
        shadows = Path.joined(map(_shadow, self.pieces)).transformed(ground)
        yield Shape(shadows, fill=finish.edge.faded(0.3))
        if self.front is not None:
            stripe = Path.rect(-size / 2, size / 2, size, 0.7 * _RIM)
            placed = Shape(stripe, fill="#a3121f").rotate(90 * self.front)
            yield placed.translate(size / 2, size / 2).transform(ground).named("stripe")

    def _tags(self, theme: Theme, square: float) -> Iterator[Node]:
        ink = Color.of("#111")
        corner = theme.pick("table.tag_corner", (0.08, 0.14)) * square
        outline = Path.rect(-0.21 * square, -0.14 * square, 0.42 * square, 0.28 * square, corner)
        plate = Shape(outline, fill="#fff", stroke=Stroke(ink, 0.8))
        for number, piece in enumerate(self.pieces, 1):
            at = square * self.angle.on_page(piece.square + 0.5 + 0.5j, piece.tag_height)
            label = theme.text(str(number), max(10.6, 0.16 * square), fill=ink).named("label")
            yield Group(plate, label).translate(at.real, at.imag).named(f"tag[{number}]")


@dataclass(frozen=True)
class TwoViews:
    """A table, and the same one turned, with fewer pieces and no numbers."""

    before: Table
    after: Table

    def notes(self) -> Notes:
        facts = self.before.facts() | {"after": self.after.facts()}
        return replace(self.before.notes(), facts=facts)

    def draw(self, theme: Theme) -> Node:
        views = []
        for name, table in ("Before", self.before), ("After", self.after):
            drawing = table.draw(theme, paired=True)
            x, y, *_ = drawing.layout_box or Box(0, 0, 0, 0)
            title = theme.text(name, 16, bold=True).translate(x + 55, y + 20).named("title")
            views.append(Group(drawing, title).named(f"view[{name}]"))
        wide = self.before.size < 6 and theme.pick("views.layout", ("across", "down")) == "across"
        return side_by_side(views, gap=16, align="start") if wide else stacked(views, gap=-16)


@cache
def _solid(kind: str, height: float) -> Solid:
    half = HALF_WIDTHS[kind]
    if kind in ROUND:
        return Solid.cone(half, height, top=0 if kind in POINTED else half)
    base = [(-half, -half), (half, -half), (half, half), (-half, half)]
    return Solid.pyramid(base, height) if kind in POINTED else Solid.prism(base, height)


def _shadow(piece: Piece) -> Path:
    half, x, y = HALF_WIDTHS[piece.kind] + 0.05, piece.square.real + 0.5, piece.square.imag + 0.5
    return Path.rect(x - half, y - half, 2 * half, 2 * half, half if piece.kind in ROUND else 0.05)


@lru_cache(maxsize=16)
def _furniture(size: int, view: Viewpoint, fill: Color, edge: Color) -> Node:
    slab = Solid.box(size + 2 * _RIM, size + 2 * _RIM, _SLAB).translate(-_RIM, -_RIM, -_SLAB)
    corners = (-0.15, size - 0.15), (size - 0.15, size - 0.15), (size - 0.15, -0.15)
    legs = (Solid.box(0.3, 0.3, _LEG).translate(x, y, -_SLAB - _LEG) for x, y in corners)
    pen = Stroke(edge, 1.5)
    return Solids(slab, *legs, view=view, fill=fill, stroke=pen, ambient=0.6).named("furniture")


def _by_hidden(pairs: Sequence[tuple[int, int]], feet: dict[int, complex]) -> dict[int, list[int]]:
    """Of two pieces that overlap, the one that stands lower on the page is in front."""
    hiders: dict[int, list[int]] = {number: [] for number in feet}
    for pair in pairs:
        back, front = sorted(pair, key=lambda number: feet[number].imag)
        hiders[back].append(front)
    return hiders


def _foot(piece: Sight) -> complex:
    points = (complex(*point) for outline in piece.outlines for point in outline)
    return max(points, key=lambda point: point.imag)


def _hulls(pieces: Sequence[Sight]) -> shapely.STRtree:
    return shapely.STRtree(
        [shapely.MultiLineString(piece.outlines).convex_hull for piece in pieces]
    )


def _kind(piece: Sight) -> str:
    corners = max(len(set(outline)) for outline in piece.outlines)
    if corners <= 4:
        return "box" if corners == 4 else "pyramid"
    return "cylinder" if len(piece.marks) > 1 else "cone"


def _pieces(table: Sight) -> list[Sight]:
    """In the order of their numbers, if they have any. Each one's foot must show."""
    pieces = table.all("piece")
    hulls, feet = _hulls(pieces), [*map(_foot, pieces)]

    def foremost(point: Sequence[float]) -> Sight:
        under: list[int] = hulls.query(shapely.Point(point), "dwithin", 0.5).tolist()
        return pieces[only(sorted(under, key=lambda i: feet[i].imag)[-1:], f"solid at {point}")]

    if [foremost((foot.real, foot.imag)) for foot in feet] != pieces:
        raise Unreadable("the foot of a solid is hidden")
    if not (tagged := {int(tag.number): foremost(tag.center) for tag in table.all("tag")}):
        return pieces
    if sorted(tagged) != [*range(1, len(pieces) + 1)] or len({*tagged.values()}) < len(pieces):
        raise Unreadable("the solids do not have a number each")
    return [tagged[number] for number in sorted(tagged)]


def read_table(sight: Sight) -> Table:
    lines = sight.one("grid").outlines
    size, ends = len(lines) // 2 - 1, [point for line in lines for point in line]
    (x, y), left, right = min(ends, key=lambda end: end[1]), min(ends), max(ends)
    a, b, c, d = ((end[i] - (x, y)[i]) / size for end in (right, left) for i in (0, 1))
    to_table = Affine(a, b, c, d, x, y).inverse()
    numbered, pieces, front = bool(sight.all("tag")), [], None
    for piece in _pieces(sight):
        foot = _foot(piece)
        column, row = to_table((foot.real, foot.imag))
        pieces.append(Piece(_kind(piece), complex(column // 1, row // 1)))
    for stripe in sight.all("stripe"):
        outward = complex(*to_table(stripe.center)) - size / 2 * (1 + 1j)
        front = max(range(4), key=lambda quarters: (outward / 1j**quarters).imag)
    return Table(size, tuple(pieces) if numbered else in_order(pieces), front, numbered)


def in_order(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    """Row by row, as those without numbers are kept."""
    return tuple(sorted(pieces, key=lambda piece: (piece.square.imag, piece.square.real)))


def read_hiders(sight: Sight) -> dict[int, list[int]]:
    hulls = _hulls(pieces := _pieces(sight))
    touching = (hulls.query(hulls.geometries, "intersects") + 1).T.tolist()
    pairs = [(m, n) for m, n in touching if m < n]
    return _by_hidden(sorted(pairs), dict(enumerate(map(_foot, pieces), 1)))


def read_views(sight: Sight) -> TwoViews:
    views = {view.one("title").text: read_table(view) for view in sight.all("view")}
    if views.keys() != {"Before", "After"}:
        raise Unreadable("the views are not titled Before and After")
    return TwoViews(views["Before"], views["After"])
