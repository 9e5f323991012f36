"""Questions about Conway's Game of Life."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Cards,
    Choice,
    Detail,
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
from scenes.meaning.search import most_alike, varied
from scenes.meaning.words import added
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
life = SceneKind(
    "symbolic",
    "life_grid",
    reread=read_board,
    read_card=read_board,
    prompts=WORDING,
    version=2,
    things={"**/live[*]": "live cell", "**/life/board": "board"},
)


def _with_futures(rng: Draw, level: Level) -> Posed:
    edges = rng.pinned("edges", "wrap" if level.wraps else "dead")
    small, large = max(216, 26 * level.rows), max(360, 42 * level.rows)
    blank = LifeGrid(level.rows, level.columns, frozenset(), edges == "wrap", height=small)
    starts = near_futures(rng, blank, level.steps)
    options = pick_one(rng, starts)
    board = replace(starts[options.correct], height=large)
    given = {"edges": edges, "steps": Told(level.steps, plural(level.steps, "step"))}
    return Posed(board, given, options=options, show=lambda after: after)


def _most_like_start(facts: Mapping[str, Any]) -> list[str]:
    return most_alike(facts["board"], facts["options"])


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
    "after $steps?",
    "After a step, a cell is alive if it had exactly 3 live neighbours, or if it was alive and had "
    "exactly 2. Every other cell is dead. Choose the card ($labels) that shows the large board "
    "$steps later.",
    "A step applies this rule to all cells of the large board together: a dead cell with exactly 3 "
    "live neighbours is born, and a live cell with fewer than 2 or more than 3 dies. The rest stay "
    "as they are. Which of the cards $labels is the result of $steps?",
)
FUTURES = [
    *(Level(side, side) for side in (4, 5, 6)),
    *(Level(side, side, True) for side in (6, 8, 10, 12)),
    *(Level(side, side, True, steps=steps) for side, steps in ((8, 2), (10, 2), (10, 3))),
]


@life.task(
    NEXT_STATE,
    sample=_with_futures,
    params={"edges": Choice("What lies beyond the board's edges.", tuple(EDGES), free=True)},
    levels=FUTURES,
    shortcuts=[Shortcut("the card most like the board", _most_like_start, ceiling=0.4)],
    families=["spatial_relations", "state_update", "matching"],
)
def next_state(board: LifeGrid, edges: str, steps: int, cards: Cards[LifeGrid]) -> Found:
    """Pick the picture of a board's next generation, or of a later one."""
    board, working = replace(board, wraps=edges == "wrap"), []
    for step in range(1, steps):
        board = board.stepped()
        rows = str(board).replace("/", ", ")
        working.append(Step(f"After step {step}, with 1 for alive, the rows are {rows}."))
    if working:
        working.append(Step("Take the last step from that board."))
    counts = {cell: len(board.live_neighbours(cell)) for cell in board.cells}
    due = frozenset(cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in board.live))
    left = "Card $label is left, and follows the rule in every cell."
    working += _ruled_out(board, due, cards)
    found = cards.matching(lambda card: card.live == due, left, first=working)
    return found.adding(evidence=[Legible("life/live[*]")])


def _apart(rng: Draw, board: LifeGrid, level: Level) -> list[Cell]:
    """The cells to ask about. No two share a neighbour."""
    chosen, ends = list[Cell](), ((0, level.rows - 1), (0, level.columns - 1))
    while len(chosen) < level.cells:
        borders = rng.choice(level.borders)
        cell = rng.choice(
            [(r, c) for r, c in board.cells if (r in ends[0]) + (c in ends[1]) == borders]
        )
        if not any({*board.neighbours(cell)} & {*board.neighbours(other)} for other in chosen):
            chosen.append(cell)
    return sorted(chosen)


def _around_cells(rng: Draw, level: Level) -> Posed:
    board = LifeGrid(level.rows, level.columns, frozenset(), level.wraps, headed=level.headed)
    cells, asked = board.cells, _apart(rng, board, level)
    around = rng.shuffled(near for cell in asked for near in board.neighbours(cell))
    others = frozenset(rng.sample(cells, round(0.42 * len(cells)))).difference(around)
    counts = range(4 * len(asked) - 4, 4 * len(asked) + 5)
    live = around[: rng.vary(rng.pinned("count", rng.choice(counts)), counts)]
    if rng.below(len(counts)):  # mostly alive, so that counting the cell itself is a mistake
        others |= {rng.choice(asked)}
    outlined, height = None if level.headed else asked[0], max(540, 46 * level.rows)
    board = replace(board, live=others.union(live), outlined=outlined, height=height)
    names, counters = (
        listed(map(board.name, asked)),
        map(board.counter, (min(others), *sorted(live))),
    )
    words = {"result": "that count", "adding": ""}
    told = Told(asked, f"cell {names}") if level.headed else Told(None, "the outlined cell")
    if level.cells > 1:
        words = {"result": "that sum", "adding": f" Give the sum of the {level.cells} counts."}
        told = Told(asked, f"each of the cells {names}")
    return Posed(
        board,
        {"edges": "wrap" if level.wraps else "dead", "cell": told},
        evidence=(
            Shown(board.HEADINGS if level.headed else board.OUTLINE),
            Legible((board.HEADINGS, *counters)),
        ),
        render_map={"live_bboxes_px": Each(BoxOf(board.counter()))},
        prompt_fields=words,
        facts={"live_in_blocks": len(board.live & {*around, *asked})},
    )


