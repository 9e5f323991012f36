"""Questions about sudokus and other Latin squares."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from graticule import Answer, Draw, Found, NoAnswer, Posed, SceneKind, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, listed
from scenes.puzzles.latin import Square, filled, neighbours, puzzled, traded
from scenes.puzzles.number_grid import Level, NumberGrid, read_grid
from scenes.reading.evidence import Detail
from scenes.reading.projection import BoxOf, CenterOf, SetOf

SUDOKUS = [
    *(Level(4, 2, 0, 0.45), Level(6, 2, 0, 0.5), Level(6, 2, 0, 0.25), Level(6, 2, 60, 0.25)),
    *(Level(8, 2, 0, 0.32), Level(9, 3, 0, 0.28), Level(10, 2, 300, 0.28, 6)),
    *(Level(12, 3, 500, 0.33, 9), Level(14, 2, 600, 0.36, 12), Level(16, 4, 900, 0.38, 15)),
]
FUTOSHIKIS = [
    *(Level(size, given=given) for size, given in ((4, 0.35), (4, 0.1), (5, 0.3), (5, 0.1))),
    *(Level(6, given=0.25), Level(7, given=0.15), Level(8, given=0.2, tilt=6)),
    *(Level(size, given=0.024 * size, tilt=tilt) for size, tilt in ((9, 9), (11, 12), (12, 15))),
]
ATTEMPTS = [
    *(Level(4, 2, 8), Level(6, 2, 15), Level(8, 2, 25), Level(8, 2, 70), Level(9, 3, 90)),
    *(Level(12, 3, 150), Level(14, 2, 300, tilt=6), Level(15, 3, 450, tilt=9)),
    *(Level(16, 4, 700, tilt=12), Level(18, 3, 1000, tilt=15)),
]
CIRCLED = {
    "answer": "a list of the circled cells' numbers, row by row and from left to right",
    "annotation": "the middle of each circle",
    "example": [[3, 1], [2, 4, 4], [1, 3, 2, 1]],
}
grid = SceneKind("puzzles", "number_grid", reread=read_grid, state=lambda figure: figure.square)


@deciding
def _to_solve(rng: Draw, level: Level) -> Variants:
    solved, signs = filled(rng, level.size, level.band), level.band == 1
    solved = replace(solved, regions=()) if signs else traded(rng, solved, level.trades)
    puzzle, order = puzzled(rng, solved, level.given, signs=signs)
    count = (level.size + 1) // 2
    for _ in range(3 if len(order) >= 3 * count else 0):
        circled = tuple(sorted(rng.sample(order[-max(2 * count, len(order) // 3) :], count)))
        figure = NumberGrid(replace(puzzle, circled=circled), level.tilt)
        numbers = [solved.numbers[cell] for cell in circled]
        if numbers not in _lines_alone(vars(figure.square)) or not rng.below(4):
            yield tuple(numbers), Posed(figure, prompt_fields={"top": level.size})


def _circled_numbers(square: Square, reasons: str) -> Found:
    """Every step is forced, so a grid that they fill has no other solution."""
    known = {cell: n for cell, n in enumerate(square.numbers) if n}
    steps: list[Step] = []
    for options in square.deductions(square.options()):
        decided = (cell for cell, bits in enumerate(options) if bits.bit_count() == 1)
        new = {cell: options[cell].bit_length() for cell in decided if cell not in known}
        if new and not known.keys() >= {*square.circled}:
            places = (f"r{c // square.size + 1}c{c % square.size + 1} = {new[c]}" for c in new)
            roles = (f"**/circle[{cell}]" for cell in square.circled if cell in new)
            steps.append(Step(f"{'Then' if steps else 'First'} {listed(places)}.", *roles))
        known |= new
    if len(known) < square.size**2:
        raise NoAnswer("sure steps do not fill the grid")
    numbers = [known[cell] for cell in square.circled]
    method = f"Write r2c3 for row 2, column 3. Cross out what {reasons} forbid, and fill a cell "
    method += "when it has one number left or is the only place left for one."
    return Found(
        Answer("integer_list", numbers),
        SetOf(CenterOf, (f"**/circle[{cell}]" for cell in square.circled)),
        [Step(method), *steps, Step(f"So the circles hold {listed(numbers)}.")],
    )


def _lines_alone(facts: Mapping[str, Any]) -> list[list[int]]:
    """The least number that each circle's row and column do not already show."""
    size, numbers, guess = facts["size"], facts["numbers"], []
    for row, column in (divmod(cell, size) for cell in facts["circled"]):
        shown = {*numbers[size * row : size * (row + 1)], *numbers[column::size]}
        guess.append(min({*range(1, size + 1)} - shown))
    return [guess]


FIRST_FIT = Shortcut("the least number that fits the row and column", _lines_alone, 0.03)


