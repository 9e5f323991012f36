"""Liquids in glass, and their surfaces. In pixels."""

from typing import NamedTuple

from scenegraph import Color, Group, Node, Path, Point, Shape, Stroke
from scenes.instruments.parts.glass import Glass

_SURFACE = 2.6  # px; the weight of the line that is read
_FAR = 1500  # px; beyond any vessel


class Liquid(NamedTuple):
    """Its surface passes through the origin, where it is read, and meets walls at ±`radius`."""

    color: Color
    edge: Color
    wets: bool = True  # it climbs the wall; mercury shrinks from it

    def within(self, glass: Glass) -> "Liquid":
        """What is behind clear glass shows through the liquid too, unless that is deeply dyed."""
        if not glass.is_clear or self.color.luminance < 0.3:
            return self
        if glass.is_dark:
            color, edge = self.color.mix(self.edge, 0.75).faded(0.45), self.color.mix("#fff", 0.6)
        else:
            color, edge = self.color.mix(self.edge, 0.14).faded(0.55), self.edge.mix("#000", 0.45)
        return self._replace(color=color, edge=edge)

    def rise(self, radius: float) -> float:
        """How far above the reading it meets the wall."""
        return min(0.42 * radius, 17) * (1 if self.wets else -1.3)

    def meniscus(self, radius: float) -> str:
        """As SVG path data."""
        rise, near, far = self.rise(radius), 0.55 * radius, 0.88 * radius
        return (
            f"M{-radius} {-rise} C{-far} {-0.3 * rise} {-near} 0 0 0 "
            f"C{near} 0 {far} {-0.3 * rise} {radius} {-rise}"
        )

    def body(self, inside: Path, at: Point, radius: float) -> Node:
        """All of a space that lies below a surface."""
        around = f"H{_FAR} V{_FAR} H{-_FAR} V{-self.rise(radius)} Z"
        below = Path.from_svg(f"{self.meniscus(radius)} {around}")
        return Group(Shape(below, fill=self.color).translate(*at), clip=inside)

    def lens(self, at: Point, radius: float) -> Node:
        """The hollow of the surface, up to its far edge. It is fainter than the near edge."""
        if not self.wets or radius < 12:
            return Group()
        rise = self.rise(radius)
        far = f"A{radius} {min(0.05 * radius, 9)} 0 0 0 {-radius} {-rise} Z"
        hollow = Path.from_svg(f"{self.meniscus(radius)} {far}")
        pen = Stroke(self.edge.faded(0.28), 1.2, join="round")
        return Shape(hollow, fill=self.color.faded(0.4), stroke=pen).translate(*at)

    def surface(self, at: Point, radius: float) -> Node:
        """The line that is read. Its anchor "probe" is in the line's dry half."""
        line = Shape(Path.from_svg(self.meniscus(radius)), stroke=Stroke(self.edge, _SURFACE))
        return line.anchored(probe=(0, -_SURFACE / 4)).translate(*at)


LIQUIDS = {
    name: Liquid(Color.of(color), Color.of(edge), wets=name != "mercury")
    for name, color, edge in (
        ("water", "#b5dcf2", "#1c5680"),
        ("distilled water", "#d3e3e8", "#2f4a56"),
        ("copper sulphate", "#8ccdf7", "#0f4f8a"),
        ("green", "#a5e0b2", "#1c6136"),
        ("pink", "#f6b8d6", "#8c1f58"),
        ("violet", "#d9c2f2", "#552a8c"),
        ("oil", "#f7db74", "#755508"),
        ("juice", "#fdc470", "#86450a"),
        ("red spirit", "#d81f26", "#a3121a"),
        ("blue spirit", "#1f62d0", "#14449a"),
        ("green spirit", "#14934b", "#0b6632"),
        ("mercury", "#666d77", "#30353c"),
    )
}
