"""Replies and the answers that they commit to. The expected values are model-labelled."""

import json
from pathlib import Path

import pytest

from graticule import explain, score

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("replies.jsonl").read_text("utf-8").splitlines()
]
LENGTHS = dict(
    zip("ABCDEF", ["22.4 mm", "23.4 mm", "23.7 mm", "22.7 mm", "23.1 mm", "22.1 mm"], strict=True)
)
EXPRESSIONS = {"W": "A & B", "X": "(A & B) | C", "Y": "!B", "Z": "A"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_replies_that_trip_graders(case):
    scores = score(case["reply"], case["record"])
    assert {name: scores[name] for name in case["expect"]} == pytest.approx(case["expect"])


def rewarded(reply, options=LENGTHS, kind="option_letter"):
    """The labels for which a reply would be rewarded."""
    records = {k: {"answer_gt": {"type": kind, "value": k}, "options": options} for k in options}
    return "".join(label for label, record in records.items() if score(reply, record)["reward"])


@pytest.mark.parametrize(
    "reply",
    [
        "B", "b", "(B)", "B.", "**B**", "B)", "[B]", "Option B", "Ｂ", "`B`", "$B$", "B<|im_end|>",
        "23.4 mm", "23.40mm", "23,4 millimetres",
        "B. 23.4 mm", "B (23.4 mm)", "23.4 mm (B)", "B: 23.4", "B. The zero is just past 23.",
        "B, because tick 4 lines up.",
        "B\n\nThe vernier zero is past 23 mm, and tick 4 lines up.",
        "Answer: B", "answer - b", "**Answer:** B", "**Answer: B**", "Answer:\nB",
        "## Final Answer\n\n**B**", "Final answer = B", "答 Answer：B",
        "The answer is (B).", "The answer is: **B) 23.4 mm**", "The answer is option B.",
        "the answer is b", "The answer is 23.4 mm.", 'The answer is "B".',
        "The answer to this question is B.", "The answer must be B.", "The correct option is B",
        "My final answer is B!", "I choose B.", "I'll go with option B.",
        "B is correct.", "Option B is the correct answer.", "So **B** is the answer.",
        "I think the answer is B.", "The answer is most likely B.",
        "It's B.", "Therefore, B.", "The caliper reads 23.4 mm, which is option B.",
        "The reading is 23 + 0.4 = 23.4 mm.", "This corresponds to **B**.",
        "Answer: The caliper reads 23.4 mm, so option B.",
        "The answer is B, not C.", "The answer is B, and C is too long.",
        "The answer is B. A is 22.4 mm, which is a millimetre short.",
        "The answer is B because A and C do not match.", "It is not A or C. The answer is B.",
        "Is it A or C? Neither.\nAnswer: B",
        "The answer is B. If the answer is A, tick 4 would be at 26.",
        "The answer is B. The answer is not C.", "Answer: B\nMisreading the zero gives 22.4 mm.",
        "Answer: B\n\nThe others:\nA) 22.4 mm\nC) 23.7 mm",
        "A) 22.4 mm\nB) 23.4 mm\nC) 23.7 mm\n\nAnswer: B",
        "Answer: B\nLet me know if you want more, or a diagram.",
        "The answer is B. This answer is based on tick 4.", "Answer: B (or 23.4 mm)",
        "Answer: B\nConfidence: high",
        "The answer is A. Wait, actually it's B.", "Answer: A\nSorry, I meant B.",
        "Answer: A\nCorrection: B", 'First I thought {"answer": "A"}, but the answer is B.',
        "\\boxed{A} is wrong. Final answer: B",
        '{"answer": "A"}\nOn reflection I change my answer to B.',
        "<answer>A</answer>\n<answer>B</answer>",
        "Answer: A or C. Looking again, the answer is B.",
        "\\boxed{B}", "$\\boxed{\\textbf{(B)}}$", "\\[ \\boxed{23.4\\,\\text{mm}} \\]",
        "\\boxed{\\text{Answer: B}}", "The answer is $\\boxed{B}$.", "Answer: \\(\\text{B}\\)",
        "<ANSWER> b </ANSWER>", '<answer>{"answer": "B"}</answer>', "<answer>\\boxed{B}</answer>",
        "<answer>The answer is B.</answer>", "<|begin_of_box|>B<|end_of_box|>",
        '{"answer": 23.4}', '{"Answer": "B"}', "{answer: B}", '{"answer": "B",}',
        "{“answer”: “B”}", '{"answer": ["B"]}', '{"result": {"answer": "B"}}',
        '{"final_answer": "Option B"}',
        '{"answer": "B" // tick 4\n}', '{"why": "the answer is A? no }", "answer": "B"}',
        '{"answer": "B", "why": "at first the answer is A"}',
        '{"why": "0.9" wide", "answer": "B"}',
        '{"answer": "B", "annotation": [1, 2, 3}', '{"answer": "\\u0042"}',
        'A set {1, 2 and a brace { here. {"answer": "B"}', 'It isn\'t {"a": "x. {"answer": "B"}',
        '{"answer": "B"}\n{"note": "A is close"}',
        '{"answer": "B"}\nThe format example was {"answer": "E"}', 'Answer: {"answer": "B"}',
        '[{"answer": "B"}]',
        "<think>A</think>B", "<thinking>The answer is A</thinking>\nB",
        "[THINK]Answer: A[/THINK]Answer: B", "Answer: B<think>or the answer is A</think>",
        "<|channel|>analysis<|message|>The answer is A<|end|><|channel|>final<|message|>B",
    ],
)  # fmt: skip
def test_these_commit_to_b(reply):
    assert rewarded(reply) == "B", explain(reply, CASES[0]["record"])


@pytest.mark.parametrize(
    "reply",
    [
        "A or B", "A, B", "A/B", "A B C D E F", "A\nB\nC\nD\nE\nF", "A) 22.4 mm\nB) 23.4 mm",
        "- A\n- B", "**A** or **B**", "B?", "A\nor\nB",
        "The answer is A or B.", "The answer is either A or B", "The answer is B (or C).",
        "The answer is B and C.", "Answer: A, B, C", "Answer: B/C", "Answer: A-F",
        "Answer: B | C",
        "The answer is B, or maybe C.", "The answer is B. Or C.",
        "The answer is B, but it could also be C.", "Answer: B\nAlternatively, C.",
        "The answer is B, though C is also possible.",
        "The answer is B if tick 4 lines up.", "The answer is 23.4 mm or 23.7 mm",
        "The answer is between A and B.", "Either A or B is correct.", "It's B or C.",
        "\\boxed{A} or \\boxed{B}", "\\boxed{A, B}", '{"answer": "A"} or {"answer": "B"}',
        '[{"answer": "A"}, {"answer": "B"}]', '{"answer": "A", "answer": "B"}',
        '{"answer": "B"} or C',
        '{"answer": "A", "B"}', '{"answer": "B, C"}', '{"answer": {"A": 0.5, "B": 0.5}}',
        '{"answer": null}', '{"answer": ""}', '{"answer": "not B"}', '{"answer": "G"}',
        "The answer is not B.", "I don't think the answer is B.", "Is the answer B?",
        "If the answer is B, tick 4 lines up.", "B is incorrect.", "Neither A nor B is correct.",
        "One might think the answer is B.",
        "The answer is B. Wait, that's wrong.", "Answer: B\nActually I can't tell.",
        '{"answer": "B"}\nFinal answer: unknown', "Answer: B\nNo, the answer is not B.",
        '{"answer": "B"} The answer is A or C.',
        '{"answer": "B"', '{"answer": "B", "annotation": [1, 2', "<answer>B", "\\boxed{B",
        '{"answer": "B"} Hmm: {"answer": "', '{"answer": "B"} Hmm: {"ans',
        "Answer: B\nFinal answer:", "The answer is B because the",
        "<think>The answer is B</think>", "Answer: B<think>hmm", "The answer is B</think>",
        "Answer: A caliper has two scales.", "The answer is a length.", "I cannot see a picture.",
        "Plan B is to guess.", "Answer: Both",
        "B (22.7 mm)", "Answer: B) 29.9 mm", "23.4 cm", "23.45 mm", "123.4 mm",
        "Answer: 23.4 furlongs", "Answer: 23.4 mm (C)",
    ],
)  # fmt: skip
def test_these_commit_to_nothing(reply):
    assert rewarded(reply) == "", explain(reply, CASES[0]["record"])


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("A&B", "W"), ("The answer is (A & B) | C.", "X"), ("Answer: A", "Z"),
        ("Answer: Y: !B", "Y"), ("x", "X"), ("Expression W is correct.", "W"),
        ("Answer: A & B & C", ""), ("Answer: A | B", ""), ("Answer: W) !B", ""),
        ("A is 1 in four rows.", ""), ("Answer: W X", ""),
    ],
)  # fmt: skip
def test_expressions_as_options(reply, label):
    assert rewarded(reply, EXPRESSIONS, "string") == label


