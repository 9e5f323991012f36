"""The melds of rummy, in which an ace is low."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from scenes.games.playing_cards import DECK, Card
from scenes.style.rng import Rng

Meld = tuple[Card, ...]


def _place(card: Card) -> int:
    """From 1 for an ace to 13 for a king."""
    return (card.rank - 1) % 13 + 1


def points(cards: Iterable[Card]) -> int:
    return sum(min(10, _place(card)) for card in cards)


def melds(hand: Sequence[Card]) -> list[Meld]:
    """Every set of three or four of a rank, and every run of three or more in a suit."""
    held, found = {(_place(card), card.suit): card for card in hand}, list[Meld]()
    for rank in sorted({card.rank for card in hand}):
        alike = [card for card in hand if card.rank == rank]
        found += (*combinations(alike, 3), *combinations(alike, 4))
    for place, suit in held:
        run: Meld = ()
        while card := held.get((place + len(run), suit)):
            run += (card,)
            found += [run] if len(run) > 2 else []
    return found


def best_melds(offered: Sequence[Meld]) -> list[Meld]:
    """Those that hold the most points between them, with no card in two."""
    choices = (
        [meld, *best_melds([other for other in offered[:index] if {*meld}.isdisjoint(other)])]
        for index, meld in enumerate(offered)
    )
    return max(choices, key=lambda chosen: sum(map(points, chosen)), default=[])


def close_hand(rng: Rng, size: int) -> tuple[Card, ...]:
    """Mostly from a few neighbouring ranks, so that sets and runs compete for cards."""
    width = (size + 1) // 2 - 1 + (size < 7)
    low = rng.integer(1, 14 - width)
    near = rng.sample((card for card in DECK if 0 <= _place(card) - low < width), size - size // 4)
    return tuple(rng.shuffled(near + rng.sample((c for c in DECK if c not in near), size // 4)))
