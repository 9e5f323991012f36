"""Questions about candlestick charts."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from graticule import Draw, Entities, Entity, Found, Posed, SceneKind, Shortcut, Step, asking
from graticule_catalogue.charts._counts import despite, tally, worked
from scenes.charts.candlestick import (
    LEVELS,
    Candle,
    Candlesticks,
    Level,
    random_candles,
    read_candles,
    retraded,
)
from scenes.meaning.search import varied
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

    answer = despite(rng, profit, _all_as_gains, 8 * level.days)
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

    answer = despite(rng, days, _beyond_bodies, 2 ** (level.days - 1))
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
    return worked(days, roles, *steps)


def _fills(candles: Iterable[Candle], buy: int, sell: int) -> list[int]:
    """The days of purchases and sales, which take turns."""
    days = list[int]()
    for day, candle in enumerate(candles, 1):
        holding = len(days) % 2
        if (holding and candle.high >= sell) or (not holding and candle.low <= buy):
            days.append(day)
    return days


def _by_closes(facts: Mapping[str, Any]) -> list[list[int]]:
    flat = (day._replace(low=day.close, high=day.close) for day in _candles(facts))
    return [_fills(flat, facts["buy"], facts["sell"])]


def _with_orders(rng: Draw, level: Level) -> Posed:
    chart, steps = random_candles(rng, level), level.grid.steps
    middle, margin = steps // 2 + rng.integer(-1, 1), 1 + steps // 20
    given = {"buy": chart.value(middle - margin), "sell": chart.value(middle + margin)}

    def days(chart: Candlesticks) -> list[int] | None:
        fills = _fills(chart.days.values(), **given)
        return fills if max(2, level.days // 6) <= len(fills) < level.days else None

    answer = despite(rng, days, _by_closes, 2**level.days, **given)
    return Posed(varied(rng, chart, partial(retraded, rng, level), answer), given)


@candlestick.task(
    asking(
        "A trader starts with no share, and trades at most once a day. With none, she buys one on "
        "any day whose low is $buy or less. With one, she sells it on any day whose high is $sell "
        "or more. On which days does she trade?",
        "Buy on the first day whose low is at most $buy. Sell on the first later day whose high is "
        "at least $sell. From the day after, do the same again, and so on to the end. On which "
        "days is there a purchase or a sale?",
        "Orders take turns, starting with a purchase on day 1 or later, and no two are filled on "
        "one day. A purchase is filled once a day's low is $buy or below, and a sale once a day's "
        "high is $sell or above. On which days is an order filled?",
        answer="the list of those days' numbers, in increasing order",
        annotation="the candle of each of those days, wicks included",
        example=[[1, 3], [2, 4], [1, 2, 4]],
    ),
    sample=_with_orders,
    shortcuts=[Shortcut("the closes alone", _by_closes, ceiling=0.03)],
    families=["comparison", "state_update"],
)
def order_days(chart: Candlesticks, buy: int, sell: int) -> Found:
    """List the days on which alternating orders to buy and to sell are filled."""
    days, steps = _fills(chart.days.values(), buy, sell), []
    for turn, day in enumerate(days):
        candle = chart.days[day]
        sale = f"The next high of {sell} or more is {candle.high}: sell"
        purchase = f"The {'next' if turn else 'first'} low of {buy} or less is {candle.low}: buy"
        steps.append(Step(f"{sale if turn % 2 else purchase} on day {day}.", chart.role(day)))
    steps.append(Step(f"No later day fills an order, so the days are {listed(days)}."))
    return worked(days, map(chart.role, days), *steps, among="**/candle[*]")


def _over_average(chart: Candlesticks) -> list[int]:
    closes = [candle.close for candle in chart.days.values()]
    return [i + 1 for i in range(3, len(closes)) if 3 * closes[i] > sum(closes[i - 3 : i])]


def _hollow(facts: Mapping[str, Any]) -> list[int]:
    return [sum(day.gain > 0 for day in _candles(facts)[3:])]


def _with_average(rng: Draw, level: Level) -> Candlesticks:
    count = despite(rng, lambda chart: len(_over_average(chart)), _hollow, level.days)
    return varied(rng, random_candles(rng, level), partial(retraded, rng, level), count)


@candlestick.task(
    asking(
        "From day 4 on, on how many days is the close strictly above the mean of the three closes "
        "before it?",
        "A day's moving average is the mean close of the three previous days, so it starts on day "
        "4. How many days close strictly above their moving average?",
        "Compare each close, from day 4, with the average of the closes of the three days before. "
        "How often is it the greater? A tie does not count.",
        annotation="the candle of each day that you counted, wicks included",
    ),
    sample=_with_average,
    levels=[level._replace(days=level.days + 2) for level in LEVELS],
    shortcuts=[Shortcut("the hollow candles", _hollow, ceiling=0.08)],
    families=["aggregation", "comparison", "counting"],
)
def above_moving_average(chart: Candlesticks) -> Found:
    """Count the days that close above the mean of the three before."""
    closes, days = [candle.close for candle in chart.days.values()], _over_average(chart)
    means = (f"{round(sum(closes[i - 3 : i]) / 3, 1):g}" for i in range(3, len(closes)))
    roles = [*map(chart.role, days)]
    steps = [
        Step(f"The closes, atop hollow bodies and under solid ones, are {listed(closes)}."),
        Step(f"From day 4, the means of the three before are {listed(means)}."),
        Step(f"The close is the greater on these days: {listed(days)}.", *roles),
    ]
    return tally("candle", roles, *steps, among="**/candle[*]")
