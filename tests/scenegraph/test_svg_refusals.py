"""An SVG file is not trusted: what is unsupported, outside its folder or too large is refused."""

import base64
import gzip
import io
import os
import random

import PIL.Image
import pytest

from scenegraph import SvgError, load_svg
from tests.scenegraph import fuzz_svg

BOX = '<rect width="9" height="9" {}/>'.format


def svg(content, before="", size=100):
    root = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}">'
    return f"{before}{root}{content}</svg>".encode()


def filtered(primitives):
    return f'<filter id="f">{primitives}</filter>' + BOX('filter="url(#f)"')


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("<script>1</script>", "script"),
        (BOX('onload="1"'), "onload"),
        ('<g><animate attributeName="x"/></g>', "animate"),
        ("<style>rect{animation:spin 1s}</style>" + BOX(""), "animation"),
        ("\n\n<foreignObject/>", "line 3, <foreignObject>"),
        ("<flowRoot><flowPara>a</flowPara></flowRoot>", "flowRoot"),
        (filtered("<feTurbulence/>"), "feTurbulence"),
        (filtered('<feColorMatrix type="saturate"/>'), "saturate"),
        (filtered('<feComposite operator="arithmetic"/>'), "arithmetic"),
        (BOX('style="filter:sepia(1)"'), "sepia"),
        (BOX('style="mix-blend-mode:plus-lighter"'), "plus-lighter"),
        (BOX('style="transform:rotateX(9deg)"'), "rotatex"),
        (BOX('style="stroke-width:calc(1px + 2px)"'), "calc"),
        (BOX('fill="oklch(0.5 0.1 20)"'), "oklch"),
        ('<path d="M0 0L90 5L0 9" stroke="red" stroke-linejoin="miter-clip"/>', "miter-clip"),
        ('<g writing-mode="tb"><text>a</text></g>', "writing-mode"),
        ('<text style="font:small-caps 9px a">a</text>', "small-caps"),
        ('<text style="inline-size:9px">a b</text>', "inline-size"),
        ("<text>\U000f0000</text>", r"U\+F0000"),
        ("<style>@media (min-width:9px){a{fill:red}}</style>", "min-width"),
        ('<use href="sprites.svg#a"/>', "another file"),
        ('<image href="data:,nonsense"/>', "not SVG or one of PNG"),
        ("<g>", "not well-formed"),
    ],
)
def test_what_is_unsupported_is_refused_by_name(content, name):
    with pytest.raises(SvgError, match=name):
        load_svg(svg(content))


@pytest.mark.parametrize(
    "content",
    [
        '<filter id="unused"><feTurbulence/></filter>',
        '<foreignObject display="none"/>',
        '<g writing-mode="tb" cursor="move" style="transition:fill 1s"/>',
        "<style>.absent{animation:a 1s} @keyframes a{to{fill:red}} ]{fill:red}</style>",
        '<nonsense><rect width="99" height="99"/></nonsense><x:script xmlns:x="urn:x"/>',
    ],
)
def test_what_changes_nothing_is_not_refused(content):
    assert load_svg(svg(content + BOX(""))).image().getbbox() == (0, 0, 9, 9)


def test_one_wide_blur_does_not_make_every_other_layer_large():
    cards = BOX('style="filter:drop-shadow(1px 1px)"') * 300
    scene = load_svg(svg(BOX('style="filter:blur(400px)"') + cards, size=1200))
    assert scene.image().getpixel((4, 4)) == (0, 0, 0, 255)


@pytest.fixture
def folder(tmp_path):
    inside = tmp_path / "drawing"
    (inside / "my art").mkdir(parents=True)
    for file in (tmp_path / "private.png", inside / "my art" / "a.png"):
        PIL.Image.new("RGB", (4, 4), "red").save(file)
    (inside / "link.png").symlink_to(tmp_path / "private.png")
    (inside / "up").symlink_to(tmp_path)
    (inside / "a.css").write_text("rect{fill:blue}")
    os.mkfifo(inside / "pipe")
    return inside


def load_in(folder, content, before=""):
    (folder / "a.svg").write_bytes(svg(content, before))
    return load_svg(folder / "a.svg")


def test_files_in_its_own_folder_are_read(folder):
    content = '<style>@import "a.css";</style><image href="my%20art/a.png"/>' + BOX('y="9"')
    image = load_in(folder, content).image()
    assert [image.getpixel((1, y)) for y in (1, 11)] == [(255, 0, 0, 255), (0, 0, 255, 255)]


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("../private.png", "outside"),
        ("%2e%2e/private.png", "outside"),
        ("{parent}/private.png", "outside"),
        ("file://{parent}/private.png", "outside"),
        ("link.png", "outside"),
        ("up/private.png", "outside"),
        ("https://drawing.invalid/a.png", "network"),
        ("//drawing.invalid/a.png", "network"),
        ("missing.png", "not a file"),
        ("pipe", "not a file"),
    ],
)
def test_nothing_else_is_opened(folder, link, why):
    link = link.format(parent=folder.parent)
    for content, before in (
        (f'<image href="{link}"/>', ""),
        (f"<style>@import url({link});</style>", ""),
        ("", f'<?xml-stylesheet href="{link}"?>'),
    ):
        with pytest.raises(SvgError, match=why):
            load_in(folder, content, before)


