"""A task of your own, made of existing parts. Try `graticule audit examples/dial_task.py`."""

from dataclasses import dataclass

from graticule import Answer, BoxOf, Draw, Legible, Params, PointerReader, Problem, Step, task
from scenegraph import Group, Node, Path, Shape, Stroke
from scenes import Arc, Scale, Theme

SCALE = Scale(first=0, last=20, step=1, every=5, track=Arc(radius=170, start=135, sweep=270))


@dataclass(frozen=True)
class Dial:
    value: int

    def draw(self, theme: Theme) -> Node:
        colors = theme.palette
        pen = Stroke(colors.ink, theme.line_width)
        needle = Shape(Path.polygon([(-2, 2), (2, 2), (6, 170), (-6, 170)]), fill=colors.accent)
        return Group(
            Shape(Path.circle(240), fill=colors.surface, stroke=pen),
            SCALE.ticks(pen, {1: 14, 5: 24}),
            SCALE.numerals(lambda label: theme.text(label, 16), offset=46),
            Shape(Path.circle(16), fill=colors.accent),
            needle.transform(SCALE.frame(self.value)).named("needle"),
        )


@task(
    domain="example",
    scene="dial",
    prompts="dial_task.toml",
    reader=PointerReader("tick[*]", "needle", precision=1),
)
def reading(rng: Draw, params: Params) -> Problem:
    """Read a dial to the nearest whole number."""
    value = rng.vary(rng.integer(0, 20), among=range(21))
    return Problem(
        figure=Dial(value),
        answer=Answer("integer", value),
        annotation=BoxOf("needle"),
        evidence=(Legible("tick[*]"), Legible("numeral[*]"), Legible("needle")),
        facts={"value": value},
        solution=[Step(f"The needle is {value} steps past 0.", "needle", f"tick[{value}]")],
    )
