"""Hands of playing cards, face up, in a row for each numbered player."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import shapely
from shapely import affinity

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, in_rows, only
from scenes.style.theme import Theme

RANKS = dict(enumerate((*map(str, range(2, 11)), *"JQKA"), 2))
SUITS = {
    "spades": Path.from_svg(
        "M0 -10 C3 -5 9 -2 9 2.5 C9 7 3.5 8 1 4 Q1.5 8 4 10 H-4 Q-1.5 8 -1 4 "
        "C-3.5 8 -9 7 -9 2.5 C-9 -2 -3 -5 0 -10 Z"
    ),
    "hearts": Path.from_svg(
        "M0 10 C-3 4 -9.5 0 -9.5 -5 C-9.5 -11 -1 -11.5 0 -4.5 C1 -11.5 9.5 -11 9.5 -5 "
        "C9.5 0 3 4 0 10 Z"
    ),
    "diamonds": Path.from_svg("M0 -10 Q3 -4 8 0 Q3 4 0 10 Q-3 4 -8 0 Q-3 -4 0 -10 Z"),
    "clubs": Path.from_svg(
        "M-1.6 -1.4 A4.5 4.5 0 1 1 1.6 -1.4 L2 -0.6 A4.5 4.5 0 1 1 1 3.4 Q1.2 8 4 10 H-4 "
        "Q-1.2 8 -1 3.4 A4.5 4.5 0 1 1 -2 -0.6 Z"
    ),
}
_WIDTH, _HEIGHT, _DOWN = 92, 122, 134
_INKS = {
    "two": ("#111111", "#b5121b", "#b5121b", "#111111"),
    "four": ("#111111", "#b5121b", "#1447b3", "#0b6123"),
}
_CROWN = Path.from_svg("M-13 10 L-16 -9 L-7 -1 L0 -13 L7 -1 L16 -9 L13 10 Z")
# For each rank: how many pips are down each side, and the heights of those in the middle.
_PIPS: dict[int, tuple[int, tuple[float, ...]]] = {
    2: (0, (-1, 1)),
    3: (0, (-1, 0, 1)),
    4: (2, ()),
    5: (2, (0,)),
    6: (3, ()),
    7: (3, (-0.5,)),
    8: (3, (-0.5, 0.5)),
    9: (4, (0,)),
    10: (4, (-2 / 3, 2 / 3)),
}


class Card(NamedTuple):
    rank: int  # 2 to 14, the ace
    suit: str

    def __str__(self) -> str:
        return f"{RANKS[self.rank]} of {self.suit}"


DECK = [Card(rank, suit) for suit in SUITS for rank in RANKS]


def card_role(player: int, place: int) -> str:
    """The rank and suit in a card's top corner, which no other card covers."""
    return f"**/card[{player}-{place}]/corner"


def player_role(player: int) -> str:
    return f"**/player[{player}]"


@dataclass(frozen=True)
class Deal:
    hands: tuple[tuple[Card, ...], ...]
    tricks: bool = False  # the columns are numbered

    def notes(self) -> Notes:
        # Cards of one suit are printed alike, so one of each stands for them all.
        samples = {c.suit: (p, i) for p, hand in enumerate(self.hands) for i, c in enumerate(hand)}
        roles = player_role(0), *(card_role(*place) for place in samples.values())
        return Notes(evidence=[Legible(roles)], facts={"hands": self.hands})

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("cards.design", ("spread", "fanned", "jumbo"))
        inks = dict(
            zip(SUITS, _INKS[theme.pick("cards.inks", ("two", "two", "four"))], strict=True)
        )
        cloth = theme.pick("cards.cloth", ("#17573a", "#1b3f6b", "#5e1f2a", "page"))
        page, count = theme.palette, len(self.hands[0])
        ground, ink = (page.tint, page.ink) if cloth == "page" else map(Color.of, (cloth, "#fff"))
        pitch, top = 69 if design == "fanned" else _WIDTH + 3, 48 if self.tricks else 16
        size = 132 + pitch * (count - 1) + _WIDTH + 16, top + _DOWN * len(self.hands) + 4
        parts: list[Node] = [Shape(Path.rect(0, 0, *size, 14), fill=ground)]
        for player, hand in enumerate(self.hands):
            y = top + _DOWN * player + _HEIGHT / 2
            name = theme.text(f"Player {player + 1}", 14, bold=True, fill=ink)
            parts.append(name.translate(67, y).named(f"player[{player}]"))
            for place, card in enumerate(hand):
                covered = design == "fanned" and place < count - 1
                face = _face(theme, card, Color.of(inks[card.suit]), design, covered=covered)
                x = 132 + pitch * place + _WIDTH / 2
                parts.append(face.translate(x, y).named(f"card[{player}-{place}]"))
        for place in range(count if self.tricks else 0):
            number = theme.text(str(place + 1), 15, bold=True, fill=ink)
            x = 132 + pitch * place + min(pitch, _WIDTH) / 2
            parts.append(number.translate(x, 26).named(f"trick[{place}]"))
        return Group(*parts)


