"""One model for graduated scales: values go onto a track, and all marks go through it."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from scenegraph import Affine, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.parts.units import Exact, Number, convert, exact, printed


@dataclass(frozen=True)
class Straight:
    """A straight track. Ticks stand on its left: upwards, when it runs to the right."""

    start: Point
    end: Point

    def frame(self, share: float) -> Affine:
        (x0, y0), (x1, y1) = self.start, self.end
        length = math.hypot(x1 - x0, y1 - y0)
        cos, sin = (x1 - x0) / length, (y1 - y0) / length
        return Affine(cos, sin, -sin, cos, x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)

    def path(self, low: float, high: float, offset: float = 0) -> Path:
        return Path.line(*(self.frame(share)((0, -offset)) for share in (low, high)))


@dataclass(frozen=True)
class Arc:
    """A track round `center`, with angles as in `Path.arc`. Ticks stand outwards.

    With a negative sweep it runs anticlockwise.
    """

    radius: float
    start: float
    sweep: float
    center: Point = (0, 0)

    def frame(self, share: float) -> Affine:
        (cos, sin), (x, y) = polar(1, self.start + self.sweep * share), self.center
        return Affine(-sin, cos, -cos, -sin, x + self.radius * cos, y + self.radius * sin)

    def path(self, low: float, high: float, offset: float = 0) -> Path:
        start, sweep = self.start + self.sweep * low, self.sweep * (high - low)
        return Path.arc(self.radius + offset, start, sweep, self.center)


Track = Straight | Arc
Law = Callable[[float], float]
_UNIT_LINE = Straight((0, 0), (1, 0))


@dataclass(frozen=True, init=False)
class Scale:
    """Values from `first` to `last`, with a tick each `step` and numerals at multiples of `every`.

    step: for an uneven scale, maps each value where the step changes to the new step.
    every: may instead list the numbered values.
    law: a value's share of the way along the track. By default the scale is even and fills it.
    period: the scale wraps, so numerals start again at this value.
    times: numerals are printed divided by this, as under "×1000".
    names: what to print in place of some numerals, such as E and F. "" prints nothing.
    """

    first: Exact
    last: Exact
    runs: tuple[tuple[Exact, Exact], ...]  # each step, after the value at which it starts
    every: Exact | tuple[Exact, ...]
    unit: str
    track: Track
    law: Law | None
    period: Exact | None
    times: Exact
    names: tuple[tuple[Exact, str], ...]

    def __init__(
        self,
        first: Number,
        last: Number,
        step: Number | Mapping[Any, Number],
        every: Number | Iterable[Number] = (),
        unit: str = "",
        *,
        track: Track = _UNIT_LINE,
        law: Law | None = None,
        period: Number | None = None,
        times: Number = 1,
        names: Mapping[Any, str] | None = None,
    ) -> None:
        steps = step if isinstance(step, Mapping) else {first: step}
        vars(self).update(
            first=exact(first),
            last=exact(last),
            runs=tuple(sorted((exact(start), exact(size)) for start, size in steps.items())),
            every=tuple(map(exact, every)) if isinstance(every, Iterable) else exact(every),
            unit=unit,
            track=track,
            law=law,
            period=period and exact(period),
            times=exact(times),
            names=tuple((exact(value), name) for value, name in (names or {}).items()),
        )
        ends = (*(start for start, _ in self.runs[1:]), self.last)
        counts = [0]  # the divisions before each run, and then all of them
        for (start, size), end in zip(self.runs, ends, strict=True):
            if size <= 0 or end <= start or (end - start) % size or self.runs[0][0] != self.first:
                raise ValueError(
                    f"steps of {printed(size)} do not lead up from {printed(start)} to "
                    f"{printed(end)}; to count the other way, reverse the track"
                )
            counts.append(counts[-1] + (end - start) // size)
        vars(self)["_counts"] = counts

    def on(self, track: Track) -> "Scale":
        """The same scale along another track."""
        _ = self.graduations  # so that all its copies share them
        scale = object.__new__(Scale)
        vars(scale).update(vars(self), track=track)
        return scale

    def converted(self, unit: str, step: Number, every: Number, **more: Any) -> "Scale":
        """A second scale that agrees with this one wherever their tracks run side by side."""
        low, high = (convert(v, self.unit, unit) / exact(step) for v in (self.first, self.last))
        first, last = math.ceil(low) * exact(step), math.floor(high) * exact(step)

        def law(value: float) -> float:
            return self.share(convert(value, unit, self.unit))

        return Scale(first, last, step, every, unit, track=self.track, law=law, **more)

    @property
    def turn(self) -> Exact | None:
        """Its period, if its ends meet."""
        return self.period if self.last - self.first == self.period else None

    @property
    def divisions(self) -> int:
        return int(vars(self)["_counts"][-1])

    def step_at(self, value: Exact) -> Exact:
        """The size of the division in which a value lies."""
        return next((s for start, s in self.runs[::-1] if start <= value), self.runs[0][1])

    def value_at(self, divisions: Exact) -> Exact:
        """The value that lies so many divisions past the first."""
        counts = vars(self)["_counts"]
        run = min(bisect_right(counts, divisions), len(self.runs)) - 1
        start, step = self.runs[run]
        return exact(start + (divisions - counts[run]) * step)

    def divisions_to(self, value: Exact) -> Exact:
        """How many divisions a value lies past the first."""
        run = max(0, bisect_right(self.runs, value, key=lambda run: run[0]) - 1)
        start, step = self.runs[run]
        return exact(vars(self)["_counts"][run] + Fraction(value - start) / step)

    @cached_property
    def values(self) -> tuple[Exact, ...]:
        """What each tick stands for. A full turn has one tick where its ends meet."""
        ends = (*(start for start, _ in self.runs[1:]), self.last)
        runs = zip(self.runs, ends, strict=True)
        inner = (at + i * step for (at, step), end in runs for i in range((end - at) // step))
        return (*inner, *(() if self.turn else (self.last,)))

    @cached_property
    def numbered(self) -> tuple[Exact, ...]:
        if isinstance(self.every, tuple):
            return self.every
        return tuple(value for value in self.values if not value % self.every)

    @cached_property
    def graduations(self) -> tuple[tuple[int, bool, float, str], ...]:
        """For each tick: its steps from zero, whether it is numbered, its share and its name."""
        numbered = set(self.numbered)
        return tuple(
            (v // self.step_at(v), v in numbered, self.share(v), f"tick[{printed(v)}]")
            for v in self.values
        )

    def label(self, value: Exact) -> str:
        value = value % self.period if self.period else value
        number = f"{float(value / self.times):.{self._places * bool(value)}f}"
        return dict(self.names).get(value, number.replace("-", "−"))

    @cached_property
    def _places(self) -> int:
        """Makers print 1.0 between 0.8 and 1.2."""
        digits = (printed(value / self.times).partition(".")[2] for value in self.numbered)
        return max(map(len, digits), default=0)

    def share(self, value: Number) -> float:
        """How far along the track a value lies, from 0 to 1."""
        if self.law:
            return self.law(float(value))
        return (float(value) - float(self.first)) / (float(self.last) - float(self.first))

    def frame(self, value: Number) -> Affine:
        """Places a node at a value: its origin on the track, its top where the ticks point."""
        return self.track.frame(self.share(value))

    def point(self, value: Number, offset: float = 0) -> Point:
        """The point at a value, `offset` from the track on the ticks' side."""
        return self.frame(value)((0, -offset))

    def path(self, low: Number, high: Number, offset: float = 0) -> Path:
        """The line beside the track between two values, for a rail or a coloured band."""
        return self.track.path(self.share(low), self.share(high), offset)

    def ticks(self, pen: Stroke, lengths: dict[int, float]) -> Group:
        """A `tick[value]` for each value, with the anchors "start" (on the track) and "end".

        `lengths` maps n to the length at multiples of n steps; the largest n that divides wins.
        A negative length puts the tick on the other side.
        """
        return _ticks(self, pen, tuple(sorted(lengths.items(), reverse=True)))

    def numerals(self, label: Callable[[str], Node], offset: float) -> Group:
        """An upright `numeral[value]` for each numbered value, centred `offset` from the track."""
        return Group(
            *(
                label(text).translate(*self.point(v, offset)).named(f"numeral[{printed(v)}]")
                for v in self.numbered
                if (text := self.label(v))
            )
        )


def tick(length: float, pen: Stroke) -> Shape:
    return Shape(Path.line((0, 0), (0, -length)), stroke=pen).anchored(
        start=(0, 0), end=(0, -length)
    )


@lru_cache(maxsize=48)
def _ticks(scale: Scale, pen: Stroke, lengths: tuple[tuple[int, float], ...]) -> Group:
    shapes = {n: tick(size, pen) for n, size in lengths}
    ticks = []
    for steps, _, share, name in scale.graduations:
        if shape := next((shape for n, shape in shapes.items() if steps % n == 0), None):
            ticks.append(shape.transform(scale.track.frame(share)).named(name))
    return Group(*ticks)
