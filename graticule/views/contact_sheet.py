"""Thumbnails of instances on one page."""

from collections.abc import Iterator, Sequence

from graticule.authoring import Problem
from graticule.instance.item import Item
from scenegraph import Box, Group, Image, Node, Scene, Shot, Text, column, row

_CAPTION = 26  # px of room under a thumbnail


def answer_in_words(problem: Problem) -> str:
    value, unit = problem.answer.value, problem.answer.unit
    if problem.answer.is_object:
        scales = (value, *value.get("alternates", ()))
        return " or ".join(f"{s['reading']} {s['unit']}".removesuffix(" time") for s in scales)
    if problem.options:
        return f"{value} ({problem.options[value]})"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return f"{value} {unit or ''}".strip()


def contact_sheet(items: Sequence[tuple[str, Item]]) -> Scene:
    """`items` pairs each instance with a name, which is printed under it with the answer."""
    captions = [
        f"{name} · {item.request.grounding or answer_in_words(item.problem)}"
        for name, item in items
    ]
    return montage([item.scene for _, item in items], captions)


def montage(
    scenes: Sequence[Scene],
    captions: Sequence[str] = (),
    *,
    width: float = 2200,
    height: float = 360,
    gap: float = 14,
) -> Scene:
    """Rows that fill a width, each about `height` tall."""
    rows = []
    for indices, tall in _rows([w / h for w, h in (s.size for s in scenes)], width, height, gap):
        cells = (_cell(scenes[i], captions[i] if captions else "", tall) for i in indices)
        rows.append(row(cells, gap))
    return Scene.around(column(rows, gap, "start"), gap, "#d9dce1")


def _rows(
    aspects: list[float], width: float, height: float, gap: float
) -> Iterator[tuple[range, int]]:
    def tall(start: int, end: int) -> float:
        return (width - gap * (end - start - 1)) / sum(aspects[start:end])

    start = 0
    while start < len(aspects):
        ends = range(start + 1, min(len(aspects), start + 40) + 1)
        end = min(ends, key=lambda end: abs(tall(start, end) - height))
        yield range(start, end), round(min(tall(start, end), 1.4 * height))
        start = end


def _cell(scene: Scene, caption: str, height: int) -> Node:
    scale = height / scene.size[1]
    picture = scene.image(2 * scale).reduce(2) if isinstance(scene, Shot) else scene.image(scale)
    width = scene.size[0] * scale
    parts: list[Node] = [Image(picture, width, height)]
    if caption:
        text = Text(caption, 15, fill="#1a1d22", align="center").shrunk_to_fit(width)
        parts.append(text.translate(width / 2, height + 19))
    return Group(*parts, frame=Box(0, 0, width, height + _CAPTION * bool(caption)))
