"""Exporting stored datasets. `test_trainers` opens the exports with the trainers themselves."""

import copy
import hashlib
import io
import json
import re
import runpy
import shlex
import shutil
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow.parquet
import pytest
import shapely
from PIL import Image
from pycocotools import mask as masks
from pycocotools.coco import COCO

import graticule
from graticule.data import building, coco, config, exporting, store, trainers
from graticule.data.exporting import Export
from tests.graticule.evaluation.photos import TRUTHS, photo_set

VERSION_1 = Path(__file__).with_name("version_1")  # all its rows are too small to read
FORMATS = [*trainers.TRAINERS, "coco"]

# pycocotools' own, under numpy 2
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pycocotools")


def build(folder, size, **keys):
    building.build(building.Plan(config.recipe(keys), size), store.opened(folder), jobs=1)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("built"),
        6,
        splits={"train": 2, "test": 1},
        mode="answer_and_annotation",
        tasks=["read_instrument", "length_readout", "expression_from_rows"],
        params={"instrument_type": "voltmeter"},
    )


def export(source, folder, to, **options):
    return exporting.export(str(source), folder, Export(to, parts=["**/pointer"]), **options)


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def rows_of(folder, split="train"):
    """Whatever the format, with what a row says of itself at its top."""
    if (annotations := folder / f"annotations/instances_{split}.json").exists():
        return json.loads(annotations.read_text())["images"]
    rows = pyarrow.parquet.read_table(folder / split).to_pylist()
    return [row | row.get("extra_info", {}) for row in rows]


def records(source, split="train"):
    return [example.record for example in graticule.load(source, split)]


def code_on_card(folder):
    return re.search(r"```\w+\n(.*?)```", (folder / "README.md").read_text("utf-8"), re.S)[1]


def settings_on_card(folder):
    words = shlex.split(code_on_card(folder).replace("\\\n", "").replace("$PWD", folder.as_posix()))
    return {key: value.strip("'") for key, _, value in (word.partition("=") for word in words)}


def edited(source, folder, change):
    """A copy of a dataset whose training rows have been through `change`."""
    rows = shutil.copytree(source, folder) / "train/metadata.jsonl"
    changed = [change(json.loads(line)) for line in rows.read_text("utf-8").splitlines()]
    rows.write_text("".join(json.dumps(row) + "\n" for row in changed))
    return folder


# Replacing an export


def test_overwriting_removes_only_unchanged_files_of_its_own(run, built, tmp_path):
    export(built, out := tmp_path / "out", "verl")
    manifest = json.loads((out / "manifest.json").read_text())
    assert manifest["files"] == {
        name: hashlib.sha256(data).hexdigest()
        for name, data in files(out).items()
        if name != "manifest.json"
    }
    with pytest.raises(ValueError):  # it is no dataset
        graticule.load(out)
    shard = next(name for name in manifest["files"] if name.startswith("test/"))
    staying = ["train/mine.parquet", "train/part-mine.parquet", "validation/a.jpg", "reward.py"]
    for name in (*staying, shard, "README.md"):
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_text(f"my {name}")
    assert "--overwrite" in run("export", built, "--to", "easyr1", "-o", out, status=2).stderr

    told = run("export", built, "--to", "easyr1", "-o", out, "--overwrite").stderr
    assert "reward.py was edited" in told and str(out / "kept/README.md") in told
    assert f"would also read {out / 'train/mine.parquet'}" in told
    for to in ("trl", "verl"):
        export(built, out, to, overwrite=True)
    mine = {name: data.decode() for name, data in files(out).items() if data.startswith(b"my ")}
    assert mine == {name: f"my {name}" for name in staying} | {
        f"kept/{name}": f"my {name}" for name in (shard, "README.md")
    }
    assert len(files(out)) == len(mine) + 4  # two shards, the card and the manifest


@pytest.mark.parametrize("to", ["trl", "coco"])
def test_an_untouched_export_is_replaced_whole(built, tmp_path, to):
    export(built, tmp_path / "fresh", "llamafactory")
    export(built, tmp_path / "out", "easyr1")
    for target in (to, "llamafactory"):
        assert not export(built, tmp_path / "out", target, overwrite=True).folder_notes
    assert files(tmp_path / "out") == files(tmp_path / "fresh")


