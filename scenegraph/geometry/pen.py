"""Collects contours from drawing commands, SVG path data and glyph outlines."""

import re
from typing import NamedTuple

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Affine, Point, direction

NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"

_GAP = r"\s*+,?+\s*+"
# An arc's two flags are one digit each, and need nothing between them.
# These two are slow to compile, and most pictures need neither.
_ARC = f"{_GAP}({NUMBER})" * 3 + f"{_GAP}([01])" * 2 + f"{_GAP}({NUMBER})" * 2
_COMMAND = rf"{_GAP}(?:([Zz])|([MmLlHhVvCcSsQqTt])((?:{_GAP}{NUMBER})++)|([Aa])((?:{_ARC})+))"
_NUMBER = re.compile(NUMBER)
_ARITY = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}


class Contour(NamedTuple):
    """A connected run of segments: each is a line's end, or a cubic's two controls and end."""

    start: Point
    segments: tuple[tuple[Point, ...], ...]
    closed: bool

    @property
    def is_point(self) -> bool:
        """Whether it has no length."""
        return all(point == self.start for segment in self.segments for point in segment)

    def backwards(self) -> "Contour":
        """The same curve, from its end to its start."""
        starts = self.start, *(segment[-1] for segment in self.segments)
        pairs = zip(starts, self.segments, strict=False)
        segments = [(*segment[-2::-1], start) for start, segment in pairs]
        return Contour(starts[-1], tuple(segments[::-1]), self.closed)


class Pen:
    """HarfBuzz draws glyphs with it, which fixes the camel-case names."""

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

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x0, y0), (x, y), (x1, y1) = self._at, control, end
        first, second = ((x0 + 2 * x) / 3, (y0 + 2 * y) / 3), ((x1 + 2 * x) / 3, (y1 + 2 * y) / 3)
        self.curveTo(first, second, end)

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
        self._segments += curves.arc_cubics(ellipse, start, sweep)
        self._at = self._segments[-1][-1]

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
        if (end := self.trace_until_fault(data)) < len(data):
            raise ValueError(f"bad SVG path data: {data[end : end + 20]!r} at position {end}")

    def trace_until_fault(self, data: str) -> int:
        """Draw as much of SVG path data as is valid, and say how many characters that is."""
        position, last, control = 0, "", self._at
        commands = re.compile(_COMMAND)
        while found := commands.match(data, position):
            letter = found[1] or found[2] or found[4]
            command = letter.upper()
            if not last and command != "M":
                break
            if command == "Z":
                if last != "Z":
                    self.closePath()
                position, last = found.end(), "Z"
                continue
            if command == "A":
                values = [float(value) for arc in re.findall(_ARC, found[5]) for value in arc]
            else:
                values = [*map(float, _NUMBER.findall(found[3]))]
            arity, relative = _ARITY[command], letter != command
            for i in range(arity, len(values) + 1, arity):
                control = self._step(command, values[i - arity : i], relative, last, control)
                last, command = command, "L" if command == "M" else command
            if len(values) % arity:
                break
            position = found.end()
        self.endPath()
        return len(data) - len(data[position:].lstrip())

    def _step(
        self, command: str, values: list[float], relative: bool, last: str, control: Point
    ) -> Point:
        """Draw one segment. It is given the control point of the last one, and returns its own."""
        x, y = self._at
        dx, dy = self._at if relative else (0.0, 0.0)
        if command in "HV":
            self.lineTo((values[0] + dx, y) if command == "H" else (x, values[0] + dy))
            return control
        end = values[-2] + dx, values[-1] + dy
        if command == "L":
            self.lineTo(end)
        elif command == "M":
            self.moveTo(end)
        elif command == "A":
            self.arcTo(values[0], values[1], values[2], bool(values[3]), bool(values[4]), end)
        else:
            if command in "CQ":
                first = values[0] + dx, values[1] + dy
            elif last in ("CS" if command == "S" else "QT"):
                first = x + x - control[0], y + y - control[1]
            else:
                first = x, y
            if command in "QT":
                self.qCurveTo(first, end)
                return first
            control = values[-4] + dx, values[-3] + dy
            self.curveTo(first, control, end)
        return control
