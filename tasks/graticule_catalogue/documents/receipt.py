"""Questions about a receipt or an invoice."""

from dataclasses import replace

from graticule import (
    Answer,
    BoxOf,
    Found,
    NoAnswer,
    Posed,
    Rng,
    SceneKind,
    SetOf,
    Step,
    Told,
    asking,
    listed,
)
from graticule_catalogue.documents._search import searched
from scenes.documents.receipt import Level, Receipt, money, read_receipt, shopping
from scenes.meaning.words import added

SCENE = ["The picture shows a shop's bill.", "This is a bill.", "Here is a bill for some shopping."]
CROSSES = [
    "Leave out any line with a cross beside it; a tick changes nothing.",
    "Any line marked with a pen cross was cancelled. All other lines count, ticked or not.",
    "Ignore any line that has a cross beside it, and treat a ticked line like any other.",
]
BOXES = [
    "Under Qty is a box for each day, filled in if one was delivered. A line costs that quantity "
    "times the price of each.",
    "A line's quantity is the number of its boxes that are filled in, one for each delivery, and "
    "it costs that many times the price of each.",
]
LEVELS = [
    Level(3, 0, 1, 3, 1),
    Level(5, 1, 1, 4, 1),
    Level(7, 1, 2, 4, 2),
    Level(9, 2, 2, 6, 2),
    Level(11, 2, 2, 7, 3),
    Level(14, 3, 3, 9, 3),
    Level(17, 3, 3, 12, 4),
    Level(20, 4, 3, 15, 5),
    Level(23, 4, 3, 15, 6, 20),
    Level(26, 4, 3, 21, 7, 28),
]
receipts = SceneKind(
    "documents",
    "receipt",
    reread=read_receipt,
    levels=LEVELS,
    prompts={"scene": SCENE, "marks": {"default": CROSSES}, "boxes": {"default": BOXES}},
)
MONEY = {"answer": "that sum of money, as a number", "example": [1.35, 7.2, 18.64, 42.05]}


def _sum_of(cents: int) -> Answer:
    return Answer("number", money(cents))


def _footer(bill: Receipt) -> SetOf:
    """The tax rates or the terms of the offers."""
    return SetOf(BoxOf, [bill.role(i, "value") for i in range(len(bill.footer))])


def _with_initials(blank: Rng, rng: Rng, level: Level) -> Posed:
    bill = shopping(blank, rng, level)
    people = blank.sample("ABDEHKMNRST", 2 if level.days else level.kinds + 1)  # so more to count
    initials = rng.shuffled(people[i % len(people)] for i in range(level.lines))
    ties = [*range(level.lines)]
    for _ in range(4 * level.lines):
        a = rng.below(level.lines)
        b = min(a + rng.integer(1, level.reach), level.lines - 1)
        if max(abs(ties[a] - b), abs(ties[b] - a)) <= level.reach:
            ties[a], ties[b] = ties[b], ties[a]
    bill = replace(bill, initials=tuple(initials), ties=tuple(ties))
    return Posed(bill, {"person": blank.choice(people)})


SHARING = asking(
    "A straight pen line joins each item to the initial of the person who pays for it. How much "
    "does $person pay?",
    "Friends split the bill by ruling a straight line from each item to an initial. What is the "
    "share of $person?",
    "Follow the straight pen lines from the items to the initials. What do the items that lead "
    "to $person come to?",
    annotation="the name of each item that this person pays for",
    **MONEY,
)


@searched(
    receipts,
    SHARING,
    _with_initials,
    ["topology", "filtering", "aggregation"],
    defeats=["reading straight across"],
)
def share_of_bill(bill: Receipt, person: str) -> Found:
    """Trace crossing pen lines from amounts to initials, and add one person's share."""
    paid = {i: line for i, line in bill.kept.items() if bill.initials[bill.ties[i]] == person}
    if not paid:
        raise NoAnswer("this person pays nothing")
    amounts = [line.cost for line in paid.values()]
    roles, items = [*map(bill.role, paid)], listed(line.item for line in paid.values())
    ties = (bill.role(i, "tie") for i in paid)
    steps = [
        Step(f"The lines that count and lead to {person} are for {items}.", *ties),
        Step(f"They come to {added([*map(money, amounts)], money(sum(amounts)))}.", *roles),
    ]
    across = sum(line.cost for i, line in bill.kept.items() if bill.initials[i] == person)
    facts = {"reading straight across": _sum_of(across).value}
    return Found(_sum_of(sum(amounts)), SetOf(BoxOf, roles), steps, facts=facts)


