"""A number line with lettered points."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import ClassVar, NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke, next_to
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import plural
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.graduations import graduation
from scenes.parts.scale import Scale, Straight, tick
from scenes.parts.units import Exact, exact, printed
from scenes.reading.evidence import Difference, Evidence, Legible, Pointing
from scenes.reading.projection import AnchorOf, Each, Ticks
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

SPACING = 2  # ticks between points, which keeps their markers apart
_OVERRUN = 46  # px of line beyond the first and last ticks
_SHORT, _LONG = (20, 32), (33, 57)  # the least and the most divisions of a line
_MINOR, _MAJOR = 18, 27  # px that a tick stands from the line


@dataclass(frozen=True)
class NumberLine:
    """The ticks and numerals of `scale`, and `points` from each letter to its value."""

    scale: Scale
    points: Mapping[str, Exact]

    TICKS: ClassVar = "**/number_line/tick[*]"
    NUMERALS: ClassVar = "**/number_line/numeral[*]"

    def __post_init__(self) -> None:
        ends = f"{printed(self.scale.first)} to {printed(self.scale.last)}"
        for letter, value in self.points.items():
            if not self.scale.first <= value <= self.scale.last:
                raise ValueError(f"{letter} is at {printed(value)}, off a line from {ends}")

    @staticmethod
    def part(kind: str, key: str | Exact = "*") -> str:
        """The role of a "tick" or "numeral" by value, or of a "marker" or "letter" by letter."""
        return f"**/number_line/{kind}[{key if isinstance(key, str) else printed(key)}]"

    @property
    def step(self) -> Exact:
        return self.scale.step_at(self.scale.first)

    @property
    def in_fractions(self) -> bool:
        """Whether its steps are better said as fractions than as decimals."""
        if self.scale.every == 1:
            return 1 / self.step not in (4, 5, 10)
        return 1000 * self.step % 1 != 0

    def say(self, number: Exact) -> str:
        return (str(exact(number)) if self.in_fractions else printed(number)).replace("-", "−")

    def notes(self) -> Notes:
        (low, high, *_), say = self.scale.numbered, self.say
        steps = f"{(high - low) // self.step} steps of {say(self.step)}"
        ends = self.part("numeral", low), self.part("numeral", high)
        spots = Each(AnchorOf(self.part("marker"), "spot"))
        return Notes(
            evidence=[Legible(self.NUMERALS), Legible(self.part("letter"))],
            facts={
                "first": str(self.scale.first),
                "last": str(self.scale.last),
                "step": str(self.step),
                "numerals_every": str(self.scale.every),
                "points": {letter: str(value) for letter, value in self.points.items()},
            },
            render_map={"points_px": spots, "ticks_px": Ticks(self.TICKS)},
            prompt_keys={"fractions": "default"} if self.step % 1 else {},
            solution=[Step(f"From {say(low)} to {say(high)} there are {steps}.", *ends)],
        )

    def evidence(self, letter: str) -> tuple[Evidence, ...]:
        """A point's marker, and the ticks either side of it."""
        low, high = (self.part("tick", self.points[letter] + way * self.step) for way in (-1, 1))
        marker = Pointing(self.part("marker", letter), share=0.7)
        return Legible((low, high)), marker, Difference("a step", (low, high), share=1 / 2)

    def reading(self, letter: str) -> Step:
        """Counting up to a point from the numeral before it."""
        value, say = self.points[letter], self.say
        base = max(numbered for numbered in self.scale.numbered if numbered <= value)
        count = (value - base) // self.step
        where = f"{letter} is {plural(count, 'step')} up from {say(base)}"
        working = f"{say(base)} + {count} × {say(self.step)} = {say(value)}"
        return Step(f"{where}: {working}.", self.part("marker", letter), self.part("numeral", base))

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        upright = theme.pick("number_line.direction", ("level",) * 4 + ("upright",)) == "upright"
        design = theme.pick("number_line.design", ("crossed", "crossed", "hanging", "strip"))
        half = theme.uniform("number_line.length", *((660, 720) if upright else (820, 940))) / 2
        if (
            self.scale.divisions > _SHORT[1]
        ):  # its ticks would be crowded, and a page is not so tall
            upright, half = False, theme.uniform("number_line.long", 1220, 1280) / 2
        reach = half + _OVERRUN
        ends = ((0, half), (0, -half)) if upright else ((-half, 0), (half, 0))
        scale = self.scale.on(Straight(*ends))
        # An upright line has its numerals on the left, and a level one has them below.
        side = 1 if upright else -1
        pen = Stroke(page.ink, theme.line_width + 0.3)
        axis = Arrow(page.ink, pen.width + 0.6, theme.pick("number_line.head", HEADS), 18, True)
        line: list[Node] = [axis.straight((-reach, 0), (reach, 0))]
        if design == "strip":
            strip = Path.rect(-half - 14, -30 * upright, 2 * half + 28, 30)
            line.insert(0, Shape(strip, fill=page.tint))
        box = Box(-150, -reach, 150, reach) if upright else Box(-reach, -130, reach, 90)
        box = box.grown(22)
        panel = Path.rect(
            box.x0, box.y0, box.width, box.height, theme.pick("panel.corner", (0, 14))
        )
        height = theme.uniform("number_line.numerals", 18, 22)
        numerals = (
            next_to(
                theme.text(scale.label(value), height).translate(*scale.point(value)),
                Box(-_MAJOR, -_MAJOR, _MAJOR, _MAJOR),
                "left" if upright else "bottom",
                8,
                "origin",
            ).named(f"numeral[{printed(value)}]")
            for value in scale.numbered
        )
        return Group(
            Shape(panel, fill=page.surface, stroke=Stroke(page.rule, 1.2)),
            Group(*line).rotate(-90 * upright),
            *_ticks(scale, pen, side, crossed=design == "crossed"),
            *numerals,
            *self._points(theme, scale, -side),
            frame=box,
        ).named("number_line")

    def _points(self, theme: Theme, scale: Scale, side: int) -> list[Node]:
        """Each marker is drawn standing above its point, which is its anchor "spot"."""
        page = theme.palette
        style = theme.pick("number_line.marker", ("dot", "arrow", "pin"))
        dot = Shape(Path.circle(9), fill=page.accent)
        marker, lift, ink = Group(dot).anchored(probe=(0, -5)), 44, page.accent
        if style == "arrow":
            arrow = Arrow(page.accent, 4, size=20).straight((0, -78), (0, -15))
            marker, lift = Group(arrow, dot.scale(0.65)).anchored(probe=(0, -50)), 100
        elif style == "pin":
            drop = Path.from_svg("M0 -14 L-18.6 -64 A20 20 0 1 1 18.6 -64 Z")
            pin = Group(Shape(drop, fill=page.accent), dot.scale(0.65))
            marker, lift, ink = pin.anchored(probe=(0, -34)), 71, page.surface
        marker, nodes = marker.anchored(spot=(0, 0)).scale(1, side), list[Node]()
        for letter, value in self.points.items():
            text = theme.text(letter, 19 if style == "pin" else 22, bold=True, fill=ink)
            nodes.append(marker.transform(scale.frame(value)).named(f"marker[{letter}]"))
            nodes.append(
                text.translate(*scale.point(value, side * lift)).named(f"letter[{letter}]")
            )
        return nodes


