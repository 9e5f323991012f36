import io
import json
import shutil
import sys
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
import pytest
from PIL import Image

import graticule
from graticule.auditing import instance
from graticule.authoring import registry
from scenegraph import Box, Camera, Color, Group, Path, Scene, Shape, Shot
from scenes import looks
from tests.effort import some_tasks
from tests.pixels import by_resvg, difference, ink_box

INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
GAUGE = {"instrument_type": "pressure_gauge"}
both = pytest.mark.parametrize("look", ["print", "photo"])


@pytest.mark.parametrize(("task", "look"), [*zip(some_tasks(), cycle(["print", "photo"]))])
def test_a_look_changes_the_picture_and_never_the_problem(task, look):
    clean, item = (graticule.generate(task, 5, look=name) for name in ("clean", look))
    for key in ("answer_gt", "options", "prompt", "problem_id", "group_id"):
        assert item.record()[key] == clean.record()[key]
    assert item.trace()["query_spec"] == clean.trace()["query_spec"]
    assert list(item.image().size) == item.record()["image_size"] and item.png() != clean.png()
    assert json.loads(json.dumps(item.trace())) == item.trace()
    for check in (instance.visible, instance.projected, instance.read_back):
        assert not list(check(item))


def test_the_audit_passes_on_photos():
    assert not graticule.audit(INSTRUMENT, count=6, look="photo", params=GAUGE).failures


def test_the_recorded_camera_and_effects_are_those_of_the_picture():
    item = graticule.generate(INSTRUMENT, 2, look="photo", params=GAUGE)
    trace = item.trace()
    spec, tip = trace["render_spec"], trace["render_map"]["witness_points_px"]["pointer_tip"]
    matrix = np.reshape(spec["camera"]["homography"], (3, 3))
    x, y, w = matrix @ (*item.scene.plane["**/pointer"].anchor("tip"), 1)
    assert tip == pytest.approx((x / w, y / w), abs=1e-3) and matrix[2, :2].all()
    steps = {step["effect"] for e in spec["effects"] for step in (e, *e.get("steps", ()))}
    assert steps >= {"Surface", "CastShadow", "Glare", "UnevenLight", "Vignette", "ColourCast"}
    assert steps >= {"Scratches", "Stains", "Dust", "Blur", "Noise"}
    assert "**/shadow[*]" in item.scene and spec["jpeg_quality"] < 95
    assert Image.open(io.BytesIO(item.jpeg())).tobytes() == item.image().tobytes()
    assert difference(by_resvg(item.svg()), item.image()).max() <= 1
    assert b"/Image" in item.pdf()


def test_print_is_grey():
    pixels = np.asarray(graticule.generate(INSTRUMENT, 1, look="print", params=GAUGE).image())
    assert not np.ptp(pixels, axis=2).any() and pixels[:20, :20].std() > 1


@both
def test_a_larger_scale_is_the_same_picture_in_more_detail(look):
    one, big = (graticule.generate(INSTRUMENT, 3, look=look, params=GAUGE, scale=s) for s in (1, 3))
    box = np.array(one.record()["annotation_gt"]["value"])
    assert big.record()["annotation_gt"]["value"] == pytest.approx(3 * box, abs=0.05)
    assert difference(one.image().reduce(4), big.image().reduce(12)).mean() < 4


def test_strength_scales_the_tilt_and_the_effects():
    weak, strong = (
        graticule.generate(INSTRUMENT, 4, look="photo", params=GAUGE, strength=s) for s in (0, 1.5)
    )
    assert weak.scene.camera.homography[6:8] == (0, 0) != strong.scene.camera.homography[6:8]
    edges = [
        np.percentile(abs(np.diff(np.asarray(item.image().convert("L"), int))), 99.9)
        for item in (weak, strong)
    ]
    assert edges[0] > edges[1]
    with pytest.raises(ValueError, match=r"strength runs from 0 to 1\.5"):
        graticule.generate(INSTRUMENT, 4, look="photo", strength=9)


