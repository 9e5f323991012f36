"""Questions about thin outlines that cross."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, islice
from string import ascii_uppercase
from typing import Any

import numpy as np
import shapely

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed, plural
from scenegraph import Point
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, redrawn
from scenes.perception.outlines import (
    MARK,
    Heap,
    Level,
    Outlines,
    dot_role,
    outline_role,
    read_outlines,
)
from scenes.perception.splicing import Splice, Splicer, lone_point
from scenes.reading.projection import BoxOf, CenterOf, SetOf

SCENE = [
    "The picture shows closed outlines drawn across one another. Where two cross, each carries "
    "straight on.",
    "Several shapes overlap here, and only their outlines are drawn. No outline turns aside at a "
    "crossing.",
    "Here is a tangle of closed outlines. Each runs straight through its crossings with others.",
]
PLAIN, MIXED = ("circle", "polygon"), ("circle", "oval", "polygon", "blob")
ALIKE = ("oval", "blob", "blob", "blob")
LEVELS = [
    Level(6, (580, 440), PLAIN),
    Level(8, (640, 480), PLAIN),
    Level(10, (720, 540), MIXED),
    Level(12, (780, 560), MIXED),
    Level(14, (800, 580), MIXED),
    Level(20, (940, 700), MIXED),
    Level(28, (1040, 780), ALIKE),
    Level(38, (1140, 850), ALIKE, spliced=True),
    Level(50, (1240, 920), ALIKE, spliced=True),
    Level(66, (1320, 970), ALIKE, spliced=True),
]
LOOPS = {
    "simple": [
        "None crosses itself.",
        "Each is the edge of one shape.",
        "No outline has a crossing with itself.",
    ],
    "spliced": [
        "An outline may wander far and cross itself. Lines that only come close are not joined.",
        "Some are long, and cross themselves. Where two lines bend apart, they do not meet.",
        "One outline may loop over itself many times. A near miss is not a crossing.",
    ],
}
NAMES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
outlines = SceneKind(
    "perception",
    "outlines",
    reread=read_outlines,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/outline[*]": "outline", "**/drawing/lines": "tangle of outlines"},
)


def _levels(*counts: int) -> list[Level]:
    return [row._replace(most=most) for most, row in zip(counts, LEVELS, strict=True)]


def boxed(indices: Sequence[int]) -> SetOf:
    return SetOf(BoxOf, map(outline_role, indices))


def _spliced(rng: Draw, level: Level, most: int, pick: Callable[[range], int]) -> Outlines:
    """`pick` chooses how many splices to make, up to `most`. The ink tells nothing of that."""
    splices, least = list[Splice](), level.most // 3
    while len(splices) < least + 3:
        splicer = Splicer((figure := Heap(rng, level).filled(level.most)).rings)
        splices = [*islice(splicer.splices(rng), most)]
    return replace(figure, rings=splicer.loops(splices[: pick(range(least, len(splices) + 1))]))


def _heaped(rng: Draw, level: Level) -> Posed:
    if level.spliced:
        figure = _spliced(rng, level, 2 * level.most // 3, rng.decide)
        return Posed(figure, prompt_keys={"loops": "spliced"})
    figure = Heap(rng, level).filled(rng.decide(range(level.most // 2, level.most + 1)))
    return Posed(figure, prompt_keys={"loops": "simple"})


@outlines.task(
    asking(
        "How many outlines are there?",
        "Count the closed outlines, not the pieces into which they cut the page.",
        "Trace each outline once round. How many separate outlines do you find?",
        loops=LOOPS,
        answer="that number",
        annotation="the box of each outline",
        example=[5, 12, 19, 27],
    ),
    sample=_heaped,
    families=["counting", "topology"],
)
def outline_count(figure: Outlines) -> Found:
    """Count the closed outlines in a tangle."""
    corners = shapely.get_num_coordinates(figure.rings) - 1
    names = [NAMES.get(number, "smooth loop") for number in corners.tolist()]
    steps, indices = [], range(len(names))
    for name, alike in groupby(sorted(indices, key=names.__getitem__), names.__getitem__):
        roles = [*map(outline_role, alike)]
        steps.append(Step(f"Tracing the lines finds {plural(len(roles), name)}.", *roles))
    steps.append(Step(f"That is {len(names)} outlines in all."))
    return Found(Answer("integer", len(names)), boxed(indices), steps)


@deciding
def _with_long_loop(rng: Draw, level: Level) -> Variants:
    figure = _spliced(rng, level, level.most // 3 + 3, max)
    for index in np.argsort(-shapely.length(figure.rings))[: 3 + level.most // 30].tolist():
        if point := lone_point(rng, figure.rings, index):
            marked = replace(figure, dots={MARK: point})
            yield len(figure.crossing(index)), Posed(marked, prompt_keys={"loops": "spliced"})


def _with_crossers(rng: Draw, level: Level) -> Any:
    if level.spliced:
        return _with_long_loop(rng, level)
    heap, others = Heap(rng, level), 1 + 2 * level.most // 3
    shapely.prepare(marked := heap.add_marked(0.3))
    if rng.below(8):  # so that halving the number of crossings seldom gives the answer
        heap.add_weaving()
    crossers = rng.decide(range(max(1, others // 3), 3 * others // 4 + 1))
    while len(heap.rings) <= crossers:
        heap.add(marked.intersects, scale=0.8)
    while len(heap.rings) <= others:
        heap.add(lambda ring: not marked.intersects(ring), scale=0.7)
    return Posed(heap.filled(0), prompt_keys={"loops": "simple"})


@outlines.task(
    asking(
        "One outline passes through the dot. How many different outlines, itself aside, cross it?",
        "Follow the outline with the dot on it once round. How many other outlines do you meet? "
        "Count each just once.",
        "How many of the other outlines cut the one that bears the dot? Count each once.",
        loops=LOOPS,
        answer="that number",
        annotation="the box of each outline that crosses it",
        example=[2, 6, 11, 15],
    ),
    sample=_with_crossers,
    shortcuts=[Shortcut("half of its crossings", lambda facts: [facts["crossings"] // 2], 0.12)],
    families=["counting", "topology", "filtering"],
)
def crossing_outlines(figure: Outlines) -> Found:
    """Count the different outlines that cross a marked one."""
    others = figure.crossing(marked := figure.marked)
    points = shapely.intersection(figure.rings[marked], [figure.rings[other] for other in others])
    tally = Counter(shapely.get_num_geometries(points).tolist())
    crossings = sum(tally.elements())
    shares = listed(f"{plural(tally[n], 'outline')} met {n} times" for n in sorted(tally))
    steps = [
        Step(f"Once round from the dot, others cross {crossings} times.", outline_role(marked)),
        Step(f"Tracing the lines that cross gives {shares}.", *map(outline_role, others)),
        Step(f"So it is crossed by {plural(len(others), 'outline')}.", dot_role(MARK)),
    ]
    facts = {"crossings": crossings}
    return Found(Answer("integer", len(others)), boxed(others), steps, facts=facts)


def _boxes_round(point: Point, boxes: Sequence[Sequence[float]]) -> int:
    x, y = point
    return sum(x0 < x < x1 and y0 < y < y1 for x0, y0, x1, y1 in boxes)


def _by_boxes(facts: Facts) -> list[list[int]]:
    return [[_boxes_round(point, facts["boxes"]) for point in facts["dots"].values()]]


@deciding
def _with_dots(rng: Draw, level: Level) -> Variants:
    heap, labels, spots = Heap(rng, level), ascii_uppercase[: 1 + level.most // 4], list[Point]()
    # The dots go where the larger outlines overlap, and the smaller ones then leave room for them.
    larger, points = heap.filled(2 + level.most // 3), heap.spacing.clearings(rng, 3 * level.most)
    depths = dict(zip(points, larger.enclosing(points).sum(axis=1).tolist(), strict=True))
    for point in sorted(points, key=lambda point: rng.uniform(0, 1.9) - depths[point]):
        if len(spots) < len(labels) and all(math.dist(point, spot) > 70 for spot in spots):
            spots.append(point)
            heap.spacing.reserve(point)
    bare = heap.filled(level.most - 2)
    depths = dict(zip(spots, bare.enclosing(spots).sum(axis=1).tolist(), strict=True))
    # One dot at least is a near miss: within an outline's box, and yet outside the outline.
    boxes = bare.notes().facts["boxes"]
    if len(spots) == len(labels) and any(_boxes_round(p, boxes) > depths[p] for p in spots):
        for _ in range(3):
            dots = dict(zip(labels, rng.shuffled(spots), strict=True))
            yield tuple(depths[point] for point in dots.values()), replace(bare, dots=dots)


@outlines.task(
    asking(
        "For each lettered dot, in alphabetical order, how many outlines enclose it?",
        "Inside how many of the shapes does each lettered dot lie? Take the dots in order from A.",
        "Count the outlines that go round dot A, and then do the same for each later letter.",
        answer="a list of those counts, in alphabetical order",
        annotation="the middle of each lettered dot",
        example=[[1, 2], [3, 0, 2], [2, 4, 1, 3]],
    ),
    sample=_with_dots,
    shortcuts=[Shortcut("the outlines' bounding boxes", _by_boxes, 0.02)],
    families=["counting", "spatial_relations", "topology"],
)
def enclosing_counts(figure: Outlines) -> Found:
    """Count the outlines that enclose each of several dots."""
    labels, counts, steps = sorted(figure.dots), [], []
    for label, row in zip(labels, figure.enclosing([figure.dots[k] for k in labels]), strict=True):
        around = [outline_role(index) for index, inside in enumerate(row) if inside]
        text = f"A line from {label} to the edge crosses {plural(len(around), 'outline')}"
        steps.append(Step(f"{text} an odd number of times.", dot_role(label), *around))
        counts.append(len(around))
    steps.append(Step(f"Just those enclose a dot, so the counts are {listed(counts)}."))
    return Found(Answer("integer_list", counts), SetOf(CenterOf, map(dot_role, labels)), steps)


def _pieces(figure: Outlines) -> int:
    """The faces within the marked outline."""
    shapely.prepare(inside := shapely.Polygon(figure.rings[figure.marked]))
    lines = shapely.multilinestrings([ring for ring in figure.rings if inside.intersects(ring)])
    faces = shapely.get_parts(shapely.polygonize([shapely.node(lines)]))
    return int(shapely.contains(inside, shapely.point_on_surface(faces)).sum())


def _cut_up(rng: Draw, level: Level) -> Outlines:
    def draw() -> Outlines:
        (heap := Heap(rng, level)).add_marked(0.36)
        return heap.filled(level.most)

    return redrawn(rng, draw, _pieces)


@outlines.task(
    asking(
        "Into how many pieces do the other lines divide the inside of the outline with the dot?",
        "The shape whose edge bears the dot is cut out, and then cut along every line within it. "
        "How many pieces are there, large and small?",
        "Count the separate areas, however small, that lie within the outline that has the dot.",
        answer="that number",
        annotation="the box of the outline with the dot",
        example=[3, 7, 18, 46],
    ),
    sample=_cut_up,
    levels=_levels(4, 5, 6, 7, 9, 11, 14, 19, 30, 56),
    shortcuts=[Shortcut("a piece for each outline", lambda facts: [len(facts["boxes"])], 0.15)],
    families=["topology", "counting"],
)
def pieces_inside(figure: Outlines) -> Found:
    """Count the pieces into which other outlines cut a marked one."""
    role, count = outline_role(figure.marked), _pieces(figure)
    steps = [
        Step("Trace the outline once round from the dot, and ignore all that is outside it.", role),
        Step(f"Ticking off each area within it, without crossing a line, takes {count} ticks."),
    ]
    return Found(Answer("integer", count), BoxOf(role), steps)


def _with_some_held(rng: Draw, level: Level) -> Outlines:
    def draw() -> Outlines:
        (heap := Heap(rng, level)).filled(1 + level.most // 3)
        while len(heap.rings) < level.most:
            heap.add(scale=0.5)
        return heap.filled(0)

    return redrawn(rng, draw, lambda figure: sum(map(bool, figure.holders())) or None)


@outlines.task(
    asking(
        "How many outlines lie wholly inside at least one other, without crossing that one?",
        "An outline is trapped if some one other goes right round it without meeting it, whatever "
        "else crosses it. How many are trapped?",
        "If each outline were filled in as a shape, how many would be covered completely by some "
        "single other shape?",
        answer="that number",
        annotation="the box of each of those outlines",
        example=[2, 4, 7, 13],
    ),
    sample=_with_some_held,
    levels=_levels(6, 8, 9, 11, 12, 14, 17, 22, 34, 76),
    shortcuts=[Shortcut("a middle inside another", lambda facts: [facts["middles_inside"]], 0.1)],
    families=["spatial_relations", "filtering", "counting"],
)
def enclosed_outlines(figure: Outlines) -> Found:
    """Count the outlines that lie wholly within another."""
    holders = figure.holders()
    held = [index for index, around in enumerate(holders) if around]
    steps: list[Step] = []
    for outer, alike in groupby(sorted(held, key=holders.__getitem__), lambda i: holders[i][0]):
        roles = [*map(outline_role, alike)]
        text = f"{'Another' if steps else 'One'} goes right round {plural(len(roles), 'outline')}."
        steps.append(Step(text, outline_role(outer), *roles))
    steps.append(Step(f"No other lies wholly within an outline, so the count is {len(held)}."))
    middles = shapely.get_coordinates(shapely.centroid(figure.rings)).tolist()
    facts = {"middles_inside": int((figure.enclosing(middles).sum(axis=1) > 1).sum())}
    return Found(Answer("integer", len(held)), boxed(held), steps, facts=facts)
