"""The paint of faces under one distant light."""

import math
from typing import Literal, NamedTuple

import numpy as np

from scenegraph.depth import arcs
from scenegraph.depth.bodies import Body, Span, plane_of
from scenegraph.depth.forms import Ball, Band, Face
from scenegraph.depth.leaves import Wash
from scenegraph.depth.space import Array, Vector, mapped
from scenegraph.geometry.affine import Affine
from scenegraph.geometry.paint import Color, LinearGradient, Paint, RadialGradient
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Node

Shading = Literal["smooth", "flat", "none"]

_STOPS = 25
_STEP = 1.5 / 255  # of colour between two strips, which is too little to see


class Lamp(NamedTuple):
    """`ambient` is the share of its colour that a face keeps when it is turned right away."""

    shading: Shading
    toward: Vector
    ambient: float


class Lit:
    """A body under a lamp. `linear` takes its own coordinates to those of space."""

    def __init__(self, body: Body, linear: Array, lamp: Lamp) -> None:
        self.body, self.lamp, self.linear = body, lamp, linear
        self.to_space = np.linalg.inv(linear)  # for rows of normals

    def tones(self, normals: Array) -> Array:
        """Light wraps right round, so that faces in the shade still differ from each other."""
        turned = normals @ self.to_space
        cosines = turned @ self.lamp.toward / np.sqrt((turned * turned).sum(axis=-1))
        tones: Array = self.lamp.ambient + (1 - self.lamp.ambient) * (1 + cosines) / 2
        return tones

    def paint(self, face: Face, span: Span, color: Color) -> tuple[Paint, list[Node]]:
        """A face's fill, and what is painted over that."""
        if self.lamp.shading == "none" or not color.a:
            return color, []
        smooth = self.lamp.shading == "smooth"
        if isinstance(face, Ball):
            facing = _toned(color, self.tones(np.array(self.body.eye[:3])).item())
            return self._ball(face, color) if smooth else facing, []
        if not isinstance(face, Band) or face.is_flat:
            return _toned(color, self.tones(np.array(plane_of(face)[1])).item()), []
        angles = np.linspace(*span, 193)
        (r0, z0), (r1, z1) = face.start, face.end
        normals = (z1 - z0) * np.cos(angles), (z1 - z0) * np.sin(angles), 0 * angles + r0 - r1
        tones = self.tones(np.column_stack(normals))
        mean = _toned(color, float(tones.mean()))
        if not smooth:
            return mean, []
        # Strips would overlap in translucent paint, so there one gradient has to do.
        if (r0 == r1 and not self.body.matrix[3, :3].any()) or color.a < 1:
            return self._across(face, angles, tones, color) or mean, []
        return mean, self._strips(face, angles, tones, color)

    def _across(self, face: Band, angles: Array, tones: Array, color: Color) -> Paint | None:
        """A gradient across the straight lines of a band, which is exact if they are parallel."""
        picked = slice(None, None, (len(angles) - 1) // (_STOPS - 1))
        one, two = (self.body.circle(*end).at(angles[picked])[:, :2] for end in face[1:])
        x, y = (two - one)[_STOPS // 2].tolist()
        if not (length := math.hypot(x, y)):
            return None
        across = np.array([-y, x]) / length
        offsets = (one + two) / 2 @ across
        if not (width := offsets[-1] - offsets[0]) or abs(width) < np.ptp(offsets) / 2:
            return None
        shares = np.maximum.accumulate(((offsets - offsets[0]) / width).clip(0, 1)).tolist()
        colors = (_toned(color, tone) for tone in tones[picked].tolist())
        start, end = (tuple((across * offsets[i]).tolist()) for i in (0, -1))
        return LinearGradient(start, end, [*zip(shares, colors, strict=True)])

    def _strips(self, face: Band, angles: Array, tones: Array, color: Color) -> list[Node]:
        """For lines that fan out, as no gradient of SVG does. Each reaches under the next."""
        change = np.cumsum(abs(np.diff(tones, prepend=tones[0]))) * max(color[:3])
        if (count := math.ceil(change[-1] / _STEP)) < 2:
            return []
        cuts = np.interp(np.linspace(0, change[-1], count + 1), change, angles)
        cuts[[0, -1]] = angles[[0, -1]]
        shades = np.interp((cuts[:-1] + cuts[1:]) / 2, angles, tones).tolist()
        steps = np.union1d(angles, cuts)
        out, back = (self.body.circle(*end).at(steps)[:, :2].tolist() for end in face[1:])
        places = np.searchsorted(steps, cuts).tolist()
        return [
            Wash(Path.polygon(out[i : j + 1] + back[i : j + 1][::-1]), fill=_toned(color, tone))
            for i, j, tone in zip(places[:-1], [*places[2:], places[-1]], shades, strict=True)
        ]

    def _ball(self, ball: Ball, color: Color) -> Paint:
        """Rings round the brightest point, which are true along the line through the middle."""
        body = self.body
        east, south, west, north = body.horizon(ball).at(np.arange(4) * arcs.TURN / 4)[:, :2]
        rim = body.horizon(ball).points[:-1, :2]
        middle = (rim.min(axis=0) + rim.max(axis=0)) / 2
        axes = np.array([east - west, south - north]) / 2
        disc = Affine(*axes.ravel().tolist(), *middle.tolist())
        toward = np.array(body.eye[:3]) / math.hypot(*body.eye[:3])
        light = self.linear.T @ self.lamp.toward
        aside = light - light @ toward * toward
        if np.linalg.norm(aside) < 1e-6 * np.linalg.norm(light):
            aside = np.cross(toward, np.eye(3)[np.argmin(abs(toward))])
        aside /= np.linalg.norm(aside)
        tilt = min(math.atan2(light @ aside, light @ toward), 1.2)
        angles = np.linspace(tilt, -math.pi / 2, _STOPS)[:, None]
        tones = self.tones(np.sin(angles) * aside + np.cos(angles) * toward).tolist()
        x, y = disc.inverse()(tuple(mapped(ball.radius * aside, body.matrix)[:2].tolist()))
        x, y, sine = x / math.hypot(x, y), y / math.hypot(x, y), math.sin(tilt)
        shares = ((sine - np.sin(angles[:, 0])) / (sine + 1)).clip(0, 1).tolist()
        stops = [(share, _toned(color, tone)) for share, tone in zip(shares, tones, strict=True)]
        shift = 0.6 * sine  # of the last ring, since the lit side of the rim is not so dark
        return RadialGradient(
            (shift * x, shift * y), 1 + shift, stops, focus=(sine * x, sine * y), matrix=disc
        )


def _toned(color: Color, tone: float) -> Color:
    tone = min(1.0, max(0.0, tone))
    return Color(color.r * tone, color.g * tone, color.b * tone, color.a)
