"""What can be counted in a chess position as it stands."""

from graticule import Answer, Draw, Found, Posed, Shortcut, Step, Told, asking, listed
from graticule_catalogue.games.chess.scene import (
    TOTAL,
    Level,
    chess,
    levels,
    positions_in,
    step_on,
)
from scenes.games.chess import Diagrams, piece_role
from scenes.games.chess_rules import BLACK, KINDS, SQUARES, WHITE, Position
from scenes.games.chess_setups import filled, kings, pinning, shifted
from scenes.meaning.notes import Facts
from scenes.meaning.search import Variants, deciding, tuned
from scenes.meaning.words import added, plural
from scenes.reading.projection import BoxOf, SetOf


def _despite_checks(position: Position, pieces: str) -> int:
    return sum(len(position.tries(square)) for square in position.find(pieces))


def _ignoring_pins(facts: Facts) -> list[int]:
    named = "".join(kind for kind, name in KINDS.items() if name in facts["movers"])
    return [sum(_despite_checks(position, named) for position in positions_in(facts))]


@deciding
def _with_pins(rng: Draw, level: Level) -> Variants:
    kinds = "".join([*rng.shuffled("QRBN"), "P", "K"][: level.demand])
    victims = kinds[: 1 + (level.demand > 2) + (level.size > 24)]
    pinned = (pinning(rng, victims) for _ in range(level.boards))
    position, *others = (filled(rng, bare, level.size, kinds, spared) for bare, spared in pinned)
    present = {kind: sum(len(shown.find(kind)) for shown in (position, *others)) for kind in WHITE}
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
    levels=levels(", with pins; the moves of {} of the six kinds", 1, 1, 2, 2, 3, 4, 5, 6, 6, 6),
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
            steps.append(step_on(page, text, board, start))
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
    return [sum(len(position.outnumbered()) for position in positions_in(facts))]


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
    levels=levels(", with up to {} outnumbered on one", 3, 4, 4, 5, 5, 6, 7, 7, 8, 8),
    shortcuts=[Shortcut("ignoring defenders", _all_attacked, 0.02)],
    families=["counting", "spatial_relations", "comparison", "filtering"],
)
def outnumbered_count(page: Diagrams) -> Found:
    """Count the pieces that have more attackers than defenders."""
    steps, roles = [], []
    for board, position in enumerate(page.positions):
        reach = {at: position.reach(position[at], at) for at in position.find(WHITE + BLACK)}
        for square, outnumbered in position.outnumbered().items():
            friends = WHITE if position[square] in WHITE else BLACK
            bearing = [start for start in reach if square in reach[start]]
            attackers = listed(
                SQUARES[start] for start in bearing if position[start] not in friends
            )
            defenders = [SQUARES[start] for start in bearing if position[start] in friends]
            defence = f"defended from {listed(defenders)}" if defenders else "undefended"
            text = f"The {position.named(square)} is attacked from {attackers} and is {defence}"
            verdict = "counts" if outnumbered else "holds"
            steps.append(step_on(page, f"{text}: it {verdict}.", board, square))
            if outnumbered:
                roles.append(piece_role(square, board))
    steps.append(Step(f"Nothing else is attacked, so the count is {len(roles)}."))
    return Found(Answer("integer", len(roles)), SetOf(BoxOf, roles), steps)


def _stoppers(position: Position, pawn: int, files: int = 1) -> list[int]:
    """The enemy pawns that are ahead of a pawn, within so many files of it."""
    way = 1 if position[pawn] == "P" else -1
    ahead = (
        at for at in position.find(position[pawn].swapcase()) if way * (at // 8 - pawn // 8) > 0
    )
    return [at for at in ahead if abs(at % 8 - pawn % 8) <= files]


def _unstopped(position: Position, files: int = 1) -> int:
    return sum(not _stoppers(position, pawn, files) for pawn in position.find("Pp"))


@deciding
def _with_passers(rng: Draw, level: Level) -> Variants:
    others = [filled(rng, kings(rng), level.size) for _ in range(level.boards - 1)]
    for position in (filled(rng, kings(rng), level.size) for _ in range(10)):
        if 0 < (passed := _unstopped(position)) < min(level.demand + 1, _unstopped(position, 0)):
            yield passed, level.posed(rng, [position, *others])


def _on_open_files(facts: Facts) -> list[int]:
    return [sum(_unstopped(position, 0) for position in positions_in(facts))]


@chess.task(
    asking(
        "A pawn is passed if no enemy pawn is on any rank ahead of it, on its own file or on a "
        "file next to it. How many passed pawns are there, of both colours?",
        "Count the passed pawns, white and black: those with no opposing pawn further ahead on the "
        "same file or an adjacent one. Other pieces do not matter.",
        "How many pawns, of either side, have no enemy pawn on the ranks in front of them, in "
        "their own file or the neighbouring files? These are the passed pawns.",
        several=TOTAL,
        answer="the number of passed pawns",
        annotation="the box of each passed pawn",
        example=[1, 3, 8, 17],
    ),
    sample=_with_passers,
    levels=levels(", with up to {} passed pawns on one", 3, *[4] * 9, sizes=range(14, 24)),
    shortcuts=[Shortcut("looking only up its own file", _on_open_files, 0.02)],
    families=["counting", "spatial_relations", "filtering"],
)
def passed_pawns(page: Diagrams) -> Found:
    """Count the pawns that no enemy pawn can block or capture on their way."""
    steps, roles = [], list[str]()
    for board, position in enumerate(page.positions):
        for pawn in position.find("Pp"):
            if stoppers := [SQUARES[square] for square in _stoppers(position, pawn)]:
                verdict = f"has yet to pass {listed(stoppers)}"
            else:
                verdict, roles = "is passed", [*roles, piece_role(pawn, board)]
            steps.append(step_on(page, f"The {position.named(pawn)} {verdict}.", board, pawn))
    steps.append(Step(f"That makes {plural(len(roles), 'passed pawn')}."))
    return Found(Answer("integer", len(roles)), SetOf(BoxOf, roles), steps)
