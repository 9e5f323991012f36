import base64
import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

import graticule
from tests.graticule.evaluation.published import (
    GAUGE,
    colour_of,
    embedded,
    mathvista,
    measurebench,
    mmmu,
    picture,
    pictures,
    write,
)
from tests.graticule.evaluation.server import Server, images_of, parts, text_of

RED, BLUE = (255, 0, 0), (0, 0, 255)
OPEN = {"id": 1, "image": "gauge-1.jpg", "question": "How much?"}


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pictures("Images", "gauge-1.jpg")


def records(rows, name="test.jsonl", **options):
    return [e.record for e in graticule.load(write(name, rows), images="Images", **options)]


def check(record, right, wrong):
    said = [*right, *wrong]
    assert [reply for reply in said if graticule.score(reply, record)["reward"]] == right


@pytest.mark.parametrize("name", ["t.jsonl", "t.json", "t.csv", "t.parquet"])
def test_a_row_is_an_example_like_any_other(name):
    [example] = graticule.load(write(name, [GAUGE]), images="Images")
    record = example.record
    assert (record["instance_id"], record["options"]) == ("7", {"A": "12", "B": "14"})
    assert record["prompt"].startswith("What does it read?\nA. 12\nB. 14\n")
    assert example.image().size == (40, 30) == tuple(record["image_size"])
    assert example.encoded().startswith(b"\xff\xd8") and example.split == "test"
    check(
        record, ["B", "B.14", "It reads 14.", '{"answer": "B"}'], ["A", "12", "B.12", "A or B", ""]
    )
    assert graticule.score('{"answer": "B"}', graticule.ground_truth(record))["format"] == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"options": ["12", "14"], "answer": "14"},
        {"options": [12, 14], "answer": 14.0},
        {"options": "['12', '14']", "answer": "(b)"},
        {"options": "['12' '14']", "answer": "B. 14"},
        {"options": "(A) 12 (B) 14", "answer": "Option B"},
        {"options": "12|14", "answer": "B"},
        {"options": ["B: 14", "A: 12"], "answer": ["B"]},
        {"choices": {"a": "12", "b": "14", "c": None}, "label": "b"},
        {"A": 12, "B": 14, "C": "", "D": None, "Correct answer": "B"},
        {"Option A": 12, "Option B": 14, "answer": "B", "ground_truth": "B"},
    ],
)
def test_options_and_answers_as_people_write_them(fields):
    [record] = records([OPEN | fields])
    assert record["options"] == {"A": "12", "B": "14"}
    assert record["answer_gt"] == {"type": "option_letter", "value": "B"}


def test_how_answers_name_options_is_told_from_the_whole_file_or_asked():
    def truths(*pairs, **options):
        rows = [OPEN | {"id": i, "options": o, "answer": a} for i, (o, a) in enumerate(pairs)]
        return [record["answer_gt"]["value"] for record in records(rows, **options)]

    swapped, pets = (["B", "A"], "A"), ["cat", "dog"]
    assert truths(swapped, (pets, "dog")) == ["B", "B"]
    assert truths(swapped, (pets, "B")) == ["A", "B"]
    assert truths(swapped, answer_is="text") == ["B"]
    assert truths((pets, 0), (["1", "0"], 1)) == ["A", "B"]
    assert truths((pets, 1), answer_is="index1") == ["A"]
    assert truths((["A. thaliana", "E. coli"], "B")) == ["B"]
    both = ["(a) and (b)", "(b) and (c)"]
    assert truths((both, both[1])) == ["B"]
    assert truths((pets, "A, B"), (pets, "B"), answer_is="all-of") == [["A", "B"], ["B"]]
    for pair, flag in (
        (swapped, "--answer-is letter"),
        ((pets, 1), "--answer-is index0"),
        ((["12", "14"], 0), "not among the options"),
        ((pets, ["A", "B"]), "--answer-is any-of"),
    ):
        with pytest.raises(ValueError, match=flag):
            truths(pair)


