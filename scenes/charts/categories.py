"""An axis of categories or periods. Where they are many, only every fifth has its numeral."""

from collections.abc import Sequence

from scenegraph import Node, Path, Shape
from scenes.parts.axes import Axes, Axis
from scenes.parts.graduations import category_axis, graduation
from scenes.parts.scale import Scale
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

_EVERY = 5
_ROOM = 36  # px that a numeral needs


def thinned(axis: Axis, width: float) -> Axis:
    """An x axis with the labels that there is room for. Its `Axes` must have no minor x grid."""
    if isinstance(axis, Scale) or width / len(axis) >= _ROOM:
        return axis
    count, numbers = len(axis), [label for label in axis if label.isdigit()]
    kept = numbers[_EVERY - 1 :: _EVERY]
    names = {i: label for i, label in enumerate(axis) if label in kept or label not in numbers}
    return Scale(0, count, 1, [*names], law=lambda i: (i + 0.5) / count, names=names)


def bands(axes: Axes, theme: Theme) -> tuple[Node, ...]:
    """On a long thinned axis every second run of five is shaded, as a guide to its numeral."""
    if not (isinstance(axes.x, Scale) and axes.x.law) or axes.x.divisions < 4 * _EVERY:
        return ()
    ends = [i for i, label in axes.x.names if label.isdigit()][1::2]
    width, height = axes.size[0] * _EVERY / axes.x.divisions, axes.size[1]
    runs = (Path.rect(axes.point(end + 0.5, 0)[0] - width, 0, width, height) for end in ends)
    return (Shape(Path.joined(runs), fill=theme.palette.ink.faded(0.06)),)


def read_categories(plot: Sight, name: str = "x") -> dict[str, float]:
    """Where each category lies. Those without a numeral are counted off from those with one."""
    named, axis, along = category_axis(plot, name), plot.one(f"{name}_axis"), "xy".index(name)
    start, end = sorted(point[along] for point in axis.one("line").outlines[0])
    if abs(min(named.values()) - start - (end - start) / len(named) / 2) < 1:
        return named
    numerals = [numeral for numeral in axis.all("numeral") if numeral.text.isdigit()]
    scale = graduation(axis.all("tick"), numerals, along)
    pitch = (scale.places[1] - scale.places[0]) / _EVERY
    places = [start + (i + 0.5) * pitch for i in range(round((end - start) / pitch))]
    printed = {round(at): label for label, at in named.items()}
    return {printed.get(round(at)) or str(round(scale.value((at, at)))): at for at in places}


def by_category(sight: Sight, things: Sequence[Sight], name: str = "x") -> dict[str, list[Sight]]:
    """The things that are level with each category of an axis. None may lie between."""
    middles = [(thing.center["xy".index(name)], thing) for thing in things]
    found = {
        category: [thing for middle, thing in middles if abs(middle - at) < 3]
        for category, at in read_categories(sight, name).items()
    }
    if sum(map(len, found.values())) != len(things):
        raise Unreadable("a mark belongs to no category")
    return found
