"""Questions about box plots and violin plots."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Entities,
    Entity,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
)
from scenes.charts.box_plot import (
    LEVELS,
    BoxPlot,
    Level,
    Shaper,
    Summary,
    any_box,
    near_fence,
    random_boxes,
    read_boxes,
    regrouped,
    valued,
    violin,
)
from scenes.charts.studies import ranking
from scenes.meaning.search import greatest, misleading, tuned, until, varied

BOXES = [
    "The picture shows box plots whose whiskers reach the least and greatest values. Each of a "
    "group's five values lies $precision.",
    "In these box plots the whiskers end at the minimum and the maximum. Those, the quartiles and "
    "the medians each lie $precision.",
    "Each box plot marks a group's minimum, quartiles, median and maximum, every one $precision.",
]
VIOLINS = [
    "The picture shows violin plots. The thick bar across each inner box is the median.",
    "Each violin's width shows how common a value is, and its thick crossbar marks the median.",
    "In these violin plots, the heavy line across each narrow box is that group's median.",
]
LETTER_LIST = {
    "answer": ["the list of their letters, which may be empty", "their letters, as a list (or [])"],
    "annotation": ["the whole plot of each of those groups, from end to end"],
    "example": [["A", "C"], ["B"], ["A", "B", "C"]],
}
box_plot = SceneKind(
    "charts",
    "box_plot",
    reread=read_boxes,
    levels=LEVELS,
    prompts={"scene": BOXES},
    things={"**/group[*]/body": "box/boxes"},
)


def _groups(facts: Mapping[str, Any]) -> dict[str, Summary]:
    return {letter: Summary(**group) for letter, group in facts["groups"].items()}


def _widest(groups: Mapping[str, Summary]) -> list[str]:
    return greatest({letter: group.most - group.least for letter, group in groups.items()})


def _with_rank(rng: Draw, level: Level) -> Posed:
    """The boxes down to that rank differ by a step each, and the rest are nearly as long."""
    steps, plot = level.grid.steps, random_boxes(rng, level, any_box)
    longest = round(0.45 * steps) - rng.below(2)
    lengths = [longest - i for i in range(level.place + 1)]
    lengths += [max(2, lengths[-1] - rng.integer(1, 3)) for _ in range(len(lengths), level.groups)]

    def draw() -> dict[str, Summary]:
        return {str(i): valued(plot, any_box(rng, level, iqr)) for i, iqr in enumerate(lengths, 1)}

    boxes = until(draw, misleading(rng, lambda _: str(level.place), _widest, level.groups))
    winner, order = boxes.pop(str(level.place)), rng.shuffled(boxes.values())
    order.insert(rng.decide(range(level.groups)), winner)
    plot = replace(plot, groups=dict(zip(plot.groups, order, strict=True)))
    return Posed(plot, {"place": Told(level.place, ranking(level.place, "largest"))})


@box_plot.task(
    asking(
        "Which group has the $place interquartile range?",
        "Find each group's upper quartile minus its lower quartile. Whose is the $place?",
        "For which group is the spread of the middle half of the data the $place?",
        annotation=["that group's whole plot, whiskers included"],
    ),
    sample=_with_rank,
    shortcuts=[Shortcut("the widest range", lambda facts: _widest(_groups(facts)), ceiling=0.14)],
    families=["formula_evaluation", "ranking"],
)
def iqr_rank(plot: BoxPlot, place: int) -> Found:
    """Name the group whose interquartile range has a given rank."""
    groups = plot.groups.items()
    boxes = listed(f"{group.lower} to {group.upper} for {letter}" for letter, group in groups)
    ranges = [Entity(letter, group.iqr, plot.group(letter), letter) for letter, group in groups]
    found = Entities(ranges, "box", "their lengths, the interquartile ranges").ranked(place)
    return found.after(Step(f"The boxes run from {boxes}."))


def _holding(plot: BoxPlot, named: str) -> list[str]:
    median = plot.groups[named].median
    others = ((letter, group) for letter, group in plot.groups.items() if letter != named)
    return [letter for letter, group in others if group.lower < median < group.upper]


def _with_reference(rng: Draw, level: Level) -> Posed:
    plot, change = random_boxes(rng, level, any_box), partial(regrouped, rng, level, any_box)
    named = rng.choice([*plot.groups])
    among = range(level.groups // 7, level.groups - level.groups // 4)
    plot = tuned(rng, plot, change, lambda plot: len(_holding(plot, named)), among)
    return Posed(plot, {"named": named})


@box_plot.task(
    asking(
        "For how many other groups does the median of $named lie strictly between their lower and "
        "upper quartiles?",
        "Extend the median line of $named across the plot. How many other groups' boxes does it "
        "cut? Running along the end of a box does not count.",
        "Apart from $named, how many groups have a lower quartile below the median of $named and "
        "an upper quartile above it? Equal values do not count.",
        annotation=["the whole plot of each group that you counted, whiskers included"],
    ),
    sample=_with_reference,
    families=["direct_retrieval", "comparison", "counting"],
)
def boxes_holding_median(plot: BoxPlot, named: str) -> Found:
    """Count the boxes that another group's median passes through."""
    median = plot.groups[named].median
    boxes = [
        Entity(letter, (group.lower, group.upper), plot.group(letter))
        for letter, group in plot.groups.items()
        if letter != named
    ]
    return (
        Entities(boxes, "box", "the other groups' quartiles, in turn")
        .where(lambda ends: ends[0] < median, f"start below {median}")
        .where(lambda ends: ends[1] > median, f"also end above {median}")
        .count()
        .after(Step(f"The median of {named} is {median}.", plot.group(named)))
    )


