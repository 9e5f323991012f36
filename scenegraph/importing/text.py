"""A `text` element as `Text` nodes."""

from collections.abc import Iterator
from functools import cache

from scenegraph.geometry.affine import Box
from scenegraph.geometry.paint import Paint, Stroke
from scenegraph.geometry.path import Path
from scenegraph.importing import paints
from scenegraph.importing.characters import Lettering, Span
from scenegraph.importing.document import Element
from scenegraph.importing.limits import unsupported
from scenegraph.importing.reading import Place, Reading
from scenegraph.importing.runs import Run, laid_out
from scenegraph.nodes.base import Group, Node, Shape

# The middle of each line, and their weight, in ems below the baseline.
_LINES, _WEIGHT = {"underline": 0.12, "overline": -0.9, "line-through": -0.28}, 0.055


def lettered(reading: Reading, element: Element, place: Place) -> Node | None:
    """One `Text` where that can hold it, and otherwise a group of them."""
    lettering = Lettering(reading, element, place)
    if not lettering.characters:
        return None
    wraps = place.style.shape_inside or (place.style.inline_size and place.style.inline_size.value)
    # Inkscape also writes where each line goes, which is what browsers draw.
    if wraps and not any("y" in span.element.attrib for span in lettering.spans[:-1]):
        raise unsupported("text that wraps (inline-size or shape-inside)")
    runs = [run for run in laid_out(lettering) if run.matrix and run.first.span.font.size]

    @cache
    def bounds() -> Box | None:
        return Box.union(run.node()._room(run.matrix) for run in runs if run.matrix)

    held: dict[Span, list[tuple[int, Node]]] = {span: [] for span in lettering.spans}
    for run in runs:
        held[run.first.span] += ((run.index, node) for node in _painted(reading, run, bounds))
    for span in lettering.spans:
        nodes = [node for _, node in sorted(held[span], key=lambda pair: pair[0])]
        whole = nodes[0] if len(nodes) == 1 else Group(*nodes)
        if span.parent and nodes:
            whole = whole if place.clipping else whole.faded(span.place.style.opacity)
            whole = reading.names.named(whole, span.element, place.naming)
            held[span.parent].append((span.characters.start, whole))
    return whole


def _painted(reading: Reading, run: Run, bounds: paints.Bounds) -> Iterator[Node]:
    span, matrix = run.first.span, run.matrix
    assert matrix

    def paint_of(place: Place) -> tuple[Paint | None, Stroke | None]:
        """Gradients and patterns lie across the whole text, not each run."""
        if span.place.style.visibility == "hidden":
            return None, None
        fill, back = paints.fill_of(reading, place, bounds), matrix.inverse()
        stroke = paints.moved_stroke(paints.stroke_of(reading, place, bounds), back)
        return fill and paints.moved(fill, back), stroke

    def line(kind: str) -> Node:
        weight, width = _WEIGHT * span.font.size, max(0, run.width + run.gap) / run.stretch
        bar = Path.rect(0, _LINES[kind] * span.font.size - weight / 2, width, weight)
        fill, stroke = paint_of(span.lines[kind])
        return Shape(bar, fill=fill, stroke=stroke).transform(matrix)

    yield from (line(kind) for kind in span.lines if kind != "line-through")
    if run.text.strip():
        (fill, stroke), order = paint_of(span.place), span.place.style.paint_order
        if fill and stroke and order.index("stroke") < order.index("fill"):
            yield run.node(None, stroke).transform(matrix)
            stroke = None
        yield run.node(fill, stroke).transform(matrix)
    if "line-through" in span.lines:
        yield line("line-through")