@pytest.mark.parametrize(
    ("fields", "right", "wrong"),
    [
        ({"answer": 25}, ["25.0", "The share is 25%."], ["25.4", "250"]),
        ({"answer": "12 cm"}, ["12", "12 centimetres"], ["12 mm"]),
        ({"answer": 2.5, "tolerance": 0.1, "unit": "bar"}, ["2.6 bar"], ["2.7", "2.5 psi"]),
        ({"answer": "1/8"}, ["0.125", r"\boxed{\frac18}"], ["0.12"]),
        ({"answer": "None"}, ["none"], ["some"]),
        ({"answer": True}, ["Yes, it is.", "true"], ["No"]),
        ({"answer": "3:45"}, ["It shows 3:45 PM."], ["3:46"]),
        ({"answer": ["dial", "round face"]}, ["Dial", "Answer: round face"], ["face"]),
        ({"answers": [3, 4]}, ["3", "4"], ["3 or 4", "5"]),
        ({"answer": "[0.5, 2]"}, ['{"answer": [0.5, 2]}', "(1/2, 2)"], ["[2, 0.5]", "0.5"]),
    ],
)
def test_open_answers(fields, right, wrong):
    check(records([OPEN | fields])[0], right, wrong)


def test_no_prompt_depends_on_the_answer_or_the_solution():
    answers = [7, 7.25, "Lisbon", "C", ["x", "y"], "3:45", "[1, 2]"]
    rows = [OPEN | {"id": i, "answer": a, "solution": f"So {a}"} for i, a in enumerate(answers)]
    assert len({record["prompt"] for record in records(rows)}) == 1
    with pytest.raises(ValueError, match="both the answer and a part of the question"):
        records(rows, columns={"answer": "answer", "hint": "answer"})


@pytest.mark.parametrize("parquet", [False, True])
def test_mathvista(parquet):
    rows = [
        mathvista(1, "A", choices=["C", "A", "B"]),
        mathvista(2, "5", choices=["4", "5", "5"]),
        mathvista(3, "1.2", "float", precision=1.0, unit="m"),
        mathvista(4, "30", "integer", skills=["algebraic reasoning", "logical reasoning"]),
        mathvista(5, "[2014, 2016]", "list"),
        mathvista(6, "[0, 1]", choices=["[1, 2]", "[0, 1]"]),
    ]
    if parquet:
        rows = [row | {"decoded_image": embedded(), "query": "Hint: …"} for row in rows]
        examples = graticule.load(write("testmini-00000-of-00001-725687bf.parquet", rows))
    else:
        pictures(".", *(row["image"] for row in rows))
        examples = graticule.load(write("t.json", {r["pid"]: r for r in rows}), images="images")
    letters, twice, rounded, whole, listed, ranges = (example.record for example in examples)
    check(letters, ["(B)"], ["(A)"])
    check(twice, ["B", "C", "The answer is 5."], ["A"])
    check(rounded, ["1.2", "It is 1.24 m.", "1.16 metres"], ["1.26", "1"])
    check(whole, ["30", "30%", "30°"], ["30.6"])
    check(listed, ["[2014, 2016]", "The answer is 2014, 2016."], ["[2016, 2014]", "2014"])
    check(ranges, ["B"], ["A"])
    assert "(Unit: m)" in rounded["prompt"] and "1 decimal place." in rounded["prompt"]
    assert whole["categories"] == {
        "question_type": ["free_form"],
        "answer_type": ["integer"],
        "task": ["math word problem"],
        "context": ["bar chart"],
        "skills": ["algebraic reasoning", "logical reasoning"],
    }


