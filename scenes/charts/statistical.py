"""What statistical plots share: a ruled value axis, a page in three house styles, and a reader."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from scenegraph import Box, Group, Node, Path, Point, Shape, place
from scenes.charts.categories import bands, thinned
from scenes.charts.chart import PRECISIONS
from scenes.meaning.notes import Notes
from scenes.parts.axes import Axes, Axis
from scenes.parts.backing import rectangle
from scenes.parts.graduations import numbered_axis
from scenes.parts.scale import Scale
from scenes.parts.series import legend
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, whole
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

UNITS = (1, 2, 5, 10)  # what a step may be worth, which no prompt tells
_SMALL, _COMPACT, _LARGE = (700, 420), (630, 378), (1080, 720)
_SOURCES = ("Northam Data Office", "Valley Survey Unit", "Courier research")


class Grid(NamedTuple):
    """An axis of so many `steps`, with a line and a numeral every so many. Values are on steps."""

    steps: int
    line: int
    numeral: int

    def __str__(self) -> str:
        halves = ", with values also halfway between lines" if self.line > 1 else ""
        lines, numerals = self.steps // self.line, self.steps // self.numeral + 1
        return f"an axis of {lines} divisions and {numerals} numerals{halves}"

    @property
    def large(self) -> bool:
        return self.steps > 20

    @property
    def least_steps(self) -> tuple[float, float]:
        """In px, across and up the smallest page on which it is drawn."""
        width, height = _LARGE if self.large else _COMPACT
        return width / self.steps, height / self.steps

    def ruled(self, rng: Rng, *, from_zero: bool = True) -> dict[str, Any]:
        """The `scale`, `unit` and `large` of a `Plot` on this grid."""
        unit, skipped = rng.choice(UNITS), 0 if from_zero else rng.integer(0, 4)
        return {"scale": _scale(self, unit, skipped), "unit": unit, "large": self.large}


@lru_cache(maxsize=256)
def _scale(grid: Grid, unit: int, skipped: int) -> Scale:
    first = skipped * grid.numeral * unit
    return Scale(first, first + grid.steps * unit, grid.line * unit, grid.numeral * unit)


GRIDS = (
    Grid(10, 1, 1),
    Grid(12, 1, 2),
    Grid(16, 1, 2),
    Grid(20, 1, 2),
    Grid(20, 1, 5),
    Grid(30, 1, 5),
    Grid(40, 2, 4),
    Grid(40, 2, 10),
    Grid(50, 2, 10),
    Grid(60, 2, 10),
)


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Values are multiples of `unit` along `scale`. Prompts say where they lie, as `$precision`."""

    scale: Scale
    unit: int = unseen(1)
    large: bool = unseen(False)
    title: str = unseen("")
    x_title: str = unseen("")
    y_title: str = unseen("")

    def value(self, steps: int) -> int:
        """What lies so many steps along the scale."""
        return int(self.scale.first) + steps * self.unit

    def notes(self) -> Notes:
        data = {name: part for name, part in vars(self).items() if not isinstance(part, Scale)}
        grid = "full" if self.unit == self.scale.step_at(0) else "coarse"
        return Notes(
            evidence=[
                Legible((Axes.numeral("x"), Axes.numeral("y"))),
                Legible("**/name[*]", optional=True),
            ],
            facts=json.loads(json.dumps(data, default=vars)),
            prompt_fields={"precision": PRECISIONS[grid]},
        )


