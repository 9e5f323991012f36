"""Loads and paints damaged SVG files. Nothing but `SvgError` may come of them.

    ./run python -m tests.scenegraph.fuzz_svg [COUNT [FIRST_SEED]]

It prints the seed of each that raises anything else or is slow; `damaged` makes that file again.
"""

import random
import re
import sys
import time
import traceback

from scenegraph import SvgError, load_svg
from tests.scenegraph.test_svg_drawing import EQUALS, FOLDER, TOPICS, page, with_pixels

CONTENTS = [*TOPICS.values(), *(new for new, _ in EQUALS.values())]
FILES = [with_pixels(file.read_text()) for file in sorted(FOLDER.glob("*.svg"))]
ATTRIBUTE = re.compile(r' [\w:-]+="[^"]*"')
ATTRIBUTES = sorted({found for text in (*CONTENTS, *FILES) for found in ATTRIBUTE.findall(text)})
NUMBERS = "0 -0 -1 1e-4 1e-9 1e-40 1e-320 3e3 1e5 1e8 1e30 1e308 1e999 -1e7 50% 1em NaN . 90 180"
WORDS = (
    *("", "none", "inherit", "initial", "auto", "url(#", "url(#g)", "url(#f)", "url(#m)", "#r"),
    *("currentColor", "var(--a)", "(", ")", ";", "{", "\\", "'", "&#x202e;א", "&#xfffd;", "@"),
    *("objectBoundingBox", "userSpaceOnUse", "color()", "&#x200d;&#x301;", "!important"),
)
# What to find, and what may take its place.
CHANGES = [
    *[(r'(?<=[ "(,:MLHVCQ])-?\d*\.?\d+', NUMBERS.split())] * 6,
    (r'(?<==")[^"<>]*(?=")', WORDS),
    (r'(?<=[:(>])[^"<>;()=/]+(?=[;)"<])', WORDS),
    *[(r"(?=/?>)", ATTRIBUTES)] * 2,
    (ATTRIBUTE.pattern, [""]),
    (r"(?<=>)(?=<)", CONTENTS),
    (r"(?<=url\(#)\w+|(?<=href=\"#)\w+|(?<=id=\")\w+", "cdfgkmprs"),
]


def damaged(rng: random.Random) -> bytes:
    text = rng.choice(FILES) if rng.random() < 0.1 else page("".join(rng.sample(CONTENTS, 2)))
    for _ in range(rng.randint(1, 8)):
        pattern, choices = rng.choice(CHANGES)
        if places := [*re.finditer(pattern, text)]:
            start, end = rng.choice(places).span()
            text = text[:start] + rng.choice(choices) + text[end:]
    data = bytearray(text.encode())
    if rng.random() < 0.05:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def attempt(data: bytes) -> bool:
    """Whether it loads."""
    try:
        scene = load_svg(data)
    except SvgError:
        return False
    scene.png(scale=min(1, 300 / max(scene.size)))
    scene.svg()
    scene.pdf(scale=min(1, 100 / max(scene.size)))
    return True


def main(count: int = 5000, first: int = 0) -> int:
    loaded = faults = 0
    for seed in range(first, first + count):
        start = time.process_time()
        try:
            loaded += attempt(damaged(random.Random(seed)))
        except Exception:
            faults += 1
            print(f"seed {seed}: {traceback.format_exc(limit=-2)}", flush=True)
        if (seconds := time.process_time() - start) > 2:
            print(f"seed {seed}: {seconds:.0f} s", flush=True)
    print(f"{count} files: {loaded} loaded, {count - loaded - faults} refused, {faults} faults")
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
