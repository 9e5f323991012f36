"""A graph of position or velocity against time, in straight parts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes, Step
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.axes import AXIS_TICKS, Axes, ruled
from scenes.parts.graduations import Squares, plotted_lines
from scenes.parts.scale import Scale
from scenes.parts.units import Exact
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

KINDS = ("position", "velocity")
_TITLES = {
    "brackets": {"time": "Time (s)", "position": "Position (m)", "velocity": "Velocity (m/s)"},
    "words": {"time": "time in s", "position": "position in m", "velocity": "velocity in m/s"},
    "symbols": {"time": "t (s)", "position": "Position, x (m)", "velocity": "Velocity, v (m/s)"},
}
_FEW = 8  # corners; more get a larger plot
_BAND = 56  # px above the plot, for the letters


@dataclass(frozen=True)
class MotionGraph:
    """`corners` are pairs of seconds and metres, or of seconds and metres a second.

    The parts between them are A, B, C…, and a `lettered` graph prints those letters.
    """

    kind: str
    corners: tuple[tuple[Exact, Exact], ...]
    times: Scale
    values: Scale
    lettered: bool = False

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"a motion graph shows {' or '.join(KINDS)}, not {self.kind!r}")
        rising = all(a[0] < b[0] for a, b in pairwise(self.corners))
        if not (rising and 1 < len(self.corners) <= len(ascii_uppercase) + 1):
            raise ValueError(f"a graph needs 2 to 27 corners in order of time, not {self.corners}")
        for t, y in self.corners:
            if not (0 <= self.times.share(t) <= 1 and 0 <= self.values.share(y) <= 1):
                raise ValueError(f"the corner ({t}, {y}) lies outside the axes")

    @staticmethod
    def part(letter: str = "*") -> str:
        """The role of a straight part, which has the anchors "start" and "end"."""
        return f"**/part[{letter}]"

    @staticmethod
    def corner(index: int | str = "*") -> str:
        return f"**/corner[{index}]"

    CURVE, LETTERS = "**/curve", "**/letter[*]"

    @property
    def parts(self) -> dict[str, tuple[tuple[Exact, Exact], tuple[Exact, Exact]]]:
        return dict(zip(ascii_uppercase, pairwise(self.corners), strict=False))

    def reading(self, position: str, velocity: str) -> Step:
        """What follows from the title of the upright axis, for each kind of graph."""
        meaning = position if self.kind == "position" else velocity
        return Step(f"The graph shows {self.kind} against time, so {meaning}.", Axes.title("y"))

    def notes(self) -> Notes:
        axes = ((axis.first, axis.last, axis.step_at(0)) for axis in (self.times, self.values))
        return Notes(
            evidence=[
                Shown(self.CURVE),
                Legible((Axes.numeral("x"), Axes.numeral("y"), Axes.title("x"), Axes.title("y"))),
                Legible(self.LETTERS, optional=True),
            ],
            facts={
                "graph": self.kind,
                "corners": [[*map(float, corner)] for corner in self.corners],
                "axes": [[*map(float, axis)] for axis in axes],
            },
            render_map={"corner_points_px": Each(CenterOf(self.corner())), **AXIS_TICKS},
            prompt_fields={"last": max(self.parts)},
        )

    def draw(self, theme: Theme) -> Node:
        page, design = theme.palette, theme.pick("motion_graph.design", ("open", "boxed", "arrows"))
        titles = _TITLES[theme.pick("motion_graph.titles", list(_TITLES))]
        # Numerals inside the plot would be in the line's way, as a title would be in the letters'.
        crossing = design == "arrows" and self.values.first == 0 and not self.lettered
        widths, heights = ((660, 700), (384, 408)) if theme.compact else ((760, 820), (456, 504))
        if len(self.corners) > _FEW:
            widths, heights = (1200, 1260), (684, 720)
        axes = Axes(
            self.times,
            self.values,
            (
                theme.pick("motion_graph.width", widths) - 100 * crossing,  # for the title
                theme.pick("motion_graph.height", heights),
            ),
            x_title=titles["time"],
            y_title=titles[self.kind],
            crossing=crossing,
            boxed=design == "boxed",
            spare=(_BAND * self.lettered, 0),
            gutter=48,
        )
        under = [*self._letters(axes, theme)] if self.lettered else []
        if self.values.first < 0 < self.values.last:
            zero = Path.line(axes.point(self.times.first, 0), axes.point(self.times.last, 0))
            under.append(Shape(zero, stroke=Stroke(page.ink, theme.line_width)))
        # Much heavier than an axis, which a part may lie along.
        pen = Stroke(page.accent, theme.line_width + 2.6, cap="round")
        points = [axes.point(*corner) for corner in self.corners]
        casing = Stroke(page.surface, pen.width + 1, join="round")
        marks: list[Node] = [Shape(Path.polyline(points), stroke=casing)]
        for letter, (start, end) in zip(self.parts, pairwise(points), strict=True):
            line = Shape(Path.line(start, end), stroke=pen).anchored(start=start, end=end)
            marks.append(line.named(f"part[{letter}]"))
        radius = 6 if theme.pick("motion_graph.dots", (True, False)) else pen.width / 2
        dot = Shape(Path.circle(radius), fill=page.accent)
        marks += (dot.translate(*point).named(f"corner[{i}]") for i, point in enumerate(points))
        return axes.draw(theme, Group(*marks).named("curve"), under=tuple(under))

    def _letters(self, axes: Axes, theme: Theme) -> Iterator[Node]:
        """Each over a double arrow that spans its part. Every other part is shaded."""
        ink = theme.palette.ink
        arrow = Arrow(ink, 1.4, theme.pick("motion_graph.heads", HEADS), size=10, both=True)
        xs = [axes.point(*corner)[0] for corner in self.corners]
        for letter, (left, right) in zip(self.parts, pairwise(xs), strict=True):
            yield arrow.straight((left + 2, -22), (right - 2, -22))
            text = theme.text(letter, 17, bold=True).translate((left + right) / 2, -42)
            yield text.named(f"letter[{letter}]")
        limits = Path.joined(Path.line((x, -30), (x, 0)) for x in xs)
        yield Shape(limits, stroke=Stroke(ink, 1.4))
        for left, right in zip(xs[1::2], xs[2::2], strict=False):
            yield Shape(Path.rect(left, 0, right - left, axes.size[1]), fill=ink.faded(0.07))


_QUANTITIES = {  # how each may be written, and its unit
    "time": ("time|t", "s"),
    "position": ("position(, x)?", "m"),
    "velocity": ("velocity(, v)?", "m/s"),
}


def read_motion(sight: Sight) -> MotionGraph:
    """Follows the line from the left. A letter stands over the part that it names."""
    grid, letters = Squares(sight), sight.all("letter")
    if _quantity(sight.one("x_axis/title")) != "time":
        raise Unreadable("time does not run along the bottom")
    parts = sorted(plotted_lines(sight, "part"), key=lambda part: part.center)
    only({part.stroke for part in parts}, "colour along the line")
    cells = sorted(grid.cell(dot.center) for dot in sight.all("corner"))
    if [tuple(sorted(map(grid.cell, part.outlines[0]))) for part in parts] != [*pairwise(cells)]:
        raise Unreadable("the line does not run from corner to corner")
    for name, part in zip(ascii_uppercase, parts if letters else (), strict=False):
        above = [letter.text for letter in letters if part.box.x0 < letter.center[0] < part.box.x1]
        if above != [name]:
            raise Unreadable(f"part {name} is lettered {above}")
    corners = tuple((x * grid.units[0], y * grid.units[1]) for x, y in cells)
    times, values = (ruled(*axis, grid.every) for axis in zip(grid.lines, grid.units, strict=True))
    return MotionGraph(_quantity(sight.one("y_axis/title")), corners, times, values, bool(letters))


def _quantity(title: Sight) -> str:
    named = (
        quantity
        for quantity, (words, unit) in _QUANTITIES.items()
        if re.fullmatch(rf"({words}) (in {unit}|\({unit}\))", title.text.lower())
    )
    return only(named, f"quantity in the title {title.text!r}")
