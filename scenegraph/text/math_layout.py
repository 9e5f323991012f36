"""Sets a formula by TeX's rules, with the measures that the font gives."""

import math
import re
from dataclasses import replace
from functools import singledispatch
from itertools import accumulate, cycle, islice

from scenegraph.geometry.affine import Box
from scenegraph.geometry.path import Path
from scenegraph.text import math_tree as tree
from scenegraph.text.math_blocks import (
    Block,
    Placed,
    Sign,
    Style,
    gathered,
    printed,
    rule,
    tall,
    wide,
)
from scenegraph.text.math_symbols import ROLES, Role

_THIN, _MEDIUM, _THICK = 3 / 18, 4 / 18, 5 / 18
_NO_BRACKET = 0.12  # the room of a bracket that is left out, and at each side of a fraction


@singledispatch
def lay_out(item: tree.Item, style: Style) -> Block:
    raise NotImplementedError(item)


@lay_out.register
def _symbol(symbol: tree.Symbol, style: Style) -> Block:
    if symbol.role == "operator" and ROLES.get(symbol.text) == "operator":
        return tall(symbol.text, 0 if style.level else 1.3, style)
    return printed(symbol, style)


@lay_out.register
def _space(space: tree.Space, style: Style) -> Block:
    return Block(space.width * style.scale)


@lay_out.register
def _delimiter(delimiter: tree.Delimiter, style: Style) -> Block:
    return _bracket(delimiter.char, (delimiter.height or 0) * style.scale, style)


def _bracket(char: str, height: float, style: Style) -> Block:
    return tall(char, height, style) if char else Block(_NO_BRACKET * style.scale)


@lay_out.register
def _row(row: tree.Row, style: Style) -> Block:
    style = style if row.style is None else style._replace(level=row.style)
    block = _spaced(row.items, [lay_out(item, style) for item in row.items], style)
    return replace(block, color=row.color)


def _spaced(items: tuple[tree.Item, ...], blocks: list[Block], style: Style) -> Block:
    roles = [item.role for item in items if not isinstance(item, tree.Space)]
    for i, role in enumerate(roles):  # a sign with nothing to one side of it is no operation
        first = not i or roles[i - 1] in ("binary", "operator", "relation", "open", "punctuation")
        last = i + 1 == len(roles) or roles[i + 1] in ("relation", "close", "punctuation")
        if role == "binary" and (first or last):
            roles[i] = "plain"
    x, seen, parts = 0.0, 0, []
    for item, block in zip(items, blocks, strict=True):
        if not isinstance(item, tree.Space):
            x += style.scale * _gap(roles[seen - 1], roles[seen], style) if seen else 0
            seen += 1
        parts.append((x, 0.0, block))
        x += block.width
    whole = gathered(*parts, width=x)
    return replace(whole, lean=blocks[0].lean, peak=blocks[0].peak) if len(blocks) == 1 else whole


def _gap(left: Role, right: Role, style: Style) -> float:
    pair = {left, right}
    if left == "open" or (
        right in ("close", "punctuation") and left not in ("inner", "punctuation")
    ):
        return 0
    if "operator" in pair and pair <= {"operator", "plain", "close", "inner"}:
        return _THIN
    if style.level > 1:
        return 0
    if left == "punctuation":
        return _THIN
    if "relation" in pair:
        return _THICK if left != right else 0
    if "binary" in pair:
        return _MEDIUM
    return _THIN if "inner" in pair and right != "close" else 0


@lay_out.register
def _fraction(fraction: tree.Fraction, style: Style) -> Block:
    top = lay_out(fraction.numerator, style.in_fraction).under("numerator")
    bottom = lay_out(fraction.denominator, style.in_fraction.squeezed).under("denominator")
    axis, thickness = style("axis_height"), style("fraction_rule_thickness")
    gap = style("fraction_numerator_gap_min", "fraction_num_display_style_gap_min") + thickness / 2
    rise = style("stack_top_shift_up", "fraction_numerator_display_style_shift_up")
    drop = style("stack_bottom_shift_down", "fraction_denominator_display_style_shift_down")
    rise, drop = max(rise, axis + gap + top.below), max(drop, bottom.above + gap - axis)
    margin = style.scale * _NO_BRACKET / (1 if fraction.has_bar else 3)
    width = max(top.width, bottom.width) + 3 * margin
    bar = margin, thickness / 2 - axis, rule(max(0, width - 2 * margin), thickness, "bar")
    return gathered(
        ((width - top.width) / 2, -rise, top),
        *([bar] if fraction.has_bar else []),
        ((width - bottom.width) / 2, drop, bottom),
        width=width,
        name="fraction[]",
    )


