from fractions import Fraction

import pytest

from scenegraph import Scene, Text
from scenes import Caliper, Theme, page
from scenes.physics.caliper.designs import DESIGNS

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