@grid.task(
    asking(
        "Every row, column and boldly outlined region of this sudoku holds each number from 1 to "
        "$top once. Which numbers go in the circles?",
        "Complete the sudoku with the numbers 1 to $top, so that none is repeated in a row, a "
        "column or a region within thick lines. What do the circled cells hold?",
        "This sudoku has one solution, in which 1 to $top appear once in each row, each column and "
        "each area with a heavy border. Find the numbers in the circled cells.",
        **CIRCLED,
    ),
    sample=_to_solve,
    levels=SUDOKUS,
    shortcuts=[FIRST_FIT],
    families=["logical_composition", "state_update", "filtering"],
)
def sudoku_cells(square: Square) -> Found:
    """Solve a sudoku as far as its circled cells, which are among the last to yield."""
    return _circled_numbers(square, "the rows, columns and regions")


@grid.task(
    asking(
        "Each row and column of this grid holds the numbers 1 to $top once, and every sign between "
        "two cells points at the smaller. Which numbers go in the circles?",
        "Fill this futoshiki with 1 to $top, repeating none in a row or a column. A sign between "
        "neighbours opens towards the greater of them. What do the circled cells hold?",
        "The picture shows a Latin square of the numbers 1 to $top: each appears once in every row "
        "and column. Each inequality sign's tip faces the lesser cell. Find the circled numbers.",
        **CIRCLED,
    ),
    sample=_to_solve,
    levels=FUTOSHIKIS,
    shortcuts=[FIRST_FIT],
    families=["logical_composition", "comparison", "state_update"],
)
def futoshiki_cells(square: Square) -> Found:
    """Solve a Latin square with inequalities as far as its circled cells."""
    return _circled_numbers(square, "the rows, columns and signs")


def _clashes(square: Square) -> list[list[int]]:
    """For each region, the cells whose number it holds more than once."""
    held = ([square.numbers[cell] for cell in region] for region in square.regions)
    return [
        [cell for cell in region if numbers.count(square.numbers[cell]) > 1]
        for region, numbers in zip(square.regions, held, strict=True)
    ]


@deciding
def _attempted(rng: Draw, level: Level) -> Variants:
    square = traded(rng, filled(rng, level.size, level.band), level.trades, alike=False)
    for _ in range(5):
        square = traded(rng, square, 10, alike=False)
        if count := sum(map(len, _clashes(square))):
            yield count, NumberGrid(square, level.tilt)


def _later_copies(facts: Mapping[str, Any]) -> list[int]:
    held = ({facts["numbers"][cell] for cell in region} for region in facts["regions"])
    return [sum(facts["size"] - len(numbers) for numbers in held)]


@grid.task(
    asking(
        "The rows and columns of this jigsaw sudoku are filled in correctly, but its boldly "
        "outlined regions are not. How many cells hold a number that appears again in their own "
        "region?",
        "Someone has filled in this sudoku without heeding the regions within thick lines. If "
        "every copy of a number that is repeated within a region were crossed out, how many cells "
        "would be crossed out?",
        "In this grid, a cell clashes if another cell inside the same heavy border has the same "
        "number. How many cells clash? A pair counts as two.",
        answer="that count",
        annotation="the whole grid",
        example=[6, 19, 42, 87],
    ),
    sample=_attempted,
    levels=ATTEMPTS,
    shortcuts=[Shortcut("counting only the later copies", _later_copies, 0.01)],
    families=["topology", "matching", "counting"],
)
def count_clashes(square: Square) -> Found:
    """Count the cells of a wrongly filled jigsaw sudoku whose number recurs in their region."""
    steps, clashes = [], _clashes(square)
    for (first, *_), cells in zip(square.regions, clashes, strict=True):
        row, column = divmod(first, square.size)
        numbers = listed(sorted(square.numbers[cell] for cell in cells))
        text = f"Clashing in the region of row {row + 1}, column {column + 1}: {numbers}."
        steps.append(Step(text, *(f"**/number[{cell}]" for cell in cells)))
    count = sum(map(len, clashes))
    steps.append(Step(f"That is {count} cells in all."))
    return Found(Answer("integer", count), BoxOf("**/borders"), steps)


def _open_to(square: Square, number: int) -> list[int]:
    """The blank cells that share no row, column or region with a copy of a number."""
    ruled_out = (h for h in square.houses if any(square.numbers[cell] == number for cell in h))
    barred = set().union(*ruled_out)
    return [cell for cell, held in enumerate(square.numbers) if not held and cell not in barred]


