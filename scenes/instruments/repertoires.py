"""What the makers of each kind of instrument choose among. Repeat a choice to make it likelier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Repertoire:
    """The parts that may stand in for a design's own, each drawn apart from the rest.

    Materials and faces need no list, since each is replaced by its own `kindred`.
    """

    bezels: tuple[str, ...] = ()
    rims: tuple[str, ...] = ()  # materials of a bezel that is unlike its case
    blades: tuple[str, ...] = ()
    weights: tuple[str, ...] = ()
    bosses: tuple[str, ...] = ("screw", "dome", "nut", "rivet")
    fonts: tuple[str, ...] = ()
    majors: tuple[float, ...] = (1.6, 1.8, 3)  # the most times the shortest that a tick may be
    rails: tuple[str, ...] = ()  # "none", "line" or "ladder"
    numerals: tuple[str, ...] = ()  # on a plain dial: "upright", "radial" or "outside"
    tints: tuple[str, ...] = ()  # see `ornaments.tint`
    trims: tuple[str, ...] = ()  # see `ornaments.trim`
    wear: tuple[str, ...] = ("new", "new", "grimy")  # see `wear`


_MODERN = ("Routed Gothic", "Jura", "Quicksand")
_WEATHERED = ("new", "new", "new", "grimy", "grimy", "chipped", "rusty")

INDUSTRIAL = Repertoire(
    bezels=("rolled", "domed", "flat", "deep", "gasket", "crimped", "notched", "coined"),
    rims=("chrome", "steel", "black plastic", "brass"),
    blades=("taper", "knife", "teardrop", "lance", "arrow", "syringe", "pencil"),
    weights=("plain", "flared", "disc", "fork", "drop", "block", "ring"),
    fonts=("Routed Gothic", "Routed Gothic", "Jura"),
    rails=("none", "line", "line", "ladder"),
    numerals=("upright", "upright", "upright", "radial", "outside"),
    tints=("centre", "ring", "spun"),
    trims=("screws", "screws", "peg", "peg", "red zone", "zones", "pips"),
    wear=_WEATHERED,
)
ANTIQUE = Repertoire(
    bezels=("rolled", "domed", "stepped", "deep", "beaded", "coined", "fluted"),
    rims=("polished brass", "old brass", "nickel", "copper"),
    blades=("spade", "arrow", "leaf", "fleur", "lance", "taper", "teardrop"),
    weights=("crescent", "crescent", "ring", "fork", "drop", "disc"),
    fonts=("EB Garamond", "Routed Gothic"),
    rails=("line", "ladder", "ladder"),
    numerals=("upright", "radial", "radial", "outside"),
    tints=("centre", "ring", "spun", "grooves", "rays"),
    trims=("screws", "peg", "pips", "dots"),
    wear=("new", "new", "tarnished", "tarnished", "grimy", "rusty"),
)
HOUSEHOLD = replace(
    INDUSTRIAL,
    bezels=("rolled", "domed", "flat", "deep", "stepped", "crimped"),
    rims=("chrome", "chrome", "polished brass", "black plastic", "white plastic"),
    blades=("taper", "pencil", "dauphine", "arrow", "teardrop", "syringe", "sword", "lance"),
    weights=("plain", "flared", "disc", "drop", "fork"),
    fonts=(*_MODERN, "Roboto Slab"),
    tints=("centre", "centre", "ring", "ring", "grooves", "rays"),
    trims=("screws", "peg", "pips", "dots"),
)
MEDICAL = replace(HOUSEHOLD, blades=("taper", "knife", "teardrop", "lance"), wear=Repertoire.wear)
MOTORING = Repertoire(
    bezels=("rolled", "domed", "deep", "stepped", "crimped", "coined"),
    rims=("chrome", "chrome", "aluminium", "black plastic"),
    blades=("taper", "pencil", "syringe", "teardrop", "knife", "dauphine"),
    weights=("plain", "flared", "block"),
    fonts=_MODERN,
    rails=("none", "none", "line"),
    tints=("centre", "ring", "spun", "grooves"),
    wear=("new", "new", "new", "grimy", "rusty"),
)
COCKPIT = Repertoire(
    bezels=("deep", "flat", "rolled", "stepped"),
    blades=("pencil", "taper", "syringe", "knife"),
    weights=("plain", "flared", "disc", "block"),
    fonts=("Routed Gothic",),
    tints=("centre",),
    wear=("new", "grimy", "chipped"),
)
PRECISION = replace(
    INDUSTRIAL,
    bezels=("rolled", "domed", "fluted", "coined", "stepped", "notched"),
    blades=("taper", "knife", "teardrop"),
    weights=("plain", "flared", "drop", "fork"),
    tints=("centre", "ring", "spun", "grooves"),
    trims=("pips", "dots"),
    wear=("new", "new", "grimy", "tarnished"),
)
MOVING_COIL = Repertoire(
    bezels=("deep", "flat", "rolled", "domed", "crimped"),
    rims=("black plastic", "black plastic", "chrome", "grey plastic"),
    blades=("knife", "taper", "lance", "arrow", "spade", "syringe"),
    fonts=("Routed Gothic", "Routed Gothic", "Jura"),
    rails=("none", "line", "line", "ladder"),
    numerals=("upright", "radial"),
    tints=("ring",),
    wear=("new", "new", "grimy", "chipped"),
)
ELECTRICAL = replace(MOVING_COIL, trims=("symbols", "symbols", "symbols"))
UTILITY = replace(
    INDUSTRIAL,
    bezels=("rolled", "flat", "deep", "stepped", "gasket", "notched"),
    rims=("brass", "blue plastic", "black plastic", "steel"),
    blades=("taper", "teardrop", "dauphine"),
    weights=(),
    trims=(),
)
BOARDS = Repertoire(fonts=_MODERN, rails=("none", "none", "line", "ladder"), wear=_WEATHERED)
WORKSHOP = Repertoire(fonts=("Routed Gothic",), wear=_WEATHERED)
RULES = Repertoire(fonts=(*_MODERN, "Roboto Slab", "STIX"), majors=(3,))
LABORATORY = Repertoire(fonts=("Routed Gothic",), majors=(1.8, 3), wear=("new",))


def kindred(names: Sequence[str], kin: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """Some materials or faces, each with those that a maker might use in its place."""
    return tuple(like for name in names for like in (name, *kin.get(name, ())))
