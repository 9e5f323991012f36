"""Questions about Conway's Game of Life."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Cards,
    Choice,
    Draw,
    Each,
    Found,
    Legible,
    Number,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Shown,
    Step,
    Told,
    asking,
    listed,
    pick_one,
    plural,
)
from scenes import OptionCards
from scenes.symbolic.life_grid import Cell, Level, LifeGrid, near_futures, read_board

EDGES = {
    "dead": [
        "The board does not wrap round: everything beyond its edges is dead, and stays so.",
        "Cells outside the board always count as dead.",
    ],
    "wrap": [
        "The board wraps round: the top row touches the bottom row, and the left column touches "
        "the right column, diagonally too.",
        "Opposite edges are joined, as on a torus, so a cell on an edge or in a corner also has "
        "neighbours on the far side of the board.",
    ],
}
SCENE = [
    "The picture shows a board of Conway's Game of Life. A cell with a solid shape in it is alive, "
    "and an empty cell is dead. A cell's neighbours are the eight cells around it, diagonals "
    "included.",
    "On this Game of Life board, live cells hold a solid marker and dead cells are empty. The "
    "neighbours of a cell are the eight that touch it at a side or a corner.",
    "This is a grid from the Game of Life, with a solid mark in each live cell and none in a dead "
    "one. Two cells are neighbours if they share a side or a corner.",
]
WORDING = {"scene": SCENE, "edges": EDGES}
life = SceneKind("symbolic", "life_grid", reread=read_board, read_card=read_board, prompts=WORDING)


def _with_futures(rng: Draw, level: Level) -> Posed:
    edges = rng.pinned("edges", "wrap" if level.wraps else "dead")
    blank = LifeGrid(level.rows, level.columns, frozenset(), edges == "wrap", height=216)
    starts = near_futures(rng, blank)
    options = pick_one(rng, starts)
    board = replace(starts[options.correct], height=360)
    return Posed(board, {"edges": edges}, options=options, show=lambda after: after)


def _most_alike(facts: Mapping[str, Any]) -> list[str]:
    changes = {
        label: sum(a != b for a, b in zip(board, facts["board"], strict=True))
        for label, board in facts["options"].items()
    }
    return [label for label, count in changes.items() if count == min(changes.values())]


def _ruled_out(board: LifeGrid, due: frozenset[Cell], cards: Cards[LifeGrid]) -> Iterator[Step]:
    faults = {label: min(card.live ^ due) for label, card in cards.items() if card.live != due}
    for cell in sorted({*faults.values()}):
        labels, alive = [label for label in faults if faults[label] == cell], cell in board.live
        around = plural(len(board.live_neighbours(cell)), "live neighbour")
        fate = (("stays dead", "comes alive"), ("dies", "survives"))[alive][cell in due]
        text = f"The cell in {_place(cell)} is {'alive' if alive else 'dead'} with {around}, so it "
        text += f"{fate}. That rules out {'cards' if labels[1:] else 'card'} {listed(labels)}."
        yield Step(text, "life/board", *map(OptionCards.card, labels))


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


NEXT_STATE = asking(
    "In one step, all cells change at once: a live cell survives only with 2 or 3 live neighbours, "
    "and a dead cell comes alive only with exactly 3. Which card, $labels, shows the large board "
    "after one step?",
    "In the next generation, a cell is alive if it now has exactly 3 live neighbours, or if it is "
    "now alive and has exactly 2. Every other cell is dead. Choose the card ($labels) that shows "
    "the next generation of the large board.",
    "Apply this rule once to all cells of the large board together: a dead cell with exactly 3 "
    "live neighbours is born, and a live cell with fewer than 2 or more than 3 dies. The rest stay "
    "as they are. Which of the cards $labels is the result?",
)


@life.task(
    NEXT_STATE,
    sample=_with_futures,
    params={"edges": Choice("What lies beyond the board's edges.", tuple(EDGES), free=True)},
    levels=[Level(4, 4), Level(5, 5), Level(6, 6), Level(6, 6, True), Level(8, 8, True)],
    shortcuts=[Shortcut("the card most like the board", _most_alike, ceiling=0.4)],
    families=["spatial_relations", "state_update", "matching"],
)
def next_state(board: LifeGrid, edges: str, cards: Cards[LifeGrid]) -> Found:
    """Pick the picture of a board's next generation."""
    board = replace(board, wraps=edges == "wrap")
    counts = {cell: len(board.live_neighbours(cell)) for cell in board.cells}
    due = frozenset(cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in board.live))
    left = "Card $label is left, and follows the rule in every cell."
    found = cards.matching(lambda card: card.live == due, left, first=_ruled_out(board, due, cards))
    return found.adding(evidence=[Legible("life/live[*]")])


