"""An outline with dimension marks, off scale: flat, drawn out as a prism, or turned on an axis."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

import shapely

from scenegraph import Box, Node, Path, Point, Shape, Solid, Solids, Stroke, Viewpoint, polar
from scenes.geometry.exercise import UNITS, captioned, patched
from scenes.meaning.draw import Draw
from scenes.meaning.notes import Notes, Step
from scenes.parts import dimensions
from scenes.parts.dimensions import Chain, Measure, Span, dimension_role, station_at
from scenes.parts.labels import Labeller
from scenes.reading.evidence import Legible, Shown
from scenes.reading.projection import BoxOf, Each
from scenes.reading.sight import Sight, Unreadable, only
from scenes.style.theme import Theme

Body = Literal["flat", "prism", "turned"]
Corner = tuple[int, int]  # stations across and up
GAPS = range(2, 10)  # between neighbouring stations
_RECEDING = 96  # px, of a prism's depth


class Band(NamedTuple):
    """A horizontal strip's stations: its left side, and the bottom and top of its right side."""

    left: int
    foot: int
    head: int


class Vertex(NamedTuple):
    corner: Corner
    behind: bool  # on the prism's back face


@dataclass(frozen=True)
class Profile:
    """`bands` run from the bottom. A turned one has its axis at the first station across."""

    bands: tuple[Band, ...]
    across: Chain
    up: Chain
    unit: str = "cm"
    body: Body = "flat"
    depth: int | None = None
    area: Fraction | None = None  # which is printed
    vertices: Mapping[str, Vertex] = field(default_factory=dict)

    OUTLINE = "**/outline"

    @property
    def corners(self) -> list[Corner]:
        """Anticlockwise from the bottom right, with none in the middle of an upright side."""
        rows = [*enumerate(self.bands)]
        ring = [end for j, band in rows for end in ((band.foot, j), (band.head, j + 1))]
        ring += [end for j, band in rows[::-1] for end in ((band.left, j + 1), (band.left, j))]
        ring = [corner for corner, _ in groupby(ring)]
        trios = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        return [here for last, here, onward in trios if not last[0] == here[0] == onward[0]]

    def areas(self, unknown: int = 0) -> list[Fraction]:
        """Of each band, given the length of the mark x."""
        xs, ys = self.across.places(), self.up.places(unknown)
        return [
            Fraction(xs[foot] + xs[head] - 2 * xs[left], 2) * (top - bottom)
            for (left, foot, head), (bottom, top) in zip(self.bands, pairwise(ys), strict=True)
        ]

    def heights(self) -> Step:
        gaps = "; ".join(self.up.working(j, j + 1) for j in range(len(self.bands)))
        words = f"Cut it level with each corner. From the bottom, the layers' heights are {gaps}."
        return Step(words, *(dimension_role(f"up-{j}") for j in range(len(self.bands))))

    def widths(self, called: str = "widths") -> Step:
        sizes = (
            " changing to ".join(self.across.working(left, end) for end in {foot: 0, head: 0})
            for left, foot, head in self.bands
        )
        marks = (dimension_role(f"across-{i}") for i in range(len(self.across.spans)))
        return Step(f"Their {called} are {'; '.join(sizes)}.", *marks)

    def notes(self) -> Notes:
        return Notes(
            annotation=BoxOf(self.OUTLINE),
            evidence=[
                *dimensions.EVIDENCE,
                Shown(self.OUTLINE, share=0.7),
                Legible("**/caption"),
                Legible(("**/label[*]/words", "**/vertex[*]"), optional=True),
            ],
            render_map={"dimension_bboxes_px": Each(BoxOf(dimension_role()))},
            prompt_fields={"unit": self.unit},
        )

    def draw(self, theme: Theme) -> Node:
        page, turned = theme.palette, self.body == "turned"
        across, up = len(self.across.spans), len(self.bands)
        width = max(200, 62 * across) if turned else max(400, 84 * across)
        height = max(270, 64 * up)

        def at(corner: Corner) -> Point:
            return width * self.across.drawn[corner[0]], -height * self.up.drawn[corner[1]]

        corners = self.corners
        ring, pen = [*map(at, corners)], Stroke(page.ink, theme.line_width + 1, join="round")
        tone = page.accent.mix(page.surface, theme.uniform("profile.tone", 0.66, 0.82))
        # An extension line starts at the farthest corner, and so passes all that are in line.
        tops = [at(max(c for c in corners if c[0] == i)) for i in range(across + 1)]
        farthest = min if turned else max
        ends = [at(farthest(c for c in corners if c[1] == j)) for j in range(up + 1)]
        tilt, labeller = theme.uniform("profile.tilt", 7, 10), Labeller(margin=2)
        away = polar(_RECEDING, -theme.uniform("profile.recession", 24, 38))
        below = max(y + x * math.sin(math.radians(tilt)) * turned for x, y in ring) + 2
        beside = width + 8 if turned else -2
        marks = [
            *dimensions.chain_marks(theme, "across", self.across.spans, tops, 0, below),
            *dimensions.chain_marks(theme, "up", self.up.spans, ends, 1, beside),
        ]
        solid: list[Node] = []
        if self.body == "prism":
            solid.append(_prism(theme, ring, away))
            depth = _depth_mark(theme, at((self.bands[-1].left, up)), away, self.depth)
            marks += depth
            labeller.avoid(*depth)
        elif turned:
            solid += _turned(theme, ring, tilt)
        labeller.avoid_line(ring, closed=True)
        labeller.rivals(*ring, *(_moved(corner, away) for corner in ring))
        points = {
            n: _moved(at(c), away) if back else at(c) for n, (c, back) in self.vertices.items()
        }
        area = f"Area {float(self.area):g} {self.unit}². " if self.area else ""
        return captioned(
            theme,
            f"{area}Lengths in {self.unit}. Not to scale.",
            *solid,
            Shape(Path.polygon(ring), fill=tone),
            *marks,
            Shape(Path.polygon(ring), stroke=pen).named("outline"),
            *_lettered(theme, labeller, points),
        )


