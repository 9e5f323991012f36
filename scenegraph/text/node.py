"""Text as a node. One set of outlines serves for drawing and for measuring."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, Self

from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import IDENTITY, Affine, Box
from scenegraph.geometry.paint import Paint, Stroke, alpha_range, check_choice
from scenegraph.geometry.path import Path
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Leaf
from scenegraph.text.runs import Direction
from scenegraph.text.typeface import DEFAULT_FAMILY, Face, added_faces, find_face
from scenegraph.text.typeset import BAR, Line, Parts, Piece, Span, plain_text, set_lines

Align = Literal["left", "center", "right"]
VAlign = Literal["baseline", "top", "middle", "bottom"]
SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}  # of a line, before its origin


@dataclass(frozen=True)
class Setting:
    """Text set at a size. Equal texts share one, and so share its geometry."""

    parts: Parts
    face: Face = field(repr=False)
    size: float
    align: Align
    valign: VAlign
    width: float | None
    line_height: float
    added: tuple[Face, ...] = field(default=(), repr=False)  # the fallbacks of last resort
    direction: Direction = "auto"

    def __post_init__(self) -> None:
        check_choice("align", self.align, Align)
        check_choice("valign", self.valign, VAlign)
        check_choice("direction", self.direction, Direction)
        check_lengths(size=self.size, width=self.width, line_height=self.line_height)

    @property
    def lines(self) -> tuple[Line, ...]:
        width = self.width and self.width / self.size
        return set_lines(self.parts, self.face, width, self.added, self.direction)

    @lazy
    def laid_out(self) -> tuple[tuple[Piece, ...], Box, Box | None]:
        """The outlines in their places, the layout box and the ink box."""
        return self._lay_out()

    def _lay_out(self) -> tuple[tuple[Piece, ...], Box, Box | None]:
        face, size, lines = self.face, self.size, self.lines
        drop = (len(lines) - 1) * self.line_height
        ascent = max(face.ascent, -lines[0].top)
        first = {
            "baseline": 0.0,
            "top": ascent,
            "middle": (face.cap_height - drop) / 2,
            "bottom": -face.descent - drop,
        }[self.valign]
        share = SHARES[self.align]
        pieces: list[Piece] = []
        inks = []
        for i, line in enumerate(lines):
            x, y = -share * line.advance, first + i * self.line_height
            place = Affine(size, 0, 0, size, size * x, size * y)
            pieces += [(path, at.then(place)) for path, at in line.pieces]
            inks.append(line.ink and line.ink.stretched(place))
        width = size * max(line.advance for line in lines)
        top, bottom = size * (first - ascent), size * (first + drop + face.descent)
        return tuple(pieces), Box(-share * width, top, (1 - share) * width, bottom), Box.union(inks)

    @lazy
    def path(self) -> Path:
        outlines = (path.transformed(at) for path, at in self.laid_out[0])
        return Path(tuple(contour for path in outlines for contour in path.contours), _solid=True)


_shared = lru_cache(maxsize=1024)(Setting)


@dataclass(frozen=True, init=False)
class Text(Leaf):
    """A string, or a list of strings and `sub`, `sup` and `overbar` spans.

    `align` and `valign` say which point of the text lies at the origin; "middle" is half way up
    the capitals. Lines wrap at `width`. No markup is read from a string. A paragraph runs in the
    `direction` of its first letter unless one is given.
    """

    _setting: Setting = field(init=False)

    def __init__(
        self,
        content: str | Span | Sequence[str | Span],
        size: float = 16,
        *,
        font: str = DEFAULT_FAMILY,
        bold: bool = False,
        italic: bool = False,
        fill: str | Paint | None = "#000",
        stroke: Stroke | str | None = None,
        align: Align = "left",
        valign: VAlign = "baseline",
        width: float | None = None,
        line_height: float = 1.25,
        direction: Direction = "auto",
    ) -> None:
        many = not isinstance(content, str) and isinstance(content, Sequence)
        parts = tuple(content) if many else (content,)  # type: ignore[arg-type]
        face = find_face(font, bold=bold, italic=italic)
        # Text that can need no added font stays equal to itself when one is added.
        plain = isinstance(content, str) and content.isascii()
        added = () if plain else added_faces(bold=bold, italic=italic)
        setting = _shared(parts, face, size, align, valign, width, line_height, added, direction)
        vars(self)["_setting"] = setting
        self._set_paint(fill, stroke)

    @classmethod
    def _of(cls, setting: Setting, fill: str | Paint | None, stroke: Stroke | str | None) -> Self:
        text = object.__new__(cls)
        vars(text)["_setting"] = setting
        text._set_paint(fill, stroke)
        return text

    @property
    def text(self) -> str:
        return plain_text(self._setting.parts)

    @property
    def printed(self) -> str:
        """Its text by the glyphs that are painted, each known from its outline. For checks."""
        chars, known = [*self.text], self._setting.face.characters
        inked = [i for i, char in enumerate(chars) if not char.isspace() and char != "\u0305"]
        glyphs = [outline for outline, _ in self._pieces if outline is not BAR]
        if len(inked) == len(glyphs):  # so that no ligature upsets the pairing
            for i, outline in zip(inked, glyphs, strict=True):
                if chars[i].isascii() and chars[i] not in known.get(outline, chars[i]):
                    chars[i] = known[outline][0]
        return "".join(chars)

    @property
    def size(self) -> float:
        return self._setting.size

    @property
    def cap_height(self) -> float:
        """The height of a capital, in the node's own units."""
        return self._setting.size * self._setting.face.cap_height

    def shrunk_to_fit(
        self, width: float, height: float | None = None, *, min_size: float = 1, wrap: bool = False
    ) -> Self:
        """The text at the largest size, up to its own, whose layout box fits in its own units."""
        check_lengths(width=width, height=height, min_size=min_size)
        old, room = self._setting, self._setting.laid_out[1]
        if not wrap and room.width <= width and room.height <= (height or math.inf):
            return self

        def at(size: float) -> Setting:
            return replace(old, size=size, width=width if wrap else old.width)

        def fits(size: float) -> bool:
            box = at(size).laid_out[1]
            return box.width <= width and box.height <= (height or math.inf)

        low, high = min(min_size, old.size), old.size
        if fits(high):
            low = high
        elif not fits(low):
            raise ValueError(f"{self.text!r} does not fit in that space even at size {low:g}")
        while high - low > 1e-3 * high:
            middle = (low + high) / 2
            low, high = (middle, high) if fits(middle) else (low, middle)
        shrunk = self._with(_setting=at(low))
        shrunk._set_paint(self.fill, self.stroke)
        return shrunk

    @property
    def path(self) -> Path:
        return self._setting.path

    @property
    def _surely_inked(self) -> bool:
        return bool(self.fill and self.reach)

    @property
    def _pieces(self) -> tuple[Piece, ...]:
        return self._setting.laid_out[0]

    def _room(self, matrix: Affine) -> Box | None:
        return self._setting.laid_out[1].stretched(matrix)

    def _path_bounds(self, matrix: Affine) -> Box | None:
        if matrix is IDENTITY:
            return self._setting.laid_out[2]
        if matrix.b or matrix.c:
            return Box.union(path.bounds(at.then(matrix)) for path, at in self._pieces)
        ink = self._setting.laid_out[2]  # without rotation or shear, the same points stay extreme
        return ink and ink.stretched(matrix)

    def _fill_bounds(self, matrix: Affine) -> Box | None:
        return self._path_bounds(matrix)

    def _local_ink(self, tolerance: float, *, opaque: bool = False) -> Geometry:
        """Glyph by glyph where it can be, since each keeps its own polygons."""
        if self.stroke or not self.fill or (opaque and alpha_range(self.fill)[0] < 1):
            return super()._local_ink(tolerance, opaque=opaque)
        glyphs = [regions.fill_region(path, "nonzero", at, tolerance) for path, at in self._pieces]
        return regions.gathered(glyphs)


def check_lengths(**lengths: float | None) -> None:
    for name, length in lengths.items():
        if length is not None and not 0 < length < math.inf:
            raise ValueError(f"a text's {name} must be finite and positive, not {length}")
