"""Dial indicators, with a plunger or a lever."""

from dataclasses import dataclass, replace
from fractions import Fraction

from scenegraph import Box, Group, Node, Path, Shape, Stroke, polar
from scenes.instruments.composing import made_of
from scenes.instruments.counted import Counted
from scenes.instruments.dial import Build, Dial
from scenes.instruments.model import Designs, Range, Readout
from scenes.instruments.parts.subdials import SubDial
from scenes.instruments.repertoires import PRECISION
from scenes.parts.cases import Window, bar, knurled, part
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer, hub_screw
from scenes.parts.scale import Scale
from scenes.parts.units import Number, convert, exact, printed
from scenes.style.palettes import MATERIALS

_STEEL = MATERIALS["steel"]
_TRAVEL = 7  # px that a plunger moves for each millimetre


def _graduation(scale: Scale) -> str:
    return f"{printed(scale.step_at(0))} {scale.unit}"


@dataclass(frozen=True, kw_only=True)
class Continuous(Counted):
    """A hundred divisions make a turn."""

    titles: tuple[str, ...] = ("DIAL INDICATOR", "DIAL GAUGE")
    remark: str = "The small dial counts the long hand's whole turns."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        step, last, unit = range.scale.step_at(0), range.scale.last, range.scale.unit
        turn = 100 * step
        between = turn if last >= 10 * turn else Fraction(turn, 2)
        turns = Scale(0, last, between, turn, unit, period=last, times=turn)
        fine = Scale(0, turn, step, 10 * step, unit, period=turn, times=step)
        return (
            Readout(turns, "counter", "counter_hand", "the small hand"),
            Readout(fine, called="the long hand", geared=True),
        )

    def caption(self, scale: Scale) -> str:
        return _graduation(scale)

    def counts(self, build: Build) -> str:
        turn = build.scale.last
        return build.scale.unit if turn == 1 else f"×{printed(turn)}"


