"""Questions about a laser beam among mirrors."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import plural
from scenes.reading.projection import CenterOf, SetOf
from scenes.science.mirror_field import Cell, Level, MirrorField, read_field, scattered

SCENE = [
    "A laser shines into a grid along the middle of a row or column, as its arrow shows. Each "
    "diagonal mirror reflects on both sides and turns the beam through a right angle.",
    "The picture shows a laser and a field of two-sided mirrors, seen from above. The beam sets "
    "off along the arrow, goes straight through empty squares and turns 90° at every mirror.",
    "Light enters this grid at the arrow. The slanted bars are mirrors, silvered on both faces, "
    "and the numbers round the edge name the ports by which the beam can leave.",
]
LEVELS = [
    Level(5, 4, 7, 3, 3),
    Level(6, 5, 12, 5, 4),
    Level(7, 6, 18, 7, 5),
    Level(9, 7, 28, 10, 6),
    Level(10, 8, 38, 14, 8),
    Level(14, 11, 85, 30, 11),
    Level(20, 15, 190, 62, 14),
    Level(26, 19, 350, 115, 17),
    Level(32, 23, 560, 190, 20),
    Level(38, 28, 850, 290, 24),
]
LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]
_WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
mirror_field = SceneKind(
    "science",
    "mirror_field",
    reread=read_field,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/mirror[*]": "mirror"},
)


def _legs(field: MirrorField) -> list[str]:
    """The beam's straight runs, such as "3 left"."""
    bounces, end = field.beam()
    legs = []
    for (x0, y0), (x1, y1) in pairwise((field.laser, *bounces, end)):
        run = abs(x1 - x0) + abs(y1 - y0)
        legs.append(f"{run} {_WAYS[(x1 - x0) // run, (y1 - y0) // run]}")
    return legs


def _field_of(facts: Mapping[str, Any]) -> MirrorField:
    (columns, rows), (x, y) = facts["size"], facts["laser"]
    mirrors = {(column, row): slant for column, row, slant in facts["mirrors"]}
    return MirrorField(columns, rows, mirrors, (x, y))


def _beside_laser(field: MirrorField) -> list[int]:
    return [port for cell, port in field.ports.items() if math.dist(cell, field.laser) < 1.5]


def _after_one_bounce(facts: Mapping[str, Any]) -> list[int]:
    field = _field_of(facts)
    first = field.beam().bounces[0]
    return [field.ports[replace(field, mirrors={first: field.mirrors[first]}).beam().exit]]


def _long_beamed(rng: Draw, level: Level) -> list[MirrorField]:
    """Of a field and some with one mirror turned, those whose beams bounce often enough."""
    field = scattered(rng, level)
    variants = field, *map(field.turned, rng.shuffled(field.beam().bounces)[:8])
    return [variant for variant in variants if len(variant.beam().bounces) >= level.bounces]


@deciding
def _with_long_beam(rng: Draw, level: Level) -> Variants:
    fields = _long_beamed(rng, level)
    # Beams tend to come back out beside the laser, so that is mostly refused.
    beside_allowed = rng.uniform() >= 0.8
    for field in fields:
        end = field.beam().exit
        if beside_allowed or field.ports[end] not in _beside_laser(field):
            yield end, field


@mirror_field.task(
    asking(
        "At which numbered port does the beam leave the grid?",
        "Follow the beam until it comes out. Which number does it reach?",
        "Which of the numbers round the edge does the light fall on?",
        answer="that number",
        annotation="the middle of that number",
        example=[3, 8, 14, 17],
    ),
    sample=_with_long_beam,
    shortcuts=[
        Shortcut("only the first mirror", _after_one_bounce, 0.05),
        Shortcut("a port beside the laser", lambda facts: _beside_laser(_field_of(facts)), 0.03),
    ],
    families=["spatial_relations", "state_update"],
)
def exit_port(field: MirrorField) -> Found:
    """Follow a beam from mirror to mirror, to the port by which it leaves."""
    bounces, end = field.beam()
    (first, *rest), port = _legs(field), field.ports[end]
    mirrors = map(field.mirror_role, dict.fromkeys(bounces))
    steps = [
        Step(f"Counting in squares, the beam goes {first} to its first mirror.", "**/laser"),
        Step(f"It then goes {listed(rest)}.", *mirrors),
        Step(f"After {len(bounces)} bounces it leaves at port {port}.", f"**/port[{port}]"),
    ]
    return Found(Answer("integer", port), CenterOf(f"**/port[{port}]"), steps)


