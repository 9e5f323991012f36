"""Labelled lines, angles or shapes of nearly one size, plain or in surroundings that mislead."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.notes import Notes
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import Near, unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

CELL = 300  # px, the side of the square that each specimen keeps within
_FIN = 26  # px
_SHEER = 0.99  # so that a figure counts as whole under its label
# The least and greatest sizes. An angle's is in degrees. A shape's is the diameter of a disc of
# its area, so that like a line's it is in pixels.
RANGES = {"line": (100, 222), "angle": (28, 118), "shape": (62, 184), "disc": (40, 108)}


def specimen_role(label: str) -> str:
    return f"**/specimen[{label}]/body"


class Level(NamedTuple):
    figures: int
    step: float  # between one size and the next, as a share of their range
    tilt: int  # degrees by which a specimen may be turned either way
    misleading: bool  # whether arms and shapes differ, so as to suggest other sizes

    def __str__(self) -> str:
        turned = f"turned up to {self.tilt}°" if self.tilt else "upright"
        return f"{self.figures} figures, {turned}, {self.step:.0%} of their range apart."


@dataclass(frozen=True)
class Specimen:
    size: float
    turn: float = unseen(0)
    bias: float = unseen(0)  # from -1 to 1: how it is made to look smaller or larger
    drift: Point = unseen((0, 0))  # from -1 to 1, as shares of the room to spare in its cell


@dataclass(frozen=True)
class Sizes:
    kind: str  # one of RANGES
    specimens: dict[str, Specimen]
    finned: bool = unseen(False)

    def ascending(self) -> list[str]:
        return sorted(self.specimens, key=lambda label: self.specimens[label].size)

    def measured(self, label: str) -> str:
        size = self.specimens[label].size
        if self.kind == "angle":
            return f"{size:.0f}°"
        least = min(specimen.size for specimen in self.specimens.values())
        return f"{(size / least) ** (2 if self.kind == 'shape' else 1):.2f}"

    def notes(self) -> Notes:
        sizes = {label: round(specimen.size, 2) for label, specimen in self.specimens.items()}
        biases = {label: round(specimen.bias, 2) for label, specimen in self.specimens.items()}
        facts = {"kind": self.kind, "sizes": sizes, "biases": biases}
        return Notes(evidence=[Legible("**/specimen[*]/label")], facts=facts)

    def draw(self, theme: Theme) -> Node:
        count, page = len(self.specimens), theme.palette
        columns = 2 if count == 4 else 3 if count < 10 else 4
        frame = Box(0, 0, CELL * columns, CELL * math.ceil(count / columns))
        design = theme.pick("sizes.design", ("sheet", "cards", "ruled"))
        inset, corner = (4, 12) if design == "cards" else (0, 0)
        card = Path.rect(inset, inset, CELL - 2 * inset, CELL - 2 * inset, corner)
        ground = Shape(Path.rect(0, 0, *frame[2:]), fill=page.surface)
        parts: list[Node] = [] if design == "cards" else [ground]
        for index, label in enumerate(self.specimens):
            row, column = divmod(index, columns)
            lacking = max(0, (row + 1) * columns - count)  # a short last row is centred
            place = CELL * (column + lacking / 2), CELL * row
            if design != "sheet":
                parts.append(
                    Shape(card, fill=page.surface, stroke=Stroke(page.rule, 1)).translate(*place)
                )
            parts.append(self._specimen(theme, label).translate(*place).named(f"specimen[{label}]"))
        return Group(*parts, frame=frame)

    def _parts(self, specimen: Specimen) -> list[Path]:
        """The thing to be measured, and then its surroundings."""
        if self.kind == "line":
            shaft = Path.line(
                polar(-specimen.size / 2, specimen.turn), polar(specimen.size / 2, specimen.turn)
            )
            return [shaft, _fins(specimen)] if self.finned else [shaft]
        return {"angle": _angle, "shape": _shape, "disc": _ringed}[self.kind](specimen)

    def _specimen(self, theme: Theme, label: str) -> Node:
        specimen, page = self.specimens[label], theme.palette
        body, *surroundings = paths = self._parts(specimen)
        solid = self.kind in ("shape", "disc")
        pen = Stroke(page.ink, 2.4, join="round")
        parts: list[Node] = [
            Shape(path, fill=page.rule) if solid else Shape(path, stroke=Stroke(page.ink, 2))
            for path in surroundings
        ]
        parts.append(Shape(body, fill=page.tint if solid else None, stroke=pen).named("body"))
        box = Path.joined(paths).bounds()
        assert box
        spare = (max(0, (CELL - side) / 2 - 42) for side in (box.width, box.height))
        x, y = (
            CELL / 2 - c + d * s for c, d, s in zip(box.center, specimen.drift, spare, strict=True)
        )
        name = theme.text(label, 15, bold=True, fill=page.ink.faded(_SHEER)).named("label")
        if not solid:
            labeller = Labeller(Box(-x, -y, CELL - x, CELL - y).grown(-9))
            for line in Path.joined(paths).flattened(2):
                labeller.avoid_line(line)
            name = labeller.place(
                name, (0, 0), 11, specimen.turn - 90 if self.kind == "line" else specimen.turn + 90
            )
        return Group(Group(*parts, name).translate(x, y))


def _fins(specimen: Specimen) -> Path:
    """Müller-Lyer's: they splay outwards where the bias is positive."""
    splay = math.copysign(52, specimen.bias) + 8 * specimen.bias
    fins: list[Path] = []
    for heading in (specimen.turn, specimen.turn + 180):
        x, y = polar(specimen.size / 2, heading)
        one, other = (polar(_FIN, heading + side * (90 - splay)) for side in (-1, 1))
        fins += (Path.line((x, y), (x + dx, y + dy)) for dx, dy in (one, other))
    return Path.joined(fins)


