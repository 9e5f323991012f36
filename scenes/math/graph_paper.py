"""Points, lines and shapes on squared paper with axes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke
from scenes.meaning.notes import Notes, Step
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.axes import AXIS_TICKS, Axes, ruled
from scenes.parts.backing import rectangle
from scenes.parts.graduations import Squares, plotted_lines
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

Cell = tuple[int, int]  # a grid crossing, in squares from the origin


@dataclass(frozen=True)
class Paper:
    """Grid lines by their number from the origin. A square is `units` wide and tall."""

    columns: range = range(-7, 8)
    rows: range = range(-6, 7)
    units: tuple[int, int] = (1, 1)
    every: int = 1  # grid lines to a numeral

    def __post_init__(self) -> None:
        for lines in (self.columns, self.rows):
            if 0 not in lines or lines.step != 1 or len(lines) < 2:
                raise ValueError(f"grid lines count up by one and include 0, unlike {lines}")
        if min(*self.units, self.every) < 1:
            raise ValueError(f"units and every must be positive: {self.units}, {self.every}")

    def holds(self, cell: Cell, margin: int = 0) -> bool:
        """Whether a crossing is at least `margin` squares inside the edges."""
        (x, y), across, up = cell, self.columns, self.rows
        return across.start + margin <= x < across.stop - margin and (
            up.start + margin <= y < up.stop - margin
        )

    def value(self, cell: Cell) -> Cell:
        """A crossing's coordinates, as read from the axes."""
        return cell[0] * self.units[0], cell[1] * self.units[1]


class Mark(NamedTuple):
    """A point. One whose name is not a letter gets no label."""

    name: str
    cell: Cell


class Line(NamedTuple):
    """A "line" runs on to the paper's edges, as does a "mirror", which is dashed."""

    name: str
    start: Cell
    end: Cell
    kind: Literal["segment", "line", "mirror", "arrow"] = "segment"


