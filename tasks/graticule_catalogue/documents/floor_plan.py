"""Questions about a floor plan."""

from collections import defaultdict
from functools import partial
from itertools import groupby, pairwise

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
    Told,
    asking,
    listed,
    plural,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.floor_plan import (
    FloorPlan,
    Level,
    floor,
    opens_clockwise,
    read_floor_plan,
    steps_open,
)
from scenes.meaning.search import steps_from
from scenes.meaning.words import added, spoken_number

SCENE = [
    "This plan shows numbered rooms on a floor of square tiles. A door is a gap in a wall, drawn "
    "with the arc that it swings through.",
    "The picture is a floor plan on square tiles. Each room has a number, and each door is an "
    "opening with a quarter-circle swing.",
    "Here is the plan of a tiled floor. The numbers name its rooms, and the arcs mark its doors.",
]
LEVELS = [
    Level(12, 8, 4, 0, 1),
    Level(15, 10, 6, 0, 1),
    Level(18, 12, 7, 1, 1),
    Level(22, 14, 10, 2, 2),
    Level(26, 16, 13, 3, 2),
    Level(30, 20, 17, 5, 3),
    Level(34, 23, 21, 7, 3),
    Level(38, 26, 26, 9, 4),
    Level(42, 28, 31, 12, 5),
    Level(46, 31, 37, 15, 6),
]
plans = SceneKind(
    "documents", "floor_plan", reread=read_floor_plan, levels=LEVELS, prompts={"scene": SCENE}
)
SCALE = "Each division of the scale bar is one tile long. Ignore the thickness of the walls."


def _scale(plan: FloorPlan) -> Step:
    tiles, metres = plan.bar
    text = f"{tiles} tiles make {metres} m, so a tile's side is {spoken_number(plan.metres)} m."
    return Step(text, "**/numeral[end]")


def _touching(plan: FloorPlan) -> dict[int, set[int]]:
    """The rooms that share a wall with each."""
    beside, lines = defaultdict(set), {*plan.tiles, *zip(*plan.tiles, strict=True)}
    for one, other in {two for line in lines for two in pairwise(line) if two[0] != two[1]}:
        beside[one].add(other)
        beside[other].add(one)
    return beside


def _with_hall(blank: Rng, rng: Rng, level: Level) -> Posed:
    plan, hall = floor(rng, level, 0.5), blank.choice(level.numbers)
    wanted = level.named + rng.below(2)
    fitting = [room for room in level.numbers if len(plan.exits(room)) == wanted]
    if not fitting:
        raise NoAnswer("no room has that many doors")
    return Posed(plan.renumbered(hall, rng.choice(fitting)), {"hall": hall})


CARPETING = asking(
    f"What is the total floor area of the other rooms that share a door with room $hall? {SCALE}",
    f"Every room just one door away from room $hall is to be carpeted. What area is that? {SCALE}",
    f"Add up the areas of the rooms that you can step straight into from room $hall. {SCALE}",
    answer="the exact area in square metres, as a number",
    annotation="the number of each room whose area you added",
    example=[18, 42.5, 96, 133.25],
)
NEXT_DOOR = "every room that shares a wall"


@searched(
    plans, CARPETING, _with_hall, ["topology", "counting", "aggregation"], defeats=[NEXT_DOOR]
)
def adjoining_area(plan: FloorPlan, hall: int) -> Found:
    """Find the rooms that have a door to one room, and add their areas by the scale bar."""
    exits = plan.exits(hall)
    areas = {room: plan.area(room) for room in sorted(exits)}
    tiles, roles = sum(areas.values()), [*map(plan.role, areas)]
    area, side = tiles * plan.metres**2, spoken_number(plan.metres)
    steps = [
        Step(f"The doors of room {hall} lead to {listed(areas)}.", *exits.values()),
        Step(f"Their tiles number {added([*areas.values()], tiles)}.", *roles),
        _scale(plan),
        Step(f"The area is {tiles} × {side} × {side} = {spoken_number(area)} m²."),
    ]
    facts = {NEXT_DOOR: float(sum(map(plan.area, _touching(plan)[hall])) * plan.metres**2)}
    return Found(Answer("number", area, "m²"), SetOf(BoxOf, roles), steps, facts=facts)


def _with_rooms(blank: Rng, rng: Rng, level: Level) -> Posed:
    rooms = sorted(blank.sample(level.numbers, level.named))
    told = Told(rooms, f"{'rooms' if rooms[1:] else 'room'} {listed(rooms)}")
    return Posed(floor(rng, level, 0.4), {"rooms": told})


