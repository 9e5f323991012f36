"""A zoom is drawn from the graph; the tool is strict; and what needs it is shown by a few calls."""

import io
import json
from dataclasses import replace

import numpy as np
import PIL.Image
import pyarrow.parquet
import pytest

import graticule
from graticule.auditing import zooms
from graticule.data.exporting import Export, Picture
from graticule.evaluation.conventions import reworded

TABLE = "task_symbolic__truth_table__expression_from_rows_label"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
LARGE_TABLE = "task_documents__data_table__walk_cells"
NAME = "image_zoom_in_tool"


def levels(image):
    return np.asarray(image.convert("L"), float)


def steepest(image):
    return abs(np.diff(levels(image), axis=1)).max()


@pytest.mark.parametrize("look", ["clean", "print", "photo"])
@pytest.mark.parametrize("task", [TABLE, INSTRUMENT])
def test_a_zoom_shows_its_box_in_the_same_look_and_sharper_than_a_crop(task, look):
    item = graticule.generate(task, 3, look=look, scale=0.9, allow_illegible=True)
    x, y = map(
        round,
        item.scene.select("**/numeral[*]" if task == INSTRUMENT else "**/cell[*]")[1].bbox.center,
    )
    box = (max(0, x - 60), max(0, y - 40), x + 60, y + 40)
    zoomed, crop = item.zoom(box), item.image().crop(box)
    assert zoomed.mode == "RGB" and zoomed.width * zoomed.height > 260_000
    assert zoomed.width / zoomed.height == pytest.approx(crop.width / crop.height, rel=0.01)
    shrunk = zoomed.resize(crop.size, PIL.Image.Resampling.BOX)
    assert abs(np.asarray(shrunk, float) - np.asarray(crop)).mean() < 7
    assert steepest(zoomed) > 2 * steepest(crop.resize(zoomed.size, PIL.Image.Resampling.LANCZOS))
    assert zoomed.tobytes() == item.zoom(box).tobytes()


def test_a_zoom_keeps_to_the_budget_and_to_the_picture():
    item = graticule.generate(TABLE, 1, look="photo", max_pixels=200_000, allow_illegible=True)
    width, height = item.zoom((-500, -500, 100, 50)).size
    assert width / height == pytest.approx(2, rel=0.01) and 0.98 < width * height / 200_000 <= 1
    assert item.zoom((10, 10, 11, 11)).size == (100, 100)
    assert item.zoom(np.array([0, 0, 40, 10]), pixels=1600).size == (80, 20)


@pytest.mark.parametrize(
    ("box", "fault"),
    [
        ((9, 9, 5, 20), "no area"),
        ((0, 0, 5), "four numbers"),
        ((0, 0, float("nan"), 5), "four numbers"),
        ((0, 0, 10**400, 5), "four numbers"),
        (("a", 0, 5, 5), "four numbers"),
        ((5000, 0, 5100, 50), "outside the picture"),
    ],
)
def test_a_bad_box_is_an_error_to_a_program_and_a_reply_to_a_model(box, fault):
    item = graticule.generate(TABLE, 1, zooms=2)
    with pytest.raises(ValueError, match=fault):
        item.zoom(box)
    text, image = graticule.ZoomTool(item.record())({"bbox_2d": [*box]})
    assert image is None and fault in text and "[x0, y0, x1, y1]" in text and "left: 1" in text


@pytest.mark.parametrize("frame", ["pixels", "norm1000", "norm1000_yx"])
def test_the_tool_takes_the_prompts_frame_and_zooms_into_zooms(frame):
    item = graticule.generate(TABLE, 1, zooms=2, frame=frame)
    (width, height), tool = (
        item.image().size,
        graticule.ZoomTool(graticule.ground_truth(item.record())),
    )
    assert NAME in item.record()["prompt"]

    def top_right(width, height):
        boxes = {"pixels": [width / 2, 0, width, height / 4], "norm1000": [500, 0, 1000, 250]}
        return boxes.get(frame, [0, 500, 250, 1000])

    first = tool(json.dumps({"bbox_2d": top_right(width, height)})).image
    assert first.tobytes() == item.zoom((width / 2, 0, width, height / 4)).tobytes()
    assert tool({"bbox_2d": top_right(*first.size), "img_idx": 1}).image
    assert tool.seen[2][0] == pytest.approx((width * 0.75, 0, width, height / 16))
    assert tool({"bbox_2d": [0, 0, 9, 9]}) == ("No zooms are left. Give your final answer.", None)


@pytest.mark.parametrize(
    "arguments", [None, "{", [1], {"box": []}, {"bbox_2d": [0, 0, 9, 9], "img_idx": 4}]
)
def test_malformed_arguments_get_a_reply(arguments):
    text, image = graticule.ZoomTool(graticule.generate(TABLE, 1, zooms=1).record())(arguments)
    assert image is None and text.startswith("No zoom was made")


def test_a_real_photograph_is_cut_and_a_lost_graph_is_an_error():
    picture = PIL.Image.new("RGB", (80, 60), "red")
    picture.paste("blue", (40, 0, 80, 60))
    picture.save(file := io.BytesIO(), "PNG")
    record = reworded({"prompt": "What is it?"}, [file.getvalue()], {"zooms": 1})
    image = graticule.ZoomTool(record, file.getvalue())({"bbox_2d": [50, 10, 70, 30]}).image
    assert image.size == (512, 512) and image.getcolors() == [(512 * 512, (0, 0, 255))]
    outdated = graticule.generate(TABLE, 1, zooms=1, panels=9).record() | {"task_version": 0}
    with pytest.raises(ValueError, match="cannot draw this item again"):
        graticule.ZoomTool(outdated, file.getvalue())({"bbox_2d": [0, 0, 9, 9]})


