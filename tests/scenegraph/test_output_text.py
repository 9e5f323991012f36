"""Text in PDF and SVG can be searched and copied, and changes no pixel."""

import re
import subprocess
import sys
import unicodedata
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path as File

import numpy as np
import pypdfium2
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st

import graticule_fonts
from scenegraph import (
    Camera,
    Group,
    Math,
    Path,
    Scene,
    Shape,
    Shot,
    Text,
    column,
    overbar,
    row,
    sub,
    sup,
    text_along,
)
from tests.pixels import alpha, difference, ink_box

SIZE = (400, 400)


def leaning(scene, **options):
    return Shot(scene, Camera.framing(scene.canvas, roll=8, pitch=25, yaw=-35), **options)


def characters(pdf):
    """What pdfium copies, and the box of each character with y down."""
    with pypdfium2.PdfDocument(pdf) as document:
        page, height = document[0].get_textpage(), document[0].get_height()
        boxes = map(page.get_charbox, range(page.count_chars()))
        return page.get_text_range(), [(a, height - d, c, height - b) for a, b, c, d in boxes]


def in_pdf(scene, **options):
    return characters(scene.pdf(**options))[0].replace("\r\n", " ")


def in_svg(scene, **options):
    texts = ET.fromstring(scene.svg(**options)).findall(".//{*}text")
    return " ".join("".join(text.itertext()).strip(" ") for text in texts)


@pytest.mark.parametrize(
    ("node", "words"),
    [
        *(
            (Text(words, 20), words)
            for words in (
                "Hello, wide world: 1111 balloons",
                "Привет κόσμε, 5\xa0µm",
                "שלום (עולם) טוב",
                "מחיר 120 שקל",
                "The word שלום is here",
                "ضغط لا عالي",
                ") Tj \\ <a> &amp; ]]>",
            )
        ),
        (Text("an office, fluff", 20, font="DejaVu Sans"), "an office, fluff"),
        (Text(["H", sub("2"), "O is x", sup("2")], 20).rotate(180), "H2O is x2"),
        (Text([sup("14"), "C ", overbar("A")], 20), "14C A\u0305"),
        (Text("Lines wrap between words\nand here", 20, width=90), None),
        (Text("Turned text 12", 20).rotate(-90), "Turned text 12"),
        (Text("In a mirror", 20).scale(-1, 1), "In a mirror"),
        (text_along("PRESSURE in kilopascals", Path.arc(80, 180, 180), 20), None),
    ],
)
def test_text_is_copied_as_it_was_written(node, words):
    flat = Scene(node.translate(120, 200), (500, 400))
    for scene in (flat, leaning(flat)):
        assert in_pdf(scene) == in_svg(scene) == (words or node.text.replace("\n", " "))


def test_a_ligature_leaves_the_other_letters_in_their_places():
    text = Text("office fluff x", 40, font="DejaVu Sans").translate(20, 100)
    assert len(text._pieces) < len("officefluffx")
    _, boxes = characters(Scene(text, SIZE).pdf())
    for words, place in (("offic", 4), ("office", 5), ("office fluff x", 13)):
        end = 20 + Text(words, 40, font="DejaVu Sans").layout_box.x1
        assert boxes[place][2] == pytest.approx(end, abs=1)


@settings(max_examples=15, deadline=None)
@given(st.floats(0, 360), st.floats(0.5, 2), st.booleans(), st.sampled_from(["ab cd", "אב גד"]))
def test_each_character_lies_on_its_ink(angle, stretch, camera, words):
    """A letter is found in the pixels as the ink that is gone when a space takes its place."""

    def scene(last):
        node = Text([words, " ", sup(last)], 30, align="left" if words < "z" else "right")
        flat = Scene(node.scale(stretch, 1).rotate(angle).translate(200, 200), SIZE)
        return leaning(flat) if camera else flat

    mark = "o" if words < "z" else "ם"
    x0, y0, x1, y1 = ink_box(difference(scene(mark).image(), scene(" ").image()) > 128)
    text, boxes = characters(scene(mark).pdf(2))
    left, top, right, bottom = np.divide(boxes[text.index(mark)], 2)
    assert left - 1 <= x0 and top - 1 <= y0 and x1 <= right + 1 and y1 <= bottom + 1
    assert max(right - left, bottom - top) < 45


@settings(max_examples=60, deadline=None)
@given(
    st.text("fil1 .\n\t\xa0\xad\u200d\u0301\u05b8אבلاع(", max_size=12),
    st.sampled_from([None, 30]),
    st.sampled_from([1e-12, 1, 1e3]),
)
def test_any_text_can_be_written_and_nothing_is_made_up(words, width, scale):
    text = Text([words, sub(words[:2])], 20, font="DejaVu Sans", width=width)
    scene = Scene(text.scale(scale).translate(100, 30), SIZE)
    written, svg, pdf = (
        Counter(char for char in unicodedata.normalize("NFD", found) if char.isalnum())
        for found in (text.text, in_svg(scene), in_pdf(scene))
    )
    assert pdf <= svg <= written and (svg == written or scale != 1)


