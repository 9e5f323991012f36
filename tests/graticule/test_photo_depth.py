"""Depth, framing and surroundings in photographs of instruments."""

import cmath
import math

import numpy as np
import pytest

import graticule
from graticule.auditing import instance
from scenegraph import Box, Camera, Group, Path, Scene, Shape, Shot
from scenes import looks
from scenes.looks import relief
from scenes.looks.surroundings import Fixtures, Things

READ = "task_instruments__analog_instrument__read_instrument"
TILTED = Camera.framing(Box(0, 0, 400, 400), roll=2, pitch=20, yaw=15, margin=300)
SQUARE = Scene(Shape(Path.rect(0, 0, 400, 400), fill="#fff"), (400, 400), "#ccc")


def photo(kind, seed, **options):
    return graticule.generate(READ, seed, look="photo", params={"instrument_type": kind}, **options)


@pytest.mark.parametrize("kind", ["pressure_gauge", "voltmeter", "tachometer"])
def test_a_needle_shifts_against_its_dial_by_less_than_a_third_of_a_division(kind):
    shifts = []
    for item in (photo(kind, seed, strength=1.5) for seed in range(4)):
        places, truth = item.trace()["render_map"], item.record()["answer_gt"]["value"]

        def on_dial(point, item=item):
            return complex(*item.scene.camera.inverse(point))

        centre = complex(*item._page["**/pointer"].anchor("pivot"))
        pivot, tip = map(on_dial, places["witness_points_px"].values())
        ticks = places["scale_ticks_px"]
        angles = np.unwrap([cmath.phase(on_dial(tick["point"]) - centre) for tick in ticks])
        true = np.interp(truth["reading"], [tick["value"] for tick in ticks], angles)
        error = math.remainder(cmath.phase(tip - centre) - true, math.tau)
        assert abs(error) < abs(np.diff(angles)).min() / 3
        shifts.append(abs(pivot - centre))
    assert max(shifts) > 1


@pytest.mark.parametrize(
    ("kind", "design", "role", "most"),
    [("beam_balance", "triple beam", "rider[2]", 2.7), ("spring_balance", "pocket", "pointer", 4)],
)
def test_a_slider_stands_above_its_scale_and_is_still_read(kind, design, role, most):
    pins = {"instrument_type": kind, "design": design}
    item = graticule.generate(READ, 1, look="photo", params=pins)
    flat, seen = (scene[f"**/{role}"].anchor("probe") for scene in (item._page, item.scene.plane))
    assert 0.3 < math.dist(flat, seen) <= most  # a beam's finest division is 9 px
    assert not list(instance.read_back(item))


def test_a_pipe_meets_its_case_half_way_back():
    pipe = Shape(Path.rect(0, 0, 300, 40), fill="#c00").named("plumbing")
    scene = Scene(Group(Group().named(relief.BODY), pipe), (400, 400))
    camera = Camera(TILTED.homography, TILTED.size, eye=(-800, 20, 960))
    sunk = relief.in_relief(scene, relief.Relief(0, 0, 80, (0, 0), 0), camera.eye, (), ())
    # Its end is 800 from under the eye and 1000 below it, so it is seen at 768.
    assert Shot(sunk, camera).plane["plumbing"].bbox.x0 == pytest.approx(-800 + 768)
    assert sunk[relief.BODY].bbox is None


def test_a_needle_that_stands_too_high_is_refused(monkeypatch):
    raised = relief._raised
    monkeypatch.setattr(relief, "_raised", lambda node, _: raised(node, 400))
    with pytest.raises(graticule.IllegibleError, match="by parallax"):
        photo("pressure_gauge", 1)


def test_a_case_shows_its_side_only_towards_the_camera():
    disc = Shape(Path.circle(100, (200, 200)), fill="#c00")
    scene = Scene(Group(Group().named(relief.BODY), disc), (400, 400))
    raised = relief.Relief(needle=0, bezel=0, body=50, lift=(0, 0), shade=0)
    side = relief.in_relief(scene, raised, (-800, 200, 950), (), ())[relief.BODY].bbox
    # The back's left edge is 900 from under the eye and 1000 below it, so it is seen at 855.
    assert side.x0 == pytest.approx(-800 + 855, abs=0.3) and side.x1 < 230


