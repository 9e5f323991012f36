"""A pie or ring chart. Its shares are not printed, but measured by the marks on its rim."""

import re
from dataclasses import dataclass
from itertools import chain, cycle, islice

from scenegraph import Box, Group, Node, Shape, Stroke, place, polar
from scenes.charts.chart import legend_keys
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import plural
from scenes.parts.backing import rectangle
from scenes.parts.sectors import Sectors
from scenes.parts.series import MOST_FILLS, colors, hatching, heading, legend, shade, swatch
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sectors import Circle
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.theme import Theme

RADIUS, _COMPACT_RADIUS = 232, 204
_GROWTH = 124  # px added to the radius of a pie that has more sectors than a legend has fills
_START = -90  # the first sector starts at the top
_NAME_WIDTH = 104


@dataclass(frozen=True)
class PieChart(Sectors):
    """Categories of 5% or more. On an `even` rim, no mark is longer to help with counting."""

    title: str = unseen("")
    even: bool = unseen(False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_width(18)
        if len(set(self.labels)) < len(self.labels):
            raise ValueError(f"a pie's labels must all differ, unlike {self.labels}")

    NOTE = "**/note"

    def notes(self) -> Notes:
        shares = (100 * size // self.parts for size in self.sizes)
        percentages = dict(zip(self.labels, shares, strict=True))
        return Notes(
            evidence=[Legible((self.name(), self.NOTE)), Shown(self.RIM)],
            facts={"title": self.title, "percentages": percentages, "divisions": self.parts},
            render_map={"label_bboxes_px": Each(BoxOf(self.name()))},
        )

    def reading(self, index: int) -> Step:
        """How a sector is measured."""
        spans = f"spans {plural(self.sizes[index], 'division')} of the rim"
        text = f"The sector for {self.labels[index]} {spans}."
        return Step(text, self.name(index), self.sector(index))

    def draw(self, theme: Theme) -> Node:
        page, crowded = theme.palette, len(self.labels) > MOST_FILLS
        keyed = theme.pick("pie_chart.design", ("labelled", "keyed")) == "keyed" and not crowded
        radius = (_COMPACT_RADIUS if theme.compact else RADIUS) + _GROWTH * crowded
        inner = radius * theme.pick("pie_chart.hole", (0, 0, 0.5))
        outlines, indices = self.outlines(radius, _START, inner), range(len(self.sizes))
        pale = keyed or theme.pick("pie_chart.pale", (False, True))
        edge = page.ink if pale and not page.dark else page.surface
        pen = Stroke(edge.faded(0.95), theme.line_width + 0.5 * (edge != page.ink), join="round")
        if keyed:
            fills = [shade(i, theme) for i in indices]
            patterns = [node for i in indices for node in hatching(outlines[i], i, theme)]
        else:
            # Colours come round again without the first, which the last sector may lie beside.
            hues = islice(chain(colors(theme), cycle(colors(theme)[1:])), len(indices))
            fills, patterns = [hue.mix("#fff", 0.45 * pale) for hue in hues], []
        frame = Box(-300, -350, 480, 340) if keyed else Box(-390, -370, 390, 360)
        frame = frame.grown(radius - RADIUS)
        panel = rectangle(frame, 8)
        note = theme.text(f"One division of the rim is {100 / self.parts:.3g}%", 14).named("note")
        parts = [
            Shape(panel, fill=page.surface, stroke=Stroke(page.rule.mix(page.surface, 0.4), 1)),
            self.wedges(outlines, fills, pen, *patterns),
            self._legend(theme, radius) if keyed else self._names(theme, radius),
            note.translate(frame.center[0], frame.y1 - 34),
        ]
        if self.title:
            title = heading(self.title, theme, frame.x0 + 28, frame.x1 - 28)
            parts.append(title.translate(0, frame.y0 + 40))
        rim = self.rim(page.ink, radius + 2, _START, self.even)
        return Group(*parts, rim, frame=frame).named("pie_chart")

    def _legend(self, theme: Theme, radius: float) -> Node:
        keys = {label: swatch(i, theme) for i, label in enumerate(self.labels)}
        return place(legend(keys, theme, across=False), (radius + 76, 0), "left")

    def _names(self, theme: Theme, radius: float) -> Node:
        """Away from the top and the bottom a name soon moves wholly aside, clear of the next."""
        names = []
        for i, (label, angle) in enumerate(zip(self.labels, self.middles(_START), strict=True)):
            text = theme.text(label, 15).shrunk_to_fit(_NAME_WIDTH)
            (x, y), (cos, sin) = polar(radius + 28, angle), polar(1, angle)
            aside = text.anchor("right")[0] * max(-1, min(1, 4 * cos))
            names.append(text.translate(x + aside, y + 11 * sin).named(f"name[{i}]"))
        return Group(*names)


def read_pie(sight: Sight) -> PieChart:
    """Clockwise from the top. A sector's name is beside it, or beside a key of its colour."""
    sectors = sight.all("sector")
    circle = Circle([sector.outlines[0] for sector in sectors], sight.one("rim_marks").outlines)
    note = re.fullmatch(r"One division of the rim is ([\d.]+)%", sight.one("note").text)
    if not note or abs(float(note[1]) * circle.parts - 100) > 0.5:
        raise Unreadable(f"the note does not say what each of {circle.parts} divisions is worth")
    if sight.all("key"):
        keys = legend_keys(sight)
        names = [
            only((name for name, key in keys.items() if key.fill == area.fill), f"key for {area}")
            for area in sectors
        ]
    else:
        (x, y), beside = circle.center, []
        for name in sight.all("name"):
            x0, y0, x1, y1 = name.box
            beside.append((name.text, (min(max(x, x0), x1), min(max(y, y0), y1))))
        names = circle.labels(beside)
    return PieChart(*circle.clockwise(names))
