"""A block of cubes with straight tunnels through it, and perhaps a plane that cuts it."""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from scenegraph import Affine, Group, Node, Path, Shape, Solid, Solids, Stroke, Viewpoint
from scenes.meaning.notes import Notes
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Detail
from scenes.reading.sight import Sight, only, whole
from scenes.spatial.blocks import rise
from scenes.style.theme import Theme

ACROSS = (1, 2), (0, 2), (0, 1)  # for each axis, the two of a face that is square to it
NORMALS = (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 0)
UNCUT = 0, 0, 0
Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Block:
    """The cut is where a point's product with `normal` is `offset`."""

    size: int
    tunnels: tuple[frozenset[tuple[int, ...]], ...]  # along each axis, by their squares of a face
    normal: tuple[int, int, int] = UNCUT
    offset: float = 0

    def hollow(self) -> NDArray[np.bool_]:
        """For each small cube, whether a tunnel has taken it."""
        taken = np.zeros((self.size,) * 3, bool)
        for axis, mouths in enumerate(self.tunnels):
            for u, v in mouths:
                np.moveaxis(taken, axis, 2)[u, v] = True
        return taken

    def plane(self, behind: float = 0, before: float = 0) -> list[Vector]:
        """The corners of the cut, carried on beyond the faces that are hidden and that show."""
        free, high = self.normal.index(0), self.size + before
        u, v = sorted(ACROSS[free], key=self.normal.__getitem__)
        low, corners = self.offset - high if self.normal[u] else -behind, []
        for along, across in (-behind, low), (high, low), (high, high), (-behind, high):
            at = {free: along, u: across, v: self.offset - across * self.normal[u]}
            corners.append((at[0], at[1], at[2]))
        return corners

    def notes(self) -> Notes:
        return Notes(evidence=[Detail("**/side[*]")])

    def draw(self, theme: Theme) -> Node:
        angles = theme.pick("block.azimuth", (35, 45, 55)), theme.uniform("block.tilt", 27, 33)
        view, size = Viewpoint.orthographic(*angles, scale=min(64, 640 / self.size)), self.size
        stuff = theme.material("block.material", ("wood", "satin", "yellow plastic", "steel"))
        axes = [view.project(unit) for unit in NORMALS[:3]]
        pen = Stroke(stuff.edge.mix(stuff.base, 0.25), 1.3)
        lines = grid_lines(size, size)
        body = Solids(Solid.cube(size), view=view, fill=stuff.light, stroke=pen, ambient=0.6)
        parts: list[Node] = [body]
        for axis, (u, v) in enumerate(ACROSS):
            face = Affine(*axes[u], *axes[v], size * axes[axis][0], size * axes[axis][1])
            mouths = (
                Path.rect(x + 0.03, y + 0.03, 0.94, 0.94) for x, y in sorted(self.tunnels[axis])
            )
            holes = Shape(Path.joined(mouths).transformed(face), fill="#22242a").named("holes")
            grid = Shape(lines.transformed(face), stroke=pen).named("top" if axis == 2 else "wall")
            parts.append(Group(grid, holes).named(f"side[{axis}]"))
        if self.normal == UNCUT:
            return Group(*parts)
        sheet, back = (Path.polygon(map(view.project, self.plane(0.4, m))) for m in (0.4, 0))
        parts.insert(0, Shape(back, fill="#e5484d55"))
        parts.append(Shape(sheet + back, fill="#e5484d55", fill_rule="evenodd"))
        rim = pairwise(self.plane() + self.plane()[:1])
        seen = (ends for ends in rim if (size, size) in zip(*ends, strict=True))
        trace = Path.joined(Path.line(*map(view.project, ends)) for ends in seen)
        return Group(*parts, Shape(trace, stroke=Stroke("#e01b24", 4, cap="round")).named("cut"))


def read_block(sight: Sight) -> Block:
    top, *walls = sorted(sight.all("holes"), key=lambda holes: holes.center[1])
    only({holes.fill for holes in (top, *walls)}, "tone for the holes")
    front, right = sorted(walls, key=lambda holes: holes.center)
    ends = np.concatenate(sight.one("top").outlines)
    cut = [line for trace in sight.all("cut") for line in trace.outlines]
    size, far = len(ends) // 4 - 1, ends[ends[:, 1].argmin()]
    spans = ends[ends[:, 0].argmax()] - far, ends[ends[:, 0].argmin()] - far
    up = 0, -rise(complex(*spans[0]), complex(*spans[1]))
    axes, tunnels, rim = np.array([*spans, up]) / size, [], list[np.ndarray]()
    for axis, holes in enumerate((right, front, top)):
        origin = far + size * (axes[axis] - axes[2])
        to_face = np.linalg.inv(axes[[*ACROSS[axis]]])
        middles = (np.mean(ring[:4], axis=0) for ring in holes.outlines)
        squares = ((middle - origin) @ to_face - 0.5 for middle in middles)
        tunnels.append(frozenset(tuple(whole(x, "a hole's place") for x in at) for at in squares))
        lines = ((line - origin) @ to_face for line in cut)
        rim += (np.insert(at, axis, size, 1) for at in lines if abs(2 * at / size - 1).max() < 1.01)
    if not cut:
        return Block(size, tuple(tunnels))
    planes = product(NORMALS, np.arange(0.5, 2 * size, 0.5).tolist())
    fitting = (plane for plane in planes if abs(np.vstack(rim) @ plane[0] - plane[1]).max() < 0.1)
    return Block(size, tuple(tunnels), *only(fitting, "plane through the cut's line"))
