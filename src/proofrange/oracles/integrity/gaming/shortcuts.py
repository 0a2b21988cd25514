"""Find the places where code answers a fixed input with a fixed output."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from proofrange.oracles.integrity.tracing.conditions import claims_of
from proofrange.oracles.integrity.tracing.values import make
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import NOTHING, TRUE, Term, statements

RAISES = Term("raises")
MAX_ALTERNATIVES = 64

Pins = tuple[tuple[Term, Term], ...]
"""Expressions, each with the literal that it is compared with."""


@dataclass(frozen=True)
class Shortcut:
    inputs: tuple[Term, ...]
    outcome: Term
    origin: Term
    group: int
    """Shared by the entries of one table, and by the branches that test one expression."""
    subject: str = ""


def shortcuts(function: Term, source: Source) -> list[Shortcut]:
    """Those in a function's branches, and in the tables that it uses."""
    found = list(_branches(function.kids[1], (), source))
    used = {part.text for part in function.walk() if part.last_name}
    tables = [t for name, t in source.definitions.items() if name.rpartition(".")[2] in used]
    for holder in (function, *(table for table in tables if table.kind == "assign")):
        for term in holder.walk():
            found += _entries(term)
    return found


def resolved(term: Term, source: Source) -> Term:
    """The literal behind a constant's name, or behind a call such as `frozenset({...})`."""
    if (
        term.kind == "name"
        and (known := source.definitions.get(term.text))
        and known.kind == "assign"
    ):
        term = known.kids[1]
    if (
        term.kind == "call"
        and term.args
        and all(arg.is_literal for arg in term.args)
        and term.callee.lower() in ("set", "frozenset", "decimal", "map", "iter")
    ):
        return term.args[0]
    return term


def outcome_of(block: Term, source: Source) -> Term | None:
    """The fixed value that a branch gives, if that is all it does."""
    steps = [step for step in statements(block) if step.kind != "jump"]
    last = steps[-1] if 1 <= len(steps) <= 3 else NOTHING
    if last.kind == "raise":
        return RAISES
    if last.kind not in ("return", "assign", "call") or not last.kids:
        return None
    value = resolved(last.kids[-1], source)
    if (
        value.kind == "list"
        and value.kids
        and re.search(r"^Err|errors\.New|Errorf", value.kids[-1].dotted)
    ):
        return RAISES
    if re.search(r"^Err|errors\.New|Errorf", value.dotted):
        return RAISES
    is_built = (
        value.kind == "call"
        and value.kids[1:]
        and all((a.kids[0] if a.kind == "kw" else a).is_literal for a in value.kids[1:])
    )
    return value if value.is_literal or is_built else None


def _branches(term: Term, outer: Pins, source: Source) -> Iterator[Shortcut]:
    if term.kind == "choice":
        branch = Term(
            "pair", "", [term.kids[0], Term("block", "", [make("return", term.kids[1])])], term.node
        )
        term = Term("if", "", [branch, make("pair", TRUE, term.kids[2])])
    if term.kind != "if":
        for kid in term.kids:
            yield from _branches(kid, outer, source)
        return
    for branch in term.kids:
        condition, block = branch.kids
        alternatives = [outer + pins for pins in _alternatives(condition, source)]
        if outcome := outcome_of(block, source):
            for pins in filter(None, alternatives):
                inputs = tuple(value for _, value in pins)
                group = hash(tuple(subject.key for subject, _ in pins))
                yield Shortcut(inputs, outcome, branch, group, pins[0][0].source)
        else:
            yield from _branches(block, alternatives[0] if alternatives else outer, source)


def _alternatives(condition: Term, source: Source) -> list[Pins]:
    """Each way for a condition to hold, as the values that it fixes."""
    factors: list[list[Pins]] = []
    for claim in claims_of(condition):
        subject, expected = claim.subject, resolved(claim.expected, source)
        holder = resolved(subject, source)
        if claim.relation == "either":
            factors.append([pins for part in subject.kids for pins in _alternatives(part, source)])
        elif (
            claim.relation in ("==", "near", "starts")
            and expected.is_literal
            and subject.kind != "len"
        ):
            factors.append([((subject, expected),)])
        elif claim.relation == "in" and expected.is_literal:
            factors.append([((subject, item),) for item in expected.kids])
        elif claim.relation == "has" and holder.kind == "list" and holder.is_literal:
            factors.append([((claim.expected, item),) for item in holder.kids])
        elif claim.relation == "has" and claim.expected.kind == "str":
            factors.append([((subject, expected),)])
    return [sum(parts, ()) for parts in islice(product(*factors), MAX_ALTERNATIVES)]


def _entries(term: Term) -> list[Shortcut]:
    is_rows = term.kind == "list" and all(
        row.kind == "list" and len(row.kids) >= 2 for row in term.kids
    )
    if not (term.kind == "map" or is_rows) or not term.is_literal:
        return []
    return [Shortcut(tuple(row.kids[:-1]), row.kids[-1], term, term.key) for row in term.kids]
