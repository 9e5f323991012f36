"""A loaded SVG file looks as a second renderer draws it."""

import base64
import io
import pathlib

import numpy as np
import PIL.Image
import pytest
import resvg_py

import graticule_fonts
from scenegraph import load_svg

FOLDER = pathlib.Path(__file__).with_name("svg")
LINES = (FOLDER / "topics.txt").read_text(encoding="utf-8").splitlines()[1:]
TOPICS = dict(line.split(": ", 1) for line in LINES)
DEFS = TOPICS.pop("DEFS")
INTER = next(family for family in graticule_fonts.catalogue() if family.name == "Inter")


def with_pixels(markup):
    file = io.BytesIO()
    colors = [[(200, 0, 0), (220, 120, 0)], [(160, 0, 90), (120, 90, 90)]]
    PIL.Image.fromarray(np.array(colors, np.uint8)).save(file, "PNG")
    return markup.replace(
        '"PNG"', f'"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"'
    )


def page(content):
    root = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" font-family="Inter">'
    return with_pixels(f"{root}<defs>{DEFS}</defs>{content}</svg>")


def on_white(image):
    paper = PIL.Image.new("RGBA", image.size, "white")
    return np.asarray(PIL.Image.alpha_composite(paper, image.convert("RGBA")), int)


def ours(markup, width=200):
    return on_white(load_svg(markup.encode()).image(width=width))


def theirs(markup, width=200):
    fonts = [str(file) for file in INTER.files.values()]
    png = resvg_py.svg_to_bytes(
        svg_string=markup,
        width=width,
        dpi=96,
        languages=["en"],
        skip_system_fonts=True,
        font_files=fonts,
    )
    return on_white(PIL.Image.open(io.BytesIO(bytes(png))))


def differing(one, two):
    return (abs(one - two).max(axis=2) > 64).mean()


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_is_drawn_as_resvg_draws_it(topic):
    expected = theirs(page(TOPICS[topic]))
    assert expected.min() < 200
    # resvg measures a curve more roughly, so its letters lie a little to one side.
    allowed = 0.012 if topic.startswith("text on a path") else 0.004
    assert differing(ours(page(TOPICS[topic])), expected) < allowed


@pytest.mark.parametrize("editor", ["figma", "illustrator", "inkscape"])
def test_files_in_an_editors_manner_are_drawn_as_resvg_draws_them(editor):
    markup = with_pixels((FOLDER / f"{editor}.svg").read_text())
    got, expected = ours(markup, 400), theirs(markup, 400)
    assert differing(got, expected) < 0.002
    assert abs(got - expected).mean() < 0.6


# What resvg lacks or reads otherwise, beside plain SVG that the specification makes equal to it.
EQUALS = {
    "variables": (
        '<g style="--ink:#c00;--pen:var(--ink)"><use href="#r" style="fill:var(--pen);'
        'stroke:var(--missing, blue);stroke-width:9"/></g>',
        '<use href="#r" fill="#c00" stroke="blue" stroke-width="9"/>',
    ),
    "an invalid declaration": (
        '<use href="#r" fill="#c00" style="fill:nonsense;opacity:1mm"/>',
        '<use href="#r" fill="#c00"/>',
    ),
    "a wide-gamut colour after its fallback": (
        '<use href="#r" style="fill:#c00;fill:color(display-p3 .7 0 0)"/>',
        '<use href="#r" fill="#c00"/>',
    ),
    "markers on a circle": (
        '<circle cx="50" cy="50" r="30" fill="none" marker-mid="url(#m)"/>',
        '<path d="M55 75v10l-10-5zM15 55h10l-5-10zM45 15v10l10-5z" fill="#06c"/>',
    ),
    "media": (
        "<style>@media screen{use{fill:#c00}} @media (prefers-color-scheme: dark){use{fill:#fff}}"
        'use:hover{fill:#fff}</style><use href="#r"/>',
        '<use href="#r" fill="#c00"/>',
    ),
    "geometry in CSS": (
        '<circle r="5" style="r:30px;cx:50%;cy:50px"/>',
        '<circle cx="50" cy="50" r="30"/>',
    ),
    "a transform about its own box": (
        '<rect width="40" height="20" x="10" y="30" style="transform:translateX(50%) '
        'rotate(.25turn);transform-box:fill-box;transform-origin:center"/>',
        '<rect x="40" y="20" width="20" height="40"/>',
    ),
    "a stroke that does not scale": (
        '<path d="M2 10H8V40" transform="scale(10 2)" fill="none" stroke="#000" stroke-width="6" '
        'vector-effect="non-scaling-stroke"/>',
        '<path d="M20 20H80V80" fill="none" stroke="#000" stroke-width="6"/>',
    ),
    "a path's stated length": (
        '<path d="M10 50H90" pathLength="4" stroke="#000" stroke-width="9" stroke-dasharray="1"/>',
        '<path d="M10 50h20m20 0h20" stroke="#000" stroke-width="9"/>',
    ),
    "a circle as a clip": (
        '<use href="#r" style="clip-path:circle(closest-side)"/>',
        '<circle cx="50" cy="50" r="30"/>',
    ),
    "an inset as a clip": (
        '<use href="#r" style="clip-path:inset(10px 50% 0 round 8px)"/><use href="#r" '
        'style="clip-path:polygon(0 0, 100% 0, 0 100%) fill-box"/>',
        '<path d="M20 20H80L20 80z"/>',
    ),
    "an arc has two vertices": (
        '<path d="M20 50A30 30 0 0 1 80 50V80" fill="none" marker-mid="url(#m)"/>',
        '<path d="M75 45h10l-5 10z" fill="#06c"/>',
    ),
    "the font shorthand": (
        "<text y='50' style=\"font: italic 400 30px/1.2 'No Such', Inter\">Hi</text>",
        '<text y="50" font-size="30" font-style="italic">Hi</text>',
    ),
    "capitals": (
        '<text y="50" font-size="30" style="text-transform:capitalize">a <tspan>b</tspan>c</text>',
        '<text y="50" font-size="30">A Bc</text>',
    ),
    "spread letters": (
        '<text x="10" y="50" font-size="30" textLength="80">HH</text>',
        '<g font-size="30"><text x="10" y="50">H</text>'
        '<text x="90" y="50" text-anchor="end">H</text></g>',
    ),
    "a fallback for HTML": (
        '<switch><foreignObject width="9" height="9"/><use href="#r"/></switch>',
        '<use href="#r"/>',
    ),
}


@pytest.mark.parametrize("topic", EQUALS)
def test_newer_features_equal_their_plain_forms(topic):
    new, plain = map(page, EQUALS[topic])
    assert differing(ours(new), theirs(plain)) < 0.004
