import csv
import json

import pytest

import graticule
from graticule.data import building, config, store
from graticule.scoresheet import read_replies, wilson

REPLY = 'Tick 4; 23,4 °, "so"\n{"answer": "B"}'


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
    assert [(t["items"], t["accuracy"]) for t in report["tasks"].values()] == [(3, 2 / 3), (1, 0.5)]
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
    rows = [{"id": 7, "reply": "a\u2028b"}, {"ID": "8", "output": {"answer": "B"}}]
    lines = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    for text in (lines, json.dumps(rows, indent=2)):
        (tmp_path / "r.json").write_text(text, "utf-8-sig")
        assert read_replies(tmp_path / "r.json") == {"7": ["a\u2028b"], "8": ['{"answer": "B"}']}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no replies"),
        (b'{"id": 1, "reply": "A"}\n{"id": 2, "rep', "line 2 is not valid JSON"),
        (b'\n{"id": 1}', "line 2 has no reply"),
        (b"id,reply\n,A", "line 2 has a reply but no id"),
        (b"id,said\n1,A", "column for reply"),
        (b"PK\x03\x04\x00\x00\x81\xff\x00", "not a text file"),
    ],
)
def test_bad_reply_files(tmp_path, data, message):
    (tmp_path / "r.txt").write_bytes(data)
    with pytest.raises(ValueError, match=message):
        read_replies(tmp_path / "r.txt")