@dataclass(frozen=True)
class GraphPaper:
    """`polygon` lists the corners of a shaded shape."""

    paper: Paper
    marks: tuple[Mark, ...] = ()
    _: KW_ONLY
    lines: tuple[Line, ...] = ()
    polygon: tuple[Cell, ...] = ()

    def __post_init__(self) -> None:
        ends = (cell for line in self.lines for cell in (line.start, line.end))
        for cell in (*(mark.cell for mark in self.marks), *ends, *self.polygon):
            if not self.paper.holds(cell):
                raise ValueError(f"{cell} lies off the paper")
        if any(line.start == line.end for line in self.lines) or len(self.polygon) in (1, 2):
            raise ValueError("a line needs two different points, and a polygon three")

    @staticmethod
    def point(name: str = "*") -> str:
        return f"**/point[{name}]"

    @staticmethod
    def label(name: str = "*") -> str:
        return f"**/label[{name}]"

    @staticmethod
    def line(name: str = "*") -> str:
        """The role of a line, whose anchors "start" and "end" are the two points that give it."""
        return f"**/line[{name}]"

    SHADING = "**/shading"

    def coordinates(self, name: str) -> Cell:
        """Of a point, as read from the axes."""
        return self.paper.value(dict(self.marks)[name])

    @property
    def corners(self) -> list[Cell]:
        """Of the shaded shape, as read from the axes."""
        return [*map(self.paper.value, self.polygon)]

    def reading(self, *names: str) -> Step:
        """Where some points are."""
        places = (f"{name} is at {self.coordinates(name)}" for name in names)
        return Step(" and ".join(places) + ".", *map(self.point, names))

    def notes(self) -> Notes:
        value, columns, rows = self.paper.value, self.paper.columns, self.paper.rows
        (left, bottom), (right, top) = value((columns[0], rows[0])), value((columns[-1], rows[-1]))
        # Dots are enough to give any other line. These two may pass behind numerals and labels.
        guides = (line.name for line in self.lines if line.kind in ("mirror", "arrow"))
        return Notes(
            evidence=[
                Legible((self.point(), Axes.numeral("x"), Axes.numeral("y"))),
                Legible(self.label(), optional=True),
                Shown(self.SHADING, share=0.8, optional=True),
                *(Shown(self.line(name), share=0.4) for name in guides),
            ],
            facts={
                "points": {name: [*value(cell)] for name, cell in self.marks},
                "lines": {name: [[*value(a)], [*value(b)]] for name, a, b, _ in self.lines},
                "x_range": [left, right],
                "y_range": [bottom, top],
                "numbered_every": self.paper.every,
            },
            render_map={"points_px": Each(CenterOf(self.point())), **AXIS_TICKS},
        )

    def draw(self, theme: Theme) -> Node:
        page, paper = theme.palette, self.paper
        side = theme.pick("graph_paper.square", (44, 46) if theme.compact else (46, 48, 50))
        size = side * (len(paper.columns) - 1), side * (len(paper.rows) - 1)
        x = ruled(paper.columns, paper.units[0], paper.every)
        y = ruled(paper.rows, paper.units[1], paper.every)
        axes = Axes(x, y, size, x_title="x", y_title="y", crossing=True)
        plot, under = Box(0, 0, *size), list[Node]()
        if theme.pick("graph_paper.design", ("squared", "squared", "fine")) == "fine":
            under.append(Shape(_fifths(*size, side), stroke=Stroke(page.rule.faded(0.16), 1)))

        def at(cell: Cell) -> Point:
            return axes.point(*paper.value(cell))

        labeller = Labeller(margin=4)
        pen, over = Stroke(page.accent, theme.line_width + 1.4, join="round"), list[Node]()
        if corners := [*map(at, self.polygon)]:
            under.append(Shape(Path.polygon(corners), stroke=pen))
            over.append(Shape(Path.polygon(corners), fill=page.accent.faded(0.27)).named("shading"))
            labeller.avoid_line(corners, closed=True)
        for name, start, end, kind in self.lines:
            a, b = at(start), at(end)
            ends = _across(plot, a, b) if kind in ("line", "mirror") else (a, b)
            drawn: Node = Shape(Path.line(*ends), stroke=pen)
            if kind == "arrow":
                head = theme.pick("graph_paper.head", HEADS)
                drawn = Arrow(page.ink, pen.width, head, size=17).straight(a, b)
            elif kind == "mirror":
                drawn = Shape(Path.line(*ends), stroke=Stroke(page.ink, pen.width, dash=(14, 8)))
            under.append(drawn.anchored(start=a, end=b).named(f"line[{name}]"))
            labeller.avoid_line(ends)
        points = {name: at(cell) for name, cell in self.marks}
        labeller.avoid(*(Box(*point, *point).grown(3) for point in points.values()))
        taken = axes.taken(theme)
        # A numeral, with the blank that leads up to it, makes way for the figure.
        struck = {box for box in taken if labeller.crowding(Box(box.x0 - 5, *box[1:]))}
        labeller.within = plot.grown(14)
        labeller.avoid(*taken)
        labeller.avoid_line([(0, axes.corner[1]), (size[0], axes.corner[1])])
        labeller.avoid_line([(axes.corner[0], 0), (axes.corner[0], size[1])])
        marks = (*self._labels(theme, labeller, points, corners), *over, *_dots(theme, points))
        return axes.draw(theme, *marks, under=tuple(under), struck=struck)

    def _labels(
        self, theme: Theme, labeller: Labeller, points: dict[str, Point], shape: list[Point]
    ) -> Iterator[Node]:
        """Each on a patch that hides the grid. A corner's lies outside its shape."""
        middle = [sum(axis) / len(shape) for axis in zip(*shape, strict=True)]
        for name, (x, y) in points.items():
            if name.isalpha():
                out = math.atan2(y - middle[1], x - middle[0]) if (x, y) in shape else -math.pi / 4
                text = theme.text(name, 17, bold=True)
                label = labeller.place(text, (x, y), 12, math.degrees(out))
                box = (label.ink_bounds(label.matrix) or Box(x, y, x, y)).grown(2)
                yield Shape(rectangle(box), fill=theme.palette.surface)
                yield label.named(f"label[{name}]")


