import pytest

from scenegraph import (
    AddressError,
    Box,
    Group,
    Path,
    Scene,
    Shape,
    Text,
    align,
    along,
    column,
    fit_into,
    grid,
    next_to,
    pad,
    place,
    radial,
    row,
)


def block(width, height):
    return Shape(Path.rect(0, 0, width, height), fill="#000")


def boxes(group):
    return [pytest.approx(child.layout_box) for child in group.children]


def test_rows_and_columns():
    nodes = [block(10, 10), block(20, 30).translate(99, 99)]
    assert boxes(row(nodes, gap=5)) == [(0, 0, 10, 10), (15, -10, 35, 20)]
    assert boxes(column(nodes, gap=5, align="end")) == [(0, 0, 10, 10), (-10, 15, 10, 45)]
    assert row([Text("a", 10), Text("b", 40)], align="origin").children[1].matrix.f == 0
    assert row([]).layout_box is None


def test_grid_sizes_each_row_and_column():
    cells = grid([block(10, 10), block(30, 20), block(20, 6)], columns=2, gap=(4, 2))
    assert boxes(cells) == [(5, 5, 15, 15), (24, 0, 54, 20), (0, 22, 20, 28)]
    assert cells.layout_box == (0, 0, 54, 28)


def test_padding_claims_room_but_is_not_ink():
    padded = pad(block(10, 10), 5, 2)
    assert boxes(row([padded, block(4, 14)])) == [(-5, -2, 15, 12), (15, -2, 19, 12)]
    assert Scene(padded.named("p"), (9, 9))["p"].bbox == (0, 0, 10, 10)


def test_placing_one_node_by_another():
    target, node = block(100, 50), block(10, 20)
    assert align(node, target, "bottom_right").layout_box == (90, 30, 100, 50)
    assert align(node, target, "top", to="bottom").layout_box == (45, 50, 55, 70)
    assert next_to(node, target, "left", gap=3, align="start").layout_box == (-13, 0, -3, 20)
    assert next_to(node, target, "top").layout_box == (45, -20, 55, 0)
    assert place(node.anchored(pin=(1, 2)), (50, 50), "pin").layout_box == (49, 48, 59, 68)
    assert fit_into(node, target).layout_box == (37.5, 0, 62.5, 50)
    assert fit_into(node, Box(0, 0, 100, 50), "left", grow=False).layout_box == (0, 15, 10, 35)


def test_radial_and_along():
    tick = Shape(Path.rect(-1, -10, 2, 10), fill="#000")
    assert boxes(radial([tick] * 4, 50, turn=True))[:2] == [(-1, -60, 1, -50), (50, -1, 60, 1)]
    assert boxes(radial([tick] * 3, 50, start=180, sweep=180))[2] == (49, -10, 51, 0)
    assert boxes(along([tick] * 3, (0, 0), (0, 40), turn=True))[1] == (0, 19, 10, 21)


@pytest.fixture
def scene():
    scale = Group(*(block(1, 1).named(f"tick[{i}]") for i in range(3)))
    slider = Group(Group(scale.named("vernier"))).named("slider")
    return Scene(Group(scale.named("main"), slider, block(1, 1).named("a?")).named("tool"), (9, 9))


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("tool/*", ["tool/main", "tool/slider", "tool/a?"]),
        ("**/tick[1]", ["tool/main/tick[1]", "tool/slider/vernier/tick[1]"]),
        ("tool/*/tick[*]", [f"tool/main/tick[{i}]" for i in range(3)]),
        ("tool/**/main", ["tool/main"]),
        ("**/v*r/*[2]", ["tool/slider/vernier/tick[2]"]),
        ("**/a?", ["tool/a?"]),
        ("tool/mai?", []),
        ("**/tick[01]", []),
    ],
)
def test_only_stars_are_wild(scene, pattern, found):
    assert [placement.address for placement in scene.select(pattern)] == found


def test_bad_addresses_name_their_neighbours(scene):
    with pytest.raises(AddressError, match=r"nearest are 'tool/slider/vernier'"):
        scene["tool/slider/vernir"]
    with pytest.raises(AddressError, match="selects 2 nodes"):
        scene["**/tick[0]"]
    with pytest.raises(AddressError, match="duplicate address 'x'"):
        Scene(Group(block(1, 1).named("x"), Group(block(2, 2).named("x"))), (9, 9))
    with pytest.raises(ValueError, match="no /"):
        block(1, 1).named("a/b")