PANE = Group(
    Shape(Path.rect(0, 0, 200, 20), fill="#fff"),
    Shape(Path.rect(20, 20, 160, 160), fill="#406080").named("glass"),
)
TILTED = Camera.framing(Box(0, 0, 200, 200), roll=9, pitch=25, yaw=-20)
STEPS = [
    looks.Blur(),
    looks.ColourCast(),
    looks.Dust(),
    looks.Glare(),
    looks.Greyscale(),
    looks.HardLight(),
    looks.Haze(),
    looks.Rust(),
    looks.Noise(),
    looks.Noise(scanner=True),
    looks.PaperTone(),
    looks.Photocopy(),
    looks.Scratches(),
    looks.Stains(),
    looks.UnevenLight(),
    looks.Vignette(),
    looks.CastShadow(offset=(9, 9)),
    looks.Clutter(),
]


@pytest.mark.parametrize("step", STEPS, ids=lambda step: type(step).__name__)
def test_a_step_works_alone_and_grows_with_its_strength(step):
    def through(*steps):
        return Shot(Scene(PANE, (200, 200), "#ccc"), TILTED, steps)

    changes = [
        difference(through().image(), through(replace(step, strength=s)).image()).mean()
        for s in (0, 0.4, 1)
    ]
    assert changes[0] == 0 < changes[1] < changes[2]


@pytest.mark.parametrize(
    "step", [looks.Glare(), looks.UnevenLight(), looks.Photocopy(), looks.Greyscale(), looks.Haze()]
)
def test_the_allowance_for_a_step_is_what_it_does_to_the_pixels(step):
    scene = Shot(Scene(PANE, (200, 200)), TILTED, [step])
    points = np.array(TILTED.map((x, y) for x in range(40, 170, 20) for y in range(40, 170, 20)))
    colors = np.tile(Color.of("#406080")[:3], (len(points), 1, 1))
    allowed = 255 * step.tone(colors, points, scene)[:, 0]
    seen = np.asarray(scene.image())[points[:, 1].astype(int), points[:, 0].astype(int)]
    assert (allowed > seen - 4).all() and abs(seen - 255 * colors[:, 0]).max() > 12
    assert isinstance(step, looks.Glare) or (allowed < seen + 4).all()


@pytest.mark.parametrize("scale", [1, 5])
def test_the_quick_warp_puts_sharp_ink_where_the_geometry_is(scale):
    dot = Shape(Path.circle(30, (150, 60)), fill="#000").named("dot")
    scene = Shot(Scene(dot, (200, 200)), TILTED, [looks.Warp()]).scaled(scale)
    ink = 1 - np.asarray(scene.image().convert("L")) / 255
    y, x = (np.average(axis + 0.5, weights=ink) for axis in np.indices(ink.shape))
    assert (x, y) == pytest.approx(scene["dot"].shape().centroid.coords[0], abs=0.05)
    assert ink_box(ink > 0.5) == pytest.approx(scene["dot"].bbox, abs=0.7)
    assert np.sum((ink > 0.1) & (ink < 0.9)) < 1.6 * scene["dot"].shape().length


@dataclass(frozen=True)
class Digit:
    height: float
    grey: str

    def draw(self, theme):
        card = Shape(Path.rect(-200, -200, 400, 400), fill="#fff")
        return Group(card, theme.text("7", self.height, fill=Color.of(self.grey)).named("digit"))


def digit(height=30, grey="#000", **more):
    @graticule.task(domain="test", scene="digit", prompts="physics_vernier_caliper_v1")
    def read(rng, params):
        answer, evidence = graticule.Answer("integer", 7), (graticule.Legible("digit"),)
        return graticule.Problem(
            Digit(height, grey), answer, graticule.BoxOf("digit"), evidence, {}
        )

    return graticule.generate(read, 1, look="photo", **more)


def test_the_evidence_check_allows_for_the_look():
    assert digit(8.1).scene["digit"].bbox.height > 8.8  # the camera closes in
    with pytest.raises(graticule.IllegibleError, match="too small"):
        digit(8.1, scale=0.9)

    def light(item):
        return next(e.strength for e in item.scene.effects if isinstance(e, looks.Lighting))

    assert light(digit(grey="#727272")) < light(digit()) == 1


