"""Abacuses: the Japanese soroban, the Chinese suanpan and a school counting frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from scenegraph import Affine, Box, Color, Group, Node, Path, Shape, Stroke, next_to
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.meaning.words import plural
from scenes.parts.arrows import Arrow
from scenes.parts.backing import rectangle
from scenes.reading.evidence import Legible, Pointing
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.palettes import MATERIALS, Material
from scenes.style.theme import Theme

# The beads on a rod that are worth five, and those that are worth one.
KINDS = {"soroban": (1, 4), "suanpan": (2, 5), "school": (0, 10)}
PLAIN = " A school frame's beads are all of one colour."
_BEADS = {"soroban": (82, 50), "suanpan": (80, 46), "school": (54, 46)}  # px, across and along
_RIM, _BEAM, _CLEAR = 28, 22, 14  # px; the last lies between the beads of two rods
_PLACES = (  # from 10⁻³
    *("thousandths", "hundredths", "tenths", "units", "tens", "hundreds"),
    *(
        times + name
        for name in ("thousands", "millions", "billions", "trillions")
        for times in ("", "ten ", "hundred ")
    ),
)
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
    `size` scales all but that arrow and its word. A `plain` school frame has beads of one colour.
    """

    count: int
    kind: str = "soroban"
    rods: int = 7
    decimals: int = 0
    size: float = unseen(1)
    plain: bool = unseen(False)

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
        """The role of a rod's beads, by its power of ten. It holds "counted" and "idle"."""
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

    def notes(self) -> Notes:
        return Notes(
            evidence=[Legible(f"{self.UNITS}/word"), Pointing(self.rod(0))],
            facts={"kind": self.kind, "rods": self.rods, "number": self.number},
            render_map={"rod_bboxes_px": Each(BoxOf(self.rod()))},
            prompt_keys={"convention": self.kind},
            solution=_rod_by_rod(self),
        )

    def draw(self, theme: Theme) -> Node:
        """Laid out with upright rods and the ones from y = 0, and then turned as need be."""
        (fives, ones), (across, along) = KINDS[self.kind], _BEADS[self.kind]
        travel = along * theme.uniform("abacus.travel", *((0.9, 1.3) if fives else (3.5, 5)))
        top, bottom = -(_BEAM + fives * along + travel) * bool(fives), ones * along + travel
        pitch, turn = across + _CLEAR, _turn(self.kind)
        inside = _turned(
            Box(-across / 2 - 20, top, pitch * (self.rods - 1) + across / 2 + 20, bottom), turn
        )
        units = pitch * (self.rods - 1 - self.decimals)
        flat = theme.pick("abacus.design", ("wooden", "wooden", "diagram")) == "diagram"
        wood, colors = _wood(theme, flat), self._colors(theme, flat)
        wire = Shape(_outline(_turned(Box(-3, top, 3, bottom), turn)), fill=theme.palette.rule)
        parts = [*_frame(theme, inside, wood, flat)]
        parts += (
            wire.translate(*turn((pitch * i, 0))).named(f"wire[{i}]") for i in range(self.rods)
        )
        if fives:
            beam = Box(inside.x0, -_BEAM, inside.x1, 0)
            parts.append(Shape(_outline(beam), fill=wood.edge).named("beam"))
            parts.append(Shape(_outline(beam.grown(0, -2)), fill=wood.light))
            parts.append(Shape(Path.circle(6, (units, -_BEAM / 2)), fill=wood.ink))
        for i, (place, counted) in enumerate(self.beads.items()):
            rod = _rod(self.kind, counted, travel, colors, flat)
            parts.append(rod.translate(*turn((pitch * i, 0))).named(f"rod[{place}]"))
        body = Group(*parts, frame=inside.grown(_RIM)).scale(self.size)
        marker = _marker(theme, beside=not fives).translate(
            *body.matrix(turn((units, bottom + _RIM)))
        )
        return Group(body, marker.named("units")).named("abacus")

    def _colors(self, theme: Theme, flat: bool) -> tuple[Color, ...]:
        """Of each bead of a deck. A school frame's come in two, to be counted at a glance."""
        page = theme.palette
        paint = Color.of(theme.pick("abacus.beads", _ON_DARK if page.dark else _ON_LIGHT))
        first = page.accent.mix(page.surface, 0.22) if flat else paint
        if self.kind != "school" or self.plain:
            return (first,) * 10
        second = Color.of("#e2543c" if page.dark else "#e3a72f")
        pattern = theme.pick("abacus.pattern", ("aaaaabbbbb", "aaaabbaaaa"))
        return tuple(first if letter == "a" else second for letter in pattern)


