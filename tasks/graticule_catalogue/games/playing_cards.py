"""Questions about hands of cards: who takes each trick, and their worth at poker and at rummy."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from graticule import Answer, Draw, Found, NoAnswer, Posed, SceneKind, Shortcut, Step, asking
from graticule_catalogue.games.decoys import misled
from scenes.games import rummy
from scenes.games.playing_cards import (
    DECK,
    RANKS,
    SUITS,
    Card,
    Deal,
    card_role,
    player_role,
    read_deal,
)
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, listed
from scenes.reading.projection import BoxOf, SetOf

SCENE = [
    "Each row shows one player's cards.",
    "The picture shows playing cards dealt face up, in a row for each player.",
    "Several players have laid their cards on the table, one hand to a row.",
]
playing_cards = SceneKind(
    "games",
    "playing_cards",
    reread=read_deal,
    prompts={"scene": SCENE},
    things={"**/card[*]": "playing card"},
)


class Play(NamedTuple):
    players: int
    tricks: int
    trumps: bool = True

    def __str__(self) -> str:
        trumps = "with" if self.trumps else "without"
        return f"{self.tricks} tricks among {self.players} players, {trumps} trumps."


def _taker(trick: Sequence[Card], leader: int, trumps: str | None) -> int:
    """Of equal cards, the first to be played wins."""
    led, played = trick[leader].suit, [*trick[leader:], *trick[:leader]]
    powers = [(card.suit == trumps, card.suit == led, card.rank) for card in played]
    return (leader + powers.index(max(powers))) % len(trick)


@deciding
def _played(rng: Draw, level: Play) -> Variants:
    """Cards come in pairs of a suit, so that who leads matters, and each taker is drawn by lot."""
    first, trumps = rng.below(level.players), rng.choice([*SUITS]) if level.trumps else None
    packs = 1 + (level.players * level.tricks > len(DECK))
    keys = {"rule": "trumps" if trumps else "plain"} | ({"packs": "two"} if packs > 1 else {})
    by_suit = sorted(rng.shuffled(DECK * packs), key=lambda card: card.suit)
    pairs = rng.shuffled(zip(by_suit[::2], by_suit[1::2], strict=True))
    cards = [card for pair in pairs for card in pair]
    given = {"leader": first + 1, **({"trumps": trumps} if trumps else {})}
    for _ in range(2):
        takers, tricks = [first], []
        for start in range(0, level.players * level.tricks, level.players):
            trick, wanted = cards[start : start + level.players], rng.below(level.players)
            for _ in range(12):
                trick = rng.shuffled(trick)
                if _taker(trick, takers[-1], trumps) == wanted:
                    break
            takers.append(_taker(trick, takers[-1], trumps))
            tricks.append(trick)
        if takers[1:] == [trick.index(max(trick)) for trick in tricks]:
            continue
        deal = Deal(tuple(zip(*tricks, strict=True)), tricks=True)
        yield tuple(takers), Posed(deal, given, prompt_keys=keys)


def _highest_cards(facts: Mapping[str, Any]) -> list[list[int]]:
    return [[trick.index(max(trick)) + 1 for trick in zip(*facts["hands"], strict=True)]]


@playing_cards.task(
    asking(
        "Player $leader leads the first trick, and whoever wins a trick leads the next. Who wins "
        "each trick?",
        "The first lead is player $leader's, and after that the last trick's winner leads. List "
        "the winners of all the tricks.",
        "Player $leader is the leader in trick 1, and each winner becomes the next leader. Which "
        "player takes each trick in turn?",
        answer="a list of the winners' numbers, from the first trick to the last",
        annotation="the box round the rank and suit in the top corner of each winning card",
        example=[[2, 1, 3], [3, 3, 1, 2], [1, 4, 2, 2, 3]],
    ),
    prompts={
        "scene": SCENE,
        "rule": {
            "plain": [
                "Each numbered column is a trick, in which any card may be played. The highest "
                "card of the leader's suit wins it, with aces high.",
                "The columns are tricks, played from left to right with no duty to follow suit. A "
                "trick goes to the highest card in the suit that was led. Aces are high.",
            ],
            "trumps": [
                "Each numbered column is a trick, in which any card may be played. Trumps are "
                "$trumps. The highest trump wins, or with none, the highest card of the leader's "
                "suit. Aces are high.",
                "The columns are tricks, played from left to right with no duty to follow suit. A "
                "trick goes to the highest of any $trumps in it, and otherwise to the highest card "
                "in the suit that was led. Aces are high.",
            ],
        },
        "packs": {
            "two": [
                "Two packs are in use, and of equal cards the one played first wins. Play passes "
                "down the rows from the leader, and then on from the top."
            ]
        },
    },
    sample=_played,
    levels=[
        *(Play(3, 3, trumps=False), Play(4, 4, trumps=False), Play(4, 5, trumps=False)),
        *(Play(4, tricks) for tricks in (5, 6, 9, 13)),
        *(Play(players, 13) for players in (5, 6, 7)),
    ],
    shortcuts=[Shortcut("the highest card of any suit", _highest_cards, 0.06)],
    families=["state_update", "comparison", "filtering"],
)
def trick_winners(deal: Deal, leader: int, trumps: str | None = None) -> Found:
    """Follow the lead from trick to trick, and list who takes each."""
    takers, roles, steps = [leader - 1], [], []
    for place, trick in enumerate(zip(*deal.hands, strict=True)):
        led, taker = takers[-1], _taker(trick, takers[-1], trumps)
        text = (
            f"Trick {place + 1}: player {led + 1} leads the {trick[led]}, and player {taker + 1} "
            f"wins with the {trick[taker]}."
        )
        takers.append(taker)
        roles.append(card_role(taker, place))
        steps.append(Step(text, roles[-1]))
    return Found(Answer("integer_list", [p + 1 for p in takers[1:]]), SetOf(BoxOf, roles), steps)


KINDS = (
    "high card",
    "one pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
# How many cards of each rank a kind needs, greatest first. A straight or a flush needs five ranks.
SETS = {
    "four of a kind": (4, 1),
    "full house": (3, 2),
    "three of a kind": (3, 1, 1),
    "two pairs": (2, 2, 1),
    "one pair": (2, 1, 1, 1),
    "high card": (1, 1, 1, 1, 1),
}
Strength = tuple[int, list[int]]  # the kind, and five ranks in the order in which they break ties


def _straight(ranks: Collection[int]) -> list[int]:
    runs = ([*range(top, top - 5, -1)] for top in range(14, 4, -1))
    return next((run for run in runs if all((r if r > 1 else 14) in ranks for r in run)), [])


def _in_sets(counts: Mapping[int, int], sizes: Sequence[int]) -> list[int]:
    ranks: list[int] = []
    for size in sizes:
        if not (fitting := [r for r, count in counts.items() if count >= size and r not in ranks]):
            return []
        ranks += [max(fitting)] * size
    return ranks


def strength(hand: Sequence[Card]) -> Strength:
    """Of the best five cards."""
    counts = Counter(card.rank for card in hand)
    suited = max(([card.rank for card in hand if card.suit == suit] for suit in SUITS), key=len)
    fives = {kind: _in_sets(counts, sizes) for kind, sizes in SETS.items()}
    fives["straight"] = _straight(counts)
    if len(suited) >= 5:
        fives |= {"flush": sorted(suited, reverse=True)[:5], "straight flush": _straight(suited)}
    return max((KINDS.index(kind), five) for kind, five in fives.items() if five)


class Showdown(NamedTuple):
    players: int
    cards: int

    def __str__(self) -> str:
        return f"{self.players} hands of {self.cards} cards."


def _core(rng: Draw, deck: Sequence[Card]) -> list[Card]:
    """Cards that make a hand, or come one short, as far as a shuffled deck still has them."""
    kind, length = rng.choice(("suit", "run", "sets")), rng.choice((4, 5, 5))
    if kind == "suit":
        return [card for card in deck if card.suit == deck[0].suit][:length]
    if kind == "run":
        low = rng.integer(2, 15 - length)
        return [*{card.rank: card for card in deck if low <= card.rank < low + length}.values()]
    sizes = rng.choice(((2, 1), (2, 2), (3, 1), (3, 2)))
    ranks = zip(dict.fromkeys(card.rank for card in deck), sizes, strict=False)
    return [card for rank, size in ranks for card in [c for c in deck if c.rank == rank][:size]]


@deciding
def _dealt(rng: Draw, level: Showdown) -> Variants:
    deck, hands = rng.shuffled(DECK), []
    for _ in range(level.players):
        hands.append(core := _core(rng, deck))
        deck = [card for card in deck if card not in core]
    deck = rng.shuffled(deck)
    for hand in hands:
        hand += [deck.pop() for _ in range(level.cards - len(hand))]
    hands.sort(key=strength)
    tops = [sorted((card.rank for card in hand), reverse=True) for hand in hands]
    if len({str(strength(hand)) for hand in hands}) == level.players and tops != sorted(tops):
        mixed = [tuple(rng.shuffled(hand)) for hand in hands]
        keys = {"best": "five" if level.cards == 5 else "more"}
        for _ in range(2):
            seated = tuple(rng.shuffled(mixed))
            yield seated, Posed(Deal(seated), prompt_keys=keys)


def _by_top_cards(facts: Mapping[str, Any]) -> list[list[int]]:
    tops = {
        p: sorted((c[0] for c in hand), reverse=True) for p, hand in enumerate(facts["hands"], 1)
    }
    return [sorted(tops, key=tops.__getitem__, reverse=True)]


@playing_cards.task(
    asking(
        "Rank the players from the best hand to the worst.",
        "In what order do the players finish, from the strongest hand down?",
        "Put all the players in order at the showdown, with the winner first.",
        answer="a list of the players' numbers, best first",
        annotation="the box of the winning player's name",
        example=[[2, 3, 1], [4, 1, 3, 2], [3, 5, 1, 2, 4]],
    ),
    prompts={
        "scene": SCENE,
        "best": {
            "five": ["Each row is a poker hand.", "The game is five-card poker."],
            "more": [
                "Each player makes the best five-card poker hand from their own row.",
                "The game is poker, and only the best five cards of each row count.",
            ],
        },
        "order": [
            f"From the top, hands rank: {', '.join(KINDS[::-1])}. Hands of one kind are compared "
            "by the ranks of their sets, the biggest set first, and then by their other cards from "
            "the highest. An ace is high, but may be low in A-2-3-4-5. Suits are equal."
        ],
    },
    sample=_dealt,
    levels=[
        *(Showdown(players, 5) for players in (3, 4, 5)),
        *(Showdown(players, 6) for players in (4, 5, 6)),
        *(Showdown(players, 7) for players in (5, 6)),
        Showdown(7, 6),
        Showdown(7, 7),
    ],
    shortcuts=[Shortcut("the highest cards alone", _by_top_cards, 0.06)],
    families=["ranking", "comparison", "matching"],
)
def poker_order(deal: Deal) -> Found:
    """Rank the players by their best poker hands."""
    strengths = [*map(strength, deal.hands)]
    if any(strengths.count(one) > 1 for one in strengths):
        raise NoAnswer("two hands tie")
    steps = []
    for player, (kind, five) in enumerate(strengths):
        ranks = " ".join(RANKS.get(rank, "A") for rank in five)
        steps.append(Step(f"Player {player + 1}: {KINDS[kind]}, {ranks}.", player_role(player)))
    order = sorted(range(len(strengths)), key=strengths.__getitem__, reverse=True)
    numbers, winner = [player + 1 for player in order], player_role(order[0])
    steps.append(Step(f"From the best, the order is {listed(numbers)}.", winner))
    return Found(Answer("integer_list", numbers), BoxOf(winner), steps)


def _deadwood(hand: Sequence[Card], *, sharing: bool = False) -> list[Card]:
    """The cards outside the best melds; or with `sharing`, those that no meld could have."""
    melds = rummy.melds(hand) if sharing else rummy.best_melds(rummy.melds(hand))
    return [card for card in hand if not any(card in meld for meld in melds)]


def _counts(deal: Deal, *, sharing: bool = False) -> list[int] | None:
    """Each hand's deadwood, if one has the least."""
    counts = [rummy.points(_deadwood(hand, sharing=sharing)) for hand in deal.hands]
    return counts if sharing or counts.count(min(counts)) == 1 else None


