import base64
import json
import os
import subprocess
import sys

import pytest

import graticule
from graticule.data import building, config, store
from graticule.frameworks.selection import instruments, select

TRUTH_TABLE = "task_symbolic__truth_table__expression_from_rows_label"


def test_a_dataset_gives_what_its_tasks_would(tmp_path):
    recipe = config.recipe({"tasks": TRUTH_TABLE, "seed": 5})
    building.build(building.Plan(recipe, count=2), store.opened(tmp_path / "data"), jobs=1)
    drawn = select(tasks=TRUTH_TABLE, seed=5, count=2, split="train", level=None)
    ids = [example.record["instance_id"] for example in graticule.load(tmp_path / "data")]
    for chosen in (drawn, drawn, select(dataset=tmp_path / "data")):
        assert [record["instance_id"] for record, _ in chosen] == ids
    ((_, url),) = select(dataset=tmp_path / "data", count=1)
    assert base64.b64decode(url.removeprefix("data:image/png;base64,")) == (
        (tmp_path / "data/train/000000.png").read_bytes()
    )
    assert url == next(iter(drawn))[1]


def test_a_mixture_s_file_names_the_tasks(tmp_path):
    (file := tmp_path / "mix.toml").write_text(f"tasks = ['{TRUTH_TABLE}']\nlevel = 1")
    ((record, _),) = select(config=str(file), count=1, level=2)
    assert (record["task"], record["level"]) == (TRUTH_TABLE, 2)


@pytest.mark.parametrize(
    ("choose", "options", "message"),
    [
        (instruments, {"photos": "caliper"}, "caliper does not exist"),
        (instruments, {"photos": "shop", "seed": 1}, "seed cannot apply to shop"),
        (instruments, {"instrument_type": "sundial"}, "sundial"),
        (select, {"dataset": "shop", "tasks": TRUTH_TABLE}, "tasks cannot apply to shop"),
        (select, {"dataset": "shop", "split": "train"}, "no split 'train'"),
        (select, {"tasks": TRUTH_TABLE, "count": "many"}, "count must be a whole number"),
        (select, {"tasks": TRUTH_TABLE, "sede": 1}, "sede"),
    ],
)
def test_bad_settings_are_named(choose, options, message, photo_set, monkeypatch):
    monkeypatch.chdir(photo_set.parent)
    with pytest.raises(ValueError, match=message):
        choose(**options)


def test_an_empty_photo_set_is_refused_and_not_replaced(photo_set):
    (photo_set / "data/manifest.json").write_text(json.dumps({"images": []}))
    with pytest.raises(ValueError, match="images is empty"):
        instruments(photos=photo_set)


def test_the_wheel_has_the_ids_and_names_a_missing_extra(run, wheel):
    script = """
from importlib import import_module, metadata
import graticule
(entry,) = metadata.entry_points(group="inspect_ai", name="graticule")
for name in ("analog_instrument", "graticule_tasks", entry.value):
    try:
        import_module(name)
    except ImportError as error:
        print(str(error).split()[-1])
"""
    # Under -S only the wheel's files and the standard library can be imported.
    found = run("-S", "-c", script, program=[sys.executable], env={"PYTHONPATH": str(wheel)})
    extras = found.stdout.split()
    assert extras == ["'graticule[verifiers]'"] * 2 + ["'graticule[inspect]'"]


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="verifiers needs an earlier Python")
def test_verifiers_is_told_to_upload_nothing(tmp_path):
    script = "import analog_instrument, os; print(os.environ['PRIME_RUNS_MODE'])"
    env = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout == "disabled\n", done.stderr