def read_paper(sight: Sight) -> GraphPaper:
    """A label names the nearest dot. A dot with none is called by its place round the shape."""
    dots, lines, shapes = sight.all("point"), plotted_lines(sight, "line"), sight.all("shading")
    grid = Squares(sight, [*dots, *lines, *shapes])
    if [sight.one(f"{axis}_axis/title").text for axis in "xy"] != ["x", "y"]:
        raise Unreadable("the axes are not called x and y")
    polygon = tuple(grid.cell(corner) for shape in shapes for corner in shape.outlines[0][:-1])
    labelled = {label.text: label.nearest(dots).center for label in sight.all("label")}
    marks = [Mark(name, grid.cell(dot)) for name, dot in labelled.items()]
    for cell in (grid.cell(dot.center) for dot in dots if dot.center not in labelled.values()):
        if cell not in polygon:
            raise Unreadable(f"the dot at {cell} has no label")
        marks.append(Mark(str(polygon.index(cell)), cell))
    seen = tuple(sorted(_read_line(line, grid, labelled) for line in lines))
    paper = Paper(*grid.lines, grid.units, grid.every)
    return GraphPaper(paper, tuple(sorted(marks)), lines=seen, polygon=polygon)


def _read_line(line: Sight, grid: Squares, labelled: Mapping[str, Point]) -> Line:
    """One with a head is an arrow and a dashed one a mirror. Any other joins two labelled dots."""
    shaft, *heads = line.outlines
    if heads:
        tail = max(shaft, key=partial(math.dist, heads[0][0]))
        tip = max(heads[0], key=partial(math.dist, tail))
        return Line("arrow", grid.cell(tail), grid.cell(tip), "arrow")
    if line.dashes:
        return Line("mirror", min(map(grid.cell, shaft)), max(map(grid.cell, shaft)), "mirror")
    track = shapely.LineString(shaft)
    names = sorted(name for name, dot in labelled.items() if track.distance(shapely.Point(dot)) < 1)
    if len(names) != 2:
        raise Unreadable(f"{line} should pass through two labelled points, not {names}")
    start, end = (labelled[name] for name in names)
    runs_on = track.length > math.dist(start, end) + 1
    return Line("".join(names), grid.cell(start), grid.cell(end), "line" if runs_on else "segment")


def _dots(theme: Theme, points: dict[str, Point]) -> Iterator[Node]:
    page = theme.palette
    color = page.ink if theme.pick("graph_paper.dots", ("ink", "accent")) == "ink" else page.accent
    radius = 7 if theme.compact else 6
    casing = Shape(Path.circle(radius + 1), fill=page.surface)
    dot = Shape(Path.circle(radius), fill=color)
    for name, point in points.items():
        yield Group(casing, dot.named(f"point[{name}]")).translate(*point)


@lru_cache(maxsize=16)
def _fifths(width: int, height: int, side: int) -> Path:
    xs, ys = ([i * side / 5 for i in range(5 * n // side) if i % 5] for n in (width, height))
    upright = (Path.line((x, 0), (x, height)) for x in xs)
    return Path.joined([*upright, *(Path.line((0, y), (width, y)) for y in ys)])


def _across(box: Box, a: Point, b: Point) -> tuple[Point, Point]:
    """Where the line through two points leaves a box."""
    spans = [
        sorted((box[side] - a[i]) / (b[i] - a[i]) for side in (i, i + 2))
        for i in (0, 1)
        if a[i] != b[i]
    ]
    shares = max(low for low, _ in spans), min(high for _, high in spans)
    start, end = ((a[0] + s * (b[0] - a[0]), a[1] + s * (b[1] - a[1])) for s in shares)
    return start, end
