"""Organic molecules, grown atom by atom in the plane. Lengths are in bonds."""

from cmath import phase, pi, rect
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from scenes.reading.states import unseen
from scenes.style.rng import Rng

Bond = tuple[int, int]  # the lesser atom first

VALENCES = {"C": 4, "N": 3, "O": 2, "S": 2, "F": 1, "Cl": 1, "Br": 1}
_HETEROATOMS = {1: ("O", "O", "N", "Cl", "Br", "F"), 2: ("O", "O", "O", "N", "N", "S"), 3: ("N",)}
_CLEAR = 1.55  # between atoms that share no bond; just under a pentagon's diagonal
_SWEEP = rect(1, 0.1234)  # a direction along which no two atoms are level
_TURN = rect(1, pi / 3)


@dataclass(frozen=True)
class Molecule:
    """Every atom but hydrogen, from the left, and the order of each bond."""

    elements: tuple[str, ...]
    bonds: dict[Bond, int]
    places: tuple[complex, ...] = unseen(())

    @staticmethod
    def of(elements: list[str], bonds: dict[Bond, int], places: list[complex]) -> "Molecule":
        order = sorted(range(len(places)), key=lambda atom: (places[atom] * _SWEEP).real)
        rank = {atom: place for place, atom in enumerate(order)}
        return Molecule(
            tuple(elements[atom] for atom in order),
            dict(sorted((_bond(rank[a], rank[b]), lines) for (a, b), lines in bonds.items())),
            tuple(places[atom] for atom in order),
        )

    @cached_property
    def neighbours(self) -> list[dict[int, int]]:
        """Of each atom, with the order of the bond to each."""
        found: list[dict[int, int]] = [{} for _ in self.elements]
        for (one, other), order in self.bonds.items():
            found[one][other] = found[other][one] = order
        return found

    @property
    def carbons(self) -> list[int]:
        return [atom for atom, element in enumerate(self.elements) if element == "C"]

    @property
    def rings(self) -> int:
        return len(self.bonds) - len(self.elements) + 1

    def hydrogens(self, atom: int) -> int:
        return VALENCES[self.elements[atom]] - sum(self.neighbours[atom].values())

    def chains(self, among: list[int]) -> list[list[int]]:
        """The longest chain in each connected part of some atoms that form no ring."""

        def paths_from(start: int) -> list[list[int]]:
            paths = [[start]]
            for path in paths:
                onward = self.neighbours[path[-1]]
                paths += ([*path, atom] for atom in onward if atom in left and atom not in path)
            return paths

        left, found = set(among), []
        while left:
            paths = paths_from(paths_from(min(left))[-1][-1])
            found.append(paths[-1])
            left -= {path[-1] for path in paths}
        return found


def _bond(one: int, other: int) -> Bond:
    return min(one, other), max(one, other)


