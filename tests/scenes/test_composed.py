"""Instruments are composed from parts, and their glass can be seen through."""

import math
from fractions import Fraction

import numpy as np
import pytest

from scenegraph import Color, Group, Scene
from scenes import INSTRUMENT_TYPES, Dial, Instrument, Marking, Pointer, Range, Scale, Theme
from scenes.instruments import designs
from scenes.instruments.reread import reread_instrument
from scenes.instruments.roles import Roles
from scenes.reading.evidence import Allowance, Findings
from scenes.reading.sight import Sight

KINDS = [kind for kind in INSTRUMENT_TYPES if kind != "clock"]
PAGE = {"palette": "exam", "font": "Inter", "line_width": 2}


def first(kind, design=None, share=0.5):
    name = design or next(iter(designs(kind)))
    offered = designs(kind)[name].ranges[0]
    reading = offered.reading(offered.steps[int(share * len(offered.steps))])
    return Instrument(kind, reading, design=name, range=offered)


def choices(instrument, seed):
    theme = Theme(seed, PAGE)
    instrument.draw(theme)
    return {name: value for name, value in theme.spec.items() if not isinstance(value, dict)}


@pytest.mark.parametrize("kind", KINDS)
def test_one_design_has_thousands_of_compositions(kind):
    """The parts are drawn apart, so the counts of those that are seen multiply."""
    drawn = [choices(first(kind), seed) for seed in range(16)]
    assert len({tuple(parts.items()) for parts in drawn}) == len(drawn)
    always = set.intersection(*map(set, drawn)) - {"instrument.maker"}
    assert math.prod(len({parts[name] for parts in drawn}) for name in always) > 2000


def test_a_thousand_gauges_of_one_design_are_nearly_all_built_differently():
    """Apart from colours, fonts and words, which varied before any part did."""
    gauge = first("pressure_gauge", "utility")

    def build(seed):
        dial = gauge.built._composed(gauge, gauge.built.repertoire, Theme(seed))
        return dial.bezel, dial.rim, dial.marking, dial.pointer

    builds = [*map(build, range(1000))]
    assert len(set(builds)) > 990
    assert len({pointer.blade for *_, pointer in builds}) >= 6
    assert len({bezel for bezel, *_ in builds}) >= 6


@pytest.mark.parametrize("kind", KINDS)
def test_no_choice_follows_the_reading(kind):
    assert choices(first(kind, share=0.1), 5) == choices(first(kind, share=0.9), 5)


def test_a_dial_of_ones_own_is_drawn_as_it_is_given():
    mine = Dial(
        ranges=(Range(Scale(0, 6, 0.2, 1, "bar")),),
        titles=("WATER",),
        materials=("brass",),
        faces=("cockpit",),
        fonts=("DejaVu Sans",),
        marking=Marking(tick=16, rail=True),
        pointer=Pointer("arrow", 22, weight="ring"),
    )
    pins = PAGE | {"instrument.maker": "ORLUMA", "instrument.pointer": "#f6f6f2"}
    gauge = Instrument("pressure_gauge", 2.5, design=mine)
    pictures = {Scene.around(gauge.draw(Theme(seed, pins))).png() for seed in range(6)}
    assert len(pictures) == 1


def assert_reads(scene, instrument):
    seen = reread_instrument(Sight.of(scene).one("instrument"))
    assert abs(float(seen.reading) - instrument.reading) < seen.division / 20


def before(ground, instrument, background=None):
    theme = Theme(2, PAGE, solid=True, ground=Color.of(ground))
    drawing = Scene.around(instrument.draw(theme), margin=4)
    return Scene(Group(drawing.root), drawing.size, background or ground)


@pytest.mark.parametrize("ground", ["#d8d2c4", "#8d7f70", "#24272b"])
@pytest.mark.parametrize("kind", ["graduated_cylinder", "measuring_cup", "rain_gauge"])
def test_what_is_behind_shows_through_the_glass_and_the_liquid(kind, ground):
    vessel = first(kind)
    red, blue = (before(ground, vessel, behind) for behind in ("#f00", "#00f"))
    x, y = red["**/level"].anchor("probe")
    for point in ((round(x) + 2, round(y) - 60), (round(x) + 2, round(y) + 60)):
        one, two = (scene.image().getpixel(point) for scene in (red, blue))
        assert one[0] - two[0] > 50 and two[2] - one[2] > 50
    scene = before(ground, vessel)
    assert not Findings().add(Roles(vessel).evidence(), scene).verdict().faults()
    assert_reads(scene, vessel)


def test_on_a_page_glass_hides_the_ruling():
    drawing = Scene.around(first("graduated_cylinder").draw(Theme(2)))
    x, y = drawing["**/level"].anchor("probe")
    scenes = (Scene(Group(drawing.root), drawing.size, behind) for behind in ("#f00", "#00f"))
    assert len({scene.image().getpixel((round(x) + 2, round(y) - 60)) for scene in scenes}) == 1


def test_print_on_glass_is_checked_against_what_is_behind_each_mark():
    cylinder = first("graduated_cylinder")
    scene = before("#e0e0e0", cylinder)
    level = scene["**/level"].bbox.y1
    findings = Findings().add(Roles(cylinder).evidence(), scene)

    def faint(dark_above):
        def behind(points):
            return np.where(points[:, 1:] < dark_above, 0.0, 0.88) * np.ones(3)

        return [scene[flaw.address] for flaw in findings.verdict(Allowance(behind=behind)).flaws]

    assert not faint(0)
    lost = faint(level - 30)
    assert lost and all(mark.bbox.center[1] < level - 30 for mark in lost)


@pytest.mark.parametrize(
    ("kind", "design", "reading"),
    [
        ("altimeter", "drum", 10_955),
        ("altimeter", "drum", 17_950),
        ("water_meter", "sweep hand", Fraction("7999.95")),
    ],
)
def test_a_drum_can_be_read_halfway_through_its_roll(kind, design, reading):
    for seed in range(3):
        meter = Instrument(kind, reading, design=design)
        assert_reads(Scene.around(Group(meter.draw(Theme(seed))), margin=4), meter)


@pytest.mark.parametrize("seed", range(8))
def test_a_stopwatchs_two_hands_differ_in_colour(seed):
    scene = Scene.around(first("stopwatch", "sports", 0.27).draw(Theme(seed)))

    def color(hand):
        return scene.image().getpixel(tuple(map(int, scene[f"**/{hand}"].anchor("probe"))))

    assert math.dist(color("counter_hand"), color("pointer")) > 50
