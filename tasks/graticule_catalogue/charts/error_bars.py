"""Questions about the intervals that error bars show."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from graticule import Draw, Entities, Entity, Found, Posed, SceneKind, Shortcut, Step, Told, asking
from graticule_catalogue.charts._counts import count_places, tally, worked
from scenes.charts.chart import HEIGHTS, PRECISIONS
from scenes.charts.error_bars import (
    LEVELS,
    ErrorBars,
    Interval,
    Level,
    estimates,
    reaching,
    read_error_bars,
    spanning,
)
from scenes.charts.studies import NAMES, passing, ranking, trend
from scenes.meaning.search import greatest, misleading, redrawn, until
from scenes.meaning.words import listed, plural

SCENE = [
    "The plot shows estimates with error bars, grouped by $place. Each bar spans an interval from "
    "cap to cap, and every cap lies $precision.",
    "Each marker in this plot has an error bar, whose two caps are the ends of its interval and "
    "lie $precision. The bars for one $place stand side by side.",
    "In this figure, every series has an interval at each $place, drawn as a capped error bar. "
    "Each interval ends $precision.",
]
error_bars = SceneKind(
    "charts",
    "error_bars",
    reread=read_error_bars,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/bar[*]": "error bar"},
)


def _posed(plot: ErrorBars, level: Level, **given: Any) -> Posed:
    return Posed(plot, given, prompt_fields={"precision": PRECISIONS[level.grid]})


def _unreached(pairs: Iterable[Sequence[Interval]]) -> int:
    """In how many pairs neither marker is within the other's interval."""
    return sum(a.high < b.estimate and a.estimate < b.low for a, b in map(sorted, pairs))


def _by_markers(facts: Mapping[str, Any]) -> list[int]:
    return [_unreached(zip(*(facts["series"][facts[n]] for n in ("first", "second")), strict=True))]


def _nearly_touching(rng: Draw, level: Level) -> Posed:
    """Where any intervals overlap, two do so without reaching each other's markers."""
    names, fork = rng.sample(NAMES, level.series), rng.fork("pairs")
    first, second = rng.sample(names, 2)
    meetings, gaps = trend(rng, level.places, HEIGHTS[5:-6]), passing(rng, level.places)

    def pair(meeting: int, apart: bool) -> list[Interval]:
        start = meeting + fork.integer(1, level.near) * (1 if apart else -1)
        return fork.shuffled([reaching(fork, meeting, -1), reaching(fork, start, 1)])

    least = min(sum(gaps) + 1, level.places)
    pairs = until(lambda: [*map(pair, meetings, gaps)], lambda bars: _unreached(bars) >= least)
    lines = dict(zip((first, second), zip(*pairs, strict=True), strict=True))
    return _posed(estimates(rng, level, names, lines), level, first=first, second=second)


@error_bars.task(
    asking(
        "At how many of the ${place}s do the intervals of $first and $second not overlap at all?",
        "Count the ${place}s at which the interval of $first shares no value with that of $second.",
        "Compare the error bars of $first and $second at each $place. How often is there a gap "
        "between their intervals?",
    ),
    sample=_nearly_touching,
    shortcuts=[Shortcut("markers outside the other's bar", _by_markers, ceiling=0.13)],
    families=["comparison", "counting"],
)
def count_separate(plot: ErrorBars, first: str, second: str) -> Found:
    """Count the places at which two series' intervals do not overlap."""
    return count_places(plot, first, second, Interval.is_clear_of, "do not overlap")


