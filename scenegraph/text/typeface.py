"""Font faces: finding them, shaping with them, and their glyph outlines. Lengths are in ems."""

import difflib
import os
import pathlib
import string
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import uharfbuzz as hb

import graticule_fonts
from scenegraph.geometry.affine import Affine
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Pen
from scenegraph.lazy import lazy
from scenegraph.text.font_files import Axes, read_faces

DEFAULT_FAMILY = "Inter"
_FEATURES = {"kern": True, "lnum": True}  # an old-style 0 and 1 pass for letters


# An outline, its x and y, and the x of the middle of the letter that it is or is a mark on.
Glyph = tuple[Path, float, float, float]


class Face:
    """One face of a font file, read when it is first needed."""

    oddness = 0.0  # among faces that claim one style, the least odd is used: Regular, not Light

    def __init__(self, source: pathlib.Path | bytes, member: int = 0, axes: Axes = ()) -> None:
        self._source, self._member, self._axes = source, member, axes
        self._had: set[str] = set()  # characters that it is known to have

    def __reduce__(self) -> tuple[Any, ...]:
        return Face, (self._source, self._member, self._axes)

    @lazy
    def font(self) -> hb.Font:
        font = hb.Font(hb.Face(_blob(self._source), self._member))
        if self._axes:
            font.set_variations(dict(self._axes))
        return font

    @lazy
    def ascent(self) -> float:
        return float(self.font.get_font_extents("ltr").ascender / self.font.face.upem)

    @lazy
    def descent(self) -> float:
        return float(-self.font.get_font_extents("ltr").descender / self.font.face.upem)

    @lazy
    def cap_height(self) -> float:
        """Measured from the outlines, since many fonts state it wrongly or not at all."""
        glyphs = [glyph for glyph in map(self.font.get_nominal_glyph, b"H0") if glyph]
        box = outline(self, glyphs[0]).bounds() if glyphs else None
        return -box.y0 if box else 0.7

    @lazy
    def characters(self) -> dict[Path, str]:
        """The letters and digits that each outline stands for."""
        found: dict[Path, str] = {}
        for char in string.digits + string.ascii_letters:
            buffer = hb.Buffer()
            buffer.add_str(self.spelled(char))
            buffer.guess_segment_properties()
            for glyph in {self.glyph(char), self.shaped(buffer).glyph_infos[0].codepoint}:
                path = outline(self, glyph)  # a lining figure may stand in for the font's own
                found[path] = found.get(path, "") + char
        return found

    def glyph(self, char: str) -> int:
        """The number of a character's glyph, or 0 if it has none."""
        return self.font.get_nominal_glyph(ord(char)) or 0

    def spelled(self, text: str) -> str:
        """The characters whose glyphs stand for a text's, one for one."""
        return text

    def shaped(self, buffer: hb.Buffer) -> hb.Buffer:
        hb.shape(self.font, buffer, _FEATURES)
        return buffer

    def has(self, char: str) -> bool:
        """Whether it can draw a character. Some fonts map characters to blank glyphs."""
        glyph = self.glyph(char)
        blank = unicodedata.category(char) in ("Zs", "Cf", "Mn")
        return bool(glyph and (blank or outline(self, glyph).contours))

    def has_all(self, text: str) -> bool:
        """Whether it can draw every character of a text without controls."""
        if not self._had.issuperset(text) and text.isprintable():
            self._had.update(filter(self.has, set(text) - self._had))
        return self._had.issuperset(text)


@lru_cache(maxsize=4)  # the faces of a collection share their file
def _blob(source: pathlib.Path | bytes) -> hb.Blob:
    return hb.Blob(source if isinstance(source, bytes) else source.read_bytes())


@lru_cache(maxsize=4096)
def outline(face: Face, glyph: int) -> Path:
    face.font.draw_glyph_with_pen(glyph, pen := Pen())
    drawn = [contour for contour in pen.contours if len(contour.segments) > 1]
    # TrueType and CFF wind opposite ways; unless they agree, glyphs that overlap leave a hole.
    sides = (pairwise(chain((start,), *segments)) for start, segments, _ in drawn)
    if sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in chain.from_iterable(sides)) > 0:
        drawn = [contour.backwards() for contour in drawn]
    em = 1 / face.font.face.upem
    return Path._made(drawn, _solid=True).transformed(Affine(a=em, d=-em))


