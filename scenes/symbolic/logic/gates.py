"""Logic gates and their symbols. Lengths are in grid units, half the distance between inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from scenegraph import Affine, Group, Node, Path, Shape
from scenes.parts.wires import wire_pen
from scenes.style.theme import Theme
from scenes.symbolic.logic.expression import OPERATORS

Source = str | int  # an input's name, or a gate's index
# Each kind's operator, and whether it negates the result.
KINDS = {
    "AND": ("&", False),
    "OR": ("|", False),
    "XOR": ("^", False),
    "NAND": ("&", True),
    "NOR": ("|", True),
    "XNOR": ("^", True),
    "NOT": ("&", True),
}
LENGTH = 5.5  # from the back of the longest symbol to the far side of its bubble

_BUBBLE = 0.34
_NOSE = LENGTH - 2 * _BUBBLE
_SHIELD = f"M0.5 -2H1.6Q3.8 -2 {_NOSE} 0Q3.8 2 1.6 2H0.5Q1.7 0 0.5 -2Z"
_SHAPES = {
    "&": f"M0.5 -2H{_NOSE - 2}a2 2 0 0 1 0 4H0.5Z",
    "|": _SHIELD,
    "^": _SHIELD,
    "NOT": f"M{_NOSE - 2.5} -1.35L{_NOSE} 0L{_NOSE - 2.5} 1.35Z",
}
_SIGNS = {"&": "&", "|": "≥1", "^": "=1", "NOT": "1"}  # of IEC 60617
KEY = "& is AND,   ≥1 is OR,   =1 is XOR,   1 passes its input on,   and a ring negates"


def sign_text(theme: Theme, words: str, height: float) -> Node:
    """In a font whose 1 is no l, and stands clear of the sign before it."""
    return theme.text(words, height, font=theme.pick("gate.font", ("DejaVu Sans", "Inter")))


@dataclass(frozen=True)
class Gate:
    """One of `KINDS`, and what feeds its inputs, from the top."""

    kind: str
    sources: tuple[Source, ...]

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"a gate is one of {', '.join(KINDS)}, not {self.kind!r}")
        counts = {"NOT": (1,), "XOR": (2,), "XNOR": (2,)}.get(self.kind, (2, 3))
        if len(self.sources) not in counts:
            allowed = " or ".join(map(str, counts))
            raise ValueError(f"{self.kind} takes {allowed} of its sources, not {self.sources}")

    def output(self, bits: Sequence[int]) -> int:
        symbol, negated = KINDS[self.kind]
        return reduce(OPERATORS[symbol], bits) ^ negated

    def pins(self) -> range:
        """How far each input lies below the output."""
        return range(1 - len(self.sources), len(self.sources), 2)

    def ends(self, boxed: bool) -> tuple[list[float], float]:
        """Where each input's wire meets the symbol, and where the output's leaves it."""
        symbol, negated = KINDS[self.kind]
        backs = [_NOSE - (2.5 if self.kind == "NOT" else 3.2)] * len(self.sources)
        if not boxed and self.kind != "NOT":
            bow = 0.6 * (symbol != "&")
            curve = (bow * (1 - (pin / len(self.sources)) ** 2) for pin in self.pins())
            backs = [x + 0.5 * (symbol != "^") for x in curve]
        return backs, LENGTH if negated else _NOSE

    def draw(self, theme: Theme, unit: float, boxed: bool) -> Node:
        """Its symbol: an IEC box, or else a distinctive shape. The output is on the x axis."""
        symbol, negated = KINDS[self.kind]
        shape, half = "NOT" if self.kind == "NOT" else symbol, max(1.35, len(self.sources))
        pen = wire_pen(theme)
        fill = getattr(theme.palette, theme.pick("gate.fill", ("surface", "tint")))
        stretch = Affine(unit, 0, 0, unit * max(1, half / 2), 0, 0)
        parts: list[Node]
        if boxed:
            back = self.ends(boxed)[0][0]
            body = Path.rect(back * unit, -half * unit, (_NOSE - back) * unit, 2 * half * unit)
            sign = sign_text(theme, _SIGNS[shape], max(14, 0.9 * unit))
            at = (back + _NOSE) / 2 * unit, min(0, 1.3 - half) * unit
            parts = [Shape(body, fill=fill, stroke=pen), sign.translate(*at).named("sign")]
        else:
            body = Path.from_svg(_SHAPES[shape]).transformed(stretch)
            parts = [Shape(body, fill=fill, stroke=pen)]
            if symbol == "^":
                arc = Path.from_svg("M0 -2Q1.2 0 0 2").transformed(stretch)
                parts.append(Shape(arc, stroke=pen))
        if negated:
            bubble = Shape(Path.circle(_BUBBLE * unit), fill=theme.palette.surface, stroke=pen)
            parts.append(bubble.translate((_NOSE + _BUBBLE) * unit, 0))
        return Group(*parts)
