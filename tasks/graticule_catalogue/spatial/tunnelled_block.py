"""The cross-section of a block with tunnels through it."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from graticule import Answer, BoxOf, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import deciding
from scenes.spatial.tunnelled_block import ACROSS, NORMALS, Block, read_block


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


@SceneKind(
    "spatial",
    "tunnelled_block",
    reread=read_block,
    sample=_with_tunnels,
    things={"**/side[*]": "face of the block/faces"},
).task(
    asking(
        "The block is sawn along the plane of the bold line. How many small cubes are cut in half?",
        "In the cross-section at the marked plane, each small cube that is halved shows as one "
        "solid tile. How many solid tiles does the cross-section have?",
        "The plane with the bold outline slices the block. How many of the small cubes that are "
        "still there does it split in two?",
        scene=[
            "This block was built solid from small cubes. Then the whole row of cubes behind each "
            "dark square was pushed out, leaving a straight tunnel to the opposite face.",
            "Each dark square on this block of small cubes is the mouth of a tunnel that runs "
            "straight through to the opposite face. The rest is solid.",
            "A solid block of cubes has had a square tunnel cut right through at each dark square.",
        ],
        answer="that number",
        annotation="the bold line of the cut",
        example=[9, 14, 27, 52],
    ),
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
