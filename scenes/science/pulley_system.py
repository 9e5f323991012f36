"""Bars that hang from a ceiling and from each other, each by one rope that runs round pulleys."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import shapely

from scenegraph import Group, Node, Path, Point, Shape
from scenes.meaning.notes import Notes
from scenes.meaning.words import plural
from scenes.parts.arrows import Arrow
from scenes.parts.diagram import panel
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.science import rigging
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_PITCH, _STOREY = 44, 132  # px between strands, and between bars
_RADIUS, _STALK, _HALF = 22, 34, 6  # px: a wheel, its bracket, and half a bar's thickness
_CEILING, _TOP_BAR, _MARGIN = 34, 220, 44
_STAGGER = 22  # px, so that ropes above and below a bar never look like one


class Bar(NamedTuple):
    """Its rope holds it by `fixed` strands from the ceiling or hand, and `linked` from a bar."""

    fixed: int
    linked: int
    load: int = 0  # N; 0 where it is not given

    @property
    def strands(self) -> int:
        return self.fixed + self.linked


class Level(NamedTuple):
    bars: int
    fixed: int  # strands in all, give or take one
    linked: int  # the most between two bars

    @property
    def size(self) -> tuple[int, int]:
        width = _PITCH * (self.fixed + self.linked) + _STAGGER * self.bars + 170
        return width, _TOP_BAR + _STOREY * self.bars - 40

    def __str__(self) -> str:
        links = f", and up to {plural(self.linked, 'strand')} between two" * (self.bars > 1)
        return f"{plural(self.bars, 'bar')} with about {self.fixed} strands from the top{links}."


def rigged(rng: Rng, level: Level) -> list[Bar]:
    """Bars with no loads yet, from the lowest."""
    fixed = [1] * (level.bars - 1) + [2]
    for _ in range(level.fixed + rng.integer(-1, 1) - sum(fixed)):
        fixed[rng.choice([bar for bar, count in enumerate(fixed) if count < 6])] += 1
    linked = [rng.integer(1, level.linked) for _ in fixed[1:]]
    return [*map(Bar, fixed, [*linked, 0])]


@dataclass(frozen=True)
class PulleySystem:
    """Bars are listed from the lowest, whose load is to go up by `rise` millimetres."""

    bars: tuple[Bar, ...]
    rise: int = 0
    size: tuple[int, int] = unseen((0, 0))

    def notes(self) -> Notes:
        return Notes(
            evidence=[Legible("**/label")],
            facts={"bars": [[*bar] for bar in self.bars], "rise": self.rise},
        )

    def draw(self, theme: Theme) -> Node:
        """Ropes come down on the left and the right by turns, and cross to the bar's other end."""
        width, way = self.size[0], theme.pick("pulleys.way", (1, -1))
        parts = [rigging.fixture(theme, 20, _CEILING - 16, width - 40).named("ceiling")]
        outermost, below = {1: _MARGIN, -1: width - _MARGIN}, list[float]()
        for number, bar in enumerate(self.bars):
            near = bar.fixed if bar.linked else bar.fixed - 1 - bar.fixed // 4 * 2
            far = outermost[-way] - way * (_STAGGER if bar.linked else _PITCH)
            xs = [outermost[way] + way * _PITCH * float(column) for column in range(near)]
            xs += reversed([far - way * _PITCH * column for column in range(bar.strands - near)])
            y, middle = _TOP_BAR + _STOREY * (len(self.bars) - 1 - number), (xs[0] + far) / 2
            hook = way * max([way * middle, *(way * x + 62 for x in below)])
            beam = Path.rect(min(xs) - 12, y - _HALF, max(xs) - min(xs) + 24, 2 * _HALF, 3)
            parts += self._rigging(theme, number, xs, y, way * _PITCH)
            parts.append(Shape(beam, fill=theme.palette.ink).named(f"bar[{number}]"))
            parts += self._load(theme, number, (hook, y + _HALF), way)
            outermost[way] += way * (_PITCH * bar.fixed + _STAGGER)
            way, below = -way, xs[bar.fixed :]
        return panel(theme, self.size, *parts)

    def _rigging(
        self, theme: Theme, number: int, xs: list[float], y: float, step: int
    ) -> Iterator[Node]:
        bar, floor = self.bars[number], y - _HALF
        roofs = [_CEILING] * bar.fixed + [y - _STOREY + _HALF] * bar.linked
        # The rope goes up from a wheel on this bar when it first makes for the next bar or hand.
        rising = (bar.fixed - (not bar.linked)) % 2 == 0
        redirected = not bar.linked and theme.pick("pulleys.pull", ("down", "down", "up")) == "down"
        data, wheels = f"M{xs[0]} {floor if rising else _CEILING}", []
        turns = pairwise([*xs, *[xs[-1] + step] * redirected])
        for (x, onward), roof in zip(turns, roofs, strict=False):
            foot, axle = (roof, roof + _STALK) if rising else (floor, floor - _STALK)
            arc = f"A{_RADIUS} {_RADIUS} 0 0 {int(rising == (step > 0))}"
            first, last, rim = x + step / 2, onward - step / 2, -_RADIUS if rising else _RADIUS
            data += f"V{axle} {arc} {first} {axle + rim} H{last} {arc} {onward} {axle}"
            for at in sorted({first, last}):
                wheels.append(rigging.wheel(theme, (at, axle), _RADIUS, (at, foot)))
            rising = not rising
        end = (roofs[-1] if rising else floor) if bar.linked else 128
        yield from (wheel.named(f"wheel[{number}.{i}]") for i, wheel in enumerate(wheels))
        yield rigging.rope(theme, Path.from_svg(f"{data} V{end}")).named(f"rope[{number}]")
        if not bar.linked:
            x, tip = xs[-1] + step * redirected, end + (-46 if rising else 46)
            arrow = Arrow(theme.palette.ink, 3.5).straight((x, end), (x, tip))
            name = theme.text("F", 16, bold=True).translate(x + step / 2, (end + tip) / 2)
            yield Group(arrow, name.named("label")).named("pull")

    def _load(self, theme: Theme, number: int, hook: Point, way: int) -> Iterator[Node]:
        (x, y), load = hook, self.bars[number].load
        if load or not number:
            link = Shape(Path.line(hook, (x, y + 20)), stroke=rigging.pen(theme))
            box = rigging.block(theme, f"{load} N" if load else "Load", 78, 38).translate(x, y + 39)
            yield Group(link, box).named(f"load[{number}]")
        if self.rise and not number:
            beside = x + way * 54
            arrow = Arrow(theme.palette.ink).straight((beside, y + 58), (beside, y + 18))
            label = theme.text(f"{self.rise} mm", 13).translate(x + way * 104, y + 40)
            yield Group(arrow, label.named("label")).named("rise")


