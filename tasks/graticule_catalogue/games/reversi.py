"""Questions about a position in reversi."""

from dataclasses import replace
from itertools import islice

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from graticule_catalogue.games.decoys import misled
from scenes.games.reversi import Level, Reversi, midgame
from scenes.games.stones import DARK, PLAYERS, move_role, turns
from scenes.meaning.search import Variants, deciding

_AGAIN = "A disc counts again each time it is flipped."
SCENE = [
    "The picture shows a game of reversi. A new disc flips every unbroken run of opposing discs "
    "that lies between it and another disc of its own colour, along a row, column or diagonal. "
    "Flipped discs do not flip others in the same move.",
    "Here is a reversi board. From a newly placed disc, look in all eight directions: a run of the "
    "other colour is flipped if it has no gap and ends at a disc of the player's own. There are no "
    "chain reactions.",
    "In reversi, a move flips the opponent's discs that are trapped in a straight, gapless line "
    "(across, down or diagonal) between the disc just played and another of the player's. Only "
    "lines from the disc just played count.",
]
LEVELS = [
    *(Level(6, 16, 2), Level(8, 24, 2), Level(8, 34, 2), Level(8, 34, 3), Level(8, 36, 4)),
    *(Level(10, 52, 10), Level(14, 100, 20, 6), Level(16, 140, 34, 9), Level(20, 220, 54, 12)),
    Level(22, 280, 80, 15),
]
reversi = SceneKind(
    "games",
    "reversi",
    reread=Reversi.read,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/stone[*]": "disc"},
)


def _flipped_at_once(board: Reversi) -> int:
    """The count if every move were played on the board as it is drawn."""
    return sum(board.flips(turn % 2, cell).bit_count() for turn, cell in enumerate(board.moves))


@deciding
def _with_moves(rng: Draw, level: Level) -> Variants:
    start = midgame(rng, level)
    for greed in (2, 3) if level.moves > 4 else (1, 1, 2, 3, 5, 12):
        board, moves, total = start, list[int](), 0
        for turn in range(level.moves):
            if not (seen := [*islice(board.options(rng, turn % 2), greed)]):
                return
            cell, turned = max(seen, key=lambda move: move[1].bit_count())
            board, total = board.given(turn % 2, cell | turned), total + turned.bit_count()
            moves.append(cell)
        figure = replace(start, moves=tuple(moves))
        if total != _flipped_at_once(figure):
            yield total, figure


@reversi.task(
    asking(
        f"$turns. How many flips are there in all? {_AGAIN}",
        f"$turns. What is the total number of discs flipped? {_AGAIN}",
        f"$turns. Count the discs that get turned over. {_AGAIN}",
        answer="the number of flips",
        annotation="the middle of each disc in the picture that gets flipped",
        example=[3, 8, 19, 42],
    ),
    sample=_with_moves,
    shortcuts=[
        Shortcut("playing each move on the starting position", lambda f: [f["naive_count"]], 0.02)
    ],
    families=["state_update", "spatial_relations", "counting"],
)
def discs_flipped(start: Reversi) -> Found:
    """Play out some numbered moves and count every flip."""
    board, total, ever, steps = start, 0, 0, []
    for turn, cell in enumerate(start.moves):
        turned = board.flips(turn % 2, cell)
        board, ever = board.given(turn % 2, cell | turned), ever | turned
        total += turned.bit_count()
        move = f"Move {turn + 1}, {PLAYERS[turn % 2]} at {board.name(cell)}"
        text = f"{move}, flips {turned.bit_count()}: {board.names(turned)}."
        steps.append(Step(text, move_role(turn + 1), *start.roles(turned)))
    return Found(
        Answer("integer", total),
        start.centres(ever),
        [*steps, Step(f"That makes {total} in all.")],
        facts={"naive_count": _flipped_at_once(start)},
        prompt_fields={"turns": turns(len(start.moves), "square")},
    )


@reversi.task(
    asking(
        "A move must flip at least one disc. On how many squares can Black play?",
        "It is Black's turn, and only a move that flips something is legal. How many legal moves "
        "are there?",
        "Count the empty squares on which a new black disc would flip one or more white ones.",
        answer="the number of squares",
        annotation="the middle of each white disc that some legal move would flip",
        example=[4, 9, 17, 38],
    ),
    **misled(
        midgame,
        lambda board: len(board.legal(DARK)),
        "every square beside a white disc",
        lambda board: len(board.frontier(DARK)),
    ),
    levels=[
        Level(6, 10),
        Level(6, 16),
        *(row._replace(moves=0) for row in LEVELS[1:3] + LEVELS[4:]),
    ],
    families=["spatial_relations", "filtering", "counting"],
)
def mobility(board: Reversi) -> Found:
    """Count Black's legal moves."""
    moves, exposed, steps = board.legal(DARK), 0, []
    for cell, turned in moves.items():
        steps.append(Step(f"{board.name(cell)} flips {board.names(turned)}.", *board.roles(turned)))
        exposed |= turned
    steps.append(Step(f"No other square flips a disc, so the count is {len(moves)}."))
    return Found(Answer("integer", len(moves)), board.centres(exposed), steps)