def test_mmmu(cli):
    question = "Is <image 2> darker than <image 1>?"
    rows = [
        mmmu("validation_Art_Theory_1", "A", ["B", "A"], question, ["red", "blue"]),
        mmmu("validation_Art_Theory_2", "6.333"),
        mmmu("validation_Art_Theory_3", "['24/7', '3.429']"),
        mmmu("validation_Art_Theory_4", "['$MgO$', 'magnesia', '40.3']"),
        mmmu("validation_Art_Theory_5", "0.004"),
    ]
    write("MMMU/Art_Theory/validation-00000-of-00001.parquet", rows)
    write("MMMU/Art_Theory/test-00000-of-00001.parquet", [mmmu("test_Art_Theory_1", "?")])
    told = {"colours": ["red", "lime", "blue"], "explanation": "As <image 2> shows, it is B."}
    solved = mmmu("validation_Math_1", "B", ["<image 1>", "<image 3>"], "Which?", **told)
    write("MMMU/Math/validation-00000-of-00001.parquet", [solved])
    two, *open_ones, choice = graticule.load("MMMU", "validation")
    check(two.record, ["A"], ["B"])
    check(open_ones[0].record, ["6.33", "19/3"], ["6.3"])
    check(open_ones[1].record, ["3.43", "24/7"], ["3.4"])
    check(open_ones[2].record, ["MgO", "It is magnesia.", "40.30"], ["MgS"])
    check(open_ones[3].record, ["0.004"], ["0"])
    assert [colour_of(part.encoded()) for part in choice.parts] == [RED, BLUE]
    assert choice.record["options"] == {"A": "<image 1>", "B": "<image 2>"}
    assert {RED, BLUE} < {colour for _, colour in two.image().getcolors(9999)}
    assert two.image().size == tuple(two.record["image_size"])

    with Server(lambda body: "A") as server:
        asking = ("eval", "MMMU", "--model", "m", "--base-url", server.url, "-o", "run")
        assert "--split" in cli(*asking, status=2).err
        by = json.loads(cli(*asking, "--split", "validation", "--json").out)["by"]
    [body] = [r.body for r in server.requests if question in text_of(r.body)]
    assert [part.get("text", "")[:9] for part in parts(body)][:4] == [
        "<image 1>",
        "",
        "<image 2>",
        "",
    ]
    assert [*map(colour_of, images_of(body))] == [RED, BLUE]
    assert not any("shows" in text_of(request.body) for request in server.requests)
    scores = {name: part["accuracy"]["value"] for name, part in by["discipline"].items()}
    assert scores == {"Art and Design": 0.2, "Science": 0}
    assert [part["items"] for part in by["img_type"].values()] == [6, 6]


def test_measurebench():
    rows = [
        measurebench("ammeter_0", interval=[9.5, 9.7], units=["A", "Ampere"]),
        measurebench("gauge_0", "Dial", intervals=[[20, 21], [68, 70]], units=[["°C"], ["°F"]]),
        measurebench("clock_0", intervals=[["1:07", "1:09"], ["13:07", "13:09"]], units=[""]),
        measurebench("clock_1", interval=["12:59:30", "1:00:30"], units=[]),
        measurebench("ruler_0", "linear", interval=["60", "61"], units=[]),
        measurebench("meter_0", interval=[3, 4], units=["metres of head", "mH2O"]),
    ]
    found = [e.record for e in graticule.load(write("real_world-00000-of-00001.parquet", rows))]
    amps, dual, clock, top, ruler, head = found
    right = ["9.5 A", "Answer: 9.7 amps", '{"answer": 9.6, "unit": "A"}']
    check(amps, right, ["9.6", "9.6 mA", "9.8 A", "9.6 A or 12 A"])
    check(dual, ["20.5 degrees Celsius", "69 °F (20.6 °C)"], ["20.5 °F", "69 °C"])
    check(clock, ["1:08", "Answer: 13:09", "The time is 1:08 PM."], ["1:10", "68"])
    check(top, ["1:00", "12:59:45"], ["1:01", "6:00"])
    check(ruler, ["60", "60.5 mm"], ["59"])
    check(head, ["3.5 mH2O", "3.5 metres of head"], ["3.5 m"])
    assert graticule.score("9.6 V", amps).items() >= {("reading", 1), ("unit", 0)}
    assert dual["categories"] == {"image_type": ["gauge"], "design": ["dial"]}
    assert len({record["prompt"] for record in found}) == 1


