"""What holds for every task."""

import gc
import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graticule
from scenegraph import Group, Path, Scene, Shape
from scenegraph.geometry.regions import TOLERANCE
from tests.effort import some_tasks
from tests.pixels import by_resvg, difference

tasks = st.sampled_from(graticule.task_ids())
seeds = st.integers(-5, 2**64)
every_task = pytest.mark.parametrize("task", graticule.task_ids())
CHOICES = [  # of text cards
    "task_physics__vernier_caliper__length_readout_value",
    "task_symbolic__truth_table__expression_from_rows_label",
]
every_choice = pytest.mark.parametrize("task", CHOICES)


def numbers(value):
    if isinstance(value, dict | list):
        parts = [v for k, v in value.items() if k != "value"] if isinstance(value, dict) else value
        return [number for part in parts for number in numbers(part)]
    return [value]


@given(st.sampled_from(CHOICES), seeds)
def test_the_annotation_is_the_chosen_card(task, seed):
    item = graticule.generate(task, seed)
    record, trace = item.record(), item.trace()
    label, box = record["answer_gt"]["value"], record["annotation_gt"]["value"]
    assert (
        record["annotation_gt"] == trace["projected_annotation"] == {"type": "bbox", "value": box}
    )
    assert trace["render_map"]["item_bboxes_px"][label] == box
    assert list(trace["render_map"]["item_bboxes_px"]) == list(record["options"])
    inside = [
        node.text
        for leaf, node in item.scene.placements[0].leaves()
        if hasattr(node, "text") and leaf.bbox and leaf.bbox.intersection(type(leaf.bbox)(*box))
    ]
    assert inside == [label, record["options"][label]]
    assert list(item.image().size) == record["image_size"]


@given(tasks, seeds, seeds)
def test_style_never_changes_the_problem(task, seed, style_seed):
    one, two = graticule.generate(task, seed), graticule.generate(task, seed, style_seed=style_seed)
    for key in ("answer_gt", "options", "prompt", "problem_id", "group_id"):
        assert one.record()[key] == two.record()[key]
    assert one.trace()["query_spec"] == two.trace()["query_spec"]
    assert one.trace()["execution_trace"] == two.trace()["execution_trace"]
    assert (one.instance_id == two.instance_id) == (one.png() == two.png()) == (seed == style_seed)


@given(tasks, seeds, st.sampled_from([1.5, 2, 4, 7.3]))
def test_geometry_at_a_scale_is_that_many_times_geometry_at_one(task, seed, scale):
    items = [graticule.generate(task, seed, scale=s) for s in (1, scale)]
    one, big = (item.trace() for item in items)
    assert one["render_spec"] == big["render_spec"]
    expected = scale * np.array(numbers(one["render_map"]))
    # Clipped ink is measured on polygons, which each scale fits to its curves anew.
    clipped = any(getattr(placed.node, "clip", None) for placed in items[0].scene.placements)
    error = (1 + scale) * TOLERANCE if clipped else 1e-3
    assert numbers(big["render_map"]) == pytest.approx(expected, abs=error)


FINGERPRINT = """
import hashlib, json, graticule
def fingerprint(seeds):
    items = {(t, s): graticule.generate(t, s) for t in graticule.task_ids()[::10] for s in seeds}
    parts = [(i.png(), i.pdf(), i.svg(), i.record(), i.trace()) for _, i in sorted(items.items())]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
"""


def test_another_process_gives_the_same_bytes():
    here = {}
    exec(FINGERPRINT, here)
    script = FINGERPRINT + "print(fingerprint([1, 0]))"
    env = os.environ | {"PYTHONHASHSEED": "123", "LC_ALL": "C", "TZ": "Asia/Tokyo"}
    there = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert there.strip() == here["fingerprint"]([0, 1])


@every_choice
def test_a_record_alone_makes_the_instance_again(task):
    pins = {"correct_option_letter": next(iter(graticule.generate(task, 0).record()["options"]))}
    item = graticule.generate(
        task, np.int64(5), style_seed=9, scale=2, mode="answer_and_annotation", params=pins
    )
    record = json.loads(json.dumps(item.record()))
    assert record == item.record() and json.loads(json.dumps(item.trace())) == item.trace()
    assert record["prompt"] == record["prompt_variants"]["answer_and_annotation"]
    assert record["reward_contract"] == {
        "reward_contract_version": "v0",
        "answer": {"id": "answer_exact_match_v0", "type": record["answer_gt"]["type"]},
        "annotation": {"id": "bbox_soft_iou_v0", "type": "bbox"},
    }
    assert graticule.replay(record).png() == pickle.loads(pickle.dumps(item)).png() == item.png()
    with pytest.raises(ValueError, match="version 0"):
        graticule.replay(record | {"task_version": 0})


