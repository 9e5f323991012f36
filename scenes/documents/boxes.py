"""Two rows of small boxes, some of them filled, as on a punch card. A digit 1 is a filled box."""

from functools import cache
from itertools import compress, product

from scenegraph import Group, Node, Path, Shape, Stroke
from scenes.documents.printing import Press
from scenes.parts.grid import grid_lines
from scenes.reading.evidence import Detail, Shown
from scenes.reading.sight import Sight, Unreadable, whole
from scenes.style.rng import Rng

BOX = 10.5  # px
BOXES_SHOWN = Shown("**/boxes"), Detail("**/boxes", BOX)


def scattered(rng: Rng, filled: int, count: int) -> str:
    return "".join(rng.shuffled("1" * filled + "0" * (count - filled)))


def boxes(press: Press, digits: str) -> Node:
    """Their middle is at (0, 0). They are one shape, since a page may hold hundreds."""
    grid, blocks = _paths(len(digits) // 2)
    path = Path.joined([grid, *compress(blocks, map(int, digits))])
    pen = Stroke(press.page.rule, 1.4, cap="round", join="round")
    return Group(Shape(path, fill=press.page.ink, stroke=pen).named("boxes"))


@cache
def _paths(columns: int) -> tuple[Path, list[Path]]:
    left, places = -columns * BOX / 2, product((-BOX, 0), range(columns))
    blocks = [Path.rect(left + i * BOX, y, BOX, BOX) for y, i in places]
    return grid_lines(columns, 2, BOX, (left, -BOX)), blocks


def read_boxes(thing: Sight) -> str:
    """The digits of the boxes in something; or none, if it has none."""
    if not (outlines := [line for part in thing.all("boxes") for line in part.outlines]):
        return ""
    lines = [line for line in outlines if len(line) == 2]
    (x0, y0), (x1, y1) = min(map(min, lines)), max(map(max, lines))
    side, corners = (y1 - y0) / 2, (min(block) for block in outlines if len(block) > 2)
    filled = {(round((y - y0) / side), round((x - x0) / side)) for x, y in corners}
    if len(lines) != (columns := whole((x1 - x0) / side, "a number of boxes")) + 4:
        raise Unreadable(f"the boxes of {thing} lack a line")
    places = product(range(2), range(columns))
    return "".join(str(int(place in filled)) for place in places)
