"""The photo look: an instrument where it would be found, or a sheet of paper on a table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from scenegraph import Camera, Color, Scene, Shot, polar
from scenegraph.geometry.camera import Points, projected
from scenes.looks import framing, staging
from scenes.looks.backdrop import Backdrop, CastShadow, Clutter, Picture, Surface
from scenes.looks.clean import Look, Needs
from scenes.looks.effects import Blur, Dust, Glare, Greyscale, Haze, Noise, Scratches, Warp
from scenes.looks.lighting import ColourCast, HardLight, Lighting, Stains, UnevenLight, Vignette
from scenes.looks.recipes import Captured
from scenes.looks.relief import Relief, in_relief
from scenes.looks.step import Step, sampled
from scenes.looks.surroundings import Fixtures, Scenery, Things
from scenes.looks.textures import SURFACES
from scenes.looks.weathering import Rust
from scenes.reading.evidence import Allowance, Colors
from scenes.reading.parallax import misreadings, plays
from scenes.style.theme import Theme

_WHITES = ("#fff0d8", "#ffe9cf", "#fffaf0", "#ffffff", "#e9f1ff", "#f1fbec")
_LIGHTS = ("#ffd9a0", "#ffc272", "#b4ccff", "#94b8f0", "#d2f0d0", "#ffd2d2")  # lamps, and shade
_RUST, _DIRT, _VERDIGRIS = "#8a4318", "#574a3a", "#5f9c88"
# The patches that go with a figure's own choice of wear.
_PATCHES = {"rusty": (_RUST,), "tarnished": (_DIRT, _VERDIGRIS), "grimy": (_DIRT,)}
_WALLS = ("plaster", "plaster", "paint", "brick", "stone", "tiles", "concrete", "wood", "pegboard")
_PLANT = ("plaster", "brick", "concrete", "concrete", "tiles", "enamel")
_TABLES = ("wood", "wood", "wood", "cloth", "granite", "concrete", "brushed metal")
# For each mount: its surfaces, its props, any views beyond it, and the least and greatest depth of
# a body as a share of its width.
_MOUNTS = {
    "wall": (_WALLS, "wall", (), (0.05, 0.22)),
    "facade": (("brick", "stone", "stone", "concrete"), "", (), (0.03, 0.12)),
    "outdoors": ((), "", ("street", "street", "overcast", "park", "dusk"), (0.15, 0.4)),
    "shelf": (_WALLS, "shelf", ("room",), (0.15, 0.35)),
    "pipe": (_PLANT, "plant", ("works",), (0.14, 0.3)),
    "inline": (_PLANT, "plant", ("works",), (0.14, 0.3)),
    "panel": (("enamel", "enamel", "brushed metal"), "panel", (), (0.03, 0.08)),
    "bench": (_TABLES, "bench", (), (0.02, 0.05)),
    "paper": (_TABLES, "bench", (), (0, 0)),
}
_VIEW_COLOUR = Color.of("#9a9a96")
_ROUGH = 1 / 3  # the scale at which the backdrop's colours are found


class Photo(Captured):
    def lay_out(self) -> tuple[Theme, Scene]:
        self.mount = getattr(staging.object_in(self.figure), "mount", "paper")
        ground, color = self._ground()
        self.light = self.draw("light", 35, 145)  # the way that shadows fall
        if self.mount == "paper":
            theme = self.on_paper()
            page, self.subject = staging.sheet(self.figure, theme, color)
        else:
            pins = {"palette": "night" if color.luminance < 0.18 else "exam"}
            theme = Theme(
                self.rng, pins, solid=True, compact=self.compact, pools=self.pools, ground=color
            )
            page, self.subject = staging.mounted(self.figure, theme, self.mount, color)
        self.clear = "**/clear" in page
        # On an enlarged vernier, the edge of a shadow or a stain could pass for a tick.
        self.harsh = self.mount != "paper" and "**/reading" not in page
        rng, sway = self.rng.fork("look", "view"), self.strength * self.sway
        self.margins = framing.margins(rng, self.mount, self.subject, compact=self.compact)
        self.view = framing.view(
            rng, self.mount, self.subject, self.margins, sway, gentle=self.compact or self.clear
        )
        self.effects = (
            Backdrop(steps=(ground, *self._near(ground))),
            Warp(),
            *self._after(page, theme),
        )
        self.quality = round(95 - self.draw("jpeg", 5, 25) * self.strength)
        return theme, page

    @cached_property
    def seen(self) -> Scene:
        if self.mount == "paper":
            return self.page
        sightings = getattr(staging.object_in(self.figure), "sightings", ())
        allowed = plays(self.page, sightings, self.evidence)
        camera = Camera.framing(self.subject, **self.view)
        assert camera.eye
        hard = self._hard_light
        fall = self.draw("needle shadow", 3, 18 if hard else 9) * self.strength
        relief = Relief(
            needle=self.draw("needle height", 8, 24),
            bezel=self.draw("bezel height", 14, 36),
            body=self._depth,
            lift=polar(fall, self.light),
            shade=self.draw("needle shade", *((0.25, 0.5) if hard else (0.06, 0.26))),
        )
        seen = Shot(in_relief(self.page, relief, camera.eye, self.moving, allowed), camera).plane
        self.flaws = (*misreadings(self.page, seen, allowed),)
        return seen

    @cached_property
    def kept(self) -> Points:
        if self.mount == "paper":
            return super().kept
        return framing.essential(self.seen, self.moving, self.evidence)

    def fit(self, needs: Needs, peers: Sequence[Look]) -> Allowance:
        spared = (*map(tuple, framing.hull([peer.kept for peer in peers]).tolist()),)
        self.effects = tuple(
            replace(step, spared=spared) if isinstance(step, Rust) else step
            for step in self.effects
        )
        return super().fit(needs, peers)

    def allowing(self, allowance: Allowance) -> Allowance:
        return allowance._replace(behind=self._behind) if self.clear else allowance

    def _behind(self, points: Points) -> Colors:
        shot = self.scene
        pixels = np.empty((*shot.pixel_size(_ROUGH)[::-1], 4), np.uint8)
        self.effects[0].apply(pixels, shot, _ROUGH)
        return sampled(pixels, projected(points, shot.camera.matrix) / shot.size)[:, 2::-1] / 255

    def _sometimes(self, name: str, chance: float) -> bool:
        return self.mount != "paper" and self.draw(f"whether {name}", 0, 1) < chance

    @property
    def _hard_light(self) -> bool:
        return self.harsh and self._sometimes("hard light", 0.3)

    @property
    def _depth(self) -> float:
        width = min(self.subject.width, self.subject.height, 700)
        return self.draw("depth", *_MOUNTS[self.mount][3]) * width

    def _ground(self) -> tuple[Step, Color]:
        """What covers the backdrop, and its typical colour."""
        rng, (surfaces, _, views, _) = self.rng.fork("look", "ground"), _MOUNTS[self.mount]
        if self.backgrounds:
            self.background = picture = rng.choice(self.backgrounds)
            return Picture(
                seed=rng.below(2**31), file=picture.name, read=picture.read
            ), picture.mean
        if views and (not surfaces or self._sometimes("view", 0.3)):
            return Scenery(seed=rng.below(2**31), view=rng.choice(views)), _VIEW_COLOUR
        surface = self._surface(surfaces)
        return surface, Color.of(surface.ramp.split()[1])

    def _surface(self, surfaces: tuple[str, ...], edge: float | None = None) -> Surface:
        rng = self.rng.fork("look", "surface", *surfaces)
        surface = rng.choice(surfaces)
        return Surface(
            seed=rng.below(2**31),
            surface=surface,
            ramp=rng.choice(SURFACES[surface]),
            size=self.draw("surface size", 1.8, 3) if surface != "stone" else 1.6,
            angle=self.draw("grain", 0, 180) if surfaces is _TABLES and edge is None else 0,
            edge=edge,
        )

    def _near(self, ground: Step) -> Iterator[Step]:
        """What lies on the ground, unless that is a user's picture; and the subject's shadow."""
        mount, subject, place = self.mount, self.subject, _MOUNTS[self.mount][1]
        if place and isinstance(ground, Surface):
            if mount in ("wall", "shelf", *staging.PIPED):
                yield Fixtures(**self.some("fixtures", 0), subject=subject)
            else:
                yield Clutter(**self.some("clutter", 0))
        if mount == "shelf" and not self.background:
            yield self._surface(_TABLES, round(subject.y1 - self.draw("edge", 70, 150)))
        if place and not self.background and (mount == "shelf" or isinstance(ground, Surface)):
            yield Things(**self.some("things", 0.1), place=place, subject=subject)
        if not isinstance(ground, Scenery):
            height = 5 if mount == "paper" else self.draw("height", 10, 26) + 0.15 * self._depth
            x, y = polar(height, self.light)
            yield CastShadow(**self.some("shadow", 0.7), offset=(round(x, 2), round(y, 2)))

    def _after(self, page: Scene, theme: Theme) -> Iterator[Step]:
        rng, solid = self.rng.fork("look"), self.mount != "paper"
        patches: tuple[str, ...] = (_RUST, _RUST, _DIRT, _VERDIGRIS)
        chance = 0.25
        if wear := theme.spec.get("instrument.wear"):
            patches, chance = _PATCHES.get(wear, ()), 0.7
        elif self.mount == "bench":
            patches = (_DIRT,)
        if patches and self._sometimes("rust", chance) and self.harsh and not self.clear:
            yield Rust(**self.some("rust", 0.45), color=rng.choice(patches))
        if "**/glass" in page:
            yield Glare(**self.some("glare", 0))
        if solid:
            yield Scratches(**self.some("scratches", 0))
        yield Dust(**self.some("dust", 0))
        whites = _LIGHTS if self._sometimes("tinted", 0.35) and not self.colored else _WHITES
        hard = [HardLight(**self.some("hard light", 0.5))] * self._hard_light
        grimy = self.harsh and self._sometimes("grime", 0.4)
        shades = (
            UnevenLight(**self.some("uneven light", 0.1 if solid else 0.4), angle=self.light),
            Vignette(**self.some("vignette")),
            ColourCast(**self.some("colour cast"), white=rng.choice(whites)),
            Stains(**self.some("stains", 0, 3 if grimy else 1)),
        )
        yield Lighting(steps=(*shades, *hard))
        if self._sometimes("haze", 0.25):
            yield Haze(**self.some("haze", 0.4))
        if self._sometimes("monochrome", 0.1) and not self.colored:
            yield Greyscale(min(1, math.ceil(self.strength)))
        blur = 0.55 if not solid else 0.85 if self._sometimes("blur", 0.5) else 0
        yield Blur(**self.some("blur", 0, self.sway * blur))
        yield Noise(**self.some("noise", 0.4))
