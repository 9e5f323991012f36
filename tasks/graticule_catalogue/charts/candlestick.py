"""Questions about candlestick charts."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import (
    Answer,
    BoxOf,
    Draw,
    Entities,
    Entity,
    Found,
    SceneKind,
    SetOf,
    Shortcut,
    Step,
    asking,
)
from scenes.charts.candlestick import (
    LEVELS,
    Candle,
    Candlesticks,
    Level,
    random_candles,
    read_candles,
    retraded,
)
from scenes.meaning.search import misleading, varied
from scenes.meaning.words import listed

SCENE = [
    "Each candle's body runs between a day's open and close, and its wicks reach the high and the "
    "low. A hollow candle closed above its open, and a solid one below. Every price is $precision.",
    "In this candlestick chart, a hollow body opens at its bottom and closes at its top, and a "
    "solid body the reverse. The thin lines reach the day's high and low. Each price lies "
    "$precision.",
    "The picture shows daily candlesticks: hollow if the price rose from open to close, solid if "
    "it fell, with wicks to the high and low. Every price lies $precision.",
]
candlestick = SceneKind(
    "charts",
    "candlestick",
    reread=read_candles,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/candle[*]": "candlestick with its wicks/candlesticks"},
)


def _traded(chart: Candlesticks) -> list[int]:
    return [day for day in chart.days if day > 1 and chart.days[day - 1].gain < 0]


def _candles(facts: Mapping[str, Any]) -> list[Candle]:
    return [Candle(*prices) for prices in facts["days"].values()]


def _all_as_gains(facts: Mapping[str, Any]) -> list[int]:
    return [sum(abs(day.gain) for last, day in pairwise(_candles(facts)) if last.gain < 0)]


def _with_trades(rng: Draw, level: Level) -> Candlesticks:
    def profit(chart: Candlesticks) -> int | None:
        days = _traded(chart)
        total = sum(chart.days[day].gain for day in days)
        return total if total and len(days) >= (level.days - 1) // 2 else None

    answer = misleading(rng, profit, lambda chart: _all_as_gains(vars(chart)), 8 * level.days)
    return varied(rng, random_candles(rng, level), partial(retraded, rng, level), answer)


@candlestick.task(
    asking(
        "On each day that directly follows a down day, a trader buys one share at the open and "
        "sells it at the close. What is the total profit over the days shown?",
        "Take every day whose previous candle is solid. What is the sum of close minus open over "
        "those days?",
        "Whenever a day shown closes below its open, one share is bought at the next day's open "
        "and sold at that day's close, if that day is shown. What is the net gain?",
        answer=["the total, as a number with no unit, negative for a loss"],
        annotation=["each candle whose gain or loss you added, wicks included"],
        example=[-15, -4, 6, 30],
    ),
    sample=_with_trades,
    shortcuts=[Shortcut("every body as a gain", _all_as_gains, ceiling=0.03)],
    families=["filtering", "formula_evaluation", "aggregation"],
)
def trading_profit(chart: Candlesticks) -> Found:
    """Find the profit of a rule that trades after each falling day."""
    days = {day: chart.days[day] for day in _traded(chart)}
    prices = listed(f"{candle.open} to {candle.close} on day {day}" for day, candle in days.items())
    gains = [Entity(day, candle.gain, chart.role(day)) for day, candle in days.items()]
    first = Step(f"These days follow a solid candle: {listed(days)}.", *map(chart.role, days))
    second = Step(f"From open to close, the price goes from {prices}.")
    return Entities(gains, "candle", "these as gains").total().after(first, second)


def _breakouts(chart: Candlesticks) -> list[int]:
    days = chart.days
    later = (day for day in days if day > 1)
    return [day for day in later if not days[day - 1].low <= days[day].close <= days[day - 1].high]


def _beyond_bodies(facts: Mapping[str, Any]) -> list[list[int]]:
    pairs = enumerate(pairwise(_candles(facts)), 2)
    return [
        [n for n, (last, day) in pairs if (day.close - last.open) * (day.close - last.close) > 0]
    ]


def _with_breakouts(rng: Draw, level: Level) -> Candlesticks:
    def days(chart: Candlesticks) -> list[int] | None:
        return _breakouts(chart) or None

    answer = misleading(rng, days, lambda chart: _beyond_bodies(vars(chart)), 2 ** (level.days - 1))
    return varied(rng, random_candles(rng, level), partial(retraded, rng, level), answer)


@candlestick.task(
    asking(
        "On which days was the close strictly above the previous day's high or strictly below its "
        "low?",
        "A breakout is a close outside the whole range, low to high, of the day before; a close "
        "equal to either end is not one. Which days, from day 2, are breakouts?",
        "From the second day on, which days closed beyond the tip of either of the previous day's "
        "wicks? Level with a tip does not count.",
        answer=["the list of those days' numbers, in increasing order"],
        annotation=["the candle of each of those days, wicks included"],
        example=[[2, 4], [3], [2, 3, 4]],
    ),
    sample=_with_breakouts,
    shortcuts=[Shortcut("the bodies without their wicks", _beyond_bodies, ceiling=0.03)],
    families=["comparison", "filtering", "logical_composition"],
)
def breakout_days(chart: Candlesticks) -> Found:
    """List the days that closed outside the range of the day before."""
    days, (*earlier, _), (_, *later) = _breakouts(chart), chart.days.values(), chart.days.values()
    roles = [*map(chart.role, days)]
    steps = [
        Step(f"From day 2, the closes are {listed(candle.close for candle in later)}."),
        Step(f"The days before them span {listed(f'{day.low}–{day.high}' for day in earlier)}."),
        Step(f"The close is outside that span on these days: {listed(days)}.", *roles),
    ]
    return Found(Answer("integer_list", days), SetOf(BoxOf, roles), steps)
