"""Replies in the styles of real models. They are model-written and model-labelled.

In styles.txt, "@ QUESTION ANSWER" heads the replies that commit to that answer, or with "-" to none
that can score. After "ANSWER?", the wording may go unrewarded. Each reply takes one line, with ⏎
for its line breaks.
"""

from pathlib import Path

import pytest

from graticule import explain, score
from tests.graticule.grading.test_replies import EXPRESSIONS, LENGTHS

GAUGE = {"instrument_type": "pressure_gauge", "unit": "psi", "scale_max": 100}
CARDS = {"W": "((A · B′) + (B ⊕ C))′", "X": "(A′ + C) · B", "Y": "A + (B · C′)", "Z": "A ⊕ C"}
MARKED = {
    "prompt_mode": "answer_and_annotation",
    "annotation_gt": {"type": "bbox", "value": [100, 500, 300, 560]},
}


def records(kind, values, beside=None, **more):
    return {v: {"answer_gt": {"type": kind, "value": v, **(beside or {})}, **more} for v in values}


QUESTIONS = {
    "caliper": records("option_letter", LENGTHS, options=LENGTHS),
    "box": records("option_letter", LENGTHS, options=LENGTHS, **MARKED),
    "table": records("string", EXPRESSIONS, options=EXPRESSIONS),
    "cards": records("string", CARDS, options=CARDS),
    "integer": records("integer", map(str, [*range(15), 40, 42])),
    "number": records("number", ["1", "2.5", "3", "25"], {"unit": "cm"}),
    "time": records("time", ["3:45", "3:50", "9:18", "4:00"]),
    "string": records("string", ["red", "green", "blue"]),
    "gauge": {
        str(n): {"answer_gt": {"type": "instrument_reading", "value": GAUGE | {"reading": n}}}
        for n in (0, 62, 100)
    },
}


def cases():
    for line in Path(__file__).with_name("styles.txt").read_text("utf-8").splitlines():
        if line.startswith("@ "):
            _, question, answer = line.split()
        else:
            yield question, answer, line.replace("⏎", "\n")


@pytest.mark.parametrize(("question", "answer", "reply"), list(cases()))
def test_only_the_committed_answer_is_rewarded(question, answer, reply):
    rivals = QUESTIONS[question]
    rewards = {true: r for true, record in rivals.items() if (r := score(reply, record)["reward"])}
    why = explain(reply, next(iter(rivals.values())))
    assert rewards == {answer.rstrip("?"): 1} or (not rewards and answer[-1] in "-?"), why