@pytest.mark.parametrize(("old", "to"), [("verl", "easyr1"), ("coco", "coco")])
def test_an_export_with_no_manifest_is_set_aside(built, tmp_path, old, to):
    out = shutil.copytree(VERSION_1 / "exports" / old, tmp_path / "out")
    before = files(out)
    before.pop("reward.py", None)  # known to be unedited
    (out / "test/mine.txt").write_text("mine")
    export(built, tmp_path / "fresh", to)
    export(built, out, to, overwrite=True)
    kept = {f"kept/{name}": data for name, data in before.items()}
    assert files(out) == files(tmp_path / "fresh") | kept | {"test/mine.txt": b"mine"}


def test_other_folders_are_refused_untouched(built, tmp_path):
    dataset = shutil.copytree(built, tmp_path / "dataset")
    (tmp_path / "building/.partial").mkdir(parents=True)
    (tmp_path / "building/.partial/plan.json").write_text("{}")
    before = files(tmp_path)
    for folder in (dataset, dataset / "train", tmp_path / "building", tmp_path):
        with pytest.raises(ValueError, match="no export; give a new folder"):
            export(dataset, folder, "coco", overwrite=True)
    assert files(tmp_path) == before


@pytest.mark.parametrize("first", [None, "verl", "version 1"])
def test_an_export_stopped_at_any_step_loses_nothing(built, tmp_path, monkeypatch, first):
    start, left = tmp_path / "start", [0]
    if first == "verl":
        export(built, start, first)
    elif first:
        shutil.copytree(VERSION_1 / "exports/verl", start)
    else:
        start.mkdir()
    if first:
        for name in ("README.md", "reward.py", "train/mine.parquet"):
            with (start / name).open("a") as file:
                file.write("mine")
    whole = shutil.copytree(start, tmp_path / "whole")
    export(built, whole, "easyr1", overwrite=True)

    def mortal(step):
        def call(*arguments):
            left[0] -= 1
            if left[0] < 0:  # and so does all that would tidy up, as after kill -9
                raise KeyboardInterrupt
            return step(*arguments)

        return call

    for name in ("move", "remove", "write"):
        monkeypatch.setattr(store.Store, name, mortal(getattr(store.Store, name)))
    for steps in count():
        out, left[0] = shutil.copytree(start, tmp_path / str(steps)), steps
        try:
            export(built, out, "easyr1", overwrite=True)
            break
        except KeyboardInterrupt:
            left[0] = 10**6
        finished = (store.opened(out).json("manifest.json") or {}).get("complete")
        export(built, out, "easyr1", overwrite=bool(first or finished))
        assert files(out) == files(whole), steps
    assert steps > 10


# Which rows


@pytest.mark.parametrize("how", [["trl"], ["coco", "--parts", "x"], ["sft", "--multiple", 32]])
@pytest.mark.parametrize("damage", ["swapped", "truncated"])
def test_a_damaged_picture_is_named_and_the_last_export_stays(run, built, tmp_path, how, damage):
    source = shutil.copytree(built, tmp_path / "source")
    export(source, tmp_path / "out", "verl")
    before, picture = files(tmp_path / "out"), source / "train/000001.png"
    other = (source / "train/000000.png").read_bytes()
    picture.write_bytes(other if damage == "swapped" else picture.read_bytes()[:-99])
    told = run("export", source, "-o", "out", "--overwrite", "-j", 1, "--to", *how, status=2).stderr
    assert "train/000001.png" in told and files(tmp_path / "out") == before


def test_illegible_rows_are_left_out_or_marked(run, built, tmp_path):
    def spoil(row):  # a later task version shows that it is not drawn again
        return row | {"legible": row["file_name"] != "000001.png", "task_version": 99}

    source, bad = edited(built, tmp_path / "source", spoil), records(built)[1]
    done = run("export", source, "--to", "verl", "-o", "some", "--json")
    assert (
        "Left out 1 of 6" in done.stderr
        and f"{bad['task']}, level {bad['level']}: 1" in done.stderr
    )
    assert json.loads(done.stdout)["splits"] == {"train": 3, "test": 2}
    assert bad["instance_id"] not in [row["instance_id"] for row in rows_of(tmp_path / "some")]
    run("export", source, "--to", "verl", "-o", "all", "--allow-illegible")
    assert [row["legible"] for row in rows_of(tmp_path / "all")] == [True, False, True, True]
    told = run("export", source, "--to", "trl", "-o", "x", "--multiple", 32, "-j", 1, status=2)
    assert "train/000000.png cannot be drawn again" in told.stderr


