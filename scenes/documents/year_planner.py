"""A calendar with a column for each month, in which a day has a box for each kind of event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product

from scenegraph import Box, Group, Node
from scenes.documents.boxes import BOXES_SHOWN, boxes, read_boxes
from scenes.documents.printing import Press, level_with
from scenes.documents.wall_calendar import MONTHS, Calendar
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

_WIDTH, _HEIGHT = 84, 30  # px, of a day


@dataclass(frozen=True)
class Planner(Calendar):
    """A day's events are in the order of the key."""

    @staticmethod
    def of(calendar: Calendar) -> "Planner":
        days = tuple(tuple(sorted(day, key=calendar.events.index)) for day in calendar.days)
        return Planner(calendar.year, calendar.month, calendar.events, days)

    def notes(self) -> Notes:
        legible = Legible(("**/numeral[*]", "**/title", "**/heading", "**/words"))
        return Notes(evidence=[legible, *BOXES_SHOWN], prompt_keys={"layout": "planner"})

    def draw(self, theme: Theme) -> Node:
        press, months = Press(theme), self.months()
        right = len(months) * _WIDTH
        numerals = (
            press.text(day, x, (day - 0.5) * _HEIGHT).named(f"numeral[{day},{x}]")
            for day, x in product(range(1, 32), (-18, right + 18))
        )
        key = (
            Group(self._boxes(press, [event]), press.text(event, 42, 0, "left").named("words"))
            .translate(right + 96, (1.5 * i + 0.5) * _HEIGHT)
            .named(f"key[{i}]")
            for i, event in enumerate(self.events)
        )
        columns = (
            Group(*self._column(press, days)).translate((i + 0.5) * _WIDTH).named(f"month[{i}]")
            for i, days in enumerate(months)
        )
        paper = press.paper(Box(-30, -56, right + 218, 31 * _HEIGHT).grown(14), 6)
        title = press.title(f"Planner {self.year}", -30, -46).named("title")
        return Group(paper, title, *numerals, *columns, *key)

    def _boxes(self, press: Press, events: Sequence[str]) -> Node:
        return boxes(press, "".join(str(int(event in events)) for event in self.events))

    def _column(self, press: Press, days: range) -> Iterator[Node]:
        page, cell = press.page, Box(0, 0, 0, 0).grown(_WIDTH / 2 - 2, _HEIGHT / 2 - 1)
        name = MONTHS[self.date(days[0]).month - 1][:3]
        yield press.text(name, 0, -14, bold=True).named("heading")
        shade = press.panel(cell, page.surface.mix(page.accent, 0.25), radius=4)
        for row, day in enumerate(days):
            y = (row + 0.5) * _HEIGHT
            if self.date(day).weekday() > 4:
                yield shade.translate(0, y)
            yield self._boxes(press, self.days[day]).translate(0, y).named(f"date[{day}]")


def read_planner(sight: Sight) -> Planner:
    """A day must be level with its numerals, and shaded if it is at a weekend."""
    key = {read_boxes(entry).index("1"): entry.text for entry in sight.all("key")}
    title, rows = sight.one("title"), sight.all("numeral")
    year, paper = int(title.number), sight.color_at((title.box.x1 + 9, title.center[1]))
    found: dict[date, tuple[str, ...]] = {}
    for month in sight.all("month"):
        heading = month.one("heading")
        number = [name[:3] for name in MONTHS].index(heading.text) + 1
        for cell in month.all("date"):
            when = date(year, number, int(only({n.text for n in level_with(cell, rows)}, "date")))
            shaded = sight.color_at((cell.box.x0 - 3, cell.center[1])) != paper
            if shaded != (when.weekday() > 4) or abs(cell.center[0] - heading.center[0]) > 8:
                raise Unreadable(f"{cell} is wrongly shaded, or out of its column")
            found[when] = tuple(key[i] for i, digit in enumerate(read_boxes(cell)) if int(digit))
    return Planner.dated(key.values(), found)
