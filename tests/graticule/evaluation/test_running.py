import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import PIL.Image
import pytest

import graticule
from graticule import evaluation
from graticule.authoring import registry
from graticule.data import building, config, store
from graticule.evaluation import sources
from tests.graticule.evaluation.photos import (
    KEY,
    TRUTHS,
    counts,
    figures,
    gauge,
    lines,
    photo_set,
    right,
    which,
)
from tests.graticule.evaluation.server import HANG, Server, images_of, text_of

CALIPER = "task_physics__vernier_caliper__length_readout_value"


def test_whatever_changes_replies_is_refused_on_a_run(ask, tmp_path):
    photo_set(tmp_path / "relabelled", [gauge(1), *TRUTHS[1:]])
    shutil.copytree(tmp_path / "set", repainted := tmp_path / "repainted")
    shutil.copy(repainted / "data/images/p1.png", repainted / "data/images/p0.png")
    with Server(right) as server:
        ask(server)
        before = {file: file.read_bytes() for file in (tmp_path / "run").glob("*.*")}
        for flags, message in {
            ("--model", "other"): 'model "model", not "other"',
            ("--temperature", 1): "temperature null, not 1.0",
            ("--max-tokens", 5): "max_tokens",
            ("--extra-body", '{"seed": 1}'): "extra_body",
            ("--blind",): "blind false, not true",
            ("-n", 5): "other items (6 from set)",
        }.items():
            assert message in ask(server, *flags, status=2).err
        for other in ("relabelled", "repainted"):
            assert "other items" in ask(server, items=[other], status=2).err
        assert before == {file: file.read_bytes() for file in before}
        (tmp_path / "set").rename(tmp_path / "moved")
        ask(server, items=["moved"])
    assert len(server.requests) == 6


@pytest.mark.parametrize(
    ("items", "flags", "message"),
    [
        (["set"], ["--base-url", f"{KEY}@localhost:1"], "must be a URL"),
        (["set"], ["--api-key-env", KEY], "must name an environment variable"),
        (["set"], ["--extra-body", "[1]"], "JSON object"),
        (["set"], ["--extra-body", '{"stream": true}'], "cannot set 'stream'"),
        (["set"], ["--timeout", 0], "timeout must be"),
        (["set"], ["--look", "photo"], "--look is for tasks"),
        (["set"], ["-o", "set"], "holds other files"),
        (["set"], ["--against", "set"], "is not a run"),
        (["set", CALIPER], [], "one dataset or photo set, or only tasks"),
        (["sets/mine"], [], "does not exist"),
        (["zzz"], [], "no folder 'zzz', and it is an unknown task"),
        ([], [], "name a dataset, a photo set or some tasks"),
    ],
)
def test_bad_input_is_refused_before_any_request(ask, items, flags, message):
    with Server(right) as server:
        error = ask(server, *flags, items=items, status=2).err
    assert message in error and KEY not in error
    assert not server.requests and not Path("run").exists()


def test_there_is_no_default_endpoint(cli):
    assert "--base-url" in cli("eval", CALIPER, "--model", "m", "-o", "run", status=2).err


@pytest.mark.parametrize(("lost", "asked"), [(1, 0), (9, 1)])
def test_a_torn_last_line_costs_at_most_that_line(ask, lost, asked):
    with Server(right) as server:
        ask(server, "--concurrency", 1)
        for log in (Path("run/replies.jsonl"), Path("run/items.jsonl")):
            log.write_bytes(log.read_bytes()[:-lost])
        assert evaluation.report("run")["outcomes"]["pending"] == asked
        ask(server)
        assert len(server.requests) == 6 + asked and counts() == {"right": 6}
        ask(server, "--samples", 2)
    assert len(lines(Path("run/replies.jsonl"))) == 12 and len(lines(Path("run/items.jsonl"))) == 6


def resumes_after_three(ask):
    with Server(right) as server:
        ask(server)
    assert sorted(which(request.body) for request in server.requests) == [3, 4, 5]
    assert counts() == {"right": 6}


def test_a_run_that_is_killed_resumes_and_keeps_others_out_meanwhile(ask):
    stuck = threading.Event()
    with Server(lambda body: right(body) if which(body) < 3 else stuck.set() or HANG) as server:
        command = [Path(sys.executable).with_name("graticule"), "eval", "set", "-o", "run"]
        command += ["--model", "model", "--base-url", server.url, "--concurrency", "1"]
        with subprocess.Popen(command) as process:
            try:
                assert stuck.wait(120)
                assert "another run is writing" in ask(server, status=2).err
                assert evaluation.report("run")["outcomes"]["pending"] == 3
            finally:
                process.kill()
    resumes_after_three(ask)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_does_not_wait_for_the_server(ask, tmp_path):
    def respond(body):
        if which(body) < 3:
            return right(body)
        # Python warns of a file that is interrupted as it opens, so let the next item be saved.
        while (tmp_path / "run/items.jsonl").read_bytes().count(b"\n") < 5:
            time.sleep(0.005)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return HANG

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with Server(respond) as server:
            assert "again to resume" in ask(server, "--concurrency", 1, status=130).err
    finally:
        signal.signal(signal.SIGINT, usual)
    resumes_after_three(ask)


