import pickle

import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from hypothesis import example, given
from hypothesis import strategies as st

from scenegraph import (
    Camera,
    Group,
    Path,
    Scene,
    Shot,
    Stroke,
    Text,
    add_font,
    font_families,
    overbar,
    polar,
    sub,
    sup,
    text_along,
)
from scenegraph.text import typeface
from tests.pixels import alpha, ink_box


def ink(text):
    return Scene(text.named("t"), (9, 9))["t"].bbox


@pytest.fixture(autouse=True)
def forget_added_fonts():
    before = font_families()
    yield
    for family in set(font_families()) - set(before):
        del typeface._families[family]


def built(family, bars, *, style="Regular", weight=400, advance=100):
    """A font in an em of 100. `bars` gives the boxes that draw each character."""
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for char, boxes in bars.items():
        pen = TTGlyphPen(None)
        for x0, y0, x1, y1 in boxes:
            pen.moveTo((x0, y0))
            for corner in ((x0, y1), (x1, y1), (x1, y0)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[f"u{ord(char):04X}"] = pen.glyph()
    builder = FontBuilder(100)
    builder.setupGlyphOrder([*glyphs])
    builder.setupCharacterMap({ord(char): f"u{ord(char):04X}" for char in bars})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (advance, 0)))
    builder.setupHorizontalHeader(ascent=80, descent=-20)
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupOS2(usWeightClass=weight)
    return builder


def stems(chars, width=50):
    return {char: [(0, 0, width, 70)] for char in chars}


@pytest.fixture
def add(tmp_path):
    def add(font, **options):
        font.save(tmp_path / "font")
        return add_font(tmp_path / "font", **options)

    return add


@pytest.fixture
def crossed_font(tmp_path):
    """A font whose "A" is two bars that overlap."""
    cross = [(0, 30, 70, 40), (30, 0, 40, 70)]
    built("Crossed", {"A": cross, "H": cross}, advance=80).save(tmp_path / "crossed.ttf")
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


def glyphs(text):
    """Its outlines, line by line from left to right."""
    return [path for path, _ in sorted(text._pieces, key=lambda p: (round(p[1].f / 20), p[1].e))]


def spelled(chars, **options):
    """The outlines of characters that are each set alone."""
    return [path for char in chars for path in glyphs(Text(char, direction="ltr", **options))]


@pytest.mark.parametrize("font", ["Inter", "DejaVu Sans"])
@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("אב גד", "דגבא"),
        ("אב 120", "120בא"),
        ("١٢٠", "١٢٠"),
        ("א 1.5% ב", "ב1.5%א"),
        ("ab אב גד cd", "abדגבאcd"),
        ("אב ab cd!", "!abcdבא"),
        ("א (ב) ג", "ג(ב)א"),
        ("א ab (cd) ב", "בab(cd)א"),
        ("a \u2067b א!\u2069 c", "a!אbc"),
        ("a\u202ebcd\u202ce", "adcbe"),
        ("אב\nab ג", "באabג"),
    ],
)
def test_mixed_directions(written, seen, font):
    text = Text(written, font=font)
    assert glyphs(text) == spelled(seen, font=font)
    assert text.printed == written


def test_direction_holds_across_spans_and_wrapped_lines():
    assert glyphs(Text(["א", sub("12"), "ב", sup("ג")])) == spelled("גב12א")
    # The second line starts with a Latin word, but its paragraph still runs from the right.
    assert glyphs(Text("אבגד ab cd הו", width=65)) == spelled("abדגבאוהcd")
    assert glyphs(Text("ab אב", direction="rtl")) == spelled("באab")


def test_arabic_letters_join_beside_latin_and_across_spans():
    joined = spelled("\ufec2\ufed0\ufebf")  # the final, medial and initial forms of its letters
    assert glyphs(Text("ضغط")) == glyphs(Text("kPa ضغط"))[3:] == joined
    assert [path for path, _ in Text(["ض", overbar("غ"), "ط"])._pieces][2::-1] == joined


def test_each_script_is_shaped_by_its_own_rules(add):
    """The vowel sign of "कि" is written after its consonant and drawn before it."""
    font = built("Indic", stems("kg ", 10) | stems("क", 60) | stems("ि", 20))
    addOpenTypeFeaturesFromString(font.font, "languagesystem dev2 dflt;")
    for family in (add(font), "Inter"):
        widths = [100 * path.bounds().width for path in glyphs(Text("kgकि", font=family))]
        assert widths[2:] == pytest.approx([20, 60])


def test_a_mark_comes_from_the_same_font_as_its_letter():
    assert glyphs(Text("q\u0307", font="DSEG7")) == glyphs(Text("q\u0307", font="DejaVu Sans"))