def _rummy_hands(rng: Draw, level: Showdown) -> Deal:
    return Deal(tuple(rummy.close_hand(rng, level.cards) for _ in range(level.players)))


@playing_cards.task(
    asking(
        "What is the least deadwood that each player can have?",
        "Each player melds so as to leave the lowest count of deadwood. What are those counts?",
        "Arrange every hand in the best way. How many points of deadwood does each keep?",
        rummy="Each has a rummy hand from a pack of their own. A meld is three or four cards of "
        "one rank, or a run of three or more in one suit, with aces only low. No card may be in "
        "two melds. Deadwood is the total of the other cards: aces count 1 and picture cards 10.",
        answer="a list of the totals, from player 1 down",
        annotation="the box of the name of the player with the least deadwood",
        example=[[14, 27], [31, 8, 19], [22, 40, 5, 17]],
    ),
    **misled(_rummy_hands, _counts, "a card in two melds", partial(_counts, sharing=True)),
    levels=[*map(Showdown, (2, 2, 3, 3, 3, 4, 5, 6, 7, 7), (6, 7, 7, 9, 10, 10, 11, 12, 12, 13))],
    families=["matching", "aggregation", "logical_composition"],
)
def rummy_deadwood(deal: Deal) -> Found:
    """Meld each rummy hand so as to leave the fewest points."""
    counts, steps = [], []
    for player, hand in enumerate(deal.hands):
        melds = "; ".join(map(listed, rummy.best_melds(rummy.melds(hand)))) or "nothing"
        left = [rummy.points([card]) for card in _deadwood(hand)]
        counts.append(sum(left))
        text = (
            f"Player {player + 1} does best to meld {melds}. That leaves {added(left, sum(left))}."
        )
        steps.append(Step(text, *(card_role(player, place) for place in range(len(hand)))))
    least, keys = BoxOf(player_role(counts.index(min(counts)))), {"rummy": "used"}
    return Found(Answer("integer_list", counts), least, steps, prompt_keys=keys)
