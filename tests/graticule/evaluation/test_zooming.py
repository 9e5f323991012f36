"""Runs with the zoom tool, with blank pictures, and of a model in this process."""

import io
import json

import PIL.Image
import pytest

import graticule
from graticule.instance.zoom_tool import from_url
from tests.graticule.evaluation.server import Reply, Server, calling, images_of, text_of

TABLE = "task_symbolic__truth_table__expression_from_rows_label"
PANELS = {"zooms": 2, "panels": 9}


def replies(folder):
    return [*map(json.loads, (folder / "replies.jsonl").read_text().splitlines())]


@pytest.mark.parametrize("as_text", [False, True])
def test_a_model_that_zooms_sees_the_graph_and_is_scored_on_its_last_reply(tmp_path, as_text):
    item = graticule.stream(TABLE, split="test", **PANELS).item(0)
    (call,) = item.solution()["zooms"]

    def model(body):
        assert body["tools"][0]["function"]["name"] == "image_zoom_in_tool"
        turns = sum(message["role"] == "assistant" for message in body["messages"])
        if turns == 2:
            assert "no area" in text_of(body) + text_of(body, "tool")
            zoomed = PIL.Image.open(io.BytesIO(images_of(body)[1]))
            assert zoomed.tobytes() == item.zoom(call["bbox_2d"]).tobytes()
            assert body["tool_choice"] == "none"
            return item.solution()["reply"]
        arguments = call if turns else {"bbox_2d": [9, 9, 1, 1]}
        written = json.dumps({"name": "image_zoom_in_tool", "arguments": arguments})
        return f"<tool_call>{written}</tool_call>" if as_text else calling(arguments)

    with Server(model) as server:
        where = {"base_url": server.url, "output": tmp_path}
        figures = graticule.evaluate(TABLE, model="model", count=1, **where, **PANELS)
    assert figures["overall"]["accuracy"]["value"] == 1
    (row,) = replies(tmp_path)
    assert (row["zooms"], len(row["turns"]), row["completion_tokens"]) == (2, 2, 27)


def test_a_model_that_never_stops_zooming_is_stopped(run, tmp_path):
    run("generate", TABLE, "-n", 1, "-o", "data", "-j", 1)
    with Server(lambda body: calling({"bbox_2d": [0, 0, 90, 90]})) as server:
        run("eval", "data", "--zooms", 1, "--model", "model", "--base-url", server.url, "-o", "run")
    assert [len(images_of(request.body)) for request in server.requests] == [1, 2, 2]
    assert "image_zoom_in_tool once" in text_of(server.requests[0].body)
    assert "No zooms are left" in text_of(server.requests[-1].body, "tool")


def test_a_blank_control_has_white_pictures_and_no_tool(run):
    with Server(lambda body: Reply("A")) as server:
        where = ("--model", "model", "--base-url", server.url, "-o", "run")
        said = run("eval", TABLE, "-n", 1, "--zooms", 1, "--blank", *where).stdout
        assert (
            "blank true, not false"
            in run("eval", TABLE, "-n", 1, "--zooms", 1, *where, status=2).stderr
        )
    ((*_, body),) = server.requests
    picture = PIL.Image.open(io.BytesIO(images_of(body)[0]))
    assert picture.size == graticule.stream(TABLE, split="test")[0]["image"].size
    assert picture.getextrema() == ((255, 255),) * 3 and "tools" not in body and "(blank)" in said


def test_a_model_in_this_process_is_asked_in_batches_and_resumes(tmp_path):
    items = [*map(graticule.stream(TABLE, split="test").item, range(5))]
    key, asked = {item.png(): item.solution()["reply"] for item in items}, []

    def ask(conversations):
        if len(asked) == 3:
            asked.append(None)
            raise RuntimeError("out of memory")
        assert len(conversations) <= 3
        pictures = [from_url(chat[-1]["content"][0]["image_url"]["url"]) for chat in conversations]
        asked.extend(pictures)
        return [key[picture] for picture in pictures]

    how = {"model": "mine", "count": 5, "concurrency": 3}
    with pytest.raises(RuntimeError, match="out of memory"):
        graticule.evaluate(TABLE, ask=ask, output=tmp_path / "run", **how)
    figures = graticule.evaluate(TABLE, ask=ask, output=tmp_path / "run", **how)
    assert figures["overall"]["accuracy"]["count"] == 5 and len(asked) == 6
    with pytest.raises(ValueError, match="a text for each"):
        graticule.evaluate(TABLE, ask=lambda chats: "B", output=tmp_path / "other", **how)


def test_stored_items_are_asked_in_a_users_conventions_and_compare_across_them(run, tmp_path):
    run("generate", TABLE, "-n", 2, "-o", "data", "-j", 1, "--splits", "test")
    row = {
        "image": "data/test/000000.png",
        "question": "Rows?",
        "options": ["7", "8"],
        "answer": "B",
    }
    (tmp_path / "mine.jsonl").write_text(json.dumps(row))
    mine, chats = {"reply_format": "boxed", "system_prompt": "Be brief.", "zooms": 1}, []

    def ask(conversations):
        chats.extend(conversations)
        return ["\\boxed{B}"] * len(conversations)

    sources = {"benchmark": tmp_path / "mine.jsonl", "stored": tmp_path / "data", "drawn": TABLE}
    for name, items in sources.items():
        figures = graticule.evaluate(
            items, model="m", ask=ask, count=2, output=tmp_path / name, **mine
        )
        assert name != "benchmark" or figures["overall"]["accuracy"]["value"] == 1
    assert len(chats) == 5 and chats[1:3] == chats[3:]
    for system, user in chats:
        text = user["content"][-1]["text"]
        assert system["content"] == "Be brief." and text.startswith("To see a part")
        assert "\\boxed{" in text and "JSON" not in text
    graticule.evaluate(TABLE, model="m", ask=ask, count=2, output=tmp_path / "usual")
    compared = graticule.compare(tmp_path / "usual", tmp_path / "drawn")
    assert (compared["overall"]["items"], compared["reworded"]) == (2, 2)
