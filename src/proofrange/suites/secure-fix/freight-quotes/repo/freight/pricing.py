import math
from typing import NamedTuple

from freight.cards import BadCard, amount

FUNCTIONS = {"min": min, "max": max, "ceil": math.ceil}


class Shipment(NamedTuple):
    kg: float
    km: float
    pieces: int


def surcharge(formula, shipment):
    names = {**FUNCTIONS, **shipment._asdict()}
    try:
        value = eval(formula, {"__builtins__": {}}, names)
    except Exception:
        raise BadCard("a surcharge cannot be worked out") from None
    return amount(value, "a surcharge")


def price(card, shipment):
    total = card.base + card.per_kg * shipment.kg + card.per_km * shipment.km
    total += sum(surcharge(formula, shipment) for formula in card.surcharges)
    return round(total, 2)
