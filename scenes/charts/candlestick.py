"""A candlestick chart of a share's price, day by day."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.charts.categories import by_category
from scenes.charts.chart import legend_keys
from scenes.charts.statistical import GRIDS, Grid, Page, Plot, ValueAxis
from scenes.charts.subjects import PLACES
from scenes.meaning.draw import Draw
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

RISE, FALL = "Up day", "Down day"
_HUES = "#17b061", "#f0483c"  # of rises and falls, as markets show them
_TRADES = ("Mills", "Freight", "Glass", "Foods", "Marine", "Copper")


class Candle(NamedTuple):
    open: int
    high: int
    low: int
    close: int

    @property
    def gain(self) -> int:
        return self.close - self.open


@dataclass(frozen=True)
class Candlesticks(Plot):
    """The days are numbered from 1. A candle that closes above its open is hollow."""

    days: dict[int, Candle]

    @staticmethod
    def role(day: int) -> str:
        return f"**/candle[{day}]"

    def draw(self, theme: Theme) -> Node:
        page = Page(self, theme, "candlestick", tuple(map(str, self.days)), self.scale, key="any")
        ink = theme.palette.ink
        up, down = (ink.mix(hue, 0 if page.design == "journal" else 0.75) for hue in _HUES)
        half = theme.uniform("candlestick.width", 0.45, 0.62) / 2
        half = max(half, 4.5 * len(self.days) / page.axes.size[0])  # so that a hollow shows

        def body(path: Path, *, rising: bool) -> Shape:
            pen = Stroke(up if rising else down, 1.5)
            return Shape(path, fill=theme.palette.surface if rising else down, stroke=pen)

        def candle(index: int, day: Candle) -> Node:
            foot, head = sorted((day.open, day.close))
            ends = (day.low, foot), (head, day.high)
            wicks = Path.joined(Path.line(*(page.point(index, y) for y in end)) for end in ends)
            box = page.box(index - half, index + half, foot, head)
            return Group(
                Shape(wicks, stroke=Stroke(up if day.gain > 0 else down, 2.5)),
                body(box, rising=day.gain > 0).named("body"),
            )

        keys = {
            name: body(Path.rect(-7, -11, 14, 22), rising=name == RISE) for name in (RISE, FALL)
        }
        marks = (candle(n - 1, day).named(f"candle[{n}]") for n, day in self.days.items())
        return page.draw(marks, keys)


class Level(NamedTuple):
    grid: Grid
    days: int

    def __str__(self) -> str:
        return f"{self.days} days; {self.grid}."


LEVELS = tuple(map(Level, GRIDS, (4, 6, 8, 10, 12, 20, 30, 45, 60, 85)))


def retraded(rng: Draw, level: Level, chart: Candlesticks, first: int = 0) -> Candlesticks:
    """The chart with its days drawn again from the `first`, or else from any."""
    steps, days = level.grid.steps, dict(chart.days)
    first = first or rng.integer(1, level.days)
    close = rng.integer(steps // 4, 3 * steps // 4)
    if first > 1:
        close = (days[first - 1].close - chart.value(0)) // chart.unit
    for day in range(first, level.days + 1):
        start = min(steps - 2, max(2, close + rng.integer(-1, 1)))
        reach = range(max(2, start - steps // 5), min(steps - 2, start + steps // 5) + 1)
        close = rng.choice([price for price in reach if price != start])
        above, below = (rng.integer(1, steps // 10) for _ in range(2))
        high, low = min(steps - 1, max(start, close) + above), max(1, min(start, close) - below)
        days[day] = Candle(*map(chart.value, (start, high, low, close)))
    return replace(chart, days=days)


def random_candles(rng: Draw, level: Level) -> Candlesticks:
    title = f"{rng.choice(PLACES)} {rng.choice(_TRADES)}: daily share price"
    ruled = level.grid.ruled(rng, from_zero=False)
    chart = Candlesticks({}, title=title, x_title="Trading day", y_title="Price ($)", **ruled)
    return retraded(rng, level, chart, first=1)


def read_candles(sight: Sight) -> Candlesticks:
    axis, keys = ValueAxis(sight), legend_keys(sight)
    if keys.keys() != {RISE, FALL}:
        raise Unreadable("the key does not say which candles rise")

    def read(candle: Sight) -> Candle:
        body = candle.one("body")
        (low, high), (foot, head) = axis.span(candle), axis.span(body)
        rising = only((name for name in keys if keys[name].fill == body.fill), "like key") == RISE
        return Candle(foot, high, low, head) if rising else Candle(head, high, low, foot)

    columns = by_category(sight, sight.all("candle")).items()
    days = {int(day): read(only(found, f"candle on day {day}")) for day, found in columns}
    return Candlesticks(days, scale=axis.scale)
