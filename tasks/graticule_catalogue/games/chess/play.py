"""Questions in which moves are played from a chess position."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from graticule import Answer, Draw, Found, Posed, Shortcut, Step, asking, listed
from graticule_catalogue.games.chess.scene import (
    TOTAL,
    Level,
    chess,
    levels,
    page_of,
    positions_in,
    step_on,
)
from scenes.games.chess import Diagram, Diagrams, piece_role, ply_role
from scenes.games.chess_rules import BLACK, EMPTY, SQUARES, WHITE, Move, Position
from scenes.games.chess_setups import filled, kings, mating, quiet_move
from scenes.meaning.notes import Facts
from scenes.meaning.search import misleading, steps_from, varied
from scenes.meaning.words import added
from scenes.reading.projection import BoxOf, SetOf

# Of a mate, by level. More of either make it less likely that a check taken at random is the mate.
DECOYS, BOARDS = (12, 13, 11, 11, 11, 11, 8, 8, 6, 8), (1, 1, 2, 2, 2, 2, 4, 4, 6, 6)


def _played(rng: Draw, position: Position, start: int, turns: int) -> tuple[str, ...]:
    """A line that mostly moves a piece and its fellow, or none if it comes to a halt."""
    kind, here, line = position[start], start, list[str]()
    last = turns - 1 - rng.below(min(7, turns))  # the turn of the piece's last move
    for ply in range(2 * turns):
        side = (WHITE, BLACK)[ply % 2]
        others = [square for square in position.find(side) if square != here]
        starts = [rng.choice(others), *others]
        if kind in side:
            fellow = [square for square in others if position[square] == kind]
            first = rng.choice([fellow, fellow, [here], [here], []])
            if ply // 2 >= last:
                first = [here] if ply // 2 == last else fellow
            starts = first + starts
        if (move := quiet_move(rng, position, starts, kind)) is None:
            return ()
        line.append(position.written(move))
        position, here = position.after(move), move.end if move.start == here else here
    return tuple(line)


def _journey(diagram: Diagram, start: int) -> Iterator[tuple[int, Move]]:
    """The moves that a piece makes, each after its place in the line."""
    position = diagram.position
    for ply, text in enumerate(diagram.line):
        move = position.parsed(text, (WHITE, BLACK)[ply % 2])
        if move.start == start:
            yield ply, move
            start = move.end
        position = position.after(move)


def _last_moved(line: Sequence[str], piece: str) -> list[str]:
    """Where the last move by a piece of that kind and colour ends, if there is one."""
    return [text[-2:] for text in line[piece.islower() :: 2] if text[0] == piece.upper()][-1:]


def _with_line(rng: Draw, level: Level) -> Posed:
    kind, position = rng.choice("NRnr"), Position()
    while len(position.find(kind)) < 2 or not all(map(position.tries, position.find(kind))):
        position = filled(rng, kings(rng), level.size, kind)
    start, bare = (
        rng.choice(position.find(kind)),
        Diagram(position, level.size >= 20 and rng.below(2) == 1),
    )

    def replayed(_: Diagram) -> Diagram:
        return replace(bare, line=_played(rng, position, start, level.demand))

    def end(diagram: Diagram) -> int | None:
        ends = [start, *(move.end for _, move in _journey(diagram, start))]
        return None if ends[-1] == start or len(ends) <= level.demand // 4 else ends[-1]

    def decoys(diagram: Diagram) -> list[int]:
        return [*map(SQUARES.index, _last_moved(diagram.line, kind))]

    answer = misleading(rng, end, decoys, level.demand)
    return page_of([varied(rng, bare, replayed, answer)], start=SQUARES[start])


def _last_of_its_kind(facts: Facts) -> list[str]:
    piece = next(positions_in(facts))[SQUARES.index(facts["start"])]
    return _last_moved(facts["line"], piece)


@chess.task(
    asking(
        "Play through the numbered moves under the board, which are in standard algebraic "
        "notation. On which square does the piece that starts on $start finish?",
        "The game goes on with the moves printed below, in algebraic notation. Where is the piece "
        "now on $start once they have all been played?",
        "Follow the piece on $start through the line of moves beneath the diagram (algebraic "
        "notation, in numbered order). Which square is it on at the end?",
        answer="the name of the square",
        annotation="the box of the last printed move that this piece makes",
        example=["c6", "f3", "a5", "g4"],
    ),
    sample=_with_line,
    levels=levels(", and {} moves by each side", 3, 3, 6, 6, 9, 15, 24, 33, 45, 60, most=1),
    shortcuts=[Shortcut("the last move by a piece of its kind", _last_of_its_kind, 0.08)],
    families=["state_update", "spatial_relations"],
)
def square_after_line(page: Diagrams, start: str) -> Found:
    """Follow one of two like pieces through a line of moves in algebraic notation."""
    (diagram,), square = page.diagrams, SQUARES.index(start)
    steps = [Step(f"Follow the {diagram.position.named(square)}.", piece_role(square))]
    journey = [*_journey(diagram, square)]
    for ply, move in journey:
        text = f"At move {ply // 2 + 1}, {diagram.line[ply]} takes it from {SQUARES[move.start]}"
        steps.append(Step(f"{text} to {SQUARES[move.end]}.", ply_role(ply)))
    ply, move = journey[-1]
    steps.append(Step(f"It makes no later move, so it ends on {SQUARES[move.end]}."))
    return Found(Answer("string", SQUARES[move.end]), BoxOf(ply_role(ply)), steps)


def _with_mate(rng: Draw, level: Level) -> Posed:
    mates = [1, *[0] * (level.boards - 1)]
    position, *others = (mating(rng, level.size, level.demand, count) for count in mates)
    if rng.vary(False, (False, True)):
        position = Position("".join(position[square ^ 7] for square in range(64)))  # a to h
    return level.posed(rng, [position, *others])


def _any_check(facts: Facts) -> list[str]:
    return [str(move) for position in positions_in(facts) for move in position.checks()]


@chess.task(
    asking(
        "Exactly one move gives checkmate at once. Which is it?",
        "Find White's only mate in one.",
        "White has several checks, but just one of them is checkmate. What is that move?",
        several="Only one of the diagrams has a mate in one.",
        answer="the square that the piece leaves and the square that it reaches, as one string",
        annotation="the box of the piece that moves",
        example=["d1h5", "c3e4", "a1a8", "f4c7"],
    ),
    sample=_with_mate,
    levels=[
        *map(Level, range(14, 24), DECOYS, BOARDS, repeat(", and {} or more checks that fail"))
    ],
    shortcuts=[Shortcut("any check", _any_check, 0.04)],
    families=["spatial_relations", "state_update", "logical_composition"],
)
def mate_in_one(page: Diagrams) -> Found:
    """Find the only check that Black cannot answer."""
    steps, mates = [], []
    for board, position in enumerate(page.positions):
        for move, after in position.checks().items():
            if reply := after.escape():
                steps.append(
                    step_on(page, f"The check {move} is met by {reply}.", board, move.start)
                )
            else:
                mates.append((board, position, move))
    ((board, position, mate),) = mates
    text = (
        f"When the {position.named(mate.start)} goes to {SQUARES[mate.end]}, Black's king has no "
        f"safe square, and no capture or block ends the check. So {mate} is mate."
    )
    steps.append(step_on(page, text, board, mate.start, position.squares.index("k")))
    return Found(Answer("move", str(mate)), BoxOf(piece_role(mate.start, board)), steps)


def _hops_to_king(position: Position, *, wary: bool = True) -> dict[int, int]:
    """How far squares are from the black king, for White's knight. A `wary` one avoids capture."""
    bare = Position(position.squares.replace("N", EMPTY))
    guarded = {end for at in bare.find(BLACK if wary else "") for end in bare.reach(bare[at], at)}
    free = {*bare.find(EMPTY)} - guarded | {*position.find("N")}
    return steps_from(
        bare.squares.index("k"), lambda at: (s for s in bare.reach("N", at) if s in free)
    )


