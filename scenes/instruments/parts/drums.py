"""Number drums, as on an odometer or a meter. In pixels."""

import math
from fractions import Fraction

from scenegraph import Box, Color, Group, LinearGradient, Node, Path, Shape, Stroke
from scenes.parts.markings import Lettering
from scenes.parts.scale import Scale, Straight
from scenes.parts.units import Exact

CARRY = Fraction(9, 10)  # of a turn, from which a drum takes the next one along with it

_PITCH = 1.18  # heights from digit to digit; so near that both can be read as a drum rolls
_BLACK = Color.of("#000")
_SLOT, _LIP = Color.of("#0c0d0f"), Stroke("#8b9097", 1.5)
_CURVE = [(at, _BLACK.faded(shade)) for at, shade in ((0, 0.4), (0.2, 0), (0.8, 0), (1, 0.4))]


def register(
    value: Exact, count: int, height: float, lettering: Lettering, *papers: Color | str
) -> Group:
    """`count` drums in a window, centred on the origin, whose last drum counts ones of `value`.

    A drum rolls while the part of the value after it goes from nine tenths to one. `papers` colours
    the drums from the right; the last of them serves for the rest. Each is named `drum[power]`.
    """
    width, tall = 1.15 * height, 1.6 * height
    whole, part = divmod(Fraction(value), 1)
    rolled = max(0.0, float((part - CARRY) / (1 - CARRY)))
    slot = Path.rect(-width / 2, -tall / 2, width, tall)
    drums: list[Node] = []
    for power in range(count):
        digit, paper = whole // 10**power % 10, Color.of(papers[min(power, len(papers) - 1)])
        turn = rolled if (whole + 1) % 10**power == 0 else 0
        ink = lettering.inked(max("#fff", "#111", key=lambda ink: paper.contrast(Color.of(ink))))
        digits = (
            ink(str((digit + i) % 10), height, 0.85 * width)
            .translate(0, (i - turn) * _PITCH * height)
            .named(f"numeral[{(digit + i) % 10}]")
            for i in range(1 + bool(turn))
        )
        drum = Group(
            Shape(slot, fill=paper),
            Group(*digits, clip=slot),
            Shape(slot, fill=LinearGradient((0, -tall / 2), (0, tall / 2), _CURVE)),
        )
        drums.append(
            drum.translate(((count - 1) / 2 - power) * (width + 3)).named(f"drum[{power}]")
        )
    half = count * (width + 3) / 2 + 1.5
    frame = Path.rect(-half, -tall / 2 - 3, 2 * half, tall + 6, 3)
    return Group(Shape(frame, fill=_SLOT, stroke=_LIP), *drums)


# A turn of a graduated drum, unrolled, with what shows beyond it at each end.
GRADUATED = Scale(-2, 12, 0.1, 1, period=10)


def graduated_drum(value: Exact, height: float, lettering: Lettering, paper: Color | str) -> Group:
    """A drum that turns smoothly, with `value` (0 to 10) level with the origin.

    Its digits are `height` tall, and the ticks of `GRADUATED` run down its right edge.
    """
    pitch, x, y = 1.4 * height, 0.6 * height + 14, 1.3 * height
    first, last = math.floor(value) - 1, math.floor(value) + 2
    track = Straight(*((x, float(end - value) * pitch) for end in (first, last)))
    scale = Scale(first, last, 0.1, 1, track=track, period=10)
    slot = Path.rect(-x, -y, 2 * x, 2 * y)
    return Group(
        Shape(Path.rect(-x - 3, -y - 3, 2 * x + 6, 2 * y + 6, 3), fill=_SLOT, stroke=_LIP),
        Shape(slot, fill=paper),
        Group(
            scale.ticks(Stroke(lettering.ink, 1.8), {1: -13, 5: -18, 10: -23}),
            scale.numerals(lambda digit: lettering(digit, height, height), -x - 12),
            clip=slot,
        ),
        Shape(slot, fill=LinearGradient((0, -y), (0, y), _CURVE)),
        frame=Box(-x, -y, x, y).grown(4),
    )
