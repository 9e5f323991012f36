"""The settings of public and wall clocks, behind a bezel whose outer radius is `r`. In pixels."""

from scenegraph import Box, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.parts.clock_cases import mirrored, slab, tones, wire
from scenes.instruments.parts.clock_centres import wheel
from scenes.parts.cases import bar, lit, part
from scenes.style.palettes import Material
from scenes.style.theme import Theme

_STONES = ("#cdbd9c", "#b4b1a8", "#a8654a", "#e2dccb", "#8d857a", "#c79f72")
_GILDING = ("polished brass", "old brass", "bronze")
# One repeat of each carving on a ring from 300 to 350 px, and how many go round.
_CARVINGS = {
    "beads": ("M-13 -325 a13 13 0 0 1 26 0 a13 13 0 0 1 -26 0", 60),
    "dentils": ("M-9 -306 V-344 H9 V-306Z", 56),
    "rope": ("M-22 -308 Q-12 -344 22 -342 Q12 -306 -22 -308", 64),
    "leaves": ("M0 -303 C-34 -318 -22 -342 0 -349 C22 -342 34 -318 0 -303", 36),
    "blocks": ("M-36 -300 L-41 -345 Q0 -350 41 -345 L36 -300 Q0 -304 -36 -300", 24),
    "scrolls": ("M-30 -308 c-6 -44 60 -48 58 -14 c-4 18 -30 12 -22 -4 c-14 -12 -28 0 -36 18", 28),
}
_SPANDREL = (
    "M0 0 H-150 C-120 10 -128 44 -96 36 C-104 16 -72 14 -70 40 C-60 52 -52 60 -40 70 "
    "C-14 72 -16 104 -36 96 C-44 128 -10 120 0 150Z"
)


def _relief(path: Path, m: Material) -> Node:
    """Raised work, with its shadow."""
    return Group(Shape(path, fill=m.edge).translate(2, 3), Shape(path, fill=m.light))


def _collar(r: float, m: Material, theme: Theme, carvings: tuple[str, ...] = (*_CARVINGS,)) -> Node:
    """A ring a sixth as wide as its radius, carved unless the choice is ""."""
    ring = part(Path.circle(353), m, m.shade)
    if not (carving := theme.pick("clock.carving", carvings)):
        return part(Path.circle(r + 22), m, lit(m, r))
    return Group(ring, _relief(wheel(*_CARVINGS[carving]), m)).scale(r / 300)


def _spandrels(half: float, m: Material) -> Node:
    """Ornaments in the corners of a square."""
    corner = _relief(Path.from_svg(_SPANDREL), m).scale(half / 330).translate(half, -half)
    return Group(*(corner.rotate(90 * i) for i in range(4)))


def _polygon(sides: int, reach: float) -> Path:
    """Regular, with a flat top at a distance from the middle."""
    corner = reach / polar(1, 180 / sides)[0]
    return Path.polygon(polar(corner, 360 * (i + 0.5) / sides - 90) for i in range(sides))


def _on_post(head: Node, r: float, m: Material, theme: Theme) -> Node:
    """In a photograph, the post runs on out of the picture."""
    foot = r + 150
    post = bar(0, r, 104, 150 + 700 * theme.solid, m), slab(r + 84, 150, 24, m, 10)
    whole = Group(*post, slab(r + 10, 200, 62, m, 22), head)
    room = head.layout_box
    assert room
    return Group(whole, frame=Box(room.x0, room.y0, room.x1, foot + 2))


def post(r: float, m: Material, theme: Theme) -> Node:
    """A cast head with a crest, on a post."""
    trim = theme.material("instrument.fittings", _GILDING)
    crest = f"M-150 {40 - r} c0 -110 90 -80 150 -136 c60 56 150 26 150 136Z"
    head = Group(
        part(crest, m, m.sheen(-r - 96, -r)),
        part(Path.circle(15, (0, -r - 100)), trim),
        _collar(r, m, theme, ("", "", "beads", "leaves")),
    )
    return _on_post(head, r, m, theme)


def scrolled_post(r: float, m: Material, theme: Theme) -> Node:
    """A drum between wrought scrolls, on a post."""
    x, y = polar(r, 35)
    curl = f"M50 {r + 70} C200 {r + 90} {x + 110} {y + 90} {x + 56} {y + 6} c-30 -30 -60 20 -22 34"
    head = Group(mirrored(wire(curl, 13, m)), _collar(r, m, theme, ("", "", "", "rope")))
    return _on_post(head, r, m, theme)


