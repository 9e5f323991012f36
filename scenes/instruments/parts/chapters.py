"""A clock's chapter ring: its minute marks, hour marks and numerals. In pixels."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from scenegraph import Affine, Color, Group, Node, Path, Shape, Stroke, Text
from scenes.parts.markings import Lettering
from scenes.parts.scale import Arc, Scale, tick

ARABIC = ("12", *map(str, range(1, 12)))
ROMAN = ("XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI")
BARE = ("",) * 12
SIXTY = Scale(0, 60, 1, period=60)


def quarters(numerals: tuple[str, ...]) -> tuple[str, ...]:
    return tuple("" if hour % 3 else numeral for hour, numeral in enumerate(numerals))


def round_face(scale: Scale, radius: float = 1) -> Scale:
    """A scale that runs once round clockwise, from the top."""
    return scale.on(Arc(radius, -90, 360))


@dataclass(frozen=True)
class Chapter:
    """Marks are given as (length, width), and run inwards from `radius`."""

    radius: float
    numerals: tuple[str, ...] = ARABIC  # from twelve
    height: float = 46
    narrow: float = 1  # the numerals' width, as a share of the font's own
    radial: bool = False
    minute: tuple[float, float] = (14, 2.4)
    hour: tuple[float, float] = (22, 6)
    baton: tuple[float, float] = (56, 13)  # for an hour with no numeral
    rails: float = 0  # the width of a circle at each end of the minute marks
    corner: float | None = None  # marks follow a square with corners of this radius
    widest: float = math.inf  # any numeral that is wider is narrowed to this
    date: bool = False  # three o'clock is left clear for a window

    @property
    def hours(self) -> Scale:
        names = {h: name for h, name in enumerate(self.numerals) if not (self.date and h == 3)}
        return Scale(0, 12, 1, [h for h in names if names[h]], period=12, names=names)

    def draw(self, lettering: Lettering) -> Group:
        """The groups "minutes" and "hours"."""
        if not lettering.compact:
            return _drawn(self, lettering)
        minute = max(self.minute[0], 20), self.minute[1]
        hour = max(self.hour[0], 20 if self.rails else 25), self.hour[1]
        return _drawn(replace(self, minute=minute, hour=hour), lettering)

    def room(self, lettering: Lettering) -> float:
        """The radius of the clear centre, inside the numerals and any date."""
        reaches = [self.radius - self.hour[0] - 74 * self.date]
        reaches += [self.radius - self.baton[0]] * (not all(self.numerals))
        hours = self.draw(lettering).children[-1]
        assert isinstance(hours, Group)
        for numeral in hours.children:
            if isinstance(numeral, Text) and (box := numeral.reach):
                x, y = numeral.matrix.inverse()((0, 0))
                nearest = min(max(x, box.x0), box.x1), min(max(y, box.y0), box.y1)
                reaches.append(math.hypot(*numeral.matrix(nearest)))
        return min(reaches) - 4

    def _mark(self, minute: int, name: int, size: tuple[float, float], ink: Color) -> Node:
        """Its origin stays on the circle, even where its ink moves out towards a corner."""
        mark = _line(*size, ink)
        if self.corner is not None:
            mark = Group(mark.translate(0, -self._beyond(minute / 60)))
        return mark.transform(_frames(self.radius)[minute]).named(f"tick[{name}]")

    def _beyond(self, turn: float) -> float:
        """How far outside the circle the square lies, at a share of a turn."""
        assert self.corner is not None
        small, large = sorted(abs(f(math.tau * turn)) for f in (math.sin, math.cos))
        reach, flat = self.radius / large, self.radius - self.corner
        if small * reach > flat:
            along = flat * (small + large)
            reach = along + math.sqrt(along**2 - 2 * flat**2 + self.corner**2)
        return reach - self.radius

    def _inset(self, hour: int, width: float, mark: float) -> float:
        """The offset from the circle to the centre of a numeral, inside a mark of some length."""
        if self.radial:
            return -mark - 8 - self.height / 2
        sin, cos = (abs(f(math.tau * hour / 12)) for f in (math.sin, math.cos))
        if self.corner is None:
            return -mark - 13 - math.hypot(width * sin, self.height * cos) / 2
        side = self.radius - mark - 13  # of a square, along which the numerals stand in line
        return 1 / max(sin / (side - width / 2), cos / (side - self.height / 2)) - self.radius

    def _hours(self, lettering: Lettering) -> Iterator[Node]:
        scale = round_face(self.hours, self.radius)
        for hour, label in enumerate(self.numerals):
            length, width = self.hour if label or (self.date and hour == 3) else self.baton
            size = length, width * (1 if hour or label else 1.8)
            yield self._mark(5 * hour, hour, size, lettering.ink)
            if hour not in scale.numbered:
                continue
            text = lettering(label, self.height)
            assert text.reach
            narrow = min(self.narrow, self.widest / text.reach.width)
            offset = self._inset(hour, text.reach.width * narrow, length)
            numeral = text.scale(narrow, 1).rotate(30 * hour * self.radial)
            yield numeral.translate(*scale.point(hour, offset)).named(f"numeral[{hour}]")


@lru_cache(maxsize=16)
def _frames(radius: float) -> list[Affine]:
    return [*map(round_face(SIXTY, radius).frame, range(60))]


@lru_cache(maxsize=256)
def _line(length: float, width: float, ink: Color) -> Node:
    return tick(-length, Stroke(ink, width))


@lru_cache(maxsize=24)
def _drawn(chapter: Chapter, lettering: Lettering) -> Group:
    return Group(*_ring(chapter, lettering.ink), Group(*chapter._hours(lettering)).named("hours"))


@lru_cache(maxsize=48)
def _ring(chapter: Chapter, ink: Color) -> tuple[Node, ...]:
    """Any rails, and the minute marks."""
    length, width = chapter.minute
    # Every fifth is a stub, under an hour mark.
    minutes = (
        chapter._mark(m, m, (length if m % 5 else length / 3, width), ink) for m in range(60)
    )
    radii = (chapter.radius, chapter.radius - length) if chapter.rails else ()
    rails = (Shape(Path.circle(radius), stroke=Stroke(ink, chapter.rails)) for radius in radii)
    return *rails, Group(*minutes).named("minutes")
