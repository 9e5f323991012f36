"""Calipers to ask about, at each level of each kind of exercise."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from scenes.meaning.draw import Draw
from scenes.physics.caliper.exercises import CheckedCaliper, UnmarkedCaliper
from scenes.physics.caliper.figure import Caliper

MAIN_MM = (5, 34)  # the least and the most


class Marking(NamedTuple):
    """How little is printed on a vernier, in words and as the fields of a `Caliper`."""

    words: str = ""
    fields: tuple[tuple[str, Any], ...] = ()


SPARSE = Marking(" The vernier has only three numerals.", (("sparse", True),))
UNNUMBERED = Marking(" The vernier has no numerals.", (("numbering", "none"),))
PLAIN = Marking(
    " The vernier has no numerals, and its ticks are of one length.",
    (*UNNUMBERED.fields, ("plain", True)),
)


class Level(NamedTuple):
    """`signs` are those that a zero error may have, and a `large` one is over 0.5 mm."""

    divisions: int
    near: bool | None  # whether the vernier's zero is near a main tick; None for anywhere
    signs: tuple[int, ...] = ()
    marking: Marking = Marking()
    large: bool = False
    middle: bool = False  # the tick that lines up is far from both ends

    def __str__(self) -> str:
        zero = {True: "within 0.15 mm of a tick", False: "well between two ticks", None: "anywhere"}
        signs = " or ".join("positive" if sign > 0 else "negative" for sign in self.signs)
        error = (
            f", a {signs} zero error{' of over 0.5 mm' if self.large else ''}," if signs else ","
        )
        place = "at least 0.3 mm from a tick" if self.middle else zero[self.near]
        words = f"A least count of {1 / self.divisions} mm{error} and the zero {place}."
        return words + self.marking.words

    def ticks(self, count: int) -> Sequence[int]:
        """Those of a vernier of `count` divisions that may line up."""
        if self.middle:
            return _middle(count)
        return [k for k in range(count) if self.near in (None, min(k, count - k) / count <= 0.15)]


class Alignment(NamedTuple):
    divisions: int
    ticks: str  # which may line up
    marking: Marking = Marking()

    def __str__(self) -> str:
        words = f"A vernier of {self.divisions} divisions, and the tick is {self.ticks}."
        return words + self.marking.words


class Numbering(NamedTuple):
    numbering: str
    on_numeral: bool = False
    fine: bool = False
    plain: bool = False
    inverted: bool = False

    def __str__(self) -> str:
        zero = "on a numbered mark" if self.on_numeral else "anywhere"
        numerals = {
            "divisions": "The vernier's numerals count its divisions",
            "tenths": "The vernier's numerals run from 0 to 10, whatever its divisions",
            "ends": "Only the vernier's ends are numbered, 0 and 10",
            "none": "The vernier has no numerals"
            + ("" if self.plain else ", only a longer tick at every fifth"),
        }
        harder = {
            "It has 20, 25, 40 or 50 divisions.": self.fine,
            "No longer ticks help to count them.": self.plain,
            "The caliper is upside down.": self.inverted,
        }
        more = (words for words, holds in harder.items() if holds)
        return " ".join((f"{numerals[self.numbering]}, and its zero is {zero}.", *more))


def _middle(count: int) -> range:
    return range(3 * count // 10, 7 * count // 10 + 1)


def _divisions(rng: Draw, usual: int) -> int:
    return int(1 / Fraction(rng.pinned("least_count", Fraction(1, usual))))


def _main_mm(rng: Draw) -> int:
    return int(rng.pinned("main_mm", rng.integer(*MAIN_MM)))


def random_caliper(rng: Draw, level: Level) -> Caliper:
    count, mm = _divisions(rng, level.divisions), _main_mm(rng)
    reading = mm + Fraction(rng.decide(level.ticks(count)), count)
    return Caliper(reading, Fraction(1, count), **dict(level.marking.fields))


def faulty_caliper(rng: Draw, level: Level) -> CheckedCaliper:
    count = _divisions(rng, level.divisions)
    shown = Fraction(rng.choice(level.ticks(count)), count) + _main_mm(rng)
    sizes = range(count // 2 + 1, count) if level.large else range(1, count // 2 + 1)
    errors = [Fraction(sign * n, count) for sign in level.signs for n in sizes]
    # With a whole number of millimetres, both verniers would look alike and need no reading.
    error = rng.decide([error for error in errors if (shown - error) % 1])
    return CheckedCaliper(shown - error, Fraction(1, count), error, **dict(level.marking.fields))


def counted_caliper(rng: Draw, level: Alignment) -> Caliper:
    """Its vernier's numerals count the ticks."""
    count, mm = _divisions(rng, level.divisions), _main_mm(rng)
    every = range(1, count)  # when the zero lines up, so does the last tick
    ticks = {"even": every[1::2], "odd": every[::2], "in its first half": every[: count // 2]}
    tick = rng.decide(
        {**ticks, "anywhere": every, "far from both ends": _middle(count)}[level.ticks]
    )
    fields: dict[str, Any] = {"numbering": "divisions", **dict(level.marking.fields)}
    return Caliper(mm + Fraction(tick, count), Fraction(1, count), **fields)


def unmarked_caliper(rng: Draw, level: Numbering) -> UnmarkedCaliper:
    counts = [20, 25, 40, 50] if level.fine else [5, 10, 20, 25, 50]
    reading = Fraction(50 * rng.integer(1, 3) if level.on_numeral else rng.integer(25, 199), 5)
    count = rng.vary(int(rng.pins.get("divisions") or rng.choice(counts)), counts)
    return UnmarkedCaliper(
        reading,
        Fraction(1, count),
        numbering=level.numbering,
        plain=level.plain,
        inverted=level.inverted,
    )
