"""What bar charts and line charts share: series of values over categories, on titled axes."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from scenegraph import Node, place
from scenes.parts.axes import Axes
from scenes.parts.scale import Scale
from scenes.parts.series import MOST_MARKERS, heading, legend
from scenes.theme import Theme
from scenes.units import Number


@dataclass(frozen=True)
class Chart:
    """`series` maps each name to a value for every category. A lone series has no legend."""

    categories: tuple[str, ...]
    series: Mapping[str, Sequence[Number]]
    scale: Scale
    _: KW_ONLY
    title: str = ""
    category_title: str = ""
    value_title: str = ""

    def __post_init__(self) -> None:
        if len(set(self.categories)) < max(2, len(self.categories)):
            raise ValueError(f"a chart needs two or more different categories: {self.categories}")
        if not 1 <= len(self.series) <= MOST_MARKERS:
            raise ValueError(f"give 1 to {MOST_MARKERS} series, not {len(self.series)}")
        first, last = self.scale.first, self.scale.last
        for name, values in self.series.items():
            if len(values) != len(self.categories):
                raise ValueError(f"{name!r} needs {len(self.categories)} values, not {len(values)}")
            if not all(first <= value <= last for value in values):
                raise ValueError(f"{name!r} has a value outside the scale, {first} to {last}")

    @staticmethod
    def name(series: int | str = "*") -> str:
        """The role of a series' name, by its index."""
        return f"**/name[{series}]"

    @staticmethod
    def plot_size(theme: Theme, width: float, height: float) -> tuple[float, float]:
        """A compact plot is smaller, while its lettering and markers are not."""
        return (round(0.84 * width), round(0.8 * height)) if theme.compact else (width, height)

    def spare(self, side: str) -> tuple[float, float]:
        """The room above and beside the plot, with the series named at the "top" or elsewhere."""
        several = len(self.series) > 1
        top = 12 + 42 * bool(self.title) + 38 * (several and side == "top")
        return top, 160 if several and side == "right" else 112 if several and side == "end" else 28

    def header(self, theme: Theme, axes: Axes, keys: Sequence[Node], side: str) -> list[Node]:
        """The title, and a legend if its side is "top" or "right"."""
        width, nodes = axes.size[0], list[Node]()
        if self.title:
            nodes.append(heading(self.title, theme, 0, width).translate(0, 14 - axes.spare[0]))
        if len(self.series) > 1 and side in ("top", "right"):
            names = legend(dict(zip(self.series, keys, strict=True)), theme, across=side == "top")
            flush = theme.pick("heading.side", ("left", "center")) == "left"
            if side == "right":
                nodes.append(place(names, (width + 22, 0), "top_left"))
            else:
                nodes.append(
                    place(names, (0, -32), "left") if flush else place(names, (width / 2, -32))
                )
        return nodes
