"""Exporting stored datasets."""

import runpy
import sys

import numpy as np
import pyarrow.parquet
import pytest
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import graticule
from graticule.data import building, config, store


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    keys = {"splits": {"train": 2, "test": 1}, "mode": "answer_and_annotation"}
    keys["tasks"] = ["read_instrument", "length_readout", "expression_from_rows"]
    keys["params"] = {"instrument_type": "voltmeter"}
    folder = tmp_path_factory.mktemp("built")
    building.build(building.Plan(config.recipe(keys), 6), store.opened(folder), jobs=1)
    return folder


def exported(run, built, tmp_path, to, *more):
    run("export", built, "--to", to, "-o", to, "-j", 1, *more)
    assert [file.suffix for file in (tmp_path / to / "train").iterdir()] == [".parquet"]
    rows = pyarrow.parquet.read_table(tmp_path / to / "train").to_pylist()
    return zip(rows, (e.record for e in graticule.load(built, "train")), strict=True)


def test_trl(run, built, tmp_path):
    rows, records = zip(*exported(run, built, tmp_path, "trl"), strict=True)
    assert [turn["role"] for turn in rows[0]["prompt"]] == ["system", "user"]
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    replies = [[{"role": "assistant", "content": record["solution"]}] for record in records]
    replies[1] = [{"role": "assistant", "content": "no idea"}]
    assert graticule.trl_reward(prompts=[], completions=replies, **columns) == [1, 0, 1, 1]
    assert "--overwrite" in run("export", built, "--to", "sft", "-o", "trl", status=2).stderr
    assert (
        "no export"
        in run("export", built, "--to", "sft", "-o", built, "--overwrite", status=2).stderr
    )


def test_verl_and_easyr1_by_their_reward_files(run, built, tmp_path):
    for row, record in exported(run, built, tmp_path, "verl"):
        reward = runpy.run_path(tmp_path / "verl/reward.py")["compute_score"]
        given = {name: row[name] for name in ("data_source", "extra_info")}
        scores = reward(
            solution_str=record["solution"],
            ground_truth=row["reward_model"]["ground_truth"],
            **given,
        )
        assert scores == {"score": 1, "answer": 1, "annotation": 1, "format": 1}
        assert str(row["prompt"]).count("<image>") == len(row["images"]) == 1
    for row, record in exported(run, built, tmp_path, "easyr1"):
        reward = runpy.run_path(tmp_path / "easyr1/reward.py")["compute_score"]
        batch = [
            {"response": r, "response_length": 9, "ground_truth": row["answer"]}
            for r in (record["solution"], "")
        ]
        assert [scores["overall"] for scores in reward(batch)] == [1, 0]
        assert (
            row["problem"].count("<image>") == 1
            and (record["system_prompt"] or "") in row["problem"]
        )


def test_sft_in_another_size_and_frame_opens_in_hugging_face(run, built, tmp_path):
    sizing = ("--max-pixels", 900_000, "--multiple", 32, "--frame", "norm1000")
    for row, _ in exported(run, built, tmp_path, "sft", *sizing):
        *_, asked, reply = row["messages"]
        assert [part["type"] for part in asked["content"]] == ["image", "text"]
        assert "1000" in asked["content"][1]["text"]
        assert graticule.score([reply], row["ground_truth"])["reward"] == pytest.approx(1, abs=1e-3)
    script = "import datasets; print(*datasets.load_dataset('sft')['test'][1]['images'][0].size)"
    env = {"HF_HUB_OFFLINE": "1", "HF_HOME": "hf"}
    width, height = map(int, run("-c", script, program=[sys.executable], env=env).stdout.split())
    assert width % 32 == height % 32 == 0 and width * height <= 900_000


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # pycocotools' own, under numpy 2
def test_coco_is_read_by_pycocotools_and_its_masks_lie_on_the_ink(run, built, tmp_path):
    run(
        "export",
        built,
        "--to",
        "coco",
        "-o",
        "coco",
        "--parts",
        "**/pointer",
        "--parts",
        "**/card[*]",
    )
    truth = COCO(tmp_path / "coco/annotations/instances_train.json")
    assert truth.cats == COCO(tmp_path / "coco/annotations/instances_test.json").cats
    assert len(truth.imgs) == 4 and len(truth.anns) == 1 + 6 + 4 + 1
    needle = truth.anns[truth.getAnnIds(catIds=truth.getCatIds(catNms=["pointer"]))[0]]
    mask, (x, y, w, h) = truth.annToMask(needle), needle["bbox"]
    item = graticule.replay(next(graticule.load(built)).record)
    assert [x, y, x + w, y + h] == pytest.approx(item.record()["annotation_gt"]["value"], abs=1)
    with Image.open(tmp_path / "coco/train" / truth.imgs[needle["image_id"]]["file_name"]) as image:
        bare = item.scene.without([item.scene["**/pointer"]]).image()
        changed = abs(np.asarray(image, int) - np.asarray(bare)).max(axis=2) > 40
    assert changed[mask > 0].mean() > 0.9 and mask.sum() > 0.6 * changed.sum()
    tip = item.trace()["render_map"]["witness_points_px"]["pointer_tip"]
    assert needle["keypoints"][6:9] == pytest.approx([*tip, 2], abs=0.01)
    for kind in ("bbox", "segm"):
        keys = ("image_id", "category_id", "bbox" if kind == "bbox" else "segmentation")
        perfect = truth.loadRes(
            [{k: own[k] for k in keys} | {"score": 1} for own in truth.anns.values()]
        )
        judge = COCOeval(truth, perfect, kind)
        judge.evaluate(), judge.accumulate(), judge.summarize()
        assert judge.stats[0] == pytest.approx(1)
