import csv
import json
import math
import random
import shutil

import PIL.Image
import pytest
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from graticule import evaluation
from graticule.evaluation import estimates, page
from tests.graticule.evaluation.photos import gauge, says
from tests.graticule.evaluation.runs import HOSTILE, VERSION_1, choice, item

CLOCK = {"instrument_type": "clock", "reading": "2:40", "unit": "time", "scale_max": None}
DUAL = gauge(58, alternates=[{"reading": 4, "unit": "bar", "scale_max": 7}])


def tally(estimate):
    return estimate and (estimate["count"], estimate["of"])


def test_a_run_of_format_version_1_is_scored_again(cli, tmp_path):
    shutil.copytree(VERSION_1, tmp_path / "old")
    printed = cli("report", "old").out
    assert (
        "2 right, 1 wrong, 0 no answer, 1 cut off, 0 empty, 0 refused, 1 failed, 1 pending"
        in printed
    )
    assert "data:image/webp" in (text := (tmp_path / "old/report.html").read_text("utf-8"))
    assert "UklGR" in text  # how a WebP starts, in base 64
    found = json.loads(cli("report", "old", "--json", "--annotation-weight", 0, "-o", "new").out)
    assert found["overall"]["accuracy"]["value"] == found["overall"]["means"]["reward"] == 0.5
    assert found == json.loads((tmp_path / "new/report.json").read_text())


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("run.json", '"format_version": 1', '"format_version": 2', "upgrade Graticule"),
        ("run.json", "}", "", "run.json is damaged"),
        ("replies.jsonl", "{", "", "replies.jsonl, line 1, is damaged"),
    ],
)
def test_a_newer_or_damaged_run_is_refused(cli, tmp_path, name, old, new, message):
    file = shutil.copytree(VERSION_1, tmp_path / "old") / name
    file.write_text(file.read_text().replace(old, new, 1))
    assert message in cli("report", "old", status=2).err


def test_neither_samples_nor_twins_narrow_an_interval(stored):
    def interval(name, samples, twins):
        problems = [(choice("A", group_id=f"g{i}"), *"AB"[i % 2] * samples) for i in range(10)]
        return evaluation.report(stored(*problems * twins, name=name))["overall"]["accuracy"][
            "interval"
        ]

    five_of_ten = pytest.approx([0.2366, 0.7634], abs=1e-4)
    assert interval("a", 1, 1) == five_of_ten and interval("b", 4, 3) == five_of_ten


def test_an_item_weighs_the_same_however_many_of_its_requests_failed(stored):
    found = evaluation.report(stored((choice("A"), "A", None, None), (choice("A"), "B", "B", "B")))
    assert found["overall"]["accuracy"]["value"] == 0.5 and found["outcomes"]["failed"] == 2


def test_a_paired_difference_matches_the_textbook():
    # Agresti and Min's interval, by hand: (16.5 - 4.5) / 102 ± 1.96 √(21 - 144 / 102) / 102.
    found = estimates.difference(enumerate([1] * 16 + [-1] * 4 + [0] * 80))
    assert found["value"] == 0.12 and found["interval"] == pytest.approx([0.0326, 0.2027], abs=1e-4)
    assert found["p"] == pytest.approx(2 * sum(math.comb(20, k) for k in range(5)) / 2**20)


def test_intervals_cover_the_truth_when_twins_agree():
    rng, covered = random.Random(0), [0, 0]
    for _ in range(400):
        groups = [(g, rng.random() < 0.7, rng.random() < 0.5) for g in range(30)]
        items = [group for group in groups for _ in range(2 + group[0] % 2)]
        shares = estimates.share((g, a) for g, a, _ in items)["interval"]
        gaps = estimates.difference((g, a - b) for g, a, b in items)["interval"]
        covered[0] += shares[0] <= 0.7 <= shares[1]
        covered[1] += gaps[0] <= 0.2 <= gaps[1]
    assert all(0.92 < count / 400 < 0.99 for count in covered)


def test_a_loose_rubric_is_shown_up_by_the_strict_one_and_by_a_constant(stored):
    scale = {"instrument_type": "barometer", "unit": "hPa", "scale_min": 950, "scale_max": 1050}
    pairs = [(item(gauge(r, **scale)), says(gauge(1000, **scale))) for r in range(955, 1050, 10)]
    row = evaluation.report(stored(*pairs))["by"]["instrument"]["barometer"]
    assert (row["accuracy"]["value"], row["strict"]["value"]) == (1, 0)
    assert (row["accuracy"]["chance"], row["strict"]["chance"]) == (1, 0.04)
    assert row["accuracy"]["constant"] >= 0.8 and row["constant_guess"] in ("995 hPa", "1005 hPa")
    assert row["strict"]["constant"] == 0  # no guess is scored on the item that it came from


