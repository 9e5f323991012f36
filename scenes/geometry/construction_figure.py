"""A construction as a textbook prints it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from scenegraph import Box, Color, Group, Node, Path, Shape, Stroke, Text
from scenes.geometry.construction import UNKNOWN, Construction, bearing, heading
from scenes.geometry.construction_layout import ARC_GAP, CAPITALS, SQUARE, Layout, room_for
from scenes.meaning.notes import Notes
from scenes.parts.backing import rectangle
from scenes.parts.diagram import xy
from scenes.reading.evidence import Legible, Shown
from scenes.style.theme import Theme

_DESIGNS = ("textbook", "exam", "worksheet", "workbook")
_WARNINGS = ("Not to scale", "Diagram not drawn to scale", "NOT TO SCALE", "Not drawn accurately")


def role(name: str) -> str:
    """Of what is written by a point, a piece or an angle."""
    return f"**/{('letter', 'length', 'size')[len(name) - 1]}[{name}]"


@dataclass(frozen=True)
class Diagram:
    """`measured` is the answer that a ruler or a protractor would give."""

    layout: Layout
    measured: float | str = 0

    SHADED = "**/shaded"

    @property
    def construction(self) -> Construction:
        return self.layout.figure

    def notes(self) -> Notes:
        figure = self.construction
        marks = ("angles", "lengths", "ticks", "arcs", "arrows")
        kinds = ("line", "circle", "arc", "ticks", "arrows", "square")
        return Notes(
            evidence=(
                Legible(("**/letter[*]", "**/length[*]", "**/size[*]")),
                Shown(tuple(f"**/{kind}[*]" for kind in kinds), share=0.3),
                Shown(self.SHADED, share=0.3, optional=True),
            ),
            facts={
                "lines": [*figure.lines],
                "circles": [[c.on, c.centre, *c.tangents] for c in figure.circles],
                **{name: dict(getattr(figure, name)) for name in marks},
                "squares": [*figure.squares],
                "shaded": figure.shaded,
                "measured": self.measured,
            },
        )

    def draw(self, theme: Theme) -> Node:
        page, figure = theme.palette, self.construction
        design = theme.pick("construction.design", _DESIGNS)
        bright = page.accent if page.accent.contrast(page.surface) >= 3.5 else page.ink
        marking = bright if design in ("textbook", "worksheet") else page.ink
        pen = Stroke(bright if design == "workbook" else page.ink, theme.line_width + 0.3)
        box = self._extent()
        frame = Box(box.x0 - 22, box.y0 - 22, box.x1 + 22, box.y1 + 46)
        if design == "exam":
            frame = Box(frame.x0, box.y0 - 46, frame.x1, box.y1 + 22)
        warning = theme.text(theme.pick("construction.warning", _WARNINGS), 13)
        half = warning.layout_box.width / 2 if warning.layout_box else 0
        frame = frame.grown(max(0, half + 24 - frame.width / 2), 0)
        x = frame.center[0] if design == "textbook" else frame.x1 - half - 18
        disc = Path.circle(theme.uniform("construction.dot", 2.8, 3.8))
        dot = Shape(disc, fill=marking.mix(page.surface, 0.25), stroke=Stroke(page.ink, 1.2))
        return Group(
            Shape(rectangle(frame, 0 if design == "exam" else 10), fill=page.surface),
            *self._tints(theme, sectors=design in ("worksheet", "workbook")),
            *self._lines(pen),
            *self._marks(marking),
            *(dot.translate(*xy(at)).named(f"dot[{name}]") for name, at in figure.points.items()),
            *self._writing(theme),
            warning.translate(x, frame.y0 + 22 if design == "exam" else frame.y1 - 22),
            frame=frame,
        ).named("construction")

    def _lines(self, pen: Stroke) -> Iterator[Node]:
        figure = self.construction
        for i, c in enumerate(figure.circles):
            yield Shape(Path.circle(c.radius, xy(c.middle)), stroke=pen).named(f"circle[{i}]")
        for line in figure.lines:
            ends = (xy(figure.points[line[i]]) for i in (0, -1))
            yield Shape(Path.line(*ends), stroke=pen).named(f"line[{line}]")

    def _written(self) -> dict[str, str]:
        figure = self.construction
        return {**{name: name for name in figure.points}, **figure.lengths, **figure.angles}

    def _extent(self) -> Box:
        spots, figure = self.layout.spots, self.construction
        boxes = [room_for(text, spots[name]) for name, text in self._written().items()]
        discs = [(c.middle, c.radius) for c in figure.circles]
        discs += ((figure.points[angle[1]], r) for angle, r in self.layout.radii.items())
        discs += ((point, 4) for point in figure.points.values())
        box = Box.union([*boxes, *(Box(*xy(at), *xy(at)).grown(r) for at, r in discs)])
        assert box
        return box

    def _writing(self, theme: Theme) -> Iterator[Node]:
        for name, text in self._written().items():
            # The unknown and an angle's letter are small letters, so they are set larger.
            size = CAPITALS + (4 if text == UNKNOWN else 1 if text.isalpha() else 0)
            size = CAPITALS if len(name) == 1 else size
            label = theme.text(text, size)
            if text == UNKNOWN:  # in italics, so that it cannot pass for a point
                font = theme.pick("construction.font", ["STIX"])
                label = Text(text, 1.8 * size, font=font, italic=True, fill=theme.palette.ink)
            ink, (x, y) = label.ink_bounds(label.matrix), xy(self.layout.spots[name])
            assert ink
            yield label.translate(x - ink.center[0], y - ink.center[1]).named(role(name)[3:])

    def _turn(self, angle: str) -> tuple[float, float, tuple[float, float]]:
        """An angle's first bearing, its sweep and its vertex."""
        points = self.construction.points
        start = bearing(points[angle[0]] - points[angle[1]])
        return start, self.construction.corners[angle], xy(points[angle[1]])

    def _tints(self, theme: Theme, *, sectors: bool) -> Iterator[Node]:
        figure, tint = self.construction, theme.palette.accent.mix(theme.palette.surface, 0.72)
        if figure.shaded:
            outline = Path.polygon(xy(figure.points[name]) for name in figure.shaded)
            yield Shape(outline, fill=tint).named("shaded")
        for angle in figure.angles if sectors else ():
            yield Shape(Path.sector(self.layout.radii[angle], *self._turn(angle)), fill=tint)

    def _marks(self, color: Color) -> Iterator[Node]:
        figure, points, pen = self.construction, self.construction.points, Stroke(color, 1.8)
        way = partial(heading, points)

        def row(
            middle: complex, along: complex, count: int, pitch: float, *outline: complex
        ) -> Shape:
            shifts = (pitch * (i - (count - 1) / 2) for i in range(count))
            strokes = ([xy(middle + along * (s + at)) for at in outline] for s in shifts)
            return Shape(Path.joined(map(Path.polyline, strokes)), stroke=pen)

        for angle, radius in self.layout.radii.items():
            radii = (radius + ARC_GAP * i for i in range(figure.arcs.get(angle, 1)))
            arcs = Path.joined(Path.arc(r, *self._turn(angle)) for r in radii)
            yield Shape(arcs, stroke=pen).named(f"arc[{angle}]")
        for start, vertex, end in map(tuple, figure.squares):
            one, other = way(vertex, start), way(vertex, end)
            outline = (xy(points[vertex] + SQUARE * at) for at in (one, one + other, other))
            yield Shape(Path.polyline(outline), stroke=pen).named(f"square[{start}{vertex}{end}]")
        for piece, count in figure.ticks.items():
            middle = (points[piece[0]] + points[piece[1]]) / 2
            yield row(middle, way(*piece), count, 6.5, -8j, 8j).named(f"ticks[{piece}]")
        for line, count in figure.arrows.items():
            along = way(line[0], line[-1])
            along *= 1 if (along * (1 + 0.0917j)).real > 0 else -1  # parallels point the same way
            chevrons = row(self.layout.arrows[line], along, count, 9, -5 - 7j, 5, -5 + 7j)
            yield chevrons.named(f"arrows[{line}]")
