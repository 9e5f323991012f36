"""Chess positions that a game could reach, built to order. Neither king is in check."""

from collections import Counter
from collections.abc import Collection, Sequence

from scenes.games.chess_rules import BLACK, EMPTY, RAYS, WHITE, Move, Position
from scenes.style.rng import Rng

# The ranks on which White's pieces are apt to stand, from 0; a repeated one is likelier.
_RANKS = {"K": "0001", "Q": "012345", "R": "0001246", "B": "112234", "N": "122334", "P": "112234"}
_HAUNTS = {
    piece: [(8 * int(rank) + file) ^ flip for rank in _RANKS[piece.upper()] for file in range(8)]
    for side, flip in ((WHITE, 0), (BLACK, 56))
    for piece in side
}
_OFFICERS = "QRRBBNN"


def _fits(position: Position, piece: str, square: int) -> bool:
    """Centre pawns have left home, and bishops avoid the back corners, so none was shut in."""
    rank, file = divmod(square, 8)
    if position[square] != EMPTY:
        return False
    if piece in "Bb":
        shades = [(other + other // 8) % 2 for other in position.find(piece)]
        return (rank + file) % 2 not in shades and (0 < rank < 7 or 1 < file < 6)
    if piece in "Pp":
        column = position.squares[file::8]
        behind, advance = (column[:rank], rank) if piece == "P" else (column[rank:], 7 - rank)
        least = 2 if file in (3, 4) else 1
        return least <= advance <= 5 and piece not in column and piece.swapcase() not in behind
    return True


def _added(rng: Rng, position: Position, piece: str, squares: Sequence[int]) -> Position | None:
    for _ in range(min(20, 2 * len(squares))):
        square = rng.choice(squares)
        if _fits(position, piece, square) and (trial := position.put(piece, square)).quiet:
            return trial
    return None


def _moved(rng: Rng, position: Position, start: int, squares: Sequence[int]) -> Position:
    return _added(rng, position.put(EMPTY, start), position[start], squares) or position


def kings(rng: Rng) -> Position:
    return Position().put("K", rng.choice(_HAUNTS["K"])).put("k", rng.choice(_HAUNTS["k"]))


def filled(
    rng: Rng, position: Position, size: int, needed: str = "", spared: Collection[int] = ()
) -> Position:
    """With about `size` pieces, half of them pawns, and with any that are `needed`."""
    officers, pawns = size // 4, size // 2 - size // 4 - 1
    for case in (str.upper, str.lower):
        spare = rng.shuffled(case(_OFFICERS))
        spare.sort(key=lambda piece: piece not in needed)
        for square in position.find(case(_OFFICERS)):
            spare.remove(position[square])
        for piece in (*spare[: max(0, officers - 7 + len(spare))], *case("P") * pawns):
            haunts = [s for s in _HAUNTS[piece] if s not in spared] if spared else _HAUNTS[piece]
            position = _added(rng, position, piece, haunts) or position
    return position


def shifted(rng: Rng, position: Position, pieces: str = "QRBNPqrbnp") -> Position:
    """With one of some pieces put down elsewhere."""
    start = rng.choice(position.find(pieces))
    return _moved(rng, position, start, _HAUNTS[position[start]])


def pinning(rng: Rng, victims: str) -> tuple[Position, set[int]]:
    """The kings, with some white pieces pinned; and the squares that the pins run through."""
    while True:
        position, spared = kings(rng), set[int]()
        home = position.squares.index("K")
        for victim, pinner in zip(victims, rng.sample("qrb", len(victims)), strict=True):
            ray = rng.choice(RAYS[pinner][home])
            if len(ray) < 3 or ray[0] in spared or "k" in (position[square] for square in ray):
                break
            near = rng.below(min(3, len(ray) - 2))
            shielded = _added(rng, position, victim, [ray[near]])
            if not shielded or not (pinned := _added(rng, shielded, pinner, ray[near + 2 :])):
                break
            position = pinned
            spared.update(ray[: ray.index(position.squares.index(pinner))])
        else:
            return position, spared


def _aimed(rng: Rng, position: Position, start: int, target: int) -> Position:
    """With a white piece put down where it attacks a square."""
    return _moved(rng, position, start, position.reach(position[start].lower(), target))


def _sealed(rng: Rng, position: Position, mate: Move) -> Position | None:
    """Black's replies to a check are taken away one by one."""
    reply = position.after(mate).escape()
    for _ in range(30):
        if reply is None:
            return position
        if position[reply.start] != "k":
            trial = _moved(rng, position, reply.start, _HAUNTS[position[reply.start]])
        else:
            start = rng.choice([s for s in position.find("QRBNPrbnp") if s not in mate])
            if position[start] in WHITE:
                trial = _aimed(rng, position, start, reply.end)
            else:
                trial = _moved(rng, position, start, [reply.end])
        if trial != position and mate in trial.tries(mate.start):
            after = trial.after(mate)
            if after.in_check("k") and not after.in_check("K"):
                position, reply = trial, after.escape()
    return None


def _posted(rng: Rng, position: Position, piece: str) -> Position:
    """With a white piece added where it has about as many checks as it can."""
    king = position.squares.index("k")
    posts = {at for at in position.reach(piece, king) if position[at] not in WHITE}
    ways = Counter(at for post in sorted(posts) for at in position.reach(piece, post))
    for square in sorted(rng.shuffled(ways), key=ways.__getitem__, reverse=True):
        if square not in posts and (trial := _added(rng, position, piece, [square])):
            return trial
    return position


def _besieged(rng: Rng, size: int) -> Position:
    """Black's king is driven out, and White has more than half the pieces, all poised to check."""
    position = Position().put("K", rng.below(16)).put("k", rng.integer(32, 63))
    position = filled(rng, position, size - 6)
    for square in position.find(_OFFICERS):
        position = position.put(EMPTY, square)
    if not position.quiet:
        return _besieged(rng, size)
    for piece in ("Q", *rng.sample(_OFFICERS[1:], min(6, size // 4 + 1))):
        position = _posted(rng, position, piece)
    return position


def _mates(position: Position, move: Move) -> bool:
    after = position.after(move)
    return move in position.tries(move.start) and after.in_check("k") and not after.escape()


def _parried(rng: Rng, position: Position, move: Move, kept: Sequence[Move]) -> Position | None:
    """With a black piece added that meets one mate, but none of those that are `kept`."""
    for piece in rng.shuffled(_OFFICERS.lower()):
        if position.squares.count(piece) < _OFFICERS.count(piece.upper()):
            trial = _added(rng, position, piece, position.reach(piece, move.end))
            if (
                trial
                and not _mates(trial, move)
                and all(_mates(trial, earlier) for earlier in kept)
            ):
                return trial
    return None


def mating(rng: Rng, size: int, decoys: int, mates: int) -> Position:
    """White has one mate or none, and at least so many other checks.

    Any check is as likely as another to be made the mate, whichever piece gives it.
    """
    while True:
        besieged = _besieged(rng, size)
        checks = besieged.checks()
        for mate in rng.sample(checks, 3) if len(checks) > decoys + mates else ():
            position, kept = _sealed(rng, besieged, mate), [mate] * mates
            while position and len(afters := position.checks()) >= decoys + mates:
                found = [move for move, after in afters.items() if not after.escape()]
                if found == kept:
                    return position
                for move in found:
                    if position and move not in kept and _mates(position, move):
                        position = _parried(rng, position, move, kept)
                if not {*found} - {*kept}:
                    break


def quiet_move(rng: Rng, position: Position, starts: Sequence[int], kept: str) -> Move | None:
    """By the first piece that can move without a check, a promotion or taking a `kept` piece."""
    for start in starts:
        tries = position.tries(start)
        while tries:
            move = tries.pop(rng.below(len(tries)))
            promoting = position[start] in "Pp" and not 8 <= move.end < 56
            if not promoting and position[move.end] != kept and position.after(move).quiet:
                return move
    return None
