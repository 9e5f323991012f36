"""Questions about hanging mobiles."""

from dataclasses import replace
from fractions import Fraction

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, listed, only
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import LETTERS, added
from scenes.puzzles.mobile import Level, Mobile, Piece, balanced, read_mobile, role, span
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "Each rod of this mobile is marked off in equal parts. A rod balances when load times "
    "distance from the string that holds it is the same on both sides. Rods and strings weigh "
    "nothing.",
    "The picture shows a mobile of weightless rods and strings. The marks on any one rod are "
    "evenly spaced, and it is in balance if its two loads, each multiplied by the length of its "
    "arm, are equal.",
    "In this mobile only the hanging shapes have weight, and their size says nothing of it. Marks "
    "divide each rod evenly, and the law of the lever decides whether it balances.",
]
LEVELS = [*map(Level, (4, 5, 6, 7, 9, 12, 15, 18, 21, 24), (4, 5, 6, 8, 9, 11, 13, 16, 20, 26))]
mobile = SceneKind("puzzles", "mobile", reread=read_mobile, levels=LEVELS, prompts={"scene": SCENE})


def _fork(one: str, other: str) -> int:
    """The length of the key of the lowest rod that two weights both hang from."""
    return next(depth for depth, side in enumerate(one) if side != other[depth])


@deciding
def _with_one_known(rng: Draw, level: Level) -> Variants:
    top = balanced(rng, level)
    weights = {key: piece.weight for key, piece in top.pieces() if not piece.loads}
    known = max(rng.shuffled(weights), key=len)
    others = [key for key in rng.shuffled(weights) if weights[key] != weights[known]]
    others.sort(key=lambda key: 2 * _fork(key, known) - len(key))
    shown = weights[known] * rng.integer(1, min(7, max(1, 400 // max(weights.values()))))
    count = max(1, level.weights // 2 - 4)
    fields = {"asked": "weight marked “?”" if count == 1 else "total of the weights marked “?”"}
    for start in range(min(2 + level.weights // 8, len(others) + 1 - count)):
        keys = others[start : start + count] if count == 1 else rng.sample(others, count)
        figure = Mobile(top.labelled({known: str(shown), **dict.fromkeys(keys, "?")}), level)
        yield sum(weights[key] for key in keys), Posed(figure, prompt_fields=fields)


@mobile.task(
    asking(
        "Every rod balances, and one weight is given. What is the $asked?",
        "The whole mobile is in balance. Work from the numbered weight to find the $asked.",
        "All the rods hang level of their own accord, and the blank weights are not all alike. "
        "Find the $asked.",
        answer="that weight, as a number",
        annotation="the middle of each question mark",
        example=[6, 15, 28, 40],
    ),
    sample=_with_one_known,
    shortcuts=[Shortcut("ignoring the arms' lengths", lambda facts: [facts["by_halves"]], 0.06)],
    families=["formula_evaluation", "topology", "counting"],
)
def missing_weight(figure: Mobile) -> Found:
    """Carry one known weight up through the levers of a mobile, and down to others."""
    pieces = dict(figure.top.pieces())
    known = only((key for key, piece in pieces.items() if piece.label.isdigit()), "number")
    asked = [key for key, piece in pieces.items() if piece.label == "?"]
    loads = {known: Fraction(pieces[known].label)}
    steps = [Step("An end bears the rod's load times the other arm's share of its length.")]
    shared = min(_fork(known, key) for key in asked)
    ups = [known[:depth] for depth in range(len(known), shared, -1)]
    downs = {key[:depth] for key in asked for depth in range(shared + 1, len(key) + 1)}
    for key in (*ups, *sorted(downs.difference(ups))):
        rod, side = key[:-1], "left" if key[-1] == "L" else "right"
        share = Fraction(pieces[rod].arms[side == "left"], sum(pieces[rod].arms))
        if key in ups:
            loads[rod] = loads[key] / share
            text = f"{loads[key]} on the {side} makes {loads[rod]} in all"
        else:
            loads[key] = loads[rod] * share
            text = f"{loads[key]} of {loads[rod]} hangs on the {side}"
        steps.append(Step(f"With arms of {listed(pieces[rod].arms)}, {text}.", role(rod)))
    total = sum(terms := [loads[key] for key in asked])
    steps.append(Step(f"So the marked weight is {added(terms, total)}.", *map(role, asked)))
    by_halves = float(sum(loads[known] * Fraction(2) ** (len(known) - len(key)) for key in asked))
    labels = SetOf(CenterOf, (f"{role(key)}/label" for key in asked))
    return Found(Answer("integer", total), labels, steps, facts={"by_halves": by_halves})


def _upset(rng: Draw, piece: Piece, keys: list[str], key: str = "T") -> Piece:
    """Some rods have an arm that is one part too long or too short."""
    if not piece.loads:
        return piece
    left, right = piece.arms
    if key in keys:
        near = ((left + 1, right), (left - 1, right), (left, right + 1), (left, right - 1))
        left, right = rng.choice([arms for arms in near if min(arms)])
    sides = zip("LR", piece.loads, strict=True)
    loads = tuple(_upset(rng, load, keys, key + side) for side, load in sides)
    return replace(piece, arms=(left, right), loads=loads)


@deciding
def _with_faults(rng: Draw, level: Level) -> Variants:
    top = balanced(rng, level)
    rods = rng.shuffled(key for key, piece in top.pieces() if piece.loads)
    labels = {key: str(piece.weight) for key, piece in top.pieces()}
    labels |= zip(rods, LETTERS, strict=False)
    for _ in range(3):
        keys = rng.sample(rods, rng.integer(1, (len(rods) + 2) // 2))
        if span(upset := _upset(rng, top, keys)) <= 1.05 * level.room:
            yield frozenset(keys), Mobile(upset.labelled(labels), level)


def _load(piece: Piece) -> int:
    return sum(map(_load, piece.loads)) if piece.loads else int(piece.label)


@mobile.task(
    asking(
        "The rods are being held level, and each is named by the letter on the string above it. "
        "Which of them are not in balance?",
        "The numbers are weights, and the letter on a string names the rod that hangs from it. "
        "All are drawn level, but some would tip if they were let go. Which?",
        "Check each rod against all that hangs from its two ends; its letter is just above it. "
        "List those that do not balance, although they are drawn level.",
        answer="a list of those rods' letters",
        annotation="the letter of each of those rods",
        example=[["A"], ["B", "D"], ["A", "C", "E"]],
    ),
    sample=_with_faults,
    shortcuts=[Shortcut("the rods with unequal loads", lambda facts: [facts["unequal"]], 0.08)],
    families=["formula_evaluation", "aggregation", "filtering"],
)
def unbalanced_rods(figure: Mobile) -> Found:
    """Find every rod of a mobile whose two moments differ."""
    steps, tipping, unequal = [], {}, []
    for key, rod in reversed([pair for pair in figure.top.pieces() if pair[1].loads]):
        (left, right), (near, far) = map(_load, rod.loads), rod.arms
        sign = "=" if left * near == right * far else "≠"
        steps.append(Step(f"{rod.label}: {left} × {near} {sign} {right} × {far}.", role(key)))
        if sign == "≠":
            tipping[rod.label] = f"{role(key)}/label"
        if left != right:
            unequal.append(rod.label)
    steps.append(Step(f"So {listed(sorted(tipping))} would tip."))
    answer, facts = Answer("label_set", sorted(tipping)), {"unequal": sorted(unequal)}
    return Found(answer, SetOf(CenterOf, tipping.values()), steps, facts=facts)
