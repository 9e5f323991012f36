"""Months of a calendar, with symbols on their days and a key."""

import math
from calendar import monthrange
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple, Self

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.documents.printing import Align, Press
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.rng import Rng
from scenes.style.theme import Theme

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_EVENTS = "Audit Class Course Drill Fair Market Party Repairs Review Sale Travel Visit"
_CIRCLE, _SQUARE = Path.circle(6.5), Path.rect(-6, -6, 12, 12)
_UP, _DOWN = (Path.polygon([(-7, y), (7, y), (0, -y)]) for y in (6.5, -6.5))
_DIAMOND = Path.polygon([(-7.5, 0), (0, -7.5), (7.5, 0), (0, 7.5)])
# Each with whether it is solid. The later ones are the more alike, and come in at high levels.
_SYMBOLS = (
    *((_CIRCLE, True), (_UP, True), (_SQUARE, False), (_CIRCLE, False)),
    *((_SQUARE, True), (_UP, False), (_DOWN, True), (_DIAMOND, False)),
)
_DATE_ALIGNS: dict[str, Align] = {"wall": "left", "diary": "right", "tiles": "center"}
_DEPTH, _GAP, _TOP = 52, 22, 66  # px: of a week, between months, and above a month's first week


class Level(NamedTuple):
    months: int
    kinds: int  # of event
    most: int  # events on a day
    named: int  # kinds that a question names
    span: int  # working days to count, at the least
    planner: bool = False

    def __str__(self) -> str:
        mark = "box in a year planner" if self.planner else "symbol"
        return (
            f"Months: {self.months}. {self.kinds} kinds of {mark}, up to {self.most} on a day; "
            f"{self.span} or more working days to count."
        )