class Skeleton:
    """Bare atoms with up to three neighbours, within `reach` of the origin each way."""

    def __init__(self, rng: Rng, reach: complex) -> None:
        self._rng, self._reach = rng, reach
        self.places = [0j, rect(1, pi / 6 * rng.choice((-1, 1)))]
        self._bonds = {(0, 1): 1}
        self._near = [[1], [0]]
        self._linear: set[int] = set()  # the atoms of triple bonds
        self._rims: list[Bond] = []  # ring bonds, each with its ring on the same side
        self._aromatic: list[Bond] = []

    @staticmethod
    def grown(
        rng: Rng, reach: complex, atoms: int, rings: int, triples: int = 0, forks: int = 0
    ) -> "Skeleton":
        while True:
            skeleton = Skeleton(rng, reach)
            chain = [skeleton._extend] * (atoms - 2 - 5 * rings - 2 * triples - 3 * forks)
            plan = rng.shuffled(chain + [skeleton._ring] * rings) + [skeleton._triple] * triples
            plan += [skeleton._fork] * forks
            if all(any(grow() for _ in range(60)) for grow in plan):
                turns = (rect(1, pi / 6 * step) for step in range(6))
                poses = ([place * turn for place in skeleton.places] for turn in turns)
                skeleton.places = min(poses, key=skeleton._bulk)
                return skeleton

    def molecule(self, doubles: int, heteroatoms: int) -> Molecule:
        """With up to so many double bonds and heteroatoms, and no two of either side by side."""
        bonds, taken = dict(self._bonds), set(self._linear)
        for bond in self._aromatic + self._rng.shuffled(bonds):
            if doubles > 0 and taken.isdisjoint(bond):
                bonds[bond], doubles = 2, doubles - 1
                taken.update(bond)
        elements = ["C"] * len(self.places)
        for atom in self._rng.shuffled(range(len(elements))):
            used = sum(bonds[_bond(atom, other)] for other in self._near[atom])
            if heteroatoms and used < 4 and all(elements[o] == "C" for o in self._near[atom]):
                elements[atom], heteroatoms = self._rng.choice(_HETEROATOMS[used]), heteroatoms - 1
        return Molecule.of(elements, bonds, self.places)

    def _bulk(self, places: list[complex]) -> float:
        """How much of the room some places need, in the tighter direction."""
        xs, ys = [place.real for place in places], [place.imag for place in places]
        shares = (max(xs) - min(xs)) / self._reach.real, (max(ys) - min(ys)) / self._reach.imag
        return round(max(shares), 6)

    def _opening(self) -> tuple[int, complex]:
        """An atom, often a recent one, and the direction of a new bond from it."""
        count = len(self.places)
        atom = count - 1 if self._rng.below(5) < 3 else self._rng.below(count)
        ways = [self.places[atom] - self.places[other] for other in self._near[atom]]
        if len(ways) > 1:
            return atom, rect(1, phase(ways[0] + ways[1]))
        turns = [ways[0] * _TURN, ways[0] / _TURN]
        before = self._near[atom][0]
        earlier = self.places[before] - self.places[self._near[before][0]]
        turns.sort(key=lambda way: abs(way - earlier))  # a zigzag first
        return atom, turns[not self._rng.below(4)]

    def _add(self, anchors: list[int], places: list[complex]) -> list[int]:
        """A run of new atoms from the first anchor, if there is room for it."""
        if any(len(self._near[atom]) > 2 or atom in self._linear for atom in anchors):
            return []
        for new in places:
            outside = abs(new.real) > self._reach.real or abs(new.imag) > self._reach.imag
            close = (atom for atom, place in enumerate(self.places) if abs(new - place) < _CLEAR)
            if outside or any(atom not in anchors for atom in close):
                return []
        atoms = [*range(len(self.places), len(self.places) + len(places))]
        self.places += places
        self._near += ([] for _ in places)
        for pair in pairwise([anchors[0], *atoms]):
            self._join(*pair)
        return atoms

    def _join(self, one: int, other: int) -> None:
        self._bonds[_bond(one, other)] = 1
        self._near[one].append(other)
        self._near[other].append(one)

    def _extend(self) -> bool:
        atom, way = self._opening()
        return bool(self._add([atom], [self.places[atom] + way]))

    def _triple(self) -> bool:
        atom, way = self._opening()
        if added := self._add([atom], [self.places[atom] + way * step for step in (1, 2)]):
            self._bonds[_bond(*added)] = 3
            self._linear.update(added)
        return bool(added)

    def _fork(self) -> bool:
        """A branch that ends in two like tips, as an isopropyl group does."""
        atom, way = self._opening()
        crotch = self.places[atom] + way
        added = self._add([atom], [crotch, crotch + way * _TURN])
        return bool(added and self._add(added[:1], [crotch + way / _TURN]))

    def _ring(self) -> bool:
        """A ring that is fused to another, or that hangs by a bond."""
        sides = self._rng.choice((5, 6, 6))
        turn = rect(1, 2 * pi / sides)
        if self._rims and self._rng.below(2):
            shared = [*self._rng.choice(self._rims)]
            first, last = (self.places[atom] for atom in shared)
            centre = (first - last * turn) / (1 - turn)
            corners = [centre + (first - centre) * turn**step for step in range(1, sides - 1)]
            added = self._add(shared, corners)
            ring = [shared[0], *added, shared[1]]
        else:
            atom, way = self._opening()
            spoke = way / abs(1 - turn)
            centre = self.places[atom] + way + spoke
            ring = added = self._add([atom], [centre - spoke * turn**step for step in range(sides)])
            if added and sides == 6 and self._rng.below(2):
                self._aromatic += zip(ring[::2], ring[1::2], strict=True)
        if added:
            self._join(ring[-1], added[-1] if ring is not added else ring[0])
            self._rims += pairwise(ring)
        return bool(added)
