"""A model among lettered candidates, each on a panel of one grid."""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_uppercase
from typing import TypeVar

from scenegraph import Box, Group, Node, Path, Shape, Stroke, fit_into, place
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable
from scenes.style.theme import Theme

T = TypeVar("T")

MODEL = "**/model"
GAP, _WIDEST = 10, 1400  # px: between panels, and of a row


def candidate(letter: str) -> str:
    """The role of a candidate's panel."""
    return f"**/candidate[{letter}]"


LETTERING = Legible(f"{candidate('*')}/label")


def lettered(things: list[T]) -> dict[str, T]:
    return dict(zip(ascii_uppercase, things, strict=False))


def panel(theme: Theme, label: str, content: Node, side: float, *, given: bool = False) -> Node:
    """A square from the origin, with a label in its corner. A `given` one stands out."""
    page, outline = theme.palette, Path.rect(0, 0, side, side, theme.pick("lineup.corner", (0, 12)))
    pen = Stroke(page.accent, 3) if given else Stroke(page.rule, 1.4)
    height = 17 if theme.compact else 14  # small print keeps a look from shrinking the solids far
    corner = theme.pick("lineup.label", ("top_left", "top"))
    text = theme.text(label, height, bold=True)
    words = place(text, (12 if "left" in corner else side / 2, 8), corner)
    return Group(
        Shape(outline, fill=page.tint if given else page.surface, stroke=pen),
        Group(fit_into(content, Box(12, 40, side - 12, side - 12), grow=False)).named("content"),
        words.named("label"),
        frame=Box(0, 0, side, side),
    )


def panels(
    theme: Theme, candidates: Mapping[str, Node], cells: Iterable[tuple[int, int]], side: int
) -> Node:
    """The candidates in some cells of a grid, each given as its column and row."""
    placed = (
        panel(theme, letter, content, side)
        .translate(x * (side + GAP), y * (side + GAP))
        .named(f"candidate[{letter}]")
        for (letter, content), (x, y) in zip(candidates.items(), cells, strict=True)
    )
    return Group(*placed)


def lineup(
    theme: Theme, title: str, model: Node, candidates: Mapping[str, Node], side: int, span: int = 1
) -> Node:
    """The model takes `span` rows and columns, and the candidates fill two rows or three."""
    count = len(candidates) + span**2
    rows = 3 if count % 3 == 0 and count > 6 else 2
    columns = count // rows
    side = min(side, _WIDEST // columns - GAP)
    pitch = side + GAP
    first = 0 if theme.pick("lineup.model", ("left", "right")) == "left" else columns - span
    cells = ((x, y) for y in range(rows) for x in range(columns))
    free = [(x, y) for x, y in cells if y >= span or not first <= x < first + span]
    shown = panel(theme, title, model, span * pitch - GAP, given=True)
    model = shown.translate(first * pitch, 0).named("model")
    return Group(model, panels(theme, candidates, free, side))


def find_model(sight: Sight, title: str) -> Sight:
    model = sight.one("model")
    if model.text != title:
        raise Unreadable(f"no panel is called {title}")
    return model.one("content")


def read_candidates(sight: Sight, read: Callable[[Sight], T]) -> dict[str, T]:
    shown = sight.all("candidate")
    if not ascii_uppercase.startswith("".join(card.one("label").text for card in shown)):
        raise Unreadable("the candidates are not lettered in order")
    return lettered([read(card.one("content")) for card in shown])
