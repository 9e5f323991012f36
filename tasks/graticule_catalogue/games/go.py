"""Questions about a position in Go."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from graticule_catalogue.games.decoys import misled
from scenes.games.go import Go, Level, legal, midgame, scattered, walled, winding, with_eyes
from scenes.games.stones import DARK, LIGHT, PLAYERS, each, move_role, turns
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, plural
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "The picture shows a Go board. Stones of one colour that are joined along the lines, not "
    "diagonally, form a group. Its liberties are the empty points next to it along a line.",
    "Here is a position in Go. A group is a set of stones of one colour, connected horizontally or "
    "vertically, and a liberty is an empty point directly above, below or beside one of them.",
    "On this Go board, neighbouring stones of the same colour belong to one group, and the empty "
    "points that neighbour a group are its liberties. Diagonal points are not neighbours.",
]
GROUPS = [
    *(Level(7, 4, 0, range(2, 8)), Level(9, 6, 0, range(2, 10)), Level(9, 9, 0, range(3, 12))),
    *(Level(11, 13, 0, range(4, 15)), Level(13, 18, 0, range(5, 19))),
    *(Level(15, 36, 0, range(8, 28)), Level(17, 64, 6, range(16, 46))),
    *(Level(19, 100, 9, range(30, 70)), Level(22, 150, 12, range(50, 105))),
    Level(25, 210, 15, range(75, 145)),
]
FIGHTS = [
    *(Level(7, 3), Level(9, 3), Level(9, 4), Level(11, 5), Level(11, 6), Level(15, 12)),
    *(Level(17, 18, 6), Level(19, 26, 9), Level(22, 34, 12), Level(25, 44, 15)),
]
BOARDS = [Level(n, tilt=max(0, 3 * (n - 11) // 2)) for n in (7, 8, 9, 10, 11, 13, 15, 17, 19, 21)]
go = SceneKind(
    "games", "go", reread=Go.read, prompts={"scene": SCENE}, things={"**/stone[*]": "stone"}
)


def _stone_by_stone(board: Go) -> int:
    return sum(board.liberties(stone).bit_count() for stone in each(board.group(board.marked)))


def _naive(facts: Mapping[str, Any]) -> list[int]:
    return [facts["naive_count"]]


def _with_group(rng: Draw, level: Level) -> Go:
    wanted, player = rng.decide(level.liberties or ()), rng.below(2)
    around = scattered(rng, level, 0.62)
    while True:
        group = winding(rng, around, level.size)
        border = around.beside(group)
        board = around.given(player, group).given(1 - player, border)
        pockets = [wall for wall in board.groups(border) if not board.liberties(wall)]
        if not len(pockets) <= wanted < border.bit_count():
            continue
        eyes = sum(rng.choice(each(wall & border)) for wall in pockets)
        board = board.cleared(eyes + sum(rng.sample(each(border - eyes), wanted - len(pockets))))
        board = replace(board, marked=rng.choice(each(group)))
        shared = _stone_by_stone(board) > wanted
        if shared and (settled := legal(rng, board, group | border)):
            return settled


@go.task(
    asking(
        "How many liberties does the group with the triangle have? Count each point once.",
        "One stone is marked with a triangle. How many different liberties does its group have?",
        "Find the whole group that contains the stone with a triangle. At how many points does it "
        "have a liberty?",
        answer="the number of liberties",
        annotation="the middle of each stone in that group",
        example=[3, 8, 14, 21],
    ),
    sample=_with_group,
    levels=GROUPS,
    shortcuts=[Shortcut("adding up each stone's liberties", _naive, 0.02)],
    families=["topology", "counting", "spatial_relations"],
)
def group_liberties(board: Go) -> Found:
    """Trace a winding group and count its liberties."""
    group = board.group(board.marked)
    free = board.liberties(group)
    steps = [
        Step(f"The marked stone is at {board.name(board.marked)}.", "**/triangle"),
        Step(f"Its group is {board.names(group)}.", *board.roles(group)),
        Step(f"The empty points next to these are {board.names(free)}: {free.bit_count()} in all."),
    ]
    facts = {"naive_count": _stone_by_stone(board)}
    return Found(Answer("integer", free.bit_count()), board.centres(group), steps, facts=facts)


def _captures(board: Go) -> list[int]:
    """The stones that each move takes."""
    found = []
    for turn, cell in enumerate(board.moves):
        board, taken = board.played(turn % 2, cell)
        found.append(taken)
    return found


def _taken_at_once(board: Go) -> int:
    """The count if every move were played on the board as it is drawn."""
    return sum(board.played(turn % 2, cell)[1].bit_count() for turn, cell in enumerate(board.moves))


def _fought(rng: Draw, start: Go, weak: list[list[int]], length: int) -> tuple[Go, int] | None:
    """Moves that fill the liberties of one `weak` group after another, and how many they take."""
    plans = [
        [cell for group in rng.shuffled(groups) for cell in each(start.liberties(group))]
        for groups in reversed(weak)
    ]
    board, moves = start, list[int]()
    while len(moves) < length:
        player = len(moves) % 2
        if not plans[player]:
            return None
        if (cell := plans[player].pop()) not in moves:
            after, _ = board.played(player, cell)
            if after.liberties(after.group(cell)):
                board, moves = after, [*moves, cell]
    taken = board.empty.bit_count() - start.empty.bit_count() + length
    return replace(start, moves=tuple(moves)), taken


@deciding
def _with_fight(rng: Draw, level: Level) -> Variants:
    start = legal(rng, scattered(rng, level, 0.86))
    assert start
    most = 2 if level.size < 5 else 3 if level.size < 20 else 4
    groups = (
        [group for group in start.groups(side) if group.bit_count() > 1] for side in start.stones
    )
    weak = [
        [group for group in side if start.liberties(group).bit_count() <= most] for side in groups
    ]
    for _ in range(6 if level.size < 8 else 3):
        if fight := _fought(rng, start, weak, level.size):
            board, total = fight
            if total > level.size and total != _taken_at_once(board):
                yield total, board


@go.task(
    asking(
        "$turns. A move captures every opposing group that it leaves with no liberty, and those "
        "stones come off at once. How many stones, of any colour, are captured?",
        "$turns. Whenever a move takes the last liberty of an opposing group, that group is "
        "removed. What is the total number of stones removed?",
        "Opposing groups are lifted from the board as soon as a move fills their last liberty. "
        "$turns. How many stones are lifted altogether?",
        answer="the number of stones",
        annotation="the middle of each numbered point at which a move captures",
        example=[4, 9, 17, 32],
    ),
    sample=_with_fight,
    levels=FIGHTS,
    shortcuts=[Shortcut("playing each move on the starting position", _naive, 0.02)],
    families=["state_update", "topology", "counting"],
)
def stones_captured(board: Go) -> Found:
    """Play out some numbered moves and count the stones that they capture."""
    captures, steps = _captures(board), []
    for turn, (cell, taken) in enumerate(zip(board.moves, captures, strict=True)):
        loss = f"{plural(taken.bit_count(), 'stone')}: {board.names(taken)}" if taken else "nothing"
        text = f"Move {turn + 1}, {PLAYERS[turn % 2]} at {board.name(cell)}, captures {loss}."
        steps.append(Step(text, move_role(turn + 1), *board.roles(taken)))
    total = sum(taken.bit_count() for taken in captures)
    return Found(
        Answer("integer", total),
        SetOf(CenterOf, (move_role(turn) for turn, taken in enumerate(captures, 1) if taken)),
        [*steps, Step(f"That makes {total} in all.")],
        facts={"naive_count": _taken_at_once(board)},
        prompt_fields={"turns": turns(len(captures), "empty point")},
    )


def _territories(board: Go, *, shared: bool = False) -> list[int]:
    """Each player's points. If `shared`, a region that touches both counts for both."""
    points = [0, 0]
    for region, players in board.regions():
        for player in players if shared or len(players) == 1 else ():
            points[player] += region.bit_count()
    return points


