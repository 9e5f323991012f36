"""The instrument whose scale turns under a fixed line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scenegraph import Group, Node, Path, Shape, Stroke
from scenegraph.geometry.affine import IDENTITY
from scenes.instruments.dial import Build, Extra
from scenes.instruments.faces import LIGHT, PLAIN, Face, face
from scenes.instruments.model import Design, Device, Range, Readout
from scenes.instruments.repertoires import WORKSHOP, Repertoire
from scenes.instruments.wear import weathered
from scenes.parts.markings import Marking
from scenes.parts.scale import Arc
from scenes.style.theme import Theme


@dataclass(frozen=True, kw_only=True)
class Rotor(Design):
    """A disc turns about the origin, and brings the reading to the top."""

    radius: float  # of the ticks' roots
    opening: Path  # through which the disc shows
    line: tuple[float, float]  # the radii between which the fixed line runs
    called: str
    back: Extra
    front: Extra
    on_disc: Extra | None = None  # drawn with the scale's first value at the top
    sweep: float = 360
    marking: Marking = Marking(tick=-16, height=25, turn=0)
    materials: tuple[str, ...]
    faces: tuple[str, ...] = LIGHT
    fonts: tuple[str, ...] = PLAIN
    marked: str = "index"
    moving: tuple[str, ...] = ("disc",)
    level: int = 5
    repertoire: Repertoire | None = WORKSHOP

    def readouts(self, range: Range) -> tuple[Readout, ...]:
        return (Readout(range.scale, indicator="index", called=self.called),)

    def assemble(self, device: Device, theme: Theme) -> Node:
        material = theme.material("instrument.case", self.materials)
        inks = face(theme, self.faces, self.fonts, self.repertoire)
        scale = device.range.scale.on(Arc(self.radius, -90, self.sweep))
        build = Build(device, theme, material, inks, scale, self.radius)
        disc = Group(*([self.on_disc(build)] if self.on_disc else []), *self._rings(device, inks))
        turned = disc.rotate(-self.sweep * scale.share(device.reading))
        pen = Stroke(inks.index_ink, 2.6)
        index = Shape(Path.line(*((0, -radius) for radius in self.line)), stroke=pen)
        return Group(
            weathered(self.back(build), inks.wear, theme),
            Shape(self.opening, fill=inks.paper),
            Group(turned, clip=self.opening, frame=self.opening.bounds(IDENTITY)).named("disc"),
            index.anchored(probe=(0, -self.radius - 6)).named("index"),
            self.front(build),
        )

    def _rings(self, device: Device, inks: Face) -> Iterator[Node]:
        arc = Arc(self.radius, -90, self.sweep)
        marks = self.marking.draw(device.range.scale.on(arc), inks.lettering)
        yield marks.node.named("scale")
        smaller = replace(self.marking, tick=-12, height=19, rail=True, gap=5)
        for other in device.range.others:
            inside = other.on(replace(arc, radius=self.radius - marks.depth - 12))
            yield smaller.draw(inside, inks.second).node.named(f"other_scale[{other.unit}]")
