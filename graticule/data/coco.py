"""The named parts of pictures as COCO annotations: boxes, masks and keypoints of what shows."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from graticule.extras import extra
from scenegraph import Placement, Scene

KEYPOINTS = ("witness", "pivot", "tip", "start", "end")  # a point well inside, and then anchors
SIGMAS = (0.05,) * len(KEYPOINTS)  # a convention: computed points have no spread to measure
_STORED_KEYPOINTS = {"point": ("witness",), "segment": ("start", "end")}
_TOLERANCE, _SPECK = 0.05, 0.01  # px that an outline may stray, and px² too small to keep
_NO_PARTS = re.compile(r"(?:^|/)(?:page_ruling|shadow\[\d+\])$")
_HIDDEN, _SHOWING = 1, 2  # COCO's flags


def annotations(scene: Scene, patterns: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Each has a `category`: its name less any key, so that `tick[3]` is a tick."""
    masks = extra("pycocotools.mask", "coco", "the COCO export")
    width, height = scene.pixel_size()
    for part in dict.fromkeys(part for pattern in patterns for part in scene.select(pattern)):
        if _NO_PARTS.search(part.address) or not (box := part.box("visible")):
            continue
        if not (outlines := polygons(part.shape("visible"))):
            continue
        if area := int(masks.area(masks.merge(masks.frPyObjects(outlines, height, width)))):
            yield {
                "category": part.address.rpartition("/")[2].partition("[")[0],
                "address": part.address,
                **_fields((box.x0, box.y0, box.x1, box.y1), outlines, area, [*_keypoints(part)]),
            }


def stored_annotations(record: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A row's own boxes, points or segments. It has no masks, so each outline is that of a box."""
    truth = record["annotation_gt"]
    kind = truth["type"].removesuffix("_set")
    for place in truth["value"] if kind != truth["type"] else [truth["value"]]:
        points = np.reshape(place, (-1, 2))
        middle, half = points.mean(axis=0), np.maximum(np.ptp(points, axis=0), 1) / 2
        box = shapely.box(*(middle - half), *(middle + half))
        named = dict(zip(_STORED_KEYPOINTS.get(kind, ()), points.round(2).tolist(), strict=False))
        keypoints = [(*named[k], _SHOWING) if k in named else (0, 0, 0) for k in KEYPOINTS]
        fields = _fields(box.bounds, polygons(box), round(box.area, 2), keypoints)
        yield {"category": "annotation", "address": None, **fields}


def _fields(
    bounds: Sequence[float],
    outlines: list[list[float]],
    area: float,
    keypoints: Sequence[Sequence[float]],
) -> dict[str, Any]:
    x0, y0, x1, y1 = bounds
    return {
        "bbox": [round(value, 2) for value in (x0, y0, x1 - x0, y1 - y0)],
        "segmentation": outlines,
        "area": area,
        "iscrowd": 0,
        "keypoints": [number for point in keypoints for number in point],
        "num_keypoints": sum(bool(flag) for _, _, flag in keypoints),
    }


def polygons(shape: shapely.Geometry) -> list[list[float]]:
    """Outlines whose union is the shape. COCO's cannot have holes, so it is cut through each."""
    pieces = _without_holes(shapely.simplify(shape, _TOLERANCE))
    return [shapely.get_coordinates(piece)[:-1].round(2).ravel().tolist() for piece in pieces]


def _without_holes(shape: shapely.Geometry) -> Iterator[shapely.Polygon]:
    for piece in shapely.get_parts(shape):
        if not isinstance(piece, shapely.Polygon) or piece.area < _SPECK:
            continue
        holes = [hole for hole in map(shapely.Polygon, piece.interiors) if hole.area >= _SPECK]
        if not holes:
            yield shapely.Polygon(piece.exterior)
            continue
        cut = sorted(hole.centroid.x for hole in holes)[len(holes) // 2]
        x0, y0, x1, y1 = piece.bounds
        for side in (shapely.box(x0, y0, cut, y1), shapely.box(cut, y0, x1, y1)):
            yield from _without_holes(shapely.make_valid(piece).intersection(side))


def _keypoints(part: Placement) -> Iterator[tuple[float, float, int]]:
    places, (width, height) = {"witness": part.witness, **part.anchors}, part.scene.size
    for place in map(places.get, KEYPOINTS):
        if place and 0 <= place[0] <= width and 0 <= place[1] <= height:
            shows = shapely.dwithin(part.shape("visible"), shapely.Point(place), 0.5)
            yield round(place[0], 2), round(place[1], 2), _SHOWING if shows else _HIDDEN
        else:
            yield 0, 0, 0


class Writer:
    """Writes each split's file. Categories have the same ids in all, so they are written last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.categories: dict[str, int] = {}
        self.files: list[Path] = []

    def add(
        self, split: str, pictures: Iterable[tuple[dict[str, Any], Sequence[dict[str, Any]]]]
    ) -> int:
        """Write each picture's entry with its annotations, and give the count of those."""
        (self.folder / "annotations").mkdir(exist_ok=True)
        self.files.append(self.folder / "annotations" / f"instances_{split}.json")
        count = 0
        with (
            self.files[-1].open("w", encoding="utf-8") as file,
            tempfile.TemporaryFile("w+", encoding="utf-8", dir=self.folder) as images,
        ):
            info = json.dumps({"description": "Graticule", "kpt_oks_sigmas": SIGMAS})
            file.write(f'{{"info": {info}, "licenses": [], "annotations": [')
            for number, (entry, found) in enumerate(pictures, 1):
                images.write((",\n" if number > 1 else "") + json.dumps({"id": number, **entry}))
                for part in found:
                    kind = self.categories.setdefault(
                        part.pop("category"), len(self.categories) + 1
                    )
                    count += 1
                    ids = {"id": count, "image_id": number, "category_id": kind}
                    file.write((",\n" if count > 1 else "") + json.dumps(ids | part))
            file.write('],\n"images": [')
            images.seek(0)
            shutil.copyfileobj(images, file)
        return count

    def close(self) -> None:
        shared = {
            "supercategory": "part",
            "keypoints": KEYPOINTS,
            "sigmas": SIGMAS,
            "skeleton": [[2, 3], [4, 5]],
        }
        categories = [{"id": i, "name": name, **shared} for name, i in self.categories.items()]
        for path in self.files:
            with path.open("a", encoding="utf-8") as file:
                file.write(f'],\n"categories": {json.dumps(categories)}}}\n')