def _unequal(rng: Draw, level: Level) -> Posed:
    """The one asked for has a width of its own; the rest may tie."""
    names, count = rng.sample(NAMES, level.series), level.places
    name, rank = rng.choice(names), rng.integer(1 + count // 9, 1 + count // 4)
    width, near = rng.integer(5, 8), level.near
    widths = [width + rng.integer(near, near + 1) for _ in range(rank - 1)]
    widths += (width - rng.integer(near, max(near, 3)) for _ in range(count - rank))
    widths = rng.shuffled(widths)
    widths.insert(asked := rng.decide(range(count)), width)
    fork, on_top = rng.fork("line"), not rng.below(count)

    def is_fair(line: list[Interval]) -> bool:
        """Left to itself, a wide bar would too often reach highest."""
        highest = greatest({j: bar.high for j, bar in enumerate(line)})
        return highest == [asked] if on_top else asked not in highest

    line = until(
        lambda: [spanning(fork, low := fork.choice(HEIGHTS[:-w]), low + w) for w in widths],
        is_fair,
    )
    told = Told(rank, ranking(rank, "widest"))
    return _posed(estimates(rng, level, names, {name: line}), level, name=name, rank=told)


def _by_upper_end(facts: Mapping[str, Any]) -> list[int]:
    highs = (high for _, _, high in facts["series"][facts["name"]])
    return greatest(dict(zip(map(int, facts["places"]), highs, strict=True)))


@error_bars.task(
    asking(
        "At which $place does $name have its $rank interval? Any ties take a rank each.",
        "Put the intervals of $name in order of width, listing equal ones one after another. At "
        "which $place is the $rank?",
        "Of the error bars of $name, which $place has the $rank, from cap to cap? Any ties "
        "take a rank each.",
        answer="that $place, as the number on its axis",
        annotation="that error bar",
        example=[5, 10, 15, 20],
    ),
    sample=_unequal,
    shortcuts=[Shortcut("the greatest upper end", _by_upper_end, ceiling=0.15)],
    families=["formula_evaluation", "ranking"],
)
def rank_by_width(plot: ErrorBars, name: str, rank: int) -> Found:
    """Name the place at which a series' interval has a given rank by width."""
    line = plot.series[name]
    bars = [Entity(j, bar.width, plot.point(name, j), plot.places[j]) for j, bar in enumerate(line)]
    widths = Entities(bars, "error bar", f"the widths of {name}", name_type="integer")
    wanted = sorted((bar.width for bar in line), reverse=True)[rank - 1]
    wider = plural(sum(bar.width > wanted for bar in line), "wider bar")
    return widths.where(lambda width: width == wanted, f"come next after {wider}").only()


def _round_a_value(rng: Draw, level: Level) -> Posed:
    names, total = rng.sample(NAMES, level.series), level.series * level.places
    value, bars = rng.integer(7, 13), []
    for holds in passing(rng, total, range(total // 7, total - total // 7 + 1)):
        way, offset = rng.choice((1, -1)), rng.integer(1, level.near)
        if holds:
            bars.append(reaching(rng, value - way * offset, way, max(3, offset + 1)))
        else:
            bars.append(reaching(rng, value + way * offset, way))
    plot = estimates(rng, level, names, {n: bars[i :: len(names)] for i, n in enumerate(names)})
    return _posed(plot, level, value=value * plot.scale.last // 20)


@error_bars.task(
    asking(
        "Over all the series, how many of the intervals contain the value $value?",
        "Count the error bars, of every series, that reach both below and above $value.",
        "A reference line is to be drawn at the value $value. How many error bars in all would it "
        "pass through?",
    ),
    sample=_round_a_value,
    families=["filtering", "counting"],
)
def count_containing(plot: ErrorBars, value: int) -> Found:
    """Count the intervals that contain a value."""
    steps, roles = [], []
    for name, line in plot.series.items():
        held = [j for j, bar in enumerate(line) if bar.low < value < bar.high]
        markers = [plot.point(name, j) for j in held]
        where = listed(f"{plot.when(j)} ({line[j]})" for j in held)
        steps.append(Step(f"Of the bars of {name}, these contain {value}: {where}.", *markers))
        roles += markers
    return tally("error bar", roles, *steps)


def _runs(line: Sequence[Interval]) -> dict[int, tuple[int, int]]:
    """Where each run starts, and the least and greatest value that all its intervals hold."""
    start, shared = 0, {0: (line[0].low, line[0].high)}
    for j, bar in enumerate(line):
        low, high = max(shared[start][0], bar.low), min(shared[start][1], bar.high)
        if low > high:
            start, low, high = j, bar.low, bar.high
        shared[start] = low, high
    return shared


def _jumps(line: Sequence[Interval]) -> list[int]:
    return [j for j, (last, bar) in enumerate(pairwise(line), 1) if bar.is_clear_of(last)]


def _by_neighbours(facts: Mapping[str, Any]) -> list[list[int]]:
    line = [Interval(*bar) for bar in facts["series"][facts["name"]]]
    return [[int(facts["places"][j]) for j in _jumps(line)]]


def _drifting(rng: Draw, level: Level) -> Posed:
    names = rng.sample(NAMES, level.series)
    name = rng.choice(names)

    def starts(line: Sequence[Interval]) -> list[int] | None:
        return [*_runs(line)][1:] or None

    def draw() -> list[Interval]:
        return [reaching(rng, rng.integer(7, 13), rng.choice((1, -1))) for _ in range(level.places)]

    line = redrawn(
        rng, draw, misleading(rng, starts, lambda drawn: [_jumps(drawn)], 2**level.places)
    )
    return _posed(estimates(rng, level, names, {name: line}), level, name=name)


@error_bars.task(
    asking(
        "Split the intervals of $name into runs, in order of $place. A run goes on for as long as "
        "some one value lies in all its intervals, ends included. At which ${place}s does a new "
        "run start, after the first?",
        "From its first $place, fit $name with a constant that stays within every error bar, caps "
        "included, for as long as any constant can. At the bar where none can, start afresh, and "
        "so on. At which ${place}s do you start afresh?",
        "Take the bars of $name by increasing $place, keeping the range that is common to all so "
        "far (a single value is enough). Whenever a bar misses that range, reset the range to that "
        "bar. At which ${place}s is it reset?",
        answer="the list of those ${place}s, as numbers in increasing order",
        annotation="the error bar of $name at each of those ${place}s",
        example=[[15], [10, 20], [15, 25]],
    ),
    sample=_drifting,
    levels=[level._replace(places=level.places + 2 * (level.series == 2)) for level in LEVELS],
    shortcuts=[Shortcut("each bar against the last alone", _by_neighbours, ceiling=0.03)],
    families=["comparison", "state_update"],
)
def change_points(plot: ErrorBars, name: str) -> Found:
    """List the places at which a series stops being consistent with one constant value."""
    line, runs = plot.series[name], _runs(plot.series[name])
    steps = [Step(f"In order, the intervals of {name} are {listed(line)}.", plot.point(name))]
    for last, j in pairwise(runs):
        shared = "{} to {}".format(*runs[last])
        text = f"From {plot.when(last)} they share {shared}, until {plot.when(j)} ({line[j]})."
        steps.append(Step(text, plot.point(name, j)))
    _, *starts = runs
    places = [int(plot.places[j]) for j in starts]
    steps.append(Step(f"That run lasts to the end, so new ones start at {listed(places)}."))
    return worked(places, (plot.point(name, j) for j in starts), *steps)
