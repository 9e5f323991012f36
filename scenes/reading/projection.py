"""Coordinates for records and traces. A task names a role; the placed graph gives the numbers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from scenegraph import Box, Placement, Scene

_PLACES = 4  # hides the last bits, in which platforms differ


def _rounded(values: tuple[float, ...] | None, placement: Placement) -> list[float]:
    if values is None:
        raise ValueError(f"{placement} has no geometry to project")
    return [round(value, _PLACES) + 0.0 for value in values]


@dataclass(frozen=True)
class Projection:
    """The geometry of the one node that a role selects."""

    role: str
    type: ClassVar[str]

    def measure(self, placement: Placement) -> Any:
        raise NotImplementedError

    def project(self, scene: Scene) -> Any:
        return self.measure(scene[self.role])

    @property
    def parts(self) -> "tuple[Projection, ...]":
        return (self,)


class BoxOf(Projection):
    """The box of its ink."""

    type = "bbox"

    def measure(self, placement: Placement) -> Any:
        return _rounded(placement.bbox, placement)


class BoxAround(BoxOf):
    """One box round the ink of all the nodes that its role selects."""

    def project(self, scene: Scene) -> Any:
        nodes = scene.select(self.role) or [scene[self.role]]
        return _rounded(Box.union(node.bbox for node in nodes), nodes[0])


class FrameOf(Projection):
    """Its layout box, which counts room that is not painted, such as a table cell's."""

    type = "bbox"

    def measure(self, placement: Placement) -> Any:
        return _rounded(placement.layout_box, placement)


class CenterOf(Projection):
    """The middle of its ink's box."""

    type = "point"

    def measure(self, placement: Placement) -> Any:
        return _rounded(placement.bbox and placement.bbox.center, placement)


@dataclass(frozen=True)
class AnchorOf(Projection):
    """One of its anchors."""

    anchor: str
    type = "point"

    def measure(self, placement: Placement) -> Any:
        return _rounded(placement.anchor(self.anchor), placement)


class SegmentOf(Projection):
    """From its anchor "start" to its anchor "end"."""

    type = "segment"

    def measure(self, placement: Placement) -> Any:
        return [_rounded(placement.anchor(name), placement) for name in ("start", "end")]


class SetOf:
    """An annotation of any number of nodes, in no order: `SetOf(BoxOf, ["bar[0]", "bar[3]"])`."""

    def __init__(self, kind: Callable[[str], Projection], roles: Iterable[str]) -> None:
        self.parts = tuple(map(kind, roles))
        self.type = f"{kind('').type}_set"

    def project(self, scene: Scene) -> list[Any]:
        return [part.project(scene) for part in self.parts]


@dataclass(frozen=True)
class Each:
    """A projection of each wholly visible node of its role, by the key in `name[key]`."""

    projection: Projection

    def project(self, scene: Scene) -> dict[str, Any]:
        return {
            key_of(placement): self.projection.measure(placement)
            for placement in scene.select(self.projection.role)
            if placement.is_whole
        }


@dataclass(frozen=True)
class Ticks:
    """The middle of each `tick[value]` of a role, and its value multiplied by `times`."""

    role: str
    times: float = 1

    def project(self, scene: Scene) -> list[dict[str, Any]]:
        found = []
        for tick in scene.select(self.role):
            (x0, y0), (x1, y1) = tick.anchor("start"), tick.anchor("end")
            value = round(float(key_of(tick)) * self.times, 10)
            found.append({"value": value, "point": _rounded(((x0 + x1) / 2, (y0 + y1) / 2), tick)})
        return found


def key_of(placement: Placement) -> str:
    """The key in `name[key]`."""
    return placement.address.rpartition("[")[2].removesuffix("]")


RenderMap = Mapping[str, "Projection | Each | Ticks | RenderMap"]


def project_map(entries: RenderMap, scene: Scene) -> dict[str, Any]:
    return {
        key: project_map(entry, scene) if isinstance(entry, Mapping) else entry.project(scene)
        for key, entry in entries.items()
    }
