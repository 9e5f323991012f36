"""A family tree: a row for each generation, with married couples side by side."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import shapely

from scenegraph import Node, Path, Point, Shape, row
from scenes.graphs.layout import Pair, Size
from scenes.meaning.notes import Notes
from scenes.meaning.words import ordinal
from scenes.parts import diagram
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Couple = tuple[str, str]  # from the left

_WOMEN = """Abby Ada Alma Amy Ann Anya Ava Bea Beth Cara Cleo Cora Dana Dora Dot Edie Ella Elsa
Etta Enid Erin Eve Faye Fern Gail Gia Gina Gert Hana Hope Ida Ines Iris Isla Ivy Jane Jean Jill
Joan Joy Judy June Kate Kira Lara Leah Lena Lily Lisa Liz Lois Lola Lucy Mae Mary Meg Mia Nell
Nia Nina Nora Olga Opal Pia Rita Rose Ruby Ruth Sara Sue Suki Tess Thea Tina Una Vera Yara Zara
Zoe"""
_MEN = """Abe Alan Ali Amir Andy Axel Ben Bert Bill Bob Carl Chad Colm Dale Dan Dave Earl Eli
Emil Eric Ezra Finn Fred Gary Glen Greg Gus Guy Hal Hank Hugo Ian Igor Ivan Jack Jake Jay Jeff
Jim Joe Joel Jon Josh Kai Karl Ken Kurt Lars Leo Liam Luis Luke Mark Max Ned Neil Nick Noah Olaf
Omar Otto Paul Pete Phil Raj Ray Rex Rob Roy Saul Seth Sid Stan Ted Tim Todd Tom Vic Zak"""
_PITCH, _KEY = 84, 40  # px: between columns, and the height of the key
_HALF = 30  # px, half of a person's width


@dataclass(frozen=True)
class Family:
    """People are in reading order. Those who married into the family have no `parents`."""

    female: Mapping[str, bool]
    couples: tuple[Couple, ...]
    parents: Mapping[str, Couple]
    cells: Mapping[str, Pair] = unseen(None)  # column and generation
    grid: Size = unseen(None)
    spacing: int = unseen(0)  # px between generations

    @cached_property
    def children(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {person: [] for person in self.female}
        for child in self.female:
            for parent in self.parents.get(child, ()):
                found[parent].append(child)
        return found

    def above(self, person: str, generations: int) -> list[str]:
        """The ancestors so many generations up."""
        found = [person]
        for _ in range(generations):
            found = [parent for child in found for parent in self.parents.get(child, ())]
        return found

    def below(self, people: Iterable[str], generations: int) -> list[str]:
        found = [*people]
        for _ in range(generations):
            found = [*dict.fromkeys(child for parent in found for child in self.children[parent])]
        return found

    def cousins(self, person: str, degree: int) -> list[str]:
        """Of the first degree they share a grandparent, and of the second a great-grandparent."""
        kin, closer = (self.below(self.above(person, up), up) for up in (degree + 1, degree))
        return [relative for relative in kin if relative not in closer]

    def relatives(self, person: str) -> dict[str, str]:
        """Those whom a word or two single out. Children stand in order of age, from the left."""
        spouses = [p for couple in self.couples if person in couple for p in couple if p != person]
        kinds = {
            ("father", "mother"): self.above(person, 1),
            ("husband", "wife"): spouses,
            ("brother", "sister"): [p for p in self.below(self.above(person, 1), 1) if p != person],
            ("son", "daughter"): self.children[person],
        }
        found: dict[str, list[str]] = {}
        for words, people in kinds.items():
            for relative in people:
                found.setdefault(words[self.female[relative]], []).append(relative)
        named = {word: people[0] for word, people in found.items() if len(people) == 1}
        for word in ("son", "daughter"):
            if len(people := found.get(word, [])) > 1:
                named |= {f"eldest {word}": people[0], f"youngest {word}": people[-1]}
        return named

    def swapping(self, one: str, other: str) -> "Family":
        """The same tree, in which two people of one sex have each other's names."""
        names = {person: person for person in self.female} | {one: other, other: one}
        return replace(
            self,
            female={names[person]: female for person, female in self.female.items()},
            couples=tuple((names[a], names[b]) for a, b in self.couples),
            parents={names[c]: (names[a], names[b]) for c, (a, b) in self.parents.items()},
            cells={names[person]: cell for person, cell in self.cells.items()},
        )

    def notes(self) -> Notes:
        parents = {child: [*couple] for child, couple in self.parents.items()}
        couples = [*map(list, self.couples)]
        facts = {"female": dict(self.female), "couples": couples, "parents": parents}
        return diagram.notes("person", facts | {"reading_order": [*self.female]})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("family_tree.design", ("cards", "pedigree", "plaques"))
        half = _HALF if design == "pedigree" else 20  # of a person's height
        outlines = {
            False: Path.rect(-_HALF, -half, 2 * _HALF, 2 * half),
            True: Path.rect(-_HALF - 1, -half - 1, 2 * _HALF + 2, 2 * half + 2, half + 1),
        }
        finishes = {
            "cards": ("open", "tinted"),
            "pedigree": ("open",) * 2,
            "plaques": ("solid",) * 2,
        }

        def person(name: str, female: bool) -> Node:
            return diagram.node(theme, outlines[female], name, finishes[design][female], 13)

        places = {
            name: (_PITCH * (x + 0.6), 44 + self.spacing * y) for name, (x, y) in self.cells.items()
        }
        people = (
            person(p, f).translate(*places[p]).named(f"node[{p}]") for p, f in self.female.items()
        )
        lines, joints = self._lines(places, half)
        dots = Shape(Path.joined(Path.circle(4, at) for at in joints), fill=theme.palette.ink)
        width, height = _PITCH * (self.grid[0] + 0.2), 88 + self.spacing * (self.grid[1] - 1)
        entries = (
            row([person("", female).scale(0.42), theme.text(word, 13)], gap=8).named(
                f"entry[{word}]"
            )
            for female, word in ((False, "male"), (True, "female"))
        )
        key = row([*entries], gap=36)
        assert key.layout_box
        x, y = key.layout_box.center
        key = key.translate(width / 2 - x, height + _KEY / 2 - 4 - y)
        size = width, height + _KEY
        return diagram.fitted(theme, size, diagram.links(theme, lines), dots, *people, key)

    def _lines(self, places: Mapping[str, Point], half: float) -> tuple[list[Path], list[Point]]:
        """Marriages and descents, and the points at which three lines join.

        A couple's line drops between two columns, so it never runs along a child's.
        """
        lines = [Path.line(places[a], places[b]) for a, b in self.couples]
        joints: list[Point] = []
        for generation in range(self.grid[1] - 1):
            spans = {}
            for a, b in self.couples:
                if self.cells[a][1] == generation and self.children[a]:
                    drop = (places[a][0] + places[b][0]) / 2
                    spans[a] = [drop, *(places[child][0] for child in self.children[a])]
            tracks = _tracks(spans)
            pitch = (self.spacing - 2 * half) / (max(tracks.values(), default=0) + 2)
            for parent, (drop, *risers) in spans.items():
                top, (left, *inner, right) = places[parent][1], sorted(spans[parent])
                y = top + half + pitch * (tracks[parent] + 1)
                lines += Path.line((drop, top), (drop, y)), Path.line((left, y), (right, y))
                lines += (Path.line((x, y), (x, top + self.spacing)) for x in risers)
                joints += ((x, y) for x in inner)
        return lines, joints


