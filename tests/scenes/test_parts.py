import math
from collections import Counter
from fractions import Fraction

import pytest

from scenegraph import Path, Scene, Shape, Stroke, Text
from scenes import (
    MATERIALS,
    PALETTES,
    Arc,
    Caption,
    Labeller,
    OptionCards,
    Rng,
    Scale,
    Sheet,
    Straight,
    Table,
    Theme,
    page,
)


def test_a_stream_is_fixed_by_its_name():
    # From `printf '7\x1ftask\x1e1' | b2sum -l 128`, modulo 1,000,000.
    assert Rng(7, "task").below(10**6) == 0x1FD7BAD80CAACB6172373479ABCEB80C % 10**6
    used = Rng(7)
    used.uniform()
    assert used.fork("task").below(10**6) == Rng(7, "task").below(10**6)
    assert Rng(7, "task").uniform() != Rng(71, "ask").uniform()


def test_shuffles_are_uniform():
    rng = Rng("shuffles")
    counts = Counter("".join(rng.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6 and all(880 < count < 1120 for count in counts.values())


def test_palettes_are_light_and_dark_and_in_contrast():
    assert len(PALETTES) >= 8
    assert {palette.dark for palette in PALETTES.values()} == {True, False}
    for p in PALETTES.values():
        assert min(p.ink.contrast(ground) for ground in (p.paper, p.surface, p.tint)) >= 6
        assert p.accent.contrast(p.surface) >= 4.5
    for material in MATERIALS.values():
        assert min(material.ink.contrast(tone) for tone in (material.light, material.base)) >= 4.5


def test_a_theme_records_its_choices_and_takes_pins():
    one, two = Theme(3), Theme(3, {"palette": "blueprint", "b": 9})
    assert two.palette == PALETTES["blueprint"]
    assert (two.uniform("b", 0, 1), two.uniform("a", 0, 1)) == (9, one.uniform("a", 0, 1))
    assert two.spec["b"] == 9 and two.spec["palette.colors"]["paper"] == "#123a6b"
    with pytest.raises(ValueError, match="blueprint"):
        Theme(3, {"palette": "blue"})


def test_scales_put_values_on_their_tracks():
    dial = Scale(0, 6, Fraction(1, 2), track=Arc(100, start=135, sweep=270))
    assert dial.point(3, offset=10) == pytest.approx((0, -110))
    scene = Scene(dial.ticks(Stroke(), {1: -5, 2: -12}), (9, 9))
    assert len(scene.select("tick[*]")) == 13
    assert scene["tick[5]"].anchor("end") == pytest.approx((88, 0))
    assert Scale(0, 50, 10, track=Straight((0, 200), (0, 0))).point(40) == pytest.approx((0, 40))
    with pytest.raises(ValueError, match="do not lead"):
        Scale(0, 10, 3)


def test_scales_may_be_dual_uneven_or_wrapping():
    fahrenheit = Scale(-20, 40, 1, 10, "°C").converted("°F", 2, 20)
    assert (fahrenheit.first, fahrenheit.last, fahrenheit.share(50)) == (-4, 104, 0.5)
    ohms = Scale(0, 50, {0: 1, 10: 5}, (0, 10, 50), law=lambda r: r / (r + 10))
    assert (ohms.divisions, ohms.values[11], ohms.step_at(12), ohms.share(10)) == (18, 15, 5, 0.5)
    assert ohms.divisions_to(ohms.value_at(Fraction(21, 2))) == 10.5
    bearings = Scale(0, 360, 10, 90, period=360, names={0: "N"})
    assert [bearings.label(v) for v in bearings.numbered] == ["N", "90", "180", "270"]


class Disc:
    def draw(self, theme):
        return Shape(Path.circle(40), fill=theme.palette.ink)


@pytest.mark.parametrize("seed", range(12))
def test_cards_hold_any_figure_and_overlap_nothing(seed):
    cards = OptionCards({"A": Disc(), "B": Caption(("a longer caption",)), "C": Disc()})
    scene = page(Sheet(Table(("x", "y"), (("1", "a wide value"),) * 4), cards), Theme(seed))
    boxes = [part.bbox for part in (scene["table"], *scene.select(OptionCards.card()))]
    assert not any(a.intersection(b) for i, a in enumerate(boxes) for b in boxes[:i])
    assert all(scene.canvas.grown(-15).covers(box) for box in boxes)
    for card in scene.select(OptionCards.card()):
        assert card.bbox.grown(-5).covers(scene[f"{card.address}/content"].bbox)
    assert all(cell.layout_box.covers(cell.bbox) for cell in scene.select(Table.cell()))


def test_a_label_names_one_point_one_segment_or_one_angle():
    label, labeller = Text("AB", 16), Labeller()
    labeller.rivals((0, 0), (30, -18))
    x, y = labeller.place(label, (0, 0)).layout_box.center
    assert math.hypot(x, y) < math.dist((x, y), (30, -18)) / 1.2
    labeller.avoid_line([(200, 0), (400, 0), (200, -60)])
    assert labeller.beside(label, (600, 0), (800, 0)).layout_box.center[1] < 0
    x, y = labeller.in_angle(label, (400, 0), 180, 16.7, 20).layout_box.center
    assert x < 340 and -0.3 * (400 - x) < y < 0 and not labeller.crowded
