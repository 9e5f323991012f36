"""Square tiles, each shaded within arcs and diagonals, with one dimension mark."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from scenegraph import Affine, Group, Node, Path, Shape, Stroke
from scenes.geometry.exercise import UNITS, captioned
from scenes.meaning.notes import Notes
from scenes.meaning.search import replaced, until
from scenes.parts import dimensions
from scenes.parts.dimensions import Span
from scenes.parts.graduations import rulings
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

SIDES = range(2, 26, 2)  # that a tile may have


class Disc(NamedTuple):
    """In sides of a tile, from its top left corner."""

    x: float
    y: float
    radius: float

    def covers(self, x: float, y: float) -> bool:
        return (x - self.x) ** 2 + (y - self.y) ** 2 < self.radius**2

    def path(self) -> Path:
        return Path.circle(self.radius, (self.x, self.y))


class Wedge:
    """The half of a tile above and left of a diagonal."""

    def covers(self, x: float, y: float) -> bool:
        return x + y < 1

    def path(self) -> Path:
        return Path.polygon([(0, 0), (1, 0), (0, 1)])


class Motif(NamedTuple):
    """The part of a unit tile that is `inside` some shapes and `outside` others."""

    inside: tuple[Disc | Wedge, ...]
    outside: tuple[Disc | Wedge, ...]
    area: tuple[float, float]  # a number, and a multiple of π
    border: tuple[float, int]  # within the tile: multiples of π and of √2
    turns: int  # how many ways round it can lie, not counting its own negative
    # A word for each separate piece: the half sides that it lies along, clockwise from top left.
    pieces: str
    negative_pieces: str


_CORNER, _OPPOSITE, _WEDGE = Disc(0, 0, 1), Disc(1, 1, 1), Wedge()
_TOP, _BOTTOM = Disc(0.5, 0, 0.5), Disc(0.5, 1, 0.5)
# From the plainest. Every straight piece of border lies along a side or a diagonal.
MOTIFS = {
    "quarter circle": Motif((_CORNER,), (), (0, 1 / 4), (1 / 2, 0), 4, "0167", "2345"),
    "semicircle": Motif((_TOP,), (), (0, 1 / 8), (1 / 2, 0), 4, "01", "234567"),
    "circle": Motif((Disc(0.5, 0.5, 0.5),), (), (0, 1 / 4), (1, 0), 1, "", "70 12 34 56"),
    "triangle": Motif((_WEDGE,), (), (1 / 2, 0), (0, 1), 2, "0167", "2345"),
    "leaf": Motif((_CORNER, _OPPOSITE), (), (-1, 1 / 2), (1, 0), 2, "", "0167 2345"),
    "hourglass": Motif((), (_TOP, _BOTTOM), (1, -1 / 4), (1, 0), 2, "23 67", "01 45"),
    "segment": Motif((_CORNER,), (_WEDGE,), (-1 / 2, 1 / 4), (1 / 2, 1), 4, "", "0167 2345"),
    "fin": Motif((_CORNER,), (_TOP,), (0, 1 / 8), (1, 0), 4, "67", "01 2345"),
}


class Tile(NamedTuple):
    motif: str
    turns: int  # quarter turns
    negative: bool  # all but the motif is shaded

    def __str__(self) -> str:
        article = "an" if self.motif == "hourglass" else "a"
        return f"{'a tile less ' if self.negative else ''}{article} {self.motif}"

    def covers(self, x: float, y: float) -> bool:
        for _ in range(self.turns):
            x, y = y, 1 - x
        motif = MOTIFS[self.motif]
        within = all(shape.covers(x, y) for shape in motif.inside)
        return self.negative != (within and not any(shape.covers(x, y) for shape in motif.outside))

    @property
    def area(self) -> tuple[Fraction, Fraction]:
        """In unit squares: a number, and a multiple of π."""
        plain, pis = map(Fraction, MOTIFS[self.motif].area)
        return (1 - plain, -pis) if self.negative else (plain, pis)

    @property
    def pieces(self) -> list[set[int]]:
        """The half sides that each of its shaded pieces lies along."""
        motif = MOTIFS[self.motif]
        unturned = (motif.negative_pieces if self.negative else motif.pieces).split(" ")
        return [{(int(half) + 2 * self.turns) % 8 for half in piece} for piece in unturned]

    @property
    def upside_down(self) -> "Tile":
        """After a half turn."""
        if self.motif == "triangle":
            return self._replace(negative=not self.negative)
        return self._replace(turns=(self.turns + 2) % MOTIFS[self.motif].turns)


Rows = tuple[tuple[Tile, ...], ...]


@cache
def tile_kinds(motifs: int = len(MOTIFS)) -> list[Tile]:
    names = [*MOTIFS][:motifs]
    return [Tile(n, *way) for n in names for way in product(range(MOTIFS[n].turns), (False, True))]


@cache
def _shading(tile: Tile) -> Path:
    region = square = Path.rect(0, 0, 1, 1)
    for shape in MOTIFS[tile.motif].inside:
        region = region.intersection(shape.path())
    for shape in MOTIFS[tile.motif].outside:
        region = region.difference(shape.path())
    region = square.difference(region) if tile.negative else region
    for _ in range(tile.turns):
        region = region.transformed(Affine(0, 1, -1, 0, 1, 0))
    return region


@dataclass(frozen=True)
class Tiling:
    """`mark` runs between two of the upright lines, counted from the left."""

    rows: Rows
    mark: Span
    unit: str = "cm"

    GRID = "**/grid"

    @property
    def side(self) -> Fraction:
        return Fraction(self.mark.length or 0, self.mark.end - self.mark.start)

    @staticmethod
    def shading(row: int | str = "*", column: int | str = "*") -> str:
        return f"**/shading[{row},{column}]"

    def with_tile(self, row: int, column: int, tile: Tile) -> "Tiling":
        return replace(self, rows=replaced(self.rows, row, replaced(self.rows[row], column, tile)))

    def notes(self) -> Notes:
        return Notes(
            annotation=BoxOf(self.GRID),
            evidence=[*dimensions.EVIDENCE, Shown("**/pattern"), Legible("**/caption")],
            render_map={"shading_bboxes_px": Each(BoxOf(self.shading()))},
            prompt_fields={"unit": self.unit},
        )

    def draw(self, theme: Theme) -> Node:
        page, down, across = theme.palette, len(self.rows), len(self.rows[0])
        side = min(max(135, min(250, 720 // across, 420 // down)), 1260 // across)
        pen = Stroke(page.ink, theme.line_width, cap="round", join="round")
        width, height = side * across, side * down
        design = theme.pick("shaded_tiles.design", ("textbook", "mosaic", "exam"))
        tone = {
            "textbook": page.accent.mix(page.surface, 0.55),
            "mosaic": page.accent.mix(page.surface, 0.15),
            "exam": page.ink.mix(page.surface, 0.62),
        }[design]
        edge = None if design == "mosaic" else pen
        kinds, zoom = {tile for row in self.rows for tile in row}, Affine(side, 0, 0, side, 0, 0)
        shapes = {k: Shape(_shading(k).transformed(zoom), fill=tone, stroke=edge) for k in kinds}
        tiles = (
            shapes[tile].translate(side * i, side * j).named(f"shading[{j},{i}]")
            for j, row in enumerate(self.rows)
            for i, tile in enumerate(row)
        )
        grid = Shape(grid_lines(across, down, side), stroke=pen).named("grid")
        # With no station between its ends, the mark's number stands at its middle.
        feet, mark = [(side * i, height) for i in self.mark[:2]], Span(0, 1, self.mark.length)
        swatch = Shape(Path.rect(-96, -12, 30, 24), fill=tone, stroke=pen).named("swatch")
        key = Group(swatch, theme.text("shaded", 14).translate(-12))
        return captioned(
            theme,
            f"Lengths in {self.unit}.",
            key.translate(width / 2 + 33, -28),
            *dimensions.chain_marks(theme, "across", [mark], feet, 0, height + 2),
            Group(*tiles, grid).named("pattern"),
        )


class Level(NamedTuple):
    columns: int
    rows: int
    motifs: int

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows} tiles, with {self.motifs} motifs and their negatives."


def random_tiling(rng: Rng, level: Level, fits: Callable[[Rows], object] = bool) -> Tiling:
    kinds = tile_kinds(level.motifs)

    def row() -> tuple[Tile, ...]:
        return tuple(rng.choice(kinds) for _ in range(level.columns))

    rows = until(lambda: tuple(row() for _ in range(level.rows)), fits)
    start, end = sorted(rng.sample(range(level.columns + 1), 2))
    unit, side = rng.choice(UNITS), rng.choice(SIDES)
    return Tiling(rows, Span(start, end, side * (end - start)), unit)


_PROBES = [*product([(i + 0.5) / 6 for i in range(6)], [(j + 0.35) / 6 for j in range(6)])]


def read_tiling(sight: Sight) -> Tiling:
    """Each tile is the motif whose shading it matches all over."""
    grid, swatch = sight.one("grid").outlines, sight.one("swatch")
    xs, ys = rulings(grid, 0), rulings(grid, 1)
    side = xs[1] - xs[0]
    if abs(ys[1] - ys[0] - side) > 1:
        raise Unreadable("the tiles are not square")
    tones = {sight.color_at(swatch.center): True, sight.color_at((xs[0] - 5, ys[0])): False}

    def is_flat(x: float, y: float) -> bool:
        """The soft edge of an outline can happen to have the shading's tone."""
        return len({sight.color_at(point) for point in ((x, y), (x + 1, y), (x, y + 1))}) == 1

    def tile(left: float, top: float) -> Tile:
        points = [(left + side * x, top + side * y) for x, y in _PROBES]
        seen = [tones.get(sight.color_at(point)) for point in points]
        shaded, bare = ({i for i, at in enumerate(seen) if at is tone} for tone in (True, False))
        misses = {
            kind: (shaded - _pattern(kind)) | (bare & _pattern(kind)) for kind in tile_kinds()
        }
        best = min(misses, key=lambda kind: len(misses[kind]))
        wrong = sum(is_flat(*points[i]) for i in misses[best])
        if wrong > 1 or seen.count(None) > 12:  # a probe on an outline has neither tone
            raise Unreadable(f"the tile at ({left:.0f}, {top:.0f}) has no known motif")
        return best

    caption = sight.one("caption").text
    unit = only((unit for unit in UNITS if caption == f"Lengths in {unit}."), "unit")
    mark = only(dimensions.read_chain(dimensions.read_dimensions(sight), xs, 0).spans, "mark")
    return Tiling(tuple(tuple(tile(x, y) for x in xs[:-1]) for y in ys[:-1]), mark, unit)


@cache
def _pattern(tile: Tile) -> set[int]:
    return {index for index, probe in enumerate(_PROBES) if tile.covers(*probe)}
