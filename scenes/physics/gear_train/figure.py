"""The drawing of a gear train."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from scenegraph import Box, Color, Group, Node, Path, Point, Shape, Stroke, polar
from scenes.meaning.notes import Notes
from scenes.parts.arrows import HEADS, Arrow
from scenes.parts.backing import backing
from scenes.physics.gear_train.layout import Wheel, beyond, extent, heading, misfit
from scenes.physics.gear_train.mechanism import Drive, Mechanism
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import CenterOf, Each
from scenes.style.theme import Theme

_LEAST_MODULE = 9  # px
_PRESSURE = math.radians(20)
_BACKLASH = 0.1
# Paints for neighbouring planes, which differ in grey too. All are pale enough for a dark outline.
_PAIRS = ("#d3d8de #d8966a", "#dddbd6 #62b379", "#ecd38a #74a3de")


@dataclass(frozen=True)
class GearTrain:
    """The first wheel drives. `letters` has one for each shaft, in the order of the wheels."""

    wheels: tuple[Wheel, ...]
    letters: str
    clockwise: bool = True
    rpm: int | None = None  # printed by the driver's arrow
    sized: bool = False  # whether sizes are printed

    ARROW = "**/gears/arrow"
    WRITING = ("**/gears/*/hub[*]/letter", "**/gears/*/size", "**/gears/speed")

    def __post_init__(self) -> None:
        if len(self.wheels) < 2 or not all(12 <= wheel.size <= 60 for wheel in self.wheels):
            raise ValueError("a train has two or more wheels, with sizes from 12 to 60")
        for i in range(1, len(self.wheels)):
            if fault := misfit(self.wheels[: i + 1]):
                raise ValueError(f"wheel {i} {fault}")
        if not len(self.letters) == len(set(self.letters)) == len(self.shafts):
            raise ValueError(f"{len(self.shafts)} shafts need a letter each, not {self.letters!r}")

    @staticmethod
    def wheel(index: int | str = "*") -> str:
        return f"**/gears/wheel[{index}]"

    @staticmethod
    def hub(letter: str = "*") -> str:
        return f"**/gears/*/hub[{letter}]"

    @property
    def shafts(self) -> dict[Point, str]:
        """The letter at each centre."""
        centers = dict.fromkeys(wheel.center for wheel in self.wheels)
        return {center: self.letters[i : i + 1] for i, center in enumerate(centers)}

    def turns(self) -> dict[str, Fraction]:
        """How often each shaft turns clockwise while the driver turns once."""
        return self.mechanism().turns()

    def mechanism(self) -> Mechanism:
        drives, shafts = {}, self.shafts
        for i, wheel in enumerate(self.wheels[1:], 1):
            if wheel.link != "shaft":
                source = self.wheels[wheel.source]
                sizes, roles = (source.size, wheel.size), (self.wheel(wheel.source), self.wheel(i))
                drives[shafts[wheel.center]] = Drive(
                    shafts[source.center], wheel.link, sizes, roles
                )
        return Mechanism(self.letters[0], self.clockwise, self.rpm, self.sized, drives)

    def notes(self) -> Notes:
        """The prompt explains only the links that are there."""
        pairs = [(w, self.wheels[w.source]) for w in self.wheels if w.link == "shaft"]
        links = {
            "compound": any(not (one.pulley or two.pulley) for one, two in pairs),
            "belt": any(wheel.pulley for wheel in self.wheels),
        }
        return Notes(
            evidence=(Legible(self.WRITING), Shown(self.ARROW)),
            facts={**vars(self), "wheels": [wheel._asdict() for wheel in self.wheels]},
            render_map={"shaft_points_px": Each(CenterOf(self.hub()))},
            prompt_keys={link: "default" for link, there in links.items() if there},
        )

    def draw(self, theme: Theme) -> Node:
        page, box, shafts = theme.palette, extent(self.wheels), self.shafts
        fitted = min(960 / box.width, 640 / box.height, 17)
        module = max(_LEAST_MODULE, math.floor(fitted))
        drafted = theme.pick("gears.design", ("painted", "painted", "drafted")) == "drafted"
        fills, pen = _paints(theme, drafted=drafted), Stroke(page.ink, 1.8, join="round")
        phases, planes = self._phases(theme.uniform("gears.phase", 0, 8)), self._planes()
        hub = Shape(Path.circle(16), fill=page.surface, stroke=Stroke(page.ink, 1.6))
        nodes: list[Node] = []
        for i in sorted(range(len(self.wheels)), key=planes.__getitem__):
            wheel, fill = self.wheels[i], fills[2 if self.wheels[i].pulley else planes[i] % 2]
            nodes += self._belts(theme, i, module)
            front = [w for w in self.wheels if w.center == wheel.center and w.size < wheel.size]
            parts = [_body(wheel, module, fill, pen, drafted=drafted).rotate(phases[i])]
            if self.sized:
                words = f"Ø{wheel.size}" if wheel.pulley else str(wheel.size)
                text = theme.text(words, module + 5).named("size")
                parts.append(text.translate(*self._size_place(wheel, front, module)))
            if not front:
                height = 17 if theme.compact else 15
                letter = theme.text(shafts[wheel.center], height, bold=True).named("letter")
                parts.append(Group(hub, letter).named(f"hub[{shafts[wheel.center]}]"))
            x, y = (module * along for along in wheel.center)
            nodes.append(Group(*parts).translate(x, y).named(f"wheel[{i}]"))
        frame = self._frame(module).grown(10 if theme.compact else 26)
        drive = self._drive(theme, module)
        return Group(backing(theme, frame), *nodes, *drive, frame=frame).named("gears")

    def _frame(self, module: int) -> Box:
        """Room for the wheels, and for any arrow and speed that the driver may be given."""
        discs = [(wheel.center, wheel.reach * module) for wheel in self.wheels]
        discs += [(self.wheels[0].center, discs[0][1] + 22)]
        discs += [(self._speed_place(module), 40)] * (self.rpm is not None)
        boxes = (
            Box(x * module, y * module, x * module, y * module).grown(r) for (x, y), r in discs
        )
        return Box.union(boxes) or Box(0, 0, 0, 0)

    def _speed_place(self, module: int) -> Point:
        return beyond(self.wheels[0], self.wheels[1].center, self.wheels[0].reach + 70 / module)

    def _phases(self, first: float) -> list[float]:
        """The angle of a tooth on each wheel, such that every tooth meets a gap."""
        phases = [first]
        for wheel in self.wheels[1:]:
            source = self.wheels[wheel.source]
            bearing = heading(source.center, wheel.center)
            past = (bearing - phases[wheel.source]) * source.size / 360  # in teeth
            phases.append(bearing + 180 + (past - 0.5) * 360 / wheel.size)
        return phases

    def _planes(self) -> list[int]:
        """How far forward each wheel is. On one shaft, the smaller is in front."""
        planes = [0]
        for wheel in self.wheels[1:]:
            step = 1 if wheel.size < self.wheels[wheel.source].size else -1
            planes.append(planes[wheel.source] + step * (wheel.link == "shaft"))
        return planes

    def _size_place(self, wheel: Wheel, front: list[Wheel], module: int) -> Point:
        """Above the hub; or on a rear gear, away from whatever the front wheel works with."""
        if not front:
            return 0, -max(28, wheel.size * module * 0.23)
        pairs = [(w, self.wheels[w.source]) for w in self.wheels[1:] if w.link != "shaft"]
        partners = [b if a == front[0] else a for a, b in pairs if front[0] in (a, b)]
        bearing = heading(partners[0].center, wheel.center) if partners else -90
        return polar((front[0].reach + wheel.reach - 2.25) / 2 * module, bearing)

    def _belts(self, theme: Theme, index: int, module: int) -> Iterator[Node]:
        """The belts that a pulley drives, which lie behind its rim."""
        one, page = self.wheels[index], theme.palette
        # Its edge parts the belt from itself where it crosses.
        rubber = page.ink.mix(page.surface, 0.3)
        pens = Stroke(page.ink, module), Stroke(rubber, module - 3.6, cap="round")
        for i, two in enumerate(self.wheels):
            if two.source == index and "belt" in two.link:
                a, b = ((wheel.size / 2 + 0.3) * module for wheel in (one, two))
                span, flip = math.dist(one.center, two.center) * module, two.link != "belt"
                angle = math.degrees(math.acos((a + b if flip else a - b) / span))
                (x0, y0), (x1, y1) = polar(a, angle), polar(-b if flip else b, angle)
                wrap = 360 - 2 * angle if flip else 2 * angle
                under = Path.line((x0, y0), (span + x1, y1)) + Path.arc(a, angle, 360 - 2 * angle)
                under += Path.arc(b, -wrap / 2, wrap, (span, 0))
                over = Path.line((x0, -y0), (span + x1, -y1))
                belt = Group(*(Shape(run, stroke=pen) for run in (under, over) for pen in pens))
                belt = belt.rotate(heading(one.center, two.center))
                yield belt.translate(*(module * along for along in one.center)).named(f"belt[{i}]")

    def _drive(self, theme: Theme, module: int) -> Iterator[Node]:
        driver, (x, y) = self.wheels[0], (module * along for along in self._speed_place(module))
        radius, bearing = driver.reach * module + 16, heading(self.wheels[1].center, driver.center)
        sweep = math.degrees(124 / radius) * (1 if self.clockwise else -1)
        arrow = Arrow(theme.palette.accent, 4.5, theme.pick("gears.arrow", HEADS))
        center = driver.center[0] * module, driver.center[1] * module
        yield arrow.curved(radius, bearing - sweep / 2, sweep, center).named("arrow")
        if self.rpm is not None:
            lines = theme.text(str(self.rpm), 19, bold=True), theme.text("rpm", 16).translate(0, 26)
            yield Group(*lines).translate(x, y - 13).named("speed")


def _paints(theme: Theme, *, drafted: bool) -> list[Color]:
    """For the gears of one plane, for those of the next, and for pulleys."""
    page = theme.palette
    if drafted:
        return [page.tint, page.tint.mix(page.accent, 0.22), page.surface]
    pair = theme.pick("gears.pair", _PAIRS).split()[:: theme.pick("gears.order", (1, -1))]
    # A dark page has pale ink, so there the paints are dimmed.
    return [*(Color.of(paint).mix(page.surface, 0.72 * page.dark) for paint in pair), page.surface]


def _body(wheel: Wheel, module: int, fill: Color, pen: Stroke, *, drafted: bool) -> Node:
    """A pulley with its rim, or a gear, which has its pitch circle if it is drafted."""
    radius = wheel.size * module / 2
    outline = Path.circle(radius) if wheel.pulley else _teeth(wheel.size, module)
    ring = Shape(Path.circle(radius - 6 * wheel.pulley), stroke=Stroke(pen.paint, 0.5))
    return Group(Shape(outline, fill=fill, stroke=pen), *[ring] * (wheel.pulley or drafted))


@lru_cache(maxsize=48)
def _teeth(count: int, module: int) -> Path:
    """A gear with involute flanks and a tooth on the x axis. Stub teeth need no undercut."""
    pitch = count / 2
    base, root, tip = pitch * math.cos(_PRESSURE), pitch - 1.1, pitch + 0.85

    def involute(radius: float) -> float:
        angle = math.acos(min(1, base / radius))
        return math.tan(angle) - angle

    half = (math.pi / 2 - _BACKLASH) / count + involute(pitch)
    radii = root, pitch - 0.35, pitch + 0.25, tip
    flank = [(radius * module, math.degrees(half - involute(radius))) for radius in radii]
    tooth = [(radius, -angle) for radius, angle in flank] + flank[::-1]
    return Path.polygon(polar(r, a + 360 * k / count) for k in range(count) for r, a in tooth)
