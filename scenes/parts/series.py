"""What tells a chart's series apart, in colour and in grey: fills, markers, dashes and legends."""

from collections.abc import Mapping
from functools import lru_cache

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke, column, next_to, row
from scenes.palettes import Palette
from scenes.theme import Theme

_SCHEMES = {
    "office": "#3f6fbf #e2741f #6f7782 #d19a00 #2f9bc4 #5c9e3a #8a4f9e",
    "journal": "#0072b2 #d55e00 #009e73 #b8629a #c98a00 #3f9fd0 #6b6b6b",
    "newspaper": "#126b7a #c8412f #c99416 #5b5f97 #6a994e #a8577e #7d6b5d",
    "poster": "#6a3fb5 #0b9a8d #e0563a #2f74d0 #c2960a #c23f86 #5f9a2d",
}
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
_MARKERS = (
    Path.circle(6),
    Path.rect(-5.5, -5.5, 11, 11),
    Path.polygon([(0, -6), (6.5, 6), (-6.5, 6)]),
    Path.polygon([(0, -7), (7, 0), (0, 7), (-7, 0)]),
)
MOST_FILLS, MOST_MARKERS = len(_HATCHES), len(_MARKERS)


def colors(theme: Theme) -> tuple[Color, ...]:
    """A colour for each series, strong enough for a line on the page's surface."""
    return _colors(theme.pick("series.scheme", list(_SCHEMES)), theme.palette)


@lru_cache(maxsize=64)
def _colors(scheme: str, page: Palette) -> tuple[Color, ...]:
    def strong(color: Color) -> Color:
        mixes = (color.mix(page.ink, step / 10) for step in range(10))
        return next((mix for mix in mixes if mix.contrast(page.surface) > 4), page.ink)

    return tuple(strong(Color.of(name)) for name in _SCHEMES[scheme].split())


def filled(path: Path, index: int, theme: Theme, edge: Stroke | None = None) -> Node:
    """An area in a series' own colour and pattern. Its outline is of that colour by default."""
    color = colors(theme)[index]
    edge = edge or Stroke(color, 1.5)
    fill = color.mix("#fff", 0.55) if index else color
    if not (_HATCHES[index] and (box := path.bounds())):
        return Shape(path, fill=fill, stroke=edge)
    lines = Path.joined(line for way in _HATCHES[index] for line in _ruled(box, way))
    ink = color.mix(theme.palette.surface, 0.45) if theme.palette.dark else color
    hatch = Shape(lines, stroke=Stroke(ink, 1.6)).clipped(path)
    return Group(Shape(path, fill=fill), hatch, Shape(path, stroke=edge))


def _ruled(box: Box, way: Point) -> list[Path]:
    """Parallel lines that cover a box."""
    x0, y0, x1, y1 = map(round, box.grown(2))
    if not way[0]:
        return [Path.line((x, y0), (x, y1)) for x in range(x0 + 2, x1, 8)]
    rise = (x1 - x0) * int(way[1])
    ys = range(y0 + 2 - max(rise, 0), y1 - min(rise, 0), 11 if rise else 8)
    return [Path.line((x0, y), (x1, y + rise)) for y in ys]


def swatch(index: int, theme: Theme) -> Node:
    box = Box(-17, -12, 17, 12)
    return Group(filled(Path.rect(-17, -12, 34, 24), index, theme), frame=box)


def marker(index: int, theme: Theme) -> Node:
    """A series' own shape, whose box is centred on the origin. Every second one is hollow."""
    color = colors(theme)[index]
    fill = theme.palette.surface if index % 2 else color
    return Shape(_MARKERS[index], fill=fill, stroke=Stroke(color, 2, join="round"))


def legend(keys: Mapping[str, Node], theme: Theme, *, across: bool) -> Node:
    """Each key and its `name[index]`, in a row or a column."""
    entries = (
        Group(key, next_to(theme.text(name, 14), key, "right", 10, "origin").named(f"name[{i}]"))
        for i, (name, key) in enumerate(keys.items())
    )
    return row(entries, 28, "origin") if across else column(entries, 14, "start")


def heading(title: str, theme: Theme, left: float, right: float) -> Node:
    """A title on the line y = 0, at the left of a span or in its middle."""
    text = theme.text(title, 19, bold=True).shrunk_to_fit(right - left)
    flush = theme.pick("heading.side", ("left", "center")) == "left"
    x = left - text.anchor("left")[0] if flush else (left + right) / 2
    return text.translate(x, 0).named("heading")
