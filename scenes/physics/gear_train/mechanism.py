"""What turns what in a gear train, and how that is read from its picture."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

import shapely

from scenegraph import Point
from scenes.reading.sight import Sight, Unreadable, only, whole
from scenes.reading.states import unseen


@dataclass(frozen=True)
class Drive:
    """How a shaft is turned by the shaft `source`. `sizes` and `roles` are of the two wheels."""

    source: str
    link: str
    sizes: tuple[int, int]
    roles: tuple[str, str] = unseen(("", ""))


@dataclass(frozen=True)
class Mechanism:
    """`drives` are by the letter of the shaft that is driven, each after that of its source."""

    driver: str
    clockwise: bool
    rpm: int | None
    sized: bool
    drives: dict[str, Drive]

    def turns(self) -> dict[str, Fraction]:
        """How often each shaft turns clockwise while the driver turns once."""
        rates = {self.driver: Fraction(1 if self.clockwise else -1)}
        for shaft, drive in self.drives.items():
            ratio = Fraction(*drive.sizes)
            rates[shaft] = rates[drive.source] * (ratio if drive.link == "belt" else -ratio)
        return rates


class _SeenWheel:
    """A gear, or a pulley, which has no `teeth`. Its outline lies between `root` and `tip`."""

    def __init__(self, wheel: Sight, hubs: list[Sight]) -> None:
        rim = wheel.outlines[0] if wheel.marks else []
        self.face = shapely.Polygon(rim)
        self.center = only(self.face.centroid.coords, f"centre of {wheel}")
        hub = only((h for h in hubs if math.dist(h.center, self.center) < 1), f"hub on {wheel}")
        self.shaft = hub.one("letter").text
        radii = [math.dist(corner, self.center) for corner in rim]
        self.root, self.tip = min(radii), max(radii)
        rises = sum(a < (self.root + self.tip) / 2 <= b for a, b in pairwise(radii))
        self.teeth = rises if self.tip - self.root > 2 else 0
        self.labels = wheel.all("size")

    def meshes(self, other: "_SeenWheel") -> bool:
        """The tips of each reach in among the other's teeth, and stop short of their roots."""
        apart = math.dist(self.center, other.center)
        return self.tip + other.root < apart < self.tip + other.tip

    def size(self, module: float) -> int:
        """Its count of teeth, or a pulley's diameter. Any number on it must agree."""
        size = self.teeth or whole(2 * self.tip / module, "a pulley's diameter")
        for label in self.labels:
            if not self.face.contains(label.shape.centroid):
                raise Unreadable(f"{label} is off its wheel")
            if label.text != (str(size) if self.teeth else f"Ø{size}"):
                has = f"{size} teeth" if self.teeth else f"a diameter of {size}"
                raise Unreadable(f"a wheel on {self.shaft} has {has}, and is marked {label.text}")
        return size


def read_mechanism(sight: Sight) -> Mechanism:
    """Counts every gear's teeth, and follows meshes and belts outwards from the arrow."""
    hubs = sight.all("hub")
    wheels = [_SeenWheel(wheel, hubs) for wheel in sight.all("wheel")]
    gears = [wheel for wheel in wheels if wheel.teeth]
    meshes = [(one, two) for one, two in combinations(gears, 2) if one.meshes(two)]
    modules = [2 * math.dist(a.center, b.center) / (a.teeth + b.teeth) for a, b in meshes]
    if not modules:
        raise Unreadable("no two gears mesh")
    sizes = {wheel: wheel.size(modules[0]) for wheel in wheels}
    for one, two in meshes:
        if one.face.intersects(two.face):
            raise Unreadable(f"the teeth on {one.shaft} and {two.shaft} collide")
    links = [*((*pair, "mesh") for pair in meshes), *_belts(sight, wheels)]
    driver, clockwise = _arrow(sight.one("arrow"), hubs)
    reached, drives = [driver], {}
    for shaft in reached:
        for *pair, link in links:
            for one, two in (pair, pair[::-1]):
                if one.shaft == shaft and two.shaft not in reached:
                    drives[two.shaft] = Drive(shaft, link, (sizes[one], sizes[two]))
                    reached.append(two.shaft)
    if not len(hubs) == len(reached) == len(links) + 1:
        raise Unreadable(f"{len(links)} links turn {len(reached)} of the {len(hubs)} shafts")
    sized = only({bool(wheel.labels) for wheel in wheels}, "way of giving the wheels' sizes")
    speeds = [int(speed.number) for speed in sight.all("speed") if speed.text.endswith(" rpm")]
    return Mechanism(driver, clockwise, only(speeds or [None], "speed"), sized, drives)


def _belts(sight: Sight, wheels: list[_SeenWheel]) -> Iterator[tuple[_SeenWheel, _SeenWheel, str]]:
    """A belt's two straight runs each lead from the rim of one pulley to that of another."""

    def pulley(end: Point) -> _SeenWheel:
        near = (w for w in wheels if not w.teeth and 0 < math.dist(end, w.center) - w.tip < 8)
        return only(near, "pulley at the end of a belt's run")

    for belt in sight.all("belt"):
        runs = {tuple(line) for line in belt.outlines if len(line) == 2}
        one, two = only({frozenset(map(pulley, run)) for run in runs}, "pair of belted pulleys")
        if len(runs) != 2:
            raise Unreadable(f"{belt} does not run both ways")
        yield one, two, "belt" if shapely.MultiLineString([*runs]).is_simple else "crossed belt"


def _arrow(arrow: Sight, hubs: list[Sight]) -> tuple[str, bool]:
    """The letter of the shaft that an arrow curves round, and whether it points clockwise."""
    if len(arrow.marks) != 2:
        raise Unreadable("the arrow needs a shaft and a head")
    head, shaft = sorted(arrow.marks, key=lambda mark: mark.shape.length)
    radii = {hub: [math.dist(hub.center, point) for point in shaft.outlines[0]] for hub in hubs}
    hub = only((hub for hub in hubs if max(radii[hub]) - min(radii[hub]) < 1), "driver")
    middle, tip = (complex(*part.center) - complex(*hub.center) for part in (arrow, head))
    return hub.text, (tip / middle).imag > 0
