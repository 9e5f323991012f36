"""Lays unseen text over a PDF page, as a scanner's software does, in a font with no ink."""

import io
import math
import struct
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.unicodedata import mirrored
from pypdf import PdfWriter, generic

from scenegraph.geometry.affine import Affine
from scenegraph.text.bidi import visual_order
from scenegraph.text.letters import Letter, Passage

_NAME = "Inkless"
_EM, _ASCENT, _DESCENT = 1000, 800, -200
_STEP, _LONGEST = 10, 16_000  # of the widths that the font can have, in its units
_STRAY = 0.25  # ems that a letter may lie off a baseline and still be set on it
_SCRIPT = 0.75  # a letter under this share of the largest may lie anywhere
_UNSEEN = 3  # the rendering mode that neither fills nor strokes


def with_text(pdf: bytes, passages: Iterable[Passage], to_page: Affine) -> bytes:
    """`to_page` takes the scene to points from the bottom left."""
    font = _Font()
    lines = (_from_the_left(line, to_page) for passage in passages for line in passage)
    shown = "".join(font.shown(frame, run) for line in lines for frame, run in _runs(line))
    writer = PdfWriter(clone_from=io.BytesIO(pdf), keep_initial_header=True)
    page: Any = writer.pages[0]
    # Cairo leaves its own transform in force.
    closing = f"Q\nBT /{_NAME} 1 Tf {_UNSEEN} Tr\n{shown}ET\n"
    contents = [b"q\n", page.raw_get("/Contents"), closing.encode()]
    page.update(_object(writer, {"Contents": contents}))
    page["/Resources"].update(_object(writer, {"Font": {_NAME: _indirect(writer, font.entry())}}))
    writer.write(file := io.BytesIO())
    return file.getvalue()


def _from_the_left(line: Sequence[Letter], to_page: Affine) -> list[Letter]:
    """Letters and spaces in the order they stand, which a PDF's reader turns back as it must."""
    items: list[tuple[Letter, bool]] = []
    for letter in line:
        items += [(letter.moved(to_page), False), (letter, True)][: 1 + bool(letter.space)]
    if items[-1][1]:
        items.pop()
    levels = [letter.space_level if is_space else letter.level for letter, is_space in items]
    ordered = [items[i] for i in visual_order(levels)]
    found: list[Letter] = []
    for i, (letter, is_space) in enumerate(ordered):
        if not is_space:
            found.append(letter)
        elif found and (after := next((one for one, gap in ordered[i:] if not gap), None)):
            (x, y), (x0, y0), (x1, y1) = found[-1].top, found[-1].left, found[-1].right
            found.append(Letter(letter.space, (x1, y1), after.left, (x + x1 - x0, y + y1 - y0)))
    return found


