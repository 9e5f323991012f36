"""Runs `inspect eval` and `vf-eval`. One test does it all: their imports are slow, and shared."""

import json
import math
import re
import sys
from statistics import mean

import pytest

import graticule
from tests.graticule.evaluation.server import Fault

INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
CALIPER = "task_physics__vernier_caliper__length_readout_value"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"
MIXTURE = {"seed": 3, "level": 2, "mode": "answer_and_annotation"}
MIXED = {"tasks": f"{INSTRUMENT},{CALIPER}", "count": 6, **MIXTURE}
ZOOMING = {"zooms": 2, "panels": 9}
NO_PHOTOS = "generated instruments in the photo look ({} of them). No photo set was given"

# A user's own Inspect task, for a file that has the name of one of our packages.
OWN_TASK = """
from inspect_ai import Task, task
from graticule.frameworks.inspect_tasks import analog_instrument, grade

@task
def mine():
    dataset = analog_instrument(count=2, instrument_type="voltmeter").dataset
    return Task(dataset=dataset, scorer=grade())
"""
# It reads the settings and starts nothing.
DEFAULTS = """
import verifiers.v1 as vf
for name in ("graticule-tasks", "analog_instrument"):
    config = vf.resolve_env_config({"taskset": {"id": name}})
    harness = vf.load_harness(config.agent_harnesses()["agent"])
    print(name, config.agent.runtime.type, harness.EXECUTES_CODE)
"""


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="verifiers needs an earlier Python")
def test_both_frameworks_score_as_we_do(in_turn, model, server, photo_set, tmp_path):
    kinds = ["right", "right", "wrong", "wrong", "malformed", "malformed"]  # tasks take turns
    mixture = model.learn_generated([INSTRUMENT, CALIPER], kinds, **MIXTURE)
    pins = {"instrument_type": "voltmeter"}
    drawn = model.learn_generated(INSTRUMENT, ["right", "wrong"], look="photo", params=pins)
    photos = model.learn_folder(photo_set, ["near", "malformed"])
    zoomed = model.learn_zoomed(TABLE, **ZOOMING)
    model.faults["vf-mixed", next(iter(mixture))] = Fault(400)
    (tmp_path / "tasks.py").write_text(OWN_TASK)
    (tmp_path / "defaults.py").write_text(DEFAULTS)

    outcomes, outputs = in_turn(inspect_commands() | verifiers_commands(server.url, tmp_path))

    failed = {name: outcome for name, outcome in outcomes.items() if outcome != 0}
    assert failed.keys() == {"typo", "vf-refused"}, (failed, outputs)
    assert "cuont cannot apply to shop" in failed["typo"]
    assert re.match("blue cannot be scored: .*division", failed["vf-refused"])
    asked = [request.body for request in server.requests]
    assert not [body for body in asked if body["model"] == "vf-refused"]
    # Only the request that failed is made again.
    assert [body["temperature"] for body in asked if body["model"] == "vf-mixed"] == [0.3] * 7
    check_inspect(tmp_path, outputs, mixture, drawn, photos)
    check_verifiers(tmp_path / "outputs", outputs, mixture, drawn, photos)
    assert inspect_results(tmp_path / "zoomed", zoomed)[0]["samples"][0]["metadata"]["zooms"] == 1
    (episode,) = (tmp_path / "outputs/vf-zoomed/traces.jsonl").read_text().splitlines()
    metrics = json.loads(episode)["traces"][0]["metrics"]
    assert (metrics["zooms"], metrics["answer"]) == (1, 1)


def expected_scores(record, reply, **rubric):
    scores = graticule.score(reply, record, **rubric)
    if record["prompt_mode"] == "answer_only":
        del scores["annotation"]
    return scores


def inspect_commands():
    model = "openai-api/mock/m"

    def run(folder, name, *flags, **arguments):
        keys = [word for k, v in arguments.items() for word in ("-T", f"{k}={v}")]
        logs = ["--log-dir", folder, "--log-format", "json", "--no-log-realtime"]
        quiet = ["--display", "plain", "--ctl-server=false"]
        return {folder: ["inspect", "eval", name, "--model", model, *keys, *flags, *logs, *quiet]}

    return (
        run("strict", "graticule/analog_instrument", photos="shop", count=1, strict=True)
        | run("own", "tasks.py")
        | run("mixed", "graticule/tasks", "--epochs", 2, **MIXED)
        | run("zoomed", "graticule/tasks", tasks=TABLE, count=1, **ZOOMING)
        | run("typo", "graticule/tasks", dataset="shop", cuont=1)
    )


def inspect_results(folder, expected, epochs=1, **rubric):
    """Checks each sample. Returns the log, and each score's metrics and number of samples."""
    (log,) = [json.loads(file.read_text()) for file in folder.glob("*.json")]
    assert log["status"] == "success"
    assert sorted(sample["id"] for sample in log["samples"]) == sorted([*expected] * epochs)
    for sample in log["samples"]:
        (record, reply), theirs = expected[sample["id"]], sample["scores"]["grade"]
        given = {k: v for k, v in theirs["value"].items() if v is not None and not math.isnan(v)}
        assert given == expected_scores(record, reply, **rubric)
        ours = graticule.explain(reply, record, **rubric)
        assert (theirs.get("answer"), theirs["explanation"]) == (ours.answer, ours.reason)
    return log, {
        score["name"]: {name: metric["value"] for name, metric in score["metrics"].items()}
        | {"of": score["scored_samples"]}
        for score in log["results"]["scores"]
    }


