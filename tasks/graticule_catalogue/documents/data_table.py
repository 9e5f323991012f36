"""Questions about a table with merged headings."""

from collections.abc import Iterable, Sequence
from itertools import product

from graticule import (
    Answer,
    BoxOf,
    Found,
    NoAnswer,
    Posed,
    Rng,
    SceneKind,
    SetOf,
    Step,
    Told,
    asking,
    listed,
    plural,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.data_table import (
    ASKED,
    BLOT,
    Cell,
    DataTable,
    Headings,
    Level,
    filled_table,
    read_data_table,
)
from scenes.meaning.search import in_place
from scenes.meaning.words import added, ordinal

SCENE = [
    "The picture shows a table in which a merged heading applies to all that it spans.",
    "In this table, rows and columns are grouped under merged headings.",
    "Here is a table of counts. Each outer heading covers several rows or columns.",
]
LEVELS = [
    Level(2, 4, 2, 4, 2, 1),
    Level(2, 5, 2, 5, 2, 2),
    Level(2, 6, 2, 6, 2, 2),
    Level(3, 6, 3, 7, 2, 3),
    Level(3, 7, 2, 9, 3, 4),
    Level(3, 10, 2, 10, 3, 5),
    Level(4, 13, 2, 11, 3, 6),
    Level(4, 16, 3, 12, 3, 8),
    Level(5, 20, 3, 13, 3, 10),
    Level(6, 24, 3, 14, 3, 13),
]
BOXES = [
    "Each entry is a year's twelve boxes, and its number is how many of them are filled in.",
    "An entry's number is the count of solid boxes among its twelve, one for each month.",
]
tables = SceneKind(
    "documents",
    "data_table",
    reread=read_data_table,
    levels=LEVELS,
    prompts={"scene": SCENE, "entries": {"boxed": BOXES}},
)
boxed = tables.but(levels=[*LEVELS[:8], *(row._replace(boxed=True) for row in LEVELS[8:])])
NUMBER = {"answer": "that number", "example": [14, 68, 257, 731]}


def _column(headings: Headings) -> Told:
    return Told(headings, " / ".join(headings))


def _roles(cells: Iterable[Cell]) -> list[str]:
    return [*map(DataTable.role, cells)]


def _with_start(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = filled_table(blank, rng, level)
    place, column = blank.choice(table.rows)[-1], _column(blank.choice(table.columns))
    hopping = Told(level.boxed, HOP if level.boxed else WALK)
    moves = Told(level.links, plural(level.links, "move"))
    return Posed(table, {"place": place, "column": column, "moves": moves, "hopping": hopping})


WALK = (
    "Odd-numbered moves go along the row, to the smallest number in it that is greater than the "
    "present one. Even-numbered moves do the same along the column. If no number there is greater, "
    "go to the smallest one there."
)
HOP = (
    "Odd-numbered moves go right and even-numbered moves go down, each by as many cells as the "
    "present number. The first column follows the last, and the first row follows the last."
)
WALKING = asking(
    "Start in the row $place, under $column, and make $moves. $hopping On which number do you end?",
    "Put a counter on the cell for $place under $column. $hopping Which number does the counter "
    "cover after $moves?",
    "Begin at the entry for $place under $column. $hopping Which number is reached in $moves?",
    annotation="the entry at which the walk ends",
    **NUMBER,
)


@searched(
    boxed,
    WALKING,
    _with_start,
    ["direct_retrieval", "comparison", "state_update"],
    bounds={"not moving": 0.04},
)
def walk_cells(table: DataTable, place: str, column: Headings, moves: int, hopping: bool) -> Found:
    """Find a cell by its headings, and walk on by row and by column, as each entry directs."""
    here = [row[-1] for row in table.rows].index(place), table.columns.index(column)
    facts = {"not moving": table[here]}
    steps = [Step(f"The start is {table[here]}.", table.role(here))]
    for move in range(moves):
        line = [(here[0], c) for c in range(len(table.columns))]
        if move % 2:
            line = [(r, here[1]) for r in range(len(table.rows))]
        greater = [cell for cell in line if table[cell] > table[here]]
        if hopping:
            why = f"{plural(table[here], 'cell')} on is"
            here = line[(line.index(here) + table[here]) % len(line)]
        else:
            why = "the next greater is" if greater else "none is greater, and the smallest is"
            here = min(greater or line, key=table.__getitem__)
        text = f"In its {'column' if move % 2 else 'row'}, {why} {table[here]}."
        steps.append(Step(text, table.role(here)))
    return Found(Answer("integer", table[here]), BoxOf(table.role(here)), steps, facts=facts)


def _with_block(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = filled_table(blank, rng, level)
    groups = [*dict.fromkeys(row[0] for row in table.rows)]
    regions = sorted(blank.sample(groups, max(1, len(groups) - 2)), key=groups.index)
    heading = blank.choice(table.columns)[-1]
    return Posed(table, {"regions": Told(regions, listed(regions)), "heading": heading})


TOTALLING = asking(
    "What is the total of all the $heading columns, over the rows grouped under $regions?",
    "Add up every entry that is headed $heading and lies in a row of $regions. What is the sum?",
    "Taking only the rows of $regions, find the grand total of all columns headed $heading.",
    annotation="each entry that you added",
    **NUMBER,
)


@searched(boxed, TOTALLING, _with_block, ["filtering", "aggregation"], defeats=["every row"])
def scattered_total(table: DataTable, regions: Sequence[str], heading: str) -> Found:
    """Add the cells of some groups of rows, in every column that has one subheading."""
    rows = [r for r, row in enumerate(table.rows) if row[0] in regions]
    steps, sums = [], []
    for c in table.under(heading):
        values = [table[r, c] for r in rows]
        sums.append(sum(values))
        text = f"Under {_column(table.columns[c])}: {added(values, sums[-1])}."
        steps.append(Step(text, *_roles(product(rows, [c]))))
    steps.append(Step(f"The total is {added(sums, sum(sums))}."))
    marked = SetOf(BoxOf, _roles(product(rows, table.under(heading))))
    every = sum(table[cell] for cell in product(range(len(table.rows)), table.under(heading)))
    return Found(Answer("integer", sum(sums)), marked, steps, facts={"every row": every})


def _like_for_like(table: DataTable, early: str, late: str) -> list[tuple[int, int]]:
    pairs = product(table.under(early), table.under(late))
    return [(a, b) for a, b in pairs if table.columns[a][1:] == table.columns[b][1:]]


def _with_rises(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = filled_table(blank, rng, level)
    early, late = sorted(blank.sample(sorted({column[0] for column in table.columns}), 2))
    pairs = [*product(range(level.rows), _like_for_like(table, early, late))]
    rising, changes = rng.sample(pairs, rng.integer(1, len(pairs) - 1)), {}
    most = 1 if level.boxed else 9
    for r, (a, b) in pairs:
        low = min(table[r, a], level.values[-1] - most)
        values = low, low + rng.integer(1, most)
        changes[r, a], changes[r, b] = values if (r, (a, b)) in rising else values[::-1]
    return Posed(table.changed(changes), {"early": early, "late": late})


MATCHED = (
    "An entry's match is in the same row and under the same subheadings. Skip any entry that has "
    "no match."
)
RISING = asking(
    f"How many entries under $late are greater than their match under $early? {MATCHED}",
    f"Count the figures that rose from $early to $late. {MATCHED}",
    f"In how many cases is the $late figure higher than the like figure for $early? {MATCHED}",
    answer="the count",
    annotation="each of the $late entries that you counted",
    example=[2, 5, 9, 14],
)
BY_PLACE = "pairing columns by place, where their headings then differ"


@searched(boxed, RISING, _with_rises, ["matching", "comparison", "counting"], defeats=[BY_PLACE])
def count_rises(table: DataTable, early: str, late: str) -> Found:
    """Match the columns of two years by their subheadings, and count the entries that rose."""
    steps, risen = [], []
    for a, b in _like_for_like(table, early, late):
        cells = [(r, b) for r in range(len(table.rows)) if table[r, b] > table[r, a]]
        names = listed(table.rows[r][-1] for r, _ in cells)
        text = f"Rises in {_column(table.columns[a][1:])}: {names} ({len(cells)})."
        steps.append(Step(text, f"**/column[{a}]", f"**/column[{b}]"))
        risen += cells
    steps.append(Step(f"That makes {len(risen)} in all.", *_roles(risen)))
    placed = [*zip(table.under(early), table.under(late), strict=False)]
    rises = sum(table[r, b] > table[r, a] for r in range(len(table.rows)) for a, b in placed)
    facts = {BY_PLACE: rises} if placed != _like_for_like(table, early, late) else {}
    return Found(Answer("integer", len(risen)), SetOf(BoxOf, _roles(risen)), steps, facts=facts)


def _with_close_totals(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = filled_table(blank, rng, level)
    heading = blank.choice(table.columns)[-2]
    columns, middle = table.under(heading), level.values.stop // 2
    changes: dict[tuple[int, int], int] = {}
    leads = rng.sample(range(level.rows + 4), level.rows)
    if level.boxed:  # one row leads by a single box
        leads = [1 if lead == max(leads) else -(lead % 2) for lead in leads]
    for r, lead in enumerate(leads):
        values = [middle] * len(columns)
        values[0] += lead
        for i in range(len(values)):  # moving some to a neighbour leaves the total as it is
            moved = rng.integer(-middle // 3, middle // 3)
            values[i] += moved
            values[i - 1] -= moved
        changes |= dict(zip(product([r], columns), rng.shuffled(values), strict=True))
    peak, _ = max(changes, key=changes.__getitem__)
    if (leads[peak] == max(leads)) != (blank.below(level.rows) == 0):
        raise NoAnswer("the greatest cell must be in the leading row as often as in any other")
    return Posed(table.changed({**changes}), {"heading": heading})


LEADING = asking(
    "Which place has the greatest total over all the columns that come under $heading?",
    "For each row, add the entries in every column covered by a heading $heading. Which row leads?",
    "Counting only what is listed under $heading, which place has most in all?",
    answer="the place's name, as printed",
    annotation="that place's name",
    example=["Ashby", "Milton"],
)


@searched(
    boxed, LEADING, _with_close_totals, ["aggregation", "ranking"], bounds={"greatest cell": 0.13}
)
def leading_row(table: DataTable, heading: str) -> Found:
    """Name the row with the greatest total under a merged heading, among close totals."""
    columns, names = table.under(heading), [row[-1] for row in table.rows]
    totals = {r: sum(table[r, c] for c in columns) for r in range(len(names))}
    if (best := in_place(totals)) is None:
        raise NoAnswer("two rows tie")
    peak, _ = max(product(totals, columns), key=table.__getitem__)
    covered = listed(_column(table.columns[c]) for c in columns)
    steps = [
        Step(f"The columns to add are {covered}.", *(f"**/column[{c}]" for c in columns)),
        Step(f"The totals are {listed(f'{names[r]} {total}' for r, total in totals.items())}."),
        Step(f"The greatest is that of {names[best]}.", *_roles(product([best], columns))),
    ]
    answer = Answer("string", names[best])
    return Found(answer, BoxOf(f"**/row[{best}]"), steps, facts={"greatest cell": names[peak]})


def _with_blots(blank: Rng, rng: Rng, level: Level) -> Posed:
    """The blots make a staircase, which can be undone from its far end."""
    table = filled_table(blank, rng, level).totalled()
    rows, columns = blank.shuffled(range(level.rows)), blank.shuffled(range(level.columns))
    asked, *stairs = [(rows[i // 2], columns[(i + 1) // 2]) for i in range(level.links)]
    hidden = [*stairs, (level.rows, columns[0]), (level.rows, level.columns)]
    return Posed(table.changed({**dict.fromkeys(hidden, BLOT), asked: ASKED}))


RECOVERING = asking(
    "Ink has blotted out some entries. Use the totals to find the one with a question mark.",
    "Some numbers are hidden by blots, but the totals are right. What is the entry marked '?'?",
    "Work from the row and column totals, past the blots: which number does '?' stand for?",
    annotation="the question mark",
    **NUMBER,
)
AS_ZERO = "taking a blot in its row as 0"


@searched(boxed, RECOVERING, _with_blots, ["aggregation", "logical_composition"], defeats=[AS_ZERO])
def blotted_entry(table: DataTable) -> Found:
    """Recover an entry from the totals, through a chain of blotted ones."""
    rows, columns = range(len(table.rows)), range(len(table.columns))
    printed = {(r, c): table.cells[r][c] for r, c in product(rows, columns)}
    known = {cell: value for cell, value in printed.items() if isinstance(value, int)}
    (asked,) = (cell for cell, value in printed.items() if value == ASKED)
    lines = {f"the row {table.rows[r][-1]}": [(r, c) for c in columns] for r in rows}
    lines |= {f"the column {_column(table.columns[c])}": [(r, c) for r in rows] for c in columns}
    steps = []
    while asked not in known:
        gaps = {name: [cell for cell in line if cell not in known] for name, line in lines.items()}
        ready = [name for name in lines if len(gaps[name]) == 1 and lines[name][-1] in known]
        if not ready:
            raise NoAnswer("the totals do not settle it")
        name = next((name for name in ready if gaps[name] == [asked]), ready[0])
        (gap,), (*parts, total) = gaps[name], lines[name]
        rest = sum(known.get(cell, 0) for cell in parts)
        known[gap] = known[total] - rest
        text = f"One entry is missing from {name}: {known[total]} − {rest} = {known[gap]}."
        steps.append(Step(text, table.role(gap)))
    *entries, whole = (entry for entry in table.cells[asked[0]] if isinstance(entry, int))
    facts = {AS_ZERO: whole - sum(entries)} if BLOT in table.cells[asked[0]] else {}
    return Found(Answer("integer", known[asked]), BoxOf(table.role(asked)), steps, facts=facts)


def _with_filter(blank: Rng, rng: Rng, level: Level) -> Posed:
    table = filled_table(blank, rng, level)
    column = blank.choice(table.columns)
    heading = blank.choice([other[-1] for other in table.columns if other[-1] != column[-1]])
    limit, rank = level.values.stop * blank.integer(4, 6) // 10, level.links + 1
    given = {"column": _column(column), "limit": limit, "heading": heading}
    return Posed(table, {**given, "rank": Told(rank, ordinal(rank))})


RANKING = asking(
    "Keep the rows with more than $limit under $column. Of all their entries in columns headed "
    "$heading, which is the $rank largest?",
    "Among the rows whose $column entry exceeds $limit, pool the numbers of every $heading column. "
    "What is the $rank largest of them?",
    "Find the $rank largest number in the columns headed $heading, leaving out each row that has "
    "$limit or less under $column.",
    annotation="that number's cell",
    **NUMBER,
)


@searched(tables, RANKING, _with_filter, ["filtering", "ranking"], defeats=["no filter"])
def ranked_after_filter(
    table: DataTable, column: Headings, limit: int, heading: str, rank: int
) -> Found:
    """Filter the rows by one column, and rank their entries under another subheading."""
    c, rows = table.columns.index(column), range(len(table.rows))
    kept = [r for r in rows if table[r, c] > limit]
    pooled = sorted(product(rows, table.under(heading)), key=table.__getitem__, reverse=True)
    top = [cell for cell in pooled if cell[0] in kept][:rank]
    if len(top) < rank:
        raise NoAnswer("too few entries pass")
    names, value = listed(table.rows[r][-1] for r in kept), table[top[-1]]
    steps = [
        Step(f"The rows above {limit} are {names}.", *_roles(product(kept, [c]))),
        Step(f"Their largest {heading} entries are {listed(table[k] for k in top)}.", *_roles(top)),
        Step(f"The {ordinal(rank)} is {value}.", table.role(top[-1])),
    ]
    facts = {"no filter": table[pooled[rank - 1]]}
    return Found(Answer("integer", value), BoxOf(table.role(top[-1])), steps, facts=facts)
