"""The dial whose hand goes round many times, with a small dial that counts its turns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from scenegraph import Box, Group, Node
from scenes.instruments.dial import Build, Dial
from scenes.instruments.parts.subdials import SubDial, edged
from scenes.instruments.repertoires import PRECISION, Repertoire
from scenes.parts.pointers import aimed


@dataclass(frozen=True, kw_only=True)
class Counted(Dial):
    """Its readouts are a "counter" with a "counter_hand", and then a "scale" with a "pointer"."""

    counter: SubDial
    sweep: float = 360
    middle: float = 90
    level: int = 4
    marked: str = "hands"
    pivoted: bool = False
    repertoire: Repertoire | None = PRECISION

    def counts(self, build: Build) -> str:
        """What the small dial says of its unit."""
        raise NotImplementedError

    def pointers(self, build: Build, length: float) -> Node:
        device, inks = build.device, build.face
        (slow, fast), (turns, value) = device.readouts, device.values
        # The long hand can lie right along the small one, so the two differ in colour.
        other = max(inks.ink, inks.second.ink, key=lambda ink: math.dist(ink, inks.pointer))
        small = self.counter.hand(slow.scale, turns, other, inks.paper)
        large = aimed(edged(self.pointer, length, inks.pointer, inks.paper), build.scale, value)
        return Group(small.named(slow.indicator), large.named(fast.indicator)).named("hands")

    def _words(self, build: Build, obstacles: list[Box]) -> Iterator[Node]:
        slow, font, (x, y) = build.device.readouts[0], build.face.lettering, self.counter.center
        yield self.counter.face(slow.scale, font).named(slow.name)
        yield font(self.counts(build), 12, 0.6 * self.counter.radius).translate(x, y + 27)
        room = Box(x, y, x, y).grown(self.counter.radius)
        yield from super()._words(build, [*obstacles, room])
