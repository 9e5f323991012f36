"""Questions about a stack of cubes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from graticule import (
    Answer,
    Draw,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    asking,
    listed,
    plural,
)
from scenes.meaning.search import steps_from
from scenes.spatial.blocks import ISOMETRIC, Angle, Cell, onlooker
from scenes.spatial.cube_stack import (
    ANGLES,
    CUBES,
    DOT,
    Level,
    Square,
    Stack,
    nudged,
    piled,
    read_stack,
)

SCENE = [
    "Equal cubes are stacked on the squares of a board. Every cube rests on the board or on "
    "another cube, and no column is completely out of sight.",
    "The picture shows columns of identical cubes on a ruled board. Each column is solid down to "
    "the board, and at least part of its top can be seen.",
    "Here is a stack of cubes, all of one size, on a board. No cube floats or overhangs, and the "
    "top of every column shows at least in part.",
]
LEVELS = [
    Level(3, 3, 3, 1.4),
    Level(4, 3, 3, 1.4),
    Level(4, 3, 4, 1.4),
    Level(4, 4, 5, 1.5),
    Level(5, 4, 5, 1.6),
    Level(6, 5, 6, 1.7),
    Level(8, 6, 7, 1.8),
    Level(10, 8, 8, 2),
    Level(12, 10, 9, 2.2),
    Level(14, 12, 9, 2.4),
]
# On a wider board the slope is so gentle that nearly every column can be reached.
TERRACES = [*LEVELS[:6], *(Level(width, width - 2, 9, 2) for width in range(8, 12))]
SIDES = ("front", "back", "left", "right")
# An isometric view cuts each face into two triangles, and each is wholly in sight or wholly hidden.
_HALVES = [
    spot for a, b in ((0.3, 0.7), (0.7, 0.3)) for spot in ((a, b, 1.0), (a, 1.0, b), (1.0, a, b))
]
cube_stack = SceneKind(
    "spatial",
    "cube_stack",
    reread=read_stack,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["one box round all the cubes"]},
    things={"**/stack/cubes": "stack of cubes"},
)


def _answerable(rng: Draw, fresh: Callable[[], Stack], answer: Callable[[Stack], Any]) -> Stack:
    """A stack whose `answer` is not None. Its twin differs by a nudge, wherever that will do."""
    while (found := answer(stack := fresh())) is None:
        pass
    if not rng.vary(False, (False, True)):
        return stack
    trials = chain((nudged(rng, stack) for _ in range(40)), iter(fresh, None))
    return next(trial for trial in trials if answer(trial) not in (None, found))


def _posing(
    answer: Callable[..., Any],
    shortcut: str,
    decoy: Callable[..., Any],
    angles: Sequence[Angle] = ANGLES,
    **choices: Sequence[Any],
) -> dict[str, Any]:
    """A task's sampler and its shortcut. Stacks in which the `decoy` is right are passed over."""

    def sample(rng: Draw, level: Level) -> Posed:
        given = {name: rng.choice(values) for name, values in choices.items()}
        angle = rng.choice(angles)

        def fair(stack: Stack) -> Any:
            return None if (found := answer(stack, **given)) == decoy(stack, **given) else found

        return Posed(_answerable(rng, lambda: piled(rng, level, angle), fair), given)

    def guess(facts: Mapping[str, Any]) -> list[Any]:
        return [decoy(Stack(facts["rows"]), *(facts[name] for name in choices))]

    return {"sample": sample, "shortcuts": [Shortcut(shortcut, guess, 0.02)]}


def _survey(stack: Stack) -> Iterator[Step]:
    for y, row in enumerate(stack.rows):
        tops = (stack.top((x, y)) for x, height in enumerate(row) if height)
        yield Step(
            f"Row {y + 1} from the back has the heights {listed(row)}, from the left.", *tops
        )


def _by_row(stack: Stack, cells: Iterable[Cell]) -> str:
    """How many of some cubes are in each row from the back, as a sum."""
    counts = Counter(y for _, y, _ in cells)
    return f"{' + '.join(str(counts[y]) for y in range(len(stack.rows)))} = {counts.total()}"


def _found(stack: Stack, count: int, *working: str) -> Found:
    steps = [*_survey(stack), *(Step(text, CUBES) for text in working)]
    return Found(Answer("integer", count), None, steps)


def _around(square: Square) -> list[Square]:
    x, y = square
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def _total(stack: Stack) -> int:
    return sum(map(sum, stack.rows))


def _outer(stack: Stack) -> list[Cell]:
    """The cubes with a bare top, front or right."""
    height = stack.heights.get
    return [
        (x, y, z)
        for (x, y), top in stack.heights.items()
        if top
        for z in range(min(top - 1, height((x + 1, y), 0), height((x, y + 1), 0)), top)
    ]


@cube_stack.task(
    asking(
        "How many cubes are there, including those that are hidden?",
        "Count all the cubes in the stack, whether you can see them or not.",
        "How many cubes were needed to build it?",
        answer="the number of cubes",
        example=[14, 37, 85, 162],
    ),
    **_posing(_total, "count only the outer cubes", lambda stack: len(_outer(stack))),
    families=["counting", "spatial_relations", "aggregation"],
)
def cube_count(stack: Stack) -> Found:
    """Count the cubes of a stack, with those that must be there to hold up the rest."""
    return _found(stack, _total(stack), f"The rows hold {_by_row(stack, stack.cells)} cubes.")


