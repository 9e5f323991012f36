"""Questions about regions that are bounded by arcs."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.geometry.exercise import exact_sum
from scenes.geometry.shaded_tiles import (
    MOTIFS,
    SIDES,
    Level,
    Rows,
    Tile,
    Tiling,
    random_tiling,
    read_tiling,
    tile_kinds,
)
from scenes.graphs.layout import Pieces
from scenes.meaning.search import Variants, deciding, until
from scenes.meaning.words import added, listed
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


def _sized(fits: Callable[[Rows], bool], rng: Draw, level: Level) -> Tiling:
    """A twin has the same tiles in another size."""
    tiling = random_tiling(rng, level, fits)
    side, (start, end, _) = rng.vary(int(tiling.side), SIDES), tiling.mark
    return replace(tiling, mark=tiling.mark._replace(length=side * (end - start)))


def _side(tiling: Tiling) -> Step:
    start, end, length = tiling.mark
    working = f"{length} ÷ {end - start} = " if end - start > 1 else ""
    return Step(f"A tile's side is s = {working}{tiling.side} {tiling.unit}.", dimension_role())


def _has_pi(rows: Rows) -> bool:
    """Without a π in it, the area is often just half of the whole."""
    return sum(tile.area[1] for row in rows for tile in row) != 0


def _rows(facts: Mapping[str, Any]) -> Rows:
    return tuple(tuple(Tile(*tile) for tile in row) for row in facts["rows"])


def _loose(facts: Mapping[str, Any]) -> tuple[list[Tile], int]:
    """All the tiles, and their side."""
    start, end, length = facts["mark"]
    return [tile for row in _rows(facts) for tile in row], length // (end - start)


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
    sample=partial(_sized, _has_pi),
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
    sample=partial(_sized, _joins),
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
    by_row = f"Row by row, the arcs make {', '.join(map(exact_sum, arcs))}."
    edges = f"{upright} upright and {level} level sides of tiles are shaded on just one hand."
    steps = [
        _side(tiling),
        Step(f"{rule} {by_row}", tiling.shading()),
        *[Step(f"The diagonals, each s√2 long, number {diagonals}.")] * (diagonals > 0),
        Step(edges, tiling.GRID),
        Step(f"The total is {total} {tiling.unit}."),
    ]
    return Found(Answer("expression", total), solution=steps)


# For questions in which a tile's size plays no part.
_SMALL = [Level(3, 2, 2), Level(3, 2, 4), Level(4, 2, 5), Level(4, 3, 6), Level(4, 3, 7)]
patterns = tiles.but(levels=[*_SMALL, *LEVELS[5:]], incidental=["mark", "unit"])


def _regions(rows: Rows) -> list[tuple[int, int]]:
    """The row and column in which each shaded region begins, in reading order."""
    places = product(range(len(rows)), range(len(rows[0])))
    pieces = [(j, i, piece) for j, i in places for piece in rows[j][i].pieces]
    owners = {(j, i, half): n for n, (j, i, piece) in enumerate(pieces) for half in piece}
    joined = Pieces(range(len(pieces)))
    for (j, i, half), owner in owners.items():
        facing = {2: (j, i + 1, 7), 3: (j, i + 1, 6), 4: (j + 1, i, 1), 5: (j + 1, i, 0)}
        if half in facing and facing[half] in owners:
            joined.join(owner, owners[facing[half]])
    return [pieces[first][:2] for first in sorted({min(group) for group in joined.of.values()})]


def _tile_by_tile(rows: Rows) -> list[int]:
    """The number of tiles, and of shaded pieces."""
    return [sum(map(len, rows)), sum(len(tile.pieces) for row in rows for tile in row)]


@deciding
def _with_regions(rng: Draw, level: Level) -> Variants:
    tiling = random_tiling(rng, level)
    for _ in range(max(3, 90 // (level.rows * level.columns))):
        tile = rng.choice(tile_kinds(level.motifs))
        tiling = tiling.with_tile(rng.below(level.rows), rng.below(level.columns), tile)
        if (count := len(_regions(tiling.rows))) not in _tile_by_tile(tiling.rows):
            yield count, tiling


@patterns.task(
    asking(
        "How many separate shaded regions are there? Shaded parts join across a stretch of side "
        "that they share, but not where they touch only at a point.",
        "The pattern is printed on one sheet, and all that is unshaded is cut away. Into how many "
        "pieces does the rest fall? Contact at a single point holds nothing together.",
        "Count the connected shaded regions. A grid line with shading on both sides divides "
        "nothing, and parts that meet only at points are separate.",
        answer="that count, as a whole number",
        example=[3, 7, 18, 64],
    ),
    sample=_with_regions,
    levels=[*_SMALL, *(Level(columns, 2 * columns // 3, 8) for columns in (6, 8, 10, 12, 14))],
    shortcuts=[Shortcut("tile by tile", lambda facts: _tile_by_tile(_rows(facts)), ceiling=0.01)],
    families=["topology", "counting"],
)
def count_regions(tiling: Tiling) -> Found:
    """Count the connected shaded regions of a pattern."""
    starts, steps = _regions(tiling.rows), [Step("Count each region once, in its first tile.")]
    by_row = Counter(row for row, _ in starts)
    for row in by_row:
        columns = [i for j, i in starts if j == row]
        text = f"Columns in which one begins in row {row + 1}: {listed(i + 1 for i in columns)}."
        steps.append(Step(text, *(tiling.shading(row, i) for i in columns)))
    steps.append(Step(f"That makes {added([*by_row.values()], len(starts))}."))
    return Found(Answer("integer", len(starts)), solution=steps)


def _first_half(rows: Rows) -> list[tuple[int, int]]:
    """Places in reading order, as far as the centre."""
    places = [*product(range(len(rows)), range(len(rows[0])))]
    return places[: (len(places) + 1) // 2]


def _unturned(rows: Rows) -> int:
    return sum(rows[j][i] != rows[~j][~i] for j, i in _first_half(rows))


def _nearly_symmetric(rng: Draw, level: Level) -> Tiling:
    """A tile that does not match the one opposite has its motif, turned or shaded otherwise."""
    pairs = (level.rows * level.columns + 1) // 2
    faults = rng.decide(range(max(1, pairs // 8), 3 + pairs // 3))

    def draw() -> Tiling:
        tiling = random_tiling(rng, level)
        for index, (j, i) in enumerate(rng.shuffled(_first_half(tiling.rows))):
            due = tiling.rows[j][i].upside_down
            alike = [kind for kind in tile_kinds() if kind.motif == due.motif and kind != due]
            tile = rng.fork(index).choice(alike) if index < faults else due
            tiling = tiling.with_tile(level.rows - 1 - j, level.columns - 1 - i, tile)
        return tiling

    return until(draw, lambda tiling: _unturned(tiling.rows) != faults)


@patterns.task(
    asking(
        "What is the fewest tiles that must be replaced, by tiles shaded as you like, for the "
        "pattern to look the same after a half turn about its centre?",
        "The pattern should be unchanged by a rotation of 180°. At least how many tiles have to "
        "be shaded afresh?",
        "You may repaint any tile in any way. How few need repainting to give the whole pattern "
        "half-turn symmetry?",
        answer="that count, as a whole number",
        example=[1, 3, 8, 25],
    ),
    sample=_nearly_symmetric,
    shortcuts=[Shortcut("opposite tiles alike, unturned", lambda f: [_unturned(_rows(f))], 0.05)],
    families=["transformation", "matching", "counting"],
)
def tiles_to_symmetry(tiling: Tiling) -> Found:
    """Count the tiles to replace so that a pattern has half-turn symmetry."""
    rows = tiling.rows
    faults = [(j, i) for j, i in _first_half(rows) if rows[j][i].upside_down != rows[~j][~i]]
    steps = [Step("A half turn takes each tile, upside down, to the place opposite the centre.")]
    for j, i in faults:
        text = f"The tile in row {j + 1}, column {i + 1} does not turn into the one opposite."
        steps.append(Step(text, tiling.shading(j, i)))
    steps.append(Step(f"One new tile mends each unmatched pair: {len(faults)} in all."))
    return Found(Answer("integer", len(faults)), solution=steps)
