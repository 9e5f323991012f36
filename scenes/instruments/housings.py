"""What a round dial may be set in, hung by or stood on. In pixels."""

from dataclasses import dataclass

from scenegraph import Group, Node, Path, polar
from scenes.instruments.composing import made_of
from scenes.instruments.dial import Build, Extra
from scenes.instruments.wear import grain
from scenes.parts.cases import Window, bar, bezel, bow, flange, lit, part, plate, rounded, sheened
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_STEEL = MATERIALS["steel"]


@dataclass(frozen=True, init=False)
class Either:
    """The theme's choice of some housings, each of which suits the design's mount."""

    housings: tuple[tuple[str, Extra], ...]

    def __init__(self, **housings: Extra) -> None:
        vars(self)["housings"] = tuple(housings.items())

    def __call__(self, b: Build) -> Node:
        housings = dict(self.housings)
        return housings[b.theme.pick("instrument.housing", [*housings])](b)


def timber(theme: Theme) -> Material:
    return theme.material("instrument.wood", ("wood", "pine", "oak", "walnut", "mahogany"))


def flush(_: Build) -> Node:
    """Only the bezel shows."""
    return Group()


def flanged(b: Build) -> Node:
    return flange(b.reach, b.material, b.theme.pick("instrument.screws", (3, 3, 4, 6)))


def _screws(distance: float) -> Node:
    heads = (hub_screw(17, _STEEL, 50 * i) for i in range(4))
    return Group(*(head.translate(*polar(distance, 45 + 90 * i)) for i, head in enumerate(heads)))


def square(b: Build) -> Node:
    corner = b.theme.pick("instrument.case_corner", (14, 50, 80))
    return plate(Window(2 * b.reach + 20, corner=corner), b.material, 56)


def chamfered(b: Build) -> Node:
    """The square case with its corners cut off."""
    r, m = b.reach + 10, b.material
    cut = r - 84
    outline = f"M{-cut} {-r} H{cut} L{r} {-cut} V{cut} L{cut} {r} H{-cut} L{-r} {cut} V{-cut} Z"
    return Group(part(outline, m, m.sheen(-r, r)), _screws(b.reach + 46))


def lugged(b: Build) -> Node:
    """A round case with four ears."""
    r = b.reach
    ear = part(f"M-80 {20 - r} L-32 {-r - 56} a38 38 0 0 1 64 0 L80 {20 - r} Z", b.material)
    return Group(*(ear.rotate(45 + 90 * i) for i in range(4)), _screws(r + 34))


def booted(b: Build) -> Node:
    """A ribbed rubber cover, against knocks."""
    m = made_of(b.theme, "instrument.boot", ("black plastic", "blue plastic", "red plastic"))
    ribs = (polar(b.reach + (32 if i % 4 < 2 else 20), 4.5 * i + 2.25) for i in range(80))
    return Group(part(Path.polygon(ribs), m, m.shade), part(Path.circle(b.reach + 16), m))


def octagon(b: Build) -> Node:
    """A wooden plaque with a chamfered edge."""
    wood = timber(b.theme)
    outer, inner = (
        [polar(1.0824 * (b.reach + margin), 22.5 + 45 * i) for i in range(9)] for margin in (48, 24)
    )
    tones = (wood.shade, wood.shade, wood.base, wood.light, wood.light, wood.light, wood.base)
    facets = (Path.polygon([*outer[i : i + 2], inner[i + 1], inner[i]]) for i in range(7))
    return Group(
        part(Path.polygon(outer[:8]), wood, wood.shade),
        *(part(facet, wood, tone) for facet, tone in zip(facets, tones, strict=True)),
        part(Path.polygon(inner[:8]), wood),
        grain(Path.polygon(outer) + Path.circle(b.reach)),
    )


def _turned_wood(b: Build, moulding: str, width: float) -> Node:
    hole = Window(2 * b.reach - 2)
    return Group(
        bezel(hole, moulding, width, timber(b.theme)), grain(hole.path(width) + hole.path())
    )


def wooden_board(b: Build, window: Window, screws: float = 0) -> Node:
    return Group(plate(window, timber(b.theme), screws), grain(window.path()))


def plaque(b: Build) -> Node:
    """A turned wooden surround."""
    moulding = b.theme.pick("instrument.moulding", ("domed", "stepped", "beaded"))
    return _turned_wood(b, moulding, 48)


def wheel(b: Build) -> Node:
    """A ship's wheel."""
    wood, r = timber(b.theme), b.reach
    grip = "M-15 0 L-9 -16 C-24 -44 -18 -62 0 -62 C18 -62 24 -44 9 -16 L15 0 Z"
    spoke = part(grip, wood, rounded(wood, 0, 38)).translate(0, -r - 26)
    spokes = (spoke.rotate(45 * i + 22.5) for i in range(8))
    return Group(*spokes, _turned_wood(b, "domed", 32))


def cradle(b: Build) -> Node:
    """On a plinth."""
    y, m = b.reach, b.material
    outline = f"M-130 {y - 60} q0 70 -70 92 H200 q-70 -22 -70 -92 Z"
    plinth = sheened(-250, y + 30, 500, 34, 10, m)
    return Group(part(outline, m, m.turned((-200, 0), (200, 0))), plinth)


def footed(b: Build) -> Node:
    """Two splayed legs with ball feet."""
    y, m = b.reach, b.material
    ball = part(Path.circle(24), m, lit(m, 24))
    leg = Group(bar(0, -130, 26, 120, m), ball)
    return Group(*(leg.rotate(-side * 24).translate(side * 190, y + 40) for side in (-1, 1)))


def block(b: Build) -> Node:
    """Let into a wooden base."""
    y, wood = b.reach, timber(b.theme)
    outline = Path.polygon([(-210, y - 110), (-270, y + 34), (270, y + 34), (210, y - 110)])
    foot = sheened(-290, y + 32, 580, 28, 8, wood)
    return Group(part(outline, wood, wood.sheen(y - 110, y + 34)), grain(outline), foot)


def hung(b: Build) -> Node:
    return bow(b.material).translate(0, -b.reach)


def tabbed(b: Build) -> Node:
    """It hangs from a screw through a tab."""
    y, m = -b.reach, b.material
    tab = part(f"M-90 {y + 30} Q-40 {y} -36 {y - 40} a36 36 0 0 1 72 0 Q40 {y} 90 {y + 30} Z", m)
    return Group(tab, hub_screw(16, _STEEL).translate(0, y - 42))
