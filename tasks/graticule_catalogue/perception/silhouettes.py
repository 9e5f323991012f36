"""Matching a cut-out to its shadows."""

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.notes import Facts
from scenes.meaning.plane import signed
from scenes.meaning.search import until
from scenes.perception.silhouettes import (
    CUT_OUT,
    Level,
    Lineup,
    fitting_turn,
    grown,
    laid,
    read_lineup,
    shadow_role,
)
from scenes.reading.projection import BoxOf, SetOf
from scenes.reading.sight import only

SCENE = [
    "The picture shows a patterned paper cut-out in a frame, and some numbered silhouettes.",
    "One box holds a decorated cut-out, and each numbered box holds a plain shadow.",
    "Here is a framed, patterned shape among numbered shadows that are much like it.",
]
POSES = {
    "upright": ["None has been turned."],
    "turned": ["They have been turned by any angle."],
    "mirrored": ["They have been turned by any angle, and a mirror image does not count."],
}
LEVELS = [
    Level(3, 2, 5, 3),
    Level(3, 2, 7, 3),
    Level(3, 2, 5, 3, turned=True),
    Level(3, 3, 6, 4, turned=True),
    Level(4, 3, 7, 4, turned=True),
    Level(4, 3, 7, 3, turned=True, mirrored=True),
    Level(5, 3, 8, 4, turned=True, mirrored=True),
    Level(5, 4, 9, 4, turned=True, mirrored=True),
    Level(6, 4, 10, 4, turned=True, mirrored=True),
    Level(6, 4, 12, 5, turned=True, mirrored=True),
]


def _with_shadows(rng: Draw, level: Level) -> Posed:
    """Each bit of a shadow's code alters one arm, and the highest mirrors it."""
    arms = grown(rng, level.arms)
    forms = [[[*arm.corners()]] * 2 for arm in arms]
    bits = {arm: bit for bit, arm in enumerate(rng.sample(range(level.arms), level.details))}
    for arm in bits:
        forms[arm][1] = [*arms[arm].altered(rng).corners()]
    codes = rng.sample(range(2 ** (level.details + level.mirrored)), level.shadows)
    turns = [rng.below(360) if level.turned else 0 for _ in range(level.shadows + 1)]
    outlines = []
    for code, turn in zip((rng.decide(codes), *codes), turns, strict=True):
        chosen = (form[arm in bits and code >> bits[arm] & 1] for arm, form in enumerate(forms))
        corners = [corner for form in chosen for corner in form]
        outlines.append(laid(corners, turn, mirrored=code >= 2**level.details))
    key = "mirrored" if level.mirrored else "turned" if level.turned else "upright"
    figure = Lineup(outlines[0], tuple(outlines[1:]), level.columns)
    return Posed(figure, prompt_keys={"poses": key}, facts={"codes": codes, "turns": turns})


def _most_typical(facts: Facts) -> list[int]:
    gaps = [sum((code ^ other).bit_count() for other in facts["codes"]) for code in facts["codes"]]
    return [number for number, gap in enumerate(gaps, 1) if gap == min(gaps)]


def _least_turned(facts: Facts) -> list[int]:
    first, *turns = facts["turns"]
    gaps = [abs(signed(turn - first)) for turn in turns]
    return [number for number, gap in enumerate(gaps, 1) if gap == min(gaps)]


lineup = SceneKind(
    "perception",
    "silhouettes",
    reread=read_lineup,
    levels=LEVELS,
    things={"**/cell[*]/shadow": "labelled shadow"},
)


