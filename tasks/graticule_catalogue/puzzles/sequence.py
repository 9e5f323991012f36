"""Questions about sequences of pictures, and about analogies between pairs of them."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, compress, cycle, islice, pairwise, product
from typing import Any, NamedTuple

from graticule import Answer, Cards, Draw, Found, Posed, SceneKind, Shortcut, Step, asking, pick_one
from scenes import OptionCards
from scenes.meaning.search import most_alike
from scenes.meaning.words import listed, ordinal, plural, spoken_number
from scenes.puzzles.joined_squares import grown, perimeter
from scenes.puzzles.mosaic import Mosaic, Tiling, read_mosaic
from scenes.puzzles.panels import Panels, panel_role, read_panels
from scenes.puzzles.tracery import Tracery, lines_among, read_tracery, spoken, turned
from scenes.puzzles.track import TOKENS, Track, landmarks, read_track
from scenes.reading.evidence import Legible
from scenes.reading.projection import BoxOf, SetOf

sequence = SceneKind(
    "puzzles", "sequence", things={"**/panel[*]/box": "panel of the puzzle itself/panels"}
)
_SHOWN = 5  # frames of a track, whose four moves tell the kinds of gait apart


class Race(NamedTuple):
    squares: int  # inside the track
    tokens: int
    gaits: int  # how many of steady, alternating and quickening may occur
    frame: int = _SHOWN + 1
    turning: bool = False  # each frame is drawn at its own angle

    def __str__(self) -> str:
        gaits = listed(("steady", "alternating", "growing")[: self.gaits], "or")
        course = f"a {'turning ' if self.turning else ''}track round {self.squares} squares"
        return (
            f"{plural(self.tokens, 'token')} on {course}, in {gaits} moves, to frame {self.frame}."
        )


def _gait(rng: Draw, gaits: int, stops: int) -> list[int]:
    """A token's moves between the frames that are shown, clockwise; each is under half a lap."""
    most, kind, way = (
        min(max(7, stops // 4), (stops - 1) // 2),
        rng.below(gaits),
        rng.choice((-1, 1)),
    )
    if kind == 2:
        start = rng.integer(0, most - 3)
        return [way * (start + move) for move in range(_SHOWN - 1)]
    one, other = rng.sample(range(1, most + 1), 2)
    return [way * one, rng.choice((-1, 1)) * other if kind else way * one] * 2


def _course(rng: Draw, level: Race) -> tuple[complex, ...]:
    """Long enough to leave every token a clear run, and unlike itself at any other angle."""
    while True:
        inside = grown(rng, level.squares, min(4.2, math.sqrt(level.squares / 1.8) + 0.3))
        stops = [complex(x - 0.5, y - 0.5) for x, y in perimeter(inside)]
        first, *others = landmarks(stops)
        if not others and len(stops) >= max(10, _SHOWN * level.tokens):
            middle = min(0, sum(stops) / len(stops), key=lambda z: max(abs(s - z) for s in stops))
            return tuple(stop - middle for stop in stops[first:] + stops[:first])


def _race(rng: Draw, level: Race) -> Posed:
    course, turns = _course(rng, level), rng.sample(range(0, 360, 25), _SHOWN)
    turns = [*turns, 0] if level.turning else [0] * (_SHOWN + 1)
    stops, runs = len(course), list[list[int]]()
    for token in range(level.tokens):
        moves = _gait(rng, level.gaits, stops)
        tried = ([place % stops for place in accumulate(moves, initial=i)] for i in range(stops))
        clear = [run for run in tried if not any(any(map(int.__eq__, run, o)) for o in runs)]
        runs.append(rng.decide(clear) if token == level.tokens - 1 else rng.choice(clear))
    tokens = (*zip(*runs, strict=True), ())
    frames = (
        Track(stops, placed, course, turn) for placed, turn in zip(tokens, turns, strict=True)
    )
    captions = tuple(f"Frame {number}" for number in (*range(1, _SHOWN + 1), level.frame))
    names = listed(f"the {token}" for token in TOKENS[: level.tokens])
    return Posed(
        Panels(tuple(frames), 3, captions),
        {"frame": level.frame},
        prompt_keys={"gaits": str(level.gaits)} | ({"turning": "used"} if level.turning else {}),
        prompt_fields={"tokens": names + (", in that order" if level.tokens > 1 else "")},
    )


def _continued(moves: Sequence[int], count: int) -> list[int]:
    """The next moves of a gait that alternates, or that changes evenly."""
    if moves[:2] == moves[2:]:
        return [*islice(cycle(moves), count)]
    return [moves[-1] + (moves[1] - moves[0]) * (ahead + 1) for ahead in range(count)]


@sequence.task(
    asking(
        "The last panel numbers the stops. In frame $frame, which stop holds $tokens?",
        "Continue the sequence to frame $frame. By the numbers in the last panel, give the stop of "
        "$tokens.",
        "Where is each shape in frame $frame? Use the stop numbers of the last panel, and answer "
        "for $tokens.",
        scene=[
            "From frame to frame, each solid shape moves round the track by a rule of its own.",
            "The frames show a closed track, along which every solid shape keeps to its own "
            "pattern of moves.",
            "Each solid shape travels from stop to stop round the loop, making one move between "
            "frames.",
        ],
        gaits={
            "1": ["A shape always makes the same move."],
            "2": ["A shape repeats one move, or alternates between two."],
            "3": ["A shape repeats one move, alternates between two, or adds a stop to each move."],
        },
        turning="The same track is drawn at a different angle in each frame, but never flipped.",
        answer="a list with one stop number for each shape",
        annotation="the numbers of those stops in the last panel",
        example=[[4], [9, 2], [7, 12, 3]],
    ),
    sample=_race,
    reread=partial(read_panels, read_track),
    levels=[
        *(Race(4, 1, 1), Race(5, 2, 1), Race(7, 2, 2), Race(9, 3, 2), Race(11, 3, 3)),
        *(Race(15, 4, 3, 7), Race(17, 4, 3, 8, turning=True), Race(22, 5, 3, 9, turning=True)),
        *(Race(28, 6, 3, 10, turning=True), Race(34, 6, 3, 12, turning=True)),
    ],
    shortcuts=[Shortcut("the stops of the last frame shown", lambda facts: [facts["last"]], 0.02)],
    families=["state_update", "counting", "topology"],
)
def later_stops(figure: Panels[Track], frame: int) -> Found:
    """Infer how each token moves round a track, and say where it will be."""
    *shown, key = figure.contents
    ends, steps, half = [], [Step("Count clockwise moves as positive.")], key.stops // 2
    for token, run in zip(
        TOKENS, zip(*(track.tokens for track in shown), strict=True), strict=False
    ):
        moves = [(after - before + half) % key.stops - half for before, after in pairwise(run)]
        later = _continued(moves, frame - _SHOWN)
        ends.append((run[-1] + sum(later)) % key.stops + 1)
        text = f"The {token} is at {listed(stop + 1 for stop in run)}, so it moves by "
        text += f"{listed(map(spoken_number, moves))}. Going on by "
        text += f"{listed(map(spoken_number, later))} brings it to {ends[-1]}."
        steps.append(Step(text, f"**/token[{token}]"))
    return Found(
        Answer("integer_list", ends),
        SetOf(BoxOf, (f"**/number[{end}]" for end in dict.fromkeys(ends))),
        steps,
        evidence=[Legible("**/number[*]")],
        facts={"last": [stop + 1 for stop in shown[-1].tokens]},
    )


class Film(NamedTuple):
    rows: int
    columns: int
    dots: int
    turning: bool = False

    def __str__(self) -> str:
        frames = plural(self.rows * self.columns, "turned frame" if self.turning else "frame")
        return f"{frames} of lines among {self.dots} × {self.dots} dots."


def _shuffled_film(rng: Draw, level: Film) -> Posed:
    count, every = level.rows * level.columns, rng.shuffled(lines_among(level.dots))
    cut = round(0.32 * len(every))
    lines, unused, films = frozenset(every[:cut]), every[cut:], []
    for leaving in every[:count]:  # no line moves twice, so only neighbours are one move apart
        shown = turned(lines, level.dots, rng.below(4) if level.turning else 0)
        films.append(Tracery(level.dots, shown, 200 if level.dots < 6 else 210))
        unused.sort(key=lambda line: -len({*line} & {*leaving}))
        lines ^= {leaving, unused.pop(0)}
    order, swap = rng.shuffled(range(count)), rng.integer(1, count - 2)
    if rng.vary(False, (False, True)):
        order[swap : swap + 2] = order[swap + 1], order[swap]
    contents = tuple(films[order.index(place)] for place in range(count))
    captions = tuple(str(place + 1) for place in range(count))
    figure, keys = Panels(contents, level.columns, captions), {"turning": "used"}
    return Posed(figure, {"start": order[0] + 1}, prompt_keys=keys if level.turning else {})


def _as_printed(facts: Mapping[str, Any]) -> list[list[int]]:
    numbers = range(1, len(facts["panels"]) + 1)
    return [[facts["start"], *(number for number in numbers if number != facts["start"])]]


@sequence.task(
    asking(
        "These frames have been shuffled. In their true order, each differs from the one before by "
        "the move of a single dot-to-dot line. Frame $start is first. What is the order?",
        "A pattern was changed step by step, by moving one short line each time, and the pictures "
        "were mixed up. Starting with picture $start, put them all back in order.",
        "Arrange all the panels in a chain that begins with panel $start, so that just one line "
        "between neighbouring dots changes its place from each panel to the next.",
        turning="Any panel may have been given some quarter turns, which count as no change.",
        answer="a list of all their numbers, in order",
        annotation="the panel that comes last",
        example=[[2, 4, 1, 3], [3, 1, 6, 2, 5, 4], [5, 2, 3, 6, 1, 4]],
    ),
    sample=_shuffled_film,
    reread=partial(read_panels, read_tracery),
    levels=[
        *(Film(2, 2, 3), Film(2, 3, 3), Film(2, 3, 4), Film(2, 4, 4), Film(2, 4, 5)),
        *(Film(3, 3, 5), Film(3, 3, 5, turning=True), Film(3, 4, 6, turning=True)),
        *(Film(3, 5, 7, turning=True), Film(4, 5, 7, turning=True)),
    ],
    shortcuts=[Shortcut("the order on the page", _as_printed, 0.03)],
    families=["comparison", "ranking", "state_update"],
)
def frame_order(figure: Panels[Tracery], start: int) -> Found:
    """Put shuffled frames in order, when each moves one line of the last."""
    left = {int(k): panel.lines for k, panel in zip(figure.captions, figure.contents, strict=True)}
    order, lines = [start], left.pop(start)
    steps = [Step(f"Begin at {start}, and name dots by (row, column).", panel_role(start - 1))]
    dots = figure.contents[0].dots
    views = {(k, q): turned(panel, dots, q) for q in range(4) for k, panel in left.items()}
    while len(order) <= len(left):
        near = (
            key for key, panel in views.items() if len(panel ^ lines) == 2 and key[0] not in order
        )
        number, quarters = next(near)
        before, lines = lines, views[number, quarters]
        move = f"{spoken(min(before - lines))} to {spoken(min(lines - before))}"
        turn = f", once that is turned {90 * quarters}° clockwise" if quarters else ""
        steps.append(Step(f"Moving {move} gives {number}{turn}.", panel_role(number - 1)))
        order.append(number)
    return Found(Answer("integer_list", order), BoxOf(panel_role(order[-1] - 1)), steps)


Ring = frozenset[int]  # its dark cells, clockwise from the top right corner


class Change(NamedTuple):
    flip: bool  # left to right, before the turn
    turn: int  # cells clockwise
    swap: bool  # of light and dark

    def of(self, ring: Ring, sides: int) -> Ring:
        moved = frozenset(((-2 - cell if self.flip else cell) + self.turn) % sides for cell in ring)
        return frozenset(range(sides)) - moved if self.swap else moved

    def __str__(self) -> str:
        turn = f"turned {plural(self.turn, 'cell')} clockwise"
        parts = ("flipped left to right", turn, "given the opposite colours")
        return listed(compress(parts, self)) if any(self) else "left alone"


def _changes(sides: int) -> list[Change]:
    return [Change(*parts) for parts in product((False, True), range(sides), (False, True))]


def _rings(web: Mosaic) -> list[Ring]:
    _, count, sides = web.tiling
    return [frozenset(c % sides for c in web.dark if c // sides == ring) for ring in range(count)]


class Analogy(NamedTuple):
    sides: int
    choices: tuple[int, ...]  # for each ring, the turns among which the cards differ
    changes: str = "turns"  # a key of CHANGES

    def __str__(self) -> str:
        rings, cards = plural(len(self.choices), "ring"), math.prod(self.choices)
        return f"{rings} of {self.sides} cells, with {self.changes}, and {cards} cards."


CHANGES = {
    "turns": ["Each ring is turned by an amount of its own."],
    "swaps": ["Each ring is turned by its own amount, and may have light and dark swapped."],
    "flips": [
        "Each ring changes in its own way: it may be flipped left to right, is then turned, and "
        "may have light and dark swapped."
    ],
}


def _lopsided(rng: Draw, sides: int) -> Ring:
    """A ring on which no two changes have the same effect."""
    while True:
        ring = frozenset(rng.sample(range(sides), sides // 2 - (rng.below(3) == 0)))
        if sum(change.of(ring, sides) == ring for change in _changes(sides)) == 1:
            return ring


def _analogy(rng: Draw, level: Analogy) -> Posed:
    sides, tiling = level.sides, Tiling("web", len(level.choices), level.sides)
    first, third = ([_lopsided(rng, sides) for _ in level.choices] for _ in range(2))
    rivals = []
    for count in level.choices:
        flip = level.changes == "flips" and rng.below(3) > 0
        swap, turn = level.changes != "turns" and rng.below(2) > 0, rng.integer(1, sides - count)
        rivals.append([Change(flip, turn + more, swap) for more in range(count)])

    def web(rings: Sequence[Ring], changes: Sequence[Change] = ()) -> Mosaic:
        rings = [c.of(ring, sides) for c, ring in zip(changes, rings, strict=False)] or rings
        dark = frozenset(index * sides + cell for index, ring in enumerate(rings) for cell in ring)
        return Mosaic(tiling, dark, radius=min(92, 68 + 2 * sides))

    results = {web(third, changes): changes for changes in product(*rivals)}
    options = pick_one(rng, results)
    shown = web(first), web(first, results[options.correct]), web(third)
    figure = Panels(shown, 2 if len(results) > 8 else 4, query=True, arrows=True)
    return Posed(
        figure, options=options, show=lambda card: card, prompt_keys={"changes": level.changes}
    )


def _most_like_second(facts: Mapping[str, Any]) -> list[str]:
    return most_alike(facts["panels"][1], facts["options"])


@sequence.task(
    asking(
        "Which card, $labels, shows the third pattern after the same changes?",
        "Apply those changes to the third pattern, ring for ring. Which of the cards $labels is "
        "the result?",
        "Choose the card ($labels) that is to the third pattern as the second is to the first.",
        scene=[
            "The first arrow links a pattern of rings to a changed copy of it.",
            "In the panels with arrows, the first pattern of rings is changed into the second.",
            "The first pair of this analogy shows how the rings of a pattern are altered.",
        ],
        changes=CHANGES,
    ),
    sample=_analogy,
    reread=partial(read_panels, read_mosaic),
    read_card=read_mosaic,
    levels=[
        *(Analogy(8, (2, 2)), Analogy(8, (2, 3)), Analogy(10, (2, 3)), Analogy(10, (2, 2, 2))),
        *(Analogy(sides, (2, 2, 2), "swaps") for sides in (10, 12)),
        *(Analogy(sides, (2, 2, 3), "flips") for sides in (12, 16)),
        *(Analogy(sides, (2, 2, 2, 2), "flips") for sides in (14, 18)),
    ],
    shortcuts=[Shortcut("the card most like the second pattern", _most_like_second, 0.2)],
    families=["transformation", "matching"],
)
def ring_analogy(figure: Panels[Mosaic], cards: Cards[Mosaic]) -> Found:
    """Infer what is done to each ring of a pattern, and do the same to another."""
    sides, due, steps = figure.contents[0].tiling.sides, [], []
    for index, (before, after, other) in enumerate(zip(*map(_rings, figure.contents), strict=True)):
        (change,) = (change for change in _changes(sides) if change.of(before, sides) == after)
        due.append(change.of(other, sides))
        text = f"The {ordinal(index + 1)} ring from the middle is {change}."
        steps.append(Step(text, panel_role(0), panel_role(1)))
    steps.append(Step("Do the same to the third pattern.", panel_role(2)))

    def fault(label: str, card: Mosaic) -> Step:
        ring = next(
            index for index, ring_lines in enumerate(_rings(card)) if ring_lines != due[index]
        )
        return Step(
            f"Card {label} has the {ordinal(ring + 1)} ring wrong.", OptionCards.card(label)
        )

    return cards.matching(lambda card: _rings(card) == due, first=steps, fault=fault)
