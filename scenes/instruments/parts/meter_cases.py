"""The bodies of water and electricity meters, and their telltales. In pixels."""

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.cases import Window, bar, lit, part, plate, stem
from scenes.parts.hardware import hatching
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

_STEEL = MATERIALS["steel"]


def _either_side(end: Node) -> Group:
    """A fitting that hangs down from the origin, turned to the left and to the right."""
    right = end.rotate(-90).scale(1, -1)
    return Group(right, right.scale(-1, 1)).named("plumbing")


def _bolt(radius: float) -> Node:
    head = Path.polygon(polar(radius, 60 * i + 10) for i in range(6))
    return Group(part(Path.circle(1.2 * radius), _STEEL, _STEEL.shade), part(head, _STEEL))


def _unions(reach: float, m: Material) -> Node:
    return _either_side(stem(m).scale(2.1, 0.85).translate(0, reach))


def lidded(outline: Window, theme: Theme) -> Node:
    """A brass body between two unions, with its lid thrown back."""
    r, brass = outline.half[0], MATERIALS["brass"]
    lid = theme.material(
        "instrument.lid", ("blue plastic", "brass", "black oxide", "old brass", "navy enamel")
    )
    return Group(
        _unions(r, brass),
        part(Path.ellipse(0.92 * r, 58, (0, -r - 66)), lid),
        part(Path.ellipse(0.84 * r, 44, (0, -r - 62)), lid, lid.shade),
        bar(0, -r - 22, 170, 44, brass, 9),
        bar(0, -r - 26, 84, 46, lid, 6),
    )


def inline(outline: Window, theme: Theme) -> Node:
    """A small body with threaded ends."""
    r = outline.half[0]
    m = theme.material("instrument.body", ("brass", "steel", "old brass", "nickel"))
    thread = hatching(r + 56, r + 150, -86, 86, 8, lean=3).transformed(Group().rotate(90).matrix)
    end = Group(
        bar(0, r - 50, 150, 110, m),
        bar(0, r + 52, 176, 102, m, 7),
        Shape(thread, stroke=Stroke(m.edge.faded(0.7), 3)),
    )
    return Group(_either_side(end), part(Path.circle(r + 12), m, lit(m, r + 12)))


def bolted(outline: Window, theme: Theme) -> Node:
    """A bronze chamber with four bolted ears."""
    r = outline.half[0]
    m = theme.material("instrument.body", ("copper", "brass", "bronze", "old brass"))
    ear = Group(bar(0, -r - 84, 100, 130, m, 48), _bolt(24).translate(0, -r - 46))
    return Group(
        _unions(r, m),
        *(ear.rotate(45 + 90 * i) for i in range(4)),
        part(Path.circle(r + 16), m, lit(m, r + 16)),
    )


def flanged(outline: Window, theme: Theme) -> Node:
    """A painted casting for a main, with a bolted cover."""
    r = outline.half[0] + 14
    m = theme.material(
        "instrument.body",
        ("blue plastic", "green plastic", "red plastic", "teal enamel", "grey enamel"),
    )
    nuts = (bar(x, r + 50, 46, 96, _STEEL, 4) for x in (-232, 232))
    end = Group(bar(0, r - 10, 370, 90, m), *nuts, bar(0, r + 74, 560, 50, m, 7))
    corners = ((u * (r - 52), v * (r - 52)) for u in (-1, 1) for v in (-1, 1))
    return Group(
        _either_side(end),
        plate(Window(2 * r, corner=56), m, 0),
        *(_bolt(24).translate(*corner) for corner in corners),
    )


def _seal(x: float, y: float) -> Node:
    """A screw, with a lead seal on a wire."""
    wire = Path.from_svg(f"M{x} {y} q34 4 44 34 M{x} {y} q10 32 44 34")
    return Group(
        Shape(wire, stroke=Stroke("#9aa0a8", 2.2)),
        hub_screw(13, MATERIALS["brass"]).translate(x, y),
        part(Path.circle(12, (x + 46, y + 36)), _STEEL, _STEEL.shade),
    )


def socketed(outline: Window, theme: Theme) -> Node:
    """A sealing ring on a steel box, with conduit below."""
    r, m = outline.half[0], MATERIALS["satin"]
    return Group(
        bar(0, r, 130, 70, _STEEL),
        bar(0, r, 170, 42, _STEEL, 5),
        plate(Window(2 * r + 36, corner=22), m, 44),
    )


def terminated(outline: Window, theme: Theme) -> Node:
    """A moulded case on a hanger, over a sealed terminal cover and four cables."""
    x, y, corner = outline.half
    m = theme.material(
        "instrument.body", ("black oxide", "black oxide", "satin", "bakelite", "grey plastic")
    )
    colors = ("red plastic", "blue plastic", "blue plastic", "red plastic")
    return Group(
        bar(0, -y - 76, 70, 80, _STEEL, 34),
        hub_screw(13, _STEEL).translate(0, -y - 52),
        *(bar(90 * i - 135, y + 130, 42, 90, MATERIALS[c], 5) for i, c in enumerate(colors)),
        plate(Window(470, 260, 18), m, 0).translate(0, y + 34),
        plate(Window(2 * x + 60, 2 * y + 60, corner + 30), m, 0),
        _seal(0, y + 84),
    )


def star(angle: float) -> Node:
    """The wheel that turns with the least flow."""
    points = (polar(14 if i % 2 else 32, angle + 30 * i) for i in range(12))
    return Group(Shape(Path.polygon(points), fill="#1b1d20"), hub_screw(6, _STEEL))


def disc(width: float, mark: float, ink: Color) -> Node:
    """The edge of an induction disc in its slot, with its mark `mark` of the way along."""
    x = width / 2
    arrow = "M-44 -29 H26 V-34 L46 -27.5 L26 -21 V-26 H-44 Z"
    return Group(
        Shape(Path.rect(-x - 12, -13, width + 24, 26, 5), fill="#141518"),
        Shape(Path.rect(-x, -4, width, 8, 3), fill=_STEEL.turned((-x, 0), (x, 0))),
        Shape(hatching(-x, x, -4, 4, 60), stroke=Stroke(_STEEL.edge.faded(0.5), 1)),
        Shape(Path.rect(-x + mark * (width - 40), -4, 40, 8), fill="#d0241b"),
        Shape(Path.from_svg(arrow), fill=ink),
    )
