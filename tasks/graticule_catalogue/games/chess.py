"""Questions about a chess position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from scenes.games.chess import Diagram, piece_role, ply_role, read_diagram
from scenes.games.chess_rules import BLACK, KINDS, SQUARES, WHITE, Move, Position
from scenes.games.chess_setups import filled, kings, mating, pinning, quiet_move, shifted
from scenes.meaning.search import Variants, deciding, misleading, tuned, varied
from scenes.meaning.words import plural
from scenes.reading.projection import BoxOf, SetOf

SCENE = [
    "The diagram shows a chess position with White to move. White's pawns advance towards rank 8. "
    "There is no castling or en passant.",
    "In this chess position it is White's turn, and White's side of the board is rank 1. Castling "
    "and en passant are not available.",
    "Here is a chess diagram, with White to play and White's pawns heading for rank 8. Neither "
    "side may castle or capture en passant.",
]
Facts = Mapping[str, Any]


class Level(NamedTuple):
    size: int
    demand: int = 0  # how many of what a task adds to the position
    wording: str = ""  # for the demand, at {}

    @property
    def turns(self) -> bool:
        return self.size >= 20

    def diagram(self, rng: Draw, position: Position) -> Diagram:
        return Diagram(position, self.turns and rng.fork("turned").below(2) == 1)

    def __str__(self) -> str:
        view = ", seen from either side" if self.turns else ""
        return f"About {self.size} pieces{view}{self.wording.format(self.demand)}."


def _levels(wording: str, *demands: int) -> list[Level]:
    return [Level(10 + 2 * i, demand, wording) for i, demand in enumerate(demands)]


chess = SceneKind(
    "games",
    "chess",
    reread=read_diagram,
    prompts={"scene": SCENE},
    things={"**/piece[*]": "chess piece"},
)


def _despite_checks(position: Position, pieces: str) -> int:
    return sum(len(position.tries(square)) for square in position.find(pieces))


def _ignoring_pins(facts: Facts) -> list[int]:
    named = "".join(kind for kind, name in KINDS.items() if name in facts["movers"])
    return [_despite_checks(Position.of(facts["pieces"]), named)]


@deciding
def _with_pins(rng: Draw, level: Level) -> Variants:
    kinds = "".join([*rng.shuffled("QRBN"), "P", "K"][: level.demand])
    position, spared = pinning(rng, kinds[: 1 + (level.demand > 2) + (level.size > 24)])
    position = filled(rng, position, level.size, kinds, spared)
    present = [kind for kind in WHITE if kind in kinds and position.find(kind)]
    names = (KINDS[kind] + ("s" if len(position.find(kind)) > 1 else "") for kind in present)
    asked = Told(kinds, listed(names))
    for _ in range(5):
        total = len([*position.moves(kinds)])
        if 0 < total < _despite_checks(position, kinds):
            yield total, Posed(level.diagram(rng, position), {"movers": asked})
        position = shifted(rng, shifted(rng, position, "QRBNP"), "QRBNPnp")


@chess.task(
    asking(
        "How many legal moves can White make with the white $movers, in all? No move may "
        "leave White's king in check.",
        "Count every legal move of White's $movers, captures included. A move that would "
        "expose White's king to check is not legal.",
        "Taking pins into account, what is the total number of legal moves open to White's "
        "$movers?",
        answer="the number of moves",
        annotation="the box of each white piece that is asked about, even if it cannot move",
        example=[6, 13, 22, 35],
    ),
    sample=_with_pins,
    levels=_levels(", with pins; the moves of {} of the six kinds", 1, 1, 2, 2, 3, 4, 5, 6, 6, 6),
    shortcuts=[Shortcut("ignoring pins", _ignoring_pins, 0.02)],
    families=["counting", "spatial_relations", "aggregation"],
)
def legal_move_count(diagram: Diagram, movers: str) -> Found:
    """Count the legal moves of some of White's pieces, where pins forbid some."""
    position, steps, counts = diagram.position, [], []
    starts = position.find(movers)
    for start in starts:
        safe = {SQUARES[move.end]: position.is_safe(move) for move in position.tries(start)}
        ends, barred = ([end for end in safe if safe[end] == wanted] for wanted in (True, False))
        text = f"The {position.named(start)} has {plural(len(ends), 'move')}"
        text += f": {listed(ends)}." if ends else "."
        if barred:
            text += f" Going to {listed(barred, 'or')} would leave the king in check."
        steps.append(Step(text, piece_role(start)))
        counts.append(len(ends))
    steps.append(Step(f"That makes {plural(sum(counts), 'legal move')}."))
    return Found(Answer("integer", sum(counts)), SetOf(BoxOf, map(piece_role, starts)), steps)


def _under_fire(rng: Draw, level: Level) -> Diagram:
    def count(position: Position) -> int | None:
        verdicts = position.outnumbered().values()
        return None if all(verdicts) else sum(verdicts)

    start, among = filled(rng, kings(rng), level.size), range(1, level.demand + 1)
    return level.diagram(rng, tuned(rng, start, lambda old: shifted(rng, old), count, among))


def _all_attacked(facts: Facts) -> list[int]:
    return [len(Position.of(facts["pieces"]).outnumbered())]


_DIRECT = "Pawns count as pieces. Count only direct lines, through no other piece, and ignore pins."