@dataclass(frozen=True, kw_only=True)
class Balanced(Dial):
    """Numerals count divisions both ways from zero, and meet at the bottom."""

    sweep: float = 360
    remark: str = "Its numerals count divisions from zero: plus to the right, minus to the left."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        whole = range.scale
        step, turn = whole.step_at(0), whole.last - whole.first
        names = {value % turn: printed(abs(value // step)) for value in whole.numbered}
        scale = Scale(
            whole.first, whole.last, step, whole.every, whole.unit, period=turn, names=names
        )
        return (Readout(scale),)

    def caption(self, scale: Scale) -> str:
        return _graduation(scale)


def _travel(last: Number, step: Number, unit: str) -> Range:
    """Readings stop short of both ends, at which the hands stand alike."""
    scale, clear = Scale(0, last, step, unit=unit, period=last), 2 * exact(step)
    return Range(scale, parts=5, within=(clear, scale.last - clear))


def _either_side(divisions: int, step: Number, every: int, unit: str) -> Range:
    """Readings stop short of the bottom, where the sign would be in doubt."""
    size = exact(step)
    end, most = divisions * size, (divisions - 2) * size
    return Range(Scale(-end, end, size, every * size, unit), parts=5, within=(-most, most))


def _plunger(b: Build) -> Node:
    """A cap and a stem, and a spindle that rests on a block as tall as it has been lifted."""
    whole, r = b.device.range.scale, b.reach
    lifted, travel = (
        _TRAVEL * float(convert(value - whole.first, whole.unit, "mm"))
        for value in (b.device.reading, whole.last)
    )
    table = r + 170 + travel
    tip = table - 22 - lifted
    return Group(
        bar(0, -r - 30, 52, 50, _STEEL),
        knurled(66, 44, b.material).translate(0, -r - 24),
        bar(0, r, 34, tip - r - 30, _STEEL),
        part(Path.circle(11, (0, tip - 11)), _STEEL),
        knurled(42, 28, _STEEL).translate(0, tip - 14),
        bar(0, r - 20, 70, 116, _STEEL, 4),
        part(Path.rect(-70, tip, 140, table - tip, 2), MATERIALS["blued steel"]),
        part(Path.rect(-240, table, 480, 26, 3), MATERIALS["satin"], MATERIALS["satin"].shade),
        _clamp(b).rotate(42),
        frame=Box(-r, -r - 70, r, table + 28),
    )


def _clamp(b: Build) -> Node:
    """The screw that locks the bezel, once it has been turned to zero."""
    screw = Group(bar(0, -20, 20, 36, _STEEL), knurled(58, 26, _STEEL).translate(0, -14))
    return screw.translate(0, -b.reach)


def _lugged(b: Build) -> Node:
    """The lug on its back shows at one side."""
    r, m = b.reach, MATERIALS["satin"]
    lug = Path.from_svg(f"M{20 - r} -56 H{-r - 46} a56 56 0 0 0 0 112 H{20 - r} Z")
    hole = Path.circle(24, (-r - 46, 0))
    return Group(
        Shape(lug + hole, fill=m.sheen(-56, 56), stroke=Stroke(m.edge, 1.4), fill_rule="evenodd"),
        _plunger(b),
    )


def _lever(b: Build) -> Node:
    """A slim body with a dovetailed stem, and a stylus that ends in a ruby ball."""
    r, m = b.reach, made_of(b.theme, "instrument.body", ("satin", "blued steel", "black oxide"))
    stylus = Group(
        part("M-15 0 H15 L10 52 L4 128 H-4 L-10 52 Z", _STEEL, _STEEL.turned((-15, 0), (15, 0))),
        part(Path.circle(13, (0, 136)), MATERIALS["red plastic"]),
    )
    body = f"M-92 {r - 40} H92 V{r + 100} L42 {r + 186} q-42 34 -84 0 L-92 {r + 100} Z"
    return Group(
        bar(0, -r - 130, 56, 110, _STEEL, 5),
        knurled(92, 36, _STEEL).translate(0, -r - 28),
        bar(0, -r - 30, 184, 70, m, 8),
        stylus.rotate(-24).translate(0, r + 172),
        part(body, m, m.turned((-92, 0), (92, 0))),
        *(hub_screw(11, _STEEL, x).translate(x, r + 62) for x in (-54, 54)),
        hub_screw(18, _STEEL).translate(0, r + 166),
    )


def _signs(b: Build) -> Node:
    y = 112 - 0.9 * b.reach
    signs = (b.face.lettering(sign, 30).translate(x, y) for x, sign in ((-60, "−"), (60, "+")))
    return Group(*(sign.named(f"sign[{i}]") for i, sign in enumerate(signs)))


def _limits(b: Build) -> Node:
    """Two clips on the bezel mark a tolerance."""
    clip = part("M-17 -5 H17 V20 L0 36 L-17 20 Z", MATERIALS["red plastic"])
    spread = b.theme.uniform("instrument.limits", 52, 100)
    return Group(*(clip.rotate(a).translate(*polar(b.reach, a - 90)) for a in (-spread, spread)))


_METRIC = Continuous(
    ranges=(_travel(10, 0.01, "mm"), _travel(5, 0.01, "mm"), _travel(1, 0.001, "mm")),
    counter=SubDial((-112, 0), 76, False, pointer=Pointer("pencil", 12, 0.1, hub=10, probe=0.7)),
    small_print=("JEWELLED", "SHOCKPROOF"),
    bezel="fluted",
    faces=("white", "white", "yellow", "silver"),
    marking=Marking(tick=15, longest=1.8, height=24),
    pointer=Pointer("taper", 8, 0.14, "flared", 13, probe=0.8),
    above=-90,
    below=94,
    back=_lugged,
    mount="shelf",
)
_COMPARATOR = Balanced(
    ranges=(
        _either_side(50, 0.01, 10, "mm"),
        _either_side(50, 0.001, 10, "mm"),
        _either_side(50, 0.001, 10, "in"),
        _either_side(25, 0.001, 5, "in"),
    ),
    titles=("DIAL INDICATOR",),
    small_print=("JEWELLED", "BALANCED DIAL"),
    bezel="stepped",
    marking=Marking(tick=16, height=24, rail=True),
    pointer=Pointer("knife", 10, 0.24, "disc", 14),
    back=_plunger,
    on_face=_signs,
    front=_limits,
    repertoire=PRECISION,
    mount="shelf",
)
DIAL_INDICATOR: Designs = {
    "plunger": _METRIC,
    "long travel": replace(
        _METRIC,
        ranges=(_travel(1, 0.001, "in"), _travel(0.5, 0.001, "in")),
        counter=replace(_METRIC.counter, center=(0, 114), clockwise=True),
        bezel="gasket",
        rim=26,
        materials=("black oxide", "satin"),
        faces=("white", "cream", "black"),
        marking=Marking(tick=15, height=24, turn=0, rail=True),
        pointer=Pointer("knife", 7, 0.12, hub=15, probe=0.8),
        above=-140,
        below=-116,
    ),
    "balanced": _COMPARATOR,
    "lever": replace(
        _COMPARATOR,
        ranges=(_either_side(40, 0.01, 10, "mm"), _either_side(15, 0.001, 5, "in")),
        titles=("DIAL TEST INDICATOR",),
        small_print=("JEWELLED", "NON-MAGNETIC"),
        window=Window(500),
        bezel="fluted",
        rim=26,
        faces=("yellow", "white", "white"),
        marking=Marking(tick=16, longest=1.7, height=25),
        pointer=Pointer("taper", 9, 0.22, hub=13),
        back=_lever,
        front=None,
        mount="bench",
    ),
}