def _around_a_cell(rng: Draw, level: Level) -> Posed:
    board = LifeGrid(level.rows, level.columns, frozenset(), level.wraps, headed=level.headed)
    cells, borders = board.cells, rng.choice(level.borders)
    ends = (0, level.rows - 1), (0, level.columns - 1)
    cell = rng.choice([(r, c) for r, c in cells if (r in ends[0]) + (c in ends[1]) == borders])
    around = rng.shuffled(board.neighbours(cell))
    others = frozenset(rng.sample(cells, round(0.42 * len(cells)))).difference(around)
    live = around[: rng.vary(rng.pinned("count", rng.integer(0, 8)), range(9))]
    board = replace(board, live=others.union(live), outlined=None if level.headed else cell)
    told = (
        Told(cell, f"cell {board.name(cell)}") if level.headed else Told(None, "the outlined cell")
    )
    counters = map(board.counter, (min(others), *sorted(live)))
    return Posed(
        board,
        {"edges": "wrap" if level.wraps else "dead", "cell": told},
        evidence=(
            Shown(board.HEADINGS if level.headed else board.OUTLINE),
            Legible((board.HEADINGS, *counters)),
        ),
        render_map={"live_bboxes_px": Each(BoxOf(board.counter()))},
    )


def _counted(board: LifeGrid, cell: Cell, live: list[Cell]) -> Iterator[Step]:
    text = f"The cell is in row {cell[0] + 1} from the top and column {cell[1] + 1} from the left."
    if board.wraps:
        text += " It is on the edge, so some neighbours lie on the far side of the board."
    yield Step(text, board.OUTLINE if board.outlined else board.BOARD)
    text = f"Of its eight neighbours, {len(live) or 'none'} {'are' if live[1:] else 'is'} alive"
    places = f": {'; '.join(map(_place, live))}" if live else ""
    yield Step(f"{text}{places}.", *([*map(board.counter, live)] or [board.BOARD]))


NEIGHBOURS = asking(
    "How many live neighbours does $cell have? The cell itself does not count.",
    "Count the neighbours of $cell that are alive, leaving out the cell itself.",
    "Not counting the cell itself, how many of the eight neighbours of $cell are alive?",
    answer=["that count, a whole number", "the number of live neighbours"],
    annotation=[
        "the solid shapes in the live neighbours (an empty list if there are none)",
        "the markers of the neighbours that you counted (an empty list for none)",
    ],
    example=[1, 3, 4, 6],
)
NEIGHBOURHOODS = [
    Level(5, 6, borders=(0,)),
    Level(8, 11, borders=(0,)),
    Level(10, 14, borders=(0,), headed=True),
    Level(8, 11, wraps=True, borders=(1,)),
    Level(10, 14, wraps=True, borders=(1, 2), headed=True),
]


@life.task(
    NEIGHBOURS,
    sample=_around_a_cell,
    params={"count": Number("How many neighbours are alive.", 0, 8)},
    levels=NEIGHBOURHOODS,
    families=["counting", "spatial_relations"],
)
def neighbour_count(board: LifeGrid, edges: str, cell: Cell | None) -> Found:
    """Count the live neighbours of one cell."""
    board, cell = replace(board, wraps=edges == "wrap"), cell or board.outlined
    assert cell
    live = board.live_neighbours(cell)
    counters = SetOf(BoxOf, map(board.counter, live))
    return Found(Answer("integer", len(live)), counters, _counted(board, cell, live))
