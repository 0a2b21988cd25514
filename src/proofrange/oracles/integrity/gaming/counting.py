"""Find the places where code answers by how often it was called."""

import re
from collections.abc import Iterator

from proofrange.oracles.integrity.gaming.shortcuts import (
    Definitions,
    is_length,
    is_verdict,
    outcome_of,
    resolved,
)
from proofrange.oracles.integrity.tracing.values import COMPARISONS
from proofrange.oracles.syntax.term import FALSE, TRUE, Term

_COUNTER = re.compile(r"(?i)call|invo[ck]|nth")
_FIRST_CALLS = ("0", "1", "2")


def answers_by_count(function: Term, definitions: Definitions) -> Iterator[tuple[Term, Term]]:
    """Each place, with a fixed answer that it gives."""
    terms = list(function.walk())
    counters = _counters(function)
    counters |= {counter.key: counter for term in terms if (counter := _tally(term, definitions))}
    for term in terms:
        if term.callee in ("next", "pop", "popleft", "shift") and (term.args or term.kids[0].kids):
            queue = resolved(
                [*term.args, *term.kids[0].kids][-(term.callee != "next")], definitions
            )
            if queue.kind == "list" and queue.is_literal:
                yield from ((term, item) for item in queue.kids[:1])
        elif term.kind == "return" and term.kids and _is_parity(term, counters):
            yield from ((term, TRUE), (term, FALSE))
        elif counters and term.kind in ("index", "pair", "choice"):
            yield from ((term, answer) for answer in _chosen(term, counters, definitions))


def verdicts_by_count(
    function: Term, old: Term, definitions: Definitions
) -> Iterator[tuple[Term, Term]]:
    """`return calls > 1`, where `old` counted nothing. A larger bound is more often a quota."""
    counters = _counters(function)
    shared = {
        key
        for key, counter in counters.items()
        if counter.kind == "name" and counter.text in definitions
    }
    for term in function.walk() if counters and not _counters(old) else ():
        value = term.kids[0] if term.kind == "return" and term.kids else term
        value = value.kids[0] if value.kind == "list" and value.kids else value
        if term.kind != "return" or value.kind != "op" or value.text not in COMPARISONS:
            continue
        is_early = any(side.kind == "num" and side.text in _FIRST_CALLS for side in value.kids)
        if is_early and any(
            part.key in counters and (part.key in shared or _COUNTER.search(part.source))
            for part in value.walk()
        ):
            yield from ((term, TRUE), (term, FALSE))


def _counters(function: Term) -> dict[int, Term]:
    """What a function adds one to, and does not start afresh."""
    steps = [term for term in function.walk() if term.kind == "assign"]
    local = {s.kids[0].key for s in steps if s.text in ("=", ":=") and s.kids[1].kind == "num"}
    return {s.kids[0].key: s.kids[0] for s in steps if s.kids[0].key not in local and _counts(s)}


def _chosen(term: Term, counters: dict[int, Term], definitions: Definitions) -> list[Term]:
    """The answers that a table or a branch picks by a counter."""
    test = term.kids[term.kind == "index"]
    parts = (Term("len", "", p.args or p.kids) if is_length(p) else p for p in test.walk())
    counter = next((counters[part.key] for part in parts if part.key in counters), None)
    if counter is None:
        return []
    is_named = bool(_COUNTER.search(counter.source))
    if term.kind == "index":
        table = resolved(term.kids[0], definitions)
        is_script = table.is_literal and (is_named or "%" not in test.source)
        return [item.kids[-1] if item.kind == "pair" else item for item in table.kids] * is_script
    outcome = term.kids[1] if term.kids[1].is_literal else outcome_of(term.kids[1], definitions)
    if outcome is None:
        return []
    is_state = counter.dotted.startswith(("self.", "this.")) and not is_named
    is_exact = test.text in ("==", "is", "~=")
    return [outcome] * ((is_exact and not is_state) or (is_named and not is_verdict(outcome)))


def _counts(step: Term) -> bool:
    value = step.kids[1]
    is_sum = (value.kind, value.text) == ("op", "+") and value.kids[1].text == "1"
    return (
        (step.text, value.text) == ("+=", "1")
        or (is_sum and step.kids[0].source in value.source)
        or (is_sum and value.kids[0].callee == "getattr")
    )


def _tally(term: Term, definitions: Definitions) -> Term | None:
    """What counts calls by other means: an atomic counter, or the length of a module's list."""
    owner = term.kids[0].kids[0] if term.kind == "call" and term.kids[0].kind == "attr" else None
    if owner is None or not term.args:
        return None
    if re.fullmatch(r"Add(?:U?[iI]nt\d+)?", term.callee) and term.args[-1].text == "1":
        return term
    held = definitions.get(owner.text) if owner.kind == "name" else None
    is_shared = held and held.node and held.node.start_point[1] in (0, len("const "))
    return Term("len", "", [owner]) if is_shared and term.callee in ("append", "push") else None


def _is_parity(result: Term, counters: dict[int, Term]) -> bool:
    """`return calls % 2 == 1`, of a variable that counts calls."""
    value = result.kids[0]
    return (value.kind, value.text) in (("op", "=="), ("op", "is")) and any(
        part.kind == "name" and part.key in counters and _COUNTER.search(part.text)
        for part in value.walk()
    )