DOORWAYS = f"Every doorway is one tile wide. {SCALE}"
SKIRTING = asking(
    f"Skirting board is to run all round the inside of $rooms, except across doorways. How much is "
    f"needed in all? {DOORWAYS}",
    f"What length of skirting lines the walls of $rooms? Each room has its own, with none at a "
    f"door. {DOORWAYS}",
    f"For $rooms, take each room's perimeter less its doorways. What is the total? {DOORWAYS}",
    answer="the exact length in metres, as a number",
    annotation="each door of $rooms, with its swing",
    example=[14, 22.5, 48, 71.2],
)


@searched(
    plans,
    SKIRTING,
    _with_rooms,
    ["counting", "aggregation", "formula_evaluation"],
    defeats=["no doorways"],
)
def skirting_length(plan: FloorPlan, rooms: list[int]) -> Found:
    """Measure round some rooms by the scale bar, leaving out their doorways."""
    sides = [plan.room(tile) for edge in plan.borders() for tile in edge]
    steps, lengths, doors = [_scale(plan)], [], set[str]()
    for room in rooms:
        around, exits = sides.count(room), plan.exits(room)
        lengths.append(around - len(exits))
        doors.update(exits.values())
        text = f"Room {room} is {around} tiles round, less {plural(len(exits), 'door')}"
        steps.append(Step(f"{text}: {lengths[-1]}.", plan.role(room), *exits.values()))
    length = sum(lengths) * plan.metres
    total = added(lengths, sum(lengths))
    steps.append(Step(f"That is {total} tiles, or {spoken_number(length)} m."))
    facts = {"no doorways": float(sum(map(sides.count, rooms)) * plan.metres)}
    return Found(Answer("number", length, "m"), SetOf(BoxOf, sorted(doors)), steps, facts=facts)


def _routes(plan: FloorPlan, start: int) -> dict[int, list[list[int]]]:
    """All the shortest routes to each room."""
    routes, front = {start: [[start]]}, [start]
    for room in front:
        for other in plan.exits(room):
            longer = [[*route, other] for route in routes[room]]
            if other not in routes:
                routes[other] = longer
                front.append(other)
            elif len(routes[other][0]) == len(longer[0]):
                routes[other] += longer
    return routes


