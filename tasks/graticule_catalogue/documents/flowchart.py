"""Questions that are answered by running a flowchart."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from graticule import (
    Answer,
    BoxOf,
    Found,
    NoAnswer,
    Posed,
    Rng,
    SceneKind,
    SetOf,
    Step,
    asking,
    listed,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.flowchart import Flowchart, read_flowchart
from scenes.documents.programs import Level, Run, Values, program, run
from scenes.meaning.words import spoken_number

SCENE = [
    "This flowchart starts at the top left, and a rectangle gives a variable a new value.",
    "The picture shows a program that begins at the top left. A rectangle changes x or y.",
    "Here is a flowchart, to be run from its top left. Rectangles assign to x or y.",
]
CONVENTIONS = {
    "crossings": {
        "default": ["Lines that cross do not join.", "Go straight on where lines cross."]
    },
    "connectors": {"default": ["A numbered circle continues at the other one with that number."]},
}
LEVELS = [
    Level(1, 4, 1, 2),
    Level(1, 5, 2, 3),
    Level(1, 5, 2, 5),
    Level(2, 5, 2, 4),
    Level(2, 5, 2, 6),
    Level(3, 6, 2, 8),
    Level(3, 7, 3, 10),
    Level(4, 7, 3, 11),
    Level(4, 8, 3, 13),
    Level(4, 9, 4, 15),
]
INPUTS = range(1, 7)
charts = SceneKind(
    "documents",
    "flowchart",
    reread=read_flowchart,
    levels=LEVELS,
    prompts={"scene": SCENE, **CONVENTIONS},
    things={"**/box[*]": "flowchart symbol"},
)


def _runs(chart: Flowchart, x: int | None) -> Iterator[Run]:
    """The run through each column in turn."""
    values: Values = {"x": x or 0, "y": chart.y}
    for column in chart.columns:
        if (finished := run(column, values)) is None:
            raise NoAnswer("the program does not end")
        values = finished.values
        yield finished


def _output(chart: Flowchart, x: int | None) -> int:
    return [*_runs(chart, x)][-1].values["x"]


def _straight_down(chart: Flowchart, x: int | None) -> int | None:
    """What it would print, were no branch ever taken."""
    changes = tuple(box for column in chart.columns for box in column if box.jump is None)
    straight = run(changes, {"x": x or 0, "y": chart.y})
    return straight.values["x"] if straight else None


def _traced(chart: Flowchart, x: int | None) -> Iterator[Step]:
    """Left lazy by the questions, since most of the charts that they see are refused."""
    for i, (column, (trail, _)) in enumerate(zip(chart.columns, _runs(chart, x), strict=True)):
        events = []
        for row, result in trail:
            box = column[row]
            change = f"{box.name} = {spoken_number(result)}" + (box.letter and f" ({box.letter})")
            verdict = f"{box.written()} {'yes' if result else 'no'}"
            events.append(change if box.jump is None else verdict)
        roles = (chart.role(i, row) for row in sorted({row for row, _ in trail}))
        yield Step(f"Column {i + 1}: {'; '.join(events)}.", *roles)


def _chart(rng: Rng, level: Level, inputs: list[int]) -> Flowchart:
    y = rng.integer(1, 9)
    if (columns := program(rng, level, [{"x": x, "y": y} for x in inputs])) is None:
        raise NoAnswer("no program of that length was found")
    return Flowchart(inputs[0], y, columns)


def _with_start(blank: Rng, rng: Rng, level: Level) -> Posed:
    return Posed(_chart(rng, level, [rng.integer(1, 20)]))


RUNNING = asking(
    "What number is printed?",
    "Follow the chart to its end. What is x then?",
    "Carry out the program. Which value does it print?",
    answer="that number",
    annotation="the box that is the last to change x as the chart is run",
    example=[-6, 9, 24, 71],
)
STRAIGHT = "going straight down"


@searched(charts, RUNNING, _with_start, ["state_update", "topology"], defeats=[STRAIGHT])
def printed_value(chart: Flowchart) -> Found:
    """Run a flowchart with branches and loops, and give what it prints."""
    runs = [*_runs(chart, chart.x)]
    value, column, final = runs[-1].values["x"], chart.columns[-1], len(runs) - 1
    *_, last = (k for k, _ in runs[-1].trail if column[k].name == "x" and column[k].jump is None)
    end = Step(f"It prints {spoken_number(value)}.", chart.role(final, "foot"))
    steps, facts = chain(_traced(chart, chart.x), [end]), {STRAIGHT: _straight_down(chart, chart.x)}
    return Found(Answer("integer", value), BoxOf(chart.role(final, last)), steps, facts=facts)


def _with_letters(blank: Rng, rng: Rng, level: Level) -> Posed:
    chart = _chart(rng, level, [rng.integer(1, 20)])
    letters = iter(rng.sample("ABCDEFGHJKLMNPQRSTUVWZ", level.columns * (level.rows - level.tests)))
    columns = tuple(
        tuple(box._replace(letter=next(letters)) if box.jump is None else box for box in column)
        for column in chart.columns
    )
    return Posed(replace(chart, columns=columns))


COVERING = asking(
    "Which of the lettered boxes are never carried out?",
    "Run the program. Which lettered rectangles does it never reach?",
    "List the letter beside every rectangle that the run does not pass through.",
    answer="a list of their letters",
    annotation="each of those boxes",
    example=[["B"], ["D", "K"], ["A", "H", "R"]],
)
JUMPED = "every box that a branch passes over, where there are several decisions"


@searched(
    charts,
    COVERING,
    _with_letters,
    ["state_update", "topology", "filtering"],
    defeats=[JUMPED],
)
def unreached_boxes(chart: Flowchart) -> Found:
    """Run a flowchart, and list the boxes that the run never reaches."""
    missed = {
        box.letter: chart.role(i, row)
        for i, reached in enumerate(dict(trail) for trail, _ in _runs(chart, chart.x))
        for row, box in enumerate(chart.columns[i])
        if box.letter and row not in reached
    }
    if not missed:
        raise NoAnswer("every box is reached")
    last = Step(f"That leaves out {listed(sorted(missed))}.", *missed.values())
    steps = chain(_traced(chart, chart.x), [last])
    spans = [
        c[k : box.jump] for c in chart.columns for k, box in enumerate(c) if box.jump is not None
    ]
    jumped = sorted({box.letter for span in spans for box in span if box.letter})
    answer, facts = Answer("label_set", sorted(missed)), {JUMPED: jumped} if spans[1:] else {}
    return Found(answer, SetOf(BoxOf, missed.values()), steps, facts=facts)


def _with_output(blank: Rng, rng: Rng, level: Level) -> Posed:
    """It may have to be run several times, so its runs are shorter."""
    chart = _chart(rng, level._replace(steps=max(2, level.steps * 2 // 3)), rng.shuffled(INPUTS))
    return Posed(replace(chart, x=None, printed=_output(chart, rng.choice(INPUTS))))


INVERTING = asking(
    "The last box shows what was printed. Which whole number from 1 to 6 did x start as?",
    "x began as a whole number from 1 to 6, and the result is shown at the end. How did x begin?",
    "Which starting value of x, from 1 to 6, makes the program print the number in its last box?",
    answer="that starting value",
    annotation="the box that gives the starting values",
    example=[*INPUTS],
)


@searched(
    charts,
    INVERTING,
    _with_output,
    ["state_update", "topology", "matching"],
    defeats=[STRAIGHT],
)
def starting_value(chart: Flowchart) -> Found:
    """Find the input for which a flowchart prints a given number."""
    outputs = {x: _output(chart, x) for x in INPUTS}
    (start,) = (x for x in INPUTS if outputs[x] == chart.printed)
    tried = listed(map(spoken_number, outputs.values()))
    steps = [
        Step(f"Starting x at 1 to 6 in turn prints {tried}. Here is the run from {start}."),
        *_traced(chart, start),
        Step(f"Only {start} gives the number shown.", chart.role(len(chart.columns) - 1, "foot")),
    ]
    facts = {STRAIGHT: {_straight_down(chart, x): x for x in INPUTS}.get(chart.printed)}
    return Found(Answer("integer", start), BoxOf(chart.role(0, "top")), steps, facts=facts)
