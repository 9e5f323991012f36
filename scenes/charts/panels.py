"""A figure of lettered panels, which plot the same series and share one legend."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import NamedTuple

from scenegraph import Group, Node, Path, Shape, next_to, place
from scenes.charts.categories import thinned
from scenes.charts.studies import NAMES, STUDIES, Line, Study, completed
from scenes.charts.subjects import PLACES
from scenes.charts.traces import LETTERING, bare, plotted, read_series, traces, with_legend
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.parts.axes import Axes
from scenes.parts.graduations import numbered_axis
from scenes.parts.scale import Scale
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.states import unseen
from scenes.style.theme import Theme

LETTERS, DIVISIONS = "ABCDEFGHI", 12
HEIGHTS = range(1, DIVISIONS)
_PLOT_SIZES = {1: (360, 324), 2: (360, 210), 3: (360, 228)}  # by the number of rows
_BETWEEN = (72, 80)  # px between plots, across and down


@dataclass(frozen=True)
class Panel:
    scale: Scale
    series: Mapping[str, Sequence[int]]
    title: str = unseen("")


@dataclass(frozen=True)
class Panels:
    """`panels` are by letter, in rows of `columns`. Each has a value at all the `places`."""

    places: tuple[str, ...]
    panels: Mapping[str, Panel]
    _: KW_ONLY
    columns: int = unseen(2)
    study: Study = unseen(STUDIES[0])

    @staticmethod
    def point(letter: str = "*", series: str = "*", index: int | str = "*") -> str:
        return f"**/panel[{letter}]/point[{series}_{index}]"

    @staticmethod
    def letter(letter: str = "*") -> str:
        return f"**/panel[{letter}]/letter"

    def when(self, index: int) -> str:
        return f"{self.study.place} {self.places[index]}"

    def lines(self, name: str) -> dict[str, Sequence[int]]:
        """One series' values in each panel."""
        return {letter: panel.series[name] for letter, panel in self.panels.items()}

    def notes(self) -> Notes:
        facts = {
            letter: {"step": panel.scale.runs[0][1], "series": {**panel.series}}
            for letter, panel in self.panels.items()
        }
        return Notes(
            evidence=[LETTERING, Legible(self.letter()), Shown(self.point())],
            facts={"places": [*self.places], "panels": facts},
            prompt_fields={"place": self.study.place},
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("panels.design", ("open", "boxed", "strips"))
        rows = -(-len(self.panels) // self.columns)
        width, height = _PLOT_SIZES[rows]
        height = 288 if (rows, self.columns) == (2, 3) else height
        drawn = []
        for i, (letter, panel) in enumerate(self.panels.items()):
            row, column = divmod(i, self.columns)
            axes = Axes(
                thinned(self.places, width),
                panel.scale,
                (width, height),
                grid="y",
                minor="y",
                boxed=design != "open",
                text_height=13,
            )
            marks = traces(plotted(axes, panel.series), theme)
            heading = _heading(theme, design, letter, panel.title, width)
            at = column * (width + _BETWEEN[0]), row * (height + _BETWEEN[1])
            drawn.append(
                bare(axes, theme, *heading, *marks).translate(*at).named(f"panel[{letter}]")
            )
        right = self.columns * (width + _BETWEEN[0]) - _BETWEEN[0]
        bottom = rows * (height + _BETWEEN[1]) - _BETWEEN[1]
        body = Group(
            *drawn,
            theme.text(self.study.across, 15).translate(right / 2, bottom + 48),
            theme.text(self.study.measure, 15).rotate(-90).translate(-70, bottom / 2),
        )
        return with_legend(theme, body, self.panels["A"].series).named("panels")


def _heading(theme: Theme, design: str, letter: str, title: str, width: float) -> list[Node]:
    """A letter and a title, as a journal sets them or on a facet's strip."""
    mark = theme.text(f"({letter})" if design == "boxed" else letter, 15, bold=True)
    mark = place(mark, (8 if design == "strips" else 0, -21), "left").named("letter")
    words = theme.text(title, 13).translate(width / 2, -21)
    if design == "strips":
        return [Shape(Path.rect(0, -37, width, 32), fill=theme.palette.tint), mark, words]
    return [mark, next_to(words, mark, "right", 10, "origin") if design == "boxed" else words]


class Level(NamedTuple):
    rows: int
    columns: int
    series: int
    places: int  # odd, so that one of two series is always above at most of them
    every: int  # grid steps to a numeral
    shared: bool = False

    def __str__(self) -> str:
        scales = "one scale" if self.shared else "their own scales"
        return (
            f"{self.rows * self.columns} panels with {scales}, numbered each {self.every} grid "
            f"steps; {self.series} series at {self.places} places."
        )


LEVELS = (
    Level(1, 2, 2, 3, 2, shared=True),
    Level(1, 2, 3, 5, 2),
    Level(2, 2, 2, 5, 2, shared=True),
    Level(2, 2, 3, 5, 2),
    Level(2, 2, 4, 5, 2),
    Level(2, 3, 4, 7, 2),
    Level(2, 3, 4, 11, 3),
    Level(3, 3, 4, 11, 3),
    Level(3, 3, 4, 15, 4),
    Level(3, 3, 4, 19, 4),
)


class Setting(NamedTuple):
    """All of a figure but its data. `steps` is what a grid step is worth in each panel."""

    level: Level
    study: Study
    names: list[str]
    steps: dict[str, int]

    def figure(self, rng: Draw, fixed: Mapping[str, Mapping[str, Line]]) -> Panels:
        """The figure with some lines given for each panel, as heights in grid steps."""
        level, panels = self.level, {}
        titles = rng.fork("titles").sample(PLACES, len(self.steps))
        for (letter, step), title in zip(self.steps.items(), titles, strict=True):
            fork = rng.fork("panel", letter)
            foot = 0 if level.shared else fork.below(4) * step * level.every
            lines = completed(fork, self.names, fixed[letter], HEIGHTS)
            series = {name: [foot + step * h for h in line] for name, line in lines.items()}
            panels[letter] = Panel(_scale(foot, step, level.every), series, f"{title} site")
        places = self.study.places(level.places)
        return Panels(places, panels, columns=level.columns, study=self.study)


@lru_cache(maxsize=64)
def _scale(foot: int, step: int, every: int) -> Scale:
    return Scale(foot, foot + DIVISIONS * step, step, every * step)


def setting(rng: Draw, level: Level) -> Setting:
    letters, times = LETTERS[: level.rows * level.columns], rng.choice((1, 5))
    # With one finest scale, the steepest line has the greatest rise no more often than chance.
    steps = rng.shuffled([2 * times, *(times * rng.choice((3, 4, 5)) for _ in letters[1:])])
    steps = steps[:1] * len(letters) if level.shared else steps
    names = rng.sample(NAMES, level.series)
    return Setting(level, rng.choice(STUDIES), names, dict(zip(letters, steps, strict=True)))


def read_panels(sight: Sight) -> Panels:
    """Each panel is read by its own numerals, and known by the letter above it."""

    def read(plot: Sight) -> tuple[tuple[str, ...], Panel]:
        scale, up = numbered_axis(plot, "y")
        letter, axis = plot.one("letter"), plot.one("y_axis/line").box
        if not axis.grown(50).covers(letter.box):
            raise Unreadable(f"{letter} is not at its panel")
        step = scale.step_at(scale.first)
        places, series = read_series(plot, sight, lambda _, at: int(up.snapped(at, step)))
        return places, Panel(scale, series)

    seen = {plot.one("letter").text.strip("()"): read(plot) for plot in sight.all("panel")}
    places, *others = {places for places, _ in seen.values()}
    if others:
        raise Unreadable("the panels differ along x")
    return Panels(places, {letter: panel for letter, (_, panel) in seen.items()})