def test_scalebench_is_evaluated_and_scored_by_its_own_categories(cli):
    names = ["time-clock-00001.jpg", "time-clock-00001.jpg", "angles-compass-00002.jpg"]
    pictures("Images", *names)
    rows = [GAUGE | {"id": i, "image": n, "answer": "BAB"[i]} for i, n in enumerate(names)]
    with Server(lambda body: '{"answer": "B"}') as server:
        asking = ("eval", write("test.jsonl", rows), "--images", "Images", "--model", "m")
        asking += ("--base-url", server.url, "-o", "run")
        assert "by quantity" in cli(*asking).out
        cli(*asking)
        write("test.jsonl", rows[::-1])
        assert "other items" in cli(*asking, status=2).err
    assert [len(images_of(request.body)) for request in server.requests] == [1, 1, 1]
    by = graticule.report("run")["by"]["instrument"]
    assert {name: group["accuracy"]["value"] for name, group in by.items()} == {
        "clock": 0.5,
        "compass": 1,
    }
    table = csv.DictReader(Path("run/results.csv").read_text("utf-8-sig").splitlines())
    assert [row["quantity"] for row in table] == ["time", "time", "angles"]

    write("keyed.json", {"0": "B", "1": "B", "2": "14"})
    write("nested.json", {str(i): {"response": "B", "answer": "A"} for i in range(3)})
    write("listed.json", [{"question_id": i, "output": "B"} for i in range(3)])
    for replies in ("run/replies.jsonl", "keyed.json", "nested.json", "listed.json"):
        scores = json.loads(cli("score", "test.jsonl", replies, "--json").out)
        assert scores["overall"]["accuracy"] == 2 / 3
        assert scores["categories"]["quantity"]["time"]["accuracy"] == 0.5
    assert "by instrument" in cli("score", "test.jsonl", "keyed.json", "--images", "Images").out


