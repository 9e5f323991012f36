"""A number line with lettered points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from scenegraph import Box, Group, Node, Path, Shape, Stroke, next_to
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.scale import Scale, Straight, tick
from scenes.parts.units import Exact, printed
from scenes.style.theme import Theme

_OVERRUN = 46  # px of line beyond the first and last ticks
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

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        upright = theme.pick("number_line.direction", ("level",) * 4 + ("upright",)) == "upright"
        design = theme.pick("number_line.design", ("crossed", "crossed", "hanging", "strip"))
        half = theme.uniform("number_line.length", *((660, 720) if upright else (820, 940))) / 2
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
