"""Clocks whose parts the style composes."""

import numpy as np
import pytest
import shapely

import graticule
from graticule.auditing import instance
from scenegraph import Color, Scene, Stroke
from scenes import Instrument, Theme, page
from scenes.instruments import designs
from scenes.instruments.clock import clock
from scenes.instruments.clock_reading import read_clock
from scenes.instruments.parts.clock_hands import FORMS, TAILS, Hand
from scenes.reading.sight import Sight
from tests.effort import LONG

READ = "task_instruments__analog_instrument__read_instrument"


def parts(figure, seed):
    figure.draw(theme := Theme(seed))
    return {name: choice for name, choice in theme.spec.items() if name.startswith("clock.")}


def test_no_two_clocks_of_a_design_are_alike_but_those_for_exact_reading():
    composed = [parts(Instrument("clock", "10:08", design="wall"), seed) for seed in range(60)]
    assert len({str(own) for own in composed}) == 60
    assert len({own["clock.hands"] for own in composed}) > 12
    assert not parts(clock("10:08"), 1)


@pytest.mark.parametrize("design", designs("clock"))
def test_a_composed_clock_is_reread_and_its_print_is_clear(design):
    built = designs("clock")[design]
    figure = Instrument("clock", "4:41", design=design, range=built.ranges[-1])
    for seed in range(60 if LONG else 1):
        scene = page(figure, Theme(len(design) * 100 + ord(design[1]) + seed))
        assert read_clock(Sight.of(scene)).time == 4 * 60 + 41
        assert not [*instance.text_faults(scene.without([scene["**/hands"]]))]


@pytest.mark.parametrize("form", FORMS)
def test_an_hour_hand_of_any_form_shows_either_side_of_the_minute_hand(form):
    weight = [*TAILS][len(form) % len(TAILS)]
    minute = Hand(form, 230, 9, 0.38, weight)
    hour, probe = Hand(form, 140, 3, 0.3, weight).showing_under(minute, np.linspace(70, 119, 8))
    under, over = (
        Scene.around(hand.draw(probe, Color.of("#000"), Stroke("#fff", 0.1), 1)).placements[0]
        for hand in (hour, minute)
    )
    assert under.shape().distance(shapely.Point(under.anchor("probe"))) == 0
    widths = []
    for hand in (under, over):
        x, y = hand.anchor("pivot")
        across = shapely.LineString([(x - 99, y - probe), (x + 99, y - probe)])
        left, _, right, _ = hand.shape().intersection(across).bounds
        widths.append(right - left)
    assert widths[0] > widths[1] + 3


@pytest.mark.parametrize("seed", range(200 if LONG else 12))
def test_hands_that_lie_together_all_show_in_any_style(seed):
    design = ("wall", "alarm", "pocket", "station")[seed % 4]
    two, three = (
        page(Instrument("clock", 0, design=design, range=offered), Theme(seed))
        for offered in designs("clock")[design].ranges
    )
    for hand in (two["**/hour_hand"], three["**/minute_hand"]):
        assert hand.shape("visible").area > 0.25 * hand.shape().area
    x, y = three["**/minute_hand"].anchor("probe")
    across = shapely.LineString([(x - 40, y), (x + 40, y)])
    assert three["**/minute_hand"].shape("visible").intersection(across).length > 5


def test_an_hour_hand_is_broadened_only_where_it_would_be_hidden():
    def area(time):
        theme = Theme(1, {"clock.hands": "baton", "clock.hour_stem": 1, "clock.tail": 0.12})
        return page(Instrument("clock", time, design="wall"), theme)["**/hour_hand"].shape().area

    assert area("3:00") == pytest.approx(area("6:00"), rel=0.01)
    assert area("3:16") > 1.15 * area("3:00")


def test_the_held_out_design_is_never_seen():
    task = graticule.generate(READ, 0).task

    def drawn(side):
        pins = {"instrument_type": "clock"}
        return {task.problem(seed, None, pins, designs=side).facts["design"] for seed in range(200)}

    assert drawn("unseen") == {"bracelet"} == set(designs("clock")) - drawn("seen")
