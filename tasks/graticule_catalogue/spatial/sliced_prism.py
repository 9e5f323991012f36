"""The cut of a prism by the plane through three points."""

from itertools import combinations, compress, product
from string import ascii_uppercase as LETTERS
from typing import NamedTuple

import numpy as np
import shapely

from graticule import Answer, CenterOf, Draw, Found, SceneKind, SetOf, Shortcut, Step, asking
from scenegraph import polar
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import listed
from scenes.spatial.sliced_prism import Prism, read_prism

_NAMES = "This prism", "The prism in the picture", "The solid shown here"
_CLEAR = 16  # px from a dot to any edge but its own
_SLIPS = np.array([(0, 0, 0), *product((-0.06, 0.06), repeat=3)])  # of each dot, along its edge


class Level(NamedTuple):
    sides: int
    joined: int  # pairs of dots that lie on one face

    def __str__(self) -> str:
        return f"A base of {self.sides} sides; {self.joined} of the pairs of dots share a face."


def _with_a(prism: Prism) -> list[str]:
    """The corners on A's side of the plane; none, if a slip in placing a dot could change them."""
    sides = len(prism.corners) // 2
    # Space as it is drawn differs from the true one by a linear map, which keeps planes flat.
    corners = np.array([(*corner, z) for z in (0, 300) for corner in prism.corners[:sides]])
    starts, ends, shares = map(list, zip(*prism.dots, strict=True))
    dots = corners[starts] + (_SLIPS + shares)[..., None] * (corners[ends] - corners[starts])
    normals = np.cross(dots[:, 1] - dots[:, 0], dots[:, 2] - dots[:, 0])
    signs = np.sign(((corners - dots[:, :1]) * normals[:, None]).sum(axis=2).round())
    sure = signs.all() and (signs == signs[0]).all()
    return [*compress(LETTERS, signs[0] == signs[0, 0])] if sure else []


@deciding
def _with_dots(rng: Draw, level: Level) -> Variants:
    sides, radius = level.sides, 120 + 26 * level.sides
    first = rng.below(sides) + rng.choice((-0.25, 0.25))  # which keeps the upright edges apart
    angles = (360 * (first - i + rng.uniform(-0.07, 0.07)) / sides for i in range(sides))
    base, height = [polar(radius, angle) for angle in angles], radius + rng.integer(70, 130)
    ring = [(round(x - base[0][0]), round((y - base[0][1]) / 2)) for x, y in base]
    bare = Prism((*ring, *((x, y - height) for x, y in ring)))
    lines = shapely.linestrings([(bare.corners[i], bare.corners[j]) for i, j in bare.edges()])
    spots = [(*edge, rng.integer(28, 72) / 100) for edge in bare.edges()]
    near = shapely.dwithin(shapely.points([*map(bare.place, spots)])[:, None], lines, _CLEAR)
    spots = [spot for spot, count in zip(spots, near.sum(axis=1), strict=True) if count == 1]
    faces = [{*range(sides)}, {*range(sides, 2 * sides)}]
    faces += ({i, j, i + sides, j + sides} for i, j in bare.edges()[:sides])
    for _ in range(30 if len(spots) > 3 else 0):
        prism = Prism(bare.corners, tuple(sorted(rng.sample(spots, 3))))
        pairs = ({*one[:2], *other[:2]} for one, other in combinations(prism.dots, 2))
        if sum(any(map(pair.issubset, faces)) for pair in pairs) == level.joined:
            piece = "".join(_with_a(prism))
            if 1 < len(piece) < 2 * sides - 1 and piece != LETTERS[:sides]:
                yield piece, prism


@SceneKind("spatial", "sliced_prism", reread=read_prism, sample=_with_dots).task(
    asking(
        "A flat cut through the dots splits it in two. Which lettered corners are on A's piece?",
        "Which of its corners are on the same side as A of the plane through the dots?",
        "It is sawn along the plane of the dots. Which lettered corners does the part with A have?",
        scene=[f"{it} has three dots on its edges. Hidden edges are dashed." for it in _NAMES],
        answer="a list of their letters, with A among them",
        annotation="the letter of each of those corners",
        example=[["A", "B", "E"], ["A", "D", "E", "H"], ["A", "B", "C", "F", "G"]],
    ),
    levels=[*map(Level, (4, 5, 4, 5, 6, 6, 7, 8, 9, 10), (2, 2, 1, 1, 1, 0, 0, 0, 0, 0))],
    shortcuts=[Shortcut("a level cut", lambda f: [[*LETTERS[: len(f["corners"]) // 2]]], 0.02)],
    families=["spatial_relations", "filtering"],
)
def corners_on_piece(prism: Prism) -> Found:
    """List the corners of a prism that lie on one side of the plane through three points."""
    piece = _with_a(prism)
    edges = (LETTERS[i] + LETTERS[j] for i, j in prism.edges())
    cut = listed(edge for edge in edges if (edge[0] in piece) != (edge[1] in piece))
    roles = [f"**/letter[{letter}]" for letter in piece]
    steps = [
        Step(f"Followed from face to face, the plane of the dots crosses {cut}.", "**/dot[*]"),
        Step(f"Without crossing it, edges lead from A to {listed(piece[1:])}.", *roles),
    ]
    return Found(Answer("label_set", piece), SetOf(CenterOf, roles), steps)
