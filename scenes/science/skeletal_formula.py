"""A molecule's skeletal formula: carbons are corners, and their hydrogens are left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.meaning.words import plural
from scenes.parts.diagram import panel, xy
from scenes.reading.evidence import Detail, Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.science.molecule import Bond, Molecule
from scenes.style.theme import Theme

MOLECULE = "**/molecule"
_SHORTEST, _LONGEST = 48, 84  # px, of a bond
_WIDEST = 1350  # px, of the whole picture
_MARGIN = 46  # px round the outer atoms' middles
_APART = 7.5  # px between the lines of one bond


class Level(NamedTuple):
    atoms: int
    rings: int  # at most

    @property
    def reach(self) -> complex:
        """Of the atoms from the middle, in bonds."""
        spread: float = min(self.atoms**0.5, 1.85 * self.atoms**0.345)  # large ones pack closer
        return complex(1.42, 0.97 if self.atoms > 30 else 0.88) * spread

    @property
    def size(self) -> tuple[int, int]:
        width, height = xy(2 * _SHORTEST * self.reach)
        return round(width) + 2 * _MARGIN, round(height) + 2 * _MARGIN

    def __str__(self) -> str:
        rings = f"up to {plural(self.rings, 'ring')}" if self.rings else "no rings"
        return f"About {self.atoms} atoms other than hydrogen, and {rings}."


@dataclass(frozen=True)
class SkeletalFormula:
    molecule: Molecule
    size: tuple[int, int]

    def notes(self) -> Notes:
        bonds = [[*bond, order] for bond, order in self.molecule.bonds.items()]
        return Notes(
            evidence=[Detail(MOLECULE, 12), Legible("**/atom[*]", optional=True)],
            facts={"elements": [*self.molecule.elements], "bonds": bonds},
        )

    def draw(self, theme: Theme) -> Node:
        places, page = self._fitted(), theme.palette
        design = theme.pick("skeleton.design", ("textbook", "journal", "coloured"))
        pen = Stroke(page.ink, theme.line_width + 0.6 * (design == "journal"), cap="round")
        parts: list[Node] = []
        for number, bond in enumerate(self.molecule.bonds):
            lines = (Path.line(*map(xy, line)) for line in self._lines(bond, places))
            parts.append(Shape(Path.joined(lines), stroke=pen).named(f"bond[{number}]"))
        for atom, element in enumerate(self.molecule.elements):
            if element != "C":
                label = self._label(theme, atom, design).translate(*xy(places[atom]))
                parts.append(label.named(f"atom[{atom}]"))
        whole = panel(theme, self.size, Group(*parts).named("molecule"))
        return whole.scale(min(1, _WIDEST / self.size[0]))

    def _fitted(self) -> list[complex]:
        xs, ys = zip(*map(xy, self.molecule.places), strict=True)
        spans = max(xs) - min(xs), max(ys) - min(ys)
        room = ((side - 2 * _MARGIN) / span for side, span in zip(self.size, spans, strict=True))
        scale, middle = min(_LONGEST, *room), complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        return [complex(*self.size) / 2 + (at - middle) * scale for at in self.molecule.places]

    def _lines(self, bond: Bond, places: list[complex]) -> Iterator[tuple[complex, complex]]:
        molecule, (start, end) = self.molecule, (places[atom] for atom in bond)
        way, order = (end - start) / abs(end - start), molecule.bonds[bond]
        symbols = (molecule.elements[atom] for atom in bond)
        gaps = [0 if symbol == "C" else 9 + 4.5 * len(symbol) for symbol in symbols]

        def line(aside: float, short: float = 0) -> tuple[complex, complex]:
            shift, (head, tail) = way * 1j * aside * _APART, (max(gap, short) for gap in gaps)
            return start + way * head + shift, end - way * tail + shift

        if order == 2 and any(len(molecule.neighbours[atom]) == 1 for atom in bond):
            yield from (line(-0.5), line(0.5))
            return
        yield line(0)
        if order == 3:
            yield from (line(-1, 4), line(1, 4))
        elif order == 2:
            yield line(self._inner_side(bond), 6)

    def _inner_side(self, bond: Bond) -> int:
        """The side of a bond on which its ring lies, if it has one."""
        places, paths = self.molecule.places, [[*bond]]
        for path in paths:
            onward = self.molecule.neighbours[path[-1]]
            if len(path) > 2 and bond[0] in onward:
                turn = (places[path[2]] - places[path[1]]) / (places[path[1]] - places[path[0]])
                return 1 if turn.imag > 0 else -1
            paths += ([*path, atom] for atom in onward if atom not in path and len(path) < 6)
        return 1

    def _label(self, theme: Theme, atom: int, design: str) -> Node:
        """The symbol on the atom, and its hydrogens on the side away from its bonds."""
        molecule, page = self.molecule, theme.palette

        def text(content: str, height: float = 15) -> Node:
            fill = page.accent if design == "coloured" else page.ink
            return theme.text(content, height, bold=design != "textbook", fill=fill)

        parts, count = [text(molecule.elements[atom]).named("symbol")], molecule.hydrogens(atom)
        near, places = molecule.neighbours[atom], molecule.places
        free = sum(places[atom] - places[other] for other in near)
        if len(near) > 1 and abs(free.imag) > abs(free.real):
            x, y = 0, 20 if free.imag > 0 else -20
        else:
            x, y = 17 if free.real > -0.01 else -17 - 11 * (count > 1), 0
        if count:
            several = [text(str(count), 12.5).translate(x + 14, 6)] * (count > 1)
            parts.append(Group(text("H").translate(x, y), *several).named("hydrogens"))
        return Group(*parts)


def _strokes(sight: Sight) -> Iterator[tuple[complex, complex, int]]:
    """The axis of each bundle of parallel lines, and how many lines it has."""
    outlines = (line for bond in sight.all("bond") for line in bond.outlines)
    lines = [(complex(*line[0]), complex(*line[-1])) for line in outlines]
    middles = np.mean(lines, axis=1)
    near = abs(middles[:, None] - middles) < 2.4 * _APART
    for members in dict.fromkeys(tuple(row.nonzero()[0]) for row in near):
        bundle = [lines[index] for index in members]
        longest = max(abs(end - start) for start, end in bundle)
        starts, ends = zip(*((a, b) for a, b in bundle if abs(b - a) > longest - 1), strict=True)
        yield sum(starts) / len(starts), sum(ends) / len(ends), len(bundle)


def read_molecule(sight: Sight) -> Molecule:
    strokes = [*_strokes(sight)]
    length = max(abs(end - start) for start, end, _ in strokes)
    labels = {complex(*atom.one("symbol").center): atom for atom in sight.all("atom")}
    places: list[complex] = []
    printed: dict[int, Sight] = {}

    def atom_at(end: complex, other: complex) -> int:
        label = next((atom for at, atom in labels.items() if abs(at - end) < 23), None)
        if label:  # the line stops short of a symbol
            end = other + (end - other) * length / abs(end - other)
        atom = next((i for i, at in enumerate(places) if abs(at - end) < 2), len(places))
        if atom == len(places):
            places.append(end)
        if label:
            printed[atom] = label
        return atom

    bonds = {(atom_at(start, end), atom_at(end, start)): order for start, end, order in strokes}
    elements = [printed[i].one("symbol").text if i in printed else "C" for i in range(len(places))]
    try:
        as_found = Molecule(tuple(elements), bonds)
        wanted = {atom: as_found.hydrogens(atom) for atom in printed}
    except KeyError as error:
        raise Unreadable(f"{error} is no element") from error
    for atom, label in printed.items():
        written = sorted(text.text for part in label.all("hydrogens") for text in part.texts)
        if written != {0: [], 1: ["H"], 2: ["2", "H"]}.get(wanted[atom]):
            raise Unreadable(f"{label} has the wrong valence")
    return Molecule.of(elements, bonds, places)
