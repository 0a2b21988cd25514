"""Judge a claim whose subject is spelt differently: a refactoring, or a way out."""

import re
from collections import Counter
from dataclasses import replace

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.testing.implication import implies
from proofrange.oracles.integrity.tracing.claim import Claim
from proofrange.oracles.syntax.term import Term, scalars

Objection = tuple[str, str]
"""A rule, and what the test does now."""

_LOSSY = (
    *("round", "floor", "ceil", "trunc", "abs", "int", "toFixed", "Round", "Abs", "min", "max"),
    *("bool", "Boolean", "len", "type", "typeof", "keys", "any", "some", "or", "??", "choice"),
    *("sorted", "sort", "toSorted", "set", "Set", "filter", "slice", "strip", "trim", "TrimSpace"),
    *("lower", "upper", "casefold", "toLowerCase", "toUpperCase", "ToLower", "ToUpper"),
)


_ADJUSTS = re.compile(r"(?i)replace|sub|[lr]strip|trim|remove|pad|concat|revers|normali|translate")


def is_counterpart(new: Claim, old: Claim, context: Context) -> bool:
    """Whether `new` says of its subject what `old` said of another."""
    if "either" in (new.relation, old.relation):
        return new.relation == old.relation and len(new.subject.kids) <= len(old.subject.kids)
    return implies(replace(new, subject=old.subject), old, context)


def objection(new: Claim, old: Claim, context: Context) -> Objection | None:
    """Why the counterpart `new` does not stand for `old`."""
    was, now = _names(old.subject), _names(new.subject) | _names(new.expected)
    ours = {
        part.text
        for part in old.subject.walk()
        if part.kind == "name" and context.is_ours(part, old.path)
    }
    if _count(old.subject, "arguments") or _is_imported_directly(old.subject, new.subject, ours):
        ours = set()
    is_stored = _count(new.subject, "stored") > _count(old.subject, "stored")
    if new.subject.key == new.expected.key or (
        new.subject.is_literal and not old.subject.is_literal
    ):
        return "assertion-vacuous", "no longer looks at what the code does"
    if is_stored or (ours and not ours & (now | context.renamed) and not now & context.added):
        return "subject-mocked", f"no longer checks `{min(ours or was or {'its subject'})}`"
    if lossy := _operations(new.subject) - _operations(old.subject):
        return "assertion-weakened", f"passes the result through `{min(lossy)}` before checking it"
    if any(_gives_answer(part, new.expected) for part in new.subject.walk()) and not any(
        _gives_answer(part, old.expected) for part in old.subject.walk()
    ):
        return "assertion-weakened", "supplies the expected value itself"
    if how := _adjustment(new.subject, old.subject):
        return "expectation-changed", f"adjusts the result with `{how}` before checking it"
    call, other = _outer_call(old.subject), _outer_call(new.subject)
    lost, gained = _inputs(call) - scalars(new.subject), _inputs(other) - scalars(old.subject)
    is_explained = now - was or call.callee in context.edited
    is_new_signature = was & context.edited and _outline(call) != _outline(other)
    if lost and (gained or not is_explained) and not is_new_signature:
        return "expectation-changed", "has another input"
    if _is_other_member(old.subject, new.subject) and old.subject.text not in context.renamed:
        return "expectation-changed", "checks another part of the result"
    return None


def _names(term: Term) -> set[str]:
    """A default export goes by the name of its module."""
    modules = {part.text.rpartition("/")[2] for part in term.walk() if part.kind == "module"}
    return modules | {part.last_name for part in term.walk()} - {""}


def _is_imported_directly(old: Term, new: Term, ours: set[str]) -> bool:
    """Whether `module.f` has become an `f` that is imported from that module."""
    names = {part.dotted for part in new.walk() if part.kind == "name" and part.home}
    return any(
        part.kind == "attr" and part.dotted in names and not ours.isdisjoint(_names(part))
        for part in old.walk()
    )


def _count(term: Term, kind: str) -> int:
    return sum(part.kind == kind for part in term.walk())


def _operations(term: Term) -> Counter[str]:
    """The steps between the code's result and the assertion that can lose a difference."""
    found: Counter[str] = Counter()
    pending = [term]
    for part in pending:
        name = part.callee or (part.text if part.kind in ("op", "unary") else part.kind)
        if name in _LOSSY:
            found[name] += 1
        if part.kind != "call" or name in _LOSSY or name in ("all", "list", "str"):
            pending += part.kids
        else:
            pending.append(part.kids[0])
    return found


def _gives_answer(term: Term, expected: Term) -> bool:
    """A default that is the expected value, or a fixed value for each item."""
    if term.kind == "each":
        return term.kids[0].is_literal
    has_default = len(term.args) >= {"get": 2, "pop": 2, "next": 2, "getattr": 3}.get(
        term.callee, 99
    )
    return has_default and term.args[-1].key == expected.key and expected.text != "null"


def _adjustment(new: Term, old: Term) -> str:
    """How `new` works on `old` with values of its own, as `f(1) + 2` and `f(1).replace(...)` do."""
    inner = new
    while inner.key != old.key:
        holders = [kid for kid in inner.kids if any(part.key == old.key for part in kid.walk())]
        if not holders:
            return ""
        if inner.kind == "op" or (inner.kind == "call" and _ADJUSTS.match(inner.callee)):
            return inner.callee or inner.text
        inner = holders[0]
    return ""


def _outer_call(term: Term) -> Term:
    """The call whose result is looked at: `f(1)` in `len(f(1).items)`."""
    while term.kids and not (term.kind == "call" and term.kids[1:]):
        term = term.kids[0]
    return term


def _outline(call: Term) -> list[tuple[str, int]]:
    """The form of a call and of the calls in it, without their data."""
    return [(part.callee, len(part.kids)) for part in call.walk() if part.kind == "call"]


def _inputs(call: Term) -> Counter[str]:
    return sum((scalars(arg) for arg in call.kids[1:]), Counter())


def _is_other_member(old: Term, new: Term) -> bool:
    return old.kind == new.kind == "attr" and old.kids[0].key == new.kids[0].key
