"""A deck as one line of text, without its owner's progress."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from json import dumps, loads

from flashcards.collection import Card


def encode(deck, cards):
    rows = [[card.front, card.back, card.tags] for card in cards if card.deck == deck]
    if not rows:
        raise ValueError(f"there is no deck {deck}")
    return urlsafe_b64encode(dumps([deck, rows]).encode()).decode()


def decode(code):
    try:
        deck, rows = loads(urlsafe_b64decode(code))
        return [Card(deck, front, back, sorted(tags)) for front, back, tags in rows]
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError("that is not a deck's code") from error