def _passing(groups: Mapping[str, Summary], test: Callable[[Summary], bool]) -> list[str]:
    return [letter for letter, group in groups.items() if test(group)]


def _shaped(shaper: Shaper, answer: Callable[[Any], Any], rng: Draw, level: Level) -> BoxPlot:
    plot, change = random_boxes(rng, level, shaper), partial(regrouped, rng, level, shaper)
    return varied(rng, plot, change, lambda plot: answer(plot.groups))


def _those(plot: BoxPlot, test: Callable[[Summary], bool], why: Callable[[Summary], str]) -> Found:
    letters = _passing(plot.groups, test)
    steps = [
        Step(f"{letter}: {why(group)}, so {'yes' if test(group) else 'no'}.", plot.group(letter))
        for letter, group in plot.groups.items()
    ]
    steps.append(Step(f"The groups are: {listed(letters)}."))
    return Found(Answer("label_set", letters), SetOf(BoxOf, map(plot.group, letters)), steps)


def _has_outlier(group: Summary) -> bool:
    return group.longer_whisker > 1.5 * group.iqr


def _long_whiskers(facts: Mapping[str, Any]) -> list[list[str]]:
    return [_passing(_groups(facts), lambda group: group.longer_whisker > group.iqr)]


@box_plot.task(
    asking(
        "An outlier lies more than 1.5 interquartile ranges beyond the nearer quartile. Which "
        "groups contain an outlier?",
        "Which groups have a value below Q1 − 1.5 × IQR or above Q3 + 1.5 × IQR?",
        "A group's fences are 1.5 times its interquartile range beyond the ends of its box. In "
        "which groups does some value lie outside the fences?",
        **LETTER_LIST,
    ),
    sample=partial(_shaped, near_fence, partial(_passing, test=_has_outlier)),
    shortcuts=[Shortcut("a whisker longer than its box", _long_whiskers, ceiling=0.04)],
    families=["formula_evaluation", "comparison", "filtering"],
)
def groups_with_outliers(plot: BoxPlot) -> Found:
    """List the groups with a value beyond Tukey's fences."""

    def why(group: Summary) -> str:
        reach = f"1.5 × ({group.upper} − {group.lower}) = {1.5 * group.iqr:g}"
        return f"{reach}, and the longer whisker is {group.longer_whisker} long"

    return _those(plot, _has_outlier, why)


