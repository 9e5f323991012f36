"""`Scene.geometry`: every named node's place, as JSON."""

import json

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from scenegraph import Camera, Group, Image, Math, Path, Scene, Shape, Shot, Stroke, Text
from tests.pixels import ink_box


def nodes(scene, *pattern, **options):
    found = json.loads(json.dumps(scene.geometry(*pattern, **options), allow_nan=False))
    return {node.pop("address"): node for node in found["nodes"]}


def half_covered():
    card = Shape(Path.rect(0, 0, 40, 20), fill="#fff", stroke=Stroke("#000", 2))
    card = card.anchored(pin=(40, 0)).rotate(90).translate(50, 10).named("card")
    return Scene(Group(card, Shape(Path.rect(0, 30, 100, 40), fill="#888")), (100, 80))


def test_a_node_s_entry_by_hand():
    assert half_covered().geometry(scale=2)["size"] == [200, 160]
    assert nodes(half_covered(), scale=2) == {
        "card": {
            "kind": "shape",
            "text": None,
            "boxes": {
                "path": [60, 20, 100, 100],
                "ink": [58, 18, 102, 102],
                "visible": [58, 18, 102, 60],
                "oriented": [[102, 18], [102, 102], [58, 102], [58, 18]],
                "layout": [58, 18, 102, 102],
            },
            "witness": [80, 39],
            "anchors": {"pin": [100, 100]},
            "shown": 0.5,
            "matrix": [[0, -2, 100], [2, 0, 20], [0, 0, 1]],
        }
    }


def test_a_region_moves_the_origin_and_bounds_what_is_visible():
    scene = half_covered()
    card = nodes(scene, width=60, region=(40, 0, 70, 40))["card"]
    assert card["boxes"]["ink"] == [-22, 18, 22, 102]
    assert card["boxes"]["visible"] == [0, 18, 22, 60]
    assert (card["shown"], card["matrix"][0]) == (0.25, [0, -2, 20])
    assert nodes(scene, region=(40, 0, 70, 40))["card"]["shown"] == 0.25
    assert scene["card"].shown == pytest.approx(0.5)


def test_kinds_texts_patterns_and_nodes_without_ink():
    parts = {
        "word": Text("Größe"),
        "sum": Math("1+2"),
        "photo": Image(np.zeros((2, 2, 3), np.uint8)),
        "empty": Group(),
    }
    scene = Scene(Group(*(node.named(name) for name, node in parts.items())).named("all"), (9, 9))
    found = nodes(scene, "all/*", polygons=True)
    assert [(node["kind"], node["text"]) for node in found.values()] == [
        ("text", "Größe"),
        ("math", "1+2"),
        ("image", None),
        ("group", None),
    ]
    assert nodes(scene, "all")["all"]["text"] == "Größe\n1+2"
    empty = found["all/empty"]
    assert set(empty["boxes"].values()) == {None} and empty["witness"] is None
    assert (empty["shown"], empty["polygons"]) == (0, {"ink": [], "visible": []})
    assert nodes(scene, "nothing") == {}


@settings(max_examples=20, deadline=None)
@given(st.floats(0, 360), st.floats(1, 3), st.booleans(), st.sampled_from([None, (30, 20, 90, 70)]))
def test_it_describes_the_picture_that_the_same_arguments_draw(angle, scale, camera, region):
    ring = Shape(Path.ellipse(35, 20), stroke=Stroke("#f00", 8)).rotate(angle).translate(50, 50)
    cover = Shape(Path.rect(60, 0, 40, 100), fill="#fff")
    scene = Scene(Group(ring.anchored(hub=(50, 50)).named("ring"), cover), (100, 100))
    if camera:
        scene = Shot(scene, Camera.framing(scene.canvas, roll=10, pitch=30, yaw=20))
    red = 1 - np.asarray(scene.image(scale, region=region))[..., 1] / 255
    node = nodes(scene, scale=scale, region=region, polygons=True)["ring"]
    assert node["boxes"]["visible"] == pytest.approx(ink_box(red > 0.02), abs=2)
    assert red[int(node["witness"][1]), int(node["witness"][0])] > 0.5
    shapes = {
        kind: shapely.geometry.shape({"type": "MultiPolygon", "coordinates": polygons})
        for kind, polygons in node["polygons"].items()
    }
    assert shapes["visible"].is_valid and len(shapes["ink"].geoms[0].interiors) == 1
    assert shapes["visible"].area == pytest.approx(red.sum(), abs=0.2 * shapes["visible"].length)
    assert node["shown"] == pytest.approx(shapes["visible"].area / shapes["ink"].area, abs=0.02)
    x, y, w = np.dot(node["matrix"], (0, 0, 1))
    assert node["anchors"]["hub"] == pytest.approx((x / w, y / w), abs=0.001)
