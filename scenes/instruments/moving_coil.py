"""The meter whose long needle swings over a short arc, from a pivot under a cover."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from scenegraph import Affine, Color, Group, LinearGradient, Node, Path, Point, Shape, Stroke
from scenegraph.geometry.affine import IDENTITY
from scenes.instruments.branding import brand
from scenes.instruments.composing import glazed, proud, varied
from scenes.instruments.dial import Build, Extra
from scenes.instruments.faces import LIGHT, PLAIN, Face, face, target_band
from scenes.instruments.model import Design, Device
from scenes.instruments.ornaments import browned, symbols, tint
from scenes.instruments.repertoires import MOVING_COIL, Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.cases import Window, part, plate
from scenes.parts.controls import STEEL, boss
from scenes.parts.markings import Lettering, Marking, band
from scenes.parts.pointers import Pointer, hub_screw
from scenes.parts.scale import Arc, Scale
from scenes.parts.units import Exact
from scenes.style.palettes import Material
from scenes.style.theme import Theme

_SILVER = tuple(map(Color.of, ("#aeb8c2", "#eef2f6", "#b9c3cc", "#dfe5ea", "#a9b3bd")))
# Each reaches 1 above the pivot.
_COVERS = {
    "round": Path.circle(1),
    "wedge": Path.from_svg("M-1.3 1 L-.62 -.9 Q-.58 -1 -.46 -1 H.46 Q.58 -1 .62 -.9 L1.3 1 Z"),
    "tab": Path.rect(-0.85, -1, 1.7, 2, 0.14),
    "ogee": Path.from_svg("M-1.4 1 V-.2 C-.6 -.3 -.7 -1 0 -1 S.6 -.3 1.4 -.2 V1 Z"),
}


def fan(radius: float, sweep: float, y: float) -> Arc:
    """An arc that stands evenly over a pivot at (0, y)."""
    return Arc(radius, -90 - sweep / 2, sweep, (0, y))


def slab(
    half: float, top: float, bottom: float, corner: float, material: Material, screws: float = 0
) -> Node:
    """A case or panel, `half` either side of x = 0. `screws` is their inset from its corners."""
    outline = Window(2 * half, bottom - top, corner)
    return plate(outline, material, screws).translate(0, (top + bottom) / 2)


def engraving(b: Build) -> Lettering:
    """For words on the case."""
    return b.face.lettering.inked(b.material.ink)


@dataclass(frozen=True, kw_only=True)
class Meter(Design):
    """The window is centred on the origin. Ticks stand outside the arc, and a second scale's in."""

    titles: tuple[str, ...]
    window: Window
    arc: Arc  # its centre is the pivot
    case: Extra  # behind the window
    cover: Path | float  # what hides the movement, or how far it reaches from the pivot
    screw: Point | None  # the zero adjuster
    symbol: tuple[float, float, float]  # the unit's x, y and height; the title stands under it
    corners: Point | None = None  # of the small print; the maker's name is across from it
    small_print: tuple[str, ...] = ("CLASS 1.5", "CLASS 2.5")
    pivoted: bool = True
    mirror: bool = False
    bands: tuple[tuple[float, float, str], ...] = ()  # shares of the arc, and a colour
    target: tuple[Exact, Exact] | None = None  # the values at the ends of a node named "band"
    bezel: str = "deep"
    rim: float = 14
    materials: tuple[str, ...] = ("black oxide", "satin", "blue plastic")
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    marking: Marking = Marking(tick=17, height=25, rail=True)
    pointer: Pointer = Pointer("knife", 7, 0, hub=0)
    on_face: Extra | None = None
    front: Extra | None = None  # over the cover
    repertoire: Repertoire | None = MOVING_COIL
    least_zoom = 0.66

    def _composed(self, device: Device, parts: Repertoire, theme: Theme) -> Self:
        meter, window = super()._composed(device, parts, theme), self.window
        usual = "upright" if self.marking.turn is None else "radial"
        ways = ("radial",) if window.is_round else parts.numerals  # upright ones need the corners
        radial = varied(theme, "numerals", usual, ways) == "radial"
        if not window.is_round:
            window = replace(window, corner=varied(theme, "corner", window.corner, (8, 26, 50)))
        return replace(
            meter,
            window=window,
            marking=replace(meter.marking, turn=0 if radial else None),
            cover=self._cover(theme.pick("instrument.cover", [*_COVERS])),
        )

    def _cover(self, form: str = "round") -> Path:
        if isinstance(size := self.cover, Path):
            return size
        return _COVERS[form].transformed(Affine(size, 0, 0, size, *self.arc.center))

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", self.materials)
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        scale = device.readouts[-1].scale.on(self.arc)
        build = Build(device, theme, material, inks, scale, self.window.half[1] + self.rim)
        _, top, _, bottom = self._cover().bounds(IDENTITY) or (0, 0, 0, 1)
        cover = part(self._cover(), material, material.sheen(top, bottom))
        slot = theme.uniform("instrument.zero", -60, 60)
        screw = Group(boss(24, material), hub_screw(14, STEEL, slot))
        return Group(
            weathered(self.case(build), inks.wear, theme),
            glazed(
                self,
                material,
                inks,
                theme,
                *(band(scale, low, high, color, -20, -8) for low, high, color in self.bands),
                *([self._mirror(inks)] if self.mirror else []),
                *self.marks(device, inks),
                *self._words(build),
                *tint(inks, self.arc, self.arc.radius, self.arc.radius + self.marking.tick),
                *browned(self.window, inks),
                *([self.on_face(build)] if self.on_face else []),
                *([target_band(scale, self.target, inks, -25, -8)] if self.target else []),
                self._needle(build),
                cover.clipped(self.window.path(-0.5)),
            ),
            *([proud(screw, theme).translate(*self.screw)] if self.screw else []),
            *([self.front(build)] if self.front else []),
        )

    @property
    def inner(self) -> Arc:
        """The track of a second scale."""
        return replace(self.arc, radius=self.arc.radius - (33 if self.mirror else 9))

    def scales(self, device: Device) -> tuple[Scale, ...]:
        """One or two, from the outside in."""
        return (device.readouts[-1].scale, *device.range.others)

    def marks(self, device: Device, inks: Face) -> Iterator[Node]:
        under = replace(self.marking, tick=-0.9 * self.marking.tick, height=21)
        rings = ((self.marking, self.arc, inks.lettering), (under, self.inner, inks.second))
        for scale, (marking, arc, lettering) in zip(self.scales(device), rings, strict=False):
            read = scale == device.readouts[-1].scale
            for shrink in (1, 0.9, 0.8):  # until the end numerals clear the window's sides
                smaller = replace(marking, height=marking.height * shrink)
                marks = smaller.draw(scale.on(arc), lettering)
                box = marks.node.layout_box
                if not box or max(-box.x0, box.x1) <= self.window.half[0]:
                    break
            yield marks.node.named("scale" if read else f"other_scale[{scale.unit}]")
            if device.range.others:
                unit = lettering(scale.unit, 21).named(f"legend[{scale.unit}]")
                yield unit.translate(*self.past(arc, 58, 2.6 * marking.tick))

    def past(self, arc: Arc, by: float, offset: float) -> Point:
        """The point some pixels past an arc's end, or if negative before its start."""
        share = (by > 0) + by * 57.3 / abs(arc.sweep) / (arc.radius + offset)
        return arc.frame(share)((0, -offset))

    def caption(self, device: Device) -> str:
        """The large symbol."""
        return "" if device.range.others else device.range.scale.unit

    def _mirror(self, inks: Face) -> Node:
        """The reader has lined the needle up with its reflection, so none shows."""
        arc, reach = self.arc, self.window.half[0]
        strip = Path.sector(arc.radius - 8, arc.start, arc.sweep, arc.center, inner=arc.radius - 25)
        silver = LinearGradient((-reach, 0), (reach, 0), _SILVER)
        return Shape(strip, fill=silver, stroke=Stroke(inks.ink.faded(0.45), 1))

    def _words(self, b: Build) -> Iterator[Node]:
        font, (x, y, height) = b.face.lettering, self.symbol
        if unit := self.caption(b.device):
            yield font(unit, height).translate(x, y).named("legend[unit]")
        if title := b.theme.pick("instrument.title", self.titles):
            text = font(title, 17, 280) if b.theme.compact else font(title, 14, 250)
            yield text.translate(x, y + 0.75 * height + 18).named("legend[title]")
        if self.corners:
            x, y = self.corners
            small = b.theme.pick("instrument.small_print", self.small_print)
            yield font(small, 12, 150).translate(x, y)
            yield brand(b.theme, b.face.second, 14, 135).translate(-x, y)
            if b.face.trim == "symbols":
                yield symbols(b.face.ink).translate(x, y - 25)

    def _needle(self, b: Build) -> Node:
        """Cut to what shows. It is probed just inside the arc, where nothing is printed."""
        length, value = self.arc.radius + 1.25 * self.marking.tick, b.device.values[-1]
        needle = self.pointer.at(b.scale, value, length, b.face.pointer)
        shown = Group(needle, clip=self.window.path(2) + self._cover(), clip_rule="evenodd")
        return (
            Group(shown, clip=self.window.path())
            .anchored(
                pivot=self.arc.center,
                tip=b.scale.point(value, length - self.arc.radius),
                probe=b.scale.point(value, -4.5),
            )
            .named("pointer")
        )
