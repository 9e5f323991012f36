"""Depth resolved for one eye, after which a camera's one homography serves every node.

A plane at height h, seen from (x, y, z), looks like the base plane scaled by z / (z − h) about
(x, y).
"""

from collections import defaultdict
from dataclasses import replace

from scenegraph.depth.drawing import Solids
from scenegraph.depth.space import Vector
from scenegraph.geometry.affine import IDENTITY, Affine
from scenegraph.nodes.base import Group, Node
from scenegraph.nodes.effects import Mask
from scenegraph.nodes.lift import Lift, height_scale
from scenegraph.placing.display_list import DisplayList


def seen_from(
    eye: Vector, display: DisplayList, outer: Affine = IDENTITY, floor: float = 0
) -> Node:
    """A list's root, placed by `outer` at the height `floor`. What has no depth stays as it is."""
    x, y, z = eye
    places = {-1: (outer, floor)}  # of each row: its matrix before any camera, and its height
    changed: dict[int, Node] = {}
    row = 0
    while row < len(display.nodes):
        node = original = display.nodes[row]
        above, below = places[display.parents[row]]
        if lift := node._lift:
            resting = lift.at_rest(node.matrix)
            matrix = resting.then(above)
            scale = height_scale(matrix)
            height = below + lift.height * scale
            if height >= z:
                raise ValueError(
                    f"<{type(node).__name__} at {display.addresses[row]!r}> is raised to "
                    f"{height:g}, and the camera is only at {z:g}; raise its distance"
                )
            under, growth = matrix.inverse()((x, y)), (z - below) / (z - height)
            parallax = Affine(a=growth, d=growth).about(under) if lift.height else IDENTITY
            if parallax != lift.parallax:
                node = node._with(matrix=parallax.then(resting), _lift=Lift(lift.height, parallax))
            if isinstance(node, Solids):
                node = node._under((*under, (z - height) / scale))
        else:
            matrix, height = node.matrix.then(above), below
        if isinstance(node, Group) and isinstance(effect := node.effect, Mask):
            mask = seen_from(eye, DisplayList(effect.node), matrix, height)
            node = node if mask is effect.node else node._with(effect=replace(effect, node=mask))
        if node is not original:
            changed[row] = node
        places[row] = matrix, height
        row = display.ends[row] if isinstance(node, Solids) else row + 1

    held = defaultdict[int, list[Node]](list)
    stale: set[int] = set()
    for row in [*places][:0:-1]:
        node = changed.get(row, display.nodes[row])
        if row in stale and isinstance(node, Group):
            node = node.with_children(*reversed(held[row]))
        held[display.parents[row]].append(node)
        if node is not display.nodes[row]:
            stale.add(display.parents[row])
    return held[-1][0]