@lineup.task(
    asking(
        "Which has exactly the same outline as the patterned one?",
        "Only one of them is the patterned shape's true shadow. Which?",
        "Find the one that the patterned shape would cover exactly.",
        answer="that shadow's number",
        annotation="that shadow",
        example=[1, 2, 4, 5],
    ),
    prompts={"scene": SCENE, "poses": POSES},
    sample=_with_shadows,
    shortcuts=[
        Shortcut("the most typical shadow", _most_typical, 0.13),
        Shortcut("the least turned shadow", _least_turned, 0.13),
    ],
    families=["matching", "transformation"],
)
def matching_shadow(figure: Lineup) -> Found:
    """Find a cut-out's shadow among others that differ in an arm or two, or are mirrored."""
    turns = {n: fitting_turn(figure.cut_out, shadow) for n, shadow in enumerate(figure.shadows, 1)}
    number = only((n for n, turn in turns.items() if turn is not None), "fitting shadow")
    others = [n for n in turns if n != number]
    degrees = 5 * round((turns[number] or 0) / 5) % 360
    pose = f"Turned about {degrees}° clockwise" if degrees else "As it stands"
    steps = [
        Step(f"Note the length and tip of each of the {len(figure.cut_out) // 4} arms.", CUT_OUT),
        Step(
            f"Going clockwise, some arm disagrees on {listed(others)}.", *map(shadow_role, others)
        ),
        Step(f"{pose}, the cut-out covers shadow {number} exactly.", shadow_role(number)),
    ]
    return Found(Answer("integer", number), BoxOf(shadow_role(number)), steps)


def _handed(corners: list[complex]) -> bool:
    """Whether its mirror image, however it is turned, misses by more than the cut of a tip."""
    plain, flipped = (laid(corners, 0, mirrored=mirrored) for mirrored in (False, True))
    return fitting_turn(plain, flipped, slack=24) is None


def _with_flips(rng: Draw, level: Level) -> Posed:
    corners = until(lambda: [p for arm in grown(rng, level.arms) for p in arm.corners()], _handed)
    order = rng.shuffled(range(level.shadows))
    count = rng.integer(level.shadows // 3, 2 * level.shadows // 3)
    flipped = {*order[: count - 1], rng.decide(order[count - 1 :])}
    turns = [rng.below(360) if level.turned else 0 for _ in range(level.shadows + 1)]
    shadows = (laid(corners, turn, mirrored=n in flipped) for n, turn in enumerate(turns[1:]))
    figure = Lineup(laid(corners, turns[0], mirrored=False), tuple(shadows), level.columns)
    return Posed(figure, facts={"turns": turns})


def _turned_far(facts: Facts) -> list[list[int]]:
    first, *turns = facts["turns"]
    return [[number for number, turn in enumerate(turns, 1) if 90 < (turn - first) % 360 < 270]]


@lineup.task(
    asking(
        "It cast all of them, but for some it had been flipped over. Which are those?",
        "Each is either its outline or the mirror image of that, perhaps turned. Which are the "
        "mirror images?",
        "Which of them could the patterned shape cover only by being flipped over, and not just by "
        "sliding and turning?",
        answer="a list of their numbers, in increasing order",
        annotation="the box of each of those shadows",
        example=[[2], [1, 4], [3, 5, 8, 11]],
    ),
    prompts={"scene": SCENE},
    sample=_with_flips,
    levels=[row._replace(details=0, arms=4 + (3 * n + 2) // 4) for n, row in enumerate(LEVELS)],
    shortcuts=[Shortcut("those that are turned far", _turned_far, 0.02)],
    families=["transformation", "matching"],
)
def flipped_shadows(figure: Lineup) -> Found:
    """Tell the turned shadows of a cut-out from those of its mirror image."""
    turns = {n: fitting_turn(figure.cut_out, shadow) for n, shadow in enumerate(figure.shadows, 1)}
    flipped = [number for number, turn in turns.items() if turn is None]
    same = [number for number in turns if number not in flipped]
    steps = [
        Step("Note the lengths and tips of the cut-out's arms, going clockwise.", CUT_OUT),
        Step(f"They come in that order clockwise on {listed(same)}.", *map(shadow_role, same)),
        Step(f"They come anticlockwise on {listed(flipped)}.", *map(shadow_role, flipped)),
    ]
    return Found(Answer("integer_list", flipped), SetOf(BoxOf, map(shadow_role, flipped)), steps)