def _angle(specimen: Specimen) -> list[Path]:
    """Long arms and a wide arc make an angle look larger."""
    start, arm = specimen.turn - 90 - specimen.size / 2, 138 + 32 * specimen.bias
    ends = polar(arm, start), polar(arm * (1 - 0.3 * abs(specimen.bias)), start + specimen.size)
    return [
        Path.polyline([ends[0], (0, 0), ends[1]]),
        Path.arc(40 + 16 * specimen.bias, start, specimen.size),
    ]


def _shape(specimen: Specimen) -> list[Path]:
    """A disc, or a rectangle, which looks larger the longer it is."""
    if specimen.bias < -0.4:
        return [Path.circle(specimen.size / 2)]
    half, stretch = specimen.size * math.sqrt(math.pi) / 4, 1 + 0.42 * max(0, specimen.bias)
    corners = (complex(x * stretch, y / stretch) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    turned = (corner * cmath.rect(half, math.radians(specimen.turn)) for corner in corners)
    return [Path.polygon((corner.real, corner.imag) for corner in turned)]


def _ringed(specimen: Specimen) -> list[Path]:
    """Ebbinghaus's: a disc looks larger among small ones."""
    radius = 22 - 14 * specimen.bias
    orbit = specimen.size / 2 + radius + 12 - 3 * specimen.bias
    count = min(12, int(math.pi / math.asin((radius + 4) / orbit)))
    ring = (
        Path.circle(radius, polar(orbit, specimen.turn + 360 * i / count)) for i in range(count)
    )
    return [Path.circle(specimen.size / 2), Path.joined(ring)]


def graded(rng: Rng, kind: str, level: Level, count: int) -> list[float]:
    """Evenly spaced sizes, from the least."""
    (low, high), first = RANGES[kind], rng.uniform(0, 1 - level.step * (count - 1))
    return [round(low + (high - low) * (first + level.step * i), 1) for i in range(count)]


def posed(rng: Rng, level: Level, *, misleading: bool) -> list[Specimen]:
    """Specimens of no size yet, so that nothing else about them can tell their sizes."""
    biases = rng.shuffled(2 * i / (level.figures - 1) - 1 for i in range(level.figures))
    return [
        Specimen(
            0,
            rng.uniform(-level.tilt, level.tilt),
            bias if misleading else 0,
            (rng.uniform(-1, 1), rng.uniform(-1, 1)),
        )
        for bias in biases
    ]


def read_sizes(sight: Sight) -> Sizes:
    """Measures each painted figure: between its ends, at its bend, or by what it encloses."""
    kinds, specimens = set(), {}
    for specimen in sight.all("specimen"):
        line = only(specimen.one("body").outlines, "line in a figure")
        if len(line) == 2:
            kind, size = "line", math.dist(*line)
        elif len(line) == 3:
            one, vertex, other = (complex(*point) for point in line)
            kind, size = "angle", abs(math.degrees(cmath.phase((one - vertex) / (other - vertex))))
        else:
            kind = "disc" if len(specimen.marks) > 1 else "shape"
            size = 2 * math.sqrt(shapely.Polygon(line).area / math.pi)
        if specimen.text in specimens:
            raise Unreadable(f"two figures are labelled {specimen.text}")
        kinds.add(kind)
        specimens[specimen.text] = Specimen(Near(size, 0.2))
    return Sizes(only(kinds, "kind of figure"), specimens)
