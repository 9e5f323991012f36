"""The node that draws solids."""

import math
from typing import Any, Self

import numpy as np

from scenegraph.depth.arrangement import Arrangement, Hidden, Style
from scenegraph.depth.lines import Cover
from scenegraph.depth.shading import Lamp, Shading
from scenegraph.depth.solid import Solid, as_stroke
from scenegraph.depth.space import Vector, mapped, unit
from scenegraph.depth.viewpoint import Viewpoint
from scenegraph.geometry.affine import Point
from scenegraph.geometry.paint import CLEAR, Color, Stroke, check_choice
from scenegraph.nodes.base import Group, Node
from scenegraph.nodes.lift import Lift

MAX_SOLIDS = 2_000


class Solids(Group):
    """Solids that hide each other, as a group of ordinary nodes.

    With a `view` they are a flat picture. Without one they stand on the plane, in its units: seen
    from straight above, until a `Shot` draws them as its camera sees them.

    `fill` and `stroke` are for solids that have none of their own. `light` points towards the
    light, and `ambient` is the share of its colour that a face keeps when it is turned right away.
    """

    _solids: tuple[Solid, ...]
    _view: Viewpoint
    _style: Style
    _stands: bool
    _eye: Vector | None = None  # the one that it was last drawn for
    _edited = False

    def __init__(
        self,
        *solids: Solid,
        view: Viewpoint | None = None,
        fill: str | Color | None = "#d3e3fb",
        stroke: Stroke | str | None = "#222",
        hidden: Hidden = "omitted",
        shading: Shading = "smooth",
        light: Vector | None = None,
        ambient: float = 0.35,
    ) -> None:
        for solid in solids:
            if not isinstance(solid, Solid):
                raise TypeError(
                    f"expected a Solid, not {type(solid).__name__}; spread a list with *"
                )
        if len(solids) > MAX_SOLIDS:
            raise ValueError(f"{len(solids):,} solids are over the limit of {MAX_SOLIDS:,}")
        if not isinstance(view, Viewpoint | None):
            raise TypeError(f"a view is a Viewpoint, such as Viewpoint.isometric(), not {view!r}")
        check_choice("hidden", hidden, Hidden)
        check_choice("shading", shading, Shading)
        if not 0 <= ambient <= 1:
            raise ValueError(f"ambient runs from 0 to 1, not {ambient}")
        seen = view or Viewpoint._over(None)
        x, y, z = unit("a light", seen._light if light is None else light).tolist()
        color = CLEAR if fill is None else Color.of(fill)
        style = Style(color, as_stroke(stroke), hidden, Lamp(shading, (x, y, z), ambient))
        super().__init__()
        lift = Lift() if view is None else None
        vars(self).update(_solids=solids, _style=style, _stands=view is None, _lift=lift)
        vars(self).update(vars(self._drawn(seen)))

    def _drawn(self, view: Viewpoint) -> Self:
        node = super().with_children(*Arrangement(self._solids, view._matrix, self._style).nodes())
        if len(self._solids) == 1 and not self._solids[0].name:  # then the two have one address
            (child,) = (child for child in node.children if child.anchors)
            corners = {name: child.anchor(name) for name, _ in child.anchors}
            node = node._with(anchors=tuple((dict(self.anchors) | corners).items()))
        return node._with(_view=view)

    def project(self, point: Vector) -> Point:
        """Where a point of space is drawn, in the coordinates of the node's parent."""
        return self.matrix(self._view.project(point))

    def sees(self, *points: Vector) -> list[bool]:
        """For each point of space, whether it has no face in front of it."""
        for point in points:
            self._view.project(point)  # which refuses what is not a point before the eye
        patches = Arrangement(self._solids, self._view._matrix, self._style).patches
        count, slack = len(points), 10 * min((patch.slack for patch in patches), default=0)
        seen = mapped(np.reshape(points, (count, 3)), self._view._matrix)
        free = np.full((count, 2), -1), np.full(count, slack), np.zeros(count, bool)
        return [not hidden for hidden in Cover(patches).hides(seen, *free)]

    def with_children(self, *children: Node) -> Self:
        return super().with_children(*children)._with(_edited=True)

    @property
    def _own(self) -> tuple[Any, ...]:
        return *super()._own, self._solids, self._view, self._style

    def _under(self, eye: Vector) -> Self:
        """As it looks from a point over its own plane."""
        if not self._stands or (self._eye and math.dist(eye, self._eye) < 1e-9 * eye[2]):
            return self
        if self._edited:
            raise ValueError(
                "parts of standing solids were replaced, so they cannot be drawn for another eye; "
                "replace those parts in the shot, or change the solids"
            )
        return self._drawn(Viewpoint._over(eye))._with(_eye=eye)
