"""Lines that wind through one another, each from a letter to a number round the edge."""

from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Node
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.perception.winding import tracing
from scenes.perception.winding.curve_field import Field, place, spot
from scenes.perception.winding.loom import Loom, Route
from scenes.perception.winding.weave import DESIGNS, Weave, badge
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme


class Level(NamedTuple):
    field: Field
    lines: int
    length: int  # of a line's tour, in steps, on average
    asked: int = 0  # ends or crossings, where a question lists them

    def __str__(self) -> str:
        reach = self.length * self.field.pitch
        asked = f"; a list of ends or crossings has {self.asked}" if self.asked else ""
        return f"{self.lines} lines that each wander over about {reach} px{asked}."


@dataclass(frozen=True)
class Tangle:
    """Lines go by their letters. `ends` is in the order of the weave's routes."""

    ends: dict[str, int]
    met: dict[str, list[str]]  # the other lines that each crosses, in order from its letter
    looped: frozenset[str] = frozenset()  # the lines that cross themselves
    weave: Weave = unseen(None)

    @property
    def routes(self) -> dict[str, Route]:
        return dict(zip(self.ends, self.weave.routes, strict=True))

    def notes(self) -> Notes:
        spans = {
            letter: [spot(route[end]) for end in (0, -1)] for letter, route in self.routes.items()
        }
        facts = {"ends": self.ends, "crossed": self.met, "end_places": spans}
        return diagram.notes("label", facts)

    def draw(self, theme: Theme) -> Node:
        curves = self.weave.curves(theme)
        finishes = theme.pick("tangle.badges", ("solid open", "solid tinted", "open solid")).split()
        badges = (
            badge(theme, str(label), curve[end], finishes[end], self.weave.field.badge + 1)
            for labels, curve in zip(self.ends.items(), curves, strict=True)
            for end, label in zip((0, -1), labels, strict=True)
        )
        lines = self.weave.painted(theme, theme.pick("tangle.design", DESIGNS), curves)
        return diagram.panel(theme, self.weave.field.size, lines, *badges)


def tangled(rng: Rng, level: Level) -> Weave:
    """Lines of uneven lengths, whose ends keep apart round the rim."""
    extent = level.field.extent
    gap = max(1.1, 0.5 * (extent.real + extent.imag) / level.lines)

    def away(cells: list[int], end: int) -> list[int]:
        return [cell for cell in cells if abs(place(cell) - place(end)) > gap]

    while True:
        loom, free = Loom(rng, level.field.inland()), level.field.rim()
        routes: list[Route] = []
        for _ in range(3 * level.lines):
            goals = away(free, start := rng.choice(free)) if free else []
            if not goals:
                break
            steps = round(level.length * rng.uniform(0.7, 1.3))
            if route := loom.lay(start, loom.tour(start, steps), goals):
                free = away(goals, route[-1])
                routes.append(route)
            if len(routes) == level.lines:
                return Weave(level.field, tuple(routes))


def labelled(weave: Weave, met: list[list[int]], letters: list[str], numbers: list[int]) -> Tangle:
    crossed = ([letters[other] for other in others] for others in met)
    ends = dict(zip(letters, numbers, strict=True))
    looped = (letters[one.route] for one, other in weave.crossings if one.route == other.route)
    return Tangle(ends, dict(zip(letters, crossed, strict=True)), frozenset(looped), weave)


def read_tangle(sight: Sight) -> Tangle:
    nodes, lines, ends = sight.all("node"), [], {}
    for line in tracing.traced(sight):
        first, last = (tracing.label_at(nodes, line.coords[end]) for end in (0, -1))
        number, letter = sorted((first, last))
        if not (number.isdigit() and letter.isalpha()) or letter in ends:
            raise Unreadable(f"a line joins {first} and {last}")
        lines.append(line if first == letter else line.reverse())
        ends[letter] = int(number)
    letters = [*ends]
    crossed = {
        letter: [letters[crossing.other] for crossing in passes]
        for letter, passes in zip(letters, tracing.crossings(lines), strict=True)
    }
    met = {
        letter: [other for other in passes if other != letter] for letter, passes in crossed.items()
    }
    return Tangle(ends, met, frozenset(letter for letter in letters if letter in crossed[letter]))
