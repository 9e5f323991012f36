"""Questions about vectors on a grid."""

import math
import re
from collections.abc import Mapping
from functools import cache, partial
from itertools import combinations, product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
)
from scenes.geometry.exercise import exact_sum, hits_or_misses
from scenes.geometry.vectors import LETTERS, Pair, Vector, Vectors, read_vectors, scattered
from scenes.meaning.search import redrawn
from scenes.meaning.words import listed

SCENE = [
    "Each vector runs from one grid point to another, and its letter is at its tail.",
    "The arrows are vectors between grid points. A letter stands at the tail of its own arrow.",
    "On this square grid, every arrow starts beside its letter and ends on a grid point.",
]


class Level(NamedTuple):
    arrows: int
    longest: int  # component
    size: Pair
    terms: int = 0

    def __str__(self) -> str:
        terms = f"; {self.terms} are combined" if self.terms else ""
        return f"{self.arrows} arrows with components up to {self.longest}{terms}."


LEVELS = [
    Level(3, 3, (10, 7), 2),
    Level(4, 4, (12, 8), 2),
    Level(5, 4, (14, 9), 3),
    Level(6, 5, (16, 10), 3),
    Level(8, 6, (18, 11), 4),
    Level(10, 7, (20, 13), 5),
    Level(12, 8, (22, 15), 6),
    Level(14, 9, (24, 17), 7),
    Level(16, 10, (26, 19), 8),
    Level(18, 12, (28, 20), 10),
]
vectors = SceneKind(
    "geometry",
    "vectors",
    reread=read_vectors,
    prompts={"scene": SCENE},
    things={"**/arrow[*]": "arrow"},
)


@cache
def _components(longest: int) -> list[Pair]:
    pairs = product(range(-longest, longest + 1), repeat=2)
    return [(x, y) for x, y in pairs if math.hypot(x, y) >= max(2, longest / 2)]


def _pair(parts: Pair) -> str:
    return str(parts).replace("-", "−")


def _read(parts: Mapping[str, Pair]) -> str:
    return listed(f"{name} = {_pair(pair)}" for name, pair in parts.items())


def _misread(facts: Mapping[str, Any], *, tips: bool) -> list[list[int]]:
    """The sum of the tips' places, or else of the arrows with no regard to their factors."""
    if not tips and not re.search(r"[−\d]", facts["sum"]):
        return []  # with no factors, that is the right method
    x, y = 0, 0
    for sign, size, name in re.findall(r"(− )?(\d?)([a-z])", facts["sum"]):
        arrow, times = Vector(*facts["arrows"][name]), int(size or 1) * (-1 if sign else 1)
        dx, dy = (times * place for place in arrow.tip) if tips else arrow.parts
        x, y = x + dx, y + dy
    return [[x, y]]


def _with_sum(rng: Draw, level: Level) -> Posed:
    names, possible = rng.shuffled(LETTERS[: level.arrows]), _components(level.longest)
    factors = (1, -1) if level.arrows < 4 else (1, -1, 2, -2, 3, -3)
    times = {name: rng.choice(factors) for name in names[-level.terms :]}
    times[min(times)] = abs(times[min(times)])
    words = exact_sum(*((factor, name) for name, factor in times.items()))
    parts = [*(rng.choice(possible) for _ in names[1:]), rng.decide(possible)]
    return Posed(scattered(rng, level.size, names, parts), {"sum": Told(times, words)})