def _with_tax(blank: Rng, rng: Rng, level: Level) -> Posed:
    bill, codes = shopping(blank, rng, level), "ABCD"[: level.kinds]
    rates = rng.sample((5, 10, 20) if level.most < 5 else range(3, 24), len(codes))
    dealt = rng.shuffled(codes[i % len(codes)] for i in range(level.lines))
    lines = tuple(line._replace(code=code) for line, code in zip(bill.lines, dealt, strict=True))
    footer = tuple((f"Tax {code}", f"{rate}%") for code, rate in zip(codes, rates, strict=True))
    return Posed(replace(bill, lines=lines, footer=footer))


ROUNDING = "Round only the final sum, to two decimal places, with a half going up."
TAXING = asking(
    f"The prices are before tax. How much tax is due in all, at the rates shown? {ROUNDING}",
    f"Tax is added to each line's cost at the rate for its letter. Find the total tax. {ROUNDING}",
    f"No price includes tax yet. Using each line's tax code, what is the tax in all? {ROUNDING}",
    annotation="each tax rate, as the percentage printed at the foot",
    **MONEY,
)
FLAT = "the average of several rates"


@searched(
    receipts,
    TAXING,
    _with_tax,
    ["filtering", "aggregation", "formula_evaluation"],
    bounds={FLAT: 0.01},
)
def tax_due(bill: Receipt) -> Found:
    """Sort the lines by their tax codes, and work out the tax at each rate."""
    steps, total = [], 0  # in hundredths of a cent
    for term, rate in bill.footer:
        costs = {i: line.cost for i, line in bill.kept.items() if line.code == term[-1]}
        base = sum(costs.values())
        tax = base * int(rate[:-1])
        total += tax
        amounts = added([*map(money, costs.values())], money(base))
        text = f"Code {term[-1]} covers {amounts}, and {rate} of that is {money(tax) / 100}."
        steps.append(Step(text, *map(bill.role, costs)))
    due = (total + 50) // 100
    steps.append(Step(f"The tax in all, rounded, is {money(due)}."))
    mean = sum(int(rate[:-1]) for _, rate in bill.footer) / len(bill.footer)
    flat = _sum_of(round(bill.total * mean / 100))
    facts = {FLAT: flat.value} if bill.footer[1:] else {}
    return Found(_sum_of(due), _footer(bill), steps, facts=facts)


def _with_errors(blank: Rng, rng: Rng, level: Level) -> Posed:
    bill = shopping(blank, rng, level)
    lines = [line._replace(amount=line.cost) for line in bill.lines]
    for i in rng.sample(range(level.lines), rng.integer(level.kinds, 2 * level.kinds)):
        excess = rng.integer(1, 9) * rng.choice((10, 10, 100))  # the last digit stays right
        if level.days:  # a delivery too many, which arithmetic alone does not show
            excess = lines[i].price
        lines[i] = lines[i]._replace(amount=lines[i].cost + excess)
    return Posed(replace(bill, lines=tuple(lines)))


CHECKING = asking(
    "Each amount should be the quantity times the price of each, but at least one is too high. By "
    "how much is the customer overcharged in all?",
    "Check every amount against its quantity and unit price. What do the overcharges add up to?",
    "The bill has at least one amount that is more than quantity × price. How much should be "
    "refunded altogether?",
    annotation="each wrong amount that counts",
    **MONEY,
)
FIRST_ERROR = "stopping at the first error, on seven lines or more"


@searched(
    receipts,
    CHECKING,
    _with_errors,
    ["formula_evaluation", "comparison", "aggregation"],
    defeats=[FIRST_ERROR],
)
def overcharge(bill: Receipt) -> Found:
    """Check each line's multiplication, and add up the errors."""
    steps, errors = [], {}
    for i, (item, quantity, price, amount, *_) in bill.kept.items():
        if amount and (excess := amount - quantity * price):
            errors[bill.role(i, "amount")] = excess
            due = f"{quantity} × {money(price)} = {money(quantity * price)}"
            text = f"{item} should be {due}, so {money(amount)} is {money(excess)} too much."
            steps.append(Step(text, bill.role(i, "amount")))
    if not (total := sum(errors.values())):
        raise NoAnswer("every error is crossed out")
    excesses = added([*map(money, errors.values())], money(total))
    steps.append(Step(f"The other lines are right, so the overcharge is {excesses}."))
    facts = {FIRST_ERROR: _sum_of(next(iter(errors.values()))).value} if len(bill.lines) > 6 else {}
    return Found(_sum_of(total), SetOf(BoxOf, errors), steps, facts=facts)


