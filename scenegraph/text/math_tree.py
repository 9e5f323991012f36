"""A formula as it is written, before anything has a size."""

from dataclasses import dataclass
from typing import Literal

from scenegraph.geometry.paint import Color
from scenegraph.text.math_symbols import Role

# Whether scripts go above and below: always, only in a displayed formula, or never.
Limits = Literal["always", "display", "never"]


@dataclass(frozen=True, kw_only=True)
class Item:
    role: Role = "plain"
    limits: Limits = "never"


@dataclass(frozen=True)
class Symbol(Item):
    """A letter, a sign, a whole number or a word."""

    text: str
    alphabet: str = ""
    is_prose: bool = False


@dataclass(frozen=True)
class Row(Item):
    items: tuple[Item, ...] = ()
    style: int | None = None  # from 0 for a display to 3 for a script's script
    color: Color | None = None


@dataclass(frozen=True)
class Space(Item):
    width: float


@dataclass(frozen=True)
class Fraction(Item):
    numerator: Item
    denominator: Item
    has_bar: bool = True


@dataclass(frozen=True)
class Root(Item):
    radicand: Item
    index: Item | None


@dataclass(frozen=True)
class Scripts(Item):
    base: Item
    subscript: Item | None
    superscript: Item | None


@dataclass(frozen=True)
class Delimiter(Item):
    char: str
    height: float | None  # None for that of the brackets round it


@dataclass(frozen=True)
class Brackets(Item):
    open: str
    body: Row
    close: str


@dataclass(frozen=True)
class Accent(Item):
    base: Item
    mark: str
    is_wide: bool


@dataclass(frozen=True)
class Ruled(Item):
    """Something with lines drawn over, under, round or through it; or only its room."""

    command: str
    base: Item


@dataclass(frozen=True)
class Matrix(Item):
    environment: str
    rows: tuple[tuple[Row, ...], ...]
    columns: str  # l, c or r for each, with | for a rule
    ruled_rows: tuple[int, ...] = ()  # those with a rule above
