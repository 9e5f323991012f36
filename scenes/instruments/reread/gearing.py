"""Combines geared hands, and number drums, into one reading."""

from fractions import Fraction

from scenes.instruments.reread.scales import Measure
from scenes.reading.sight import Sight, Unreadable

_PLAY = Fraction(1, 15)  # of the finer hand's turn, by which a coarser one may seem to be off
_ROLLING = Fraction(9, 10)  # of the finer hand's turn, from which the last drum moves on


def geared(*hands: Measure) -> Measure:
    """From coarse to fine. Each hand tells which turn the next is on, and must agree with it."""
    total, *finer = hands
    value = total.value
    for hand in finer:
        if not hand.turn:
            raise Unreadable("the scale of a geared hand does not go all the way round")
        turns = (value - hand.value) / hand.turn
        if abs(turns - round(turns)) > _PLAY:
            raise Unreadable("two geared hands disagree")
        value = hand.value + round(turns) * hand.turn
    return Measure(value % total.turn if total.turn else value, hands[-1].division, total.turn)


def counted(drums: Sight, finer: Measure) -> Measure:
    """Drums count the whole turns of a finer hand. One that is rolling has not yet counted."""
    if not finer.turn:
        raise Unreadable("the hand that follows the drums does not go all the way round")
    turned, count = finer.value / finer.turn, 0
    rolling = turned > _ROLLING
    for power, drum in enumerate(reversed(drums.all("drum"))):
        digits = sorted(drum.all("numeral"), key=lambda digit: digit.center[1])
        if not digits or (digits[-1].number - digits[0].number) % 10 != len(digits) - 1:
            raise Unreadable(f"{drum} shows no digit, or two that are out of order")
        below = (digits[0].center[1] - drum.center[1]) / drum.box.height
        if abs(below) > 0.1 and not rolling:
            raise Unreadable(f"{drum} is rolling before its time")
        arriving = rolling and below > (-0.1 if turned > (1 + _ROLLING) / 2 else 0.1)
        digit = (int(digits[0].number) - arriving) % 10
        count += digit * 10**power
        rolling = rolling and digit == 9
    return Measure(count * finer.turn + finer.value, finer.division)
