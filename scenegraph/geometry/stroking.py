"""The outline of a stroke, as overlapping polygons in the path's own coordinates.

Shapely's `buffer` cannot serve: it clips a long mitre where renderers bevel it, has no dashes,
and squares a curve's end to its last chord instead of its tangent.
"""

import math
from collections.abc import Iterator
from itertools import cycle, pairwise
from typing import NamedTuple

from scenegraph.geometry import curves
from scenegraph.geometry.affine import Point
from scenegraph.geometry.paint import Stroke
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Contour

MAX_DASHES = 100_000
_SAME_DIRECTION = 1e-7  # radians
_FINEST_STEP = 1e-6  # of a cubic's parameter; a sharp turn within it is a cusp


class Piece(NamedTuple):
    """Part of a stroke. A ribbon runs down one side and back up the other, and may cross itself."""

    ring: list[Point]
    ribbon: bool = False


class _Station(NamedTuple):
    """A point of the path and its unit tangent. `join` says how the stroke turns to reach it."""

    x: float
    y: float
    dx: float
    dy: float
    join: str | None = None


def outline(path: Path, stroke: Stroke, tolerance: float) -> list[Piece]:
    """Polygons whose union is within `tolerance` of the stroke."""
    stroker = _Stroker(stroke, tolerance)
    return [piece for contour in path.contours for piece in stroker.contour(contour)]


def _turn(a: _Station, b: _Station) -> float:
    return math.atan2(a.dx * b.dy - a.dy * b.dx, a.dx * b.dx + a.dy * b.dy)


