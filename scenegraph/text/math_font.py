"""The font of formulas: its alphabets, measures, and glyphs that stretch. Lengths are in ems."""

import math
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

import uharfbuzz as hb

import graticule_fonts
from scenegraph.geometry.affine import Affine
from scenegraph.geometry.path import Path
from scenegraph.text.typeface import Face, outline

MAX_STRETCH = 100  # ems
EM = 1000  # of the font's units
_OVERLAP = 100  # the least by which the parts of a stretched glyph overlap, in those units


class MathFace(Face):
    """One alphabet, in which "x" is spelled as Unicode's italic or bold x but still reads as "x".

    At `depth` 1 or 2 it has the sturdier glyphs that are drawn for scripts.
    """

    def __init__(self, alphabet: str, depth: int) -> None:
        super().__init__(graticule_fonts.MATH_FONT)
        self._alphabet, self._depth = alphabet, depth

    def __reduce__(self) -> tuple[Any, ...]:
        return math_face, (self._alphabet, self._depth)

    def spelled(self, text: str) -> str:
        styled = (_styled(char, self._alphabet) for char in text)
        pairs = zip(styled, text, strict=True)
        return "".join(new if self.font.get_nominal_glyph(ord(new)) else old for new, old in pairs)

    def shaped(self, buffer: hb.Buffer) -> hb.Buffer:
        if self._depth:
            buffer.script = "Zmth"
        hb.shape(self.font, buffer, {"ssty": self._depth})
        return buffer

    def glyph(self, char: str) -> int:
        if not super().glyph(char):
            return 0
        buffer = hb.Buffer()
        buffer.add_str(self.spelled(char))
        buffer.language = "en"
        buffer.guess_segment_properties()
        return int(self.shaped(buffer).glyph_infos[0].codepoint)


@cache
def math_face(alphabet: str, depth: int) -> MathFace:
    return MathFace(alphabet, depth)


@lru_cache(maxsize=1024)
def _styled(char: str, alphabet: str) -> str:
    if not alphabet:
        return char
    name = re.sub(r"LATIN |GREEK |LUNATE |LETTER ", "", unicodedata.name(char, ""))
    older = alphabet.replace("FRAKTUR", "BLACK-LETTER")  # some letters had been encoded already
    for styled in (f"MATHEMATICAL {alphabet} {name}", f"{older} {name}"):
        try:
            return unicodedata.lookup(styled)
        except KeyError:
            continue
    return "\u210e" if (char, alphabet) == ("h", "ITALIC") else char


@cache
def measure(name: str) -> float:
    """One of the constants of OpenType's MATH table."""
    return float(math_face("", 0).font.get_math_constant(hb.OTMathConstant[name.upper()]) / EM)


@lru_cache(maxsize=512)
def stretched(char: str, length: float, *, upright: bool) -> tuple[Path, float, float]:
    """The smallest form of a glyph that reaches a length: its outline, advance and lean."""
    if length > MAX_STRETCH:
        raise ValueError(
            f"a {char} of the formula would stretch to {length:,.0f} ems, "
            f"over the limit of {MAX_STRETCH}"
        )
    face, way = math_face("", 0), "ttb" if upright else "ltr"
    font, glyph = face.font, face.glyph(char)
    variants = font.get_math_glyph_variants(glyph, way)
    parts, _ = font.get_math_glyph_assembly(glyph, way)
    fitting = [variant for variant in variants if variant.advance >= length * EM]
    if fitting or not parts:
        glyph = (fitting or variants[-1:])[0].glyph if variants else glyph
        lean = font.get_math_glyph_italics_correction(glyph) / EM
        return outline(face, glyph), font.get_glyph_h_advance(glyph) / EM, lean
    # Repeat the parts that may be repeated, then overlap them all evenly to lose the excess.
    fixed = sum(part.full_advance - _OVERLAP for part in parts if not part.flags) + _OVERLAP
    each = sum(part.full_advance - _OVERLAP for part in parts if part.flags)
    repeats = max(1, math.ceil((length * EM - fixed) / each))
    chain = [part for part in parts for _ in range(repeats if part.flags else 1)]
    spare = (fixed + repeats * each - length * EM) / (len(chain) - 1)
    at, paths = 0.0, []
    for part, following in zip(chain, (*chain[1:], chain[-1]), strict=True):
        place = Affine(f=-at / EM) if upright else Affine(e=at / EM)
        paths.append(outline(face, part.glyph).transformed(place))
        most = max(_OVERLAP, min(part.end_connector_length, following.start_connector_length))
        at += part.full_advance - min(most, _OVERLAP + spare)
    advance = font.get_glyph_h_advance(chain[0].glyph) if upright else at + _OVERLAP
    return Path(Path.joined(paths).contours, _solid=True), advance / EM, 0.0