@go.task(
    asking(
        "Every stone is alive. Empty points joined along the lines form a region, which is a "
        "player's territory if it touches only that player's stones. How many points of territory "
        "does each have?",
        "An empty point is Black's if every walk from it along the lines, over empty points, can "
        "meet only black stones, and likewise for White. Remove no stones. How many empty points "
        "does each side own?",
        "Count the empty points that each colour encloses, alone or with the board's edge. No "
        "stone is dead, and a connected empty area that borders both colours is nobody's.",
        answer="a list of two numbers, Black's points and then White's",
        annotation="the middle of each stone that is next to a neutral empty point",
        example=[[6, 11], [14, 9], [52, 37]],
    ),
    **misled(walled, _territories, "overlooking gaps", partial(_territories, shared=True)),
    levels=BOARDS,
    families=["topology", "counting", "aggregation"],
)
def territory(board: Go) -> Found:
    """Count the empty points that each side alone surrounds."""
    steps, points, regions = list[Step](), _territories(board), [*board.regions()]
    neutral = sum(region for region, players in regions if len(players) > 1)
    for player, name in enumerate(PLAYERS):
        held = [region for region, players in regions if players == [player]]
        steps += (Step(f"Only {name} borders {board.names(region)}.") for region in held)
        sizes = [region.bit_count() for region in held]
        steps.append(Step(f"So {name} has {added(sizes, points[player])}."))
    text = f"The other empty points are open to both colours: {board.names(neutral)}."
    steps.append(Step(text, *board.roles(board.beside(neutral))))
    return Found(Answer("integer_list", points), board.centres(board.beside(neutral)), steps)