def check_inspect(logs, outputs, mixture, drawn, photos):
    _, results = inspect_results(logs / "strict", {"red": photos["red"]}, strict=True)
    assert (results["reward"]["mean"], results["loose"]["mean"]) == (0, 1)
    assert "annotation" not in results and "generated" not in outputs["strict"]

    log, results = inspect_results(logs / "own", drawn)
    assert results["reward"]["mean"] == 0.5 and results["annotation"]["of"] == 0
    assert NO_PHOTOS.format(2) in log["eval"]["dataset"]["name"]
    assert NO_PHOTOS.format(2) in " ".join(outputs["own"].split())

    _, results = inspect_results(logs / "mixed", mixture, epochs=2)
    third = pytest.approx(1 / 3)
    for name, count in (("reward", 6), ("confidence_correct", 3), ("confidence_wrong", 3)):
        assert (results[name]["mean"], results[name]["of"]) == (third, count)
    assert [v for name, v in results["reward"].items() if "task_" in name] == [third, third]


def verifiers_commands(url, here):
    def run(folder, name, *flags, **taskset):
        local = ["--no-push", "--client.base-url", url, "--env.agent.runtime.type", "subprocess"]
        keys = [word for k, v in taskset.items() for word in (f"--env.taskset.{k}", v)]
        named = ["-m", folder, "--run.name", folder]
        return {folder: ["vf-eval", name, *named, *keys, *flags, *local]}

    settings = ("--sampling.temperature", 0.3, "--env.taskset.task.format-weight", 0.25)
    voltmeters = ("--env.taskset.instrument-type", "voltmeter")
    strict = "--env.taskset.task.strict"
    mixed = run("vf-mixed", "graticule-tasks", *settings, **MIXED)
    return (
        mixed
        | {"vf-resumed": [*mixed["vf-mixed"], "--resume"]}
        | run("vf-drawn", "analog_instrument", *voltmeters, "-n", 2, "-r", 2)
        | run("vf-zoomed", "graticule-tasks", tasks=TABLE, count=1, **ZOOMING)
        | run("vf-photos", "analog_instrument", photos="shop")
        | run("vf-strict", "graticule-tasks", strict, "-n", 1, dataset="shop")
        | run("vf-refused", "analog_instrument", strict, photos="shop")
        | {"vf-defaults": [here / "defaults.py"]}
    )


def verifiers_rewards(folder, expected, rollouts=1, **rubric):
    """Checks each rollout. Returns each example's mean reward."""
    episodes = [json.loads(line) for line in (folder / "traces.jsonl").read_text().splitlines()]
    assert sorted(e["task"]["key"] for e in episodes) == sorted([*expected] * rollouts)
    rewards = {name: [] for name in expected}
    for episode in episodes:
        (trace,), (record, reply) = episode["traces"], expected[episode["task"]["key"]]
        ours = expected_scores(record, reply, **rubric)
        assert episode["ok"]
        assert trace["rewards"] == {"reward": {"score": ours.pop("reward"), "weight": 1}}
        assert trace["metrics"] == ours
        assert trace["info"]["explanation"] == graticule.explain(reply, record, **rubric).reason
        rewards[record["instance_id"]].append(trace["rewards"]["reward"]["score"])
    return [*map(mean, rewards.values())]


def check_verifiers(runs, outputs, mixture, drawn, photos):
    rewards = verifiers_rewards(runs / "vf-mixed", mixture, format_weight=0.25)
    assert rewards == pytest.approx([1, 1, 0.25, 0.25, 0, 0])
    first, resumed = (
        dict(re.findall(r"^  (\w+) +(\S+ of \d+)$", outputs[name], re.M))
        for name in ("vf-mixed", "vf-resumed")
    )
    assert "1 of the rollouts failed" in outputs["vf-mixed"]
    assert first["answer"] == "0.200 of 5"  # a failed request is no wrong answer
    assert resumed["answer"] == "0.333 of 6" and resumed["format"] == "0.667 of 6"
    assert resumed["confidence_correct"] == resumed["confidence_wrong"] == "0.333 of 3"

    assert verifiers_rewards(runs / "vf-drawn", drawn, rollouts=2, strict=False) == [1, 0]
    assert NO_PHOTOS.format(100) in outputs["vf-drawn"]
    assert verifiers_rewards(runs / "vf-photos", photos) == [1, 0]
    assert "generated" not in outputs["vf-photos"]
    assert verifiers_rewards(runs / "vf-strict", {"red": photos["red"]}, strict=True) == [0]
    for name in ("graticule-tasks", "analog_instrument"):
        assert f"{name} subprocess False" in outputs["vf-defaults"]
