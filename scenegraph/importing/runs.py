"""Breaks a text's characters into runs that one `Text` can hold, and gives each its place."""

import math
import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from scenegraph.geometry.affine import IDENTITY, Affine
from scenegraph.geometry.paint import Paint, Stroke
from scenegraph.geometry.path import Path
from scenegraph.importing import shapes, transforms, values
from scenegraph.importing.characters import Character, Lettering, Span
from scenegraph.importing.fonts import Font
from scenegraph.importing.limits import unsupported
from scenegraph.importing.reading import Reading, X, transform_of
from scenegraph.text import bidi
from scenegraph.text.along import text_along
from scenegraph.text.node import SHARES, Align, Text
from scenegraph.text.typeface import find_face

_ALIGNS: dict[str, Align] = {"start": "left", "middle": "center", "end": "right"}
_MIRRORED: dict[Align, Align] = {"left": "right", "center": "center", "right": "left"}
_X_HEIGHT = 0.72  # of the capitals' height


@dataclass(slots=True)
class Run:
    """`matrix` takes it from a baseline that starts at the origin to its place."""

    first: Character
    index: int  # of its first character
    text: str
    width: float = 0
    gap: float = 0  # after it
    stretch: float = 1
    x: float = 0
    y: float = 0
    matrix: Affine | None = IDENTITY  # None for one that is off the end of its path
    track: tuple[Path, float, bool] | None = None  # a path, its anchor's distance, and if backwards

    def node(self, fill: Paint | None = None, stroke: Stroke | None = None) -> Text:
        """Before its `matrix`."""
        span, (family, size, bold, italic) = self.first.span, self.first.span.font
        look: dict[str, Any] = {"font": family, "bold": bold, "italic": italic}
        look |= {"fill": fill, "stroke": stroke, "direction": span.place.style.direction}
        if self.first.level and self.track is None:
            look["direction"] = "rtl" if self.first.level % 2 else "ltr"
        if self.track is None:
            return Text(self.text, size, **look)
        path, start, backwards = self.track
        look |= {"align": _align(span), "side": "right" if backwards else "left"}
        return text_along(self.text, path, size, start=start, **look)


def _advance(text: str, font: Font) -> float:
    family, size, bold, italic = font
    if not size:
        return 0
    box = Text(text, size, font=family, bold=bold, italic=italic, fill=None).layout_box
    return box.width if box else 0


def laid_out(lettering: Lettering) -> list[Run]:
    fitted = [span for span in lettering.spans if "textLength" in span.element.attrib]
    spread = {span for span in fitted if not _stretches(span)}
    runs = _split(lettering.characters, spread)
    if len(runs) > 1 and _set_levels(lettering):  # one `Text` puts its own letters in order
        runs = _split(lettering.characters, spread)
    lettering.reading.budget.draw(len(runs) * (1 + len(fitted) / 16))
    _measure(runs)
    for span in fitted:
        _fit([run for run in runs if run.index in span.characters], span)
    x = y = 0.0
    for span, stretch in groupby(runs, lambda run: run.first.span.path):
        part = [*stretch]
        if span is None:
            x, y = _flow(part, x, y)
            for run in part:
                run.matrix = _upright(run)._shifted(run.x, run.y)
        else:
            x, y = _follow(lettering.reading, part, span) or (x, y)
    return runs


def _stretches(span: Span) -> bool:
    return span.element.get("lengthAdjust") == "spacingAndGlyphs"


def _set_levels(lettering: Lettering) -> bool:
    """Whether any of it runs from the right."""
    text = "".join(character.text for character in lettering.characters)
    base = int(lettering.spans[-1].place.style.direction == "rtl")
    if text.isascii() and not base:
        return False
    for character, level in zip(lettering.characters, bidi.levels(text, base), strict=True):
        character.level = level
    return any(character.level for character in lettering.characters)


def _split(characters: list[Character], spread: set[Span]) -> list[Run]:
    starts = [0]
    for i, (before, character) in enumerate(pairwise(characters), 1):
        if character.span is not before.span or _stands_apart(before, character, spread):
            starts.append(i)
    return [
        Run(characters[start], start, "".join(letter.text for letter in characters[start:end]))
        for start, end in pairwise([*starts, len(characters)])
    ]


def _stands_apart(before: Character, character: Character, spread: set[Span]) -> bool:
    style, pair = character.span.place.style, before.text + character.text
    if not pair.isascii() and (unicodedata.category(pair[1])[0] == "M" or "\u200d" in pair):
        return False
    if character.x is not None or character.y is not None or character.dx or character.dy:
        return True
    if before.rotate or character.rotate or character.span.path or before.level != character.level:
        return True
    above: Span | None = character.span if spread else None
    while above and above not in spread:
        above = above.parent
    spaced = style.letter_spacing.value or above or style.font_kerning == "none"
    if not (spaced or (style.word_spacing.value and before.text in " \xa0")):
        return False
    # Letters that run from the right stay together, to keep their order and their joins.
    return not {"R", "AL"}.intersection(map(unicodedata.bidirectional, pair))


def _measure(runs: list[Run]) -> None:
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        font, place = run.first.span.font, run.first.span.place
        box = run.node().layout_box if font.size else None
        run.width = box.width if box else 0
        run.gap = place.pixels(place.style.letter_spacing, X)
        if run.text[-1] in " \xa0":
            run.gap += place.pixels(place.style.word_spacing, X)
        if following and following.first.x is None and following.first.span.font == font:
            pair = run.text[-1] + following.text[0]
            # Other pairs, and those that start with f, may join, which is not kerning.
            if pair.isascii() and pair[0] != "f" and place.style.font_kerning != "none":
                run.gap += _advance(pair, font) - sum(_advance(letter, font) for letter in pair)


