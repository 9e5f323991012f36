"""Stopwatches and stop clocks. A reading is in seconds."""

from dataclasses import dataclass, replace
from fractions import Fraction

from scenegraph import Group, Node, Path
from scenes.instruments.counted import Counted
from scenes.instruments.dial import Build
from scenes.instruments.model import Designs, Range, Readout
from scenes.instruments.parts.clock_cases import pendant
from scenes.instruments.parts.subdials import SubDial
from scenes.parts.cases import Window, bar, knurled, lit, part, plate
from scenes.parts.markings import Marking
from scenes.parts.pointers import Pointer
from scenes.parts.scale import Scale
from scenes.parts.units import Number
from scenes.style.palettes import MATERIALS

_MINUTES = SubDial(
    (0, -122),
    92,
    # The long hand can lie along its edge, and would hide too many of any longer ticks.
    marking=Marking(tick=-13, longest=1.25, heavy=1.6, height=16, gap=4),
    pointer=Pointer("pencil", 13, 0.14, hub=11, probe=0.8),
)


@dataclass(frozen=True, kw_only=True)
class Stopwatch(Counted):
    turn: int = 60  # seconds
    counter: SubDial = _MINUTES
    titles: tuple[str, ...] = ("STOPWATCH",)
    captions: tuple[tuple[str, str], ...] = (("s", "SECONDS"),)
    window: Window = Window(600)
    marking: Marking = Marking(tick=15, longest=1.7, width=1.4, heavy=2.2, height=26)
    pointer: Pointer = Pointer("taper", 5, 0.2, "flared", 12, probe=0.8)
    above: float | None = 78
    below: float | None = 98
    remark: str = "The small dial counts minutes, and the long hand adds the seconds."

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        last, turn = range.scale.last // 60, self.turn
        every = {60: 10, 30: 5}.get(int(last), 3 if last % 3 == 0 else 2)
        minutes = Scale(
            0, last, Fraction(turn, 60), every, "min", period=last, names={0: f"{last}"}
        )
        step, every = range.scale.step_at(0), 5 if turn == 60 else 2
        seconds = Scale(0, turn, step, every, "s", period=turn, names={0: f"{turn}"})
        return (
            Readout(minutes, "counter", "counter_hand", "the minute hand", weight=60, numerals=1),
            Readout(seconds, called="the long hand", geared=True),
        )

    def counts(self, build: Build) -> str:
        return "MIN"


def _timing(minutes: int, step: Number, parts: int) -> Range:
    """With one part, the hand jumps from tick to tick, as an escapement lets it."""
    return Range(Scale(0, 60 * minutes, step, unit="s", period=60 * minutes), parts=parts)


def _crowned(b: Build) -> Node:
    """The crown starts and stops it, and the side button resets it."""
    button = Group(bar(0, -34, 24, 50, b.material), knurled(50, 24, b.material).translate(0, -28))
    return Group(button.translate(0, -b.reach).rotate(-38), pendant(b.reach, b.material, b.theme))


def _armoured(b: Build) -> Node:
    """A moulded shell with a shoulder for each button, and an eye for a lanyard."""
    m, r = b.material, b.reach
    buttons = (
        Group(
            bar(0, -r - 76, 78, 50, MATERIALS[color], 12), bar(0, -r - 42, 124, 70, m, 16)
        ).rotate(angle)
        for angle, color in ((-36, "red plastic"), (36, "green plastic"))
    )
    eye = Path.sector(52, 0, 360, (0, -r - 34), inner=28)
    grips = (
        bar(0, -r - 28, 20, 30, m, 7).rotate(s * a) for s in (-1, 1) for a in range(72, 112, 6)
    )
    return Group(*buttons, part(eye, m), *grips, part(Path.circle(r + 18), m, lit(m, r + 18)))


def _boxed(b: Build) -> Node:
    """A bench case on feet, with a key each to start, stop and reset."""
    r, keys = b.reach + 18, {-170: "green plastic", 0: "red plastic", 170: "steel"}
    return Group(
        *(bar(x, -r - 40, 104, 60, MATERIALS[color], 12) for x, color in keys.items()),
        *(bar(x, r - 10, 110, 34, MATERIALS["black oxide"], 9) for x in (-210, 210)),
        plate(Window(2 * r, corner=64), b.material, 52),
    )


STOPWATCH: Designs = {
    "pocket": Stopwatch(
        ranges=(_timing(30, 0.2, 1), _timing(30, 0.5, 1)),
        small_print=("7 JEWELS", "ANTIMAGNETIC"),
        materials=("steel", "satin", "brass"),
        back=_crowned,
    ),
    "sports": Stopwatch(
        ranges=(_timing(15, 0.1, 1), _timing(10, 0.2, 1)),
        turn=30,
        small_print=("SHOCK RESISTANT", "1 TURN = 30 s"),
        bezel="gasket",
        rim=24,
        materials=("black oxide", "yellow plastic", "blue plastic"),
        faces=("white", "white", "black"),
        marking=Marking(tick=15, longest=1.7, width=1.4, heavy=2.2, height=25, rail=True),
        pointer=Pointer("knife", 5, 0.09, "flared", 12, probe=0.8),
        back=_armoured,
        remark="The long hand goes round in 30 s, so the small dial marks half minutes.",
    ),
    "bench": Stopwatch(
        ranges=(_timing(30, 1, 5), _timing(12, 1, 5), _timing(20, 0.5, 5)),
        titles=("STOP CLOCK",),
        counter=replace(_MINUTES, center=(0, 116), radius=86),
        bezel="deep",
        rim=22,
        materials=("white plastic", "blue plastic", "satin"),
        faces=("white", "cream", "yellow"),
        marking=Marking(tick=18, longest=1.6, width=2.2, heavy=2.4, height=32),
        pointer=Pointer("taper", 4.5, 0.16, hub=14, probe=0.8),
        above=-150,
        below=-126,
        back=_boxed,
        mount="shelf",
    ),
}
