"""Areas, solids, graphs, vectors and bearings, against hand arithmetic and other methods."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import pytest
import shapely

import graticule
from graticule.auditing.instance import reread
from graticule_catalogue.geometry import (
    bearings,
    composite_shape,
    parabolas,
    prism,
    round_solid,
    shaded_tiles,
    vectors,
)
from graticule_catalogue.geometry.function_graph import equations, shapes
from scenes.geometry.bearings import Route, Turn
from scenes.geometry.function_graph import FunctionGraph, Window
from scenes.geometry.parabolas import Parabola, Parabolas
from scenes.geometry.profile import Band, Profile, Vertex
from scenes.geometry.shaded_tiles import MOTIFS, Tile, Tiling, _shading, tile_kinds
from scenes.geometry.vectors import Vector, Vectors
from scenes.parts.dimensions import Chain, Span

# An L: 7 wide and 2 high, under a part 3 wide and 4 high.
ACROSS, UP = Chain((Span(0, 2, 7), Span(1, 2, 4))), Chain((Span(0, 1, 2), Span(0, 2, 6)))
ELL = Profile((Band(0, 2, 2), Band(0, 1, 1)), ACROSS, UP)


def answer(task: graticule.Task, *arguments: Any) -> Any:
    return task.defined(*arguments).answer.value


def equals(expression: str, other: str) -> bool:
    truth = {"answer_gt": {"type": "expression", "value": expression}}
    return bool(graticule.score(f"\\boxed{{{other}}}", truth)["reward"])


def test_marks_fix_their_stations() -> None:
    assert ACROSS.places() == [0, 3, 7]
    assert ACROSS.working(0, 1) == "7 − 4 = 3"
    with pytest.raises(ValueError, match="do not fix"):
        Chain((Span(0, 1, 2), Span(2, 3, 2))).places()


def test_a_composite_area_and_its_inverse() -> None:
    assert answer(composite_shape.area, ELL) == 26
    unknown = Chain((Span(0, 1, None), Span(0, 2, 6)))
    assert answer(composite_shape.missing_length, replace(ELL, up=unknown, area=Fraction(26))) == 2


def test_a_prism_by_hand() -> None:
    corners = {"P": Vertex((0, 0), False), "Q": Vertex((1, 2), True)}
    block = replace(ELL, body="prism", depth=5, vertices=corners)
    assert answer(prism.surface_area, block) == 2 * 26 + 26 * 5
    assert answer(prism.diagonal_length, block) == "√70"


def test_a_cone_on_a_cylinder_by_hand() -> None:
    solid = replace(ELL, bands=(Band(0, 2, 2), Band(0, 2, 0)), body="turned")
    assert equals(answer(round_solid.volume, solid), "98π + 196π/3")
    assert equals(answer(round_solid.surface_area, solid), r"49\pi + 28\pi + 7\pi\sqrt{65}")


@pytest.mark.parametrize("name", MOTIFS)
def test_a_motif_has_the_area_and_border_that_are_drawn(name: str) -> None:
    rings = _shading(Tile(name, 0, False)).flattened(1e-5)
    region = shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in rings])
    (plain, pis), (arcs, diagonals) = MOTIFS[name].area, MOTIFS[name].border
    assert region.area == pytest.approx(plain + pis * math.pi, abs=2e-3)
    inner = region.boundary.intersection(shapely.box(1e-6, 1e-6, 1 - 1e-6, 1 - 1e-6))
    assert inner.length == pytest.approx(arcs * math.pi + diagonals * math.sqrt(2), abs=0.03)


def test_two_quarter_circles_make_a_semicircle() -> None:
    pair = Tile("quarter circle", 1, False), Tile("quarter circle", 0, False)
    tiling = Tiling((pair,), Span(0, 2, 12))
    assert answer(shaded_tiles.shaded_area, tiling) == "18π"
    assert answer(shaded_tiles.shaded_perimeter, tiling) == "12 + 6π"


@pytest.mark.parametrize("seed", range(6))
def test_a_tiling_has_its_length_at_the_middle_of_the_mark(seed: int) -> None:
    scene = graticule.generate(shaded_tiles.shaded_area, seed, level=1).scene
    line, value = (scene[f"**/dimension[*]/{part}"].bbox for part in ("line", "value"))
    assert value.center[0] == pytest.approx(line.center[0], abs=3)


def test_graphs_by_hand() -> None:
    f = dict(zip(range(-3, 4), (0, 2, 1, -1, 3, 1, -2), strict=True))
    g = {x: 1 - f[-x] for x in f}
    graph = FunctionGraph(Window(3, 4), {"f": f, "g": g})
    assert answer(equations.composition, graph, ("fg", -2)) == -1
    assert answer(equations.roots, graph, [("f", 1), ("g", 3)]) == [-3, -1, 2]
    assert answer(shapes.sum_of_extrema, graph, 1, "f") == 5
    assert answer(equations.inequality, graph, "fg") == [-3, 0, 3]
    assert answer(shapes.transformation, graph) == [-1, -1, 0, 1]
    # g is 3, 0, −2, 2, 0, −1, 1, so the products are 0, 0, −2, −2, 0, −1, −2.
    assert answer(shapes.trapezium_rule, graph) == -6


def test_a_tent_doubles_its_solutions_each_time_that_it_is_nested() -> None:
    tent = FunctionGraph(Window(2, 3), {"f": {-2: -2, -1: 0, 0: 2, 1: 0, 2: -2}})
    assert [answer(equations.count_solutions, tent, ("f" * n, 1)) for n in (2, 3, 4)] == [4, 8, 16]
    assert answer(equations.count_solutions, tent, ("ff", -2)) == 3  # at 0, and at both ends


def test_parabolas_cross_touch_and_miss() -> None:
    curves = {"A": Parabola(1, 0, 0), "B": Parabola(-1, 0, 0), "C": Parabola(1, 2, -4)}
    assert answer(parabolas.count_intersections, Parabolas(Window(5, 5), curves, ())) == 1 + 1 + 2
    assert curves["A"].meets(Parabola(1, 0, 3)) == curves["A"].meets(Parabola(-1, 0, -1)) == []


def drawn(tile: Tile) -> Any:
    region = shapely.Polygon()
    for ring in _shading(tile).flattened(1e-4):
        region = region.symmetric_difference(shapely.make_valid(shapely.Polygon(ring)).buffer(0))
    return region


def test_a_tiles_pieces_and_half_turn_are_those_that_are_drawn() -> None:
    inside = [(1, 0), (3, 0), (4, 1), (4, 3), (3, 4), (1, 4), (0, 3), (0, 1)]
    halves = shapely.points([(0.003 + 0.2485 * x, 0.003 + 0.2485 * y) for x, y in inside])
    for tile in tile_kinds():
        parts = [part for part in shapely.get_parts(drawn(tile).buffer(-0.002)) if part.area > 0.01]
        along = [shapely.dwithin(part, halves, 0.001).nonzero()[0].tolist() for part in parts]
        assert sorted(along) == sorted(map(sorted, tile.pieces)), tile
        turned = shapely.transform(drawn(tile), lambda points: 1 - points)
        assert turned.symmetric_difference(drawn(tile.upside_down)).area < 0.01, tile
        assert tile.upside_down in tile_kinds()


def test_corners_round_four_holes_join_across_sides() -> None:
    hole, disc = Tile("circle", 0, True), Tile("circle", 0, False)
    assert answer(shaded_tiles.count_regions, Tiling(((hole,) * 2,) * 2, Span(0, 2, 12))) == 9
    spoilt = Tiling(((hole, disc), (hole, hole)), Span(0, 2, 12))
    assert answer(shaded_tiles.count_regions, spoilt) == 8 + 1
    assert answer(shaded_tiles.tiles_to_symmetry, spoilt) == 1


def test_a_parabola_is_multiplied_out() -> None:
    assert Parabola(-0.5, 3, 2).equation(expanded=True) == "y = −0.5x² + 3x − 2.5"


def test_vectors_by_hand() -> None:
    tips = {"a": (2, 1), "b": (-4, -2), "c": (-1, 2), "d": (5, 2)}
    paper = Vectors((9, 9), {name: Vector((0, 0), tip) for name, tip in tips.items()})
    assert answer(vectors.combination, paper, {"a": 2, "d": -1}) == [-1, 0]
    assert answer(vectors.parallel_or_perpendicular, paper, "parallel", "a") == ["b"]
    assert answer(vectors.parallel_or_perpendicular, paper, "perpendicular", "a") == ["c"]
    closed = replace(paper, arrows={**paper.arrows, "e": Vector((1, 1), (2, 1))})
    assert answer(vectors.resultants, closed) == ["e"]  # b + d


def test_a_bearing_by_hand() -> None:
    route = Route((Turn("north", 90), Turn("back", -90), Turn("ahead", 45)))  # east, south, SW
    assert answer(bearings.final_bearing, route, 2, 3) == 225
    assert answer(bearings.final_bearing, route, 3, 2) == 45


def test_an_outlines_soft_edge_is_not_taken_for_shading():
    item = graticule.generate("task_geometry__shaded_tiles__shaded_perimeter", 590112, level=7)
    assert [*reread(item)] == []
