"""A project's Gantt chart: a bar for each job, with its crew or the jobs that it waits for."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape
from scenes.documents.printing import PLACES, Press, level_with
from scenes.meaning.notes import Notes
from scenes.parts.graduations import rulings
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_JOBS = (
    *("Beams", "Cables", "Carpets", "Ceilings", "Doors", "Drains", "Ducts", "Fencing", "Floors"),
    *("Glazing", "Gutters", "Heating", "Joinery", "Lifts", "Lights", "Paint", "Paving", "Pipes"),
    *("Plaster", "Roof", "Signs", "Stairs", "Tiling", "Walls"),
)
_STUB, _HEIGHT, _BAR = 236, 34, 22  # px: left of the time axis, of a row, and of a bar


class Level(NamedTuple):
    stages: int
    abreast: int  # jobs in a stage
    days: int
    spells: int = 1  # the most that a job with a crew is split into

    def __str__(self) -> str:
        jobs = f"{self.stages * self.abreast} jobs over {self.days} days"
        split = f", each split into at most {self.spells} spells" if self.spells > 1 else ""
        return jobs + (split or f", in chains of {self.stages}") + "."


class Job(NamedTuple):
    edges: tuple[int, ...]  # the days at which it starts and stops, by turns
    crew: int = 0  # 0 where it is not shown
    after: str = ""  # the letters of the jobs that it waits for

    @property
    def start(self) -> int:
        return self.edges[0]

    @property
    def end(self) -> int:
        return self.edges[-1]

    def runs_on(self, day: int) -> bool:
        return bisect(self.edges, day) % 2 == 1


@dataclass(frozen=True)
class Gantt:
    days: int
    jobs: dict[str, Job]  # by letter
    names: tuple[str, ...] = unseen(())
    site: str = unseen("")

    @staticmethod
    def role(letter: str) -> str:
        return f"**/bar[{letter}]"

    def notes(self) -> Notes:
        parts = ("bar", "letter", "detail", "numeral")
        return Notes(evidence=[Legible(tuple(f"**/{part}[*]" for part in parts))])

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("gantt.design", ("sheet", "planner", "summary"))
        press, pitch = Press(theme), min(34, max(17, 600 // self.days), 1120 // self.days)
        width, height = self.days * pitch, len(self.jobs) * _HEIGHT
        bands = range(0, height, 2 * _HEIGHT) if design != "sheet" else ()
        rows = range(0, height + 1, _HEIGHT if design == "sheet" else height)
        heading = "Crew" if any(job.crew for job in self.jobs.values()) else "After"
        return Group(
            press.paper(Box(-_STUB, -72, width + 8, height + 54).grown(14)),
            press.title(f"Works at {self.site}", 6 - _STUB, -54),
            *press.bands(-_STUB, width, bands, _HEIGHT),
            press.across(-_STUB, width, rows, press.page.rule, 1),
            press.text("Job", 6 - _STUB, -19, "left", bold=True),
            press.text(heading, -52, -19, bold=True),
            *self._axis(press, pitch, height),
            *self._rows(press, design, pitch),
        )

    def _axis(self, press: Press, pitch: int, height: int) -> Iterator[Node]:
        days, every = range(self.days + 1), 1 if pitch > 30 else 5
        lines = [((day * pitch, 0), (day * pitch, height)) for day in days]
        yield press.rules(lines, press.page.rule, 1).named("grid")
        fives = [((day * pitch, -6), (day * pitch, height + 6)) for day in days[::5]]
        yield press.rules(fives, press.page.rule.mix(press.page.ink, 0.5), 1.5)
        for day in days[::every]:
            yield press.text(day, day * pitch, -19).named(f"numeral[top,{day}]")
            yield press.text(day, day * pitch, height + 19).named(f"numeral[foot,{day}]")
        yield press.text("Days from the start", self.days * pitch / 2, height + 45)

    def _rows(self, press: Press, design: str, pitch: int) -> Iterator[Node]:
        for row, (letter, job) in enumerate(self.jobs.items()):
            y = (row + 0.5) * _HEIGHT
            yield press.text(letter, 14 - _STUB, y, bold=True).named(f"letter[{letter}]")
            yield press.text(self.names[row], 32 - _STUB, y, "left")
            if detail := job.crew or ", ".join(job.after):
                yield press.text(detail, -52, y).named(f"detail[{letter}]")
            xs = [day * pitch for day in job.edges]
            bars = Path.joined(map(partial(_bar, design), xs[::2], xs[1::2]))
            yield Shape(bars, fill=press.page.accent).translate(0, y).named(f"bar[{letter}]")


def _bar(design: str, x0: int, x1: int) -> Path:
    half, point = _BAR / 2, min(8, (x1 - x0) / 4)
    if design == "summary":  # with a point hanging from each end
        foot = [(x1, half), (x1 - point, 3), (x0 + point, 3), (x0, half)]
        return Path.polygon([(x0, -half), (x1, -half), *foot])
    return Path.rect(x0, -half, x1 - x0, _BAR, 4 * (design == "planner"))


def letters(level: Level) -> str:
    return ascii_uppercase[: level.stages * level.abreast]


def project(blank: Rng, level: Level, jobs: dict[str, Job]) -> Gantt:
    names = tuple(blank.sample(_JOBS, len(jobs)))
    return Gantt(level.days, dict(sorted(jobs.items())), names, blank.choice(PLACES))


def read_gantt(sight: Sight) -> Gantt:
    """Days are counted in grid lines, with which the numerals must agree."""
    lines = rulings(sight.one("grid").outlines, 0)

    def day(x: float, slack: float) -> int:
        pitch = lines[1] - lines[0]
        return whole((x - lines[0]) / pitch, "a number of days", slack / pitch)

    numerals = sight.all("numeral")
    if not numerals or any(numeral.number != day(numeral.center[0], 5) for numeral in numerals):
        raise Unreadable("the numerals do not count the grid lines")
    bars, details, jobs = sight.all("bar"), sight.all("detail"), {}
    for letter in sight.all("letter"):
        spells = only(level_with(letter, bars), f"bar for {letter}").outlines
        edges = sorted(day(end(spell)[0], 1) for spell in spells for end in (min, max))
        detail = "".join(part.text for part in level_with(letter, details))
        crew, after = (int(detail), "") if detail.isdigit() else (0, detail.replace(", ", ""))
        jobs[letter.text] = Job(tuple(edges), crew, after)
    return Gantt(len(lines) - 1, jobs)
