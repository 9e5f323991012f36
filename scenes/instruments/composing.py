"""Composes an instrument: each part is drawn from the style, among those that its makers use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from scenegraph import Box, Group, Node
from scenes.instruments.faces import KINDRED_FACES, Face
from scenes.instruments.repertoires import Repertoire, kindred
from scenes.instruments.wear import worn_rim
from scenes.parts.cases import Window, bezel, housed, suits
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.style.palettes import Material
from scenes.style.theme import Theme

T = TypeVar("T")

_KINDRED_MATERIALS = {
    "steel": ("chrome", "nickel"),
    "satin": ("aluminium", "grey enamel"),
    "blued steel": ("aluminium",),
    "black oxide": ("black plastic", "gunmetal", "bakelite"),
    "brass": ("old brass", "polished brass"),
    "copper": ("bronze",),
    "white plastic": ("ivory plastic", "grey plastic"),
    "yellow plastic": ("orange plastic", "mustard enamel"),
    "blue plastic": ("navy enamel", "teal enamel"),
    "red plastic": ("crimson enamel",),
    "green plastic": ("mint enamel", "green enamel"),
    "wood": ("pine", "oak"),
}
# The widths at which blades look equally heavy.
_WIDTHS = {"arrow": 20, "spade": 21, "fleur": 25, "lance": 18, "paddle": 18, "leaf": 15}
_WIDTHS |= {"teardrop": 15, "dauphine": 15, "sword": 13, "lollipop": 14, "syringe": 10}
_USUAL_WIDTH = 11
_FINE = 120  # divisions; with more, ticks have no room to thicken


def made_of(theme: Theme, name: str, choices: Sequence[str]) -> Material:
    """One of some materials, or one like it."""
    return theme.material(name, kindred(choices, _KINDRED_MATERIALS))


def varied(theme: Theme, part: str, usual: T, others: Sequence[T]) -> T:
    """A design's own part, or one of some others."""
    return theme.pick(f"instrument.{part}", (usual, usual, *others)) if others else usual


def composed_parts(design: Any, parts: Repertoire, theme: Theme) -> dict[str, Any]:
    """New values for whichever of the builders' common fields a design has.

    No mark becomes smaller and no scale deeper, so that the design's layout still holds.
    """
    has, found = vars(design), dict[str, Any]()
    if "materials" in has:
        found["materials"] = kindred(design.materials, _KINDRED_MATERIALS)
    if "faces" in has:
        found["faces"] = kindred(design.faces, KINDRED_FACES)
    if "fonts" in has:
        found["fonts"] = (*design.fonts, *parts.fonts)
    if "bezel" in has and parts.bezels:
        fitting = [kind for kind in parts.bezels if suits(kind, design.window)]
        found["bezel"] = varied(theme, "bezel", design.bezel, fitting)
        found["rim"] = round(design.rim * theme.pick("instrument.rim", (0.75, 1, 1, 1.2)))
    if "marking" in has:
        fine = max(offered.scale.divisions for offered in design.ranges) > _FINE
        found["marking"] = _marking(design.marking, parts, theme, fine=fine)
    if "pointer" in has:
        found["pointer"] = composed_pointer(design.pointer, parts, theme)
    return found


def _marking(usual: Marking, parts: Repertoire, theme: Theme, *, fine: bool) -> Marking:
    weight = theme.pick("instrument.tick_weight", (1, 1.1) if fine else (1, 1, 1.15, 1.3))
    heavy = theme.pick("instrument.major_weight", (0.75, 1) if fine else (0.75, 1, 1.25, 1.6))
    rail = varied(theme, "rail", "line" if usual.rail else "none", parts.rails)
    longest = min(usual.longest, theme.pick("instrument.major_length", parts.majors))
    if rail == "ladder":  # its second line must pass clear of the middle of the longest ticks
        longest = min(longest, 1.6)
    return replace(
        usual,
        tick=round(usual.tick * usual.longest / longest, 1),
        longest=longest,
        width=round(usual.width * weight, 2),
        heavy=min(3.2, max(1, round(usual.heavy * heavy, 2))),
        rail=rail != "none",
        ladder=rail == "ladder",
    )


def composed_pointer(usual: Pointer, parts: Repertoire, theme: Theme) -> Pointer:
    """About as heavy as the design's own. One that must hide little stays slender."""
    if usual.blade == "hair":
        return usual
    blade = varied(theme, "blade", usual.blade, parts.blades)
    heft = _WIDTHS.get(blade, _USUAL_WIDTH) / _WIDTHS.get(usual.blade, _USUAL_WIDTH)
    width = round(usual.width * heft * theme.pick("instrument.blade_width", (0.9, 1, 1.15)), 1)
    form = replace(usual, blade=blade, width=width)
    if not usual.hub:  # all but its blade is under a cover
        return form
    form = replace(
        form,
        hub=round(usual.hub * theme.pick("instrument.hub_size", (0.8, 1, 1.15))),
        boss=theme.pick("instrument.boss", parts.bosses),
        ridged=theme.pick("instrument.ridged", (False, True)),
    )
    if usual.cap in ("steel", "brass"):
        form = replace(form, cap=varied(theme, "cap", usual.cap, ("chrome", "polished brass")))
    if usual.tail >= 0.16 and usual.hub < 28:
        form = replace(form, weight=varied(theme, "counterweight", usual.weight, parts.weights))
    return form


class Glazed(Protocol):
    """A design whose face lies behind a bezel."""

    @property
    def window(self) -> Window: ...
    @property
    def bezel(self) -> str: ...
    @property
    def rim(self) -> float: ...
    @property
    def repertoire(self) -> Repertoire | None: ...


def glazed(design: Glazed, case: Material, inks: Face, theme: Theme, *contents: Node) -> Node:
    """Things on a face, in a bezel that is of the case's material or of another, and as worn."""
    rims = design.repertoire.rims if design.repertoire else ()
    if rims and theme.pick("instrument.tones", (1, 1, 2)) == 2:
        case = theme.material("instrument.bezel_material", rims)
    window, width = design.window, design.rim
    rim = Group(bezel(window, design.bezel, width, case), worn_rim(window, width, inks.wear, theme))
    x, y, _ = window.half
    room = Box(-x, -y, x, y).grown(width + 0.6)
    if theme.solid:  # a photograph raises what follows the glass
        return Group(housed(window, inks.paper, rim, *contents), frame=room)
    # On a page it goes on first, so that no check need ask whether it hides any print.
    return Group(rim, housed(window, inks.paper, Group(), *contents), frame=room)


def proud(node: Node, theme: Theme) -> Node:
    """A knob or the like, which stands out of a photographed instrument."""
    return node.raised(10) if theme.solid else node


def lies_alone(theme: Theme) -> bool:
    """Whether a fine tool is photographed close up, rather than beside a card with an inset."""
    return theme.solid and not theme.compact and theme.pick("instrument.close_up", (False, True))
