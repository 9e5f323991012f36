"""Builds by real processes, and what happens to them."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

import graticule
from graticule.data import building, config, store, verifying
from tests.graticule import forks

TASK = Path(__file__).with_name("mortal_task.py")
GRATICULE = str(Path(sys.executable).with_name("graticule"))
BUILD = ("generate", TASK, "-n", 240, "--splits", "train=5,test=1", "--shard-size", 10)
formats = pytest.mark.parametrize("form", ["folder", "parquet"])


def contents(folder):
    return {f.relative_to(folder): f.is_file() and f.read_bytes() for f in folder.rglob("*")}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    """What one undisturbed process writes."""
    made = {}

    def of(form):
        if form not in made:
            folder = tmp_path_factory.mktemp(form)
            command = [*map(str, BUILD), "--format", form, "-j", "1", "-o", "out"]
            forks.run(command, folder).check_returncode()
            made[form] = contents(folder / "out")
        return made[form]

    return of


def hear_ctrl_c():
    """A shell ignores it in what it starts in the background, and children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def under_way(folder, *more):
    command = [GRATICULE, *map(str, (*BUILD, "-j", 2, "-o", folder, *more))]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=hear_ctrl_c
    ) as build:
        while build.poll() is None and len(list(folder.glob(".partial/done/*"))) < 3:
            time.sleep(0.01)
        os.killpg(build.pid, signal.SIGSTOP)  # so that it cannot finish first
        try:
            yield build
        finally:
            os.killpg(build.pid, signal.SIGCONT)


def hugging_face(run, folder, status=0):
    script = """
import datasets, json, sys
loaded = datasets.load_dataset(sys.argv[1], cache_dir="cache")
rows = {k: [r | {"image": r["image"].size} for r in v] for k, v in loaded.items()}
print(json.dumps(rows))
"""
    env = {"HF_HUB_OFFLINE": "1", "HF_HOME": "hf"}
    return run("-c", script, folder, program=[sys.executable], env=env, status=status)


@formats
def test_any_number_of_workers_gives_one_dataset_that_hugging_face_opens(run, tmp_path, form):
    tasks = ("count_above", "length_readout", "next_state", "coordinates", "read_instrument")
    mixture = (*tasks, "-n", 18, "--look", "clean=2,photo", "--splits", "train=5,test=1")
    for jobs in (1, 2):
        run("generate", *mixture, "--shard-size", 4, "--format", form, "-j", jobs, "-o", jobs)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    loaded = json.loads(hugging_face(run, "2").stdout)
    assert [*Counter(row["task"] for row in loaded["train"]).values()] == [3] * 5
    assert len(loaded["test"]) == 3
    assert any(row["system_prompt"] for row in loaded["train"])  # but no test row has one
    assert {e.record["system_prompt"] for e in graticule.load(tmp_path / "2", "test")} == {None}
    for row, example in zip(loaded["train"], graticule.load(tmp_path / "2", "train"), strict=True):
        assert row["image"] == row["image_size"] == list(example.image().size)
        assert graticule.score(row["solution"], row)["reward"] == 1
    assert graticule.replay(row).image().tobytes() == example.image().tobytes()


@pytest.mark.parametrize(
    ("form", "blow"),
    [("folder", signal.SIGKILL), ("parquet", signal.SIGINT)],
)
def test_an_interrupted_build_is_unfinished_and_then_resumes(run, tmp_path, expected, form, blow):
    out, command = tmp_path / "out", (*BUILD, "--format", form, "-o", "out")
    with under_way(out, "--format", form) as build:
        assert "another build is writing" in run(*command, status=2).stderr
        os.killpg(build.pid, blow)
        os.killpg(build.pid, signal.SIGCONT)
        error = build.stderr.read()
    assert blow == signal.SIGKILL or ("to resume" in error and "Traceback" not in error)
    assert "unfinished" in run("verify", "out", status=1).stdout
    with pytest.raises(ValueError, match="unfinished"):
        graticule.load(out)
    if form == "parquet":
        assert "unfinished" in hugging_face(run, "out", status=1).stderr
    assert "seed is different (0, not 1)" in run(*command, "--seed", 1, status=2).stderr
    # What was done is kept, and what a power cut would have torn is made again.
    kept, torn = (out / f".partial/new/traces/train-0000{i}-of-00020.jsonl" for i in (0, 1))
    written = kept.stat().st_mtime_ns
    torn.write_bytes(b"")
    for picture in out.glob(".partial/new/train/000025.png"):
        picture.write_bytes(b"")
    run(*command)
    assert contents(out) == expected(form)
    assert (out / "traces" / kept.name).stat().st_mtime_ns == written
    assert "already holds" in run(*command).stdout and contents(out) == expected(form)


@formats
def test_hugging_face_does_not_serve_a_replaced_dataset_from_its_cache(run, tmp_path, form):
    for seed in (0, 1):
        run("generate", TASK, "-n", 2, "--seed", seed, "--format", form, "-o", "out", "--overwrite")
        rows = json.loads(hugging_face(run, "out").stdout)["train"]
        assert [row["instance_id"] for row in rows] == [
            example.record["instance_id"] for example in graticule.load(tmp_path / "out")
        ]


