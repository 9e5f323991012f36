"""A radar chart, whose markers lie where its spokes cross its rings."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shapely import LineString
from shapely import Point as Spot

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.charts.chart import Chart, legend_keys
from scenes.charts.studies import Line
from scenes.charts.traces import Plot, read_traces, traces, with_legend
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes
from scenes.parts.labels import Labeller
from scenes.parts.series import colors
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.style.theme import Theme

CRITERIA = (
    *("Speed", "Range", "Comfort", "Safety", "Value", "Design", "Grip", "Build"),
    *("Power", "Economy", "Storage", "Warranty", "Handling", "Finish", "Service", "Control"),
)


@dataclass(frozen=True)
class Radar(Plot[int]):
    """The `places` are criteria, clockwise from the top. Each ring adds a `unit`."""

    rings: int
    unit: int

    @staticmethod
    def criterion(index: int | str = "*") -> str:
        return f"**/criterion[{index}]"

    def notes(self) -> Notes:
        lettering = Legible((self.criterion(), "**/numeral[*]", Chart.name()))
        return Notes(evidence=[lettering, Shown(self.point())], facts=super().notes().facts)

    @property
    def _radius(self) -> float:
        return 420 if len(self.places) > 9 else 250

    def _at(self, spoke: float, rings: float) -> Point:
        return polar(self._radius * rings / self.rings, 360 * spoke / len(self.places) - 90)

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("radar.design", ("web", "round", "filled"))
        lines = {
            name: [self._at(j, value / self.unit) for j, value in enumerate(line)]
            for name, line in self.series.items()
        }
        areas = [
            Shape(Path.polygon(line), fill=color.faded(0.3 / len(lines)))
            for line, color in zip(lines.values(), colors(theme), strict=False)
            if design == "filled"
        ]
        body = Group(
            *areas,
            *self._web(theme, circular=design == "round"),
            *traces(lines, theme, closed=True),
            *self._numerals(theme, circular=design == "round"),
            frame=Box(0, 0, 0, 0).grown(self._radius + 130, self._radius + 44),
        )
        return with_legend(theme, body, self.series, ("top", "right", "bottom")).named("radar")

    def _web(self, theme: Theme, *, circular: bool) -> Iterator[Node]:
        page, spokes = theme.palette, range(len(self.places))
        for ring in range(1, self.rings + 1):
            corners = [self._at(j, ring) for j in spokes]
            path = Path.circle(math.hypot(*corners[0])) if circular else Path.polygon(corners)
            ink = page.rule if ring % _every(self.rings) else page.rule.mix(page.ink, 0.3)
            yield Shape(path, stroke=Stroke(ink, 1.3)).named(f"ring[{ring}]")
        labeller = Labeller()
        for j, name in enumerate(self.places):
            tip, label = self._at(j, self.rings), theme.text(name, 14).named(f"criterion[{j}]")
            yield Shape(Path.line((0, 0), tip), stroke=Stroke(page.rule, 1.3)).named(f"spoke[{j}]")
            yield labeller.place(label, tip, 18, 360 * j / len(spokes) - 90)

    def _numerals(self, theme: Theme, *, circular: bool) -> Iterator[Node]:
        """Between the first two spokes, where no marker lies."""
        inward = 1 if circular else math.cos(math.pi / len(self.places))
        for ring in range(_every(self.rings), self.rings + 1, _every(self.rings)):
            text = theme.text(str(ring * self.unit), 13).named(f"numeral[{ring}]")
            half = text.anchor("right")[0] + 2
            patch = Shape(Path.rect(-half, -9.5, 2 * half, 19, 4), fill=theme.palette.surface)
            yield Group(patch, text).translate(*self._at(0.5, ring * inward))


def _every(rings: int) -> int:
    return 1 if rings <= 6 else 2


class Level(NamedTuple):
    series: int
    criteria: int
    rings: int
    near: int  # rings within which rivals lie

    @property
    def heights(self) -> range:
        """Nearer the hub, markers would crowd each other and the numerals."""
        return range(self.rings // 4 + 1, self.rings + 1)

    def __str__(self) -> str:
        return (
            f"{self.series} series on {self.criteria} spokes and {self.rings} rings. Rivals are "
            f"within {self.near} rings."
        )


LEVELS = (
    Level(2, 5, 6, 4),
    Level(3, 5, 6, 3),
    Level(3, 6, 8, 3),
    Level(3, 8, 10, 3),
    Level(4, 8, 10, 3),
    Level(4, 10, 10, 2),
    Level(5, 11, 10, 2),
    Level(5, 13, 12, 2),
    Level(6, 14, 12, 2),
    Level(6, 16, 12, 2),
)


def scored(rng: Draw, level: Level, names: Sequence[str], spokes: Sequence[Line]) -> Radar:
    """A chart of the series' heights on each spoke."""
    fork = rng.fork("criteria")
    unit = fork.choice((1, 2, 5))
    series = {name: [unit * spoke[i] for spoke in spokes] for i, name in enumerate(names)}
    return Radar(tuple(fork.sample(CRITERIA, level.criteria)), series, level.rings, unit)


def read_radar(sight: Sight) -> Radar:
    """A marker's value is that of its ring, and a criterion names the spoke that points at it."""
    spokes = [spoke.outlines[0] for spoke in sight.all("spoke")]
    hub = only({(round(x, 3), round(y, 3)) for (x, y), _ in spokes}, "hub")
    rings = sorted((LineString(r.outlines[0]) for r in sight.all("ring")), key=lambda r: r.length)

    def ring_at(point: Point, slack: float) -> int:
        on = (i for i, ring in enumerate(rings, 1) if ring.distance(Spot(point)) < slack)
        return only(on, "ring under a mark")

    def spoke_at(point: Point) -> float:
        turn = math.atan2(point[0] - hub[0], hub[1] - point[1]) / math.tau
        return (turn * len(spokes) + 0.5) % len(spokes) - 0.5

    numerals = {ring_at(numeral.center, 6): numeral.number for numeral in sight.all("numeral")}
    unit = only({number / ring for ring, number in numerals.items()}, "worth of a ring")
    if [*sorted(numerals)] != [*range(min(numerals), len(rings) + 1, min(numerals))]:
        raise Unreadable("a ring lacks its numeral")
    labels = sight.all("criterion")
    places = tuple(
        only((name for name in labels if name.box.grown(34).covers(Box(*tip, *tip))), "name").text
        for tip in sorted((tip for _, tip in spokes), key=spoke_at)
    )
    series = {}
    for name, line in read_traces(sight, legend_keys(sight)).items():
        on = {whole(spoke_at(at), "a spoke"): int(unit) * ring_at(at, 1) for at in line}
        series[name] = [on[j] for j in sorted(on)]
    return Radar(places, series, len(rings), int(unit))