def test_texts_that_follow_each_other_read_as_one():
    words = row([Text("One "), Text("red", fill="#f00"), Text("dish")], gap=0)
    letters = row([Text(char) for char in "WIDE"], gap=3)
    labels = row([Text("10"), Text("20")], gap=3)
    scene = Scene.around(column([words, letters, labels], gap=9), margin=5)
    texts = ET.fromstring(scene.svg()).findall(".//{*}text")
    assert ["".join(text.itertext()) for text in texts] == ["One reddish", "WIDE", "10 20"]
    assert in_pdf(scene) == "One reddish WIDE 10 20"


def test_a_formula_is_selectable_with_its_stretched_brackets():
    scene = Scene(Math(r"\left(\frac{31}{4}\right)+7", 30).translate(50, 100), SIZE)
    for copied in (in_pdf(scene), in_svg(scene)):
        assert sorted(copied.replace(" ", "")) == sorted("(314)+7")


@pytest.mark.parametrize("view", [lambda scene: scene, leaning, lambda s: leaning(s, quality=90)])
def test_what_cannot_be_seen_cannot_be_selected(view):
    def line(words, y, **options):
        return Text(words, 20, font="JetBrains Mono", **options).translate(20, y)  # 12 px a letter

    root = Group(
        line("covered", 30),
        Shape(Path.rect(0, 0, 400, 40), fill="#000"),
        line("pay1234now", 70),
        Shape(Path.rect(56, 50, 48, 25), fill="#000"),
        line("veiled", 110),
        Shape(Path.rect(0, 90, 400, 25), fill="#0008"),
        line("clipped", 150).clipped(Path.rect(0, 0, 9, 9)),
        line("half gone", 190).clipped(Path.rect(0, 183, 70, 30)),
        line("faded", 230).faded(0),
        line("unpainted", 270, fill=None),
        line("masked", 310).masked(Shape(Path.rect(0, 0, 400, 400), fill="#000")),
        line("twice", 390),
        line("twice", 390, fill="#f00"),
        line("away", 350).translate(-300),
    )
    scene = view(Scene(root, SIZE))
    assert in_pdf(scene) == in_svg(scene) == "pay now veiled half twice"


def test_one_covered_letter_of_many_is_left_out():
    text = Text("mmmm " * 300 + "\n.", 8, width=380, valign="bottom").translate(10, 390)
    assert "." in in_svg(Scene(text, SIZE))
    assert "." not in in_svg(
        Scene(Group(text, Shape(Path.rect(0, 383, 30, 17), fill="#fff")), SIZE)
    )


def test_a_region_holds_its_own_text_in_its_own_place():
    words = [Text(word, 20).translate(x, 50) for word, x in (("one", 0), ("two", 90), ("far", 200))]
    scene, region = Scene(Group(*words), (150, 100)), (80, 20, 280, 70)
    assert in_svg(scene) == "one two"
    assert in_svg(scene, region=region) == "two far"
    text, boxes = characters(scene.pdf(width="400pt", region=region))
    x0, y0, _, y1 = ink_box(alpha(words[1], (150, 100)))
    assert text == "two far"
    assert boxes[0][0] == pytest.approx(2 * (x0 - 80), abs=3)
    assert boxes[0][1] < 2 * (y0 - 20) < 2 * (y1 - 21) < boxes[0][3]


def test_selectable_text_paints_nothing_and_needs_no_font():
    scene = Scene(Text("Hello, שלום", 40, fill="#06c").rotate(20).translate(30, 60), SIZE, None)
    font = graticule_fonts.catalogue()[0]
    fonts = {"font_files": [str(font.files["regular"])], "sans_serif_family": font.name}
    pages, pictures = [], []
    for selectable in (True, False):
        with pypdfium2.PdfDocument(scene.pdf(selectable=selectable)) as document:
            pages.append(document[0].render(scale=2).to_pil().tobytes())
        svg = scene.svg(selectable=selectable)
        pictures.append(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, **fonts))
    assert pages[0] == pages[1] and pictures[0] == pictures[1]
    assert in_pdf(scene, selectable=False) == in_svg(scene, selectable=False) == ""
    assert set(re.findall(rb"/BaseFont /(\w+)", scene.pdf())) == {b"Inkless"}


def test_another_process_writes_the_same_bytes_and_starts_without_the_pdf_libraries():
    code = (
        "import sys; from scenegraph import Scene, Text; "
        "scene = Scene.around(Text('The same bytes')); svg = scene.svg().encode(); "
        "assert 'pypdf' not in sys.modules; sys.stdout.buffer.write(svg + scene.pdf())"
    )
    root = File(__file__).parents[2]
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, cwd=root)
    scene = Scene.around(Text("The same bytes"))
    assert there.stdout == scene.svg().encode() + scene.pdf()
