"""A pie or ring chart. Its shares are not printed, but measured by the marks on its rim."""

from dataclasses import dataclass

from scenegraph import Box, Group, Node, Path, Shape, Stroke, place, polar
from scenes.parts.sectors import Sectors
from scenes.parts.series import MOST_FILLS, colors, filled, heading, legend, swatch
from scenes.theme import Theme

RADIUS = 232
_START = -90  # the first sector starts at the top
_NAME_WIDTH = 104


@dataclass(frozen=True)
class PieChart(Sectors):
    """Up to seven categories, each of 5% or more."""

    title: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_width(18)
        if not len(set(self.labels)) == len(self.labels) <= MOST_FILLS:
            raise ValueError(f"a pie has up to {MOST_FILLS} different labels, not {self.labels}")

    NOTE = "**/note"

    def draw(self, theme: Theme) -> Node:
        page = theme.palette
        keyed = theme.pick("pie_chart.design", ("labelled", "keyed")) == "keyed"
        inner = RADIUS * theme.pick("pie_chart.hole", (0, 0, 0.5))
        pen = Stroke(page.ink, theme.line_width, join="round")
        pale = theme.pick("pie_chart.pale", (0, 0.45))
        edge = pen if pale and not page.dark else Stroke(page.surface, 2.5, join="round")

        def paint(path: Path, index: int) -> Node:
            if keyed:
                return filled(path, index, theme, edge if page.dark else pen)
            return Shape(path, fill=colors(theme)[index].mix("#fff", pale), stroke=edge)

        frame = Box(-300, -350, 480, 340) if keyed else Box(-390, -370, 390, 360)
        panel = Path.rect(frame.x0, frame.y0, frame.width, frame.height, 8)
        note = theme.text(f"One division of the rim is {100 / self.parts:.3g}%", 14).named("note")
        parts = [
            Shape(panel, fill=page.surface, stroke=Stroke(page.rule.mix(page.surface, 0.4), 1)),
            self.wedges(paint, RADIUS, _START, inner).named("pie"),
            self.rim(Stroke(page.ink, 2), RADIUS + 2, _START, 16),
            self._legend(theme) if keyed else self._names(theme),
            note.translate(0, frame.y1 - 34),
        ]
        if self.title:
            title = heading(self.title, theme, frame.x0 + 28, frame.x1 - 28)
            parts.append(title.translate(0, frame.y0 + 40))
        return Group(*parts, frame=frame).named("pie_chart")

    def _legend(self, theme: Theme) -> Node:
        keys = {label: swatch(i, theme) for i, label in enumerate(self.labels)}
        return place(legend(keys, theme, across=False), (RADIUS + 76, 0), "left")

    def _names(self, theme: Theme) -> Node:
        """Away from the top and the bottom a name soon moves wholly aside, clear of the next."""
        names = []
        for i, (label, angle) in enumerate(zip(self.labels, self.middles(_START), strict=True)):
            text = theme.text(label, 15).shrunk_to_fit(_NAME_WIDTH)
            (x, y), (cos, sin) = polar(RADIUS + 28, angle), polar(1, angle)
            aside = text.anchor("right")[0] * max(-1, min(1, 4 * cos))
            names.append(text.translate(x + aside, y + 11 * sin).named(f"name[{i}]"))
        return Group(*names)
