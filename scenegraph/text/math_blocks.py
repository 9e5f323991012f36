"""The boxes that a formula is built of. Lengths are in ems, from the left end of a baseline."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scenegraph.geometry.affine import Affine, Box
from scenegraph.geometry.paint import Color
from scenegraph.geometry.path import Path
from scenegraph.text.math_font import EM, MathFace, math_face, measure, stretched
from scenegraph.text.math_tree import Symbol
from scenegraph.text.typeface import Face, find_face
from scenegraph.text.typeset import set_lines

_SCALES = 1.0, 1.0, 0.7, 0.55


class Style(NamedTuple):
    level: int  # 0 for a display, 1 for running text, 2 for a script and 3 for a script's script
    added: tuple[Face, ...]
    cramped: bool = False  # under a bar, where superscripts sit lower

    @property
    def scale(self) -> float:
        return _SCALES[self.level]

    def __call__(self, name: str, displayed: str | None = None) -> float:
        """One of the font's measures at this size; or another, in a display."""
        return self.scale * measure(displayed if displayed and not self.level else name)

    @property
    def squeezed(self) -> "Style":
        return self._replace(cramped=True)

    @property
    def in_fraction(self) -> "Style":
        return self._replace(level=min(3, self.level + 1))

    @property
    def in_script(self) -> "Style":
        return self._replace(level=2 if self.level < 2 else 3)


class Sign(NamedTuple):
    """Characters to print; with an `outline`, in a form that has been stretched or moved."""

    text: str
    face: Face
    scale: float
    outline: Path | None = None


Placed = tuple[float, float, "Block"]


@dataclass(frozen=True)
class Block:
    width: float = 0.0
    above: float = 0.0
    below: float = 0.0
    parts: tuple[Placed, ...] = ()
    ink: Sign | Path | None = None
    name: str = ""  # one that ends in [] is numbered among its like
    lean: float = 0.0  # how far short of the width a subscript starts
    peak: float | None = None  # the x under an accent, if not the middle
    color: Color | None = None

    def named(self, name: str) -> "Block":
        return replace(self, name=name)

    def under(self, name: str) -> "Block":
        """As a part with a name, which holds whatever it is made of."""
        return replace(self, parts=((0.0, 0.0, self),), ink=None, name=name)


def gathered(*parts: Placed, width: float, name: str = "") -> Block:
    above = max((block.above - y for _, y, block in parts), default=0.0)
    below = max((block.below + y for _, y, block in parts), default=0.0)
    return Block(width, above, below, parts, name=name)


def rule(width: float, thickness: float, name: str) -> Block:
    """A bar that stands on its baseline."""
    return Block(width, thickness, ink=Path.rect(0, -thickness, width, thickness), name=name)


def printed(symbol: Symbol, style: Style) -> Block:
    face: Face = math_face(symbol.alphabet, max(0, style.level - 1))
    if symbol.is_prose and symbol.alphabet:
        face = find_face("STIX", bold=symbol.alphabet == "BOLD", italic=symbol.alphabet == "ITALIC")
    (line,), scale = set_lines((symbol.text,), face, None, style.added), style.scale
    ink, lean, peak = line.ink or Box(0, 0, 0, 0), 0.0, None
    is_letter = len(symbol.text) == 1 and symbol.text.isalpha() and not symbol.is_prose
    if is_letter and isinstance(face, MathFace) and (glyph := face.glyph(symbol.text)):
        lean = scale * max(0, face.font.get_math_glyph_italics_correction(glyph)) / EM
        peak = scale * face.font.get_math_glyph_top_accent_attachment(glyph) / EM
    sign = Sign(symbol.text, face, scale) if line.ink else None
    width, above, below = scale * line.advance + lean, -scale * ink.y0, scale * ink.y1
    return Block(
        width, above, below, ink=sign, name="symbol[]" if sign else "", lean=lean, peak=peak
    )


def tall(char: str, height: float, style: Style) -> Block:
    """A bracket, root sign or large operator that reaches a height, centred on the axis."""
    path, advance, lean = stretched(char, height / style.scale, upright=True)
    box = path.bounds()
    assert box
    block = _drawn(char, path, Affine(f=-box.center[1] - measure("axis_height")), advance, style)
    return replace(block, lean=style.scale * lean)


def wide(char: str, width: float, style: Style) -> Block:
    """An accent or brace that reaches a width if it can, standing on its baseline."""
    path = stretched(char, width / style.scale, upright=False)[0]
    box = path.bounds()
    assert box
    return _drawn(char, path, Affine(e=-box.x0, f=-box.y1), box.width, style)


def _drawn(char: str, path: Path, shift: Affine, advance: float, style: Style) -> Block:
    moved, scale = Path(path.transformed(shift).contours, _solid=True), style.scale
    box = moved.bounds()
    assert box
    sign = Sign(char, math_face("", 0), scale, moved)
    return Block(scale * advance, -scale * box.y0, scale * box.y1, ink=sign, name="symbol[]")
