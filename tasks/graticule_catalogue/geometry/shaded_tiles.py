"""Questions about regions that are bounded by arcs."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import Answer, Found, SceneKind, Shortcut, Step, asking
from scenes.geometry.exercise import exact_sum
from scenes.geometry.shaded_tiles import (
    MOTIFS,
    Level,
    Rows,
    Tile,
    Tiling,
    random_tiling,
    read_tiling,
)
from scenes.parts.dimensions import dimension_role

SCENE = [
    "The pattern is made of equal square tiles. Every curve is a quarter circle, a semicircle or a "
    "circle, centred on a tile's corner, the middle of its side or its centre.",
    "The shading on these equal squares is bounded by sides, diagonals and arcs. "
    "The radius of each arc is a square's side or half of it.",
    "Each equal square tile is partly shaded. Its curves are arcs of circles whose radius "
    "is either the tile's side or half the side.",
]
LEVELS = [
    Level(2, 1, 2),
    Level(3, 1, 4),
    Level(2, 2, 5),
    Level(3, 2, 6),
    Level(4, 2, 7),
    Level(6, 4, 8),
    Level(9, 6, 8),
    Level(12, 8, 8),
    Level(16, 11, 8),
    Level(21, 14, 8),
]
tiles = SceneKind(
    "geometry",
    "shaded_tiles",
    reread=read_tiling,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["the whole pattern of tiles"]},
    families=["matching", "aggregation", "formula_evaluation"],
)


def _side(tiling: Tiling) -> Step:
    start, end, length = tiling.mark
    working = f"{length} ÷ {end - start} = " if end - start > 1 else ""
    return Step(f"A tile's side is s = {working}{tiling.side} {tiling.unit}.", dimension_role())


def _has_pi(rows: Rows) -> bool:
    """Without a π in it, the area is often just half of the whole."""
    return sum(tile.area[1] for row in rows for tile in row) != 0


def _loose(facts: Mapping[str, Any]) -> tuple[list[Tile], int]:
    """All the tiles, and their side."""
    start, end, length = facts["mark"]
    return [Tile(*tile) for row in facts["rows"] for tile in row], length // (end - start)


def _half(facts: Mapping[str, Any]) -> list[str]:
    loose, side = _loose(facts)
    return [str(len(loose) * side**2 // 2)]


@tiles.task(
    asking(
        "What is the exact shaded area, in $unit²?",
        "Find the total area that is shaded, in $unit², in terms of π.",
        "Exactly how many $unit² are shaded altogether?",
        answer="the exact area as an expression, with no unit",
        example=["36 + 9π", "128 − 10π", "25π/2"],
    ),
    sample=partial(random_tiling, _has_pi),
    shortcuts=[Shortcut("half of every tile", _half, ceiling=0.01)],
)
def shaded_area(tiling: Tiling) -> Found:
    """Find the exact area of the shaded parts of a pattern."""
    kinds = Counter(tile._replace(turns=0) for row in tiling.rows for tile in row)
    steps, terms = [_side(tiling)], []
    for kind, count in kinds.items():
        plain, pis = (share * tiling.side**2 for share in kind.area)
        terms += [(count * plain, ""), (count * pis, "π")]
        roles = (
            tiling.shading(j, i)
            for j, row in enumerate(tiling.rows)
            for i, tile in enumerate(row)
            if tile._replace(turns=0) == kind
        )
        area = exact_sum((plain, ""), (pis, "π"))
        steps.append(Step(f"The area of {kind} is {area}; the pattern has {count}.", *roles))
    steps.append(Step(f"The total is {exact_sum(*terms)} {tiling.unit}²."))
    return Found(Answer("expression", exact_sum(*terms)), solution=steps)


def _changes(line: tuple[Tile, ...], along: int) -> int:
    """How many sides across a row (0) or a column (1) are shaded on just one hand."""
    ends = [(0.001, 0.25), (0.999, 0.25)]
    shaded = [tile.covers(*(end[::-1] if along else end)) for tile in line for end in ends]
    return sum(one != other for one, other in [*pairwise([False, *shaded, False])][::2])


def _sides(tile: Tile) -> int:
    return _changes((tile,), 0) + _changes((tile,), 1)


def _joins(rows: Rows) -> bool:
    """Whether some side in a row is shaded on both hands."""
    return any(
        a.covers(0.999, 0.25) and b.covers(0.001, 0.25) for row in rows for a, b in pairwise(row)
    )


def _unjoined(facts: Mapping[str, Any]) -> list[str]:
    loose, side = _loose(facts)
    totals = map(sum, zip(*((*MOTIFS[t.motif].border, _sides(t)) for t in loose), strict=True))
    return [exact_sum(*zip((side * Fraction(n) for n in totals), ("π", "√2", ""), strict=True))]


@tiles.task(
    asking(
        "What is the exact length, in $unit, of all the boundary between shaded and unshaded? The "
        "outside counts as unshaded, and a side that is shaded on both sides is not boundary.",
        "Shaded parts that share a side join into one region. Find the total perimeter of all the "
        "shaded regions, holes included, exactly in $unit.",
        "A wire is laid wherever a shaded part meets an unshaded part or the outside, and nowhere "
        "else. Exactly how many $unit of wire is that?",
        answer="the exact length as an expression, with no unit",
        example=["24 + 6π", "40 + 15π + 8√2", "12π"],
    ),
    sample=partial(random_tiling, _joins),
    shortcuts=[Shortcut("each tile's outline by itself", _unjoined, ceiling=0.01)],
    families=["topology", "counting", "aggregation", "formula_evaluation"],
)
def shaded_perimeter(tiling: Tiling) -> Found:
    """Find the exact perimeter of the shaded parts of a pattern."""
    side = tiling.side
    borders = [[MOTIFS[tile.motif].border for tile in row] for row in tiling.rows]
    arcs = [(side * sum(Fraction(pis) for pis, _ in row), "π") for row in borders]
    diagonals = sum(count for row in borders for _, count in row)
    upright = sum(_changes(row, 0) for row in tiling.rows)
    level = sum(_changes(column, 1) for column in zip(*tiling.rows, strict=True))
    total = exact_sum(*arcs, (diagonals * side, "√2"), ((upright + level) * side, ""))
    rule = "A quarter circle or a semicircle is πs/2 long, and a circle πs."
    steps = [
        _side(tiling),
        Step(
            f"{rule} Row by row, the arcs make {', '.join(map(exact_sum, arcs))}.", tiling.shading()
        ),
        *[Step(f"The diagonals, each s√2 long, number {diagonals}.")] * (diagonals > 0),
        Step(
            f"{upright} upright and {level} level sides of tiles are shaded on just one hand.",
            tiling.GRID,
        ),
        Step(f"The total is {total} {tiling.unit}."),
    ]
    return Found(Answer("expression", total), solution=steps)
