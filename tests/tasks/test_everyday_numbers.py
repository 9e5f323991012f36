"""Clocks, abacuses, number lines and dice, with answers worked out again from what is drawn."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

import graticule
from graticule.auditing import instance
from graticule.authoring import Problem, Sight, Unreadable
from graticule.authoring.registry import find
from scenegraph import Group, Path, Scene, Shape, Text
from scenes import Instrument, Mirrored, Scale, Theme, page
from scenes.instruments.clock import clock
from scenes.instruments.clock_reading import read_clock
from scenes.instruments.types.clocks import CLOCK
from scenes.math import abacus, dice
from scenes.math.abacus import KINDS, Abacus
from scenes.math.dice import Dice, Die
from scenes.math.number_line import NumberLine

LEVELS = range(1, 11)


def drawn(name: str, level: int, **pins: object) -> tuple[Problem, Scene]:
    problem = find(f"task_{name}").problem(level, level, pins)
    return problem, page(problem.figure, Theme(level))


def bearing(scene: Scene, hand: str) -> float:
    """Degrees clockwise from the top of the picture."""
    (x0, y0), (x1, y1) = (scene[f"**/{hand}_hand"].anchor(end) for end in ("pivot", "tip"))
    return math.degrees(math.atan2(x1 - x0, y0 - y1)) % 360


def contours(scene: Scene, role: str) -> int:
    """How many outlined beads a role holds."""
    leaves = (node for part in scene.select(role) for _, node in part.leaves())
    return sum(len(node.path.contours) for node in leaves if node.stroke)


@pytest.mark.parametrize(
    ("objective", "pins", "answer"),
    [
        ("time_with_seconds", {"time": "12:59:58"}, "12:59:58"),
        ("time_after_duration", {"time": "11:40", "minutes": 95}, "1:15"),
        ("elapsed_minutes", {"start": "10:50", "end": "1:05"}, 135),
        ("angle_between_hands", {"time": "3:15"}, 7.5),
        ("angle_between_hands", {"time": "1:50"}, 115),
    ],
)
def test_clock_answers_match_sums_done_by_hand(
    objective: str, pins: dict[str, object], answer: object
) -> None:
    assert find(f"task_instruments__clock__{objective}").problem(0, 3, pins).answer.value == answer


@pytest.mark.parametrize("level", range(1, 6))
def test_an_hour_hand_is_exactly_right_or_ten_degrees_out(level: int) -> None:
    consistent = "yes" if level == 3 else "no"
    _, scene = drawn("instruments__clock__hands_consistent", level, consistent=consistent)
    hour, minute = bearing(scene, "hour"), bearing(scene, "minute")
    error = abs((hour - minute / 12 + 15) % 30 - 15)
    assert error < 1e-6 if consistent == "yes" else error > 9.999
    assert abs((hour - minute + 180) % 360 - 180) > 11.999


def test_the_minute_hand_never_seems_to_have_reached_its_next_mark() -> None:
    task = find("task_instruments__clock__time_with_seconds")
    assert max(int(task.problem(seed, 5, {}).answer.value[-2:]) for seed in range(30)) <= 50


@pytest.mark.parametrize("time", ["6:00:46", "12:30:45", "9:00:30"])
def test_three_hands_leave_one_of_a_watchs_three_numerals_uncovered(time: str) -> None:
    pins = {"design": "wrist", "time": time}
    assert graticule.generate("task_instruments__clock__time_with_seconds", 0, params=pins).legible


def test_a_mirror_reverses_the_hands() -> None:
    problem, scene = drawn("instruments__clock__mirrored_time", 1, time="2:15")
    assert (bearing(scene, "hour"), bearing(scene, "minute")) == pytest.approx((292.5, 270))
    assert (problem.answer.value, problem.facts["apparent_time"]) == ("2:15", "9:45")


def test_a_turned_hand_moves_by_the_angle_in_the_prompt() -> None:
    for seed in range(30):
        problem = find("task_instruments__clock__time_after_turn").problem(
            seed, 5, {"time": "12:00"}
        )
        hours, minutes = map(int, problem.answer.value.split(":"))
        asked = problem.prompt_fields
        angle = 6 * (60 * hours + minutes) / (12 if asked["hand"] == "hour" else 1)
        turned = asked["degrees"] * (1 if asked["way"] == "clockwise" else -1)
        assert (angle - turned) % (360 if asked["hand"] == "hour" else 4320) == 0


@pytest.mark.parametrize("kind", KINDS)
def test_counted_beads_lie_at_the_beam_or_the_left(kind: str) -> None:
    it = Abacus(4096, kind, rods=5, decimals=1)
    scene = page(it, Theme(1))
    counts = [contours(scene, f"{it.rod(place)}/counted") for place in (3, 2, 1, 0, -1)]
    assert counts == ([0, 4, 0, 9, 6] if kind == "school" else [0, 4, 0, 5, 2])
    assert contours(scene, it.rod()) == 5 * sum(KINDS[kind])
    four, rod = scene[f"{it.rod(2)}/counted"].bbox, scene[it.rod(-1)].bbox
    units, arrow = scene[it.rod(0)].bbox, scene[it.UNITS].bbox
    assert four and rod and units and arrow
    axis = kind == "school"
    assert arrow.center[axis] == pytest.approx(units.center[axis], abs=4)
    assert four.x0 == rod.x0 if axis else rod.y0 < four.y0 < four.y1 < rod.y1 - 30


def test_the_last_of_fifteen_digits_is_graded() -> None:
    for seed in range(4):
        item = graticule.generate("task_math__abacus__reading", seed, level=10)
        right = item.problem.facts["number"]
        replies = (f'{{"answer": {right[:-1]}{(int(right[-1]) + n) % 10}}}' for n in (0, 1))
        assert [graticule.score(reply, item.record())["answer"] for reply in replies] == [1, 0]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("objective", ["point_value", "distance"])
def test_points_lie_where_the_printed_numerals_say(objective: str, level: int) -> None:
    problem, scene = drawn(f"math__number_line__{objective}", level)
    first, *_, last = scene.select(NumberLine.NUMERALS)
    assert isinstance(first.node, Text) and isinstance(last.node, Text)
    low, high = (float(text.text.replace("−", "-")) for text in (first.node, last.node))
    start, end = first.to_scene((0, 0)), last.to_scene((0, 0))
    axis = abs(end[1] - start[1]) > abs(end[0] - start[0])
    asked = (problem.prompt_fields[name] for name in problem.given)
    spots = (scene[NumberLine.part("marker", letter)].anchor("spot") for letter in asked)
    shares = ((spot[axis] - start[axis]) / (end[axis] - start[axis]) for spot in spots)
    one, *other = (low + (high - low) * share for share in shares)
    assert problem.answer.value == pytest.approx(abs(one - other[0]) if other else one, abs=1e-4)


def test_every_way_that_a_die_can_lie_is_one_right_handed_die() -> None:
    normals = {1: (0, 0, 1), 2: (1, 0, 0), 3: (0, 1, 0)}
    normals |= {7 - face: (-x, -y, -z) for face, (x, y, z) in normals.items()}
    lies = {tuple(Die(top, turn).faces.values()) for top in range(1, 7) for turn in range(4)}
    assert len(lies) == 24
    for left, right, top in lies:
        (a, b, c), (d, e, f) = normals[left], normals[right]
        assert (b * f - c * e, c * d - a * f, a * e - b * d) == normals[top]


@pytest.mark.parametrize("level", LEVELS)
def test_the_total_is_the_pips_on_the_largest_faces(level: int) -> None:
    problem, scene = drawn("math__dice__total", level)
    pips = 0
    for die in scene.select(Dice.die()):
        face = max(scene.select(f"{die.address}/*"), key=lambda f: math.prod(f.affine.stretches))
        shape = scene[f"{face.address}/pips"].node
        assert isinstance(shape, Shape)
        pips += len(shape.path.contours)
    assert pips == problem.answer.value


def faults(name: str, level: int = 1, **pins: object) -> str:
    item = graticule.generate(f"task_{name}", 0, level=level, params=pins)
    return " ".join(instance.reread(item))


@pytest.mark.parametrize("design", CLOCK)
def test_every_clock_is_reread_in_a_mirror_or_not(design: str) -> None:
    plain = Instrument("clock", "10:08", design=design)
    assert read_clock(Sight.of(page(plain, Theme(1)))).time == 608
    hands = read_clock(Sight.of(page(Mirrored(clock("2:59:30", design, seconds=True)), Theme(2))))
    assert (hands.time, hands.seconds, hands.mirrored) == (179.5, 30, True)


@pytest.mark.parametrize("design", CLOCK)
def test_a_clocks_facts_name_its_design(design: str) -> None:
    problem = find("task_instruments__clock__angle_between_hands").problem(0, 1, {"design": design})
    assert problem.facts["design"] == design


def test_a_misplaced_or_missing_numeral_is_unreadable() -> None:
    chapter = CLOCK["mantel"].chapter
    swapped = replace(chapter, numerals=(*chapter.numerals[:9], "XI", "X", "IX"))
    wrong = Instrument("clock", "2:20", design=replace(CLOCK["mantel"], chapter=swapped))
    with pytest.raises(Unreadable, match="'IX' is printed at 11 o'clock"):
        read_clock(Sight.of(page(wrong, Theme(1))))
    scene = page(clock("2:20"), Theme(1))
    with pytest.raises(Unreadable, match="no numeral at 7 o'clock"):
        read_clock(Sight.of(scene.replacing({scene["**/hours/numeral[7]"]: Group()})))


def test_hands_that_have_swapped_shapes_are_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    wall = clock(0).built
    swapped = replace(wall, hour=wall.minute, minute=wall.hour)
    monkeypatch.setattr("scenes.instruments.clock._fitted", lambda *_: swapped)
    assert "not clearly the shortest" in faults("instruments__clock__mirrored_time", time="2:30")


def test_a_bead_that_is_not_moved_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    rod = abacus._rod
    monkeypatch.setattr(abacus, "_rod", lambda kind, beads, *rest: rod(kind, (0, beads[1]), *rest))
    assert "count = 23, not 73" in faults("math__abacus__reading", kind="soroban", value=73)


def test_a_wrong_numeral_on_a_number_line_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(Scale, "label", lambda scale, value: str(value + (value == scale.last)))
    assert "are not even" in faults("math__number_line__point_value")


def test_a_die_with_a_missing_pip_is_reported(monkeypatch: pytest.MonkeyPatch) -> None:
    assert faults("math__dice__total", dice=12) == ""
    pips = dice._pips
    monkeypatch.setattr(dice, "_pips", lambda value: Path(pips(value).contours[value > 1 :]))
    monkeypatch.setattr(dice, "_face", dice._face.__wrapped__)  # so that no spoilt face is cached
    assert "the picture has state.dice[" in faults("math__dice__total", dice=12)


def test_bad_figures_and_pins_are_refused() -> None:
    with pytest.raises(ValueError, match="a clock is one of"):
        clock("3:00", "cuckoo")
    with pytest.raises(ValueError, match="written H:MM,"):
        drawn("instruments__clock__mirrored_time", 1, time="215")
    with pytest.raises(ValueError, match="must differ"):
        drawn("instruments__clock__elapsed_minutes", 1, start="2:15", end="14:15")
    with pytest.raises(ValueError, match="3 rods hold 0 to 999"):
        Abacus(1000, rods=3)
    with pytest.raises(ValueError, match="off a line from 0 to 5"):
        NumberLine(Scale(0, 5, 1, 5), {"A": Fraction(11, 2)})
    with pytest.raises(ValueError, match="1 to 6"):
        Die(7)
