"""A railway timetable: a panel for each line, and a column for each train."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scenegraph import Box, Group, Node
from scenes.documents.boxes import BOXES_SHOWN, boxes, read_boxes, scattered
from scenes.documents.printing import PLACES, Press, tabulated
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.style.rng import Rng
from scenes.style.theme import Theme

# A note is one of these codes, or digits for a fortnight from Monday: 1 where the train runs.
_CODES = {"MS": "1111110", "MF": "1111100", "SO": "0000010"}
_KEY = ("MS: Mon to Sat", "MF: Mon to Fri", "SO: Sat only", "— no stop")
_SAMPLE = "11000000000001"
_BOXED_KEY = (
    "Days run, Mon to Sun: here Mon and Tue of week 1, and Sun of week 2. A dash is no stop."
)
_STUB, _HEIGHT, _GAP = 104, 28, 14  # px


class Level(NamedTuple):
    lines: int
    stops: int
    trains: int
    odd: int  # the percentage of trains with restricted days, and of stops that are skipped
    boxed: bool = False  # a train's days are a strip of boxes, and not a code

    def __str__(self) -> str:
        days = "Boxes give each one's days" if self.boxed else f"{self.odd}% run on some days only"
        return (
            f"Lines: {self.lines}, each with {self.stops} stations and {self.trains} trains. "
            f"{days}, and {self.odd}% of stops are skipped."
        )


class Train(NamedTuple):
    note: str
    times: tuple[int | None, ...]  # in minutes from midnight; None where it does not stop

    @property
    def leaves(self) -> int:
        return self.times[0] or 0

    @property
    def arrives(self) -> int:
        return self.times[-1] or 0

    @property
    def duration(self) -> int:
        return self.arrives - self.leaves

    def runs_on(self, day: int) -> bool:
        return _CODES.get(self.note, self.note)[day] == "1"


class Line(NamedTuple):
    stops: tuple[str, ...]
    trains: tuple[Train, ...]

    @property
    def boxed(self) -> bool:
        return self.trains[0].note not in _CODES

    @property
    def pitch(self) -> int:
        """Of its columns, in px."""
        return 86 if self.boxed else 74

    def running(self, day: int) -> dict[int, Train]:
        """By their columns."""
        return {k: train for k, train in enumerate(self.trains) if train.runs_on(day)}


def clock(minutes: int, between: str = ":") -> str:
    return f"{minutes // 60:02}{between}{minutes % 60:02}"


@dataclass(frozen=True)
class Timetable:
    lines: tuple[Line, ...]

    @staticmethod
    def role(line: int, train: int, stop: int) -> str:
        return f"**/line[{line}]/time[{train},{stop}]"

    def notes(self) -> Notes:
        writing = Legible(("**/time[*]", "**/stop[*]", "**/key"))
        notes = BOXES_SHOWN if self.lines[0].boxed else [Legible("**/note[*]")]
        return Notes(evidence=[writing, *notes])

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("timetable.design", ("poster", "leaflet", "book"))
        between = theme.pick("timetable.separator", (":", ".", ""))
        press, first = Press(theme), self.lines[0]
        pitch = (len(first.stops) + 1) * _HEIGHT + _GAP
        width, foot = _STUB + len(first.trains) * first.pitch, len(self.lines) * pitch + 8
        panels = (
            Group(
                *_ruling(press, design, line),
                Group(*_entries(press, design, between, line, i + 1)).named(f"line[{i}]"),
            ).translate(0, i * pitch)
            for i, line in enumerate(self.lines)
        )
        rows = (_KEY,) if width > 750 else (_KEY[:2], _KEY[2:])
        key = [
            press.text(words, 8 + 190 * i, foot + 26 * j, "left")
            for j, row in enumerate(rows)
            for i, words in enumerate(row)
        ]
        sample = []
        if first.boxed:
            sample = [boxes(press, _SAMPLE).translate(45, foot)]
            key = [press.text(_BOXED_KEY, 94, foot, "left")]
        return Group(
            press.paper(Box(0, -40, width, foot + 26 * len(rows) - 16).grown(14)),
            press.title("Train times", 8, -24),
            *panels,
            Group(*key).named("key"),
            *sample,
        )


def _ruling(press: Press, design: str, line: Line) -> Iterator[Node]:
    page = press.page
    width, height = _STUB + len(line.trains) * line.pitch, (len(line.stops) + 1) * _HEIGHT
    if design == "poster":
        yield press.panel(Box(0, 0, width, _HEIGHT), page.tint if line.boxed else page.accent)
        yield from press.bands(0, width, range(2 * _HEIGHT, height, 2 * _HEIGHT), _HEIGHT)
    elif design == "leaflet":
        for x in range(_STUB, width, 2 * line.pitch):
            yield press.panel(Box(x, 0, x + line.pitch, height), press.band)
    else:
        between = [((x, 0), (x, height)) for x in range(_STUB, width, line.pitch)]
        yield press.rules(between, page.rule, 1)
    yield press.across(0, width, (0, _HEIGHT, height))


def _entries(press: Press, design: str, between: str, line: Line, number: int) -> Iterator[Node]:
    ink = press.page.surface if design == "poster" and not line.boxed else press.page.ink
    yield press.text(f"Line {number}", 8, _HEIGHT / 2, "left", bold=True, fill=ink)
    for row, stop in enumerate(line.stops):
        yield press.text(stop, 8, (row + 1.5) * _HEIGHT, "left").named(f"stop[{row}]")
    for i, train in enumerate(line.trains):
        middle = _STUB + (i + 0.5) * line.pitch
        head = press.text(train.note, 0, 0, bold=True, fill=ink)
        head = boxes(press, train.note) if line.boxed else head
        yield head.translate(middle, _HEIGHT / 2).named(f"note[{i}]")
        for row, time in enumerate(train.times):
            words = "—" if time is None else clock(time, between)
            yield press.text(words, middle, (row + 1.5) * _HEIGHT).named(f"time[{i},{row}]")


def railway(
    blank: Rng, rng: Rng, level: Level, opening: int, usual: int, spread: int = 9
) -> Timetable:
    """Each line shares one station with the next. Runs take `usual` ± `spread` minutes.

    The share of the trains that take no longer than `usual` is drawn evenly.
    """
    names, lines, quick = iter(blank.shuffled(PLACES)), [], rng.uniform(0.15, 0.85)
    junction, slack = next(names), int(level.stops > 3)
    for i in range(level.lines):
        stops = [next(names) for _ in range(level.stops - 1)]
        stops.insert(blank.integer(0, slack), junction)
        junction, leaves, trains = stops[-1 - blank.integer(0, slack)], opening + i * usual, []
        for _ in range(level.trains):
            leaves += rng.integer(5, 14)
            delay = -rng.below(spread) if rng.uniform() < quick else rng.integer(1, spread)
            times = [leaves + (usual + delay) * k // (level.stops - 1) for k in range(level.stops)]
            calls = (None if rng.below(100) < level.odd else time for time in times[1:-1])
            note = rng.choice(("MF", "SO")) if rng.below(100) < level.odd else "MS"
            if level.boxed:
                note = scattered(rng, rng.integer(6, 10), 14)
            trains.append(Train(note, (times[0], *calls, times[-1])))
        lines.append(Line(tuple(stops), tuple(trains)))
    return Timetable(tuple(lines))


def read_timetable(sight: Sight) -> Timetable:
    def minutes(cell: Sight) -> int | None:
        if time := re.fullmatch(r"(\d\d)[:.]?([0-5]\d)", cell.text):
            return 60 * int(time[1]) + int(time[2])
        if cell.text != "—":
            raise Unreadable(f"{cell} is not a time")
        return None

    if tuple(entry.text for entry in sight.one("key").texts) not in (_KEY, (_BOXED_KEY,)):
        raise Unreadable("the key does not explain the notes")
    lines = []
    for panel in sight.all("line"):
        stops, notes = panel.all("stop"), panel.all("note")
        columns = zip(*tabulated(panel.all("time"), stops, notes), strict=True)
        trains = (
            Train(n.text or read_boxes(n), tuple(map(minutes, c)))
            for n, c in zip(notes, columns, strict=True)
        )
        lines.append(Line(tuple(stop.text for stop in stops), tuple(trains)))
    return Timetable(tuple(lines))
