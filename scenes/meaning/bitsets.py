"""Sets of a board's cells as the bits of an integer, so that one shift moves a whole set."""

from collections.abc import Iterable, Iterator


def bits(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def members(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def shifted(cells: int, step: int) -> int:
    return cells << step if step > 0 else cells >> -step


def beside(cells: int, stride: int) -> int:
    """Those that share a side with some cells, where a row has `stride` bits and one is spare."""
    return (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & ~cells


def flooded(cells: int, within: int, stride: int) -> int:
    """Some cells, and all of a set that are joined to them by sides."""
    while more := beside(cells, stride) & within:
        cells |= more
    return cells
