"""Walks through a maze that obey a rule or run errands, and the dead ends that they meet."""

from functools import cache
from itertools import groupby

from graticule import Answer, BoxOf, CenterOf, Draw, Found, Posed, SetOf, Shortcut, Step, asking
from graticule_catalogue.puzzles.maze.routes import ENDS, LETTERS, LEVELS, maze, with_far_finish
from scenes.meaning.search import Variants, deciding, redrawn
from scenes.meaning.words import listed, plural
from scenes.puzzles.floors import SHAPES, Level, laid
from scenes.puzzles.maze import FINISH, START, Maze, carved, diverted, mark_role

LARGEST = Level(21, 15, 42), Level(23, 17, 40, 3), Level(25, 19, 38, 5), Level(28, 21, 38, 7)
walk = maze.but(levels=[*LEVELS[:6], *LARGEST])


def _dead_ends(figure: Maze) -> list[int]:
    return [cell for cell, doors in enumerate(figure.ways) if len(doors) == 1]


@deciding
def _rebuilt(rng: Draw, level: Level) -> Variants:
    figure = with_far_finish(rng, level, laid(rng.choice(SHAPES), level))
    for _ in range(3 + 40 // level.columns):
        figure = diverted(rng, figure)
        if not {*figure.floor.rim}.issuperset(ends := _dead_ends(figure)):
            yield len(ends), figure


@walk.task(
    asking(
        "A dead end is a cell with only one opening. How many are there, counting S and F like "
        "any other cells?",
        "How many cells, marked or not, are walled in everywhere but at a single faint line?",
        "Count the dead ends of the whole maze: the cells, S and F included, from which you can "
        "step to just one neighbour.",
        answer="that count",
        annotation="the whole maze",
        example=[3, 8, 21, 64],
    ),
    sample=_rebuilt,
    shortcuts=[Shortcut("looking only along the rim", lambda facts: [facts["on_rim"]], 0.01)],
    families=["counting", "topology", "filtering"],
)
def count_dead_ends(figure: Maze) -> Found:
    """Count the cells of a maze that have a single opening."""
    count, on_rim = len(ends := _dead_ends(figure)), len({*ends}.intersection(figure.floor.rim))
    steps = [
        Step(f"Along the outer wall, cells with one opening number {on_rim}.", "**/walls"),
        Step(f"Farther in they number {count - on_rim}, which makes {count}.", "**/walls"),
    ]
    return Found(Answer("integer", count), BoxOf("**/walls"), steps, facts={"on_rim": on_rim})


def _along_wall(figure: Maze, hand: str) -> list[int]:
    """The cells that a hand on the wall leads through, to the finish or else back to the start."""
    start, spin = figure.marks[START], 1 if hand == "left" else -1
    cells = [start, figure.ways[start][0]]
    while (here := cells[-1]) not in (start, figure.marks.get(FINISH)):
        doors = figure.ways[here]
        if len(doors) > 2:  # clockwise from the way in, the first door is the leftmost
            doors = sorted(doors, key=lambda door: spin * figure.floor.bearing(here, door))
        cells.append(doors[(doors.index(cells[-2]) + 1) % len(doors)])
    return cells


def _from_dead_end(rng: Draw, level: Level) -> Posed:
    floor, hand = laid(rng.choice(SHAPES), level), rng.choice(("left", "right"))

    def draw() -> Maze:
        figure = carved(rng, floor)
        figure = figure.marking({START: rng.choice(_dead_ends(figure))})
        _, *cells = dict.fromkeys(_along_wall(figure, hand))
        finish = cells.pop(round(rng.uniform(0.5, 0.75) * len(cells)))
        numbers = {str(n): cell for n, cell in enumerate(rng.sample(cells, level.rows + 2), 1)}
        return figure.marking({FINISH: finish, **numbers})

    def answer(figure: Maze) -> list[int] | None:
        met, direct = map(figure.numbers_along, (_along_wall(figure, hand), figure.route()))
        return met if met[1:] and met != direct else None

    return Posed(redrawn(rng, draw, answer), {"hand": hand})


@walk.task(
    asking(
        "Leave S with your $hand hand on the wall, and keep it there, in and out of any dead ends, "
        "until you first enter F. Which numbered cells do you enter, in order?",
        "A robot leaves S. In every cell it takes the opening farthest to its own $hand, and it "
        "turns back only in a dead end. It stops on reaching F. Which numbers does it visit?",
        "Walk from S by the $hand-hand rule: always follow the wall on your $hand, even round a "
        "dead end. List the numbers in the cells that you enter before you first come to F.",
        answer="a list of those numbers, each once, in the order of their first visits",
        annotation="the middle of each of those numbers",
        example=[[4, 1, 6], [2, 5], [5, 3, 6, 1]],
    ),
    sample=_from_dead_end,
    shortcuts=[Shortcut("taking the shortest route", lambda facts: [facts["direct"]], 0.01)],
    families=["state_update", "spatial_relations", "topology"],
)
def wall_follower(figure: Maze, hand: str) -> Found:
    """List the numbers that are met by keeping one hand on the wall."""
    met = figure.numbers_along(cells := _along_wall(figure, hand))
    steps = [Step(f"At each fork take the walker's {hand}most opening, and turn in dead ends.")]
    for number in met:
        when = cells.index(figure.marks[str(number)])
        steps.append(Step(f"Step {when} first enters {number}.", mark_role(number)))
    steps.append(Step(f"Step {len(cells) - 1} enters F, after {listed(met)}.", ENDS[1]))
    marked, direct = SetOf(CenterOf, map(mark_role, met)), figure.numbers_along(figure.route())
    return Found(Answer("integer_list", met), marked, steps, facts={"direct": direct})


def _rolls(figure: Maze) -> dict[int, str]:
    """A shortest list of rolls to each cell where a ball can come to rest."""

    @cache
    def doors(cell: int) -> dict[str, int]:
        return {figure.moves_along([cell, other]): other for other in figure.ways[cell]}

    rolls, queue = {figure.marks[START]: ""}, [figure.marks[START]]
    for cell in queue:
        for move, stop in sorted(doors(cell).items()):
            while move in doors(stop):
                stop = doors(stop)[move]
            if stop not in rolls:
                rolls[stop] = rolls[cell] + move
                queue.append(stop)
    return rolls


def _legs(figure: Maze, end: int) -> int:
    """The straight stretches of the shortest route on foot."""
    return len([*groupby(figure.moves_along(figure.route(end)))])


@deciding
def _with_open_floor(rng: Draw, level: Level) -> Variants:
    figure = carved(rng, laid("square", level), loops=level.columns * level.rows // 4)
    rolls, least = _rolls(figure), round(0.7 * level.breadth) - 1
    counts = range(least, least + 3 + level.rows // 2)
    by_count = {len(rolls[cell]): cell for cell in rng.shuffled(rolls)}
    for count in counts if counts[-1] in by_count else ():
        if _legs(figure, by_count[count]) != count:
            yield count, figure.marking({FINISH: by_count[count]})


@walk.task(
    asking(
        "A ball on S can be rolled up, down, left or right. It keeps to its row or column, and "
        "stops only when a wall blocks it. What is the least number of rolls that leaves it at "
        "rest on F?",
        "The floor is ice: each move slides you along a row or a column until a wall stops you. "
        "How few moves take you from S to a stop on F? Sliding over F does not count.",
        "Each tilt of the board sends a marble along its row or column as far as the walls allow, "
        "past any side openings. It starts on S and must come to rest on F. How many tilts does "
        "that take, at the least?",
        answer="that number",
        annotation="the middles of the cells where it starts and ends",
        example=[4, 7, 12, 25],
    ),
    sample=_with_open_floor,
    shortcuts=[Shortcut("turning wherever a walker could", lambda facts: [facts["legs"]], 0.01)],
    families=["state_update", "topology", "counting"],
)
def fewest_rolls(figure: Maze) -> Found:
    """Find the fewest moves to the finish for a ball that only a wall can stop."""
    rolls = _rolls(figure)[figure.marks[FINISH]]
    steps = [
        Step("Mark where one roll from S can stop, then where two can, and so on.", ENDS[0]),
        Step(f"By initials of the directions, F is first marked after {listed(rolls)}.", ENDS[1]),
        Step(f"That is {plural(len(rolls), 'roll')}."),
    ]
    facts = {"legs": _legs(figure, figure.marks[FINISH])}
    return Found(Answer("integer", len(rolls)), SetOf(CenterOf, ENDS), steps, facts=facts)


def _side_trips(figure: Maze) -> dict[str, set[int]]:
    """The cells between the direct route and each letter, with the letter's own."""
    way, letters = figure.route(), sorted(figure.marks.keys() - {START, FINISH})
    return {letter: {*figure.route(figure.marks[letter])}.difference(way) for letter in letters}


@deciding
def _with_errands(rng: Draw, level: Level) -> Variants:
    figure = with_far_finish(rng, level, laid(rng.choice(SHAPES), level))
    aside, count = sorted(figure.steps.keys() - figure.route()), 1 + level.rows // 3
    for _ in range(3 if len(aside) > count else 0):
        marked = figure.marking(dict(zip(LETTERS, rng.sample(aside, count), strict=False)))
        trips = _side_trips(marked).values()
        if len(cells := set().union(*trips)) < sum(map(len, trips)):
            yield len(cells), marked


@walk.task(
    asking(
        "Start at S, visit every other letter in any order, and end on F. A step goes to a "
        "neighbouring cell, and any cell, even F, may be passed again. How few steps will do?",
        "A parcel lies on each letter but S and F. How many steps, each across one faint line, is "
        "the shortest walk from S that collects them all and ends on F? It may double back, and "
        "may pass over F on the way.",
        "What is the least number of moves, one cell at a time, in a walk that begins on S, enters "
        "all the lettered cells and finishes on F? Any cell may be entered more than once.",
        answer="that number",
        annotation="the middle of each letter but S and F",
        example=[14, 27, 58, 131],
    ),
    sample=_with_errands,
    shortcuts=[Shortcut("a side trip of its own for each", lambda f: [f["one_by_one"]], 0.01)],
    families=["topology", "counting", "aggregation"],
)
def collecting_walk(figure: Maze) -> Found:
    """Find the length of the shortest walk that calls at every letter of a maze with no loop."""
    direct, trips, walked = figure.steps[figure.marks[FINISH]], _side_trips(figure), set[int]()
    steps = [Step(f"There are no loops, and the direct route has {direct} steps.", *ENDS)]
    for letter, cells in trips.items():
        more = plural(len(cells - walked), "more cell")
        steps.append(Step(f"Calling at {letter} takes in {more}.", mark_role(letter)))
        walked |= cells
    total = direct + 2 * len(walked)
    steps.append(Step(f"Each adds a step in and out: {direct} + 2 × {len(walked)} = {total}."))
    facts = {"one_by_one": direct + 2 * sum(map(len, trips.values()))}
    marked = SetOf(CenterOf, map(mark_role, trips))
    return Found(Answer("integer", total), marked, steps, facts=facts)
