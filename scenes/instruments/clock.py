"""Clocks for questions about time: one alone, two side by side, or one in a mirror."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, column, pad, row
from scenes.instruments import Instrument
from scenes.instruments.types.clocks import CLOCK, Clock
from scenes.parts.cases import Window, bezel
from scenes.parts.units import Number
from scenes.style.theme import Theme

_SHRINK = 0.82  # of a clock that shares its picture


def clock(
    time: Number | str, design: str = "wall", *, seconds: bool = False, slip: int = 0
) -> Instrument:
    """A clock at "H:MM", "H:MM:SS" or some minutes past twelve, with a second hand or without.

    With a `slip`, its hour hand is that many minutes ahead of its minute hand.
    """
    return Instrument("clock", time, design=_fitted(design, seconds, slip))


@lru_cache(maxsize=256)
def _fitted(design: str, seconds: bool, slip: int) -> Clock:
    if design not in CLOCK:
        raise ValueError(f"a clock is one of {', '.join(CLOCK)}, not {design!r}")
    return CLOCK[design].fitted(seconds=seconds, slip=slip)


@dataclass(frozen=True)
class ClockPair:
    """Two clocks, captioned "Start" and "End"."""

    start: Instrument
    end: Instrument

    START: ClassVar = "**/start/instrument"
    END: ClassVar = "**/end/instrument"
    CAPTIONS: ClassVar = "**/caption"

    def draw(self, theme: Theme) -> Node:
        above = theme.pick("clock.captions", ("above", "below")) == "above"
        halves = []
        for name, it in (("start", self.start), ("end", self.end)):
            caption = theme.text(name.title(), 26, bold=True).named("caption")
            nodes = [pad(it.draw(theme), 0).scale(_SHRINK), caption]
            halves.append(column(nodes[::-1] if above else nodes, 14, "origin").named(name))
        gaps = (12, 20) if theme.compact else (36, 64)
        return row(halves, theme.uniform("clock.gap", *gaps), "origin")


@dataclass(frozen=True)
class Mirrored:
    """A clock's reflection in a framed mirror."""

    clock: Instrument

    def draw(self, theme: Theme) -> Node:
        image = pad(self.clock.draw(theme), 0).scale(-_SHRINK, _SHRINK)
        box = image.layout_box or Box(0, 0, 1, 1)
        kind = theme.pick("mirror.frame", ("flat", "rolled", "stepped"))
        corner = theme.pick("mirror.corner", (4, 40) if theme.compact else (4, 40, 110))
        width, height = max(box.width + 90, 640), box.height + 70
        if theme.compact:
            width, height = box.width + 36, box.height + 32
        window = Window(round(width), round(height), corner)
        material = theme.material("mirror.material", ("wood", "brass", "steel", "copper"))
        glass = Color.of("#4d6675" if theme.palette.dark else "#cfe3ec")
        x, y, _ = window.half
        glints = (
            Shape(
                Path.line((-x, reach - y), (reach - x, -y)),
                stroke=Stroke(glass.mix("#fff", 0.4), width, cap="square"),
            )
            for reach, width in ((130, 26), (176, 9))
        )
        glint = Group(*glints, clip=window.path())
        mirror = Group(
            Shape(window.path(0.5), fill=glass),
            glint,
            glint.rotate(180),
            bezel(window, kind, 22, material),
        )
        return Group(mirror.translate(*box.center).named("mirror"), image)
