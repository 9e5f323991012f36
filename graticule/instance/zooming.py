"""Draws a zoom, and finds the few that show all the evidence of a picture too small to read."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import PIL.Image

from graticule.authoring.replies import in_frame
from graticule.instance.request import Request
from graticule.instance.zoom_terms import zoom_pixels, zoomed_size
from scenegraph import Box, Placement, Scene, Shot, Text
from scenes.parts.panels import CHOSEN, HEADING
from scenes.reading.evidence import MIN_CAP_HEIGHT, Detail, Difference, Evidence, Lead

_MOST_NEEDED = 6  # times; in a smaller picture a reader could not tell where to zoom
_MARGIN = 6  # px round the evidence, which also takes up the rounding of a box
_SMALL = 30  # px; a mark such as a tick, which is of no use in halves
_SPARE = 1.02  # magnification, for that rounding
_GRIDS = sorted(product(range(1, 7), repeat=2), key=lambda grid: grid[0] * grid[1])


def drawn(scene: Scene, box: Box, pixels: int) -> PIL.Image.Image:
    factor, (width, height) = zoomed_size(box, pixels)
    box = Box(box.x0, box.y0, box.x0 + width / factor, box.y0 + height / factor)
    if not isinstance(scene, Shot):
        return scene.image(factor, region=box)
    from scenes.looks.closer import closer  # which needs OpenCV

    return closer(scene, box, (width, height)).image()


def plan(scene: Scene, evidence: Iterable[Evidence], needed: float, request: Request) -> list[Box]:
    """The fewest boxes that hold the evidence and are each enlarged `needed` times, or none."""
    if needed > _MOST_NEEDED or not _headings_show(scene):
        return []
    pixels = zoom_pixels(scene.pixel_size(), request.max_pixels)

    def suffice(boxes: list[Box]) -> bool:
        close = (zoomed_size(box, pixels)[0] >= needed * _SPARE for box in boxes)
        return 0 < len(boxes) <= request.zooms and all(close)

    def framed(boxes: Iterable[Box | None]) -> list[Box]:
        grown = (box.grown(_MARGIN).intersection(scene.canvas) for box in boxes if box)
        return [box for box in grown if box]

    if suffice(panel := framed(part.bbox for part in scene.select(CHOSEN))):
        return panel
    pieces = [*pieces_of(scene, evidence)]
    tilings = (framed(_tiles(pieces, *grid)) for grid in _GRIDS if pieces)
    return next(filter(suffice, tilings), [])


def _headings_show(scene: Scene) -> bool:
    """A panel must be found before it can be enlarged."""
    leaves = (leaf for heading in scene.select(HEADING) for leaf in heading.leaves())
    return all(
        node.cap_height * leaf.affine.stretches[0] >= MIN_CAP_HEIGHT
        for leaf, node in leaves
        if isinstance(node, Text)
    )


def pieces_of(scene: Scene, evidence: Iterable[Evidence]) -> Iterator[tuple[Box, bool]]:
    """The box of each, and whether one zoom must hold all of it, as of things to compare."""
    for need in evidence:
        if isinstance(need, Difference | Lead):
            roles = need.between if isinstance(need, Difference) else (need.role, need.among)
            if box := Box.union(part.bbox for part in _selected(scene, roles)):
                yield box, True
            continue
        for part in _selected(scene, [need.role] if isinstance(need, Detail) else need.roles):
            for leaf, node in part.leaves():
                if box := leaf.bbox:
                    yield box, isinstance(node, Text) or max(box.width, box.height) < _SMALL


def _selected(scene: Scene, roles: Iterable[str]) -> list[Placement]:
    return [part for role in roles for part in scene.select(role)]


def _tiles(pieces: list[tuple[Box, bool]], columns: int, rows: int) -> Iterator[Box | None]:
    """For each cell of a grid over the pieces, a box round what falls in it."""
    zone = Box.union(box for box, _ in pieces)
    assert zone
    width, height = zone.width / columns, zone.height / rows
    for row, column in product(range(rows), range(columns)):
        x, y = zone.x0 + column * width, zone.y0 + row * height
        cell = Box(x, y, x + width, y + height)
        yield Box.union(
            (box if cell.covers(Box(*box.center, *box.center)) else None)
            if whole
            else box.intersection(cell)
            for box, whole in pieces
        )


def calls(boxes: list[Box], request: Request, size: tuple[int, int]) -> list[dict[str, Any]]:
    """The tool's arguments for each box."""
    return [
        {
            "bbox_2d": in_frame([*box], "bbox", request.frame, size),
            "label": "the figure" if len(boxes) == 1 else f"part {number} of {len(boxes)}",
            "img_idx": 0,
        }
        for number, box in enumerate(boxes, 1)
    ]