class Page:
    """A plot's axes, as a journal, a newspaper or a dashboard would present them.

    key: "none", "any" for a legend where the design has it, or "right" for room beside the plot.
    flipped: the axes change places, and so do the coordinates given to `point` and `box`.
    """

    def __init__(
        self,
        plot: Plot,
        theme: Theme,
        scene: str,
        x: Axis,
        y: Axis,
        *,
        grid: str = "y",
        key: str = "none",
        flipped: bool = False,
        gutter: float = 44,
    ) -> None:
        self.theme, self.title, self._order = theme, plot.title, -1 if flipped else 1
        self.design = theme.pick(f"{scene}.design", ("journal", "newspaper", "dashboard"))
        self.key_beside = key == "right" or (key == "any" and self.design == "journal")
        x, y = (x, y)[:: self._order]
        x_title, y_title = (plot.x_title, plot.y_title)[:: self._order]
        # A newspaper turns no text on its side, and says above the plot what is measured.
        self._subtitle = y_title if self.design == "newspaper" else ""
        above = 12 + 30 * bool(self._subtitle) + 38 * (key == "any" and not self.key_beside)
        size = _LARGE if plot.large else _COMPACT if theme.compact else _SMALL
        self.axes = Axes(
            thinned(x, size[0]),
            y,
            size,
            x_title=x_title,
            y_title="" if self._subtitle else y_title,
            grid="x" if flipped else grid,
            minor="xy" if isinstance(x, Scale) else "y",
            boxed=self.design == "journal",
            spare=(above, 145 if self.key_beside else 24),
            gutter=gutter,
        )

    def point(self, x: float, y: float) -> Point:
        return self.axes.point(*(x, y)[:: self._order])

    def box(self, left: float, right: float, low: float, high: float) -> Path:
        """A rectangle between values, which an outline 1.5 px wide just reaches."""
        box = Box.around([self.point(left, low), self.point(right, high)])
        assert box
        return rectangle(box.grown(-0.75))

    def draw(self, marks: Iterable[Node], keys: Mapping[str, Node] | None = None) -> Node:
        theme, axes, nodes = self.theme, self.axes, [*marks]
        if keys:
            names = legend(keys, theme, across=not self.key_beside)
            beside = place(names, (axes.size[0] + 22, 0), "top_left")
            nodes.append(beside if self.key_beside else place(names, (0, -32), "left"))
        if self._subtitle:
            nodes.append(place(theme.text(self._subtitle, 14), (0, 10 - axes.spare[0]), "left"))
        panel = axes.draw(theme, *nodes, under=bands(axes, theme))
        assert panel.layout_box
        # With no title at the side, the page's width would tell how long the numerals are.
        frame = Box.union([panel.layout_box, Box(-axes.gutter - 28, 0, 0, 1)])
        assert frame
        return Group(Group(panel, frame=frame), *self._furniture(panel.layout_box))

    def _furniture(self, panel: Box) -> list[Node]:
        theme, page, (left, top, right, bottom) = self.theme, self.theme.palette, panel
        if self.design == "journal":
            caption = f"Figure {theme.pick('plot.number', range(1, 8))}. {self.title}."
            return [place(theme.text(caption, 14), (left + 12, bottom + 20), "left")]
        if self.design == "dashboard":
            band = Shape(Path.rect(left, top - 46, panel.width, 42, 6), fill=page.accent)
            title = theme.text(self.title, 17, bold=True, fill=page.surface)
            dots = Path.joined(Path.circle(2.5, (right - x, top - 25)) for x in (22, 32, 42))
            menu = Shape(dots, fill=page.surface)
            return [band, place(title, (left + 16, top - 25), "left"), menu]
        source = theme.text(f"Source: {theme.pick('plot.source', _SOURCES)}", 12)
        return [
            Shape(Path.rect(left, top - 52, panel.width, 2), fill=page.ink),
            Shape(Path.rect(left, top - 52, 64, 8), fill=page.accent),
            place(theme.text(self.title, 19, bold=True), (left, top - 22), "left"),
            place(source, (left, bottom + 16), "left"),
        ]


class ValueAxis:
    """Reads whole values, which lie on the grid lines of the "x" or "y" axis or halfway between."""

    def __init__(self, sight: Sight, name: str = "y") -> None:
        self.scale, self.graduation = numbered_axis(sight, name)
        self._half = self.scale.step_at(0) / 2

    def at(self, point: Point) -> int:
        halves = whole(self.graduation.value(point) / self._half, "a place on the scale")
        return whole(float(halves * self._half), "a value")

    def span(self, thing: Sight) -> tuple[int, int]:
        """The least and the greatest value that its ink reaches."""
        return self.at(thing.box.point("bottom_left")), self.at(thing.box.point("top_right"))
