"""Where a construction's marks and writing go. It holds for every font, so samplers can ask it."""

from collections.abc import Iterable, Iterator
from itertools import product

from scenegraph import Box
from scenes.geometry.construction import Construction, Crowded, bearing, unit
from scenes.meaning.plane import distance
from scenes.parts.diagram import xy
from scenes.parts.labels import Labeller

CAPITALS = 14  # px
ARC_GAP, SQUARE = 5.5, 16  # px
_WIDTHS = {" ": 8.0, "°": 10.0, "+": 15.0, "−": 15.0, "M": 19.0, "W": 21.0}  # in the widest fonts
_LEAD = 1.45  # how many times as far as its own thing any other must be from a label


def room_for(text: str, at: complex) -> Box:
    width = sum(_WIDTHS.get(char, 16.0 if char.isupper() else 12.3) for char in text)
    return Box(*xy(at), *xy(at)).grown(width / 2, CAPITALS / 2 + 1 + 2 * text.islower())


class Layout:
    """Raises `Crowded` for anything that has no clear and unambiguous place."""

    def __init__(self, figure: Construction) -> None:
        self.figure, self._labeller = figure, Labeller(margin=3.5)
        self.radii: dict[str, float] = {}
        self.spots: dict[str, complex] = {}  # of writing, by point, piece or angle
        self.arrows: dict[str, complex] = {}
        self._ends = {
            piece: (figure.points[piece[0]], figure.points[piece[1]]) for piece in figure.pieces
        }
        for line in figure.lines:
            self._labeller.avoid_line(xy(figure.points[end]) for end in (line[0], line[-1]))

    def complete(self) -> "Layout":
        figure = self.figure
        for angle in sorted({*figure.angles, *figure.arcs}):
            self._arc(angle)
        for angle in figure.squares:
            self._reserve(figure.points[angle[1]] + 0.7 * SQUARE * self.bisector(angle), 9)
        for piece, count in figure.ticks.items():
            self._reserve(sum(self._ends[piece]) / 2, 5 + 2.5 * count)
        for line in figure.arrows:
            pieces = (p for p in figure.between(line[0], line[-1]) if p not in figure.ticks)
            self.arrows[line] = sum(self._ends[max(pieces, key=figure.span)]) / 2
            self._reserve(self.arrows[line], 6 + 4 * figure.arrows[line])
        for angle, text in figure.angles.items():
            self._write(angle, text, self._in_angle(angle, self.radii[angle]))
        for piece, text in figure.lengths.items():
            self._write(piece, text, self._beside(piece, text))
        for name in figure.points:
            self._write(name, name, self._round(name))
        return self

    def room_in(self, angle: str, text: str) -> Box | None:
        """Where writing would go in an angle, if nothing else were written."""
        spots = self._in_angle(angle, self._radius(angle))
        return next((room_for(text, at) for at in spots if self._is_clear(text, at)), None)

    def bisector(self, angle: str) -> complex:
        arm = self.figure.points[angle[0]] - self.figure.points[angle[1]]
        return unit(bearing(arm) + self.figure.corners[angle] / 2)

    def _radius(self, angle: str) -> float:
        return min(38, max(21, 1500 / self.figure.corners[angle]))

    def _arc(self, angle: str) -> None:
        """Arcs that meet have different radii, so that they do not read as one."""
        figure, radius = self.figure, self._radius(angle)
        beside = [r for other, r in self.radii.items() if other[1] == angle[1]]
        self.radii[angle] = radius = radius + 7 * any(abs(r - radius) < 4 for r in beside)
        outer = radius + ARC_GAP * (figure.arcs.get(angle, 1) - 1)
        if outer > 0.55 * min(figure.span(angle[:2]), figure.span(angle[1:])):
            raise Crowded
        vertex, size, middle = figure.points[angle[1]], figure.corners[angle], self.bisector(angle)
        steps = 1 + int(size // 50)
        rim = [vertex + outer * middle * unit(size * (i / steps - 0.5)) for i in range(steps + 1)]
        self._labeller.avoid_line(xy(vertex + 1.08 * (point - vertex)) for point in rim)
        self._labeller.avoid_line(map(xy, (vertex, vertex + outer * middle)))

    def _reserve(self, at: complex, reach: float) -> None:
        self._labeller.avoid(Box(*xy(at), *xy(at)).grown(reach))

    def _is_clear(self, text: str, at: complex) -> bool:
        box = room_for(text, at)
        for circle in self.figure.circles:
            out = at - circle.middle
            depth = (box.width * abs(out.real) + box.height * abs(out.imag)) / 2 / (abs(out) or 1)
            if abs(abs(out) - circle.radius) < depth + 5:
                return False
        return not self._labeller.crowding(box)

    def _write(self, name: str, text: str, spots: Iterable[complex]) -> None:
        at = next((at for at in spots if self._is_clear(text, at)), None)
        if at is None:
            raise Crowded
        self.spots[name] = at
        self._labeller.avoid(room_for(text, at).grown(2))

    def _in_angle(self, angle: str, radius: float) -> Iterator[complex]:
        """Out along the bisector, for as long as no other line or arc is as near."""
        vertex, way = self.figure.points[angle[1]], self.bisector(angle)
        far = [ends for piece, ends in self._ends.items() if angle[1] not in piece]
        rivals = [
            self.figure.points[other[1]] + r * self.bisector(other)
            for other, r in self.radii.items()
            if other[1] != angle[1]
        ]
        rivals += (self.figure.points[name] for name in self.figure.points if name != angle[1])
        near = [ends for ends in far if distance(vertex, *ends) < radius + 90]
        for reach in range(17, 74, 8):
            at = vertex + (radius + reach) * way
            if any(distance(at, *ends) < 12 for ends in near):
                return
            if any(abs(at - rival) < 1.15 * reach for rival in rivals):
                return
            yield at

    def _beside(self, piece: str, text: str) -> Iterator[complex]:
        start, end = self._ends[piece]
        normal, box = 1j * (end - start) / abs(end - start), room_for(text, 0)
        gap = (box.width * abs(normal.real) + box.height * abs(normal.imag)) / 2 + 6
        gap += 9 * (piece in self.figure.ticks)
        others = [ends for other, ends in self._ends.items() if other != piece]

        def openness(at: complex) -> float:
            return min(distance(at, *ends) for ends in others)

        for share, further in product((0.5, 0.4, 0.6, 0.3, 0.7), (0, 5)):
            foot, reach = start + share * (end - start), gap + further
            pair = (foot + reach * normal, foot - reach * normal)
            for clearance, index in sorted(((openness(pair[i]), i) for i in (0, 1)), reverse=True):
                if clearance > _LEAD * reach:
                    yield pair[index]

    def _round(self, name: str) -> Iterator[complex]:
        """In the widest angle that has no mark."""
        figure, point = self.figure, self.figure.points[name]
        marked = {*self.radii, *figure.squares}
        corners = [angle for angle in figure.corners if angle[1] == name]
        corners.sort(key=lambda angle: 400 * (angle in marked) - figure.corners[angle])
        ways = [self.bisector(angle) for angle in corners if angle not in marked]
        if not corners:
            ways = [unit(bearing(point - figure.points[ray])) for ray in figure.rays[name]]
        ways += [way * unit(turn) for turn in (15, -15, 35, -35, 65, -65) for way in ways[:2]]
        rivals = [other for other in figure.points.values() if 0 < abs(other - point) < 100]
        for reach, way in product((19, 24, 30, 37, 44), ways):
            if all(abs(point + reach * way - rival) > _LEAD * reach for rival in rivals):
                yield point + reach * way
