"""A question about a train of thin lenses."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import plural
from scenes.reading.projection import BoxOf, SetOf
from scenes.science.lens_train import REACH, Lens, LensTrain, Tip, read_train

SCENE = [
    "An arrow stands on the axis of an optical bench, and its light travels to the right. Each "
    "thin lens has its focal length, in grid squares, printed above it.",
    "The diagram shows an object (the arrow) on squared paper. Light from it goes from left to "
    "right through each thin lens, whose focal length f is given in squares.",
    "Light from the arrow passes rightwards through every thin lens on this grid. Positions and "
    "focal lengths are all measured in squares.",
]
_RULE = "An object at a distance u before a lens has its image v beyond it, where 1/u + 1/v = 1/f."
LENSES = {
    "converging": [_RULE],
    "mixed": [
        f"{_RULE} Take f as positive for a convex lens and negative for a concave one; a distance "
        "is negative if its point is on the other side of the lens."
    ],
}
_KEPT = 10  # images that are carried on to the next lens, when a train is built


class Level(NamedTuple):
    length: int
    lenses: int
    diverging: bool = False  # and virtual images
    virtual_objects: bool = False

    def __str__(self) -> str:
        kinds = "with diverging lenses and virtual images" if self.diverging else "with real images"
        objects = ", and virtual objects" if self.virtual_objects else ""
        lenses = plural(self.lenses, "lens", "lenses")
        return f"{lenses} on {self.length} squares, {kinds}{objects}."


LEVELS = [
    Level(28, 1),
    Level(28, 2),
    Level(28, 2, diverging=True),
    Level(28, 3, diverging=True),
    *(
        Level(length, lenses, diverging=True, virtual_objects=True)
        for length, lenses in ((28, 3), (32, 4), (36, 5), (40, 6), (44, 8), (44, 10))
    ),
]
lens_train = SceneKind(
    "science",
    "lens_train",
    reread=read_train,
    levels=LEVELS,
    prompts={"scene": SCENE, "lenses": LENSES},
    things={"**/lens[*]": "lens/lenses"},
)


@cache
def _whole_images(distance: int, height: int) -> list[tuple[int, int, int]]:
    """Each focal length that puts the image on a crossing, with its distance and height."""
    focals = (focal for focal in range(-12, 13) if abs(focal) > 1 and focal != distance)
    images = ((focal, *Lens(0, focal).image((-distance, height))) for focal in focals)
    return [(f, int(x), int(y)) for f, x, y in images if x % 1 == y % 1 == 0 and abs(y) <= REACH]


def _choices(level: Level, x: int, tip: Tip) -> Iterator[tuple[Lens, Tip]]:
    if x > tip[0] or (level.virtual_objects and x < tip[0]):
        for focal, distance, height in _whole_images(x - tip[0], tip[1]):
            if 0 <= x + distance <= level.length and (level.diverging or distance > 0):
                yield Lens(x, focal), (x + distance, height)


@deciding
def _with_whole_images(rng: Draw, level: Level) -> Variants:
    x = rng.integer(1, max(3, 14 // level.lenses))
    start = x, rng.integer(1, REACH - 1) * rng.choice((1, -1))
    # Lenses stand at least 3 squares apart, which leaves room for their labels.
    room = range(start[0] + 3, level.length - 1 - 2 * (level.lenses - 1))
    places = sorted(rng.sample(room, level.lenses))
    trains: dict[Tip, tuple[Lens, ...]] = {start: ()}
    for index, place in enumerate(places):
        trains = {
            image: (*trains[tip], lens)
            for tip in rng.sample(trains, min(_KEPT, len(trains)))
            for lens, image in _choices(level, place + 2 * index, tip)
        }
    for image, lenses in trains.items():
        if any(lens.focal < 0 for lens in lenses) == level.diverging:
            yield image, LensTrain(level.length, start, lenses)


def _by_last_lens(facts: Mapping[str, Any]) -> list[list[int]]:
    (x, y), (*others, last) = facts["tip"], [Lens(*lens) for lens in facts["lenses"]]
    return [[*map(round, last.image((x, y)))]] if others and last.x - x != last.focal else [[x, y]]


@lens_train.task(
    asking(
        "What are the coordinates of the tip of the final image?",
        "Where is the arrow's tip in the image that the last lens forms?",
        "Find the point (x, y) at which the whole system forms the image of the arrow's tip.",
        answer="[x, y], as numbered along the grid's edges",
        annotation="the box of each lens",
        example=[[14, -2], [9, 3], [21, -5]],
    ),
    sample=_with_whole_images,
    shortcuts=[Shortcut("the last of several lenses alone", _by_last_lens, 0.03)],
    families=["formula_evaluation", "state_update", "transformation"],
)
def final_image(train: LensTrain) -> Found:
    """Carry an image through each lens in turn, to where the last one puts it."""
    tip, roles = train.tip, [f"**/lens[{index}]" for index in range(len(train.lenses))]
    steps = [Step(f"The arrow's tip is at {tip}.", "**/object")]
    for lens, role in zip(train.lenses, roles, strict=True):
        x, y = map(int, lens.image(tip))
        text = (
            f"The lens at x = {lens.x} has f = {lens.focal} and u = {lens.x - tip[0]}, so "
            f"v = {x - lens.x}. Multiplying the height by -v/u puts the tip at ({x}, {y})."
        )
        steps.append(Step(text, role))
        tip = x, y
    kinds = "mixed" if any(lens.focal < 0 for lens in train.lenses) else "converging"
    answer = Answer("integer_list", tip)
    return Found(answer, SetOf(BoxOf, roles), steps, prompt_keys={"lenses": kinds})
