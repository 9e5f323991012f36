"""Questions about a stack of cubes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed, plural
from scenes.meaning.words import added
from scenes.spatial import stack_measures as measures
from scenes.spatial.blocks import ISOMETRIC, Angle, Cell
from scenes.spatial.cube_stack import ANGLES, CUBES, DOT, Level, Stack, piled, read_stack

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
    Level(7, 6, 7, 1.8),
    Level(10, 8, 8, 2),
    Level(13, 10, 10, 2.2),
    Level(15, 13, 12, 2.4),
    Level(18, 15, 13, 2.4),
]
# On a gentler slope nearly every column could be reached.
TERRACES = [*LEVELS[:6], *(Level(width, width - 2, width + 1, 2) for width in range(9, 16, 2))]
SIDES = ("front", "back", "left", "right")
cube_stack = SceneKind(
    "spatial",
    "cube_stack",
    reread=read_stack,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["one box round all the cubes"]},
    things={"**/stack/cubes": "stack of cubes"},
)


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

        return Posed(measures.answerable(rng, lambda: piled(rng, level, angle), fair), given)

    def guess(facts: Mapping[str, Any]) -> list[Any]:
        return [decoy(Stack(facts["rows"]), *(facts[name] for name in choices))]

    return {"sample": sample, "shortcuts": [Shortcut(shortcut, guess, 0.02)]}


def _survey(stack: Stack) -> Iterator[Step]:
    for y, row in enumerate(stack.rows):
        tops = (stack.top((x, y)) for x, height in enumerate(row) if height)
        text = f"Row {y + 1} from the back has the heights {listed(row)}, from the left."
        yield Step(text, *tops)


def _by_row(stack: Stack, cells: Iterable[Cell]) -> str:
    """How many of some cubes are in each row from the back, as a sum."""
    counts = Counter(y for _, y, _ in cells)
    return f"{' + '.join(str(counts[y]) for y in range(len(stack.rows)))} = {counts.total()}"


def _found(stack: Stack, count: int, *working: str) -> Found:
    steps = [*_survey(stack), *(Step(text, CUBES) for text in working)]
    return Found(Answer("integer", count), None, steps)


@cube_stack.task(
    asking(
        "How many cubes are there, including those that are hidden?",
        "Count all the cubes in the stack, whether you can see them or not.",
        "How many cubes were needed to build it?",
        answer="the number of cubes",
        example=[14, 37, 162, 1240],
    ),
    **_posing(
        lambda stack: len(stack.cells),
        "count only the outer cubes",
        lambda stack: len(measures.outer(stack)),
    ),
    families=["counting", "spatial_relations", "aggregation"],
)
def cube_count(stack: Stack) -> Found:
    """Count the cubes of a stack, with those that must be there to hold up the rest."""
    return _found(stack, len(stack.cells), f"The rows hold {_by_row(stack, stack.cells)} cubes.")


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
        lambda stack: len(measures.out_of_sight(stack)),
        "take every bare face to be in view",
        lambda stack: len(stack.cells) - len(measures.outer(stack)),
        [ISOMETRIC],
    ),
    families=["counting", "spatial_relations", "filtering"],
)
def hidden_cubes(stack: Stack) -> Found:
    """Count the cubes of which nothing can be seen."""
    hidden, total = measures.out_of_sight(stack), len(stack.cells)
    return _found(
        stack,
        len(hidden),
        f"The rows hold {_by_row(stack, stack.cells)} cubes.",
        f"Row by row, {_by_row(stack, stack.cells - hidden)} of them show part of a face.",
        f"That leaves {total} − {total - len(hidden)} = {len(hidden)} hidden.",
    )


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
        measures.skyline,
        "read only the row that is furthest in the picture",
        lambda stack, side: [line[0] for line in measures.lines_from(stack, side)],
        side=SIDES,
    ),
    families=["spatial_relations", "transformation", "comparison"],
)
def side_view(stack: Stack, side: str) -> Found:
    """Give the heights of a stack's outline from one of its four sides."""
    greatest = ", ".join(
        f"max{tuple(line)} = {max(line)}" for line in measures.lines_from(stack, side)
    )
    text = f"From the {side}, each line of columns looks as high as its tallest: {greatest}."
    steps = [*_survey(stack), Step(text, CUBES)]
    return Found(Answer("integer_list", measures.skyline(stack, side)), None, steps)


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
        lambda stack, faces: len(measures.painted(stack, faces)),
        "forget the back and the left",
        lambda stack, faces: len(measures.painted(stack, faces, slice(1, 4, 2))),
        faces=(2, 3),
    ),
    families=["counting", "spatial_relations", "filtering"],
)
def painted_cubes(stack: Stack, faces: int) -> Found:
    """Count the cubes that get paint on a given number of faces."""
    cells = measures.painted(stack, faces)
    return _found(
        stack,
        len(cells),
        "A cube is painted on top if it is the highest of its column, and on each side where the "
        "next column does not reach it.",
        f"Row by row, {_by_row(stack, cells)} cubes have exactly {faces} such faces.",
    )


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
        lambda stack: len(stack.cells) - sum(measures.fewest(stack).values()),
        "leave only the bottom layer",
        lambda stack: sum(height - 1 for height in stack.heights.values() if height),
    ),
    families=["spatial_relations", "logical_composition", "counting"],
)
def spare_cubes(stack: Stack) -> Found:
    """Find how many cubes can go without changing the three views."""
    needed, total = measures.fewest(stack), len(stack.cells)
    front, left = (listed(measures.skyline(stack, side)) for side in ("front", "left"))
    tall = [height for height in needed.values() if height > 1]
    base, above = sum(map(bool, needed.values())), sum(tall) - len(tall)
    return _found(
        stack,
        total - base - above,
        f"The rows hold {_by_row(stack, stack.cells)} cubes. The view from above needs {base}.",
        f"From the front the outline is {front} high, and from the left {left}.",
        f"With a column serving both wherever it can, those that stay tall are {listed(tall)} "
        f"high, which takes {plural(above, 'more cube')}.",
        f"So {total} − {base} − {above} = {total - base - above} can go.",
    )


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
    sample=measures.with_dot,
    levels=TERRACES,
    shortcuts=[Shortcut("every column", lambda facts: [sum(map(len, facts["rows"]))], 0.02)],
    families=["topology", "spatial_relations", "counting"],
)
def reachable_columns(stack: Stack) -> Found:
    """Count the columns that can be reached by steps of at most one cube up or down."""
    assert stack.dot
    (x, y), reached = stack.dot, measures.walkable(stack, stack.dot)
    start = Step(f"The dot is in row {y + 1} from the back, and column {x + 1} from the left.", DOT)
    counts = _by_row(stack, ((*square, 0) for square in reached))
    text = f"Row by row, steps of at most one cube lead to {counts} columns."
    return _found(stack, len(reached), text).after(start)