def masonry(r: float, m: Material, theme: Theme) -> Node:
    """A panel of stone or painted boards, square or with eight sides."""
    stone = tones(theme.pick("clock.stone", (*_STONES, "#23262b", "#27364f")))
    sides, half = theme.pick("clock.sides", (4, 4, 8)), r + 34
    corners = theme.pick("clock.spandrels", (False, True)) and sides == 4
    return Group(
        part(_polygon(sides, half + 22), stone, stone.sheen(-half, half)),
        Shape(_polygon(sides, half), fill=stone.shade, stroke=Stroke(stone.edge, 4)),
        *([_spandrels(half - 10, theme.material("instrument.fittings", _GILDING))] * corners),
    )


def stone_ring(r: float, m: Material, theme: Theme) -> Node:
    """A carved ring, as round a dial that is let into a wall."""
    return _collar(r, tones(theme.pick("clock.stone", _STONES)), theme)


def turned(r: float, m: Material, theme: Theme) -> Node:
    """A broad moulding of turned wood."""
    wood = theme.material("clock.wood", ("walnut", "mahogany", "oak", "bakelite", "black plastic"))
    width = theme.pick("clock.moulding", (26, 44, 62))
    return Group(
        part(Path.circle(r + width), wood, lit(wood, r + width)),
        Shape(Path.circle(r + 0.35 * width), stroke=Stroke(wood.edge.faded(0.6), 0.25 * width)),
        Shape(Path.circle(r + 0.72 * width), stroke=Stroke(wood.light.faded(0.7), 0.14 * width)),
    )


def hood(r: float, m: Material, theme: Theme) -> Node:
    """A square dial plate with cast corners, in a wooden door."""
    wood = theme.material("clock.wood", ("walnut", "mahogany", "oak"))
    plate = theme.material("clock.plate", ("old brass", "ivory plastic", "bronze", "green enamel"))
    return Group(
        part(_polygon(4, r + 56), wood, wood.sheen(-r, r)),
        part(_polygon(4, r + 10), plate, plate.shade),
        _spandrels(r, theme.material("instrument.fittings", _GILDING)),
        slab(-r - 80, 2 * r + 150, 28, wood),
    )


def carved(r: float, m: Material, theme: Theme) -> Node:
    """Two rings of gilded or wooden ornament, the outer with a broken edge."""
    body = theme.material("clock.wood", (*_GILDING, "walnut", "oak", "black plastic"))
    fringe = wheel(*_CARVINGS[theme.pick("clock.fringe", ("leaves", "scrolls"))])
    return Group(_relief(fringe, body).scale(r / 266), _collar(r, body, theme))


def octagon(r: float, m: Material, theme: Theme) -> Node:
    """Eight mitred pieces of wood."""
    wood = theme.material("clock.wood", ("walnut", "mahogany", "oak", "pine"))
    reach = r + theme.pick("clock.moulding", (26, 44, 62))
    return Group(
        part(_polygon(8, reach), wood, lit(wood, reach)),
        Shape(_polygon(8, reach - 14), stroke=Stroke(wood.edge.faded(0.6), 5)),
    )


def signboard(r: float, m: Material, theme: Theme) -> Node:
    """An enamelled plate: round, square or with six sides."""
    paints = ("red plastic", "crimson enamel", "navy enamel", "mustard enamel", "teal enamel")
    enamel, sides = theme.material("clock.plate", paints), theme.pick("clock.sides", (0, 0, 4, 6))
    reach = r + theme.pick("clock.moulding", (26, 44))
    outline = _polygon(sides, reach) if sides else Path.circle(reach)
    return part(outline, enamel, enamel.sheen(-reach, reach))


def sunburst(r: float, m: Material, theme: Theme) -> Node:
    """Metal rays, or only a shallow drum."""
    drum = part(Path.circle(r + 3), m, m.shade)
    if not theme.pick("clock.sunburst", (False, False, True)):
        return drum
    rays = wheel("M-20 -290 L0 -400 L20 -290Z", 36)
    return Group(_relief(rays, m).scale(r / 300), drum)