def _counted(board: LifeGrid, cell: Cell) -> Iterator[Step]:
    name, live = (
        f"Cell {board.name(cell)}" if board.headed else "The cell",
        board.live_neighbours(cell),
    )
    text = f"{name} is in row {cell[0] + 1} from the top and column {cell[1] + 1} from the left."
    if board.neighbours(cell) != replace(board, wraps=False).neighbours(cell):
        text += " It is on the edge, so some neighbours lie on the far side of the board."
    yield Step(text, board.OUTLINE if board.outlined else board.BOARD)
    text = f"Of its eight neighbours, {len(live) or 'none'} {'are' if live[1:] else 'is'} alive"
    places = f": {'; '.join(map(_place, live))}" if live else ""
    yield Step(f"{text}{places}.", *([*map(board.counter, live)] or [board.BOARD]))


NEIGHBOURS = asking(
    "How many live neighbours does $cell have? The cell itself does not count.$adding",
    "Count the neighbours of $cell that are alive, leaving out the cell itself.$adding",
    "Not counting the cell itself, how many of the eight neighbours of $cell are alive?$adding",
    answer=["$result, a whole number", "$result of live neighbours"],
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
    *(
        Level(rows, rows + 6, wraps=True, borders=(0, 1), headed=True, cells=cells)
        for rows, cells in ((12, 2), (14, 3), (16, 4), (18, 6), (20, 8))
    ),
]


@life.task(
    NEIGHBOURS,
    sample=_around_cells,
    shortcuts=[
        Shortcut("the cell itself too", lambda facts: [facts["live_in_blocks"]], ceiling=0.11)
    ],
    params={"count": Number("How many neighbours are alive.", 0, 8)},
    levels=NEIGHBOURHOODS,
    families=["counting", "spatial_relations"],
)
def neighbour_count(board: LifeGrid, edges: str, cell: list[Cell] | None) -> Found:
    """Count the live neighbours of one cell, or of several."""
    board, cells = replace(board, wraps=edges == "wrap"), cell or [*filter(None, [board.outlined])]
    around = [*map(board.live_neighbours, cells)]
    live = [near for neighbours in around for near in neighbours]
    steps = [step for asked in cells for step in _counted(board, asked)]
    if len(cells) > 1:
        steps.append(Step(f"In all, {added([*map(len, around)], len(live))}."))
    return Found(Answer("integer", len(live)), SetOf(BoxOf, map(board.counter, live)), steps)


def _doomed(board: LifeGrid) -> tuple[list[Cell], list[Cell]]:
    """The live cells with too few neighbours, and those with too many."""
    counts = {cell: len(board.live_neighbours(cell)) for cell in sorted(board.live)}
    return [c for c in counts if counts[c] < 2], [c for c in counts if counts[c] > 3]


def _by_sides_only(facts: Mapping[str, Any]) -> list[list[int]]:
    rows = enumerate(facts["board"].split("/"))
    live = {complex(r, c) for r, row in rows for c, bit in enumerate(row) if bit == "1"}
    counts = [sum(cell + step in live for step in (1, -1, 1j, -1j)) for cell in live]
    return [[sum(n < 2 for n in counts), sum(n > 3 for n in counts)]]


def _with_deaths(rng: Draw, level: Level) -> Posed:
    def deaths(board: LifeGrid) -> list[int] | None:
        counts = [*map(len, _doomed(board))]
        return counts if any(counts) and [counts] != _by_sides_only({"board": str(board)}) else None

    def toggled(board: LifeGrid) -> LifeGrid:
        return replace(board, live=board.live ^ {rng.choice(board.cells)})

    blank = LifeGrid(level.rows, level.columns, frozenset(), height=max(540, 46 * level.rows))
    live = rng.sample(blank.cells, round(rng.uniform(0.3, 0.45) * len(blank.cells)))
    board = varied(rng, replace(blank, live=frozenset(live)), toggled, deaths)
    return Posed(board, prompt_keys={"edges": "dead"})


DEATHS = asking(
    "In the next step, a live cell dies of isolation if it has fewer than 2 live neighbours, and "
    "of overcrowding if it has more than 3. How many cells die of each cause?",
    "A live cell is isolated if it has 0 or 1 live neighbours, and overcrowded if it has 4 or "
    "more. On the board as shown, how many live cells are isolated, and how many overcrowded?",
    "Count the live cells that are about to die of isolation (at most 1 live neighbour), and those "
    "about to die of overcrowding (at least 4).",
    answer="a list of the two counts, [isolated, overcrowded]",
    annotation="the solid shape in each cell that is isolated or overcrowded",
    example=[[2, 1], [0, 3], [5, 8], [11, 6]],
)


@life.task(
    DEATHS,
    sample=_with_deaths,
    levels=[Level(rows, rows + rows // 4) for rows in (4, 5, 6, 7, 8, 10, 12, 14, 17, 20)],
    shortcuts=[Shortcut("leaving out the diagonals", _by_sides_only, 0.01)],
    families=["counting", "filtering", "spatial_relations"],
)
def causes_of_death(board: LifeGrid) -> Found:
    """Count the cells that are about to die of isolation, and of overcrowding."""
    doomed, steps = _doomed(board), [Step("Count round each live cell in turn.", board.counter())]
    for cells, cause in zip(doomed, ("Fewer than 2", "More than 3"), strict=True):
        places = f": {'; '.join(map(_place, cells))}" if cells else ""
        text = f"{cause} live neighbours surround {plural(len(cells), 'live cell')}{places}."
        steps.append(Step(text, *map(board.counter, cells)))
    marked = SetOf(BoxOf, [board.counter(cell) for cells in doomed for cell in cells])
    answer = Answer("integer_list", [*map(len, doomed)])
    half_cell = Detail("life/board", board.height / board.rows / 2)
    return Found(answer, marked, steps, evidence=[Legible(board.counter()), half_cell])