@cube_stack.task(
    asking(
        "Each cube has edges of length 1. What is the stack's total surface area, underside "
        "included?",
        "The cubes are glued together and lifted off the board. How many of their square faces, "
        "on all sides and underneath, are not against another cube?",
        "Every face that does not touch another cube gets one sticker, even at the back or on the "
        "bottom. How many stickers are needed?",
        answer="that number",
        example=[38, 64, 150, 912],
    ),
    **_posing(
        measures.surface, "twice the three views", lambda stack: 2 * measures.three_views(stack)
    ),
    families=["spatial_relations", "counting", "aggregation"],
)
def surface_area(stack: Stack) -> Found:
    """Find the surface area of a stack, with the walls of its hollows."""
    plan, area = sum(map(bool, stack.heights.values())), measures.surface(stack)
    rows, files = (measures.walls(stack, side) for side in ("left", "front"))
    return _found(
        stack,
        area,
        f"The {plan} columns have {2 * plan} faces on top and underneath.",
        "Along a line of columns, each rise or fall of one cube bares a face, at the ends too.",
        f"From left to right, the rows have {added(rows, sum(rows))} such faces.",
        f"From back to front, the lines have {added(files, sum(files))}.",
        f"The area is {added((2 * plan, sum(rows), sum(files)), area)}.",
    )


@cube_stack.task(
    asking(
        "Cubes are moved one at a time, from the top of a column to any square, until no square of "
        "the board has two or more cubes more than another. What is the fewest moves needed?",
        "The cubes are to be spread over all the board's squares as evenly as possible, so that "
        "heights differ by at most one. At least how many cubes must change their square?",
        "Level the stack, adding and removing nothing: any two squares of the board must end up "
        "within one cube of each other in height. How few cubes can you move to do it?",
        answer="the number of cubes moved",
        example=[2, 7, 31, 140],
    ),
    **_posing(
        lambda stack: measures.moves_to_level(stack) or None,
        "move every cube above the mean",
        lambda stack: sum(measures.above_mean(stack)),
    ),
    families=["spatial_relations", "aggregation", "state_update"],
)
def cubes_to_level(stack: Stack) -> Found:
    """Find the fewest cubes that must be moved to make a stack as level as it can be."""
    mean, over = divmod(len(stack.cells), len(stack.heights))
    excess, moves = measures.above_mean(stack), measures.moves_to_level(stack)
    return _found(
        stack,
        moves,
        f"The rows hold {_by_row(stack, stack.cells)} cubes.",
        f"That is {mean} for each of the {len(stack.heights)} squares, with {over} over.",
        f"Above height {mean} there are {sum(excess)} cubes, in {plural(len(excess), 'column')}.",
        f"Up to {over} of those columns may keep one, so {sum(excess)} − {sum(excess) - moves} = "
        f"{moves} must move.",
    )
