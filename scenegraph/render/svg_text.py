"""Where an SVG's unseen text goes. A viewer sets it in its own font, so each word is pinned."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scenegraph.geometry.affine import Affine
from scenegraph.text.letters import Letter, Passage

EM = 100  # units of a text's frame
_STRAY = 0.2 * EM  # by which a word may leave the level and still be set straight


class Stretch(NamedTuple):
    """Characters that are set from one point."""

    text: str
    x: float
    y: float
    size: float
    length: float | None = None
    turn: float = 0


def frame_of(passage: Passage) -> Affine:
    """One in which the first letter is upright at the origin."""
    return Affine(a=1 / EM, d=-1 / EM).then(passage[0][0].frame)


def stretches(passage: Passage, frame: Affine) -> Iterator[Stretch]:
    """In the order they are read."""
    back = frame.inverse()
    for word in (word for line in passage for word in _words([one.moved(back) for one in line])):
        leftmost, rightmost = (word[0], word[-1])[:: -1 if word[0].level % 2 else 1]
        (x, y), (x1, y1) = leftmost.left, rightmost.right
        if x1 > x and all(abs(one.left[1] - y) + abs(one.right[1] - y) < _STRAY for one in word):
            yield Stretch("".join(one.text for one in word), x, y, _size(word[0]), x1 - x)
        else:
            yield from (Stretch(one.text, *one.left, _size(one), turn=_turn(one)) for one in word)
        if (last := word[-1]).space:
            x, y = (x - EM / 4, y) if last.space_level % 2 else (x1, y1)
            yield Stretch(last.space, x, y, _size(last), turn=_turn(last))


def _turn(letter: Letter) -> float:
    (x, y), (x1, y1) = letter.left, letter.right
    return math.degrees(math.atan2(y1 - y, x1 - x))


def _words(line: Sequence[Letter]) -> Iterator[list[Letter]]:
    """Split at spaces, and where the direction or the size changes."""
    word: list[Letter] = []
    for letter in line:
        if word and (
            word[-1].space
            or word[-1].level != letter.level
            or not 0.8 < _size(letter) / _size(word[-1]) < 1.25
        ):
            yield word
            word = []
        word.append(letter)
    yield word


def _size(letter: Letter) -> float:
    return math.dist(letter.left, letter.top)
