"""Values in many spellings match themselves, and not their neighbours, negatives or parts."""

import json
import math
import random
from fractions import Fraction
from typing import NamedTuple

import pytest

from graticule import Answer, RecordError, score
from tests.effort import LONG

VULGAR = {(1, 2): "½", (1, 4): "¼", (3, 4): "¾", (2, 3): "⅔", (3, 8): "⅜"}
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
WRAPPERS = (
    lambda said: json.dumps({"answer": said}),
    lambda said: f"First 3, then 8.\n\\boxed{{{said}}}",
    lambda said: f"<answer> ${said}$ </answer>",
    lambda said: f"**Answer:** {said}",
    lambda said: f"That took 2 steps.\n#### {said}",
    lambda said: f"So the answer is \\({said}\\).",
    lambda said: f"One side is 101. Therefore, the length of the other is {said}.",
)


class Term(NamedTuple):
    """whole + over/under × √root × π^pi"""

    over: int
    under: int = 1
    root: int = 1
    pi: int = 0
    whole: int = 0

    def __float__(self):
        return self.whole + self.over / self.under * math.sqrt(self.root) * math.pi**self.pi

    @property
    def record(self):
        written = f"{self.whole}+({self.over}/{self.under})*{self.root}^(1/2)*pi^{self.pi}"
        return {"answer_gt": {"type": "expression", "value": written}}

    def spelled(self, rng):
        size, under, root = abs(self.over), self.under, self.root
        form = rng.choice(["LaTeX", "Unicode", "plain"])
        if root > 1 and rng.random() < 0.3:
            size, root = 1, root * size**2
        elif rng.random() < 0.2:
            size, under = 2 * size, 2 * under
        roots = {"LaTeX": ["\\sqrt{%d}", "\\sqrt { %d }"], "Unicode": ["√%d", "√(%d)"]}
        factors = [rng.choice(roots.get(form, ["sqrt(%d)"])) % root] * (root > 1)
        factors += [{"LaTeX": "\\pi", "Unicode": "π", "plain": "pi"}[form]] * self.pi
        times = {"LaTeX": ["", " ", "\\cdot ", " \\times ", "\\,"], "Unicode": ["", "×", "·"]}
        top = rng.choice(times.get(form, ["*", " * "])).join(
            [str(size)] * (size > 1 or not factors) + factors
        )
        if under > 1 and form == "LaTeX":
            shorthand = len(top) == 1 and under < 10 and rng.random() < 0.5
            top = f"\\frac{top}{under}" if shorthand else f"\\dfrac{{{top}}}{{{under}}}"
        elif under > 1:
            vulgar = form == "Unicode" and not factors and VULGAR.get((size, under))
            top = vulgar or top + rng.choice(["/", " / "]) + str(under)
        sign = "+" if self.over > 0 else "−" if form == "Unicode" else "-"
        return f"{self.whole} {sign} {top}" if self.whole else sign.strip("+") + top

    def others(self):
        yield self._replace(over=-self.over, whole=-self.whole)
        for name in ("over", "under", "root", "pi", "whole"):
            yield self._replace(**{name: getattr(self, name) + 1})
        yield from map(Term, (self.over, abs(self.over), self.under, self.root, self.whole))
        yield Term(self.over, self.under)
        yield self._replace(whole=0)


def drawn(rng):
    over, under = rng.choice([-1, 1]) * rng.randint(1, 12), rng.choice([1, 1, 2, 3, 4, 8, 11])
    root, pi = rng.choice([1, 1, 2, 3, 5, 6]), rng.choice([0, 0, 1])
    return Term(over, under, root, pi, rng.choice([0, 0, 0, 2, -7]))


@pytest.mark.parametrize("seed", range(200 if LONG else 8))
def test_an_expression_matches_only_its_own_value(seed):
    rng = random.Random(seed)
    for _ in range(25):
        term = drawn(rng)
        reply = rng.choice(WRAPPERS)(term.spelled(rng))
        assert score(reply, term.record)["reward"] == 1, reply
        for other in term.others():
            if not math.isclose(float(other), float(term)):
                assert score(reply, other.record)["reward"] == 0, (reply, other)
        if term.root > 1 or term.pi:  # floats know nothing of the grammar
            near = {"type": "number", "value": round(float(term), 9), "tolerance": 1e-8}
            assert score(reply, {"answer_gt": near})["reward"] == 1, reply


