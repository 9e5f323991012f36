"""Questions about a chess position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from scenes.games.chess import Diagram, Diagrams, piece_role, ply_role, read_diagrams
from scenes.games.chess_rules import BLACK, KINDS, SQUARES, WHITE, Move, Position
from scenes.games.chess_setups import filled, kings, mating, pinning, quiet_move, shifted
from scenes.meaning.search import Variants, deciding, misleading, tuned, varied
from scenes.meaning.words import added, plural
from scenes.reading.projection import BoxOf, SetOf

SCENE = [
    "White is to move in $shown, and White's pawns advance towards rank 8. There is no castling or "
    "en passant.",
    "In $shown it is White's turn, and White's side of the board is rank 1. Castling and en "
    "passant are not available.",
    "Look at $shown, with White to play and White's pawns heading for rank 8. Neither side may "
    "castle or capture en passant.",
]
TOTAL = "Count in every diagram, and give the total for the whole page."
Facts = Mapping[str, Any]


class Level(NamedTuple):
    size: int
    demand: int  # how many of what a task adds to the position
    boards: int
    wording: str  # for the demand, at {}

    def posed(self, rng: Draw, positions: Sequence[Position], **given: Any) -> Posed:
        sides = rng.fork("turned")
        diagrams = [Diagram(own, self.size >= 20 and sides.below(2) == 1) for own in positions]
        return _posed(sides.shuffled(diagrams), **given)

    def __str__(self) -> str:
        view = ", seen from either side" if self.size >= 20 else ""
        pieces = f"about {self.size} pieces{view}{self.wording.format(self.demand)}"
        return f"{plural(self.boards, 'board')} of {pieces}."


def _posed(diagrams: Sequence[Diagram], **given: Any) -> Posed:
    keys = {"several": "used"} if diagrams[1:] else {}
    fields = {"shown": "each of these chess diagrams" if keys else "this chess diagram"}
    return Posed(Diagrams(tuple(diagrams)), given, prompt_keys=keys, prompt_fields=fields)


def _levels(wording: str, *demands: int, most: int = 12) -> list[Level]:
    boards = (min(most, count) for count in (1, 1, 1, 1, 1, 2, 4, 6, 9, 12))
    return [*map(Level, range(10, 30, 2), demands, boards, [wording] * 10)]


chess = SceneKind(
    "games",
    "chess",
    reread=read_diagrams,
    prompts={"scene": SCENE},
    things={"**/piece[*]": "chess piece"},
)


def _positions(facts: Facts) -> Iterator[Position]:
    return map(Position.of, facts["pieces"])


def _step(page: Diagrams, text: str, board: int, *squares: int) -> Step:
    """Diagrams are numbered in reading order."""
    where = f"Diagram {board + 1}: " if page.diagrams[1:] else ""
    return Step(where + text, *(piece_role(square, board) for square in squares))


def _despite_checks(position: Position, pieces: str) -> int:
    return sum(len(position.tries(square)) for square in position.find(pieces))


def _ignoring_pins(facts: Facts) -> list[int]:
    named = "".join(kind for kind, name in KINDS.items() if name in facts["movers"])
    return [sum(_despite_checks(position, named) for position in _positions(facts))]


@deciding
def _with_pins(rng: Draw, level: Level) -> Variants:
    kinds = "".join([*rng.shuffled("QRBN"), "P", "K"][: level.demand])
    victims = kinds[: 1 + (level.demand > 2) + (level.size > 24)]
    pinned = (pinning(rng, victims) for _ in range(level.boards))
    position, *others = (filled(rng, bare, level.size, kinds, spared) for bare, spared in pinned)
    present = {kind: sum(len(own.find(kind)) for own in (position, *others)) for kind in WHITE}
    names = (KINDS[k] + ("s" if n > 1 else "") for k, n in present.items() if n and k in kinds)
    asked = Told(kinds, listed(names))
    for _ in range(5):
        total = len([*position.moves(kinds)])
        if 0 < total < _despite_checks(position, kinds):
            yield total, level.posed(rng, [position, *others], movers=asked)
        position = shifted(rng, shifted(rng, position, "QRBNP"), "QRBNPnp")


@chess.task(
    asking(
        "How many legal moves can White make with the white $movers, in all? No move may "
        "leave White's king in check.",
        "Count every legal move of White's $movers, captures included. A move that would "
        "expose White's king to check is not legal.",
        "Taking pins into account, what is the total number of legal moves open to White's "
        "$movers?",
        several=TOTAL,
        answer="the number of moves",
        annotation="the box of each white piece that is asked about, even if it cannot move",
        example=[6, 13, 22, 35],
    ),
    sample=_with_pins,
    levels=_levels(", with pins; the moves of {} of the six kinds", 1, 1, 2, 2, 3, 4, 5, 6, 6, 6),
    shortcuts=[Shortcut("ignoring pins", _ignoring_pins, 0.02)],
    families=["counting", "spatial_relations", "aggregation"],
)
def legal_move_count(page: Diagrams, movers: str) -> Found:
    """Count the legal moves of some of White's pieces, where pins forbid some."""
    steps, roles, counts = [], [], [0] * len(page.diagrams)
    for board, position in enumerate(page.positions):
        for start in position.find(movers):
            safe = {SQUARES[move.end]: position.is_safe(move) for move in position.tries(start)}
            ends, barred = ([end for end in safe if safe[end] == legal] for legal in (True, False))
            text = f"The {position.named(start)} has {plural(len(ends), 'move')}"
            text += f": {listed(ends)}." if ends else "."
            if barred:
                text += f" Going to {listed(barred, 'or')} would leave the king in check."
            steps.append(_step(page, text, board, start))
            roles.append(piece_role(start, board))
            counts[board] += len(ends)
    steps.append(Step(f"That makes {added(counts, sum(counts))} in all."))
    return Found(Answer("integer", sum(counts)), SetOf(BoxOf, roles), steps)


