import json
import re
from collections import Counter
from statistics import fmean
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import graticule
from graticule.authoring import registry
from graticule.testing import instances
from scenegraph import Group, Path, Shape
from tests.graticule import flawed_tasks

CALIPER = registry.find("task_physics__vernier_caliper__length_readout_value")
TABLE = registry.find("task_symbolic__truth_table__expression_from_rows_label")
LEVELS = range(1, 6)


@pytest.mark.parametrize("task", graticule.task_ids())
def test_every_task_has_distinct_levels_and_a_solution(task):
    levels = [*map(str, registry.find(task).levels)]
    assert len(set(levels)) == len(levels) == 10
    problem = registry.find(task).problem(0, 3)
    assert problem.level == 3 and problem.solution
    for level in (0, len(levels) + 1):
        with pytest.raises(ValueError, match=f"levels 1 to {len(levels)}"):
            graticule.generate(task, 0, level=level)


def test_caliper_options_close_in_with_the_level():
    def gaps(level):
        for seed in range(200):
            values = CALIPER.problem(seed, level).facts["option_values_mm"].values()
            mm, tenths = map(set, zip(*(divmod(round(10 * v), 10) for v in values), strict=True))
            assert len(values) == 6 and (level < 5 or tenths <= {9, 0, 1})
            yield (
                min(a - b for a in mm for b in mm if a > b),
                min((a - b) % 10 for a in tenths for b in tenths if a != b),
            )

    assert [min(gaps(level)) for level in LEVELS] == [(5, 3), (2, 3), (1, 2), (1, 1), (1, 1)]


def test_expressions_deepen_with_the_level():
    means = []
    for level, allowed in zip(LEVELS, ({2}, {1, 2, 3}, {3, 4}, {4, 5}, {4, 5}), strict=True):
        tables = [TABLE.problem(seed, level).facts["truth_table_metadata"] for seed in range(200)]
        cards = [(t, c) for t in tables for c in t["candidate_expressions"].values()]
        sizes = [len(re.findall("[ABC]", card["expression"])) for _, card in cards]
        assert len(cards) == 800 and set(sizes) <= allowed
        means.append(fmean(sizes))
    assert means[:4] == sorted(means[:4])
    assert {sum(map(str.__ne__, t["truth_pattern"], c["truth_pattern"])) for t, c in cards} == {
        0,
        2,
    }


@given(st.integers(0, 999), st.sampled_from(LEVELS), st.integers(0, 999))
def test_pins_hold_at_every_level(seed, level, tenths):
    facts = CALIPER.problem(seed, level, {"target_readout_mm": tenths / 10}).facts
    assert facts["target_readout_mm"] == tenths / 10


def test_a_pin_that_a_level_rules_out_is_an_error():
    with pytest.raises(ValueError, match="conflicts with level 1"):
        graticule.generate(TABLE, 0, level=1, params={"truth_pattern": "01101001"})


