"""Counting the shapes that matchsticks outline."""

from collections import Counter

from graticule import Answer, BoxOf, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, plural
from scenes.meaning.search import tuned
from scenes.puzzles.match_grid import SHAPES, Edge, Level, MatchGrid, outlines, read_match_grid

LEVELS = [
    *(Level(3, 3), Level(4, 3), Level(5, 3), Level(5, 4), Level(6, 5), Level(9, 6)),
    *(Level(11, 8, 6), Level(13, 10, 8), Level(16, 11, 10), Level(18, 13, 12)),
]
MATCHES = "**/matches"
_KEPT = {"square": 0.73, "triangle": 0.55}  # shares of the matches that give middling counts
grid = SceneKind(
    "puzzles",
    "match_grid",
    reread=read_match_grid,
    levels=LEVELS,
    things={"**/matches": "arrangement of matches"},
)


def _scattered(rng: Draw, level: Level) -> Posed:
    shape, area = rng.choice(SHAPES), level.columns * level.rows
    possible = outlines(shape, level)
    planted = rng.sample((edges for side, edges in possible if 1 < side < 6), 1 + area // 35)
    # A large shape always stays, and so does the corner match from which the rest are measured.
    fixed = planted[0] | {((0, 0), (2, 0))}
    free = sorted({edge for side, edges in possible if side == 1 for edge in edges} - fixed)
    wanted = range(round(0.45 * area) - 1, round(0.45 * area) + 2 + level.columns)
    kept = rng.sample(free, round(_KEPT[shape] * len(free)))

    def count(edges: frozenset[Edge]) -> int:
        return len(MatchGrid(shape, edges, level).complete())

    edges = tuned(rng, fixed.union(kept, *planted), lambda e: e ^ {rng.choice(free)}, count, wanted)
    return Posed(MatchGrid(shape, edges, level), {"shape": shape})


@grid.task(
    asking(
        "How many ${shape}s of any size do these matchsticks outline? Each needs matches all along "
        "its sides, and may have others inside it.",
        "Count every $shape, large or small, whose sides are fully laid with matches. They may "
        "overlap or lie within one another.",
        "Some matches have been taken from this pattern. How many complete ${shape}s are left, "
        "counting all sizes and ignoring whatever lies inside them?",
        answer="that count",
        annotation="the whole pattern of matches",
        example=[5, 12, 27, 64],
    ),
    sample=_scattered,
    shortcuts=[Shortcut("only the smallest", lambda facts: [facts["smallest"]], 0.01)],
    families=["counting", "spatial_relations"],
)
def count_shapes(figure: MatchGrid, shape: str) -> Found:
    """Count the squares or triangles of all sizes in a lattice with matches missing."""
    counts = Counter(figure.complete())
    steps = [
        Step(f"Sides of {plural(side, 'match', 'matches')} make {plural(count, shape)}.", MATCHES)
        for side, count in counts.items()
    ]
    steps.append(Step(f"No other size is complete, so there are {counts.total()}."))
    facts = {"edges": sorted(figure.edges), "smallest": counts[1]}
    return Found(Answer("integer", counts.total()), BoxOf(MATCHES), steps, facts=facts)
