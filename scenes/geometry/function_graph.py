"""Graphs of functions on a square grid. Each has a whole value at every whole x."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scenegraph import Color, Group, Math, Node, Path, Point, Shape, Stroke, row
from scenes.meaning.notes import Notes
from scenes.meaning.search import until
from scenes.parts import series
from scenes.parts.axes import AXIS_TICKS, Axes, ruled
from scenes.parts.graduations import Squares, rulings, stands_out
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

Values = Mapping[int, int]  # by x
NAMES = "fgh"
NUMERALS = Legible((Axes.numeral("x"), Axes.numeral("y")))
_WEIGHTS = ("heavy", "double", "fine")  # which tell curves apart in grey


class Window(NamedTuple):
    """How far the grid runs each way from the origin."""

    x: int
    y: int

    def axes(self, theme: Theme, spare: tuple[float, float]) -> Axes:
        """Numbered along its edges, so that no numeral hides a curve."""
        side = max(theme.pick("window.square", (44, 46)), min(64, 220 // self.y, 340 // self.x))
        x, y = (ruled(range(-reach, reach + 1), 1, 1) for reach in self)
        size = 2 * side * self.x, 2 * side * self.y
        boxed = theme.pick("window.boxed", (True, False))
        return Axes(x, y, size, x_title="x", y_title="y", boxed=boxed, spare=spare, text_height=13)

    def zero_lines(self, theme: Theme, axes: Axes) -> Node:
        across = Path.line(axes.point(-self.x, 0), axes.point(self.x, 0))
        up = Path.line(axes.point(0, -self.y), axes.point(0, self.y))
        return Shape(across + up, stroke=Stroke(theme.palette.ink, 2))


def read_window(sight: Sight) -> tuple[Window, Squares]:
    grid = Squares(sight)
    window = Window(grid.lines[0][-1], grid.lines[1][-1])
    if grid.units != (1, 1) or [-lines[0] for lines in grid.lines] != [*window]:
        raise Unreadable("the grid is not of unit squares round the origin")
    return window, grid


def read_formula(formula: Sight) -> str:
    """Its symbols from left to right, with a power written on the line."""
    return "".join(text.text for text in sorted(formula.texts, key=lambda text: text.center))


@dataclass(frozen=True)
class FunctionGraph:
    """Between one whole x and the next, a curve only rises or only falls."""

    window: Window
    curves: Mapping[str, Values]

    @staticmethod
    def curve(name: str = "*") -> str:
        return f"**/curve[{name}]"

    def with_curve(self, name: str, values: Values) -> "FunctionGraph":
        return replace(self, curves={**self.curves, name: values})

    @property
    def is_clear(self) -> bool:
        """Whether no curve runs along another, which would hide it."""
        pieces = [piece for values in self.curves.values() for piece in pairwise(values.items())]
        return len(set(pieces)) == len(pieces)

    def notes(self) -> Notes:
        writing = Legible("**/entry[*]/formula/symbol[0]")
        return Notes(
            evidence=[NUMERALS, writing, Shown(tuple(map(self.curve, self.curves)), share=0.6)],
            render_map=AXIS_TICKS,
        )

    def draw(self, theme: Theme) -> Node:
        axes, colors = self.window.axes(theme, (44, 0)), series.colors(theme)
        design = theme.pick("function_graph.design", ("smooth", "plotted", "piecewise"))
        first, curves, entries = theme.pick("function_graph.weights", (0, 1, 2)), [], []
        for index, (name, values) in enumerate(self.curves.items()):
            weight = _WEIGHTS[(index + first) % len(self.curves)]
            traced = partial(_traced, theme, colors[index], weight)
            points = [axes.point(*point) for point in values.items()]
            path = Path.polyline(points) if design == "piecewise" else _smooth(points)
            curves.append(traced(path).named(f"curve[{name}]"))
            dotted = points if design == "plotted" else (points[0], points[-1])
            curves.append(Shape(Path.joined(Path.circle(5, p) for p in dotted), fill=colors[index]))
            key = traced(Path.line((-66, 0), (-12, 0))).named("key")
            formula = Math(f"y = {name}(x)", 24, fill=theme.palette.ink, valign="middle")
            entries.append(Group(key, formula.named("formula")).named(f"entry[{name}]"))
        legend = row(entries, 30, "origin")
        legend = legend.translate(axes.size[0] / 2 - legend.anchor("center")[0], -30)
        return axes.draw(theme, self.window.zero_lines(theme, axes), *curves, legend)


def _traced(theme: Theme, color: Color, weight: str, path: Path) -> Node:
    width = {"heavy": 4.6, "double": 6.4, "fine": 2.2}[weight]
    line = Shape(path, stroke=Stroke(color, width, cap="round", join="round"))
    core = Shape(path, stroke=Stroke(theme.palette.surface, 2.8, cap="round", join="round"))
    return Group(line, core) if weight == "double" else line


def _smooth(points: Sequence[Point]) -> Path:
    """Cubics that never overshoot: each tangent is the harmonic mean of the chords, or level."""
    rises = [after[1] - before[1] for before, after in pairwise(points)]
    inner = (2 * a * b / (a + b) if a * b > 0 else 0 for a, b in pairwise(rises))
    tangents, third = [rises[0], *inner, rises[-1]], (points[1][0] - points[0][0]) / 3
    controls = [points[0]]
    for ((x0, y0), (x1, y1)), (out, back) in zip(pairwise(points), pairwise(tangents), strict=True):
        controls += (x0 + third, y0 + out / 3), (x1 - third, y1 - back / 3), (x1, y1)
    start, *rest = (f"{x} {y}" for x, y in controls)
    return Path.from_svg(f"M{start} C{' '.join(rest)}")


class Level(NamedTuple):
    curves: int
    window: Window
    steepest: int  # squares up or down in one across

    def __str__(self) -> str:
        size = f"{2 * self.window.x} × {2 * self.window.y} squares"
        return f"Curves: {self.curves}, on {size}, with slopes up to {self.steepest}."


LEVELS = [
    Level(1, Window(4, 4), 2),
    Level(1, Window(6, 4), 2),
    Level(2, Window(6, 5), 2),
    Level(2, Window(7, 5), 3),
    Level(2, Window(8, 5), 3),
    Level(3, Window(8, 6), 3),
    Level(3, Window(9, 7), 3),
    Level(3, Window(10, 7), 4),
    Level(3, Window(12, 8), 4),
    Level(3, Window(14, 9), 5),
]


def walk(rng: Rng, xs: range, top: int, steepest: int, stops: Collection[int] = ()) -> Values:
    """Values from −top to top that wander up and down, and land on any of the `stops` they meet."""
    y, way, values = rng.integer(-top, top), rng.choice((-1, 1)), {}
    for x in xs:
        values[x] = y
        if y == way * top or (y != -way * top and rng.below(3) == 0):
            way = -way
        for _ in range(rng.integer(1, steepest)):
            y += way
            if y in stops or abs(y) == top:
                break
    return values


def with_new_curve(
    rng: Rng, graph: FunctionGraph, name: str, level: Level, stops: Collection[int] = ()
) -> FunctionGraph:
    """With a new curve of some name right across it."""
    xs, top = range(-level.window.x, level.window.x + 1), level.window.y - 1
    curve = partial(walk, rng, xs, top, level.steepest, stops)
    return until(lambda: graph.with_curve(name, curve()), lambda new: new.is_clear)


def random_graph(rng: Rng, level: Level, stops: Collection[int]) -> FunctionGraph:
    graph = FunctionGraph(level.window, {})
    for name in NAMES[: level.curves]:
        graph = with_new_curve(rng, graph, name, level, stops)
    return graph


def read_graph(sight: Sight) -> FunctionGraph:
    """The legend names each curve by how it is painted."""
    window, grid = read_window(sight)
    lines, curves = sight.one("major_grid"), {}
    blank = sight.one("y_axis/title").box.grown(3).corners[0]
    plotted = [curve for curve in sight.all("curve") if stands_out(curve, lines, blank)]
    xs = rulings(lines.outlines, 0)
    for entry in sight.all("entry"):
        formula = read_formula(entry.one("formula"))
        name = only((name for name in NAMES if formula == f"y={name}(x)"), f"function {formula}")
        curve = only((c for c in plotted if c.paint == entry.one("key").paint), f"curve {name}")
        curves[name] = dict(map(grid.cell, _passing(curve.outlines[0], xs)))
    return FunctionGraph(window, curves)


def _passing(track: Sequence[Point], xs: Sequence[float]) -> Iterator[Point]:
    across, up = zip(*track, strict=True)
    for x in xs:
        if across[0] - 1 < x < across[-1] + 1:
            yield x, float(np.interp(x, across, up))
