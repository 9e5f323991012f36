import io
import json
import os
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest

import graticule
from tests.graticule.evaluation.server import Server, calling, images_of, parts, text_of

HERE = Path(__file__).parent


class Model:
    """Knows examples by their pictures, and has one reply for each. A fault is sent once."""

    def __init__(self):
        self.known, self.faults, self.zooms = {}, {}, {}

    def learn(self, pictures, records, kinds):
        """Returns each record and its reply, by id."""
        found = {}
        for picture, record, kind in zip(pictures, records, kinds, strict=True):
            found[record["instance_id"]] = self.known[picture] = record, _reply(record, kind)
        return found

    def learn_generated(self, tasks, kinds, **mixture):
        items = [*map(graticule.stream(tasks, split="test", **mixture).item, range(len(kinds)))]
        pictures = [item.jpeg() if mixture.get("look") == "photo" else item.png() for item in items]
        return self.learn(pictures, [item.record() for item in items], kinds)

    def learn_folder(self, folder, kinds):
        examples = list(graticule.load(folder))
        return self.learn([e.encoded() for e in examples], [e.record for e in examples], kinds)

    def learn_zoomed(self, task, **mixture):
        """It answers only once it has seen the zoom of the worked solution."""
        item = graticule.stream(task, split="test", **mixture).item(0)
        (call,) = item.solution()["zooms"]
        self.zooms[item.png()] = call, item.zoom(call["bbox_2d"]).tobytes()
        return self.learn([item.png()], [item.record()], ["right"])

    def __call__(self, body):
        picture, *zoomed = images_of(body)
        if picture in self.zooms:
            call, pixels = self.zooms[picture]
            assert [tool["function"]["name"] for tool in body["tools"]] == ["image_zoom_in_tool"]
            if not zoomed:
                return calling(call)
            assert PIL.Image.open(io.BytesIO(zoomed[0])).tobytes() == pixels
            return self.known[picture][1]
        record, reply = self.known[picture]
        roles = ["system"] * bool(record["system_prompt"]) + ["user"]
        assert [message["role"] for message in body["messages"]] == roles
        assert text_of(body, "system") == (record["system_prompt"] or "")
        assert text_of(body) == record["prompt"] and not body.get("tools")
        kind = "jpeg" if record["look"] in ("photo", "real") else "png"
        assert parts(body)[0]["image_url"]["url"].startswith(f"data:image/{kind};base64,")
        return self.faults.pop((body["model"], record["instance_id"]), reply)


def _reply(record, kind):
    if kind == "malformed":
        return '{"answer": '
    value = record["answer_gt"]["value"]
    if isinstance(value, dict):
        reply = {k: value[k] for k in ("instrument_type", "reading", "unit", "scale_max")}
        reply["confidence"] = "high"
        if kind == "wrong":
            reply["unit"] = "furlongs"
        if kind == "near":
            reply["reading"] += value["scale_max"] * 0.04
    else:
        reply = {"answer": value if kind == "right" else min(record["options"].keys() - {value})}
    if record["prompt_mode"] == "answer_and_annotation":
        reply["annotation"] = record["annotation_gt"]["value"]
    return json.dumps(reply)


@pytest.fixture
def model():
    return Model()


@pytest.fixture
def server(model):
    with Server(model) as server:
        yield server


@pytest.fixture
def photo_set(tmp_path):
    """A gauge whose division is known, and one whose division is not."""
    data = tmp_path / "shop" / "data"
    for folder in ("images", "ground_truth"):
        (data / folder).mkdir(parents=True)
    reading = {"instrument_type": "pressure_gauge", "reading": 6, "unit": "bar", "scale_max": 10}
    for name, more in (("red", {"division": 0.2}), ("blue", {})):
        PIL.Image.new("RGB", (64, 48), name).save(data / "images" / f"{name}.png")
        (data / "ground_truth" / f"{name}.json").write_text(json.dumps(reading | more))
    images = [{"name": name, "image": f"images/{name}.png"} for name in ("red", "blue")]
    (data / "manifest.json").write_text(json.dumps({"images": images}))
    return data.parent


@pytest.fixture
def in_turn(tmp_path, server):
    """Runs commands with a scratch home. Gives outcomes and outputs, by name."""

    def in_turn(commands):
        (home := tmp_path / "home").mkdir()
        kept = {k: v for k, v in os.environ.items() if k == "PATH" or k.startswith("PYTHON")}
        env = kept | {"HOME": str(home), "PRIME_RUNS_MODE": "disabled", "COLUMNS": "250"}
        env |= {"MOCK_BASE_URL": server.url, "MOCK_API_KEY": "none"}
        programs = Path(sys.executable).parent
        lines = [[str(programs / name), *map(str, rest)] for name, *rest in commands.values()]
        result = subprocess.run(
            [sys.executable, HERE / "in_turn.py", json.dumps(lines)],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == 0, result.stderr
        outcomes = json.loads((tmp_path / "outcomes.json").read_text())
        outputs = result.stderr.split("--- next command\n")[1:]
        return dict(zip(commands, outcomes, strict=True)), dict(zip(commands, outputs, strict=True))

    return in_turn
