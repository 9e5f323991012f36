"""The tutorial's task, from a file and from an entry point, in every command."""

import json

import pytest

import graticule
from tests.graticule.evaluation.server import Server
from tests.test_docs import PAGES

ID = "task_mine__scatter__count_above"
SOURCE = "\n\n".join(PAGES["new_task.md"][:2])


def install(folder, entry):
    (folder / "mine-1.dist-info").mkdir(parents=True)
    (folder / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (folder / "mine-1.dist-info/entry_points.txt").write_text(f"[graticule.tasks]\nx = {entry}\n")
    (folder / "scatter.py").write_text(SOURCE, encoding="utf-8")
    return {"PYTHONPATH": str(folder)}


@pytest.mark.parametrize("way", ["file", "entry point"])
def test_every_command_takes_it(way, run, tmp_path):
    env = install(tmp_path / "site", "scatter")
    name, env = ("site/scatter.py", None) if way == "file" else (ID, env)
    record = json.loads(run("render", name, "-o", "a.png", "--json", env=env).stdout)
    assert record["task"] == ID
    assert len(record["annotation_gt"]["value"]) == record["answer_gt"]["value"]
    assert "Checks failed: 0." in run("audit", name, "-n", 6, env=env).stdout
    run("generate", name, "-n", 20, "-j", 2, "-o", "out", env=env)
    assert [example.record["task"] for example in graticule.load(tmp_path / "out")] == [ID] * 20
    run("gallery", name, "-o", "gallery", env=env)
    assert "scatter: count above" in (tmp_path / "gallery/index.html").read_text(encoding="utf-8")
    with Server(lambda body: '{"answer": 3}') as server:
        run("eval", name, "-n", 4, "--model", "m", "--base-url", server.url, "-o", "run", env=env)
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("entry", "words"), [("absent", "No module named 'absent'"), ("json", "defines no task")]
)
def test_a_broken_entry_point_is_named(entry, words, run, tmp_path):
    message = run("list", env=install(tmp_path / "site", entry), status=2).stderr
    assert f"the entry point x = {entry}" in message and words in message
