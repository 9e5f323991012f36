"""Counting, completing, breaking and tracing the shapes that matchsticks outline."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from graticule import Answer, BoxOf, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, plural
from scenes.meaning.search import Variants, deciding, steps_from, tuned
from scenes.meaning.words import added
from scenes.puzzles.match_grid import SHAPES, Edge, Level, MatchGrid, outlines, read_match_grid

LEVELS = [
    *(Level(3, 3), Level(4, 3), Level(5, 3), Level(5, 4), Level(6, 5), Level(9, 6)),
    *(Level(11, 8, 6), Level(13, 10, 8), Level(16, 11, 10), Level(18, 13, 12)),
]
_CORNER = (0, 0), (2, 0)
MATCHES = "**/matches"
_KEPT = {"square": 0.73, "triangle": 0.55}  # shares of the matches that give middling counts
grid = SceneKind(
    "puzzles",
    "match_grid",
    reread=read_match_grid,
    levels=LEVELS,
    prompts={"answer": ["that count"], "annotation": ["the whole pattern of matches"]},
    things={"**/matches": "arrangement of matches"},
)


def _places(shape: str, level: Level) -> set[Edge]:
    return {edge for side, edges in outlines(shape, level) if side == 1 for edge in edges}


def _scattered(rng: Draw, level: Level) -> Posed:
    shape, area = rng.choice(SHAPES), level.columns * level.rows
    possible = outlines(shape, level)
    planted = rng.sample((edges for side, edges in possible if 1 < side < 6), 1 + area // 35)
    # A large shape always stays, and so does the corner match from which the rest are measured.
    fixed = planted[0] | {_CORNER}
    free = sorted(_places(shape, level) - fixed)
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
    facts = {"smallest": counts[1]}
    return Found(Answer("integer", counts.total()), BoxOf(MATCHES), steps, facts=facts)


LARGEST = Level(12, 9, 8), Level(14, 10, 10), Level(16, 11, 12)
smaller_grid = grid.but(levels=[*LEVELS[:7], *LARGEST])


def _thinned(count: Callable[[MatchGrid], int], more: float, rng: Draw, level: Level) -> Variants:
    """Lattices that keep a share `more` of their matches than usual, if their `count` is not 0."""
    shape = rng.choice(SHAPES)
    places = sorted(_places(shape, level))
    for _ in range(2 + 100 // (level.columns * level.rows)):
        share = _KEPT[shape] + more + rng.uniform(-0.1, 0.06)
        edges = frozenset({_CORNER, *rng.sample(places, round(share * len(places)))})
        if found := count(figure := MatchGrid(shape, edges, level)):
            yield found, Posed(figure, prompt_fields={"shape": shape})


def _gap_count(figure: MatchGrid) -> int:
    sides = figure.gaps().values()
    return len(sides) if max(sides, default=1) > 1 else 0


@smaller_grid.task(
    asking(
        "In how many places would one more match complete the outline of a new $shape, of any "
        "size? Ignore what lies inside a $shape, and count each place once.",
        "You have one spare match. In how many places on the same grid would it finish at least "
        "one $shape, large or small, with matches all along its sides? Others may lie inside it.",
        "Some ${shape}s here, of various sizes, lack just one match of their outlines, whatever "
        "lies within them. How many different gaps would each complete one or more if filled?",
        example=[3, 8, 21, 57],
    ),
    sample=deciding(partial(_thinned, _gap_count, 0)),
    shortcuts=[Shortcut("only the smallest", lambda facts: [facts["smallest"]], 0.01)],
    families=["counting", "spatial_relations", "filtering"],
)
def finishing_places(figure: MatchGrid) -> Found:
    """Count the places where one more match would complete a square or a triangle."""
    counts = Counter(sorted(figure.gaps().values()))
    steps = [Step(f"Count each gap under the smallest {figure.shape} that it would complete.")]
    for side, count in counts.items():
        text = f"Sides of {plural(side, 'match', 'matches')} give {plural(count, 'gap')}."
        steps.append(Step(text, MATCHES))
    steps.append(Step(f"In all there are {added([*counts.values()], counts.total())}."))
    facts = {"smallest": counts[1]}
    return Found(Answer("integer", counts.total()), BoxOf(MATCHES), steps, facts=facts)


def _pairing(figure: MatchGrid) -> tuple[int, int]:
    """How many of the smallest shapes there are, and the most separate pairs that share a match.

    Neighbours differ as a chessboard's squares do, so augmenting paths find a greatest matching.
    """
    possible = outlines(figure.shape, figure.level)
    cells = [edges for side, edges in possible if side == 1 and edges <= figure.edges]
    owners, mates = defaultdict[Edge, list[int]](list), dict[int, int]()
    for cell, edges in enumerate(cells):
        for edge in edges:
            owners[edge].append(cell)

    def paired(cell: int, tried: set[int]) -> bool:
        for other in (other for edge in cells[cell] for other in owners[edge]):
            if other != cell and other not in tried:
                tried.add(other)
                if other not in mates or paired(mates[other], tried):
                    mates.update({cell: other, other: cell})
                    return True
        return False

    return len(cells), sum(cell not in mates and paired(cell, set()) for cell in range(len(cells)))


def _removal_count(figure: MatchGrid) -> int:
    shapes, pairs = _pairing(figure)
    return shapes - pairs if 0 < pairs < shapes // 2 else 0


@smaller_grid.task(
    asking(
        "What is the least number of matches to take away so that no $shape with sides of one "
        "match is left complete? Larger ones may remain.",
        "Every smallest $shape, one match to a side, must lose at least one of its matches. How "
        "few matches can be removed to do that? Bigger shapes do not matter.",
        "Remove as few matches as you can to break all the ${shape}s whose sides are one match "
        "long, ignoring larger ones. How many do you remove?",
        example=[3, 7, 18, 46],
    ),
    sample=deciding(partial(_thinned, _removal_count, 0.15)),
    shortcuts=[
        Shortcut("a match for each shape", lambda facts: [facts["shapes"]], 0.01),
        Shortcut("a match for every two", lambda facts: [(facts["shapes"] + 1) // 2], 0.01),
    ],
    families=["spatial_relations", "matching", "counting"],
)
def fewest_removals(figure: MatchGrid) -> Found:
    """Find the fewest matches whose removal breaks every smallest square or triangle."""
    shapes, pairs = _pairing(figure)
    steps = [
        Step(f"There are {shapes} complete {figure.shape}s of the smallest size.", MATCHES),
        Step("A match breaks two if they share it, so pair off neighbours, using none twice."),
        Step(f"At best that gives {plural(pairs, 'pair')}, and {shapes - 2 * pairs} left over."),
        Step(f"Each takes one match: {pairs} + {shapes - 2 * pairs} = {shapes - pairs}."),
    ]
    return Found(Answer("integer", shapes - pairs), BoxOf(MATCHES), steps, facts={"shapes": shapes})


def _strokes(figure: MatchGrid) -> tuple[list[int], int]:
    """The strokes that each connected part takes, and their total by loose ends alone."""
    joined, strokes, guess = defaultdict(list), [], 0
    for one, other in figure.edges:
        joined[one].append(other)
        joined[other].append(one)
    while joined:
        degrees = [len(joined.pop(at)) for at in steps_from(min(joined), joined.__getitem__)]
        strokes.append(max(1, sum(degree % 2 for degree in degrees) // 2))
        guess += max(1, (degrees.count(1) + 1) // 2)
    return strokes, guess


def _stroke_count(figure: MatchGrid) -> int:
    strokes, guess = _strokes(figure)
    return sum(strokes) if sum(strokes) != guess else 0


@smaller_grid.task(
    asking(
        "What is the least number of pencil strokes that trace every match exactly once? A stroke "
        "may turn at any point, and pass through a point again.",
        "The pattern is to be copied in wire, with a single thickness along every match. Pieces "
        "may bend, touch and cross at the points. How few pieces of wire will do?",
        "Some ants must walk along every match just once between them, each in one unbroken walk "
        "that starts and ends anywhere and may revisit points. How few ants are needed?",
        scene="These matches lie on a lattice. Those that end at the same point of it count as "
        "joined there, despite the small gaps.",
        example=[2, 5, 14, 39],
    ),
    sample=deciding(partial(_thinned, _stroke_count, 0)),
    shortcuts=[Shortcut("heeding only loose ends", lambda facts: [facts["loose"]], 0.01)],
    families=["topology", "counting", "formula_evaluation"],
)
def fewest_strokes(figure: MatchGrid) -> Found:
    """Find the fewest strokes that trace every match once, from the points of odd degree."""
    strokes, guess = _strokes(figure)
    steps = [
        Step("Some stroke must end at each point where an odd number of matches meet."),
        Step("A connected part takes a stroke for every two such points, or one if it has none."),
        Step(f"Part by part, that comes to {added(strokes, sum(strokes))}.", MATCHES),
    ]
    return Found(Answer("integer", sum(strokes)), BoxOf(MATCHES), steps, facts={"loose": guess})