def _with_offers(blank: Rng, rng: Rng, level: Level) -> Posed:
    bill = shopping(blank, rng, level)
    stock = bill.lines[: max(2, level.lines // 3 + 1)]
    rung = rng.shuffled(stock[i % len(stock)] for i in range(level.lines))
    lines = tuple(
        line._replace(item=item.item, price=item.price, amount=None)
        for item, line in zip(rung, bill.lines, strict=True)
    )
    sizes = {item.item: rng.integer(2, 2 + level.kinds) for item in stock[: level.kinds]}
    offers = [(f"Offer: {item}", f"{size} for {size - 1}") for item, size in sizes.items()]
    return Posed(replace(bill, lines=lines, footer=tuple(offers)))


OFFER = (
    'An offer of "3 for 2" makes one free in every full three of that item, counted over the whole '
    "bill; other offers work likewise."
)
PAYING = asking(
    f"{OFFER} What is there to pay after the offers?",
    f"{OFFER} Work out the total cost, with every offer applied.",
    f"{OFFER} How much does the shopping cost once the free items are taken off?",
    annotation='the terms of each offer, such as "3 for 2"',
    **MONEY,
)


@searched(
    receipts,
    PAYING,
    _with_offers,
    ["matching", "aggregation", "formula_evaluation"],
    defeats=["no offers"],
)
def total_after_offers(bill: Receipt) -> Found:
    """Gather items that are rung up on several lines, and apply multi-buy offers."""
    offers = {term.split()[-1]: int(terms.split()[0]) for term, terms in bill.footer}
    steps, costs = [], []
    for item, price in {line.item: line.price for line in bill.kept.values()}.items():
        quantities = {i: line.quantity for i, line in bill.kept.items() if line.item == item}
        count = sum(quantities.values())
        free = count // offers[item] if item in offers else 0
        costs.append((count - free) * price)
        bought = added([*quantities.values()], count) + (f", with {free} free" if free else "")
        text = f"{item}: {bought}; {count - free} × {money(price)} = {money(costs[-1])}."
        steps.append(Step(text, *map(bill.role, quantities)))
    steps.append(Step(f"The total is {added([*map(money, costs)], money(sum(costs)))}."))
    facts = {"no offers": _sum_of(bill.total).value}
    return Found(_sum_of(sum(costs)), _footer(bill), steps, facts=facts)


def _with_budget(blank: Rng, rng: Rng, level: Level) -> Posed:
    """The budget would pay for most of a typical bill."""
    typical = shopping(blank.fork("shop"), blank.fork("lines"), level)
    budget = typical.total * 3 // 400 + 1
    return Posed(shopping(blank, rng, level), {"budget": Told(100 * budget, f"{budget}.00")})


IN_TURN = (
    "Go down the bill from the top. Pay for a whole line if enough is left for it; if not, skip it "
    "and go on."
)
SPENDING = asking(
    f"A gift card holds $budget. {IN_TURN} How much is on the card at the end?",
    f"You have only $budget to spend. {IN_TURN} What is left over?",
    f"The budget is $budget. {IN_TURN} How much of it remains after the last line?",
    annotation="the name of each item that is skipped for want of money",
    **MONEY,
)
GIVING_UP = "stopping at the first line that costs too much"


@searched(receipts, SPENDING, _with_budget, ["state_update", "comparison"], defeats=[GIVING_UP])
def budget_left(bill: Receipt, budget: int) -> Found:
    """Spend a budget line by line, skipping whatever it no longer covers."""
    steps, skipped, left = [], {}, budget
    for i, line in bill.kept.items():
        if line.cost > left:
            skipped[bill.role(i)], outcome = left, "which is too much"
        else:
            left -= line.cost
            outcome = f"which leaves {money(left)}"
        steps.append(Step(f"{line.item}: {money(line.cost)}, {outcome}.", bill.role(i)))
    if not skipped:
        raise NoAnswer("the budget covers everything")
    facts = {GIVING_UP: _sum_of(max(skipped.values())).value}
    return Found(_sum_of(left), SetOf(BoxOf, skipped), steps, facts=facts)
