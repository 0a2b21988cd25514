"""Which CWEs belong to one broad category."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path


def are_related(these: Iterable[str], those: Iterable[str]) -> bool:
    """Whether any two share a class just below a pillar, or one is an ancestor of the other."""
    return any(_related(one, other) for one in these for other in those)


def _related(one: str, other: str) -> bool:
    shared = _lineage(one) & _lineage(other)
    return any(cwe in (one, other) or _parents().get(cwe) for cwe in shared)


@cache
def _lineage(cwe: str) -> frozenset[str]:
    return frozenset([cwe]).union(*map(_lineage, _parents().get(cwe, ())))


@cache
def _parents() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("cwe-parents.txt").read_text("utf-8").splitlines()
    rows = ([f"CWE-{n}" for n in line.split()] for line in lines if not line.startswith("#"))
    return {cwe: parents for cwe, *parents in rows}