def test_a_dead_worker(run, tmp_path, expected):
    (doom := tmp_path / "doom").touch()
    command = (*BUILD, "-j", 2, "-o", "out")
    error = run(*command, env={"DOOM": str(doom)}, status=1).stderr
    assert "worker process died" in error and "to resume" in error and "Traceback" not in error
    run(*command)
    assert contents(tmp_path / "out") == expected("folder")


def unshared(flags, script, folder, **env):
    """Run a script in namespaces of its own, or skip where that is not allowed."""
    trial = shutil.which("unshare") and subprocess.run(
        ["unshare", flags, "true"], capture_output=True
    )
    if not trial or trial.returncode:
        pytest.skip(f"`unshare {flags}` is not available, so this cannot be isolated")
    command = ["unshare", flags, "bash", "-c", script]
    return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)


@formats
def test_a_full_disk(tmp_path, expected, form):
    build = shlex.join(map(str, (GRATICULE, *BUILD, "--format", form, "-o", "disk/out")))
    script = f"""
mkdir disk && mount -t tmpfs -o size=400k tmpfs disk || exit 77
{build}; echo status $?
mount -o remount,size=99m disk && {build} && cp -r disk/out out"""
    done = unshared("-rm", script, tmp_path)
    if done.returncode == 77:
        pytest.skip("a small disk cannot be mounted here")
    assert "status 1" in done.stdout and "No space left" in done.stderr, done.stderr
    assert "Traceback" not in done.stderr and contents(tmp_path / "out") == expected(form)


def test_a_dataset_that_is_being_replaced_stays_whole_until_the_end(run, tmp_path, expected):
    run("generate", TASK, "-n", 3, "--format", "parquet", "-o", "out")
    with under_way(tmp_path / "out", "--overwrite") as build:
        os.killpg(build.pid, signal.SIGKILL)
    run("verify", "out")
    run(*BUILD, "-o", "out")
    assert contents(tmp_path / "out") == expected("folder")


def test_a_crash_at_any_step_of_moving_into_place_is_resumed(tmp_path, monkeypatch):
    plan = building.Plan(config.recipe({"tasks": "dice__total"}), 2)
    building.build(plan, store.opened(tmp_path / "whole"), jobs=1)
    move = store.Store.move
    for fatal in range(1, 11):
        calls = iter(range(1, 99))

        def failing(self, name, to, fatal=fatal, calls=calls):
            if next(calls) == fatal:
                raise KeyboardInterrupt
            move(self, name, to)

        folder = tmp_path / str(fatal)
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(store.Store, "move", failing)
            building.build(plan, store.opened(folder), jobs=1)
        with pytest.raises(ValueError, match=r"unfinished|not a dataset"):
            graticule.load(folder)
        building.build(plan, store.opened(folder), jobs=1)
        assert contents(folder) == contents(tmp_path / "whole")


def test_a_store_without_locks_or_folder_renames_holds_the_same_bytes(tmp_path):
    plan, remote = (
        building.Plan(config.recipe({"tasks": "dice__total"}), 2),
        store.opened("mock:///a"),
    )
    with remote.locked(".partial/lock"), pytest.raises(ValueError, match="if it died, wait 4"):
        building.build(plan, remote, jobs=1)
    for target in (remote, store.opened(tmp_path)):
        building.build(plan, target, jobs=1)
    files = {name: data for name, data in contents(tmp_path).items() if data}
    assert {name: remote.read(name.as_posix()) for name in files} == files
    assert remote.names() == store.opened(tmp_path).names() and not [*verifying.faults(remote)]


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="Ray needs an earlier Python")
def test_ray_with_a_killed_worker_writes_the_same_bytes(tmp_path, expected):
    """Ray reaches outside by default, so it runs where there is only loopback."""
    (home := tmp_path / "home").mkdir()
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    (doom := tmp_path / "doom").touch()
    raise_loopback = (
        "import fcntl, socket, struct; assert [n for _, n in socket.if_nameindex()] == ['lo'];"
        "fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 0x41))"
    )
    target = (tmp_path / "out").as_uri()
    build = (GRATICULE, *BUILD, "--format", "parquet", "--engine", "ray", "-j", 2, "-o", target)
    script = f"{shlex.join([sys.executable, '-c', raise_loopback])} || exit 77\n"
    quiet = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    env = {"HOME": str(home), "DOOM": str(doom), "RAY_ADDRESS": "local", **quiet}
    done = unshared("-rn", script + shlex.join(map(str, build)), tmp_path, **env)
    if done.returncode == 77:
        pytest.skip("a network with only loopback cannot be made here")
    assert done.returncode == 0, done.stderr
    assert not doom.exists() and contents(tmp_path / "out") == expected("parquet")


@pytest.mark.parametrize(
    ("flag", "module"), [("--format=parquet", "pyarrow"), ("--engine=ray", "ray")]
)
def test_a_missing_extra_is_named_before_anything_is_written(run, tmp_path, flag, module):
    script = f"import sys; sys.modules['{module}'] = None; from graticule.cli import main; main()"
    error = run("-c", script, *BUILD, flag, "-o", "out", program=[sys.executable], status=2).stderr
    assert f"graticule[{flag.partition('=')[2]}]" in error and not list(tmp_path.iterdir())
