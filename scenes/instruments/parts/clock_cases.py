"""What stands behind a clock's or a watch's bezel, whose outer radius is `r`. In pixels."""

from scenegraph import Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.cases import Window, bar, knurled, lit, part, plate
from scenes.parts.pointers import hub_screw
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme


def tones(base: str) -> Material:
    color = Color.of(base)
    shade, edge = color.mix("#000", 0.25), color.mix("#000", 0.6)
    return Material(color.mix("#fff", 0.16), color, shade, edge, edge)


def mirrored(node: Node) -> Group:
    return Group(node, node.scale(-1, 1))


def slab(y: float, width: float, height: float, m: Material, radius: float = 5) -> Node:
    """A moulding, with the middle of its top at (0, y)."""
    return part(
        Path.rect(-width / 2, y, width, height, radius), m, m.turned((0, y), (0, y + height))
    )


def wire(data: str, width: float, m: Material) -> Node:
    pens = ((m.edge, width + 2.8), (m.base, width), (m.light, width / 3))
    path = Path.from_svg(data)
    return Group(*(Shape(path, stroke=Stroke(ink, w, cap="round")) for ink, w in pens))


def bells(r: float, m: Material, theme: Theme) -> Node:
    """Two bells with a hammer between them, a handle and splayed legs."""
    steel = theme.material("instrument.fittings", ("steel", "brass"))
    dome = "M-122 0 C-122 -64 -66 -92 0 -92 C66 -92 122 -64 122 0 Z"
    bell = Group(
        bar(0, -112, 16, 150, steel, 6),
        part(dome, m, m.turned((-122, 0), (122, 0))),
        part(Path.circle(14, (0, -108)), steel, steel.light),
    )
    leg = Group(
        part("M-19 -10 H19 L9 84 H-9 Z", steel, steel.turned((-19, 0), (19, 0))),
        part(Path.circle(16, (0, 90)), steel, steel.sheen(74, 106)),
    )
    x, y = polar(r + 116, -57)
    return Group(
        wire(f"M{-x} {y} C{-x + 30} {y - 130} {x - 30} {y - 130} {x} {y}", 11, steel),
        bar(0, -r - 56, 9, 70, steel),
        slab(-r - 72, 54, 24, steel, 7),
        mirrored(Group(bell.translate(0, -r - 20).rotate(33), leg.translate(0, r).rotate(-33))),
    )


def bracket(r: float, m: Material, theme: Theme) -> Node:
    """Two arms from a plate on a wall, as over a platform."""
    arms = (slab(y - 17, 220, 34, m).translate(-r - 10) for y in (-110, 110))
    bolts = (hub_screw(10, MATERIALS["steel"], y).translate(-r - 112, y) for y in (-180, 0, 180))
    return Group(*arms, bar(-r - 112, -215, 48, 430, m, 8), *bolts)


def tower(r: float, m: Material, theme: Theme) -> Node:
    """The top stage of a stone tower, under a slate roof."""
    stone = tones(theme.pick("instrument.stone", ("#cdbd9c", "#b4b1a8", "#b9775a")))
    slate, x, top, course = tones("#5b6672"), r + 62, -r - 46, (2 * r + 116) / 14
    joints = [Path.line((-x, top + i * course), (x, top + i * course)) for i in range(14)]
    joints += [
        Path.line((u, top + i * course), (u, top + (i + 1) * course))
        for i in range(14)
        for u in range(-280 + i % 2 * 40, 281, 80)
    ]
    quoins = (
        part(Path.rect(-x, top + i * course, 44 + i % 2 * 26, course), stone, stone.light)
        for i in range(14)
    )
    eaves = top - 44
    roof = (
        f"M{-x - 14} {eaves} Q-110 {eaves - 50} 0 {eaves - 160} Q110 {eaves - 50} {x + 14} {eaves}Z"
    )
    arch = (
        part(Path.sector(r + 30, a, 15, inner=r - 2), stone, stone.light) for a in range(0, 360, 15)
    )
    return Group(
        part(Path.rect(-x, top, 2 * x, 14 * course), stone),
        Shape(Path.joined(joints), stroke=Stroke(stone.shade, 2)),
        mirrored(Group(*quoins)),
        *arch,
        part(roof, slate, slate.turned((-x, 0), (x, 0))),
        part(Path.circle(13, (0, eaves - 166)), MATERIALS["brass"]),
        slab(top - 22, 2 * x + 24, 24, stone, 2),
        slab(eaves, 2 * x + 56, 24, stone, 2),
        slab(r + 60, 2 * x + 36, 30, stone, 2),
    )


