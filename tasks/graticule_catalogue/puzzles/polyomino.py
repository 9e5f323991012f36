"""Questions about matching polyominoes and fitting them into a board."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, product
from string import ascii_uppercase
from typing import Any, NamedTuple

from graticule import Answer, Cards, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, pick_one
from scenes import OptionCards
from scenes.meaning.bitsets import beside
from scenes.meaning.search import Variants, deciding, until
from scenes.meaning.words import listed
from scenes.parts.ruling import lying
from scenes.puzzles.joined_squares import Squares, lookalikes, mirrored, reach, settled, turnings
from scenes.puzzles.panels import Panels, panel_boxes, panel_role, read_panels
from scenes.puzzles.polyomino import (
    BOARD,
    STRIDE,
    Jigsaw,
    Piece,
    bits,
    fits,
    packings,
    read_jigsaw,
    read_piece,
    squares_of,
)
from scenes.reading.projection import BoxOf

polyomino = SceneKind(
    "puzzles",
    "polyomino",
    reread=read_jigsaw,
    things={"**/panel[*]/box": "panel of the puzzle itself/panels"},
)


class Lineup(NamedTuple):
    squares: int
    choices: tuple[int, ...]  # as for `lookalikes`
    tilted: bool = False
    ruled: bool = True
    symmetric: bool = False

    def __str__(self) -> str:
        turns = "at any angle" if self.tilted else "in quarter turns"
        kind = "shapes" if self.ruled else "bare outlines"
        size = f"about {self.squares}" if self.symmetric else self.squares
        kind = f"nearly symmetric {kind}" if self.symmetric else kind
        return f"{2 * math.prod(self.choices)} {kind} of {size} squares, {turns}."


def _with_lookalikes(rng: Draw, level: Lineup) -> Posed:
    """All have the same length and breadth."""
    turns = [turn for turn in range(0, 360, 5) if 15 <= turn % 90 <= 75]
    turns, span = turns if level.tilted else [0, 90, 180, 270], min(184, 110 + 3 * level.squares)
    shapes = until(
        lambda: lookalikes(rng, level.squares, level.choices, symmetric=level.symmetric),
        lambda drawn: len({frozenset(map(max, zip(*shape, strict=True))) for shape in drawn}) == 1,
    )
    options = pick_one(rng, [Piece(s, rng.choice(turns), span, level.ruled) for s in shapes])
    turn = options.correct.turn + rng.choice(range(60, 301, 5) if level.tilted else (90, 180, 270))
    model = replace(options.correct, turn=turn, span=round(span * 1.7))
    return Posed(Panels((model,), 1), options=options, show=lambda piece: piece)


def _same_extent(facts: Mapping[str, Any]) -> list[str]:
    def extent(rows: str) -> set[int]:
        return {rows.count("/") + 1, len(rows.partition("/")[0])}

    return [k for k, rows in facts["options"].items() if extent(rows) == extent(facts["panels"][0])]


@polyomino.task(
    asking(
        "Which card, $labels, shows the large shape turned and made smaller? It may not be "
        "flipped over.",
        "One of the cards $labels has exactly the same shape as the large piece, only smaller and "
        "rotated. A mirror image does not count. Which card is it?",
        "The large piece is shrunk and turned on the page, without being turned over. Choose the "
        "card ($labels) that shows the result.",
    ),
    sample=_with_lookalikes,
    reread=partial(read_panels, read_piece),
    read_card=read_piece,
    levels=[
        *(Lineup(9, (2,)), Lineup(10, (3,)), Lineup(12, (3,)), Lineup(14, (2, 2))),
        Lineup(17, (2, 2), tilted=True),
        Lineup(26, (2, 2), tilted=True, ruled=False),
        Lineup(40, (2, 3), tilted=True, ruled=False),
        Lineup(48, (2, 3, 1, 1), tilted=True, ruled=False, symmetric=True),
        Lineup(58, (2, 3, 1, 1, 1, 1, 1), tilted=True, ruled=False, symmetric=True),
        Lineup(72, (2, 2, 2, 1, 1, 1, 1, 1, 1), tilted=True, ruled=False, symmetric=True),
    ],
    shortcuts=[Shortcut("a card of the same length and breadth", _same_extent, 0.16)],
    families=["matching", "transformation"],
)
def turned_match(figure: Panels[Piece], cards: Cards[Piece]) -> Found:
    """Find a shape, turned, among near copies and their mirror images."""
    model = figure.contents[0]
    reverse = mirrored(model.shape)
    others = [label for label, card in cards.items() if card.shape not in (model.shape, reverse)]
    flipped = [label for label, card in cards.items() if card.shape == reverse]
    steps = [
        Step(f"Set upright, with # for a square, the shape's rows are {model}.", panel_role(0)),
        Step(
            f"Turned or flipped, cards {listed(others)} each have a square out of place.",
            *map(OptionCards.card, others),
        ),
        Step(f"Card {listed(flipped)} fits only if flipped.", *map(OptionCards.card, flipped)),
    ]
    conclusion = "Card $label fits by turning alone."
    return cards.matching(lambda card: card.shape == model.shape, conclusion, first=steps)


class Gap(NamedTuple):
    offered: int
    used: int
    squares: int
    tilted: bool = False

    def __str__(self) -> str:
        tilt = ", at any angle" if self.tilted else ""
        return f"{self.used} of {self.offered} pieces, each of {self.squares} squares{tilt}."


def _piece(rng: Draw, shape: Squares, side: int, step: int = 90) -> Piece:
    return Piece(
        shape, rng.choice(range(0, 360, step)), round(side * (2 * reach(len(shape)) + 1.4))
    )


def _nested(rng: Draw, shapes: list[Squares], across: int) -> int:
    """The squares that some shapes cover when each is laid snugly against those before it."""
    inner, middle = range(1, across - 1), range(across // 2 - 1, across // 2 + 1)
    room, gap = bits([*product(inner, inner)]), 0
    wanted = bits([*product(middle, middle)])
    for shape in shapes:
        places = fits(shape, room & ~gap)
        places.sort(key=lambda place: -(place & wanted).bit_count())
        if not places:
            return 0
        gap |= rng.choice(places[:2])
        wanted = beside(gap, STRIDE)
    return gap


def _roomiest(shapes: list[Squares], gap: int, count: int) -> list[int]:
    """The pieces that fit in the most places."""
    return sorted(sorted(range(len(shapes)), key=lambda i: -len(fits(shapes[i], gap)))[:count])


def _gaps(
    rng: Draw, offered: list[Squares], count: int, across: int
) -> Iterator[tuple[frozenset[int], int]]:
    """Sets of pieces, each with a gap that no other set fills. They are seldom the roomiest."""
    for _ in range(6):
        used = rng.sample(range(len(offered)), count)
        gap = _nested(rng, [offered[index] for index in used], across)
        subtle = gap and (sorted(used) != _roomiest(offered, gap, count) or not rng.below(3))
        if subtle and all(laid.keys() == {*used} for laid in packings(offered, gap)):
            yield frozenset(used), gap


@deciding
def _with_gap(rng: Draw, level: Gap) -> Variants:
    shapes: dict[Squares, None] = {}
    while len(shapes) < level.offered:
        shapes |= dict.fromkeys(rng.sample(lookalikes(rng, level.squares, (2,)), 2))
    offered = rng.shuffled([*shapes][: level.offered])
    columns = 2 if level.offered < 9 else math.ceil(math.sqrt(level.offered))
    labels = tuple(ascii_uppercase[: level.offered])
    step = 5 if level.tilted else 90
    pieces = Panels(tuple(_piece(rng, shape, 25, step) for shape in offered), columns, labels)
    across = 2 + math.ceil(math.sqrt(2 * level.used * level.squares))
    side = min(64, 640 // across, 170 * level.offered // columns // across)
    for used, gap in islice(_gaps(rng, offered, level.used, across), 2):
        yield used, Posed(Jigsaw(across, across, gap, pieces, side), {"count": level.used})


def _places(region: int) -> str:
    return " ".join(f"({y + 1}, {x + 1})" for x, y in squares_of(region))


@polyomino.task(
    asking(
        "Which $count of the lettered pieces together fill the light squares of the board exactly? "
        "Pieces may be turned but not flipped over, and may not overlap.",
        "The light gap in the dark board can be filled, with no overlap, by $count different "
        "pieces from those shown. They may be rotated, but not mirrored. Which pieces are they?",
        "Choose $count of the pieces to cover every light square of the board once, and no dark "
        "one. You may turn a piece, but not turn it over.",
        answer="a list of their letters",
        annotation="the panel of each of those pieces",
        example=[["A", "C"], ["B", "D", "E"], ["A", "B", "F"]],
    ),
    sample=_with_gap,
    levels=[
        *(Gap(4, 2, 5), Gap(6, 2, 5), Gap(6, 2, 7), Gap(6, 3, 6), Gap(6, 3, 7)),
        *(Gap(9, 4, 8), Gap(12, 5, 8), Gap(12, 6, 9, tilted=True)),
        *(Gap(16, 7, 9, tilted=True), Gap(20, 9, 9, tilted=True)),
    ],
    shortcuts=[Shortcut("the pieces that fit in the most places", lambda f: [f["roomiest"]], 0.08)],
    families=["spatial_relations", "transformation", "matching"],
)
def gap_pieces(figure: Jigsaw, count: int) -> Found:
    """Choose the pieces that together fill a gap."""
    shapes, labels = [piece.shape for piece in figure.pieces.contents], figure.pieces.captions
    laid, total = next(packings(shapes, figure.empty)), figure.empty.bit_count()
    steps = [Step(f"The gap has {total} squares, given here as (row, column).", BOARD)]
    for index, place in laid.items():
        steps.append(Step(f"Piece {labels[index]} covers {_places(place)}.", panel_role(index)))
    used = sorted(labels[index] for index in laid)
    steps.append(Step(f"So {listed(used)} fill it, and no other {count} pieces do."))
    facts = {"roomiest": [labels[index] for index in _roomiest(shapes, figure.empty, count)]}
    return Found(Answer("label_set", used), panel_boxes(sorted(laid)), steps, facts=facts)


class Search(NamedTuple):
    width: int
    height: int
    squares: int
    counts: range
    tilt: int = 0

    def __str__(self) -> str:
        board = f"a board of {self.height} × {self.width}{lying(self.tilt)}"
        return f"A piece of {self.squares} squares on {board}."


def _with_places(rng: Draw, level: Search) -> Jigsaw:
    shape = rng.choice(lookalikes(rng, level.squares, (2,)))
    cells = [*product(range(level.width), range(level.height))]
    everywhere = fits(shape, bits(cells))
    # The share of empty squares at which a middling count comes about by chance.
    share = (sum(level.counts) / len(level.counts) / len(everywhere)) ** (1 / level.squares)
    empty = bits(rng.sample(cells, round(share * len(cells))))
    pieces, count = Panels((_piece(rng, shape, 34),), 1), rng.choice(level.counts)
    for wanted in (count, rng.vary(count, level.counts)):
        while len(places := fits(shape, empty)) != wanted:
            if len(places) > wanted:
                empty ^= bits([rng.choice([*squares_of(rng.choice(places))])])
            else:
                near = (rng.choice(everywhere) for _ in range(6))
                empty |= min(near, key=lambda place: (place & ~empty).bit_count())
    side = min(max(44, 380 // level.height), 870 // level.height)
    return Jigsaw(level.width, level.height, empty, pieces, side, level.tilt)


def _unturned(facts: Mapping[str, Any]) -> list[int]:
    return [facts["places_as_drawn"]]


@polyomino.task(
    asking(
        "In how many ways can the piece be laid on the board so that it covers only light "
        "squares? It may be turned but not flipped over. Two ways differ if they cover different "
        "sets of squares.",
        "Count the sets of light squares on the board that have exactly the shape of the piece. "
        "Rotations count and mirror images do not. The sets may overlap.",
        "The piece may be moved and rotated, but not turned over. How many different sets of light "
        "squares can it cover exactly? Count sets that overlap too.",
        answer="that count, a whole number",
        annotation="the board",
        example=[2, 5, 9, 14],
    ),
    sample=_with_places,
    levels=[
        *(Search(5, 4, 5, range(1, 6)), Search(6, 5, 5, range(1, 7)), Search(7, 6, 5, range(2, 9))),
        *(Search(8, 7, 6, range(2, 10)), Search(10, 8, 6, range(3, 12))),
        *(Search(13, 10, 6, range(5, 16)), Search(16, 14, 6, range(10, 28), 6)),
        *(Search(19, 17, 7, range(18, 42), 9), Search(22, 21, 7, range(30, 62), 12)),
        Search(25, 25, 7, range(45, 90), 15),
    ],
    shortcuts=[Shortcut("never turning the piece", _unturned, 0.06)],
    families=["counting", "spatial_relations", "transformation"],
)
def placement_count(figure: Jigsaw) -> Found:
    """Count the places where a piece fits on a partly blocked board."""
    piece = figure.pieces.contents[0]
    turned, places = turnings(piece.shape), fits(piece.shape, figure.empty)
    drawn = turned[piece.turn // 90 :] + turned[: piece.turn // 90]
    firsts: dict[int, list[str]] = {}
    for place in places:
        quarters = drawn.index(settled(squares_of(place)))
        firsts.setdefault(90 * quarters, []).append(_places(place & -place))
    steps = [Step("Name a place by the (row, column) of its top row's first square.", BOARD)]
    for turn, turned_cells in sorted(firsts.items()):
        way = f"Turned {turn}° clockwise" if turn else "As drawn"
        steps.append(Step(f"{way}, the piece fits at {listed(turned_cells)}.", panel_role(0)))
    steps.append(Step(f"That makes {len(places)} in all."))
    facts = {"places_as_drawn": len(firsts.get(0, ()))}
    return Found(Answer("integer", len(places)), BoxOf(BOARD), steps, facts=facts)
