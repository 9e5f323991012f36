"""Solids of cubes in different poses: a model among candidates, or a turn to be copied."""

from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Node, Path, Shape, column, row
from scenes.meaning.notes import Notes
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.spatial.blocks import Angle, Cell, Facet, beside, cubes
from scenes.spatial.lineup import LETTERING, find_model, lineup, panel, panels, read_candidates
from scenes.spatial.polycubes import STEPS, Cells, tidied
from scenes.style.theme import Theme

ANGLES = (Angle(32, 24), Angle(58, 26), Angle(34, 21), Angle(56, 22))
_TITLES = ("Before", "After", "Turn this")
_SIDE = 320  # px, of a panel
_ARROW = Path.polygon([(-18, -6), (0, -6), (0, -15), (20, 0), (0, 15), (0, 6), (-18, 6)])


@dataclass(frozen=True)
class Piece:
    """A solid in one pose."""

    cells: Cells
    angle: Angle = unseen(ANGLES[0])
    lean: int = unseen(0)  # degrees by which the picture is turned on the page

    def __str__(self) -> str:
        """Each cube's place: to the right, to the front and up."""
        return " ".join(f"{x}{y}{z}" for x, y, z in sorted(self.cells))

    @staticmethod
    def parse(places: str) -> "Piece":
        return Piece(frozenset((int(p[0]), int(p[1]), int(p[2])) for p in places.split()))

    def draw(self, theme: Theme) -> Node:
        unit = 74 if len(self.cells) < 8 else 56
        return cubes(theme, self.cells, self.angle, unit).rotate(self.lean)


@dataclass(frozen=True)
class Lineup:
    model: Piece
    candidates: dict[str, Piece]

    def notes(self) -> Notes:
        shown = {letter: str(piece) for letter, piece in self.candidates.items()}
        return Notes(evidence=[LETTERING], facts={"model": str(self.model), "candidates": shown})

    def draw(self, theme: Theme) -> Node:
        solids = {letter: piece.draw(theme) for letter, piece in self.candidates.items()}
        return lineup(theme, "Model", self.model.draw(theme), solids, _SIDE)


@dataclass(frozen=True)
class Analogy:
    """One solid `before` and `after` a turn, and another that is to be turned alike."""

    before: Piece
    after: Piece
    start: Piece
    candidates: dict[str, Piece]

    def notes(self) -> Notes:
        shown = {letter: str(piece) for letter, piece in self.candidates.items()}
        given = {"before": str(self.before), "after": str(self.after), "start": str(self.start)}
        return Notes(evidence=[LETTERING], facts={**given, "candidates": shown})

    def draw(self, theme: Theme) -> Node:
        given = [piece.draw(theme) for piece in (self.before, self.after, self.start)]
        arrow = Shape(_ARROW, fill=theme.palette.ink)
        before, after, start = (
            panel(theme, title, solid, _SIDE, given=True).named(f"given[{index}]")
            for index, (title, solid) in enumerate(zip(_TITLES, given, strict=True))
        )
        pairs = ([before, arrow, after], [start, arrow, theme.text("?", 70, bold=True)])
        question = row((row(pair, gap=22) for pair in pairs), gap=90)
        solids = {letter: piece.draw(theme) for letter, piece in self.candidates.items()}
        cells = [(index % 4, index // 4) for index in range(len(solids))]
        return column([question, panels(theme, solids, cells, _SIDE)], gap=22)


class Level(NamedTuple):
    cubes: int
    span: int  # the most cubes along any axis
    candidates: int
    mirrors: bool = True
    twists: int = 0  # other solids, each with one arm of the first twisted
    lean: int = 0

    def __str__(self) -> str:
        traps = ["mirror images"] * self.mirrors + ["twisted arms"] * bool(self.twists)
        among = f", with {' and '.join(traps)}" if traps else ""
        leaning = f", leaning up to {self.lean}°" if self.lean else ""
        return f"{self.candidates} candidates of {self.cubes} cubes{among}{leaning}."


def _axes(faces: list[Facet]) -> list[complex]:
    """The edges to the right, to the front and up, which meet where a cube's three faces do."""
    first, *others = (face.corners for face in faces)
    shared = (p for p in first if all(any(abs(p - q) < 0.1 for q in corners) for corners in others))
    corner = only(shared, "corner where a cube's faces meet")
    diagonals = [2 * (corner - face.middle) for face in faces]
    up, *level = sorted(
        (sum(diagonals) / 2 - diagonal for diagonal in diagonals), key=lambda edge: edge.imag
    )
    return [*sorted(level, key=lambda edge: -edge.real), up]


def read_piece(sight: Sight) -> Piece:
    """A face gives its cube's nearest corner. Cubes are joined where those are an edge apart."""
    shown = [[*map(Facet.of, cube.marks)] for cube in sight.all("cube")]
    whole = [faces for faces in shown if len(faces) == 3]
    if not whole:
        raise Unreadable("no cube shows three faces")
    axes = _axes(whole[0])

    def nearest_corner(face: Facet) -> complex:
        sides = (a for a in axes if any(min(abs(a - s), abs(a + s)) < 0.1 for s in face[1:]))
        return face.middle + sum(sides) / 2

    corners = [nearest_corner(faces[0]) for faces in shown]
    cells: list[Cell] = [(0, 0, 0)]
    for cell in cells:
        for other in (beside(cell, step) for step in STEPS):
            spot = corners[0] + sum(n * axis for n, axis in zip(other, axes, strict=True))
            if other not in cells and any(abs(spot - corner) < 0.1 for corner in corners):
                cells.append(other)
    if len(cells) != len(corners):
        raise Unreadable("the cubes do not make one solid")
    return Piece(tidied(cells))


def read_lineup(sight: Sight) -> Lineup:
    return Lineup(read_piece(find_model(sight, "Model")), read_candidates(sight, read_piece))


def read_analogy(sight: Sight) -> Analogy:
    shown = sight.all("given")
    if (titles := tuple(panel.one("label").text for panel in shown)) != _TITLES:
        raise Unreadable(f"the panels are called {titles}")
    before, after, start = map(read_piece, shown)
    return Analogy(before, after, start, read_candidates(sight, read_piece))
