"""Questions about the trains that a hand of dominoes can make."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from graticule import Answer, Draw, Found, NoAnswer, SceneKind, Shortcut, Step, asking, listed
from graticule_catalogue.games.decoys import misled
from scenes.games.dominoes import Dominoes, Tile, read_dominoes, tile_role
from scenes.meaning.bitsets import bits, members
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "A train of dominoes is one unbranched line, laid end to end so that touching halves match. "
    "Any domino may be turned round, and a double lies in line like any other.",
    "The picture shows a starting double and a hand of dominoes. A train is a single line in which "
    "each domino, either way round, matches the open end of the one before. Doubles never fork.",
    "These dominoes can be laid in a train: one line with no branches, even at doubles, where "
    "halves that meet have equal pips. They may be turned as needed.",
]


class Level(NamedTuple):
    tiles: int
    most: int  # pips on a half
    strewn: bool = False

    def __str__(self) -> str:
        strewn = ", strewn at all angles" if self.strewn else ""
        return f"{self.tiles} dominoes from a double-{self.most} set{strewn}."


LEVELS = [
    *(Level(tiles, 6) for tiles in (5, 6, 7, 8)),
    *(Level(10, 9), Level(14, 12), Level(18, 12, strewn=True), Level(22, 15, strewn=True)),
    *(Level(tiles, 18, strewn=True) for tiles in (26, 30)),
]
dominoes = SceneKind(
    "games",
    "dominoes",
    reread=read_dominoes,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/tile[*]": "loose domino/loose dominoes"},
)


def _laid(start: int, hand: Sequence[Tile], left: set[int]) -> list[int]:
    """An Euler trail through some places in the hand, from its far end. It takes from `left`."""
    train = []
    for place in sorted(left):
        if place in left and start in hand[place]:
            left.remove(place)
            train += [*_laid(sum(hand[place]) - start, hand, left), place]
    return train


def _best(start: int, hand: Sequence[Tile]) -> tuple[int, list[list[int]]]:
    """The greatest score, and a train of places in the hand for each set that makes it.

    Every train is one path from the start, with some loops switched on or off.
    """
    paths = {start: 0}
    while links := [(i, a, b) for i, (a, b) in enumerate(hand) if (a in paths) != (b in paths)]:
        place, one, other = links[0]
        paths[other if one in paths else one] = paths.get(one, paths.get(other, 0)) | 1 << place
    sets = np.array([*paths.values()])
    for place, (one, other) in enumerate(hand):
        if one in paths and (loop := paths[one] ^ paths[other] ^ 1 << place):
            sets = np.concatenate([sets, sets ^ loop])
    planes = (bits(i for i, tile in enumerate(hand) if sum(tile) >> bit & 1) for bit in range(6))
    scores = np.zeros(len(sets), np.int16)
    for bit, plane in enumerate(planes):
        scores += np.bitwise_count(sets & plane).astype(np.int16) << bit
    for score in range(scores.max(), 0, -1):
        tried = ({*members(chosen)} for chosen in sets[scores == score].tolist())
        laid = ((_laid(start, hand, left)[::-1], left) for left in tried)
        if trains := [train for train, left in laid if not left]:
            return score, trains
    return 0, [[]]


def _greedy(start: int, hand: Sequence[Tile]) -> int:
    left, end, score = [*hand], start, 0
    while fitting := [tile for tile in left if end in tile]:
        left.remove(tile := max(fitting, key=lambda tile: (tile[0] == tile[1], sum(tile))))
        end, score = sum(tile) - end, score + sum(tile)
    return score


def _new_set(rng: Draw, level: Level) -> tuple[int, list[Tile]]:
    """The number on the starting double, and the other dominoes but for the double blank."""
    start, tiles = (
        rng.integer(1, level.most),
        combinations_with_replacement(range(level.most + 1), 2),
    )
    return start, [(a, b) for a, b in tiles if b and (a, b) != (start, start)]


@deciding
def _hands(rng: Draw, level: Level) -> Variants:
    """Half of a hand is a train, and the rest is drawn blind."""
    (start, tiles), found = _new_set(rng, level), 0
    while found < 2:
        left, end, hand = [*tiles], start, list[Tile]()
        while len(hand) < level.tiles:
            fitting = [tile for tile in left if end in tile] if 2 * len(hand) < level.tiles else []
            left.remove(tile := rng.choice(fitting or left))
            end = sum(tile) - end
            hand.append(tile[::-1] if rng.below(2) else tile)
        score, trains = _best(start, hand)
        if len(trains) == 1 and _greedy(start, hand) < score < sum(map(sum, hand)):
            found += 1
            yield score, Dominoes(start, tuple(rng.shuffled(hand)), level.strewn)


def _heaviest_first(facts: Mapping[str, Any]) -> list[int]:
    return [_greedy(facts["start"], facts["hand"])]


@dominoes.task(
    asking(
        "Build one train outwards from one end of the Start double, using each of the others at "
        "most once. What is the greatest total of pips that you can add? Leave out Start's own.",
        "You score every pip on the dominoes that you play, each at most once, in one train that "
        "begins at one end of the double marked Start. That double scores nothing. What is the "
        "best possible score?",
        "A single train leaves the Start double in one direction, and need not use every domino. "
        "Not counting Start itself, how many pips can it hold at most?",
        answer="that number",
        annotation="the middle of each domino added in the best train",
        example=[23, 48, 71, 106],
    ),
    sample=_hands,
    shortcuts=[
        Shortcut("a double, or else the heaviest that fits", _heaviest_first, 0.02),
        Shortcut("the whole hand", lambda facts: [sum(map(sum, facts["hand"]))], 0.02),
    ],
    families=["counting", "matching", "aggregation", "topology"],
)
def best_train(table: Dominoes) -> Found:
    """Find the most pips that one train from the starting double can hold."""
    score, (train, *rivals) = _best(table.start, table.hand)
    if rivals:
        raise NoAnswer("two sets of dominoes score the most")
    end, laid = table.start, []
    pips = [sum(table.hand[place]) for place in train]
    for total in pips:
        laid.append(f"{end}–{total - end}")
        end = total - end
    roles = [*map(tile_role, train)]
    steps = [
        Step(f"The train must begin with a {table.start}.", "**/start"),
        Step(f"The hand is {listed(f'{one}–{two}' for one, two in table.hand)}."),
        Step(f"Trying each branch, the heaviest train is {', '.join(laid)}.", *roles),
        Step(f"It holds {' + '.join(map(str, pips))} = {score} pips."),
    ]
    return Found(Answer("integer", score), SetOf(CenterOf, roles), steps)


def _tally(hand: Sequence[Tile]) -> Counter[int]:
    return Counter(sorted(pips for tile in hand for pips in tile))


def _lone_numbers(table: Dominoes) -> list[int]:
    return [pips for pips, count in _tally(table.hand).items() if count == 1]


def _blind_hand(rng: Draw, level: Level) -> Dominoes:
    start, tiles = _new_set(rng, level)
    hand = (tile[::-1] if rng.below(2) else tile for tile in rng.sample(tiles, level.tiles))
    return Dominoes(start, tuple(hand), level.strewn)


def _ends(table: Dominoes) -> list[int] | None:
    """The numbers on an odd count of halves, if the start is one and matches link all to it."""
    tally = _tally(table.hand)
    odd = [pips for pips, count in tally.items() if count % 2]
    linked = steps_from(table.start, lambda end: (sum(t) - end for t in table.hand if end in t))
    return odd if table.start in odd and len(linked) == len(tally) else None


@dominoes.task(
    asking(
        "Every domino is laid, in as few separate trains as possible, and one train begins with "
        "the Start double. Which numbers of pips are at the open ends, two for each train?",
        "Use up all the dominoes in the fewest trains, one of which has the Start double at an "
        "end. What numbers show at the two ends of every train?",
        "All of them, beginning with Start, are laid out in the least number of separate trains. "
        "List the pips on every half that is left unmatched at either end of a train.",
        answer="a list of those numbers in increasing order, with 0 for a blank",
        annotation="the middle of each loose domino that bears one of those numbers",
        example=[[2, 5], [0, 3, 4, 6], [1, 4, 7, 8, 10, 12]],
    ),
    **misled(_blind_hand, _ends, "the numbers that occur once", _lone_numbers),
    families=["counting", "matching", "topology"],
)
def open_ends(table: Dominoes) -> Found:
    """Find the numbers at the ends of the fewest trains that use every domino."""
    tally = _tally([*table.hand, (table.start, table.start)])
    odd = [pips for pips, count in tally.items() if count % 2]
    roles = [tile_role(place) for place, tile in enumerate(table.hand) if {*tile} & {*odd}]
    halves = listed(f"{pips} on {count}" for pips, count in tally.items())
    steps = [
        Step(f"The hand is {listed(f'{one}–{two}' for one, two in table.hand)}."),
        Step(f"With Start, count the halves that show each number: {halves}.", "**/start"),
        Step("Halves pair off within a train, so a number on an odd count must be at an end."),
        Step(f"Matches link all the dominoes, so those are the only ends: {listed(odd)}.", *roles),
    ]
    return Found(Answer("integer_list", odd), SetOf(CenterOf, roles), steps)
