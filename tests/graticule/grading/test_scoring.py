import json
import sys
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graticule
from graticule import RecordError, explain, score
from graticule.grading.matching import best_total
from tests.graticule.grading.fuzz import PIECES, check

LETTER = {"answer_gt": {"type": "option_letter", "value": "B"}}
BOX, FAR = [100, 200, 300, 400], [700, 0, 800, 50]


def marked(kind, value, size=(800, 600), **more):
    annotation = {"type": kind, "value": value}
    return LETTER | {
        "prompt_mode": "answer_and_annotation",
        "image_size": size,
        "annotation_gt": annotation,
        **more,
    }


def reply(annotation):
    return json.dumps({"answer": "B", "annotation": annotation})


# An 800×600 image has a diagonal of 1000, so a point's score halves at 35 px.
@pytest.mark.parametrize(
    ("kind", "true", "said", "expected", "well_formed"),
    [
        ("bbox", BOX, [200, 200, 400, 400], 1 / 3, 1),
        ("bbox", BOX, [0, 0, 800, 600], 1 / 12, 1),
        ("bbox", BOX, [300, 400, 100, 200], 0, 0),
        ("bbox", BOX, [BOX, FAR], 0, 0),
        ("bbox", BOX, [100, 200, 300], 0, 0),
        ("bbox", BOX, [100, 200, 300, float("inf")], 0, 0),
        ("bbox", BOX, [0.125, 1 / 3, 0.375, 2 / 3], 0, 1),
        ("bbox", BOX, {"bbox_2d": BOX, "label": "B"}, 1, 0),
        ("bbox", BOX, "[100, 200, 300, 400]", 1, 0),
        ("bbox", BOX, [[100, 200], [300, 400]], 1, 0),
        ("bbox", BOX, None, 0, 0),
        ("point", [100, 100], [121, 128], 0.5, 1),
        ("point", [100, 100], {"x": 170, "y": 100}, 1 / 16, 0),
        ("point", [100, 100], [True, 100], 0, 0),
        ("segment", [[0, 0], [200, 0]], [[200, 35], [0, 5]], 0.5, 1),
        ("bbox_set", [BOX, FAR], [FAR, BOX], 1, 1),
        ("bbox_set", [BOX, FAR], [BOX], 0.5, 1),
        ("bbox_set", [BOX, FAR], BOX, 0.5, 0),
        ("bbox_set", [BOX], [BOX, BOX, BOX, "x"], 0.25, 0),
        ("bbox_set", [BOX], [BOX] * 1001, 0, 1),
        ("bbox_set", [], [], 1, 1),
        ("bbox_set", [], [BOX], 0, 1),
        ("point_set", [[0, 0], [35, 0]], [[35, 0], [70, 0]], (1 + 1 / 16) / 2, 1),
        ("segment_set", [[[0, 0], [200, 0]]], [[200, 0], [0, 0]], 1, 0),
        ("bbox_sequence", [BOX, FAR], [FAR, BOX], 0, 1),
        ("point_sequence", [[0, 0], [300, 0]], [[0, 0], [335, 0], [9, 9]], 0.5, 1),
        ("bbox_map", {"Tip": BOX, "hub": FAR}, {"hub": FAR, "Tip": BOX, "x": BOX}, 2 / 3, 1),
        ("point_map", {"tip": [0, 0], "hub": [300, 0]}, {"tip": [300, 0], "hub": [0, 0]}, 0, 1),
    ],
)
def test_annotations(kind, true, said, expected, well_formed):
    scores = score(reply(said), marked(kind, true))
    reward = 0.5 + expected / 2
    assert scores == pytest.approx(
        {"reward": reward, "answer": 1, "annotation": expected, "format": well_formed}
    )


@pytest.mark.parametrize(("size", "half_life"), [((100, 100), 20), ((8000, 6000), 80)])
def test_a_points_reach_is_clamped(size, half_life):
    assert score(reply([half_life, 0]), marked("point", [0, 0], size))["annotation"] == 0.5


