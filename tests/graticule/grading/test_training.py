"""What the reward functions ask beyond `score`, and the marks that they go by."""

import json

import pytest

import graticule
from graticule.grading import marks

TWELVE = json.dumps({"answer_gt": {"type": "integer", "value": 12}})
WORKING = "The top row has 5 and the bottom row has 7. "


def rewards(reply, **options):
    chat = [{"role": "assistant", "content": reply}]
    return {
        graticule.trl_reward(completions=[chat], ground_truth=[TWELVE], **options)[0],
        graticule.verl_reward("", reply, TWELVE, **options)["score"],
        graticule.easyr1_reward([{"response": reply, "ground_truth": TWELVE}], **options)[0][
            "overall"
        ],
    }


@pytest.mark.parametrize(
    "ending",
    [
        '{"answer": 12}', '\n```json\n{"answer": 12}\n```', "So there are $\\boxed{12}$ dots.",
        "<answer>12</answer>", "\nAnswer: 12", "\n**Final answer:** 12\nI hope that helps!",
        "\n#### 12", "</think>Answer: 12<eos>",
        "<|begin_of_box|>12<|end_of_box|>", "\\boxed{12}\nThe answer is 12.",
        "Final answer: 12", "\n## Answer\n\n12",
    ],
)  # fmt: skip
def test_a_marked_final_answer_is_rewarded(ending):
    assert rewards(WORKING + ending) == {1}


@pytest.mark.parametrize(
    "ending",
    [
        "So it is 12.", "So the answer is 12.", "\n\n12", "That makes **12**.",
        "The answer is 12. Now for the second picture, which", "\\boxed{11}. No, the answer is 12.",
        'I could reply {"answer": 12}. First I should count the rows again. The top row',
        "\nAnswer: 12. I will go over the rows again, and the first has",
        "\nAnswer: 12\n" + "Now I go through each of the dots once more. " * 12,
    ],
    ids=lambda ending: ending[:30],
)  # fmt: skip
def test_a_passing_remark_or_a_draft_earns_nothing_in_training(ending):
    assert rewards(WORKING + ending) == {0}


def test_prose_is_still_read_when_asked_for():
    reply = WORKING + "So the total is 12."
    assert rewards(reply, marked=False) == {graticule.score(reply, TWELVE)["reward"]} == {1}


def test_a_completion_of_unknown_shape_is_an_error_in_training():
    with pytest.raises(ValueError, match="no reply is known to have the keys"):
        graticule.trl_reward(completions=[{"tokens": [1]}], ground_truth=[TWELVE])


@pytest.mark.parametrize(
    ("reply", "reward"),
    [
        (WORKING + "So the answer is 12.", 0),
        (WORKING + "\nAnswer: 12", 0),
        (WORKING + "\\boxed{12}. I will count them once more.", 0),
        (WORKING + '{"answer": 12}', 1),
        ('{"answer": 12}\nThe top row has five, and the bottom row', 1),
        (WORKING + "</think>Here it is: \\boxed{12}. The top row has five, and the bottom row", 1),
    ],
)
def test_a_reply_stopped_for_length_needs_its_final_answer(reply, reward):
    served = {"choices": [{"message": {"content": reply}, "finish_reason": "length"}]}
    assert graticule.score(reply, TWELVE, finish_reason="length")["reward"] == reward
    assert graticule.score(served, TWELVE)["reward"] == reward
    assert graticule.score(reply, TWELVE, finish_reason="stop")["reward"] == 1


@pytest.fixture
def own_marks(monkeypatch):
    monkeypatch.setattr(marks, "_added", [])
    marks.known_marks.cache_clear()
    yield
    marks.known_marks.cache_clear()


MINE = ("«muse»The answer is 12.", "«muse»Answer: 11«/muse»(((12)))%stop%")


def test_marks_can_be_added(own_marks):
    assert [graticule.score(reply, TWELVE)["reward"] for reply in MINE] == [1, 0]
    graticule.add_marks(thinking=[("«MUSE»", "«/muse»")], answer=[("(((", ")))")], end=["%stop%"])
    assert [graticule.score(reply, TWELVE, marked=True)["reward"] for reply in MINE] == [0, 1]
    assert graticule.score(MINE[0], TWELVE)["reward"] == 0
    for wrong in ({"thinking": ["<a>", "</a>"]}, {"end": "<eos>"}, {"end": [""]}):
        with pytest.raises(ValueError, match=r"add_marks: .*must be"):
            graticule.add_marks(**wrong)


def test_marks_can_come_from_a_file(own_marks, monkeypatch, tmp_path):
    monkeypatch.setenv("GRATICULE_MARKS", str(file := tmp_path / "marks.toml"))
    file.write_text('thinkng = [["«muse»", "«/muse»"]]', "utf-8")
    with pytest.raises(ValueError, match=r"marks\.toml: 'thinkng' must be one of"):
        graticule.score("12", TWELVE)
    file.write_text('thinking = [["«muse»", "«/muse»"]]', "utf-8-sig")
    assert graticule.score(MINE[0], TWELVE)["reward"] == 0
