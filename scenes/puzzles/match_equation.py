"""A false equation laid out in matchsticks, above a key to the digits' forms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from string import digits
from typing import NamedTuple

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.parts.diagram import panel
from scenes.puzzles.matches import Match, drawn, read_matches
from scenes.reading.evidence import Detail
from scenes.reading.sight import Sight, Unreadable
from scenes.style.rng import Rng
from scenes.style.theme import Theme

# The seven segments by their usual letters, a plus sign's upright, and an equals sign's bars.
_PLACES: dict[str, Match] = {
    "a": (-1 - 1j, -1j),
    "b": (-1j, 0),
    "c": (0, 1j),
    "d": (-1 + 1j, 1j),
    "e": (-1, -1 + 1j),
    "f": (-1 - 1j, -1),
    "g": (-1, 0),
    "v": (-0.5 - 0.5j, -0.5 + 0.5j),
    "x": (-1 - 0.25j, -0.25j),
    "y": (-1 + 0.25j, 0.25j),
}
_SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg gv g xy"
FORMS = dict(zip(f"{digits}+-=", map(frozenset, _SEGMENTS.split()), strict=True))
_ADVANCE = 1.56  # lengths of a match from one symbol to the next
_KEY_UNIT = 27  # px


class Level(NamedTuple):
    lengths: tuple[int, ...]  # of the numbers on the left, in digits
    moves: int = 1

    def __str__(self) -> str:
        lengths = ", ".join(map(str, self.lengths))
        return f"Numbers of {lengths} digits on the left, with {self.moves} to move."


@dataclass(frozen=True)
class Equation:
    text: str  # such as "12+7=5"

    def notes(self) -> Notes:
        return Notes(evidence=[Detail("**/key")])

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        unit = min(72, 500 // (_ADVANCE * len(self.text)) + 18)
        width = max(unit * _ADVANCE * len(self.text), 480) + 50

        def line(text: str, size: float, kind: str) -> Iterator[Node]:
            for at, symbol in enumerate(text):
                right = _ADVANCE * (at - (len(text) - 1) / 2) + 0.5
                places = (_PLACES[place] for place in sorted(FORMS[symbol]))
                matches = [(start + right, end + right) for start, end in places]
                if symbol in digits:  # a plate shows the room that a narrow digit has
                    plate = Path.rect(right - 1.2, -1.2, 1.4, 2.4, 0.12)
                    yield Shape(plate, fill=page.surface.mix(page.tint, 0.6)).scale(size)
                yield drawn(theme, matches, size).named(f"{kind}[{at}]")

        rule = round(2.4 * unit) + 48
        equation = Group(*line(self.text, unit, "symbol")).translate(width / 2, rule / 2)
        key = Group(*line(digits, _KEY_UNIT, "form")).translate(width / 2, rule + 52)
        divider = Shape(Path.line((24, rule), (width - 24, rule)), stroke=Stroke(page.rule))
        return panel(
            theme, (width, rule + 104), equation.named("equation"), divider, key.named("key")
        )


@cache
def _changes(symbol: str, moves: int) -> list[tuple[str, int, int]]:
    """What a symbol can become, with how many matches that takes away and how many it adds."""
    kin, form = digits if symbol in digits else "=" if symbol == "=" else "+-", FORMS[symbol]
    changes = ((other, len(form - FORMS[other]), len(FORMS[other] - form)) for other in kin)
    return [change for change in changes if max(change[1:]) <= moves]


@lru_cache(maxsize=8)
def repairs(text: str, moves: int) -> tuple[str, ...]:
    """Every true equation within so many moves: signs are tried first, then column by column."""
    numbers = [*re.finditer("[0-9]+", text)]
    order = [(0, sign.start(), -1) for sign in re.finditer("[-+]", text)]
    order += sorted(
        (10 ** (number.end() - 1 - at), at, number.start() - 1)
        for number in numbers
        for at in range(*number.span())
    )
    symbols, found = [*text, "+"], []  # the first number's sign is at index -1

    def search(index: int, total: int, taken: int, added: int) -> None:
        if index == len(order):
            found.extend(["".join(symbols[:-1])] * (total == 0 and taken == added))
            return
        place, at, sign = order[index]
        if place and total % place:
            return
        worth = place if symbols[sign] == "+" else -place
        for symbol, fewer, more in _changes(text[at], moves):
            if taken + fewer <= moves and added + more <= moves:
                symbols[at] = symbol
                gain = worth and worth * int(symbol)
                search(index + 1, total + gain, taken + fewer, added + more)

    search(0, 0, 0, 0)
    return tuple(found)


def spoilt(rng: Rng, level: Level) -> Equation:
    """A true equation in which some matches have then been moved, and none into a leading zero."""
    while True:
        first, *others = (rng.integer(10 ** (n - 1), 10**n - 1) for n in level.lengths)
        others = [rng.choice((-1, 1)) * number for number in others]
        true = f"{first}{''.join(f'{number:+}' for number in others)}={first + sum(others)}"
        # The result is as long as the first number, so that the page's size tells nothing.
        for _ in range(8 if re.search(f"=[0-9]{{{level.lengths[0]}}}$", true) else 0):
            symbols, taken, added = [*true], 0, 0
            for at in rng.sample(range(len(true)), min(len(true), 4 * level.moves + 1)):
                changes = _changes(true[at], level.moves)
                fitting = [c for c in changes if max(taken + c[1], added + c[2]) <= level.moves]
                symbols[at], fewer, more = rng.choice(fitting)
                taken, added = taken + fewer, added + more
            text = "".join(symbols)
            if taken == added == level.moves and not re.search(r"\b0[0-9]", text):
                return Equation(text)


def read_equation(sight: Sight) -> Equation:
    if _spelt(sight.one("key")) != digits:
        raise Unreadable("the key does not show the ten digits")
    return Equation(_spelt(sight.one("equation")))


def _spelt(line: Sight) -> str:
    """Matches that stand close together make a symbol."""
    matches = sorted(read_matches(line), key=lambda match: min(end.real for end in match))
    heights = [end.imag for match in matches for end in match]
    groups: list[list[Match]] = []
    for match in matches:
        if not groups or min(end.real for end in match) > _right(groups[-1]) + 0.25:
            groups.append([])
        groups[-1].append(match)
    symbols, text = {form: symbol for symbol, form in FORMS.items()}, ""
    for group in groups:
        origin = complex(_right(group), (min(heights) + max(heights)) / 2)
        form = frozenset(_place(start - origin, end - origin) for start, end in group)
        if form not in symbols:
            raise Unreadable(f"the matches after {text!r} make no symbol")
        text += symbols[form]
    return text


def _right(matches: list[Match]) -> float:
    return max(end.real for match in matches for end in match)


def _place(start: complex, end: complex) -> str:
    return min(_PLACES, key=lambda p: sum(min(abs(at - start), abs(at - end)) for at in _PLACES[p]))