@settings(max_examples=settings().max_examples // 3)
@given(instances(CALIPER, TABLE))
def test_twins_differ_in_one_way_each(item):
    original, restyled, changed = item.twins()
    one, two, three = (member.record() for member in (original, restyled, changed))
    alone, shared = (member.trace()["render_spec"] for member in (item, original))
    moved = [name for name in alone if alone[name] != shared[name]]
    # A close photograph's frame may move, to hold the counterfactual's evidence too.
    assert moved == [] or (moved, item.request.look) == (["camera"], "photo")
    same = (member._page.png() if moved else member.png() for member in (item, original))
    assert len(set(same)) == 1
    assert original.png() != restyled.png()
    assert len({r["instance_id"] for r in (one, two, three)}) == 3
    assert one["group_id"] == two["group_id"] == three["group_id"]
    assert one["problem_id"] == two["problem_id"] != three["problem_id"]
    assert (one["prompt"], one["options"], one["image_size"]) == (
        three["prompt"],
        three["options"],
        three["image_size"],
    )
    cards = [member.trace()["render_map"]["item_bboxes_px"] for member in (original, changed)]
    assert cards[0] == cards[1]
    assert graticule.score(original.solution()["reply"], three)["reward"] == 0
    assert graticule.score(changed.solution()["reply"], three)["reward"] == pytest.approx(1)
    assert graticule.replay(three).png() == changed.png()


def test_the_twins_answer_is_uniform_over_the_other_options():
    answers = (
        [TABLE.problem(s, counterfactual=c).answer.value for c in (False, True)]
        for s in range(2400)
    )
    counts = Counter(map(tuple, answers))
    assert len(counts) == 12 and all(a != b and 150 < n < 250 for (a, b), n in counts.items())


class Digits(NamedTuple):
    value: int

    def draw(self, theme):
        return Group(theme.text(str(self.value), 60).named("digit"))


class HidesOnes:
    def __init__(self, digit):
        self.digit = digit

    def draw(self, theme):
        hidden = theme.pick("lid", (True, False)) and self.digit
        lid = Shape(Path.circle(30), fill="#888" if hidden else None)
        return Group(theme.text(str(self.digit), 20).named("digit"), lid)


def test_a_pair_uses_a_style_that_suits_both():
    @graticule.task(domain="test", scene="meter", prompts="flawed_tasks.toml")
    def digit(rng, params):
        value, role = rng.vary(0, among=(0, 1)), "digit"
        answer, evidence = graticule.Answer("integer", value), (graticule.Legible(role),)
        return graticule.Problem(HidesOnes(value), answer, graticule.BoxOf(role), evidence, {})

    items = [graticule.generate(digit, seed) for seed in range(10)]
    assert any(item.trace()["render_spec"]["lid"] for item in items)
    for original, _, changed in (item.twins() for item in items):
        assert original.trace()["render_spec"] == changed.trace()["render_spec"]


@pytest.mark.parametrize("look", ["clean", "photo"])
def test_twins_of_two_sizes_share_a_page(look):
    wording = graticule.asking("Read it.", answer="it", annotation="it", example=[2])

    @graticule.task(domain="test", scene=f"meter_{look}", prompts=wording)
    def digits(rng, params):
        value, role = rng.vary(1, among=(1, 111_111_111)), "digit"
        answer, evidence = graticule.Answer("integer", value), (graticule.Legible(role),)
        return graticule.Problem(Digits(value), answer, graticule.BoxOf(role), evidence, {})

    item = graticule.generate(digits, 0, look=look)
    original, _, changed = item.twins()
    assert item.image().width < original.image().width
    assert original.image().size == changed.image().size
    assert original.trace()["render_spec"] == changed.trace()["render_spec"]


def test_a_task_without_a_twin_says_so():
    assert graticule.generate(flawed_tasks.answer_in_the_prompt, 0).twins().counterfactual is None
    with pytest.raises(ValueError, match="its prompt depends on its answer"):
        graticule.generate(flawed_tasks.answer_in_the_prompt, 0, twin="counterfactual")


def test_generate_twins(run, tmp_path):
    run("generate", "-n", 3, "--twins", "--level", 2, "-o", "out")
    records = [example.record for example in graticule.load(tmp_path / "out")]
    assert [r["twin"] for r in records] == ["original", "style", "counterfactual"] * 3
    assert list(Counter(r["group_id"] for r in records).values()) == [3, 3, 3]
    assert {r["level"] for r in records} == {2}


def test_a_worked_solution_names_its_nodes():
    pins = {"target_readout_mm": 23.4, "correct_option_letter": "B"}
    item = graticule.generate(CALIPER, 7, params=pins)
    zero, aligned, choice = item.solution()["steps"]
    assert "between 23 and 24 mm" in zero["text"] and "23.4 mm, which is option B" in choice["text"]
    ((address, (x0, y0, x1, y1)),) = aligned["nodes"].items()
    x, y = item.trace()["render_map"]["witness_points_px"]["aligned_vernier_tick"]
    assert address.endswith("vernier/tick[4]") and x0 < x < x1 and y0 < y < y1
    assert list(choice["nodes"].values()) == [item.record()["annotation_gt"]["value"]]


def test_each_elimination_in_a_truth_tables_solution_is_true():
    for seed in range(60):
        problem = TABLE.problem(seed)
        table = problem.facts["truth_table_metadata"]
        for step in problem.solution[1:-1]:
            label, gives, *row, p = re.match(
                r"(.) gives (.) at A=(.), B=(.), C=(.), where P is (.)", step.text
            ).groups()
            code = table["candidate_expressions"][label]["expression"].replace("!", "~")
            assert (
                eval(code, dict(zip("ABC", map(int, row), strict=True))) & 1 == int(gives) != int(p)
            )
            assert table["truth_pattern"][int("".join(row), 2)] == p


def test_render_explain(run, tmp_path):
    record = json.loads(
        run("render", "length_readout", "--explain", "-o", "a.png", "--json").stdout
    )
    assert graticule.score(record["solution"]["reply"], record)["reward"] == 1
    x0, y0, x1, _ = record["annotation_gt"]["value"]
    with Image.open(tmp_path / "a.png") as image:
        assert image.height > record["image_size"][1] + 100
        assert image.getpixel((int(x0 + (x1 - x0) / 4), int(y0 - 4))) == pytest.approx(
            (10, 128, 67), abs=3
        )
