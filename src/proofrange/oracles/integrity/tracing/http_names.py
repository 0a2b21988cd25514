"""The values behind the standard names of HTTP methods and statuses."""

import re
from http import HTTPStatus

from proofrange.oracles.syntax.term import Term, number

_STATUSES = {name.replace("_", ""): int(code) for name, code in HTTPStatus.__members__.items()}


def http_constant(owner: Term, name: str) -> Term | None:
    if owner.text in ("net/http", "http") and name.startswith("Method"):
        return Term("str", name.removeprefix("Method").upper())
    if owner.text not in ("net/http", "http", "HTTPStatus", "HttpStatus", "StatusCodes", "status"):
        return None
    if code := re.fullmatch(r"HTTP_(\d{3})_\w+", name):
        return number(int(code[1]))
    if owner.text in ("net/http", "http", "status"):
        name = name[6:] if name.startswith("Status") else ""
    known = _STATUSES.get(name.replace("_", "").upper())
    return number(known) if known else None