def passes(reply, kind, value, **more):
    return bool(score(reply, {"answer_gt": {"type": kind, "value": value, **more}})["answer"])


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("5", 5), ('{"answer": 5.0}', 5), ('{"answer": "+5"}', 5), ("Answer: five", 5),
        ("The answer is −5.", -5), ("Answer: 1,200", 1200), ("Answer: 1 200", 1200),
        ("The answer is 5 dots.", 5), ("There are 5 in total.", 5),
        ("The answer is 2 + 3 = 5.", 5), ("Answer: 0", 0),
        ("The answer is 5, since 2 rows hold 3 more.", 5),
        ("1. Count the top: 2\n2. Count the rest: 3\n\n5", 5),
        ("Answer: 12345678901234567891", 12345678901234567891), ("Answer: fourteen", 14),
    ],
)  # fmt: skip
def test_integers(reply, value):
    assert passes(reply, "integer", value)
    assert not any(passes(reply, "integer", other) for other in (value + 1, value - 1, 2, 4))


@pytest.mark.parametrize(
    "reply",
    [
        "15", "5.5", "0.5", "5e3", "5²", "5%", "5k", "5 thousand", "5:30", "5/6", "5-6", "4 to 5",
        "5 or 6", "5 or more", "5, 6", "5+", "5 + 1", "at least 5", "<5", "-5", "5,000", "5th",
        "1e999", "9" * 5000,
    ],
    ids=lambda reply: reply[:12],
)  # fmt: skip
def test_these_are_not_five(reply):
    for wrapped in (reply, f"The answer is {reply}.", json.dumps({"answer": reply})):
        assert not passes(wrapped, "integer", 5)


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ("0.4", True), ("0.2 mm", True), ("about 0,3 Millimetres", True), ("3/10", True),
        ("\\frac{1}{4}", True), ("¼ mm", True), ("0.3 ± 0.05 mm", True), ("3e-1", True),
        ("0.41", False), ("0.3 cm", False), ("0.3 parsecs", False), ("0.2-0.4 mm", False),
        ('{"answer": 0.3, "unit": "in"}', False), ("0.4000000000000000001", False),
    ],
)  # fmt: skip
def test_numbers_have_inclusive_decimal_edges_and_units(reply, right):
    assert passes(f"Answer: {reply}", "number", 0.3, tolerance=0.1, unit="mm") == right


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ("3:00", True), ("15:01", True), ("It is 2:59 p.m.", True), ("\\boxed{03:00}", True),
        ("Answer: 3 o'clock", True), ("3:01:40", True),
        ("3:02", False), ("3", False), ("27:00", False), ("2:60", False), ("3:00 or 12:15", False),
    ],
)  # fmt: skip
def test_times(reply, right):
    assert passes(reply, "time", "3:00", tolerance=1) == right


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        ("Counter  Clockwise.", True), ('The answer is "counter clockwise".', True),
        ("Answer: counter clockwise\nHope that helps!", True),
        ("It turns back.\n\n**counter clockwise**", True),
        ("clockwise", False), ("Answer: not counter clockwise", False),
        ("Answer: counter clockwise or clockwise", False),
    ],
)  # fmt: skip
def test_strings(reply, right):
    assert passes(reply, "string", "counter clockwise") == right
