"""Questions about radar charts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import eq
from typing import Any

from graticule import (
    CenterOf,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
)
from graticule_catalogue.charts._counts import despite, worked
from scenes.charts.chart import Chart
from scenes.charts.radar import LEVELS, Level, Radar, read_radar, scored
from scenes.charts.studies import NAMES, Line, Versus, passing, ranking
from scenes.meaning.search import greatest, in_place, redrawn, until
from scenes.meaning.words import added, listed, ordinal

SCENE = [
    "The radar chart scores several models on a number of criteria. Scores grow outwards, and "
    "every marker lies exactly on a ring.",
    "In this radar chart, each spoke is a criterion and each outline a model. All scores lie "
    "exactly on the evenly spaced rings.",
    "Look at the spider chart, which has one spoke for each criterion. Each model's markers sit "
    "exactly on rings, with higher scores further out.",
]
radar = SceneKind("charts", "radar", reread=read_radar, levels=LEVELS, prompts={"scene": SCENE})


def _placed(rng: Draw, level: Level) -> Posed:
    """Where the model misses the rank, it misses by one place."""
    names, spokes = rng.sample(NAMES, level.series), []
    asked = rng.below(level.series)
    rank = rng.integer(1 + level.series // 4, (level.series + 1) // 2)
    misses = [other for other in (rank - 1, rank + 1) if 1 <= other <= level.series]
    for j, holds in enumerate(passing(rng, level.criteria)):
        fork = rng.fork("spoke", j)
        heights = sorted(fork.sample(level.heights, level.series), reverse=True)
        height = heights.pop((rank if holds else fork.choice(misses)) - 1)
        others = fork.shuffled(heights)
        spokes.append([*others[:asked], height, *others[asked:]])
    told = Told(rank, ranking(rank, "highest"))
    return Posed(scored(rng, level, names, spokes), {"name": names[asked], "rank": told})


@radar.task(
    asking(
        "On how many criteria does $name have the $rank score?",
        "Rank the models on each spoke. On how many spokes is $name the $rank?",
        "Count the criteria for which the $rank score is that of $name.",
    ),
    sample=_placed,
    families=["ranking", "counting"],
)
def count_ranked(chart: Radar, name: str, rank: int) -> Found:
    """Count the criteria on which a series has a given rank."""
    markers = []
    for j, score in enumerate(chart.series[name]):
        place = 1 + sum(line[j] > score for line in chart.series.values())
        markers.append(Entity(j, ordinal(place), chart.point(name, j), chart.places[j]))
    called = f"the place of {name} on each spoke, counting from the outside"
    spokes = Entities(markers, f"marker of {name}", called, mark=CenterOf)
    return spokes.where(lambda place: place == ordinal(rank), f"are {ordinal(rank)}").count()


def _gaps(rng: Draw, level: Level) -> Posed:
    names, heights, spokes = rng.sample(NAMES, level.series), level.heights, []
    pair = rng.sample(names, 2)
    widest = rng.integer(3, max(3, len(heights) - 3))
    winner = rng.decide(range(level.criteria))
    for j in range(level.criteria):
        fork = rng.fork("spoke", j)
        gap = widest if j == winner else max(1, widest - fork.integer(1, level.near))
        low = fork.choice(heights[:-gap])
        scores = dict(zip(pair, fork.shuffled((low, low + gap)), strict=True))
        free = fork.shuffled(height for height in heights if height not in scores.values())
        spokes.append([scores.get(name) or free.pop() for name in names])
    return Posed(scored(rng, level, names, spokes), {"first": pair[0], "second": pair[1]})


@radar.task(
    asking(
        "On which criterion do the scores of $first and $second differ most, in either direction?",
        "Find the spoke on which $first and $second are furthest apart. Which criterion is it?",
        "For which criterion is the absolute difference between $first and $second greatest?",
        annotation="that criterion's label",
        example=["Weight", "Noise", "Style"],
    ),
    sample=_gaps,
    families=["formula_evaluation", "ranking"],
)
def widest_gap(chart: Radar, first: str, second: str) -> Found:
    """Name the criterion on which two series differ most."""
    pairs = [*map(Versus, chart.series[first], chart.series[second])]
    gaps = [
        Entity(j, abs(one - other), chart.criterion(j), chart.places[j])
        for j, (one, other) in enumerate(pairs)
    ]
    scores = f"Clockwise from the top, {first} against {second} is {'; '.join(map(str, pairs))}."
    read = Step(scores, chart.point(first), chart.point(second))
    return Entities(gaps, "criterion", "off the differences").largest().after(read)


def _totals(spokes: Sequence[Line]) -> list[int]:
    return [*map(sum, zip(*spokes, strict=True))]


def _evened(rng: Draw, level: Level) -> list[list[int]]:
    """Spokes are drawn again until the totals are close, and one of them leads."""

    def fault(spokes: Sequence[Line]) -> int:
        best, second, *_ = totals = sorted(_totals(spokes), reverse=True)
        return max(0, best - totals[-1] - level.near - 1) + (best == second)

    spokes = [rng.sample(level.heights, level.series) for _ in range(level.criteria)]
    while left := fault(spokes):
        trial = [*spokes]
        trial[rng.below(level.criteria)] = rng.sample(level.heights, level.series)
        spokes = trial if fault(trial) <= left else spokes
    return spokes


def _close_totals(rng: Draw, level: Level) -> Posed:
    leads_too = rng.uniform() < 0.9 / level.series

    def is_fair(spokes: Sequence[Line]) -> bool:
        """Left to itself, the winner would too often be the one most often outermost."""
        totals, leads = _totals(spokes), Counter(spoke.index(max(spoke)) for spoke in spokes)
        winner, leaders = totals.index(max(totals)), greatest(leads)
        return leaders == [winner] if leads_too else winner not in leaders

    names, spokes = rng.sample(NAMES, level.series), until(lambda: _evened(rng, level), is_fair)
    totals, winner = _totals(spokes), rng.decide(range(level.series))
    leader = totals.index(max(totals))
    for spoke in spokes:
        spoke[winner], spoke[leader] = spoke[leader], spoke[winner]
    return Posed(scored(rng, level, names, spokes))


def _most_often_outermost(facts: Mapping[str, Any]) -> list[str]:
    best = [*map(max, zip(*facts["series"].values(), strict=True))]
    return greatest({name: sum(map(eq, line, best)) for name, line in facts["series"].items()})


@radar.task(
    asking(
        "Which model has the greatest total score over all the criteria?",
        "Add up each model's scores. Which model comes out on top?",
        "If every criterion counts equally, which model has the best mean score?",
        annotation="that model's name in the legend",
        example=["Nova", "Orion", "Pike"],
    ),
    sample=_close_totals,
    shortcuts=[Shortcut("the one most often outermost", _most_often_outermost, ceiling=0.25)],
    families=["aggregation", "ranking"],
)
def best_total(chart: Radar) -> Found:
    """Name the series whose scores add up to most."""
    lines = chart.series.items()
    sums = (Step(f"{name}: {added(line, sum(line))}.", chart.point(name)) for name, line in lines)
    totals = [Entity(name, sum(line), Chart.name(i), name) for i, (name, line) in enumerate(lines)]
    return Entities(totals, "model", "off the totals").largest().after(*sums)


def _pair_totals(series: Mapping[str, Line]) -> dict[tuple[str, str], int]:
    return {(a, b): sum(map(max, series[a], series[b])) for a, b in combinations(series, 2)}


def _two_best(facts: Mapping[str, Any]) -> list[int]:
    return [sum(map(max, *sorted(facts["series"].values(), key=sum)[-2:]))]


def _with_best_pair(rng: Draw, level: Level) -> Radar:
    names = rng.sample(NAMES, level.series)

    def draw() -> Radar:
        spokes = [rng.sample(level.heights, level.series) for _ in range(level.criteria)]
        return scored(rng, level, names, spokes)

    def best(chart: Radar) -> int | None:
        totals = _pair_totals(chart.series)
        return max(totals.values()) if in_place(totals) else None

    chart: Radar = redrawn(rng, draw, despite(rng, best, _two_best, 20))
    return chart


@radar.task(
    asking(
        "Two models are to be chosen, and on each criterion the better of their two scores counts. "
        "What is the greatest total, over all the criteria, that a pair can reach?",
        "A pair of models scores the higher of its two values on every spoke. What do the best "
        "pair's scores add up to?",
        "You may keep any two models, and use whichever scores more for each criterion. What is "
        "the highest total score that you can get?",
        answer="that total, as a number with no unit",
        annotation="the names of those two models in the legend",
        example=[21, 48, 95, 310],
    ),
    sample=_with_best_pair,
    levels=[Level(3, 4, 6, 4), *LEVELS[1:]],
    shortcuts=[Shortcut("the two best totals", _two_best, ceiling=0.04)],
    families=["comparison", "aggregation", "ranking"],
)
def best_pair(chart: Radar) -> Found:
    """Find the greatest total of two series that cover each other's weaknesses."""
    totals, steps = _pair_totals(chart.series), []
    for name, line in chart.series.items():
        steps.append(Step(f"Clockwise from the top, {name} is {listed(line)}.", chart.point(name)))
    pair = max(totals, key=totals.__getitem__)
    names = [Chart.name([*chart.series].index(name)) for name in pair]
    sums = listed(f"{total} for {one} with {other}" for (one, other), total in totals.items())
    steps.append(Step(f"The better scores on each spoke add up to {sums}."))
    steps.append(Step(f"The best pair is {listed(pair)}, with {totals[pair]}.", *names))
    return worked(totals[pair], names, *steps)
