import csv
import json

import pytest

import graticule
from graticule.data import building, config, store
from graticule.evaluation import reply_files
from graticule.evaluation.estimates import wilson

REPLY = 'Tick 4; 23,4 °, "so"\n{"answer": "B"}'


def read_replies(file, column=None):
    found = reply_files.read_replies(file, column).replies
    return {name: [reply.text for reply in replies] for name, replies in found.items()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    plan = building.Plan(config.recipe({"tasks": ["length_readout", "from_rows"]}), 6)
    building.build(plan, store.opened(folder), jobs=1)
    return folder


def test_wilson_intervals_match_the_textbook():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_dataset_loads_as_it_was_made(folder):
    for example in graticule.load(folder):
        item = graticule.replay(example.record)
        assert example.record.items() > item.record().items()
        assert example.image().tobytes() == item.image().tobytes()


def test_the_report(run, folder, tmp_path):
    records = [example.record for example in graticule.load(folder)]
    ids, right = [r["instance_id"] for r in records], [r["answer_gt"]["value"] for r in records]
    pairs = [
        (ids[0], right[0]),
        (ids[1], right[1]),
        (ids[1], None),
        ("000002.png", right[2]),
        (ids[4], "no idea"),
        ("\x1b[2Jx", "A"),
    ]
    (tmp_path / "r.jsonl").write_text(
        "\n".join(json.dumps({"id": i, "reply": r}) for i, r in pairs)
    )
    report = json.loads(run("score", folder, "r.jsonl", "--json", "--explain", "why.jsonl").stdout)
    assert [(t["items"], t["accuracy"]) for t in report["tasks"].values()] == [
        (3, 2 / 3),
        (3, 1 / 6),
    ]
    assert (report["overall"]["items"], report["overall"]["accuracy"]) == (
        6,
        pytest.approx(2.5 / 6),
    )
    assert [*report["domains"]] == ["physics", "symbolic"] and report["reply_column"] == "reply"
    assert {*report["levels"]} == {str(record["level"]) for record in records}
    assert (report["missing"], report["repeated"], report["unknown"]) == (
        [ids[3], ids[5]],
        [ids[1]],
        ["\x1b[2Jx"],
    )
    assert "commits to no answer" in (tmp_path / "why.jsonl").read_text().splitlines()[-1]
    table = run("score", folder, "r.jsonl").stdout
    assert (
        "66.7%" in table
        and "20.8% to 93.9%" in table
        and "2 missing" in table
        and "Graded the column 'reply'" in table
        and "\x1b" not in table
    )
    run("score", folder, "r.jsonl", "--explain", "r.jsonl", "--overwrite", status=2)
    (tmp_path / "r.jsonl").write_text('{"id": "x", "reply": "A"}')
    assert "no reply has the id of an item" in run("score", folder, "r.jsonl", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_replies_from_csv(tmp_path, encoding, delimiter):
    with (tmp_path / "r.csv").open("w", encoding=encoding, newline="") as file:
        rows = [
            ["Run 3"],
            [],
            ["Model", "Instance ID", "RESPONSE"],
            ["m", "007", REPLY],
            [],
            ["m", "8", "x" * 200_000],
        ]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    assert read_replies(tmp_path / "r.csv") == {"007": [REPLY], "8": ["x" * 200_000]}


def test_replies_from_json(tmp_path):
    rows = [{"id": 7, "reply": "a\u2028b"}, {"ID": "8", "Reply": {"answer": "B"}}]
    lines = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    for text in (lines, json.dumps(rows, indent=2)):
        (tmp_path / "r.json").write_text(text, "utf-8-sig")
        assert read_replies(tmp_path / "r.json") == {"7": ["a\u2028b"], "8": ['{"answer": "B"}']}


def chat(text, **more):
    return {"index": 0, "message": {"role": "assistant", "content": text}, **more}


@pytest.mark.parametrize(
    ("row", "texts"),
    [
        ({"answer": 4, "output": "4", "model_output": "I don't know"}, ["I don't know"]),
        ({"prompt": "?", "predict": "A", "label": "B"}, ["A"]),
        ({"response": ["A"]}, ["A"]),
        ({"responses": ["A", "B"]}, ["A", "B"]),
        ({"response": [3, -2]}, ["[3, -2]"]),
        ({"response": {"choices": [chat("A"), chat("B")]}}, ["A", "B"]),
        ({"object": "chat.completion", "choices": [chat("A")]}, ["A"]),
        (
            {"response": {"status_code": 200, "body": {"choices": [chat("A")]}}, "error": None},
            ["A"],
        ),
        (
            {"completion": [{"role": "assistant", "content": [{"type": "text", "text": "A"}]}]},
            ["A"],
        ),
        (
            {
                "output": [
                    {"type": "output_text", "text": "A"},
                    {"type": "output_text", "text": "B"},
                ]
            },
            ["AB"],
        ),
        (
            {
                "output": [
                    {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "B"}]},
                    {"role": "assistant", "content": [{"type": "output_text", "text": "A"}]},
                ]
            },
            ["A"],
        ),
        (
            {
                "result": {
                    "message": {"content": [{"type": "thinking", "thinking": "B"}, {"text": "A"}]}
                }
            },
            ["A"],
        ),
        (
            {
                "candidates": [
                    {"content": {"parts": [{"text": "B", "thought": True}, {"text": "A"}]}}
                ]
            },
            ["A"],
        ),
        ({"outputs": [{"text": t, "finish_reason": "stop"} for t in "AB"]}, ["A", "B"]),
    ],
)
def test_the_shapes_that_servers_and_trainers_save(tmp_path, row, texts):
    (tmp_path / "r.jsonl").write_text(json.dumps({"id": "batch_1", "custom_id": "x", **row}))
    assert read_replies(tmp_path / "r.jsonl") == {"x": texts}


def test_a_column_can_be_named(tmp_path):
    (tmp_path / "r.csv").write_text("id,Answer,truth\n1,°,B\n", "utf-8")
    assert read_replies(tmp_path / "r.csv", "answer") == {"1": ["°"]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no replies"),
        (b'{"id": 1, "reply": "A"}\n{"id": 2, "rep', "line 2 is not valid JSON"),
        (b'\n{"id": 1}', "no column holds replies"),
        (b'{"id": 1, "reply": "A"}\n{"id": 2, "answer": "B"}', "line 2 has no reply"),
        (b'{"id": 1, "answer": 4, "choices": ["4", "5"]}', "name theirs with --reply-column"),
        (b'{"id": 1, "output": "A", "response": "B"}', "response or output could hold"),
        (b'{"id": 1, "reply": {"data": "A"}}', r"line 1, reply: no reply is known .* \['data'\]"),
        (b'{"id": 1, "reply": [{"role": "user", "content": "A"}]}', "not the model's"),
        (
            '{"id": 1, "reply": "°"}\n'.encode() + b'{"id": 2, "reply": "\xb0"}',
            "line 2, is not UTF-8",
        ),
        ("id,reply\n1,°\n".encode() + b"2,\xb0", "UTF-8 in line 2, and another"),
        (b"id,reply\n,A", "line 2 has a reply but no id"),
        (b"id,said\n1,A", "no column holds replies"),
        (b"PK\x03\x04\x00\x00\x81\xff\x00", "not a text file"),
    ],
)
def test_bad_reply_files(tmp_path, data, message):
    (tmp_path / "r.txt").write_bytes(data)
    with pytest.raises(ValueError, match=message):
        read_replies(tmp_path / "r.txt")
