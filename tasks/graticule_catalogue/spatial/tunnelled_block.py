"""Questions about a block with tunnels through it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graticule import Answer, BoxOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added
from scenes.spatial.tunnelled_block import ACROSS, NORMALS, Block, read_block

SCENE = [
    "This block was built solid from small cubes. Then the whole row of cubes behind each "
    "dark square was pushed out, leaving a straight tunnel to the opposite face.",
    "Each dark square on this block of small cubes is the mouth of a tunnel that runs "
    "straight through to the opposite face. The rest is solid.",
    "A solid block of cubes has had a square tunnel cut right through at each dark square.",
]
BY_LAYER = {"answer": "that number", "annotation": "one box round the dark squares of each face"}
tunnelled = SceneKind(
    "spatial",
    "tunnelled_block",
    reread=read_block,
    prompts={"scene": SCENE},
    things={"**/side[*]": "face of the block/faces"},
)


class Level(NamedTuple):
    size: int
    slanted: bool

    def __str__(self) -> str:
        return f"{self.size} cubes a side, cut {'diagonally' if self.slanted else 'square'}."


def _rows(block: Block) -> list[int]:
    """The cubes that are left in each row of the cut."""
    free, rows = block.normal.index(0), []
    (u, v), total = ACROSS[free], block.offset - sum(block.normal) / 2
    for i, j in product(range(block.size), repeat=2):
        if i * block.normal[u] + j * block.normal[v] == total:
            cubes = ({free: k, u: i, v: j} for k in range(block.size))
            faces = [*zip(ACROSS, block.tunnels, strict=True)]
            rows.append(sum(all((at[a], at[b]) not in f for (a, b), f in faces) for at in cubes))
    return rows


def _along_only(facts: Mapping[str, Any]) -> list[int]:
    faces = zip(facts["tunnels"], facts["normal"], strict=True)
    tunnels = tuple(frozenset(() if crossing else map(tuple, face)) for face, crossing in faces)
    return [sum(_rows(Block(facts["size"], tunnels, facts["normal"], facts["offset"])))]


@deciding
def _with_tunnels(rng: Draw, level: Level) -> Iterator[tuple[int, Block]]:
    size, normal = level.size, NORMALS[3 * level.slanted + rng.below(3)]
    offset = size + 1 if level.slanted else rng.integer(1, size - 2) + 0.5
    inner = [*product(range(1, size - 1), repeat=2)]
    fewest = len(inner) // (8 if size < 12 else 4)
    for _ in range(3):
        counts = (rng.integer(1 + fewest, 1 + len(inner) // 3) for _ in ACROSS)
        block = Block(size, tuple(frozenset(rng.sample(inner, n)) for n in counts), normal, offset)
        if [count := sum(_rows(block))] != _along_only(vars(block)):
            yield count, block


@tunnelled.task(
    asking(
        "The block is sawn along the plane of the bold line. How many small cubes are cut in half?",
        "In the cross-section at the marked plane, each small cube that is halved shows as one "
        "solid tile. How many solid tiles does the cross-section have?",
        "The plane with the bold outline slices the block. How many of the small cubes that are "
        "still there does it split in two?",
        answer="that number",
        annotation="the bold line of the cut",
        example=[9, 14, 27, 52],
    ),
    sample=_with_tunnels,
    levels=[
        Level(size, index > 2) for index, size in enumerate((4, 5, 6, 6, 7, 10, 13, 16, 19, 22))
    ],
    shortcuts=[Shortcut("only the tunnels that lie in the plane", _along_only, 0.02)],
    families=["spatial_relations", "counting", "logical_composition"],
)
def cubes_in_section(block: Block) -> Found:
    """Count the cubes that a plane halves in a block with tunnels in three directions."""
    rows = _rows(block)
    steps = [
        Step(f"With no tunnels, the cut would halve {len(rows)} rows of {block.size}.", "**/cut"),
        Step(f"The tunnels from all three faces leave {listed(rows)} in those rows.", "**/holes"),
        Step(f"That makes {sum(rows)} cubes."),
    ]
    return Found(Answer("integer", sum(rows)), BoxOf("**/cut"), steps)


class Boring(NamedTuple):
    size: int
    tunnels: int

    def __str__(self) -> str:
        return f"{self.size} cubes a side, with up to {self.tunnels} tunnels from each face."


BORINGS = [*map(Boring, (5, 6, 6, 7, 7, 8, 10, 12, 14, 15), (2, 2, 3, 3, 4, 6, 10, 17, 26, 34))]


def _uncut(
    cubes: Callable[[Block], NDArray[np.bool_]], shortcut: str, decoy: Callable[[Block], int]
) -> dict[str, Any]:
    """A task's sampler, levels and shortcut, for a count of cubes that the `decoy` gets wrong."""

    @deciding
    def sample(rng: Draw, level: Boring) -> Variants:
        inner = [*product(range(1, level.size - 1), repeat=2)]
        for _ in range(4):
            counts = (rng.integer(2 * level.tunnels // 3, level.tunnels) for _ in ACROSS)
            block = Block(level.size, tuple(frozenset(rng.sample(inner, n)) for n in counts))
            if (count := cubes(block).sum()) not in (0, decoy(block)):
                yield count, block

    def guess(facts: Mapping[str, Any]) -> list[int]:
        faces = tuple(frozenset(map(tuple, face)) for face in facts["tunnels"])
        return [decoy(Block(facts["size"], faces))]

    return {"sample": sample, "levels": BORINGS, "shortcuts": [Shortcut(shortcut, guess, 0.02)]}


def _by_layer(block: Block, cubes: NDArray[np.bool_], method: str) -> Found:
    layers, faces = cubes.sum(axis=(0, 1)).tolist(), [f"**/side[{axis}]/holes" for axis in range(3)]
    mouths = listed(map(len, block.tunnels))
    steps = [
        Step(f"The block is {block.size} cubes each way.", "**/side[*]"),
        Step(f"Its right, left and top faces have {mouths} dark squares.", *faces),
        Step(method),
        Step(f"From the bottom, the layers have {added(layers, sum(layers))} such cubes."),
    ]
    return Found(Answer("integer", sum(layers)), SetOf(BoxOf, faces), steps)


@tunnelled.task(
    asking(
        "How many small cubes were taken out to make all the tunnels?",
        "Tunnels may run into each other. How many small cubes is the block missing?",
        "How many small cubes would it take to fill every tunnel and make the block solid again?",
        **BY_LAYER,
        example=[17, 32, 85, 640],
    ),
    **_uncut(
        Block.hollow,
        "tunnels that never cross",
        lambda block: block.size * sum(map(len, block.tunnels)),
    ),
    families=["spatial_relations", "counting", "aggregation"],
)
def cubes_removed(block: Block) -> Found:
    """Count the cubes that crossing tunnels take from a block."""
    method = "A layer loses a row to each level tunnel in it, and a cube to each upright one."
    return _by_layer(block, block.hollow(), f"{method} Count each lost cube once.")


def _dry(block: Block) -> NDArray[np.bool_]:
    """The cubes that are left, and that have a neighbour on all six sides."""
    solid = np.pad(~block.hollow(), 1)
    beside = [np.roll(solid, step, axis) for step in (-1, 1) for axis in range(3)]
    return np.asarray(np.all([solid, *beside], axis=0)[1:-1, 1:-1, 1:-1])


@tunnelled.task(
    asking(
        "The block is dipped in paint, which coats all six sides and the walls of every tunnel. "
        "How many of its small cubes have no painted face?",
        "Dye colours every face of a small cube that is open to the air, underneath and inside the "
        "tunnels too. How many of the remaining cubes have no coloured face?",
        "The block is held under water, which fills the tunnels but cannot seep between cubes. "
        "How many of its small cubes stay dry on all six faces?",
        **BY_LAYER,
        example=[3, 14, 46, 215],
    ),
    **_uncut(
        _dry,
        "paint on the outside alone",
        lambda block: int((~block.hollow())[1:-1, 1:-1, 1:-1].sum()),
    ),
    families=["spatial_relations", "counting", "filtering"],
)
def untouched_cubes(block: Block) -> Found:
    """Count the cubes that have no face on the outside or on a tunnel."""
    method = (
        "Leave out the outer cubes, the tunnels, and the rows that share a side with a tunnel. "
        "The cubes that remain are untouched."
    )
    return _by_layer(block, _dry(block), method)
