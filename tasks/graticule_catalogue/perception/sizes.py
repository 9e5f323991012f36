"""Questions that compare lengths, angles and areas by eye."""

from dataclasses import replace
from itertools import combinations, pairwise

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding
from scenes.perception.sizes import Level, Sizes, graded, posed, read_sizes, specimen_role
from scenes.reading.projection import BoxOf, SetOf

KINDS = {
    "line": [
        "The picture shows some labelled straight lines, to be compared by length.",
        "Each label names a straight line, whose size is its length from end to end.",
        "Compare these straight lines by how long they are.",
    ],
    "finned": [
        "Each labelled line has fins at both ends. Its size is the length of the shaft alone.",
        "Compare the lengths of these shafts, from one fork to the other, and ignore the fins.",
        "Here are some lines with fins. Only the length between the two junctions counts.",
    ],
    "angle": [
        "The picture shows some labelled angles, to be compared by how wide they open.",
        "Each label names an angle. Its size is its number of degrees, however long its arms are.",
        "Compare these marked angles by their measure in degrees.",
    ],
    "shape": [
        "The picture shows some labelled shapes, to be compared by area.",
        "Each label names a shape, whose size is the area that it covers.",
        "Compare these shapes by how much area they enclose.",
    ],
    "disc": [
        "Each labelled disc is ringed by others, which do not count. Compare the labelled ones.",
        "Compare the sizes of the middle discs, and ignore the discs that surround them.",
        "Here are some rings of discs. Only the labelled disc at the centre of each matters.",
    ],
}
LEVELS = [
    Level(4, 0.24, 0, False),
    Level(4, 0.19, 20, False),
    Level(5, 0.16, 45, False),
    Level(6, 0.14, 90, False),
    Level(6, 0.12, 90, True),
    Level(8, 0.1, 180, True),
    Level(9, 0.09, 180, True),
    Level(9, 0.08, 180, True),
    Level(11, 0.07, 180, True),
    Level(12, 0.06, 180, True),
]
LETTERS = "ABCDEFGHJKLM"
sizes = SceneKind("perception", "sizes", reread=read_sizes, levels=LEVELS, prompts={"kind": KINDS})


def _measuring(figure: Sizes) -> Step:
    values = listed(f"{label} is {figure.measured(label)}" for label in figure.specimens)
    unit = "With a protractor" if figure.kind == "angle" else "Taking the smallest as 1"
    return Step(f"{unit}, {values}.", *map(specimen_role, figure.specimens))


def _by_looks(facts: Facts) -> list[list[int]]:
    return [[*map(int, sorted(facts["biases"], key=facts["biases"].get))]]


@deciding
def _all_different(rng: Draw, level: Level) -> Variants:
    kind = rng.choice(("line", "angle", "shape"))
    values = graded(rng, kind, level, level.figures)
    blanks = posed(rng, level, misleading=level.misleading)
    for dealt in (rng.shuffled(values) for _ in range(2)):
        specimens = {str(i + 1): replace(blanks[i], size=size) for i, size in enumerate(dealt)}
        yield tuple(dealt), Posed(Sizes(kind, specimens), prompt_keys={"kind": kind})


@sizes.task(
    asking(
        "List them in order from the smallest to the largest.",
        "No two are equal. What is their order, beginning with the smallest?",
        "Sort them by increasing size.",
        answer="a list of all their numbers, in that order",
        annotation="the boxes of the smallest and the largest",
        example=[[2, 4, 1, 3], [5, 1, 3, 2, 4], [3, 6, 2, 1, 5, 4]],
    ),
    sample=_all_different,
    shortcuts=[Shortcut("the length of the arms, or the slimness of a shape", _by_looks, 0.03)],
    families=["comparison", "ranking"],
)
def size_order(figure: Sizes) -> Found:
    """Sort lines by length, angles by measure or shapes by area."""
    order = figure.ascending()
    ends = [specimen_role(order[0]), specimen_role(order[-1])]
    steps = [_measuring(figure), Step(f"From the smallest, that is {listed(order)}.", *ends)]
    return Found(Answer("integer_list", [*map(int, order)]), SetOf(BoxOf, ends), steps)


@deciding
def _two_alike(rng: Draw, level: Level) -> Variants:
    kind = rng.choice(("line", "angle", "disc"))
    values, blanks = graded(rng, kind, level, level.figures - 1), posed(rng, level, misleading=True)
    # The equal ones are in unlike surroundings, so that they do not look equal.
    pairs = combinations(range(level.figures), 2)
    unlike = [
        (one, other) for one, other in pairs if abs(blanks[one].bias - blanks[other].bias) > 0.7
    ]
    for first, second in rng.sample(unlike, 2):
        dealt = rng.shuffled(values)
        dealt.insert(second, dealt[first])
        specimens = {LETTERS[i]: replace(blanks[i], size=size) for i, size in enumerate(dealt)}
        keys = {"kind": "finned" if kind == "line" else kind}
        yield (first, second), Posed(Sizes(kind, specimens, kind == "line"), prompt_keys=keys)


def _alike_to_the_eye(facts: Facts) -> list[list[str]]:
    """The pair that seems closest, if surroundings add or take away up to a tenth."""
    seen = {
        label: size * (1 + facts["biases"][label] / 10) for label, size in facts["sizes"].items()
    }
    return [sorted(min(combinations(seen, 2), key=lambda p: abs(seen[p[0]] - seen[p[1]])))]


@sizes.task(
    asking(
        "Exactly two are the same size, though they may not look it. Which two?",
        "All differ in size but for one pair. Which pair is equal?",
        "Which two would match exactly if you measured them?",
        answer="a list of their two letters",
        annotation="the box of each of the two",
        example=[["A", "C"], ["B", "D"], ["A", "D"]],
    ),
    sample=_two_alike,
    shortcuts=[Shortcut("the two that seem most alike", _alike_to_the_eye, 0.15)],
    families=["comparison", "matching"],
)
def equal_pair(figure: Sizes) -> Found:
    """Find the two figures of equal size, in spite of an illusion."""
    size = {label: specimen.size for label, specimen in figure.specimens.items()}
    pair = sorted(min(pairwise(figure.ascending()), key=lambda p: size[p[1]] - size[p[0]]))
    roles = [*map(specimen_role, pair)]
    steps = [_measuring(figure), Step(f"Only {listed(pair)} agree.", *roles)]
    return Found(Answer("label_set", pair), SetOf(BoxOf, roles), steps)
