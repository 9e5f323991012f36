import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from scenegraph import Group, Scene, Stroke, Text, add_font, overbar, sub, sup
from tests.pixels import alpha, ink_box


def ink(text):
    return Scene(text.named("t"), (9, 9))["t"].bbox


@pytest.fixture
def crossed_font(tmp_path):
    """A font whose "A" is two bars that overlap, in an em of 100."""
    pen = TTGlyphPen(None)
    for x0, y0, x1, y1 in ((0, 30, 70, 40), (30, 0, 40, 70)):
        pen.moveTo((x0, y0))
        for corner in ((x0, y1), (x1, y1), (x1, y0)):
            pen.lineTo(corner)
        pen.closePath()
    builder = FontBuilder(100)
    builder.setupGlyphOrder([".notdef", "A"])
    builder.setupCharacterMap({ord("A"): "A", ord("H"): "A"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "A": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (80, 0), "A": (80, 0)})
    builder.setupHorizontalHeader(ascent=80, descent=-20)
    builder.setupNameTable({"familyName": "Crossed", "styleName": "Regular"})
    builder.save(tmp_path / "crossed.ttf")
    return tmp_path / "crossed.ttf"


def test_overlapping_contours_leave_no_hole(crossed_font):
    cross = Text("A", 100, font=add_font(crossed_font)).translate(0, 80)
    assert alpha(cross, (90, 90)).sum() == 1300
    assert Scene(cross.named("t"), (90, 90))["t"].shape().area == pytest.approx(1300)
    assert cross.layout_box == pytest.approx((0, 0, 80, 100))


def test_an_added_font_may_be_woff_and_falls_back(crossed_font, tmp_path):
    with TTFont(crossed_font) as font:
        font.flavor = "woff"
        font.save(tmp_path / "crossed.woff")
    name = add_font(tmp_path / "crossed.woff", family="Web")
    assert ink(Text("A", 100, font=name)) == pytest.approx((0, -70, 70, 0))
    assert ink(Text("AZ", 100, font=name)).x1 > 120


def test_bad_fonts_are_named(crossed_font, tmp_path):
    (tmp_path / "notes.ttf").write_text("not a font")
    with pytest.raises(ValueError, match=r"notes\.ttf is not a font"):
        add_font(tmp_path / "notes.ttf")
    with pytest.raises(ValueError, match="bundled"):
        add_font(crossed_font, family="Inter")
    with pytest.raises(ValueError, match="use Inter,"):
        Text("a", font="Intre")


@pytest.mark.parametrize(("char", "code"), [("漢", "6F22"), ("\x07", "0007"), ("\ud800", "D800")])
def test_a_missing_character_is_named(char, code):
    with pytest.raises(ValueError, match=f"U\\+{code}"):
        Text(f"ab{char}")


def test_pairs_are_kerned():
    a, v, av = (Text(text, 100).layout_box.width for text in ("A", "V", "AV"))
    assert av < a + v - 3


def test_alignment():
    assert Text("Word", align="right").layout_box.x1 == pytest.approx(0)
    assert Text("Word", align="center").layout_box.center[0] == pytest.approx(0)
    assert Text("Word", valign="top").layout_box.y0 == pytest.approx(0)
    assert Text("a\nb", valign="bottom").layout_box.y1 == pytest.approx(0)
    assert ink(Text("H", 50)).y1 == pytest.approx(0, abs=0.01)
    assert ink(Text("H\nH", 50, valign="middle")).center[1] == pytest.approx(0, abs=0.01)


def test_wrapping_breaks_between_words():
    width = Text("six well-").layout_box.width + 1
    wrapped = Text("one two six well-made unbreakableword", width=width).translate(0, 20)
    by_hand = Text("one two\nsix well-\nmade\nunbreakableword").translate(0, 20)
    assert np.array_equal(alpha(wrapped, (200, 140)), alpha(by_hand, (200, 140)))


def test_shrinking_to_fit():
    text = Text("several words to fit", 40)
    assert text.shrunk_to_fit(1000).size == 40
    assert 99.5 < text.shrunk_to_fit(100).layout_box.width <= 100
    wrapped = text.shrunk_to_fit(100, 60, wrap=True)
    assert wrapped.size > text.shrunk_to_fit(100).size
    assert wrapped.layout_box.width <= 100 and wrapped.layout_box.height <= 60
    with pytest.raises(ValueError, match="does not fit"):
        text.shrunk_to_fit(20, min_size=10)


def test_scripts_are_smaller_and_shifted():
    plain, low, high = (ink(Text(part, 100)) for part in ("H", sub("H"), sup("H")))
    assert low.height == pytest.approx(high.height) and low.height < 0.75 * plain.height
    assert low.y1 > 10 and high.y0 < plain.y0 - 5


def bars(content):
    """How many separate pieces of ink lie wholly above the capitals."""
    text = Text(content, 60)
    shape = Scene(text.named("t"), (9, 9))["t"].shape()
    assert text.layout_box.y0 <= shape.bounds[1] + 1e-6
    return sum(part.bounds[3] < -text.cap_height for part in shape.geoms)


def test_overbars_stay_apart_and_nest():
    assert bars(overbar("AB")) == 1
    assert bars([overbar("A"), overbar("B")]) == 2
    assert bars(overbar(overbar("A"), " + ", overbar("B"))) == 3
    assert Text([overbar("A"), "B"]).text == "A\u0305B"


def test_outlined_text_grows_by_half_the_pen():
    plain = Text("Og", 60).translate(20, 70)
    outlined = Text("Og", 60, stroke=Stroke(width=6, join="round")).translate(20, 70)
    assert ink(outlined) == pytest.approx(ink(plain).grown(3), abs=0.02)
    assert ink_box(alpha(outlined, (140, 100), 4), 4) == pytest.approx(ink(outlined), abs=0.3)


@pytest.mark.parametrize("scale", [1, 2.7])
def test_a_text_that_recurs_is_painted_like_one_that_does_not(scale):
    text = Text("f1", 18, font="STIX", italic=True, fill="#0009")
    copies = [text.translate(10 + 24.25 * i, 20 + 0.3 * (i // 5)) for i in range(10)]
    one_by_one = sum(alpha(copy, (260, 30), scale) for copy in copies)
    assert abs(alpha(Group(*copies), (260, 30), scale) - one_by_one).max() < 0.05
