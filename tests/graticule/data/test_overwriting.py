"""Building over a dataset removes only what Graticule wrote."""

import json
import shutil
from pathlib import Path

import pytest

from graticule.data import building, config, store, verifying

VERSION_1 = Path(__file__).with_name("version_1")
MINE = ("data/my.csv", "validation/real.jpg", "test/replies.jsonl", "traces/notes.txt", "notes.md")


def build(folder, count, form="folder", **keys):
    recipe = config.recipe({"tasks": "dice__total", "splits": {"train": 1, "test": 1}, **keys})
    return building.build(
        building.Plan(recipe, count, form), store.opened(folder), jobs=1, overwrite=True
    )


def files(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


def plant(folder, names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"my {name}")
    return {name: f"my {name}".encode() for name in names}


@pytest.mark.parametrize("old", ["folder", "parquet"])
@pytest.mark.parametrize("new", ["folder", "parquet"])
def test_a_users_files_stay_and_the_old_datasets_go(tmp_path, old, new):
    build(tmp_path / "out", 6, old)
    mine = plant(tmp_path / "out", MINE)
    assert build(tmp_path / "out", 2, new, seed=1).kept == []
    build(tmp_path / "fresh", 2, new, seed=1)
    assert files(tmp_path / "out") == files(tmp_path / "fresh") | mine
    assert not [*verifying.faults(store.opened(tmp_path / "out"))]


def test_files_that_were_edited_or_are_in_the_way_are_set_aside(run, tmp_path):
    build(out := tmp_path / "out", 2)
    mine = plant(out, ["README.md", "train/000000.png", "train/000001.png", "train/real.png"])
    with (out / "train/metadata.jsonl").open("a") as rows:
        sha256 = store.opened(out).measure("train/real.png")["sha256"]
        rows.write(json.dumps({"file_name": "real.png", "image_sha256": sha256}) + "\n")
    mine["train/metadata.jsonl"] = (out / "train/metadata.jsonl").read_bytes()
    done = run("generate", "dice__total", "-n", 2, "-j", 1, "-o", "out", "--overwrite")
    assert "kept/README.md" in done.stderr
    assert (out / "train/real.png").read_bytes() == mine.pop("train/real.png")
    assert files(out / "kept") == mine
    plant(out, ["README.md"])
    assert build(out, 2).kept == ["kept/README-2.md"]


def test_a_manifest_cannot_have_files_outside_its_folder_removed(tmp_path):
    build(out := tmp_path / "out", 2)
    mine = plant(tmp_path, ["elsewhere/a.txt"])
    (out / "link").symlink_to(tmp_path / "elsewhere")
    manifest = json.loads((out / "manifest.json").read_text())
    for name in ("../elsewhere/a.txt", "link/a.txt", str(tmp_path / "elsewhere/a.txt")):
        manifest["files"][name] = store.opened(tmp_path).measure("elsewhere/a.txt")
    (out / "manifest.json").write_text(json.dumps(manifest))
    build(out, 2, seed=1)
    assert (tmp_path / "elsewhere/a.txt").read_bytes() == mine["elsewhere/a.txt"]


@pytest.mark.parametrize("form", ["folder", "parquet"])
def test_a_dataset_of_format_1_is_replaced(tmp_path, form):
    out = shutil.copytree(VERSION_1 / form, tmp_path / "out")
    assert build(out, 2).kept == ["kept/README.md"]  # it has no hash, so it may have been edited
    build(tmp_path / "fresh", 2)
    assert files(out).keys() == {*files(tmp_path / "fresh"), "kept/README.md"}


def test_a_crash_at_any_step_of_replacing_loses_nothing(tmp_path, monkeypatch):
    build(tmp_path / "old", 4)
    mine = plant(tmp_path / "old", MINE)
    build(tmp_path / "fresh", 2, seed=1)
    for fatal in range(1, 99):
        calls, folder = (
            iter(range(1, 999)),
            shutil.copytree(tmp_path / "old", tmp_path / str(fatal)),
        )

        def failing(step, calls=calls, fatal=fatal):
            def call(self, *names):
                if next(calls) == fatal:
                    raise KeyboardInterrupt
                step(self, *names)

            return call

        with monkeypatch.context() as patch:
            for name in ("move", "remove"):
                patch.setattr(store.Store, name, failing(getattr(store.Store, name)))
            try:
                build(folder, 2, seed=1)
                break
            except KeyboardInterrupt:
                pass
        build(folder, 2, seed=1)
        assert files(folder) == files(tmp_path / "fresh") | mine, fatal
    assert 15 < fatal < 98
