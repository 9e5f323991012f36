"""Tiny photo sets, and replies to them."""

import io
import json
from pathlib import Path

import PIL.Image

from tests.graticule.evaluation.server import images_of


def gauge(reading, **more):
    fields = {"unit": "psi", "scale_max": 100, "scale_min": 0, "division": 2}
    return {"instrument_type": "pressure_gauge", "reading": reading, **fields, **more}


def says(truth, **changes):
    return json.dumps({**truth, "confidence": "high", **changes})


def photo_set(folder, truths):
    """Photo i is i + 8 pixels wide, so a server can tell which it was sent."""
    for part in ("images", "ground_truth"):
        (folder / "data" / part).mkdir(parents=True, exist_ok=True)
    for i, truth in enumerate(truths):
        PIL.Image.new("RGB", (i + 8, 8), "teal").save(folder / f"data/images/p{i}.png")
        (folder / f"data/ground_truth/p{i}.json").write_text(json.dumps(truth))
    images = [{"name": f"p{i}", "image": f"images/p{i}.png"} for i in range(len(truths))]
    (folder / "data/manifest.json").write_text(json.dumps({"images": images}))
    return folder


def which(body):
    return PIL.Image.open(io.BytesIO(images_of(body)[0])).width - 8


def lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


TRUTHS = [gauge(10 + 11 * i) for i in range(6)]
KEY = "tok-Zq81xVb2mN7cL0pQw3"


def right(body):
    return says(TRUTHS[which(body)])


def figures(folder="run"):
    return json.loads(Path(folder, "report.json").read_text())


def counts():
    return {name: count for name, count in figures()["outcomes"].items() if count}
