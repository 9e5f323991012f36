"""Calipers as a textbook's exercises show them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from scenegraph import Box, Group, Node, Path, Shape
from scenes.parts.inset import callout, magnified
from scenes.physics.caliper.body import HEAD, HORN, TOP, ZERO
from scenes.physics.caliper.designs import Design
from scenes.physics.caliper.figure import USUAL_OPENING, Caliper
from scenes.style.theme import Theme

_LONGEST = 49  # mm, of any vernier


@dataclass(frozen=True)
class CheckedCaliper(Caliper):
    """One caliper twice: with its jaws closed, which shows its zero error, and on an object."""

    widest: int = 40

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.zero_error is None or not 0 < self.reading <= self.widest:
            raise ValueError(f"it needs a zero error, and an object of up to {self.widest} mm")

    def draw(self, theme: Theme) -> Node:
        zoom = theme.uniform("caliper.pair_zoom", *((4.2, 4.6) if theme.compact else (6.2, 6.6)))
        body, gap = self._body(theme), 30
        # Each crop falls between two numerals of the beam.
        left, top, bottom = -HEAD - 2, TOP - HORN - 1.5, body.jaw_length + 1.5
        shut, open_ = (Box(left, top, ZERO + mm, bottom) for mm in (55, 85))
        width = round((shut.width + open_.width) * zoom) + gap
        views = (
            (self, open_, width - round(open_.width * zoom)),
            (Caliper(Fraction(0), self.least_count, self.zero_error), shut, 0),
        )
        parts, rooms = [], [Box(0, 0, width, shut.height * zoom)]
        for (caliper, window, x), closed in zip(views, (False, True), strict=True):
            caption = "With the jaws closed" if closed else "With the object between the jaws"
            panel = self._panel(theme, body, caption, closed=closed)
            assert panel.frame
            edge, way = (0, -1) if closed else (rooms[0].y1, 1)
            y = edge + 24 * way - panel.frame.height * closed
            panel = panel.translate(round((width - panel.frame.width) / 2), round(y))
            assert panel.layout_box
            rooms.append(panel.layout_box)
            view = magnified(caliper._assemble(theme, body, "small_vernier"), window, zoom, theme)
            # A tail points from each panel to its view: leaders would cross the other view.
            tail = Path.polygon([(0, 2 * way), (-22, 24 * way), (22, 24 * way)])
            parts += [
                view.translate(x, 0).named("closed" if closed else "overview"),
                Shape(tail, fill=theme.palette.accent).translate(x + window.width * zoom / 2, edge),
                panel,
            ]
        return Group(*parts, frame=Box.union(rooms)).named("caliper")

    def _divided(self, design: Design) -> Design:
        """The shortest fine vernier, which needs the fewest strips."""
        short = replace(design, vernier_span=9)
        return short.divided(self.divisions) if self.divisions > 10 else design


@dataclass(frozen=True)
class UnmarkedCaliper(Caliper):
    """A caliper that does not state its least count, in a layout that is the same for each."""

    least_counts: ClassVar[tuple[Fraction, ...]] = tuple(
        Fraction(1, divisions) for divisions in (5, 10, 20, 25, 50)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.zero_error is not None or self.reading >= USUAL_OPENING:
            raise ValueError(f"it has no zero error, and opens to under {USUAL_OPENING} mm")

    def draw(self, theme: Theme) -> Node:
        body = self._body(theme)
        reach = replace(body, design=replace(body.design, vernier_span=_LONGEST)).beam_end
        # The window moves a decade at a time, and keeps a short vernier near its middle.
        left = ZERO + max(0, self._decade - (_LONGEST - body.design.vernier_span) // 20 * 10) - 2.8
        window = Box(left, -7.8, left + _LONGEST + 16.6, 6.7)
        inset = magnified(self._assemble(theme, body), window, 18, theme, accent=True)
        assert inset.frame
        zoom = inset.frame.width / (HEAD + reach + USUAL_OPENING)
        room = Box(*(v * zoom for v in (-HEAD, TOP - HORN, reach + USUAL_OPENING, body.jaw_length)))
        above = theme.pick("caliper.view", ("inset below", "inset above")) == "inset above"
        y = room.y0 - inset.frame.height - 24 if above else room.y1 + 24
        inset = inset.translate(round(room.x0), round(y))
        assert inset.layout_box
        overview = self._assemble(theme, body, "small_vernier").scale(zoom).named("overview")
        return Group(
            callout(overview, Box(*(v * zoom for v in window)), inset.layout_box, theme),
            inset.named("reading"),
            frame=Box.union((room, inset.layout_box)),
        ).named("caliper")

    @property
    def _legend(self) -> str:
        return "METRIC"

    def _divided(self, design: Design) -> Design:
        """The vernier spans 19 mm or more, and a long make's is long if there is room."""
        count = self.divisions
        long = design.vernier_span > 10 and count < 50
        every = 4 if count == 20 and self.numbering == "tenths" else 5
        span = max(19, count * (1 + long) - 1)
        return replace(design, vernier_span=span, numeral_every=every)
