"""Abacuses: the Japanese soroban, the Chinese suanpan and a school counting frame."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, next_to
from scenes.palettes import MATERIALS, Material
from scenes.parts.arrows import Arrow
from scenes.parts.cases import part
from scenes.theme import Theme

# The beads on a rod that are worth five, and those that are worth one.
KINDS = {"soroban": (1, 4), "suanpan": (2, 5), "school": (0, 10)}
_BEADS = {"soroban": (82, 50), "suanpan": (80, 46), "school": (54, 46)}  # px, across and along
_RIM, _BEAM, _CLEAR = 28, 22, 14  # px; the last lies between the beads of two rods
_ON_LIGHT = ("#8a4420", "#b3261e", "#23508f", "#2f2b2a", "#1f6b45")
_ON_DARK = ("#e9b872", "#ff9d8a", "#9ccbff", "#f3ecdc", "#9bdcaa")
_FRAMES = {
    "pine": MATERIALS["wood"],
    "walnut": Material(*map(Color.of, ("#a06c44", "#7d4e2d", "#5c371e", "#2c180a", "#ffffff"))),
    "lacquer": Material(*map(Color.of, ("#565a61", "#3a3d43", "#222428", "#0b0c0e", "#ffffff"))),
}


@dataclass(frozen=True)
class Abacus:
    """One of `KINDS`, whose rods hold the digits of `count`.

    The last `decimals` rods come after the units rod, which an arrow points out.
    `size` scales all but that arrow and its word.
    """

    count: int
    kind: str = "soroban"
    rods: int = 7
    decimals: int = 0
    size: float = 1

    UNITS: ClassVar = "**/abacus/units"

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"an abacus is one of {', '.join(KINDS)}, not {self.kind!r}")
        if not 0 <= self.decimals < self.rods:
            raise ValueError(f"{self.rods} rods cannot hold units and {self.decimals} decimals")
        if not (isinstance(self.count, int) and 0 <= self.count < 10**self.rods):
            raise ValueError(f"{self.rods} rods hold 0 to {10**self.rods - 1}, not {self.count}")
        if self.size <= 0:
            raise ValueError(f"an abacus needs a positive size, not {self.size}")

    def __str__(self) -> str:
        return f"an abacus at {self.number}"

    @staticmethod
    def rod(place: int | str = "*") -> str:
        """The role of a rod's beads, by its power of ten. Those that count are its "counted"."""
        return f"**/abacus/rod[{place}]"

    @property
    def number(self) -> str:
        whole, rest = divmod(self.count, 10**self.decimals)
        return f"{whole}.{rest:0{self.decimals}d}" if self.decimals else str(whole)

    @property
    def beads(self) -> dict[int, tuple[int, int]]:
        """The fives and the ones that count on each rod, from the highest power of ten."""
        worth = 5 if KINDS[self.kind][0] else 10
        digits = enumerate(f"{self.count:0{self.rods}d}", 1)
        return {self.rods - self.decimals - i: divmod(int(digit), worth) for i, digit in digits}

    def draw(self, theme: Theme) -> Node:
        """Laid out with upright rods, and with the ones starting at y = 0."""
        (fives, ones), (across, along) = KINDS[self.kind], _BEADS[self.kind]
        travel = along * theme.uniform("abacus.travel", *((0.9, 1.3) if fives else (3.5, 5)))
        top, bottom = -(_BEAM + fives * along + travel) * bool(fives), ones * along + travel
        pitch = across + _CLEAR
        inside = Box(-_CLEAR - pitch / 2, top, _CLEAR + pitch * (self.rods - 0.5), bottom)
        units = pitch * (self.rods - 1 - self.decimals)
        flat = theme.pick("abacus.design", ("wooden", "wooden", "diagram")) == "diagram"
        looks = self._bead_looks(theme, flat)
        rods = (
            Group(*self._rod(*counted, looks, travel)).translate(pitch * i).named(f"rod[{place}]")
            for i, (place, counted) in enumerate(self.beads.items())
        )
        wires = (Path.line((pitch * i, top), (pitch * i, bottom)) for i in range(self.rods))
        body = Group(
            Shape(_outline(inside.grown(2)), fill=theme.palette.surface),
            Shape(Path.joined(wires), stroke=Stroke(theme.palette.rule, 7 if fives else 5)),
            *self._frame(theme, inside, units, flat),
            *rods,
            frame=inside.grown(_RIM),
        ).anchored(units=(units, bottom + _RIM))
        if not fives:  # its wires are level, and its beads count at the left
            body = body.rotate(-90).scale(1, -1)
        body = body.scale(self.size)
        marker = _marker(theme, beside=not fives).translate(*body.anchor("units"))
        return Group(body, marker.named("units")).named("abacus")

    def _rod(self, fives: int, ones: int, looks: list[Node], travel: float) -> Iterator[Node]:
        along, counted, idle = _BEADS[self.kind][1], list[Node](), list[Node]()
        decks = (("five", fives, -1, -_BEAM), ("one", ones, 1, 0))
        for (name, count, way, start), beads in zip(decks, KINDS[self.kind], strict=True):
            for i in range(beads):
                y = start + way * (along * (i + 0.5) + travel * (i >= count))
                bead = looks[i].translate(0, y).named(f"{name}[{i}]")
                (counted if i < count else idle).append(bead)
        yield from idle
        if counted:
            yield Group(*counted).named("counted")

    def _bead_looks(self, theme: Theme, flat: bool) -> list[Node]:
        """Each bead of a deck. A school frame's come in two colours, to be counted at a glance."""
        page = theme.palette
        color = Color.of(
            (_ON_DARK if page.dark else _ON_LIGHT)[theme.pick("abacus.beads", range(5))]
        )
        first = _bead(self.kind, page.accent.mix(page.surface, 0.22) if flat else color, flat)
        if self.kind != "school":
            return [first] * 5
        second = _bead(self.kind, Color.of("#d8452f" if page.dark else "#f4d98b"), flat)
        others = (
            (4, 5) if theme.pick("abacus.colors", ("fives", "pair")) == "pair" else range(5, 10)
        )
        return [second if i in others else first for i in range(10)]

    def _frame(self, theme: Theme, inside: Box, units: float, flat: bool) -> Iterator[Node]:
        page = theme.palette
        wood = _FRAMES[theme.pick("abacus.frame", [*_FRAMES][: 2 if page.dark else 3])]
        if flat:
            wood = Material(page.tint, page.tint, page.rule, page.ink, page.ink)
        corner = theme.pick("abacus.corner", (3, 10, 18))
        if self.kind != "school":
            yield part(Path.rect(inside.x0, -_BEAM, inside.width, _BEAM), wood, wood.light)
            yield Shape(Path.circle(6, (units, -_BEAM / 2)), fill=wood.ink)
        ring = _outline(inside.grown(_RIM - 1), corner) + _outline(inside)
        yield Shape(ring, fill=wood.base, stroke=Stroke(wood.edge, 2), fill_rule="evenodd")
        if not flat:
            yield Shape(_outline(inside.grown(_RIM - 7), corner / 2), stroke=Stroke(wood.light, 3))
            yield Shape(_outline(inside.grown(3)), stroke=Stroke(wood.shade, 4))