@deciding
def _hatched(rng: Draw, level: Level) -> Variants:
    full = traded(rng, filled(rng, level.size, level.band), level.trades, alike=False)
    clashing = set().union(*_clashes(full))
    cells = rng.shuffled(cell for cell in range(level.size**2) if cell not in clashing)
    copies = [cell for cell in cells if full.numbers[cell] == full.numbers[cells[0]]]
    others = [cell for cell in cells if cell not in copies][: level.size**2 // 3]
    for _ in range(2 + 24 // level.size if copies else 0):
        shown = {*others, *rng.shuffled(copies)[: level.size // 4 + rng.below(2)]}
        numbers = tuple(held * (cell in shown) for cell, held in enumerate(full.numbers))
        square, number = replace(full, numbers=numbers), full.numbers[cells[0]]
        count = len(_open_to(square, number))
        if 0 < count < len(_open_to(replace(square, regions=()), number)):
            yield count, Posed(NumberGrid(square, level.tilt), {"number": number})


@grid.task(
    asking(
        "In how many empty cells of this sudoku could $number be written without repeating a "
        "printed $number in its row, column or boldly outlined region? Look no further ahead.",
        "You pencil a small $number into every blank cell whose row, column and region within "
        "thick lines do not yet show that number. How many cells get one?",
        "Each $number in this sudoku rules out its own row, its column and its area with a heavy "
        "border. By that rule alone, how many empty cells are still open to $number?",
        answer="that count",
        annotation="the whole grid",
        example=[3, 9, 24, 51],
    ),
    sample=_hatched,
    levels=[level._replace(trades=level.trades // 2) for level in ATTEMPTS],
    shortcuts=[Shortcut("ignoring the regions", lambda facts: [facts["by_lines"]], 0.01)],
    families=["filtering", "topology", "counting"],
)
def candidate_cells(square: Square, number: int) -> Found:
    """Cross-hatch a sudoku, and count the cells in which a number may still go."""
    copies = [cell for cell, held in enumerate(square.numbers) if held == number]
    places = listed(f"r{cell // square.size + 1}c{cell % square.size + 1}" for cell in copies)
    rows = Counter(cell // square.size + 1 for cell in _open_to(square, number))
    left = listed(f"{count} in row {row}" for row, count in rows.items())
    steps = [
        Step(f"By row and column, {number} is at {places}.", *(f"**/number[{c}]" for c in copies)),
        Step(f"Outside those rows, columns and regions, the blanks are {left}.", "**/borders"),
        Step(f"That makes {rows.total()}."),
    ]
    by_lines = len(_open_to(replace(square, regions=()), number))
    facts = {"numbers": square.numbers, "regions": square.regions, "by_lines": by_lines}
    return Found(Answer("integer", rows.total()), BoxOf("**/borders"), steps, facts=facts)


def _missigned(rng: Draw, level: Level) -> NumberGrid:
    """The first sign to be reversed lies in a column, so that the rows never tell all."""
    square = replace(filled(rng, level.size, 1), regions=())
    near, numbers = neighbours(level.size), square.numbers
    pairs = [(a, b) for a, others in enumerate(near) for b in others if numbers[a] < numbers[b]]
    signs = rng.sample(pairs, round(0.75 * len(pairs)))
    signs.insert(0, signs.pop(next(i for i, (a, b) in enumerate(signs) if abs(a - b) > 1)))
    wrong = rng.decide(range(len(signs) // 8, 2 * len(signs) // 5 + 1))
    shown = frozenset([*((b, a) for a, b in signs[:wrong]), *signs[wrong:]])
    return NumberGrid(replace(square, signs=shown), level.tilt)


@grid.task(
    asking(
        "Each sign of this futoshiki should point at the smaller of the two numbers beside it, or "
        "above and below it. How many signs are wrong?",
        "Someone has filled in this grid without heeding its inequality signs, each of which "
        "should open towards the greater neighbour. How many signs are broken?",
        "Check every sign, across and down: its tip ought to face the lesser of its two cells. "
        "How many of the inequalities are false?",
        answer="that count",
        annotation="the whole grid",
        example=[2, 7, 19, 48],
    ),
    sample=_missigned,
    levels=[*map(Level, range(3, 8)), *(Level(n, tilt=n) for n in (9, 11, 12, 13, 14))],
    shortcuts=[Shortcut("checking only along the rows", lambda facts: [facts["across"]], 0.01)],
    families=["comparison", "counting", "spatial_relations"],
)
def broken_signs(square: Square) -> Found:
    """Count the inequalities that a filled-in futoshiki breaks."""
    numbers, rows = square.numbers, dict[int, list[str]]()
    broken = sorted(((a, b) for a, b in square.signs if numbers[a] > numbers[b]), key=sorted)
    for tip, mouth in broken:
        row = min(tip, mouth) // square.size + 1
        rows.setdefault(row, []).append(f"{numbers[tip]} < {numbers[mouth]}")
    steps = [
        Step(f"In or just below row {row}, signs falsely say {listed(claims)}.", "**/signs")
        for row, claims in rows.items()
    ]
    steps.append(Step(f"That makes {added([*map(len, rows.values())], len(broken))}."))
    across = sum(abs(tip - mouth) == 1 for tip, mouth in broken)
    facts = {"numbers": numbers, "signs": sorted(square.signs), "across": across}
    found = Found(Answer("integer", len(broken)), BoxOf("**/cells"), steps, facts=facts)
    return found.adding(evidence=[Detail("**/signs", 14)])