@pytest.fixture
def pictures(tmp_path):
    folder = tmp_path / "my walls"
    (folder / "trip").mkdir(parents=True)
    upright = Image.new("RGB", (600, 40), "#20c040")
    upright.save(folder / "trip" / "IMG_1.JPG")
    for litter in (".DS_Store", "._IMG_1.JPG", "notes.txt"):
        (folder / litter).write_bytes(b"\0")
    return folder


def test_a_users_pictures_stand_behind_and_are_known_by_content(pictures, tmp_path):
    item = graticule.generate(INSTRUMENT, 1, look="photo", params=GAUGE, backgrounds=pictures)
    red, green, blue = item.image().getpixel((12, 12))
    assert green > 1.5 * max(red, blue) and item.record()["asset"].startswith("trip/IMG_1.JPG sha")
    moved = shutil.move(pictures, tmp_path / "moved")
    with pytest.raises(ValueError, match="not a folder"):
        graticule.replay(item.record())
    again = graticule.replay(item.record(), backgrounds=moved)
    assert again.instance_id == item.instance_id and again.png() == item.png()
    (tmp_path / "other/trip").mkdir(parents=True)
    Image.new("P", (1, 1)).save(tmp_path / "other/trip/a.png")
    with pytest.raises(ValueError, match=r"made with the background trip/IMG_1\.JPG"):
        graticule.replay(item.record(), backgrounds=tmp_path / "other")


def test_bad_backgrounds_and_a_missing_extra_are_named(run, tmp_path):
    render = ("render", "expression_from_rows", "-o", "a.jpg", "--backgrounds", ".")
    assert "for the photo look" in run(*render, status=2).stderr
    assert "holds no JPEG" in run(*render, "--look", "photo", status=2).stderr
    (tmp_path / "torn.png").write_bytes(b"\x89PNG")
    assert "torn.png" in run(*render, "--look", "photo", status=2).stderr
    script = "import sys; sys.modules['cv2'] = None; from graticule.cli import main; main()"
    without = run("-c", script, *render[:4], "--look", "print", program=[sys.executable], status=2)
    assert "graticule[looks]" in without.stderr


@pytest.mark.parametrize("roll", [0, 20, 90, 180])
def test_a_table_top_covers_the_wall_from_its_edge_on_however_the_camera_turns(roll):
    scene = Scene(Shape(Path.circle(2, (5, 5)), fill="#000"), (400, 400))
    wall = looks.Surface(surface="plaster", ramp="#f00 #f00")
    table = looks.Surface(surface="wood", ramp="#00f #00f", edge=200)
    camera = Camera.framing(scene.canvas, roll=roll, pitch=15)
    image = Shot(scene, camera, [looks.Backdrop(steps=(wall, table))]).image()
    far_up, above, below, far_down = (
        image.getpixel(tuple(map(int, camera((200, y))))) for y in (60, 188, 212, 340)
    )
    assert (far_up, far_down) == ((255, 0, 0), (0, 0, 255))
    assert 140 < above[0] < 210 and 140 < below[2] < 210 and above[2] == below[0] == 0


@pytest.mark.parametrize(
    ("asked", "seed"), [("phase_shift", 366222319), ("phase_shift", 29), ("period", 29)]
)
def test_thin_coloured_traces_are_read_from_a_jpeg(asked, seed):
    item = graticule.generate(f"task_physics__oscilloscope__{asked}", seed, level=5, look="photo")
    assert not list(instance.read_back(item))


@pytest.mark.parametrize(
    ("task", "seed", "level"),
    [("displacements_later", 2772791124724984, 6), ("days_over_capacity", 646182884, 8)],
)
def test_a_photocopy_inks_nothing_past_the_end_of_a_nearly_level_edge(task, seed, level):
    (found,) = registry.matching(task)
    assert not list(instance.projected(graticule.generate(found, seed, level=level, look="print")))