def _hidden(stack: Stack) -> frozenset[Cell]:
    sees = onlooker(stack.cells, ISOMETRIC)
    return stack.cells - {cell for cell in _outer(stack) if sees(cell, _HALVES)}


@cube_stack.task(
    asking(
        "How many of the cubes are completely hidden in this picture, with no part of any face "
        "showing?",
        "A cube is in view if any part of one of its faces shows. How many cubes are not in view?",
        "Count the cubes that must be there, but of whose faces nothing at all can be seen here.",
        answer="the number of hidden cubes",
        example=[4, 13, 46, 108],
    ),
    **_posing(
        lambda stack: len(_hidden(stack)),
        "take every bare face to be in view",
        lambda stack: _total(stack) - len(_outer(stack)),
        [ISOMETRIC],
    ),
    families=["counting", "spatial_relations", "filtering"],
)
def hidden_cubes(stack: Stack) -> Found:
    """Count the cubes of which nothing can be seen."""
    hidden, total = _hidden(stack), _total(stack)
    return _found(
        stack,
        len(hidden),
        f"The rows hold {_by_row(stack, stack.cells)} cubes.",
        f"Row by row, {_by_row(stack, stack.cells - hidden)} of them show part of a face.",
        f"That leaves {total} − {total - len(hidden)} = {len(hidden)} hidden.",
    )


def _lines(stack: Stack, side: str) -> list[tuple[int, ...]]:
    """The heights along each line of sight from a side, from the viewer's left."""
    lines = [*zip(*stack.rows, strict=True)] if side in ("front", "back") else [*stack.rows]
    return lines if side in ("front", "left") else lines[::-1]


def _skyline(stack: Stack, side: str) -> list[int]:
    return [*map(max, _lines(stack, side))]


@cube_stack.task(
    asking(
        "The board's sides are named as seen from its front. Someone at the $side looks straight "
        "across it. How many cubes high is each column of the outline that they see, from their "
        "left to their right?",
        "The sides of the board are named as seen from its front. Draw the stack's elevation from "
        "the $side. What are the heights of its columns, from left to right in that drawing?",
        "Imagine the flat view of the stack from the $side, with the sides named as from the front "
        "edge. List the heights of that view in cubes, from the viewer's left to right.",
        answer="a list of the heights, in order",
        example=[[2, 3, 1], [4, 2, 5, 3], [3, 6, 4, 4, 2, 5]],
    ),
    **_posing(
        _skyline,
        "read only the row that is furthest in the picture",
        lambda stack, side: [line[0] for line in _lines(stack, side)],
        side=SIDES,
    ),
    families=["spatial_relations", "transformation", "comparison"],
)
def side_view(stack: Stack, side: str) -> Found:
    """Give the heights of a stack's outline from one of its four sides."""
    greatest = ", ".join(f"max{tuple(line)} = {max(line)}" for line in _lines(stack, side))
    text = f"From the {side}, each line of columns looks as high as its tallest: {greatest}."
    steps = [*_survey(stack), Step(text, CUBES)]
    return Found(Answer("integer_list", _skyline(stack, side)), None, steps)


def _painted(stack: Stack, faces: int, sides: slice = slice(4)) -> list[Cell]:
    """The cubes with so many bare faces, of their tops and the `sides` that `_around` lists."""
    found = []
    for square, height in stack.heights.items():
        walls = [stack.heights.get(other, 0) for other in _around(square)[sides]]
        bare = [sum([wall <= z for wall in walls]) + (z == height - 1) for z in range(height)]
        found += [(*square, z) for z, count in enumerate(bare) if count == faces]
    return found


@cube_stack.task(
    asking(
        "The stack is painted all round, on every face that touches neither the board nor another "
        "cube. How many cubes have paint on exactly $faces of their faces?",
        "Every exposed face gets a coat of paint, those at the back too, but none that lies on the "
        "board or against a cube. Count the cubes with exactly $faces painted faces.",
        "The stack is sprayed from above and from all four sides, which colours every face that is "
        "open to the air. How many cubes end up with exactly $faces coloured faces?",
        answer="the number of such cubes",
        example=[3, 8, 17, 29],
    ),
    **_posing(
        lambda stack, faces: len(_painted(stack, faces)),
        "forget the back and the left",
        lambda stack, faces: len(_painted(stack, faces, slice(1, 4, 2))),
        faces=(2, 3),
    ),
    families=["counting", "spatial_relations", "filtering"],
)
def painted_cubes(stack: Stack, faces: int) -> Found:
    """Count the cubes that get paint on a given number of faces."""
    cells = _painted(stack, faces)
    return _found(
        stack,
        len(cells),
        "A cube is painted on top if it is the highest of its column, and on each side where the "
        "next column does not reach it.",
        f"Row by row, {_by_row(stack, cells)} cubes have exactly {faces} such faces.",
    )