@every_task
def test_records_and_traces_paint_nothing(task, monkeypatch):
    monkeypatch.setattr("scenegraph.render.painter.Painter.run", None)
    item = graticule.generate(task, 1)
    assert item.record()["instance_id"] == item.trace()["instance_id"]
    with pytest.raises(TypeError):
        item.png()


@every_choice
def test_prompts_and_layouts_vary_and_examples_are_no_hint(task):
    items = [graticule.generate(task, seed) for seed in range(240)]
    hits, places, phrasings = 0, set(), {}
    for item in items:
        record, trace = item.record(), item.trace()
        short, full = (
            json.loads(re.search(r"\{.*\}$", p)[0]) for p in record["prompt_variants"].values()
        )
        assert list(short) == ["answer"] and full["answer"] in record["options"]
        x0, y0, x1, y1 = full["annotation"]
        assert 0 <= x0 < x1 <= record["image_size"][0] and 0 <= y0 < y1 <= record["image_size"][1]
        hits += short["answer"] == record["answer_gt"]["value"]
        first = next(iter(trace["render_map"]["item_bboxes_px"].values()))
        places.add((first[0] // 100, first[1] // 100))
        for layer, choice in trace["query_spec"]["layers"].items():
            phrasings.setdefault(layer, set()).add(choice["variant"])
    assert hits / 240 == pytest.approx(1 / len(record["options"]), abs=0.08)
    assert len(places) >= 12
    assert all(len(variants) >= 2 for variants in phrasings.values())
    assert sum(item.trace()["render_spec"]["style_redraws"] for item in items) <= 2


@pytest.mark.parametrize("task", some_tasks())
def test_resvg_draws_the_same_picture(task):
    assert _drawn_alike(scene := graticule.generate(task, 0).scene, scene)


def _drawn_alike(ours, theirs):
    """The two smooth edges differently, so four pixels are averaged."""
    gap = difference(ours.image(2).reduce(2), by_resvg(theirs.svg(2)).convert("RGB").reduce(2))
    return gap.mean() < 1 and np.mean(gap > 48) < 1e-4


def test_resvg_shows_a_quarter_of_a_pixel():
    scene = graticule.generate("task_math__dice__total", 0).scene
    assert not _drawn_alike(scene, Scene(scene.root.translate(0.25), scene.size, scene.background))


@pytest.mark.parametrize("task", some_tasks())
def test_a_small_scale_is_refused_with_the_least_that_works(task):
    with pytest.raises(graticule.IllegibleError) as refusal:
        graticule.generate(task, 3, scale=0.05)
    least = refusal.value.least_scale
    assert f"works is {least:g}" in str(refusal.value)
    assert graticule.generate(task, 3, scale=least).record()["legible"]
    with pytest.raises(graticule.IllegibleError):
        graticule.generate(task, 3, scale=least - 0.01)
    allowed = graticule.generate(task, 3, scale=0.05, allow_illegible=True).record()
    assert not allowed["legible"] and allowed["request"]["allow_illegible"]


@dataclass(frozen=True)
class SometimesCovered:
    odds: tuple

    def draw(self, theme):
        cover = Shape(Path.circle(30), fill="#888" if theme.pick("covered", self.odds) else None)
        return Group(theme.text("7", 20).named("digit"), cover)


def digit_task(odds):
    @graticule.task(domain="test", scene="digit", prompts="unused")
    def read(rng, params):
        answer = graticule.Answer("integer", rng.below(10**9))
        evidence = (graticule.Legible("digit"),)
        return graticule.Problem(
            SometimesCovered(odds), answer, graticule.BoxOf("digit"), evidence, {}
        )

    return read


def test_a_failed_check_redraws_the_style_and_never_the_meaning():
    for seed in range(12):
        clear, mixed = (graticule.generate(digit_task(odds), seed) for odds in ((0,), (0, 1)))
        assert mixed.scene["digit"].is_whole
        assert mixed.problem.answer == clear.problem.answer
    with pytest.raises(graticule.IllegibleError, match="digit is covered"):
        graticule.generate(digit_task((1,)), 0, allow_illegible=True)


@pytest.mark.parametrize(
    "bad",
    [
        {"seed": 1.5},
        {"seed": True},
        {"style_seed": "x"},
        {"scale": 0},
        {"scale": float("nan")},
        {"mode": "x"},
        {"look": "x"},
        {"frame": "x"},
        {"level": 99},
        {"params": [1]},
        {"task": "caliper"},
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        graticule.generate(**({"task": graticule.task_ids()[0], "seed": 0} | bad))


@pytest.mark.parametrize("enabled", [True, False])
def test_the_garbage_collector_is_left_as_it_was_found(enabled):
    gc.enable() if enabled else gc.disable()
    try:
        graticule.generate("task_physics__vernier_caliper__length_readout_value", 1)
        with pytest.raises(graticule.IllegibleError):
            graticule.generate("task_physics__vernier_caliper__length_readout_value", 1, scale=0.05)
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
