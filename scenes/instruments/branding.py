"""Invented makers, and their trademarks. In pixels."""

from functools import lru_cache

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, polar
from scenes.parts.markings import Lettering
from scenes.style.theme import Theme

MAKERS = (
    *("VELMORA", "KORDANEX", "HALBRIX", "TESSVIK", "ORLUMA", "BRENTIQ", "SOLVARRA", "NORDVEX"),
    *("ASKELDT", "DRAVENNE", "GALTHORP", "ISVARDT", "JORVANE", "LUNDREX", "MAVRITT", "OSTREVA"),
    *("PELLDANE", "QUORVIK", "RUDMARK", "THELBY", "ULVREN", "VARNHOLT", "YARVELL", "ZELTRAN"),
)
_FONTS = ("Roboto Slab", "League Spartan", "STIX", "Jura", "Inter", "Quicksand")
_FRAMES = ("none", "none", "box", "oval", "plaque", "lozenge", "rules")


def _star(points: int, waist: float) -> Path:
    angles = (180 * i / points - 90 for i in range(2 * points))
    return Path.polygon(polar(waist if i % 2 else 10, angle) for i, angle in enumerate(angles))


# Each is 20 tall, about the origin, and is filled by the even-odd rule.
_EMBLEMS = {
    "diamond": Path.from_svg("M0 -10 L12 0 L0 10 L-12 0 Z M0 -5 L6 0 L0 5 L-6 0 Z"),
    "delta": Path.from_svg("M0 -10 L11 10 H-11 Z M0 10 L5.5 0 H-5.5 Z"),
    "shield": Path.from_svg(
        "M-9 -10 H9 V1 Q9 7 0 10 Q-9 7 -9 1 Z M-6 2 L0 -5 L6 2 V5 L0 -1 L-6 5 Z"
    ),
    "crown": Path.from_svg(
        "M-10 5 L-13 -7 L-5 -1 L0 -10 L5 -1 L13 -7 L10 5 Z M-10 7 H10 V10 H-10 Z"
    ),
    "chevrons": Path.from_svg(
        "M-12 -10 h6 l8 10 l-8 10 h-6 l8 -10 Z M-2 -10 h6 l8 10 l-8 10 h-6 l8 -10 Z"
    ),
    "waves": Path.from_svg(
        " ".join(f"M-12 {y} q6 -6 12 0 t12 0 v4 q-6 6 -12 0 t-12 0 Z" for y in (-8, -2, 4))
    ),
    "roundel": Path.circle(10) + Path.circle(7.5) + Path.rect(-5.5, -2, 11, 4),
    "globe": Path.circle(10) + Path.ellipse(5, 10) + Path.rect(-10, -1, 20, 2),
    "star": _star(5, 4),
    "cog": _star(12, 7.6) + Path.circle(4),
}


def maker(theme: Theme) -> str:
    """An invented maker's name."""
    return theme.pick("instrument.maker", MAKERS)


def brand(
    theme: Theme, lettering: Lettering, height: float, width: float, *, tall: bool = False
) -> Node:
    """The maker's trademark, centred on the origin, with capitals up to `height` tall.

    It is up to twice that tall in all. A `tall` one may have its emblem above the name.
    """
    name, font = maker(theme), theme.pick("instrument.brand_font", _FONTS)
    if theme.pick("instrument.brand_case", ("capitals", "capitals", "title")) == "title":
        name = name.title()
    emblem = theme.pick("instrument.emblem", ("none",) * 5 + (*_EMBLEMS,))
    frame = theme.pick("instrument.brand_frame", _FRAMES)
    node = _trademark(name, Lettering(font, lettering.ink, bold=True), emblem, frame, tall=tall)
    assert node.frame
    return node.scale(min(height / 20, width / node.frame.width))


@lru_cache(maxsize=32)
def _trademark(name: str, font: Lettering, emblem: str, frame: str, *, tall: bool) -> Group:
    """With capitals 20 tall."""
    ink, text = font.ink, font(name, 20)
    assert text.reach
    x, y, pen = max(-text.reach.x0, text.reach.x1) + 11, 19.0, Stroke(ink, 2)
    if frame in ("plaque", "lozenge"):
        x += 10 * (frame == "lozenge")
        pointed = Path.from_svg(f"M{-x} 0 l13 {-y} H{x - 13} L{x} 0 l-13 {y} H{13 - x} Z")
        outline = pointed if frame == "lozenge" else Path.rect(-x, -y, 2 * x, 2 * y, 5)
        paper = max(map(Color.of, ("#fff", "#111")), key=ink.contrast)
        parts = [Shape(outline, fill=ink), font.inked(paper)(name, 20)]
    elif frame == "none":
        x, y, parts = x - 10, max(13, text.reach.y1), [text]
    else:
        x += 8 * (frame == "oval")
        rules = Path.joined(Path.line((8 - x, v), (x - 8, v)) for v in (-y, y))
        outline = Path.rect(-x, -y, 2 * x, 2 * y, y if frame == "oval" else 1)
        parts = [Shape(rules if frame == "rules" else outline, stroke=pen), text]
    if emblem == "none":
        return Group(*parts, frame=Box(-x, -y, x, y))
    sign = Shape(_EMBLEMS[emblem], fill=ink, fill_rule="evenodd")
    if tall:
        sign = sign.scale(1.9).translate(0, -y - 4)
        return Group(sign, Group(*parts).translate(0, 23), frame=Box(-x, -y - 23, x, y + 23))
    sign = sign.scale(1.5).translate(-x - 4)
    return Group(sign, Group(*parts).translate(23), frame=Box(-x - 23, -19, x + 23, 19))
