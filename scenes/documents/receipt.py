"""A till receipt or an invoice, with marks added in pen."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from scenegraph import Box, Group, Node, Path, Shape, Stroke
from scenes.documents.boxes import BOX, BOXES_SHOWN, boxes, read_boxes, scattered
from scenes.documents.printing import PLACES, Press, level_with
from scenes.meaning.notes import Notes
from scenes.reading.evidence import Legible
from scenes.reading.sight import Sight, Unreadable, only
from scenes.reading.states import unseen
from scenes.style.rng import Rng
from scenes.style.theme import Theme

_STOCK = {
    "Grocers": "Apples Barley Butter Cheese Cocoa Coffee Cream Dates Eggs Figs Flour Honey Juice "
    "Leeks Lemons Lentils Limes Milk Oats Olives Onions Pasta Pears Plums Rice Sugar",
    "Hardware": "Bolts Brush Bulbs Cable Chalk Clamps Dowels Filler Fuses Gloves Glue Hinges Hooks "
    "Latch Nails Nuts Paint Pegs Pliers Primer Putty Rivets Rope Screws Tape Twine",
}
_PITCH, _RIGHT, _MARGIN = 31, 480, 300  # px: between lines, to the text's end, across pen lines
_WIDTHS = {"quantity": 150, "price": 90, "amount": 115, "code": 60}  # px, of the columns
_PEN_MARKS = {"cross": "M-7 -7 L7 7 M7 -7 L-7 7", "tick": "M-8 0 L-3 7 L8 -8"}


class Level(NamedTuple):
    lines: int
    crossed: int
    kinds: int  # of tax, of offer and of fault; and people, less one
    most: int  # of one item on a line
    reach: int  # how many lines a pen line may stray
    days: int = 0  # boxes that show a quantity, in place of a number

    def __str__(self) -> str:
        return (
            f"{self.lines} lines of up to {self.most} items, {self.crossed} crossed out. Rates, "
            f"offers or errors: {self.kinds}. Pen lines stray by up to {self.reach}."
        ) + (f" Quantities are filled boxes, out of {self.days}." if self.days else "")


class Line(NamedTuple):
    item: str
    quantity: int
    price: int  # in cents, as all money is
    amount: int | None  # None where the column is not printed
    code: str = ""
    mark: str = ""  # in pen: "cross" or "tick"
    days: str = ""  # a digit for each box, 1 where one was delivered

    @property
    def cost(self) -> int:
        return self.quantity * self.price if self.amount is None else self.amount


def money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


@dataclass(frozen=True)
class Receipt:
    """`ties` gives, for each line, the place in `initials` that its pen line leads to."""

    lines: tuple[Line, ...]
    footer: tuple[tuple[str, str], ...] = ()
    initials: tuple[str, ...] = ()
    ties: tuple[int, ...] = ()
    shop: str = unseen("")

    @property
    def kept(self) -> dict[int, Line]:
        return {i: line for i, line in enumerate(self.lines) if line.mark != "cross"}

    @property
    def total(self) -> int:
        """Before any tax or offer."""
        return sum(line.cost for line in self.kept.values())

    @staticmethod
    def role(line: int, part: str = "item") -> str:
        return f"**/{part}[{line}]"

    def notes(self) -> Notes:
        parts = ("item", *_WIDTHS, "mark", "term", "value", "initial")
        legible = Legible(tuple(f"**/{part}[*]" for part in parts))
        used = {"marks": any(line.mark for line in self.lines), "boxes": self.lines[0].days}
        return Notes(
            evidence=[legible, *BOXES_SHOWN * bool(used["boxes"])],
            prompt_keys={convention: "default" for convention in used if used[convention]},
        )

    def draw(self, theme: Theme) -> Node:
        design = theme.pick("receipt.design", ("till", "invoice", "docket"))
        press = Press(theme, "JetBrains Mono" if design == "till" else None)
        foot = len(self.lines) * _PITCH
        sheet = Box(-48, -106, _RIGHT + 22, foot + (len(self.footer) + 1) * _PITCH + 14)
        return Group(
            *self._stationery(press, design, sheet, theme.pick("receipt.number", range(204, 990))),
            *self._entries(press),
            *self._pen(Press(theme, "Comic Neue")),
        )

    def _stationery(self, press: Press, design: str, sheet: Box, number: int) -> Iterator[Node]:
        foot, page = len(self.lines) * _PITCH, press.page
        rules = Path.joined(Path.line((0, y), (_RIGHT, y)) for y in (-_PITCH - 17, -17, foot - 12))
        if design == "till":
            teeth = [(sheet.x0 + i * sheet.width / 50, 7 * (i % 2)) for i in range(51)]
            edge = [(x, sheet.y0 - dy) for x, dy in teeth]
            edge += [(x, sheet.y1 + dy) for x, dy in reversed(teeth)]
            yield Shape(Path.polygon(edge), fill=page.surface, stroke=Stroke(page.rule, 1.2))
            yield press.title(self.shop.upper(), _RIGHT / 2, -78, "center")
        else:
            yield press.paper(sheet, 8 * (design == "docket"))
            yield press.title(self.shop, 0, -78)
            yield press.text(f"{design.title()} {number}", _RIGHT, -78, "right")
        if design == "invoice":
            yield press.panel(Box(-8, -_PITCH - 17, _RIGHT + 8, -17), page.tint)
            yield from press.bands(-8, _RIGHT + 8, range(_PITCH - 15, foot - 15, 2 * _PITCH), 30)
        if design == "docket":
            yield press.across(0, _RIGHT, range(15, foot - _PITCH, _PITCH), press.faint, 1)
        yield Shape(rules, stroke=Stroke(page.ink, 1.2, dash=(7, 5) if design == "till" else ()))
        yield press.text("Thank you for your custom", _RIGHT / 2, sheet.y1 - 28)

    def _entries(self, press: Press) -> Iterator[Node]:
        headings = {"quantity": "Qty", "price": "Each", "amount": "Amount", "code": "Tax"}
        yield press.text("Item", 0, -_PITCH - 1, "left", bold=True)
        printed = [_printed(line) for line in self.lines]
        columns = [name for name in _WIDTHS if printed[0][name]]
        for k, name in enumerate(columns):
            x = _RIGHT - sum(_WIDTHS[later] for later in columns[k + 1 :])
            yield press.text(headings[name], x, -_PITCH - 1, "right", bold=True)
            for i, (line, texts) in enumerate(zip(self.lines, printed, strict=True)):
                if name == "quantity" and line.days:
                    days = boxes(press, line.days).named(f"days[{i}]")
                    yield days.translate(x - BOX * len(line.days) / 4, i * _PITCH)
                else:
                    yield press.text(texts[name], x, i * _PITCH, "right").named(f"{name}[{i}]")
        for i, line in enumerate(self.lines):
            yield press.text(line.item, 0, i * _PITCH, "left").named(f"item[{i}]")
        for i, (term, value) in enumerate(self.footer):
            y = (len(self.lines) + i) * _PITCH + 10
            yield press.text(term, 0, y, "left", bold=True).named(f"term[{i}]")
            yield press.text(value, _RIGHT, y, "right", bold=True).named(f"value[{i}]")

    def _pen(self, press: Press) -> Iterator[Node]:
        ink = press.page.accent
        pen = Stroke(ink, 2.2, cap="round", join="round")
        for i, line in enumerate(self.lines):
            if line.mark:
                mark = Shape(Path.from_svg(_PEN_MARKS[line.mark]), stroke=pen)
                yield mark.translate(-26, i * _PITCH).named(f"mark[{i}]")
        x0, x1 = _RIGHT + 10, _RIGHT + _MARGIN
        for i, end in enumerate(self.ties):
            tie = Path.line((x0, i * _PITCH), (x1, end * _PITCH))
            yield Shape(tie, stroke=Stroke(ink, 1.7, cap="round")).named(f"tie[{i}]")
        for i, initial in enumerate(self.initials):
            text = press.text(initial, x1 + 17, i * _PITCH, bold=True, height=16)
            yield Group(text.named(f"initial[{i}]"), frame=Box(x1, -16, x1 + 34, i * _PITCH + 16))


def _printed(line: Line) -> dict[str, str]:
    amount = "" if line.amount is None else str(money(line.amount))
    price = str(money(line.price))
    return {"quantity": str(line.quantity), "price": price, "amount": amount, "code": line.code}


def shopping(blank: Rng, rng: Rng, level: Level) -> Receipt:
    """Lines for different items, all correctly worked out. Boxes leave that to the reader."""
    trade = blank.choice([*_STOCK])
    marks = ["cross", "tick"] * level.crossed + [""] * (level.lines - 2 * level.crossed)
    items, lines = blank.sample(_STOCK[trade].split(), level.lines), []
    for item, mark in zip(items, rng.shuffled(marks), strict=True):
        quantity = rng.integer(1 + level.days // 4, level.most)
        price = 10 * rng.integer(5, 60) if level.most < 5 else rng.integer(45, 989)
        days = scattered(rng, quantity, level.days) if level.days else ""
        amount = None if days else quantity * price
        lines.append(Line(item, quantity, price, amount, mark=mark, days=days))
    return Receipt(tuple(lines), shop=f"{blank.choice(PLACES)} {trade}")


def read_receipt(sight: Sight) -> Receipt:
    items, initials = sight.all("item"), sight.all("initial")
    parts = {name: sight.all(name) for name in (*_WIDTHS, "mark", "value", "days")}

    def beside(item: Sight, name: str) -> str:
        return " ".join(part.text for part in level_with(item, parts[name]))

    def cents(text: str) -> int:
        return round(float(text) * 100)

    lines = []
    for item in items:
        marks = level_with(item, parts["mark"])
        mark = "".join("cross" if len(mark.outlines) == 2 else "tick" for mark in marks)
        if any(len(mark.outlines) == 1 and len(mark.outlines[0]) != 3 for mark in marks):
            raise Unreadable(f"the mark beside {item} is neither a tick nor a cross")
        quantity, price, amount, code = (beside(item, name) for name in _WIDTHS)
        total = cents(amount) if amount else None
        days = "".join(map(read_boxes, level_with(item, parts["days"])))
        count = days.count("1") if days else int(quantity)
        lines.append(Line(item.text, count, cents(price), total, code, mark, days))
    ties, ends = [], [sorted(tie.outlines[0]) for tie in sight.all("tie")]
    for item in items if initials else ():
        y = only((end[1] for start, end in ends if abs(start[1] - item.center[1]) < 8), "pen line")
        reached = (i for i, initial in enumerate(initials) if abs(initial.center[1] - y) < 8)
        ties.append(only(reached, f"initial for {item}"))
    footer = tuple((term.text, beside(term, "value")) for term in sight.all("term"))
    return Receipt(tuple(lines), footer, tuple(initial.text for initial in initials), tuple(ties))