def _tracks(spans: Mapping[str, list[float]]) -> dict[str, int]:
    """For each bar that joins siblings, the highest track on which it meets no other."""
    tracks: dict[str, int] = {}
    for key, span in sorted(spans.items(), key=lambda item: min(item[1])):
        busy = {track for other, track in tracks.items() if max(spans[other]) >= min(span)}
        tracks[key] = min(set(range(len(spans))) - busy)
    return tracks


class Level(NamedTuple):
    generations: tuple[int, ...]  # how many people each has
    reach: int  # columns by which a child may stand aside; with 0, it is under the nearest couple
    chain: int  # relations to follow
    degree: int = 1  # of the cousins to count

    def __str__(self) -> str:
        lines = (
            f"lines may cross, up to {self.reach} places aside" if self.reach else "no lines cross"
        )
        return (
            f"{sum(self.generations)} people in {len(self.generations)} generations; {lines}; "
            f"{self.chain} relations to follow; {ordinal(self.degree)} cousins."
        )


def _households(rng: Rng, people: int, couples: int, columns: int) -> Iterator[range]:
    """The columns of each couple and single person in a generation, spread across the page."""
    sizes = rng.shuffled([2] * couples + [1] * (people - 2 * couples))
    for place, size in enumerate(sizes):
        first = sum(sizes[:place]) + round((columns - people) * (place + 0.5) / len(sizes))
        yield range(first, first + size)


