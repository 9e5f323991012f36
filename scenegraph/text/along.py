"""Text along a path. Each letter is turned, not bent, so it keeps its shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Literal

import numpy as np
import shapely

from scenegraph.geometry.affine import IDENTITY, Affine, Box, Point
from scenegraph.geometry.paint import Paint, Stroke, check_choice
from scenegraph.geometry.path import Path
from scenegraph.text.node import SHARES, Align, Setting, Text, VAlign
from scenegraph.text.runs import Direction
from scenegraph.text.typeface import DEFAULT_FAMILY
from scenegraph.text.typeset import Piece, Span

Side = Literal["left", "right"]
_STEP = 0.125  # ems between the points at which the track is surveyed


@dataclass(frozen=True, kw_only=True)
class Curved(Setting):
    """One line, set straight and then carried to a track."""

    track: Path
    start: float
    way: int  # 1 if it reads as the track runs, and -1 if against it
    gap: float

    def _lay_out(self) -> tuple[tuple[Piece, ...], Box, Box | None]:
        (line, *more), (straight, room, _) = self.lines, super()._lay_out()
        if more:
            raise ValueError("text along a path is one line; set each line with its own gap")
        lift = self.gap - (room.y1 - self.size * self.face.descent)  # of the baseline
        before, after = (self._stations(end, lift) for end in (room.x0, room.x1))
        xs, distances = np.array(before[:0:-1] + after).T

        def distance(x: float) -> float:
            return float(np.interp(x, xs, distances))

        needed = abs(distance(room.x1) - distance(room.x0))
        if self.track._ruler.is_loop and needed > self.track.length:
            raise ValueError(
                f"text that needs a length of {needed:.4g} would overlap itself "
                f"on a closed path {self.track.length:.4g} long"
            )

        def frame(x: float) -> Affine:
            return Affine(e=-x, f=-self.gap).then(self._frame(distance(x)))

        def bent(box: Box, y: float) -> list[Point]:
            """What becomes of a level line across a box round straight text."""
            between = xs[(box.x0 < xs) & (xs < box.x1)].tolist()
            return [frame(x)((x, y)) for x in (box.x0, *between, box.x1)]

        glyphs = zip(straight, line.middles, strict=False)
        pieces = [(path, at.then(frame(room.x0 + self.size * x))) for (path, at), x in glyphs]
        bars = filter(None, (path.bounds(at) for path, at in straight[len(pieces) :]))
        pieces += [(_bar(bent(bar, bar.center[1]), bar.height), IDENTITY) for bar in bars]
        ink = Box.union(path.bounds(at) for path, at in pieces)
        return tuple(pieces), Box.around(bent(room, room.y0) + bent(room, room.y1)) or room, ink

    def _stations(self, end: float, lift: float) -> list[tuple[float, float]]:
        """Values of x from 0 to `end`, with their distances along the track.

        Round a bend, a lifted baseline is longer or shorter than the track. Letters keep their
        spacing on the baseline, so that those which join still do.
        """
        step = math.copysign(self.size * _STEP, end)
        stations, heading = [(0.0, self.start)], self._frame(self.start)
        while abs(stations[-1][0]) < abs(end):
            x, distance = stations[-1][0], stations[-1][1] + self.way * step
            (a, b, *_), heading = heading, self._frame(distance)
            turn = math.atan2(a * heading.b - b * heading.a, a * heading.a + b * heading.b)
            stations.append((x + step * max(0.1, 1 + lift * turn / step), distance))
        return stations

    def _frame(self, distance: float) -> Affine:
        """Axes on the track, with x the way that the text reads."""
        ruler = self.track._ruler
        on_track = distance if ruler.is_loop else min(max(distance, 0), ruler.length)
        (x, y), (dx, dy) = ruler.at(on_track)
        x, y = x + dx * (distance - on_track), y + dy * (distance - on_track)
        dx, dy = self.way * dx, self.way * dy
        return Affine(dx, dy, -dy, dx, x, y)


def _bar(middle: list[Point], weight: float) -> Path:
    """Of one weight however sharply it turns, and wound as glyphs are."""
    band = shapely.orient_polygons(shapely.LineString(middle).buffer(weight / 2, cap_style="flat"))
    rings = shapely.get_rings(shapely.get_parts(band))
    return Path.joined(Path.polygon(ring.coords) for ring in rings)


def text_along(
    content: str | Span | Sequence[str | Span],
    path: Path,
    size: float = 16,
    *,
    start: float | None = None,
    align: Align = "left",
    side: Side = "left",
    gap: float = 0,
    valign: VAlign = "baseline",
    font: str = DEFAULT_FAMILY,
    bold: bool = False,
    italic: bool = False,
    fill: str | Paint | None = "#000",
    stroke: Stroke | str | None = None,
    direction: Direction = "auto",
) -> Text:
    """One line of text that stands on a path, lifted from it by `gap`.

    The point of the text that `align` names lies `start` along the path; by default, "left" begins
    at an end and "center" is half way. `side` is the side of the path, as one travels it, that the
    letters stand on; on the right they read against its direction. Text goes round a closed path,
    and straight on past the ends of an open one.
    """
    if not isinstance(path, Path):
        raise TypeError(f"text goes along a Path, not {type(path).__name__}; see Path.from_svg")
    check_choice("side", side, Side)
    if not path.length:
        raise ValueError("text cannot go along a path of no length")
    straight = Text(
        content, size, font=font, bold=bold, italic=italic, align=align, valign=valign,
        direction=direction,
    )._setting  # fmt: skip
    if start is None:
        start = path.length * (SHARES[align] if side == "left" else 1 - SHARES[align])
    if not math.isfinite(start + gap):
        raise ValueError(f"start and gap must be finite, not {start} and {gap}")
    shared = {field.name: getattr(straight, field.name) for field in fields(straight)}
    curved = Curved(**shared, track=path, start=start, way=1 if side == "left" else -1, gap=gap)
    curved.laid_out  # noqa: B018  (so that text without paint is refused now too)
    return Text._of(curved, fill, stroke)
