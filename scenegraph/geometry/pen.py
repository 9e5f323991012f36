"""Collects contours from drawing commands, SVG path data and glyph outlines."""

import re
from typing import NamedTuple

from fontTools.pens.basePen import decomposeQuadraticSegment

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Affine, Point, direction

_NOT_PATH_DATA = re.compile(r"[^-+.,\s0-9eEMmZzLlHhVvCcSsQqTtAa]|(?<![0-9])[eE]|[-+](?![0-9.])")
_COMMAND = re.compile(r"[MmLlHhVvCcSsQqTt][^A-DF-Za-df-z]*")
_LEADING_ZEROS = re.compile(r"(?<![0-9.])0+(?=[0-9])")


class Contour(NamedTuple):
    """A connected run of segments: each is a line's end, or a cubic's two controls and end."""

    start: Point
    segments: tuple[tuple[Point, ...], ...]
    closed: bool


class Pen:
    """A fontTools segment pen, whose protocol fixes the camel-case names."""

    def __init__(self) -> None:
        self.contours: list[Contour] = []
        self._start = self._at = (0.0, 0.0)
        self._segments: list[tuple[Point, ...]] = []

    def moveTo(self, point: Point) -> None:
        self.endPath()
        self._start = self._at = point

    def lineTo(self, point: Point) -> None:
        self.curveTo(point)

    def curveTo(self, *points: Point) -> None:
        self._segments.append(points)
        self._at = points[-1]

    def qCurveTo(self, *points: Point) -> None:
        for (x, y), end in decomposeQuadraticSegment(points):
            ends = (self._at, end)
            self.curveTo(*(((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in ends), end)

    def arcTo(
        self, rx: float, ry: float, rotation: float, large: bool, clockwise: bool, end: Point
    ) -> None:
        if end == self._at:
            return
        if not (rx and ry):
            self.lineTo(end)
            return
        arc = curves.arc_between(
            self._at, end, (abs(rx), abs(ry)), rotation, large=large, clockwise=clockwise
        )
        *body, last = curves.arc_cubics(*arc)
        for cubic in (*body, (last[0], last[1], end)):
            self.curveTo(*cubic)

    def arc(self, ellipse: Affine, start: float, sweep: float, *, connect: bool = True) -> None:
        """Follow an arc of the unit circle under `ellipse`, joined to the contour by a line."""
        first = ellipse(direction(start))
        if not connect:
            self.moveTo(first)
        elif first != self._at:
            self.lineTo(first)
        for cubic in curves.arc_cubics(ellipse, start, sweep):
            self.curveTo(*cubic)

    def closePath(self) -> None:
        if self._at != self._start or not self._segments:
            self.lineTo(self._start)
        self._finish(closed=True)

    def endPath(self) -> None:
        self._finish(closed=False)

    def _finish(self, *, closed: bool) -> None:
        if self._segments:
            self.contours.append(Contour(self._start, tuple(self._segments), closed))
        self._segments = []

    def trace_svg(self, data: str) -> None:
        from fontTools.svgLib.path import parse_path

        # fontTools skips what it cannot read, splits "05" in two, and trips on line breaks in arcs.
        if stray := _NOT_PATH_DATA.search(data):
            raise ValueError(f"bad SVG path data: {stray[0]!r} at position {stray.start()}")
        tidy = _COMMAND.sub(lambda m: _LEADING_ZEROS.sub("", m[0]), " ".join(data.split()))
        try:
            parse_path(tidy, self)
        except ValueError as error:
            raise ValueError(f"bad SVG path data: {str(error)[:200]}") from None