@lay_out.register
def _root(root: tree.Root, style: Style) -> Block:
    body = lay_out(root.radicand, style.squeezed).under("radicand")
    thickness = style("radical_rule_thickness")
    gap = style("radical_vertical_gap", "radical_display_style_vertical_gap")
    needed = body.above + body.below + gap + thickness
    sign = tall("√", needed - gap / 3, style).named("sign")
    height = sign.above + sign.below
    top = body.above + gap + thickness + max(-gap / 3, (height - needed) / 2)
    x, parts = 0.0, []
    if root.index:
        index = lay_out(root.index, style._replace(level=3)).under("index")
        back = -style("radical_kern_after_degree")
        x = max(0, style("radical_kern_before_degree") + index.width - back)
        y = sign.above - top + _hook(sign, back) - 0.1 * style.scale - max(0, index.below)
        parts.append((x + back - index.width, y, index))
    start, margin = x + sign.width, 0.06 * style.scale
    bar = rule(max(0, body.width) + margin, thickness, "bar")
    parts += [(x, sign.above - top, sign), (start, thickness - top, bar)]
    block = gathered(*parts, (start, 0, body), width=start + body.width + 2 * margin, name="root[]")
    return replace(block, above=max(block.above, top + style("radical_extra_ascender") / 2))


def _hook(sign: Block, reach: float) -> float:
    """The y of the top of a root sign's first stroke, which an index must clear."""
    assert isinstance(sign.ink, Sign) and sign.ink.outline
    scale, lines = sign.ink.scale, sign.ink.outline.flattened(0.01)
    return scale * min(y for line in lines for x, y in line if scale * x < reach)


@lay_out.register
def _scripts(scripts: tree.Scripts, style: Style) -> Block:
    base = lay_out(scripts.base, style).under("base")
    low = high = None
    if scripts.subscript:
        low = lay_out(scripts.subscript, style.in_script.squeezed).under("subscript")
    if scripts.superscript:
        high = lay_out(scripts.superscript, style.in_script).under("superscript")
    if scripts.limits == "always" or (scripts.limits == "display" and not style.level):
        return _limits(base, low, high, style)
    rise = style("superscript_shift_up") - (0.06 * style.scale if style.cramped else 0)
    drop = style("subscript_shift_down")
    if not _is_letter(scripts.base):
        rise = max(rise, base.above - 1.3 * style("superscript_baseline_drop_max"))
        drop = max(drop, base.below + style("subscript_baseline_drop_min") * 0.7)
    if high:
        rise = max(rise, high.below + style("superscript_bottom_min"))
    if low:
        drop = max(drop, low.above - style("subscript_top_max"))
    if low and high:
        short = max(0, style("sub_superscript_gap_min") - (rise - high.below + drop - low.above))
        up = min(short, max(0, style("superscript_bottom_max_with_subscript") - rise + high.below))
        rise, drop = rise + up, drop + short - up
    parts: list[Placed] = [(0, 0, base)]
    # Scripts on nothing belong to what follows, as an isotope's do, and so line up on the right.
    more = high.width - low.width if low and high and not base.width else 0
    parts += [(base.width - base.lean + max(0, more), drop, low)] if low else []
    parts += [(base.width + max(0, -more), -rise, high)] if high else []
    width = max(x + block.width for x, _, block in parts) + style("space_after_script")
    return gathered(*parts, width=width, name="scripts[]")


def _is_letter(item: tree.Item) -> bool:
    """Whether its scripts keep the usual heights, so that those of a line agree."""
    if isinstance(item, tree.Row) and len(item.items) == 1:
        return _is_letter(item.items[0])
    if isinstance(item, tree.Accent) and not item.is_wide:
        return _is_letter(item.base)
    return isinstance(item, tree.Symbol) and ROLES.get(item.text) != "operator"


def _limits(base: Block, low: Block | None, high: Block | None, style: Style) -> Block:
    width = max(block.width for block in (base, low, high) if block)
    parts: list[Placed] = [((width - base.width) / 2, 0, base)]
    if low:
        drop = max(low.above + style("lower_limit_gap_min"), 0.6 * style.scale)
        parts.append(((width - low.width - base.lean) / 2, base.below + drop, low))
    if high:
        rise = max(high.below + style("upper_limit_gap_min"), 0.2 * style.scale)
        parts.append(((width - high.width + base.lean) / 2, -base.above - rise, high))
    return gathered(*parts, width=width, name="scripts[]")


@lay_out.register
def _brackets(brackets: tree.Brackets, style: Style) -> Block:
    items, axis = brackets.body.items, style("axis_height")
    blocks = [lay_out(item, style) for item in items]
    whole = 2 * max((max(b.above - axis, b.below + axis) for b in blocks), default=0)
    height = max(0.9 * whole, whole - 0.2 * style.scale)  # a bracket may fall a little short
    for i, item in enumerate(items):
        if isinstance(item, tree.Delimiter) and item.height is None:
            blocks[i] = _bracket(item.char, height, style)
    body = _spaced(items, blocks, style).under("body")
    left = _bracket(brackets.open, height, style).named("open" if brackets.open else "")
    right = _bracket(brackets.close, height, style).named("close" if brackets.close else "")
    x = left.width + body.width
    parts = (0, 0, left), (left.width, 0, body), (x, 0, right)
    return gathered(*parts, width=x + right.width, name="brackets[]")


