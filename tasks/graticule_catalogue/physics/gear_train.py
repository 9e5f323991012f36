"""Questions about gears and belts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import prod
from string import ascii_uppercase
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    CenterOf,
    Choice,
    Draw,
    Each,
    Legible,
    Params,
    Problem,
    SetOf,
    Shown,
    Step,
    task,
)
from scenegraph import polar
from scenes import Rng
from scenes.physics.gear_train import ROOM, STEP, GearTrain, Wheel, extent, misfit

WAYS = ("anticlockwise", "clockwise")
SPEEDS = range(10, 250, 10)  # rpm
_SMALL, _LARGE = (12, 14, 15, 16, 18), (24, 27, 28, 30, 32, 36)
# A plan has a letter for each wheel after the driver: how it is linked, and its possible sizes.
_PIECES = {
    "g": ("mesh", (*_SMALL, 20, 24)),
    "G": ("mesh", _LARGE),
    "c": ("mesh", (*_SMALL, 20)),  # few enough teeth to count
    "y": ("mesh", (*_SMALL, 20)),  # it branches from any earlier gear
    "s": ("shaft", _SMALL),
    "S": ("shaft", _LARGE),
    "p": ("shaft", _SMALL),  # a pulley
    "b": ("belt", _SMALL),
    "B": ("belt", (*_SMALL, 20, 24)),
}
_TRIES = 8  # at placing a wheel, before the train is begun again

gears = partial(task, domain="physics", scene="gear_train", prompts="physics_gear_train_v1.toml")


@gears(
    params={"driver": Choice("The way that the driver turns.", WAYS)},
    levels=(
        "Four gears in a row.",
        "Six gears, in a train that may branch.",
        "Seven gears on six shafts, two of them compounded.",
        "Six shafts, with an open or a crossed belt.",
        "Seven shafts, with a compound gear, a belt and a branch.",
    ),
    families=["filtering", "topology", "state_update"],
)
def direction(rng: Draw, params: Params) -> Problem:
    """Say which shafts of a gear train turn clockwise."""
    plans = rng.by_level(
        ["ggg", "gGg", "Ggg"],
        ["ggGyy", "gGgyy"],
        ["GsGggy", "gGsGgy", "GcSggy"],
        ["cGpbScy", "GpbSccy"],
        ["GsGpbSccy", "cGsGpbScy"],
    )
    wheels = _assembled(rng, rng.choice(plans))
    shafts = sum(wheel.link != "shaft" for wheel in wheels)
    letters = "A" + "".join(rng.shuffled(ascii_uppercase[1:shafts]))
    way = rng.vary(params.get("driver", rng.choice(WAYS)), WAYS)
    train = GearTrain(wheels, letters, way == "clockwise")
    steps = [Step(f"The arrow shows that A turns {way}.", train.ARROW)]
    names, turning = train.shafts, [train.clockwise]
    for i, wheel in enumerate(wheels[1:], 1):
        turning.append(turning[wheel.source] == (wheel.link in ("shaft", "belt")))
        how = {
            "mesh": "meshes with {}, which reverses the direction",
            "belt": "is joined to {} by an open belt, which keeps the direction",
            "crossed belt": "is joined to {} by a crossed belt, which reverses the direction",
        }.get(wheel.link, "").format(names[wheels[wheel.source].center])
        text = f"{names[wheel.center]} {how}, so it turns {WAYS[turning[i]]}."
        steps += [Step(text, train.wheel(wheel.source), train.wheel(i))] if how else []
    pairs = zip(wheels, turning, strict=True)
    answer = sorted({names[wheel.center] for wheel, clockwise in pairs if clockwise})
    return Problem(
        train,
        Answer("label_set", answer),
        SetOf(CenterOf, map(train.hub, answer)),
        solution=steps,
        fitting=[sorted(letter for letter, rate in train.turns().items() if rate > 0)],
        **_usual(train),
    )


@gears(
    params={"rpm": Choice("The speed of the last shaft.", tuple(map(str, SPEEDS)))},
    levels=(
        "Two gears, with their numbers of teeth printed.",
        "Four gears, two of them idlers.",
        "Three gears, whose teeth must be counted.",
        "A compound gear, and an idler.",
        "A compound gear and a belt.",
    ),
    families=["topology", "formula_evaluation"],
)
def speed(rng: Draw, params: Params) -> Problem:
    """Work out how fast the last shaft of a gear train turns."""
    plans = rng.by_level(
        ["g", "G"], ["ggG", "gGg"], ["cc"], ["gGsG", "GsGg", "GcSg"], ["GsGpB", "GsGpbSc"]
    )
    rpm, plan = int(params.get("rpm", rng.choice(SPEEDS))), rng.choice(plans)
    while True:
        parts = _sized(rng, plan)
        stages = [(parts[i][1], size) for i, (k, size) in enumerate(parts[1:]) if k not in "sSp"]
        up, down = (prod(sizes) for sizes in zip(*stages, strict=True))
        whole = [each for each in SPEEDS if each * down % up == 0 and each != rpm]
        suits = rpm * down % up == 0 and up != down and whole and down <= 8 * up
        if suits and (wheels := _placed(rng, parts)):
            break
    rpm, letters = rng.vary(rpm, whole), ascii_uppercase[: len(stages) + 1]
    sized = rng.level != 3
    train = GearTrain(wheels, letters, rng.choice((False, True)), rpm * down // up, sized)
    return Problem(
        train,
        Answer("number", rpm, "rpm", 0),
        BoxOf(train.wheel(len(wheels) - 1)),
        prompt_fields={"last": letters[-1]},
        solution=[*_ratios(train)],
        fitting=[abs(train.turns()[letters[-1]]) * (train.rpm or 0)],
        **_usual(train, sizes="counted" if not sized else "belted" if "p" in plan else "printed"),
    )


def _ratios(train: GearTrain) -> Iterator[Step]:
    names, ratio, terms = train.shafts, Fraction(1), [str(train.rpm)]
    yield Step(f"A turns at {train.rpm} rpm.", train.ARROW)
    for i, wheel in enumerate(train.wheels[1:], 1):
        source = train.wheels[wheel.source]
        if wheel.link != "shaft":
            kind = "pulley of diameter {}" if wheel.pulley else "gear of {} teeth"
            one, two = (f"{kind.format(w.size)} on {names[w.center]}" for w in (source, wheel))
            ratio *= Fraction(source.size, wheel.size)
            terms.append(f"{source.size}/{wheel.size}")
            text = f"The {one} drives the {two}, which multiplies the speed by {terms[-1]}."
            yield Step(text, train.wheel(wheel.source), train.wheel(i))
    last = f"So {train.letters[-1]} turns at {' × '.join(terms)} = {ratio * (train.rpm or 0)} rpm."
    yield Step(last, train.hub(train.letters[-1]))


def _usual(train: GearTrain, **keys: str) -> dict[str, Any]:
    """The fields that both problems have. The prompt explains only the links that are there."""
    pairs = [(w, train.wheels[w.source]) for w in train.wheels if w.link == "shaft"]
    links = {
        "compound": any(not (one.pulley or two.pulley) for one, two in pairs),
        "belt": any(wheel.pulley for wheel in train.wheels),
    }
    return {
        "prompt_keys": {link: "default" for link, there in links.items() if there} | keys,
        "evidence": (Legible(train.WRITING), Shown(train.ARROW)),
        "facts": {**vars(train), "wheels": [wheel._asdict() for wheel in train.wheels]},
        "render_map": {"shaft_points_px": Each(CenterOf(train.hub()))},
    }


def _sized(rng: Rng, plan: str) -> list[tuple[str, int]]:
    """The driver and each piece of a plan, with a size that suits the one before."""
    parts = [("c", rng.choice(_PIECES["c"][1]))]
    while len(parts) <= len(plan):
        piece = plan[len(parts) - 1]
        link, sizes = _PIECES[piece]
        size = rng.choice([s for s in sizes if link != "shaft" or abs(s - parts[-1][1]) >= STEP])
        parts.append((piece, size))
    return parts


def _assembled(rng: Rng, plan: str) -> tuple[Wheel, ...]:
    while not (wheels := _placed(rng, _sized(rng, plan))):
        pass
    return wheels


def _placed(rng: Rng, parts: Sequence[tuple[str, int]]) -> tuple[Wheel, ...]:
    """The parts laid out in a winding row, or nothing if one of them found no place."""
    wheels, onward = [Wheel(parts[0][1])], rng.choice((0, 0, 180))
    while (i := len(wheels)) < len(parts):
        piece, size = parts[i]
        mates = [(own, n) for own, n in parts[i + 1 : i + 2] if _PIECES[own][0] == "shaft"]
        link = rng.choice(("belt", "crossed belt")) if piece in "bB" else "mesh"
        centers = [wheel.center for wheel in wheels]
        lone = [k for k in range(1, i) if centers.count(centers[k]) == 1]
        for attempt in range(_TRIES):
            index = rng.choice(lone) if piece == "y" else i - 1
            source = wheels[index]
            apart = (size + source.size) / 2
            if link != "mesh":  # a belt must bridge the gears behind its pulleys
                apart = (parts[i - 2][1] + (mates[0][1] if mates else size)) / 2 + 9
            # Veer further when the way is blocked, so that a long train folds back.
            veer = 12 if piece == "y" else 1 + len(parts) // 2 + 2 * attempt
            x, y = polar(apart, onward + 15 * rng.integer(-veer, veer))
            center = round(source.center[0] + x, 3), round(source.center[1] + y, 3)
            trial = [*wheels, Wheel(size, center, index, link, link != "mesh")]
            trial += (Wheel(n, center, i, "shaft", own == "p") for own, n in mates)
            box = extent(trial)
            fits = box.width <= ROOM[0] and box.height <= ROOM[1]
            if fits and not (misfit(trial[: i + 1]) or (mates and misfit(trial))):
                wheels = trial
                break
        else:
            return ()
    return tuple(wheels)