@dataclass(frozen=True)
class Placard:
    """A number on a plate whose size does not depend on it."""

    number: str

    NUMBER: ClassVar = "**/placard/number"

    def notes(self) -> Notes:
        render_map = {"number_bbox_px": BoxOf(self.NUMBER)}
        return Notes(evidence=[Legible(self.NUMBER)], render_map=render_map)

    def draw(self, theme: Theme) -> Node:
        page, box = theme.palette, Box(-210, -42, 210, 42)
        plate = Shape(_outline(box, 12), fill=page.tint, stroke=Stroke(page.ink, theme.line_width))
        text = theme.text(self.number, 38, bold=True).shrunk_to_fit(390, 80)
        return Group(plate, text.named("number"), frame=box).named("placard")


class Level(NamedTuple):
    digits: tuple[int, int]  # the least and the most
    decimals: bool = False
    plain: bool = False

    def __str__(self) -> str:
        digits = " or ".join(map(str, dict.fromkeys(self.digits)))
        after = ", with one to three after the point" if self.decimals else ""
        return f"A number of {digits} digits{after}.{PLAIN if self.plain else ''}"


def set_beads(rng: Draw, level: Level) -> Abacus:
    """A twin differs on one rod."""
    kind, length = rng.pinned("kind", rng.choice([*KINDS])), rng.integer(*level.digits)
    count = rng.pinned("value", rng.integer(10 ** (length - 1), 10**length - 1))
    decimals = rng.integer(1, 3) if level.decimals and "value" not in rng.pins else 0
    length = len(str(count))
    place = 10 ** rng.below(length)
    digit = count // place % 10
    count += place * (rng.vary(digit, range(10 * place > count, 10)) - digit)
    rods = max(9 if length > 5 else 7, length // 2 * 2 + 1)  # an odd number, as on real ones
    return Abacus(count, kind, rods, decimals, size=min(1, 13 / rods), plain=level.plain)


def rod_words(abacus: Abacus, place: int) -> str:
    """As in "tens rod has 2 lower beads at the beam", with their worth if one is a five."""
    name, (fives, ones) = _PLACES[place + 3], abacus.beads[place]
    if abacus.kind == "school":
        return f"{name} wire has {plural(ones, 'bead') if ones else 'no beads'} at the left"
    lower = plural(ones, "lower bead") if ones else "no beads"
    if not fives:
        return f"{name} rod has {lower} at the beam"
    beads, worth = (f" and {lower}", f"5 + {ones} = {5 + ones}") if ones else ("", "5")
    return f"{name} rod has an upper bead{beads} at the beam ({worth})"


def _rod_by_rod(abacus: Abacus) -> Iterator[Step]:
    rod = "wire" if abacus.kind == "school" else "rod"
    yield Step(f"The arrow marks the units {rod}.", abacus.UNITS)
    for place in [*abacus.beads][-len(str(abacus.count)) :]:
        yield Step(f"The {rod_words(abacus, place)}.", abacus.rod(place))


def read_abacus(sight: Sight) -> Abacus:
    """Beads count where they are pushed to the beam; or with no beam, to the left."""
    wires, beam = [wire.box for wire in sight.all("wire")], sight.all("beam")
    marks = (mark for rod in sight.all("rod") for mark in rod.marks)
    outlined = (mark for mark in marks if mark.stroke not in (None, mark.fill))
    sides = (zip(*outline, strict=True) for mark in outlined for outline in mark.outlines)
    beads = [Box(min(xs), min(ys), max(xs), max(ys)) for xs, ys in sides]
    count, decks = 0, set()
    for wire in wires:
        threaded = [bead for bead in beads if bead.intersection(wire)]
        if beam:
            _, top, _, bottom = beam[0].box
            fives = [(top - bead.y1, bead.height) for bead in threaded if bead.y1 < bottom]
            ones = [(bead.y0 - bottom, bead.height) for bead in threaded if bead.y1 >= bottom]
        else:
            fives, ones = [], [(bead.x0 - wire.x0, bead.width) for bead in threaded]
        count = 10 * count + 5 * _pushed(fives) + _pushed(ones)
        decks.add((len(fives), len(ones)))
    known = {(1, 4): "soroban", (2, 5): "suanpan", (0, 10): "school"}
    kind = known.get(only(decks, "number of beads to a rod"), "one with those beads")
    units, across = sight.one("units"), 0 if beam else 1
    if units.text != "units":
        raise Unreadable(f"the arrow is marked {units.text!r}")
    arrow = units.without("word").center[across]
    pointed = (i for i, wire in enumerate(wires[::-1]) if abs(wire.center[across] - arrow) < 3)
    return Abacus(count, kind, len(wires), only(pointed, "rod at the arrow"))


def _pushed(beads: Sequence[tuple[float, float]]) -> int:
    """How many lie against a stop, given each one's distance from it and its thickness."""
    gaps, reach = [], 0.0
    for place, (distance, thickness) in enumerate(sorted(beads)):
        if abs(distance - reach) > thickness / 4:
            gaps.append(place)
        reach = distance + thickness
    if len(gaps) > 1:
        raise Unreadable("a bead is pushed to neither end of its rod")
    return gaps[0] if gaps else len(beads)


_outline = lru_cache(maxsize=256)(rectangle)


def _turn(kind: str) -> Affine:
    """A school frame's wires are level, and its beads count at the left."""
    return Affine(0, 1, 1, 0) if kind == "school" else Affine()


def _turned(box: Box, turn: Affine) -> Box:
    return Box(*turn((box.x0, box.y0)), *turn((box.x1, box.y1)))


def _wood(theme: Theme, flat: bool) -> Material:
    page = theme.palette
    if flat:
        return Material(page.tint, page.tint, page.rule, page.ink, page.ink)
    return _FRAMES[theme.pick("abacus.frame", [*_FRAMES][: 2 if page.dark else 3])]


def _frame(theme: Theme, inside: Box, wood: Material, flat: bool) -> Iterator[Node]:
    """From the outside in: an edge, the rail with any bevels, an edge, and the opening."""
    corner = theme.pick("abacus.corner", (3, 10, 18))
    bevels = () if flat else ((_RIM - 5, wood.light), (_RIM - 8, wood.base), (6, wood.shade))
    rails = ((_RIM, wood.edge), (_RIM - 2, wood.base), *bevels, (2, wood.edge))
    for reach, tone in (*rails, (0, theme.palette.surface)):
        yield Shape(_outline(inside.grown(reach), max(0, corner + reach - _RIM)), fill=tone)


def _rod(
    kind: str, counts: tuple[int, int], travel: float, colors: tuple[Color, ...], flat: bool
) -> Node:
    """The anchor "probe" lies on the first bead that is worth one."""
    (fives, ones), (across, along), turn = KINDS[kind], _BEADS[kind], _turn(kind)

    def stack(start: int, stop: int, y: float) -> Node:
        return _stack(kind, colors[start:stop], flat).translate(*turn((0, y)))

    up, down = counts
    counted = Group(stack(0, up, -_BEAM - up * along), stack(0, down, 0)).named("counted")
    idle = (
        stack(up, fives, -_BEAM - travel - fives * along),
        stack(down, ones, down * along + travel),
    )
    probe = turn((across / 4, 0.6 * along + travel * (not down)))
    return Group(Group(*idle).named("idle"), counted).anchored(probe=probe)


@lru_cache(maxsize=512)
def _stack(kind: str, colors: tuple[Color, ...], flat: bool) -> Group:
    """Beads that touch, from the origin along a rod. Those of one colour are one shape."""
    shapes = []
    for color in dict.fromkeys(colors):
        bodies, gleams = _beads(kind, tuple(i for i, bead in enumerate(colors) if bead == color))
        edge = Stroke(color.mix("#000", 0.7), 2.2, join="round")  # the quickest to measure
        shapes.append(Shape(bodies, fill=color, stroke=edge))
        shapes += [] if flat else [Shape(gleams, fill=color.mix("#fff", 0.26))]
    return Group(*shapes)


@lru_cache(maxsize=40)
def _beads(kind: str, places: tuple[int, ...]) -> tuple[Path, Path]:
    """Their bodies and gleams. A soroban's are double cones, and the others are rounded."""
    (across, along), turn = _BEADS[kind], _turn(kind)
    x, y = across / 2, along / 2 - 1
    if kind == "soroban":
        cone = [(-x, 0), (-10, -y), (10, -y), (x, 0), (10, y), (-10, y)]
        paths = Path.polygon(cone), Path.polygon((0.93 * u, 0.93 * v) for u, v in cone[:4])
    else:
        paths = _outline(Box(-x, -y, x, y), y), Path.ellipse(0.4 * x, y / 4, (-x / 5, -y / 2))
    moves = [Affine(f=along * (place + 0.5)).then(turn) for place in places]
    bodies, gleams = (
        Path(Path.joined(map(p.transformed, moves)).contours, _solid=True) for p in paths
    )
    return bodies, gleams


def _marker(theme: Theme, *, beside: bool) -> Group:
    """An arrow to the origin, from below or from the right, with the word "units" at its tail."""
    arrow = Arrow(theme.palette.ink, 3).straight(
        (30, 0) if beside else (0, 28), (5 * beside, 5 * (not beside))
    )
    word = next_to(
        theme.text("units", 19 if theme.compact else 15), arrow, "right" if beside else "bottom", 7
    )
    return Group(arrow, word.named("word"))
