"""How each make of caliper is built. Lengths are millimetres."""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Design:
    vernier_span: int  # what the vernier's divisions cover
    numeral_every: int  # of the vernier's ticks
    jaw: Literal["tapered", "curved", "square"]
    jaw_length: float
    grip: Literal["ridges", "roller", "fine feed"]
    screwed_plate: bool  # the vernier is a separate plate
    materials: tuple[str, ...]
    small_print: str

    def divided(self, divisions: int) -> "Design":
        """The same make with a vernier of 10, 20 or 50 divisions, short or long as its own is."""
        if divisions == 10:
            return self
        span = 49 if divisions == 50 else 2 * self.vernier_span + 1
        every = divisions // 10 * (2 if span < 30 else 1)
        return replace(self, vernier_span=span, numeral_every=every)


DESIGNS = {
    "workshop": Design(
        vernier_span=9,
        numeral_every=5,
        jaw="tapered",
        jaw_length=36,
        grip="ridges",
        screwed_plate=False,
        materials=("steel", "satin", "blued steel", "outline"),
        small_print="STAINLESS HARDENED",
    ),
    "toolroom": Design(
        vernier_span=19,
        numeral_every=2,
        jaw="curved",
        jaw_length=38,
        grip="fine feed",
        screwed_plate=True,
        materials=("steel", "satin", "black oxide", "outline"),
        small_print="CALIBRATED AT 20 °C",
    ),
    "classroom": Design(
        vernier_span=9,
        numeral_every=5,
        jaw="square",
        jaw_length=32,
        grip="roller",
        screwed_plate=True,
        materials=("white plastic", "yellow plastic", "blue plastic", "brass"),
        small_print="STUDENT MODEL",
    ),
    "pocket": Design(
        vernier_span=19,
        numeral_every=5,
        jaw="tapered",
        jaw_length=30,
        grip="roller",
        screwed_plate=False,
        materials=("brass", "steel", "black oxide"),
        small_print="POCKET MODEL",
    ),
}
