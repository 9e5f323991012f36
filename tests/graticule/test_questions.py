"""The shared kinds of question, on a row of numbers whose answers are worked out by hand."""

import gc
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pytest

import graticule
from graticule import (
    Cards,
    Entities,
    Entity,
    Near,
    NoAnswer,
    Posed,
    SceneKind,
    Sight,
    Told,
    Unreadable,
    asking,
    pick_one,
    unseen,
)
from graticule.auditing import instance
from scenegraph import Group, Path, Scene, Shape, Text
from scenes.reading.states import differences


@dataclass(frozen=True)
class Row:
    numbers: dict[str, int]

    def draw(self, theme):
        cells = (
            theme.text(f"{name} {number}", 20).translate(120 * i).named(f"cell[{name}]")
            for i, (name, number) in enumerate(self.numbers.items())
        )
        return Group(*cells)


def read_row(sight):
    return Row({cell.text[0]: int(cell.number) for cell in sight.all("cell")})


def cells(row):
    members = [Entity(name, value, f"cell[{name}]", name) for name, value in row.numbers.items()]
    return Entities(
        members,
        "cell",
        "the cells",
        values=range(1, 10),
        revalued=lambda changes: Row(row.numbers | changes),
    )


class Level(NamedTuple):
    size: int


def random_row(rng, level):
    return Row({name: rng.integer(1, 9) for name in "ABCDEFGHIJKL"[: level.size]})


