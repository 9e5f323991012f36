"""The letters that can be seen, which are those that a PDF or an SVG lets a reader select."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from scenegraph.geometry import regions
from scenegraph.geometry.affine import Box
from scenegraph.queries import cover
from scenegraph.queries.placement import Placement
from scenegraph.queries.stage import Stage
from scenegraph.text.letters import Letter, Passage, letters_of
from scenegraph.text.node import Text

_HAIR = 0.01  # px; what is thinner is only two polygons' disagreement about one curve
_SPACE = 0.24  # ems; about the narrowest that fonts have
_SPECK = 1e-4  # px; a smaller letter's place could not be written down


def passages(stage: Stage, plane: Stage) -> Sequence[Passage]:
    """The text on the canvas, in painting order. `plane` is the stage before any camera.

    A text that carries on where the last one ends joins it, so that a search can span a change of
    colour, the symbols of a formula, or letters that were placed one by one.
    """
    found: list[list[list[Letter]]] = []
    alone = False  # whether the last text was one letter
    for lines in _texts(stage, plane):
        gap = _gap(found[-1][-1][-1], lines[0][0]) if found and len(lines) == 1 else None
        spaced_out, alone = alone and len(lines[0]) == 1, len(lines[-1]) == 1
        if gap is None:
            found.append(lines)
            continue
        line = found[-1][-1]
        if gap > (_SPACE if spaced_out else _SPACE / 2):
            line[-1] = line[-1]._replace(space=" ")
        line += lines[0]
    return found


def _gap(last: Letter, following: Letter) -> float | None:
    """In ems, if the one follows the other on a line that runs rightwards."""
    (x, y), (dx, dy) = last.frame.inverse().map((last.right, following.left))
    size = math.dist(following.left, following.top) / math.dist(last.left, last.top)
    near = -_SPACE < dx - x < 3 * _SPACE and abs(dy - y) < 0.6 and 0.6 < size < 1.6
    return dx - x if near and not (last.level or following.level) else None


def _texts(stage: Stage, plane: Stage) -> Iterator[list[list[Letter]]]:
    for leaf in stage.leaves_near(stage.canvas):
        if isinstance(leaf.node, Text) and leaf.opacity:
            lines = letters_of(leaf.node._setting)
            letters = [letter for line in lines for letter in line]
            seen = _seen(letters, leaf, plane._placement(leaf.index), stage.canvas)
            kept = [[one.moved(leaf.to_scene) for one in _kept(line, seen)] for line in lines]
            if any(kept):
                yield [line for line in kept if line]


def _seen(
    letters: Sequence[Letter], leaf: Placement, flat: Placement, canvas: Box
) -> Iterator[bool]:
    """Letter by letter, since the shape of a long text is slow to make and seldom needed."""
    clips = [clip._clip_region for clip in flat._cutting]
    over = cover.over(flat, flat._end, flat._display.index.of(flat.index))
    hiding = regions.union(other._opaque for other in over)
    shapely.prepare([hiding, *clips])

    def to_scene(points: np.ndarray) -> np.ndarray:
        return np.array([leaf.to_scene(flat.to_local(p)) for p in points.tolist()]).reshape(-1, 2)

    def shows(outline: Geometry) -> bool:
        for clip in clips:
            outline = regions.areas(outline.intersection(clip))
        rest = regions.areas(shapely.transform(regions.areas(outline.difference(hiding)), to_scene))
        rest = rest.intersection(shapely.box(*canvas))
        return bool(rest.area > _HAIR * rest.length / 2)

    for letter in letters:
        extent = Box.around(map(leaf.to_scene, letter.ink))
        assert extent
        clear, hidden = canvas.covers(extent), not canvas.intersection(extent)
        if min(extent.width, extent.height) < _SPECK:
            clear, hidden = False, True
        elif clips or over:
            box = shapely.Polygon(flat.affine.map(letter.ink))
            clear = clear and all(clip.covers(box) for clip in clips) and not hiding.intersects(box)
            hidden = hidden or hiding.covers(box) or any(clip.disjoint(box) for clip in clips)
        if clear or hidden:
            yield clear
        else:
            placed = ((path, at.then(flat.affine)) for path, at in letter.pieces)
            yield any(shows(regions.fill_region(path, "nonzero", at)) for path, at in placed)


def _kept(line: Sequence[Letter], seen: Iterator[bool]) -> list[Letter]:
    """What is hidden leaves a space, so that its neighbours do not read as one word."""
    kept: list[Letter] = []
    for letter, shows in zip(line, seen, strict=False):
        if shows:
            kept.append(letter)
        elif kept and not kept[-1].space:
            kept[-1] = kept[-1]._replace(space=" ", space_level=min(kept[-1].level, letter.level))
    return kept
