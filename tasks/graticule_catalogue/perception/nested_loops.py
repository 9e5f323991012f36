"""A question about outlines that lie one inside another."""

from itertools import islice

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import plural
from scenes.parts.diagram import marked, node_role
from scenes.perception.nested_loops import Level, Nest, clearings, nested, read_nest, straight_out
from scenes.perception.winding.curve_field import Field, place
from scenes.perception.winding.weave import LETTERS

SCENE = [
    "The picture shows winding closed loops that never cross or touch. Some lie inside others.",
    "Every line here is a closed loop, and no two loops meet, though one may enclose another.",
    "Lettered dots lie among these closed loops, which are nested without ever crossing.",
]
LEVELS = [
    Level(Field(20, 15, 30), 2, 2, 2),
    Level(Field(22, 19, 29), 3, 2, 2),
    Level(Field(25, 21, 28), 3, 3, 2),
    Level(Field(28, 23, 27), 4, 3, 2),
    Level(Field(31, 25, 26), 4, 4, 3),
    Level(Field(38, 31, 24), 5, 5, 4),
    Level(Field(44, 37, 23), 5, 6, 5),
    Level(Field(50, 41, 22), 6, 7, 7),
    Level(Field(57, 49, 21), 7, 8, 9),
    Level(Field(64, 55, 20), 8, 9, 12),
]
nest = SceneKind(
    "perception",
    "nested_loops",
    reread=read_nest,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "labelled disc"},
)


@deciding
def _with_dots(rng: Draw, level: Level) -> Variants:
    regions, letters = nested(rng, level), LETTERS[: level.dots]
    room = {depth: rng.shuffled(spots) for depth, spots in clearings(level.field, regions).items()}
    depths, dots = [*room] * (1 + level.dots // 5), dict[int, int]()
    for depth in rng.sample(depths, min(level.dots, len(depths))):
        free = (cell for cell in room[depth] if all(abs(place(cell) - place(o)) > 4 for o in dots))
        # Of a few cells at a depth, the one that is behind the most lines.
        if cells := [*islice(free, 8)]:
            dots[max(cells, key=lambda cell: straight_out(level.field, regions, cell))] = depth
    for cells in ([*dots], [*dots][::-1]) if len(dots) == level.dots else ():
        depths = [dots[cell] for cell in cells]
        figure = Nest(dict(zip(letters, depths, strict=True)), level.field, regions, tuple(cells))
        yield tuple(depths), Posed(figure, prompt_fields={"dots": listed(letters)})


@nest.task(
    asking(
        "For each of the dots $dots, how many loops is it inside? A dot may be inside none.",
        "How many of the loops surround each of the dots $dots? Give 0 for a dot outside them all.",
        "Take the dots $dots in turn, and count the loops, if any, that enclose each.",
        answer="a list of the counts, in the order of the letters",
        annotation="the middle of each dot",
        example=[[2, 0], [1, 3, 2], [4, 1, 0, 3]],
    ),
    sample=_with_dots,
    shortcuts=[Shortcut("the lines on the way out", lambda f: [f["lines_straight_out"]], 0.1)],
    families=["topology", "counting"],
)
def nesting_depths(figure: Nest) -> Found:
    """Count the winding loops that enclose each of some dots."""
    dots = sorted(figure.depths)
    depths = [figure.depths[dot] for dot in dots]
    steps = [
        Step("A way out must cross each loop round a dot, and can go round every other loop."),
        *(
            Step(f"The best way out from {dot} crosses {plural(depth, 'line')}.", node_role(dot))
            for dot, depth in zip(dots, depths, strict=True)
        ),
    ]
    return Found(Answer("integer_list", depths), marked(dots), steps)
