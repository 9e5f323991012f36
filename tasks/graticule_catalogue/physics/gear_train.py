"""Questions about gears and belts."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import compress

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Found,
    Posed,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
    listed,
)
from scenes.meaning.notes import Facts
from scenes.meaning.search import redrawn
from scenes.physics.gear_train import GearTrain, plans
from scenes.physics.gear_train.mechanism import Mechanism, read_mechanism
from scenes.physics.gear_train.plans import SPEEDS, WAYS

EFFECTS = {
    "mesh": "meshes with {}, which reverses the direction",
    "belt": "is joined to {} by an open belt, which keeps the direction",
    "crossed belt": "is joined to {} by a crossed belt, which reverses the direction",
}
WORDING = {
    "scene": [
        "The picture shows a gear train on fixed, lettered shafts, driven by shaft A in the "
        "direction of the arrow.",
        "Shaft A drives this mechanism, turning as the arrow shows. Each letter marks a fixed "
        "shaft.",
        "In this gear train every shaft is fixed in place and has a letter; the arrow shows how "
        "the driver, A, turns.",
    ],
    "compound": [
        "Two gears on one shaft turn together, and a gear that only passes in front of another "
        "does not mesh with it.",
        "Gears that share a shaft are locked together. Gears mesh only where their teeth "
        "interlock, not where one overlaps another's face.",
    ],
    "belt": [
        "A pulley turns with its shaft, as a gear does, and no belt slips.",
        "Any belt runs without slipping, on pulleys that are locked to their shafts.",
    ],
}
gears = SceneKind(
    "physics",
    "gear_train",
    state=GearTrain.mechanism,
    reread=read_mechanism,
    prompts=WORDING,
    version=2,
    things={"**/wheel[*]": "wheel"},
)


DIRECTION = asking(
    "Which shafts turn clockwise, as seen in the picture? Include A if it does.",
    "List all the shafts that turn clockwise as you look at them, A too if it is one of them.",
    "Of all the shafts, A included, which ones rotate clockwise in this view?",
    answer=[
        "a list of those shafts' letters (in any order)",
        "the list of their letters (order does not matter)",
    ],
    annotation=[
        "the centres of the shafts that turn clockwise",
        "the middles of the clockwise shafts",
    ],
    example=[["A", "C"], ["B", "D"], ["B", "C"], ["A", "D"]],
)


def _every_other_letter(facts: Facts) -> list[list[str]]:
    return [sorted(facts["letters"])[not facts["clockwise"] :: 2]]


def _belts_as_meshes(facts: Facts) -> list[list[str]]:
    """Reversing at every link, in a train with belts."""
    ways, wheels = [facts["clockwise"]], facts["wheels"]
    for wheel in wheels[1:]:
        ways.append(ways[wheel["source"]] == (wheel["link"] == "shaft"))
    shafts = [way for way, wheel in zip(ways, wheels, strict=True) if wheel["link"] != "shaft"]
    clockwise = sorted(compress(facts["letters"], shafts))
    return [clockwise] if any(wheel["pulley"] for wheel in wheels) else []


@gears.task(
    DIRECTION,
    sample=plans.lettered_train,
    params={"driver": Choice("The way that the driver turns.", WAYS)},
    levels=plans.DIRECTION_LEVELS,
    shortcuts=[
        Shortcut("every other letter", _every_other_letter, 0.07),
        # Half of belts are crossed, and four levels have one belt and three have two.
        Shortcut("reversing at every belt", _belts_as_meshes, (4 / 2 + 3 / 4) / 10),
    ],
    families=["filtering", "topology", "state_update"],
)
def direction(train: Mechanism) -> Found:
    """Say which shafts of a gear train turn clockwise."""
    clockwise = sorted(shaft for shaft, rate in train.turns().items() if rate > 0)
    steps = [Step(f"The arrow shows that A turns {WAYS[train.clockwise]}.", GearTrain.ARROW)]
    for shaft, drive in train.drives.items():
        effect, way = EFFECTS[drive.link].format(drive.source), WAYS[shaft in clockwise]
        steps.append(Step(f"{shaft} {effect}, so it turns {way}.", *drive.roles))
    hubs = SetOf(CenterOf, map(GearTrain.hub, clockwise))
    return Found(Answer("label_set", clockwise), hubs, steps)


def _ratios(train: Mechanism, rpm: object) -> Iterator[Step]:
    terms = [str(train.rpm)]
    yield Step(f"A turns at {train.rpm} rpm.", GearTrain.ARROW)
    for shaft, drive in train.drives.items():
        kind = "gear of {} teeth" if drive.link == "mesh" else "pulley of diameter {}"
        one, two = map(kind.format, drive.sizes)
        terms.append("{}/{}".format(*drive.sizes))
        text = f"The {one} on {drive.source} drives the {two} on {shaft}, which multiplies the"
        yield Step(f"{text} speed by {terms[-1]}.", *drive.roles)
    yield Step(f"So {shaft} turns at {' × '.join(terms)} = {rpm} rpm.", GearTrain.hub(shaft))


SPEED = asking(
    "How fast does shaft $last turn, in rpm? Ignore its direction.",
    "Find the speed of shaft $last in revolutions per minute, as a positive number.",
    "At how many rpm does shaft $last rotate, whichever way it goes?",
    sizes={
        "printed": [
            "The number on each gear is how many teeth it has.",
            "Each gear is marked with its number of teeth.",
        ],
        "belted": [
            "The number on each gear is how many teeth it has, and Ø gives a pulley's diameter.",
            "Gears are marked with their numbers of teeth, and pulleys with their diameters (Ø).",
        ],
        "counted": [
            "The numbers of teeth are not printed, so count them.",
            "You will need to count the teeth.",
        ],
    },
    answer=["that speed in rpm, as a number", "the number of rpm"],
    annotation=["the wheel on shaft $last", "the whole wheel that shaft $last carries"],
    example=[30, 80, 150, 200],
)


def _sizes_key(train: Mechanism) -> dict[str, str]:
    belted = any(drive.link != "mesh" for drive in train.drives.values())
    return {"sizes": "counted" if not train.sized else "belted" if belted else "printed"}


def _ends_only(facts: Facts) -> list[Fraction]:
    """Taking every wheel between the first and the last for an idler, where not all are."""
    wheels = facts["wheels"]
    speed = Fraction(facts["rpm"] * wheels[0]["size"], wheels[-1]["size"])
    return [speed] if any(wheel["link"] == "shaft" for wheel in wheels) else []


@gears.task(
    SPEED,
    sample=plans.timed_train,
    given=lambda rng, train: {"last": train.letters[-1]},
    params={"rpm": Choice("The speed of the last shaft.", tuple(map(str, SPEEDS)))},
    levels=plans.SPEED_LEVELS,
    shortcuts=[
        Shortcut("the driver's speed", lambda facts: [facts["rpm"]], 0.01),
        Shortcut("only the first and last wheels", _ends_only, 0.01),
    ],
    families=["topology", "formula_evaluation"],
)
def speed(train: Mechanism, last: str) -> Found:
    """Work out how fast the last shaft of a gear train turns."""
    rpm, wheel = abs(train.turns()[last]) * (train.rpm or 0), BoxOf(train.drives[last].roles[1])
    keys = _sizes_key(train)
    return Found(Answer("number", rpm, "rpm", 0), wheel, _ratios(train, rpm), prompt_keys=keys)


def _cycles(train: Mechanism) -> list[int]:
    """For each driven shaft, the fewest whole turns of the driver in which its own are whole."""
    return [rate.denominator for rate in train.turns().values()][1:]


def _out_of_step(rng: Draw, level: plans.Level) -> Posed:
    def turns(train: GearTrain) -> int | None:
        cycles = _cycles(train.mechanism())
        return None if math.lcm(*cycles) in cycles else math.lcm(*cycles)

    plan = rng.choice(level.plans)
    train = redrawn(rng, lambda: plans.untimed_train(rng, plan, level), turns)
    return Posed(train, facts={"cycles": _cycles(train.mechanism())})


REALIGN = asking(
    "What is the least positive whole number of turns of A after which every shaft has made a "
    "whole number of turns?",
    "Each wheel is given a chalk mark at its top. After how many turns of A are all the marks "
    "first back at the top together?",
    "How many turns must A make before all the shafts are first back at their starting angles at "
    "the same moment?",
    sizes=SPEED["sizes"],
    answer=["that number of turns", "the number of turns of A, as an integer"],
    annotation="the centre of every shaft that A drives",
    example=[12, 35, 180, 2310],
)


@gears.task(
    REALIGN,
    sample=_out_of_step,
    levels=plans.CYCLE_LEVELS,
    shortcuts=[Shortcut("waiting for only one shaft", lambda facts: facts["cycles"], 0.01)],
    families=["counting", "topology", "formula_evaluation"],
)
def turns_to_realign(train: Mechanism) -> Found:
    """Find how many turns of the driver bring every shaft back to where it began."""
    rates, cycles, steps = train.turns(), _cycles(train), []
    for shaft, drive in train.drives.items():
        (one, two), source = drive.sizes, drive.source
        turns = f"{abs(rates[source])} × {one}/{two} = {abs(rates[shaft])}"
        text = f"A wheel of size {one} on {source} drives one of {two} on {shaft}, so for each turn"
        steps.append(Step(f"{text} of A, {shaft} makes {turns}.", *drive.roles))
    multiple = f"a multiple of each denominator, {listed(cycles)}"
    steps.append(Step(f"A's turns must be {multiple}. The least is {math.lcm(*cycles)}."))
    hubs = SetOf(CenterOf, map(GearTrain.hub, train.drives))
    return Found(Answer("integer", math.lcm(*cycles)), hubs, steps, prompt_keys=_sizes_key(train))
