"""The lines of a grid of equal squares."""

from scenegraph import Path, Point


def grid_lines(columns: int, rows: int, side: float = 1, corner: Point = (0, 0)) -> Path:
    """The upright lines and then the level ones, edges included, from the top left `corner`."""
    xs = [corner[0] + side * column for column in range(columns + 1)]
    ys = [corner[1] + side * row for row in range(rows + 1)]
    upright = (Path.line((x, ys[0]), (x, ys[-1])) for x in xs)
    return Path.joined([*upright, *(Path.line((xs[0], y), (xs[-1], y)) for y in ys)])
