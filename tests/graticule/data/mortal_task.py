"""A quick task that kills the first worker to meet it while the file named by DOOM exists."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass

from graticule import Answer, BoxOf, Legible, Problem, Step, task


@dataclass(frozen=True)
class Number:
    value: int

    def draw(self, theme):
        return theme.text(str(self.value), 40).named("number")


@task(domain="test", scene="meter", prompts="../flawed_tasks.toml", levels="12345")
def sound_reading(rng, params):
    value = rng.below(10 ** (params["level"] or 4))
    in_a_worker = "__mp_main__" in sys.modules and sys.modules["__mp_main__"].__name__ != "__main__"
    if (
        "DOOM" in os.environ
        and value % 20 == 0
        and (in_a_worker or "default_worker" in sys.argv[0])
    ):
        with suppress(FileNotFoundError):
            os.remove(os.environ["DOOM"])  # noqa: PTH107
            os.kill(os.getpid(), signal.SIGKILL)
    answer, evidence = Answer("integer", value), (Legible("number"),)
    steps = [Step(f"It says {value}.", "number")]
    return Problem(Number(value), answer, BoxOf("number"), evidence, {"v": value}, solution=steps)