def test_the_frame_is_declared_and_never_guessed():
    boxes = {
        "pixels": [80, 300, 400, 450],
        "norm1000": [100, 500, 500, 750],
        "norm1000_yx": [500, 100, 750, 500],
    }
    for frame in boxes:
        for other, box in boxes.items():
            in_record = score(reply(box), marked("bbox", boxes["pixels"], coordinate_frame=frame))
            assert in_record == score(reply(box), marked("bbox", boxes["pixels"]), frame=frame)
            assert (
                (in_record["annotation"] > 0.2)
                == (in_record["annotation"] == 1)
                == (frame == other)
            )


def test_an_annotation_goes_with_the_last_answer():
    record = marked("bbox", BOX)
    assert score(f"Answer: B\nBounding box: {tuple(BOX)}", record)["reward"] == 1
    assert score(reply(BOX) + '\nNo: {"answer": "B"}', record)["annotation"] == 0
    assert score(reply(FAR) + "\nBetter:\n" + reply(BOX), record)["annotation"] == 1


def test_weights():
    half, record = reply([100, 200, 200, 400]), marked("bbox", BOX)
    assert score(half, record, annotation_weight=0.2)["reward"] == pytest.approx(0.9)
    assert score(half, record, format_weight=0.2)["reward"] == pytest.approx(0.8)
    assert score("B", LETTER, format_weight=0.2)["reward"] == pytest.approx(0.8)
    assert score(half, record | {"prompt_mode": "answer_only"})["reward"] == 1
    with pytest.raises(ValueError, match="weights"):
        score(half, record, format_weight=2)


@given(
    st.integers(1, 5).flatmap(
        lambda n: st.lists(
            st.lists(st.integers(0, 9), min_size=n, max_size=n), min_size=1, max_size=5
        )
    )
)
def test_matching_is_the_best_one(table):
    size = max(len(table), len(table[0]))
    square = [[*row, *[0] * size] for row in table] + [[0] * size] * size
    sums = (sum(square[i][j] for i, j in enumerate(order)) for order in permutations(range(size)))
    assert best_total(table) == max(sums)


@given(
    st.sampled_from(graticule.task_ids()),
    st.integers(0, 10**6),
    st.sampled_from(["pixels", "norm1000", "norm1000_yx"]),
)
def test_only_the_true_answer_of_a_generated_item_scores(task, seed, frame):
    item = graticule.generate(task, seed, mode="answer_and_annotation", frame=frame)
    record = item.record()
    assert ("0 to 1000" in record["prompt"]) == (frame != "pixels")
    assert (" y first." in record["prompt"]) == (frame == "norm1000_yx")
    points = np.reshape(true := record["annotation_gt"]["value"], (-1, 2))
    if frame != "pixels":
        points = 1000 * points / record["image_size"]
    box = points[:, :: -1 if frame == "norm1000_yx" else 1].reshape(np.shape(true)).tolist()
    for label, text in (record["options"] or {}).items():
        right = label == record["answer_gt"]["value"]
        unique = [*record["options"].values()].count(text) == 1  # pictures may be described alike
        for said in (label, f"{label}) {text}", *[text] * unique):
            answer = json.dumps({"answer": said, "annotation": box})
            assert score(answer, json.dumps(record))["reward"] == pytest.approx(float(right))
            assert score(answer, item.trace()["verifier_payload"])["answer"] == right
    assert score(record["prompt"], record)["reward"] == 0
    if record["answer_gt"]["type"] == "instrument_reading":
        reply = json.dumps(record["answer_gt"]["value"] | {"annotation": box})
        assert score(reply, record)["reward"] == pytest.approx(1)


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_reply_raises_or_wins_twice(text):
    check(text)


@given(st.lists(st.sampled_from([p for p in PIECES if "think" not in p]), max_size=10).map("".join))
def test_thinking_changes_nothing(text):
    for ending in ('{"answer": "B"}', "Answer: C"):
        assert score(f"<think>{text}</think>{ending}", LETTER) == score(ending, LETTER)


