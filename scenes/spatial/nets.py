"""Nets of unit squares: how a box is cut open into one, and how one folds up again."""

from collections.abc import Collection
from itertools import permutations, product
from typing import NamedTuple

from scenes.style.rng import Rng

# A place on the page is counted in half squares, so that squares and their sides each have one.
Place = tuple[int, int]
WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
# A point or a direction in space is one number, so that they add and negate as numbers do.
_X, _Y, _Z = 1, 100, 10_000
_LONGEST = 16, 12  # squares across and down


class Facing(NamedTuple):
    """A square on the box: its middle in half squares, and where its own directions point."""

    middle: int
    right: int
    down: int
    out: int

    def toward(self, way: Place) -> int:
        return way[0] * self.right + way[1] * self.down

    def over(self, way: Place, *, folded: bool) -> "Facing":
        """The square beyond one side."""
        (dx, dy), (middle, right, down, out), ahead = way, self, self.toward(way)
        if not folded:
            return Facing(middle + 2 * ahead, right, down, out)
        right, down = -dx * out or right, -dy * out or down
        return Facing(middle + ahead - out, right, down, ahead)


def moved(place: Place, way: Place, halves: int = 2) -> Place:
    return place[0] + halves * way[0], place[1] + halves * way[1]


def folded(squares: Collection[Place], creases: Collection[Place]) -> dict[Place, Facing]:
    """Where each square goes, with its printed side outwards."""
    order = [min(squares)]
    found = {order[0]: Facing(0, _X, -_Z, _Y)}
    for place in order:
        for way in WAYS:
            if (other := moved(place, way)) in squares and other not in found:
                found[other] = found[place].over(way, folded=moved(place, way, 1) in creases)
                order.append(other)
    return found


def unfolded(rng: Rng, box: tuple[int, int, int]) -> tuple[list[Place], frozenset[Place]]:
    """A net's squares and creases. Squares that share a side in it are joined there."""
    axes = zip(box, (_X, _Y, _Z), strict=True)
    middles = {
        2 * end * c + u * a + v * b
        for (one, a), (other, b), (last, c) in permutations(axes)
        for end, u, v in product((0, last), range(1, 2 * one, 2), range(1, 2 * other, 2))
    }
    while True:
        laid = _peeled(rng, middles)
        spans = [1 + (max(axis) - min(axis)) // 2 for axis in zip(*laid, strict=True)]
        fits = max(spans) <= _LONGEST[0] and min(spans) <= _LONGEST[1]
        if len(laid) == len(middles) and fits and not _pinched(laid):
            break
    if spans[1] > spans[0]:  # the mirror image of a box's net is one too
        laid = {(y, x): facing for (x, y), facing in laid.items()}
    left, top = (min(axis) - 1 for axis in zip(*laid, strict=True))
    outs = {(x - left, y - top): facing.out for (x, y), facing in laid.items()}
    joins = ((place, way) for place in outs for way in WAYS if moved(place, way) in outs)
    creases = (
        moved(place, way, 1) for place, way in joins if outs[place] != outs[moved(place, way)]
    )
    return sorted(outs), frozenset(creases)


def _pinched(squares: Collection[Place]) -> bool:
    """Whether two squares touch at a corner alone."""
    return any(
        (x + 2, y + dy) in squares and (x + 2, y) not in squares and (x, y + dy) not in squares
        for x, y in squares
        for dy in (-2, 2)
    )


def _peeled(rng: Rng, middles: set[int]) -> dict[Place, Facing]:
    """As much of a box as can be laid flat, mostly by going on from the latest squares."""

    def beyond(facing: Facing, way: Place) -> Facing:
        return facing.over(way, folded=facing.middle + 2 * facing.toward(way) not in middles)

    laid, left = dict[Place, Facing](), {*middles}
    offers = [((0, 0), Facing(_X + _Y, _X, -_Y, -_Z))]
    while offers and left:
        choices = len(offers) if rng.uniform() < 0.3 else min(3, len(offers))
        place, facing = offers.pop(-1 - rng.below(choices))
        if place in laid or facing.middle not in left:
            continue
        around = [(moved(place, way), beyond(facing, way)) for way in WAYS]
        if all(laid.get(other, due) == due for other, due in around):
            laid[place] = facing
            left.remove(facing.middle)
            offers += (offer for offer in around if offer[1].middle in left)
    return laid
