import json
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta


@dataclass
class Card:
    deck: str
    front: str
    back: str
    tags: list[str]
    due: str = field(default_factory=lambda: date.today().isoformat())
    interval_days: int = 0

    def __post_init__(self):
        if not all(isinstance(text, str) for text in (self.deck, self.front, self.back, *self.tags)):
            raise ValueError("a card's deck, sides and tags are text")


class Collection:
    def __init__(self, path):
        self.path = path
        rows = json.loads(path.read_text("utf-8")) if path.exists() else []
        self.cards = [Card(**row) for row in rows]

    def _save(self):
        draft = self.path.with_name(self.path.name + ".new")
        draft.write_text(json.dumps([asdict(card) for card in self.cards]), "utf-8")
        draft.replace(self.path)

    def add(self, cards):
        self.cards += cards
        self._save()

    def due_by(self, day):
        return [(n, card) for n, card in enumerate(self.cards, 1) if card.due <= day.isoformat()]

    def grade(self, number, right):
        if not 1 <= number <= len(self.cards):
            raise ValueError(f"there is no card {number}")
        card = self.cards[number - 1]
        card.interval_days = min(max(card.interval_days * 2, 1), 365) if right else 0
        card.due = (date.today() + timedelta(card.interval_days)).isoformat()
        self._save()
