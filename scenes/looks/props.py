"""Things that are found near instruments. None has print, a scale or a pointer. In pixels."""

from collections.abc import Callable

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.cases import bar, hoop, lit, part, sheened, strands
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material

_STEEL, _WOOD = MATERIALS["steel"], MATERIALS["wood"]
_PAPER = Color.of("#eeeae0")
PAINTS = ("red plastic", "blue plastic", "yellow plastic", "black oxide", "white plastic")


def _pencil(m: Material) -> Node:
    point = part("M-12 420 L0 480 L12 420Z", _WOOD)
    return Group(point, Shape(Path.circle(4, (0, 472)), fill="#222"), bar(0, 0, 24, 420, m))


def _screwdriver(m: Material) -> Node:
    return Group(
        bar(0, 200, 16, 290, _STEEL), bar(0, 170, 44, 50, m, 10), bar(0, 0, 64, 190, m, 26)
    )


def _spanner(m: Material) -> Node:
    jaw = "M-20 -56 V-6 H20 V-56 A58 58 0 1 1 -20 -56Z"
    ring = hoop(44, 18, _STEEL).translate(0, 400)
    return Group(bar(0, 30, 42, 336, _STEEL), part(jaw, _STEEL, lit(_STEEL, 58)).rotate(15), ring)


def _nut(m: Material) -> Node:
    flats = Path.polygon(polar(40, 60 * i) for i in range(6))
    washer = hoop(36, 19, MATERIALS["brass"]).translate(96, 50)
    return Group(part(flats, _STEEL, lit(_STEEL, 40)), Shape(Path.circle(20), fill="#333"), washer)


def _tape(m: Material) -> Node:
    return Group(hoop(120, 40, m), hoop(82, 8, _WOOD))


def _mug(m: Material) -> Node:
    drink = Shape(Path.circle(108), fill="#38200f")
    return Group(bar(0, 110, 40, 90, m, 18), drink, hoop(126, 20, m))


def _notebook(m: Material) -> Node:
    return Group(
        Shape(Path.rect(8, 6, 340, 460, 8), fill=_PAPER),
        sheened(0, 0, 340, 460, 10, m),
        Shape(Path.rect(280, 0, 14, 460), fill=m.edge),
    )


def _cable(m: Material) -> Node:
    loop = "M0 0 C260 -40 380 200 200 260 C20 320 -20 100 180 90 C340 80 420 260 520 330"
    return strands(loop, (m.edge, 20), (m.base, 15), (m.light, 4), cap="round")


def _picture(m: Material) -> Node:
    return Group(
        sheened(0, 0, 380, 300, 3, m),
        Shape(Path.rect(22, 22, 336, 256), fill=_PAPER),
        Shape(Path.rect(52, 52, 276, 196), fill="#8fb2cf"),
        Shape(Path.from_svg("M52 248 V190 Q120 110 190 180 T328 150 V248Z"), fill="#4f7048"),
    )


def _switch(m: Material) -> Node:
    white = MATERIALS["white plastic"]
    screws = (hub_screw(7, _STEEL).translate(x, 85) for x in (24, 146))
    return Group(sheened(0, 0, 170, 170, 12, white), sheened(62, 48, 46, 74, 5, m), *screws)


def _vent(m: Material) -> Node:
    slots = Path.joined(Path.rect(28, y, 244, 14, 7) for y in range(30, 200, 32))
    return Group(sheened(0, 0, 300, 232, 8, m), Shape(slots, fill="#17181a"))


def _warning(m: Material) -> Node:
    sign = Path.polygon([(0, -100), (112, 94), (-112, 94)])
    flash = Path.from_svg("M10 -40 L-22 26 H0 L-12 78 L24 8 H2Z")
    pen = Stroke("#17181a", 12, join="round")
    return Group(Shape(sign, fill="#f2c81e", stroke=pen), Shape(flash, fill="#17181a"))


def _junction(m: Material) -> Node:
    screws = (hub_screw(9, _STEEL).translate(x, y) for x in (-74, 74) for y in (-74, 74))
    return Group(sheened(-100, -100, 200, 200, 16, m), *screws)


def _handwheel(m: Material) -> Node:
    spokes = (bar(0, 0, 22, 116, m).rotate(72 * i) for i in range(5))
    return Group(*spokes, hoop(136, 30, m), hub_screw(28, MATERIALS["brass"]))


def _button(m: Material) -> Node:
    return Group(hoop(62, 16, _STEEL), part(Path.circle(46), m, lit(m, 46)))


def _books(m: Material) -> Node:
    spines = ((0, 70, 480, m), (68, 60, 420, _WOOD), (138, 76, 450, MATERIALS["green plastic"]))
    return Group(*(bar(x, -height, width, height, cover, 6) for x, width, height, cover in spines))


def _bottle(m: Material) -> Node:
    glass = MATERIALS["green plastic"]
    body = "M-24 -470 H24 V-380 Q80 -330 80 -270 V0 H-80 V-270 Q-80 -330 -24 -380Z"
    label = bar(0, -220, 160, 140, MATERIALS["white plastic"])
    return Group(part(body, glass, glass.turned((-80, 0), (80, 0))), label, bar(0, -500, 54, 44, m))


def _plant(m: Material) -> Node:
    leaf = Path.from_svg("M0 0 C-70 -110 -40 -230 0 -300 C40 -230 70 -110 0 0")
    greens = ("#2f5d34", "#447a3f", "#5c9450")
    leaves = (Shape(leaf, fill=greens[i % 3]).rotate(19 * i - 57) for i in (0, 6, 1, 5, 2, 4, 3))
    pot = part("M-100 -190 H100 L74 0 H-74Z", m, m.turned((-100, 0), (100, 0)))
    return Group(Group(*leaves).translate(0, -170), pot)


Prop = Callable[[Material], Node]
PROPS: dict[str, tuple[Prop, ...]] = {
    "bench": (_pencil, _screwdriver, _spanner, _nut, _nut, _tape, _mug, _notebook, _cable),
    "wall": (_picture, _picture, _switch, _vent),
    "plant": (_vent, _warning, _junction, _handwheel, _cable),
    "panel": (_button, _button, _switch, _vent, _warning),
    "shelf": (_books, _books, _bottle, _plant),
}
