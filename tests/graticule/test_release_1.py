"""The two promises. `release_1` holds what the first release wrote, and is never written again."""

import json
import re
import shutil
from pathlib import Path

import pytest

import graticule

STORED = Path(__file__).with_name("release_1")
_, *_PAGES = re.split(r"^## (.*)", (STORED / "programs.txt").read_text("utf-8"), flags=re.M)
PROGRAMS = {
    page: re.findall(r"```python\n(.*?)```", text, re.S)
    for page, text in zip(_PAGES[::2], _PAGES[1::2], strict=True)
}


@pytest.mark.parametrize("page", PROGRAMS)
def test_its_programs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in PROGRAMS[page]:
        exec(block, names)
    assert len(names) > 1


def test_its_dataset_is_verified_and_scored_but_not_drawn_again(run, tmp_path):
    verdict = json.loads(run("verify", STORED / "dataset", "--replay", "--json").stdout)
    read = "task_instruments__analog_instrument__read_instrument"
    assert sorted(verdict["outdated"]) == [read, "task_math__dice__total"]
    examples = [*graticule.load(STORED / "dataset")]
    rows = ({"id": e.record["instance_id"], "reply": e.record["solution"]} for e in examples)
    (tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, rows)))
    overall = json.loads(run("score", STORED / "dataset", "r.jsonl", "--json").stdout)["overall"]
    assert (overall["items"], overall["means"]["reward"]) == (4, pytest.approx(1))
    assert json.loads(examples[0].record["solution"])["instrument_type"] == "barometer"
    for example in examples:
        assert list(example.image().size) == example.record["image_size"]
        with pytest.raises(ValueError, match="from version 1"):
            graticule.replay(example.record)


def test_its_photo_set_is_checked_and_scored(run):
    assert "Usable photos: 1. Problems: 0." in run("photos", "check", STORED / "photos").stdout
    [example] = graticule.load(STORED / "photos")
    reply = {"instrument_type": "pressure gauge", "reading": 6.6, "unit": "bar"}
    scores = graticule.score(json.dumps(reply), example.record)
    assert (scores["reward"], scores["strict"], example.image().size) == (1, 0, (48, 32))


@pytest.mark.parametrize(("stored", "count"), [("dataset", 4), ("photos", 1)])
def test_what_it_stored_is_exported(run, stored, count):
    done = run("export", STORED / stored, "--to", "verl", "-o", "out", "--json")
    assert sum(json.loads(done.stdout)["splits"].values()) == count


def test_its_run_is_reported_again(tmp_path):
    figures = graticule.report(shutil.copytree(STORED / "run", tmp_path / "run"))
    assert figures["outcomes"]["right"] == figures["requests"] == 2
    assert figures["overall"]["means"]["annotation"] == pytest.approx(1)


def test_its_mixture_file_is_read():
    rows = graticule.stream(config=STORED / "mixture.toml", look="clean")
    records = [rows.item(index).record() for index in range(4)]
    read = [record for record in records if record["scene_id"] != "truth_table"]
    assert 0 < len(read) < 4 and all(record["image_size"][0] % 28 == 0 for record in records)
    for record in read:
        assert record["level"] <= 3 and record["params"]["instrument_type"] in (
            "clock",
            "voltmeter",
        )