def test_rows_that_a_new_size_makes_illegible_are_counted(run, tmp_path):
    source = build(
        tmp_path / "source", 2, tasks=["length_readout", "expression_from_rows"], level=4
    )
    sized = ("export", source, "--to", "trl", "-j", 1, "--max-pixels")
    done = json.loads(run(*sized, 120_000, "-o", "out", "--json").stdout)
    caliper = "task_physics__vernier_caliper__length_readout_value"
    assert done["illegible"] == [{"task": caliper, "level": 4, "count": 1}]
    (row,) = rows_of(tmp_path / "out")
    assert row["legible"] and np.prod(Image.open(io.BytesIO(row["image"]["bytes"])).size) <= 120_000
    assert "all 2 rows are illegible" in run(*sized, 900, "-o", "none", status=2).stderr
    assert not (tmp_path / "none").exists()
    run(*sized, 900, "-o", "marked", "--allow-illegible")
    assert [row["legible"] for row in rows_of(tmp_path / "marked")] == [False, False]


def test_a_new_size_may_take_another_layout_unless_one_is_given(run, tmp_path):
    source = build(tmp_path / "source", 1, tasks=["length_readout"], level=4, layout="roomy")
    sized = ("export", source, "--to", "trl", "-j", 1, "--max-pixels", 262_144, "-o", "out")
    assert "illegible" in run(*sized, "--layout", "roomy", status=2).stderr
    run(*sized)


@pytest.mark.parametrize("to", FORMATS)
def test_rows_say_what_they_are_and_version_1_still_exports(built, tmp_path, to):
    fields = ("instance_id", "task", "domain", "level", "look", "legible")
    assert all(record["level"] for record in records(built))
    for source in (built, VERSION_1 / "folder", VERSION_1 / "parquet"):
        how = Export(to, parts=["**/pointer"], allow_illegible=True)
        exporting.export(str(source), tmp_path / source.name, how)
        for split in ("train", "test"):
            pairs = zip(rows_of(tmp_path / source.name, split), records(source, split), strict=True)
            assert all(row[name] == record[name] for row, record in pairs for name in fields)


def test_a_photo_set_is_only_evaluated_on(tmp_path):
    source = photo_set(tmp_path / "set", TRUTHS)
    for to in ("trl", "verl", "easyr1"):
        export(source, tmp_path / to, to)
        row = rows_of(tmp_path / to, "test")[0]
        assert (row["look"], row["level"], row["legible"]) == ("real", None, True)
    assert "train()" not in code_on_card(tmp_path / "trl")
    assert settings_on_card(tmp_path / "verl")["trainer.val_only"] == "true"
    for to, reason in (("coco", "no parts"), ("sft", "no worked solution")):
        with pytest.raises(ValueError, match=reason):
            export(source, tmp_path / to, to)


# What trainers read


def exported(built, tmp_path, to):
    export(built, tmp_path / to, to)
    return zip(rows_of(tmp_path / to), records(built), strict=True)


def test_trl(built, tmp_path):
    rows, stored = zip(*exported(built, tmp_path, "trl"), strict=True)
    assert ["system", "user"] in [[turn["role"] for turn in row["prompt"]] for row in rows]
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    replies = [[{"role": "assistant", "content": record["solution"]}] for record in stored]
    replies[1] = [{"role": "assistant", "content": "no idea"}]
    rewards = graticule.trl_reward(prompts=[], completions=replies, **columns)
    assert rewards == pytest.approx([1, 0, 1, 1], abs=0.05)  # solutions give whole pixels


def test_verl_and_easyr1_by_their_reward_files(built, tmp_path):
    for row, record in exported(built, tmp_path, "verl"):
        reward = runpy.run_path(tmp_path / "verl/reward.py")["compute_score"]
        scores = reward(
            solution_str=record["solution"],
            ground_truth=row["reward_model"]["ground_truth"],
            **{name: row[name] for name in ("data_source", "extra_info")},
        )
        assert scores["score"] > 0.95 and scores["answer"] == scores["format"] == 1
        assert str(row["prompt"]).count("<image>") == len(row["images"]) == 1
    for row, record in exported(built, tmp_path, "easyr1"):
        reward = runpy.run_path(tmp_path / "easyr1/reward.py")["compute_score"]
        batch = [
            {"response": reply, "response_length": 9, "ground_truth": row["answer"]}
            for reply in (record["solution"], "")
        ]
        assert [scores["overall"] for scores in reward(batch)] == pytest.approx([1, 0], abs=0.05)
        assert row["problem"].count("<image>") == 1
        assert (record["system_prompt"] or "") in row["problem"]