def test_replies_need_not_be_strings():
    parts = [{"type": "thinking", "text": "Answer: C"}, {"type": "text", "text": "B"}]
    chat = [{"role": "assistant", "content": "C"}, {"role": "assistant", "content": parts}]
    assert [
        score(r, LETTER)["reward"]
        for r in (chat, b"B", None, 3.5, [{"role": "user", "content": "B"}])
    ] == [1, 1, 0, 0, 0]


def test_a_long_reply_is_read_at_its_end():
    for junk in ("{", "<answer>", "\\boxed{", '{"answer":', "[", "word "):
        assert (
            score(junk * (10**6 // len(junk)) + '\n{"answer": "C"}\n{"answer": "B"}', LETTER)[
                "reward"
            ]
            == 1
        )


def test_explanations():
    found = explain("Answer: (c)", LETTER)
    assert (found.answer, found.form, found.scores["reward"]) == ("C", "label", 0)
    assert "the right option is B" in str(found)
    assert "hedged" in explain("Answer: B or C", LETTER).reason
    assert "cut off" in explain('{"answer": "B', LETTER).reason


@pytest.mark.parametrize(
    ("record", "field"),
    [
        (None, "the record"),
        ("{", "the record"),
        ({}, "answer_gt"),
        ({"answer_gt": {"type": "colour", "value": "red"}}, "answer_gt.type"),
        ({"answer_gt": {"type": "string"}}, "answer_gt.value"),
        ({"answer_gt": {"type": "integer", "value": 1.5}}, "answer_gt.value"),
        ({"answer_gt": {"type": "number", "value": "NaN"}}, "answer_gt.value"),
        ({"answer_gt": {"type": "number", "value": 1, "tolerance": -1}}, "answer_gt.tolerance"),
        ({"answer_gt": {"type": "time", "value": "25:00"}}, "answer_gt.value"),
        (LETTER | {"options": {"W": "1"}}, "answer_gt.value"),
        (LETTER | {"options": ["A", "B"]}, "options"),
        (LETTER | {"format_version": 3}, "format_version"),
        (LETTER | {"prompt_mode": "both"}, "prompt_mode"),
        (LETTER | {"prompt_mode": "answer_and_annotation"}, "annotation_gt"),
        (marked("circle", BOX), "annotation_gt.type"),
        (marked("bbox", [1, 2, 3]), "annotation_gt.value"),
        (marked("point", [1, 2], size=None), "image_size"),
        (marked("bbox", BOX, coordinate_frame="percent"), "coordinate_frame"),
    ],
)
def test_a_malformed_record_is_an_error(record, field):
    with pytest.raises(RecordError) as error:
        score("", record)
    assert error.value.field == field


def test_grading_loads_nothing_heavy_and_minds_no_users_module(run, tmp_path):
    (tmp_path / "tasks.py").write_text("")
    script = f"import graticule, sys; print(graticule.score('B', {LETTER})['reward'], *sys.modules)"
    reward, *loaded = run("-c", script, program=[sys.executable]).stdout.split()
    assert reward == "1.0" and not {"cairo", "scenes", "numpy", "PIL", "click"} & set(loaded)


@pytest.mark.parametrize(
    ("answer", "right", "formed"), [("3/7", 1, 1), ("-1 2/7", 0, 1), ("0.43", 1, 0), ("3/0", 0, 0)]
)
def test_a_fraction_in_quotes_is_well_formed(answer, right, formed):
    record = {"answer_gt": {"type": "number", "value": 0.4286, "tolerance": 0.005}}
    scores = score(json.dumps({"answer": answer}), record)
    assert (scores["answer"], scores["format"]) == (right, formed)


def test_right_can_be_a_side_as_well_as_a_verdict():
    side = {"answer_gt": {"type": "string", "value": "right"}}
    assert score("So the answer is right.", side)["answer"] == 1
    assert score("So the answer is left.", side)["answer"] == 0
    assert score("Answer: B\nI checked, and the answer is right.", LETTER)["answer"] == 1
