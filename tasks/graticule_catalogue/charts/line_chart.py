"""Questions about line charts. No phrasing names the subject or the scale, which would be hints."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import (
    AnchorOf,
    Answer,
    CenterOf,
    Choice,
    Draw,
    Found,
    NoAnswer,
    Posed,
    SceneKind,
    SegmentOf,
    SetOf,
    Shortcut,
    Shown,
    Step,
    Told,
    asking,
    listed,
)
from scenes.charts.chart import HEIGHTS, PRECISIONS
from scenes.charts.line_chart import LineChart, read_lines
from scenes.charts.studies import trend
from scenes.charts.subjects import SUBJECTS
from scenes.charts.walks import LEVELS, PAIR_LEVELS, Level, charted, crossing, parting, stepping
from scenes.meaning.search import in_place
from scenes.parts.axes import Axes
from scenes.parts.units import Number

SCENE = [
    "The picture shows a line chart.",
    "Look at the line chart.",
    "Use this line graph to answer the question.",
]
PERIOD = {
    "answer": ["that $period, as it is numbered on the horizontal axis"],
    "example": [2, 5, 2016, 2019],
}
line_chart = SceneKind(
    "charts",
    "line_chart",
    reread=read_lines,
    levels=LEVELS,
    prompts={"scene": SCENE, **PERIOD},
    params={"subject": Choice("What the chart is about.", tuple(SUBJECTS), free=True)},
    version=2,
    things={"**/point[*]": "data marker in the plot/data markers"},
)


def _greatest(sizes: Sequence[Number]) -> int:
    if (index := in_place(dict(enumerate(sizes)))) is None:
        raise NoAnswer(f"none of {listed(sizes)} is the greatest")
    return index


def _at_the_peak(facts: Mapping[str, Any], *, before: int = 0) -> list[int]:
    """Where the lines asked about are highest, and as many labels before."""
    lines = [facts["series"][facts[key]] for key in ("first", "second") if key in facts]
    tops = [max(values) for values in zip(*lines, strict=True)]
    peak = tops.index(max(tops))
    near = range(max(0, peak - before), min(peak + 1, len(tops) - before))
    return [int(facts["categories"][i]) for i in near]


def _one_point(rng: Draw, level: Level) -> Posed:
    index, line = rng.below(level.points), trend(rng, level.points, HEIGHTS)
    line[index] = rng.decide(HEIGHTS)
    chart, names = charted(rng, level, line)
    words = {"precision": PRECISIONS[level.grid]}
    return Posed(chart, {**names, "when": Told(index, chart.when(index))}, prompt_fields=words)


VALUE = asking(
    "What is the value for $first at $when?",
    "Read the line for $first at $when against the vertical axis.",
    "What value does the line for $first show for $when?",
    scene=[f"{opening} Every marker is centred $precision." for opening in SCENE],
    answer="that value, as a whole number with no unit",
    annotation="the centre of that marker",
    example=[7, 35, 120, 450],
)


@line_chart.task(VALUE, sample=_one_point, families=["direct_retrieval"])
def value(chart: LineChart, first: str, when: int) -> Found:
    """Read the value of one point on a line."""
    role, number = chart.point(chart.index(first), when), chart.series[first][when]
    text = f"Find the marker for {first} above {chart.when(when)}."
    steps = [Step(text, role, Axes.numeral("x", when)), chart.reading("It lies", number, role)]
    return Found(Answer("integer", number), CenterOf(role), steps)


STEEPEST = asking(
    "Find the steepest segment of the line for $first, whether it rises or falls. At which $period "
    "does that segment start?",
    "Between two neighbouring points, the value for $first changes more, up or down, than anywhere "
    "else. Which $period is the earlier of the two?",
    "Where is the greatest change for $first from one point to the next, counting rises and falls "
    "alike? Give the $period at the left end of that step.",
    annotation="that step of the line, from the centre of one marker to the next",
)


@line_chart.task(
    STEEPEST,
    sample=lambda rng, level: Posed(*charted(rng, level, stepping(rng, level), numbered=True)),
    shortcuts=[Shortcut("a step at the highest point", partial(_at_the_peak, before=1), 0.13)],
    families=["ranking", "formula_evaluation"],
)
def steepest_step(chart: LineChart, first: str) -> Found:
    """Find where a line changes most from one point to the next."""
    line, values = chart.index(first), chart.series[first]
    changes = [after - before for before, after in pairwise(values)]
    at = _greatest([max(change, -change) for change in changes])
    signed = listed(f"{change:+}".replace("-", "−") if change else "0" for change in changes)
    role, span = chart.step(line, at), f"from {chart.when(at)} to {chart.when(at + 1)}"
    steps = [
        Step(f"The line for {first} reads {listed(values)}.", chart.point(line)),
        Step(f"Its changes are {signed}.", chart.step(line)),
        Step(f"The greatest in size is {abs(changes[at])}, {span}.", role, Axes.numeral("x", at)),
    ]
    answer = Answer("integer", int(chart.categories[at]))
    return Found(answer, SegmentOf(role), steps, evidence=[Shown(role, share=0.3)])


CROSSINGS = asking(
    "How many times do the lines for $first and $second cross each other?",
    "Count the places where the line for $first crosses the line for $second.",
    "From left to right, how many times do the lines for $first and $second swap places, so that "
    "the other is on top?",
    answer="the count, as a whole number",
    annotation="each place where the two lines cross (an empty list if there are none)",
    example=[0, 1, 2, 3, 4, 5],
)


@line_chart.task(
    CROSSINGS,
    sample=lambda rng, level: Posed(*charted(rng, level, *crossing(rng, level))),
    levels=PAIR_LEVELS,
    families=["counting", "comparison"],
)
def crossings(chart: LineChart, first: str, second: str) -> Found:
    """Count the times that two lines cross."""
    one, two = chart.index(first), chart.index(second)
    orders = [(first, second) if gap > 0 else (second, first) for gap in chart.gaps(first, second)]
    roles = {i: chart.step(one, i) for i in range(len(orders) - 1) if orders[i] != orders[i + 1]}
    steps = [Step(" starts above ".join(orders[0]) + ".", chart.point(one, 0), chart.point(two, 0))]
    for i, role in roles.items():
        span = f"Between {chart.when(i)} and {chart.when(i + 1)}"
        steps.append(Step(f"{span}, {orders[i + 1][0]} moves on top.", role))
    times = {0: "never cross", 1: "cross once"}.get(len(roles), f"cross {len(roles)} times")
    steps.append(Step(f"It stays on top to the end, so the lines {times}."))
    marked = SetOf(partial(AnchorOf, anchor=f"crossing_{two}"), [*roles.values()])
    shown = [Shown(role, share=0.3) for role in roles.values()]  # markers and lines lie over them
    return Found(Answer("integer", len(roles)), marked, steps, evidence=shown)


WIDEST = asking(
    "In which $period is the vertical gap between $first and $second widest, whichever is on top?",
    "In which $period do the values for $first and $second differ most, in either direction?",
    "Find where the lines for $first and $second are furthest apart vertically. Which $period is "
    "that?",
    annotation="the centres of the two lines' markers there",
)


@line_chart.task(
    WIDEST,
    sample=lambda rng, level: Posed(*charted(rng, level, *parting(rng, level), numbered=True)),
    levels=PAIR_LEVELS,
    shortcuts=[Shortcut("the highest point", _at_the_peak, 0.12)],
    families=["ranking", "formula_evaluation"],
)
def widest_gap(chart: LineChart, first: str, second: str) -> Found:
    """Find where two lines are furthest apart."""
    gaps = [max(gap, -gap) for gap in chart.gaps(first, second)]
    at, pair = _greatest(gaps), (chart.index(first), chart.index(second))
    low, high = sorted(chart.series[name][at] for name in (first, second))
    roles = [chart.point(line, at) for line in pair]
    between = f"From the left, the gaps between {first} and {second} are {listed(gaps)}."
    widest = f"The widest is {high} − {low} = {gaps[at]}, at {chart.when(at)}."
    steps = [Step(between, *map(chart.point, pair)), Step(widest, *roles)]
    return Found(Answer("integer", int(chart.categories[at])), SetOf(CenterOf, roles), steps)
