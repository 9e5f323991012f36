"""The tutorial's task, from a file and from an entry point, in every command."""

import json

import pytest

import graticule
from tests.graticule.evaluation.server import Server
from tests.test_docs import PAGES

ID = "task_mine__scatter__count_above"
SOURCE = "\n\n".join(PAGES["new_task.md"][:3])


def install(folder, entry):
    (folder / "mine-1.dist-info").mkdir(parents=True)
    (folder / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (folder / "mine-1.dist-info/entry_points.txt").write_text(f"[graticule.tasks]\nx = {entry}\n")
    (folder / "scatter.py").write_text(SOURCE, encoding="utf-8")
    return {"PYTHONPATH": str(folder)}


@pytest.mark.parametrize("way", ["file", "entry point"])
def test_every_command_takes_it(way, run, tmp_path):
    env = install(tmp_path / "site", "scatter")
    name, env = ("site/scatter.py:count_above", None) if way == "file" else (ID, env)
    record = json.loads(run("render", name, "-o", "a.png", "--json", env=env).stdout)
    assert record["task"] == ID
    assert len(record["annotation_gt"]["value"]) == record["answer_gt"]["value"]
    assert run("audit", name, "-n", 6, env=env).stdout.endswith("Checks failed: 0.\n")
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


# What is written in place of what, words of the error, and the start of the line that it names.
MISTAKES = {
    "syntax": ("def rainfall(rng:", "def rainfall(rng::", "syntax", "def rainfall"),
    "import": ("import Axes,", "import Axis,", "Axis", "from scenes"),
    "sampler": ("level.days + 1", "level.day + 1", "'day'", "    return Scatter({day"),
    "drawing": ("palette.accent", "palette.acent", "acent", "        dot = Shape"),
    "engine": ("Path.circle(theme", "Path.circle(-theme", "radius", "        dot = Shape"),
    "question": (".above(limit).count", ".over(limit).count", "'over'", "    return days(plot).ov"),
    "no Found": ("days(plot).above(limit).count()", "3", "returns a Found", "@scatter.task("),
    "role": ('f"dot[{day}]", name', 'f"dots[{day}]", name', "nearest are 'dot[", "@scatter.task("),
    "blank": ("than $limit", "than $limit $units", "nothing fills $units", "@scatter.task("),
    "unstated": ("than $limit", "than some", "needs $limit", "@scatter.task("),
    "keyword": ("sample=rainfall", "sampler=rainfall", "sampler", "scatter = SceneKind"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gives_one_error_with_its_file_and_line(mistake, run, tmp_path):
    right, wrong, words, start = MISTAKES[mistake]
    source = SOURCE.replace(right, wrong)
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    line = next(i for i, text in enumerate(source.splitlines(), 1) if text.startswith(start))
    for command in ("render -o a.png --json", "generate -n 4 -o out"):
        error = run(*command.split(), "mine.py:count_above", status=2).stderr
        assert f"mine.py:{line}: " in error and words in error and error.count("\n") == 1


def test_the_audit_names_a_mistake_in_a_reread(run, tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE.replace("dot.center", "dot.centre"), encoding="utf-8")
    line = SOURCE[: SOURCE.index("dot.center")].count("\n") + 1
    found = json.loads(run("audit", "mine.py:count_above", "-n", 6, "--json", status=1).stdout)
    (failure,) = (row for row in found["tasks"][ID] if row["status"] == "fail")
    assert failure["check"] == "Reread" and f"mine.py:{line}: " in failure["detail"]