@dataclass(frozen=True)
class Calendar:
    """`days` holds each day's events, from the first of the month through whole months."""

    year: int
    month: int
    events: tuple[str, ...]
    days: tuple[tuple[str, ...], ...]

    @classmethod
    def dated(cls, events: Iterable[str], days: Mapping[date, tuple[str, ...]]) -> Self:
        first, *_ = dates = sorted(days)
        return cls(first.year, first.month, tuple(events), tuple(days[when] for when in dates))

    def date(self, day: int) -> date:
        return date(self.year, self.month, 1) + timedelta(day)

    def months(self) -> list[range]:
        firsts = [day for day in range(len(self.days)) if self.date(day).day == 1]
        return [*map(range, firsts, [*firsts[1:], len(self.days)])]

    def spoken(self, day: int) -> str:
        when = self.date(day)
        return f"{when.day} {MONTHS[when.month - 1]}"

    @staticmethod
    def role(day: int) -> str:
        return f"**/date[{day}]"

    def notes(self) -> Notes:
        legible = ("**/date[*]", "**/weekday[*]", "**/title", "**/key[*]")
        return Notes(
            evidence=[Legible(legible), Shown("**/symbol[*]")], prompt_keys={"layout": "pages"}
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("calendar.design", ("wall", "diary", "tiles"))
        opening = theme.pick("calendar.week_start", (0, 6))
        press, page = Press(theme), theme.palette
        pen = Stroke(page.ink, 1.8, join="round")
        symbols = {
            event: Shape(path, fill=page.ink) if solid else Shape(path, stroke=pen)
            for event, (path, solid) in zip(self.events, _SYMBOLS, strict=False)
        }
        months = self.months()
        across, width = (1, 84) if len(months) == 1 else (3 if len(months) % 3 == 0 else 2, 60)
        leads = [(self.date(days[0]).weekday() - opening) % 7 for days in months]
        weeks = max(math.ceil((n + len(days)) / 7) for n, days in zip(leads, months, strict=True))
        w, h = 7 * width + _GAP, _TOP + weeks * _DEPTH + _GAP
        pages = (
            Group(
                *_headings(press, design, self.date(days[0]), opening, width),
                *self._days(press, design, symbols, days, leads[i], width),
            )
            .translate(i % across * w, i // across * h + _TOP)
            .named(f"month[{i}]")
            for i, days in enumerate(months)
        )
        right, foot = across * w - _GAP, len(months) // across * h + 4
        key = (
            Group(symbol.translate(10), press.text(event, 26, 0, "left"))
            .translate(i * min(140, right // len(symbols)), foot)
            .named(f"key[{i}]")
            for i, (event, symbol) in enumerate(symbols.items())
        )
        return Group(press.paper(Box(0, 0, right, foot + 10).grown(14), 6), *pages, *key)

    def _days(
        self,
        press: Press,
        design: str,
        symbols: dict[str, Shape],
        days: range,
        lead: int,
        width: int,
    ) -> Iterator[Node]:
        page = press.page
        for place, day in enumerate(days, lead):
            x, y = place % 7 * width, place // 7 * _DEPTH
            box, weekend = Box(x, y, x + width, y + _DEPTH), self.date(day).weekday() > 4
            if design == "tiles":
                yield press.panel(box.grown(-1.5), page.tint if weekend else press.band, radius=6)
            else:
                ground = press.band if weekend and design == "wall" else page.surface
                yield press.panel(box, ground, page.rule)
            middle = x + width / 2
            align = _DATE_ALIGNS[design]
            at = {"left": x + 6, "right": box.x1 - 6, "center": middle}[align]
            yield press.text(day - days[0] + 1, at, y + 14, align).named(f"date[{day}]")
            for i, event in enumerate(self.days[day]):
                offset = 18 * (i - (len(self.days[day]) - 1) / 2)
                yield symbols[event].translate(middle + offset, y + 37).named(f"symbol[{day},{i}]")


def _headings(press: Press, design: str, first: date, opening: int, width: int) -> Iterator[Node]:
    words, middle = f"{MONTHS[first.month - 1]} {first.year}", 3.5 * width
    if design == "wall":
        yield press.panel(Box(0, -_TOP, 7 * width, -30), press.page.accent)
        title = press.text(words, middle, -48, bold=True, height=17, fill=press.page.surface)
    else:
        title = press.title(words, 0, -48)
    yield title.named("title")
    for i in range(7):
        name = WEEKDAYS[(opening + i) % 7][:3]
        yield press.text(name, (i + 0.5) * width, -15).named(f"weekday[{i}]")


def busy_months(blank: Rng, rng: Rng, level: Level) -> Calendar:
    year, month = blank.integer(2001, 2060), blank.integer(1, 13 - level.months)
    events = blank.sample(_EVENTS.split(), level.kinds)
    length = sum(monthrange(year, month + i)[1] for i in range(level.months))
    sizes = (rng.integer(level.most // 2 * level.planner, level.most) for _ in range(length))
    return Calendar(year, month, tuple(events), tuple(tuple(rng.sample(events, n)) for n in sizes))


def _alike(one: Sight, other: Sight) -> bool:
    """Whether two symbols have one shape, and are both solid or both hollow."""
    traces = [[(x - s.center[0], y - s.center[1]) for x, y in s.outlines[0]] for s in (one, other)]
    same = len(traces[0]) == len(traces[1]) and max(map(math.dist, *traces)) < 0.5
    return same and (one.fill is None) == (other.fill is None)


def _weekday_over(thing: Sight, weekdays: list[Sight]) -> str:
    return min(weekdays, key=lambda weekday: abs(weekday.center[0] - thing.center[0])).text


def read_calendar(sight: Sight) -> Calendar:
    """A date must stand under its weekday, and a symbol belongs to the date just above it."""
    key = {entry.text: only(entry.marks, "symbol in a key") for entry in sight.all("key")}
    found: dict[date, tuple[str, ...]] = {}
    for month in sight.all("month"):
        name, year = (title := month.one("title")).text.split()
        weekdays, numerals = month.all("weekday"), month.all("date")
        if len(weekdays) != 7 or math.dist(title.center, weekdays[2].center) > 200:
            raise Unreadable("a month has seven weekdays under its title")
        symbols = [(_weekday_over(symbol, weekdays), symbol) for symbol in month.all("symbol")]
        for day, numeral in enumerate(numerals, 1):
            when = date(int(year), MONTHS.index(name) + 1, day)
            head = _weekday_over(numeral, weekdays)
            if numeral.number != day or head != WEEKDAYS[when.weekday()][:3]:
                raise Unreadable(f"{numeral} is out of place")
            y = numeral.center[1]
            beneath = [s for under, s in symbols if under == head and 0 < s.center[1] - y < 40]
            found[when] = tuple(
                only((event for event in key if _alike(key[event], symbol)), "event for a symbol")
                for symbol in beneath
            )
    return Calendar.dated(key, found)
