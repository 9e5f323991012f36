"""Number drums, as on an odometer or a meter. In pixels."""

from fractions import Fraction

from scenegraph import Color, Group, LinearGradient, Node, Path, Shape, Stroke
from scenes.parts.markings import Lettering
from scenes.units import Exact

_BLACK = Color.of("#000")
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
    rolled = max(0.0, float(part) * 10 - 9)
    slot = Path.rect(-width / 2, -tall / 2, width, tall)
    drums: list[Node] = []
    for power in range(count):
        digit, paper = whole // 10**power % 10, Color.of(papers[min(power, len(papers) - 1)])
        turn = rolled if (whole + 1) % 10**power == 0 else 0
        ink = lettering.inked(max("#fff", "#111", key=lambda ink: paper.contrast(Color.of(ink))))
        digits = (
            ink(str((digit + i) % 10), height, 0.85 * width)
            .translate(0, (i - turn) * 1.35 * height)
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
    return Group(Shape(frame, fill="#0c0d0f", stroke=Stroke("#8b9097", 1.5)), *drums)
