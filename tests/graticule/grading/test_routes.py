"""Routes are played on their board.

+---+---+---+
| S         |
+   +---+   +
|         F |
+---+---+---+
"""

import json

import pytest

from graticule import Answer, RecordError, explain, score
from graticule.grading.rewards import easyr1_reward, ground_truth, trl_reward, verl_reward

BOARD = "312/110 0,0 1,2"
RECORD = {"answer_gt": Answer("route", "RRD", board=BOARD).as_json()}
SPELLINGS = [
    *("RRD", "DRR", "RLRRD", "rrd", "R, R, D", "R R D", "R-R-D", "RR D", "[R, R, D]", "(R,R,D)"),
    *("right, right, down", "Right, then right and then down", "east east south", "R\nR\nD"),
    *("→→↓", "→, →, ↓", "➡️➡️⬇️", "R → R → D", "down -> right -> right", "**RRD**"),
    *("R2 D1", "R2D1", "2R 1D", "D 2R", "R×2, D", "right 2, down 1", "2 steps right, 1 down"),
    *("go right twice, then down", "RRD (3 moves)", "RRD (right, right, down)"),
    *(r"\rightarrow\rightarrow\downarrow", r"\text{R}, \text{R}, \text{D}", r"R \to R \to D"),
]
WORTHLESS = [
    *("RDR", "URRDD", "RRDR", "RR", "R", "RRDL", "R3 D1", "RRXD", "RR?D", "RRD?", "R, R, …, D"),
    *("RRD or DRR", "RRD or RDR", "RDR or RRD", "RRD / DRR", "RRD, DRR", "R, R, D or L", "RR(D|U)"),
    *(
        "right, right, down, or maybe down, right, right",
        "→→↓ or ↓→→",
        "not RRD",
        "RL" * 200 + "RRD",
    ),
]


def marked(said):
    return [f"Answer: {said}", f"<answer>{said}</answer>", f"So $\\boxed{{{said}}}$"]


@pytest.mark.parametrize("said", SPELLINGS)
def test_any_route_that_arrives_is_right_however_it_is_spelt(said):
    assert [score(reply, RECORD, marked=True)["reward"] for reply in marked(said)] == [1, 1, 1]


@pytest.mark.parametrize("said", WORTHLESS)
def test_a_wall_a_wrong_end_or_a_hedge_earns_nothing(said):
    replies = [*marked(said), json.dumps({"answer": said}), f"The route is {said}."]
    assert not any(score(reply, RECORD)["reward"] for reply in replies)


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ('{"answer": ["R", "R", "D"]}', 1),
        ("{'answer': ['down', 'right', 'right']}", 1),
        (json.dumps({"answer": ["→", "→", "↓"]}), 1),
        (json.dumps({"answer": ["R", "R", "D"], "left": 0}, indent=2), 1),
        ('{"answer": "RRD", "d": 1}', 1),
        ("I'd skip the 3rd row. The route is right, right, down.", 1),
        ("Answer:\n1. Right\n2. Right\n3. Down", 1),
        ("Answer: RDR. Wait, that hits a wall.\nAnswer: RRD\n\nThat is the right route.", 1),
        ('{"answer": ["RRD", "DRR"]}', 0),
        ('{"answer": [["R", "R", "D"], ["D", "R", "R"]]}', 0),
        ('{"answer": ["R", "R", "D", "X"]}', 0),
        ('{"answer": ["R", "R", "D"', 0),
        ('{"answer": []}', 0),
        ("Answer: RRD. Alternatively, DRR.", 0),
        (f"Answer: {BOARD}", 0),
    ],
)
def test_whole_replies(reply, right):
    assert score(reply, RECORD)["reward"] == right


def test_a_long_route_in_words_is_read_to_its_end():
    words = ["right", "left"] * 100 + ["right", "right", "down"]
    for said, right in ((words, 1), (words[:-1], 0), ([*words, "or", *words[1:]], 0)):
        replies = [*marked(", ".join(said)), json.dumps({"answer": said})]
        assert [score(reply, RECORD)["reward"] for reply in replies] == [right] * 4


def test_the_reason_names_the_move_that_fails():
    assert "move 2 goes through a wall" in explain("Answer: RDR", RECORD).reason
    assert "does not end at the finish" in explain("Answer: RR", RECORD).reason


def test_the_ground_truth_alone_serves_every_trainer():
    truth, replies = ground_truth(RECORD), ['{"answer": "DRR"}', '{"answer": "RDR"}']
    assert trl_reward(completions=replies, ground_truth=[truth] * 2) == [1, 0]
    assert [verl_reward("", reply, truth)["score"] for reply in replies] == [1, 0]
    batch = easyr1_reward([{"response": reply, "ground_truth": truth} for reply in replies])
    assert [(scores["overall"], scores["format"]) for scores in batch] == [(1, 1), (0, 1)]


@pytest.mark.parametrize(
    ("moves", "board"),
    [("RRD", None), ("RRD", "312/110"), ("RDR", BOARD), ("rrd", BOARD), ("R", "1 0,0 0,1")],
)
def test_a_malformed_truth_is_an_error(moves, board):
    with pytest.raises(RecordError):
        score("RRD", {"answer_gt": {"type": "route", "value": moves, "board": board}})


@pytest.mark.parametrize(
    ("kind", "board"), [("route", None), ("route", "312/110"), ("string", BOARD)]
)
def test_a_route_has_a_board_and_no_other_answer_does(kind, board):
    with pytest.raises(ValueError, match="board"):
        Answer(kind, "RRD", board=board)


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ('{"answer": "d1h5"}', True),
        ('{"answer": "Qd1-h5#"}', True),
        ("The answer is D1 to H5.", True),
        ("Answer: d1xh5+", True),
        ("\\boxed{d1h5}", True),
        ('{"answer": "h5d1"}', False),
        ('{"answer": "d1h55"}', False),
        ('{"answer": "d1h5 or d1h4"}', False),
        ('{"answer": "d1h5 d1h4"}', False),
    ],
)
def test_a_chess_move_is_read_by_its_squares(reply, right):
    assert score(reply, {"answer_gt": {"type": "move", "value": "d1h5"}})["answer"] == right
