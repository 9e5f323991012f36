"""What makers add to a face beside its scales and words. In pixels."""

from collections.abc import Iterator
from functools import lru_cache

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.faces import Face
from scenes.instruments.wear import YELLOWING
from scenes.parts.cases import Window
from scenes.parts.markings import band
from scenes.parts.pointers import hub_screw
from scenes.parts.scale import Arc, Scale
from scenes.style.palettes import MATERIALS

_RED, _AMBER, _GREEN = "#d92b21", "#f0b419", "#2f9e4f"
_ZONES = {
    "red zone": ((0.8, 1, _RED),),
    "zones": ((0, 0.6, _GREEN), (0.6, 0.8, _AMBER), (0.8, 1, _RED)),
}
_PIPS = {"pips": Path.polygon([(0, -2), (-5, -10), (5, -10)]), "dots": Path.circle(3.4, (0, -7))}
# A moving coil, direct current, the upright position, and the star of the test voltage.
_SYMBOLS = (
    "M-52 8 V-1 a7 7 0 0 1 14 0 V8 M-48 6 h6 M-24 0 h18 M8 8 h16 M16 8 V-8 "
    "M45 -9 l2.3 6.2 l6.7 .2 l-5.2 4.1 l1.8 6.5 l-5.6 -3.8 l-5.6 3.8 "
    "l1.8 -6.5 l-5.2 -4.1 l6.7 -.2 Z"
)


def tint(inks: Face, arc: Arc, near: float, far: float) -> Iterator[Node]:
    """A second tone, for a face whose marks lie between two radii.

    It is translucent and goes over the print, so that no word need keep clear of its edge.
    """
    light, kind = inks.paper.luminance > 0.3, inks.tint
    tone = inks.second.ink.mix("#6f7378", 0.75).faded(0.12) if light else inks.ink.faded(0.08)
    if kind == "ring" and abs(arc.sweep) < 200:
        yield Shape(Path.sector(far, arc.start, arc.sweep, arc.center, inner=near), fill=tone)
    elif kind == "ring":
        yield Shape(Path.sector(far, 0, 360, arc.center, inner=near), fill=tone)
    elif kind == "grooves":
        yield Shape(_grooves(near // 12), stroke=Stroke(tone, 3)).translate(*arc.center)
    elif kind != "plain":
        yield Shape(_middle(kind, round(near)), fill=tone).translate(*arc.center)


@lru_cache(maxsize=32)
def _grooves(count: float) -> Path:
    return Path.joined(Path.circle(12 * (count - i)) for i in range(4))


@lru_cache(maxsize=64)
def _middle(kind: str, radius: int) -> Path:
    if kind == "centre":
        return Path.circle(radius)
    if kind == "spun":  # the bow tie of light on metal that has been turned
        return Path.sector(radius, -70, 60) + Path.sector(radius, 110, 60)
    return Path.polygon(polar(radius * (0.3 if i % 2 else 1), 11.25 * i) for i in range(32))


def browned(window: Window, inks: Face) -> Iterator[Node]:
    """Damp gets in at the rim of an old face."""
    if YELLOWING[inks.wear] > 0.2 and inks.paper.luminance > 0.3:
        for width in (46, 22):
            yield Shape(window.path() + window.path(-width), fill="#7a531c12", fill_rule="evenodd")


def trim(inks: Face, scale: Scale) -> Iterator[Node]:
    """What fits in the 14 px outside a dial's ticks."""
    kind = inks.trim
    yield from (band(scale, low, high, color, 2, 10) for low, high, color in _ZONES.get(kind, ()))
    if kind in _PIPS:
        pip = Shape(_PIPS[kind], fill=inks.second.ink)
        yield from (pip.transform(scale.frame(value)) for value in scale.numbered)
    if kind == "peg" and not scale.period:  # the needle rests against it
        past = -0.012 if scale.first + scale.last >= 0 else 1.012
        peg = Shape(Path.circle(4.5), fill=MATERIALS["brass"].base, stroke=Stroke(inks.ink, 1))
        yield peg.translate(*scale.track.frame(past)((0, 16)))


def face_screws(inks: Face) -> Iterator[Node]:
    """Either side of the hub."""
    for x in (-66, 66) if inks.trim == "screws" else ():
        yield hub_screw(7.5, MATERIALS["steel"], x).translate(x, 0)


def symbols(ink: Color) -> Node:
    """The standard signs on an electrical meter, 110 wide."""
    return Group(Shape(Path.from_svg(_SYMBOLS), stroke=Stroke(ink, 1.6, join="round")))
