"""Line charts to ask about. Lines are heights, and no two series ever share one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scenes.charts.chart import HEIGHTS, PRECISIONS, value_scale
from scenes.charts.line_chart import LineChart
from scenes.charts.studies import trend
from scenes.charts.subjects import periods, subject
from scenes.meaning.draw import Draw
from scenes.meaning.search import until
from scenes.style.rng import Rng

Line = list[int]


class Level(NamedTuple):
    lines: int
    points: int
    grid: str  # see `value_scale`
    lead: int  # of the greatest step or gap over the next, in twentieths of the axis
    clearance: int  # the least gap between two lines whose crossings are counted
    crossings: int = 5  # the most that they make

    def __str__(self) -> str:
        lines = f"{self.lines} series of {self.points} points"
        return f"{lines}, on a {self.grid} grid. Each value lies {PRECISIONS[self.grid]}."


LEVELS = (
    Level(1, 6, "full", lead=3, clearance=3),
    Level(2, 7, "sparse", lead=3, clearance=2),
    Level(2, 9, "sparse", lead=2, clearance=2),
    Level(3, 9, "coarse", lead=2, clearance=2),
    Level(3, 11, "coarse", lead=2, clearance=1),
    Level(4, 12, "coarse", lead=2, clearance=1, crossings=7),
    Level(4, 14, "coarse", lead=1, clearance=1, crossings=8),
    Level(4, 15, "wide", lead=1, clearance=1, crossings=10),
    Level(4, 16, "very wide", lead=1, clearance=1, crossings=11),
    Level(4, 18, "very wide", lead=1, clearance=1, crossings=13),
)
PAIR_LEVELS = (LEVELS[0]._replace(lines=2), *LEVELS[1:])


def charted(
    rng: Draw, level: Level, *given: Line, numbered: bool = False
) -> tuple[LineChart, dict[str, str]]:
    """A chart of some lines among wandering ones, and those lines' "first" and "second" names."""
    about, scale = subject(rng), value_scale(rng, level.grid)
    period, times = periods(rng, level.points, numbered=numbered)
    names, lines = rng.sample(about.names, level.lines), [*given]
    while len(lines) < level.lines:
        lines.append(trend(rng, level.points, HEIGHTS, lines, gap=2))
    values = (tuple(scale.last // 20 * height for height in line) for line in lines)
    chart = LineChart(
        times,
        dict(rng.shuffled(zip(names, values, strict=True))),
        scale,
        title=about.title if level.lines > 1 else f"{about.what}: {names[0]}",
        category_title=period,
        value_title=about.measure,
    )
    return chart, dict(zip(("first", "second"), names[: len(given)], strict=False))


def stepping(rng: Draw, level: Level) -> Line:
    """A walk with one greatest step, which touches its peak only as often as any other would."""
    sizes = _one_greatest(rng, level.points - 1, rng.integer(6, 8), level.lead, least=1)
    fork, steepest = rng.fork("walk"), sizes.index(max(sizes))

    def walk() -> Line:
        line = [fork.choice(HEIGHTS)]
        for size in sizes:
            step = size * fork.choice((-1, 1))
            line.append(line[-1] + (step if line[-1] + step in HEIGHTS else -step))
        return line

    at_peak = fork.below(level.points) < 2
    return until(walk, lambda line: (line.index(max(line)) - steepest in (0, 1)) == at_peak)


def crossing(rng: Draw, level: Level) -> list[Line]:
    """Two lines that cross any number of times, up to the level's most."""
    side, gaps = rng.choice((-1, 1)), Line()
    places = rng.shuffled(range(level.points - 1))[: rng.decide(range(level.crossings + 1))]
    for i in range(level.points):
        gaps.append(side * rng.integer(level.clearance, level.clearance + 3))
        side = -side if i in places else side
    return _apart(rng, gaps)


def parting(rng: Draw, level: Level) -> list[Line]:
    """Two lines with one widest gap, which holds their peak only as often as any other would.

    They may cross once, unless the grid is full.
    """
    sizes = _one_greatest(rng, level.points, rng.integer(7, 8), level.lead, least=2)
    side, turn = rng.choice((-1, 1)), 0 if level.grid == "full" else rng.integer(1, level.points)
    gaps = [size * (side if i < turn else -side) for i, size in enumerate(sizes)]
    fork, widest = rng.fork("drift"), sizes.index(max(sizes))
    at_peak = not fork.below(level.points)

    def is_fair(lines: list[Line]) -> bool:
        tops = [*map(max, *lines)]
        return (tops.index(max(tops)) == widest) == at_peak

    return until(lambda: _apart(fork, gaps), is_fair)


def _one_greatest(rng: Draw, count: int, greatest: int, lead: int, *, least: int) -> list[int]:
    """Sizes with one winner and a close runner-up."""
    others = range(least, greatest - lead + 1)  # dealt without replacement, so that few are equal
    pack = [*others] * math.ceil((count - 2) / len(others))
    sizes = rng.shuffled([greatest, greatest - lead, *rng.sample(pack, count - 2)])
    first = sizes.index(greatest)
    winner = rng.vary(first, range(count))
    sizes[first], sizes[winner] = sizes[winner], sizes[first]
    return sizes


def _apart(rng: Rng, gaps: Sequence[int]) -> list[Line]:
    """Two lines that drift together, the first above the second by each of the gaps."""
    middle, first = rng.integer(5, 15), Line()
    for gap in gaps:
        free = sorted((abs(h - middle - gap // 2), h) for h in HEIGHTS if h - gap in HEIGHTS)
        first.append(rng.choice(free[:8])[1])
        middle = first[-1] - gap // 2
    return [first, [height - gap for height, gap in zip(first, gaps, strict=True)]]
