"""Text for a terminal, and the order in which names are listed."""

from collections.abc import Sequence


def printable(text: str) -> str:
    """As one line, in which a user's or a model's words cannot steer the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column is flush left, and the rest flush right. A short row ends in blanks."""
    filled = [[*map(printable, row), *[""] * (len(rows[0]) - len(row))] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*filled, strict=True))
    lines = ([name.ljust(first), *map(str.rjust, cells, widths)] for name, *cells in filled)
    return ["  ".join(line).rstrip() for line in lines]


def in_order(name: str) -> str:
    """A sort key under which level 10 follows level 9."""
    return name.zfill(4) if name.isdigit() else name