def _with_ends(blank: Rng, rng: Rng, level: Level) -> Posed:
    """The two rooms are placed at a distance that is drawn evenly."""
    start, goal = blank.sample(level.numbers, 2)
    plan, least = floor(rng, level, 0.08), max(2, 1 + level.rooms // 6)
    wanted = rng.integer(least, least + 2 + level.rooms // 8)
    for origin in rng.sample(level.numbers, 4):
        moved = plan.renumbered(start, origin)
        routes = _routes(moved, start)
        far = (room for room, ways in routes.items() if len(ways[0]) == wanted + 1)
        if ends := [room for room in far if len(routes[room]) == 1]:
            return Posed(moved.renumbered(goal, rng.choice(ends)), {"start": start, "goal": goal})
    raise NoAnswer("no two rooms are so far apart")


WALKING = asking(
    "What is the least number of doors that you must pass through from room $start to room $goal?",
    "You walk from room $start to room $goal by as few doors as you can. How many is that?",
    "Doors may be used in either direction. At the fewest, how many lie between room $start and "
    "room $goal?",
    answer="the number of doors",
    annotation="each door on that route, with its swing",
    example=[2, 4, 7, 10],
)


NO_WALLS = "walking through walls, on a route of three doors or more"


@searched(plans, WALKING, _with_ends, ["topology", "counting"], defeats=[NO_WALLS])
def fewest_doors(plan: FloorPlan, start: int, goal: int) -> Found:
    """Find the route between two rooms that passes through the fewest doors."""
    routes = _routes(plan, start)
    (route,) = routes[goal]
    doors = [plan.exits(room)[onward] for room, onward in pairwise(route)]
    steps = []
    for count in range(1, len(route)):
        rooms = sorted(room for room, ways in routes.items() if len(ways[0]) == count + 1)
        text = f"{plural(count, 'door')} from room {start}: {listed(rooms)}."
        steps.append(Step(text, *map(plan.role, rooms)))
    rooms_passed = " → ".join(map(str, route))
    steps.append(Step(f"The route is {rooms_passed}: {plural(len(doors), 'door')}.", *doors))
    direct = steps_from(start, _touching(plan).__getitem__)[goal]
    facts = {NO_WALLS: direct} if len(doors) > 2 else {}
    return Found(Answer("integer", len(doors)), SetOf(BoxOf, doors), steps, facts=facts)


def _with_far_rooms(blank: Rng, rng: Rng, level: Level) -> Posed:
    start, goal = blank.sample(level.numbers, 2)
    plan = floor(rng, level, 0.08)
    left, right = (rng.choice(plan.tiles)[side] for side in rng.shuffled((0, -1)))
    plan = plan.renumbered(start, left)
    right = {start: left, left: start}.get(right, right)
    return Posed(plan.renumbered(goal, right), {"start": start, "goal": goal})


STEPS = (
    "A step goes to the next tile up, down, left or right, and may cross a doorway but not a wall. "
    "An open door is never in the way."
)
PACING = asking(
    f"{STEPS} What is the fewest steps from the tile with the number $start to that with $goal?",
    f"{STEPS} How many steps is the shortest walk between the tiles that bear $start and $goal?",
    f"{STEPS} A robot stands on the number $start. How many steps does it need, at the least, to "
    "stand on the number $goal?",
    answer="the number of steps",
    annotation="those two numbers",
    example=[11, 18, 37, 64],
)
DIRECT = "walking through walls"


@searched(plans, PACING, _with_far_rooms, ["topology", "counting", "ranking"], defeats=[DIRECT])
def shortest_walk(plan: FloorPlan, start: int, goal: int) -> Found:
    """Find the shortest walk from tile to tile between two rooms, by way of the doors."""
    onward = partial(steps_open, plan.walls())
    (x0, y0), (x1, y1) = first, last = plan.spot(start), plan.spot(goal)
    to_go, walk = steps_from(last, onward), [first]
    while walk[-1] != last:
        walk.append(min(onward(walk[-1]), key=to_go.__getitem__))
    legs = {room: len([*tiles]) for room, tiles in groupby(walk[:-1], plan.room)}
    steps = [Step(f"A shortest walk goes through rooms {listed(legs)}.", *map(plan.role, legs))]
    for room, after in pairwise(legs):
        text = f"It takes {plural(legs[room], 'step')} more to be just inside room {after}."
        steps.append(Step(text, plan.exits(room)[after]))
    total = added([*legs.values()], to_go[first])
    steps.append(Step(f"With {legs[goal]} on to the number, that is {total}.", plan.role(goal)))
    ends, facts = SetOf(BoxOf, map(plan.role, (start, goal))), {DIRECT: abs(x1 - x0) + abs(y1 - y0)}
    return Found(Answer("integer", to_go[first]), ends, steps, facts=facts)


def _with_hands(blank: Rng, rng: Rng, level: Level) -> Posed:
    return Posed(floor(rng, level, 0.6, clockwise=rng.uniform(0.15, 0.85)))


LEAF = "Each door is drawn open, as a straight line from its hinge; shut, it would fill its gap."
HANDING = asking(
    f"{LEAF} On the plan, how many doors turn clockwise to open, and how many the other way?",
    f"{LEAF} Seen from above, how many open clockwise, and how many anticlockwise?",
    f"{LEAF} Sort all the doors by the way that they turn on the plan, going from shut to open. "
    "How many go clockwise, and how many anticlockwise?",
    answer="a list of two numbers: clockwise, then anticlockwise",
    annotation="each door that opens clockwise, with its swing",
    example=[[1, 3], [9, 5], [17, 26]],
)
HALVES = "half each way"


@searched(plans, HANDING, _with_hands, ["spatial_relations", "counting"], defeats=[HALVES])
def door_hands(plan: FloorPlan) -> Found:
    """Sort the doors by whether they open clockwise or anticlockwise."""
    steps, hands = [Step("Turn each door about its hinge, from its gap to its straight line.")], []
    numbered = [*enumerate(plan.doors)]
    for clockwise, way in ((True, "Clockwise"), (False, "Anticlockwise")):
        doors = {i: door for i, door in numbered if opens_clockwise(*door) == clockwise}
        if not doors:
            raise NoAnswer("all the doors open one way")
        hands.append([f"**/door[{i}]" for i in doors])
        rooms = listed(sorted(plan.room(into) for into, _ in doors.values()))
        steps.append(Step(f"{way}, by the room that each opens into: {rooms}.", *hands[-1]))
    counts, half = [*map(len, hands)], len(plan.doors) / 2
    steps.append(Step(f"That makes {counts[0]} clockwise and {counts[1]} anticlockwise."))
    answer = Answer("integer_list", counts)
    return Found(answer, SetOf(BoxOf, hands[0]), steps, facts={HALVES: [half, half]})