def _fit(runs: list[Run], span: Span) -> None:
    """Make some runs as long as `textLength` says."""
    wanted = span.place.length(span.element, "textLength", values.Length(-1))
    natural = sum(run.width + run.gap for run in runs) - (runs[-1].gap if runs else 0)
    if wanted <= 0 or natural <= 0:
        return
    for run in runs:
        if _stretches(span):
            factor = wanted / natural
            run.stretch *= factor
            run.width *= factor
            run.gap *= factor
        elif run is not runs[-1]:
            run.gap += (wanted - natural) / (len(runs) - 1)


def _flow(runs: list[Run], x: float, y: float) -> tuple[float, float]:
    """Set runs one after another, anchor each chunk of them, and return where the last ends."""
    chunks: list[list[Run]] = []
    for run in runs:
        first = run.first
        given_y = None if first.span.path else first.y
        if first.x is not None or given_y is not None or not chunks:
            chunks.append([])
        chunks[-1].append(run)
        run.x = x = (x if first.x is None else first.x) + (first.dx or 0)
        run.y = y = (y if given_y is None else given_y) + (first.dy or 0)
        x += run.width + run.gap
    for chunk in chunks:
        start = chunk[0].x
        if any(levels := [run.first.level for run in chunk]):
            at = start
            for run in (chunk[i] for i in bidi.visual_order(levels)):
                run.x, at = at, at + run.width + run.gap
        left, right = min(run.x for run in chunk), max(run.x + run.width for run in chunk)
        shift = start - left - SHARES[_align(chunk[0].first.span)] * (right - left)
        for run in chunk:
            run.x += shift
    return x, y


def _align(span: Span) -> Align:
    align = _ALIGNS[span.place.style.text_anchor]
    return _MIRRORED[align] if span.place.style.direction == "rtl" else align


def _upright(run: Run) -> Affine:
    """About the run's own position."""
    span = run.first.span
    drop = -span.rise
    if span.baseline not in ("auto", "baseline", "alphabetic"):
        face = find_face(span.font.family, bold=span.font.bold, italic=span.font.italic)
        drop += span.font.size * {
            "text-top": face.ascent,
            "hanging": 0.8 * face.ascent,
            "mathematical": face.ascent / 2,
            "central": (face.ascent - face.descent) / 2,
            "middle": _X_HEIGHT * face.cap_height / 2,
        }.get(span.baseline, -face.descent)
    matrix = Affine(a=run.stretch, f=drop)
    return matrix.then(transforms.rotation(run.first.rotate)) if run.first.rotate else matrix


def _track(reading: Reading, span: Span) -> tuple[Path, float] | None:
    """A `textPath`'s path, and the length that its `startOffset` takes it to have."""
    if span.element.get("method") == "stretch":
        raise unsupported('a textPath with method="stretch"')
    path, claimed = shapes.traced(span.element.attrib.get("path", "")), 0.0
    if not path.contours and (shape := reading.find(span.element.href, *shapes.KINDS)):
        home = reading.home(shape, span.place)
        path = shapes.outline(reading, shape, home) or path
        matrix, claimed = transform_of(shape, home), shape.read("pathLength", values.number, 0.0)
        path = path if matrix is IDENTITY else path.transformed(matrix)
    return (
        (path, claimed if claimed > 0 else path.length) if path.contours and path.length else None
    )


def _follow(reading: Reading, runs: list[Run], span: Span) -> tuple[float, float] | None:
    """Put the middle of each run on a path, and return where the last one ends."""
    path, claimed = _track(reading, span) or (Path(), 1)
    offset, end = span.element.read("startOffset", values.length, values.ZERO), None
    share = offset.value / 100 if offset.unit == "%" else span.place.pixels(offset) / claimed
    backwards = span.element.get("side") == "right"
    _flow(runs, 0, 0)
    for run in runs:
        run.matrix, distance = None, share * path.length + run.x + run.width / 2
        if path.contours and 0 <= distance <= path.length:
            distance = path.length - distance if backwards else distance
            dx, dy = path.tangent_at(distance)
            turn = transforms.rotation(math.degrees(math.atan2(dy, dx)) + 180 * backwards)
            centred = transforms.shift(-run.width / 2, run.y)
            onto = centred.then(turn)._shifted(*path.point_at(distance))
            run.matrix, end = _upright(run).then(onto), onto((run.width, 0))
    if _is_plain(runs, span):  # so that one `Text` can hold it, with its letters joined
        distance = path.length * (1 - share if backwards else share)
        runs[0].text, runs[0].track = "".join(run.text for run in runs), (path, distance, backwards)
        for run in runs:
            run.matrix = IDENTITY if run is runs[0] else None
    return end


def _is_plain(runs: list[Run], span: Span) -> bool:
    """Whether all of a `textPath` is on its path, in one style and at its natural spacing."""
    style, elements = span.place.style, (span.element, span.element.parent or span.element)
    spaced = style.letter_spacing.value or style.word_spacing.value or style.font_kerning == "none"
    if spaced or span.lines or any("textLength" in element.attrib for element in elements):
        return False
    return all(
        run.matrix
        and run.first.span is span
        and _upright(run) == IDENTITY
        and not (run.y or run.first.x or run.first.dx)
        for run in runs
    )
