"""What can be counted in a stack of cubes, and stacks that are fit to be asked about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from scenes.meaning.draw import Draw
from scenes.meaning.search import steps_from, until, varied
from scenes.spatial.blocks import ISOMETRIC, Cell, onlooker
from scenes.spatial.cube_stack import ANGLES, Level, Square, Stack, piled, settled

# An isometric view cuts each face into two triangles, and each is wholly in sight or wholly hidden.
_HALVES = [
    spot for a, b in ((0.3, 0.7), (0.7, 0.3)) for spot in ((a, b, 1.0), (a, 1.0, b), (1.0, a, b))
]


def _around(square: Square) -> list[Square]:
    x, y = square
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def outer(stack: Stack) -> list[Cell]:
    """The cubes with a bare top, front or right."""
    height = stack.heights.get
    return [
        (x, y, z)
        for (x, y), top in stack.heights.items()
        if top
        for z in range(min(top - 1, height((x + 1, y), 0), height((x, y + 1), 0)), top)
    ]


def out_of_sight(stack: Stack) -> frozenset[Cell]:
    sees = onlooker(stack.cells, ISOMETRIC)
    return stack.cells - {cell for cell in outer(stack) if sees(cell, _HALVES)}


def lines_from(stack: Stack, side: str) -> list[tuple[int, ...]]:
    """The heights along each line of sight from a side, from the viewer's left."""
    lines = [*zip(*stack.rows, strict=True)] if side in ("front", "back") else [*stack.rows]
    return lines if side in ("front", "left") else lines[::-1]


def skyline(stack: Stack, side: str) -> list[int]:
    return [*map(max, lines_from(stack, side))]


def painted(stack: Stack, faces: int, sides: slice = slice(4)) -> list[Cell]:
    """The cubes with so many bare faces, of their tops and the `sides` that `_around` lists."""
    found = []
    for square, height in stack.heights.items():
        walls = [stack.heights.get(other, 0) for other in _around(square)[sides]]
        bare = [sum([wall <= z for wall in walls]) + (z == height - 1) for z in range(height)]
        found += [(*square, z) for z, count in enumerate(bare) if count == faces]
    return found


def fewest(stack: Stack) -> dict[Square, int]:
    """The fewest cubes with the same views. One column serves two views wherever it can."""
    across, along = skyline(stack, "front"), skyline(stack, "left")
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


def walls(stack: Stack, side: str) -> list[int]:
    """Along each line of sight, the bare faces that look towards a side or away from it."""
    lines = lines_from(stack, side)
    return [sum(abs(one - other) for one, other in pairwise((0, *line, 0))) for line in lines]


def surface(stack: Stack) -> int:
    plan = sum(map(bool, stack.heights.values()))
    return 2 * plan + sum(walls(stack, "front")) + sum(walls(stack, "left"))


def three_views(stack: Stack) -> int:
    """The area of the outlines from above, the front and the side."""
    plan = sum(map(bool, stack.heights.values()))
    return plan + sum(skyline(stack, "front")) + sum(skyline(stack, "left"))


def above_mean(stack: Stack) -> list[int]:
    """By how much each column is taller than the mean, rounded down, if it is."""
    mean = sum(stack.heights.values()) // len(stack.heights)
    return [height - mean for height in stack.heights.values() if height > mean]


def moves_to_level(stack: Stack) -> int:
    """The cubes that do not share out evenly stay, each on a column that is tall already."""
    excess = above_mean(stack)
    return sum(excess) - min(len(excess), sum(stack.heights.values()) % len(stack.heights))


def walkable(stack: Stack, start: Square) -> list[Square]:
    heights = stack.heights

    def onward(square: Square) -> Iterator[Square]:
        beside = (other for other in _around(square) if other in heights)
        return (other for other in beside if abs(heights[other] - heights[square]) < 2)

    return [*steps_from(start, onward)]


def answerable(rng: Draw, fresh: Callable[[], Stack], answer: Callable[[Stack], object]) -> Stack:
    """A stack whose `answer` is not None. Its twin differs by a nudge, wherever that will do."""
    stack = until(fresh, lambda stack: answer(stack) is not None)
    return varied(rng, stack, lambda _: _nudged(rng, stack) if rng.below(20) else fresh(), answer)


def _nudged(rng: Draw, stack: Stack) -> Stack:
    """With a column one cube higher or lower, and any that it would hide raised."""
    square = rng.choice([*stack.heights])
    wanted = stack.heights | {square: max(1, stack.heights[square] + rng.choice((-1, 1)))}
    return replace(settled(wanted, stack.angle, stack.headroom), dot=stack.dot)


def _territory(stack: Stack) -> int | None:
    """How many columns are reached, if the dot shows and they are neither few nor nearly all."""
    if stack.dot and stack.shows_whole_top(stack.dot):
        count = len(walkable(stack, stack.dot))
        if max(len(stack.rows) - 1, len(stack.heights) // 6) <= count < 0.9 * len(stack.heights):
            return count
    return None


def with_dot(rng: Draw, level: Level) -> Stack:
    angle = rng.choice(ANGLES)

    def fresh() -> Stack:
        bare = piled(rng, level, angle, terraced=True)
        dotted = (replace(bare, dot=start) for start in rng.sample(bare.heights, 6))
        by_count = {count: stack for stack in dotted if (count := _territory(stack))}
        return rng.choice([*by_count.values()] or [bare])

    return answerable(rng, fresh, _territory)