@vectors.task(
    asking(
        "What are the components of $sum, with x to the right and y up?",
        "Write $sum as a pair of components: squares to the right, then squares up.",
        "Find the vector $sum. Right and up are positive.",
        answer="the list [x, y] of its components",
        annotation="each arrow in that expression, without its letter",
        example=[[3, -2], [-7, 5], [0, 11]],
    ),
    sample=_with_sum,
    levels=LEVELS,
    shortcuts=[
        Shortcut("the arrows as drawn", partial(_misread, tips=False), ceiling=0.01),
        Shortcut("the places of the tips", partial(_misread, tips=True), ceiling=0.01),
    ],
    families=["direct_retrieval", "aggregation"],
)
def combination(paper: Vectors, sum: Mapping[str, int]) -> Found:
    """Find the components of a sum of multiples of vectors."""
    steps, x, y = [], 0, 0
    for name, times in sorted(sum.items()):
        dx, dy = paper.arrows[name].parts
        x, y = x + times * dx, y + times * dy
        scaled = f", so {exact_sum((times, name))} = {_pair((times * dx, times * dy))}"
        text = f"{name} = {_pair((dx, dy))}{scaled if times != 1 else ''}."
        steps.append(Step(text, paper.arrow(name)))
    steps.append(Step(f"Together they make {_pair((x, y))}."))
    return Found(Answer("integer_list", [x, y]), SetOf(BoxOf, map(paper.arrow, sorted(sum))), steps)


def _skew(one: Pair, other: Pair, relation: str) -> int:
    """Zero if they are so related."""
    (a, b), (c, d) = one, other
    return a * c + b * d if relation == "perpendicular" else a * d - b * c


def _nearly(one: Pair, other: Pair, relation: str) -> bool:
    """Whether they are so related to within 15°."""
    sine = abs(_skew(one, other, relation)) / math.hypot(*one) / math.hypot(*other)
    return sine < math.sin(math.radians(15))


def _parts_in(facts: Mapping[str, Any]) -> dict[str, Pair]:
    return {name: Vector(*ends).parts for name, ends in facts["arrows"].items()}


def _by_eye(facts: Mapping[str, Any]) -> list[list[str]]:
    arrows = _parts_in(facts)
    first = arrows.pop(facts["name"])
    return [[name for name, parts in arrows.items() if _nearly(first, parts, facts["relation"])]]


