import json
from collections import Counter
from pathlib import Path

import pytest
from selenium.webdriver.support.select import Select

import graticule
from tests.graticule.evaluation.photos import gauge, says
from tests.graticule.evaluation.published import GAUGE, pictures, write
from tests.graticule.evaluation.runs import HOSTILE, choice, item
from tests.graticule.evaluation.server import Server

RELEASED = Path(__file__).parent.parent / "release_1" / "run"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"


@pytest.fixture(scope="module")
def tasks():
    from graticule.authoring import registry

    return [registry.matching(name)[0].id for name in ("length_readout", "from_rows")]


def test_two_runs_are_compared_item_by_item(stored, cli):
    # Agresti and Min's example: 53 right in both, 16 only in B, 8 only in A, and 9 in neither.
    pairs = ["AA"] * 53 + ["BA"] * 16 + ["AB"] * 8 + ["BB"] * 9
    for side, name in enumerate("ab"):
        items = [(choice("A", level=1 + (i >= 69)), pair[side]) for i, pair in enumerate(pairs)]
        stored(*items, name=name)
    figures = json.loads(cli("compare", "a", "b", "--json").out)
    assert figures == json.loads(json.dumps(graticule.compare("a", "b")))
    overall, gap = figures["overall"], figures["overall"]["difference"]
    assert (overall["a"], overall["b"], gap["value"]) == pytest.approx((61 / 86, 69 / 86, 8 / 86))
    assert gap["interval"] == pytest.approx([-0.019, 0.201], abs=0.001)
    assert [(level["gained"], level["lost"]) for level in figures["by"]["level"].values()] == [
        (16, 0),
        (0, 8),
    ]
    assert [lost["id"] for lost in figures["lost"]] == [f"i{i}" for i in range(69, 77)]
    assert figures["gained"][0]["a"] == {"score": 0, "answers": ["B"]}
    shown = cli("compare", "a", "b").out
    assert "+9.3 points (95% interval -1.9 to +20.1" in shown and "may be chance" in shown
    assert "i53" in shown and "and 6 more" in shown and "by level" in shown
    assert not Path("a/report.json").exists()


def test_items_that_differ_are_counted_or_refused(stored, cli):
    same = choice("A", problem_id="p")
    stored((same, "B"), (choice("A"), "A"), (same, "A"), (same, "A"), name="a")
    stored((same | {"prompt": "Think."}, "A"), (choice("B"), "B"), (same, None), name="b")
    figures = graticule.compare("a", "b")
    left_out = {"only_in_a": ["i3"], "only_in_b": [], "changed": ["i1"], "unanswered": ["i2"]}
    assert (figures["left_out"], figures["overall"]["items"], figures["reworded"]) == (
        left_out,
        1,
        1,
    )
    assert cli("compare", "a", "b").out.count("Left out: 1 ") == 3
    stored((choice("A", problem_id="q"), "A"), name="c")
    assert "no item in common" in cli("compare", "a", "c", status=2).err
    assert "does not exist" in cli("compare", "a", "d", status=2).err


def test_the_rubric_can_be_chosen(stored, cli):
    for name, reading in (("a", 50), ("b", 54)):
        stored((item(gauge(50, division=1)), says(gauge(reading))), name=name)
    lost = [
        json.loads(cli("compare", "a", "b", "--json", f).out)["lost"]
        for f in ("--loose", "--strict")
    ]
    assert [*map(len, lost)] == [0, 1]


def test_a_released_run_is_compared_and_weighted():
    assert graticule.compare(RELEASED, RELEASED)["overall"]["items"] == 2
    mixture = graticule.weak_spots(RELEASED)  # it got both right, and names no levels
    assert mixture == [{"task": t, "weight": 0.1} for t in (INSTRUMENT, "task_math__dice__total")]


def test_runs_of_a_benchmark_are_compared_and_filtered_by_its_categories(cli, browser):
    pictures(".", "gauge-1.jpg")
    kinds = [["dial"], ["dial", HOSTILE], ["ruler"]]
    rows = [GAUGE | {"id": i, "change": k, "answer": "BBA"[i]} for i, k in enumerate(kinds)]
    for said in "AB":
        with Server(lambda body, said=said: said) as server:
            where = {"model": "m", "base_url": server.url, "output": said}
            graticule.evaluate(write("t.jsonl", rows), columns={"category": "change"}, **where)
    by = graticule.compare("A", "B")["by"]["change"]
    assert [by[kind]["difference"]["value"] for kind in ("dial", "ruler")] == [1, -1]
    assert "no task can draw" in cli("weak-spots", "A", "-o", "m.toml", status=2).err
    browser.get(Path("B/report.html").resolve().as_uri())
    Select(browser.find_element("name", "by-change")).select_by_value("dial")
    assert len(browser.find_elements("class name", "card")) == 2 and browser.title != "1"


def test_a_mixture_follows_the_errors(stored, cli, tasks):
    weak, strong = tasks
    cells = [(weak, 1, "A"), (weak, 2, "B"), (strong, 1, "A"), (strong, 2, "A")]
    items = [(choice("A", task=t, level=level), said) for t, level, said in cells for _ in range(9)]
    stored(*items, (choice("A", task=strong, level=1), None))
    first, second = mixture = graticule.weak_spots("run")
    # A quarter of all were wrong, and two problems at that rate join each task's 18.
    assert (first["task"], first["weight"]) == (weak, pytest.approx(0.1 + 0.9 * 9.5 / 20, abs=1e-3))
    assert (second["task"], second["weight"]) == (
        strong,
        pytest.approx(0.1 + 0.9 * 0.5 / 20, abs=1e-3),
    )
    assert [*first["level"]] == [1, 2] and first["level"][2] > 5 * first["level"][1]

    assert "level 2" in cli("weak-spots", "run", "-o", "mix.toml").out
    assert "--overwrite" in cli("weak-spots", "run", "-o", "mix.toml", status=2).err
    cli("generate", "--config", "mix.toml", "-n", 6, "-j", 1, "-o", "data")
    made = [example.record for example in graticule.load("data")]
    assert Counter(record["task"] for record in made) == {weak: 5, strong: 1}
    for rows in (graticule.stream(mixture), graticule.stream(config="mix.toml")):
        assert rows.item(3).record()["instance_id"] == made[3]["instance_id"]


def test_one_item_says_little(stored, tasks):
    once, often = tasks
    items = [(choice("A", task=often, level=1), "AB"[i < 7]) for i in range(10)]
    right = [(choice("A", task=INSTRUMENT, level=3), "A")] * 20
    run = stored((choice("A", task=once, level=2), "B"), *items, *right)
    mixture = graticule.weak_spots(run)
    assert [entry["task"] for entry in mixture] == [often, once, INSTRUMENT]
    assert all([*entry["level"]] == [1, 2, 3] for entry in mixture) and mixture[2]["weight"] > 0.1


def test_photos_are_weighted_by_instrument(stored):
    dial, volts = gauge(50), gauge(50) | {"instrument_type": "voltmeter"}
    run = stored(*((item(truth, task=INSTRUMENT), says(dial)) for truth in (dial, volts)))
    [entry] = graticule.weak_spots(run)
    weights = entry["params"]["instrument_type"]
    assert weights["voltmeter"] > weights["pressure_gauge"]
    assert graticule.stream([entry]).item(0).record()["params"]["instrument_type"] in weights
