"""What bar charts and line charts share: series of values over categories, on titled axes."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import lru_cache

from scenegraph import Box, Node, place
from scenes.meaning.notes import Notes, Step
from scenes.parts.axes import Axes, Which
from scenes.parts.scale import Scale
from scenes.parts.series import heading, legend
from scenes.parts.units import Exact, Number, exact
from scenes.reading.evidence import Difference, Legible
from scenes.reading.sight import Sight, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_MOST_SERIES = 4
HEIGHTS = range(1, 20)  # values in twentieths of the axis, each 23 px or more apart
# Where the values lie on each kind of grid.
PRECISIONS = {
    "full": "on a grid line",
    "sparse": "on a grid line",
    "coarse": "on a grid line or exactly halfway between two",
    "wide": "on a grid line or a whole number of quarters of the way to the next",
    "very wide": "on a grid line or a whole number of fifths of the way to the next",
}


@dataclass(frozen=True)
class Chart:
    """`series` maps each name to a value for every category. A lone series has no legend."""

    categories: tuple[str, ...]
    series: Mapping[str, Sequence[Number]]
    scale: Scale
    _: KW_ONLY
    title: str = unseen("")
    category_title: str = unseen("")
    value_title: str = unseen("")

    def __post_init__(self) -> None:
        if len(set(self.categories)) < max(2, len(self.categories)):
            raise ValueError(f"a chart needs two or more different categories: {self.categories}")
        if not 1 <= len(self.series) <= _MOST_SERIES:
            raise ValueError(f"give 1 to {_MOST_SERIES} series, not {len(self.series)}")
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

    @property
    def value_axis(self) -> Which:
        return "y"

    @property
    def unit(self) -> Exact:
        """A twentieth of the axis. The values of a sampled chart are multiples of it."""
        return exact(Fraction(self.scale.last, 20))

    def notes(self) -> Notes:
        second = self.scale.numbered[1]
        ticks = Axes.tick(self.value_axis, 0), Axes.tick(self.value_axis, second)
        return Notes(
            evidence=[
                Legible((Axes.numeral("x"), Axes.numeral("y"), self.name())),
                Difference("a twentieth of the axis", ticks, float(self.unit / second)),
            ],
            facts={
                "title": self.title,
                "categories": [*self.categories],
                "series": {name: [*values] for name, values in self.series.items()},
                "grid": self.scale.step_at(0),
            },
        )

    def reading(self, what: str, value: Number, role: str) -> Step:
        """How a value is found from the numeral below it. `what` leads up to where it lies."""
        below = max(number for number in self.scale.numbered if number <= value)
        step, numeral = self.scale.step_at(0), Axes.numeral(self.value_axis, below)
        if value == below:
            return Step(f"{what} on the line numbered {value}.", role, numeral)
        steps = float((value - below) / step)
        count = {0.5: "half a grid step", 1: "one grid step"}.get(steps, f"{steps:g} grid steps")
        text = f"{what} {count} past {below}. A step is {step}, so its value is {value}."
        return Step(text, role, numeral)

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


def value_scale(rng: Rng, grid: str) -> Scale:
    """The prompt must not tell what it is worth.

    A "full" grid has every second line numbered and a "sparse" one fewer, both with a line for each
    twentieth. A "coarse" one has a line for every other twentieth, and a "wide" or "very wide" one
    only for its numerals, which are four or five twentieths apart.
    """
    unit = rng.fork("unit").choice((1, 5, 10, 25, 50))
    sparse = 5 if unit in (1, 10) else 4
    fine = {"full": (1, 2), "sparse": (1, sparse), "coarse": (2, 4)}
    return _scale(unit, *{**fine, "wide": (4, 4), "very wide": (5, 5)}[grid])


@lru_cache(maxsize=32)
def _scale(unit: int, step: int, every: int) -> Scale:
    return Scale(0, 20 * unit, step * unit, every * unit)


def legend_keys(sight: Sight) -> dict[str, Sight]:
    """Each name in a legend, with the key just before it."""
    keys, found = sight.all("key"), {}
    for name in sight.all("name"):
        x, y = name.box.x0, name.center[1]
        beside = (key for key in keys if key.box.grown(30, 0).covers(Box(x, y, x, y)))
        found[name.text] = only((key for key in beside if key.box.x1 < x), f"key before {name}")
    return found
