"""The characters of a `text` element, each with its span and the position that it is given."""

import re
from dataclasses import dataclass, field

from scenegraph.importing import values
from scenegraph.importing.document import Element
from scenegraph.importing.fonts import Font, font_of
from scenegraph.importing.limits import unsupported
from scenegraph.importing.reading import Place, Reading, Y, axis_of, conditions_hold

_SPANS = ("tspan", "a", "textPath", "tref", "altGlyph")
_BLANKS = str.maketrans("\t\n\r", "   ")
_SPACES = re.compile(" +")
_WORD_START = re.compile(r"(?<![\w'’])\w")


@dataclass(eq=False)
class Span:
    """An element within a text, or the text itself."""

    element: Element
    place: Place
    font: Font
    parent: "Span | None"
    rise: float = 0  # of its baseline
    baseline: str = "auto"  # which of its baselines lies on the text's
    path: "Span | None" = None  # the `textPath` that it is in
    lines: dict[str, Place] = field(default_factory=dict)  # decorations, and whose paint they take
    characters: range = range(0)


@dataclass(slots=True)
class Character:
    text: str
    span: Span
    x: float | None = None
    y: float | None = None
    dx: float | None = None
    dy: float | None = None
    rotate: float | None = None
    level: int = 0  # odd where it runs from the right


class Lettering:
    """`spans` are inner ones first, so the text itself is last."""

    def __init__(self, reading: Reading, element: Element, place: Place) -> None:
        self.reading = reading
        self.characters: list[Character] = []
        self.spans: list[Span] = []
        self._collect(element, place, None)
        last = self.characters[-1] if self.characters else None
        if last and last.text == " " and last.span.place.style.white_space != "pre":
            self.characters.pop()

    def _collect(self, element: Element, place: Place, parent: Span | None) -> None:
        span, start = self._span(element, place, parent), len(self.characters)
        content = element.content
        if element.kind == "tref" and (source := self.reading.find(element.href)):
            content = [self.reading.once(("characters", source), lambda: source.characters)]
        self.reading.budget.descend(1)
        self.reading.budget.draw(len(content) / 2 + element.bulk)
        for part in content:
            if isinstance(part, str):
                self._add(part, span)
            elif part.kind in _SPANS and conditions_hold(part):
                style = place.style.child(part.declared)
                if style.display != "none":
                    self._collect(part, place.styled(style), span)
        self.reading.budget.depth -= 1
        span.characters = range(start, len(self.characters))
        self.spans.append(span)
        if element.kind != "textPath":
            self._position(span)

    def _span(self, element: Element, place: Place, parent: Span | None) -> Span:
        style = place.style
        if parent and (style.clip_path or style.mask or style.filter):
            raise element.blamed(unsupported("a clip, a mask or a filter on part of a text"))
        span = Span(element, place, font_of(style), parent)
        span.rise = (parent.rise if parent else 0) + place.pixels(style.baseline_shift, Y)
        if parent:
            span.path = span if element.kind == "textPath" else parent.path
        span.baseline = style.alignment_baseline
        if span.baseline in ("auto", "baseline"):
            is_set = not parent or "dominant-baseline" in element.declared
            span.baseline = style.dominant_baseline if is_set or not parent else parent.baseline
        span.lines = (parent.lines if parent else {}) | dict.fromkeys(style.text_decoration, place)
        return span

    def _add(self, text: str, span: Span) -> None:
        style, text = span.place.style, text.translate(_BLANKS)
        before = self.characters[-1].text if self.characters else " "
        if style.white_space != "pre":
            text = _SPACES.sub(" ", text).removeprefix(" " if before == " " else "")
        if style.text_transform == "capitalize":
            text = _WORD_START.sub(lambda letter: letter[0].title(), "x" * before.isalnum() + text)
            text = text[before.isalnum() :]
        elif style.text_transform != "none":
            text = text.upper() if style.text_transform == "uppercase" else text.lower()
        if text.strip():
            style.check_text()
        self.reading.budget.draw(len(text) / 2)
        self.characters += [Character(character, span) for character in text]

    def _position(self, span: Span) -> None:
        """Hand out an element's lists to the characters that no inner one has positioned."""
        element, characters = span.element, self.characters[span.characters.start :]
        self.reading.budget.draw(len(characters) / 64)
        for name in ("x", "y", "dx", "dy"):
            lengths = element.read(name, values.lengths, None) or ()
            self.reading.budget.draw(len(lengths) / 16)
            for character, length in zip(characters, lengths, strict=False):
                if getattr(character, name) is None:
                    setattr(character, name, span.place.pixels(length, axis_of(name)))
        if angles := element.read("rotate", values.numbers, None):
            for i, character in enumerate(characters):
                if character.rotate is None:
                    character.rotate = angles[min(i, len(angles) - 1)]
