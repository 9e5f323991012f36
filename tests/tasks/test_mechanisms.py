"""Levers, gears, circuits, colour codes and Life: answers worked out from what is drawn."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

import graticule
from graticule.auditing.instance import reread
from graticule.authoring import View
from graticule_catalogue.physics import gear_train, lever, resistor_bands, resistor_network
from graticule_catalogue.symbolic import life_grid
from scenegraph import Color, Group, Path, Placement, Scene, Shape, Stroke, Text
from scenes import Theme
from scenes.parts.sheet import page
from scenes.parts.wires import Wires
from scenes.physics import resistor_bands as bands_figure
from scenes.physics.circuit import Meter, Resistor, ResistorCircuit
from scenes.physics.gear_train import GearTrain, Wheel
from scenes.physics.gear_train import figure as gear_figure
from scenes.physics.lever import Lever, Weight
from scenes.physics.resistor_bands import BandedResistor, measure_bands
from scenes.reading.sight import Sight, Unreadable
from scenes.reading.wires import Nets
from scenes.symbolic.life_grid import LifeGrid

LEVELS = range(1, 11)


def words(placement: Placement) -> list[str]:
    return [node.text for _, node in placement.leaves() if isinstance(node, Text)]


def origin(placement: Placement) -> tuple[float, float]:
    return placement.affine((0, 0))


@pytest.mark.parametrize("level", LEVELS)
def test_the_drawn_moments_cancel_with_the_balancing_weight(level: int) -> None:
    problem = lever.balancing_weight.problem(level, level)
    scene = page(problem.figure, Theme(level))
    moments = (
        int(words(weight)[0].replace("?", str(problem.answer.value)))
        * (origin(weight)[0] - origin(scene[Lever.PIVOT])[0])
        for weight in scene.select(Lever.weight())
    )
    assert sum(moments) == pytest.approx(0, abs=1e-6)


def outline(wheel: Placement) -> shapely.Polygon:
    leaf, node = next(iter(wheel.leaves()))
    assert isinstance(node, Shape)
    return shapely.Polygon(leaf.affine.map(node.path.flattened(0.1)[0]))


@pytest.mark.parametrize("seed", range(10))
def test_teeth_interlock_without_overlap_and_other_gears_stand_clear(seed: int) -> None:
    problem = gear_train.direction.problem(seed, seed + 1)
    train, scene = problem.figure, page(problem.figure, Theme(seed))
    assert isinstance(train, GearTrain)
    drawn = [scene[train.wheel(i)] for i in range(len(train.wheels))]
    shapes, centers = [*map(outline, drawn)], [*map(origin, drawn)]
    gears = [i for i, wheel in enumerate(train.wheels) if not wheel.pulley]
    for i, j in combinations(gears, 2):
        one, two = shapes[i], shapes[j]
        if train.wheels[j].source == i and train.wheels[j].link == "mesh":
            assert 0 < one.distance(two) < 1.5
            assert one.convex_hull.intersection(two).area > 20
        elif centers[i] != centers[j] and one.distance(two) < 20:
            # What meshes with the front gear of a pair lies well over the rear one.
            assert centers.count(centers[i]) == 2 or centers.count(centers[j]) == 2
            assert one.intersection(two).area > 1000


def test_a_gear_has_as_many_teeth_as_is_printed_on_it() -> None:
    scene = page(gear_train.speed.problem(0, 4).figure, Theme(0))
    for wheel in scene.select(GearTrain.wheel()):
        gear = outline(wheel)
        centre = shapely.Point(origin(wheel))
        teeth = gear.difference(centre.buffer(gear.exterior.distance(centre) + 6))
        assert shapely.get_num_geometries(teeth) == int(words(wheel)[0])


@pytest.mark.parametrize("level", LEVELS)
def test_the_prompt_speaks_of_a_belt_only_where_there_is_one(level: int) -> None:
    item = graticule.generate(gear_train.direction, 0, level=level)
    assert ("belt" in item.record()["prompt"]) == bool(item.scene.select("**/belt[*]"))


def test_a_crossed_belt_reverses_and_a_compound_gear_multiplies() -> None:
    wheels = (
        Wheel(12),
        Wheel(36, (24, 0)),
        Wheel(12, (24, 0), 1, "shaft", pulley=True),
        Wheel(24, (70, 0), 2, "crossed belt", pulley=True),
    )
    assert [6 * rate for rate in GearTrain(wheels, "ABC").turns().values()] == [6, -2, 1]


def solve(scene: Scene, unknown: float) -> tuple[float, float]:
    """Nodal analysis of the drawn wires: the resistance at the supply, and the meter's reading."""
    lines = scene["**/wires/lines"].shape("path").buffer(0.5)
    nets = list(shapely.get_parts(lines))

    def ends(part: Placement) -> list[int]:
        centre = shapely.Point(origin(part))
        near = sorted(range(len(nets)), key=lambda i: nets[i].distance(centre))
        return near[:2]

    grid, meter = np.zeros((len(nets), len(nets))), None
    for part in scene.select(ResistorCircuit.part()):
        a, b = ends(part)
        label = words(part)[0].removesuffix(" Ω")
        ohms = {"A": 1e-7, "V": 1e9, "R": unknown}.get(label) or float(label)
        grid[[a, b, a, b], [a, b, b, a]] += np.array([1, 1, -1, -1]) / ohms
        meter = (a, b, ohms if label == "A" else 1) if label in "AV" else meter
    supply = scene[ResistorCircuit.SUPPLY]
    live, ground = sorted(range(len(nets)), key=lambda i: nets[i].distance(supply.shape()))[:2]
    grid[ground, ground] += 1
    potentials = np.linalg.solve(grid, np.eye(len(nets))[live])  # with 1 A driven through
    total = potentials[live] - potentials[ground]
    if meter is None:
        return total, 0
    amperes = float(words(supply)[0].removesuffix(" V")) / total
    return total, abs(potentials[meter[0]] - potentials[meter[1]]) / meter[2] * amperes


