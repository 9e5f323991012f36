from fractions import Fraction

import pytest

from scenegraph import Group, Scene, Stroke, Text
from scenes import Caliper, Theme, page
from scenes.parts.scale import Scale, Straight
from scenes.physics.caliper.designs import DESIGNS
from scenes.physics.caliper.reread import read_caliper, read_vernier
from scenes.reading.sight import Sight, Unreadable

READINGS = [Fraction(n, 10) for n in (0, 3, 50, 234, 449, 999)]


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("reading", READINGS, ids=float)
def test_the_parts_agree_with_the_reading(design, reading):
    theme = Theme(int(reading * 10), {"caliper.design": design})
    scene = Scene(Caliper(reading).instrument(theme).translate(20, 30), (300, 80))

    def x(address, anchor):
        return scene[address].anchor(anchor)[0]

    length = pytest.approx(float(reading), abs=1e-9)
    fixed, moving = x("beam", "jaw_face"), x("slider", "jaw_face")
    assert moving - fixed == length
    assert x("slider/vernier/tick[0]", "start") - x("main_scale/tick[0]", "start") == length
    assert x("slider_back/inside_jaw", "face") - x("beam/inside_jaw", "face") == length
    assert scene["**/depth_rod"].box("path").x1 - scene["beam"].box("path").x1 == length
    if reading:
        assert scene["object"].box("path")[::2] == pytest.approx((fixed, moving))
    vernier = scene.select("slider/vernier/tick[*]")
    assert len(vernier) == 11
    assert round(vernier[-1].anchor("start")[0] - vernier[0].anchor("start")[0], 9) in (9, 19)
    assert {tick.anchor("start")[1] for tick in scene.select("**/tick[*]")} == {30}
    assert all(tick.is_whole for tick in scene.select("**/tick[*]"))
    assert all(part.is_whole for part in scene.placements if isinstance(part.node, Text))


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("view", ["inset below", "inset above", "close"])
def test_no_view_cuts_a_numeral_or_changes_size_with_the_reading(design, view):
    sizes = set()
    for tenths in (50, 99, 100, 234, 449):
        theme = Theme(1, {"caliper.design": design, "caliper.view": view})
        scene = page(Caliper(Fraction(tenths, 10)), theme)
        sizes.add(scene.size)
        for numeral in scene.select("**/reading/**/numeral[*]"):
            assert numeral.is_whole or numeral.bbox is None
    assert len(sizes) == 1


@pytest.mark.parametrize("design", DESIGNS)
def test_the_parts_build_a_height_gauge(design):
    parts = Caliper(Fraction(0), Fraction(1, 20), design=design).parts(Theme(2))
    slider = Group(parts.slider, parts.vernier).translate(31.35, 0)
    gauge = Group(parts.beam, parts.fixed_jaw, slider, parts.main_scale).scale(8).rotate(-90)
    scene = Scene.around(gauge, 20)
    foot, scriber = (scene[f"**/{jaw}"].anchor("jaw_face") for jaw in ("fixed_jaw", "slider"))
    assert foot[1] - scriber[1] == pytest.approx(8 * 31.35)
    sight = Sight.of(scene)
    seen = read_vernier(sight.one("main_scale"), sight.one("vernier"))
    assert (seen.shown, seen.least_count) == (Fraction("31.35"), Fraction("0.05"))


def test_a_vernier_is_read_in_the_units_of_its_main_scale_and_on_either_side():
    theme = Theme(0)

    def drawn(scale, side):
        ticks = scale.ticks(Stroke(theme.palette.ink, 1), {1: 10 * side})
        return Group(ticks, scale.numerals(lambda words: theme.text(words, 10), 22 * side))

    for side in (1, -1):
        main = drawn(Scale(28, 31, 0.1, 1, track=Straight((0, 0), (600, 0))), side)
        vernier = drawn(Scale(0, 10, 1, 5, track=Straight((254, 0), (434, 0))), -side)
        sight = Sight.of(Scene.around(Group(main.named("main"), vernier.named("vernier")), 20))
        assert read_vernier(sight.one("main"), sight.one("vernier")).shown == Fraction("29.27")


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        (Caliper.main_tick(17), "not evenly spaced"),
        (Caliper.vernier_tick(50), "not a whole number"),
        ("**/reading/**/main_scale/numeral[35]", "lacks a numeral"),
        ("**/reading/**/vernier/numeral[0]", "do not run evenly"),
    ],
)
def test_strips_are_unreadable_without_a_mark(lost, message):
    scene = page(Caliper(Fraction("12.34"), 0.02, -0.18), Theme(3))
    assert read_caliper(Sight.of(scene))[:3] == (Fraction("12.16"), 50, Fraction("-0.18"))
    with pytest.raises(Unreadable, match=message):
        read_caliper(Sight.of(scene.without(scene.select(lost))))


def test_an_outside_jaw_is_the_whole_jaw_and_not_its_pad():
    scene = Scene.around(Caliper(Fraction(20)).instrument(Theme(0)))
    jaw = scene["**/slider/outside_jaw"].bbox
    assert jaw.width >= 8 and jaw.y1 == pytest.approx(scene.placements[0].bbox.y1, abs=0.3)
