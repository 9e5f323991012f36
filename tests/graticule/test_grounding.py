"""Questions that point to, box or describe what a scene holds."""

import json

import pytest

import graticule
from graticule.instance.request import FRAMES, GROUNDINGS, REPLY_FORMATS
from tests.effort import some_tasks

DICE, BARS = "task_math__dice__total", "task_charts__bar_chart__value"


@pytest.mark.parametrize(("number", "task"), [*enumerate(some_tasks())])
def test_every_scene_has_questions_whose_solutions_score(number, task):
    for turn, grounding in enumerate(GROUNDINGS, number):
        asking = {"reply_format": REPLY_FORMATS[turn % 3], "frame": FRAMES[turn // 3 % 3]}
        item = graticule.generate(task, 1, level=1 + number % 4, grounding=grounding, **asking)
        record = json.loads(json.dumps(item.record()))
        scores = graticule.score(item.solution()["reply"], graticule.ground_truth(record))
        assert scores == dict.fromkeys(("reward", "answer", "annotation", "format"), 1), record
        assert (record["task"], record["query_id"]) == (task, grounding)


def test_words_of_order_pick_the_die_that_lies_there():
    rules = {
        "leftmost": (0, min),
        "rightmost": (0, max),
        "topmost": (1, min),
        "bottommost": (1, max),
    }
    met = set()
    for seed in range(40):
        item = graticule.generate(DICE, seed, level=1, grounding="box")
        record, dice = item.record(), [die.bbox for die in item.scene.select("**/die[*]")]
        boxes = record["annotation_gt"]["value"]
        for word, (axis, end) in rules.items():
            if f"the {word} die" in record["prompt"]:
                assert boxes == [pytest.approx(end(dice, key=lambda box: box[axis]), abs=1e-3)]
                met.add(word)
        if "every die" in record["prompt"]:
            assert len(boxes) == len(dice)
            met.add("every")
    assert len(met) >= 3 and "every" in met


@pytest.mark.parametrize("look", ["clean", "photo"])
def test_a_description_has_every_bar_and_the_printed_text(look):
    item = graticule.generate(BARS, 2, level=1, look=look, grounding="describe")
    labels = [place["label"] for place in item.record()["answer_gt"]["value"]]
    bars, numerals = (item.scene.select(f"**/{name}[*]") for name in ("bar", "numeral"))
    printed = {node.text for numeral in numerals for _, node in numeral.leaves()}
    assert labels.count("bar") == len(bars) and printed <= set(labels)
    assert item.solution()["reply"].startswith(f"It holds {len(bars)} bars and ")


def truth(shape, **more):
    places = [{"label": "bar", "bbox": [0, 0, 10, 100]}, {"label": "7", "bbox": [20, 0, 30, 10]}]
    shapes = [[5, 50], [25, 5]] if shape == "point" else [place["bbox"] for place in places]
    return {
        "answer_gt": {"type": "places", "value": places, **more},
        "annotation_gt": {"type": f"{shape}_set", "value": shapes},
        "image_size": [200, 200],
    }


@pytest.mark.parametrize(
    ("reply", "reward"),
    [
        ('{"answer": [[25, 5], [1, 99]]}', 1),
        ('```json\n[\n {"point_2d": [25, 5]},\n {"point_2d": [5, 5]}\n]\n```', 1),
        ('{"answer": [[5, 50], [5, 60]]}', 1 / 2),
        ('{"answer": [[5, 50], [25, 5], [90, 90], [80, 80]]}', 2 / 4),
        ('{"answer": [[11, 50]]}', 0),
        ('{"answer": [[5, 50], [25, 5]', 0),
        ('<think>{"answer": [[5, 50], [25, 5]]}', 0),
        ('{"answer": [[5, 50], [25, 5]]} or {"answer": []}', 0),
        ("[" * 100_000, 0),
    ],
    ids=range(9),
)
def test_a_point_is_right_anywhere_in_its_box_and_spare_ones_cost(reply, reward):
    scores = graticule.score(reply, truth("point"))
    assert (scores["reward"], scores["answer"]) == (reward, reward == 1)


def test_a_description_needs_its_labels_and_may_add_what_is_ignored():
    record = truth("bbox", labelled=True, ignored=[{"label": "", "bbox": [50, 50, 60, 60]}])

    def reward(*places):
        listed = [{"label": label, "bbox_2d": box} for label, box in places]
        return graticule.score(json.dumps({"answer": listed}), record)["reward"]

    bar, seven = ("Bar", [0, 0, 10, 100]), ("7", [20, 0, 30, 10])
    assert reward(bar, seven) == reward(seven, bar, ("tiny", [50, 50, 60, 60])) == 1
    assert reward(bar, ("1", seven[1])) == 0.5
    assert reward(("bar", [0, 0, 10, 50]), seven) == 0.75


def test_a_mixture_takes_a_share_of_them_and_they_are_no_tasks(run, tmp_path):
    run("generate", BARS, "-n", 12, "-o", "data", "-j", 1, "--grounding", "none,point,describe")
    run("verify", "data", "--replay", "-j", 1)
    run("export", "data", "--to", "sft", "-o", "sft", "-j", 1)
    records = [example.record for example in graticule.load(tmp_path / "data")]
    assert {record["query_id"] for record in records} == {"single", "point", "describe"}
    assert all(graticule.score(record["solution"], record)["reward"] == 1 for record in records)
    solutions = {record["prompt"]: record["solution"] for record in records}
    figures = graticule.evaluate(
        tmp_path / "data",
        model="key",
        ask=lambda chats: [solutions[chat[-1]["content"][-1]["text"]] for chat in chats],
        concurrency=12,
        output=tmp_path / "run",
    )
    assert figures["overall"]["accuracy"]["value"] == 1
    with pytest.raises(ValueError, match="neither zooms nor twins"):
        graticule.stream(BARS, grounding="box", zooms=1)