rows = SceneKind("mine", "row", sample=random_row, reread=read_row, levels=[Level(5)])
KNOWN = cells(Row({"A": 7, "B": 2, "C": 9, "D": 4, "E": 5}))
# A question, its answer and witnesses in KNOWN, and every answer that it should come to have.
KINDS = {
    "count": (lambda row: row.above(4).count(), 3, "ACE", range(6)),
    "chained": (lambda row: row.above(2).below(8).count(), 3, "ADE", range(6)),
    "total": (lambda row: row.pick("A", "B").total(), 9, "AB", range(4, 17)),
    "filtered total": (lambda row: row.pick(*"ABC").above(6).total(), 16, "AC", None),
    "value": (lambda row: row.value("D"), 4, "D", range(1, 10)),
    "difference": (lambda row: row.difference("C", "D"), 5, "CD", range(1, 6)),
    "largest": (lambda row: row.largest(), "C", "C", "ABCDE"),
    "second lowest above": (lambda row: row.above(3).ranked(2, smallest=True), "E", "E", "ABCDE"),
    "compare": (lambda row: row.compare("B", "E"), "E", "E", "BE"),
    "tie": (lambda row: row.compare("A", "B", equal="same"), "A", "AB", ["A", "B", "same"]),
    "only": (lambda row: row.above(8).only(), "C", "C", "ABCDE"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_answers_spreads_and_twins(kind):
    ask, answer, witnesses, answers = KINDS[kind]
    found = ask(KNOWN)
    assert found.answer.value == answer
    assert [part.role for part in found.annotation.parts] == [f"cell[{w}]" for w in witnesses]

    @rows.task(asking("Which?"))
    def question(row):
        return ask(cells(row))

    counts = Counter(question.problem(seed).answer.value for seed in range(600))
    assert answers is None or set(counts) == set(answers)
    assert max(counts.values()) < 2.2 * min(counts.values())
    for seed in range(20):
        twin = question.problem(seed, counterfactual=True)
        assert twin.answer != question.problem(seed).answer
    item = graticule.generate(question, 0)
    assert not [fault for check in instance.CHECKS.values() for fault in check(item)]


def test_a_chain_is_worked_link_by_link():
    assert [step.text for step in KNOWN.above(3).ranked(2, smallest=True).solution] == [
        "Read the cells: A (7), B (2), C (9), D (4) and E (5).",
        "Keep those that are above 3: A (7), C (9), D (4) and E (5).",
        "From the smallest, the order is D, E, A and C.",
        "The second smallest is E.",
    ]


def test_odd_one_out_and_paths():
    assert cells(Row({"A": 3, "B": 3, "C": 8, "D": 3})).odd_one_out().answer.value == "C"
    links = Row({"A": "C", "B": "A", "C": "D", "D": None, "E": "E"})
    assert cells(links).follow("B").answer.value == "D"
    with pytest.raises(NoAnswer, match="no end"):
        cells(links).follow("E")


def test_a_doubtful_answer_is_refused():
    tied = cells(Row({"A": 9, "B": 9, "C": 1}))
    for ask in (tied.largest, lambda: tied.ranked(2), tied.only, lambda: tied.value("Z")):
        with pytest.raises(NoAnswer):
            ask()
    with pytest.raises(NoAnswer, match="A and C"):
        Cards({"A": 2, "B": 3, "C": 4}).matching(lambda number: number % 2 == 0)


def test_there_may_be_any_number_of_levels():
    @rows.task(asking("What is the total?"), levels=[Level(size) for size in range(2, 10)])
    def total(row):
        return cells(row).total()

    assert len(graticule.generate(total, 0, level=8).problem.figure.numbers) == 9
    assert {total.problem(seed).level for seed in range(100)} == set(range(1, 9))
    with pytest.raises(ValueError, match="levels 1 to 8"):
        total.problem(0, 9)


def offered(rng, level):
    options = pick_one(rng, rng.sample(range(1, 10), 4))
    return Posed(Row({"X": options.correct}), {"cell": Told("X", "the cell")}, options=options)


@rows.task(asking("Which card has the number in $cell?"), sample=offered)
def same_number(row, cell, cards):
    return cards.matching(lambda text: text == str(row.numbers[cell]))


def test_cards_are_reread_by_their_printed_labels():
    item = graticule.generate(same_number, 0)
    assert item.record()["prompt"].startswith("Which card has the number in the cell?")
    assert not any(instance.reread(item))
    labels = [item._page[f"**/card[{label}]/label"] for label in "AB"]
    swapped = item._page.replacing({labels[0]: labels[1].node, labels[1]: labels[0].node})
    assert "cards['A']" in next(instance.reread(item, swapped))


def test_a_sight_leads_to_no_key_figure_or_fact():
    item = graticule.generate("task_math__dice__total", 0)
    reached, pending = {}, [Sight.of(item._page)]
    while pending:
        if id(thing := pending.pop()) not in reached and not callable(thing):
            reached[id(thing)] = thing
            pending += gc.get_referents(thing)
    kinds = {type(thing).__name__ for thing in reached.values()}
    assert "Shape" in kinds and not kinds & {"Dice", "Die", "Problem", "Item"}
    assert not [text for text in reached.values() if isinstance(text, str) and "die[" in text]


def test_only_what_shows_is_seen():
    dot = Shape(Path.circle(10), fill="#000")
    drawing = Group(
        dot.translate(80, 20).named("dot[last]"),
        dot.translate(20, 20).named("dot[first]"),
        dot.translate(50, 20).named("dot[covered]"),
        Shape(Path.circle(12, (50, 20)), fill="#f00"),
        Shape(Path.circle(10, (110, 20)), fill="#fff").named("dot[white]"),
        dot.translate(300, 20).named("dot[outside]"),
        Text("−2.5 V", 20).translate(10, 70).named("label"),
    )
    sight = Sight.of(Scene(drawing, (140, 90)))
    assert [dot.center for dot in sight.all("dot")] == [(20, 20), (80, 20)]
    assert sight.one("label").number == Fraction(-5, 2)
    assert sight.color_at((50, 20)).hex == "#ff0000"
    with pytest.raises(Unreadable, match="there are 2"):
        sight.one("dot")


def test_states_are_compared_field_by_field():
    @dataclass
    class Gauge:
        readings: tuple
        maker: str = unseen("")

    drawn = Gauge((Fraction(1, 2), 3), "ACME")
    assert not any(differences(drawn, Gauge((Near(0.52, 0.05), 3)), "state"))
    assert [*differences(drawn, Gauge((Near(0.52, 0.01), 4)), "state")] == [
        "the picture has state.readings[0] = 0.52, not Fraction(1, 2)",
        "the picture has state.readings[1] = 4, not 3",
    ]