def test_added_fonts_are_the_last_fallback(add):
    before = Text("∮ の", font="B612").path
    with pytest.raises(ValueError, match="add_font"):
        Text("温度")
    add(built("Han", stems("温度∮の")))
    add(built("Han", stems("温度", 80), style="Bold", weight=700))
    assert ink(Text("温度", 100)) == pytest.approx((0, -70, 150, 0))
    assert ink(Text("温", 100, bold=True)).width == pytest.approx(80)
    assert Text("∮ の", font="B612").path == before
    assert len(set(glyphs(Text("温の度")))) == 1  # one font for all of a script, if one has it all


@pytest.mark.parametrize(
    "lines",
    [
        ["温度温度温"] * 3,
        ["温度温度", "温。度温度"],
        ["温度温度", "「温度」温"],
        ["温度温", "度」。温度"],
        ["温度温度", "ちょっとー"],
        ["温度温度", "kilo度"],
    ],
)
def test_chinese_and_japanese_break_between_characters(add, lines):
    add(built("Han", stems("温度。「」ちょっとー")))
    assert Text("".join(lines), 20, width=100).path == Text("\n".join(lines), 20).path


def test_a_variable_font_is_used_at_weights_400_and_700(add):
    font = built("Varied", stems("H", 10), style="Thin", weight=100)
    font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    wider = [
        (0, 0),
        (0, 0),
        (80, 0),
        (80, 0),
        *[(0, 0)] * 4,
    ]  # so its stem is a tenth of its weight
    font.setupGvar({"u0048": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    name = add(font)
    regular, bold = (Text("H", 100, font=name, bold=bold) for bold in (False, True))
    assert (ink(regular).width, ink(bold).width) == pytest.approx((40, 70), abs=0.1)
    assert pickle.loads(pickle.dumps(bold._setting.face)).font.get_var_coords_design() == [700]


def test_every_face_of_a_collection_can_be_used(add):
    members = [
        ("Set", "Bold", 700),
        ("Set", "Regular", 400),
        ("Set", "Light", 300),
        ("Other", "Regular", 500),
    ]
    collection = TTCollection()
    collection.fonts = [
        built(family, stems("H", weight // 10), style=style, weight=weight).font
        for family, style, weight in members
    ]
    assert add(collection) == "Set"
    asked = [("Set", True), ("Set", False), ("Set Light", False), ("Other", False)]
    widths = [ink(Text("H", 100, font=font, bold=bold)).width for font, bold in asked]
    assert widths == pytest.approx([70, 40, 30, 50])


def test_text_along_a_straight_path_is_plain_text():
    content, line = ["AV", sub("2"), " אב ", overbar("ok")], Path.line((10, 50), (210, 50))
    for options, expected in [
        ({}, Text(content).translate(10, 50)),
        ({"start": 190, "gap": 5}, Text(content).translate(200, 45)),
        (
            {"align": "center", "valign": "top"},
            Text(content, align="center", valign="top").translate(110, 50),
        ),
        ({"side": "right"}, Text(content).rotate(180).translate(210, 50)),
    ]:
        along = text_along(content, line, **options)
        assert abs(alpha(along, (280, 90)) - alpha(expected, (280, 90))).max() < 0.05
        assert along.layout_box == pytest.approx(expected.layout_box)
        assert along.text == expected.text


@pytest.mark.parametrize(("side", "radius", "way"), [("left", 110, 1), ("right", 90, -1)])
def test_letters_round_a_circle_stand_on_it_and_keep_their_spacing(add, side, radius, way):
    font = add(built("Blocks", stems("H", 100)))
    text = text_along("HHH", Path.circle(100), 20, font=font, side=side, gap=10, start=0)
    for i, (_, at) in enumerate(text._pieces):
        degrees = way * np.degrees((20 * i + 10) / radius)
        assert at((0.5, 0)) == pytest.approx(polar(radius, degrees), abs=0.01)
        assert at((0.5, -1)) == pytest.approx(polar(radius + way * 20, degrees), abs=0.01)


def test_text_that_cannot_follow_a_path_is_refused():
    for content, path, message in [
        ("much too long", Path.circle(5), "overlap itself"),
        ("two\nlines", Path.circle(50), "one line"),
        ("a", Path(), "no length"),
    ]:
        with pytest.raises(ValueError, match=message):
            text_along(content, path)


@given(
    st.lists(
        st.tuples(st.integers(80, 160), st.integers(80, 160)), min_size=4, max_size=4, unique=True
    ),
    st.sampled_from(["left", "right"]),
    st.integers(-35, 35),
)
@example([(88, 108), (80, 126), (134, 127), (98, 124)], "left", 7)  # a bar over a hairpin bend
def test_text_along_any_curve_has_the_box_of_its_pixels(points, side, yaw):
    text = text_along(
        ["Og", overbar("H")], Path.bezier(*points), 24, align="center", side=side, gap=3
    )
    scene = Scene(text.named("t"), (240, 240))
    for seen in (
        scene,
        scene.scaled(0.7),
        Shot(scene, Camera.framing(scene.canvas, pitch=20, yaw=yaw)),
    ):
        drawn = ink_box(np.asarray(seen.image(2).convert("L")) < 250, 2)
        assert seen["t"].bbox == pytest.approx(drawn, abs=0.8)
