"""Labelled option cards. A card holds text or any figure."""

import math
from dataclasses import dataclass
from operator import truediv

from scenegraph import Box, Color, Group, Node, Path, Shape, Span, Stroke, plain_text
from scenes.style.theme import Figure, Theme

Size = tuple[float, float]


@dataclass(frozen=True)
class Caption:
    """A line of text as a figure."""

    parts: tuple[str | Span, ...]
    height: float = 19  # px, of the capitals; the theme varies it a little
    fonts: tuple[str, ...] = ()  # those that suit its signs, if not all do

    def __str__(self) -> str:
        return plain_text(self.parts)

    def font(self, theme: Theme) -> str:
        """The theme's own, if that suits."""
        suits = not self.fonts or theme.font in self.fonts
        return theme.font if suits else theme.pick("caption.font", self.fonts)

    def draw(self, theme: Theme) -> Node:
        height = self.height * theme.uniform("caption.size", 0.9, 1.1)
        if theme.compact:
            height = max(height, 18)
        text = theme.text(self.parts, height, font=self.font(theme))
        ink = text.reach or Box(0, 0, 0, 0)
        half = max(height, -ink.y0, ink.y1)  # keeps the capitals, not the ink, in the middle
        return Group(text, frame=Box(ink.x0, -half, ink.x1, half))


@dataclass(frozen=True)
class OptionCards:
    """Cards of one size, one for each label. `str()` of a figure is what the record calls it."""

    contents: dict[str, Figure]

    @staticmethod
    def card(label: str = "*") -> str:
        """The role of a whole card."""
        return f"**/options/card[{label}]"

    def writing(self) -> list[str]:
        """The roles of the labels, and of the contents that are text."""
        captions = [label for label, item in self.contents.items() if isinstance(item, Caption)]
        return [f"{self.card()}/label", *(f"{self.card(label)}/content" for label in captions)]

    def measure(self, theme: Theme) -> "Deck":
        return Deck({label: figure.draw(theme) for label, figure in self.contents.items()}, theme)

    def draw(self, theme: Theme) -> Node:
        """The cards in the full grid that is nearest in shape to a screen."""
        deck, count = self.measure(theme), len(self.contents)
        card = math.ceil(deck.least[0]), math.ceil(deck.least[1])
        shapes = {n: truediv(*deck.extent(n, card)) for n in range(1, count + 1) if count % n == 0}
        return deck.spread(min(shapes, key=lambda n: abs(math.log(shapes[n] / 1.5))), card)


class Deck:
    """Drawn contents, ready to be laid out on cards of at least the size `least`."""

    def __init__(self, contents: dict[str, Node], theme: Theme) -> None:
        self.theme = theme
        self.contents = {
            k: (node, node.layout_box or Box(0, 0, 0, 0)) for k, node in contents.items()
        }
        compact = theme.compact
        self.gap = round(theme.uniform("cards.gap", *((6, 9) if compact else (10, 22))))
        self.padding = round(theme.uniform("cards.padding", *((6, 8) if compact else (9, 13))))
        self.label_width, spare = (46, 14) if compact else (50, 20)
        boxes = [box for _, box in self.contents.values()]
        self.least: Size = (
            self.label_width + max(box.width for box in boxes) + 2 * self.padding + spare,
            max(34, *(box.height for box in boxes)) + 2 * self.padding,
        )

    def extent(self, columns: int, card: Size) -> Size:
        rows = -(-len(self.contents) // columns)
        return (card[0] + self.gap) * columns - self.gap, (card[1] + self.gap) * rows - self.gap

    def spread(self, columns: int, card: Size) -> Node:
        """A grid of cards from the origin, filled across or down."""
        rows = -(-len(self.contents) // columns)
        down = self.theme.pick("cards.order", ("across", "across", "down")) == "down"
        blank, label_ink = self._blank(*card)
        heights = (18, 19) if self.theme.compact else (15, 18)
        height = self.theme.uniform("cards.label_height", *heights)
        cards = []
        for i, (label, (content, box)) in enumerate(self.contents.items()):
            row, column = (i % rows, i // rows) if down else divmod(i, columns)
            letter = self.theme.text(label, height, bold=True, fill=label_ink)
            x, y = (card[0] + self.label_width) / 2, card[1] / 2
            cards.append(
                Group(
                    blank,
                    letter.translate(self.label_width / 2 + 3, y).named("label"),
                    Group(content).translate(x - box.center[0], y - box.center[1]).named("content"),
                )
                .translate(column * (card[0] + self.gap), row * (card[1] + self.gap))
                .named(f"card[{label}]")
            )
        return Group(*cards, frame=Box(0, 0, *self.extent(columns, card))).named("options")

    def _blank(self, width: float, height: float) -> tuple[Node, Color]:
        """An empty card, and the colour of its label."""
        theme, page = self.theme, self.theme.palette
        style = theme.pick("cards.style", ("badge", "ring", "tab", "divided"))
        corner = theme.pick("cards.corner", (0, 5, 12))
        outline = Path.rect(0, 0, width, height, corner)
        pen = Stroke(
            page.rule.mix(page.ink, theme.pick("cards.border", (0, 0.4, 1))), theme.line_width
        )
        face, edge = Shape(outline, fill=page.surface), Shape(outline, stroke=pen)
        r, middle = 18 if theme.compact else 17, (self.label_width / 2 + 3, height / 2)
        disc = Path.rect(-r, -r, 2 * r, 2 * r, r)
        x = self.label_width + (3 if theme.compact else 6)
        mark: Node
        if style == "badge":
            mark = Shape(disc, fill=page.accent).translate(*middle)
        elif style == "ring":
            mark = Shape(disc, stroke=Stroke(page.accent, 1.6)).translate(*middle)
        elif style == "tab":
            mark = Shape(_tab(x, height, corner), fill=page.tint)
        else:
            mark = Shape(Path.line((x, 9), (x, height - 9)), stroke=Stroke(page.rule, 1.2))
        ink = {"badge": page.surface, "tab": page.ink}.get(style, page.accent)
        return Group(face, mark, edge), ink


def _tab(width: float, height: float, r: float) -> Path:
    """A rectangle with its left corners rounded."""
    corner = f"a{r} {r} 0 0 1"
    return Path.from_svg(
        f"M{width} {height} H{r} {corner} {-r} {-r} V{r} {corner} {r} {-r} H{width} Z"
    )