@lru_cache(maxsize=4)
def _suicides(board: Go) -> dict[int, bool]:
    """For each point with no empty neighbour, whether Black would have no liberty there."""
    tight = (cell for cell in each(board.empty) if not board.liberties(cell))
    afters = {cell: board.played(DARK, cell)[0] for cell in tight}
    return {cell: not after.liberties(after.group(cell)) for cell, after in afters.items()}


def _suicide_count(board: Go) -> int:
    return sum(_suicides(board).values())


def _white_eyes(board: Go) -> int:
    return sum(not board.beside(cell) & ~board.stones[LIGHT] for cell in each(board.empty))


@go.task(
    asking(
        "A move first captures any opposing groups that it leaves with no liberty, and is illegal "
        "if its own group then has none. There is no ko. On how many empty points may Black not "
        "play?",
        "Black is to move, with no ko. Suicide is forbidden: the new stone's group must have a "
        "liberty once any white groups without one are removed. How many empty points are "
        "forbidden?",
        "Count the empty points at which a black stone would capture nothing and leave its own "
        "group with no liberty. A stone captures any white group whose last liberty it fills.",
        answer="the number of such points",
        annotation="the middle of each stone that is next to one of those points",
        example=[2, 5, 11, 26],
    ),
    **misled(with_eyes, _suicide_count, "points with only white neighbours", _white_eyes),
    levels=BOARDS,
    families=["topology", "state_update", "logical_composition", "counting"],
)
def illegal_points(board: Go) -> Found:
    """Count the points at which a move by Black would be suicide."""
    steps, verdicts = [Step("A point with an empty neighbour is always legal.")], _suicides(board)
    for cell, suicide in verdicts.items():
        verdict = "joins a group with another liberty"
        if taken := board.played(DARK, cell)[1]:
            verdict = f"captures {board.names(taken)}"
        verdict = "captures nothing and has no liberty" if suicide else f"is legal, as it {verdict}"
        steps.append(Step(f"{board.name(cell)} {verdict}.", *board.roles(board.beside(cell))))
    barred = sum(cell for cell, suicide in verdicts.items() if suicide)
    steps.append(Step(f"That bars {plural(barred.bit_count(), 'point')}: {board.names(barred)}."))
    return Found(Answer("integer", barred.bit_count()), board.centres(board.beside(barred)), steps)


def _links(board: Go, *, same: bool = False) -> int:
    """The empty points beside two black groups; or with `same`, beside any two black stones."""
    black, once, twice = board.stones[DARK], 0, 0
    for free in map(board.liberties, each(black) if same else board.groups(black)):
        once, twice = once | free, twice | once & free
    return twice


@go.task(
    asking(
        "How many empty points are next to two or more different black groups?",
        "A connecting point is an empty point where a black stone would touch black groups that "
        "are now separate. How many are there? Ignore whether the move is legal.",
        "Count the liberties that are shared by at least two different black groups.",
        answer="the number of points",
        annotation="the middle of each black stone that is next to one of those points",
        example=[2, 5, 11, 26],
    ),
    **misled(
        midgame,
        lambda board: _links(board).bit_count(),
        "every point beside two black stones",
        lambda board: _links(board, same=True).bit_count(),
    ),
    levels=BOARDS,
    families=["topology", "filtering", "counting"],
)
def connecting_points(board: Go) -> Found:
    """Count the empty points at which Black could join separate groups."""
    links, tempting = _links(board), _links(board, same=True)
    stones = board.beside(links) & board.stones[DARK]
    steps = [
        Step(f"The empty points next to two or more black stones are {board.names(tempting)}."),
        Step(f"At {board.names(tempting ^ links)}, those stones are in one group already."),
        Step(f"That leaves {links.bit_count()}: {board.names(links)}.", *board.roles(stones)),
    ]
    return Found(Answer("integer", links.bit_count()), board.centres(stones), steps)