def test_frames_vary_and_never_cut_a_mark():
    items = [photo("clock", seed) for seed in range(14)]
    whole = [item.scene.canvas.covers(item.scene["instrument"].bbox) for item in items]
    aside = [
        abs(item.scene["**/hours"].bbox.center[0] / item.scene.size[0] - 0.5) for item in items
    ]
    assert any(whole) and not all(whole) and max(aside) > 0.1
    assert max(abs(item.trace()["render_spec"]["camera"]["yaw"]) for item in items) > 30
    for item in items:
        assert item.scene.canvas.covers(item.scene["**/minutes"].bbox)


@pytest.mark.parametrize("name", ["length_readout_value", "measured_length", "corrected_length"])
def test_a_caliper_lies_on_the_bench(name):
    item = graticule.generate(f"task_physics__vernier_caliper__{name}", 3, look="photo", level=2)
    assert item.scene[relief.BODY].bbox and "page.margin" not in item.trace()["render_spec"]
    for check in (instance.visible, instance.reread, instance.read_back, instance.twins):
        assert not list(check(item))


@pytest.mark.parametrize(
    "step",
    [Fixtures(subject=SQUARE.canvas), Things(place="bench", subject=SQUARE.canvas)],
    ids=["fixtures", "things"],
)
def test_surroundings_keep_clear_of_the_subject(step):
    wall = looks.Surface(surface="plaster", ramp="#0f0 #0f0")
    empty = Scene(Group(), SQUARE.size)
    pixels = np.asarray(Shot(empty, TILTED, [looks.Backdrop(steps=(wall, step))]).image())
    covered = (pixels != (0, 255, 0)).any(axis=2)
    assert covered.mean() > 0.01
    assert not (covered & Shot(SQUARE, TILTED).placements[0].mask()).any()


def test_rust_stays_on_the_subject_and_off_what_is_spared():
    rust = looks.Rust(spared=Box(100, 100, 300, 300).corners)
    before, after = (np.asarray(Shot(SQUARE, TILTED, steps).image(), int) for steps in ([], [rust]))
    rows, columns = np.nonzero(abs(after - before).max(axis=2) > 8)
    places = np.array(TILTED.inverse.map(zip(columns + 0.5, rows + 0.5, strict=True)))
    reach = abs(places - 200).max(axis=1)
    assert len(reach) > 5000 and reach.min() > 100 and reach.max() < 206


def test_the_shadow_of_a_slanted_edge_has_no_steps():
    sheet = Scene(Shape(Path.rect(0, 0, 900, 300), fill="#fff"), (900, 300))
    camera = Camera.framing(sheet.canvas, roll=1.5, margin=40)
    wall = looks.Surface(surface="plaster", ramp="#fff #fff")
    steps = [looks.Backdrop(steps=(wall, looks.CastShadow(offset=(0, 5))))]
    dark = 255 - np.asarray(Shot(sheet, camera, steps).image().convert("L"), float)
    amounts = dark[len(dark) // 2 :, 100:-100].sum(axis=0)  # of shadow, down each column
    assert amounts.min() > 200 and np.ptp(amounts) < 1.5 * dark.max()  # so 1.5 px of edge


def test_a_riders_index_stands_out_on_its_own_shadow():
    task, pins = (
        "task_instruments__analog_instrument__read_instrument",
        {"instrument_type": "beam_balance"},
    )
    items = (graticule.generate(task, seed, look="photo", params=pins) for seed in range(10))
    assert sum(item.trace()["render_spec"]["style_redraws"] for item in items) <= 2


def test_a_needles_shadow_is_no_darker_where_its_parts_overlap():
    blade = Shape(Path.rect(0, 0, 60, 6), fill="#000")
    needle = Group(blade, blade, blade).anchored(pivot=(0, 3)).named("needle").translate(20, 20)
    flat = Scene(Group(Group().named(relief.BODY), needle), (100, 50), "#fff")
    lit = relief.Relief(needle=0, bezel=0, body=0, lift=(0, 8), shade=0.4)
    seen = relief.in_relief(flat, lit, (50, 25, 500), ["needle"], [])
    assert seen.image().getpixel((50, 30))[0] == pytest.approx(255 * 0.8**2, abs=2)
