"""Questions about contour maps."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

import shapely

from graticule import Draw, Found, Posed, SceneKind, Shortcut, Step, asking
from graticule_catalogue.charts._counts import worked
from scenes.charts.contours import (
    LEVELS,
    ContourMap,
    Level,
    enclosing,
    landscape,
    lettered_points,
    mapped,
    read_contours,
)
from scenes.charts.terrain import Loop, Survey
from scenes.meaning.search import misleading, redrawn, until
from scenes.meaning.words import added, listed, plural
from scenes.reading.evidence import Shown

SCENE = [
    "On this contour map, heights are in metres. The ground rises into every closed contour, "
    "except one with short inward ticks, into which it falls.",
    "The map shows height contours, in metres. A loop with small ticks on its inside is a "
    "depression, with lower ground within; any other loop has higher ground within.",
    "This is a topographic map, with heights in metres. Entering a plain contour loop is going "
    "uphill, and entering one that has inward ticks is going downhill.",
]
INTERVALS = (5, 10, 20, 25)
contours = SceneKind(
    "charts", "contours", reread=read_contours, levels=LEVELS, prompts={"scene": SCENE}
)


def _floors(chart: ContourMap) -> list[int]:
    return [spot.floor for spot in chart.points.values()]


def _lettered(answer: Callable[[ContourMap], Any], walked: bool, rng: Draw, level: Level) -> Posed:
    loops, step = landscape(rng, level), rng.choice(INTERVALS)
    heights = range(step * rng.integer(2, 28), 1000, step)

    def draw() -> ContourMap:
        points = lettered_points(rng, level, loops, walked=walked)
        return mapped(level, loops, heights, points, walked=walked)

    return Posed(redrawn(rng, draw, lambda chart: answer(chart) or None))


def _nearest(chart: ContourMap) -> list[list[int]]:
    spots = (shapely.Point(spot.at) for spot in chart.points.values())
    return [[min(chart.contours, key=lambda c: c.area.exterior.distance(s)).height for s in spots]]


def _on_slopes(rng: Draw, level: Level) -> Posed:
    chart = _lettered(misleading(rng, _floors, _nearest, 100), False, rng, level).figure
    return Posed(chart, facts={"nearest_contours": _nearest(chart)})


@contours.task(
    asking(
        "For each lettered dot, in alphabetical order, give its height rounded down to a multiple "
        "of the contour interval.",
        "Each lettered dot lies between two contour heights, one interval apart. List the lower of "
        "the two for every dot, in alphabetical order.",
        "What is the greatest multiple of the contour interval that is below the height of each "
        "lettered dot? Take the dots in alphabetical order.",
        answer="the list of those heights in metres, as whole numbers",
        annotation="each lettered dot",
        example=[[120, 80], [35, 50, 45], [300, 275, 350, 325]],
    ),
    sample=_on_slopes,
    shortcuts=[Shortcut("the nearest contour", lambda facts: facts["nearest_contours"], 0.01)],
    families=["topology", "counting", "direct_retrieval"],
)
def point_heights(chart: ContourMap) -> Found:
    """Bracket the height of each point, by counting contours from a numbered one."""
    base = chart.contours[0].height
    outermost = f"The outermost contours are at {base} m, and the interval is {chart.interval} m."
    steps = [Step(outermost, "**/height[0]", "**/interval")]
    for letter, spot in chart.points.items():
        around = enclosing(chart.contours, spot.at)
        lines = listed(f"{line.height}{' (ticked)' if line.hollow else ''}" for line in around)
        between = f"between {spot.floor} and {spot.floor + chart.interval}"
        steps.append(Step(f"{letter} is within {lines}, so it is {between}.", chart.point(letter)))
    return worked(_floors(chart), map(chart.point, chart.points), *steps, dots=True)


def _climbs(chart: ContourMap) -> list[tuple[int, int]]:
    """How many contours each leg of the walk crosses going up, and going down."""
    survey, climbs = Survey([line.area for line in chart.contours]), []
    for start, end in pairwise(spot.at for spot in chart.points.values()):
        crossed, ups = survey.crossed(start, end), 0
        for i, count in Counter(crossed).items():
            line = chart.contours[i]
            starts_low = bool(shapely.contains_xy(line.area, *start)) == line.hollow
            ups += (count + starts_low) // 2  # the crossings of one loop go up and down by turns
        climbs.append((ups, len(crossed) - ups))
    return climbs


def _ascent(chart: ContourMap) -> int:
    return sum(up for up, _ in _climbs(chart))


def _rises_between_dots(facts: Mapping[str, Any]) -> list[int]:
    floors = pairwise(floor for floor, *_ in facts["points"].values())
    return [sum(max(0, after - before) for before, after in floors) // facts["interval"]]


@contours.task(
    asking(
        "A walker follows the straight legs between the dots, in alphabetical order from A. How "
        "many times does the walker cross a contour going uphill?",
        "Follow the marked route from A to its end. Count every crossing of a contour line at "
        "which the route is climbing.",
        "The straight lines show a walk that starts at A. At how many of its crossings with "
        "contours is it going up?",
        answer="the number of uphill crossings",
        annotation="each lettered dot of the route",
        example=[2, 5, 9, 16],
    ),
    sample=partial(_lettered, _ascent, True),
    shortcuts=[Shortcut("the rises from dot to dot", _rises_between_dots, ceiling=0.07)],
    families=["topology", "counting"],
)
def uphill_crossings(chart: ContourMap) -> Found:
    """Count the contours that a walk crosses going up."""
    steps, total = [], _ascent(chart)
    for (one, other), (up, down) in zip(pairwise(chart.points), _climbs(chart), strict=True):
        leg = f"From {one} to {other}, it crosses {plural(up, 'contour')} up and {down} down."
        steps.append(Step(leg, chart.point(one), chart.point(other)))
    steps.append(Step(f"That makes {total} uphill crossings.", "**/walk"))
    return worked(total, map(chart.point, chart.points), *steps, dots=True)


def _flooded(rng: Draw, level: Level) -> Posed:
    """The heights are set so that the limit falls where a chosen number of areas are left."""
    step = rng.choice(INTERVALS)
    limit = step * rng.integer(12, 30)

    def shores(loops: list[Loop]) -> dict[int, int]:
        """For each number of areas that is worth counting, a height that has so many."""
        counts = Counter(loop.height for loop in loops if loop.height and not loop.hollow)
        return {counts[h]: h for h in rng.shuffled(counts) if counts[h] > level.hills // 6}

    loops = until(lambda: landscape(rng, level), lambda drawn: len(shores(drawn)) > 1)
    depths = shores(loops)
    heights = range(limit - step * depths[rng.decide([*depths])], 1000, step)
    return Posed(mapped(level, loops, heights), {"limit": limit})


def _most_loops(facts: Mapping[str, Any]) -> list[int]:
    return [max(Counter(height for height, *_ in facts["contours"]).values())]


@contours.task(
    asking(
        "How many separate areas of the map are higher than $limit m?",
        "If everything below $limit m were under water, how many islands would there be?",
        "Cloud fills the map up to a height of $limit m. How many separate patches of ground stand "
        "above it?",
        answer="the number of separate areas",
        annotation="the outer contour of each of those areas",
        example=[1, 2, 4, 7],
    ),
    sample=_flooded,
    shortcuts=[Shortcut("the most loops at any height", _most_loops, ceiling=0.22)],
    families=["topology", "filtering", "counting"],
)
def count_islands(chart: ContourMap, limit: int) -> Found:
    """Count the separate areas above a height."""
    base, lines = chart.contours[0].height, enumerate(chart.contours)
    shores = [chart.contour(i) for i, line in lines if line.height == limit and not line.hollow]
    inward = plural((limit - base) // chart.interval, "contour")
    steps = [
        Step(f"The outermost contours are at {base} m.", "**/height[0]"),
        Step(f"At {chart.interval} m each, {limit} m is {inward} further in.", "**/interval"),
        Step(f"Each plain loop at {limit} m rings one area, which makes {len(shores)}.", *shores),
    ]
    return worked(len(shores), shores, *steps).adding(evidence=[Shown(tuple(shores), share=0.5)])


def _barriers(chart: ContourMap) -> list[tuple[int, int]]:
    """From each dot to the next, how many loops must be left, and how many entered."""
    spots = chart.points.values()
    around = [{id(line) for line in enclosing(chart.contours, spot.at)} for spot in spots]
    return [(len(here - there), len(there - here)) for here, there in pairwise(around)]


def _by_heights(facts: Mapping[str, Any]) -> list[int]:
    floors = pairwise(floor for floor, *_ in facts["points"].values())
    return [sum(abs(after - before) for before, after in floors) // facts["interval"]]


def _toured(rng: Draw, level: Level) -> Posed:
    def crossings(chart: ContourMap) -> int:
        return sum(left + entered for left, entered in _barriers(chart))

    answer = misleading(
        rng, crossings, lambda drawn: _by_heights(drawn.notes().facts), 4 * level.points
    )
    return _lettered(answer, False, rng, level)


@contours.task(
    asking(
        "A walker starts at A and visits the lettered dots in alphabetical order, by any route "
        "however winding. What is the least possible number of contour crossings?",
        "Plan a path from A through the lettered dots, in alphabetical order, that crosses contour "
        "lines as few times as it can. It may bend freely. How many crossings does it make?",
        "For each lettered dot and the next in the alphabet, find the fewest contours that any "
        "path between them, straight or not, must cross. What is the total?",
        answer="that number of crossings",
        annotation="each lettered dot",
        example=[3, 6, 14, 35],
    ),
    sample=_toured,
    shortcuts=[Shortcut("the differences in height", _by_heights, ceiling=0.05)],
    families=["topology", "counting", "aggregation"],
)
def fewest_crossings(chart: ContourMap) -> Found:
    """Find the fewest contours that a free route through some points must cross."""
    steps, legs = [Step("A loop must be crossed only if it holds just one end of a leg.")], []
    for (one, other), (left, entered) in zip(pairwise(chart.points), _barriers(chart), strict=True):
        leg = f"From {one} to {other}, leave {plural(left, 'loop')} and enter {entered}."
        steps.append(Step(leg, chart.point(one), chart.point(other)))
        legs.append(left + entered)
    steps.append(Step(f"The crossings come to {added(legs, sum(legs))}."))
    return worked(sum(legs), map(chart.point, chart.points), *steps, dots=True)
