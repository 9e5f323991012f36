"""Chess positions that a game could reach, built to order. Neither king is in check."""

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


def _sealed(rng: Rng, position: Position, mate: Move, *, wholly: bool) -> Position | None:
    """Black's replies to a check are taken away one by one: all, or only the king's."""
    reply = position.after(mate).escape()
    for _ in range(30):
        if reply is None or not (wholly or position[reply.start] == "k"):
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


def _checking(rng: Rng, size: int, count: int) -> tuple[Position, list[Move]]:
    """A position in which White has at least so many checks."""
    while True:
        position, checks = filled(rng, kings(rng), size, "Q"), list[Move]()
        king = position.squares.index("k")
        for _ in range(3 * count):
            start = rng.choice(position.find("QRBN"))
            trial = _aimed(rng, position, start, rng.choice(position.reach(position[start], king)))
            if len(more := trial.checks()) >= len(checks):
                position, checks = trial, [*more]
            if len(checks) >= count:
                return position, checks


def mating(rng: Rng, size: int, decoys: int, mates: int) -> Position:
    """White has one mate or none, and at least so many other checks."""
    while True:
        position, checks = _checking(rng, size, decoys + 2 * mates)
        # The piece is drawn first, or the queen, with its many checks, would usually mate.
        for start in rng.shuffled(sorted({move.start for move in checks})):
            mate = rng.choice([move for move in checks if move.start == start])
            sealed = _sealed(rng, position, mate, wholly=bool(mates))
            afters = [*sealed.checks().values()] if sealed else []
            enough = len(afters) >= decoys + mates
            if sealed and enough and sum(after.escape() is None for after in afters) == mates:
                return sealed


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
