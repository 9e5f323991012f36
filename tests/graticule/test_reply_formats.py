"""The prompt, the worked solution and the format reward agree, in a user's own conventions."""

import json

import pytest

import graticule
from graticule.authoring import prompts, registry, replies
from graticule.instance.request import MODES, REPLY_FORMATS
from graticule.instance.solutions import of_instrument
from scenes import Rng
from scenes.instruments.catalogue import INSTRUMENT_TYPES

TABLE = "task_symbolic__truth_table__expression_from_rows_label"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
MARKS = {"json": "JSON", "boxed": "\\boxed{", "tags": "<answer>"}
BOX = {"type": "bbox", "value": [10, 20, 110, 70]}


def record(reply_format, mode="answer_only"):
    return {
        "answer_gt": {"type": "integer_list", "value": [3, 4]},
        "annotation_gt": BOX,
        "prompt_mode": mode,
        "reply_format": reply_format,
    }


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("task", [TABLE, INSTRUMENT])
def test_a_solution_is_well_formed_only_in_its_own_format(task, mode):
    items = {f: graticule.generate(task, 2, mode=mode, reply_format=f) for f in REPLY_FORMATS}
    assert len({item.instance_id for item in items.values()}) == 3
    for asked, item in items.items():
        record = item.record()
        words = f"{record['system_prompt']} {record['prompt']}"
        assert [name for name, mark in MARKS.items() if mark in words] == [asked]
        for given, other in items.items():
            scores = graticule.score(other.solution()["reply"], graticule.ground_truth(record))
            assert (scores["reward"], scores["format"]) == (1, given == asked), (asked, given)


@pytest.mark.parametrize("reply_format", ["boxed", "tags"])
def test_every_task_can_be_asked_and_answered(reply_format):
    for task in registry.all_tasks().values():
        problem = task.problem(1, 2)
        asked = prompts.compose(task, problem, Rng(1), "pixels", (9, 9), reply_format)
        assert asked.system is None and "JSON" not in asked.variants["answer_only"], task.id
        if not problem.answer.is_object:
            steps = [step.text for step in problem.solution]
            reply = "\n".join([*steps, replies.written(reply_format, problem.answer.value)])
            truth = {"answer_gt": problem.answer.as_json(), "options": problem.options}
            scores = graticule.score(reply, truth | {"reply_format": reply_format}, marked=True)
            assert (scores["reward"], scores["format"]) == (1, 1), (task.id, reply)


@pytest.mark.parametrize("kind", INSTRUMENT_TYPES)
def test_every_instrument_can_be_answered_in_a_box_or_in_tags(kind):
    for seed in range(4):
        problem = registry.find(INSTRUMENT).problem(seed, None, {"instrument_type": kind})
        steps, reply_format = [step.text for step in problem.solution], ("boxed", "tags")[seed % 2]
        reply = of_instrument(reply_format, steps, problem.answer.value)
        truth = {"answer_gt": problem.answer.as_json(), "reply_format": reply_format}
        scores = graticule.score(reply, truth, strict=True, marked=True)
        assert (scores["reward"], scores["format"]) == (1, 1), reply
        assert graticule.score(reply.partition("\n")[2], truth)["format"] == 0  # it names no type


@pytest.mark.parametrize(
    ("reply_format", "reply", "well_formed"),
    [
        ("boxed", "So $\\boxed{[3, 4]}$.", True),
        ("boxed", "<think>\\boxed{1}?</think>\n\\[ \\boxed{3, 4} \\]", True),
        ("boxed", "\\boxed{[3, 4]} and that is all.", False),
        ("boxed", "The answer is [3, 4].", False),
        ("tags", "<think>Hm.</think>\n<answer> [3, 4] </answer>\n", True),
        ("tags", "<answer>[3, 4]</answer> I hope that helps.", False),
        ("tags", "<|begin_of_box|>[3, 4]<|end_of_box|>", False),
        ("json", '{"answer": [3, 4]}', True),
        ("json", "\\boxed{[3, 4]}", False),
    ],
)
def test_a_right_answer_counts_in_any_form_and_the_format_in_one(reply_format, reply, well_formed):
    scores = graticule.score(reply, record(reply_format))
    assert (scores["answer"], scores["format"]) == (1, well_formed)
    truth = json.dumps(record(reply_format))
    rewards = graticule.trl_reward(completions=[reply], ground_truth=[truth], format_weight=0.25)
    assert rewards[0] == 1 if well_formed else rewards[0] <= 0.75


def test_an_annotation_in_tags_is_not_confused_with_a_list_beside_it():
    truth = record("tags", MODES[1])
    whole = graticule.score(
        "<annotation>[10, 20, 110, 70]</annotation><answer>[3, 4]</answer>", truth
    )
    assert (whole["reward"], whole["format"]) == (1, 1)
    assert graticule.score("<answer>[3, 4]</answer>", truth)["format"] == 0


def test_a_system_prompt_is_the_users_and_a_tasks_own_is_not_lost():
    usual = graticule.generate(INSTRUMENT, 1).record()
    mine = graticule.generate(INSTRUMENT, 1, system_prompt="Costs $5 {x}.").record()
    assert mine["system_prompt"] == "Costs $5 {x}."
    assert mine["prompt"] == f"{usual['system_prompt']}\n{usual['prompt']}"
    none = graticule.generate(INSTRUMENT, 1, system_prompt="").record()
    assert (none["system_prompt"], none["prompt"]) == (None, mine["prompt"])
    assert graticule.replay(mine).record() == mine


def test_datasets_streams_and_exports_follow_the_conventions(run, tmp_path):
    import pyarrow.parquet

    conventions = ("--reply-format", "boxed", "--system-prompt", "Think first.")
    run("generate", TABLE, "-n", 2, "-o", "data", "-j", 1, *conventions)
    run("verify", "data", "--replay", "-j", 1)
    streamed = graticule.stream(TABLE, reply_format="boxed", system_prompt="Think first.")[0]
    assert next(graticule.load(tmp_path / "data")).record["prompt"] == streamed["prompt"]
    run("export", "data", "--to", "completion", "--reply-format", "tags", "-o", "sft", "-j", 1)
    row = pyarrow.parquet.read_table(next(tmp_path.glob("sft/train/*"))).to_pylist()[0]
    system, user, reply = (
        turn["content"][-1]["text"] for turn in row["prompt"] + row["completion"]
    )
    assert system == "Think first." and "<answer>" in user and "boxed" not in user
    assert graticule.score(reply, row["ground_truth"], format_weight=0.5)["reward"] == 1


def test_unknown_conventions_are_refused():
    with pytest.raises(ValueError, match="reply_format must be one of json, boxed, tags"):
        graticule.generate(TABLE, 1, reply_format="xml")
    with pytest.raises(ValueError, match="system_prompt must be text"):
        graticule.generate(TABLE, 1, system_prompt=["Hello"])
    with pytest.raises(graticule.RecordError, match="reply_format"):
        graticule.score("", record("xml"))
