"""Reads any instrument as a person does, knowing nothing of its design or its range."""

from scenes.instruments.indication import Indication
from scenes.reading.sight import Sight, Unreadable


def reread_instrument(sight: Sight) -> Indication:
    """What an instrument shows, but not what type it is."""
    # Only an audit rereads, so generating does without these modules.
    from scenes.instruments.reread.conventions import read_by_convention

    return read_by_convention(sight)


def reread_lineup(sight: Sight) -> dict[str, Indication]:
    """What each instrument shows, by the label on its card."""
    cards = sight.all("card")
    shown = {card.one("label").text: reread_instrument(card.one("content")) for card in cards}
    if len(shown) != len(cards):
        raise Unreadable("two cards have one label")
    return shown
