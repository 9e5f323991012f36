"""A pair of axes on an opaque panel, with the map from data to the plane."""

from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Literal

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, Text, next_to
from scenes.parts.backing import rectangle
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import Number, printed
from scenes.reading.projection import RenderMap, Ticks
from scenes.style.theme import Theme

Axis = Scale | tuple[str, ...]
Which = Literal["x", "y"]
_TICK, _ARROW = 6, 26  # px: a tick's length, and how far an arrow passes the plot


@dataclass(frozen=True)
class Axes:
    """The plot fills `size` px from the origin. The frame depends on the axes, never on the data.

    An axis is a `Scale`, whose steps are the minor grid and whose numerals are the major grid, or
    some categories, whose values are 0, 1, 2… from the left or from the top.

    crossing: the axes meet at zero and end in arrows, which carry their titles. Otherwise they run
        along the left and the bottom.
    grid, minor: the axes ("x", "y", "xy" or "") whose numerals, and whose steps, get grid lines.
    boxed: a line goes all round the plot.
    spare: px kept free above the plot and to its right, for a heading, a legend or labels.
    gutter: the least px kept for the y axis's numerals, so that their length need not show in the
        size of the frame.
    """

    x: Axis
    y: Axis
    size: tuple[float, float] = (720, 440)
    _: KW_ONLY
    x_title: str = ""
    y_title: str = ""
    crossing: bool = False
    grid: str = "xy"
    minor: str = "xy"
    boxed: bool = False
    spare: tuple[float, float] = (0, 0)
    gutter: float = 0
    text_height: float = 14

    def __post_init__(self) -> None:
        if min(self.size) <= 0:
            raise ValueError(f"the plot needs a width and a height, not {self.size}")
        for axis in (self.x, self.y):
            if not isinstance(axis, Scale) and (not axis or len(set(axis)) < len(axis)):
                raise ValueError(f"an axis needs categories that all differ, not {axis}")
            if self.crossing and not (isinstance(axis, Scale) and axis.first <= 0 <= axis.last):
                raise ValueError("axes that cross at zero must both be scales that hold zero")

    @staticmethod
    def tick(axis: Which, value: Number | str = "*") -> str:
        """The role of the tick at a numbered value."""
        return f"**/{axis}_axis/tick[{value if isinstance(value, str) else printed(value)}]"

    @staticmethod
    def numeral(axis: Which, value: Number | str = "*") -> str:
        """The role of a numeral, or of a category's name by its index."""
        return f"**/{axis}_axis/numeral[{value if isinstance(value, str) else printed(value)}]"

    @staticmethod
    def title(axis: Which) -> str:
        return f"**/{axis}_axis/title"

    def point(self, x: Number, y: Number) -> Point:
        """Where a pair of values lies on the plane."""
        across, up = self._scales
        return self.size[0] * across.share(x), self.size[1] * (1 - up.share(y))

    @cached_property
    def _scales(self) -> tuple[Scale, Scale]:
        """Categories are the numerals of a scale that starts half a step before the first."""

        def scale(axis: Axis, *, down: bool) -> Scale:
            if isinstance(axis, Scale):
                return axis
            count = len(axis)

            def law(value: float) -> float:
                return abs(down - (value + 0.5) / count)

            return Scale(0, count, 1, range(count), law=law, names=dict(enumerate(axis)))

        return scale(self.x, down=False), scale(self.y, down=True)

    @property
    def corner(self) -> Point:
        """Where the two axes meet."""
        return self.point(0, 0) if self.crossing else (0, self.size[1])

    def draw(
        self, theme: Theme, *marks: Node, under: tuple[Node, ...] = (), struck: Collection[Box] = ()
    ) -> Group:
        """The panel with `marks` on top. What is `under` lies between the grid and the axes.

        Numerals whose `taken` boxes are `struck` are left out, if three on their axis remain.
        """
        page, (width, height) = theme.palette, self.size
        x_axis, y_axis = self._axis(theme, "x", struck), self._axis(theme, "y", struck)
        plot = Box(0, -self.spare[0], width + self.spare[1], height)
        frame = Box.union([plot, x_axis.layout_box, y_axis.layout_box]) or plot
        frame = frame.grown(10 if theme.compact else 20)
        corner = theme.pick("axes.corner", (0, 0, 10))
        edge = Stroke(page.rule.mix(page.surface, 0.4), 1)
        panel = Shape(
            rectangle(frame, corner),
            fill=page.surface,
            stroke=edge if theme.pick("axes.edged", (True, False)) else None,
        )
        return Group(panel, *self._grid(theme), *under, x_axis, y_axis, *marks, frame=frame)

    def taken(self, theme: Theme) -> list[Box]:
        """The boxes of the numerals and titles, which other labels must keep out of."""
        texts = (*self._writing(theme, "x"), *self._writing(theme, "y"))
        return [box for text in texts if (box := text.layout_box)]

    def _grid(self, theme: Theme) -> Iterator[Node]:
        page, (width, height) = theme.palette, self.size
        major, minor = list[Path](), list[Path]()
        for name, axis in (("x", self.x), ("y", self.y)):
            for _, numbered, share, _ in axis.graduations if isinstance(axis, Scale) else ():
                x, y = width * share, height * (1 - share)
                ends = ((x, 0), (x, height)) if name == "x" else ((0, y), (width, y))
                if name in (self.grid if numbered else self.minor):
                    (major if numbered else minor).append(Path.line(*ends))
        if isinstance(self.x, tuple) and "x" in self.grid:
            xs = (self.point(i, 0)[0] for i in range(len(self.x)))
            minor += (Path.line((x, 0), (x, height)) for x in xs)
        if minor:
            pen = Stroke(page.rule, 1.25)  # any finer or paler is lost in a photocopy
            yield Shape(Path.joined(minor), stroke=pen).named("minor_grid")
        if major:
            pen = Stroke(page.rule.mix(page.ink, 0.3), 1.5 if minor else 1.3)
            yield Shape(Path.joined(major), stroke=pen).named("major_grid")
        if self.boxed:
            yield Shape(Path.rect(0, 0, width, height), stroke=Stroke(page.ink, theme.line_width))

    def _axis(self, theme: Theme, name: Which, struck: Collection[Box]) -> Group:
        (x, y), (width, height) = self.corner, self.size
        ink, along = theme.palette.ink, name == "x"
        pen = Stroke(ink, theme.line_width, cap="square")
        track = Straight((0, y), (width, y)) if along else Straight((x, height), (x, 0))
        scale = self._scales[not along]
        parts: list[Node] = [Shape(track.path(0, 1), stroke=pen).named("line")]
        if self.crossing:
            shaft = Shape(Path.line((0, 0), (_ARROW - 12, 0)), stroke=pen)
            head = Path.polygon([(_ARROW, 0), (_ARROW - 14, -5.5), (_ARROW - 14, 5.5)])
            parts.append(Group(shaft, Shape(head, fill=ink)).transform(track.frame(1)))
        tip = (0, _TICK if along else -_TICK)
        mark = Shape(Path.line((0, 0), tip), stroke=pen).anchored(start=(0, 0), end=tip)
        parts += (
            mark.transform(track.frame(scale.share(value))).named(f"tick[{printed(value)}]")
            for value in scale.numbered
        )
        texts = self._writing(theme, name)
        spared = [text for text in texts if text.layout_box not in struck]
        lead = 2 if along else 8  # a grid line any closer would pass for a minus sign
        for text in spared if len(spared) > 3 else texts:
            if self.crossing and (box := text.layout_box):  # the grid stops short of a numeral
                patch = Path.rect(box.x0 - lead, box.y0 - 2, box.width + lead + 2, box.height + 4)
                parts.append(Shape(patch, fill=theme.palette.surface))
            parts.append(text)
        return Group(*parts).named(f"{name}_axis")

    def _writing(self, theme: Theme, name: Which) -> list[Node]:
        """An axis's numerals, and then its title."""
        (x, y), (width, height), along = self.corner, self.size, name == "x"
        scale, gap, texts = self._scales[not along], _TICK + 5, list[Node]()
        inside = self.crossing and x > 0  # then one zero, below and to the left, serves both axes
        for value in scale.numbered:
            if not (label := scale.label(value)) or (inside and value == 0 and not along):
                continue
            text = theme.text(label, self.text_height)
            if along and isinstance(self.x, tuple):
                text = text.shrunk_to_fit(width / len(self.x) - 8, 4 * self.text_height)
            node, box = _tight(text)
            share = scale.share(value)
            if along:
                aside = box.x1 + 8 if self.crossing and value == 0 and y < height else 0
                if aside and not inside:
                    continue
                node = node.translate(width * share - aside, y + gap + self.text_height / 2)
            else:
                node = node.translate(x - gap - box.x1, height * (1 - share))
            texts.append(node.named(f"numeral[{printed(value)}]"))
        if words := self.x_title if along else self.y_title:
            text = theme.text(words, self.text_height + 1)
            title = _tight(text)[0] if self.crossing else text
            plot = Box(-gap - self.gutter, 0, width, height + gap + 1.4 * self.text_height)
            near = Box.union([plot, *(text.layout_box for text in texts)]) or plot
            if self.crossing:
                tip = (width + _ARROW, y) if along else (x, -_ARROW)
                title = next_to(title, Box(*tip, *tip), "right" if along else "top", 8)
            elif along:
                title = next_to(title, Box(0, 0, width, near.y1), "bottom", 8)
            else:
                title = next_to(title.rotate(-90), Box(near.x0, 0, width, height), "left", 10)
            texts.append(title.named("title"))
        return texts


AXIS_TICKS: RenderMap = {"axis_ticks_px": {"x": Ticks(Axes.tick("x")), "y": Ticks(Axes.tick("y"))}}


@lru_cache(maxsize=64)
def ruled(lines: range, unit: int, every: int) -> Scale:
    """An axis with a main grid line each `unit`, whether or not that line has a numeral."""
    blank = (n * unit for n in lines if n % every)
    return Scale(lines[0] * unit, lines[-1] * unit, unit, unit, names=dict.fromkeys(blank, ""))


def _tight(text: Text) -> tuple[Node, Box]:
    """Text that claims only the room of its ink."""
    box = text.reach or Box(0, 0, 0, 0)
    return Group(text, frame=box), box
