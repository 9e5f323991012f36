"""A formula as a node: a group of `Text` leaves for its symbols and shapes for its bars."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

from scenegraph.geometry.affine import Affine, Box, Point
from scenegraph.geometry.paint import Paint, as_paint, check_choice
from scenegraph.geometry.path import Path
from scenegraph.nodes.base import Group, Node, Shape
from scenegraph.text.math_blocks import Block, Sign, Style
from scenegraph.text.math_font import math_face
from scenegraph.text.math_layout import lay_out
from scenegraph.text.math_parser import parse
from scenegraph.text.node import SHARES, Align, Setting, Text, VAlign, check_lengths
from scenegraph.text.typeface import Face, added_faces
from scenegraph.text.typeset import Piece


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Math(Group):
    r"""A formula in TeX's notation, such as r"\frac{3\sqrt{2}}{4}".

    `align` and `valign` place it as they do a `Text`. With `inline`, fractions and sums are set
    small, to fit a line of text. Its parts have addresses once it is `named`, so that any number
    of formulas can share a scene.
    """

    source: str = ""
    _addressed: tuple[Node, ...] = ()  # the children that it has under a name

    def __init__(
        self,
        source: str,
        size: float = 16,
        *,
        fill: str | Paint | None = "#000",
        align: Align = "left",
        valign: VAlign = "baseline",
        inline: bool = False,
    ) -> None:
        if not isinstance(source, str):
            raise TypeError(f"a formula is a string, not {type(source).__name__}")
        check_choice("align", align, Align)
        check_choice("valign", valign, VAlign)
        check_lengths(size=size)
        added = () if source.isascii() else added_faces(bold=False, italic=False)
        paint = None if fill is None else as_paint(fill)
        made = _made(source, size, paint, align, valign, bool(inline), added)
        super().__init__(*made.leaves, frame=made.frame)
        anchors = (("baseline", made.origin),)
        vars(self).update(source=source, _addressed=made.addressed, anchors=anchors)

    def named(self, name: str) -> Self:
        return Group.named(self.with_children(*self._addressed), name)

    def with_children(self, *children: Node) -> Self:
        return super().with_children(*children)._with(_addressed=children)

    def __repr__(self) -> str:
        return f"Math({self.source!r}, name={self.name!r})"


@dataclass(frozen=True, kw_only=True)
class _Placed(Setting):
    """A symbol in the formula's own coordinates, so that one gradient spans them all."""

    origin: Point
    outline: Path | None = field(repr=False)

    def _lay_out(self) -> tuple[tuple[Piece, ...], Box, Box | None]:
        if self.outline:
            at = Affine(self.size, 0, 0, self.size, *self.origin)
            box = self.outline.bounds(at)
            assert box
            return ((self.outline, at),), box, box
        (pieces, room, ink), shift = super()._lay_out(), Affine(1, 0, 0, 1, *self.origin)
        moved = tuple((path, at.then(shift)) for path, at in pieces)
        return moved, room.stretched(shift), ink and ink.stretched(shift)


class _Made(NamedTuple):
    addressed: tuple[Node, ...]
    leaves: tuple[Node, ...]
    frame: Box
    origin: Point


@lru_cache(maxsize=256)
def _made(
    source: str,
    size: float,
    paint: Paint | None,
    align: Align,
    valign: VAlign,
    inline: bool,
    added: tuple[Face, ...],
) -> _Made:
    whole, face = _block(source, Style(int(inline), added)), math_face("", 0)
    # Like a text, it takes at least the height of a line.
    above, below, width = (
        max(whole.above, face.ascent),
        max(whole.below, face.descent),
        max(0, whole.width),
    )
    left = -SHARES[align] * width
    base = {"baseline": 0.0, "top": above, "middle": face.cap_height / 2, "bottom": -below}[valign]
    leaves: list[Node] = []

    def nodes(
        block: Block, x: float, y: float, fill: Paint | None, seen: Counter[str]
    ) -> Iterator[Node]:
        name, fill, at = (
            block.name,
            block.color or fill,
            Affine(size, 0, 0, size, size * x, size * y),
        )
        if name.endswith("[]"):
            name = f"{name[:-2]}[{seen[name]}]"
            seen[block.name] += 1
        if block.ink:
            leaves.append(_leaf(block.ink, at, fill, added))
            yield leaves[-1].named(name)
            return
        within = Counter[str]() if name else seen
        parts = [
            node
            for dx, dy, part in block.parts
            for node in nodes(part, x + dx, y + dy, fill, within)
        ]
        room = Box(0, -block.above, block.width, block.below).stretched(at)
        yield from [Group(*parts, frame=room).named(name)] if name else parts

    addressed = tuple(nodes(whole, left, base, paint, Counter()))
    frame = Box(left, base - above, left + width, base + below).stretched(Affine(a=size, d=size))
    return _Made(addressed, tuple(leaves), frame, (size * left, size * base))


@lru_cache(maxsize=256)
def _block(source: str, style: Style) -> Block:
    return lay_out(parse(source), style)


def _leaf(ink: Sign | Path, at: Affine, fill: Paint | None, added: tuple[Face, ...]) -> Node:
    if isinstance(ink, Path):
        return Shape(ink.transformed(at), fill=fill)
    setting = _Placed(
        parts=(ink.text,),
        face=ink.face,
        size=at.a * ink.scale,
        align="left",
        valign="baseline",
        width=None,
        line_height=1,
        added=added,
        origin=(at.e, at.f),
        outline=ink.outline,
    )
    return Text._of(setting, fill, None)
