"""A page, a camera and some effects, all drawn from the style stream; and the print look."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any

import numpy as np

from scenegraph import Box, Camera, Scene, Shot
from scenegraph.geometry.camera import Points, projected
from scenes.looks.clean import Look, Needs
from scenes.looks.effects import Blur, Dust, Greyscale, Noise, Photocopy, Warp
from scenes.looks.lighting import Lighting, PaperTone
from scenes.looks.step import Step
from scenes.parts.sheet import PITCH, page
from scenes.reading.evidence import Allowance, Colors
from scenes.style.palettes import PALETTES
from scenes.style.theme import Theme

_EASES = (1, 0.75, 0.5, 0.25, 0)
_LIGHT = [name for name, palette in PALETTES.items() if not palette.dark]
_SPARE = 8  # px between the edge of the frame and what it must hold


class Captured(Look):
    """A page through a camera. Effects ease, and the camera closes in, until the needs are met."""

    view: dict[str, Any]  # the arguments of `Camera.framing`
    margins: tuple[float, ...]  # as shares of the subject's mean side
    effects: tuple[Step, ...]
    subject: Box
    quality: int | None = None

    def on_paper(self) -> Theme:
        palette = self.rng.fork("palette").choice(_LIGHT)
        return Theme(self.rng, {"palette": palette}, compact=self.compact, pools=self.pools)

    def draw(self, name: str, low: float, high: float) -> float:
        return round(self.rng.fork("look", name).uniform(low, high), 3)

    @property
    def sway(self) -> float:
        """The share of the usual tilt and blur, which cost pixels."""
        return 0.4 if self.compact else 1

    def some(self, name: str, low: float = 0.3, high: float = 1) -> dict[str, Any]:
        """A step's strength and seed."""
        strength = round(self.draw(name, low, high) * self.strength, 3)
        return {"strength": strength, "seed": self.rng.fork("look", name, "seed").below(2**31)}

    def fit(self, needs: Needs, peers: Sequence[Look]) -> Allowance:
        blurs = (step.strength for step in self.effects if isinstance(step, Blur))
        blur = math.hypot(Warp.SOFTNESS, *blurs)
        kept = np.concatenate([peer.kept for peer in peers])
        bare = Camera.framing(self.subject, **self.view | {"zoom": 1})
        least = bare.stretches(Box(*kept.min(axis=0).tolist(), *kept.max(axis=0).tolist()))[0]
        needed = math.ceil(min(needs.least_shrink(blur) / least, 2) * 20) / 20
        self.view["zoom"] = zoom = max(self.view["zoom"], needed)
        multiple, margin = 1 if self.compact else PITCH, self._margin(bare, kept, zoom)
        camera = Camera.framing(self.subject, **self.view, margin=margin, multiple=multiple)
        self._shot = shot = Shot(self.seen, camera, self.effects, quality=self.quality)

        def tone(colors: Colors, points: Points) -> Colors:
            seen = projected(points, camera.matrix)
            return reduce(lambda toned, step: step.tone(toned, seen, shot), self.effects, colors)

        drawn, allowance = self.effects, self.allowing(Allowance(least * zoom, blur, tone))
        for ease in _EASES:
            self.ease = ease
            shot.effects = self.effects = tuple(step.eased(ease) for step in drawn)
            if needs.in_contrast(allowance):
                break
        return allowance

    def allowing(self, allowance: Allowance) -> Allowance:
        """With whatever else the look does to a page."""
        return allowance

    def _margin(self, bare: Camera, kept: Points, zoom: float) -> Any:
        """The margins in pixels, but for any that would cut what must be kept."""
        seen = projected(kept, bare.matrix)
        edges = projected(np.array(self.subject.corners), bare.matrix)
        slack = zoom * np.hstack([seen.min(0) - edges.min(0), edges.max(0) - seen.max(0)])
        wanted = zoom * math.sqrt(self.subject.width * self.subject.height) * np.array(self.margins)
        cutting = (wanted < 0) | (slack < -1e-6)
        return tuple(np.where(cutting, np.maximum(wanted, _SPARE - slack), wanted).tolist())

    @cached_property
    def kept(self) -> Points:
        return np.array(self.subject.corners)

    @property
    def scene(self) -> Shot:
        return self._shot

    @property
    def spec(self) -> dict[str, Any]:
        homography = [float(f"{value:.12g}") for value in self.scene.camera.homography]
        return {
            "camera": {**self.view, "margins": self.margins, "homography": homography},
            "effects": [step.spec() for step in self.effects],
            "effects_eased_to": self.ease,
            "jpeg_quality": self.quality,
        }


class Print(Captured):
    """A photocopy on a scanner. It is in colour only where the figure needs that."""

    def lay_out(self) -> tuple[Theme, Scene]:
        theme = self.on_paper()
        scene = page(self.figure, theme)
        skew = self.draw("skew", 0.3, 1.8 * self.sway) * self.strength
        self.subject, self.margins = scene.canvas, (0, 0, 0, 0)
        self.view = {"roll": round(skew * self.rng.fork("look").choice((-1, 1)), 3), "zoom": 1}
        self.effects = (
            Warp(),
            *([] if self.colored else [Greyscale()]),
            Blur(**self.some("blur", 0, 0.6 * self.sway)),
            Photocopy(**self.some("photocopy", 0.5)),
            Lighting(steps=(PaperTone(**self.some("paper", 0.4)),)),
            Dust(**self.some("toner", 0.5, 2.5), grey=50),
            Noise(**self.some("noise", 0.5, 1.2), scanner=True),
        )
        return theme, scene
