"""What tells a chart's series apart, in colour and in grey: fills, markers, dashes and legends."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke, column, next_to, row
from scenes.style.palettes import Palette
from scenes.style.theme import Theme

_SCHEMES = {
    "office": "#3f6fbf #e2741f #5c9e3a #8a4f9e #2f9bc4 #d19a00 #6f7782",
    "journal": "#0072b2 #d55e00 #009e73 #b8629a #c98a00 #3f9fd0 #6b6b6b",
    "newspaper": "#126b7a #c8412f #c99416 #5b5f97 #6a994e #a8577e #7d6b5d",
    "poster": "#6a3fb5 #0b9a8d #e0563a #2f74d0 #c2960a #c23f86 #5f9a2d",
}
# Paling those for a dark page would leave their blues and greys the colour of its grid.
_ON_DARK = "#ffd24d #ff8f8f #6fe89a #f5a3ff #ffab5e #5fe6e0 #c8e85c"
# Each fill after the first, which is solid, is pale and ruled along these directions.
_HATCHES: tuple[tuple[Point, ...], ...] = (
    (),
    ((1, -1),),
    (),
    ((1, 1), (1, -1)),
    ((1, 0),),
    ((1, 1),),
    ((0, 1),),
)
_HATCH_GAP = 9  # px
_CIRCLE, _SQUARE = Path.circle(5.5), Path.rect(-5, -5, 10, 10)
_TRIANGLE = Path.polygon([(0, -5.5), (6.5, 5.5), (-6.5, 5.5)])
_DIAMOND = Path.polygon([(0, -6.5), (6.5, 0), (0, 6.5), (-6.5, 0)])
# Every second one is hollow, so that a shape which recurs is still told apart in grey.
_MARKERS = (_CIRCLE, _SQUARE, _TRIANGLE, _DIAMOND, _SQUARE, _CIRCLE)
MOST_FILLS = len(_HATCHES)


def colors(theme: Theme) -> tuple[Color, ...]:
    """A colour for each series, strong enough for a line on the page's surface."""
    scheme = theme.spec.get("series.scheme") or theme.pick("series.scheme", list(_SCHEMES))
    return _colors(scheme, theme.palette)


@lru_cache(maxsize=64)
def _colors(scheme: str, page: Palette) -> tuple[Color, ...]:
    def strong(color: Color) -> Color:
        mixes = (color.mix(page.ink, step / 10) for step in range(10))
        return next((mix for mix in mixes if mix.contrast(page.surface) > 4), page.ink)

    names = _SCHEMES[scheme].split()
    if page.dark:
        first, bright = [*_SCHEMES].index(scheme), _ON_DARK.split()
        names = bright[first:] + bright[:first]
    return tuple(strong(Color.of(name)) for name in names)


def shade(index: int, theme: Theme) -> Color:
    """The colour of a series' areas: strong for the first, and pale under the others' patterns."""
    return colors(theme)[index].mix("#fff", 0.55 if index else 0)


def hatching(path: Path, index: int, theme: Theme) -> list[Node]:
    """A series' pattern within an outline, if it has one. It is translucent, and hides nothing."""
    if not _HATCHES[index]:
        return []
    lines = Path.joined(line for way in _HATCHES[index] for line in _ruled(path, way))
    ink = colors(theme)[index].mix("#000", 0.45 if theme.palette.dark else 0.1).faded(0.9)
    return [Shape(lines, stroke=Stroke(ink, 1.5, cap="round", join="round"))]


def filled(path: Path, index: int, theme: Theme, edge: Color | None = None) -> Node:
    """A `ground` in a series' colour, under its pattern. By default its outline is that colour."""
    pen = Stroke(edge or colors(theme)[index], 1.5, join="round")
    ground = Shape(path, fill=shade(index, theme), stroke=pen).named("ground")
    pattern = hatching(path, index, theme)
    return Group(ground, *pattern, Shape(path, stroke=pen)) if pattern else Group(ground)


def _ruled(path: Path, way: Point) -> Iterator[Path]:
    """Parallel lines cut to an outline, since a clip would be far slower to measure."""
    scale = math.hypot(*way) * _HATCH_GAP
    cuts = defaultdict[int, list[Point]](list)
    for corners in path.flattened(0.2):
        levels = [(y * way[0] - x * way[1]) / scale for x, y in corners]
        for i, ((x, y), level) in enumerate(zip(corners, levels, strict=True)):
            (x0, y0), before = corners[i - 1], levels[i - 1]
            for line in range(math.ceil(min(before, level)), math.ceil(max(before, level))):
                share = (line - before) / (level - before)
                cuts[line].append((x0 + (x - x0) * share, y0 + (y - y0) * share))
    for points in cuts.values():
        points.sort(key=lambda point: point[0] * way[0] + point[1] * way[1])
        yield from map(Path.line, points[::2], points[1::2])


def swatch(index: int, theme: Theme) -> Node:
    box = Box(-17, -12, 17, 12)
    return Group(filled(Path.rect(-17, -12, 34, 24), index, theme), frame=box)


def marker(index: int, theme: Theme) -> Node:
    """A series' own shape, whose box is centred on the origin. Every second one is hollow."""
    color = colors(theme)[index]
    fill = theme.palette.surface if index % 2 else color
    edge = color if index % 2 else color.mix(theme.palette.ink, 0.2)
    return Shape(_MARKERS[index], fill=fill, stroke=Stroke(edge, 1.8, join="round"))


def legend(keys: Mapping[str, Node], theme: Theme, *, across: bool) -> Node:
    """Each key and its `name[index]`, in a row or a column."""
    entries = []
    for i, (name, key) in enumerate(keys.items()):
        text = theme.text(name, 14).shrunk_to_fit(96).named(f"name[{i}]")
        entries.append(
            Group(Group(key).named(f"key[{i}]"), next_to(text, key, "right", 10, "origin"))
        )
    return row(entries, 28, "origin") if across else column(entries, 14, "start")


def heading(title: str, theme: Theme, left: float, right: float) -> Node:
    """A title on the line y = 0, at the left of a span or in its middle."""
    text = theme.text(title, 19, bold=True).shrunk_to_fit(right - left)
    flush = theme.pick("heading.side", ("left", "center")) == "left"
    x = left - text.anchor("left")[0] if flush else (left + right) / 2
    return text.translate(x, 0).named("heading")