def _nearest(letters: Mapping[str, Cell], target: Cell) -> str:
    return min(sorted(letters), key=lambda letter: math.dist(letters[letter], target))


@deciding
def _with_target(rng: Draw, level: Level) -> Variants:
    """Every lettered mirror is on the beam, so none can be ruled out for lying off it."""
    field = scattered(rng, level)
    bounces, end = field.beam()
    struck = sorted(set(bounces))
    if len(bounces) < level.bounces or len(struck) < level.lettered:
        return
    letters = dict(zip(LETTERS, rng.sample(struck, level.lettered), strict=False))
    beams = {letter: field.turned(cell).beam() for letter, cell in letters.items()}
    exits = [beam.exit for beam in beams.values()]
    # From a fork, since fields that allow it succeed more often and would be drawn too often.
    obvious_allowed = rng.fork("obvious").uniform() < 1.5 / level.lettered
    for letter, (turns, target) in beams.items():
        subtle = obvious_allowed or (letter != _nearest(letters, target))
        if exits.count(target) == 1 and target != end and subtle and 3 * len(turns) > level.bounces:
            yield letter, replace(field, letters=letters, target=target)


@mirror_field.task(
    asking(
        "Exactly one of the lettered mirrors, if it alone is turned to lie along the other "
        "diagonal of its square, sends the beam out at the ringed number. Which one?",
        "The beam should leave at the circled port. You may give one lettered mirror a quarter "
        "turn, and must leave all the others as they are. Which mirror do you turn?",
        "Which single lettered mirror must be rotated by 90° for the light to reach the number in "
        "the ring? Each letter names the mirror in its own square.",
        answer="that mirror's letter",
        annotation="the middle of that mirror",
        example=["A", "B", "C"],
    ),
    sample=_with_target,
    shortcuts=[Shortcut("nearest the ring", lambda f: [_nearest(f["letters"], f["target"])], 0.15)],
    families=["spatial_relations", "state_update", "logical_composition"],
)
def mirror_to_turn(field: MirrorField) -> Found:
    """Find the one mirror whose quarter turn sends the beam to a given port."""
    turned = {letter: field.turned(cell) for letter, cell in sorted(field.letters.items())}
    exits = {letter: variant.beam().exit for letter, variant in turned.items()}
    (letter,) = (letter for letter, end in exits.items() if end == field.target)
    others = (f"{name} gives {field.ports[end]}" for name, end in exits.items() if name != letter)
    role, port = field.mirror_role(field.letters[letter]), field.ports[exits[letter]]
    course = listed(_legs(turned[letter]))
    steps = [
        Step(f"As the mirrors stand, the beam leaves at {field.ports[field.beam().exit]}."),
        Step(f"With {letter} turned it goes, in squares, {course}, to port {port}.", role),
        Step(f"Turning another misses the ring: {listed(others)}. So it is {letter}.", "**/ring"),
    ]
    return Found(Answer("string", letter), CenterOf(role), steps)


def _squares(field: MirrorField) -> list[Cell]:
    """Those that the beam enters, in order. Some come twice."""
    bounces, end = field.beam()
    squares = [field.laser]
    for x1, y1 in (*bounces, end):
        while squares[-1] != (x1, y1):
            x, y = squares[-1]
            squares.append((x + (x < x1) - (x > x1), y + (y < y1) - (y > y1)))
    return squares[1:-1]


@deciding
def _with_returns(rng: Draw, level: Level) -> Variants:
    for field in _long_beamed(rng, level):
        squares = _squares(field)
        if len(set(squares)) < len(squares):
            yield len(set(squares)), field