@pytest.mark.parametrize("seed", range(200 if LONG else 4))
def test_a_decimal_matches_only_its_own_value(seed):
    rng = random.Random(seed)
    for _ in range(25):
        digits, power, sign = rng.randint(11, 99), rng.randint(-3, 6), rng.choice(["", "-"])
        value = Fraction(f"{sign}{digits}e{power - 1}")
        lead, fixed = f"{sign}{digits / 10}", f"{float(value):.{max(0, 1 - power)}f}"
        grouped = f"{float(value):,.{max(0, 1 - power)}f}"
        spellings = (
            *(fixed, grouped, grouped.replace(",", "{,}"), grouped.replace(",", "\\,")),
            *(f"{lead}e{power}", f"{lead} \\times 10^{{{power}}}", f"{lead} x 10^{power}"),
            *(f"{lead}×10{str(power).translate(RAISED)}", f"{sign}\\${fixed.lstrip('-')}"),
            f"\\frac{{{value.numerator}}}{{{value.denominator}}}",
        )
        reply = rng.choice(WRAPPERS)(rng.choice(spellings))
        wrong = {-value, value * 10, value + Fraction(1, 10**6), Fraction(lead), 10, power} - {
            value
        }
        for true in (value, *wrong):
            record = {"answer_gt": {"type": "number", "value": float(true)}}
            assert score(reply, record)["reward"] == (true == value), (reply, true)


def matches(said, true, **more):
    record = {"answer_gt": {"type": "expression", "value": true, **more}}
    return score(f"\\boxed{{{said}}}", record)["reward"] == 1


@pytest.mark.parametrize(
    ("said", "true"),
    [
        ("\\frac{1}{\\sqrt2}", "√2/2"), ("\\sqrt{3+2\\sqrt{2}}", "1+√2"), ("2^{-3}", "1/8"),
        ("(1+\\sqrt5)(1-\\sqrt5)", "-4"), ("\\sqrt[3]{-27}", "-3"), ("8^{2/3}", "4"),
        ("2**5", "32"),
        ("\\sqrt2\\cdot\\sqrt2-2", "0"), ("-2^2", "-4"), ("2^3^2", "512"), ("π²/6", "pi^2/6"),
        ("2\\frac{1}{2}", "5/2"), ("-2½", "-5/2"), ("2\\frac{\\pi}{3}", "2π/3"), ("0.75", "3/4"),
        ("\\left(\\frac{2}{3}\\right)^{2}", "4/9"),
        ("x = \\frac{6}{\\sqrt{2}} = 3\\sqrt{2}", "√18"),
        ("3\\sqrt{2} \\approx 4.24", "3√2"), ("∛54", "3∛2"), ("\\frac\\pi4", "π/4"),
    ],
)  # fmt: skip
def test_equal_values_match(said, true):
    assert matches(said, true)


@pytest.mark.parametrize(
    "said",
    [
        "4.24", "4.242640687119285146405066172629", "3\\sqrt{2}+10^{-40}", "3\\sqrt{2}x",
        "3\\sqrt{2}+x", "\\pm 3\\sqrt{2}", "3\\sqrt{2}, 5", "3\\sqrt{2}+10^{-200}", "3\\sqrt{-2}",
        "3\\sqrt{2}+\\frac{0}{0}", "3\\sqrt{2}\\cdot 0^0", "3\\sqrt{2} \\approx 17.0", "9^9^9^9",
        "(" * 13 + "3√2" + ")" * 13, "3√2" + "+0" * 60, "3\\sqrt{2}\\sin 90", "__import__('os')",
    ],
    ids=lambda said: said[:24],
)  # fmt: skip
def test_what_is_near_unread_or_too_large_does_not_match(said):
    assert not matches(said, "3√2")


def test_an_expression_may_have_a_unit_and_a_tolerance():
    assert matches("9\\pi\\,\\text{cm}^2", "9π", unit="cm²") and not matches(
        "9π m²", "9π", unit="cm²"
    )
    assert matches("28.27", "9π", tolerance=0.01) and not matches("28.26", "9π", tolerance=0.01)


def test_a_true_expression_must_be_understood_whole():
    assert Answer("expression", Fraction(1, 3)).as_json() == {"type": "expression", "value": "1/3"}
    with pytest.raises(ValueError, match="must be an expression"):
        Answer("expression", "3x")
    with pytest.raises(RecordError, match=r"answer_gt\.value must be an expression"):
        matches("3", "3√")
