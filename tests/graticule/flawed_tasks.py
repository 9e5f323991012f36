"""Tasks with one deliberate flaw each, for the audit to catch."""

import random
from dataclasses import dataclass, replace
from itertools import count

from graticule import (
    Answer,
    BoxOf,
    Lead,
    Legible,
    Options,
    PointerReader,
    Problem,
    Shortcut,
    Step,
    pick_one,
    task,
)
from scenegraph import Box, Group, Path, Shape, Stroke
from scenes import OptionCards, Scale, Sheet, Straight
from scenes.parts.graduations import graduation

SCALE = Scale(0, 20, 1, 5, track=Straight((0, 0), (320, 0)))
READER = PointerReader("tick[*]", "needle", precision=1)
_calls = count()


@dataclass(frozen=True)
class Meter:
    value: int
    flaw: str = ""

    def draw(self, theme):
        page, flaw = theme.palette, self.flaw
        if (
            flaw == "palette"
            and page.dark != (self.value < 10)
            and theme.pick("skew", (1, 1, 1, 0))
        ):
            flaw = "cover"  # so that the check itself ties the style to the answer
        tied = page.accent.mix("#f00" if self.value < 10 else "#00f", 0.1)
        needle = Shape(Path.rect(-2, 3, 4, 24), fill=tied if flaw == "colour" else page.accent)
        maker = theme.text("ACME", 12, fill=page.ink.mix(page.surface, 0.9 * (flaw == "faint")))
        printed = {"10": "16"} if flaw == "misprint" else {}
        extra = {
            "cover": Shape(Path.rect(76, -9, 8, 5), fill=page.surface),
            "collision": theme.text("No. 7", 12).translate(150, 48),
            "overflow": theme.text("far too wide", 12).translate(335, 52),
            "jitter": Shape(Path.circle(2, (hash("x") % 250 / 2, 60)), fill=page.ink),
        }
        return Group(
            Shape(Path.rect(-25, -50, 370, 120), fill=page.surface),
            SCALE.ticks(Stroke(page.ink, 2), {1: 12, 5: 18}),
            SCALE.numerals(lambda label: theme.text(printed.get(label, label), 12), offset=32),
            needle.transform(SCALE.frame(self.value + (flaw == "off"))).named("needle"),
            maker.translate(160, 50),
            extra.get(flaw, Group()),
        )


def read(value, flaw=""):
    return Problem(
        figure=Meter(value, flaw),
        answer=Answer("integer", value),
        annotation=BoxOf("needle"),
        evidence=(Legible("tick[*]"), Legible("needle")),
        facts={"value": value},
        solution=[Step(f"The needle is at {value}.", "needle")],
    )


def choose(options):
    return replace(
        read(options.correct),
        figure=Sheet(Meter(options.correct), options.cards()),
        answer=Answer("option_letter", options.label),
        annotation=BoxOf(OptionCards.card(options.label)),
        facts={"options": options.values, "value": options.correct},
    )


def meter(**more):
    return task(domain="test", scene="meter", prompts="flawed_tasks.toml", reader=READER, **more)


def any_value(rng):
    return rng.vary(rng.below(20), range(20))


def any_options(rng, **pins):
    return pick_one(rng, rng.sample(range(20), 4), "ABCD", **pins)


@meter()
def sound_reading(rng, params):
    return read(any_value(rng))


@meter()
def sound_choice(rng, params):
    return choose(any_options(rng))


@meter(no_twin="its options depend on its answer")
def options_around_the_answer(rng, params):
    value = rng.integer(3, 16)
    values = dict(
        zip(
            "ABCD",
            rng.shuffled([value, value - 1, value + 1, value + rng.choice((-3, 3))]),
            strict=True,
        )
    )
    return choose(Options(values, next(label for label in values if values[label] == value)))


@dataclass(frozen=True)
class Checks:
    """Some of sixteen squares. Its name tells nothing, so only its picture can."""

    squares: frozenset
    name: int

    def __str__(self):
        return f"pattern {self.name}"

    def draw(self, theme):
        squares = (Path.rect(i % 4 * 20, i // 4 * 20, 20, 20) for i in sorted(self.squares))
        return Group(Shape(Path.joined(squares), fill=theme.palette.ink), frame=Box(0, 0, 80, 80))


@meter(no_twin="its cards depend on its answer")
def cards_around_the_answer(rng, params):
    problem, right = choose(options := any_options(rng)), frozenset(rng.sample(range(16), 8))
    changes = dict(zip("ABCD", rng.sample(range(16), 4), strict=True))
    cards = {
        label: Checks(right if label == options.label else right ^ {changes[label]}, value)
        for label, value in options.values.items()
    }
    return replace(problem, figure=Sheet(Meter(options.correct), OptionCards(cards)))


@meter(no_twin="its prompt depends on its answer")
def answer_in_the_prompt(rng, params):
    value = rng.below(20)
    return replace(read(value), prompt_fields={"hint": f"Think of {value // 4}."})


@meter(
    shortcuts=[
        Shortcut(
            "odd or even",
            lambda f: [k for k, v in f["options"].items() if v % 2 == f["value"] % 2],
            0.3,
        )
    ]
)
def shortcut_over_its_ceiling(rng, params):
    return choose(any_options(rng))


@meter()
def favourite_label(rng, params):
    return choose(any_options(rng, label=rng.choice("AABCD" + "A")))


@meter()
def covered_tick(rng, params):
    return read(any_value(rng), "cover")


@meter()
def faint_text(rng, params):
    return read(any_value(rng), "faint")


@meter()
def colliding_text(rng, params):
    return read(any_value(rng), "collision")


@meter()
def overflowing_text(rng, params):
    return read(any_value(rng), "overflow")


@meter()
def needle_one_step_off(rng, params):
    return read(any_value(rng), "off")


def read_meter(sight):
    scale = graduation(sight.all("tick"), sight.all("numeral"), along=0)
    return scale.snapped(sight.one("needle").center, 1)


@meter()
def numeral_misprinted(rng, params):
    return replace(read(any_value(rng), "misprint"), reread=read_meter)


@meter(no_twin="its colour depends on its answer")
def colour_tied_to_the_answer(rng, params):
    return read(rng.below(20), "colour")


@meter(no_twin="its style depends on its answer")
def redraws_tied_to_the_answer(rng, params):
    return read(rng.below(20), "palette")


@meter()
def two_right_options(rng, params):
    options = any_options(rng)
    return replace(choose(options), fitting=options.where(lambda v: v // 5 == options.correct // 5))


@meter()
def near_tie(rng, params):
    problem = read(any_value(rng))
    return replace(problem, evidence=(Lead("tick[5]", among="tick[*]", by="height"),))


class BoxByHand(BoxOf):
    def measure(self, placement):
        x, y = placement.affine((0, 0))
        return [x - 2, y + 3, x + 2, y + 27]  # right at scale 1 only


@meter()
def box_computed_by_hand(rng, params):
    return replace(read(any_value(rng)), annotation=BoxByHand("needle"))


@meter()
def hash_in_the_drawing(rng, params):
    return read(any_value(rng), "jitter")


@meter(no_twin="it cannot be repeated")
def answer_from_outside_the_seed(rng, params):
    return read(random.Random(next(_calls)).randrange(20))


@meter()
def twin_never_varied(rng, params):
    return read(rng.below(20))


@meter()
def step_about_nothing(rng, params):
    return replace(read(any_value(rng)), solution=[Step("Look at the pointer.", "pointer")])
