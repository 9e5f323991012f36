"""A vernier caliper at a reading, shown so that the reading can be made."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from scenegraph import Box, Group, Node, Stroke
from scenes.caliper.body import CAPACITY, HEAD, HORN, PLATE, TOP, ZERO, Body
from scenes.caliper.designs import DESIGNS
from scenes.parts.inset import callout, magnified
from scenes.parts.scale import Scale, Straight
from scenes.parts.specimens import specimen
from scenes.theme import ENGRAVING_FONTS, Theme

USUAL_OPENING = 45  # mm; up to this reading, the layout does not depend on the reading
_VIEW = "**/caliper/reading/**"


@dataclass(frozen=True)
class Caliper:
    """A 100 mm caliper that reads to 0.1 mm, closed on an object `reading` mm long.

    Its roles name nodes in the view where the scale is read, which may be an inset.
    """

    reading: Fraction

    def __post_init__(self) -> None:
        if not 0 <= self.reading < CAPACITY:
            raise ValueError(f"a caliper reads from 0 to under {CAPACITY} mm, not {self.reading}")

    @staticmethod
    def main_tick(mm: int | str = "*") -> str:
        return f"{_VIEW}/main_scale/tick[{mm}]"

    @staticmethod
    def vernier_tick(index: int | str = "*") -> str:
        return f"{_VIEW}/vernier/tick[{index}]"

    @staticmethod
    def vernier_marks() -> str:
        """The vernier's ticks and numerals."""
        return f"{_VIEW}/vernier/*"

    def counted_marks(self) -> tuple[str, ...]:
        """The main scale's last numeral before the vernier zero, and the ticks from there to it."""
        ticks = range(self._decade, math.ceil(self.reading) + 1)
        return f"{_VIEW}/main_scale/numeral[{self._decade}]", *map(self.main_tick, ticks)

    def draw(self, theme: Theme) -> Node:
        view = theme.pick("caliper.view", ("inset below", "inset below", "inset above", "close"))
        if view == "close" and self.reading < USUAL_OPENING:
            return self._close_up(theme).named("caliper")
        return self._with_inset(theme, above=view == "inset above").named("caliper")

    def instrument(self, theme: Theme) -> Node:
        """The caliper alone, in millimetres, for use in other figures."""
        return self._assemble(theme, _body(theme))

    @property
    def _decade(self) -> int:
        return int(self.reading // 10 * 10)

    def _assemble(self, theme: Theme, body: Body) -> Node:
        opening, design, ink = float(self.reading), body.design, body.material.ink
        font = theme.pick("caliper.font", ENGRAVING_FONTS)
        pen = Stroke(ink, theme.pick("caliper.tick_width", (0.095, 0.12)))
        size = theme.pick("caliper.tick_length", (2.2, 2.6))

        def engraved(text: object, height: float) -> Node:
            return theme.text(str(text), height, font=font, fill=ink)

        main = Scale(0, body.last_mm, 1, 10, track=Straight((ZERO, 0), (ZERO + body.last_mm, 0)))
        main_scale = Group(
            main.ticks(pen, {1: size, 5: size + 0.8, 10: size + 1.6}),
            main.numerals(lambda mm: engraved(mm, 2.1), offset=size + 3.3),
        )
        every = design.numeral_every
        scale = Scale(0, 10, 1, every, track=Straight((ZERO, 0), (ZERO + design.vernier_span, 0)))
        vernier = Group(
            scale.ticks(pen, {1: -size, every: -size - 0.7}),
            scale.numerals(lambda k: engraved(k, 1.6), offset=-size - 2.1),
        )
        resolution = engraved("0.1 mm", 1.5).translate(*scale.point(5, -PLATE + 2))
        slider = Group(body.slider, resolution, vernier.named("vernier"))
        slider = slider.anchored(jaw_face=(0, body.jaw_length))
        return Group(
            specimen(opening, theme).translate(0, body.jaw_length - 7).named("object"),
            body.slider_back.translate(opening).named("slider_back"),
            body.beam.named("beam"),
            engraved("mm", 2.1).translate(-HEAD / 2 - 0.6, -size - 3.3),
            engraved(design.small_print, 1.4).translate(ZERO + CAPACITY + 2, TOP + 2.7),
            slider.translate(opening).named("slider"),
            main_scale.named("main_scale"),
        )

    def _close_up(self, theme: Theme) -> Node:
        body = _body(theme, jaw_length=24)
        # The crop falls between numerals, past the vernier at the usual widest opening.
        right = ZERO + USUAL_OPENING + body.design.vernier_span + 3
        window = Box(-HEAD - 2, TOP - HORN - 1.5, right, body.jaw_length + 1.5)
        zoom = theme.uniform("caliper.close_zoom", 15.5, 16.5)
        return Group(magnified(self._assemble(theme, body), window, zoom, theme).named("reading"))

    def _with_inset(self, theme: Theme, *, above: bool) -> Node:
        body = _body(theme)
        caliper = self._assemble(theme, body)
        opening = max(USUAL_OPENING, float(self.reading))
        reach = body.beam_end + opening
        zoom = theme.uniform("caliper.width", 1120, 1200) / (HEAD + reach)
        whole = Box(-HEAD * zoom, (TOP - HORN) * zoom, reach * zoom, body.jaw_length * zoom)
        # The window moves a decade at a time, so it hints at no tick and cuts no numeral.
        left = ZERO + self._decade - 2.8
        window = Box(left, -7.8, left + body.design.vernier_span + 16.6, 6.7)
        power = theme.uniform("caliper.zoom", 21, 23) * (1.25 if window.width < 30 else 1)
        inset = magnified(caliper, window, power, theme, accent=True)
        _, _, width, height = inset.frame or whole
        # Beside the beam, clear of the moving jaws, the screws and the grip.
        x = max((opening + HEAD + 1) * zoom, whole.x1 - width)
        y = (TOP - 10) * zoom - height if above else (PLATE + 8) * zoom
        inset = inset.translate(round(x), round(y))
        target = inset.layout_box
        assert target
        return Group(
            callout(
                caliper.scale(zoom).named("overview"),
                Box(*(v * zoom for v in window)),
                target,
                theme,
            ),
            inset.named("reading"),
            frame=Box.union((whole, target)),
        )


_built = lru_cache(maxsize=256)(Body)  # equal bodies share their nodes, and so their geometry


def _body(theme: Theme, jaw_length: float | None = None) -> Body:
    design = DESIGNS[theme.pick("caliper.design", list(DESIGNS))]
    material = theme.material("caliper.material", design.materials)
    drawn = theme.spec["caliper.material"] == "outline"
    trim = material if drawn else theme.material("caliper.trim", ("steel", "satin", "brass"))
    return _built(design, material, trim, jaw_length or design.jaw_length)
