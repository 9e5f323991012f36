"""Questions about a stack of cylinders, cones and frusta."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from graticule import Answer, Found, SceneKind, Shortcut, Step, asking
from scenes.geometry import profile
from scenes.geometry.exercise import exact_sum, square_root
from scenes.geometry.profile import Level, Profile
from scenes.meaning.words import listed

SCENE = [
    "The solid is made by turning the heavily outlined half-section about its left edge. Each mark "
    "gives the distance between two thin lines, which run level or upright. It is not to scale.",
    "This is a solid of revolution with a vertical axis, and the heavy outline is the right half "
    "of its section. The thin lines are exactly level or upright, but nothing is to scale.",
    "A solid part is turned on a lathe. The heavy outline shows half its section, with the axis on "
    "the left. Edges that look level, upright or in line are so, but nothing is to scale.",
]
LEVELS = [
    Level(2, 2, 1),
    Level(2, 2, 2, 1),
    Level(3, 3, 2, 1),
    Level(4, 3, 2, 1),
    Level(5, 4, 3, 2),
    Level(6, 4, 3, 2),
    Level(7, 5, 3, 3),
    Level(8, 6, 4, 3),
    Level(9, 6, 4, 3),
    Level(10, 7, 5, 4),
]


round_solid = SceneKind(
    "geometry",
    "round_solid",
    sample=partial(profile.any_profile, "turned"),
    reread=profile.read_profile,
    levels=LEVELS,
    prompts={"scene": SCENE, "annotation": ["the heavily outlined half-section"]},
    families=["spatial_relations", "aggregation", "formula_evaluation"],
)


def _layers(solid: Profile) -> Iterator[tuple[int, int, int]]:
    """Each one's lower radius, upper radius and height."""
    radii, levels = solid.across.places(), solid.up.places()
    for (_, foot, head), (bottom, top) in zip(solid.bands, pairwise(levels), strict=True):
        yield radii[foot], radii[head], top - bottom


def _volumes(solid: Profile) -> list[tuple[Fraction, str]]:
    return [(Fraction(h * (a * a + a * b + b * b), 3), "π") for a, b, h in _layers(solid)]


@round_solid.task(
    asking(
        "What is its exact volume, in $unit³?",
        "Find the volume of the whole solid in $unit³, in terms of π.",
        "How many $unit³ of material are in it? Give an exact multiple of π.",
        answer="the exact volume as an expression, with no unit",
        example=["96π", "1250π/3", "742π"],
    ),
    shortcuts=[Shortcut("measuring", profile.measuring(lambda s: exact_sum(*_volumes(s))), 0.05)],
)
def volume(solid: Profile) -> Found:
    """Find the exact volume of a solid of revolution."""
    volumes = _volumes(solid)
    rule = "A cylinder holds πr²h, and a cone or a frustum πh(R² + Rr + r²)/3"
    steps = [
        solid.heights(),
        solid.widths("radii"),
        Step(f"{rule}, which gives {listed(map(exact_sum, volumes))}.", solid.OUTLINE),
        Step(f"The total is {exact_sum(*volumes)} {solid.unit}³."),
    ]
    return Found(Answer("expression", exact_sum(*volumes)), solution=steps)


def _faces(solid: Profile) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    """The areas of the curved faces and of the flat ones, over π."""
    curved, rims = [], [0]
    for lower, upper, height in _layers(solid):
        times, root = square_root((lower - upper) ** 2 + height**2)
        curved.append(((lower + upper) * times, root))
        rims += lower, upper
    rings = zip(rims[::2], [*rims[1::2], 0], strict=True)
    return curved, [(abs(a * a - b * b), "") for a, b in rings if a != b]


def _surface(solid: Profile) -> str:
    curved, flat = _faces(solid)
    return _times_pi(exact_sum(*curved, *flat))


def _times_pi(factor: str) -> str:
    return f"{factor}π" if factor.isdigit() else f"({factor})π"


@round_solid.task(
    asking(
        "What is its exact total surface area in $unit², the base included?",
        "Find the area of its whole surface, flat and curved, base and all, exactly in $unit².",
        "It is to be plated all over, underneath too. Exactly how many $unit² is that?",
        answer="the exact area as an expression, with no unit",
        example=["168π", "(240 + 18√5)π", "(95 + 7√13)π"],
    ),
    shortcuts=[Shortcut("measuring", profile.measuring(_surface), ceiling=0.05)],
)
def surface_area(solid: Profile) -> Found:
    """Find the exact surface area of a solid of revolution."""
    curved, flat = (listed(_times_pi(exact_sum(face)) for face in kind) for kind in _faces(solid))
    rule = "A curved face is π(R + r) times its slant height, which Pythagoras gives"
    steps = [
        solid.heights(),
        solid.widths("radii"),
        Step(f"{rule}: {curved}.", solid.OUTLINE),
        Step(f"The flat discs and rings, from the base up, are {flat}.", solid.OUTLINE),
        Step(f"The total is {_surface(solid)} {solid.unit}²."),
    ]
    return Found(Answer("expression", _surface(solid)), solution=steps)
