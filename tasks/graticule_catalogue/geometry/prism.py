"""Questions about a prism with a stepped cross-section."""

from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from graticule import Answer, CenterOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenes.geometry import profile
from scenes.geometry.exercise import exact_sum, square_root
from scenes.geometry.profile import Level, Profile, Vertex, random_profile
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added
from scenes.parts.dimensions import dimension_role

SCENE = [
    "The sketch shows a solid right prism, and is not to scale. The edges of its front face are "
    "horizontal or vertical, and corners on one thin extension line are exactly in line.",
    "This solid block has the same cross-section from front to back, and all its angles are right "
    "angles. Each mark gives the distance between two thin extension lines. It is not to scale.",
    "A solid right prism, whose edges all meet at right angles, is dimensioned between the thin "
    "lines through its corners. The sloping mark is its depth. The drawing is not to scale.",
]
STRAIGHT = "Dots mark corners, and lines between them run straight, through solid or air."
LEVELS = [level._replace(slants=0) for level in profile.LEVELS]
prism = SceneKind(
    "geometry",
    "prism",
    reread=profile.read_profile,
    prompts={"scene": SCENE},
    families=["spatial_relations", "aggregation", "formula_evaluation"],
)


def _sides(block: Profile) -> list[int]:
    xs, ys, corners = block.across.places(), block.up.places(), block.corners
    edges = pairwise([corners[-1], *corners])
    return [abs(xs[i] - xs[k]) + abs(ys[j] - ys[m]) for (i, j), (k, m) in edges]


def _surface(block: Profile) -> int:
    return int(2 * sum(block.areas())) + sum(_sides(block)) * (block.depth or 0)


@prism.task(
    asking(
        "What is its total surface area in $unit², hidden faces included?",
        "Every face is to be painted, the back and underside too. How many $unit² is that?",
        "Find the area of all its faces together, seen and unseen, in $unit².",
        answer="the surface area, as a whole number with no unit",
        annotation="the front face",
        example=[214, 760, 1532],
    ),
    sample=partial(profile.any_profile, "prism"),
    levels=LEVELS,
    shortcuts=[Shortcut("measuring", profile.measuring(_surface), ceiling=0.05)],
)
def surface_area(block: Profile) -> Found:
    """Find the surface area of a stepped prism."""
    areas, sides, total = block.areas(), _sides(block), _surface(block)
    working = f"2 × {sum(areas)} + {sum(sides)} × {block.depth} = {total} {block.unit}²"
    steps = [
        block.heights(),
        block.widths(),
        Step(f"The front's area is {added(areas, sum(areas))}.", block.OUTLINE),
        Step(f"Its perimeter is {added(sides, sum(sides))}.", block.OUTLINE),
        Step(f"The two ends and the sides make {working}.", dimension_role("depth")),
    ]
    return Found(Answer("number", total, f"{block.unit}²", 0), solution=steps)


class Route(NamedTuple):
    block: Level
    legs: int

    def __str__(self) -> str:
        return f"{self.block} {self.legs + 1} lettered corners."


@deciding
def _with_vertices(rng: Draw, level: Route) -> Variants:
    """Letters are on the front and the back by turns. Nothing hides the top or the far right."""
    block = random_profile(rng, level.block, "prism")
    right, top = level.block.columns, level.block.layers
    plain = [(i, j) for i, j in block.corners if i == right or j == top]
    backs = rng.sample(plain, (level.legs + 1) // 2)
    fronts = rng.sample([c for c in block.corners if c not in backs], level.legs // 2 + 1)
    names = "PQRSTU"[: level.legs + 1]
    vertices = {
        n: Vertex((backs if i % 2 else fronts)[i // 2], i % 2 == 1) for i, n in enumerate(names)
    }
    for depth in rng.sample(range(3, 16), 2):
        figure = replace(block, vertices=vertices, depth=depth)
        if (length := _route_length(figure)) not in _measured(asdict(figure)):
            yield length, figure


def _squares(block: Profile) -> list[int]:
    """Of the length of each leg."""
    xs, ys = block.across.places(), block.up.places()
    stops = (block.vertices[name] for name in sorted(block.vertices))
    points = [(xs[i], ys[j], (block.depth or 0) * behind) for (i, j), behind in stops]
    return [sum((a - b) ** 2 for a, b in zip(*leg, strict=True)) for leg in pairwise(points)]


def _route_length(block: Profile) -> str:
    return exact_sum(*map(square_root, _squares(block)))


_measured = profile.measuring(_route_length)


@prism.task(
    asking(
        "What is the exact length of $route in $unit? " + STRAIGHT,
        "Find the length of $route exactly, in $unit. " + STRAIGHT,
        "How long is $route, in $unit? Leave roots in your answer. " + STRAIGHT,
        answer="the exact length as an expression, with no unit",
        annotation="the dots at the lettered corners",
        example=["3√14", "√101", "17 + 2√30"],
    ),
    sample=_with_vertices,
    levels=[*map(Route, LEVELS, (1, 1, 1, 2, 2, 3, 3, 4, 4, 5))],
    shortcuts=[Shortcut("measuring", _measured, ceiling=0.02)],
)
def diagonal_length(block: Profile) -> Found:
    """Find the exact length of diagonals between a prism's corners."""
    names, steps = sorted(block.vertices), []
    for (one, other), square in zip(pairwise(names), _squares(block), strict=True):
        (i, j), (k, m) = block.vertices[one].corner, block.vertices[other].corner
        apart = f"across {block.across.working(i, k)}, in height {block.up.working(j, m)}"
        words = f"{one} and {other} are apart {apart} and in depth {block.depth}. The squares"
        length = f"add up to {square}, so {one}{other} = {exact_sum(square_root(square))}."
        steps.append(Step(f"{words} {length}", f"**/vertex[{one}]", f"**/vertex[{other}]"))
    steps.append(Step(f"The length is {_route_length(block)} {block.unit}."))
    route = " + ".join(map("".join, pairwise(names)))
    return Found(
        Answer("expression", _route_length(block)),
        SetOf(CenterOf, [f"**/vertex[{name}]" for name in names]),
        steps,
        prompt_fields={"route": route},
    )
