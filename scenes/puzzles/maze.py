"""A maze with some marked cells. Walls are bold, and faint lines part the cells of a passage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
import shapely

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.meaning.notes import Notes
from scenes.meaning.search import steps_from
from scenes.parts.diagram import panel
from scenes.puzzles.floors import Floor, Pair, Side, from_the_top, linked
from scenes.reading.evidence import Legible
from scenes.reading.projection import CenterOf, Each
from scenes.reading.sight import Sight, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

START, FINISH = "S", "F"
_CORRIDOR = 19  # cells dug before a side passage is begun somewhere else


def mark_role(label: object) -> str:
    return f"**/mark[{label}]"


@dataclass(frozen=True)
class Maze:
    passages: frozenset[Pair]  # neighbours with no wall between them, the lower number first
    marks: Mapping[str, int]  # the cell of each label
    floor: Floor = unseen()

    @cached_property
    def ways(self) -> list[list[int]]:
        return linked(len(self.floor.middles), sorted(self.passages))

    @cached_property
    def steps(self) -> dict[int, int]:
        """From the start to each cell that can be reached, the nearest first."""
        return steps_from(self.marks[START], self.ways.__getitem__)

    def route(self, end: int | None = None) -> list[int]:
        """The cells of a shortest way from the start to a cell, or to the finish."""
        cells = [self.marks[FINISH] if end is None else end]
        while left := self.steps[cells[-1]]:
            cells.append(next(cell for cell in self.ways[cells[-1]] if self.steps[cell] < left))
        return cells[::-1]

    def marking(self, marks: Mapping[str, int]) -> "Maze":
        return replace(self, marks={**self.marks, **marks})

    def moves_along(self, cells: list[int]) -> str:
        """Of square cells, as U, D, L and R."""
        moves = ""
        for (x0, y0), (x1, y1) in pairwise(self.floor.middles[cell] for cell in cells):
            moves += "LR"[x1 > x0] if abs(x1 - x0) > abs(y1 - y0) else "UD"[y1 > y0]
        return moves

    def numbers_along(self, cells: list[int]) -> list[int]:
        """Each once, in the order that a walk first meets them."""
        numbers = {cell: int(label) for label, cell in self.marks.items() if label.isdigit()}
        return [numbers[cell] for cell in dict.fromkeys(cells) if cell in numbers]

    def notes(self) -> Notes:
        places = {label: [*self.floor.middles[cell]] for label, cell in self.marks.items()}
        return Notes(
            evidence=[Legible(f"{mark_role('*')}/label")],
            facts={"ways": self.ways, "marks": {**self.marks}, "places": places},
            render_map={"mark_points_px": Each(CenterOf(mark_role("*")))},
        )

    def draw(self, theme: Theme) -> Node:
        page, floor = theme.palette, self.floor
        design = theme.pick("maze.design", ("pen", "hedge", "brick"))
        width = floor.pitch * {"pen": 0.085, "hedge": 0.14, "brick": 0.115}[design]
        color = page.accent if design == "hedge" else page.ink
        bold = Stroke(color, width, cap="round", join="round")
        faint = Stroke(page.surface.mix(page.rule, 0.9 if page.dark else 0.7), 1.2, join="bevel")
        joints = [side for side, cells in floor.sides.items() if cells in self.passages]
        walls = [side for side, cells in floor.sides.items() if cells not in self.passages]
        return panel(
            theme,
            floor.size,
            Shape(_chained(joints), stroke=faint).named("joints"),
            Shape(_chained(walls), stroke=bold).named("walls"),
            *(self._mark(theme, label) for label in self.marks),
        )

    def _mark(self, theme: Theme, label: str) -> Node:
        page, pitch, end = theme.palette, min(self.floor.pitch, 50), label in (START, FINISH)
        disc = Shape(Path.circle(0.35 * pitch), fill=page.accent if end else page.tint)
        height = pitch * (0.33 if label.isdigit() else 0.38)
        text = theme.text(
            label, height, bold=not label.isdigit(), fill=page.surface if end else None
        )
        mark = Group(disc, text.named("label")).named(f"mark[{label}]")
        return mark.translate(*self.floor.middles[self.marks[label]])


def _chained(sides: list[Side]) -> Path:
    """Sides joined end to end, which are much quicker to paint and to measure."""
    owners = [index for index, side in enumerate(sides) for _ in side]
    pieces = np.asarray(shapely.linestrings([*chain(*sides)], indices=owners))
    lines = shapely.multilinestrings(pieces)
    merged = shapely.get_parts(shapely.line_merge(lines))
    return Path.joined(Path.polyline(shapely.get_coordinates(line).tolist()) for line in merged)


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def dug(rng: Rng, floor: Floor, roots: Sequence[int]) -> tuple[set[Pair], dict[int, int]]:
    """Winding passages that spread from each root and never meet, and the root of every cell."""
    passages, owners = set[Pair](), {root: root for root in roots}
    trails, neighbours = [[root] for root in roots], floor.neighbours
    while len(owners) < len(neighbours):
        for trail in trails:
            if trail and len(owners) % _CORRIDOR == 0:
                trail.append(trail.pop(rng.below(len(trail))))
            while trail and not (fresh := [n for n in neighbours[trail[-1]] if n not in owners]):
                trail.pop()
            if trail:
                cell = rng.choice(fresh) if len(fresh) > 1 else fresh[0]
                passages.add(pair(trail[-1], cell))
                owners[cell] = owners[trail[-1]]
                trail.append(cell)
    return passages, owners


def carved(rng: Rng, floor: Floor, loops: int = 0) -> Maze:
    """A maze in one piece, with its start on the rim."""
    passages, _ = dug(rng, floor, [rng.below(len(floor.middles))])
    passages.update(rng.sample((wall for wall in floor.pairs if wall not in passages), loops))
    return Maze(frozenset(passages), {START: rng.choice(floor.rim)}, floor)


def diverted(rng: Rng, maze: Maze) -> Maze:
    """A wall is put across the route, and another is taken down if the finish is then cut off."""
    route = maze.route()
    while True:
        at = rng.below(len(route) - 1)
        shut = pair(route[at], route[at + 1])
        cut = replace(maze, passages=maze.passages - {shut})
        if route[-1] in (near := cut.steps):
            return cut
        walls = (wall for wall in maze.floor.pairs if wall != shut)
        if gaps := [(one, other) for one, other in walls if (one in near) != (other in near)]:
            return replace(cut, passages=cut.passages | {rng.choice(gaps)})


def read_maze(sight: Sight) -> Maze:
    """The lines enclose the cells. A step from one to the next must touch no painted wall."""
    walls, joints = (
        [shapely.LineString(ends) for line in sight.one(kind).outlines for ends in pairwise(line)]
        for kind in ("walls", "joints")
    )
    cells = [*shapely.polygonize(walls + joints).geoms]
    cells.sort(key=lambda cell: from_the_top(shapely.get_coordinates(cell).tolist()))
    middles = [(x, y) for x, y in shapely.get_coordinates(shapely.centroid(cells)).tolist()]
    floor, painted = shapely.STRtree(cells), shapely.STRtree(walls)
    passages, sides = set[Pair](), dict[Side, tuple[int, ...]]()
    for door in shapely.line_interpolate_point(walls + joints, 0.5, normalized=True):
        if len(beside := floor.query(door, "dwithin", 0.5).tolist()) == 2:
            one, other = sides[(door.coords[0],)] = pair(*beside)
            step = shapely.LineString([middles[one], door.coords[0], middles[other]])
            if not len(painted.query(step, "dwithin", 1)):
                passages.add((one, other))
    marks = {
        mark.text: only(floor.query(shapely.Point(mark.center), "within").tolist(), "marked cell")
        for mark in sight.all("mark")
    }
    return Maze(frozenset(passages), marks, Floor(middles, sides))
