"""What fills a clock's face inside its numerals. Each is drawn for a radius of `ROOM` px."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Affine, Color, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.branding import maker
from scenes.parts.markings import Lettering
from scenes.style.rng import Rng
from scenes.style.theme import Theme

ROOM = 150
_PAINTS = ("#b5332b", "#d98a2b", "#3c7a45", "#2f5fa3", "#d8b43c", "#8a4f8f", "#d98c9c", "#6f4a2c")
_TRADES = ("JEWELLERS", "COFFEE", "MOTOR OIL", "SAVINGS BANK", "RAILWAYS", "BAKERY", "& SONS")
_EMBLEMS = {
    "crown": "M-1 .6 L-1.2 -.6 L-.5 0 L0 -.9 L.5 0 L1.2 -.6 L1 .6Z",
    "shield": "M-.9 -.9 H.9 V.1 Q.8 .7 0 1.1 Q-.8 .7 -.9 .1Z",
    "wings": "M-2.2 -.5 H2.2 L1.6 .1 H.6 L0 .9 L-.6 .1 H-1.6Z",
    "lozenge": "M-1.7 0 L0 -.9 L1.7 0 L0 .9Z",
}
# One twelfth of each pattern of lines, pointing up.
_TRACERY = {
    "spokes": "M0 -44 V-150 M-11.4 -42.5 Q0 -45.5 11.4 -42.5",
    "petals": "M0 -22 C-34 -80 -38 -122 0 -148 C38 -122 34 -80 0 -22",
    "arches": "M-13 -48 L-31 -116 Q-22 -146 0 -149 Q22 -146 31 -116 M-13 -48 Q0 -52 13 -48",
    "star": "M0 -149 L129 74.5",
    "web": "M0 -30 V-150 M0 -66 L33 -57 M0 -112 L56 -97",
    "rings": "M0 -80 a30 30 0 0 1 0 -60 a30 30 0 0 1 0 60 M-19 -72 Q0 -77 19 -72",
}


class Inks(NamedTuple):
    """The centre's colour, lettering that reads on it, and the maker's small print."""

    paper: Color
    lettering: Lettering
    small_print: str


def around(path: Path, count: int) -> Path:
    """A path repeated evenly round the origin."""
    turns = (polar(1, 360 * i / count) for i in range(count))
    return Path.joined(path.transformed(Affine(cos, sin, -sin, cos)) for cos, sin in turns)


@lru_cache(maxsize=64)
def wheel(data: str, count: int) -> Path:
    """SVG path data repeated evenly round the origin."""
    return around(Path.from_svg(data), count)


def _words(theme: Theme, inks: Inks) -> Iterator[Node]:
    height = theme.pick("clock.print_height", (11, 14, 18))
    yield inks.lettering(maker(theme), height, 160).translate(0, -84)
    if inks.small_print:
        yield inks.lettering(inks.small_print, 0.75 * height, 130).translate(0, 98)


def _keyholes(theme: Theme, inks: Inks) -> Iterator[Node]:
    yield from _words(theme, inks)
    for x in theme.pick("clock.keyholes", ((-72, 72), (-72, 72), (0,), (72,))):
        yield Shape(Path.circle(12, (x, 52)), fill="#211d18", stroke=Stroke("#b99d55", 4))
        yield Shape(Path.rect(x - 4, 48, 8, 8), fill="#a9afb6")


def _brand(theme: Theme, inks: Inks) -> Iterator[Node]:
    paint = Color.of(theme.pick("clock.brand_colour", _PAINTS))
    font = inks.lettering.inked(paint) if paint.contrast(inks.paper) > 4 else inks.lettering
    height = theme.pick("clock.brand_height", (22, 28, 36))
    yield font(maker(theme), height, 230).translate(0, -54)
    yield inks.lettering(theme.pick("clock.trade", _TRADES), 0.75 * height, 210).translate(0, 68)
    if emblem := theme.pick("clock.emblem", ("", *_EMBLEMS)):
        yield Shape(Path.from_svg(_EMBLEMS[emblem]), fill=paint).scale(21).translate(0, -108)


def _tracery(theme: Theme, inks: Inks) -> Iterator[Node]:
    """The same at every hour, so that no line can pass for a hand."""
    lines = wheel(_TRACERY[theme.pick("clock.tracery", [*_TRACERY])], 12)
    ink = inks.paper.mix(inks.lettering.ink, theme.pick("clock.tracery_depth", (0.35, 0.6, 0.9)))
    yield Shape(lines, stroke=Stroke(ink, theme.pick("clock.tracery_width", (1.6, 2.6, 4))))


def _rosette(theme: Theme, inks: Inks) -> Iterator[Node]:
    rays = ("M-9 -20 L0 -100 L9 -20Z", "M0 0 Q-26 -70 0 -100 Q26 -70 0 0", "M0 0 L-6 -100 H6Z")
    rosette = wheel(theme.pick("clock.rays", rays), theme.pick("clock.ray_count", (12, 16, 24)))
    paint = theme.pick("clock.rosette_colour", ("#c9a23f", "#c9a23f", "#777777", *_PAINTS[:4]))
    tone = inks.paper.mix(paint, theme.uniform("clock.rosette_depth", 0.25, 0.7))
    yield Shape(rosette, fill=tone).scale(theme.uniform("clock.rosette_size", 0.6, 1.45))


def _picture(theme: Theme, inks: Inks) -> Iterator[Node]:
    """Painted flowers and leaves."""
    rng = Rng(theme.pick("clock.picture", range(1000)), "flowers")
    bloom = wheel("M0 0 C-.8 -.6 -.4 -1 0 -1 C.4 -1 .8 -.6 0 0", 6)
    leaf = wheel(_EMBLEMS["lozenge"], 1)
    depth = theme.uniform("clock.picture_depth", 0.3, 0.7)
    for i in range(rng.integer(8, 16)):
        size, paint = rng.uniform(16, 40), rng.choice(_PAINTS) if i % 2 else "#3c7a45"
        shape = Shape(bloom if i % 2 else leaf, fill=inks.paper.mix(paint, depth))
        place = polar((ROOM - size) * rng.uniform() ** 0.5, rng.uniform(0, 360))
        yield shape.scale(size if i % 2 else size / 2).rotate(rng.uniform(0, 360)).translate(*place)


def _landscape(theme: Theme, inks: Inks) -> Iterator[Node]:
    """Painted hills under the sun or the moon."""
    rng = Rng(theme.pick("clock.picture", range(1000)), "hills")
    depth = theme.uniform("clock.picture_depth", 0.3, 0.7)
    sun = Path.circle(rng.uniform(20, 36), polar(92, rng.uniform(-150, -30)))
    yield Shape(sun, fill=inks.paper.mix(rng.choice(_PAINTS[:2]), depth))
    for level in (-8, 14, 36):
        (x, y), peak = polar(ROOM - 2, level), rng.uniform(20, 90)
        hill = (
            f"M{x} {y} A148 148 0 {int(level < 0)} 1 {-x} {y} C-40 {y - peak} 30 {y + 30} {x} {y}"
        )
        hills = Shape(Path.from_svg(hill), fill=inks.paper.mix(rng.choice(_PAINTS[2:]), depth))
        yield hills.scale(rng.choice((-1, 1)), 1)


def _subdials(theme: Theme, inks: Inks) -> Iterator[Node]:
    """A stopped chronograph's counters, or a calendar's: none tells the time."""
    layouts = {"one": ((90,), 56), "two": ((0, 180), 50), "three": ((0, 90, 180), 46)}
    angles, radius = layouts[theme.pick("clock.subdials", ("one", "one", "two", "three"))]
    ink = inks.lettering.ink
    tone = inks.paper.mix(ink, theme.pick("clock.subdial_depth", (0, 0.12, 0.3)))
    yield inks.lettering(maker(theme), 14, 150).translate(0, -88)
    for angle in angles:
        hand = Shape(Path.polygon([(-2.4, 10), (0, -42), (2.4, 10)]), fill=ink)
        counter = Group(
            Shape(Path.circle(50), fill=tone, stroke=Stroke(ink, 1.6)),
            Shape(wheel("M0 -50 V-40", 12), stroke=Stroke(ink, 2.2)),
            hand.rotate(30 * theme.pick(f"clock.counter {angle}", range(12))),
        )
        yield counter.scale(radius / 50).translate(*polar(ROOM - 8 - radius, angle))


CENTRES: dict[str, Callable[[Theme, Inks], Iterator[Node]]] = {
    "plain": lambda theme, inks: iter(()),
    "words": _words,
    "keyholes": _keyholes,
    "brand": _brand,
    "tracery": _tracery,
    "rosette": _rosette,
    "flowers": _picture,
    "landscape": _landscape,
    "subdials": _subdials,
}
