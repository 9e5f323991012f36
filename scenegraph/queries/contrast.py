"""Contrast, worked out from geometry and paints without rendering."""

from collections.abc import Container, Sequence
from functools import lru_cache, reduce
from itertools import groupby

import numpy as np

from scenegraph.geometry import probing
from scenegraph.geometry.affine import Point
from scenegraph.geometry.paint import CLEAR, Color, Gradient, Paint
from scenegraph.nodes.base import Leaf
from scenegraph.nodes.image import Image
from scenegraph.nodes.pattern import Pattern
from scenegraph.placing.display_list import DisplayList
from scenegraph.queries.placement import Placement
from scenegraph.queries.stage import Stage
from scenegraph.text.node import Text

_WHITE = Color(1.0, 1.0, 1.0)
ratio = lru_cache(maxsize=1024)(Color.contrast)


def contrasts(samples: Sequence[tuple[Placement, Point]]) -> list[float]:
    """For leaves of one scene, the WCAG ratio between each one's paint and what is behind a point.

    The better of fill and stroke counts, and translucent paint on top veils both colours.
    """
    return [ratio(*pair) for pair in colors_at(samples)]


def colors_at(
    samples: Sequence[tuple[Placement, Point]],
    crossing: Container[int] = (),
    papers: Sequence[Color] = (),
) -> list[tuple[Color, Color]]:
    """The two colours that `contrasts` compares: with the leaf's paint, and without it.

    The samples at the places in `crossing` are set against the ground under any text or line.
    `papers` has a colour for each sample, in place of the scene's background.
    """
    if not samples:
        return []
    scene = samples[0][0].scene
    if scene is not scene.plane:
        scene = scene.plane
        samples = [(leaf, leaf.affine(leaf.to_local(point))) for leaf, point in samples]
    probes = _Probes(scene)
    stacks: list[list[_Probe]] = [[] for _ in samples]
    for row, index in scene._display.index.at_points(np.array([point for _, point in samples])):
        own = probes[index]
        if not (
            row in crossing and (isinstance(own.node, Text) or own.node.path._is_straight_line)
        ):
            stacks[row].append(own)
    papers = papers or [scene.background.over(_WHITE)] * len(stacks)
    rows = zip(samples, stacks, papers, strict=True)
    return [
        _colors(probes[leaf.index], point, stack, paper) for (leaf, point), stack, paper in rows
    ]


class _Probes(dict[int, "_Probe"]):
    """A scene's, by row, made as they are needed."""

    def __init__(self, scene: Stage) -> None:
        self.scene = scene

    def __missing__(self, row: int) -> "_Probe":
        probe = self[row] = _Probe(Placement(self.scene, row))
        return probe


class _Probe:
    """Tells what a leaf paints at a point, before any fading."""

    def __init__(self, leaf: Placement) -> None:
        node = leaf.node
        assert isinstance(node, Leaf)
        self.leaf, self.node, self.index, self.layers = leaf, node, leaf.index, leaf._layers
        self.fill = node if isinstance(node, Image) else node.fill

    def dwarfs(self, line: "_Probe") -> bool:
        """Whether this is over twice as thick as a line under it, which is then not its ground."""
        thin, own = line.node.stroke, self.node.stroke
        if line.fill or not thin or line.index > self.index or isinstance(self.node, Text):
            return False
        width = thin.width * line.leaf.affine.stretches[1]
        if not self.node.fill:
            return own is not None and own.width * self.leaf.affine.stretches[0] > 2 * width
        return bool(self.leaf._rough_ink.area > width * self.leaf._rough_ink.length)

    def inks(self, point: Point) -> list[Color]:
        """Its fill and its stroke as they would be at a point, whether or not they reach it."""
        sources = (self.fill, self.node.stroke.paint if self.node.stroke else None)
        return [self._color(source, point) for source in sources if source] or [CLEAR]

    def color(self, point: Point) -> Color:
        node, pen, local = self.node, self.node.stroke, self.leaf._inverse(point)
        color = CLEAR
        if self.fill and probing.in_fill(node.path, node.fill_rule, local, self.leaf.affine):
            color = self._color(self.fill, point)
        if pen and probing.on_stroke(node.path, pen, local, self.leaf.affine):
            color = self._color(pen.paint, point).over(color)
        return color if color is CLEAR or self.leaf._admits(point) else CLEAR

    def _color(self, source: Paint | Image, point: Point) -> Color:
        if isinstance(source, Color):
            return source
        local = self.leaf.to_local(point)
        if isinstance(source, Pattern):
            return _tile_color(source, source.in_tile(local))
        assert isinstance(source, Gradient | Image)
        return source.color_at(local)


_Paints = list[tuple[_Probe, Color]]


def _tile_color(pattern: Pattern, point: Point) -> Color:
    probes = (_Probe(leaf) for leaf, _ in Stage._apart(DisplayList(pattern.node)).leaves())
    return _composite([(probe, probe.color(point)) for probe in probes][::-1])


def _colors(leaf: _Probe, point: Point, stack: list[_Probe], paper: Color) -> tuple[Color, Color]:
    above: _Paints = []
    below: _Paints = []
    for other in reversed(stack):
        if other is leaf or (color := other.color(point)) is CLEAR or leaf.dwarfs(other):
            continue
        opaque = color.a == 1 and not other.layers
        if other.index < leaf.index:
            below.append((other, color))
            if opaque:
                break
        elif not opaque:  # opaque paint on top is a matter of visibility, not of contrast
            above.append((other, color))
    inks = leaf.inks(point)
    if not (above or leaf.layers) and len(inks) == 1 == inks[0].a:  # as most marks are
        return inks[0], _composite(below).over(paper)
    bare = _composite(above + below).over(paper)
    marked = (_composite([*above, (leaf, ink), *below]).over(paper) for ink in inks)
    return max(marked, key=lambda color: ratio(color, bare)), bare


def _composite(paints: _Paints, depth: int = 0) -> Color:
    """Paints, topmost first, as one colour. A faded group is flattened before it fades."""
    if paints and paints[0][1].a == 1 and not paints[0][0].layers:
        return paints[0][1]
    total = CLEAR
    for layer, run in groupby(paints, lambda paint: paint[0].layers[depth : depth + 1]):
        if layer:
            total = total.over(_composite(list(run), depth + 1).faded(layer[0].node.opacity))
        else:
            total = reduce(Color.over, (color for _, color in run), total)
    return total
