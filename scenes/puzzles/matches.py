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
_SHARE = 0.68  # of the distance between its two points that a match covers, without its round ends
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
        tip = way * unit * _SHARE / 2
        sticks.append(Path.line(xy(middle - tip), xy(middle + tip)))
        heads.append(Path.line(xy(middle + tip - way * half), xy(middle + tip)))
    wood, page = MATERIALS["wood"], theme.palette
    if design == "printed":
        fill, edge, head = page.tint, page.ink, page.ink.hex
    else:
        fill, edge, head = wood.base, wood.edge, _HEADS[theme.pick("matches.heads", [*_HEADS])]
    return Group(
        Shape(Path.joined(sticks), stroke=Stroke(edge, 2 * half + 1.3, cap="round")),
        Shape(Path.joined(sticks), stroke=Stroke(fill, 2 * half - 1.3, cap="round")).named(
            "sticks"
        ),
        Shape(Path.joined(heads), stroke=Stroke(head, 3 * half, cap="round")),
    )


def read_matches(sight: Sight) -> list[Match]:
    """The two points that each stick lies between, in lengths of a match."""
    found = []
    for outline in (line for sticks in sight.all("sticks") for line in sticks.outlines):
        start, end = complex(*outline[0]), complex(*outline[-1])
        length = abs(end - start)
        middle, way = (start + end) / 2 * _SHARE / length, (end - start) / length
        found.append((middle - way / 2, middle + way / 2))
    return found