@lru_cache(maxsize=128)
def shape(
    face: Face,
    text: str,
    script: str | None = None,
    leftwards: bool = False,
    context: tuple[str, str] = ("", ""),
) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs of a run that have ink, in the order they are read, and the run's advance.

    `context` is the text before and after it, which its letters may join.
    """
    buffer = hb.Buffer()
    buffer.add_codepoints([*map(ord, face.spelled(text).join(context))], len(context[0]), len(text))
    buffer.language = "en"  # HarfBuzz would otherwise consult the locale
    buffer.direction = "rtl" if leftwards else "ltr"
    if script:
        buffer.script = script
    buffer.guess_segment_properties()
    buffer = face.shaped(buffer)
    em, x = 1 / face.font.face.upem, 0.0
    glyphs: list[Glyph] = []
    cluster, start, first = -1, 0.0, 0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        end = x + position.x_advance * em
        if info.cluster != cluster:
            cluster, start, first = info.cluster, x, len(glyphs)
        else:  # the letter has grown
            glyphs[first:] = [(*glyph[:3], (start + end) / 2) for glyph in glyphs[first:]]
        if (path := outline(face, info.codepoint)).contours:
            dx, dy = position.x_offset * em, -position.y_offset * em
            glyphs.append((path, x + dx, dy, (start + end) / 2))
        x = end
    return tuple(glyphs[::-1] if leftwards else glyphs), x


_families = {
    family.name: {style: Face(file) for style, file in family.files.items()}
    for family in graticule_fonts.catalogue()
}
_BUNDLED = tuple(_families)
FALLBACKS = tuple(faces["regular"] for faces in _families.values())


def font_families() -> list[str]:
    """The names of the bundled families, then of those added."""
    return list(_families)


def find_face(family: str, *, bold: bool = False, italic: bool = False) -> Face:
    """The face of a family that is nearest to a style."""
    if (faces := _families.get(family)) is None:
        near = difflib.get_close_matches(family, _families, n=1) or _families
        raise ValueError(f"unknown font {family!r}; use {', '.join(near)}, or call add_font")
    if face := faces.get(_style(bold, italic)):
        return face
    for style in (_style(False, italic), _style(bold, False), "regular"):
        if style in faces:
            return faces[style]
    return next(iter(faces.values()))


def cap_height(font: str = DEFAULT_FAMILY, *, bold: bool = False) -> float:
    """The height of a family's capitals, as a share of the text size."""
    return find_face(font, bold=bold).cap_height


def added_faces(*, bold: bool, italic: bool) -> tuple[Face, ...]:
    """Of each added family, the face that is nearest to a style."""
    if len(_families) == len(_BUNDLED):
        return ()
    added = font_families()[len(_BUNDLED) :]
    return tuple(find_face(family, bold=bold, italic=italic) for family in added)


def face_for(char: str, wanted: Face, added: tuple[Face, ...] = ()) -> Face:
    """The face that draws a character: the wanted one, else a bundled one, else an added one."""
    category = unicodedata.category(char)
    if category not in ("Cc", "Cs"):
        for face in (wanted, *FALLBACKS):
            if face.has(char):
                return face
        if category in ("Cf", "Mn", "Zs") and not shape(wanted, f" {char}")[0]:
            return wanted  # a joiner, variation selector or space, which HarfBuzz leaves blank
        for face in added:
            if face.has(char):
                return face
    name = unicodedata.name(char, "no name")
    raise ValueError(
        f"no font has {char!r} (U+{ord(char):04X}, {name}); add one that does with add_font"
    )


def add_font(file: str | os.PathLike[str], family: str | None = None) -> str:
    """Make a font file's faces usable, and return the name of the first one's family.

    It reads TrueType, OpenType, WOFF, collections and variable fonts. `family` renames that family.
    Add a family's bold and italic files too, and `Text` chooses among them.
    """
    found = read_faces(file)
    first = family or found[0].family
    if first in _BUNDLED:
        raise ValueError(f"{first!r} is a bundled family; give {file} another name with family=")
    for one in found:
        name = first if one.family == found[0].family else one.family
        name = f"{first} {name}" if name in _BUNDLED else name
        face = Face(one.data, one.member, one.axes)
        face.oddness = one.oddness
        faces, style = _families.setdefault(name, {}), _style(one.bold, one.italic)
        if style not in faces or one.oddness <= faces[style].oddness:
            faces[style] = face
        if one.variant not in ("", "Regular", "Bold") and f"{name} {one.variant}" not in _BUNDLED:
            _families.setdefault(f"{name} {one.variant}", {})[_style(False, one.italic)] = face
    return first


def _style(bold: bool, italic: bool) -> str:
    return ("regular", "italic", "bold", "bold italic")[2 * bool(bold) + bool(italic)]
