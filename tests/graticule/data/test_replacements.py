"""Neither a pixel budget nor one bad instance stops a mixture."""

import json
import logging
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import graticule
from graticule.authoring import registry
from graticule.data import fitting
from graticule.instance.request import Request
from tests.effort import LONG

FILE = Path(__file__).with_name("awkward_tasks.py")
BUDGET = 100_000  # a wide figure needs about 280,000 pixels


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    """So that other tests do not meet these tasks."""
    known = dict(registry._added())
    monkeypatch.setattr(registry, "_added", lambda: known)
    monkeypatch.setattr(registry, "files", [])
    monkeypatch.setattr(registry, "load_file", cache(registry.load_file.__wrapped__))


def test_a_level_whose_greatest_answer_cannot_fit_is_replaced_whole(caplog):
    stream = graticule.stream(f"{FILE}:wide_answer", max_pixels=BUDGET, transform=lambda i: i)
    with caplog.at_level(logging.WARNING, "graticule"):
        items = [*stream.take(200)]
    assert {item.problem.level for item in items} == {1}
    assert all(30 < n < 70 for n in Counter(i.problem.answer.value for i in items).values())
    [(replaced, count)] = stream.replacements.items()
    assert replaced[:2] == ("task_awkward__numeral__wide_answer", 2) and 70 < count < 130
    assert [record.getMessage() for record in caplog.records] == [f"Replaced in train: {replaced}"]


def test_an_instance_that_cannot_fit_gives_way_to_one_with_its_answer():
    def answers(**size):
        stream = graticule.stream(f"{FILE}:often_wide", disjoint="instances", **size)
        return [stream.item(index).problem.answer.value for index in range(60)]

    same = [a == b for a, b in zip(answers(), answers(max_pixels=BUDGET), strict=True)]
    assert sum(same) >= 59  # six in a row may be wide


def test_a_task_that_cannot_fit_is_refused_at_once_with_a_size_that_works(run, tmp_path):
    asked = {"tasks": f"{FILE}:wide_answer", "level": 2, "multiple": 32}
    with pytest.raises(graticule.IllegibleError, match=r"100000 .* task_awkward") as refusal:
        graticule.stream(**asked, max_pixels=BUDGET)
    enough = refusal.value.least_pixels
    assert f"works is {enough};" in str(refusal.value) and enough < 600_000
    rows = graticule.stream(**asked, max_pixels=enough).take(40)
    assert {row["answer_gt"]["value"] for row in rows} == {1, 2, 3, 4}
    run("generate", asked["tasks"], "--level", 2, "--max-pixels", BUDGET, "-o", "out", status=2)
    assert not (tmp_path / "out").exists()
    stream = graticule.stream(asked["tasks"], max_pixels=BUDGET)
    with pytest.raises(graticule.IllegibleError):
        stream.level = 2
    assert stream[0]["level"] == 1


def test_instances_that_cannot_be_drawn_end_neither_a_build_nor_a_stream(run, tmp_path):
    name = f"{FILE}:sometimes_broken"
    done = run("generate", name, "-n", 30, "-j", 1, "-o", "out", "--json")
    assert "ZeroDivisionError: no room" in done.stderr and "KeyError" in done.stderr
    assert 3 < sum(entry["count"] for entry in json.loads(done.stdout)["replaced"]) < 20
    run("verify", "out")
    stored = [example.record["instance_id"] for example in graticule.load(tmp_path / "out")]
    stream = graticule.stream(name)
    assert [stream[index]["instance_id"] for index in reversed(range(30))] == stored[::-1]


BUDGETS = [(p, look) for p in (262_144, 589_824, 1_003_520) for look in ("clean", "print", "photo")]


@pytest.mark.parametrize(("pixels", "look"), BUDGETS if LONG else BUDGETS[2:5:2])
def test_the_whole_catalogue_streams_within_a_trainers_budget(pixels, look):
    stream = graticule.stream(max_pixels=pixels, multiple=32, look=look, transform=lambda i: i)
    for item in stream.take(1500 if LONG else 11):
        width, height = item.record()["image_size"]
        assert item.legible and width * height <= pixels and width % 32 == height % 32 == 0
    assert not [swap for swap in stream.replacements if "cannot be drawn" in swap.reason]


@pytest.mark.parametrize("look", ["clean", "print", "photo"])
def test_listed_sizes_agree_with_trials_and_spare_them(look, monkeypatch):
    def asked(pixels):
        return Request("task_charts__bar_chart__value", 0, level=3, look=look, max_pixels=pixels)

    assert fitting._miss(asked(60_000)) and not fitting._miss(asked(700_000))
    monkeypatch.setattr(fitting, "_miss", None)
    assert fitting.too_large(asked(60_000), estimating=True)
    assert not fitting.too_large(asked(700_000), estimating=False)


def test_a_listed_size_that_is_too_great_refuses_nothing(monkeypatch):
    monkeypatch.setattr(fitting, "listed", lambda *_: ["3:9000:9000"])
    stream = graticule.stream("task_charts__bar_chart__value", level=3, max_pixels=700_000)
    assert stream[0]["level"] == 3 and not stream.replacements