def test_external_entities_and_files_that_hold_themselves_are_refused(folder):
    with pytest.raises(SvgError, match="external entity"):
        load_in(folder, "<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "a.css">]>')
    with pytest.raises(SvgError, match="too deep"):
        load_in(folder, '<image href="a.svg"/>')


def tower(opening, step, closing, last, levels=12, width=8):
    """Definitions that each refer several times to the one before."""
    floors = (
        opening.format(i) + step.format(i - 1) * width + closing for i in range(1, levels + 1)
    )
    first = opening.format(0) + BOX('fill="#fff"') + closing
    return svg(f"<defs>{first}{''.join(floors)}</defs>{last.format(levels)}")


def large_png():
    file = io.BytesIO()
    PIL.Image.new("1", (9000, 9000)).save(file, "PNG")
    return svg(
        f'<image href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
    )


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
USE, MARKED = '<use href="#a{}"/>', '<path d="M0 0 1 1 2 0 3 1" marker-mid="url(#a{})"/>'
TILED, MASKED = BOX('fill="url(#a{})"'), BOX('mask="url(#a{})"')
BOMBS = {
    "entities": lambda: svg("<text>&e9;</text>", f'<!DOCTYPE svg [<!ENTITY e0 "">{LAUGHS}]>'),
    "one entity": lambda: svg("&a;" * 9999, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 9999}">]>'),
    "use": lambda: tower('<g id="a{}">', USE, "</g>", USE),
    "a chain of use": lambda: tower('<g id="a{}">', USE, "</g>", USE, levels=999, width=1),
    "circles of use": lambda: svg(
        "".join(
            f'<g id="a{i}" fill="#00{i}">{"".join(map(USE.format, range(9)))}</g>' for i in range(9)
        )
    ),
    "markers": lambda: tower('<marker id="a{}">', MARKED, "</marker>", MARKED),
    "patterns": lambda: tower(
        '<pattern id="a{}" width="1" height="1">', TILED, "</pattern>", TILED
    ),
    "masks": lambda: tower('<mask id="a{}">', MASKED, "</mask>", MASKED),
    "shadows": lambda: svg('<g filter="drop-shadow(1px 1px)">' * 40 + BOX("") + "</g>" * 40),
    "nesting": lambda: svg("<g>" * 9999 + "</g>" * 9999),
    "nested CSS": lambda: svg("<style>" + "a{fill:" + "(" * 9999 + "}</style>"),
    "selectors": lambda: svg(
        f"<style>a {'g ' * 20}{{fill:red}}</style>" + "<g>" * 60 + "</g>" * 60
    ),
    "variables": lambda: svg(BOX('style="--a:var(--a) var(--a) var(--a);fill:var(--a)"')),
    "long attributes": lambda: svg(
        f'<defs><g id="a" class="{"a" * 999_999}"/></defs>' + '<use href="#a"/>' * 99
    ),
    "gzip": lambda: gzip.compress(b" " * (1 << 20)) * 99,
    "image": large_png,
    "page": lambda: svg("", size=99_999),
    "dashes": lambda: svg('<path d="M0 0H99" stroke="red" stroke-dasharray="1e-6"/>'),
    "a vast clip": lambda: svg(BOX('style="clip-path:circle(1e15px)"')),
    "a vast pen": lambda: svg('<circle r="9" stroke="red" stroke-width="1e8"/>'),
    "tiles": lambda: svg(
        f'<pattern id="p" width="400" height="400">{BOX("")}</pattern>'
        + "".join(BOX(f'x="{x}" fill="url(#p)"') for x in range(99))
    ),
    "layers": lambda: svg('<rect width="9e3" height="9e3" opacity=".5"/>' * 99, size=9000),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_that_asks_for_too_much_is_refused(name):
    with pytest.raises(SvgError, match="limit"):
        load_svg(BOMBS[name]())


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: f'\r\n<?xml version="1.0" encoding="windows-1252"?>{text}'.encode("cp1252"),
        lambda text: f'<?xml version="1.0" encoding="Shift_JIS"?>{text}'.encode("shift_jis"),
        lambda text: text.replace(' xmlns="http://www.w3.org/2000/svg"', "").encode(),
    ],
)
def test_encodings_and_compression_change_nothing(encode):
    scene = load_svg(encode(svg('<text id="t">20° ± 1</text>').decode()))
    assert scene["t"].node.text == "20° ± 1"


def test_damaged_files_raise_nothing_else():
    for seed in range(80):
        fuzz_svg.attempt(fuzz_svg.damaged(random.Random(seed)))