def tambour(r: float, m: Material, theme: Theme) -> Node:
    """A wooden case that sweeps down to a plinth on each side."""
    wood = tones(theme.pick("instrument.wood", ("#8a4b2a", "#a8703c", "#74382a")))

    def outline(top: float, side: float, wing: float, foot: float) -> str:
        x, y = polar(top, -20)
        down = f"C{x + 46} {y + 126} {x + 40} {wing - 26} {side} {wing} V{foot}"
        back = f"V{wing} C{-x - 40} {wing - 26} {-x - 46} {y + 126} {-x} {y}"
        return f"M{-x} {y} A{top} {top} 0 0 1 {x} {y} {down} H{-side} {back} Z"

    return Group(
        mirrored(slab(r + 60, 90, 30, wood, 12).translate(r + 170)),
        part(outline(r + 40, r + 240, r - 34, r + 36), wood, wood.sheen(-r, r)),
        Shape(
            Path.from_svg(outline(r + 22, r + 222, r - 18, r + 20)), stroke=Stroke("#e2bf80", 2.4)
        ),
        slab(r + 34, 2 * r + 520, 36, wood, 9),
    )


def carriage(r: float, m: Material, theme: Theme) -> Node:
    """Corner pillars between a stepped top and base, and a folding handle."""
    y = -r - 96
    handle = f"M-130 {y} c-50 -70 -10 -104 50 -90 q80 -34 160 0 c60 -14 100 20 50 90"
    fittings = Group(
        bar(130, y - 16, 34, 40, m, 12),
        bar(r + 18, -r - 50, 44, 2 * r + 100, m),
        bar(r - 10, r + 96, 90, 28, m, 8),
    )
    return Group(
        wire(handle, 17, m),
        part(Path.rect(-r, -r - 50, 2 * r, 2 * r + 100), m, m.sheen(-r, r)),
        mirrored(fittings),
        slab(y + 12, 2 * r + 50, 22, m),
        slab(y + 32, 2 * r + 110, 26, m),
        slab(r + 36, 2 * r + 100, 24, m),
        slab(r + 58, 2 * r + 136, 44, m),
    )


def pendant(r: float, m: Material, theme: Theme) -> Node:
    """A winding crown on a neck, inside a bow."""
    ring = part(Path.sector(84, 0, 360, inner=69), m, lit(m, 84))
    return Group(
        ring.scale(1.12, 0.92).translate(0, -r - 96),
        bar(0, -r - 62, 28, 30, m),
        bar(0, -r - 44, 58, 60, m, 14),
        knurled(80, 50, m).translate(0, -r - 54),
    )


def _lugs(r: float, m: Material, *band: Node) -> Node:
    """Horns that hold a band above and below, and a crown at three o'clock."""
    horn = f"M140 {r * 0.7} V{r + 62} q18 10 36 -4 Q190 {r * 0.8} {r * 0.88} {r * 0.46} Z"
    end = Group(*band, mirrored(part(horn, m, m.turned((140, 0), (r * 0.9, 0)))))
    crown = Group(bar(0, -14, 34, 30, m), knurled(72, 34, m).translate(0, -8))
    return Group(end, end.scale(1, -1), crown.translate(0, -r).rotate(90))


def strap(r: float, m: Material, theme: Theme) -> Node:
    """Stitched leather, with a buckle on one half and holes in the other."""
    hide = tones(theme.pick("instrument.strap", ("#7a4526", "#a9692f", "#3c5a48", "#4a4d55")))
    thread = Stroke("#e9dcc0", 3, dash=(13, 8))

    def band(end: str, seam: str) -> Node:
        leather = part(f"M-140 -60 V60 {end} V-60 Z", hide, hide.turned((-300, 0), (200, 0)))
        return Group(leather, Shape(Path.from_svg(f"M-124 -40 V60 {seam} V-40"), stroke=thread))

    tongue = band(
        "L-118 190 Q-104 280 0 320 Q104 280 118 190 L140 60",
        "L-102 188 Q-90 268 0 303 Q90 268 102 188 L124 60",
    )
    holes = (Shape(Path.circle(8, (0, y)), fill=hide.edge) for y in range(130, 260, 40))
    buckle = Group(
        wire("M-126 196 V254 q0 26 26 26 H100 q26 0 26 -26 V196 Z", 17, m),
        band("L-112 214 H112 L140 60", "L-101 190 H101 L124 60"),
        slab(122, 268, 40, hide, 8),
        bar(0, 194, 14, 96, m, 7),
    )
    halves = Group(tongue, *holes).translate(0, r), buckle.translate(0, r).scale(1, -1)
    return Group(*halves, _lugs(r, m))


def bracelet(r: float, m: Material, theme: Theme) -> Node:
    """Three rows of links, foreshortened as they curve away."""
    links, y = [], r - 60
    for i, height in enumerate((112, 64, 54, 38, 22)):
        links += [slab(y, 280 - 7 * i, height, m, 7), slab(y - height / 3, 110, height, m, 7)]
        y += height
    return _lugs(r, m, Group(*links[::2], *links[:0:-2]))


def surround(r: float, m: Material, theme: Theme) -> Node:
    """A square wooden frame."""
    return plate(Window(2 * r + 70, corner=84), MATERIALS["wood"], 0)