def _needed(stack: Stack) -> dict[Square, int]:
    """The fewest cubes with the same views. One column serves two views wherever it can."""
    across, along = _skyline(stack, "front"), _skyline(stack, "left")
    paired: dict[int, int] = {}  # the x of the column in a row that is tallest in both views

    def pair(x: int, tried: set[int]) -> bool:
        for y, row in enumerate(stack.rows):
            if row[x] == across[x] == along[y] and y not in tried:
                tried.add(y)
                if y not in paired or pair(paired[y], tried):
                    paired[y] = x
                    return True
        return False

    alone = [x for x in range(len(across)) if not pair(x, set())]
    kept = {(paired.get(y, row.index(along[y])), y) for y, row in enumerate(stack.rows)}
    kept |= {(x, [row[x] for row in stack.rows].index(across[x])) for x in alone}
    return {at: height if at in kept else min(1, height) for at, height in stack.heights.items()}


@cube_stack.task(
    asking(
        "Cubes are taken off the tops of columns, and the rest stay where they are. What is the "
        "most that can be taken without changing the outline from the front, from the side or from "
        "above?",
        "You may shorten any columns, but move no cube to another place. The stack's silhouettes "
        "from above, from the front and from the side must all stay the same. At most how many "
        "cubes can you remove?",
        "How many cubes, at most, can be lifted off the columns so that what is left has the same "
        "plan, front and side outlines as now? No cube is put back.",
        answer="the number of cubes removed",
        example=[3, 11, 42, 97],
    ),
    **_posing(
        lambda stack: _total(stack) - sum(_needed(stack).values()),
        "leave only the bottom layer",
        lambda stack: sum(height - 1 for height in stack.heights.values() if height),
    ),
    families=["spatial_relations", "logical_composition", "counting"],
)
def spare_cubes(stack: Stack) -> Found:
    """Find how many cubes can go without changing the three views."""
    needed, total = _needed(stack), _total(stack)
    tall = [height for height in needed.values() if height > 1]
    base, above = sum(map(bool, needed.values())), sum(tall) - len(tall)
    return _found(
        stack,
        total - base - above,
        f"The rows hold {_by_row(stack, stack.cells)} cubes. The view from above needs {base}.",
        f"From the front the outline is {listed(_skyline(stack, 'front'))} high, and from the left "
        f"{listed(_skyline(stack, 'left'))}.",
        f"With a column serving both wherever it can, those that stay tall are {listed(tall)} "
        f"high, which takes {plural(above, 'more cube')}.",
        f"So {total} − {base} − {above} = {total - base - above} can go.",
    )


def _reached(stack: Stack, start: Square) -> list[Square]:
    heights = stack.heights

    def onward(square: Square) -> Iterator[Square]:
        beside = (other for other in _around(square) if other in heights)
        return (other for other in beside if abs(heights[other] - heights[square]) < 2)

    return [*steps_from(start, onward)]


def _territory(stack: Stack) -> int | None:
    """How many columns are reached, if the dot shows and they are neither few nor nearly all."""
    if stack.dot and stack.shows_whole_top(stack.dot):
        count = len(_reached(stack, stack.dot))
        if len(stack.rows) - 1 <= count < 0.9 * len(stack.heights):
            return count
    return None


def _with_dot(rng: Draw, level: Level) -> Stack:
    angle = rng.choice(ANGLES)

    def fresh() -> Stack:
        bare = piled(rng, level, angle, terraced=True)
        dotted = (replace(bare, dot=start) for start in rng.sample(bare.heights, 6))
        by_count = {count: stack for stack in dotted if (count := _territory(stack))}
        return rng.choice([*by_count.values()] or [bare])

    return _answerable(rng, fresh, _territory)


@cube_stack.task(
    asking(
        "A robot stands on the column with the dot. It can step to a column that shares a side "
        "with its own, if their heights differ by at most one cube. How many columns can it reach, "
        "counting the first?",
        "Start on the dot and walk over the tops of the columns: left, right, forwards or back, "
        "and never more than one cube up or down in a step. On how many columns can you stand, "
        "the dotted one included?",
        "A piece on the dotted column may move any number of times to a neighbouring column, not "
        "diagonally, that is level with it or one cube higher or lower. Count the columns that it "
        "can visit, with the one where it starts.",
        answer="the number of columns",
        example=[5, 12, 26, 41],
    ),
    sample=_with_dot,
    levels=TERRACES,
    shortcuts=[Shortcut("every column", lambda facts: [sum(map(len, facts["rows"]))], 0.02)],
    families=["topology", "spatial_relations", "counting"],
)
def reachable_columns(stack: Stack) -> Found:
    """Count the columns that can be reached by steps of at most one cube up or down."""
    if stack.dot is None:
        raise NoAnswer("no column has a dot")
    (x, y), reached = stack.dot, _reached(stack, stack.dot)
    start = Step(f"The dot is in row {y + 1} from the back, and column {x + 1} from the left.", DOT)
    counts = _by_row(stack, ((*square, 0) for square in reached))
    text = f"Row by row, steps of at most one cube lead to {counts} columns."
    return _found(stack, len(reached), text).after(start)