def test_hidden_answers_are_asked_and_scored_later(cli):
    rows = [mmmu("test_Art_1", "?", ["oil", "ink"]), mmmu("test_Art_2", "?")]
    first, _ = graticule.load(write("test.parquet", rows))
    with pytest.raises(graticule.RecordError, match="hidden"):
        graticule.score("A", first.record)
    with Server(lambda body: "The answer is ink.") as server:
        shown = cli("eval", "test.parquet", "--model", "m", "--base-url", server.url, "-o", "run")
    assert "2 unscored" in shown.out and "%" not in shown.out
    table = csv.DictReader(Path("run/results.csv").read_text("utf-8-sig").splitlines())
    assert [(row["understood"], row["answer_score"]) for row in table] == [("B", ""), ("ink", "")]
    scoring = ("score", "test.parquet", "run/replies.jsonl")
    assert "hidden" in cli(*scoring, status=2).err
    assert "hides the answers" in cli("compare", "run", "run", status=2).err
    key = {"test_Art_1": {"ground_truth": "A"}, "test_Art_2": {"ground_truth": ["ink", "dye"]}}
    scores = json.loads(cli(*scoring, "--answers", write("key.json", key), "--json").out)
    assert scores["overall"]["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("fields", "named", "role", "column"),
    [
        ({"answer": "B", "label": "A"}, "answer or label", "answer", "answer"),
        ({"answer": "B", "prompt": "Say B."}, "question or prompt", "question", "question"),
        ({"answer": "B", "photo": "other.jpg"}, "image or photo", "image", "image"),
        ({"key": "B"}, "key may", "answer", "key"),
        ({"answer": "B", "options": None, "cards": ["12", "14"]}, "cards may", "options", "cards"),
    ],
)
def test_a_column_in_doubt_is_named_with_its_flag(cli, fields, named, role, column):
    row = {k: v for k, v in (OPEN | {"options": ["12", "14"]} | fields).items() if v}
    with pytest.raises(ValueError, match=f'{named}.*--column {role}=.*columns={{"{role}"'):
        records([row])
    check(records([row], columns={role: column})[0], ["14"], ["12"])
    scoring = ("score", "test.jsonl", write("r.jsonl", [{"id": 1, "reply": "B"}]))
    assert named in cli(*scoring, status=2).err
    assert "100.0%" in cli(*scoring, "--column", f"{role}={column}").out


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": 7}, "also that of test.jsonl, line 1"),
        ({"answer": "E"}, "'E' is not among the options"),
        ({"answer": "A.14"}, "not among the options"),
        ({"answer": ""}, "the answer is missing"),
        ({"answer": "#N/A", "options": None}, "the answer is missing"),
        ({"question": " "}, "the question is missing"),
        ({"question": "See <image 2>."}, "no such picture"),
        ({"options": "12 or so"}, "must be a list"),
        ({"image": None}, "it has no picture"),
        ({"image": "gone.jpg"}, "no picture Images/gone.jpg.*--images"),
        ({"image": "notes.txt"}, "not a JPEG"),
        ({"image": "../private.jpg"}, "leads outside"),
        ({"image": "Images/../../private.jpg"}, "leads outside"),
        ({"image": "..\\private.jpg"}, "leads outside"),
        ({"image": "link.jpg"}, "leads outside"),
        ({"image": "ABSOLUTE"}, "leads outside"),
        ({"image": "https://pictures.invalid/a.jpg"}, "nothing is downloaded"),
    ],
)
def test_a_bad_row_is_named_and_left_out_only_when_told(fields, message, caplog):
    pictures(".", "private.jpg")
    Path("Images/link.jpg").symlink_to(private := Path("private.jpg").resolve())
    Path("Images/notes.txt").write_text("no picture")
    bad = GAUGE | {"id": 8} | ({"image": str(private)} if "ABSOLUTE" in fields.values() else fields)
    with pytest.raises(ValueError, match=rf"test.jsonl, line 2 \(id {bad['id']}\): .*{message}"):
        records([GAUGE, bad])
    assert len(records([GAUGE, bad], skip_bad_rows=True)) == 1 and "line 2" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.jsonl", "", "holds no rows"),
        ("t.json", json.dumps([GAUGE])[:-1], "cut short"),
        ("t.json", '{{"1": {0}, "1": {0}}}'.format(json.dumps(GAUGE)), "also that of"),
        ("t.json", '{\n"1": {},\n"2": }', "in line 3"),
        ("t.parquet", "PAR1", "damaged"),
        ("t.csv", "image,Answer,Answer\na,b,c", "two columns"),
        ("t.csv", "image,ask,answer\na,b,c", "--column question=NAME"),
        ("t.csv", "image;question;answer\ngauge-1.jpg;?;1,5\ngauge-1.jpg;?;1,250", "two ways"),
    ],
)
def test_a_bad_file(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(ValueError, match=message):
        graticule.load(name, images="Images")


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-16", "\t"), ("cp1252", ";")])
def test_a_spreadsheet_s_file_reads_like_a_clean_one(encoding, delimiter):
    row = {"Image ": "gauge-1.jpg", "QUESTION": 'In °C,\n"now"?', "A": "1,5", "B": "None"}
    file = Path(write("t.csv", [row | {"Answer": " b"}], encoding, delimiter))
    file.write_text(f"Question\n\n{file.read_text(encoding)}\n", encoding, newline="\r\n")
    [example] = graticule.load(file, images="Images")
    assert example.record["question"] == 'In °C,\n"now"?\nA. 1,5\nB. None'
    assert (example.record["instance_id"], example.record["answer_gt"]["value"]) == ("1", "B")


def test_pictures_in_base64_and_rows_in_a_wrapper():
    row = GAUGE | {"image": base64.b64encode(picture("blue", kind="GIF")).decode()}
    [example] = graticule.load(write("t.json", {"version": 2, "data": [row]}))
    assert colour_of(example.encoded()) == BLUE


def test_a_benchmark_s_options_are_refused_elsewhere(ask):
    with Server(str) as server:
        for items in ("set", "length_readout"):
            refusal = ask(server, "--images", "Images", items=[items], status=2).err
            assert "images is for a benchmark" in refusal
        assert "gone.jsonl does not exist" in ask(server, items=["gone.jsonl"], status=2).err


def test_loading_and_grading_import_no_drawing_code():
    program = (
        "import sys, graticule; [e] = graticule.load('test.jsonl', images='Images');"
        "assert graticule.score('B', e.record)['reward'] == 1;"
        "assert not {'scenegraph', 'scenes', 'cairo'} & {*sys.modules}"
    )
    write("test.jsonl", [GAUGE])
    subprocess.run([sys.executable, "-c", program], check=True)
