"""The best train that a hand of dominoes can make."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Found,
    NoAnswer,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.games.dominoes import Dominoes, Tile, read_dominoes, tile_role
from scenes.meaning.search import Variants, deciding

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

    def __str__(self) -> str:
        return f"{self.tiles} dominoes from a double-{self.most} set."


LEVELS = [
    *(Level(tiles, 6) for tiles in (5, 6, 7, 8)),
    *(Level(tiles, 9) for tiles in (10, 11, 12)),
    *(Level(tiles, 12) for tiles in (14, 15, 16)),
]
dominoes = SceneKind(
    "games",
    "dominoes",
    reread=read_dominoes,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/tile[*]": "loose domino/loose dominoes"},
)


def _best(start: int, hand: Sequence[Tile]) -> tuple[int, list[tuple[int, ...]]]:
    """The greatest score, and a train of places in the hand for each set that makes it."""
    ends = {half for tile in hand for half in tile} | {start}
    fits = {end: [(i, sum(tile)) for i, tile in enumerate(hand) if end in tile] for end in ends}
    trains: dict[int, tuple[int, tuple[int, ...]]] = {}  # by the set used, which fixes the open end

    def extend(end: int, used: int, score: int, train: tuple[int, ...]) -> None:
        trains[used] = score, train
        for place, pips in fits[end]:
            if (more := used | 1 << place) not in trains:
                extend(pips - end, more, score + pips, (*train, place))

    extend(start, 0, 0, ())
    most = max(score for score, _ in trains.values())
    return most, [train for score, train in trains.values() if score == most]


def _greedy(start: int, hand: Sequence[Tile]) -> int:
    left, end, score = [*hand], start, 0
    while fitting := [tile for tile in left if end in tile]:
        left.remove(tile := max(fitting, key=lambda tile: (tile[0] == tile[1], sum(tile))))
        end, score = sum(tile) - end, score + sum(tile)
    return score


@deciding
def _hands(rng: Draw, level: Level) -> Variants:
    """Half of a hand is a train, and the rest is drawn blind."""
    start = rng.integer(1, level.most)
    tiles = [(a, b) for a, b in combinations_with_replacement(range(level.most + 1), 2) if b]
    tiles.remove((start, start))
    found = 0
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
            yield score, Dominoes(start, tuple(rng.shuffled(hand)))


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
