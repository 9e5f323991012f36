"""Font faces: finding them, shaping with them, and their glyph outlines. Lengths are in ems."""

import difflib
import io
import os
import pathlib
import string
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.reverseContourPen import ReverseContourPen

import graticule_fonts
from scenegraph.geometry.affine import Affine
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Pen
from scenegraph.lazy import lazy

DEFAULT_FAMILY = "Inter"
_FEATURES = {"kern": True, "lnum": True}  # an old-style 0 and 1 pass for letters


class Glyph(NamedTuple):
    path: Path
    x: float
    y: float


class Face:
    """One font file, read when it is first needed."""

    def __init__(self, source: pathlib.Path | bytes) -> None:
        self._source = source

    def __reduce__(self) -> tuple[type["Face"], tuple[pathlib.Path | bytes]]:
        return Face, (self._source,)

    @lazy
    def font(self) -> hb.Font:
        data = self._source if isinstance(self._source, bytes) else self._source.read_bytes()
        return hb.Font(hb.Face(hb.Blob(data)))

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
        box = _outline(self, glyphs[0]).bounds() if glyphs else None
        return -box.y0 if box else 0.7

    @lazy
    def characters(self) -> dict[Path, str]:
        """The letters and digits that each outline stands for."""
        found: dict[Path, str] = {}
        for char in string.digits + string.ascii_letters:
            outline = _outline(self, self.font.get_nominal_glyph(ord(char)) or 0)
            found[outline] = found.get(outline, "") + char
        return found

    def has(self, char: str) -> bool:
        """Whether it can draw a character. Some fonts map characters to blank glyphs."""
        glyph = self.font.get_nominal_glyph(ord(char))
        blank = unicodedata.category(char) in ("Zs", "Cf", "Mn")
        return bool(glyph and (blank or _outline(self, glyph).contours))


@lru_cache(maxsize=4096)
def _outline(face: Face, glyph: int) -> Path:
    recording, area, pen = RecordingPen(), AreaPen(), Pen()
    face.font.draw_glyph_with_pen(glyph, recording)
    recording.replay(area)
    # TrueType and CFF wind opposite ways; unless they agree, glyphs that overlap leave a hole.
    recording.replay(ReverseContourPen(pen) if area.value > 0 else pen)
    em = 1 / face.font.face.upem
    drawn = Path(tuple(contour for contour in pen.contours if len(contour.segments) > 1))
    return Path(drawn.transformed(Affine(a=em, d=-em)).contours, _solid=True)


@lru_cache(maxsize=512)
def shape(face: Face, text: str) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs of a run of text that have ink, and the run's advance."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = "en"  # HarfBuzz would otherwise consult the locale
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, _FEATURES)
    em, x, glyphs = 1 / face.font.face.upem, 0.0, []
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if (path := _outline(face, info.codepoint)).contours:
            glyphs.append(Glyph(path, x + position.x_offset * em, -position.y_offset * em))
        x += position.x_advance * em
    return tuple(glyphs), x


_families = {
    family.name: {style: Face(file) for style, file in family.files.items()}
    for family in graticule_fonts.catalogue()
}
_FALLBACKS = tuple(faces["regular"] for faces in _families.values())


def font_families() -> list[str]:
    """The names of the bundled families, then of those added."""
    return list(_families)


def find_face(family: str, *, bold: bool = False, italic: bool = False) -> Face:
    """The face of a family that is nearest to a style."""
    if family not in _families:
        near = difflib.get_close_matches(family, _families, n=1) or _families
        raise ValueError(f"unknown font {family!r}; use {', '.join(near)}, or call add_font")
    faces = _families[family]
    for style in (_style(bold, italic), _style(False, italic), _style(bold, False), "regular"):
        if style in faces:
            return faces[style]
    return next(iter(faces.values()))


def cap_height(font: str = DEFAULT_FAMILY, *, bold: bool = False) -> float:
    """The height of a family's capitals, as a share of the text size."""
    return find_face(font, bold=bold).cap_height


@lru_cache(maxsize=4096)
def face_for(char: str, wanted: Face) -> Face:
    """The face that draws a character: the wanted one, else the first bundled one that has it."""
    category = unicodedata.category(char)
    if category != "Cc":
        for face in (wanted, *_FALLBACKS):
            if face.has(char):
                return face
        if category in ("Cf", "Mn", "Zs") and not shape(wanted, f" {char}")[0]:
            return wanted  # a joiner, variation selector or space, which HarfBuzz leaves blank
    name = unicodedata.name(char, "no name")
    raise ValueError(
        f"no font has {char!r} (U+{ord(char):04X}, {name}); add one that does with add_font"
    )


def add_font(file: str | os.PathLike[str], family: str | None = None) -> str:
    """Make a TrueType, OpenType or WOFF file usable, and return the name to give as `font`.

    Add a family's bold and italic files too, and `Text` chooses among them.
    """
    from fontTools.ttLib import TTFont

    data, plain = pathlib.Path(file).read_bytes(), io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False)
        name = str(family or font["name"].getBestFamilyName())
        flags = font["head"].macStyle
        font.flavor = None
        font.save(plain)
    except Exception as error:  # fontTools fails in many ways on a damaged file
        raise ValueError(f"{file} is not a font that can be read: {error}") from error
    if not {"glyf", "CFF ", "CFF2"} & set(font.keys()):
        raise ValueError(f"{file} has no outlines; bitmap fonts cannot be used")
    if any(name == bundled.name for bundled in graticule_fonts.catalogue()):
        raise ValueError(f"{name!r} is a bundled family; give {file} another name with family=")
    _families.setdefault(name, {})[_style(flags & 1, flags & 2)] = Face(plain.getvalue())
    return name


def _style(bold: bool, italic: bool) -> str:
    return ("regular", "italic", "bold", "bold italic")[2 * bool(bold) + bool(italic)]