def _runs(line: Sequence[Letter]) -> Iterator[tuple[Affine, Sequence[Letter]]]:
    """Stretches of a line that are about straight, each with a frame whose unit is an em.

    They are as long as can be, since readers put a line's stretches in an order of their own.
    """
    ems = np.array([math.dist(letter.left, letter.top) for letter in line])
    ends = np.array([(letter.left, letter.right, letter.top) for letter in line])
    left, right, top = ends[ems >= _SCRIPT * ems.max()].transpose(1, 0, 2)
    along, up = (right - left).sum(axis=0), (top - left).sum(axis=0)
    (a, b), (c, d) = (ems.max() * way / (np.hypot(*way) or 1) for way in (along, up))
    if abs(a * d - b * c) > 1e-9 * ems.max() ** 2:
        frame = Affine(a, b, c, d, *(left + right).mean(axis=0) / 2)
        stray = max(abs(y) for _, y in frame.inverse().map([*left, *right]))
        if stray <= _STRAY or len(line) == 1:
            yield frame, line
            return
    if len(line) > 1:
        breaks = [i for i in range(1, len(line)) if line[i - 1].text.isspace()]
        middle = min(breaks or [len(line) // 2], key=lambda i: abs(2 * i - len(line)))
        yield from _runs(line[:middle])
        yield from _runs(line[middle:])


class _Glyph(NamedTuple):
    width: int
    bottom: int
    top: int


class _Font:
    """A code for each character in each room that it takes, and a glyph for each room."""

    def __init__(self) -> None:
        self.codes: dict[tuple[str, _Glyph], int] = {}

    def shown(self, frame: Affine, run: Sequence[Letter]) -> str:
        back = frame.inverse()
        pen = first = round(_EM * back(run[0].left)[0])
        parts = []
        for letter, following in zip(run, (*run[1:], run[-1]), strict=True):
            (x0, y0), (x1, y1), (_, y2) = back.map((letter.left, letter.right, letter.top))
            x1 = max(x1, back(following.left)[0])  # a reader would take a gap for a space
            if (left := round(_EM * x0)) != pen:
                parts.append(f"{pen - left}")
            chars = letter.text
            if letter.level % 2:  # as they look, too: an opening bracket then faces left
                chars = "".join(chr(mirrored(ord(char)) or ord(char)) for char in chars[::-1])
            spacing = [unicodedata.category(char) not in ("Mn", "Me", "Cf") for char in chars]
            width = max(_STEP, _stepped(_EM * (x1 - x0) / max(1, sum(spacing)), _STEP))
            base, size = _EM * (y0 + y1) / 2, y2 - y0
            bottom, top = (_stepped(base + size * y, 5 * _STEP) for y in (_DESCENT, _ASCENT))
            for char, takes_room in zip(chars, spacing, strict=True):
                key = char, _Glyph(width * takes_room, bottom, top)
                parts.append(f"<{self.codes.setdefault(key, len(self.codes) + 1):04x}>")
            pen = left + width * sum(spacing)
        matrix = " ".join(f"{value + 0.0:.5f}" for value in Affine(e=first / _EM).then(frame))
        return f"{matrix} Tm [{''.join(parts).replace('><', '')}] TJ\n"

    def entry(self) -> dict[str, Any]:
        if len(self.codes) >= 0xFFFF:
            raise ValueError("too many different letters for a PDF; pass selectable=False")
        rooms = [_Glyph(0, 0, 0), *sorted({glyph for _, glyph in self.codes})]
        numbers = {glyph: number for number, glyph in enumerate(rooms)}
        glyphs = [0, *(numbers[glyph] for _, glyph in self.codes)]
        descriptor = {
            "Type": "FontDescriptor",
            "FontName": _NAME,
            "Flags": 4,
            "FontBBox": [0, _DESCENT, rooms[-1].width, _ASCENT],
            "ItalicAngle": 0,
            "Ascent": _ASCENT,
            "Descent": _DESCENT,
            "CapHeight": _ASCENT,
            "StemV": 0,
            "FontFile2": _true_type(rooms),
        }
        system = {"Registry": generic.TextStringObject("Adobe"), "Supplement": 0}
        descendant = {
            "Type": "Font",
            "Subtype": "CIDFontType2",
            "BaseFont": _NAME,
            "CIDSystemInfo": system | {"Ordering": generic.TextStringObject("Identity")},
            "FontDescriptor": descriptor,
            "W": [1, [glyph.width for _, glyph in self.codes]],
            "CIDToGIDMap": struct.pack(f">{len(glyphs)}H", *glyphs),
        }
        return {
            "Type": "Font",
            "Subtype": "Type0",
            "BaseFont": _NAME,
            "Encoding": "Identity-H",
            "DescendantFonts": [descendant],
            "ToUnicode": self._to_unicode(),
        }

    def _to_unicode(self) -> bytes:
        pairs = [
            f"<{code:04x}> <{char.encode('utf-16-be').hex()}>"
            for (char, _), code in self.codes.items()
        ]
        blocks = (pairs[at : at + 100] for at in range(0, len(pairs), 100))  # the format's limit
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
            *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
            "endcmap CMapName currentdict /CMap defineresource pop end end\n",
        ]
        return "\n".join(lines).encode()


def _stepped(length: float, step: int) -> int:
    return step * round(min(max(length, -_LONGEST), _LONGEST) / step)


def _true_type(rooms: Sequence[_Glyph]) -> bytes:
    """Each glyph is a diagonal with no area, which gives a reader the box to highlight."""
    glyphs, metrics = {}, {}
    for number, (width, bottom, top) in enumerate(rooms):
        name, pen = f"room{number}" if number else ".notdef", TTGlyphPen(None)
        pen.moveTo((0, bottom))
        pen.lineTo((width, top))
        pen.closePath()
        glyphs[name], metrics[name] = pen.glyph(), (width, 0)
    builder = FontBuilder(_EM)
    builder.updateHead(created=2**31 + 2**30, modified=2**31 + 2**30)  # fixed, so bytes repeat
    builder.setupGlyphOrder([*glyphs])
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupCharacterMap({})
    builder.setupNameTable({"familyName": _NAME, "styleName": "Regular", "psName": _NAME})
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    return file.getvalue()


def _indirect(writer: PdfWriter, value: Any) -> generic.IndirectObject:
    return writer._add_object(_object(writer, value))


def _object(writer: PdfWriter, value: Any) -> Any:
    """Plain values as a PDF's: a string is a name, and bytes are a stream."""
    match value:
        case generic.PdfObject():
            return value
        case bytes():
            stream = generic.DecodedStreamObject()
            stream.set_data(value)
            return writer._add_object(stream.flate_encode())
        case str():
            return generic.NameObject(f"/{value}")
        case int():
            return generic.NumberObject(value)
        case list():
            return generic.ArrayObject(_object(writer, item) for item in value)
    return generic.DictionaryObject(
        (_object(writer, key), (_indirect if key == "FontDescriptor" else _object)(writer, item))
        for key, item in value.items()
    )
