"""Matchsticks: how they are drawn, and how they are read. Points are complex numbers."""

import cmath
from collections.abc import Iterable

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.parts.diagram import xy
from scenes.reading.sight import Sight
from scenes.style.palettes import MATERIALS
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Match = tuple[complex, complex]
_SHARE = 0.82  # of the distance between its two points that a match covers
_HEADS = {"red": "#cf3326", "brown": "#9a4b24", "blue": "#3a7fd5"}


def drawn(theme: Theme, matches: Iterable[Match], unit: float) -> Node:
    """Matches one `unit` long, laid by hand: each a little askew, with its head at either end."""
    design = theme.pick("matches.design", ("wooden", "printed", "spilt"))
    lay, half = theme.pick("matches.lay", range(100)), 0.04 * unit + 0.6
    askew = {"wooden": 0.02, "printed": 0, "spilt": 0.055}[design]  # radians
    sticks, heads = [], []
    for start, end in matches:
        middle = (start + end) / 2 * unit
        rng = Rng(lay, round(middle.real), round(middle.imag))
        way = (end - start) * cmath.rect(rng.choice((-1, 1)), rng.uniform(-askew, askew))
        tip, side = way * unit * _SHARE / 2, way * half * 1j
        corners = (-tip - side, tip - side, tip + side, -tip + side)
        sticks.append(Path.polygon(xy(middle + corner) for corner in corners))
        heads.append(Path.circle(1.5 * half, xy(middle + tip - way * 1.2 * half)))
    wood, page = MATERIALS["wood"], theme.palette
    if design == "printed":
        fill, edge, head = page.tint, page.ink, page.ink.hex
    else:
        fill, edge, head = wood.base, wood.edge, _HEADS[theme.pick("matches.heads", [*_HEADS])]
    return Group(
        Shape(Path.joined(sticks), fill=fill, stroke=Stroke(edge, 1.3, join="round")).named(
            "sticks"
        ),
        Shape(Path.joined(heads), fill=head),
    )


def read_matches(sight: Sight) -> list[Match]:
    """The two points that each stick lies between, in lengths of a match."""
    found = []
    for outline in (line for sticks in sight.all("sticks") for line in sticks.outlines):
        a, b, c = (complex(*corner) for corner in outline[:3])
        along = max(b - a, c - b, key=abs)
        middle, way = (a + c) / 2 * _SHARE / abs(along), along / abs(along)
        found.append((middle - way / 2, middle + way / 2))
    return found
