"""What a record promises a trainer: a reward that no guess earns, and a prompt to match."""

import json
import re
from decimal import Decimal
from fractions import Fraction
from statistics import fmean

import numpy as np
import pytest

import graticule
from graticule import Answer
from graticule.authoring import registry
from graticule.authoring.answer import TYPES
from graticule.grading.scoring import ANSWER_TYPES
from tests.effort import some_tasks

INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
CALIPER = "task_physics__vernier_caliper__length_readout_value"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"


def truths(count, **pins):
    record = graticule.generate(INSTRUMENT, 0, params=pins).record()
    problems = (registry.find(INSTRUMENT).problem(seed, pins=pins) for seed in range(count))
    return [record | {"answer_gt": problem.answer.as_json()} for problem in problems]


def reading(record, value):
    return json.dumps(record["answer_gt"]["value"] | {"reading": value})


def test_one_reply_to_every_barometer_earns_almost_nothing_anywhere():
    records = truths(200, instrument_type="barometer", unit="hPa")
    replies, stored = [reading(r, 1000) for r in records], [*map(graticule.ground_truth, records)]
    pairs = [*zip(replies, stored, strict=True)]
    scores = [graticule.score(*pair) for pair in zip(replies, records, strict=True)]
    rewards = [score["reward"] for score in scores]
    assert fmean(rewards) < 0.06 and fmean(score["loose"] for score in scores) > 0.6
    assert graticule.trl_reward(completions=replies, ground_truth=stored) == rewards
    assert [graticule.verl_reward("", *pair)["score"] for pair in pairs] == rewards
    easy = graticule.easyr1_reward([{"response": a, "ground_truth": b} for a, b in pairs])
    assert [score["accuracy"] for score in easy] == rewards
    assert fmean(graticule.score(*pair, strict=False)["reward"] for pair in pairs) > 0.6


@pytest.mark.parametrize("kind", ["vernier_caliper", "water_meter", "electricity_meter"])
def test_a_reading_rounded_to_one_figure_earns_almost_nothing(kind):
    records = truths(100, instrument_type=kind)
    rounded = (float(f"{record['answer_gt']['value']['reading']:.1g}") for record in records)
    pairs = zip(records, rounded, strict=True)
    assert fmean(graticule.score(reading(r, v), r)["reward"] for r, v in pairs) < 0.06


def test_a_coarse_scale_allows_less_than_a_division():
    [record] = truths(1, instrument_type="fuel_gauge", reading="0.5")
    assert record["answer_gt"]["value"]["division"] > 0.06
    assert [graticule.score(reading(record, v), record)["reward"] for v in (0.55, 0.56)] == [1, 0]


@pytest.mark.parametrize("frame", ["pixels", "norm1000_yx"])
@pytest.mark.parametrize("task", some_tasks())
def test_a_solution_has_the_form_of_the_prompts_example(task, frame):
    item = graticule.generate(task, 1, mode="answer_and_annotation", frame=frame, multiple=32)
    record, reply = item.record(), item.solution()["reply"]
    assert "." not in json.dumps(json.loads(reply.rpartition("\n")[2])["annotation"])
    scores = graticule.score(reply, record)
    assert (scores["reward"], scores["format"]) == (1, 1)
    sizes = re.search(r"(\d+) (?:pixels wide|across) and (\d+) (?:high|down)", record["prompt"])
    assert (sizes and [*map(int, sizes.groups())]) == (
        record["image_size"] if frame == "pixels" else None
    )


def test_a_box_counts_as_exact_only_in_the_nearest_whole_pixels():
    record = graticule.generate(CALIPER, 0, mode="answer_and_annotation").record()
    record |= {"annotation_gt": {"type": "bbox", "value": [10.4, 10, 12.4, 20]}}
    boxes = ([10, 10, 12, 20], [10, 10, 12, 21], [10.2, 10, 12.4, 20])
    replies = (json.dumps({"answer": "A", "annotation": box}) for box in boxes)
    scores = [graticule.score(reply, record)["annotation"] for reply in replies]
    assert scores == pytest.approx([1, 16 / 26, 2 / 2.2])


def test_an_instruments_solution_is_the_bare_json_that_its_system_prompt_demands():
    item = graticule.generate(INSTRUMENT, 2)
    assert "nothing else" in item.record()["system_prompt"] and item.solution()["steps"]
    assert json.loads(item.solution()["reply"])["confidence"] == "high"


@pytest.mark.parametrize(
    ("task", "frame", "claimed"),
    [
        (CALIPER, "pixels", True),
        ("task_math__dice__total", "pixels", True),
        (CALIPER, "norm1000", False),
        (INSTRUMENT, "pixels", False),
        ("task_physics__gear_train__direction", "pixels", False),
        ("task_instruments__clock__mirrored_time", "pixels", False),
        ("task_math__graph_paper__length", "pixels", False),
    ],
)
def test_traces_ids_are_claimed_only_where_its_scorer_agrees(task, frame, claimed):
    contract = graticule.generate(task, 0, frame=frame).record()["reward_contract"]
    ids = (
        contract["reward_contract_version"],
        contract["answer"]["id"],
        contract["annotation"]["id"],
    )
    assert [name.endswith("v0") for name in ids] == [claimed] * 3


def test_records_and_traces_name_the_program_and_its_reasoning():
    specified = {
        CALIPER: ("physics.vernier_caliper_length_readout", ["formula_evaluation"]),
        TABLE: (
            "truth_table.expression_from_rows_label",
            ["logical_composition", "formula_evaluation", "matching"],
        ),
    }
    for task, expected in specified.items():
        item = graticule.generate(task, 0)
        for fields in (item.record(), item.trace()["query_spec"]):
            assert (fields["program_signature"], fields["reasoning_families"]) == expected
    assert all(task.families for task in registry._all_ours().values())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (("int", 69), "unknown answer type 'int'; did you mean integer"),
        (("integer", 2.5), "must be a whole number, not 2.5"),
        (("integer", True), "must be a whole number"),
        (("number", float("nan")), "must be a finite number"),
        (("string", 5), "must be some text"),
        (("time", "3.45"), "must be a time"),
        (("integer_list", "01"), "must be a list of whole numbers"),
        (("label_set", ["AB"]), "must be a list of letters"),
        (("number", 1, "cm", -1), "a tolerance must be"),
    ],
)
def test_an_answer_that_could_not_be_scored_is_refused_when_made(fields, message):
    with pytest.raises(ValueError, match=message):
        Answer(*fields)


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        (("number", Fraction(1, 3)), "1/3", "0.333"),
        (("number", Fraction(1, 3), None, Fraction(1, 100)), "0.33", "0.32"),
        (("number", Decimal("2.50")), "2.5", "2.51"),
        (("integer", np.int64(7)), "7", "8"),
        (("integer_list", np.array([1, 2])), "[1, 2]", "[2, 1]"),
        (("label_set", {"B", "A"}), "A and B", "A"),
    ],
)
def test_any_kind_of_number_can_be_an_answer(fields, right, wrong):
    record = json.dumps({"answer_gt": Answer(*fields).as_json()})
    assert [graticule.score(f"Answer: {said}", record)["reward"] for said in (right, wrong)] == [
        1,
        0,
    ]


def test_every_type_of_answer_can_be_graded():
    assert set(TYPES) == set(ANSWER_TYPES)
