"""The signs of music, in staff spaces. Each has its origin on the line or space that it marks."""

from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Ink

from scenegraph import Path, Point
from scenes.reading.sight import Sight, Unreadable


def _pen(course: str, widths: str) -> Ink:
    """A chain of Bézier curves, whose width is given at the ends and the middle of each."""
    points, knots = (np.array(text.split(), float) for text in (course, widths))
    points, t = points.reshape(-1, 2), np.linspace(0, 1, 13)[:, None]
    blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    centres = np.vstack([blend @ points[i : i + 4] for i in range(0, len(points) - 1, 3)])
    radii = np.interp(np.linspace(0, 1, len(centres)), np.linspace(0, 1, len(knots)), knots / 2)
    nibs = shapely.buffer(shapely.points(centres), radii, quad_segs=4)
    return shapely.union_all(shapely.convex_hull(shapely.union(nibs[:-1], nibs[1:])))


def _oval(x: float, y: float, rx: float, ry: float = 0, tilt: float = 0) -> Ink:
    return affinity.rotate(affinity.scale(shapely.Point(x, y).buffer(1, 8), rx, ry or rx), tilt)


def _cut(outline: str) -> Ink:
    rim, *holes = Path.from_svg(outline).flattened(0.004)
    return shapely.Polygon(rim, holes)


