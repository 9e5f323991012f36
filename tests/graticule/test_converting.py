"""`graticule render` on an SVG file, and the options that it shares with tasks."""

import json
import os
import shlex

import pypdfium2
import pytest
from PIL import Image
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from scenegraph import Box, Camera, Group, Path, Scene, Shot, Text, load_svg, sub, text_along

DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" width="2in" height="1in" viewBox="0 0 192 96">
  <g id="house"><rect id="door" x="20" y="30" width="40" height="50" fill="#f00"/></g>
  <text id="label" x="90" y="50" font-size="16">Front door</text>
</svg>"""


@pytest.fixture(autouse=True)
def drawing(tmp_path):
    (tmp_path / "in.svg").write_text(DRAWING)


def picture(file):
    with Image.open(file) as image:
        image.load()
    return image


def test_a_drawing_becomes_a_picture_and_its_boxes(run, tmp_path):
    words = "render in.svg -o new/a.png --scale 3 --region 10,20,110,90 --boxes new/a.json"
    assert run(*words.split()).stdout == ""
    image, boxes = (
        picture(tmp_path / "new/a.png"),
        json.loads((tmp_path / "new/a.json").read_text()),
    )
    door = next(node for node in boxes["nodes"] if node["address"] == "house/door")
    assert list(image.size) == boxes["size"] == [300, 210]
    assert door["boxes"]["ink"] == list(image.getchannel("R").getbbox()) == [30, 30, 150, 180]
    assert image.getpixel((0, 0))[3] == 0
    assert sorted(file.name for file in (tmp_path / "new").iterdir()) == ["a.json", "a.png"]


def test_size_background_and_overlay(run, tmp_path):
    words = "render in.svg -o a.png --width 4in --dpi 96 --background #0f0 --overlay --boxes a.json"
    run(*words.split())
    image = picture(tmp_path / "a.png")
    assert (image.size, round(image.info["dpi"][0])) == ((384, 192), 96)
    assert [image.getpixel((x, 100)) for x in (5, 50)] == [(0, 255, 0), (255, 0, 0)]
    assert image.getpixel((39, 100))[2] > 180
    addresses = [node["address"] for node in json.loads((tmp_path / "a.json").read_text())["nodes"]]
    assert addresses == ["house", "house/door", "label"]


def test_a_pdf_keeps_the_drawing_s_size_and_text(run, tmp_path):
    run("render", "in.svg", "-o", "a.pdf")
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        assert document[0].get_size() == (144, 72)
        assert document[0].get_textpage().get_text_range() == "Front door"


def test_our_svg_reads_back_with_the_same_boxes(run, tmp_path):
    run("render", "in.svg", "-o", "a.svg")
    assert "<text" in (tmp_path / "a.svg").read_text()
    one, two = (load_svg(tmp_path / name) for name in ("in.svg", "a.svg"))
    assert list(one) == list(two)
    assert two.placements[0].box("path") == pytest.approx(one.placements[0].box("path"))


def test_a_task_takes_a_size_a_region_and_boxes(run, tmp_path):
    whole = run("render", "expression_from_rows", "-o", "a.png", "--boxes", "a.json", "--json")
    words = "render expression_from_rows -o b.png --scale 2 --dpi 300 --region 100,200,400,300"
    assert "for the whole picture" in run(*words.split(), "--boxes", "b.json").stderr
    one, two = (json.loads((tmp_path / name).read_text()) for name in ("a.json", "b.json"))
    assert one["size"] == json.loads(whole.stdout)["image_size"]
    assert two["size"] == list(picture(tmp_path / "b.png").size) == [600, 200]
    x, y, *_ = one["nodes"][0]["boxes"]["ink"]
    assert two["nodes"][0]["boxes"]["ink"][:2] == pytest.approx([2 * x - 200, 2 * y - 400], abs=0.1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("in.svg -o a.png --seed 0", "--seed is for tasks"),
        ("in.svg -o a.png --set a=1", "--set is for tasks"),
        ("in.svg -o a.png --explain", "--explain is for tasks"),
        ("length_readout -o a.png --background red", "--background is for SVG files"),
        ("none.svg -o a.png", "no file none.svg"),
        ("broken.svg -o a.png", "broken.svg"),
        ("old.png -o a.png", "a task or an .svg file"),
        ("in.svg -o a.tiff --boxes a.json", "cannot write '.tiff'"),
        ("in.svg -o old.png", "--overwrite"),
        ("in.svg -o a.png --boxes old.json", "old.json exists"),
        ("in.svg -o a.png --boxes a.png", ".json file"),
        ("in.svg -o a.png --boxes old.png/a.json", "cannot write old.png/a.json"),
        ("in.svg -o ./in.svg --overwrite", "is the input"),
        ("in.svg -o linked.svg --overwrite", "is the input"),
        ("in.svg -o a.png --scale 2 --width 9", "--scale or --width"),
        ("in.svg -o a.png --width 3em", "'3em'"),
        ("in.svg -o a.pdf --dpi 0", "dpi runs"),
        ("in.svg -o a.png --scale 1e9", "limit"),
        ("in.svg -o a.png --region 1,2,3", "four numbers"),
        ("in.svg -o a.png --region '9 9 1 1'", "X1 must be above X0"),
        ("in.svg -o a.png --background reed", "reed"),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(run, tmp_path, words, message):
    for name in ("old.png", "old.json", "broken.svg"):
        (tmp_path / name).write_text("<svg")
    os.link(tmp_path / "in.svg", tmp_path / "linked.svg")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    (line,) = run("render", *shlex.split(words), status=2).stderr.splitlines()
    assert message in line
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_overwrite_replaces_both_files(run, tmp_path):
    for name in ("a.jpg", "a.json"):
        (tmp_path / name).write_text("old")
    run("render", "in.svg", "-o", "a.jpg", "--boxes", "a.json", "--overwrite")
    assert json.loads((tmp_path / "a.json").read_text())["size"] == [192, 96]
    assert picture(tmp_path / "a.jpg").size == (192, 96)


def test_a_browser_finds_the_text_where_its_ink_is(browser, tmp_path):
    texts = {
        "wraps here": Text("wraps here", 24, width=90).translate(30, 50),
        "H2O is turned": Text(["H", sub("2"), "O is turned"], 24).rotate(40).translate(260, 40),
        "מחיר 120 שקל": Text("מחיר 120 שקל", 24).translate(30, 170),
        "Round a dial": text_along("Round a dial", Path.arc(70, 200, 160, (300, 260)), 24),
    }
    flat = Scene(Group(*(text.named(words) for words, text in texts.items())), (420, 300))
    find = """getSelection().removeAllRanges();
        if (!window.find(arguments[0])) return null;
        return [...getSelection().getRangeAt(0).getClientRects()].map(box => box.toJSON());"""
    shot = Shot(flat, Camera.framing(flat.canvas, pitch=20, yaw=30))
    for number, scene in enumerate((flat, shot)):
        scene.save(file := tmp_path / f"{number}.svg")
        browser.get(file.as_uri())
        for words in texts:
            boxes = browser.execute_script(find, words)
            found = Box.union(Box(b["left"], b["top"], b["right"], b["bottom"]) for b in boxes)
            ink = scene[words].bbox
            assert found.grown(5).covers(ink) and ink.grown(16).covers(found), words
        x, y = scene["wraps here"].to_scene((20, -8))
        mouse = ActionBuilder(browser)
        mouse.pointer_action.move_to_location(round(x), round(y)).double_click()
        mouse.perform()
        assert browser.execute_script("return getSelection().toString()").strip() == "wraps"