def test_chance_and_constants_for_other_types(stored):
    pairs = [(choice("ABCD"[i % 4], task="pick"), "A") for i in range(8)]
    pairs += [(item(3 if i < 7 else i, "integer", task="count"), "3") for i in range(10)]
    pairs += [(item(["B", "A"], "label_set", task="set"), '{"answer": ["A", "B"]}')] * 5
    pairs += [(item([1, 2], "integer_list", task="few", level=2), "(2, 1)")]
    near = [
        {"type": "number", "value": v, "tolerance": 1, "unit": "cm"} for v in (5, 5.2, 5.4, 5.6, 9)
    ]
    pairs += [(item(0, task="near", answer_gt=answer), "9 cm") for answer in near]
    found = evaluation.report(stored(*pairs))
    rows = {task: row["accuracy"] for task, row in found["by"]["task"].items()}
    assert rows.pop("pick")["chance"] == 0.25 and found["overall"]["strict"] is None
    assert {task: (row["value"], row["chance"], row["constant"]) for task, row in rows.items()} == {
        "count": (0.7, None, 0.7),
        "set": (1, None, 1),
        "few": (0, None, None),
        "near": (0.2, None, 0.8),
    }
    assert {level: row["items"] for level, row in found["by"]["level"].items()} == {
        "2": 1,
        "any": 28,
    }


@pytest.mark.parametrize(
    ("truth", "shows", "does_not", "could_not", "mode"),
    [
        (gauge(37), [40, 30], [37, 36, 60], [{"unit": "bar"}], "snapped_to_round"),
        (gauge(40.5), [], [], [40], "snapped_to_round"),
        (gauge(0.37, scale_max=1, division=None), [0.4], [0.38], [], "snapped_to_round"),
        (CLOCK | {"reading": "11:58"}, ["12:00"], ["11:58", "3:00"], [], "snapped_to_round"),
        (DUAL, [4, {"unit": "bar"}], [58, 20, {"reading": 4, "unit": "bar"}], [], "mixed_scales"),
        (gauge(37), [], [], [{"unit": "bar"}], "mixed_scales"),
        (gauge(37), [{"unit": "bar"}], [37, {"unit": "bar", "reading": 2}], [], "wrong_unit"),
        (CLOCK, ["8:13", "8:10", "20:15"], ["2:40", "8:40", "3:13"], [], "swapped_hands"),
        (CLOCK | {"reading": "3:16"}, [], [], ["3:16"], "swapped_hands"),
        (gauge(37), [9], [{"reading": 9, "confidence": "low"}], [37], "confidently_wrong"),
    ],
)
def test_failure_modes(stored, truth, shows, does_not, could_not, mode):
    def found(name, changes):
        replies = (says(truth, **c if isinstance(c, dict) else {"reading": c}) for c in changes)
        run = stored(*((item(truth), reply) for reply in replies), name=name)
        return tally(evaluation.report(run)["failure_modes"][mode])

    if shows:
        assert found("a", shows) == (len(shows), len(shows))
    assert found("b", does_not + could_not) == ((0, len(does_not)) if does_not else None)


def test_variance_across_samples_and_calibration(stored):
    truth = gauge(37)
    wrong, unsure = says(truth, reading=70), says(truth, confidence="low")
    prose = "Type: pressure gauge\nReading: 70.0\nUnit: psi\nConfidence: Medium"
    replies = [
        (wrong, prose),
        (wrong, says(truth, reading=80)),
        (unsure, says(truth)),
        (wrong, None),
    ]
    found = evaluation.report(stored(*((item(truth), *pair) for pair in replies)))
    assert tally(found["failure_modes"]["no_variance"]) == (2, 3)
    assert tally(found["failure_modes"]["same_wrong_answer"]) == (1, 2)
    levels = {
        level: tally(group["accuracy"]) for level, group in found["calibration"]["levels"].items()
    }
    assert levels == {"high": (1, 5), "medium": (0, 1), "low": (1, 1)}
    assert tally(found["calibration"]["high_when_wrong"]) == (4, 5)


def test_twins(stored):
    kinds = ("original", "A"), ("style", "A"), ("counterfactual", "B")
    groups = {"reads": "AAB", "stubborn": "AAA", "fickle": "ACB", "unlucky": ("A", "A", None)}
    pairs = [
        (choice(truth, twin=twin, group_id=group), reply)
        for group, replies in groups.items()
        for (twin, truth), reply in zip(kinds, replies, strict=True)
    ]
    assert {
        name: tally(group) for name, group in evaluation.report(stored(*pairs))["twins"].items()
    } == {
        "style_same_answer": (3, 4),
        "style_both_right": (3, 4),
        "counterfactual_same_answer": (1, 3),
        "counterfactual_both_right": (2, 3),
        "all_right": (1, 3),
    }


def test_two_runs_are_compared_on_the_items_that_both_answered(stored, cli):
    stored(*((choice("A"), reply) for reply in "AAABAA"), name="a")
    stored(*((choice("A"), r) for r in ("A", "B", "B", "A", None)), (choice("B"), "B"), name="b")
    found = json.loads(cli("report", "a", "--against", "b", "--json").out)["comparison"]
    assert (found["overall"]["items"], found["only_here"], found["only_there"]) == (4, 2, 1)
    accuracy = found["overall"]["accuracy"]
    assert (accuracy["this"], accuracy["other"], accuracy["difference"]["better"]) == (0.75, 0.5, 2)
    assert "+25.0" in cli("report", "a", "--against", "b").out
    stored((choice("C"), "C"), name="c")
    assert "no item in common" in cli("report", "a", "--against", "c", status=2).err


