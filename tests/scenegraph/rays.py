"""A ray caster, which knows solids and views only by their descriptions in the manual."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from scenegraph.depth import Solid, Viewpoint

SIZE, SCALE = 240, 26


def polygon(*rings):
    """A face, as a function from rays to how far along them it is met."""
    rings = [np.array(ring, float) for ring in rings]
    normal = np.cross(rings[0], np.roll(rings[0], -1, axis=0)).sum(axis=0)
    kept = np.argsort(abs(normal))[:2]

    def meet(origins, steps):
        far = (rings[0][0] - origins) @ normal / (steps @ normal)
        x, y = (origins + far[:, None] * steps)[:, kept].T
        inside = np.zeros(len(far), bool)
        for ring in (ring[:, kept] for ring in rings):
            for (x0, y0), (x1, y1) in zip(ring, np.roll(ring, 1, axis=0), strict=True):
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        return np.where(inside & (abs(steps @ normal) > 1e-9), far, np.inf)

    return meet


def roots(a, b, c):
    half = -b - np.copysign(np.sqrt(b * b - a * c), b)
    return half / a, c / half


def swept(r0, z0, r1, z1):
    def meet(origins, steps):
        (x, y, z), (dx, dy, dz) = origins.T, steps.T
        if z0 == z1:
            far = (z0 - z) / dz
            radius = np.hypot(x + far * dx, y + far * dy)
            return np.where((radius - r0) * (radius - r1) <= 0, far, np.inf)
        slope = (r1 - r0) / (z1 - z0)
        r, dr = r0 + slope * (z - z0), slope * dz
        both = roots(dx * dx + dy * dy - dr * dr, x * dx + y * dy - r * dr, x * x + y * y - r * r)
        return np.minimum(
            *(np.where((z + t * dz - z0) * (z + t * dz - z1) < 0, t, np.inf) for t in both)
        )

    return meet


def ball(radius):
    def meet(origins, steps):
        sums = (steps * steps).sum(1), (origins * steps).sum(1), (origins * origins).sum(1)
        return np.nan_to_num(np.minimum(*roots(*sums[:2], sums[2] - radius**2)), nan=np.inf)

    return meet


class Model(NamedTuple):
    """A solid, its faces by name, points along its edges, and its place."""

    solid: Solid
    faces: dict
    edges: np.ndarray
    linear: np.ndarray = np.eye(3)
    offset: tuple = (0, 0, 0)

    def placed(self, stretch, tilt, turn, offset):
        (c, k), (s, t) = np.cos(np.radians([tilt, turn])), np.sin(np.radians([tilt, turn]))
        linear = np.array([[k, -t, 0], [t, k, 0], [0, 0, 1]]) @ [[1, 0, 0], [0, c, -s], [0, s, c]]
        solid = self.solid.scale(stretch).rotate(tilt, "x").rotate(turn).translate(*offset)
        linear = linear * stretch
        return Model(solid, self.faces, self.edges @ linear.T + offset, linear, offset)


def lofted(solid, rings, height, top=1, sides=None):
    low = [[(x, y, 0) for x, y in ring] for ring in rings]
    high = [[(top * x, top * y, height) for x, y in ring] for ring in rings]
    walls = [
        (a[i], a[(i + 1) % len(a)], b[(i + 1) % len(a)], b[i])
        for a, b in zip(low, high, strict=True)
        for i in range(len(a))
    ]
    faces = dict(zip(sides or map(str, range(len(walls))), map(polygon, walls), strict=True))
    faces |= {"bottom": polygon(*low)} | ({"top": polygon(*high)} if top else {})
    ends = [wall[i : i + 2] for wall in walls for i in range(3 if top else 2)]
    edges = np.concatenate([np.linspace(*pair, 14)[1:-1] for pair in ends])
    return Model(solid, faces, edges)


def turned(solid, profile, names):
    sides = zip(names, profile, profile[1:], strict=False)
    angles = np.arange(0.1, 6.3, 0.2)
    edges = [(r * np.cos(a), r * np.sin(a), z) for r, z in profile if r for a in angles]
    return Model(solid, {name: swept(*a, *b) for name, a, b in sides}, np.array(edges))


def box(w, d, h):
    base = [[(0, d), (w, d), (w, 0), (0, 0)]]
    return lofted(Solid.box(w, d, h), base, h, sides=("front", "right", "back", "left"))


COMB = [(-1.5, -1), (1.5, -1), (1.5, 1), (0.5, 1), (0.5, 0), (-0.5, 0), (-0.5, 1), (-1.5, 1)]
DART = [(0, -1.5), (-1, 1), (0, 0.5), (1, 1)]
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
HOLE = [(x / 2, y / 2) for x, y in SQUARE]
TUBE = [(1, 0), (1.5, 0), (1.5, 0.5), (1, 1)]
KNOB = [(0, 0), (1.5, 0), (1.5, 0.5), (0.5, 0.5), (1, 2), (0, 1.5)]
ROUND = "bottom", "side", "top"
KINDS = {
    "cube": box(1, 1, 1),
    "bar": box(2, 0.5, 1),
    "comb": lofted(Solid.prism(COMB, 1), [COMB], 1),
    "frame": lofted(Solid.prism(SQUARE, 1, holes=[HOLE]), [SQUARE, HOLE], 1),
    "pyramid": lofted(Solid.pyramid(SQUARE, 2), [SQUARE], 2, 0),
    "dart": lofted(Solid.pyramid(DART, 2, apex=(0, 0)), [DART], 2, 0),
    "plinth": lofted(Solid.pyramid(SQUARE, 1, top=0.5), [SQUARE], 1, 0.5),
    "cylinder": turned(Solid.cylinder(1, 2), [(0, 0), (1, 0), (1, 2), (0, 2)], ROUND),
    "cone": turned(Solid.cone(1, 2), [(0, 0), (1, 0), (0, 2)], ROUND),
    "frustum": turned(Solid.cone(1, 1, top=0.5), [(0, 0), (1, 0), (0.5, 1), (0, 1)], ROUND),
    "tube": turned(Solid.lathed(TUBE), [*TUBE, TUBE[0]], "0123"),
    "knob": turned(Solid.lathed(KNOB), KNOB, "01234"),
    "sphere": Model(Solid.sphere(1), {"surface": ball(1)}, np.zeros((0, 3))),
}


class Sight(NamedTuple):
    """A view; the axes of its picture plane; and the eye, or the way to it if `distance` is inf."""

    view: Viewpoint
    right: np.ndarray
    down: np.ndarray
    toward: np.ndarray
    distance: float = np.inf

    def through(self, points):
        """Rays that pass through points of space after 30 steps."""
        steps = points / self.distance - self.toward
        return points - 30 * steps, steps

    def rays(self, pixels):
        x, y = (np.asarray(pixels, float).T[:, :, None] - SIZE / 2) / SCALE
        return self.through(x * self.right + y * self.down)

    def pixels(self, points):
        """By solving for where each ray meets the picture plane."""
        steps = self.through(points)[1]
        axes = np.stack(np.broadcast_arrays(self.right, self.down, steps), axis=-1)
        return np.linalg.solve(axes, points[..., None])[:, :2, 0] * SCALE + SIZE / 2


def looking(azimuth, elevation, distance=np.inf):
    a, e = np.radians([azimuth, elevation])
    toward = np.array([np.cos(e) * np.sin(a), np.cos(e) * np.cos(a), np.sin(e)])
    right = np.array([np.cos(a), -np.sin(a), 0])
    view = Viewpoint.orthographic(azimuth, elevation, SCALE)
    if distance < np.inf:
        view = Viewpoint.perspective(azimuth, elevation, SCALE, distance=distance)
    return Sight(view, right, np.cross(toward, right), toward, distance)


def oblique(angle):
    x, z = 0.5 * np.cos(np.radians(angle)), 0.5 * np.sin(np.radians(angle))
    axes = np.array([(1, 0, 0), (0, 0, -1), (x, 1, z)])
    return Sight(Viewpoint.oblique(angle, scale=SCALE), *axes)


ISOMETRIC = Sight(
    Viewpoint.isometric(SCALE), np.array([1, -1, 0]) / 3**0.5, np.array([1, 1, -2]) / 3, np.ones(3)
)


def cast(models, origins, steps):
    """How far along each ray each face is, by its address."""
    found = {}
    with np.errstate(all="ignore"):
        for index, model in enumerate(models):
            undo = np.linalg.inv(model.linear).T
            for name, meet in model.faces.items():
                far = meet((origins - model.offset) @ undo, steps @ undo)
                found[f"solid[{index}]/face[{name}]"] = far
    return found


def _arranged(stretches, angles, places):
    def place(kind, *how):
        return KINDS[kind].placed(*how)

    kinds, offsets = st.sampled_from([*KINDS]), st.tuples(places, places, places)
    return st.lists(
        st.tuples(kinds, stretches, angles, angles, offsets), min_size=2, max_size=4
    ).map(lambda rows: [place(*row) for row in rows])


_degrees = st.integers(-180, 180)
_stretches = st.sampled_from([(1, 1, 1), (1.3, 0.7, 1), (-1, 1, 1.2)])
# On a lattice, faces touch and coincide, and edges line up.
heaps = _arranged(_stretches, _degrees, st.integers(-120, 120).map(lambda n: n / 100)) | _arranged(
    st.just((1, 1, 1)), st.sampled_from([0, 90, 180]), st.sampled_from([0, 1, -1])
)
sights = st.one_of(
    st.builds(looking, _degrees, st.integers(-90, 90), st.sampled_from([np.inf, 7, 14])),
    st.builds(oblique, st.sampled_from([45, 30, 135])),
    st.just(ISOMETRIC),
)