@pytest.mark.parametrize("seed", range(10))
def test_the_drawn_circuit_gives_the_answer(seed: int) -> None:
    asked = (resistor_network.total_resistance, resistor_network.meter_reading)
    for i, task in enumerate(asked):
        problem = task.problem(seed, seed + 1)
        found = solve(page(problem.figure, Theme(seed)), math.nan)[i]
        assert found == pytest.approx(problem.answer.value, rel=1e-4)
    problem = resistor_network.missing_value.problem(seed, seed + 1)
    scene = page(problem.figure, Theme(seed))
    (printed,) = (text for text in words(scene.placements[0]) if text.endswith(" A"))
    assert solve(scene, problem.answer.value)[1] == pytest.approx(float(printed[:-2]), rel=1e-4)


def test_a_nested_group_shares_the_rail_that_it_ends_at() -> None:
    network = (Resistor(1) + (Resistor(2) | Resistor(3))) | Resistor(4)
    scene = page(ResistorCircuit(network, 6), Theme(0, {"circuit.upright": False}))
    xs = {round(origin(dot)[0]) for dot, _ in scene["**/wires/dots"].leaves()}
    assert len(xs) == 3  # the two sides of the loop, and where the pair begins


def test_the_colour_code_is_the_standard_one() -> None:
    assert BandedResistor(("yellow", "violet", "red", "gold")).ohms == 4700
    assert BandedResistor(("blue", "grey", "brown", "gold", "brown")).ohms * 10 == 681
    assert BandedResistor(("orange", "white", "black", "green", "red")).ohms == 39_000_000


@pytest.mark.parametrize("level", LEVELS[5:])
def test_a_chain_is_worth_the_sum_of_its_drawn_resistors(level: int) -> None:
    problem = resistor_bands.value.problem(level, level)
    scene, total = page(problem.figure, Theme(level)), 0.0
    digits = {Color.of(code): i for i, code in enumerate(bands_figure.COLORS.values())}
    for member in scene.select("**/member[*]"):
        bands = sorted(scene.select(f"{member.address}/resistor/band[*]"), key=origin)
        if math.dist(*map(origin, bands[:2])) > math.dist(*map(origin, bands[-2:])):
            bands.reverse()
        fills = (node.fill for band in bands for _, node in band.leaves())
        *figures, power, _ = (digits[fill] if isinstance(fill, Color) else -1 for fill in fills)
        total += int("".join(map(str, figures))) * 10**power
    assert total == pytest.approx(problem.answer.value, abs=1e-3)


def test_bands_keep_their_colours_in_print() -> None:
    item = graticule.generate(resistor_bands.value, 3, level=5, look="print")
    seen = measure_bands(View(item.scene), BandedResistor(("red",) * 5))
    assert [*seen.bands] == item.problem.facts["bands"]