@cache
def _glyphs() -> dict[str, Path]:
    curl = _oval(1.45, -1.52, 0.26) | _pen(
        ".82 0 1.05 -.2 1.2 -.5 1.25 -.8 1.3 -.4 1.5 -.28 1.8 -.28 2.2 -.28 2.35 -.7 2.35 -1.1 "
        "2.35 -1.6 2.15 -1.94 1.75 -1.94 1.5 -1.94 1.25 -1.8 1.25 -1.55",
        ".14 .22 .12 .18 .12 .26 .5 .3 .12 .11 .12",
    )
    hook = _oval(-0.3, -0.5, 0.27) | _pen("-.4 -.35 -.1 -.15 .3 -.3 .5 -.72", ".16 .14 .1")
    six = _oval(0.33, -0.55, 0.21) | _pen(
        ".48 -.6 .45 -.85 .2 -.9 .05 -.9 -.35 -.9 -.46 -.4 -.46 .05 -.46 .6 -.3 .9 .03 .9 "
        ".35 .9 .46 .65 .46 .38 .46 -.15 -.1 -.2 -.4 .1",
        ".1 .1 .12 .3 .46 .34 .12 .28 .42 .16 .12",
    )
    inks = {
        "G": _oval(0.87, 1.98, 0.37)
        | _pen(
            "1.15 .55 .6 .25 .65 -.85 1.5 -.85 2.65 -.85 2.8 .95 1.4 .97 .15 1 -.25 -.45 .55 -1.35 "
            "1.1 -2 2 -2.45 2 -3.4 2 -3.85 1.85 -4.2 1.7 -4.25 1.3 -4.1 1.05 -3.4 1.2 -2.6 "
            "1.4 -1.3 1.7 .4 1.87 1.6 2 2.6 .9 2.85 .62 2.15",
            ".06 .2 .42 .28 .11 .2 .4 .42 .18 .18 .32 .24 .13 .13 .13 .12 .13",
        ),
        "F": _oval(0.52, 0, 0.4)
        | _oval(2.55, -0.5, 0.19)
        | _oval(2.55, 0.5, 0.19)
        | _pen(
            ".2 -.05 .15 -.7 .7 -.95 1.1 -.95 1.7 -.95 1.9 -.45 1.88 .1 1.85 1.2 1 1.95 .05 2.45",
            ".16 .15 .13 .32 .54 .32 .06",
        ),
        "C": _cut("M0 -2H.48V2H0Z")
        | _cut("M.68 -2H.83V2H.68Z")
        | curl
        | affinity.scale(curl, 1, -1, origin=(0, 0)),
        "sharp": _cut(
            "M-.3 -1.3H-.17V-.62L.17 -.72V-1.42H.3V-.76L.52 -.82V-.48L.3 -.42V.24L.52 .18V.52"
            "L.3 .58V1.3H.17V.62L-.17 .72V1.42H-.3V.76L-.52 .82V.48L-.3 .42V-.24L-.52 -.18V-.52"
            "L-.3 -.58Z M-.17 -.28V.38L.17 .28V-.38Z"
        ),
        "natural": _cut(
            "M-.35 -1.4H-.22V-.52L.35 -.68V1.4H.22V.52L-.35 .68Z M-.22 -.2V.32L.22 .2V-.32Z"
        ),
        "flat": _cut(
            "M-.42 -1.8H-.27V-.36C.05 -.72 .52 -.58 .5 -.18C.48 .2 -.05 .45 -.4 .7Z "
            "M-.27 -.14V.42C0 .2 .2 0 .19 -.2C.17 -.46 -.14 -.38 -.27 -.14Z"
        ),
        "black": _oval(0, 0, 0.66, 0.46, -24),
        "half": _oval(0, 0, 0.67, 0.47, -26) - _oval(0, 0, 0.55, 0.22, -32),
        "dot": _oval(0, 0, 0.23),
        "flag": _cut("M0 0H.08C.2 .85 1.45 1.25 .8 2.7L.7 2.66C1.05 1.7 .55 1.2 0 .95Z"),
        "rest2": _cut("M-.62 -.55H.62V0H-.62Z"),
        "rest4": _cut(
            "M-.3 -1.55L.45 -.62C.05 -.2 0 .1 .5 .74L.45 .8C-.05 .55 -.3 .9 .05 1.45L-.02 1.5"
            "C-.75 .85 -.6 .2 .12 .46L-.48 -.3C-.05 -.7 0 -1 -.37 -1.48Z"
        ),
        "rest8": hook | _cut("M.46 -.78L.58 -.74L.08 1H-.08Z"),
        "rest16": hook
        | affinity.translate(hook, -0.29, 1)
        | _cut("M.46 -.78L.58 -.74L-.2 2H-.36Z"),
        "2": _oval(-0.38, -0.4, 0.26)
        | _pen("-.62 .85 -.4 .45 -.1 .6 .15 .72 .45 .85 .66 .7 .68 .35", ".1 .26 .42 .3 .08")
        | _pen(
            "-.58 -.45 -.55 -.8 -.25 -.9 0 -.9 .3 -.9 .48 -.7 .46 -.4 .42 .1 -.5 .25 -.64 .88",
            ".12 .12 .12 .3 .5 .26 .12",
        ),
        "3": _oval(-0.38, -0.5, 0.22)
        | _oval(-0.4, 0.5, 0.23)
        | _pen(
            "-.55 -.55 -.5 -.82 -.25 -.9 -.02 -.9 .55 -.9 .55 -.08 -.15 -.04 .62 0 .6 .9 -.03 .9 "
            "-.3 .9 -.55 .8 -.58 .52",
            ".1 .1 .12 .46 .12 .48 .12 .1 .1",
        ),
        "4": _cut(
            "M-.1 -.95H.45C.15 -.4 -.2 .1 -.55 .36H.02V-.05L.48 -.6V.36H.76V.52H.48V.72"
            "Q.48 .82 .7 .82V.95H-.2V.82Q.02 .82 .02 .72V.52H-.76V.36C-.35 -.1 -.12 -.5 -.1 -.95Z"
        ),
        "5": _oval(-0.4, 0.52, 0.23)
        | _pen("-.43 -.82 -.1 -.7 .3 -.7 .55 -.9", ".26 .38 .1")
        | _pen(
            "-.5 -.85 -.5 -.5 -.52 -.3 -.53 0 -.1 -.35 .45 -.2 .45 .35 .45 .7 .25 .9 -.05 .9 "
            "-.3 .9 -.55 .8 -.58 .52",
            ".15 .15 .14 .18 .48 .3 .12 .1 .1",
        ),
        "6": six,
        "8": _pen(
            "0 -.9 -.55 -.9 -.65 -.3 0 -.03 .75 .25 .6 .9 0 .9 -.7 .9 -.75 .2 0 -.03 "
            ".65 -.25 .6 -.9 0 -.9",
            ".12 .3 .42 .34 .12 .17 .14 .17 .12",
        ),
        "9": affinity.rotate(six, 180, origin=(0, 0)),
    }
    return {name: _outline(ink) for name, ink in inks.items()}


def _outline(ink: Ink) -> Path:
    rings = shapely.get_rings(shapely.get_parts(ink.simplify(0.004)))
    return Path.joined(Path.polygon(ring.coords[:-1]) for ring in rings)


def glyph(name: str) -> Path:
    """To be filled by the even-odd rule."""
    return _glyphs()[name]


@cache
def _corners(name: str) -> NDArray[np.float64]:
    return np.vstack(glyph(name).flattened(0.001))


def recognised(mark: Sight) -> tuple[str, Point]:
    """The sign whose outline a mark has, at any size, and the point that it marks."""
    seen = np.vstack(mark.outlines or [[(0, 0)]])
    for name in _glyphs():
        if (known := _corners(name)).shape == seen.shape:
            scaled = known * np.ptp(seen[:, 1]) / np.ptp(known[:, 1])
            if np.ptp(seen - scaled, axis=0).max() < 0.1:
                x, y = (seen - scaled)[0]
                return name, (x, y)
    raise Unreadable(f"{mark} is no sign of music")
