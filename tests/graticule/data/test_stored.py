"""Opening and verifying stored datasets."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import graticule
from graticule.data import building, config, store, verifying

# Written by the first release. Never make them again: every later release must open these bytes.
VERSION_1 = Path(__file__).with_name("version_1")


@pytest.mark.parametrize("form", ["folder", "parquet"])
def test_version_1_opens_whole_and_scores(form):
    assert not [*verifying.faults(store.opened(VERSION_1 / form))]
    examples = [*graticule.load((VERSION_1 / form).as_uri())]
    assert [example.split for example in examples] == ["train"] * 3 + ["test"] * 3
    for example in examples:
        assert list(example.image().size) == example.record["image_size"]
        assert graticule.score(example.record["solution"], example.record)["reward"] == 1
        assert graticule.score("Z, or 0 psi", example.record)["reward"] == 0


def test_a_picture_that_is_not_its_rows_is_refused(built, tmp_path):
    copy = shutil.copytree(built, tmp_path / "copy")
    shutil.copy(copy / "train/000001.png", copy / "train/000000.png")
    with pytest.raises(ValueError, match=r"train/000000\.png in .* is not the picture"):
        next(graticule.load(copy)).image()


def test_a_cards_commands_run(built):
    script = re.search(r"```sh\n(.*?)```", (built / "README.md").read_text(), re.S)[1]
    env = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(built.parent / "hf")}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script], cwd=built, env=os.environ | env, capture_output=True, text=True
    )
    assert "is whole" in done.stdout and "num_rows: 4" in done.stdout, done.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    keys = {"splits": {"train": 2, "test": 1}, "mode": "answer_and_annotation"}
    keys["tasks"] = ["read_instrument", "length_readout", "expression_from_rows"]
    keys["params"] = {"instrument_type": "voltmeter"}
    folder = tmp_path_factory.mktemp("built")
    building.build(building.Plan(config.recipe(keys), 6), store.opened(folder), jobs=1)
    return folder


def test_a_file_name_that_two_splits_have_is_not_guessed(run, built, tmp_path):
    record = next(graticule.load(built, "test")).record
    (tmp_path / "r.jsonl").write_text(
        json.dumps({"id": record["file_name"], "reply": record["solution"]})
    )
    assert "give --split" in run("score", built, "r.jsonl", status=2).stderr
    assert "50.0%" in run("score", built, "r.jsonl", "--split", "test").stdout
    for name in ("test/000000.png", "D:\\data\\test\\000000.png"):
        (tmp_path / "r.jsonl").write_text(json.dumps({"id": name, "reply": record["solution"]}))
        table = run("score", built, "r.jsonl").stdout
        assert "16.7%" in table and "--split test scores it alone" in table


def edit(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new, 1))


DAMAGE = {
    "train/000001.png has a changed picture": lambda d: edit(
        d / "train/000001.png", b"IEND", b"IENd"
    ),
    "test/000000.png is missing": lambda d: (d / "test/000000.png").unlink(),
    "train/mine.png is not part": lambda d: (d / "train/mine.png").touch(),
    "test/metadata.jsonl is missing": lambda d: (d / "test/metadata.jsonl").unlink(),
    "train/metadata.jsonl, line 1, is damaged": lambda d: edit(
        d / "train/metadata.jsonl", b"{", b"["
    ),
    "000000.png has no problem_id": lambda d: edit(d / "train/metadata.jsonl", b"problem_id", b"x"),
    "outside its folder": lambda d: edit(d / "train/metadata.jsonl", b'"0000', b'"../0000'),
    "test has 0 traces, and the manifest says 2": lambda d: next(d.glob("traces/test*")).write_text(
        ""
    ),
    "manifest.json is damaged": lambda d: edit(d / "manifest.json", b'"files"', b'"fiels"'),
    "manifest.json is missing": lambda d: (d / "manifest.json").unlink(),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_verify_names_what_is_damaged(built, tmp_path, message):
    copy = shutil.copytree(built, tmp_path / "copy")
    (copy / "train/.DS_Store").touch()
    assert not [*verifying.faults(store.opened(copy))]
    DAMAGE[message](copy)
    assert any(message in fault for fault in verifying.faults(store.opened(copy)))


def test_a_torn_shard_and_a_newer_format(run, tmp_path):
    copy = shutil.copytree(VERSION_1 / "parquet", tmp_path / "copy")
    shard = next(copy.glob("data/test*"))
    shard.write_bytes(shard.read_bytes()[:-99])
    # In a fresh interpreter, since Arrow's threads can abort its exit.
    assert f"data/{shard.name} is damaged" in run("verify", "copy", status=1, env={}).stdout
    edit(copy / "manifest.json", b'"format_version": 1', b'"format_version": 3')
    for command in (("verify", "copy"), ("generate", "-o", "copy", "--overwrite")):
        assert "format version 3, and" in run(*command, status=2).stderr


def test_replay_finds_an_edit_that_the_hashes_were_mended_for(run, built, tmp_path):
    copy = shutil.copytree(built, tmp_path / "copy")
    assert "each made again" in run("verify", "copy", "--replay").stdout
    rows = copy / "train/metadata.jsonl"
    before = hashlib.sha256(rows.read_bytes()).hexdigest()
    edit(rows, b"Read this", b"Read that")
    edit(
        copy / "manifest.json",
        before.encode(),
        hashlib.sha256(rows.read_bytes()).hexdigest().encode(),
    )
    edit(copy / "manifest.json", b'"cairo": "', b'"cairo": "0.')
    run("verify", "copy")
    found = json.loads(run("verify", "copy", "--replay", "--json", status=1).stdout)
    assert found["faults"] == ["train/000000.png differs from its replay in prompt"]
