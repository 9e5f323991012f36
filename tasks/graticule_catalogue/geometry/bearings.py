"""Carrying a bearing along a route."""

from collections.abc import Mapping
from typing import Any

from graticule import Answer, CenterOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, Told, asking
from scenes.geometry.bearings import NAMES, Level, Route, random_route, read_route, reference
from scenes.meaning.plane import bearing

SCENE = [
    "The sketch shows a route of straight legs, and is not to scale. The arrow points north, and "
    "any dashed line continues a leg straight on.",
    "A traverse runs through lettered points, with north marked at the first. A dashed line, if "
    "there is one, is a leg produced. The angles are not drawn accurately.",
    "Each number is the size of the angle whose arc is beside it; nothing is to scale. N is "
    "north, and any dashed line is in line with the leg that it extends.",
]
LEVELS = [
    Level(2, (440, 300), ("ahead",)),
    Level(2, (440, 300), ("back",)),
    Level(3, (560, 340), ("back",)),
    Level(4, (640, 380)),
    Level(5, (700, 400)),
    Level(6, (800, 500)),
    Level(7, (900, 600)),
    Level(9, (1050, 700)),
    Level(10, (1150, 760)),
    Level(12, (1200, 800)),
]


def _last_leg(rng: Draw, route: Route) -> dict[str, Told]:
    """A short route is followed forwards, and on a longer one the back bearing may be asked."""
    count = len(route.turns)
    start, end = (count, count - 1) if rng.below(2) and count > 2 else (count - 1, count)
    return {"start": Told(start, NAMES[start]), "end": Told(end, NAMES[end])}


def _measured(facts: Mapping[str, Any]) -> list[int]:
    start, end = (facts["drawn"][NAMES.index(facts[name])] for name in ("start", "end"))
    return [round(bearing(start, end)) % 360]


routes = SceneKind(
    "geometry",
    "bearings",
    sample=random_route,
    reread=read_route,
    levels=LEVELS,
    prompts={"scene": SCENE},
)


@routes.task(
    asking(
        "What is the bearing of $end from $start, in degrees clockwise from north?",
        "On what bearing must one travel to go straight from $start to $end?",
        "Work out the direction from $start to $end as a bearing, measured clockwise from north.",
        answer="the bearing in degrees, as a whole number from 0 to 359",
        annotation="the two points that the question names",
        example=[48, 135, 262, 317],
    ),
    given=_last_leg,
    shortcuts=[Shortcut("measuring", _measured, ceiling=0.01)],
    families=["spatial_relations", "state_update"],
)
def final_bearing(route: Route, start: int, end: int) -> Found:
    """Find the bearing of a route's last leg from the angles along it."""
    heading, steps = 0, []
    for index, (origin, degrees) in enumerate(route.turns):
        here, last = NAMES[index], NAMES[index - 1]
        base = round(reference(origin, heading))
        lines = {"back": f"{here}{last} ({base:03}°)", "ahead": f"{last}{here} produced"}
        heading, way = (base + degrees) % 360, "clockwise" if degrees > 0 else "anticlockwise"
        turn = f"{abs(degrees)}° {way} from {lines.get(origin, 'north')}"
        words = f"{here}{NAMES[index + 1]} is {turn}, so on {heading:03}°."
        steps.append(Step(words, route.angle(here)))
    ends = [route.point(NAMES[index]) for index in (start, end)]
    if end < start:
        heading = (heading + 180) % 360
        steps.append(Step(f"The way back differs by 180°, and is {heading:03}°.", *ends))
    return Found(Answer("integer", heading), SetOf(CenterOf, ends), steps)