def test_a_run_is_set_against_one_that_words_its_items_otherwise(stored, cli):
    same = choice("A", problem_id="p")
    stored((same, "A"), name="a")
    stored((same | {"prompt": "Think."}, "B"), name="b")
    found = json.loads(cli("report", "a", "--against", "b", "--json").out)["comparison"]
    assert (found["overall"]["items"], found["only_here"], found["only_there"]) == (1, 0, 0)


def test_no_cell_is_a_formula(stored):
    replies = [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "\t=1",
        " \n=1",
        "x" * 40_000 + "=1",
        'a";=1\0\ud800',
    ]
    run = stored(*((item("=2", "string"), reply) for reply in replies))
    evaluation.report(run)
    with (run / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["reply"] for row in rows[:6]] == [f"'{reply}" for reply in replies[:6]]
    cells = [cell for row in rows for cell in row.values()]
    assert len(rows) == 8 and max(map(len, cells)) < 32_767
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_long_replies_are_shortened_to_keep_the_page_small(stored, monkeypatch):
    monkeypatch.setattr(page, "_TEXT", 4000)
    evaluation.report(run := stored(*[(choice("A"), "First. " + "word " * 9000 + "Answer: A")] * 2))
    text = (run / "report.html").read_text("utf-8")
    assert 600 < text.count("word ") < 900 and "First. word" in text and "word Answer: A" in text


def test_the_page_in_a_browser(stored, browser, tmp_path):
    marked = {"prompt_mode": "answer_and_annotation", "coordinate_frame": "norm1000_yx"}
    box = choice("A", annotation_gt={"type": "bbox", "value": [20, 10, 100, 50]}, **marked)
    dots = choice("A", annotation_gt={"type": "point_set", "value": [[1, 2], [3, 4]]}, **marked)
    pairs = [
        (box, '{"answer": "A", "annotation": [200, 250, 600, 750]}'),
        (dots, '{"answer": "B", "annotation": [[500, 100]]}'),
        (choice("A", prompt=HOSTILE, task=HOSTILE), HOSTILE),
        (choice("A"), None),
        (item(CLOCK), says(CLOCK, reading="8:13")),
        *[(choice("A", level=2), "A")] * 55,
    ]
    run, other = stored(*pairs), stored(*((record, "A") for record, _ in pairs), name="<b>other")
    (run / "pictures").mkdir()
    for number in (0, 59):
        PIL.Image.new("RGB", (100 + number, 50)).save(run / f"pictures/{number:06d}.webp")
    PIL.Image.new("RGB", (40, 20)).save(run / "pictures/000059-small.webp")
    evaluation.report(run, against=other)
    browser.get(shutil.copy(run / "report.html", tmp_path / "alone.html").as_uri())

    def find(selector):
        return browser.find_elements("css selector", selector)

    def click(element):
        browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def count():
        return find("#count")[0].text

    def width(image):
        script = "return arguments[0].decode().then(() => arguments[0].naturalWidth)"
        return browser.execute_script(script, image)

    assert count() == "1–48 of 60" and len(find(".card")) == 48
    assert not find("img[src=x], h2 b") and browser.title.startswith("run on")
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert width(find(".card img")[0]) == 100 and find(".chart rect")
    sides = ("x", "y", "width", "height")
    boxes = [[rect.get_dom_attribute(side) for side in sides] for rect in find(".card rect")]
    assert boxes == [["20", "10", "80", "40"], ["50", "20", "100", "40"]]
    assert [dot.get_dom_attribute("cx") for dot in find(".card circle")] == ["1", "3", "20"]

    click(find(".card")[2])
    assert find("dialog .reply")[0].get_property("textContent") == HOSTILE
    assert "commits to no answer" in find("dialog .why")[0].text
    click(find("dialog button")[2])
    assert "The request failed: </script>" in find("dialog .why")[0].text
    click(find("dialog button")[0])

    click(find("[data-step='1']")[0])
    assert count() == "49–60 of 60" and width(find(".card img")[-1]) == 40
    click(find("a[data-value=swapped_hands]")[0])
    assert count() == "1–1 of 1" and "said 8:13" in find(".card")[0].text
    click(find("a[data-value=worse]")[0])
    assert count() == "1–2 of 2"
    find("[name=search]")[0].send_keys("ONERROR")
    assert count() == "1–1 of 1"
    Select(find("[name=level]")[0]).select_by_value("2")
    assert count() == "No item matches"

    (run / "pictures").rename(tmp_path / "pictures")  # as in the run's own folder
    browser.execute_script("show(items[59])")
    WebDriverWait(browser, 60, 0.05).until(lambda _: find("dialog img[src^=pictures]"))
    assert width(find("dialog img")[0]) == 159