def _with_relation(rng: Draw, level: Level) -> Posed:
    """An arrow that is not so related is one square off, or is a mirror image of one that is."""
    names = rng.shuffled(LETTERS[: level.arrows])
    relation, possible = rng.choice(("parallel", "perpendicular")), _components(level.longest)
    steps = [(x, y) for x, y in possible if x and y and abs(x) != abs(y)]
    first = rng.choice([p for p in steps if math.gcd(*p) > 1 or level.longest < 5])
    fitting = [parts for parts in possible if not _skew(first, parts, relation)]
    near = [(x + dx, y + dy) for x, y in fitting for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    near += [mirrored for x, y in fitting for mirrored in ((-x, y), (y, x))]
    misses = [parts for parts in near if parts in possible and _skew(first, parts, relation)]
    close = [parts for parts in misses if _nearly(first, parts, relation)]
    forms = [[*map(rng.choice, (fitting, close, misses))] for _ in names[1:]]
    parts = [first, *hits_or_misses(rng, forms)]  # a close miss cannot be told by eye
    return Posed(scattered(rng, level.size, names, parts), {"relation": relation, "name": names[0]})


@vectors.task(
    asking(
        "Which other vectors, if any, are exactly $relation to vector $name, pointing either way?",
        "List the other arrows, if any, whose lines are exactly $relation to that of arrow $name.",
        "Whatever their length or sense, which others (if any) are exactly $relation to $name?",
        answer="the list of their letters (empty if there is none)",
        annotation="each of those arrows, without its letter",
        example=[["b"], ["a", "c"], ["c", "d", "f"]],
    ),
    sample=_with_relation,
    shortcuts=[Shortcut("judging by eye", _by_eye, ceiling=0.05)],
    levels=[level._replace(terms=0) for level in LEVELS],
    families=["filtering", "comparison", "spatial_relations"],
)
def parallel_or_perpendicular(paper: Vectors, relation: str, name: str) -> Found:
    """List the vectors that are parallel, or perpendicular, to a given one."""
    others = {letter: arrow.parts for letter, arrow in sorted(paper.arrows.items())}
    first = others.pop(name)
    kept = [letter for letter, parts in others.items() if not _skew(first, parts, relation)]
    test = "a multiple of it" if relation == "parallel" else "one whose dot product with it is 0"
    rule = f"Vector {name} is {_pair(first)}, and a {relation} vector is {test}."
    steps = [
        Step(rule, paper.arrow(name)),
        Step(f"The others are {_read(others)}.", *map(paper.arrow, others)),
        Step(f"Those that pass: {listed(kept)}.", *map(paper.arrow, kept)),
    ]
    return Found(Answer("label_set", kept), SetOf(BoxOf, map(paper.arrow, kept)), steps)


def _resultants(parts: Mapping[str, Pair], slack: int = 0) -> dict[str, tuple[str, str]]:
    """The vectors that two others add up to, to within so many squares, each with such a pair."""
    pairs = combinations(sorted(parts.items()), 2)
    sums = {(a, b): (x + dx, y + dy) for (a, (x, y)), (b, (dx, dy)) in pairs}
    return {
        name: pair
        for name in sorted(parts)
        for pair, total in sums.items()
        if math.dist(total, parts[name]) <= slack and name not in pair
    }


def _roughly(facts: Mapping[str, Any]) -> list[list[str]]:
    return [[*_resultants(_parts_in(facts), 1)]]


def _with_triangles(rng: Draw, level: Level) -> Vectors:
    """Most arrows are the sum of two before them, or one square off."""
    possible = _components(level.longest)

    def chained() -> dict[str, Pair]:
        parts = rng.sample(possible, 2)
        while len(parts) < level.arrows:
            slip = rng.choice(((0, 0), (0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)))
            x, y = map(sum, zip(*rng.sample(parts, 2), slip, strict=True))
            new = (x, y) if rng.below(6) else rng.choice(possible)
            parts += [new] if new in possible and new not in parts else []
        return dict(zip(rng.shuffled(LETTERS[: level.arrows]), parts, strict=True))

    def outcome(parts: Mapping[str, Pair]) -> list[str] | None:
        exact = [*_resultants(parts)]
        return exact if level.arrows // 5 < len(exact) < len(_resultants(parts, 1)) else None

    parts = redrawn(rng, chained, outcome)
    return scattered(rng, level.size, [*parts], [*parts.values()])


@vectors.task(
    asking(
        "Which vectors are exactly the sum of two different others?",
        "List each arrow that is exactly the resultant of two of the other arrows.",
        "Two different arrows are slid, without turning, to lie tip to tail. Which of the arrows "
        "can be equalled exactly by the journey along such a pair?",
        answer="the list of their letters",
        annotation="each of those arrows, without its letter",
        example=[["b"], ["a", "c"], ["c", "d", "f"]],
    ),
    sample=_with_triangles,
    levels=[Level(4, 3, (11, 8)), *(level._replace(terms=0) for level in LEVELS[1:])],
    shortcuts=[Shortcut("judging by eye", _roughly, ceiling=0.01)],
    families=["matching", "aggregation", "filtering"],
)
def resultants(paper: Vectors) -> Found:
    """List the vectors that are the sum of two others."""
    parts = {name: arrow.parts for name, arrow in sorted(paper.arrows.items())}
    found, steps = _resultants(parts), [Step(f"The vectors are {_read(parts)}.", paper.arrow())]
    for name, pair in found.items():
        text = f"{' + '.join(pair)} = {_pair(parts[name])}, which is {name}."
        steps.append(Step(text, *map(paper.arrow, (*pair, name))))
    steps.append(Step(f"No pair adds up to any other, so that leaves {listed(found)}."))
    return Found(Answer("label_set", [*found]), SetOf(BoxOf, map(paper.arrow, found)), steps)