def _ticks(scale: Scale, pen: Stroke, side: int, *, crossed: bool) -> Iterator[Node]:
    """They hang from the line on the numerals' side. A crossed one is mirrored on the other."""
    less = 5 * crossed
    minor = tick(side * (_MINOR - less), pen)
    major = tick(side * (_MAJOR - less), Stroke(pen.paint, pen.width + 1))
    for _, numbered, share, name in scale.graduations:
        mark, frame = major if numbered else minor, scale.track.frame(share)
        yield mark.transform(frame).named(name)
        if crossed:
            yield mark.scale(1, -1).transform(frame)


class Level(NamedTuple):
    numbers: str
    points: int
    intervals: tuple[tuple[float, int], ...]  # what lies between numerals, and in how many parts
    starts: Callable[[int], range]  # in intervals past zero, for a line of so many
    divisions: tuple[int, int] = _SHORT

    def __str__(self) -> str:
        counts = [parts for _, parts in self.intervals]
        apart = f", with numerals {min(counts)} to {max(counts)} ticks apart"
        return f"{self.numbers}{apart if self.divisions == _LONG else ''}; {self.points} points."


_WHOLE = ((10, 5), (20, 4), (25, 5), (50, 5), (100, 4), (100, 5))
_SIGNED = ((5, 5), (10, 5), (10, 10), (20, 4), (25, 5))
_DECIMAL = ((1, 10), (1, 5), (1, 4), (0.5, 5), (0.2, 4), (0.1, 5))
_PARTS = ((1, 3), (1, 4), (1, 6), (1, 7), (1, 8))
_NAMED = "Thirds, quarters, sixths, sevenths or eighths"
_FINE = ((1, 9), (1, 11), (1, 12))
# Each interval may be cut in several ways, so that its ticks must be counted.
_UNROUND = ((36, 9), (36, 12), (84, 12), (84, 14), (132, 11), (132, 12), (156, 12), (156, 13))
_HUNDREDTHS = ((0.6, 12), (0.6, 15), (2.1, 14), (2.1, 15), (2.4, 12), (2.4, 15), (2.4, 16))
_FINEST = tuple((1, parts) for parts in range(13, 20))
_IMPROPER = tuple(product((5, 7, 11), range(16, 20)))
LEVELS = (
    Level("Whole numbers in steps of 1", 2, ((5, 5), (10, 10)), lambda _: range(8)),
    Level("Whole numbers in steps of 2 to 25", 3, _WHOLE, lambda _: range(10)),
    Level("Negative numbers too, in steps of 1 to 5", 3, _SIGNED, lambda n: range(-n - 1, 0)),
    Level("Signed decimals in steps of 0.02 to 0.25", 4, _DECIMAL, lambda _: range(-6, 7)),
    Level(f"{_NAMED}, of either sign", 4, _PARTS, lambda n: range(-n, 4)),
    Level("Ninths, elevenths or twelfths", 5, _FINE, lambda n: range(-n, 4), _LONG),
    Level("Whole numbers in steps of 3 to 13", 5, _UNROUND, lambda n: range(-n, 4), _LONG),
    Level("Decimals in steps of 0.04 to 0.2", 5, _HUNDREDTHS, lambda _: range(-6, 4), _LONG),
    Level("Thirteenths to nineteenths", 5, _FINEST, lambda _: range(-6, 4), _LONG),
    Level("Steps such as 7/19", 5, _IMPROPER, lambda _: range(-6, 4), _LONG),
)


