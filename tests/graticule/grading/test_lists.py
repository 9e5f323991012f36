import pytest

from graticule import RecordError, score

POINT, BITS = ("integer_list", [3, -2]), ("integer_list", [0, 1, 1, 0])
SOME, NO = ("label_set", ["A", "C"]), ("label_set", [])


def record(kind, value):
    return {"answer_gt": {"type": kind, "value": value}}


@pytest.mark.parametrize(
    ("truth", "reply", "right"),
    [
        (POINT, '{"answer": [3, -2]}', 1),
        (POINT, '{"answer": [3.0, -2.0]}', 1),
        (POINT, '{"answer": "(3, −2)"}', 1),
        (POINT, '{"answer": {"y": -2, "x": 3}}', 1),
        (POINT, '{"answer": [[3, -2]]}', 1),
        (POINT, "It is 3 across and 2 down.\nThe answer is (3,-2).", 1),
        (POINT, "So $\\boxed{(3, -2)}$", 1),
        (POINT, "Answer: x = 3, y = -2", 1),
        (POINT, "(3, -2)", 1),
        (POINT, "The answer is P = (3, -2).", 1),
        (POINT, '{"answer": [-2, 3]}', 0),
        (POINT, '{"answer": [3, -2.5]}', 0),
        (POINT, '{"answer": [3, -2, 0]}', 0),
        (POINT, '{"answer": [[3, -2], [2, 3]]}', 0),
        (POINT, '{"answer": [3, -2], "answer": [1, 1]}', 0),
        (POINT, "The answer is (3, -2) or (3, 2).", 0),
        (POINT, "The answer is (3, -2), (3, 2)", 0),
        (POINT, '{"answer": [3, -2', 0),
        (BITS, '{"answer": "0110"}', 1),
        (BITS, '{"answer": ["0", "1", "1", "0"]}', 1),
        (BITS, "Answer: 0 1 1 0", 1),
        (BITS, "Answer: 0, 1, 1 and 0.", 1),
        (BITS, "Answer: 01100", 0),
        (BITS, '{"answer": 110}', 0),
        (BITS, "Answer: 0110 or 1001", 0),
        (SOME, '{"answer": ["C", "a"]}', 1),
        (SOME, '{"answer": "A and C"}', 1),
        (SOME, "B is inside its band.\nThe answer is gauges A and C.", 1),
        (SOME, "Answer: A, C. A needle in the band does not count.", 1),
        (SOME, '{"answer": ["A"]}', 0),
        (SOME, '{"answer": ["A", "B", "C"]}', 0),
        (SOME, '{"answer": []}', 0),
        (SOME, "Answer: A or C", 0),
        (SOME, "Answer: A, C and maybe D", 0),
        (("label_set", ["A"]), '{"answer": ["A"]}', 1),
        (("label_set", ["A"]), "The answer is a matter of opinion.", 0),
        (NO, '{"answer": []}', 1),
        (NO, "Answer: none", 1),
        (NO, '{"answer": null}', 0),
        (NO, "", 0),
    ],
)
def test_a_list_is_right_only_whole(truth, reply, right):
    assert score(reply, record(*truth))["answer"] == right


def test_only_a_json_list_has_the_format():
    replies = ('{"answer": [3, -2]}', '{"answer": "3, -2"}', '{"answer": [3, true]}')
    assert [score(reply, record(*POINT))["format"] for reply in replies] == [1, 0, 0]


@pytest.mark.parametrize(
    "truth", [("integer_list", "01"), ("integer_list", [1.5]), ("label_set", ["AB"])]
)
def test_a_malformed_list_is_an_error(truth):
    with pytest.raises(RecordError, match=r"answer_gt\.value"):
        score("", record(*truth))


@pytest.mark.parametrize(
    ("form", "comma"),
    [
        ('{"answer": [%s]}', ",\n    "),
        ("\\boxed{[%s]}", ",\\ "),
        ("<answer>[\n  %s\n]</answer>", ",\n  "),
        ("<answer>\n%s\n</answer>", "\n"),
        ("Working.\n\nFinal answer: [%s]", ", "),
        ("So the answer is %s.", ", "),
        ("I read each in turn.\n%s", ", "),
    ],
)
@pytest.mark.parametrize("length", [4, 150])
def test_a_list_is_read_to_its_end_however_long(form, comma, length):
    true = [7 * i % 113 for i in range(length)]
    given = (true, [*true, 4], true[:-1], [*true[:-1], 999])
    replies = (form % comma.join(map(str, numbers)) for numbers in given)
    scores = [score(reply, record("integer_list", true))["answer"] for reply in replies]
    assert scores == [1, 0, 0, 0]