def _postings(rng: Draw, level: Level) -> dict[int, Position]:
    """One position with a lone white knight, by the moves that it needs from different squares."""
    while True:
        bare = Position(filled(rng, kings(rng), level.size).squares.replace("N", EMPTY))
        hops, rash = _hops_to_king(bare), _hops_to_king(bare, wary=False)
        detours = (at for at in hops if rash[at] < hops[at] <= level.demand + 1)
        starts = {hops[at] - 1: at for at in rng.shuffled(detours)}
        if len(starts) > 1 and bare.quiet:
            return {moves: bare.put("N", at) for moves, at in starts.items()}


def _with_knights(rng: Draw, level: Level) -> Posed:
    first, *others = ([*_postings(rng, level).values()] for _ in range(level.boards))
    return level.posed(rng, [rng.decide(first), *map(rng.choice, others)])


def _ignoring_attacks(facts: Facts) -> list[int]:
    hops = (
        _hops_to_king(position, wary=False)[position.squares.index("N")]
        for position in positions_in(facts)
    )
    return [sum(count - 1 for count in hops)]


_ALONE = "Nothing else moves, and pins are ignored."


@chess.task(
    asking(
        "The white knight makes move after move, only to empty squares that no black piece or pawn "
        f"attacks. {_ALONE} What is the fewest moves after which it attacks the black king?",
        "How few moves in a row does White's knight need to give check itself, if it never "
        f"captures and never lands where Black could take it, even at the end? {_ALONE}",
        "Find the white knight's shortest route to a square from which it attacks Black's king. "
        f"Every square that it lands on must be empty and not attacked by Black. {_ALONE} How many "
        "moves is it?",
        several=TOTAL,
        answer="the number of moves",
        annotation="the box of each white knight",
        example=[3, 5, 14, 41],
    ),
    sample=_with_knights,
    levels=levels(", and routes of up to {} moves", 5, 5, 6, 6, 7, *[8] * 5, sizes=range(12, 22)),
    shortcuts=[Shortcut("ignoring Black's attacks", _ignoring_attacks, 0.02)],
    families=["spatial_relations", "topology", "state_update"],
)
def knight_route(page: Diagrams) -> Found:
    """Find the fewest safe moves in which a knight gives check."""
    steps, roles, counts = [], [], []
    for board, position in enumerate(page.positions):
        hops, route = _hops_to_king(position), position.find("N")
        while hops[route[-1]] > 1:
            route.append(min(hops.keys() & position.reach("N", route[-1]), key=hops.__getitem__))
        checks = listed(SQUARES[square] for square in hops if hops[square] == 1)
        text = f"The knight can safely check from {checks}. A shortest safe route is "
        text += "–".join(SQUARES[square] for square in route)
        steps.append(step_on(page, f"{text}.", board, route[0], position.squares.index("k")))
        roles.append(piece_role(route[0], board))
        counts.append(len(route) - 1)
    steps.append(Step(f"That makes {added(counts, sum(counts))} moves."))
    return Found(Answer("integer", sum(counts)), SetOf(BoxOf, roles), steps)
