"""Calipers as a textbook's exercises show them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from scenegraph import Box, Group, Node, Path, Shape
from scenes.parts.inset import magnified
from scenes.physics.caliper.body import HEAD, HORN, TOP, ZERO, Body
from scenes.physics.caliper.designs import Design
from scenes.physics.caliper.figure import USUAL_OPENING, Caliper
from scenes.reading.evidence import Difference, Evidence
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
        if theme.solid:  # a photograph shows both whole, in the same width
            shut, open_ = (shut._replace(x1=end) for end in (body.beam_end + 2, self._reach(body)))
            zoom = (width - gap) / (shut.width + open_.width)
        marking: dict[str, Any] = {"numbering": self.numbering, "sparse": self.sparse}
        views = (
            (self, open_, width - round(open_.width * zoom)),
            (Caliper(Fraction(0), self.least_count, self.zero_error, **marking), shut, 0),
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
            whole = caliper._assemble(theme, body, "small_vernier")
            if theme.solid:
                view = Group(whole.translate(-window.x0, -window.y0).scale(zoom))
            else:
                view = magnified(whole, window, zoom, theme)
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
        Fraction(1, divisions) for divisions in (5, 10, 20, 25, 40, 50)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.zero_error is not None or self.reading >= USUAL_OPENING:
            raise ValueError(f"it has no zero error, and opens to under {USUAL_OPENING} mm")

    def _upright(self, theme: Theme) -> Node:
        body = self._body(theme)
        back = (_LONGEST - body.design.vernier_span) // 20 * 10  # a short vernier is mid-window
        window = self._window(_LONGEST, 16.6, -7.8, 6.7, back)
        return self._stacked(theme, body, window, power=18, gap=24)

    def _reach(self, body: Body) -> float:
        longest = replace(body, design=replace(body.design, vernier_span=_LONGEST))
        return longest.beam_end + USUAL_OPENING

    def _evidence(self) -> Iterator[Evidence]:
        """Its ticks are counted, and need not be matched."""
        return (need for need in super()._evidence() if not isinstance(need, Difference))

    @property
    def _legend(self) -> str:
        return "METRIC"

    def _divided(self, design: Design) -> Design:
        """The vernier spans 19 mm or more, and a long make's is long if there is room."""
        count = self.divisions
        long = design.vernier_span > 10 and count < 40
        every = 4 if count == 20 and self.numbering == "tenths" else 5
        span = max(19, count * (1 + long) - 1)
        return replace(design, vernier_span=span, numeral_every=every)