class _Stroker:
    def __init__(self, stroke: Stroke, tolerance: float) -> None:
        self.stroke, self.tolerance = stroke, tolerance
        self.half = stroke.width / 2
        self.max_turn = min(0.3, math.sqrt(4 * tolerance / self.half))

    def contour(self, contour: Contour) -> Iterator[Piece]:
        stations = self._stations(contour)
        if not stations:  # a contour of no length has no direction, so only a dot can stand for it
            if self.stroke.cap == "round":
                yield from self._run([_Station(*contour.start, 1.0, 0.0)], capped=True)
            return
        runs = self._dashes(stations) if self.stroke.dash else [stations]
        # On a closed contour, ink that arrives at the start joins the ink that leaves it.
        if contour.closed and runs and runs[0][0] is stations[0] and runs[-1][-1] is stations[-1]:
            self._append(runs[-1], stations[0], self.stroke.join)
            if len(runs) == 1:
                yield from self._run(runs[0], capped=False)
                return
            runs[-1] += runs.pop(0)[1:]
        for run in runs:
            yield from self._run(run, capped=True)

    def _stations(self, contour: Contour) -> list[_Station]:
        stations: list[_Station] = []
        at = contour.start
        for segment in contour.segments:
            end = segment[-1]
            if all(math.dist(at, point) < 1e-6 * self.tolerance for point in segment):
                continue
            if len(segment) == 1:
                length = math.dist(at, end)
                tangent = (end[0] - at[0]) / length, (end[1] - at[1]) / length
                first, *rest = _Station(*at, *tangent), _Station(*end, *tangent)
            else:
                first, *rest = self._curve((at, segment[0], segment[1], end))
            self._append(stations, first, self.stroke.join)
            stations += rest
            at = end
        return stations

    @staticmethod
    def _append(stations: list[_Station], station: _Station, join: str) -> None:
        if not stations:
            stations.append(station)
        elif abs(_turn(stations[-1], station)) > _SAME_DIRECTION:
            stations.append(stations[-1]._replace(dx=station.dx, dy=station.dy, join=join))

    def _curve(self, cubic: curves.Cubic) -> list[_Station]:
        def station(t: float) -> _Station:
            return _Station(*curves.point_at(cubic, t), *curves.tangent_at(cubic, t))

        # Dashes add up the lengths of chords, so they need finer ones.
        count = curves.chord_count(cubic, self.tolerance / (8 if self.stroke.dash else 2))
        done, reached = [station(0)], 0.0
        ahead = [(i / count, station(i / count)) for i in range(count, 0, -1)]
        while ahead:
            t, target = ahead[-1]
            if abs(_turn(done[-1], target)) <= self.max_turn:
                done.append(target)
            elif t - reached < _FINEST_STEP:
                self._append(done, target, "round")
            else:
                ahead.append(((reached + t) / 2, station((reached + t) / 2)))
                continue
            reached = ahead.pop()[0]
        return done

    def _dashes(self, stations: list[_Station]) -> list[list[_Station]]:
        lengths = [math.hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(stations)]
        if sum(lengths) / sum(self.stroke.dash) > MAX_DASHES:
            raise ValueError(f"a stroke has more than {MAX_DASHES:,} dashes; make them longer")
        pattern = cycle(self.stroke.dash)
        on, left = True, next(pattern) - self.stroke.dash_offset
        while left < 0 or (left == 0 and self.stroke.dash_offset):
            on, left = not on, left + next(pattern)
        runs = [[stations[0]]] if on else []
        for (a, b), length in zip(pairwise(stations), lengths, strict=True):
            while left < length:
                t = left / length
                x, y, dx, dy = (p + (q - p) * t for p, q in zip(a[:4], b[:4], strict=True))
                cut = _Station(x, y, dx / math.hypot(dx, dy), dy / math.hypot(dx, dy))
                if on:
                    runs[-1].append(cut)
                else:
                    runs.append([cut])
                on, left = not on, left + next(pattern)
            left -= length
            if on:
                runs[-1].append(b)
        return runs

    def _run(self, run: list[_Station], *, capped: bool) -> Iterator[Piece]:
        begin = 0
        for i, station in enumerate(run):
            if station.join and i:
                yield from self._ribbon(run[begin:i])
                yield self._join(run[i - 1], station)
                begin = i
        yield from self._ribbon(run[begin:])
        if capped and self.stroke.cap != "butt":
            yield self._cap(run[0], -1)
            yield self._cap(run[-1], 1)

    def _side(self, station: _Station, sign: float) -> Point:
        """The stroke's edge: +1 is on the left of travel, as seen on screen."""
        x, y, dx, dy, _ = station
        return x + sign * self.half * dy, y - sign * self.half * dx

    def _ribbon(self, run: list[_Station]) -> Iterator[Piece]:
        if any(station[:2] != run[0][:2] for station in run):
            left = [self._side(station, 1) for station in run]
            right = [self._side(station, -1) for station in reversed(run)]
            # The centre points make neighbouring pieces share whole edges, which leaves no slivers.
            yield Piece([run[0][:2], *left, run[-1][:2], *right], ribbon=True)

    def _join(self, a: _Station, b: _Station) -> Piece:
        turn = _turn(a, b)
        outer = math.copysign(1, turn)
        start, end = self._side(a, outer), self._side(b, outer)
        between: list[Point] = []
        if b.join == "round":
            between = self._fan(a, start, turn)
        elif b.join == "miter" and self.stroke.miter_limit * math.cos(turn / 2) >= 1 - 1e-9:
            length = self.half * math.tan(abs(turn) / 2)
            between = [(start[0] + a.dx * length, start[1] + a.dy * length)]
        return Piece([a[:2], start, *between, end])

    def _cap(self, station: _Station, sign: float) -> Piece:
        start, end = self._side(station, sign), self._side(station, -sign)
        if self.stroke.cap == "round":
            between = self._fan(station, start, math.pi)
        else:
            dx, dy = sign * self.half * station.dx, sign * self.half * station.dy
            between = [(x + dx, y + dy) for x, y in (start, end)]
        return Piece([station[:2], start, *between, end])

    def _fan(self, center: _Station, start: Point, turn: float) -> list[Point]:
        count = 2 * math.ceil(abs(turn) / self.max_turn / 2)
        first = math.atan2(start[1] - center.y, start[0] - center.x)
        angles = (first + turn * i / count for i in range(1, count))
        return [
            (center.x + self.half * math.cos(angle), center.y + self.half * math.sin(angle))
            for angle in angles
        ]
