"""A vernier caliper's parts, as nodes for any figure."""

from dataclasses import dataclass
from functools import lru_cache

from scenegraph import Group, Node, Stroke
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale
from scenes.parts.specimens import specimen
from scenes.physics.caliper.body import HEAD, PLATE, TOP, ZERO, Body
from scenes.style.theme import ENGRAVING_FONTS, Theme


@dataclass(frozen=True)
class CaliperParts:
    """What `Caliper.parts(theme)` gives: named nodes in millimetres, placed as when it is closed.

    From the back they are `slider_back`, `beam`, `fixed_jaw`, `slider`, `vernier` and `main_scale`.
    The jaws meet at x = 0 and the scales along y = 0. To open it by a length, translate
    `slider_back`, `slider` and `vernier` by that length.
    """

    _theme: Theme
    _body: Body
    _main: Scale
    _vernier: Scale
    _legend: str

    @property
    def beam(self) -> Node:
        """The bare bar, with its end stop."""
        return self._body.bar.named("beam")

    @property
    def fixed_jaw(self) -> Node:
        """The "outside_jaw" and the "inside_jaw", with the anchor "jaw_face"."""
        return self._body.head.named("fixed_jaw")

    @property
    def slider(self) -> Node:
        """The moving jaw and the rails that wrap the beam, with the anchor "jaw_face"."""
        return self._body.slider.anchored(jaw_face=(0, self._body.jaw_length)).named("slider")

    @property
    def slider_back(self) -> Node:
        """The "depth_rod" and the moving "inside_jaw", which lie behind the beam."""
        return self._body.slider_back.named("slider_back")

    @property
    def main_scale(self) -> Node:
        """Its `tick[mm]` and `numeral[mm]`. Each tick has the anchors "start" and "end"."""
        (pen, size, small), scale = self._engraving, self._main
        return Group(
            scale.ticks(pen, {1: size, 5: size + 0.8 * small, 10: size + 1.6 * small}),
            _numerals(scale, self._lettering, 2.1 * small, size + 3.3 * small),
        ).named("main_scale")

    @property
    def vernier(self) -> Node:
        """Its `tick[index]` and `numeral[index]`, counted from 0, and moved by any zero error."""
        (pen, size, small), scale = self._engraving, self._vernier
        short = size - 0.6 * (scale.divisions > 10)  # many ticks are counted by the longer ones
        return Group(
            scale.ticks(pen, {1: -short, self._body.design.numeral_every: -size - 0.7 * small}),
            _numerals(scale, self._lettering, 1.6 * small, -size - 2.1 * small),
        ).named("vernier")

    def assembled(self, opening: float, *, holding: bool = True, vernier: str = "vernier") -> Node:
        """The whole caliper with its lettering, `holding` an object. `vernier` names that scale."""
        body, engraved, (_, size, _) = self._body, self._lettering, self._engraving
        middle = self._vernier.point(self._vernier.divisions / 2, -PLATE + 1.9)
        legend = engraved(self._legend, 1.9).translate(*middle)
        slider = Group(body.slider, legend, self.vernier.named(vernier))
        unit = engraved("mm", 4.4).translate(1.4, 0) if self._theme.compact else engraved("mm", 2.7)
        held = specimen(opening, self._theme) if holding else Group()
        return Group(
            held.translate(0, body.jaw_length - 7).named("object"),
            self.slider_back.translate(opening),
            body.beam.named("beam"),
            unit.translate(-HEAD / 2 + 0.6, -size - 3.3).named("legend[unit]"),
            engraved(body.design.small_print, 1.4).translate(ZERO + 7, TOP + 2.7),
            slider.anchored(jaw_face=(0, body.jaw_length)).translate(opening).named("slider"),
            self.main_scale,
        )

    @property
    def _engraving(self) -> tuple[Stroke, float, float]:
        """The pen, a short tick's length, and the size of the rest: finer where room is short."""
        theme = self._theme
        pen = Stroke(self._body.material.ink, theme.pick("caliper.tick_width", (0.095, 0.12)))
        size = theme.pick("caliper.tick_length", (1.6, 1.8) if theme.compact else (2.2, 2.6))
        return pen, size, 0.75 if theme.compact else 1

    @property
    def _lettering(self) -> Lettering:
        return Lettering(self._theme.pick("caliper.font", ENGRAVING_FONTS), self._body.material.ink)


@lru_cache(maxsize=64)  # a caliper and its inset share them
def _numerals(scale: Scale, lettering: Lettering, height: float, offset: float) -> Group:
    return scale.numerals(lambda words: lettering(words, height), offset)