def blank_line(rng: Draw, level: Level) -> tuple[Scale, list[str]]:
    """A scale, and the letters for its points in random order."""
    (every, parts), (least, most) = rng.choice(level.intervals), level.divisions
    spans = rng.integer(max(3, -(-least // parts)), min(8, most // parts))
    first = rng.choice(level.starts(spans))
    letters = rng.choice(("ABCDE", "PQRST", "KLMNP"))[: rng.pinned("points", level.points)]
    return _scale(exact(every), parts, first, spans), rng.shuffled(letters)


@lru_cache(maxsize=512)
def _scale(every: Exact, parts: int, first: int, spans: int) -> Scale:
    return Scale(first * every, (first + spans) * every, Fraction(every, parts), every)


def free_places(scale: Scale, taken: Mapping[str, int]) -> list[int]:
    """The ticks, counted from the first, that have no numeral and are clear of the points."""
    places = (i for i, (_, numbered, _, _) in enumerate(scale.graduations) if not numbered)
    return [i for i in places if all(abs(i - other) >= SPACING for other in taken.values())]


def lettered(scale: Scale, places: Mapping[str, int]) -> NumberLine:
    return NumberLine(scale, {letter: scale.values[places[letter]] for letter in sorted(places)})


def read_number_line(sight: Sight) -> NumberLine:
    """Each marker stands on a tick, level with its letter."""
    line = sight.one("number_line")
    ticks, along = line.all("tick"), int(line.box.height > line.box.width)
    seen, centers = graduation(ticks, line.all("numeral"), along), [t.center for t in ticks]
    step, (low, high, *_) = seen.step(centers), seen.numerals
    values = [seen.snapped(center, step) for center in centers]
    scale = Scale(min(values), max(values), step, high - low)
    if scale.numbered != seen.numerals:
        raise Unreadable("the line lacks a numeral")
    letters = [(seen.snapped(text.center, step, 0.3), text.text) for text in line.all("letter")]
    markers = line.all("marker")
    only({marker.paint for marker in markers}, "style of marker")
    if not all(any(marker.box.intersection(tick.box) for tick in ticks) for marker in markers):
        raise Unreadable("a marker is off the line")
    places = (seen.snapped(marker.center, step) for marker in markers)
    points = {only((k for at, k in letters if at == place), "letter"): place for place in places}
    if len(points) != len(letters):
        raise Unreadable("each letter should have one marker of its own")
    return NumberLine(scale, points)
