"""Questions about Conway's Game of Life."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Choice,
    Draw,
    Each,
    Legible,
    Number,
    Options,
    Params,
    Problem,
    SetOf,
    Shortcut,
    Shown,
    Step,
    pick_one,
    task,
)
from scenes import OptionCards
from scenes.symbolic.life_grid import Cell, LifeGrid

EDGES = ("dead", "wrap")
_START = "life"  # the address of the board that is not on a card

life = partial(task, domain="symbolic", scene="life_grid", prompts="symbolic_life_grid_v1.toml")


def _most_alike(facts: Mapping[str, Any]) -> list[str]:
    changes = {
        label: sum(a != b for a, b in zip(board, facts["board"], strict=True))
        for label, board in facts["options"].items()
    }
    return [label for label, count in changes.items() if count == min(changes.values())]


@life(
    params={"edges": Choice("What lies beyond the board's edges.", EDGES, free=True)},
    levels=(
        "A 4 × 4 board.",
        "A 5 × 5 board.",
        "A 6 × 6 board.",
        "A 6 × 6 board whose edges wrap round.",
        "An 8 × 8 board whose edges wrap round.",
    ),
    shortcuts=[Shortcut("the card most like the board", _most_alike, ceiling=0.4)],
    families=["spatial_relations", "state_update", "matching"],
)
def next_state(rng: Draw, params: Params) -> Problem:
    """Pick the picture of a board's next generation."""
    size = rng.by_level(4, 5, 6, 6, 8)
    edges = params.get("edges", EDGES[rng.level > 3])
    cells = list(product(range(size), range(size)))
    # Each option follows from a board that is one cell away from a common one, which is not shown.
    starts: dict[LifeGrid, LifeGrid] = {}
    while len(starts) < 4:
        common, starts = frozenset(rng.sample(cells, round(0.36 * size**2))), {}
        for cell in rng.sample(cells, 6):
            start = LifeGrid(size, size, common ^ {cell}, edges == "wrap", height=216)
            if len(starts) < 4 and (after := start.stepped()).live not in (start.live, frozenset()):
                starts[after] = start
    options = pick_one(rng, starts)
    board = replace(starts[options.correct], height=360)
    due = {cell for cell in cells if _fate(board, cell)[0]}
    return options.problem(
        board,
        lambda after: after,
        fits=lambda after: after.live == due,
        facts={"board": str(board), "edges": edges},
        evidence=(Legible(f"{_START}/live[*]"),),
        render_map={"board_bbox_px": BoxOf(f"{_START}/board")},
        prompt_keys={"edges": edges},
        solution=[*_eliminated(board, options)],
    )


def _fate(board: LifeGrid, cell: Cell) -> tuple[bool, str]:
    """Whether a cell is alive in the next generation, and why."""
    count, alive = len(board.live.intersection(board.neighbours(cell))), cell in board.live
    lives = count in ((2, 3) if alive else (3,))
    fate = (("stays dead", "comes alive"), ("dies", "survives"))[alive][lives]
    state = "alive" if alive else "dead"
    return lives, f"is {state} with {count} live neighbour{'s' * (count != 1)}, so it {fate}"


def _eliminated(board: LifeGrid, options: Options[LifeGrid]) -> Iterator[Step]:
    wrong: dict[Cell, list[str]] = {}
    for label, after in options.values.items():
        if faults := after.live ^ options.correct.live:
            wrong.setdefault(min(faults), []).append(label)
    for cell, labels in sorted(wrong.items()):
        named = " and ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))
        text = f"The cell in row {cell[0] + 1}, column {cell[1] + 1} {_fate(board, cell)[1]}. "
        text += f"That rules out card{'s' * (len(labels) > 1)} {named}."
        yield Step(text, f"{_START}/board", *map(OptionCards.card, labels))
    yield Step(f"Card {options.label} is left, and follows the rule in every cell.", options.card)


@life(
    params={"count": Number("How many neighbours are alive.", 0, 8)},
    levels=(
        "An outlined cell inside a 5 × 6 board.",
        "An outlined cell inside an 8 × 11 board.",
        "A cell inside a 10 × 14 board, named by its column and row.",
        "An outlined cell on the edge of an 8 × 11 board that wraps round.",
        "A named cell on the edge of a 10 × 14 board that wraps round; half are corners.",
    ),
    families=["counting", "spatial_relations"],
)
def neighbour_count(rng: Draw, params: Params) -> Problem:
    """Count the live neighbours of one cell."""
    rows, columns = rng.by_level((5, 6), (8, 11), (10, 14), (8, 11), (10, 14))
    wraps, named = rng.level > 3, rng.level in (3, 5)
    borders = rng.by_level(0, 0, 0, 1, rng.integer(1, 2))  # how many the cell touches
    cells = list(product(range(rows), range(columns)))
    cell = rng.choice(
        [(r, c) for r, c in cells if (r in (0, rows - 1)) + (c in (0, columns - 1)) == borders]
    )
    board = LifeGrid(rows, columns, frozenset(), wraps, None if named else cell, named)
    around = rng.shuffled(board.neighbours(cell))
    others = frozenset(rng.sample(cells, round(0.42 * len(cells)))).difference(around)
    count = rng.vary(params.get("count", rng.integer(0, 8)), range(9))
    board, live = replace(board, live=others.union(around[:count])), sorted(around[:count])
    counters, finder = [*map(board.counter, live)], board.HEADINGS if named else board.OUTLINE
    places = "; ".join(f"row {r + 1}, column {c + 1}" for r, c in live)
    where = f"The cell is in row {cell[0] + 1} from the top and column {cell[1] + 1} from the left."
    where += " It is on the edge, so some neighbours lie on the far side of the board." * wraps
    found = f"Of its eight neighbours, {count or 'none'} {'are' if count > 1 else 'is'} alive"
    return Problem(
        board,
        Answer("integer", count),
        SetOf(BoxOf, counters),
        evidence=(Shown(finder), Legible((board.HEADINGS, board.counter(min(others)), *counters))),
        facts={"board": str(board), "edges": EDGES[wraps], "cell": board.name(cell)},
        render_map={
            "board_bbox_px": BoxOf(board.BOARD),
            "live_bboxes_px": Each(BoxOf(board.counter())),
        },
        prompt_keys={"edges": EDGES[wraps]},
        prompt_fields={"cell": f"cell {board.name(cell)}" if named else "the outlined cell"},
        solution=[
            Step(where, board.BOARD if named else board.OUTLINE),
            Step(f"{found}: {places}." if live else f"{found}.", *counters or [board.BOARD]),
        ],
        fitting=[sum(cell in board.neighbours(other) for other in board.live)],
    )
