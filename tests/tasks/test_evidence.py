"""The evidence check catches each kind of fault."""

import pytest

from scenegraph import Group, LinearGradient, Path, Scene, Shape, Stroke, Text
from scenes.reading.evidence import Detail, Difference, Legible, check

TICK = Shape(Path.line((0, 0), (0, 20)), stroke=Stroke("#000", 2)).translate(50, 40).named("it")
WORD = Text("a long word", 20).translate(10, 50).named("it")


def patch(color, x=0):
    return Shape(Path.rect(x, 45, 200, 20), fill=color)


def faults(*nodes, evidence=None):
    return check([evidence or Legible("it")], Scene(Group(*nodes), (200, 100))).faults()


def test_a_detail_shrinks_with_its_node():
    assert faults(TICK, evidence=Detail("it", 8)) == []
    assert "detail of" in faults(TICK.scale(1, 0.9), evidence=Detail("it", 8))[0]
    assert "selects no node" in faults(TICK, evidence=Detail("other"))[0]


@pytest.mark.parametrize(
    "nodes",
    [
        [TICK],
        [WORD],
        [patch("#000"), patch("#eee"), TICK],
        [TICK, patch("#fff", x=51)],
        [TICK, Shape(Path.circle(30, (50, 50)), stroke="#000")],
        [TICK, patch("#fff2")],
    ],
)
def test_sound_evidence_passes(nodes):
    assert faults(*nodes) == []


@pytest.mark.parametrize(
    ("nodes", "fault"),
    [
        ([TICK, patch("#fff")], "covered"),
        ([TICK.translate(0, 45)], "cut off"),
        ([TICK.clipped(Path.rect(0, 0, 200, 55))], "cut off"),
        ([TICK.faded(0)], "blank"),
        ([TICK.named("other")], "selects no node"),
        ([TICK.faded(0.2)], "contrast"),
        ([patch("#222"), TICK], "contrast"),
        ([TICK, patch("#fffd")], "contrast"),
        (
            [patch(LinearGradient((60, 0), (100, 0), ["#fff", "#000"])).translate(0, -10), WORD],
            "contrast",
        ),
        ([TICK.scale(0.3, 1)], "width"),
        ([TICK.scale(1, 0.39)], "length"),
        ([WORD.scale(0.5)], "text of it"),
    ],
)
def test_faults_are_caught(nodes, fault):
    assert fault in faults(*nodes)[0]


def test_the_deciding_difference_sets_the_least_scale():
    scene = Scene(Group(TICK, TICK.translate(12).named("next")), (200, 100))
    verdict = check([Difference("a tenth", ("it", "next"), share=0.1)], scene)
    assert verdict.least_scale == 1.25
    assert "a tenth is 1.20 px" in verdict.faults()[0] and not verdict.faults(1.25)


@pytest.mark.parametrize(("width", "faint"), [(1, False), (30, True)])
def test_a_dot_is_seen_against_a_band_but_not_against_a_hairline(width, faint):
    line = Shape(Path.line((0, 20), (40, 20)), stroke=Stroke("#333", width))
    scene = Scene(Group(line, Shape(Path.circle(7, (20, 20)), fill="#000").named("dot")), (40, 40))
    assert bool(check([Legible("dot")], scene).flaws) == faint