def _moved(point: Point, by: Point) -> Point:
    return point[0] + by[0], point[1] + by[1]


def _solids(theme: Theme, solid: Solid, view: Viewpoint) -> Node:
    page = theme.palette
    shading: Literal["smooth", "none"] = theme.pick("profile.shading", ("smooth", "none"))
    pen = Stroke(page.ink, theme.line_width - 0.3, join="round")
    return Solids(solid, view=view, fill=page.tint, stroke=pen, shading=shading, ambient=0.72)


def _prism(theme: Theme, ring: Sequence[Point], away: Point) -> Node:
    solid = Solid.prism([(x, -y) for x, y in ring], _RECEDING).rotate(90, "x")
    view = Viewpoint.oblique(math.degrees(math.atan2(-away[1], away[0])), 1)
    return _solids(theme, solid, view).named("prism")


def _turned(theme: Theme, ring: Sequence[Point], tilt: float) -> list[Node]:
    """The solid seen from a little above, and its axis."""
    solid = Solid.lathed([(x, -y / math.cos(math.radians(tilt))) for x, y in ring])
    chain = Stroke(theme.palette.ink, 1.3, dash=(16, 4, 3, 4))
    axis = Shape(Path.line((0, min(y for _, y in ring) - 56), (0, 0)), stroke=chain)
    return [_solids(theme, solid, Viewpoint.orthographic(0, tilt)).named("lathed"), axis]


def _depth_mark(theme: Theme, front: Point, away: Point, depth: int | None) -> list[Node]:
    """Above the receding edge at the top left."""
    ends = front, _moved(front, away)
    guides = (dimensions.extension(theme, end, _moved(end, (0, -37))) for end in ends)
    start, end = (_moved(end, (0, -30)) for end in ends)
    mark = dimensions.dimension(theme, start, end, str(depth)).named("dimension[depth]")
    return [*(guide.named(f"extension[depth-{i}]") for i, guide in enumerate(guides)), mark]


def _lettered(theme: Theme, labeller: Labeller, points: Mapping[str, Point]) -> Iterator[Node]:
    labeller.avoid(*(Box(*point, *point).grown(5) for point in points.values()))
    for name, point in points.items():
        yield Shape(Path.circle(7.5, point), fill=theme.palette.surface)
        yield Shape(Path.circle(6, point), fill=theme.palette.ink).named(f"vertex[{name}]")
        yield labeller.place(patched(theme, name), point, 9).named(f"label[{name}]")


class Level(NamedTuple):
    layers: int
    columns: int  # gaps across
    reach: int  # the most gaps that a mark spans
    slants: int = 0

    def __str__(self) -> str:
        slants = f", {self.slants} with a sloping side" if self.slants else ""
        marks = f"each spans up to {self.reach} steps" if self.reach > 1 else "each gives one step"
        return f"{self.layers} layers{slants}; {self.layers + self.columns} marks, and {marks}."


LEVELS = [
    Level(2, 2, 1),
    Level(3, 2, 2),
    Level(3, 3, 2, 1),
    Level(4, 4, 2, 1),
    Level(5, 4, 3, 1),
    Level(6, 5, 3, 2),
    Level(7, 6, 3, 2),
    Level(8, 7, 4, 2),
    Level(9, 9, 4, 3),
    Level(10, 10, 5, 3),
]


