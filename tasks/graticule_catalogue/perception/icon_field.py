"""Questions about a field of icons."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
    only,
    plural,
)
from scenes.perception import icon_hunts
from scenes.perception.icon_field import (
    DISC,
    Field,
    Level,
    icon_role,
    icons_in,
    ladder,
    marked,
    read_field,
)

Facts = Mapping[str, Any]

STREWN = [
    "The picture is strewn with icons of everyday objects.",
    "Here is a page of scattered icons.",
    "Small pictures of objects lie all over this panel.",
]
NUMBERED = [
    "The picture is strewn with icons, each with its number under it.",
    "Here is a page of scattered icons. A number names the icon just above it.",
    "Small pictures of objects lie all over this panel, and each is numbered underneath.",
]
DRAWING = {
    "upright": ["Some are solid, and the others are outlined."],
    "turned": ["They are turned every way. Some are solid, and the others are outlined."],
    "crowded": [
        "They are turned every way, and overlap a little. Some are solid, and the others are "
        "outlined. Colour does not matter."
    ],
}
_SAME = "Two icons match if they show the same object, and both are solid or both are outlined"
LIKENESS = {
    "upright": [f"{_SAME}."],
    "turned": [f"{_SAME}, however they are turned."],
    "mirrored": [f"{_SAME}. They may be turned, but an icon does not match its mirror image."],
    "crowded": [
        f"{_SAME}, whatever their colour. They may be turned, but an icon does not match "
        "its mirror image."
    ],
}
LISTS: dict[str, Callable[[list[str]], str]] = {
    "corners": lambda kinds: listed(f"the {kind}" for kind in kinds),
    "stops": ", then ".join,
}

field = SceneKind(
    "perception",
    "icon_field",
    reread=read_field,
    things={"**/icon[*]": "icon", "**/field[*]/border": "frame round icons/frames"},
)
plain = field.but(prompts={"scene": STREWN, "pose": DRAWING})


def _posing(hunt: Callable[[Draw, Level], icon_hunts.Hunt]) -> Callable[[Draw, Level], Posed]:
    def sample(rng: Draw, level: Level) -> Posed:
        figure, given = hunt(rng, level)
        given |= {key: Told(given[key], LISTS[key](given[key])) for key in given.keys() & LISTS}
        return Posed(figure, given, prompt_keys={"pose": level.pose})

    return sample


def _field(facts: Facts) -> Field:
    return Field(tuple(icons_in(facts["icons"])))


def _all_of_kind(facts: Facts) -> int:
    return len(_field(facts).of_kind(facts["kind"]))


@plain.task(
    asking(
        "How many $finish ${kind}s are there?",
        "Count the ${kind}s that are $finish.",
        "How many of the icons are $finish ${kind}s?",
        answer="the count, as a whole number",
        annotation="the middle of each icon that you counted",
        example=[3, 8, 14, 25],
    ),
    sample=_posing(icon_hunts.with_count),
    levels=ladder(
        *[(18, 4, 1, 5), (27, 5, 1, 7), (38, 6, 2, 9), (52, 6, 3, 11), (68, 7, 4, 14)],
        *[(120, 7, 6, 18), (200, 7, 12, 30), (300, 7, 22, 48), (440, 7, 40, 80), (580, 7, 70, 130)],
        alike=6,
        crowded=8,
    ),
    shortcuts=[
        Shortcut("either finish", lambda facts: [_all_of_kind(facts)], 0.02),
        Shortcut("half of that object", lambda facts: [_all_of_kind(facts) // 2], 0.15),
    ],
    families=["filtering", "counting"],
)
def count_by_attribute(figure: Field, kind: str, finish: str) -> Found:
    """Count the icons of one object that are solid, or that are outlined."""
    alike = figure.of_kind(kind)
    found = [index for index in alike if figure.icons[index].motif.finish == finish]
    upper = [index for index in found if 2 * figure.icons[index].place[1] < figure.size[1]]
    halves = f"{len(upper)} in the upper half and {len(found) - len(upper)} in the lower"
    steps = [
        Step(f"There are {len(alike)} {kind}s in all.", *map(icon_role, alike)),
        Step(f"Of the {finish} ones there are {halves}: {len(found)}.", *map(icon_role, found)),
    ]
    return Found(Answer("integer", len(found)), marked(found), steps)


def _repeated_designs(facts: Facts) -> list[int]:
    return [sum(len(group) > 1 for group in _field(facts).designs().values())]


@field.task(
    asking(
        "Icons that match share a design. How many different designs appear?",
        "Count the distinct designs, taking icons that match as one.",
        "If the icons were sorted into piles of matching ones, how many piles would there be? A "
        "pile may have just one icon.",
        answer="that number",
        annotation="the middle of the highest icon of each design",
        example=[4, 9, 17, 36],
    ),
    prompts={"scene": STREWN, "pose": LIKENESS},
    sample=_posing(icon_hunts.with_variety),
    levels=ladder(
        *[(14, 5, 3, 7), (22, 7, 4, 10), (34, 9, 5, 13), (48, 12, 7, 17), (66, 15, 9, 21)],
        *[(120, 20, 12, 28), (200, 24, 16, 35), (200, 7, 12, 25), (250, 8, 14, 29)],
        (300, 9, 16, 34),
        mirrored=8,
        crowded=8,
    ),
    shortcuts=[Shortcut("only the designs that recur", _repeated_designs, 0.02)],
    families=["matching", "counting"],
)
def count_designs(figure: Field) -> Found:
    """Count the different icons, many of which appear only once in the crowd."""
    designs = figure.designs()
    found = [highest for highest, *_ in designs.values()]
    names = listed(f"{'mirrored ' if motif.mirrored else ''}{motif}" for motif in designs)
    steps = [
        Step(f"From the top down, the new designs are: {names}.", *map(icon_role, found)),
        Step(f"That makes {len(found)} different designs."),
    ]
    return Found(Answer("integer", len(found)), marked(found), steps)


@plain.task(
    asking(
        "Imagine a triangle with its corners at the middles of $corners, which appear once each. "
        "How many ${kind}s, solid or outlined, lie inside it?",
        "Three objects that appear only once are $corners. Join their middles with straight lines. "
        "How many ${kind}s, solid or not, does that triangle enclose?",
        "Find $corners; there is one of each. Count all the ${kind}s within the triangle that "
        "their middles form.",
        answer="the count, as a whole number",
        annotation="the middle of each icon that you counted",
        example=[2, 5, 9, 16],
    ),
    sample=_posing(icon_hunts.with_triangle),
    levels=ladder(
        *[(30, 3, 1, 4), (40, 4, 1, 5), (50, 4, 1, 6), (60, 5, 1, 8), (72, 5, 2, 10)],
        *[(120, 6, 3, 13), (200, 6, 5, 18), (300, 6, 9, 28), (440, 6, 16, 44), (580, 6, 28, 64)],
        alike=7,
        crowded=8,
    ),
    shortcuts=[
        Shortcut("the whole page", lambda facts: [_all_of_kind(facts)], 0.02),
        Shortcut("a third of the page", lambda facts: [_all_of_kind(facts) // 3], 0.15),
    ],
    families=["spatial_relations", "filtering", "counting"],
)
def count_in_triangle(figure: Field, kind: str, corners: Sequence[str]) -> Found:
    """Count one object within the unmarked triangle that three other icons span."""
    ends, alike = [only(figure.of_kind(name), name) for name in corners], figure.of_kind(kind)
    triangle = [figure.icons[end].place for end in ends]
    found = [
        index for index in alike if icon_hunts.depth_in(triangle, figure.icons[index].place) > 0
    ]
    steps = [
        Step(f"The {listed(corners)} are the triangle's corners.", *map(icon_role, ends)),
        Step(f"The page has {plural(len(alike), kind)}.", *map(icon_role, alike)),
        Step(f"The triangle holds {len(found)} of them.", *map(icon_role, found)),
    ]
    return Found(Answer("integer", len(found)), marked(found), steps)


def _of_rarest_kind(facts: Facts) -> list[int]:
    icons = icons_in(facts["icons"])
    counts = Counter(icon.motif.kind for icon in icons)
    return [icon.number for icon in icons if counts[icon.motif.kind] == min(counts.values())]


@field.task(
    asking(
        "Every icon but one matches at least one other. Which has no match?",
        "Which is the only icon that matches none of the others?",
        "Just one icon is left without a partner that matches it. Find it.",
        answer="that icon's number",
        annotation="the middle of that icon",
        example=[4, 11, 27, 52],
    ),
    prompts={"scene": NUMBERED, "pose": LIKENESS},
    sample=_posing(icon_hunts.with_loner),
    levels=ladder(
        *[(12, 3, 1, 1), (20, 5, 1, 1), (28, 7, 1, 1), (36, 9, 1, 1), (16, 2, 1, 1)],
        *[(30, 3, 1, 1), (60, 5, 1, 1), (98, 7, 1, 1), (144, 8, 1, 1), (198, 9, 1, 1)],
        mirrored=5,
    ),
    shortcuts=[Shortcut("the rarest object", _of_rarest_kind, 0.05)],
    families=["matching"],
)
def without_a_match(figure: Field) -> Found:
    """Find the one icon that matches no other."""
    groups = figure.designs()
    (lone,) = only((group for group in groups.values() if len(group) == 1), "lone icon")
    sets = (
        f"{motif}s {listed(figure.numbers(group))}"
        for motif, group in sorted(groups.items())
        if len(group) > 1
    )
    icon = figure.icons[lone]
    steps = [
        Step(f"These sets match: {'; '.join(sets)}."),
        Step(f"That leaves the {icon.motif} numbered {icon.number}.", icon_role(lone)),
    ]
    return Found(Answer("integer", icon.number), CenterOf(icon_role(lone)), steps)


def _same_object(facts: Facts) -> list[list[int]]:
    icons = {icon.number: icon for icon in icons_in(facts["icons"])}
    kind = icons.pop(facts["sample"]).motif.kind
    return [[number for number, icon in icons.items() if icon.motif.kind == kind]]


@field.task(
    asking(
        "Which other icons match icon $sample?",
        "Find icon $sample, and then every other icon that matches it.",
        "Take icon $sample as the model. Point out all its matches elsewhere on the page.",
        answer="a list of their numbers, in increasing order",
        annotation="the middle of each of those icons",
        example=[[7], [3, 18], [12, 40, 71]],
    ),
    prompts={"scene": NUMBERED, "pose": LIKENESS},
    sample=_posing(icon_hunts.with_copies),
    levels=ladder(
        *[(12, 4, 1, 2), (20, 4, 1, 3), (28, 5, 2, 3), (36, 5, 2, 4), (40, 5, 2, 3)],
        *[(65, 4, 3, 6), (95, 3, 5, 11), (130, 2, 11, 20), (165, 2, 22, 34), (195, 1, 42, 60)],
        mirrored=5,
    ),
    shortcuts=[Shortcut("every icon of that object", _same_object, 0.02)],
    families=["matching", "transformation", "filtering"],
)
def find_matches(figure: Field, sample: int) -> Found:
    """Point out the icons that match a given one, among its near misses and mirror images."""
    icons = figure.icons
    first = [icon.number for icon in icons].index(sample)
    motif = icons[first].motif
    alike = [index for index in figure.of_kind(motif.kind) if index != first]
    found = [index for index in alike if icons[index].motif == motif]
    steps = [Step(f"Icon {sample} is the {motif} to match.", icon_role(first))]
    unlike = [index for index in alike if icons[index].motif.solid != motif.solid]
    flipped = [index for index in alike if index not in (*found, *unlike)]
    for fault, group in ((f"not being {motif.finish}", unlike), ("being mirrored", flipped)):
        if group:
            text = f"Of the {motif.kind}s, set aside {listed(figure.numbers(group))} for {fault}."
            steps.append(Step(text, *map(icon_role, group)))
    numbers = figure.numbers(found)
    steps.append(Step(f"That leaves {listed(numbers)}.", *map(icon_role, found)))
    return Found(Answer("integer_list", numbers), marked(found), steps)


def _nearest_the_start(facts: Facts) -> list[int]:
    figure = _field(facts)
    return figure.numbers([figure.nearest(figure.of_kind(facts["origin"])[0], DISC.kind)])


@plain.task(
    asking(
        "Start on the only $origin. Hop each time to the nearest icon of the next object in this "
        "list, solid or outlined, measuring between middles: $stops. Which numbered disc is then "
        "nearest?",
        "An ant leaves the one $origin to visit these kinds in turn: $stops, and then a numbered "
        "disc. Each time it walks to the one of that kind, solid or not, whose middle is closest. "
        "On which disc does it end?",
        "There is a single $origin. From it, move in this order: $stops, then a numbered disc. "
        "Each move goes to the nearest such thing, middle to middle, whether solid or outlined. "
        "Where does the last move end?",
        answer="the number on that disc",
        annotation="the middle of each object that is reached between the start and the disc",
        example=[2, 5, 11, 23],
    ),
    sample=_posing(icon_hunts.with_hops),
    levels=ladder(
        *[(22, 4, 1, 1), (32, 5, 2, 2), (44, 5, 2, 2), (56, 6, 3, 3), (70, 6, 4, 4)],
        *[(120, 7, 4, 4), (200, 8, 5, 5), (300, 8, 6, 6), (440, 9, 7, 7), (580, 9, 8, 8)],
        alike=7,
        crowded=8,
    ),
    shortcuts=[Shortcut("the disc nearest to the start", _nearest_the_start, 0.1)],
    families=["spatial_relations", "comparison", "state_update"],
)
def nearest_hops(figure: Field, origin: str, stops: Sequence[str]) -> Found:
    """Hop from icon to icon, each time to the nearest one of a named object."""
    path = [only(figure.of_kind(origin), origin)]
    steps = [Step(f"Begin at the {origin}.", icon_role(path[0]))]
    for kind in stops:
        path.append(figure.nearest(path[-1], kind))
        (x0, y0), (x1, y1) = (figure.icons[index].place for index in path[-2:])
        across, down = ("to the right" if x1 > x0 else "to the left"), ("down" if y1 > y0 else "up")
        way = across if abs(x1 - x0) > abs(y1 - y0) else f"further {down}"
        text = f"The nearest {kind} is the {figure.icons[path[-1]].motif.finish} one {way}."
        steps.append(Step(text, icon_role(path[-1])))
    end = figure.nearest(path[-1], DISC.kind)
    number = figure.icons[end].number
    steps.append(Step(f"The disc nearest to that is {number}.", f"**/disc[{end}]"))
    return Found(Answer("integer", number), marked(path[1:]), steps)
