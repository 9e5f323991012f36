"""Every choice of appearance, drawn from a style seed and recorded."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from scenegraph import Color, Node, Span, Text, cap_height
from scenes.style.palettes import MATERIALS, PALETTES, Material, Palette
from scenes.style.rng import Rng

T = TypeVar("T")

# Families that are plain at a glance, each with whether it is too thin unless bold.
FONTS = {
    "Inter": False,
    "DejaVu Sans": False,
    "STIX": False,
    "Roboto Condensed": False,
    "League Spartan": False,
    "Quicksand": True,
    "Roboto Slab": False,
    "JetBrains Mono": False,
}
ENGRAVING_FONTS = ("Routed Gothic", "B612", "Roboto Condensed", "Inter", "DejaVu Sans")
_UNSEEN_FONTS = ("Roboto Condensed", "Roboto Slab")


class Pools(NamedTuple):
    """Which fonts and designs may be used: "all", or the "seen" or "unseen" side of a hold-out."""

    fonts: str = "all"
    designs: str = "all"


def pooled(designs: Sequence[T], pool: str) -> Sequence[T]:
    """The last of several designs is the one that is held out."""
    if pool == "all" or len(designs) < 2:
        return designs
    return designs[-1:] if pool == "unseen" else designs[:-1]


class Theme:
    """A figure asks for each choice by name, and the answer depends on the seed and name alone.

    `pins` fixes choices by name, as in `Theme(7, {"palette": "blueprint"})`.
    `spec` holds every choice made so far. A `solid` theme makes no line drawings. A `compact`
    one asks for the layout that can be read in the fewest pixels. `ground` is the typical colour
    of what a photograph has behind the figure; with it, glass is drawn to be seen through.
    """

    def __init__(
        self,
        seed: int | Rng = 0,
        pins: Mapping[str, Any] | None = None,
        *,
        solid: bool = False,
        compact: bool = False,
        pools: Pools | None = None,
        ground: Color | None = None,
    ) -> None:
        self.solid, self.compact, self._pools = solid, compact, pools or Pools()
        self.ground = ground
        self._rng = seed if isinstance(seed, Rng) else Rng(seed, "style")
        self._pins = dict(pins or {})
        self.spec: dict[str, Any] = {}
        self.palette = self._named("palette", PALETTES, list(PALETTES))
        self.spec["palette.colors"] = dict(_hex(self.palette))
        self.font = self._pins.get("font") or self.pick("font", list(FONTS))
        self.spec["font"] = self.font
        self.line_width = self.uniform("line_width", 1.4, 2.4)

    def pick(self, name: str, choices: Sequence[T]) -> T:
        """One of some plain values. Repeat a value to make it likelier."""
        choices = self._in_pool(name, choices)
        if name in self._pins and self._pins[name] not in choices:
            known = ", ".join(map(str, dict.fromkeys(choices)))
            raise ValueError(f"{name} cannot be {self._pins[name]!r} here; choose from {known}")
        choice: T = self._pins[name] if name in self._pins else self._rng.fork(name).choice(choices)
        self.spec[name] = choice
        return choice

    def _in_pool(self, name: str, choices: Sequence[Any]) -> Sequence[Any]:
        """Fonts and designs are known by their choice's name."""
        if name.endswith("font") and (pool := self._pools.fonts) != "all":
            fonts = [font for font in choices if (font in _UNSEEN_FONTS) == (pool == "unseen")]
            return fonts or [_UNSEEN_FONTS[0] if pool == "unseen" else "Inter"]
        return pooled(choices, self._pools.designs) if name.endswith("design") else choices

    def uniform(self, name: str, low: float, high: float) -> float:
        """A number in a range, in one of nine even steps, so that equal shapes and texts recur."""
        drawn = round(low + (high - low) * self._rng.fork(name).below(9) / 8, 6)
        self.spec[name] = value = float(self._pins.get(name, drawn))
        return value

    def material(self, name: str, choices: Sequence[str]) -> Material:
        """One of `MATERIALS`, or "outline" for a line drawing in the page's own colours."""
        page = self.palette
        outline = Material(page.surface, page.surface, page.tint, page.ink, page.ink)
        if self.solid:
            choices = [choice for choice in choices if choice != "outline"] or choices
        if page.dark and name not in self._pins:  # leave out what would sink into the page
            sunk = _sunk(page.paper)
            choices = [choice for choice in choices if choice not in sunk] or choices
        material = self._named(name, {**MATERIALS, "outline": outline}, choices)
        if page.dark and not self.solid and material.base.contrast(page.paper) < 3:
            material = replace(material, edge=page.ink.mix(material.base, 0.25))
        self.spec[f"{name}.colors"] = dict(_hex(material))
        return material

    def text(
        self,
        content: str | Span | Sequence[str | Span],
        height: float,
        *,
        font: str | None = None,
        bold: bool = False,
        fill: Color | None = None,
    ) -> Text:
        """Text centred on the origin, with capitals `height` tall whatever the font."""
        font = font or self.font
        bold = bold or FONTS.get(font, False)
        size = height / cap_height(font, bold=bold)
        ink = fill or self.palette.ink
        return Text(content, size, font=font, bold=bold, fill=ink, align="center", valign="middle")

    def _named(self, name: str, table: Mapping[str, T], choices: Sequence[str]) -> T:
        return table[self.pick(name, choices)]


@lru_cache(maxsize=32)
def _sunk(paper: Color) -> set[str]:
    return {name for name, material in MATERIALS.items() if material.light.contrast(paper) < 2.3}


@lru_cache(maxsize=256)
def _hex(colors: Palette | Material) -> dict[str, str]:
    return {field.name: getattr(colors, field.name).hex for field in fields(colors)}


class Figure(Protocol):
    """Plain data that can draw itself, in pixels, at a size that can be read.

    A real object also has a `mount`, such as "wall" or "bench": where a photograph finds it.
    """

    def draw(self, theme: Theme) -> Node: ...