def _under_fire(rng: Draw, level: Level) -> Posed:
    def count(position: Position) -> int | None:
        verdicts = position.outnumbered().values()
        return None if all(verdicts) else sum(verdicts)

    start, *others = (filled(rng, kings(rng), level.size) for _ in range(level.boards))
    position = tuned(rng, start, lambda old: shifted(rng, old), count, range(1, level.demand + 1))
    return level.posed(rng, [position, *others])


def _all_attacked(facts: Facts) -> list[int]:
    return [sum(len(position.outnumbered()) for position in _positions(facts))]


_DIRECT = "Pawns count as pieces. Count only direct lines, through no other piece, and ignore pins."


@chess.task(
    asking(
        f"How many pieces, of either colour, have more attackers than defenders? {_DIRECT}",
        "A piece is outnumbered if more enemy pieces attack it than friendly pieces defend it. How "
        f"many pieces, white and black together, are outnumbered? {_DIRECT}",
        "Count the white and black pieces that are attacked more times than they are defended. "
        f"{_DIRECT}",
        several=TOTAL,
        answer="the number of such pieces",
        annotation="the box of each such piece",
        example=[1, 2, 4, 6],
    ),
    sample=_under_fire,
    levels=_levels(", with up to {} outnumbered on one", 3, 4, 4, 5, 5, 6, 7, 7, 8, 8),
    shortcuts=[Shortcut("ignoring defenders", _all_attacked, 0.02)],
    families=["counting", "spatial_relations", "comparison", "filtering"],
)
def outnumbered_count(page: Diagrams) -> Found:
    """Count the pieces that have more attackers than defenders."""
    steps, roles = [], []
    for board, position in enumerate(page.positions):
        reach = {at: position.reach(position[at], at) for at in position.find(WHITE + BLACK)}
        for square, outnumbered in position.outnumbered().items():
            own = WHITE if position[square] in WHITE else BLACK
            bearing = [start for start in reach if square in reach[start]]
            attackers = listed(SQUARES[start] for start in bearing if position[start] not in own)
            defenders = [SQUARES[start] for start in bearing if position[start] in own]
            defence = f"defended from {listed(defenders)}" if defenders else "undefended"
            text = f"The {position.named(square)} is attacked from {attackers} and is {defence}"
            verdict = "counts" if outnumbered else "holds"
            steps.append(_step(page, f"{text}: it {verdict}.", board, square))
            if outnumbered:
                roles.append(piece_role(square, board))
    steps.append(Step(f"Nothing else is attacked, so the count is {len(roles)}."))
    return Found(Answer("integer", len(roles)), SetOf(BoxOf, roles), steps)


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
    return _posed([varied(rng, bare, replayed, answer)], start=SQUARES[start])


def _last_of_its_kind(facts: Facts) -> list[str]:
    piece = next(_positions(facts))[SQUARES.index(facts["start"])]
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
    levels=_levels(", and {} moves by each side", 3, 3, 6, 6, 9, 15, 24, 33, 45, 60, most=1),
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
    return [str(move) for position in _positions(facts) for move in position.checks()]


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
    levels=_levels(", and {} or more checks that fail", 4, 5, 6, 6, 7, 5, 3, 3, 3, 3, most=9),
    shortcuts=[Shortcut("any check", _any_check, 0.09)],
    families=["spatial_relations", "state_update", "logical_composition"],
)
def mate_in_one(page: Diagrams) -> Found:
    """Find the only check that Black cannot answer."""
    steps, mates = [], []
    for board, position in enumerate(page.positions):
        for move, after in position.checks().items():
            if reply := after.escape():
                steps.append(_step(page, f"The check {move} is met by {reply}.", board, move.start))
            else:
                mates.append((board, position, move))
    ((board, position, mate),) = mates
    text = (
        f"When the {position.named(mate.start)} goes to {SQUARES[mate.end]}, Black's king has no "
        f"safe square, and no capture or block ends the check. So {mate} is mate."
    )
    steps.append(_step(page, text, board, mate.start, position.squares.index("k")))
    return Found(Answer("move", str(mate)), BoxOf(piece_role(mate.start, board)), steps)