def _face(theme: Theme, card: Card, ink: Color, design: str, *, covered: bool) -> Node:
    outline = Path.rect(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH, _HEIGHT, 7)
    blank = Shape(outline, fill="#ffffff", stroke=Stroke("#555555", 1.3))
    pip, rank = Shape(SUITS[card.suit], fill=ink), RANKS[card.rank]
    jumbo = design == "jumbo"
    index = theme.text(rank, 15, bold=True, fill=ink).scale(0.75 if rank == "10" else 1, 1)
    corner = Group(index, pip.scale(0.8).translate(0, 21))
    if jumbo:
        return Group(
            blank,
            corner.scale(1.45).translate(-23, -39).named("corner"),
            pip.scale(2.3).translate(15, 29),
        )
    corner = corner.translate(-33, -46)
    far = () if covered else (corner.rotate(180),)
    return Group(blank, corner.named("corner"), *_body(card, pip, ink), *far)


def _body(card: Card, pip: Node, ink: Color) -> Iterator[Node]:
    if card.rank in _PIPS:
        side, middle = _PIPS[card.rank]
        spots: list[Point] = [(x, 2 * i / (side - 1) - 1) for x in (-12, 12) for i in range(side)]
        for x, y in (*spots, *((0, y) for y in middle)):
            yield pip.scale(0.72).rotate(180 * (y > 0)).translate(x, 39 * y)
    elif RANKS[card.rank] == "A":
        yield pip.scale(1.9)
    else:
        yield Shape(Path.rect(-19, -46, 38, 92, 3), fill="#fbf0cf", stroke=Stroke(ink, 1.2))
        crown = Shape(_CROWN, fill="#d9a521", stroke=Stroke(ink, 1.2, join="round"))
        crown_above = crown.scale(0.85).translate(0, -28)
        yield from (crown_above, pip, crown_above.rotate(180))


def _unit(outline: list[Point]) -> shapely.Geometry:
    """A shape, stretched to fill the unit square."""
    shape = shapely.Polygon(outline).buffer(0)
    x0, y0, x1, y1 = shape.bounds
    moved = affinity.translate(shape, -x0, -y0)
    return affinity.scale(moved, 1 / (x1 - x0), 1 / (y1 - y0), origin=(0, 0))


def read_deal(sight: Sight) -> Deal:
    """Takes each rank from its print, and each suit from the shape of the pip beneath."""
    known = {suit: _unit(path.flattened(0.05)[0]) for suit, path in SUITS.items()}
    ranks = {name: rank for rank, name in RANKS.items()}

    def card(corner: Sight) -> Card:
        pip = _unit(only(corner.outlines, "pip in a corner"))
        alike = (
            s for s, shape in known.items() if shapely.symmetric_difference(shape, pip).area < 0.05
        )
        if corner.text not in ranks:
            raise Unreadable(f"{corner} has no rank")
        return Card(ranks[corner.text], only(alike, "suit of that shape"))

    rows, tricks = in_rows(sight.all("corner")), sight.all("trick")
    names = [f"Player {row + 1}" for row in range(len(rows))]
    if [player.text for player in sight.all("player")] != names:
        raise Unreadable("the players are not numbered in order")
    if tricks and [trick.number for trick in tricks] != [*range(1, len(rows[0]) + 1)]:
        raise Unreadable("the tricks are not numbered in order")
    return Deal(tuple(tuple(map(card, row)) for row in rows), bool(tricks))
