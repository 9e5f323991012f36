"""Compact layouts, which are for small pixel budgets."""

import math
from fractions import Fraction

import pytest

import graticule
from graticule.auditing import instance
from scenes import Caliper, Instrument, Theme, page
from scenes.instruments.lineup import Lineup
from scenes.physics.caliper.designs import DESIGNS

SMALL, MEDIUM = 512 * 512, 768 * 768
LOOKS = ("clean", "print", "photo")


def task(name):
    (found,) = (task_id for task_id in graticule.task_ids() if task_id.endswith(name))
    return found


def within(budget, name, seed, **options):
    item = graticule.generate(task(name), seed, max_pixels=budget, multiple=32, **options)
    assert item.legible and math.prod(item.image().size) <= budget
    return item


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    "name",
    [
        "length_readout_value",
        "expression_from_rows_label",
        "bar_chart__value",
        "line_chart__crossings",
        "pie_chart__share",
        "graph_paper__slope",
        "motion_graph__speed",
        "logic_circuit__matching_table",
        "matching_abacus",
        "outside_band",
    ],
)
def test_a_task_is_read_back_from_a_small_picture(name, look):
    item = within(SMALL, name, 4, level=5, look=look)
    assert [*instance.visible(item), *instance.reread(item), *instance.read_back(item)] == []


@pytest.mark.parametrize("level", [1, 2, 5])
def test_every_least_count_is_read_back_from_a_medium_photo(level):
    item = within(MEDIUM, "measured_length", level, level=level, look="photo", layout="compact")
    assert [*instance.visible(item), *instance.reread(item), *instance.read_back(item)] == []


@pytest.mark.parametrize("design", DESIGNS)
def test_a_calipers_inset_hints_at_no_reading(design):
    def framing(reading):
        scene = page(Caliper(Fraction(reading), design=design), Theme(3, compact=True))
        return scene.size, scene["caliper/reading"].layout_box, scene[Caliper.main_tick(25)].bbox

    assert framing("20.0") == framing("24.5") == framing("29.9")


@pytest.mark.parametrize("kind", ["tachometer", "hygrometer", "stopwatch"])
def test_a_dial_needs_as_many_pixels_at_one_reading_as_at_another(kind):
    def item(**pins):
        pins["instrument_type"] = kind
        return graticule.generate(task("read_instrument"), 1, layout="compact", params=pins)

    own = item().problem.figure.range
    readings = (own.reading(own.steps[len(own.steps) * n // 12]) for n in range(1, 7))
    items = [item(reading=str(reading)) for reading in readings]
    same = [each for each in items if each.problem.figure.range is own]
    assert len(same) > 3
    assert len({each.trace()["render_spec"]["least_scale"] for each in same}) == 1


def test_a_lineup_gives_a_narrow_instrument_a_narrow_card():
    pair = (
        Instrument("thermometer", 20, design="wall"),
        Instrument("thermometer", 20, design="outdoor"),
    )
    scene = page(Lineup(pair), Theme(1, compact=True))
    narrow, wide = (scene[f"options/card[{label}]"].bbox for label in "AB")
    assert narrow.width < 0.8 * wide.width and narrow.x1 < wide.x0


@pytest.mark.parametrize("look", LOOKS)
def test_a_layout_changes_neither_the_question_nor_the_answer(look):
    roomy, compact = (
        graticule.generate(task("length_readout_value"), 7, look=look, layout=layout).record()
        for layout in ("roomy", "compact")
    )
    for key in ("prompt", "options", "answer_gt", "problem_id"):
        assert roomy[key] == compact[key]
    assert math.prod(compact["image_size"]) < math.prod(roomy["image_size"])
