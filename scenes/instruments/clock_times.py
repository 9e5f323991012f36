"""Clocks' levels, and choosing and wording their times. A time is in minutes past twelve."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scenes.instruments.figure import parse_reading
from scenes.instruments.types.clocks import CLOCK
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Step
from scenes.meaning.plane import signed
from scenes.meaning.words import plural
from scenes.parts.units import Exact
from scenes.style.theme import pooled

TURN = 720  # minutes in a turn of the hour hand
CLEARANCE = 12  # degrees between two hands, so that each keeps its own outline
_QUARTERS, _ASKEW = range(90, 360, 90), range(25, 340, 10)  # which leaves no hour mark at the top


class Level(NamedTuple):
    step: int  # what the minutes are multiples of
    designs: tuple[str, ...]
    numerals: str = "all twelve numerals"
    tilts: range = range(0)  # degrees by which the clock may be turned

    def __str__(self) -> str:
        times = {15: "Quarter hours", 5: "Multiples of five minutes", 1: "Any minute"}
        tilt = {_QUARTERS: ", on its side or upside down", _ASKEW: ", turned to any angle"}
        return f"{times[self.step]}, on a face with {self.numerals}{tilt.get(self.tilts, '')}."


class Seconds(Level):
    def __str__(self) -> str:
        seconds = {15: "Seconds are quarters too", 5: "Seconds are too", 1: "Any second up to 50"}
        return f"{super().__str__()} {seconds[self.step]}."


class Slip(NamedTuple):
    dial: Level
    least: int  # minutes; the most is 30

    def __str__(self) -> str:
        least = f"{self.least // 2}° to " if self.least < 30 else ""
        return f"{self.dial} A wrong hour hand is {least}15° out."


class Wait(NamedTuple):
    dial: Level
    hours: int

    def __str__(self) -> str:
        return f"{self.dial} Add under {self.hours} hours."


class Turning(NamedTuple):
    dial: Level
    hour_step: int  # degrees
    rounds: int = 1  # of the minute hand; with more than one, either hand may be turned
    ways: tuple[str, ...] = ("clockwise", "anticlockwise")

    def __str__(self) -> str:
        if self.rounds > 1:
            most = f"up to {self.rounds} times round"
            return f"{self.dial} Either hand is turned, the minute hand {most}."
        ways = " or ".join(self.ways)
        return f"{self.dial} The minute hand goes {ways}, by multiples of {6 * self.dial.step}°."


LEVELS = (
    Level(15, ("wall", "square", "alarm")),
    Level(5, ("wall", "square", "alarm", "pocket")),
    Level(1, ("wall", "alarm", "pocket")),
    Level(1, ("mantel", "tower", "carriage", "wrist"), "Roman numerals or only a few"),
    Level(1, ("station", "bracelet"), "no numerals"),
    Level(1, ("wall", "alarm", "pocket"), tilts=_QUARTERS),
    Level(1, ("wall", "alarm", "pocket"), tilts=_ASKEW),
    Level(1, ("carriage", "wrist"), "three or four numerals", _QUARTERS),
    Level(1, ("wrist",), "three Arabic numerals", _ASKEW),
    Level(1, ("carriage",), "four Roman numerals", _ASKEW),
)
TURNINGS = [Turning(LEVELS[0], 30, ways=("clockwise",))]
TURNINGS += map(Turning, LEVELS[1:], (30, 15, 5, 1, 1, 1, 1, 1, 1), (1, 1, 2, 3, 3, 4, 4, 5, 6))


def pick_design(rng: Draw, level: Level, without: Sequence[str] = ()) -> str:
    """The pinned design, or one that suits the level as far as any hold-out allows."""
    pool = pooled([*CLOCK], rng.pinned("designs", "all"))
    suited = [name for name in level.designs if name in pool and name not in without]
    return str(rng.pinned("design", rng.choice(suited or pool)))


def pick_tilt(rng: Draw, level: Level, design: str) -> int:
    """A face with no numerals stays upright, since nothing else says where twelve is."""
    return rng.choice(level.tilts) if level.tilts and CLOCK[design].chapter.hours.numbered else 0


def apart(one: float | Exact, other: float | Exact) -> float:
    """The smaller angle between two directions, in degrees."""
    return abs(signed(float(one - other)))


def opening(time: Exact, slip: int = 0) -> float:
    """The smaller angle between the hour hand and the minute hand."""
    return apart((time + slip) / 2, 6 * time)


@lru_cache(maxsize=64)
def clear_times(step: int, slip: int = 0) -> tuple[int, ...]:
    """The times at which the hands are clear of each other, both with a slip and without."""
    times = range(0, TURN, step)
    return tuple(t for t in times if min(opening(t), opening(t, slip)) >= CLEARANCE)


def pinned_time(rng: Draw, name: str = "time", form: str = "H:MM") -> Exact | None:
    if (text := rng.pinned(name, None)) is None:
        return None
    if text.count(":") != form.count(":"):
        raise ValueError(f"{name} must be a time written {form}, not {text!r}")
    return parse_reading(text)


def pick_time(rng: Draw, among: Sequence[int], name: str = "time") -> int:
    """The pinned time, or one of some."""
    drawn, pinned = rng.choice(among), pinned_time(rng, name)
    return drawn if pinned is None else int(pinned)


def written(time: Exact, *, seconds: bool = False) -> str:
    minutes, second = divmod(round(60 * time), 60)
    text = f"{minutes // 60 % 12 or 12}:{minutes % 60:02d}"
    return f"{text}:{second:02d}" if seconds else text


def spoken(minutes: int) -> str:
    """A duration in words."""
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " and ".join(plural(count, noun) for count, noun in parts if count)


def counted_on(time: Exact, minutes: int) -> Step:
    """Counting on from a time, or back, by whole hours and then by minutes."""
    way, hours = "on" if minutes > 0 else "back", 60 * int(minutes / 60)
    legs = ((hours, time + hours), (minutes - hours, time + minutes))
    said = (f"{spoken(abs(leg))} to {written(end)}" for leg, end in legs if leg)
    return Step(f"From {written(time)}, count {way} {', and then '.join(said)}.")