@pytest.mark.parametrize("changes", [None, {}, {"multiple": 32}])
def test_an_instruments_target_is_only_json(built, tmp_path, changes):
    source = VERSION_1 / "folder" if changes is None else built
    for to in ("sft", "llamafactory"):
        exporting.export(
            str(source), tmp_path / to, Export(to, changes or {}, allow_illegible=True)
        )
        row = next(row for row in rows_of(tmp_path / to) if "read_instrument" in row["task"])
        _, asked, target = (turn["content"] for turn in row["messages"])
        assert "reading" in json.loads(target[0]["text"] if to == "sft" else target)
        assert asked[0]["type"] == "image" if to == "sft" else asked.startswith("<image>")


def test_sft_in_another_size_and_frame(run, built, tmp_path):
    sizing = ("--max-pixels", 900_000, "--multiple", 32, "--frame", "norm1000")
    run("export", built, "--to", "sft", "-o", "sft", "-j", 2, *sizing)
    for row in rows_of(tmp_path / "sft"):
        *_, asked, reply = row["messages"]
        assert "1000" in asked["content"][1]["text"]
        assert graticule.score([reply], row["ground_truth"])["reward"] > 0.95
        width, height = Image.open(io.BytesIO(row["images"][0]["bytes"])).size
        assert width % 32 == height % 32 == 0 and width * height <= 900_000


@pytest.mark.parametrize("to", ["verl", "easyr1"])
def test_a_command_validates_on_the_held_out_split_and_fits_the_rows(built, tmp_path, to):
    export(built, tmp_path, to)
    settings = settings_on_card(tmp_path)
    for name, split in (("data.train_files", "train"), ("data.val_files", "test")):
        assert Path(settings[name]).exists()
        assert Path(settings[name]).relative_to(tmp_path).parts[0] == split
    sizes = [example.record["image_size"] for example in graticule.load(built)]
    assert int(settings["data.max_prompt_length"]) > max(w * h for w, h in sizes) / 28**2 + 100
    assert settings.get("data.train_batch_size", settings.get("data.rollout_batch_size")) == "4"


IN_HUGGING_FACE = """
import sys, datasets
from pathlib import Path
from graticule.data import exporting, trainers

trainers.TRAINERS["easyr1"] = trainers.TRAINERS["easyr1"]._replace(shard=3)
for changes in ({}, {"multiple": 32}):
    how = exporting.Export("easyr1", changes)
    exporting.export(sys.argv[1], Path("out"), how, overwrite=True)
    for split in ("train", "test"):  # as EasyR1 opens a folder
        print(len(datasets.load_dataset("parquet", data_dir=f"out/{split}", split="train")))
    Path("out/train/part-mine.parquet").write_text("mine")
    rows = datasets.load_dataset("out")["train"]
    print(len(rows), all(images[0].width % 32 == 0 for images in rows["images"]))
    Path("out/train/part-mine.parquet").unlink()
"""


def test_hugging_face_opens_every_folder_and_never_a_cached_or_a_strangers_shard(run, built):
    env = {"HF_HUB_OFFLINE": "1", "HF_HOME": "hf"}
    printed = run("-c", IN_HUGGING_FACE, built, program=[sys.executable], env=env).stdout
    assert printed.split() == ["4", "2", "4", "False", "4", "2", "4", "True"]


def test_a_stream_as_a_hugging_face_dataset_draws_only_what_is_read(monkeypatch):
    stream, drawn = graticule.stream("expression_from_rows", start=7, level=1), []
    item = stream.item
    with monkeypatch.context() as patch:
        patch.setattr(type(stream), "item", lambda _, index: drawn.append(index) or item(index))
        rows = copy.deepcopy(stream.take(100_000).to_hugging_face())
        assert type(rows).__name__ == "Dataset" and len(rows) == 100_000 and not drawn
        first, again, _ = rows.__getitems__([2, 2, 5])
        assert rows[2] == first == again and drawn == [9, 12]
    assert first["image"] == item(9).image()
    assert first["prompt"] == [{"role": "user", "content": item(9).record()["prompt"]}]
    assert graticule.score(item(9).solution()["reply"], first["ground_truth"])["reward"] == 1
    stream.level = 3
    assert (first["level"], rows[2]["level"]) == (1, 3)


