"""A fuzz target for the reply parser. The tests run `check` too, under Hypothesis.

./run python -m pip install atheris
./run python -m tests.graticule.grading.fuzz -max_total_time=300
"""

import sys

PIECES = [
    *'{}[]()"\':,.*$?-/\n\\=|',
    " ", "\n\n", "answer", '"answer"', '{"answer": ', '"reading": ', '"annotation": ',
    '"unit": ', '"instrument_type": ', "Answer: ", "The answer is ", " is correct", "it's ",
    " or ", " and ", "not ", "wait, ", "maybe ", "<answer>", "</answer>", "<think>",
    "</think>", "\\boxed{", "\\text{", "\\frac{1}{0}", "```", "**", "A", "B", "b", "5", "-5",
    "1e99", "1,200", "23.4", " mm", "3:00", "NaN", "null", "five", "fİve", "ſix", "²", "½",
    "٥", "ß", "psi", "pressure gauge", "[1, 2, 3, 4]", "\\ud800", "\ud800", "\0",
    "If ", " is wrong", " fits", "Yes, ", "forty-", "half past ", " to ", " AND ", "~~", "n = ",
    "<|box_start|>", "<|box_end|>", " with ", '"value": ', "\\sqrt{", "√", "π", "^", "^{", "\\frac",
    "\\times", "×", "+", "0", "10^{49}", "∛", "#### ", "So ", "There are ", ". ", "<unused94>",
    "<channel|>", "[EOS]", " = ", "≈", "±", "\\$", "- ", "(B)", "option ", "⁻³",
    "RD", "right", "down", "→", "↓",
]  # fmt: skip

_OPTIONS = {"A": "22.4 mm", "B": "23.4 mm", "C": "A & B"}
_MARKED = {"prompt_mode": "answer_and_annotation", "image_size": [90, 90]}
_BOXES = {"type": "bbox_set", "value": [[1, 2, 3, 4]]}
_GAUGE = {"instrument_type": "pressure_gauge", "unit": "psi", "scale_max": 9, "division": 1}


def _records(kind, values, **more):
    return [{"answer_gt": {"type": kind, "value": value}, **more} for value in values]


# Within a group, the records differ only in what is true.
RIVALS = [
    _records("option_letter", "ABC", options=_OPTIONS, annotation_gt=_BOXES, **_MARKED),
    _records("integer", [5, -5], annotation_gt={"type": "point", "value": [1, 2]}, **_MARKED),
    _records("expression", ["5", "\\frac{\\sqrt{5}}{5}", "π"]),
    _records("label_set", [["A"], ["A", "B"], []]),
    _records("integer_list", [[5, -5], [1, 2, 3, 4]]),
    [
        {"answer_gt": {"type": "route", "value": moves, "board": f"32/10 0,0 {finish}"}}
        for moves, finish in (("RD", "1,1"), ("D", "1,0"))
    ],
    _records("string", ["five", "b"]),
    _records("time", ["3:00", "5:00"]),
    _records("instrument_reading", [_GAUGE | {"reading": 5}, _GAUGE | {"reading": 1}]),
]


def check(reply):
    from graticule import explain

    for group in RIVALS:
        explanations = [explain(reply, record) for record in group]
        assert sum(explanation.scores["answer"] for explanation in explanations) <= 1
        for record, explanation in zip(group, explanations, strict=True):
            if explain(reply, record, marked=True).scores["answer"]:
                assert explanation.scores["answer"]
            scores = explanation.scores
            assert all(type(value) is float and 0 <= value <= 1 for value in scores.values())
            assert scores["reward"] <= scores["answer"] and str(explanation)


def _from_bytes(data):
    """Bytes over 127 stand for whole pieces, so that the fuzzer soon finds the grammar."""
    check("".join(chr(b) if b < 128 else PIECES[b % len(PIECES)] for b in data))
    check(data.decode(errors="replace"))


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["graticule"]):
        import graticule.grading  # noqa: F401
    atheris.Setup(sys.argv, _from_bytes)
    atheris.Fuzz()
