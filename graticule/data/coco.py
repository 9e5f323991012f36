"""The named parts of pictures as COCO annotations: boxes, masks and keypoints of what shows."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from graticule.extras import extra
from scenegraph import Placement, Scene

KEYPOINTS = ("witness", "pivot", "tip", "start", "end")  # a point well inside, and then anchors
_NO_PARTS = re.compile(r"(?:^|/)(?:page_ruling|shadow\[\d+\])$")
_HIDDEN, _SHOWING = 1, 2  # COCO's flags


def annotations(scene: Scene, patterns: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Each has a `category`: its name less any key, so that `tick[3]` is a tick."""
    masks = extra("pycocotools.mask", "coco", "the COCO export")
    for part in dict.fromkeys(part for pattern in patterns for part in scene.select(pattern)):
        if _NO_PARTS.search(part.address) or not (box := part.box("visible")):
            continue
        encoded = masks.encode(np.asfortranarray(part.mask().view(np.uint8)))
        if area := int(masks.area(encoded)):
            points = [*_keypoints(part)]
            yield {
                "category": part.address.rpartition("/")[2].partition("[")[0],
                "address": part.address,
                "bbox": [round(value, 2) for value in (box.x0, box.y0, box.width, box.height)],
                "segmentation": {"size": encoded["size"], "counts": encoded["counts"].decode()},
                "area": area,
                "iscrowd": 0,
                "keypoints": [number for point in points for number in point],
                "num_keypoints": sum(bool(flag) for _, _, flag in points),
            }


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
        self, split: str, pictures: Iterable[tuple[dict[str, Any], list[dict[str, Any]]]]
    ) -> None:
        """Each picture's entry, with its annotations."""
        (self.folder / "annotations").mkdir(exist_ok=True)
        self.files.append(self.folder / "annotations" / f"instances_{split}.json")
        count = 0
        with (
            self.files[-1].open("w", encoding="utf-8") as file,
            tempfile.TemporaryFile("w+", encoding="utf-8", dir=self.folder) as images,
        ):
            file.write('{"info": {"description": "Graticule"}, "licenses": [], "annotations": [')
            for number, (entry, found) in enumerate(pictures, 1):
                images.write(",\n" * (number > 1) + json.dumps({"id": number, **entry}))
                for own in found:
                    kind = self.categories.setdefault(own.pop("category"), len(self.categories) + 1)
                    count += 1
                    ids = {"id": count, "image_id": number, "category_id": kind}
                    file.write(",\n" * (count > 1) + json.dumps(ids | own))
            file.write('],\n"images": [')
            images.seek(0)
            shutil.copyfileobj(images, file)

    def close(self) -> None:
        shared = {"supercategory": "part", "keypoints": KEYPOINTS, "skeleton": [[2, 3], [4, 5]]}
        categories = [{"id": i, "name": name, **shared} for name, i in self.categories.items()]
        for path in self.files:
            with path.open("a", encoding="utf-8") as file:
                file.write(f'],\n"categories": {json.dumps(categories)}}}\n')
