"""Questions about solids that stand on a table."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Any

from graticule import (
    Answer,
    CenterOf,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    Told,
    asking,
    listed,
    only,
    plural,
)
from scenes.meaning.notes import Facts
from scenes.meaning.words import ordinal
from scenes.spatial import table_settings as settings
from scenes.spatial.standing import Level
from scenes.spatial.table_settings import Places, from_edge, in_each_line, up_or_down, within
from scenes.spatial.tabletop import Table, TwoViews, read_hiders, read_table, read_views, tag_role

SCENE = [
    "Numbered solids stand on a table, each in the middle of a square.",
    "This table is ruled in equal squares, and each numbered solid is centred on one.",
    "Each of these numbered solids stands upright at the centre of one square of the table.",
]
QUARTERS = {
    "ahead of you and to your right": 1 + 1j,
    "ahead of you and to your left": 1 - 1j,
    "behind you and to your right": -1 + 1j,
    "behind you and to your left": -1 - 1j,
}
AS_A_SET = {
    "answer": "a list of their numbers, in increasing order",
    "annotation": "the number on each of those solids",
    "example": [[2, 5], [1, 4, 9], [3, 6, 7, 12]],
}
IN_ORDER = AS_A_SET | {
    "answer": "a list of their numbers, in that order",
    "example": [[4, 1, 3], [2, 7, 5], [6, 11, 2, 8]],
}
tabletop = SceneKind(
    "spatial",
    "tabletop",
    reread=read_table,
    levels=settings.LEVELS,
    prompts={"scene": SCENE},
    things={"**/piece[*]": "piece"},
)


def _found(numbers: Sequence[int], steps: Iterable[Step], **facts: Any) -> Found:
    tags = [*map(tag_role, numbers)]
    last = Step(f"So the list is {', '.join(map(str, numbers))}.", *tags)
    answer = Answer("integer_list", numbers)
    return Found(answer, SetOf(CenterOf, tags), [*steps, last], facts=facts)


def _places(points: Iterable[Sequence[float]]) -> Places:
    return {number: complex(x, y) for number, (x, y) in enumerate(points, 1)}


def _up_or_down_the_page(facts: Facts) -> list[list[int]]:
    return up_or_down(_places(facts["on_page"]), facts["asked"])


def _with_depths(rng: Draw, level: Level) -> Posed:
    table, asked = settings.with_depths(rng, level)
    every = "all the solids (those in one row from left to right, as seen from the stripe)"
    words = every if len(asked) == level.solids else f"solids {listed(asked)}"
    return Posed(table, {"solids": Told(asked, words)})


@tabletop.task(
    asking(
        "The edge with the broad stripe is the front. Put $solids in order of their "
        "distance from that edge, nearest first.",
        "Order $solids from the front of the table to the back. The front is the edge that "
        "has a broad stripe.",
        "A bar slides across the table from the edge with the broad stripe, staying parallel to "
        "it. In what order does it reach $solids?",
        **IN_ORDER,
    ),
    sample=_with_depths,
    shortcuts=[Shortcut("height on the page", _up_or_down_the_page, 0.02)],
    families=["spatial_relations", "ranking"],
)
def depth_order(table: Table, solids: list[int]) -> Found:
    """Order some solids by their distance from a marked edge."""
    places = from_edge(table)
    steps = (
        Step(f"Solid {n} stands in row {places[n].imag:g} from the stripe.", tag_role(n))
        for n in solids
    )
    return _found(settings.by_depth(places, solids), steps, asked=solids)


def _far_solids(facts: Facts) -> list[list[int]]:
    places = _places(facts["on_page"])
    return [sorted(up_or_down(places, places)[0][:count]) for count in range(1, len(places))]


@tabletop.task(
    asking(
        "Which solids are partly hidden by another solid in this view?",
        "Find every solid that has some part covered, in the picture, by a solid in front of it.",
        "Some solids cannot be seen whole, because a nearer one overlaps them. Which are they?",
        **AS_A_SET,
    ),
    sample=settings.with_overlaps,
    levels=settings.HUDDLES,
    state=Table.hiders,
    reread=read_hiders,
    shortcuts=[Shortcut("those furthest away", _far_solids, 0.06)],
    families=["spatial_relations", "filtering"],
)
def partly_hidden(hiders: Mapping[int, list[int]]) -> Found:
    """List the solids that others partly hide."""
    hidden = [number for number in hiders if hiders[number]]
    steps = (
        Step(f"Solid {n} is overlapped by {listed(hiders[n])}.", *map(tag_role, (n, *hiders[n])))
        for n in hidden
    )
    return _found(hidden, steps)


def _with_viewer(rng: Draw, level: Level) -> Posed:
    place = Told(level.place, ordinal(level.place))
    return Posed(settings.with_viewer(rng, level), {"place": place}, facts={"nth": level.place})


def _from_near_edge(facts: Facts) -> list[list[int]]:
    return [in_each_line(_places((x, -y) for x, y in facts["squares"]), facts["nth"])]


@tabletop.task(
    asking(
        "You go round to the edge with the broad stripe and face the table. In each line of "
        "squares that runs away from you, take the $place solid, if there is one. List these from "
        "your left to your right.",
        "Someone stands at the edge with the broad stripe, looking across the table. Which solids "
        "come $place from that edge in their own line of squares? Give them from that person's "
        "left to right.",
        "A player at the edge with the broad stripe points straight across the table along each "
        "line of squares, from the player's left to right, and names the $place solid in it if "
        "there is one. Which solids are named, in order?",
        **IN_ORDER,
    ),
    sample=_with_viewer,
    shortcuts=[Shortcut("the view from the near edge", _from_near_edge, 0.02)],
    families=["spatial_relations", "transformation", "ranking"],
)
def seen_from_edge(table: Table, place: int) -> Found:
    """List, from left to right, the first or a later solid of each line seen from another edge."""
    places, steps = from_edge(table), []
    for number in (chosen := in_each_line(places, place)):
        line, row = places[number].real, places[number].imag
        text = f"In line {line:g} from the left, the {ordinal(place)} is {number}, in row {row:g}."
        steps.append(Step(text, tag_role(number)))
    return _found(chosen, steps)


def _with_stance(rng: Draw, level: Level) -> Posed:
    quarter = rng.choice([*QUARTERS])
    table, start, target = settings.with_stance(rng, level, QUARTERS[quarter])
    return Posed(table, {"start": start, "target": target, "quarter": quarter})


def _within_on_page(facts: Facts) -> list[list[int]]:
    places, quarter = _places(facts["on_page"]), QUARTERS[facts["quarter"]]
    return [within(places, facts["start"], facts["target"], quarter)]


@tabletop.task(
    asking(
        "Imagine standing where solid $start is, facing solid $target. Which of the other solids "
        "are both $quarter, by any amount? Judge by the middles of their squares.",
        "You are at the middle of the square of solid $start, and look straight at solid $target. "
        "Apart from those two, which solids have their middles in the quarter of the table that "
        "is $quarter?",
        "Stand at solid $start and face solid $target. Your line of sight and the line at right "
        "angles to it through you divide the table in four. Leaving out those two solids, which "
        "have their middles in the part that is $quarter?",
        **AS_A_SET,
    ),
    sample=_with_stance,
    shortcuts=[Shortcut("right angles on the page", _within_on_page, 0.02)],
    families=["spatial_relations", "transformation", "logical_composition"],
)
def relative_position(table: Table, start: int, target: int, quarter: str) -> Found:
    """List the solids that are, say, ahead and to the left of one solid facing another."""
    inside = within(table.squares, start, target, QUARTERS[quarter])
    facing = table.squares[target] - table.squares[start]
    across = f"{abs(facing.real):g} along one set of lines and {abs(facing.imag):g} along the other"
    steps = [Step(f"In squares, {target} is {across} from {start}.", tag_role(target))]
    for number in inside:
        at = (table.squares[number] - table.squares[start]) * abs(facing) / facing
        along = f"{abs(at.real):.1f} squares {'ahead' if at.real > 0 else 'behind'}"
        aside = f"{abs(at.imag):.1f} to the {'right' if at.imag > 0 else 'left'}"
        steps.append(Step(f"Solid {number} is {along} and {aside}.", tag_role(number)))
    return _found(inside, steps)


def _with_lookout(rng: Draw, level: Level) -> Posed:
    table, start = settings.with_lookout(rng, level)
    return Posed(table, {"start": start})


def _along_the_lines(facts: Facts) -> list[list[int]]:
    hidden = settings.screened(_places(facts["squares"]), facts["start"])
    return [[number for number, (_, step) in hidden.items() if abs(step) == 1]]


@tabletop.task(
    asking(
        "Think of every solid as a thin, tall pole at the middle of its square. Seen from the "
        "place of solid $start, which are exactly behind another, in any direction?",
        "A straight thread runs on the table from the middle of solid $start to the middle of each "
        "other solid. Which solids' threads pass exactly through the middle of a third on the way?",
        "Rays leave solid $start in all directions. Taking each solid as just the centre point of "
        "its square, which are not the first that their ray meets?",
        **AS_A_SET,
    ),
    sample=_with_lookout,
    shortcuts=[Shortcut("only its own row and column", _along_the_lines, 0.02)],
    families=["spatial_relations", "filtering"],
)
def in_line_behind(table: Table, start: int) -> Found:
    """List the solids that stand exactly behind another, as seen from one of them."""
    hidden = settings.screened(table.squares, start)
    steps = [Step(f"Count squares from solid {start}, along both sets of lines.", tag_role(start))]
    for number, (first, step) in hidden.items():
        near, far = (abs((table.squares[n] - table.squares[start]) / step) for n in (first, number))
        text = f"In steps of {abs(step.real):g} by {abs(step.imag):g}, solid {first} is {near:g} "
        text += f"away, and solid {number} is {far:g} away in the same direction."
        steps.append(Step(text, tag_role(first), tag_role(number)))
    return _found([*hidden], steps)


def _with_route(rng: Draw, level: Level) -> Posed:
    table, start, route = settings.with_route(rng, level)
    return Posed(table, {"start": start, "route": Told(route, ", ".join(route))})


def _walk_on_page(facts: Facts) -> list[list[int]]:
    return [
        settings.walk(_places(facts["on_page"]), facts["kinds"], facts["start"], facts["moves"])
    ]


@tabletop.task(
    asking(
        "Start at solid $start. For each of these shapes in turn, move on to the nearest solid of "
        "that shape that you have not yet been at: $route. Distances are straight lines on the "
        "table, between middles of squares. Which solids do you move to?",
        "An ant leaves solid $start and visits, in order: $route. Each time it picks the solid of "
        "that shape whose square is nearest, in a straight line on the table, to the one that it "
        "is on, and it never returns to a solid. List its stops after the start.",
        "From solid $start, hop to these shapes one after another: $route. Each hop goes to the "
        "closest such solid not already used, by true distance between centres on the table. "
        "Where does each hop land?",
        **IN_ORDER,
    ),
    sample=_with_route,
    shortcuts=[Shortcut("distances on the page", _walk_on_page, 0.02)],
    families=["spatial_relations", "comparison", "state_update"],
)
def nearest_hops(table: Table, start: int, route: list[str]) -> Found:
    """Hop from solid to nearest solid of given shapes, by distance on the table."""
    kinds, path, steps = [piece.kind for piece in table.pieces], [start], []
    for kind in route:
        (near, stop), (far, rival), *_ = settings.unvisited(table.squares, kinds, path, kind)
        text = f"From {path[-1]}, the nearest unused {kind} is {stop}, at {near:.2f} squares"
        steps.append(Step(f"{text}; the next is {rival}, at {far:.2f}.", tag_role(stop)))
        path.append(stop)
    return _found(path[1:], steps, moves=route)


def _with_losses(rng: Draw, level: Level) -> Posed:
    lost = Told(level.steps, plural(level.steps, "solid"))
    return Posed(settings.with_losses(rng, level), {"count": lost})


def _by_shapes(facts: Facts) -> list[list[int]]:
    kinds, left = facts["kinds"], facts["after"]["kinds"]
    kind, numbers = kinds[0], range(1, len(kinds) + 1)
    alike = kinds.count(kind) - left.count(kind)
    ones = combinations((n for n in numbers if kinds[n - 1] == kind), alike)
    others = combinations((n for n in numbers if kinds[n - 1] != kind), facts["lost"] - alike)
    # Any of them is as likely as another, so a few stand for all.
    return [sorted(one + other) for one, other in product(islice(ones, 40), islice(others, 40))]


@tabletop.task(
    asking(
        "That is the view marked Before. Someone then took away $count, moved no other, and "
        "walked to a different place for the view marked After. What was taken?",
        "After shows the table of Before from another direction, without the numbers and with "
        "$count gone. The rest have not moved. What is missing?",
        "Between Before and After the table was turned, the numbers were peeled off, and it lost "
        "$count. All the others kept their squares. What did it lose?",
        **AS_A_SET | {"answer": "a list of the missing numbers, in increasing order"},
    ),
    sample=_with_losses,
    levels=settings.PAIRS,
    reread=read_views,
    shortcuts=[Shortcut("a tally of the shapes", _by_shapes, 0.1)],
    families=["spatial_relations", "transformation", "matching"],
)
def missing_in_other_view(views: TwoViews, count: int) -> Found:
    """Match two views of a table, and find the solids that only the first has."""
    quarters, gone = only(settings.explanations(views).items(), "turn that matches the views")
    turn = ("a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise")[quarters - 1]
    steps = [Step(f"The solids match when the first table is given {turn}, seen from above.")]
    for number in gone:
        kind = views.before.pieces[number - 1].kind
        steps.append(Step(f"The square of {kind} {number} is then empty.", tag_role(number)))
    return _found(gone, steps, lost=count)