def read_pulleys(sight: Sight) -> PulleySystem:
    beams = sorted(sight.all("bar"), key=lambda beam: -beam.center[1])
    ceiling, hand = sight.one("ceiling"), sight.one("pull")
    if hand.text != "F":
        raise Unreadable("the pull is not named F")
    bodies = {body: body.shape for body in (*beams, ceiling, hand)}

    def touched(shape: shapely.Geometry) -> Sight:
        return only((body for body, ink in bodies.items() if ink.distance(shape) < 3), "support")

    mounts = {wheel.one("rim").center: wheel.one("bracket") for wheel in sight.all("wheel")}

    def holder(end: Point) -> Sight:
        """What a strand's end pulls on, through a wheel if it meets one."""
        for (x, y), bracket in mounts.items():
            if abs(y - end[1]) < 2 and abs(abs(x - end[0]) - _RADIUS) < 2:
                return touched(bracket.shape)
        return touched(shapely.Point(end))

    found: dict[Sight, Counter[Sight]] = {}
    for rope in sight.all("rope"):
        runs = pairwise(only(rope.outlines, "length of rope"))
        strands = (sorted(run, key=lambda end: end[1]) for run in runs)
        held = [(holder(top), holder(foot)) for top, foot in strands if foot[1] - top[1] > 15]
        beam = only({lower for _, lower in held} - {hand}, "bar on a rope")
        found[beam] = Counter(upper for upper, lower in held if lower == beam)
    if found.keys() != set(beams):
        raise Unreadable("a bar has no rope")
    loads = {
        touched(load.shape): int(load.number) for load in sight.all("load") if load.text != "Load"
    }
    bars = (
        Bar(found[beam][ceiling] + found[beam][hand], found[beam][above], loads.get(beam, 0))
        for beam, above in zip(beams, [*beams[1:], sight], strict=True)
    )
    return PulleySystem(tuple(bars), sum(int(rise.number) for rise in sight.all("rise")))
