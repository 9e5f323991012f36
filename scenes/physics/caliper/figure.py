"""A vernier caliper at a reading, shown so that the reading can be made."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from scenegraph import Box, Group, Node, Stroke
from scenes.parts.inset import callout, captioned, magnified
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, Straight
from scenes.parts.specimens import specimen
from scenes.parts.units import Number, exact, printed
from scenes.physics.caliper.body import CAPACITY, HEAD, HORN, PLATE, TOP, ZERO, Body
from scenes.physics.caliper.designs import DESIGNS, Design
from scenes.physics.caliper.strips import Strips
from scenes.style.theme import ENGRAVING_FONTS, Theme

LEAST_COUNTS = (Fraction(1, 10), Fraction(1, 20), Fraction(1, 50))  # mm
NUMBERINGS = ("divisions", "tenths", "ends", "none")
USUAL_OPENING = 45  # mm; the widest that a close view has room for
SHORT_JAWS = 24  # mm, where there is little room
_VIEW, _CHECK = "**/caliper/reading/**", "**/caliper/zero_check/**"


@dataclass(frozen=True)
class Caliper:
    """A 100 mm caliper, closed on an object `reading` mm long.

    least_count: 0.1, 0.05 or 0.02 mm. The finer two are magnified in strips.
    zero_error: what it shows when closed, which a second inset then displays. Its scales show
        `reading + zero_error`, and a caption asks for the corrected length.
    design: one of `DESIGNS`; by default the theme chooses.
    widest: up to this reading, the layout does not depend on the reading.
    numbering: the vernier's numerals count its "divisions" or "tenths" of a millimetre, stand only
        at its "ends", or are "none".

    Its roles name nodes in the view where the scale is read, which may be an inset. Vernier ticks
    are counted from 0, whatever their numerals say.
    """

    reading: Fraction
    least_count: Number = Fraction(1, 10)
    zero_error: Number | None = None
    design: str | None = None
    widest: int = USUAL_OPENING
    numbering: str = "tenths"
    least_counts: ClassVar[tuple[Fraction, ...]] = LEAST_COUNTS

    def __post_init__(self) -> None:
        if not 0 <= self.reading < CAPACITY:
            raise ValueError(f"a caliper reads from 0 to under {CAPACITY} mm, not {self.reading}")
        if exact(self.least_count) not in self.least_counts:
            *others, last = map(printed, self.least_counts)
            known = f"{', '.join(others)} or {last}"
            raise ValueError(f"a least count is {known} mm, not {self.least_count}")
        if not -1 < (self.zero_error or 0) < 1:
            raise ValueError(f"a zero error is under 1 mm either way, not {self.zero_error}")
        if self.design not in (None, *DESIGNS):
            raise ValueError(f"a caliper is one of {', '.join(DESIGNS)}, not {self.design!r}")
        if self.numbering not in NUMBERINGS:
            known = ", ".join(NUMBERINGS)
            raise ValueError(f"a numbering is one of {known}, not {self.numbering!r}")

    @property
    def divisions(self) -> int:
        """How many the vernier has."""
        return round(1 / self.least_count)

    @property
    def shown(self) -> Fraction:
        """What the scales show, before any correction."""
        return self.reading + exact(self.zero_error or 0)

    @staticmethod
    def main_tick(mm: int | str = "*", *, closed: bool = False) -> str:
        """With `closed`, in the inset that shows the zero error."""
        return f"{_CHECK if closed else _VIEW}/main_scale/tick[{mm}]"

    @staticmethod
    def vernier_tick(index: int | str = "*", *, closed: bool = False) -> str:
        return f"{_vernier(closed)}/tick[{index}]"

    @staticmethod
    def vernier_marks(*, closed: bool = False) -> str:
        """The vernier's ticks and numerals."""
        return f"{_vernier(closed)}/*"

    def counted_marks(self) -> tuple[str, ...]:
        """A numeral of the main scale, and the ticks from there to the vernier's zero."""
        # Strips start at the vernier's zero, so in them one counts back from the next numeral.
        numeral = math.ceil(self.shown / 10) * 10 if self._in_strips else self._decade
        low, high = max(0, math.floor(self.shown)), math.ceil(self.shown)
        ticks = range(min(numeral, low), max(numeral, high) + 1)
        return f"{_VIEW}/main_scale/numeral[{numeral}]", *map(self.main_tick, ticks)

    def draw(self, theme: Theme) -> Node:
        if self._in_strips:
            return self._with_strips(theme).named("caliper")
        if theme.compact:
            return self._stacked(theme).named("caliper")
        view = theme.pick("caliper.view", ("inset below", "inset below", "inset above", "close"))
        if view == "close" and self.reading < self.widest == USUAL_OPENING:
            return self._close_up(theme).named("caliper")
        return self._with_inset(theme, above=view == "inset above").named("caliper")

    def instrument(self, theme: Theme) -> Node:
        """The caliper alone, in millimetres, for use in other figures."""
        return self._assemble(theme, self._body(theme))

    @property
    def _in_strips(self) -> bool:
        return self.divisions > 10 or self.zero_error is not None

    @property
    def _is_closed(self) -> bool:
        """Whether it shows only its zero error, and so holds nothing."""
        return self.zero_error is not None and not self.reading

    @property
    def _decade(self) -> int:
        return int(self.reading // 10 * 10)

    def _body(self, theme: Theme, jaw_length: float | None = None) -> Body:
        design = DESIGNS[self.design or theme.pick("caliper.design", list(DESIGNS))]
        material = theme.material("caliper.material", design.materials)
        drawn = theme.spec["caliper.material"] == "outline"
        trim = material if drawn else theme.material("caliper.trim", ("steel", "satin", "brass"))
        length = jaw_length or (SHORT_JAWS if theme.compact else design.jaw_length)
        return _built(self._divided(design), material, trim, length)

    def _divided(self, design: Design) -> Design:
        return design.divided(self.divisions)

    @property
    def _legend(self) -> str:
        """What is engraved under the vernier."""
        return f"{printed(self.least_count)} mm"

    def _scales(self, body: Body, shift: Number) -> tuple[Scale, Scale]:
        """The main scale, and the vernier with its zero `shift` mm past the main scale's."""
        last, design, zero, count = body.last_mm, body.design, ZERO + float(shift), self.divisions
        track = Straight((zero, 0), (zero + design.vernier_span, 0))
        every = {"ends": (0, count), "none": ()}.get(self.numbering, design.numeral_every)
        times = 1 if self.numbering == "divisions" else Fraction(count, 10)
        return (
            Scale(0, last, 1, 10, track=Straight((ZERO, 0), (ZERO + last, 0))),
            Scale(0, count, 1, every, track=track, times=times),
        )

    def _assemble(self, theme: Theme, body: Body, name: str = "vernier") -> Node:
        opening, design, ink = float(self.reading), body.design, body.material.ink
        font = theme.pick("caliper.font", ENGRAVING_FONTS)
        pen = Stroke(ink, theme.pick("caliper.tick_width", (0.095, 0.12)))
        size = theme.pick("caliper.tick_length", (1.6, 1.8) if theme.compact else (2.2, 2.6))
        small = 0.75 if theme.compact else 1  # finer engraving leaves less to magnify

        def engraved(text: object, height: float) -> Node:
            return theme.text(str(text), height, font=font, fill=ink)

        main, scale = self._scales(body, self.zero_error or 0)
        main_scale = Group(
            main.ticks(pen, {1: size, 5: size + 0.8 * small, 10: size + 1.6 * small}),
            main.numerals(lambda mm: engraved(mm, 2.1 * small), offset=size + 3.3 * small),
        )
        short = size - 0.6 * (self.divisions > 10)  # many ticks are counted by the longer ones
        vernier = Group(
            scale.ticks(pen, {1: -short, design.numeral_every: -size - 0.7 * small}),
            scale.numerals(lambda k: engraved(k, 1.6 * small), offset=-size - 2.1 * small),
        )
        resolution = engraved(self._legend, 1.9)
        resolution = resolution.translate(*scale.point(self.divisions / 2, -PLATE + 1.9))
        slider = Group(body.slider, resolution, vernier.named(name))
        slider = slider.anchored(jaw_face=(0, body.jaw_length))
        unit = engraved("mm", 4.4).translate(1.4, 0) if theme.compact else engraved("mm", 2.7)
        held = Group() if self._is_closed else specimen(opening, theme)
        return Group(
            held.translate(0, body.jaw_length - 7).named("object"),
            body.slider_back.translate(opening).named("slider_back"),
            body.beam.named("beam"),
            unit.translate(-HEAD / 2 + 0.6, -size - 3.3).named("legend[unit]"),
            engraved(design.small_print, 1.4).translate(ZERO + 7, TOP + 2.7),
            slider.translate(opening).named("slider"),
            main_scale.named("main_scale"),
        )

    def _overview(self, theme: Theme, body: Body, width: float) -> tuple[Node, float, Box]:
        """The whole caliper, its pixels to a millimetre, and its room when it is opened widest."""
        reach = body.beam_end + max(self.widest, float(self.reading))
        zoom = width / (HEAD + reach)
        room = Box(-HEAD * zoom, (TOP - HORN) * zoom, reach * zoom, body.jaw_length * zoom)
        whole = self._assemble(theme, body, "small_vernier")
        return whole.scale(zoom).named("overview"), zoom, room

    def _with_strips(self, theme: Theme) -> Node:
        body = self._body(theme)
        overview, zoom, room = self._overview(theme, body, 940 if theme.compact else 1230)

        def under(panel: Group, top: float) -> Group:
            assert panel.frame
            return panel.translate(round(room.center[0] - panel.frame.width / 2), round(top))

        caption = f"The scales enlarged. The vernier reads to {printed(self.least_count)} mm."
        panels = [under(self._panel(theme, body, caption), room.y1 + 14)]
        target = panels[0].layout_box
        assert target
        if self.zero_error is not None:
            caption = "With the jaws closed. Correct the reading for this zero error."
            panels.append(under(self._panel(theme, body, caption, closed=True), target.y1 + 14))
        zero = ZERO + float(self.shown)
        top = -2.5 if theme.compact else -3.7  # under the beam's numerals
        source = Box(zero - 3.1, top, zero + body.design.vernier_span + 3.1, 6.7)
        return Group(
            callout(overview, Box(*(v * zoom for v in source)), target, theme),
            *panels,
            frame=Box.union((room, *(each.layout_box for each in panels))),
        )

    def _panel(self, theme: Theme, body: Body, caption: str, *, closed: bool = False) -> Group:
        """The scales in strips, as they stand on the object or with the jaws closed."""
        font = theme.pick("caliper.font", ENGRAVING_FONTS)
        lettering = Lettering(font, body.material.ink, compact=theme.compact)
        scales = self._scales(body, (self.zero_error or 0) if closed else self.shown)
        strips = Strips(*scales, body.material, lettering)
        caption += " Each strip continues the one above." * (strips.count > 1)
        node = captioned(strips.draw("closed_vernier" if closed else "vernier"), caption, theme)
        return node.named("zero_check" if closed else "reading")

    def _close_up(self, theme: Theme) -> Node:
        body = self._body(theme, jaw_length=SHORT_JAWS)
        # The crop falls between numerals, past the vernier at the usual widest opening.
        right = ZERO + USUAL_OPENING + body.design.vernier_span + 3
        window = Box(-HEAD - 2, TOP - HORN - 1.5, right, body.jaw_length + 1.5)
        zoom = theme.uniform("caliper.close_zoom", 15.5, 16.5)
        return Group(magnified(self._assemble(theme, body), window, zoom, theme).named("reading"))

    def _stacked(self, theme: Theme) -> Node:
        """A small caliper over or under an inset of the same width, which holds just the scales."""
        body = self._body(theme)
        # The window moves a decade at a time, so it hints at no tick and cuts no numeral.
        left = ZERO + self._decade - 2.8
        window = Box(left, -5.6, left + body.design.vernier_span + 16.6, 4.5)
        inset = magnified(self._assemble(theme, body), window, 32, theme, accent=True)
        assert inset.frame
        overview, zoom, room = self._overview(theme, body, inset.frame.width)
        above = theme.pick("caliper.view", ("inset below", "inset above")) == "inset above"
        y = room.y0 - inset.frame.height - 10 if above else room.y1 + 10
        inset = inset.translate(round(room.x0), round(y))
        assert inset.layout_box
        return Group(
            callout(overview, Box(*(v * zoom for v in window)), inset.layout_box, theme),
            inset.named("reading"),
            frame=Box.union((room, inset.layout_box.grown(3))),
        )

    def _with_inset(self, theme: Theme, *, above: bool) -> Node:
        body, opening = self._body(theme), max(self.widest, float(self.reading))
        overview, zoom, whole = self._overview(
            theme, body, theme.uniform("caliper.width", 1120, 1200)
        )
        # The window moves a decade at a time, so it hints at no tick and cuts no numeral.
        left = ZERO + self._decade - 2.8
        window = Box(left, -7.8, left + body.design.vernier_span + 17.4, 6.7)
        power = theme.uniform("caliper.zoom", 21, 23) * (1.25 if window.width < 30 else 1)
        inset = magnified(self._assemble(theme, body), window, power, theme, accent=True)
        _, _, width, height = inset.frame or whole
        # Beside the beam, clear of the moving jaws, the screws and the grip.
        x = max((opening + HEAD + 1) * zoom, whole.x1 - width)
        y = (TOP - 10) * zoom - height if above else (PLATE + 8) * zoom
        inset = inset.translate(round(x), round(y))
        target = inset.layout_box
        assert target
        return Group(
            callout(overview, Box(*(v * zoom for v in window)), target, theme),
            inset.named("reading"),
            frame=Box.union((whole, target)),
        )


_built = lru_cache(maxsize=128)(Body)  # equal bodies share their nodes, and so their geometry


def _vernier(closed: bool) -> str:
    return f"{_CHECK}/closed_vernier" if closed else f"{_VIEW}/vernier"
