"""Raised planes against a pinhole camera, and solids against a ray caster."""

import itertools
import math
import pickle

import numpy as np
import PIL.Image
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from graticule.testing import nodes
from scenegraph import (
    Box,
    Camera,
    Color,
    Group,
    Image,
    Path,
    Scene,
    Shape,
    Shot,
    Stroke,
    Text,
    polar,
)
from scenegraph.depth import Solid, Solids, Viewpoint
from tests.pixels import alpha, by_resvg, difference, ink_box
from tests.scenegraph import rays
from tests.scenegraph.rays import ISOMETRIC, KINDS, SIZE

CANVAS = Box(0, 0, SIZE, SIZE)
DOT = Shape(Path.rect(-5, -5, 10, 10), fill="#000")
PIXELS = np.stack(np.meshgrid(*[np.arange(SIZE) + 0.5] * 2), axis=-1).reshape(-1, 2)

angles = st.integers(-40, 40)
poses = st.tuples(angles, angles, angles, st.sampled_from([1.5, 2.5, 6]))
fewer = settings(max_examples=settings().max_examples // 3)


def camera_at(roll=0, pitch=25, yaw=-20, distance=2.5):
    return Camera.framing(CANVAS, roll=roll, pitch=pitch, yaw=yaw, distance=distance, margin=40)


def pinhole(points, roll=0, pitch=25, yaw=-20, distance=2.5):
    """The page is turned before a lens that is aimed at its middle. z is out of the page."""
    x, y, z = (np.array(points, float).reshape(-1, 3) - (SIZE / 2, SIZE / 2, 0)).T

    def turn(a, b, degrees):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return a * cos - b * sin, a * sin + b * cos

    z, x = turn(z, x, yaw)
    y, z = turn(y, z, pitch)
    far = distance * SIZE
    seen = np.column_stack(turn(x, y, roll)) * (far / (far - z))[:, None]
    return seen + camera_at(roll, pitch, yaw, distance)(CANVAS.center)


def page(*parts):
    return Scene(Group(*parts), (SIZE, SIZE))


def drawn(*solids, view=ISOMETRIC.view, **style):
    return page(Solids(*solids, view=view, **style).translate(SIZE / 2, SIZE / 2))


# Planes


@given(poses, st.integers(-60, 60), st.integers(0, 20))
def test_a_raised_node_is_where_a_pinhole_camera_puts_it(pose, height, more):
    inner = DOT.anchored(corner=(5, 5)).raised(more).translate(10, 0).named("inner")
    outer = Group(DOT.named("dot"), inner).scale(2).raised(height).rotate(90).translate(70, 150)
    shot = Shot(page(outer), camera_at(*pose))
    corners = [(70 + x, 150 + y, height) for x in (-10, 10) for y in (-10, 10)]
    assert shot["dot"].bbox == pytest.approx(Box.around(pinhole(corners, *pose)), abs=1e-6)
    (corner,) = pinhole([(60, 180, height + 2 * more)], *pose)
    assert shot["inner"].anchor("corner") == pytest.approx(corner)
    assert shot.hit(tuple(pinhole([(70, 170, height + 2 * more)], *pose)[0])).address == "inner"


def test_a_height_scales_with_what_is_done_after_it():
    shot = Shot(page(DOT.raised(10).scale(3).raised(5).translate(50, 60).named("a")), camera_at())
    assert shot["a"].anchor("center") == pytest.approx(pinhole([(50, 60, 35)])[0])


@fewer
@given(nodes(), poses)
def test_a_raised_tree_is_painted_where_its_geometry_says(tree, pose):
    root = Group(tree).scale(0.5).raised(30).translate(120, 120).named("it")
    shot = Shot(Scene(root, (SIZE, SIZE), None), camera_at(*pose))
    painted, mask = np.asarray(shot.image(2))[..., 3] / 255, shot["it"].mask("ink", 2)
    assert (
        np.sum(mask & (painted < 0.1)) + np.sum(~mask & (painted > 0.95)) <= 6 + 0.01 * mask.sum()
    )


def test_a_raised_cover_slides_off_what_it_hid():
    scene = page(
        DOT.translate(120, 120).named("mark"), DOT.scale(1.2).raised(60).translate(120, 120)
    )
    assert scene["mark"].shown == 0 == Shot(scene, camera_at(0, 0, 0))["mark"].shown
    assert Shot(scene, camera_at(0, 30, 0))["mark"].is_whole


def test_without_an_eye_nothing_moves():
    flat, raised = (page(DOT.translate(50, 50).raised(height)) for height in (0, 40))
    bare = Camera(camera_at().homography, camera_at().size)
    assert raised.png() == flat.png()
    assert Shot(raised, bare).png() == Shot(flat, bare).png() != Shot(raised, camera_at()).png()
    assert Shot(flat, camera_at()).root is flat.root


def test_depth_is_applied_once_however_a_shot_is_remade():
    cube = Solids(Solid.cube(30)).translate(150, 40).named("block")
    scene = page(
        Group(DOT.raised(15).named("a")).raised(25).translate(50, 60), cube, DOT.named("b")
    )
    shot, other = Shot(scene, camera_at()), camera_at(10, -30, 15)
    remade = (
        pickle.loads(pickle.dumps(shot)),
        Shot(shot.plane, shot.camera),
        Shot(Shot(scene, other).plane, shot.camera),
        shot.without([shot["b"]]),
        shot.replacing({shot["a"]: DOT.raised(15).named("a")}),
        shot.replacing({shot["a"]: shot["a"].node.faded(0.5)}),
        shot.scaled(2).scaled(0.5),
    )
    for again in remade:
        assert again["a"].anchor("center") == pytest.approx(pinhole([(50, 60, 40)])[0])
        assert again["block"].anchor("H") == pytest.approx(pinhole([(150, 40, 30)])[0])
    assert "block/face[top]" not in shot.without([shot["block/face[top]"]]).scaled(2)
    assert DOT.raised(1) != DOT and Group().raised(1) != Group()


def test_a_clip_stays_on_its_own_plane_and_a_mask_may_be_raised():
    sheet, window = DOT.scale(20), Path.rect(-5, -5, 10, 10)
    sunken = sheet.raised(-30).clipped(window).named("sunken")
    masked = sheet.masked(DOT.raised(30), "alpha").named("masked")
    shot = Shot(page(Group(sunken, masked).translate(100, 100)), camera_at())
    for name, z in ("sunken", 0), ("masked", 30):
        corners = pinhole([(x, y, z) for x in (95, 105) for y in (95, 105)])
        assert shot[name].bbox == pytest.approx(Box.around(corners), abs=1e-6)


# Solids against the ray caster


def coloured(models):
    """With a colour for each face, by its address."""
    palette = (Color(r / 4, g / 4, b / 4) for r, g, b in itertools.product(range(4), repeat=3))
    solids, colors = [], {}
    for index, model in enumerate(models):
        solid = model.solid
        assert set(solid.faces) == set(model.faces)
        for name in solid.faces:
            colors[f"solid[{index}]/face[{name}]"] = color = next(palette)
            solid = solid.painted(color, name)
        solids.append(solid)
    return solids, colors


def assert_as_cast(scene, colors, far, pixels):
    """Each pixel that is well within a face has its colour, and is in its shape and no other."""
    depths = np.array([*far.values()])
    first = np.isfinite(depths) & (depths <= depths.min(axis=0) + 1e-5)  # faces may coincide
    shapes = np.array([scene[address].shape("visible") for address in far])
    shapely.prepare(shapes)
    held = shapely.contains_xy(shapes[:, None], *pixels.T)
    wrong = (held & ~first).any(axis=0) | (held.any(axis=0) != first.any(axis=0))
    borders = shapely.union_all(shapely.boundary(shapes))
    assert (shapely.distance(borders, shapely.points(pixels[wrong])) < 0.1).all()

    clear = ~shapely.contains_xy(borders.simplify(0.1).buffer(0.95, 2), *pixels.T)
    expected = np.array([colors[address][:3] for address in far])[held.argmax(axis=0)] * 255
    expected[~held.any(axis=0)] = 255
    x, y = pixels.astype(int).T
    assert abs(np.asarray(scene.image())[y, x] - expected)[clear].max() <= 30
    return depths, first


# Three bars, each of which lies over the next.
CYCLE = [
    rays.box(0.4, 3.6, 0.2).placed((1, 1, 1), 11, turn, (*polar(1.9, turn - 75), 0))
    for turn in (0, 120, 240)
]
# The rims of the last two coincide, and the tube hides the side of the frustum.
SLEEVED = [
    rays.KINDS["cube"].placed((1, 1, 1), 0, 0, (0, 0, 0)),
    *(rays.KINDS[kind].placed((1, 1, 1), 180, 0, (0, -1, -1)) for kind in ("frustum", "tube")),
]


@given(rays.heaps, rays.sights)
@example(CYCLE, rays.looking(10, 70))
@example(SLEEVED, rays.looking(0, 0, 14))
def test_every_face_shows_just_where_rays_meet_it_first(models, sight):
    solids, colors = coloured(models)
    scene = drawn(*solids, view=sight.view, stroke=None, shading="none")
    pixels = PIXELS[::7]
    far = rays.cast(models, *sight.rays(pixels))
    assert_as_cast(scene, colors, far, pixels)

    faces = [scene[address] for address in far]
    seen = [face for face in faces if face.witness and face.shape("visible").area > 0.5]
    witnesses = np.reshape([face.witness for face in seen], (-1, 2)) + 1e-3  # off any apex
    at_witnesses = rays.cast(models, *sight.rays(witnesses))
    nearest = np.min([*at_witnesses.values()], axis=0)
    for index, face in enumerate(seen):
        assert at_witnesses[face.address][index] <= nearest[index] + 1e-5
        assert scene.hit(face.witness).address == face.address
        # No hair of rounding widens its box.
        shape = face.shape("visible")
        body = shape.buffer(-1e-4, join_style="mitre").buffer(1e-4, join_style="mitre")
        assert face.box("visible") == pytest.approx(body.bounds, abs=0.5)


@fewer
@given(rays.heaps, rays.sights)
def test_an_edge_is_solid_where_no_face_is_before_it_and_dashed_elsewhere(models, sight):
    scene = drawn(*(model.solid for model in models), view=sight.view, hidden="dashed")
    points = np.concatenate([model.edges for model in models])
    origins, steps = sight.through(points)
    # A point counts as seen or hidden only if those about it agree, since edges may line up.
    around = [
        np.min([*rays.cast(models, origins + nudge, steps).values()], axis=0)
        for nudge in 0.004 * np.array([*itertools.product((-1, 1.3), (-1.1, 1), (-1, 1.2))])
    ]
    seen, hidden = np.min(around, axis=0) > 29.9, np.max(around, axis=0) < 29.9
    seen &= np.min([*rays.cast(models, origins, steps).values()], axis=0) > 30 - 1e-7

    def near(name):
        leaves = [leaf for found in scene.select(name) for _, leaf in found.leaves()]
        lines = shapely.MultiLineString([c for leaf in leaves for c in leaf.path.flattened(0.01)])
        return shapely.dwithin(lines, shapely.points(sight.pixels(points) - SIZE / 2), 0.15)

    assert near("lines")[seen].all()
    assert (near("hidden_lines") | near("lines"))[hidden].all()
    # A hidden edge may cross a line that shows, or lie behind one.
    assert np.sum(hidden & ~near("hidden_lines")) <= 1 + 0.03 * hidden.sum()


@fewer
@given(rays.heaps, poses)
def test_standing_solids_are_seen_through_the_camera_of_a_shot(models, pose):
    solids, colors = coloured(models)
    node = Solids(*solids, stroke=None, shading="none").scale(20).raised(10).translate(100, 130)
    shot = Shot(page(node), camera_at(*pose))
    pixels = np.stack(np.meshgrid(*(np.arange(0, side, 2) + 0.5 for side in shot.size)), axis=-1)
    pixels = pixels.reshape(-1, 2)
    # Each pixel's ray, through the points that the pinhole shows there on two levels.
    ends = []
    for z in (100, 0):
        square = [(x, y, z) for x, y in CANVAS.corners]
        rows = [
            row
            for (u, v), (x, y, _) in zip(pinhole(square, *pose), square, strict=True)
            for row in (
                [u, v, 1, 0, 0, 0, -u * x, -v * x, -x],
                [0, 0, 0, u, v, 1, -u * y, -v * y, -y],
            )
        ]
        x, y, w = np.linalg.svd(rows)[2][-1].reshape(3, 3) @ np.vstack(
            [pixels.T, 1 + 0 * pixels[:, 0]]
        )
        ends.append((np.column_stack([x / w, y / w, 0 * w + z]) - (100, 130, 10)) / 20)
    assert_as_cast(shot, colors, rays.cast(models, ends[0], ends[1] - ends[0]), pixels)


@fewer
@given(rays.heaps, rays.sights, st.sampled_from(["omitted", "dashed"]))
def test_shaded_solids_fill_their_box_scale_evenly_and_stay_vectors(models, sight, hidden):
    node = Solids(*(model.solid for model in models), view=sight.view, hidden=hidden).named("it")
    scene = Scene.around(node, margin=5)
    assert ink_box(alpha(scene.root, scene.size, 2) > 0.05, 2) == pytest.approx(
        scene["it"].bbox, abs=0.6
    )
    for face, larger in zip(
        *(s.select("it/*/face[*]") for s in (scene, scene.scaled(3))), strict=True
    ):
        assert larger.bbox == (face.bbox and pytest.approx([3 * v for v in face.bbox], abs=0.15))
    assert "<image" not in (svg := scene.svg())
    assert np.mean(difference(scene.image(), by_resvg(svg)) > 64) < 0.002


# Solids by hand


def test_an_isometric_cube_is_three_rhombuses():
    scene = drawn(Solid.cube().named("cube"), view=Viewpoint.isometric(100))
    across = 100 * math.sqrt(3) / 2
    assert scene["cube/face[top]"].bbox == pytest.approx((120 - across, 20, 120 + across, 120))
    assert scene["cube/face[front]"].bbox == pytest.approx((120 - across, 70, 120, 220))
    for name in ("top", "front", "right"):
        face = scene[f"cube/face[{name}]"]
        assert face.is_whole and face.shown == 1
        assert face.shape("visible").area == pytest.approx(100 * across, rel=1e-4)
    for name in ("bottom", "back", "left"):
        face = scene[f"cube/face[{name}]"]
        assert (face.bbox, face.witness, face.shown, face.is_whole) == (None, None, 0, False)
    assert scene["cube"].anchor("B") == pytest.approx((120, 220))
    assert scene["cube/edge[BF]"].anchor("center") == pytest.approx((120, 170))
    assert scene["cube/face[top]"].anchor("center") == pytest.approx((120, 70))


def test_a_block_of_27_cubes_shows_19():
    cells = [*itertools.product(range(3), repeat=3)]
    scene = drawn(*(Solid.cube().translate(*cell).named(str(cell)) for cell in cells[::-1]))
    assert [cell for cell in cells if scene[str(cell)].witness] == [c for c in cells if 2 in c]
    assert sum(face.is_whole for face in scene.select("*/face[*]")) == 27
    assert sum(face.shown for face in scene.select("*/face[*]")) == pytest.approx(27)


def test_a_half_hidden_face_says_so():
    wall, screen = Solid.box(2, 1, 2).named("wall"), Solid.box(1, 1, 2).translate(1, 2)
    face = drawn(screen, wall, view=Viewpoint.orthographic(0, 0, 40))["wall/face[front]"]
    assert face.shown == pytest.approx(0.5) and not face.is_whole
    assert (face.bbox, face.box("visible")) == (
        (120, 40, 200, 120),
        pytest.approx((120, 40, 160, 120)),
    )


def test_solids_that_pass_through_each_other_meet_in_a_line():
    slab, ball = Solid.box(4, 4, 1).translate(-2, -2, -0.4), Solid.sphere(1).named("ball")
    scene = drawn(slab, ball, view=Viewpoint.orthographic(0, 90, 50))
    assert scene["ball"].shape("visible").area == pytest.approx(math.pi * 40**2, rel=1e-3)
    for seen in scene, Shot(scene, camera_at(0, 0, 0)):
        assert seen["ball/face[surface]"].shown == pytest.approx(0.64, rel=1e-3)
        assert seen["solid[0]"].shown == pytest.approx(1 - math.pi * 0.04, rel=1e-3)
    assert not scene["ball"].is_whole and not scene["solid[0]/face[top]"].is_whole
    assert [scene.hit((120 + x, 120)).address for x in (30, 40, 50)] == [
        "ball/face[surface]",
        "lines",
        "solid[0]/face[top]",
    ]


@pytest.mark.parametrize(
    ("hidden", "solid", "dashed"), [("omitted", 7.5, 0), ("dashed", 7.5, 2.5), ("solid", 10, 0)]
)
def test_an_oblique_cube_has_three_hidden_edges(hidden, solid, dashed):
    scene = drawn(Solid.cube(), view=Viewpoint.oblique(scale=60), hidden=hidden, fill=None)
    lengths = [
        sum(p.shape("path").length for p in scene.select(n)) for n in ("lines", "hidden_lines")
    ]
    assert lengths == pytest.approx([60 * solid, 60 * dashed])


def test_points_and_lines_inside_a_solid_are_hidden():
    cone, axis = Solid.cone(1, 2), Solid.line((0, 0, 0), (0, 0, 3)).outlined("red")
    node = Solids(cone, axis, view=Viewpoint.orthographic(0, 0, 50)).translate(120, 200)
    assert node.sees((0, 1, 0), (0, -0.5, 1), (0, 0, 1), (0, 0, 2.5)) == [True, False, False, True]
    assert node.project((1, 0, 2)) == pytest.approx((170, 100))
    (red,) = (p for p, leaf in page(node)["lines"].leaves() if leaf.stroke.paint.r == 1)
    assert red.box("path") == pytest.approx((120, 50, 120, 100), abs=0.1)


def test_a_solid_shows_through_glass():
    glass, ball = Solid.cylinder(1, 2).painted("#00f8"), Solid.sphere(1).translate(0, 0, 1)
    scene = drawn(glass, ball.painted("#f00").named("ball"), shading="none")
    assert scene["ball"].is_whole
    x, y = scene["ball"].witness
    assert scene.image().getpixel((x, y + 10)) == pytest.approx((119, 0, 136), abs=2)


def test_a_polyhedron_may_list_its_faces_either_way_round_and_a_sheet_has_two_sides():
    corners = {"O": (0, 0, 0), "X": (2, 0, 0), "Y": (0, 2, 0), "Z": (0, 0, 2)}
    scene = drawn(Solid.polyhedron(corners, ["OXY", "OXZ", "OYZ", "XYZ"]))
    assert [face.address for face in scene.select("face[*]") if face.bbox] == ["face[XYZ]"]
    for turn, shown in (0, "face[top]"), (180, "face[bottom]"):
        scene = drawn(Solid.sheet(rays.SQUARE[::-1]).rotate(turn, "x"))
        assert [face.address for face in scene.select("face[*]") if face.bbox] == [shown]


@pytest.mark.parametrize("distance", [np.inf, 7])
@pytest.mark.parametrize("kind", ["cylinder", "cone", "sphere", "cube"])
def test_shading_follows_the_normals_without_steps(kind, distance):
    sight, model = rays.looking(20, 15, distance), KINDS[kind].placed((2, 2, 2), 0, 0, (0, 0, -1))
    light = np.array([-0.5, 0.6, 0.62])
    scene = drawn(model.solid, view=sight.view, fill="#fff", stroke=None, light=tuple(light))
    spots = []
    for nudge in (0, 0), (0.01, 0), (0, 0.01):
        origins, steps = sight.rays(PIXELS + nudge)
        far = np.min([*rays.cast([model], origins, steps).values()], axis=0)
        spots.append(origins + np.nan_to_num(far, posinf=0)[:, None] * steps)
    normals = np.cross(spots[1] - spots[0], spots[2] - spots[0])
    cosines = normals @ light / np.linalg.norm(normals, axis=1) / np.linalg.norm(light)
    inner = shapely.union_all([face.shape().buffer(-2) for face in scene.select("face[*]")])
    grey = np.asarray(scene.image(), float)[..., 0].ravel()
    errors = (grey - 255 * (0.35 + 0.65 * (1 + cosines) / 2))[shapely.contains_xy(inner, *PIXELS.T)]
    assert np.percentile(abs(errors), 98) < (24 if kind == "sphere" else 3.5)


@pytest.mark.parametrize("distance", [np.inf, 6])
def test_a_node_lies_on_a_face_and_keeps_its_addresses(distance):
    sight = rays.looking(35, 30, distance)
    pip = Shape(Path.rect(0.2, -0.8, 0.6, 0.4), fill="#f00").anchored(corner=(0.2, -0.8))
    picture = Image(PIL.Image.new("RGB", (4, 4), "#00f"), 0.8, 0.8).named("picture")
    die = Solid.cube(2).named("die")
    for name in die.faces:
        die = die.decorated(name, Group(pip.named("pip"), picture, Text("6", 0.5).named("six")))
    scene = drawn(die, view=sight.view)
    corners = {
        "front": [(x, 2, z) for x in (1.2, 1.8) for z in (1.8, 1.4)],
        "right": [(2, y, z) for y in (0.8, 0.2) for z in (1.8, 1.4)],
        "top": [(x, y, 2) for x in (1.2, 1.8) for y in (0.2, 0.6)],
    }
    for name, points in corners.items():
        seen, laid = sight.pixels(np.array(points)), scene[f"die/face[{name}]/pip"]
        assert laid.bbox == pytest.approx(Box.around(seen), abs=0.01)
        assert laid.anchor("corner") == pytest.approx(seen[0])
        assert laid.is_whole and scene[f"die/face[{name}]"].is_whole
        assert scene.image().getpixel(scene[f"die/face[{name}]/picture"].witness) == (0, 0, 255)
    assert scene["die/face[back]/pip"].witness is None
    assert np.mean(difference(scene.image(), by_resvg(scene.svg())) > 64) < 0.001
    assert Shot(scene, camera_at()).svg().count("face[back]/six") == 1


def test_a_line_alone_and_solids_seen_edge_on_are_drawn():
    front = Viewpoint.orthographic(0, 0, 50)
    for solid in Solid.line((-1, 0, 0), (1, 0, 0)), Solid.sheet(rays.SQUARE):
        assert drawn(solid, view=front)["lines"].box("path") == pytest.approx((70, 120, 170, 120))
    assert "lines" not in drawn(Solid.line((0, 0, 0), (0, 1, 0)), view=front)


def test_the_bars_of_a_cycle_each_hide_the_next():
    scene = drawn(*(bar.solid for bar in CYCLE), view=rays.looking(0, 90).view, stroke=None)
    areas = [top.shape("visible").area for top in scene.select("*/face[top]")]
    assert areas == pytest.approx([areas[0]] * 3, rel=1e-4)
    assert not any(bar.is_whole for bar in scene.select("solid[*]"))


def test_solids_compare_and_pickle():
    one, two = (Solids(Solid.cone(1, height)) for height in (1, 2))
    assert pickle.loads(pickle.dumps(one)) == one != two
    assert Solids().layout_box is None


def edited_then_shot():
    scene = page(Solids(Solid.cube(9)))
    return Shot(scene.without([scene["face[top]"]]), camera_at())


TETRAHEDRON = {"A": (0, 0, 0), "B": (1, 0, 0), "C": (0, 1, 0), "D": (0, 0, 1)}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: DOT.raised(math.nan), "height must be finite"),
        (lambda: Shot(page(DOT.raised(900).named("a")), camera_at()), "'a'> is raised to 900"),
        (lambda: Shot(page(Solids(Solid.cube(900))), camera_at()), "behind the eye"),
        (lambda: Camera(camera_at().homography, (1, 1), (0, 0, -1)), "positive height"),
        (edited_then_shot, "another eye"),
        (lambda: Solid.box(1, 0, 1), "depth must be finite and positive"),
        (lambda: Solid.cone(1, 1, top=-1), "top must be"),
        (lambda: Solid.prism([(0, 0), (1, 1), (1, 0), (0, 1)], 1), "cross itself"),
        (lambda: Solid.prism([(0, 0), (1, 1)], 1), "three or more"),
        (lambda: Solid.prism([(i, i * i) for i in range(600)], 1), "over the limit"),
        (lambda: Solid.lathed([(-1, 0), (1, 0), (0, 1)]), "negative"),
        (lambda: Solid.polyhedron(TETRAHEDRON, ["ABC", "ABD", "ACD", "BCE"]), "'BCE'"),
        (lambda: Solid.polyhedron(TETRAHEDRON, ["ABC", "ABD", "ACD", "ACB"]), "closed"),
        (lambda: Solid.polyhedron(TETRAHEDRON, ["ABCD", "ABD", "ACD", "BCD"]), "one plane"),
        (lambda: Solid.cube().painted("red", "lid"), "no face 'lid'; the solid has bottom, top"),
        (lambda: Solid.sphere(1).decorated("surface", DOT), "curved"),
        (lambda: Solid.cube().rotate(5, "w"), "an axis"),
        (lambda: Solid.cube().scale(0), "flattens"),
        (lambda: Solids([Solid.cube()]), "spread a list"),
        (lambda: Solids(Solid.cube(), view="isometric"), "Viewpoint.isometric"),
        (lambda: Solids(Solid.cube(), hidden="dotted"), "omitted, dashed, solid"),
        (lambda: Solids(Solid.cube(), light=(0, 0, 0)), "a light"),
        (lambda: Solids(*[Solid.cube()] * 2001), "over the limit"),
        (lambda: Solids(*[Solid.cube()] * 200), "19,900 pairs of solids overlap in space"),
        (lambda: Solids(Solid.cube(), stroke=Stroke(width=-1)), "width"),
    ],
)
def test_bad_input_is_refused_by_its_cause(make, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        make()