def test_only_with_the_tool_may_a_picture_need_it():
    small = {"level": 9, "max_pixels": 200_000}
    for calls in (0, 1):
        with pytest.raises(graticule.IllegibleError):
            graticule.generate(LARGE_TABLE, 5, zooms=calls, **small)
    item = graticule.generate(LARGE_TABLE, 5, zooms=5, **small)
    assert item.record()["legible"] and 1 < len(item.solution()["zooms"]) <= 5
    assert [*zooms.faults(item)] == []
    item._zoom_boxes.pop()
    assert "no zoom holds" in next(zooms.faults(item))
    item._zoom_boxes[:] = [item.scene.canvas]
    assert "the evidence needs" in next(zooms.faults(item))
    assert "zooms" not in graticule.generate(TABLE, 1, zooms=3).solution()
    with pytest.raises(ValueError, match="give zooms too"):
        graticule.generate(TABLE, 1, panels=4)


@pytest.mark.parametrize(("task", "look"), [(INSTRUMENT, "photo"), (TABLE, "clean")])
def test_a_panel_keeps_the_problem_and_one_zoom_shows_it(task, look):
    alone = graticule.generate(task, 4, look=look)
    item = graticule.generate(task, 4, look=look, zooms=1, panels=12, mode="answer_and_annotation")
    record = item.record()
    assert record["answer_gt"] == alone.record()["answer_gt"]
    assert item.scale < item.trace()["render_spec"]["least_scale"]
    heading = item.scene["panel_heading"].node.text.lower()
    assert f"about {heading} alone" in record["prompt"]
    (call,) = item.solution()["zooms"]
    (x0, y0, x1, y1), (left, top, right, bottom) = record["annotation_gt"]["value"], call["bbox_2d"]
    assert left < x0 < x1 < right and top < y0 < y1 < bottom
    assert [*zooms.faults(item)] == []
    assert graticule.score(item.solution()["reply"], record)["reward"] == 1
    assert graticule.replay(record).png() == item.png()


def test_the_audit_says_whether_the_zooms_suffice():
    task, request = (
        graticule.generate(TABLE, 1).task,
        graticule.Request(TABLE, 1, zooms=1, panels=9),
    )
    assert zooms.check(task, [request]).detail.startswith("1 of 1 instances need zooms, at most 1")
    assert zooms.check(task, [replace(request, max_pixels=20_000)]).status == "fail"
    with pytest.raises(ValueError, match="with panels or max_pixels"):
        graticule.audit(TABLE, zooms=2)


def test_a_calls_box_is_no_annotation_and_a_call_is_no_answer():
    record = graticule.generate(TABLE, 1, zooms=1, mode="answer_and_annotation").record()
    call = json.dumps({"name": NAME, "arguments": {"bbox_2d": record["annotation_gt"]["value"]}})
    answer = f"<answer>{record['answer_gt']['value']}</answer>"
    scores = graticule.score(f"<tool_call>{call}</tool_call>\n{answer}", record, marked=True)
    assert (scores["answer"], scores["annotation"]) == (1, 0)
    rollout = [{"role": "assistant", "tool_calls": [{}]}, {"role": "tool", "content": answer}]
    assert graticule.trl_reward(completions=[rollout], ground_truth=[json.dumps(record)]) == [0]


def test_a_row_that_needs_zooms_is_illegible_once_they_cannot_be_drawn():
    item = graticule.generate(TABLE, 1, zooms=1, panels=9)
    outdated = Picture("train", item.record() | {"task_version": 0}, item.png())
    assert Export("sft")(outdated).data is None
    kept = Export("sft", allow_illegible=True)(outdated)
    assert (kept.data, kept.record["legible"], kept.record["zoomed"]) == (item.png(), False, [])


def test_exports_carry_the_tool_and_solutions_call_it(run, tmp_path):
    run("generate", TABLE, "-n", 2, "-o", "data", "-j", 1, "--zooms", 2, "--panels", 9)
    run("verify", "data", "--replay", "-j", 1)
    item = graticule.replay([*graticule.load(tmp_path / "data")][1].record)
    (call,) = item.solution()["zooms"]
    expected = item.zoom(call["bbox_2d"]).tobytes()

    def exported(to, *more):
        run("export", "data", "--to", to, "-o", to, "-j", 1, *more)
        return pyarrow.parquet.read_table(next(tmp_path.glob(f"{to}/train/*"))).to_pylist()[1]

    row = exported("sft")
    assert [turn["role"] for turn in row["messages"]] == [
        "user",
        "assistant",
        "tool",
        "user",
        "assistant",
    ]
    assert row["messages"][1]["tool_calls"][0]["function"] == {"name": NAME, "arguments": call}
    assert PIL.Image.open(io.BytesIO(row["images"][1]["bytes"])).tobytes() == expected
    row = exported("llamafactory")
    assert (
        sum(turn["content"].count("<image>") for turn in row["messages"]) == len(row["images"]) == 2
    )
    given = exported("verl")["extra_info"]["tools_kwargs"][NAME]["create_kwargs"]
    assert graticule.ZoomTool(given["ground_truth"])(call).image.tobytes() == expected
    assert "verl_tool.Zoom" in (tmp_path / "verl/tools.yaml").read_text()
    environment = graticule.ZoomEnvironment()
    environment.reset(**exported("trl"))
    assert environment.image_zoom_in_tool(**call)[0]["image"].tobytes() == expected
    assert "ZoomEnvironment" in (tmp_path / "trl/README.md").read_text()
    refusal = run("export", "data", "--to", "easyr1", "-o", "easy", status=2)
    assert "cannot call the zoom tool" in refusal.stderr
    assert NAME not in exported("easyr1", "--zooms", 0)["problem"]
