"""Questions about how many icons there are, where they lie and where they point."""

from collections.abc import Sequence

from graticule import Answer, Found, Shortcut, Step, asking, listed, only, plural
from graticule_catalogue.perception.icon_field.scene import field_in, plain, posing
from scenes.meaning.notes import Facts
from scenes.meaning.plane import bearing, signed
from scenes.perception import icon_hunts
from scenes.perception.icon_field import DISC, Field, Level, icon_role, ladder, marked

_MOST_AIMED = (4, 5, 7, 9, 12, 18, 26, 38, 54, 72)  # rockets, at each level


def _all_of_kind(facts: Facts) -> int:
    return len(field_in(facts).of_kind(facts["kind"]))


@plain.task(
    asking(
        "How many $finish ${kind}s are there?",
        "Count the ${kind}s that are $finish.",
        "How many of the icons are $finish ${kind}s?",
        answer="the count, as a whole number",
        annotation="the middle of each icon that you counted",
        example=[3, 8, 14, 25],
    ),
    sample=posing(icon_hunts.with_count),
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
    sample=posing(icon_hunts.with_triangle),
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


def _nearest_the_start(facts: Facts) -> list[int]:
    figure = field_in(facts)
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
    sample=posing(icon_hunts.with_hops),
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


@plain.task(
    asking(
        "Each rocket either points its nose straight at the only $target or misses it widely. How "
        "many point at it, whatever lies in between?",
        "There is one $target. If every rocket flew straight ahead, nose first and over all other "
        "icons, how many would hit it? None is a near miss.",
        "Find the single $target, and count the rockets whose noses are aimed at it. The others "
        "are well off, and icons in the way do not matter.",
        answer="the count, as a whole number",
        annotation="the middle of each rocket that you counted",
        example=[2, 5, 11, 27],
    ),
    sample=posing(icon_hunts.with_rockets),
    levels=[Level(4 * most, 5, max(1, most // 3), most, turned=True) for most in _MOST_AIMED],
    shortcuts=[
        Shortcut("every rocket", lambda facts: [facts["rockets"]], 0.02),
        Shortcut("half of the rockets", lambda facts: [facts["rockets"] // 2], 0.15),
    ],
    families=["spatial_relations", "filtering", "counting"],
)
def rockets_on_target(figure: Field, target: str) -> Found:
    """Count the rockets that point at a given object."""
    goal, rockets, found = only(figure.of_kind(target), target), figure.of_kind("rocket"), []
    for index in rockets:
        aim = bearing(figure.icons[index].place, figure.icons[goal].place)
        if abs(signed(figure.icons[index].turn - aim)) < 5:
            found.append(index)
    steps = [
        Step(f"Find the {target}.", icon_role(goal)),
        Step(f"Extend each of the {len(rockets)} rockets past its nose.", *map(icon_role, rockets)),
        Step(f"The {target} is in the way of {len(found)} of them.", *map(icon_role, found)),
    ]
    facts = {"rockets": len(rockets)}
    return Found(Answer("integer", len(found)), marked(found), steps, facts=facts)
