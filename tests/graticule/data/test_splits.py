"""No held-out problem is in train."""

import json
from collections import Counter

import pytest

import graticule
from graticule.authoring import registry
from graticule.data import config
from tests.effort import LONG
from tests.graticule.data.dealt import problem_of, requests

CALIPER = "task_physics__vernier_caliper__length_readout_value"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"
# What a person would call the same problem, whatever its style, notation and options.
FIGURES = {
    CALIPER: lambda facts: facts["target_readout_mm"],
    TABLE: lambda facts: facts["truth_table_metadata"]["truth_pattern"],
    "shaded_expression": lambda facts: facts["truth_pattern"],
    "mirrored_time": lambda facts: facts["time"],
    "resistor_bands__value": lambda facts: str(
        [resistor["bands"] for resistor in facts.get("resistors", [facts])]
    ),
}


def problems(split, count, **keys):
    return [*map(problem_of, requests(config.recipe(keys), split, count))]


@pytest.mark.parametrize("task", FIGURES)
def test_splits_share_no_figure_whatever_their_seeds_and_shares(task):
    train, validation, test = (
        {FIGURES[task](problem.facts) for problem in problems(split, count, tasks=task, **keys)}
        for split, count, keys in [
            ("train", 500, {"seed": 1}),
            ("validation", 30, {"seed": 2, "splits": {"train": 1, "validation": 1}}),
            ("test", 30, {"seed": 3, "splits": {"train": 9, "test": 1}}),
        ]
    )
    assert len(test) > 5 and len(validation) > 5
    assert not (train & test or train & validation or test & validation)


def test_twins_stay_in_their_split_unless_splits_may_share():
    def readings(split, **keys):
        drawn = problems(split, 25 if split == "test" else 200, tasks=CALIPER, twins=True, **keys)
        return {problem.facts["target_readout_mm"] for problem in drawn}

    assert not readings("train") & readings("test")
    assert readings("train", disjoint="instances") & readings("test", disjoint="instances")


@pytest.mark.parametrize("split", ["train", "test"])
def test_answers_stay_evenly_spread_where_problems_are_few(split):
    answers = [p.answer.value for p in problems(split, 400, tasks="hands_consistent", level=2)]
    assert answers.count("yes") == pytest.approx(200, abs=35)
    drawn = problems(split, 240, tasks=CALIPER)
    assert all(20 < n < 62 for n in Counter(problem.answer.value for problem in drawn).values())
    assert sum(p.facts["main_mm"] < 25 for p in drawn) == pytest.approx(120, abs=35)


def test_a_level_too_small_to_divide_is_named_and_keeps_every_problem_for_train(run, tmp_path):
    tasks = ("karnaugh_map__matching_table", "dice__count_with_property")
    done = run("generate", *tasks, "--level", 1, "-n", 8, "--splits", "train,test", "-o", "out")
    assert "too few problems" in done.stderr and "matching_table: 2 at level 1" in done.stderr
    tested = {example.record["task"] for example in graticule.load(tmp_path / "out", "test")}
    assert not any("karnaugh" in task for task in tested)
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert [(r["split"], r["level"], r["count"]) for r in manifest["replaced"]] == [("test", 1, 2)]
    trained = {p.facts["truth_pattern"] for p in problems("train", 150, tasks=tasks[0], level=1)}
    assert len(trained) == 8
    assert not trained & {p.facts["truth_pattern"] for p in problems("test", 60, tasks=tasks[0])}


def test_a_pinned_problem_can_be_trained_on_and_not_held_out():
    for reading in (20 + tenths / 10 for tenths in range(10)):  # some have a held-out home
        pins = {"target_readout_mm": reading}
        [problem] = problems("train", 1, tasks=CALIPER, params=pins)
        assert problem.facts["target_readout_mm"] == reading
    with pytest.raises(ValueError, match=r"length_readout_value has too few .* --disjoint"):
        graticule.stream(CALIPER, params=pins, split="test")


def test_a_problem_is_the_same_in_any_order_of_its_options():
    def identity(**pins):
        return graticule.generate(CALIPER, len(str(pins)), params=pins).record()["problem_id"]

    one = identity(target_readout_mm=23.4, correct_option_letter="A")
    assert one == identity(main_mm=23, aligned_vernier_tick=4) != identity(target_readout_mm=23.5)


@pytest.mark.parametrize("task", graticule.task_ids())
def test_problems_with_different_answers_are_never_taken_for_one(task):
    task = registry.find(task)
    for seed in range(100 if LONG else 4):
        one, two = (task.problem(seed, counterfactual=changed) for changed in (False, True))
        reordered = one.figure is one.cards  # two like instruments may only have changed places
        assert task.identity(one) != task.identity(two) or reordered