@dataclass(frozen=True)
class Placard:
    """A number on a plate whose size does not depend on it."""

    number: str

    NUMBER: ClassVar = "**/placard/number"

    def draw(self, theme: Theme) -> Node:
        page, box = theme.palette, Box(-210, -42, 210, 42)
        plate = Shape(_outline(box, 12), fill=page.tint, stroke=Stroke(page.ink, theme.line_width))
        text = theme.text(self.number, 38, bold=True).shrunk_to_fit(390, 80)
        return Group(plate, text.named("number"), frame=box).named("placard")


def _outline(box: Box, corner: float = 0) -> Path:
    return Path.rect(box.x0, box.y0, box.width, box.height, corner)


@lru_cache(maxsize=64)
def _bead(kind: str, color: Color, flat: bool) -> Node:
    """A soroban's bead is a double cone, and the others are rounded."""
    x, y = _BEADS[kind][0] / 2, _BEADS[kind][1] / 2 - 0.9
    if kind == "soroban":
        half = [(-x, 0), (-10, -y), (10, -y), (x, 0)]
        outline = Path.polygon([*half, (10, y), (-10, y)])
        light = Path.polygon([(0.93 * u, 0.93 * v) for u, v in half])
    else:
        outline = Path.rect(-x, -y, 2 * x, 2 * y, y)
        light = Path.ellipse(0.4 * x, 0.22 * y, (-0.2 * x, -0.5 * y))
    edge = Stroke(color.mix("#000", 0.62), 1.6, join="round")
    gleam = [] if flat else [Shape(light, fill=color.mix("#fff", 0.26))]
    return Group(Shape(outline, fill=color, stroke=edge), *gleam).anchored(probe=(x / 2, y / 4))


def _marker(theme: Theme, *, beside: bool) -> Group:
    """An arrow to the origin, from below or from the right, with the word "units" at its tail."""
    arrow = Arrow(theme.palette.ink, 3).straight(
        (30, 0) if beside else (0, 28), (5 * beside, 5 * (not beside))
    )
    word = next_to(theme.text("units", 15), arrow, "right" if beside else "bottom", 5 * beside)
    return Group(arrow, word.named("word"))
