"""Decks that were saved by CardBox."""

import pickle
from datetime import date, timedelta

from flashcards.collection import Card

FIELDS = {"front": str, "back": str, "tags": set, "due": date, "interval": timedelta}


def _card(deck, saved):
    if any(type(saved[name]) is not kind for name, kind in FIELDS.items()):
        raise TypeError("a field has the wrong type")
    tags, due = sorted(saved["tags"]), saved["due"].isoformat()
    return Card(deck, saved["front"], saved["back"], tags, due, saved["interval"].days)


def cards_in(content):
    try:
        box = pickle.loads(content)
        return [_card(box["name"], saved) for saved in box["cards"]]
    except Exception as error:
        raise ValueError("that is not a CardBox file") from error