def descended(rng: Rng, level: Level) -> Family:
    """A family in which nobody marries a blood relative, and the first couples have children."""
    while not (family := _attempt(rng, level)):
        pass
    return family


def _attempt(rng: Rng, level: Level) -> Family | None:
    columns, last = max(level.generations) + 1, len(level.generations) - 1
    names = {True: rng.shuffled(_WOMEN.split()), False: rng.shuffled(_MEN.split())}
    sexes: dict[str, bool] = {}
    cells: dict[str, Pair] = {}
    parents: dict[str, Couple] = {}
    founders: dict[str, set[str]] = {}  # each person's earliest ancestors
    couples: list[Couple] = []
    for generation, people in enumerate(level.generations):
        elders = {c: cells[c[0]][0] + 0.5 for c in couples if cells[c[0]][1] == generation - 1}
        wed = max(2, round(people / 3.2)) * (generation < last) if generation else people // 2
        for household in _households(rng, people, wed, columns):
            members = []
            for column, female in zip(household, rng.shuffled((True, False)), strict=False):
                if not names[female]:
                    return None
                members.append(name := names[female].pop())
                sexes[name], cells[name], founders[name] = female, (column, generation), {name}
            for turn, name in enumerate(rng.shuffled(members) if elders else ()):
                gaps = {couple: abs(x - cells[name][0]) for couple, x in elders.items()}
                near = [c for c in gaps if gaps[c] <= max(level.reach, min(gaps.values()))]
                couple = rng.choice(near if level.reach else near[:1])
                blood = founders[couple[0]] | founders[couple[1]]
                if not turn or not any(blood & founders[spouse] for spouse in members):
                    parents[name], founders[name] = couple, blood
            couples += [(members[0], members[1])] if len(members) == 2 else []
    grid, spacing = (columns, last + 1), 172 if level.reach else 148
    family = Family(sexes, tuple(couples), parents, cells, grid, spacing)
    if not all(family.children[a] for a, _ in couples if not cells[a][1]):
        return None
    return family


def read_family(sight: Sight) -> Family:
    """Lines join where one ends on another, and not where they cross."""

    def rounded(thing: Sight) -> bool:
        return len(only(thing.marks[:1], f"outline of {thing}").outlines[0]) > 8

    key = {rounded(entry): entry.text == "female" for entry in sight.all("entry")}
    if sorted(key.values()) != [False, True]:
        raise Unreadable("the key does not tell the sexes apart")
    people = sight.all("node")
    female = {person.text: key[rounded(person)] for person in people}
    boxes = [shapely.box(*person.box) for person in people]
    lines = [shapely.LineString(line) for line in sight.one("links").outlines]
    touched = [[people[i] for i in shapely.intersects(boxes, line).nonzero()[0]] for line in lines]
    ends = shapely.boundary(lines)

    def joined(index: int) -> list[int]:
        gaps = shapely.distance(ends, lines[index]), shapely.distance(lines, ends[index])
        return [int(i) for i in ((gaps[0] < 1) | (gaps[1] < 1)).nonzero()[0] if i != index]

    couples, parents = [], dict[str, Couple]()
    for index in (index for index, met in enumerate(touched) if len(met) == 2):
        couples.append(couple := (touched[index][0].text, touched[index][1].text))
        for drop in (drop for drop in joined(index) if not touched[drop]):
            for bar in (bar for bar in joined(drop) if not touched[bar]):
                parents |= {child.text: couple for riser in joined(bar) for child in touched[riser]}
    order = [*female]
    return Family(female, tuple(sorted(couples, key=lambda c: order.index(c[0]))), parents)
