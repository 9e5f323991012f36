"""Finding the way through a maze."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import steps_from, varied
from scenes.puzzles.floors import SHAPES, Floor, Level, laid
from scenes.puzzles.maze import FINISH, START, Maze, carved, diverted, dug, mark_role, read_maze
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "The picture shows a maze. Bold lines are walls; faint ones only divide all of it into cells.",
    "Every space in this maze is a cell. You may cross a faint line, but never a bold wall.",
    "Here is a maze, with cells throughout. Thick lines are walls, and pale ones can be crossed.",
]
LEVELS = [
    *(Level(6, 5, 64), Level(8, 6, 60), Level(10, 7, 56), Level(12, 9, 50), Level(15, 11, 46)),
    *(Level(19, 14, 42), Level(24, 17, 40), Level(28, 21, 38, 4), Level(33, 24, 36, 6)),
    Level(38, 27, 34, 8),
]
LETTERS = "ABCEGHJKMNPT"
ENDS = mark_role(START), mark_role(FINISH)
_LONGEST = 200  # cells of a route, which leaves room for detours in what the grader reads
_MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
maze = SceneKind(
    "puzzles",
    "maze",
    reread=read_maze,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/walls": "maze"},
)


def with_far_finish(rng: Draw, level: Level, floor: Floor, loops: int = 0) -> Maze:
    started = carved(rng, floor, loops)
    within = [cell for cell, steps in started.steps.items() if steps <= 4.5 * level.breadth]
    return started.marking({FINISH: rng.choice(within[-len(within) // 10 :])})


def _board(figure: Maze) -> str:
    """The maze as the grader plays it."""
    places, openings = {figure.marks[START]: (0, 0)}, {}
    for cell in figure.steps:
        (row, column), moves = places[cell], ""
        for other in figure.ways[cell]:
            moves += figure.moves_along([cell, other])
            down, right = _MOVES[moves[-1]]
            places[other] = row + down, column + right
        openings[row, column] = ("R" in moves) + 2 * ("D" in moves)
    (top, left), (bottom, right) = min(openings), max(openings)
    rows = (
        "".join(str(openings[row, column]) for column in range(left, right + 1))
        for row in range(top, bottom + 1)
    )
    ends = (places[figure.marks[end]] for end in (START, FINISH))
    return " ".join(["/".join(rows), *(f"{row - top},{column - left}" for row, column in ends)])


def _to_solve(rng: Draw, level: Level) -> Maze:
    figure = with_far_finish(rng, level, laid("square", level), loops=level.rows // 7)
    return varied(
        rng,
        figure,
        lambda _: diverted(rng, figure),
        lambda state: way if len(way := state.route()) <= _LONGEST else None,
    )


@maze.task(
    asking(
        "Find a route from S to F. A move goes one cell up (U), down (D), left (L) or right (R).",
        "Which moves lead from S to F? Write U, D, L or R for each step of one cell up, down, left "
        "or right. Any route that ends on F will do.",
        "Walk from the cell marked S to the cell marked F, one cell at a time, and record each "
        "step as U (up), D (down), L (left) or R (right). The route need not be the shortest.",
        answer="all the moves in order, as one string of letters",
        annotation="the middles of the first and last cells of the route",
        example=["RRDLDD", "ULLURU", "DDRURRD"],
    ),
    sample=_to_solve,
    families=["topology", "spatial_relations", "state_update"],
)
def route(figure: Maze) -> Found:
    """Give the moves of any route through a square maze."""
    moves = figure.moves_along(figure.route())
    words = {"U": "up", "D": "down", "L": "left", "R": "right"}
    legs = ", ".join(f"{words[move]} {len([*run])}" for move, run in groupby(moves))
    steps = [
        Step(f"From S, keep out of the dead ends by going {legs}.", ENDS[0]),
        Step(f"Those {len(moves)} moves end on F.", ENDS[1]),
    ]
    return Found(Answer("route", moves, board=_board(figure)), SetOf(CenterOf, ENDS), steps)


def _in_parts(rng: Draw, level: Level) -> Maze:
    """Each mark has passages of its own, and single gaps join some of them to the start's."""
    floor, count = laid(rng.choice(SHAPES), level), min(3 + level.rows // 3, len(LETTERS))
    centre = floor.size[0] / 2, floor.size[1] / 2
    start = min(range(len(floor.middles)), key=lambda cell: math.dist(floor.middles[cell], centre))
    rim = sorted(floor.rim, key=lambda cell: floor.bearing(start, cell))
    turn = rng.below(len(rim))
    goals = rng.shuffled(rim[(turn + len(rim) * i // count) % len(rim)] for i in range(count))
    passages, owners = dug(rng, floor, [start, *goals])
    walls = rng.shuffled(wall for wall in floor.pairs if owners[wall[0]] != owners[wall[1]])
    joined = {start}
    for _ in range(rng.decide(range(1, count))):
        gap = next(w for w in walls if (owners[w[0]] in joined) != (owners[w[1]] in joined))
        passages.add(gap)
        joined |= {owners[cell] for cell in gap}
    # The others are joined among themselves, so that none is a small and plainly closed pocket.
    groups = {goal: goal for goal in goals if goal not in joined}
    for wall in walls:
        one, other = (groups.get(owners[cell]) for cell in wall)
        if one is not None and other is not None and one != other:
            passages.add(wall)
            groups = {goal: one if group == other else group for goal, group in groups.items()}
    return Maze(
        frozenset(passages), {START: start, **dict(zip(LETTERS, goals, strict=False))}, floor
    )


def _nearest_letters(facts: Mapping[str, Any]) -> list[list[str]]:
    places = facts["places"]
    _, *letters = sorted(places, key=lambda label: math.dist(places[label], places[START]))
    return [sorted(letters[:count]) for count in range(1, len(letters))]


@maze.task(
    asking(
        "Which of the lettered cells at its edge can be reached from S?",
        "Starting at S, you can walk to some of the other letters but not to all. Which can you "
        "reach?",
        "List every other letter that is joined to S by a path that crosses no wall.",
        answer="a list of those letters, without S",
        annotation="the middle of each letter that can be reached",
        example=[["A", "C"], ["B"], ["B", "C", "E"]],
    ),
    sample=_in_parts,
    shortcuts=[Shortcut("the nearest letters", _nearest_letters, 0.08)],
    families=["topology", "filtering"],
)
def reachable_letters(figure: Maze) -> Found:
    """Say which cells on the rim can be reached from the middle."""
    letters = sorted(figure.marks.keys() - {START})
    reached = [letter for letter in letters if figure.marks[letter] in figure.steps]
    walled = [letter for letter in letters if letter not in reached]
    steps = [
        Step(
            f"A walk of {figure.steps[figure.marks[to]]} steps from S reaches {to}.", mark_role(to)
        )
        for to in reached
    ]
    steps.append(
        Step(f"No passage from S leads to {listed(walled, 'or')}.", *map(mark_role, walled))
    )
    return Found(Answer("label_set", reached), SetOf(CenterOf, map(mark_role, reached)), steps)


def _with_numbers(rng: Draw, level: Level) -> Maze:
    figure = with_far_finish(rng, level, laid(rng.choice(SHAPES), level))
    way, usual = figure.route(), 2 + level.rows // 3
    cells = rng.sample(way[1:-1], min(len(way) - 2, usual + rng.integer(-1, 1)))
    beside = {other for cell in way for other in figure.floor.neighbours[cell]}
    # Half of the decoys are just off the route, behind a wall or in the mouth of a dead end.
    for among in (beside, figure.steps.keys() - beside):
        free = sorted(among - {*way})
        cells += rng.sample(free, min(len(free), level.rows * 2 // 3 - 1))
    labels = map(str, rng.shuffled(range(1, len(cells) + 1)))
    figure = figure.marking(dict(zip(labels, cells, strict=True)))
    return varied(
        rng,
        figure,
        lambda state: diverted(rng, state),
        lambda state: passed if len(passed := state.numbers_along(state.route())) > 1 else None,
    )


@maze.task(
    asking(
        "Only one route leads from S to F without retracing a step. Which numbers lie on it, in "
        "order?",
        "Go from S to F without entering any dead end. List the numbers in the cells that you pass "
        "through, as you meet them.",
        "Solve it from S to F, visiting no cell twice. What sequence of numbers do you walk over?",
        answer="a list of those numbers, from S to F",
        annotation="the middle of each number on the route",
        example=[[4, 1, 6], [2, 7], [5, 3, 8, 1]],
    ),
    sample=_with_numbers,
    families=["topology", "filtering", "ranking"],
)
def numbers_on_route(figure: Maze) -> Found:
    """List the numbers that the only route through a maze passes."""
    passed = figure.numbers_along(figure.route())
    steps = [
        Step(f"Step {figure.steps[figure.marks[str(n)]]} of the route lands on {n}.", mark_role(n))
        for n in passed
    ]
    steps.append(Step(f"It meets no other number, and reaches F after {listed(passed)}.", *ENDS))
    return Found(Answer("integer_list", passed), SetOf(CenterOf, map(mark_role, passed)), steps)


def _with_loops(rng: Draw, level: Level) -> Maze:
    floor = laid(rng.choice(SHAPES), level)
    least = round(1.2 * level.breadth + level.columns * level.rows / 70)
    lengths = range(least, least + round(1.2 * level.breadth))
    while True:
        figure = carved(rng, floor, loops=1 + round(level.breadth / 3))
        direct = steps_from(figure.marks[START], floor.neighbours.__getitem__)
        roundabout = [cell for cell, steps in figure.steps.items() if steps > direct[cell]]
        if {figure.steps[cell] for cell in roundabout}.issuperset(lengths):
            length = rng.decide(lengths)
            ends = [cell for cell in roundabout if figure.steps[cell] == length]
            return figure.marking({FINISH: rng.choice(ends)})


@maze.task(
    asking(
        "A step goes from a cell to one that shares a side with it. How many steps long is the "
        "shortest route from S to F?",
        "There may be several ways from S to F. How many moves, each into a neighbouring cell, "
        "does the shortest take?",
        "How many faint lines must you cross, at the least, to walk from S to F?",
        answer="that number",
        annotation="the middles of the cells at the two ends of the route",
        example=[9, 17, 26, 43],
    ),
    sample=_with_loops,
    shortcuts=[Shortcut("ignoring the walls", lambda facts: [facts["steps_without_walls"]], 0.01)],
    families=["topology", "counting", "comparison"],
)
def fewest_steps(figure: Maze) -> Found:
    """Count the steps of the shortest route through a maze that has loops."""
    way = figure.route()
    forks = [figure.steps[cell] for cell in way[1:-1] if len(figure.ways[cell]) > 2]
    count, turning = len(way) - 1, f"forks after step {listed(forks)}" if forks else "never forks"
    steps = [
        Step("Spread out from S, numbering each cell one more than the one it is reached from."),
        Step(f"The first branch to arrive {turning}.", ENDS[0]),
        Step(f"It enters F at step {count}.", ENDS[1]),
    ]
    direct = steps_from(way[0], figure.floor.neighbours.__getitem__)[way[-1]]
    facts = {"steps_without_walls": direct}
    return Found(Answer("integer", count), SetOf(CenterOf, ENDS), steps, facts=facts)