def _peaks_high(group: Summary) -> bool:
    return group.peak > group.median


def _high_bulges(groups: Mapping[str, Summary]) -> list[list[str]]:
    return [_passing(groups, lambda group: 2 * group.peak > group.least + group.most)]


def _violins(rng: Draw, level: Level) -> BoxPlot:
    answer = misleading(rng, partial(_passing, test=_peaks_high), _high_bulges, 2**level.groups)
    return _shaped(violin, answer, rng, level)


@box_plot.task(
    {"scene": VIOLINS}
    | asking(
        "Which violins are at their widest at a value greater than their own median?",
        "In which groups is the mode, where the violin is widest, greater than the median?",
        "Find the widest bulge of each violin. For which groups is it at a greater value than the "
        "group's median?",
        **LETTER_LIST,
    ),
    sample=_violins,
    shortcuts=[Shortcut("widest in its upper half", lambda f: _high_bulges(_groups(f)), 0.03)],
    families=["comparison", "filtering"],
)
def mode_above_median(plot: BoxPlot) -> Found:
    """List the violins that are widest above their medians."""

    def why(group: Summary) -> str:
        return f"widest near {group.peak:.0f}, with a median of {group.median}"

    return _those(plot, _peaks_high, why)


def _skews_up(group: Summary) -> bool:
    return group.upper - group.median > group.median - group.lower


def _high_tails(facts: Mapping[str, Any]) -> list[list[str]]:
    return [_passing(_groups(facts), lambda box: box.most - box.upper > box.lower - box.least)]


@box_plot.task(
    asking(
        "A group is positively skewed if Q3 − median exceeds median − Q1. Which groups are?",
        "Which groups skew positively, with the median nearer the lower quartile than the upper?",
        "For which groups is Bowley's skewness, (Q3 + Q1 − 2 × median) / IQR, above zero?",
        **LETTER_LIST,
    ),
    sample=partial(_shaped, any_box, partial(_passing, test=_skews_up)),
    shortcuts=[Shortcut("the longer whisker", _high_tails, ceiling=0.03)],
    families=["formula_evaluation", "comparison", "filtering"],
)
def positively_skewed(plot: BoxPlot) -> Found:
    """List the groups whose medians are nearer their lower quartiles."""
    halves = "its box reaches {} above the median and {} below".format
    return _those(
        plot, _skews_up, lambda box: halves(box.upper - box.median, box.median - box.lower)
    )


def _clear_below(plot: BoxPlot) -> dict[str, int]:
    ends = sorted(box.upper for box in plot.groups.values())
    return {letter: bisect_left(ends, box.lower) for letter, box in plot.groups.items()}


def _spread_out(rng: Draw, level: Level) -> BoxPlot:
    plot, change = random_boxes(rng, level, any_box), partial(regrouped, rng, level, any_box)
    among = range(level.groups // 4, 3 * level.groups // 2)
    return tuned(rng, plot, change, lambda plot: sum(_clear_below(plot).values()), among)


@box_plot.task(
    asking(
        "How many pairs of groups have boxes with no value in common, not even an end?",
        "In how many pairs of groups is one's upper quartile strictly below the other's lower?",
        "Count the pairs of groups whose interquartile boxes neither overlap nor touch in value.",
        answer="the number of such pairs, counting each once",
        annotation="the whole plot of each group that is the higher of such a pair",
    ),
    sample=_spread_out,
    families=["comparison", "counting", "aggregation"],
)
def separated_pairs(plot: BoxPlot) -> Found:
    """Count the pairs of groups whose boxes do not overlap."""
    boxes = [Entity(k, count, plot.group(k), k) for k, count in _clear_below(plot).items()]
    return Entities(boxes, "box", "off how many boxes end below the start of each").above(0).total()
