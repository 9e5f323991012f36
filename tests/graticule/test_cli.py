import json
import sys

import pytest
from PIL import Image

import graticule


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_list(run):
    assert [task["id"] for task in json.loads(run("list", "--json").stdout)] == graticule.task_ids()
    assert "main_mm" in run("list", "*caliper*").stdout


def test_render_writes_what_the_api_makes(run, tmp_path):
    pins = ["--set", "main_mm=23", "--set", "correct_option_letter=b"]
    record = json.loads(
        run(
            "render", "length_readout", "--seed", 7, "--scale", 2, *pins, "-o", "a/b.png", "--json"
        ).stdout
    )
    item = graticule.generate(
        record["task"], 7, scale=2, params={"correct_option_letter": "B", "main_mm": 23}
    )
    assert record == item.record()
    assert (tmp_path / "a/b.png").read_bytes() == item.png()


def test_the_overlay_marks_the_annotation_and_the_witnesses(run, tmp_path):
    record = json.loads(
        run("render", "length_readout", "--overlay", "-o", "a.png", "--json").stdout
    )
    x0, y0, x1, _ = record["annotation_gt"]["value"]
    x, y = graticule.replay(record).trace()["render_map"]["witness_points_px"]["vernier_zero_tick"]
    with Image.open(tmp_path / "a.png") as image:
        assert image.getpixel((int((x0 + x1) / 2), int(y0))) == (255, 31, 75)
        assert image.getpixel((int(x) + 2, int(y))) == (255, 122, 0)


def test_the_overlay_draws_a_set_of_two_points_as_two_dots(run, tmp_path):
    words = "render truth_table__missing_cells --set missing=2 --overlay -o a.png --json"
    one, two = json.loads(run(*words.split()).stdout)["annotation_gt"]["value"]
    with Image.open(tmp_path / "a.png") as image:
        beside = [image.getpixel((int(x) + 4, int(y))) for x, y in (one, two)]
    assert beside == [(255, 31, 75)] * 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("render calliper -o a.png", "unknown task 'calliper'"),
        ("render task_ -o a.png", "could mean"),
        ("render length_readout -o a.gif", "cannot write '.gif'"),
        ("render length_readout --scale 0.1 -o a.png", "smallest that works is 0."),
        ("render length_readout --scale 500 -o a.png", "limit"),
        ("render length_readout --set main_mm -o a.png", "KEY=VALUE"),
        ("render length_readout --seed x -o a.png", "--seed"),
        ("generate -n 0 -o out", "-n"),
        ("generate --set mainmm=3 -o out", "did you mean main_mm"),
        ("generate length_readout --set main_mm=3 --set target_readout_mm=4.0 -o out", "conflicts"),
        ("generate length_readout --scale 0.1 -o out", "smallest that works"),
        ("generate --scale 500 -o out", "limit"),
        ("generate length_readout --max-pixels 50000 -o out", "max_pixels 50000 is too small"),
        ("generate --look foto -o out", "look must be one of"),
        ("generate --splits train=9,tset=1 -o out", "did you mean test?"),
        ("generate -n 2 --splits train=9,test=1 -o out", "too few to give the test split"),
        ("generate --hold-out fonts -o out", "two splits or more"),
        ("generate length_readout=-1 -o out", "not negative"),
        ("verify nowhere", "does not exist"),
        ("export nowhere --to trl -o out", "does not exist"),
        ("frobnicate", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(run, tmp_path, command, message):
    result = run(*command.split(), status=2)
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert not result.stdout and not list(tmp_path.iterdir())


def test_nothing_is_overwritten_by_surprise(run, tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    run("generate", "expression_from_rows", "-n", 3, "-o", "out")
    (tmp_path / "out/notes.txt").write_text("mine too")
    before = contents(tmp_path)
    assert "--overwrite" in run("render", "expression_from_rows", "-o", "mine.png", status=2).stderr
    assert "--overwrite" in run("generate", "-n", 2, "-o", "out", status=2).stderr
    assert "not empty" in run("generate", "-o", ".", "--overwrite", status=2).stderr
    assert "is a file" in run("generate", "-o", "mine.png", status=2).stderr
    run("generate", "length_readout", "-o", "out", "--overwrite", "--scale", 0.1, status=2)
    assert contents(tmp_path) == before
    run("generate", "expression_from_rows", "-n", 2, "-o", "out", "--overwrite")
    assert len(list((tmp_path / "out/train").glob("*.png"))) == 2
    assert (tmp_path / "out/notes.txt").read_text() == "mine too"


def test_users_may_have_modules_called_tasks_and_fonts(run, tmp_path):
    python = [sys.executable]
    script = "from importlib.util import find_spec; print(*map(find_spec, ['tasks', 'fonts']))"
    assert run("-c", script, program=python).stdout.split() == ["None", "None"]
    for name in ("tasks", "fonts"):
        (tmp_path / f"{name}.py").write_text("MINE = 1")
    script = "import graticule, tasks, fonts; graticule.generate(graticule.task_ids()[0], 0).png()"
    assert run("-c", f"{script}; print(tasks.MINE + fonts.MINE)", program=python).stdout == "2\n"


def test_help_loads_no_drawing_stack(run):
    loaded = run("-X", "importtime", "-m", "graticule", "--help", program=[sys.executable]).stderr
    names = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "click" in names and not names & {"cairo", "numpy", "scenes", "scenegraph"}


def test_the_wheel_works_outside_the_checkout(run, wheel):
    assert not {"tasks", "fonts"} & {file.name for file in wheel.iterdir()}
    script = """
import graticule, sys
for task in graticule.task_ids():
    assert (item := graticule.generate(task, 0)).record()["prompt"] and item.png()
names = "graticule_fonts", "graticule_catalogue", "scenes", "scenegraph"
print(*(sys.modules[name].__file__ for name in names))
"""
    files = run(
        "-c", script, program=[sys.executable], env={"PYTHONPATH": str(wheel)}
    ).stdout.split()
    assert len(files) == 4 and all(str(wheel) in file for file in files)


def test_list_filters_by_domain_skill_and_answer_type(run):
    def listed(*words):
        return [task["id"] for task in json.loads(run("list", *words, "--json").stdout)]

    ranking = listed("--domain", "charts", "--skill", "ranking", "--answer-type", "string")
    assert "task_charts__bar_chart__rank" in ranking
    assert not {"task_charts__line_chart__widest_gap", "task_math__spinner__likeliest"} & {*ranking}
    assert listed("*dice*", "--skill", "filtering") == ["task_math__dice__count_with_property"]
    assert "they have charts" in run("list", "--domain", "chart", status=2).stderr
