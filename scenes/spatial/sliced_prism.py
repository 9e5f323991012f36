"""A prism with lettered corners, and three dots on its edges that fix a cutting plane."""

from dataclasses import dataclass
from math import dist
from string import ascii_uppercase as LETTERS

import shapely

from scenegraph import Box, Group, Node, Path, Point, Shape, Solid, Solids, Stroke, Viewpoint
from scenes.meaning.notes import Notes
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

Dot = tuple[int, int, float]  # two corners, and a share of the way from the first to the second


@dataclass(frozen=True)
class Prism:
    corners: tuple[Point, ...]  # on the page, from A: the base, and then those over it
    dots: tuple[Dot, ...] = ()

    def edges(self) -> list[tuple[int, int]]:
        sides = len(self.corners) // 2
        base = [(0, sides - 1), *((i, i + 1) for i in range(sides - 1))]
        uprights = ((i, i + sides) for i in range(sides))
        return [*base, *((i + sides, j + sides) for i, j in base), *uprights]

    def place(self, dot: Dot) -> Point:
        (x0, y0), (x1, y1), share = self.corners[dot[0]], self.corners[dot[1]], dot[2]
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

    def notes(self) -> Notes:
        return Notes(evidence=[Legible("**/letter[*]"), Shown("**/dot[*]")])

    def draw(self, theme: Theme) -> Node:
        page, sides = theme.palette, len(self.corners) // 2
        # From 30° above, depths are halved and heights are 0.866 of the truth.
        base, height = [(x, 2 * y) for x, y in self.corners[:sides]], -self.corners[sides][1]
        solid, view = Solid.prism(base, height / 0.75**0.5), Viewpoint.orthographic(0, 30)
        pen, shade = Stroke(page.ink, theme.line_width), theme.pick("prism.ambient", (0.75, 1))
        body = Solids(solid, view=view, fill=page.tint, stroke=pen, hidden="dashed", ambient=shade)
        x0, y0, x1, y1 = room = (Box.around(self.corners) or Box(0, 0, 0, 0)).grown(44)
        parts = [Shape(Path.rect(x0, y0, x1 - x0, y1 - y0, 10), fill=page.surface), body]
        labeller, dot = Labeller(room), Shape(Path.circle(7), fill=page.accent, stroke=pen)
        for i, j in self.edges():
            labeller.avoid_line((self.corners[i], self.corners[j]))
        for index, place in enumerate(map(self.place, self.dots)):
            parts.append(dot.translate(*place).named(f"dot[{index}]"))
            labeller.avoid(parts[-1])
        labeller.rivals(*self.corners)
        for index, (letter, corner) in enumerate(zip(LETTERS, self.corners, strict=False)):
            text = theme.text(letter, 15).named(f"letter[{letter}]")
            parts.append(labeller.place(text, corner, 7, 90 if index < sides else -90))
        return Group(*parts)


def read_prism(sight: Sight) -> Prism:
    edges = [*sight.one("lines").outlines, *sight.one("hidden_lines").outlines]
    ends, letters = [end for edge in edges for end in edge], sight.all("letter")
    named = {text.text: min(ends, key=lambda end: dist(end, text.center)) for text in letters}
    if "".join(sorted(named)) != LETTERS[: 2 * len(edges) // 3]:
        raise Unreadable("the corners do not have a letter each")
    corners, dots = [named[letter] for letter in sorted(named)], []
    for dot in sight.all("dot"):
        edge = min(map(shapely.LineString, edges), key=shapely.Point(dot.center).distance)
        i, j = (k for k, at in enumerate(corners) if edge.distance(shapely.Point(at)) < 1)
        dots.append((i, j, round(dist(corners[i], dot.center) / edge.length, 2)))
    from_a = ((round(x - corners[0][0]), round(y - corners[0][1])) for x, y in corners)
    return Prism(tuple(from_a), tuple(sorted(dots)))
