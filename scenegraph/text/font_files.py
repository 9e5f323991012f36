"""Finds the faces in a font file: each member of a collection, and a variable font's weights."""

import io
import os
import pathlib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

Axes = tuple[tuple[str, float], ...]

_REGULAR, _BOLD = 400, 700
_SLANTED = re.compile(r" ?\b(?:Italic|Oblique)\b")


class Found(NamedTuple):
    data: bytes
    member: int  # of a collection
    axes: Axes
    family: str
    variant: str  # its style within the family, less any "Italic"
    bold: bool
    italic: bool
    oddness: float  # how far it is from a normal width and a weight of 400 or 700


def read_faces(file: str | os.PathLike[str]) -> list[Found]:
    from fontTools.ttLib import TTCollection, TTFont

    data = pathlib.Path(file).read_bytes()
    try:
        if data.startswith(b"ttcf"):
            fonts = TTCollection(io.BytesIO(data), lazy=True).fonts
        else:
            fonts = [TTFont(io.BytesIO(data), recalcTimestamp=False)]
        if fonts[0].flavor:  # HarfBuzz does not unpack WOFF
            fonts[0].flavor, plain = None, io.BytesIO()
            fonts[0].save(plain)
            data = plain.getvalue()
        found = [
            face
            for member, font in enumerate(fonts)
            if any(table in font for table in ("glyf", "CFF ", "CFF2"))
            for face in _faces(font, data, member, pathlib.Path(file).stem)
        ]
    except Exception as error:  # fontTools fails in many ways on a damaged file
        raise ValueError(f"{file} is not a font that can be read: {error}") from error
    if not found:
        raise ValueError(f"{file} has no outlines; bitmap fonts cannot be used")
    return found


def _faces(font: Any, data: bytes, member: int, stem: str) -> Iterator[Found]:
    names, flags, metrics = font["name"], font["head"].macStyle, font.get("OS/2")
    family = names.getBestFamilyName() or stem
    variant = _SLANTED.sub("", names.getBestSubFamilyName() or "").strip()
    ranges = {a.axisTag: (a.minValue, a.maxValue) for a in getattr(font.get("fvar"), "axes", ())}

    def at(**wanted: float) -> dict[str, float]:
        held = ((tag, value, *ranges[tag]) for tag, value in wanted.items() if tag in ranges)
        return {tag: min(max(value, least), most) for tag, value, least, most in held}

    stated = metrics.usWeightClass if metrics else _REGULAR
    weights = [(bool(flags & 1) or stated >= 600, stated, at())]
    if "wght" in ranges:
        light, heavy = at(wght=_REGULAR), at(wght=_BOLD)
        weights = [(False, light["wght"], light), (True, heavy["wght"], heavy)]
        variant = ""
    slants = [(bool(flags & 2 or (metrics and metrics.fsSelection & 0x201)), at())]
    if (leaning := at(ital=1) or at(slnt=-12)) != (upright := at(ital=0) or at(slnt=0)):
        slants = [(False, upright), (True, leaning)]
    width = metrics.usWidthClass if metrics and "wdth" not in ranges else 5
    for bold, weight, thickness in weights:
        oddness = abs(weight - (_BOLD if bold else _REGULAR)) + 1000 * abs(width - 5)
        for italic, slant in slants:
            axes = tuple((thickness | slant | at(wdth=100)).items())
            yield Found(data, member, axes, family, variant, bold, italic, oddness)
