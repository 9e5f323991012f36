"""The heights of a line chart's points. No two series ever share one."""

from collections.abc import Iterable, Sequence

from scenes import Rng
from scenes.charts.chart import HEIGHTS

Line = list[int]


def wander(rng: Rng, count: int, others: Sequence[Line], through: tuple[int, int] | None) -> Line:
    """A walk that keeps clear of other lines, outwards from an index and its height if given."""
    origin, height = through or (0, rng.choice(HEIGHTS))
    line = [height] * count
    for i in (*range(origin, count), *range(origin - 1, -1, -1)):
        if i != origin or not through:
            last = line[i - 1 if i > origin else i + 1]
            taken = {last, *(other[i] + step for other in others for step in (-1, 0, 1))}
            line[i] = _near(rng, last, (h for h in HEIGHTS if h not in taken))
    return line


def _near(rng: Rng, height: int, among: Iterable[int]) -> int:
    """One of the nearest heights, so that a line turns back from an edge of the plot."""
    return rng.choice(sorted(among, key=lambda h: abs(h - height))[:8])


def stepping(rng: Rng, sizes: Sequence[int]) -> Line:
    """A walk with steps of these sizes, up to nine, which turns back where it must."""
    line = [rng.choice(HEIGHTS)]
    for size in sizes:
        step = size * rng.choice((-1, 1))
        line.append(line[-1] + (step if line[-1] + step in HEIGHTS else -step))
    return line


def apart(rng: Rng, gaps: Sequence[int]) -> list[Line]:
    """Two lines that drift together, the first above the second by each of the gaps."""
    middle, first = rng.integer(5, 15), Line()
    for gap in gaps:
        first.append(_near(rng, middle + gap // 2, (h for h in HEIGHTS if h - gap in HEIGHTS)))
        middle = first[-1] - gap // 2
    return [first, [height - gap for height, gap in zip(first, gaps, strict=True)]]
