"""A vernier caliper at a reading, shown so that the reading can be made."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import ClassVar

from scenegraph import Box, Group, Node
from scenes.meaning.notes import Notes
from scenes.parts.inset import callout, captioned, magnified
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import Number, exact, printed
from scenes.physics.caliper.body import CAPACITY, HEAD, HORN, PLATE, TOP, ZERO, Body
from scenes.physics.caliper.designs import DESIGNS, Design
from scenes.physics.caliper.parts import CaliperParts
from scenes.physics.caliper.reread import Reading
from scenes.physics.caliper.strips import Strips
from scenes.reading.evidence import Difference, Evidence, Legible
from scenes.reading.projection import BoxAround, Each, SegmentOf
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
    sparse: of those that count, only the first, the middle and the last are printed.
    plain: in strips, no tick of the vernier is longer than the rest.
    inverted: the whole picture is upside down.

    Its roles name nodes in the view where the scale is read, which may be an inset. Vernier ticks
    are counted from 0, whatever their numerals say.
    """

    reading: Fraction
    least_count: Number = Fraction(1, 10)
    zero_error: Number | None = None
    design: str | None = None
    widest: int = USUAL_OPENING
    numbering: str = "tenths"
    sparse: bool = False
    plain: bool = False
    inverted: bool = False
    least_counts: ClassVar[tuple[Fraction, ...]] = LEAST_COUNTS
    mount: ClassVar[str] = "bench"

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

    def notes(self) -> Notes:
        ticks = {"main": self.main_tick(), "vernier": self.vernier_tick()}
        return Notes(
            annotation=BoxAround(self.vernier_marks()),
            evidence=[Legible(f"{_VIEW}/main_scale/numeral[*]", least=1), *self._evidence()],
            facts={
                "main_mm": math.floor(self.shown),
                "aligned_vernier_tick": int(self.shown % 1 * self.divisions),
                "resolution_mm": float(self.least_count),
                "zero_error_mm": float(self.zero_error or 0),
                "length_mm": float(self.reading),
                "vernier_numbering": self.numbering,
            },
            render_map={"tick_segments_px": {k: Each(SegmentOf(v)) for k, v in ticks.items()}},
            prompt_fields={"least_count": printed(self.least_count), "divisions": self.divisions},
        )

    def _evidence(self) -> Iterator[Evidence]:
        for closed in (False,) if self.zero_error is None else (False, True):
            yield Legible(self.vernier_marks(closed=closed))
            yield Legible(self.main_tick(closed=closed), near=self.vernier_tick(closed=closed))
            mm = 0 if closed else math.floor(self.shown)
            ends = self.main_tick(mm, closed=closed), self.main_tick(mm + 1, closed=closed)
            yield Difference(f"{printed(self.least_count)} mm", ends, float(self.least_count))

    def draw(self, theme: Theme) -> Node:
        upright = self._upright(theme)
        return Group(upright.rotate(180)) if self.inverted else upright

    def _upright(self, theme: Theme) -> Node:
        if self._in_strips:
            return self._with_strips(theme).named("caliper")
        if theme.compact:
            body = self._body(theme)
            window = self._window(body.design.vernier_span, 16.6, -5.6, 4.5)
            return self._stacked(theme, body, window, power=32, gap=10, margin=3)
        view = theme.pick("caliper.view", ("inset below", "inset below", "inset above", "close"))
        # A photograph shows the whole caliper, and not a picture of a part.
        if view == "close" and self.reading < self.widest == USUAL_OPENING and not theme.solid:
            return self._close_up(theme).named("caliper")
        return self._with_inset(theme, above=view == "inset above").named("caliper")

    def instrument(self, theme: Theme) -> Node:
        """The caliper alone, in millimetres, for use in other figures."""
        return self._assemble(theme, self._body(theme))

    def parts(self, theme: Theme) -> CaliperParts:
        """Its beam, jaws, slider and scales as separate nodes, for building other figures."""
        return self._parts(theme, self._body(theme))

    @property
    def _in_strips(self) -> bool:
        return self.divisions > 10 or self.zero_error is not None

    @property
    def _decade(self) -> int:
        return int(self.reading // 10 * 10)

    def _window(self, span: int, spare: float, top: float, bottom: float, back: int = 0) -> Box:
        """It moves a decade at a time, so it hints at no tick and cuts no numeral."""
        left = ZERO + max(0, self._decade - back) - 2.8
        return Box(left, top, left + span + spare, bottom)

    def _body(self, theme: Theme, jaw_length: float | None = None) -> Body:
        design = DESIGNS[self.design or theme.pick("caliper.design", list(DESIGNS))]
        material = theme.material("caliper.material", design.materials)
        drawn = theme.spec["caliper.material"] == "outline"
        trim = material if drawn else theme.material("caliper.trim", ("steel", "satin", "brass"))
        length = jaw_length or (SHORT_JAWS if theme.compact else design.jaw_length)
        design = self._divided(design)
        if self.plain and self._in_strips:
            design = replace(design, numeral_every=self.divisions)  # which sets the longer ticks
        return _built(design, material, trim, length)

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
        usual = count // 2 if self.sparse else design.numeral_every
        every = {"ends": (0, count), "none": ()}.get(self.numbering, usual)
        times = 1 if self.numbering == "divisions" else Fraction(count, 10)
        return (
            _main_scale(last),
            Scale(0, count, 1, every, track=track, times=times),
        )

    def _parts(self, theme: Theme, body: Body) -> CaliperParts:
        return CaliperParts(theme, body, *self._scales(body, self.zero_error or 0), self._legend)

    def _assemble(self, theme: Theme, body: Body, name: str = "vernier") -> Node:
        holding = self.zero_error is None or self.reading > 0
        return self._parts(theme, body).assembled(
            float(self.reading), holding=holding, vernier=name
        )

    def _reach(self, body: Body) -> float:
        """Where its depth rod ends when it is opened widest."""
        return body.beam_end + max(self.widest, float(self.reading))

    def _overview(self, theme: Theme, body: Body, width: float) -> tuple[Node, float, Box]:
        """The whole caliper, its pixels to a millimetre, and its room when it is opened widest."""
        reach = self._reach(body)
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
            frame=Box.union((room, *(panel.layout_box for panel in panels))),
        )

    def _panel(self, theme: Theme, body: Body, caption: str, *, closed: bool = False) -> Group:
        """The scales in strips, as they stand on the object or with the jaws closed."""
        font = theme.pick("caliper.font", ENGRAVING_FONTS)
        lettering = Lettering(font, body.material.ink, compact=theme.compact)
        scales = self._scales(body, (self.zero_error or 0) if closed else self.shown)
        strips = Strips(*scales, body.material, lettering, self.plain)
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

    def _stacked(
        self, theme: Theme, body: Body, window: Box, *, power: float, gap: int, margin: int = 0
    ) -> Node:
        """The caliper over or under an inset of the same width."""
        inset = magnified(self._assemble(theme, body), window, power, theme, accent=True)
        assert inset.frame
        overview, zoom, room = self._overview(theme, body, inset.frame.width)
        above = theme.pick("caliper.view", ("inset below", "inset above")) == "inset above"
        y = room.y0 - inset.frame.height - gap if above else room.y1 + gap
        inset = inset.translate(round(room.x0), round(y))
        assert inset.layout_box
        return Group(
            callout(overview, Box(*(v * zoom for v in window)), inset.layout_box, theme),
            inset.named("reading"),
            frame=Box.union((room, inset.layout_box.grown(margin))),
        ).named("caliper")

    def _with_inset(self, theme: Theme, *, above: bool) -> Node:
        body, opening = self._body(theme), max(self.widest, float(self.reading))
        overview, zoom, whole = self._overview(
            theme, body, theme.uniform("caliper.width", 1120, 1200)
        )
        window = self._window(body.design.vernier_span, 17.4, -7.8, 6.7)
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


def reading_of(caliper: Caliper) -> Reading:
    """What its picture should tell. With few divisions, two numberings print the same numerals."""
    alike = {(10, "divisions"): "tenths", (5, "tenths"): "ends"}
    numbering = alike.get((caliper.divisions, caliper.numbering), caliper.numbering)
    error = None if caliper.zero_error is None else Fraction(exact(caliper.zero_error))
    return Reading(caliper.shown, caliper.divisions, error, numbering)


_built = lru_cache(maxsize=128)(Body)  # equal bodies share their nodes, and so their geometry


@cache
def _main_scale(last_mm: int) -> Scale:
    return Scale(0, last_mm, 1, 10, track=Straight((ZERO, 0), (ZERO + last_mm, 0)))


def _vernier(closed: bool) -> str:
    return f"{_CHECK}/closed_vernier" if closed else f"{_VIEW}/vernier"
