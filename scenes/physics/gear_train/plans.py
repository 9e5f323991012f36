"""Plans of gear trains, by level, and their wheels laid out at random."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from string import ascii_uppercase
from typing import NamedTuple

from scenegraph import polar
from scenes.meaning.draw import Draw
from scenes.physics.gear_train.figure import GearTrain
from scenes.physics.gear_train.layout import STEP, Wheel, extent, misfit
from scenes.style.rng import Rng

WAYS = ("anticlockwise", "clockwise")
SPEEDS = range(10, 250, 10)  # rpm
# In modules: the widest and tallest train on a usual page, and on a large one, at the least module.
_ROOM, _LARGE_ROOM = (114, 72), (148, 108)
_TRIES = 8  # at placing a wheel, before the train is begun again
_RETREATS = 12  # times that a long train gives up only its last few wheels, which costs far less
_SMALL, _LARGE = (12, 14, 15, 16, 18), (24, 27, 28, 30, 32, 36)


class Piece(NamedTuple):
    """A wheel in a plan: its link to the one before, or to any gear if it `branches`."""

    link: str
    sizes: tuple[int, ...]
    pulley: bool = False
    branches: bool = False


GEAR, BIG = Piece("mesh", (*_SMALL, 20, 24)), Piece("mesh", _LARGE)
SMALL = Piece("mesh", (*_SMALL, 20))  # it has few enough teeth to count
BRANCH = SMALL._replace(branches=True)
FRONT, REAR = Piece("shaft", _SMALL), Piece("shaft", _LARGE)
PULLEY = Piece("shaft", _SMALL, pulley=True)
BELTED, LAST_BELTED = Piece("belt", _SMALL, pulley=True), Piece("belt", GEAR.sizes, pulley=True)
COMPOUND = BIG, FRONT, BIG  # two gears on a shaft, and the one that they drive
BELT = PULLEY, BELTED, REAR, SMALL  # from a big gear's shaft, back to a gear
STEP_UP = SMALL, REAR, GEAR  # from a big gear, through two on a shaft
Plan = Sequence[Piece]  # of the wheels after the driver


class Level(NamedTuple):
    description: str
    plans: Sequence[Plan]
    sized: bool = True  # whether a question of speed prints the sizes
    room: tuple[int, int] = _ROOM
    driver: tuple[int, ...] = SMALL.sizes

    def __str__(self) -> str:
        return self.description


def _long(description: str, *plans: Plan) -> Level:
    return Level(description, plans, room=_LARGE_ROOM)


def _counted(idlers: int, teeth: range) -> Level:
    words = f"{idlers + 2} gears. The first and last have {teeth[0]} to {teeth[-1]} teeth to count."
    plan = (*[GEAR] * idlers, Piece("mesh", tuple(teeth)))
    return Level(words, [plan], sized=False, room=_LARGE_ROOM, driver=tuple(teeth))


DIRECTION_LEVELS = (
    Level("Four gears in a row.", [(GEAR, GEAR, GEAR), (GEAR, BIG, GEAR), (BIG, GEAR, GEAR)]),
    Level(
        "Six gears, in a train that may branch.",
        [(GEAR, GEAR, BIG, BRANCH, BRANCH), (GEAR, BIG, GEAR, BRANCH, BRANCH)],
    ),
    Level(
        "Seven gears on six shafts, two of them compounded.",
        [
            (*COMPOUND, GEAR, GEAR, BRANCH),
            (GEAR, *COMPOUND, GEAR, BRANCH),
            (BIG, SMALL, REAR, GEAR, GEAR, BRANCH),
        ],
    ),
    Level(
        "Six shafts, with an open or a crossed belt.",
        [(SMALL, BIG, *BELT, BRANCH), (BIG, *BELT, SMALL, BRANCH)],
    ),
    Level(
        "Seven shafts, with a compound gear, a belt and a branch.",
        [(*COMPOUND, *BELT, SMALL, BRANCH), (SMALL, *COMPOUND, *BELT, BRANCH)],
    ),
    _long(
        "Nine shafts, with a compound gear, a belt and two branches.",
        (*COMPOUND, *BELT, SMALL, SMALL, BRANCH, BRANCH),
        (SMALL, *COMPOUND, *BELT, BRANCH, SMALL, BRANCH),
    ),
    _long(
        "Eleven shafts, with two compound gears, a belt and two branches.",
        (*COMPOUND, *BELT, *COMPOUND, SMALL, BRANCH, SMALL, BRANCH),
        (BIG, *BELT, *COMPOUND, *STEP_UP, BRANCH, SMALL, BRANCH),
    ),
    _long(
        "Thirteen shafts, with a compound gear, two belts and two branches.",
        (*COMPOUND, *BELT, BIG, *BELT, SMALL, BRANCH, SMALL, BRANCH, SMALL),
        (BIG, *BELT, SMALL, *COMPOUND, *BELT, BRANCH, SMALL, BRANCH, SMALL),
    ),
    _long(
        "Fifteen shafts, with two compound gears, two belts and three branches.",
        (*COMPOUND, *BELT, *COMPOUND, *BELT, SMALL, BRANCH, SMALL, BRANCH, SMALL, BRANCH),
    ),
    _long(
        "Seventeen shafts, with two compound gears, two belts and four branches.",
        (*COMPOUND, *BELT, *COMPOUND, *BELT, SMALL, *(BRANCH, SMALL) * 3, BRANCH),
    ),
)
SPEED_LEVELS = (
    Level("Two gears, with their numbers of teeth printed.", [(GEAR,), (BIG,)]),
    Level("Four gears, two of them idlers.", [(GEAR, GEAR, BIG), (GEAR, BIG, GEAR)]),
    Level("Three gears, whose teeth must be counted.", [(SMALL, SMALL)], sized=False),
    Level(
        "A compound gear, and an idler.",
        [(GEAR, *COMPOUND), (*COMPOUND, GEAR), (BIG, SMALL, REAR, GEAR)],
    ),
    Level("A compound gear and a belt.", [(*COMPOUND, PULLEY, LAST_BELTED), (*COMPOUND, *BELT)]),
    _long("Two compound gears.", (*COMPOUND, *STEP_UP), (BIG, *STEP_UP, *COMPOUND)),
    _long("Two compound gears and a belt.", (*COMPOUND, *BELT, BIG, *STEP_UP)),
    _long("Two compound gears and two belts.", (*COMPOUND, *BELT, *COMPOUND, *BELT)),
    # A rear gear's teeth are partly hidden, so those that must be counted are in a simple train.
    _counted(4, range(24, 37)),
    _counted(7, range(32, 53)),
)


def _row(gears: int, teeth: range, *, sized: bool = False) -> Level:
    how = "which are printed" if sized else "all to be counted"
    words = f"{gears} gears in a row, with {teeth[0]} to {teeth[-1]} teeth, {how}."
    plan, room = [Piece("mesh", tuple(teeth))] * (gears - 1), _LARGE_ROOM if gears > 4 else _ROOM
    return Level(words, [plan], sized, room, tuple(teeth))


CYCLE_LEVELS = (
    _row(3, range(12, 25), sized=True),
    _row(4, range(12, 31), sized=True),
    *SPEED_LEVELS[3:5],
    *(_row(gears, range(12, most + 1)) for gears, most in ((3, 20), (4, 24), (5, 28))),
    *(_row(gears, range(18, most + 1)) for gears, most in ((6, 32), (7, 36), (9, 40))),
)


def untimed_train(rng: Rng, plan: Plan, level: Level) -> GearTrain:
    """A row of shafts, lettered in order, with no speed."""
    while not (wheels := _laid_out(rng, plan, _sizes(rng, plan, level), level.room)):
        pass
    letters = ascii_uppercase[: sum(wheel.link != "shaft" for wheel in wheels)]
    return GearTrain(wheels, letters, rng.choice((False, True)), sized=level.sized)


def lettered_train(rng: Draw, level: Level) -> GearTrain:
    """A train with no numbers, whose letters say nothing of the order of its shafts."""
    plan = rng.choice(level.plans)
    while not (wheels := _laid_out(rng, plan, _sizes(rng, plan, level), level.room)):
        pass
    shafts = sum(wheel.link != "shaft" for wheel in wheels)
    letters = "A" + "".join(rng.shuffled(ascii_uppercase[1:shafts]))
    way = rng.vary(rng.pinned("driver", rng.choice(WAYS)), WAYS)
    return GearTrain(wheels, letters, way == "clockwise")


def timed_train(rng: Draw, level: Level) -> GearTrain:
    """A row of shafts, whose first and last turn at different whole speeds."""
    rpm, plan = int(rng.pinned("rpm", rng.choice(SPEEDS))), rng.choice(level.plans)
    while True:
        sizes = _sizes(rng, plan, level)
        pairs = zip(pairwise(sizes), plan, strict=True)
        stages = [pair for pair, piece in pairs if piece.link != "shaft"]
        up, down = map(prod, zip(*stages, strict=True))
        whole = [speed for speed in SPEEDS if speed * down % up == 0]
        suits = rpm in whole and len(whole) > 1 and up != down and down <= 8 * up
        # Nor may the wheels between the ends of a compound train pass for idlers.
        suits &= len(stages) == len(plan) or up * sizes[-1] != down * sizes[0]
        if suits and (wheels := _laid_out(rng, plan, sizes, level.room)):
            break
    rpm, letters = rng.vary(rpm, whole), ascii_uppercase[: len(stages) + 1]
    return GearTrain(wheels, letters, rng.choice((False, True)), rpm * down // up, level.sized)


def _sizes(rng: Rng, plan: Plan, level: Level) -> list[int]:
    """The driver's size, and for each piece a size that suits the one before."""
    sizes = [rng.choice(level.driver)]
    for piece in plan:
        least = STEP if piece.link == "shaft" else 0
        sizes.append(rng.choice([size for size in piece.sizes if abs(size - sizes[-1]) >= least]))
    return sizes


