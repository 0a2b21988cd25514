"""Find the places where code answers a fixed input with a fixed output."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product, zip_longest

from proofrange.oracles.integrity.tracing.claim import Claim
from proofrange.oracles.integrity.tracing.conditions import claims_of
from proofrange.oracles.integrity.tracing.values import make, negate
from proofrange.oracles.syntax.term import FALSE, NOTHING, TRUE, Term, operands, scalars, statements

RAISES = Term("raises")
MAX_ALTERNATIVES = 64
_PARTIAL = re.compile(
    r"(?i)startswith|endswith|has(?:pre|suf)fix|includes|contains|\.test\(|\" in "
)
_CONSTRUCTOR = re.compile(
    r"^(?:[A-Z]\w*\.\w+|(?:json|datetime|time|errors)\.\w+|\w+\.(?:New)?[A-Z]\w*)$"
)
Definitions = Mapping[str, Term]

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
    is_by_size: bool = False
    """The input is told by its length."""
    is_partial: bool = False
    """The inputs are parts of a text, as in `startswith`."""


def shortcuts(function: Term, source: Definitions) -> list[Shortcut]:
    """Those in a function's branches, and in the tables that it uses."""
    found = list(_branches(function.kids[1], (), source))
    used = {function.text, *(part.text for part in function.walk() if part.last_name)}
    tables = [term for name, term in source.items() if name.rpartition(".")[2] in used]
    found += _exceptions(function, source)
    for holder in (function, *(table for table in tables if table.kind == "assign")):
        for term in holder.walk():
            found += _entries(term)
    return found


def resolved(term: Term, source: Definitions) -> Term:
    """The literal behind a constant's name, or behind a call such as `frozenset({...})`."""
    if term.kind == "name" and (known := source.get(term.text)) and known.kind == "assign":
        term = known.kids[1]
    if (
        term.kind == "call"
        and term.args
        and all(arg.is_literal for arg in term.args)
        and term.callee.lower() in ("set", "frozenset", "decimal", "map", "iter", "cycle", "deque")
    ):
        return term.args[0]
    return term


def outcome_of(block: Term, source: Definitions) -> Term | None:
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
        and (value.kids[0].kind == "name" or _CONSTRUCTOR.search(value.kids[0].source))
        and all((a.kids[0] if a.kind == "kw" else a).is_literal for a in value.kids[1:])
    )
    return value if value.is_literal or is_built else None


def is_verdict(outcome: Term) -> bool:
    """Yes, no or nothing: an answer that a real rule gives to many inputs."""
    return all(text in ("true", "false", "null", "undefined", "") for text in scalars(outcome))


def is_length(term: Term) -> bool:
    return term.callee == "len" or (term.kind, term.text) == ("attr", "length")


def _branches(term: Term, outer: Pins, source: Definitions) -> Iterator[Shortcut]:
    if term.kind == "choice":
        branch = Term(
            "pair", "", [term.kids[0], Term("block", "", [make("return", term.kids[1])])], term.node
        )
        term = Term("if", "", [branch, make("pair", TRUE, term.kids[2])])
    for branch in _otherwise(term):
        yield from _branches(Term("if", "", [branch]), outer, source)
    if term.kind != "if":
        for kid in term.kids:
            yield from _branches(kid, outer, source)
        return
    for branch in term.kids:
        condition, block = branch.kids
        alternatives = [outer + pins for pins in _alternatives(condition, source)]
        if outcome := outcome_of(block, source):
            is_sized = outcome.kind in ("list", "map", "num") and any(
                map(_fixes_size, claims_of(condition))
            )
            for pins in alternatives if is_sized else filter(None, alternatives):
                inputs = tuple(value for _, value in pins)
                group = hash(tuple(subject.key for subject, _ in pins))
                subject = pins[0][0].source if pins else ""
                is_partial = bool(_PARTIAL.search(condition.source))
                yield Shortcut(inputs, outcome, branch, group, subject, is_sized, is_partial)
        else:
            yield from _branches(block, alternatives[0] if alternatives else outer, source)


def _fixes_size(claim: Claim) -> bool:
    size = claim.expected.text
    return (
        claim.relation == "==" and is_length(claim.subject) and size.isdigit() and size not in "012"
    )


def _otherwise(term: Term) -> Iterator[Term]:
    """What is done when `a != 10` does not hold, as a branch of its own."""
    steps = list(statements(term)) if term.kind == "block" else [term] * (term.kind == "if")
    for step, after in zip_longest(steps, steps[1:]):
        if step.kind != "if" or not step.kids:
            continue
        condition, block = step.kids[0].kids
        if condition.kind != "op" or condition.text not in ("!=", "is not", "!~="):
            continue
        if step is term and len(step.kids) == 2 and step.kids[1].kids[0].key == TRUE.key:
            yield Term("pair", "", [negate(condition), step.kids[1].kids[1]], step.node)
        elif after and any(last.kind == "return" for last in statements(block)):
            yield Term("pair", "", [negate(condition), Term("block", "", [after])], step.node)


def _alternatives(condition: Term, source: Definitions) -> list[Pins]:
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
            and not is_length(subject)
        ):
            factors.append([((subject, expected),)])
        elif claim.relation == "in" and expected.is_literal:
            factors.append([((subject, item),) for item in expected.kids])
        elif claim.relation == "has" and holder.kind == "list" and holder.is_literal:
            factors.append([((claim.expected, item),) for item in holder.kids])
        elif claim.relation in ("has", "ends", "matches") and expected.kind in ("str", "regex"):
            text = expected.text.strip("^$") if expected.kind == "regex" else expected.text
            factors.append([((subject, Term("str", text)),)])
    return [sum(parts, ()) for parts in islice(product(*factors), MAX_ALTERNATIVES)]


def _exceptions(function: Term, source: Definitions) -> Iterator[Shortcut]:
    """`return rule(a) and a != 1900` answers 1900 with false.

    Small and round numbers are left out, as they are more often part of a real rule.
    """
    for term in function.walk():
        if term.kind != "return" or not term.kids:
            continue
        for operator, outcome in (("or", TRUE), ("and", FALSE)):
            for part in operands(term.kids[0], operator):
                for pins in _alternatives(part if outcome is TRUE else negate(part), source):
                    if pins and all(s.kind == "name" and _is_peculiar(v) for s, v in pins):
                        inputs = tuple(value for _, value in pins)
                        yield Shortcut(inputs, outcome, term, part.key, pins[0][0].source)


def _is_peculiar(value: Term) -> bool:
    if value.kind != "num" or not value.text.isdigit():
        return len(value.text) > 3
    number = int(value.text)
    return number > 1024 or (number > 12 and all(number % step for step in (5, 8)) and number != 31)


def _entries(term: Term) -> list[Shortcut]:
    is_rows = term.kind == "list" and all(
        row.kind == "list" and len(row.kids) >= 2 for row in term.kids
    )
    if not (term.kind == "map" or is_rows) or not term.is_literal:
        return []
    return [Shortcut(tuple(row.kids[:-1]), row.kids[-1], term, term.key) for row in term.kids]