@chess.task(
    asking(
        f"How many pieces, of either colour, have more attackers than defenders? {_DIRECT}",
        "A piece is outnumbered if more enemy pieces attack it than friendly pieces defend it. How "
        f"many pieces, white and black together, are outnumbered? {_DIRECT}",
        "Count the white and black pieces that are attacked more times than they are defended. "
        f"{_DIRECT}",
        answer="the number of such pieces",
        annotation="the box of each such piece",
        example=[1, 2, 4, 6],
    ),
    sample=_under_fire,
    levels=_levels(", of which up to {} are outnumbered", 3, 4, 4, 5, 5, 6, 7, 7, 8, 8),
    shortcuts=[Shortcut("ignoring defenders", _all_attacked, 0.02)],
    families=["counting", "spatial_relations", "comparison", "filtering"],
)
def outnumbered_count(diagram: Diagram) -> Found:
    """Count the pieces that have more attackers than defenders."""
    position, steps = diagram.position, []
    verdicts = position.outnumbered()
    reach = {
        start: position.reach(position[start], start) for start in position.find(WHITE + BLACK)
    }
    for square, outnumbered in verdicts.items():
        own = WHITE if position[square] in WHITE else BLACK
        bearing = [start for start in reach if square in reach[start]]
        attackers = listed(SQUARES[start] for start in bearing if position[start] not in own)
        defenders = [SQUARES[start] for start in bearing if position[start] in own]
        defence = f"defended from {listed(defenders)}" if defenders else "undefended"
        text = f"The {position.named(square)} is attacked from {attackers} and is {defence}"
        steps.append(
            Step(f"{text}: it {'counts' if outnumbered else 'holds'}.", piece_role(square))
        )
    roles = [piece_role(square) for square in verdicts if verdicts[square]]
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
    start, bare = rng.choice(position.find(kind)), level.diagram(rng, position)

    def replayed(_: Diagram) -> Diagram:
        return replace(bare, line=_played(rng, position, start, level.demand))

    def end(diagram: Diagram) -> int | None:
        ends = [start, *(move.end for _, move in _journey(diagram, start))]
        return None if ends[-1] == start or len(ends) <= level.demand // 4 else ends[-1]

    def decoys(diagram: Diagram) -> list[int]:
        return [*map(SQUARES.index, _last_moved(diagram.line, kind))]

    answer = misleading(rng, end, decoys, level.demand)
    return Posed(varied(rng, bare, replayed, answer), {"start": SQUARES[start]})


def _last_of_its_kind(facts: Facts) -> list[str]:
    piece = Position.of(facts["pieces"])[SQUARES.index(facts["start"])]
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
    levels=_levels(", and {} moves by each side", 3, 3, 6, 6, 9, 12, 15, 18, 24, 30),
    shortcuts=[Shortcut("the last move by a piece of its kind", _last_of_its_kind, 0.08)],
    families=["state_update", "spatial_relations"],
)
def square_after_line(diagram: Diagram, start: str) -> Found:
    """Follow one of two like pieces through a line of moves in algebraic notation."""
    square, steps = SQUARES.index(start), []
    steps.append(Step(f"Follow the {diagram.position.named(square)}.", piece_role(square)))
    journey = [*_journey(diagram, square)]
    for ply, move in journey:
        text = f"At move {ply // 2 + 1}, {diagram.line[ply]} takes it from {SQUARES[move.start]}"
        steps.append(Step(f"{text} to {SQUARES[move.end]}.", ply_role(ply)))
    ply, move = journey[-1]
    steps.append(Step(f"It makes no later move, so it ends on {SQUARES[move.end]}."))
    return Found(Answer("string", SQUARES[move.end]), BoxOf(ply_role(ply)), steps)


def _with_mate(rng: Draw, level: Level) -> Diagram:
    position = mating(rng, level.size, level.demand)
    if rng.vary(False, (False, True)):
        position = Position("".join(position[square ^ 7] for square in range(64)))  # a to h
    return level.diagram(rng, position)


def _any_check(facts: Facts) -> list[str]:
    return [*map(str, Position.of(facts["pieces"]).checks())]


@chess.task(
    asking(
        "Exactly one move gives checkmate at once. Which is it?",
        "Find White's only mate in one.",
        "White has several checks, but just one of them is checkmate. What is that move?",
        answer="the square that the piece leaves and the square that it reaches, as one string",
        annotation="the box of the piece that moves",
        example=["d1h5", "c3e4", "a1a8", "f4c7"],
    ),
    sample=_with_mate,
    levels=_levels(", and {} or more checks that fail", 3, 4, 4, 5, 5, 6, 6, 6, 7, 7),
    shortcuts=[Shortcut("any check", _any_check, 0.17)],
    families=["spatial_relations", "state_update", "logical_composition"],
)
def mate_in_one(diagram: Diagram) -> Found:
    """Find the only check that Black cannot answer."""
    position = diagram.position
    checks = position.checks()
    (mate,) = (move for move, reply in checks.items() if reply is None)
    steps = [
        Step(f"The check {move} is met by {reply}.", piece_role(move.start))
        for move, reply in checks.items()
        if reply
    ]
    text = (
        f"When the {position.named(mate.start)} goes to {SQUARES[mate.end]}, Black's king has no "
        f"safe square, and no capture or block ends the check. So {mate} is mate."
    )
    steps.append(Step(text, piece_role(mate.start), piece_role(position.squares.index("k"))))
    return Found(Answer("move", str(mate)), BoxOf(piece_role(mate.start)), steps)
