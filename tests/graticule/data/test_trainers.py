"""Each export in its trainer's own code, with what its card says. These are long tests."""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

import graticule
from graticule.data import building, config, store
from graticule.data.lengths import Lengths
from tests.effort import LONG

pytestmark = pytest.mark.skipif(not LONG, reason="installs the trainers; GRATICULE_TESTS=long")

ROOT = Path(__file__).parents[3]
SCRIPTS = Path(__file__).with_name("trainers")
ENVIRONMENTS = ROOT / ".trainers"
SMALL = ("--max-pixels", 50_000, "--allow-illegible")  # for the tests that train on a CPU


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """Installs the trainers, and gives a model that was saved by one's own transformers."""
    from huggingface_hub import hf_hub_download

    ENVIRONMENTS.mkdir(exist_ok=True)
    with FileLock(ENVIRONMENTS / "lock"):
        subprocess.run([ROOT / "run", "trainers"], check=True)
    tokenizer = Path(hf_hub_download("HuggingFaceTB/SmolVLM-256M-Instruct", "tokenizer.json"))

    @cache
    def saved(trainer):
        folder, python = tmp_path_factory.mktemp("model"), ENVIRONMENTS / trainer / "bin/python"
        subprocess.run([python, SCRIPTS / "tiny_model.py", tokenizer.parent, folder], check=True)
        return folder

    return saved


@pytest.fixture
def shell(tiny_model, tmp_path):
    """Runs commands in a trainer's environment, in the export's folder. Gives their last line."""

    def shell(trainer, commands):
        env = {
            "PATH": f"{ENVIRONMENTS / trainer / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "MODEL": str(tiny_model(trainer)),
            "SCRIPTS": str(SCRIPTS),
            "HF_HOME": str(tmp_path / "hf"),
            "PYTHONDONTWRITEBYTECODE": "",  # compiling PyTorch for each test would be slow
            "HF_HUB_OFFLINE": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        (tmp_path / "my export").mkdir(exist_ok=True)
        done = subprocess.run(
            ["bash", "-ec", commands],
            cwd=tmp_path / "my export",
            env=os.environ | env,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
        return done.stdout.strip().rpartition("\n")[2]

    return shell


def build(folder, count, **keys):
    building.build(building.Plan(config.recipe(keys), count), store.opened(folder), jobs=1)
    return folder


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    tasks = ["read_instrument", "length_readout"]
    keys = {"splits": {"train": 1, "test": 1}, "mode": "answer_and_annotation"}
    return build(tmp_path_factory.mktemp("few"), 4, tasks=tasks, **keys)


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    keys = {"splits": {"train": 9, "test": 1}, "mode": "answer_and_annotation"}
    return build(tmp_path_factory.mktemp("catalogue"), len(graticule.task_ids()) * 6 // 5, **keys)


@pytest.fixture
def card(run, tmp_path):
    """Exports a dataset, and gives the command or program on its card."""

    def card(source, to, *more):
        run("export", source, "--to", to, "-o", "my export", "-j", 1, *more)
        text = (tmp_path / "my export/README.md").read_text(encoding="utf-8")
        kind, code = re.search(r"```(\w+)\n(.*?)```", text, re.S).groups()
        return code if kind == "sh" else f"python - <<'END'\n{code}END"

    return card


@pytest.mark.parametrize("to", ["trl", "sft", "completion"])
def test_trl_trains_and_evaluates_with_the_program_on_the_card(shell, card, few, tmp_path, to):
    assert "eval_loss" in shell("trl", card(few, to, *SMALL))
    assert (tmp_path / "my export/checkpoints/model.safetensors").exists()


def test_no_row_has_more_tokens_than_its_estimate(shell, card, catalogue):
    limit = int(re.search(r"max_length=(\d+)", card(catalogue, "sft"))[1])
    counts = json.loads(shell("trl", 'python "$SCRIPTS/count_tokens.py"'))
    assert 1024 < max(counts) <= limit < 1.5 * max(counts)
    for count, example in zip(counts, graticule.load(catalogue, "train"), strict=True):
        (lengths := Lengths()).add(example.record)
        assert count <= lengths.chat, example.record["task"]


def test_grpo_takes_a_stream_and_follows_its_level(shell):
    levels = json.loads(shell("trl", 'python "$SCRIPTS/grpo_on_a_stream.py"'))
    assert levels[0] == [1] * 4 and levels[-1] == [2] * 4


def test_trl_shows_a_rollout_its_zoom_and_trains_on_solutions_that_zoom(shell):
    found = json.loads(shell("trl", 'python "$SCRIPTS/zoom_in_trl.py"'))
    assert (found["pictures"], found["rewards"]) == ([1, 2], [1, 1]) and found["loss"] > 0


def test_verl_loads_the_tool_and_counts_a_rollouts_calls(shell, card, few):
    stand_in = 'python() { command python "$SCRIPTS/zoom_in_verl.py" "$@"; }\n'
    bad, good, spent = json.loads(shell("verl", stand_in + card(few, "verl", "--zooms", 2)))
    assert "no area" in bad[0] and "No zooms are left" in spent[0]
    assert (bad[1], good[1], spent[1]) == (0, 1, 0)


def test_verl_takes_the_command_and_drops_no_row_as_too_long(shell, card, catalogue):
    stand_in = 'python() { command python "$SCRIPTS/open_in_verl.py" "$@"; }\n'
    found = json.loads(shell("verl", stand_in + card(catalogue, "verl")))
    for name, split in (("train_files", "train"), ("val_files", "test")):
        stored = [example.record["instance_id"] for example in graticule.load(catalogue, split)]
        assert [row["instance_id"] for row in found[name]] == stored
        assert {row["score"] for row in found[name]} == {0}


def test_llamafactory_cuts_no_row(shell, card, catalogue):
    stand_in = 'llamafactory-cli() { python "$SCRIPTS/open_in_llamafactory.py" "$@"; }\n'
    found = json.loads(shell("llamafactory", stand_in + card(catalogue, "llamafactory")))
    for name, split in (("train_dataset", "train"), ("eval_dataset", "test")):
        for text, example in zip(found[name], graticule.load(catalogue, split), strict=True):
            record = example.record
            assert all((record[k] or "") in text for k in ("system_prompt", "prompt", "solution"))
            width, height = record["image_size"]  # at its own size, so that pixels mean the same
            assert text.count("<|image_pad|>") == round(width / 28) * round(height / 28)


def test_llamafactory_trains_with_the_command_on_the_card(shell, card, few, tmp_path):
    shell("llamafactory", card(few, "llamafactory", *SMALL))
    results = json.loads((tmp_path / "my export/checkpoints/all_results.json").read_text())
    assert results["train_loss"] > 0 and results["eval_loss"] > 0


def test_torchvision_and_detr_read_the_masks(shell, card, few, tmp_path):
    card(few, "coco", "--parts", "**/pointer", "--parts", "**/numeral[*]", "--parts", "**/slider")
    found = json.loads(shell("trl", 'python "$SCRIPTS/open_in_torchvision.py"'))
    truth = json.loads((tmp_path / "my export/annotations/instances_train.json").read_text())
    areas = [part["area"] for part in truth["annotations"]]
    assert len(areas) > 2 and found == {"torchvision": areas, "detr": areas}