def _bands(rng: Draw, level: Level, body: Body) -> tuple[Band, ...]:
    """Every station has a corner on it, and the outline turns at every height."""
    middle = 1 if body == "turned" else (level.columns + 1) // 2

    def using(stations: range) -> list[int]:
        extra = (rng.choice(stations) for _ in range(level.layers - len(stations)))
        return rng.shuffled([*stations, *extra])

    rights = range(middle, level.columns + 1)
    while True:
        feet = using(rights)
        bands = [*map(Band, using(range(middle)), feet, feet)]
        for j in rng.sample(range(level.layers - 1, -1, -2), level.slants):
            tip = [0] if body == "turned" and j == level.layers - 1 else []
            heads = [i for i in (*tip, *rights) if 0 < abs(i - feet[j]) <= 2]
            bands[j] = bands[j]._replace(head=rng.choice(heads))
        if all(lower != upper for lower, upper in pairwise(bands)):
            return tuple(bands)


def random_profile(rng: Draw, level: Level, body: Body = "flat") -> Profile:
    across, up = (
        dimensions.random_chain(rng, [rng.choice(GAPS) for _ in range(count)], level.reach)
        for count in (level.columns, level.layers)
    )
    depth = rng.integer(3, 15) if body == "prism" else None
    return Profile(_bands(rng, level, body), across, up, rng.choice(UNITS), body, depth)


def with_height_varied(rng: Draw, profile: Profile, layer: int, *, afresh: bool = False) -> Profile:
    """In a twin, one layer has another height. Drawn `afresh`, it owes nothing to the sketch."""
    gaps = [top - bottom for bottom, top in pairwise(profile.up.places())]
    gaps[layer] = rng.decide(GAPS) if afresh else rng.vary(gaps[layer], GAPS)
    return replace(profile, up=profile.up.measuring(gaps))


def any_profile(body: Body, rng: Draw, level: Level) -> Profile:
    return with_height_varied(rng, random_profile(rng, level, body), rng.below(level.layers))


def measuring(answer: Callable[[Profile], Any]) -> Callable[[Mapping[str, Any]], list[Any]]:
    """The answer got with a ruler, which takes its scale along each axis from the longest mark."""

    def ruled(chain: Mapping[str, Any]) -> Chain:
        spans, drawn = tuple(Span(*span) for span in chain["spans"]), chain["drawn"]
        start, end, length = max(spans, key=lambda span: span.length or 0)
        scale = (length or 1) / (drawn[end] - drawn[start])
        gaps = [max(1, round(scale * (after - before))) for before, after in pairwise(drawn)]
        return Chain(spans).measuring(gaps)

    def leaves(facts: Mapping[str, Any]) -> list[Any]:
        bands = tuple(Band(*band) for band in facts["bands"])
        vertices = {name: Vertex(*vertex) for name, vertex in facts["vertices"].items()}
        chains = ruled(facts["across"]), ruled(facts["up"])
        return [answer(Profile(bands, *chains, depth=facts["depth"], vertices=vertices))]

    return leaves


def read_profile(sight: Sight) -> Profile:
    """The stations are the lines on which the outline has corners."""
    ring = only(sight.one("outline").outlines, "outline")
    xs, ys = sorted({round(x, 2) for x, _ in ring}), sorted({round(y, 2) for _, y in ring})[::-1]
    shape, bands = shapely.Polygon(ring), []
    for bottom, top in pairwise(ys):
        levels = bottom - 0.03, top + 0.03
        cuts = (shapely.LineString([(xs[0] - 9, y), (xs[-1] + 9, y)]) for y in levels)
        (left, _, foot, _), (_, _, head, _) = (shape.intersection(cut).bounds for cut in cuts)
        bands.append(Band(*(station_at(x, xs) for x in (left, foot, head))))
    caption = re.fullmatch(
        r"(?:Area ([\d.]+) (\w+)²\. )?Lengths in (\w+)\. Not to scale\.", sight.one("caption").text
    )
    if not caption or caption[2] not in (None, caption[3]):
        raise Unreadable("the caption does not give one unit")
    measures = dimensions.read_dimensions(sight)
    receding = [mark for mark in measures if not (mark.runs_along(0) or mark.runs_along(1))]
    body: Body = "prism" if sight.all("prism") else "turned" if sight.all("lathed") else "flat"
    depth = only(receding, "mark of depth") if body == "prism" else None
    return Profile(
        tuple(bands),
        dimensions.read_chain(measures, xs, 0),
        dimensions.read_chain(measures, ys, 1),
        caption[3],
        body,
        depth.length if depth else None,
        Fraction(caption[1]) if caption[1] else None,
        dict(_read_vertices(sight, depth, xs, ys)) if depth else {},
    )


def _read_vertices(
    sight: Sight, depth: Measure, xs: Sequence[float], ys: Sequence[float]
) -> Iterator[tuple[str, Vertex]]:
    """A dot beyond the front face is brought forward along its receding edge."""
    dots = sight.all("vertex")
    for label in sight.all("label"):
        x, y = label.nearest(dots).center
        if behind := x > xs[-1] + 2 or y < ys[-1] - 2:
            x, y = x + depth.start[0] - depth.end[0], y + depth.start[1] - depth.end[1]
        yield label.text, Vertex((station_at(x, xs), station_at(y, ys)), behind)
