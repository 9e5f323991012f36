"""Questions that range over the panels of one figure."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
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
)
from graticule_catalogue.charts._counts import worked
from scenes.charts.panels import HEIGHTS, LEVELS, Level, Panels, read_panels, setting
from scenes.charts.studies import Line, completed, ranking, trend
from scenes.meaning.search import greatest, redrawn, until
from scenes.meaning.words import listed, plural
from scenes.style.rng import Rng

SCENE = [
    "The lettered panels of this figure share one legend, but their vertical scales may differ. "
    "Every marker is centred on a grid line.",
    "One legend serves all the panels of this figure. Read each panel by its own vertical axis; "
    "all values lie exactly on grid lines.",
    "This figure plots the same series in several lettered panels, each with its own axis. Each "
    "marker lies exactly on a grid line.",
]
panels = SceneKind("charts", "panels", reread=read_panels, levels=LEVELS, prompts={"scene": SCENE})


def _above(one: Line, other: Line) -> list[bool]:
    return [a > b for a, b in zip(one, other, strict=True)]


def _ordered(rng: Rng, above: Sequence[bool]) -> tuple[Line, Line]:
    """Two lines that keep near each other, of which the first is above where it is told to be."""
    middles = trend(rng, len(above), HEIGHTS[2:-2])
    pairs = [(middle - rng.below(3), middle + rng.integer(1, 2)) for middle in middles]
    sides = [*zip(pairs, above, strict=True)]
    return [pair[up] for pair, up in sides], [pair[not up] for pair, up in sides]


def _majorities(rng: Draw, level: Level) -> Posed:
    chart, count, fixed = setting(rng, level), level.places, {}
    first, second = rng.sample(chart.names, 2)
    # The empty set is left out, since it is awkward to give as an answer.
    won = rng.decide(range(1, 2 ** len(chart.steps)))
    for i, letter in enumerate(chart.steps):
        fork = rng.fork("pair", letter)
        most = count // 2 + 1 + (fork.below(2) if level.columns < 3 else 0)
        most, ends_ahead = min(most, count - 1), bool(fork.below(2))  # whoever wins the panel
        ahead = [
            *(turn < most - ends_ahead for turn in fork.shuffled(range(count - 1))),
            ends_ahead,
        ]
        above = [leads == bool(won >> i & 1) for leads in ahead]
        fixed[letter] = dict(zip((first, second), _ordered(fork, above), strict=True))
    return Posed(chart.figure(rng, fixed), {"first": first, "second": second})


def _above_at_the_end(facts: Mapping[str, Any]) -> list[list[str]]:
    lines = {letter: panel["series"] for letter, panel in facts["panels"].items()}
    return [
        [
            k
            for k, series in lines.items()
            if series[facts["first"]][-1] > series[facts["second"]][-1]
        ]
    ]


@panels.task(
    asking(
        "In which panels is $first above $second at more than half of the plotted ${place}s?",
        "List every panel in which $first exceeds $second at a majority of the plotted ${place}s.",
        "Compare $first with $second at each plotted $place. In which panels is $first the higher "
        "more often than not?",
        answer="the list of those panels' letters",
        annotation="the letter that heads each of those panels",
        example=[["A"], ["B"], ["A", "B"], ["B", "C", "D"]],
    ),
    sample=_majorities,
    shortcuts=[Shortcut("the order at the last place", _above_at_the_end, ceiling=0.1)],
    families=["comparison", "counting", "filtering"],
)
def panels_won(figure: Panels, first: str, second: str) -> Found:
    """List the panels in which one series is mostly above another."""
    count, steps, won = len(figure.places), [], []
    for letter, panel in figure.panels.items():
        above = _above(panel.series[first], panel.series[second])
        roles = [figure.point(letter, first, j) for j in range(count) if above[j]]
        steps.append(Step(f"In {letter}, {first} is above at {len(roles)} of {count}.", *roles))
        if 2 * len(roles) > count:
            won.append(letter)
    marks = SetOf(BoxOf, map(figure.letter, won))
    return Found(Answer("label_set", won), marks, [*steps, Step(f"Over half: {listed(won)}.")])


def _crossing(rng: Draw, level: Level) -> Posed:
    chart, gaps, fixed = setting(rng, level), level.places - 1, {}
    first, second = rng.sample(chart.names, 2)
    order = rng.shuffled((letter, j) for letter in chart.steps for j in range(gaps))
    crossed = {*order[: rng.decide(range(len(order) // 8, max(4, len(order) // 2) + 1))]}
    for letter in chart.steps:
        fork = rng.fork("pair", letter)
        above = [bool(fork.below(2))]
        for j in range(gaps):
            above.append(above[-1] != ((letter, j) in crossed))
        fixed[letter] = dict(zip((first, second), _ordered(fork, above), strict=True))
    return Posed(chart.figure(rng, fixed), {"first": first, "second": second})


@panels.task(
    asking(
        "How many times do the lines of $first and $second cross each other, in all the panels "
        "together?",
        "Count the crossings between the line of $first and the line of $second over every panel.",
        "In each panel, count how often $first and $second change order from one plotted $place to "
        "the next. What is the total for the figure?",
        answer="the total number of crossings",
        annotation="the marker of $first just after each crossing (an empty list if there is none)",
        example=[1, 3, 8, 14],
    ),
    sample=_crossing,
    families=["spatial_relations", "counting", "aggregation"],
)
def count_crossings(figure: Panels, first: str, second: str) -> Found:
    """Count the crossings of two series over all the panels."""
    steps, after = [], []
    for letter, panel in figure.panels.items():
        orders = pairwise(_above(panel.series[first], panel.series[second]))
        roles = [figure.point(letter, first, j) for j, (a, b) in enumerate(orders, 1) if a != b]
        steps.append(Step(f"In {letter}, they cross {plural(len(roles), 'time')}.", *roles))
        after += roles
    return worked(len(after), after, *steps, Step(f"That makes {len(after)} in all."), dots=True)


def _rising(rng: Draw, level: Level) -> Posed:
    """Each rival rises by as nearly as much as its own grid allows."""
    chart, fixed = setting(rng, level), {}
    name, winner = rng.choice(chart.names), rng.decide([*chart.steps])
    finest = min(chart.steps.values())
    best = chart.steps[winner] * -(-rng.integer(5, 8) * finest // chart.steps[winner])
    for letter, step in chart.steps.items():
        fork = rng.fork("rise", letter)
        rise = min(best // step if letter == winner else (best - 1) // step, len(HEIGHTS) - 1)
        start = fork.choice(HEIGHTS[: len(HEIGHTS) - rise])
        fixed[letter] = {name: trend(fork, level.places, HEIGHTS, ends=(start, start + rise))}
    return Posed(chart.figure(rng, fixed), {"name": name})


def _steepest(facts: Mapping[str, Any]) -> list[str]:
    lines = {
        k: (panel["series"][facts["name"]], panel["step"]) for k, panel in facts["panels"].items()
    }
    rises = {letter: (line[-1] - line[0]) // step for letter, (line, step) in lines.items()}
    return greatest(rises)


@panels.task(
    asking(
        "In which panel does $name increase most from the first plotted $place to the last, in "
        "the units of the axis?",
        "For each panel, subtract the first value of $name from its last. Which panel has the "
        "greatest difference?",
        "Which panel shows the largest rise in the value of $name between its first and last "
        "markers?",
        answer="that panel's letter",
        annotation="the letter that heads that panel",
    ),
    sample=_rising,
    levels=[level._replace(shared=False) for level in LEVELS],  # or the steepest would be right
    shortcuts=[Shortcut("the steepest line", _steepest, ceiling=0.25)],
    families=["formula_evaluation", "ranking"],
)
def greatest_rise(figure: Panels, name: str) -> Found:
    """Name the panel in which a series rises most, though the scales differ."""
    lines, last = figure.lines(name), len(figure.places) - 1
    rises = [Entity(k, line[-1] - line[0], figure.letter(k), k) for k, line in lines.items()]
    readings = (
        Step(
            f"In {letter}, {name} goes from {line[0]} to {line[-1]}.",
            *(figure.point(letter, name, j) for j in (0, last)),
        )
        for letter, line in lines.items()
    )
    return Entities(rises, "panel", "off the rises").largest().after(*readings)


def _summed(rng: Draw, level: Level) -> Posed:
    chart, count = setting(rng, level), max(1, level.places - 5)
    names, first = rng.sample(chart.names, 1 + count // 10), rng.integer(0, level.places - count)
    span = range(first, first + count)

    def draw() -> Panels:
        lines = {letter: {names[0]: trend(rng, level.places, HEIGHTS)} for letter in chart.steps}
        return chart.figure(rng, lines)

    figure = redrawn(rng, draw, lambda figure: sum(e.value for e in _markers(figure, names, span)))
    run = f"from {figure.places[first]} to {figure.places[span[-1]]} inclusive"
    when = Told(span, f"each plotted {chart.study.place} {run}" if span[1:] else figure.when(first))
    return Posed(figure, {"names": Told(names, listed(names)), "when": when})


def _markers(figure: Panels, names: Sequence[str], span: range) -> list[Entity]:
    return [
        Entity((letter, name, j), panel.series[name][j], figure.point(letter, name, j), letter)
        for (letter, panel), name, j in product(figure.panels.items(), names, span)
    ]


@panels.task(
    asking(
        "What is the sum, over all the panels, of the values of $names at $when?",
        "In every panel, read $names at $when. Add up all the readings.",
        "Each panel shows $names at $when. Find the total of all those values.",
    ),
    sample=_summed,
    families=["direct_retrieval", "aggregation"],
)
def total_across(figure: Panels, names: Sequence[str], when: range) -> Found:
    """Total the values of one or two series at some places, over all the panels."""
    called = f"{listed(names)} on each panel's own scale"
    return Entities(_markers(figure, names, when), "marker", called, mark=CenterOf).total()


class Hop(NamedTuple):
    """In a panel: the series with a `rank` at the current place, or with rank 0, its peak."""

    letter: str
    rank: int
    place: str  # what the horizontal axis counts

    def __str__(self) -> str:
        if self.rank:
            series = f"the series that is {ranking(self.rank, 'highest')} at that {self.place}"
            return f"In panel {self.letter}, take {series}."
        return f"In panel {self.letter}, move to the {self.place} at which that series is highest."


def _hopped(hop: Hop, series: Mapping[str, Line], name: str, index: int) -> tuple[str, int]:
    if hop.rank:
        return sorted(series, key=lambda other: -series[other][index])[hop.rank - 1], index
    return name, series[name].index(max(series[name]))


def _trail(rng: Draw, level: Level) -> Posed:
    """Every panel is visited once, and the last one holds the answer."""
    chart, count, fixed = setting(rng, level), level.places, {}
    *letters, last = rng.shuffled(chart.steps)
    index = start = rng.below(count)
    name, hops = chart.names[0], list[Hop]()
    for i, letter in enumerate(letters):
        rank = 0 if i % 2 else rng.integer(1, level.series - 1)
        hops.append(Hop(letter, rank, chart.study.place))
        line = until(lambda: trend(rng, count, HEIGHTS), lambda line: line.count(max(line)) == 1)
        name = name if i % 2 else rng.choice(chart.names)
        fixed[letter] = completed(rng.fork("hop", letter), chart.names, {name: line}, HEIGHTS)
        name, index = _hopped(hops[-1], fixed[letter], name, index)
    line = trend(rng, count, HEIGHTS)
    line[index] = rng.decide(HEIGHTS)
    figure = chart.figure(rng, {**fixed, last: {name: line}})
    route = Told(hops, " ".join(map(str, hops)))
    return Posed(figure, {"start": Told(start, figure.when(start)), "hops": route, "last": last})


@panels.task(
    asking(
        "Start at $start. $hops In panel $last, what is the value of the series that you now have, "
        "at the $place that you have reached?",
        "Begin at $start. $hops Finally, read the series that you have, at the $place that you "
        "have, in panel $last.",
        "Follow these steps from $start. $hops What value does panel $last give for the series and "
        "the $place that you end with?",
        answer="that value, as a number with no unit",
        annotation="the marker that you read last",
        example=[12, 35, 60, 150],
    ),
    sample=_trail,
    families=["ranking", "state_update", "direct_retrieval"],
)
def follow_trail(figure: Panels, start: int, hops: Sequence[Hop], last: str) -> Found:
    """Carry a series and a place from panel to panel, and read the value that they lead to."""
    name, index, steps = "", start, []
    for hop in hops:
        name, index = _hopped(hop, figure.panels[hop.letter].series, name, index)
        does = f"is {ranking(hop.rank, 'highest')}" if hop.rank else "peaks"
        text = f"In {hop.letter}, {name} {does} at {figure.when(index)}."
        steps.append(Step(text, figure.point(hop.letter, name, index)))
    value, role = figure.lines(name)[last][index], figure.point(last, name, index)
    steps.append(Step(f"In {last}, {name} at {figure.when(index)} is {value}.", role))
    return Found(Answer("integer", value), CenterOf(role), steps)


def _drawdown(line: Line) -> int:
    return max(peak - value for peak, value in zip(accumulate(line, max), line, strict=True))


def _falling(rng: Draw, level: Level) -> Posed:
    chart = setting(rng, level)
    name = rng.choice(chart.names)
    lines = redrawn(
        rng,
        lambda: {letter: {name: trend(rng, level.places, HEIGHTS)} for letter in chart.steps},
        lambda lines: [_drawdown(own[name]) for own in lines.values()],
    )
    return Posed(chart.figure(rng, lines), {"name": name})


@panels.task(
    asking(
        "In each panel, find the greatest fall of $name from one plotted $place to any later one.",
        "For every panel, find the most that $name ever lies below its highest value so far.",
        "Panel by panel, how far does $name drop at most, from a marker to any further right?",
        answer="the list of those amounts, from panel A onwards (positive, or 0 if it never falls)",
        annotation="the letter that heads each panel in which $name falls",
        example=[[6, 15], [20, 0, 12, 9]],
    ),
    sample=_falling,
    families=["formula_evaluation", "comparison"],
)
def deepest_falls(figure: Panels, name: str) -> Found:
    """Give a series' greatest fall from a peak to a later trough, in each panel."""
    lines = figure.lines(name)
    drops = {letter: _drawdown(line) for letter, line in lines.items()}
    said = "In {}, {} reads {}, so its greatest fall is {}.".format
    steps = (Step(said(k, name, listed(lines[k]), drops[k]), figure.point(k, name)) for k in lines)
    return worked([*drops.values()], (figure.letter(k) for k in drops if drops[k]), *steps)