@mirror_field.task(
    asking(
        "How many different squares of the grid does the beam light up, with or without a mirror?",
        "Count the grid's squares that the beam enters, mirrors' squares included. One that it "
        "enters twice counts only once.",
        "Shade every square of the grid that the light reaches, whether it turns there or not. How "
        "many squares are shaded?",
        answer="that number",
        annotation="the middle of the number at which the beam leaves",
        example=[9, 16, 42, 135],
    ),
    sample=_with_returns,
    shortcuts=[Shortcut("the beam's length", lambda f: [len(_squares(_field_of(f)))], 0.01)],
    families=["spatial_relations", "state_update", "counting"],
)
def lit_squares(field: MirrorField) -> Found:
    """Count the squares that a beam lights, though it comes to some of them twice."""
    squares, (bounces, end) = _squares(field), field.beam()
    lit, port = len(set(squares)), f"**/port[{field.ports[end]}]"
    again = len(bounces) - len(set(bounces))
    crossings = len(squares) - lit - again
    repeats = f"{plural(crossings, 'empty square')} and {plural(again, 'mirror')}"
    steps = [
        Step(f"Counting in squares, the beam goes {listed(_legs(field))}.", "**/laser"),
        Step(f"The last step leaves the grid, so it enters a square {len(squares)} times.", port),
        Step(f"It comes twice to {repeats}: {len(squares)} − {crossings + again} = {lit}."),
    ]
    return Found(Answer("integer", lit), CenterOf(port), steps)


def _struck(field: MirrorField) -> str:
    names = {cell: letter for letter, cell in field.letters.items()}
    return "".join(dict.fromkeys(names[cell] for cell in field.beam().bounces if cell in names))


def _outwards(letters: Mapping[str, Cell], laser: Cell) -> str:
    return "".join(sorted(sorted(letters), key=lambda letter: math.dist(letters[letter], laser)))


@deciding
def _with_waypoints(rng: Draw, level: Level) -> Variants:
    """Every lettered mirror is on the beam, and a twin deals the letters again."""
    field = scattered(rng, level)
    bounces = field.beam().bounces
    if len(bounces) >= level.bounces and len(set(bounces)) >= level.lettered:
        cells = rng.sample(sorted(set(bounces)), level.lettered)
        for _ in range(2):
            dealt = replace(field, letters=dict(zip(LETTERS, rng.shuffled(cells), strict=False)))
            if (order := _struck(dealt)) != _outwards(dealt.letters, field.laser):
                yield order, dealt


NAMED = "Each letter names the mirror in its own square."


@mirror_field.task(
    asking(
        f"{NAMED} In what order does the beam first strike the lettered mirrors?",
        f"{NAMED} Follow the beam. In what order are the lettered mirrors first hit?",
        f"{NAMED} A lettered mirror lights up, and stays lit, once the beam reaches it. In which "
        "order do they light up?",
        answer="the letters, once each, run together in that order",
        annotation="the middle of each lettered mirror",
        example=["CADB", "BDAC", "DAECB"],
    ),
    sample=_with_waypoints,
    levels=[level._replace(lettered=max(4, level.lettered)) for level in LEVELS],
    shortcuts=[
        Shortcut(
            "by distance from the laser", lambda f: [_outwards(f["letters"], f["laser"])], 0.01
        )
    ],
    families=["spatial_relations", "state_update", "ranking"],
)
def order_of_strikes(field: MirrorField) -> Found:
    """Put the lettered mirrors in the order in which a beam first strikes them."""
    order, bounces = _struck(field), field.beam().bounces
    roles = [field.mirror_role(field.letters[letter]) for letter in order]
    turns = listed(f"{letter} at {bounces.index(field.letters[letter]) + 1}" for letter in order)
    steps = [
        Step(f"Counting in squares, the beam goes {listed(_legs(field))}.", "**/laser"),
        Step(f"Numbering its bounces, it first meets {turns}. That spells {order}.", *roles),
    ]
    return Found(Answer("string", order), SetOf(CenterOf, roles), steps)
