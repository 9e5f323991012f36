"""Draws one dial, as a PNG, with Graticule, matplotlib and skia-python.

    ./run python -m pip install matplotlib skia-python
    ./run python benchmarks/peers.py [FOLDER]

Each builds the figure afresh, with the needle elsewhere, and encodes it with its own defaults. The
font file is the same. With a folder, the last three pictures are saved there, to be compared.
"""

import io
import sys
import time
from pathlib import Path as File

import skia
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle, Polygon

import graticule_fonts
from scenegraph import Group, Path, Scene, Shape, Stroke, Text, polar

COUNT, WIDTH, HEIGHT, SIZE = 100, 1120, 672, 28
FAMILY = next(family for family in graticule_fonts.catalogue() if family.name == "DejaVu Sans")
FONT = str(FAMILY.files["regular"])
TYPEFACE = skia.Typeface.MakeFromFile(FONT)


def at(radius, value, turn=0):
    x, y = polar(radius, 135 + 2.7 * value + turn)
    return x + WIDTH / 2, y + HEIGHT / 2


def dial(value):
    """Its ticks, its numerals with the middle of each one's baseline, and its needle."""
    ticks = [(at(290, i), at(274 if i % 5 else 260, i)) for i in range(101)]
    numerals = [(str(i), (at(222, i)[0], at(222, i)[1] + 10)) for i in range(0, 101, 10)]
    return ticks, numerals, [at(270, value), at(40, value, 165), at(40, value, 195)]


def with_graticule(ticks, numerals, needle):
    pen = Stroke("#000", 2)
    root = Group(
        Shape(Path.circle(310, at(0, 0)), fill="#eee", stroke=pen),
        *(Shape(Path.line(*ends), stroke=pen) for ends in ticks),
        *(Text(n, SIZE, font=FAMILY.name, align="center").translate(*p) for n, p in numerals),
        Shape(Path.polygon(needle), fill="#c00"),
    )
    return Scene(root, (WIDTH, HEIGHT)).png()


def with_matplotlib(ticks, numerals, needle):
    figure, file = Figure((WIDTH / 72, HEIGHT / 72), dpi=72), io.BytesIO()
    figure.add_artist(Circle(at(0, 0), 310, fc="#eee", ec="k", lw=2))
    figure.add_artist(LineCollection(ticks, colors="k", linewidths=2, snap=False))
    font = FontProperties(fname=FONT, size=SIZE)
    for text, (x, y) in numerals:
        figure.text(x, y, text, fontproperties=font, ha="center")
    figure.add_artist(Polygon(needle, fc="#c00", zorder=9))
    downwards = figure.dpi_scale_trans.frozen().clear().scale(1, -1).translate(0, HEIGHT)
    for artist in (*figure.artists, *figure.texts):
        artist.set_transform(downwards)
    figure.savefig(file, format="png")
    return file.getvalue()


def with_skia(ticks, numerals, needle):
    def paint(color, **more):
        return skia.Paint(Color=0xFF000000 + color, AntiAlias=True, **more)

    surface, font = skia.Surface(WIDTH, HEIGHT), skia.Font(TYPEFACE, SIZE)
    canvas, pen = surface.getCanvas(), paint(0, Style=skia.Paint.kStroke_Style, StrokeWidth=2)
    canvas.clear(skia.ColorWHITE)
    canvas.drawCircle(*at(0, 0), 310, paint(0xEEEEEE))
    canvas.drawCircle(*at(0, 0), 310, pen)
    for start, end in ticks:
        canvas.drawLine(*start, *end, pen)
    for text, (x, y) in numerals:
        canvas.drawString(text, x - font.measureText(text) / 2, y, font, paint(0))
    outline = skia.Path()
    outline.addPoly([skia.Point(*point) for point in needle], True)
    canvas.drawPath(outline, paint(0xCC0000))
    return bytes(surface.makeImageSnapshot().encodeToData())


if __name__ == "__main__":
    totals = dict.fromkeys((with_graticule, with_matplotlib, with_skia), 0.0)
    pictures = {}
    for value in range(-5, COUNT):
        for draw in totals:
            parts, start = dial(value), time.process_time()
            pictures[draw] = draw(*parts)
            totals[draw] += (time.process_time() - start) * (value >= 0)
    for draw, total in totals.items():
        name, ratio = draw.__name__.removeprefix("with_"), total / totals[with_graticule]
        print(f"{name}: {total / COUNT * 1000:.1f} ms ({ratio:.1f}), {len(pictures[draw]):,} bytes")
        for folder in sys.argv[1:]:
            File(folder, f"{name}.png").write_bytes(pictures[draw])
