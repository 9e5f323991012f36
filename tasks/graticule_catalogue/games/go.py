"""Questions about a position in Go."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.games.go import Go, Level, legal, scattered, winding
from scenes.games.stones import PLAYERS, each, move_role, turns
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import plural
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
        [group for group in start.groups(own) if group.bit_count() > 1] for own in start.stones
    )
    weak = [
        [group for group in own if start.liberties(group).bit_count() <= most] for own in groups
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
