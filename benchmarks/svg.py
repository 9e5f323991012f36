"""Opens and draws SVG files, against CairoSVG, and at ten times the size.

    ./run python -m pip install cairosvg
    ./run python benchmarks/svg.py [FILE.svg ...]

Each figure is the least CPU time of three runs, from bytes to a PNG. No two runs share a drawing,
except for the files that are named.
"""

import gc
import random
import sys
import time
from pathlib import Path

import cairosvg

from scenegraph import load_svg

COUNT = 500
DEFS = (
    '<style>.a{fill:#69c;stroke:#234} .b{fill:#c96}</style><defs><path id="dot" d="M0 3C4 3 4-3 '
    '0-3S-4 3 0 3z"/><clipPath id="c"><rect x="20" y="20" width="760" height="560"/></clipPath>'
    '<linearGradient id="g"><stop stop-color="#c00"/><stop offset="1"/></linearGradient></defs>'
)
KINDS = {
    "rectangles": '<rect id="r{i}" x="{x}" y="{y}" width="9" height="{n}" fill="#{i:06x}"/>',
    "circles": '<circle cx="{x}" cy="{y}" r="{n}" fill="#69c" stroke="#234"/>',
    "curves": '<path class="a" d="M{x} {y}c9-{n} 20 4 22 9s-3 {n} -9 12l-8-3q-{n} 0-5-9z"/>',
    "scatter": '<g clip-path="url(#c)"><use href="#dot" x="{x}" y="{y}" style="fill:#c00"/></g>',
    "gradients": '<rect transform="translate({x} {y})" width="{n}" height="9" fill="url(#g)"/>',
    "labels": '<text x="{x}" y="{y}" font-family="DejaVu Sans" font-size="11">node {n}</text>',
}


def drawing(kind, count, seed):
    rng = random.Random(seed)
    numbers = ([round(rng.uniform(2, most), 2) for most in (800, 600, 12)] for _ in range(count))
    body = "".join(KINDS[kind].format(i=i, x=x, y=y, n=n) for i, (x, y, n) in enumerate(numbers))
    root = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600">'
    return f"{root}{DEFS}{body}</svg>".encode()


def ours(data):
    return load_svg(data).png()


def theirs(data):
    return cairosvg.svg2png(bytestring=data)


def milliseconds(draw, files):
    times = []
    for data in files:
        gc.collect()
        start = time.process_time()
        draw(data)
        times.append(1000 * (time.process_time() - start))
    return min(times)


def compare(name, files):
    own, other = milliseconds(ours, files), milliseconds(theirs, files)
    print(f"{name:24} {own:7.1f} ms; CairoSVG {other:7.1f} ms, {other / own:4.1f}× ours", end="")
    return own


if __name__ == "__main__":
    for kind in KINDS:
        small = compare(f"{COUNT:,} {kind}", [drawing(kind, COUNT, seed) for seed in range(3)])
        large = milliseconds(ours, [drawing(kind, 10 * COUNT, seed) for seed in range(3, 6)])
        print(f"; ten times as many cost {large / small:.1f}×")
    for file in map(Path, sys.argv[1:]):
        compare(file.name, [file.read_bytes()] * 3)
        print()
