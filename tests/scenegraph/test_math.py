"""Formulas: how they are set, how their parts are found, and what is refused."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

import graticule_fonts
from scenegraph import Camera, Group, LinearGradient, Math, Scene, Shot, Text, font_families
from scenegraph.text import math_symbols
from tests.pixels import alpha, ink_box

SIZE = (400, 300)


def parts(source, **options):
    """Looks up a part of a formula that is set at size 100, by its address within the formula."""
    scene = Scene(Math(source, 100, **options).named("f"), SIZE)
    return lambda address="": scene[f"f/{address}".rstrip("/")]


def read(placement):
    return [node.printed for _, node in placement.leaves() if isinstance(node, Text)]


def test_a_fraction_is_centred_on_its_bar_which_is_level_with_a_minus_sign():
    part = parts(r"-\frac{3\sqrt{2}}{4}")
    top, bar, bottom = (part(f"fraction[0]/{name}") for name in ("numerator", "bar", "denominator"))
    assert top.bbox.y1 + 5 < bar.bbox.y0 and bar.bbox.y1 + 5 < bottom.bbox.y0
    assert bar.bbox.x0 < top.bbox.x0 and top.bbox.x1 < bar.bbox.x1
    assert bottom.bbox.center[0] == pytest.approx(bar.bbox.center[0], abs=2)
    assert bar.bbox.center[1] == pytest.approx(part("symbol[0]").bbox.center[1], abs=1)
    assert [read(top), read(bottom), read(part("**/radicand"))] == [["3", "√", "2"], ["4"], ["2"]]


@pytest.mark.parametrize("body", ["2", r"\frac{a}{b}", r"\begin{matrix}1\\2\\3\\4\\5\end{matrix}"])
def test_a_root_sign_joins_its_bar_and_clears_its_radicand_and_index(body):
    part = parts(rf"\sqrt[12]{{{body}}}")
    sign, bar, inside, index = (part(f"root[0]/{n}") for n in ("sign", "bar", "radicand", "index"))
    assert sign.shape().intersects(bar.shape()) and sign.bbox.y0 == pytest.approx(bar.bbox.y0)
    assert bar.bbox.y1 + 5 < inside.bbox.y0 and inside.bbox.y1 < sign.bbox.y1 + 1
    assert bar.bbox.x1 > inside.bbox.x1
    assert sign.shape().distance(index.shape()) > 4 < sign.shape().distance(inside.shape())


def test_scripts_are_smaller_and_stack():
    part = parts("1_1^{1^1}")
    base, low = part("scripts[0]/base").bbox, part("scripts[0]/subscript").bbox
    high = part("scripts[0]/superscript/scripts[0]/base").bbox
    higher = part("scripts[0]/superscript/scripts[0]/superscript").bbox
    assert (
        higher.height < high.height == pytest.approx(low.height) and low.height < 0.8 * base.height
    )
    assert higher.y0 < high.y0 < base.y0 and high.y1 + 10 < low.y0 and low.y1 > base.y1 + 10
    assert read(parts("x^23")("scripts[0]/superscript")) == ["2"]


def test_limits_go_above_a_displayed_sum_and_beside_an_integral_or_an_inline_sum():
    def beside(source, **options):
        part = parts(source, **options)
        return part("**/superscript").bbox.x0 > part("**/base").bbox.x1

    assert not beside(r"\sum_0^n") and not beside(r"\int\limits_0^n")
    assert beside(r"\int_0^n") and beside(r"\sum_0^n", inline=True)


@pytest.mark.parametrize("pair", ["()", "[]", (r"\{", r"\}"), "||"])
@pytest.mark.parametrize("rows", [1, 2, 9])
def test_brackets_stretch_in_one_piece(pair, rows):
    column = r"\\".join("8" * rows)
    part = parts(rf"\left{pair[0]}\begin{{matrix}}{column}\end{{matrix}}\right{pair[1]}")
    body = part("brackets[0]/body").bbox
    for name in ("open", "close"):
        bracket = part(f"brackets[0]/{name}")
        assert bracket.shape().geom_type == "Polygon"
        assert bracket.bbox.y0 < body.y0 and body.y1 < bracket.bbox.y1 < body.y1 + 70


def test_a_matrix_has_cells_in_rows_and_columns():
    part = parts(r"\begin{bmatrix} 1 & 100 \\ -20 & 1 \\ \end{bmatrix}")
    cells = [[part(f"**/cell[{r},{c}]") for c in (0, 1)] for r in (0, 1)]
    assert [["".join(read(cell)) for cell in row] for row in cells] == [["1", "100"], ["−20", "1"]]
    (a, b), (c, d) = ([cell.layout_box for cell in row] for row in cells)
    assert (a.center[0], b.center[0]) == pytest.approx((c.center[0], d.center[0]))
    assert a.y1 == pytest.approx(b.y1, abs=2) and a.y1 < c.y0 and c.x1 < b.x0
    equations = parts(r"\begin{aligned} 2x+3 &= 11 \\ x &= 4 \end{aligned}")
    first, second = (equations(f"**/cell[{r},1]/symbol[0]").bbox for r in (0, 1))
    assert first.x0 == pytest.approx(second.x0)


@pytest.mark.parametrize("command", [*math_symbols.ACCENTS, *math_symbols.WIDE_ACCENTS])
def test_an_accent_stands_clear_of_its_base(command):
    wide = command in math_symbols.WIDE_ACCENTS
    part = parts(f"\\{command}{{{'ABC' if wide else 'A'}}}")
    mark, base = part("accent[0]/mark").bbox, part("accent[0]/base").bbox
    assert 3 < max(base.y0 - mark.y1, mark.y0 - base.y1) < 20
    assert base.x0 < mark.center[0] < base.x1 and (mark.width > 0.75 * base.width) == wide


def test_spacing_follows_the_roles_of_symbols():
    def extra(*symbols):
        widths = [Math(source, 18).layout_box.width for source in (" ".join(symbols), *symbols)]
        return round(widths[0] - sum(widths[1:]), 6)

    # In eighteenths of an em, as TeX has them.
    assert [extra("1", sign, "2") for sign in ("+", "=", ",", "/")] == [8, 10, 3, 0]
    assert [extra("-", "2"), extra("(", "-", "2", ")"), extra("1", "=", "-", "2")] == [0, 0, 10]
    assert [extra(r"\sin", "x"), extra(r"\sin", "(", "x", ")")] == [3, 0]


def test_symbols_read_as_they_are_written():
    source = r"\angle A = 12.5^\circ - \sin\theta \not= f'' \text{ if 5\% of}\,\mathrm{kg}\mathbb R"
    expected = "∠|A|=|12.5|°|−|sin|θ|≠|f|′′| if 5% of|kg|R"
    assert "|".join(read(parts(source)())) == expected
    assert Math("α ≤ 2×β") == Math(r"\alpha \le 2 \times \beta")
    assert len({Math(source).children[0].path for source in ("x", r"\mathrm x", r"\mathbf x")}) == 3


def test_a_symbol_is_read_from_its_glyph():
    for leaf in Math("x^7").children:
        wrong = replace(leaf._setting, parts=("3",))
        vars(wrong)["laid_out"] = leaf._setting.laid_out
        misprint = leaf._with(_setting=wrong)
        assert (misprint.text, misprint.printed) == ("3", leaf.text)


def test_the_font_has_every_symbol_and_is_no_fallback_for_text():
    with TTFont(graticule_fonts.MATH_FONT) as font:
        mapped = {*map(chr, font.getBestCmap())}
    assert {*math_symbols.ROLES, *math_symbols.DELIMITERS} - mapped == set()
    assert "OPEN FONT LICENSE" in (graticule_fonts.MATH_FONT.parent / "LICENSE").read_text("utf-8")
    assert not any("Math" in family for family in font_families())


def test_alignment_and_the_baseline():
    source = r"H\frac{1}{2}"
    assert parts(source)("symbol[0]").bbox.y1 == pytest.approx(0, abs=0.01)
    assert parts(source, valign="middle")("symbol[0]").bbox.center[1] == pytest.approx(0, abs=0.01)
    assert Math(source, align="center").layout_box.center[0] == pytest.approx(0)
    assert Math(source, align="right", valign="bottom").layout_box[2:] == pytest.approx((0, 0))
    part = parts(source, valign="top")
    assert part().layout_box[:2] == pytest.approx((0, 0))
    assert part().anchor("baseline") == pytest.approx((0, part("symbol[0]").bbox.y1), abs=0.01)


def test_formulas_share_a_scene_with_or_without_names():
    half = Math(r"\frac12", 30).translate(20, 50)
    moved = half.translate(50)
    scene = Scene(Group(half, moved, half.named("a"), moved.named("b")), SIZE)
    one, two = scene.select("**/numerator")
    assert two.bbox.x0 - one.bbox.x0 == pytest.approx(50)
    assert np.array_equal(alpha(half, SIZE), alpha(half.named("a"), SIZE))
    assert pickle.loads(pickle.dumps(half)).named("a") == half.named("a")


def test_one_gradient_spans_the_formula_and_a_part_may_have_its_own_colour():
    fade = LinearGradient((0, 0), (200, 0), ["#f00", "#00f"])
    formula = Math(r"\blacksquare\qquad\blacksquare\textcolor{#0f0}\blacksquare", 50, fill=fade)
    scene = Scene(formula.translate(0, 60).named("f"), SIZE)
    for place in scene.select("f/*"):
        x, y = map(int, place.bbox.center)
        color = (0, 255, 0) if "2" in place.address else (255 * (1 - x / 200), 0, 255 * x / 200)
        assert scene.image().getpixel((x, y))[:3] == pytest.approx(color, abs=3)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"1 + \fracc12", r"unknown command \\fracc \(is it \\frac\?\), at character 4"),
        (r"\frac{1}{2", "unbalanced brace: { has no }, at character 8"),
        ("x}", "unbalanced brace: } has no {"),
        (r"\left(x}", "unbalanced brace: } has no {"),
        (r"\text{a", "unbalanced brace"),
        (r"\frac{1}", r"\\frac lacks an argument"),
        ("x^2^3", r"a second \^"),
        (r"\left(x", r"\\left has no \\right"),
        (r"x\right)", r"\\right has no \\left"),
        (r"\left x\right)", "needs a bracket"),
        ("a & b", "inside an environment"),
        (r"\begin{table}\end{table}", "unknown environment 'table'"),
        (r"\begin{matrix}\end{cases}", r"closed by \\end{cases}"),
        ("\frac12", r"backslash of \\frac"),
        ("2\times3", r"backslash of \\times"),
        ("$x$", r"needs no \$"),
        ("漢", r"U\+6F22"),
        pytest.param("x" * 10_001, "limit of 10,000", id="long"),
        (r"\overbrace{\hspace{999em}}", "999 ems, over the limit of 100"),
        pytest.param("{" * 5000, "limit of 40 deep", id="deep"),
        pytest.param(r"\sqrt" * 1000, "limit of 40 deep", id="deep commands"),
        pytest.param(r"\color{red}" * 900, "limit of 40 deep", id="deep colours"),
    ],
)
def test_mistakes_are_named(source, message):
    with pytest.raises(ValueError, match=message):
        Math(source)


TOKENS = r"""x 1 + ( ] [ { } {} ^ _ ' & \\ \! \frac \sqrt \left( \right. \middle| \hat \widehat \sum
\limits \not \text \overline \boxed \cancel \phantom \underbrace \overset \big \mathbf \hline
\begin{cases} \end{cases} \scriptstyle \hspace{-9em}""".split()  # noqa: SIM905


@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=6), min_size=10, max_size=10))
def test_any_string_of_tokens_is_set_or_refused_with_its_place(strings):
    for tokens in strings:
        try:
            parts(" ".join(tokens))().box()
        except ValueError as error:
            assert "of the formula" in str(error)


FORMS = r"""\frac{A}{B} \sqrt[A]{B} {A}^{B} {A}_{B} A+B \left(A\right)B \overline{A}\vec{B}
\int_{A}^{B} \begin{pmatrix}A\\B\end{pmatrix}""".split()  # noqa: SIM905
formulas = st.recursive(
    st.sampled_from(["x", "f", "27", r"\beta ", r"\text{gy}"]),
    lambda inner: st.builds(
        lambda form, a, b: form.replace("A", a).replace("B", b),
        st.sampled_from(FORMS),
        inner,
        inner,
    ),
    max_leaves=4,
)


@given(formulas, st.floats(0, 360))
def test_the_box_of_a_formula_is_that_of_its_pixels(source, degrees):
    formula = Math(source, 24, align="center").named("f")
    assert formula.layout_box.grown(4, 0.01).covers(Scene(formula, SIZE)["f"].bbox)
    root = formula.rotate(degrees).translate(200, 150)
    drawn = ink_box(alpha(root, SIZE, 2) > 0.02, 2)
    assert Scene(root, SIZE)["f"].bbox == pytest.approx(drawn, abs=0.7)


@given(formulas, st.sampled_from([0.01, 3, 700]))
def test_every_part_grows_with_the_size(source, factor):
    small, large = (Scene(Math(source, s).named("f"), SIZE) for s in (20, 20 * factor))
    for one, two in zip(small.select("f/**"), large.select("f/**"), strict=True):
        assert [side / factor for side in two.bbox] == pytest.approx(one.bbox, abs=1e-6)


@given(formulas, st.integers(-35, 35))
def test_under_a_camera_the_box_is_still_that_of_the_pixels(source, yaw):
    scene = Scene(Math(source, 24, align="center").translate(200, 150).named("f"), SIZE)
    shot = Shot(scene, Camera.framing(scene.canvas, roll=10, pitch=20, yaw=yaw))
    drawn = ink_box(np.asarray(shot.image(2).convert("L")) < 250, 2)
    assert shot["f"].bbox == pytest.approx(drawn, abs=0.8)
