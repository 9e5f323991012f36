"""Several solids in one view: the order in which they are painted, and the lines that show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import shapely

from scenegraph.depth import occlusion
from scenegraph.depth.arcs import SAG
from scenegraph.depth.bodies import ROUNDING, Patch
from scenegraph.depth.figures import Figure, shifted
from scenegraph.depth.leaves import Outline
from scenegraph.depth.lines import Cover, Strand
from scenegraph.depth.shading import Lamp
from scenegraph.depth.snapping import cut_out
from scenegraph.depth.solid import Solid
from scenegraph.depth.space import Array
from scenegraph.geometry.paint import Color, Stroke
from scenegraph.geometry.path import Path
from scenegraph.geometry.pen import Contour
from scenegraph.lazy import lazy
from scenegraph.nodes.base import Group, Node

MAX_OVERLAPS = 100_000  # pairs of solids whose boxes overlap on the page
MAX_COMPARED = 5_000  # those among them whose boxes overlap in space too

Hidden = Literal["omitted", "dashed", "solid"]


class Style(NamedTuple):
    fill: Color
    stroke: Stroke
    hidden: Hidden
    lamp: Lamp


class Placed:
    """A solid's figure, which may be another's too, and how far it is moved on the page."""

    def __init__(self, figure: Figure, offset: Array, name: str | None, stroke: Stroke) -> None:
        self.figure, self.offset, self.name, self.stroke = figure, offset, name, stroke
        self.patches = shifted(figure.patches, offset)
        same = figure.exposed is figure.patches
        self.exposed = self.patches if same else shifted(figure.exposed, offset)

    def moved(self, node: Node) -> Node:
        x, y, _ = self.offset.tolist()
        return node.translate(x, y) if x or y else node


class Arrangement:
    """Solids under a view's matrix."""

    def __init__(self, solids: Sequence[Solid], view: Array, style: Style) -> None:
        self.view, self.style = view, style
        self.placed: list[Placed] = []
        parallel, figures, extents = not view[3, :3].any(), dict[Any, Any](), []
        for index, solid in enumerate(solids):
            name = solid.name or (f"solid[{index}]" if len(solids) > 1 else None)
            stroke, matrix, offset = solid._stroke or style.stroke, solid._matrix, np.zeros(3)
            if parallel:
                matrix[:3, 3], offset = 0, np.array(solid._offset)
            decals = tuple((face, id(node)) for face, node in solid._decals)
            key = id(solid._form), matrix.tobytes(), solid._fills, decals, stroke.width > 0
            if key not in figures:
                low, high = solid._form.extents(np.vstack([matrix[:3], view[3] @ matrix]))
                if low[3] <= 1e-6:
                    what = f"the solid {name!r}" if name else "the solid"
                    raise ValueError(f"{what} reaches behind the eye; raise the distance")
                figure = Figure(solid, view @ matrix, style.fill, style.lamp, outlined=key[-1])
                figures[key] = figure, np.array([low[:3], high[:3]])
            figure, extent = figures[key]
            self.placed.append(Placed(figure, view[:3, :3] @ offset, name, stroke))
            extents.append(extent + offset)
        self.extents = np.array(extents).reshape(-1, 2, 3)

    @lazy
    def layering(self) -> occlusion.Layering:
        return occlusion.layered(
            lambda row: self.placed[row].exposed, len(self.placed), *self.pairs
        )

    @lazy
    def pairs(self) -> tuple[list[occlusion.Pair], list[occlusion.Pair]]:
        """Of solids that may overlap: those to compare, and those known as back and front."""
        rows = np.array([row for row, placed in enumerate(self.placed) if placed.patches], int)
        if len(rows) < 2:
            return [], []
        bounds = shapely.bounds([p.region for placed in self.placed for p in placed.patches])
        firsts = np.cumsum([0, *(len(self.placed[row].patches) for row in rows[:-1])])
        low, high = np.minimum.reduceat(bounds, firsts), np.maximum.reduceat(bounds, firsts)
        one, two = rows[np.array(occlusion.overlapping(np.hstack([low[:, :2], high[:, 2:]])))]
        _check_pairs(len(one), MAX_OVERLAPS, "on the page")
        # Most pairs have a plane between them that is square to an axis. Whichever of the two is
        # on the eye's side of it cannot be hidden by the other.
        *eye, w = np.linalg.inv(self.view)[:, 2]
        lows, highs = self.extents[:, 0], self.extents[:, 1]
        touch = ROUNDING * (highs - lows).max(axis=1)
        touch = np.minimum(touch[one], touch[two])[:, None]
        below, above = highs[one] <= lows[two] + touch, highs[two] <= lows[one] + touch
        below, above = below & ~above, above & ~below  # sheets in one plane are not apart
        beyond, short = eye >= w * highs[one], eye <= w * lows[two]
        over, under = eye >= w * highs[two], eye <= w * lows[one]
        behind = ((below & beyond) | (above & under)).any(axis=1)
        before = ((below & short) | (above & over)).any(axis=1)
        _check_pairs(int((~(behind | before)).sum()), MAX_COMPARED, "in space")
        pairs = np.column_stack([one, two])
        apart = np.concatenate([pairs[behind & ~before], pairs[before & ~behind, ::-1]])
        return [*map(tuple, pairs[~(behind | before)].tolist())], [*map(tuple, apart.tolist())]

    @lazy
    def patches(self) -> list[Patch]:
        return [patch for placed in self.placed for patch in placed.patches]

    def nodes(self) -> Iterator[Node]:
        order, cuts, _ = self.layering
        for placed in (self.placed[row] for row in order if row in cuts):
            yield from map(placed.moved, placed.figure.backing)
        for row in order:
            placed = self.placed[row]
            node = placed.moved(placed.figure.node._with(name=placed.name))
            if row in cuts:
                node = cut_out(node, placed.patches, cuts[row])
            yield node
        drawn = self._lines()
        for hidden, name in (True, "hidden_lines"), (False, "lines"):
            shapes = [
                Outline(Path(tuple(contours.values())), stroke=_pen(stroke, hidden=hidden))
                for (stroke, is_hidden), contours in drawn.items()
                if is_hidden == hidden
            ]
            if shapes:
                yield Group(*shapes).named(name)

    def _lines(self) -> dict[tuple[Stroke, bool], dict[Any, Contour]]:
        """By their pen and whether they are hidden. Edges that coincide are drawn once."""
        drawn = defaultdict[tuple[Stroke, bool], dict[Any, Contour]](dict)
        facing, away = list[tuple[Strand, Stroke]](), list[tuple[Strand, Stroke]]()
        for strand, stroke, is_away in self._strands():
            (away if is_away else facing).append((strand, stroke))
        wire = self.style.hidden == "solid"
        whole = [*away, *facing] if wire else away
        runs = [(*line, 0.0, len(line[0].points) - 1.0, not wire) for line in whole]
        if facing and not wire:
            found = Cover(self.patches).runs([strand for strand, _ in facing])
            runs += ((*facing[index], first, last, hidden) for index, first, last, hidden in found)
        grain = 1e-4 * max(placed.figure.body.size for placed in self.placed) if runs else 1
        for strand, stroke, first, last, hidden in runs:
            if not (hidden and self.style.hidden == "omitted"):
                contour = strand.contour(first, last)
                points = contour.start, *(segment[-1] for segment in contour.segments)
                key = frozenset((round(x / grain), round(y / grain)) for x, y in points)
                if len(key) > 1:
                    drawn[stroke, hidden][key] = contour
        return drawn

    def _strands(self) -> Iterator[tuple[Strand, Stroke, bool]]:
        """Every line that may be drawn, its pen, and whether it is on the far side of its solid."""
        numbers: dict[tuple[int, int], int] = {}  # of patches, by their solid and face
        for row, placed in enumerate(self.placed):
            for patch in placed.patches:
                numbers[row, patch.face] = len(numbers)
            body = placed.figure.body
            opaque = bool(body.opaque) and all(body.opaque)
            for points, faces, away, arc in body.lines if placed.stroke.width else ():
                if not (away and self.style.hidden == "omitted"):
                    on = tuple(numbers.get((row, face), -1) for face in faces)
                    slack = body.size * (SAG if arc else 10 * ROUNDING)
                    arc = arc and arc.shifted(placed.offset)
                    yield (
                        Strand(points + placed.offset, on, slack, opaque, arc),
                        placed.stroke,
                        away,
                    )
        for owners in self.pairs[0] if self.style.hidden != "omitted" else ():
            one, two = (self.placed[row] for row in owners)
            if (pen := self._bolder(owners)).width:
                far = [shifted(placed.figure.far_patches, placed.offset) for placed in (one, two)]
                seams = occlusion.seams(far[0], [*two.patches, *far[1]])
                for points in (*seams, *occlusion.seams(one.patches, far[1])):
                    yield Strand(points, (), 0, False), pen, True
        for owners, patches, points in self.layering.creases:
            if (pen := self._bolder(owners)).width:
                on = tuple(numbers[row, p.face] for row, p in zip(owners, patches, strict=True))
                slack = max(patch.slack for patch in patches)
                yield Strand(points, on, slack, any(p.is_opaque for p in patches)), pen, False

    def _bolder(self, pair: occlusion.Pair) -> Stroke:
        return max((self.placed[row].stroke for row in pair), key=lambda pen: pen.width)


def _check_pairs(count: int, limit: int, where: str) -> None:
    if count > limit:
        raise ValueError(f"{count:,} pairs of solids overlap {where}; the limit is {limit:,}")


def _pen(stroke: Stroke, *, hidden: bool) -> Stroke:
    """Each edge is a line of its own, and only round ends make clean corners of them."""
    paint, width = stroke.paint, stroke.width
    if hidden:
        return Stroke(paint, 0.75 * width, join="round", dash=(3.5 * width, 2.5 * width))
    return stroke if stroke.dash else Stroke(paint, width, cap="round", join="round")