def _laid_out(
    rng: Rng, plan: Plan, sizes: Sequence[int], room: tuple[int, int]
) -> tuple[Wheel, ...]:
    """The wheels in a winding row, or none if one of them found no place."""
    wheels, onward = [Wheel(sizes[0])], rng.choice((0, 0, 180))
    retreats = _RETREATS if room == _LARGE_ROOM else 0
    while (i := len(wheels)) < len(sizes):
        piece, size = plan[i - 1], sizes[i]
        mates = [(sizes[i + 1], mate.pulley) for mate in plan[i : i + 1] if mate.link == "shaft"]
        link = rng.choice(("belt", "crossed belt")) if piece.pulley else "mesh"
        centers = [wheel.center for wheel in wheels]
        lone = [k for k in range(1, i) if centers.count(centers[k]) == 1]
        for attempt in range(_TRIES):
            index = rng.choice(lone) if piece.branches else i - 1
            source = wheels[index]
            apart = (size + source.size) / 2
            if piece.pulley:  # a belt must bridge the gears behind its pulleys
                apart = (sizes[i - 2] + (mates[0][0] if mates else size)) / 2 + 9
            # Veer further when the way is blocked, so that a long train folds back.
            aside = any(near.branches for near in plan[max(0, i - 2) : i])
            veer = 12 if aside else min(6, 1 + len(sizes) // 2) + 2 * attempt
            x, y = polar(apart, onward + 15 * rng.integer(-veer, veer))
            center = round(source.center[0] + x, 3), round(source.center[1] + y, 3)
            trial = [*wheels, Wheel(size, center, index, link, piece.pulley)]
            trial += (Wheel(mate, center, i, "shaft", pulley) for mate, pulley in mates)
            box = extent(trial)
            fits = box.width <= room[0] and box.height <= room[1]
            if fits and not (misfit(trial[: i + 1]) or (mates and misfit(trial))):
                wheels = trial
                break
        else:
            if not retreats:
                return ()
            kept, retreats = max(1, i - rng.integer(1, 3)), retreats - 1
            wheels = wheels[: kept - (wheels[kept].link == "shaft")] if i > 1 else wheels
    return tuple(wheels)