@lay_out.register
def _accent(accent: tree.Accent, style: Style) -> Block:
    base = lay_out(accent.base, style.squeezed).under("base")
    reach = (0.8 if accent.mark in "\u0302\u0303" else 1) * base.width if accent.is_wide else 0
    mark, gap = wide(accent.mark, reach, style).named("mark"), 0.08 * style.scale
    middle = base.width / 2 if base.peak is None or accent.mark in "⏞⏟" else base.peak
    y = -max(base.above, style("accent_base_height")) - gap
    y = base.below + 1.5 * gap + mark.above if accent.mark == "⏟" else y
    x = max(0, mark.width / 2 - middle) if accent.is_wide else 0
    width = x + max(base.width, middle + mark.width / 2 if accent.is_wide else 0)
    parts = (x, 0, base), (x + middle - mark.width / 2, y, mark)
    block = gathered(*parts, width=width, name="accent[]")
    return block if accent.is_wide else replace(block, lean=base.lean, peak=base.peak)


@lay_out.register
def _ruled(ruled: tree.Ruled, style: Style) -> Block:
    base = lay_out(ruled.base, style.squeezed if ruled.command == "overline" else style).under(
        "base"
    )
    width, above, below = max(0, base.width), base.above, base.below
    thickness, gap = 0.8 * style("overbar_rule_thickness"), 0.75 * style("overbar_vertical_gap")
    if ruled.command == "phantom":
        return Block(width, above, below)
    if ruled.command == "boxed":
        pad = 0.25 * style.scale
        outer = Box(0, -above - pad, width + 2 * pad, below + pad)
        rim = Path.polygon(outer.corners) + Path.polygon(outer.grown(-thickness).corners[::-1])
        frame = Block(width + 2 * pad, above + pad, below + pad, ink=rim, name="frame")
        return gathered((pad, 0, base), (0, 0, frame), width=frame.width, name="boxed[]")
    if ruled.command == "cancel":
        low, high = below + gap / 2, -above - gap / 2
        half = thickness / 2 / (math.hypot(width, low - high) or 1)
        dx, dy = half * (low - high), half * width
        corners = (-dx, low - dy), (width - dx, high - dy), (width + dx, high + dy), (dx, low + dy)
        stroke = Block(width, dy - high, low + dy, ink=Path.polygon(corners), name="bar")
        return gathered((0, 0, base), (0, 0, stroke), width=width, name="cancel[]")
    inset = min(0.04 * style.scale, width / 4)  # so that the bars of neighbours stay apart
    y = -above - gap if ruled.command == "overline" else below + gap + thickness
    bar = inset, y, rule(width - 2 * inset, thickness, "bar")
    return gathered((0, 0, base), bar, width=width, name=f"{ruled.command}[]")


@lay_out.register
def _matrix(matrix: tree.Matrix, style: Style) -> Block:
    kind = matrix.environment
    are_lines = kind in ("aligned", "gathered")
    level = max(style.level, 2 if kind == "smallmatrix" else 0 if are_lines else 1)
    inner, count = Style(level, style.added), max(map(len, matrix.rows))
    em, aligns = inner.scale, [*islice(cycle(matrix.columns.replace("|", "")), count)]
    cells = [
        [
            # After the & of an equation, a relation is spaced as if nothing had been cut off.
            lay_out(tree.Row((tree.Row(), *cell.items)) if are_lines and c % 2 else cell, inner)
            for c, cell in enumerate(row)
        ]
        for row in matrix.rows
    ]
    widths = [0.0] * count
    for row in cells:
        widths[: len(row)] = (
            max(most, cell.width) for most, cell in zip(widths, row, strict=False)
        )
    gap = em * (0.5 if kind == "smallmatrix" else 0.9)
    gaps = [(2 * em if c % 2 else 0) if are_lines else gap for c in range(count - 1)]
    is_ruled = "|" in matrix.columns or matrix.ruled_rows
    margin = 0 if are_lines else gap / 2 if is_ruled else 0.15 * em
    *lefts, width = accumulate(map(sum, zip(widths, (*gaps, margin), strict=True)), initial=margin)
    lead = em * (0.3 if are_lines or is_ruled or kind == "cases" else 0.2)
    tops, parts = [0.0], []
    for r, row in enumerate(cells):
        baseline = tops[-1] + lead / 2 + max(0.75 * em, *(cell.above for cell in row))
        tops.append(baseline + lead / 2 + max(0.25 * em, *(cell.below for cell in row)))
        for c, cell in enumerate(row):
            x = lefts[c] + (widths[c] - cell.width) * "lcr".index(aligns[c]) / 2
            parts.append((x, baseline, cell.under(f"cell[{r},{c}]")))
    thickness, height = 0.6 * inner("fraction_rule_thickness"), tops[-1]
    for r in matrix.ruled_rows:
        parts.append((0, max(tops[r], thickness), rule(width, thickness, "rule[]")))
    dividers = 0, *(x - gap / 2 for x in lefts[1:]), width - thickness
    for x, between in zip(dividers, re.split("[lcr]", matrix.columns), strict=False):
        parts += [(x, height, rule(thickness, height, "rule[]"))] if between else []
    above = height / 2 + style("axis_height")
    placed = tuple((x, y - above, block) for x, y, block in parts)
    return Block(width, above, height - above, placed, name="matrix[]")
