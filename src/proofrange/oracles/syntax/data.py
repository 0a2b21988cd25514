"""A file of JSON as a literal term."""

import json

from proofrange.oracles.syntax.term import Term, number

MAX_JSON_CHARACTERS = 50_000


def json_term(text: str) -> Term | None:
    try:
        return _term(json.loads(text)) if len(text) <= MAX_JSON_CHARACTERS else None
    except (ValueError, RecursionError):
        return None


def _term(value: object) -> Term:
    if isinstance(value, dict):
        return Term("map", "", [Term("pair", "", [_term(k), _term(v)]) for k, v in value.items()])
    if isinstance(value, list):
        return Term("list", "", [_term(item) for item in value])
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number(value)
    return Term("str", value) if isinstance(value, str) else Term("const", json.dumps(value))