# COCO


def test_coco_masks_lie_on_the_ink_and_the_card_evaluates_them(run, built, tmp_path, monkeypatch):
    parts = ("--parts", "**/pointer", "--parts", "**/card[*]")
    assert not run("export", built, "--to", "coco", "-o", "coco", "-j", 1, *parts).stderr
    monkeypatch.chdir(tmp_path / "coco")
    truth = COCO("annotations/instances_train.json")
    assert truth.cats == COCO("annotations/instances_test.json").cats
    assert len(truth.imgs) == 4 and {kind["name"] for kind in truth.cats.values()} == {
        "pointer",
        "card",
    }
    needle = truth.anns[truth.getAnnIds(catIds=truth.getCatIds(catNms=["pointer"]))[0]]
    entry, (x, y, w, h) = truth.imgs[needle["image_id"]], needle["bbox"]
    mask = masks.decode(masks.frPyObjects(needle["segmentation"], entry["height"], entry["width"]))
    mask = mask.any(axis=2)  # as torchvision and DETR do
    item = graticule.replay(records(built)[needle["image_id"] - 1])
    assert [x, y, x + w, y + h] == pytest.approx(item.record()["annotation_gt"]["value"], abs=1)
    with Image.open(Path("train", entry["file_name"])) as image:
        bare = item.scene.without([item.scene["**/pointer"]]).image()
        changed = abs(np.asarray(image, int) - np.asarray(bare)).max(axis=2) > 40
    assert changed[mask].mean() > 0.9 and needle["area"] == mask.sum() > 0.6 * changed.sum()
    tip = item.trace()["render_map"]["witness_points_px"]["pointer_tip"]
    assert needle["keypoints"][6:9] == pytest.approx([*tip, 2], abs=0.01)
    exec(code_on_card(Path()) + "    assert judge.stats[0] > 0.999, kind\n", {})


def test_parts_that_match_nothing_are_refused(built, tmp_path):
    with pytest.raises(ValueError, match="matches nothing"):
        exporting.export(str(built), tmp_path, Export("coco", parts=["**/piontre"]))


def test_polygons_leave_holes_empty_and_no_seams():
    expected = np.zeros((40, 60), bool)
    expected[2:38, 2:58] = True
    shape = shapely.box(2, 2, 58, 38)
    for x0, y0, x1, y1 in ((5, 5, 10, 9), (5, 20, 10, 30), (20, 5, 51, 35)):
        expected[y0:y1, x0:x1] = False
        shape -= shapely.box(x0, y0, x1, y1)
    expected[10:15, 30:40] = True  # an island
    outlines = coco.polygons(shape | shapely.box(30, 10, 40, 15))
    assert (masks.decode(masks.frPyObjects(outlines, 40, 60)).any(axis=2) == expected).all()


@pytest.mark.parametrize("change", ["task_version", "style_seed"])
def test_coco_gives_a_row_that_is_not_drawn_the_same_its_stored_annotation(
    run, built, tmp_path, change
):
    def later(row):
        if change == "task_version":
            return row | {"task_version": 99}
        return row | {"request": json.dumps(json.loads(row["request"]) | {"style_seed": 1})}

    source = edited(built, tmp_path / "source", later)
    done = run("export", source, "--to", "coco", "-o", "out", "-j", 1, "--parts", "**/pointer")
    assert "4 of 6 pictures cannot be drawn again" in done.stderr
    truth = COCO(tmp_path / "out/annotations/instances_train.json")
    for (number, entry), example in zip(truth.imgs.items(), graticule.load(built), strict=False):
        assert (tmp_path / "out/train" / entry["file_name"]).read_bytes() == example.encoded()
        assert entry["annotation_only"]
        places = np.reshape(example.record["annotation_gt"]["value"], (-1, 2))
        boxes = np.array([part["bbox"] for part in truth.imgToAnns[number]])
        assert boxes[:, :2].min(axis=0) == pytest.approx(places.min(axis=0), abs=0.51)
        assert (boxes[:, :2] + boxes[:, 2:]).max(axis=0) == pytest.approx(
            places.max(axis=0), abs=0.51
        )
        for part in truth.imgToAnns[number]:
            assert truth.cats[part["category_id"]]["name"] == "annotation"
            assert truth.annToMask(part).any()
