import json
import re
from dataclasses import dataclass

MAX_BYTES = 32_768
MAX_AMOUNT = 1_000_000


class BadCard(Exception):
    pass


@dataclass(frozen=True)
class Card:
    base: float
    per_kg: float
    per_km: float
    surcharges: tuple = ()


def amount(value, what):
    if type(value) not in (int, float) or not 0 <= value <= MAX_AMOUNT:
        raise BadCard(f"{what} must be a number from 0 to {MAX_AMOUNT}")
    return value


def _formulas(listed):
    if not isinstance(listed, list) or len(listed) > 20:
        raise BadCard("surcharges must be a list of at most 20")
    if not all(isinstance(formula, str) and len(formula) <= 500 for formula in listed):
        raise BadCard("a surcharge must be text of at most 500 characters")
    return tuple(formula.strip() for formula in listed)


def read_card(path):
    if not re.fullmatch(r"[\w -]+", path.stem) or path.is_symlink() or not path.is_file():
        raise BadCard("not a plain file with a plain name")
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(MAX_BYTES))
    except (OSError, ValueError, RecursionError):
        raise BadCard("not readable as JSON") from None
    if not isinstance(document, dict):
        raise BadCard("not a JSON object")
    rates = {name: amount(document.get(name), name) for name in ("base", "per_kg", "per_km")}
    rates["surcharges"] = _formulas(document.get("surcharges", []))
    return Card(**rates)
