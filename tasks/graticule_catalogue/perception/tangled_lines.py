"""Questions about a tangle of lines."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import shapely

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from graticule_catalogue.perception.wording import SOME_DISCS
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import plural
from scenes.parts.diagram import marked, node_role
from scenes.perception.tangled_lines import Level, Tangle, labelled, read_tangle, tangled
from scenes.perception.winding.weave import FIELDS, LETTERS

SCENE = [
    "Each of these tangled lines runs from a letter to a number, and goes straight on wherever it "
    "crosses a line.",
    "The picture shows a tangle of smooth lines that cross but never join. Each has a letter at "
    "one end and a number at the other.",
    "Every letter here is tied to one number by a winding line. No line branches, or turns off at "
    "a crossing.",
]


def _levels(lines: Sequence[int], lengths: Sequence[int], asked: Sequence[int]) -> list[Level]:
    return [*map(Level, FIELDS, lines, lengths, asked)]


FEW = _levels(
    (3, 3, 4, 5, 5, 6, 7, 8, 10, 12),
    (8, 14, 15, 19, 29, 42, 62, 86, 102, 116),
    (2, 2, 2, 2, 2, 3, 5, 7, 10, 12),
)
MANY = _levels(
    (4, 5, 6, 7, 8, 10, 12, 15, 18, 22),
    (5, 7, 8, 12, 16, 20, 31, 42, 52, 59),
    (3, 3, 3, 3, 4, 5, 8, 12, 18, 26),
)
SHORT = (14, 18, 18, 21, 22, 24, 27, 30, 34, 40)  # lengths at which only some cross themselves
PAIRS = [row._replace(lines=5, length=row.lines * row.length // 5) for row in FEW[5:]]
tangle = SceneKind(
    "perception",
    "tangled_lines",
    reread=read_tangle,
    prompts={"scene": SCENE},
    things={"**/node[*]": "labelled disc"},
)


def _labels(rng: Draw, level: Level) -> tuple[list[str], list[int]]:
    return rng.shuffled(LETTERS[: level.lines]), rng.shuffled(range(1, level.lines + 1))


def _dealt(rng: Draw, letters: list[str], fixed: Mapping[int, str]) -> list[str]:
    """The letters in a new order, with some at given places."""
    others = iter(rng.shuffled(letter for letter in letters if letter not in fixed.values()))
    return [fixed.get(line) or next(others) for line in range(len(letters))]


def _followed(figure: Tangle, line: str) -> Step:
    zones, end = figure.weave.itinerary(figure.routes[line]), figure.ends[line]
    text = f"The line from {line} runs by way of the {zones} and ends at {end}."
    return Step(text, node_role(line), node_role(end))


def _nearest_ends(facts: Facts) -> list[list[int]]:
    spans: Mapping[str, list[list[float]]] = facts["end_places"]

    def nearest(line: str) -> str:
        return min(spans, key=lambda other: math.dist(spans[line][0], spans[other][1]))

    return [[facts["ends"][nearest(line)] for line in facts["asked"]]]


def _crossed_if_straight(facts: Facts) -> list[str]:
    chords = {line: shapely.LineString(span) for line, span in facts["end_places"].items()}
    return sorted(line for line, chord in chords.items() if chord.crosses(chords[facts["line"]]))


@deciding
def _with_busiest(rng: Draw, level: Level) -> Variants:
    weave, (letters, numbers) = tangled(rng, level), _labels(rng, level)
    met = weave.met()
    busiest = sorted(range(level.lines), key=lambda line: -len(met[line]))
    asked = sorted(letters[line] for line in busiest[: level.asked])
    for turned in (numbers, numbers[1:] + numbers[:1]):
        figure, given = labelled(weave, met, letters, turned), {"lines": Told(asked, listed(asked))}
        yield tuple(turned), Posed(figure, given, facts={"asked": asked})


@tangle.task(
    asking(
        "At which numbers do the lines from $lines end?",
        "Follow the lines that start at $lines. Which number does each lead to?",
        "Which number is at the other end of each of the lines $lines?",
        answer="a list of those numbers, in the order of the letters",
        annotation="the middle of each of those numbers' discs",
        example=[[3, 1], [2, 5, 4], [7, 1, 6, 3]],
    ),
    sample=_with_busiest,
    levels=FEW,
    shortcuts=[Shortcut("the nearest ends", _nearest_ends, 0.06)],
    families=["topology"],
)
def line_ends(figure: Tangle, lines: list[str]) -> Found:
    """Follow some lines through a tangle to their ends."""
    ends = [figure.ends[line] for line in lines]
    steps = (_followed(figure, line) for line in lines)
    return Found(Answer("integer_list", ends), marked(ends), steps)


@deciding
def _with_some_missed(rng: Draw, level: Level) -> Variants:
    weave, (letters, numbers) = tangled(rng, level), _labels(rng, level)
    met, wanted = weave.met(), (level.lines - 1) * rng.uniform(0.35, 0.7)
    # A line that is crossed and crossed back cannot be told from where the ends lie.
    lines = [
        line
        for line, counts in enumerate(map(Counter, met))
        if len(counts) < level.lines - 1 and any(count % 2 == 0 for count in counts.values())
    ]
    if not lines:
        return
    line = min(lines, key=lambda line: abs(len({*met[line]}) - wanted))
    for _ in range(4):
        figure = labelled(weave, met, _dealt(rng, letters, {line: letters[0]}), numbers)
        yield frozenset(figure.met[letters[0]]), Posed(figure, {"line": letters[0]})


@tangle.task(
    asking(
        "Which other lines does line $line cross at least once?",
        "Follow line $line from end to end. Give the letter of every other line that it crosses.",
        "Some of the other lines cross line $line, and the rest never do. Which are those that do?",
        **SOME_DISCS,
    ),
    sample=_with_some_missed,
    levels=MANY,
    shortcuts=[Shortcut("taking lines as straight", lambda f: [_crossed_if_straight(f)], 0.02)],
    families=["topology", "filtering"],
)
def lines_crossed(figure: Tangle, line: str) -> Found:
    """Name every line that a given line crosses."""
    crossed = sorted({*figure.met[line]})

    def steps() -> Iterator[Step]:
        yield _followed(figure, line)
        yield Step(f"Traced to their letters, the lines across it are {listed(figure.met[line])}.")
        yield Step(f"So it crosses {listed(crossed)}.", *map(node_role, crossed))

    return Found(Answer("label_set", crossed), marked(crossed), steps())


@deciding
def _with_busy_line(rng: Draw, level: Level) -> Variants:
    weave, (letters, numbers) = tangled(rng, level), _labels(rng, level)
    met, count = weave.met(), level.asked
    lines = [
        line for line, others in enumerate(met) if 1 < len({*others[:count]}) < count <= len(others)
    ]
    for line in sorted(lines, key=lambda line: -len({*met[line][:count]}))[:1]:
        for turned in (numbers, numbers[1:] + numbers[:1]):
            given = {"line": letters[line], "count": count}
            answer = tuple(turned[other] for other in met[line][:count])
            yield answer, Posed(labelled(weave, met, letters, turned), given)


def _without_repeats(facts: Facts) -> list[list[int]]:
    others = dict.fromkeys(facts["crossed"][facts["line"]])
    return [[facts["ends"][other] for other in others][: facts["count"]]]


@tangle.task(
    asking(
        "Set out from $line. At each of your first $count crossings with other lines, note the "
        "number at the end of the line that you cross. What are they, in order? They may repeat.",
        "Going along line $line from its letter, list its first $count crossings with lines other "
        "than itself. Name each by the number of the line crossed, even if that repeats.",
        "Which lines does line $line cross in its first $count crossings, counted from its letter? "
        "Skip any crossing with itself, give each line by its number, and keep any repeats.",
        answer="a list of those numbers, in order",
        annotation="the middle of each of those numbers' discs",
        example=[[2, 4, 1], [3, 1, 3, 5], [7, 2, 6, 4, 2]],
    ),
    sample=_with_busy_line,
    shortcuts=[Shortcut("each line only once", _without_repeats, ceiling=0.01)],
    levels=MANY,
    families=["topology", "ranking"],
)
def crossing_order(figure: Tangle, line: str, count: int) -> Found:
    """List the first lines that a given line crosses, in order."""
    others = figure.met[line][:count]
    numbers = [figure.ends[other] for other in others]

    def steps() -> Iterator[Step]:
        yield Step(f"From {line}, the first lines crossed are {listed(others)}.", node_role(line))
        yield from (_followed(figure, other) for other in dict.fromkeys(others))
        yield Step(f"In order, their numbers are {listed(numbers)}.")

    return Found(Answer("integer_list", numbers), marked(sorted({*numbers})), steps())


@deciding
def _with_pair(rng: Draw, level: Level) -> Variants:
    weave, (letters, numbers) = tangled(rng, level), _labels(rng, level)
    met, given = weave.met(), dict(zip(("line", "other"), letters, strict=False))
    pairs = {
        count: (line, other)
        for line, others in enumerate(met)
        for other, count in Counter(others).items()
        if count >= level.lines // 2
    }
    for count, pair in pairs.items():
        dealt = _dealt(rng, letters, dict(zip(pair, letters, strict=False)))
        yield count, Posed(labelled(weave, met, dealt, numbers), given)


def _count_if_straight(facts: Facts) -> list[int]:
    return [int(facts["other"] in _crossed_if_straight(facts))]


@tangle.task(
    asking(
        "How many times does line $line cross line $other?",
        "Trace the lines from $line and from $other. At how many points do they cross each other?",
        "Count the crossings at which one line is $line and the other is $other.",
        answer="the number of crossings",
        annotation="the middles of the discs at both ends of the two lines",
        example=[2, 3, 5, 8],
    ),
    sample=_with_pair,
    levels=[*FEW[:5], *PAIRS],
    shortcuts=[Shortcut("taking lines as straight", _count_if_straight, 0.08)],
    families=["topology", "counting"],
)
def crossing_count(figure: Tangle, line: str, other: str) -> Found:
    """Count how often two lines of a tangle cross each other."""
    met = figure.met[line]
    places = [place for place, crossed in enumerate(met, 1) if crossed == other]

    def steps() -> Iterator[Step]:
        yield from (_followed(figure, letter) for letter in (line, other))
        yield Step(
            f"From its letter, {line} has {plural(len(met), 'crossing')} with other lines. Its "
            f"crossings with {other} are in places {listed(places)}, which makes {len(places)}."
        )

    ends = line, other, figure.ends[line], figure.ends[other]
    return Found(Answer("integer", len(places)), marked(ends), steps())


def _crossing_any(facts: Facts) -> list[list[str]]:
    return [sorted(line for line, others in facts["crossed"].items() if others)]


@deciding
def _with_some_looped(rng: Draw, level: Level) -> Variants:
    weave, (letters, numbers) = tangled(rng, level), _labels(rng, level)
    met = weave.met()
    for dealt in (letters, letters[1:] + letters[:1]):
        figure = labelled(weave, met, dealt, numbers)
        if any(figure.met[line] for line in {*letters} - figure.looped):
            yield figure.looped, figure


@tangle.task(
    asking(
        "Which lines cross themselves at least once?",
        "Follow each line from end to end. Which of them loop over their own path somewhere?",
        "If each line were drawn alone, which would still have a crossing?",
        **SOME_DISCS,
    ),
    sample=_with_some_looped,
    levels=[*map(Level, FIELDS, (3, 3, 4, 4, 5, 6, 7, 9, 13, 22), SHORT)],
    shortcuts=[Shortcut("every line that has a crossing", _crossing_any, 0.02)],
    families=["topology", "filtering"],
)
def self_crossing_lines(figure: Tangle) -> Found:
    """Tell the lines that cross themselves from those that only cross others."""
    looped = sorted(figure.looped)

    def steps() -> Iterator[Step]:
        for line, end in sorted(figure.ends.items()):
            course = "runs across its own path" if line in looped else "never meets itself"
            yield Step(f"On its way to {end}, {line} {course}.", node_role(line), node_role(end))
        yield Step(f"So the answer is {listed(looped)}.", *map(node_role, looped))

    return Found(Answer("label_set", looped), marked(looped), steps())