def test_tasks_on_the_fly_are_the_test_split_of_a_dataset(ask, cli):
    recipe = config.recipe(
        {"tasks": CALIPER, "splits": "test", "seed": 4, "twins": True, "level": 1}
    )
    building.build(building.Plan(recipe, 1, format="parquet"), store.opened("data"), jobs=1)
    answers = {e.encoded(): e.record["answer_gt"]["value"] for e in graticule.load("data")}
    flags = ("-n", 1, "--seed", 4, "--twins", "--level", 1)
    with Server(lambda body: answers[images_of(body)[0]] if images_of(body) else "Hm.") as server:
        ask(server, *flags, items=[CALIPER])
        assert counts() == {"right": 3} and figures()["twins"]["all_right"]["value"] == 1
        assert "other items" in ask(server, *flags, "--seed", 5, items=[CALIPER], status=2).err
        printed = ask(server, "--blind", "-o", "blind", "--against", "run", items=["data"])
    assert [len(images_of(request.body)) for request in server.requests] == [1, 1, 1, 0, 0, 0]
    assert figures("blind")["comparison"]["overall"]["accuracy"]["difference"]["value"] == -1
    assert "model (blind)" in printed.out
    scored = json.loads(cli("score", "data", "run/replies.jsonl", "--json").out)["overall"]
    assert scored["interval"] == figures()["overall"]["accuracy"]["interval"]
    assert scored["interval"] == pytest.approx([0.2065, 1], abs=1e-4)  # one problem, not three


def test_a_dataset_is_asked_its_held_out_split(ask, cli):
    cli("generate", "dice__total", "-n", 4, "--splits", "train=3,test=1", "-j", 1, "-o", "data")
    with Server(lambda body: "7") as server:
        printed = ask(server, items=["data"])
        assert len(server.requests) == 1 and "Asking test, the held-out split" in printed.err
        assert [*figures()["by"]["domain"]] == ["math"] and "any" not in figures()["by"]["level"]
        ask(server, "--split", "all", "-o", "all", items=["data"])
    assert len(server.requests) == 5


def test_a_report_replaces_no_file_of_the_users(ask, cli):
    with Server(right) as server:
        ask(server, "-n", 1)
    for _ in range(2):
        cli("report", "run", "-o", "again")
    Path("results.csv").write_text("mine")
    assert "results.csv is not part of a report" in cli("report", "run", "-o", ".", status=2).err
    assert Path("results.csv").read_text() == "mine"


def test_a_task_file_of_the_users(ask, tmp_path, monkeypatch):
    example = Path(graticule.__file__).parent.parent / "examples/dial_task.py"
    shutil.copy(example.with_suffix(".toml"), tmp_path)
    Path("mine.py").write_text(example.read_text().replace('domain="example"', 'domain="mine"'))
    known = dict(registry._added())
    monkeypatch.setattr(registry, "_added", lambda: known)
    monkeypatch.setattr(registry, "files", [])
    monkeypatch.syspath_prepend(tmp_path)
    flags = ("-n", 1, "--mode", "answer_and_annotation", "--frame", "norm1000")
    with Server(lambda body: "No idea.") as server:
        printed = ask(server, *flags, items=["./mine.py"])
    assert "so train is asked" in printed.err and "(train)" in printed.out
    assert "1000" in text_of(server.requests[0].body) and counts() == {"no_answer": 1}
    assert list(figures()["by"]["task"]) == ["task_mine__dial__reading"]


def test_an_item_that_cannot_be_read_stops_the_run_and_loses_no_reply(ask, monkeypatch):
    failed, prepared = threading.Event(), sources._prepared

    def breaking(side, given):
        if given()[0].number == 2:
            failed.set()
            raise ValueError("p2 cannot be read")
        return prepared(side, given)

    monkeypatch.setattr(sources, "_prepared", breaking)
    with Server(lambda body: failed.wait(60) and right(body)) as server:
        assert "p2 cannot be read" in ask(server, status=2).err
    assert len(lines(Path("run/replies.jsonl"))) == 2


def test_a_large_run_has_thumbnails_too(ask, monkeypatch):
    monkeypatch.setattr(sources, "_FULL_SIDE_UP_TO", 1)
    PIL.Image.new("RGB", (1200, 30)).save("set/data/images/p0.png")
    with Server(lambda body: "5") as server:
        ask(server, "-n", 4)
    for name, width in (("000000", 1024), ("000000-small", 512)):
        with PIL.Image.open(f"run/pictures/{name}.webp") as image:
            assert image.width == width


def test_the_function_works_inside_a_running_event_loop(tmp_path):
    async def cell():
        where = {"base_url": server.url, "output": tmp_path / "run"}
        return evaluation.evaluate(photo_set(tmp_path / "set", TRUTHS), model="model", **where)

    with Server(right) as server:
        assert asyncio.run(cell())["overall"]["strict"]["value"] == 1