def cells(scene: Scene, board: str) -> np.ndarray:
    """The board as drawn, from where its counters lie. They fill about three quarters of a cell."""
    box, counters = scene[f"{board}/board"].box("path"), scene.select(f"{board}/live[*]")
    assert box and counters[0].bbox
    count = round(box.width / counters[0].bbox.width * 0.74)
    found = np.zeros((count, count), int)
    for x, y in map(origin, counters):
        found[int((y - box.y0) / box.height * count), int((x - box.x0) / box.width * count)] = 1
    return found


@pytest.mark.parametrize("level", range(1, 6))
def test_only_the_right_card_shows_the_next_generation(level: int) -> None:
    problem = life_grid.next_state.problem(level, level)
    scene = page(problem.figure, Theme(level))
    now = cells(scene, "life")
    padded = np.pad(now, 1, "wrap") if level > 3 else np.pad(now, 1)
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)) - now
    due = (around == 3) | ((around == 2) & (now == 1))
    right = [k for k in "ABCD" if (cells(scene, f"**/card[{k}]/content/life") == due).all()]
    assert right == [problem.answer.value]


def fault(task: graticule.Task, level: int) -> str:
    return " ".join(reread(graticule.generate(task, 0, level=level)))


@pytest.mark.parametrize(("level", "report"), [(1, "teeth, and is marked"), (3, "collide")])
def test_a_gear_with_a_tooth_too_many_is_reported(
    monkeypatch: pytest.MonkeyPatch, level: int, report: str
) -> None:
    teeth = gear_figure._teeth
    assert not fault(gear_train.speed, level)
    monkeypatch.setattr(gear_figure, "_teeth", lambda n, size: teeth(n + 1, size * n / (n + 1)))
    assert report in fault(gear_train.speed, level)


def test_an_arrow_that_points_the_wrong_way_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    drive = GearTrain._drive

    def backwards(train: GearTrain, theme: Theme, module: int) -> object:
        return drive(replace(train, clockwise=not train.clockwise), theme, module)

    monkeypatch.setattr(GearTrain, "_drive", backwards)
    assert "clockwise" in fault(gear_train.direction, 4)


def test_a_band_of_the_wrong_colour_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(bands_figure.COLORS, "violet", "#1450e0")
    assert "not the colour code" in fault(resistor_bands.value, 1)


def test_a_misnumbered_beam_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    draw = Lever.draw
    monkeypatch.setattr(Lever, "draw", lambda beam, theme: draw(replace(beam, left=6), theme))
    assert "left = 6, not 5" in fault(lever.falling_side, 2)


def test_a_missing_wire_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    draw = Wires.draw
    monkeypatch.setattr(Wires, "draw", lambda wires, theme, **_: draw(Wires(wires.runs[1:]), theme))
    assert fault(resistor_network.total_resistance, 3)


@pytest.mark.parametrize("bridges", [True, False])
def test_wires_connect_at_a_dot_and_not_at_a_crossing(bridges: bool) -> None:
    across, down, tap = ((10, 50), (90, 50)), ((30, 10), (30, 90)), ((70, 50), (70, 90))
    wires = Wires((across, down, tap)).draw(Theme(0), bridges=bridges)
    nets = Nets(Sight.of(Scene(wires, (100, 100))))
    assert nets.at((10, 50)) == nets.at((70, 90)) != nets.at((30, 10)) == nets.at((30, 90))
    assert [*nets.ends] == [(30, 10), (10, 50), (90, 50), (30, 90), (70, 90)]
    with pytest.raises(Unreadable, match="leads to nothing"):
        nets.check_ends([])


def test_a_junction_without_its_dot_is_unreadable() -> None:
    lines = Shape(Path.from_svg("M10 50H90 M70 50V90"), stroke=Stroke("#000", 2)).named("lines")
    with pytest.raises(Unreadable, match="no dot"):
        Nets(Sight.of(Scene(Group(lines), (100, 100))))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Lever((Weight(2, 3), Weight(2, 4))), "no free mark"),
        (lambda: GearTrain((Wheel(12), Wheel(20, (17, 0))), "AB"), "distance at which it meshes"),
        (lambda: Resistor(4) | Meter("A"), "ammeters only in series"),
        (lambda: Resistor(4) + Meter("V"), "voltmeters only in parallel"),
        (lambda: BandedResistor(("gold", "red", "red", "gold")), "not digits"),
        (lambda: LifeGrid(3, 3, frozenset({(3, 0)})), "off the board"),
    ],
)
def test_an_impossible_figure_is_refused(make: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        make()
