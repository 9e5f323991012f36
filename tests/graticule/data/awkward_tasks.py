"""Tasks that a pixel budget or a fault of their own would stop."""

from dataclasses import dataclass

from graticule import Answer, BoxOf, Legible, Problem, task
from scenegraph import Box, Group

PROMPTS = {"task": ["Read it."], "answer": ["it"], "annotation": ["it"], "example": [1]}


@dataclass(frozen=True)
class Numeral:
    value: int
    width: int
    broken: bool = False

    def draw(self, theme):
        if self.broken:
            raise ZeroDivisionError("no room")
        text = theme.text(str(self.value), 10).translate(50, 50).named("numeral")
        return Group(text, frame=Box(0, 0, self.width, 100))


def _problem(rng, figure):
    facts = {"value": figure.value, "serial": rng.below(10**9)}
    return Problem(
        figure, Answer("integer", figure.value), BoxOf("numeral"), [Legible("numeral")], facts
    )


@task(domain="awkward", scene="numeral", prompts=PROMPTS, levels=["Narrow.", "Wide for 4."])
def wide_answer(rng, params):
    value = rng.decide(range(1, 5))
    return _problem(rng, Numeral(value, 3000 if (value, rng.level) == (4, 2) else 100))


@task(domain="awkward", scene="numeral", prompts=PROMPTS)
def often_wide(rng, params):
    """Half of the problems whose answer is 2 or 3 are wide."""
    value = rng.decide(range(1, 5))
    return _problem(rng, Numeral(value, 3000 if value in (2, 3) and rng.below(2) else 100))


@task(domain="awkward", scene="numeral", prompts=PROMPTS)
def sometimes_broken(rng, params):
    value, fault = rng.decide(range(1, 5)), rng.below(6)
    if fault == 0:
        raise KeyError("no such sample")
    return _problem(rng, Numeral(value, 100, broken=fault == 1))
