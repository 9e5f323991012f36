"""The print and photo looks: a page, a camera and some effects, all drawn from the style stream."""

import math
from functools import reduce
from typing import Any

from scenegraph import Box, Camera, Color, Scene, Shot, polar
from scenegraph.geometry.camera import Points, projected
from scenes.looks import staging
from scenes.looks.backdrop import Backdrop, CastShadow, Clutter, Picture, Surface
from scenes.looks.clean import Look, Needs
from scenes.looks.effects import Blur, Dust, Glare, Greyscale, Noise, Photocopy, Scratches, Warp
from scenes.looks.lighting import ColourCast, Lighting, PaperTone, Stains, UnevenLight, Vignette
from scenes.looks.step import Step
from scenes.looks.textures import SURFACES
from scenes.parts.sheet import PITCH, page
from scenes.reading.evidence import Allowance, Colors
from scenes.style.palettes import PALETTES
from scenes.style.theme import Theme

_EASES = (1, 0.75, 0.5, 0.25, 0)
_LIGHT = [name for name, palette in PALETTES.items() if not palette.dark]
_WHITES = ("#fff0d8", "#ffe9cf", "#fffaf0", "#ffffff", "#e9f1ff", "#f1fbec")
_WALLS = ("plaster", "plaster", "brick", "tiles", "concrete", "wood", "pegboard")
_PLANT = ("plaster", "brick", "concrete", "concrete", "tiles", "enamel")
_TABLES = ("wood", "wood", "wood", "cloth", "granite", "concrete", "brushed metal")
_MOUNTS = {
    "wall": _WALLS,
    "shelf": _WALLS,
    "pipe": _PLANT,
    "inline": _PLANT,
    "bench": _TABLES,
    "paper": _TABLES,
    "panel": ("enamel", "enamel", "brushed metal"),
}


class _Captured(Look):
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

    def fit(self, needs: Needs) -> Allowance:
        blur = math.hypot(
            Warp.SOFTNESS, *(step.strength for step in self.effects if isinstance(step, Blur))
        )
        least = Camera.framing(self.subject, **self.view | {"zoom": 1}).stretches(self.subject)[0]
        needed = math.ceil(min(needs.least_shrink(blur) / least, 2) * 20) / 20
        self.view["zoom"] = zoom = max(self.view["zoom"], needed)
        side = zoom * math.sqrt(self.subject.width * self.subject.height)
        margin: Any = tuple(side * share for share in self.margins)
        multiple = 1 if self.compact else PITCH
        camera = Camera.framing(self.subject, **self.view, margin=margin, multiple=multiple)
        self._shot = shot = Shot(self.page, camera, self.effects, quality=self.quality)

        def tone(colors: Colors, points: Points) -> Colors:
            seen = projected(points, camera.matrix)
            return reduce(lambda own, step: step.tone(own, seen, shot), self.effects, colors)

        drawn, allowance = self.effects, Allowance(least * zoom, blur, tone)
        for ease in _EASES:
            self.ease = ease
            shot.effects = self.effects = tuple(step.eased(ease) for step in drawn)
            if needs.in_contrast(allowance):
                break
        return allowance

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


class Print(_Captured):
    """A photocopy on a scanner. It is in colour only where the figure needs that."""

    def lay_out(self) -> tuple[Theme, Scene]:
        theme = self.on_paper()
        scene, skew = (
            page(self.figure, theme),
            self.draw("skew", 0.3, 1.8 * self.sway) * self.strength,
        )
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


class Photo(_Captured):
    """An instrument where it would be found; any other figure is a sheet of paper there."""

    def lay_out(self) -> tuple[Theme, Scene]:
        rng, figure = self.rng.fork("look"), self.figure
        mount = getattr(figure, "mount", "paper")
        solid = mount != "paper"
        ground, color = self._ground(mount)
        light = self.draw("light", 35, 145)  # the way that shadows fall
        if solid:
            palette = "night" if color.luminance < 0.18 else "exam"
            theme = Theme(
                self.rng, {"palette": palette}, solid=True, compact=self.compact, pools=self.pools
            )
            lift = polar(self.draw("pointer height", 3, 8) * self.strength, light)
            scene, self.subject = staging.mounted(figure, theme, mount, color, self.moving, lift)
        else:
            theme = self.on_paper()
            scene, self.subject = staging.sheet(figure, theme, color)
        tilt = self.strength * self.sway * (22 if solid else 13)
        shape = self.subject.width / self.subject.height
        length = max(1, shape, 1 / shape if self.compact else 1)
        roll = self.strength * self.sway * (9 if solid else 4) / length
        self.view = {
            "roll": self.draw("roll", -roll, roll),
            "pitch": self.draw("pitch", -tilt, tilt),
            "yaw": self.draw("yaw", -tilt, tilt),
            "distance": self.draw("distance", 2.2, 4),
            "zoom": self.draw("zoom", 0.65, 0.95) if solid else self.draw("zoom", 0.62, 0.86),
        }
        if self.compact:
            margins = 0.008, 0.035 if solid else 0.025
        else:
            margins = 0.02, self.draw("framing", 0.08, 0.3 if solid else 0.12)
        self.margins = tuple(self.draw(f"margin {side}", *margins) for side in range(4))
        height = self.draw("height", 14, 34) if solid else 5
        x, y = polar(height, light)
        shadow = CastShadow(**self.some("shadow", 0.7), offset=(round(x, 2), round(y, 2)))
        clutter: list[Step] = [] if self.background else [Clutter(**self.some("clutter", 0))]
        if clutter and mount == "shelf":
            clutter.append(
                self._surface("bench", edge=round(self.subject.y1 - self.draw("edge", 70, 150)))
            )
        shades = (
            UnevenLight(**self.some("uneven light", 0.4), angle=light),
            Vignette(**self.some("vignette")),
            ColourCast(**self.some("colour cast"), white=rng.choice(_WHITES)),
            Stains(**self.some("stains", 0)),
        )
        self.effects = (
            Backdrop(steps=(ground, *clutter, shadow)),
            Warp(),
            *([Glare(**self.some("glare", 0.4))] if "**/glass" in scene else []),
            *([Scratches(**self.some("scratches", 0))] if solid else []),
            Dust(**self.some("dust", 0)),
            Lighting(steps=shades),
            Blur(**self.some("blur", 0, self.sway * (0.85 if solid else 0.55))),
            Noise(**self.some("noise", 0.4)),
        )
        self.quality = round(95 - self.draw("jpeg", 5, 30) * self.strength)
        return theme, scene

    def _ground(self, mount: str) -> tuple[Step, Color]:
        """What covers the backdrop, and its typical colour."""
        rng = self.rng.fork("look", "ground")
        if self.backgrounds:
            self.background = own = rng.choice(self.backgrounds)
            return Picture(seed=rng.below(2**31), file=own.name, read=own.read), own.mean
        surface = self._surface(mount)
        return surface, Color.of(surface.ramp.split()[1])

    def _surface(self, mount: str, edge: float | None = None) -> Surface:
        rng = self.rng.fork("look", "surface", mount)
        surface = rng.choice(_MOUNTS[mount])
        return Surface(
            seed=rng.below(2**31),
            surface=surface,
            ramp=rng.choice(SURFACES[surface]),
            size=self.draw("surface size", 1.8, 3),
            angle=self.draw("grain", 0, 180) if _MOUNTS[mount] is _TABLES and edge is None else 0,
            edge=edge,
        )
