"""The heights of a line chart's points. No two series ever share one."""

from collections.abc import Sequence

from scenes import Rng
from tasks.charts.plotting import HEIGHTS

Line = list[int]


def wander(rng: Rng, count: int, others: Sequence[Line], through: tuple[int, int] | None) -> Line:
    """A walk that keeps clear of other lines, outwards from an index and its height if given."""
    origin, height = through or (0, rng.choice(HEIGHTS))
    line = [height] * count
    for i in (*range(origin, count), *range(origin - 1, -1, -1)):
        if i != origin:
            height = line[i - 1 if i > origin else i + 1] + rng.integer(-5, 5)
        line[i] = clear(height, [other[i] for other in others])
    return line


def clear(height: int, taken: Sequence[int]) -> int:
    """The nearest height that leaves a whole step free on each side of those taken."""
    free = (h for h in HEIGHTS if all(abs(h - other) > 1 for other in taken))
    return min(free, key=lambda h: abs(h - height))


def stepping(rng: Rng, sizes: Sequence[int]) -> Line:
    """A walk with steps of these sizes, up to nine, which turns back where it must."""
    line = [rng.choice(HEIGHTS)]
    for size in sizes:
        step = size * rng.choice((-1, 1))
        line.append(line[-1] + (step if line[-1] + step in HEIGHTS else -step))
    return line


def apart(rng: Rng, gaps: Sequence[int]) -> list[Line]:
    """Two lines that drift together, the first above the second by each of the gaps."""
    middle, first = rng.integer(5, 15), []
    for gap in gaps:
        lowest, highest = HEIGHTS[0] + max(gap, 0), HEIGHTS[-1] + min(gap, 0)
        first.append(min(max(middle + gap // 2, lowest), highest))
        middle = first[-1] - gap // 2 + rng.integer(-4, 4)
    return [first, [height - gap for height, gap in zip(first, gaps, strict=True)]]
