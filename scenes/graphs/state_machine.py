"""A deterministic finite automaton over a and b, with an input tape."""

import cmath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from scenegraph import Group, Node, Path, Point, Shape, Stroke, row
from scenes.graphs.layout import Mesh, Pair, Size
from scenes.graphs.routes import Route, routes
from scenes.meaning.notes import Notes
from scenes.parts import diagram
from scenes.parts.diagram import xy
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

SYMBOLS = "ab"
_RADIUS, LOOP = 25, 74  # px from a state's middle to its rim, and to the top of its loop
_BOW = 19  # px by which each of two opposite arrows is bent aside
_STAGGER = 14  # px by which their labels stand back from the middle, so as not to read as one
_TAPE, _ROW = 62, 40  # px that a row of the tape takes, and its most cells


@dataclass(frozen=True)
class Machine:
    """`moves` gives, for each state by its number, the states that a and b lead to."""

    moves: tuple[tuple[int, ...], ...]
    start: int
    accepting: tuple[int, ...] = ()
    tape: str = ""  # a question mark is a cell that may hold either symbol
    places: tuple[Point, ...] = unseen(())
    spots: Mapping[Pair, Point] = unseen(None)  # of the arrows' labels; a loop's is its top
    entry: Point = unseen(None)  # the tail of the arrow into the start
    size: Size = unseen(None)

    CELLS = "**/cell[*]"

    def run(self, word: str) -> list[int]:
        """The start, and the state after each symbol."""
        states = [self.start]
        for symbol in word:
            states.append(self.moves[states[-1]][SYMBOLS.index(symbol)])
        return states

    def nearest(self) -> dict[int, Route[int]]:
        return routes(self.start, lambda state: ((onward, 1) for onward in self.moves[state]))

    def tallies(self, length: int) -> list[list[int]]:
        """For each length from 0, how many words end in each state."""
        found = [[int(state == self.start) for state in range(len(self.moves))]]
        for _ in range(length):
            found.append([0] * len(self.moves))
            for state, words in enumerate(found[-2]):
                for onward in self.moves[state]:
                    found[-1][onward] += words
        return found

    def notes(self) -> Notes:
        facts: dict[str, object] = {"start": self.start, "tape": self.tape}
        facts |= {"moves": [*map(list, self.moves)], "accepting": [*self.accepting]}
        tape = "wrapped" if len(self.tape) > _ROW else ""
        return diagram.notes("state", facts, self.CELLS, tape=tape)

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("state_machine.design", ("textbook", "tinted", "solid"))
        (width, height), rows = self.size, wrap(self.tape, _ROW)
        return diagram.fitted(
            theme,
            (width, height + _TAPE * len(rows)),
            self._arrows(theme, design),
            *self._states(theme, design),
            *([self._tape(theme, rows)] if rows else []),
        )

    def _arrows(self, theme: Theme, design: str) -> Node:
        points, courses, labels = [complex(*place) for place in self.places], [], []
        for (state, onward), spot in self.spots.items():
            course, at = self._course(
                points[state], points[onward], complex(*spot), (onward, state)
            )
            symbols = (SYMBOLS[i] for i, target in enumerate(self.moves[state]) if target == onward)
            label = diagram.tag(theme, ",".join(symbols), framed=design == "solid", height=16)
            courses.append(course)
            labels.append(label.translate(*xy(at)).named(f"tag[{state}-{onward}]"))
        tail, start = complex(*self.entry), points[self.start]
        entry = tail, start + (tail - start) * (_RADIUS + 1) / abs(tail - start)
        return Group(diagram.arrows(theme, [*courses, entry]), *labels)

    def _course(
        self, tail: complex, tip: complex, spot: complex, reverse: Pair
    ) -> tuple[list[complex], complex]:
        """An arrow's points, and the place of its label."""
        rim = _RADIUS + 1
        if tail == tip:
            outward = (spot - tail) / abs(spot - tail)
            loop = cmath.rect(rim, -0.45), 88 - 58j, 88 + 58j, cmath.rect(rim, 0.45)
            return [tail + outward * point for point in loop], spot
        heading, length = (tip - tail) / abs(tip - tail), abs(tip - tail)
        if reverse not in self.spots:
            return [tail + rim * heading, tip - rim * heading], spot
        leaving, pull = cmath.rect(rim, -0.24), length / 3 - 1.22j * _BOW
        bow = leaving, pull, length - pull.conjugate(), length - leaving.conjugate()
        ahead = length / 2 - _STAGGER - 1j * _BOW
        return [tail + heading * point for point in bow], tail + heading * ahead

    def _states(self, theme: Theme, design: str) -> Iterator[Node]:
        page, finish = theme.palette, "open" if design == "textbook" else design
        pen = Stroke(page.surface if design == "solid" else page.ink, 2)
        ring = Shape(Path.circle(_RADIUS - 5), stroke=pen).named("ring")
        for state, place in enumerate(self.places):
            disc = diagram.node(theme, Path.circle(_RADIUS), str(state), finish, 15)
            disc = disc.with_children(*disc.children, *([ring] if state in self.accepting else []))
            yield disc.translate(*place).named(f"node[{state}]")

    def _tape(self, theme: Theme, rows: list[str]) -> Node:
        square = Path.rect(-17, -19, 34, 38)
        cells = (
            diagram.node(theme, square, symbol, "open", 17)
            .translate(34 * (i % _ROW), 50 * (i // _ROW))
            .named(f"cell[{i}]")
            for i, symbol in enumerate(self.tape)
        )
        strip = row([theme.text("Input", 15, bold=True), Group(*cells)], gap=14)
        assert strip.layout_box
        (x, y), (width, height) = strip.layout_box.center, self.size
        return strip.translate(width / 2 - x, height + _TAPE * len(rows) / 2 - 6 - y)


class Level(NamedTuple):
    mesh: Mesh
    tape: int  # symbols to follow
    word: int  # the least symbols in a shortest word
    blanks: int  # symbols in the words to count

    def __str__(self) -> str:
        return (
            f"Up to {self.mesh.nodes} states, with arrows {self.mesh.tangle}; {self.tape} symbols "
            f"to follow, {self.word} or more to find, and strings of {self.blanks} to count."
        )


def read_machine(sight: Sight) -> Machine:
    states = {int(state.number): state for state in sight.all("node")}
    arrows = diagram.read_links(sight)
    if sorted(states) != [*range(len(states))] or not all(arrow.directed for arrow in arrows):
        raise Unreadable("the states are misnumbered, or an arrow has no head")

    def onward(state: int, symbol: str) -> int:
        leaving = (arrow for arrow in arrows if arrow.tail == states[state])
        tips = (arrow.tip for arrow in leaving if symbol in arrow.label.split(","))
        return int(only(tips, f"arrow for {symbol} from state {state}").number)

    return Machine(
        tuple(tuple(onward(state, symbol) for symbol in SYMBOLS) for state in sorted(states)),
        int(only((arrow.tip for arrow in arrows if arrow.tail is None), "start").number),
        tuple(state for state in sorted(states) if states[state].all("ring")),
        "".join(cell.text for cell in sight.all("cell")),
    )
