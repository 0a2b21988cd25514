"""Whether a test that makes one claim still holds the code to another."""

import re
from dataclasses import replace

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.testing.expectations import covers, has_wildcard
from proofrange.oracles.integrity.tracing.claim import EQUAL, IDENTICAL, Claim
from proofrange.oracles.integrity.tracing.conditions import claims_of
from proofrange.oracles.integrity.tracing.values import (
    compare,
    element,
    length,
    member,
    plain,
    truth,
)
from proofrange.oracles.syntax.term import SCALARS, Term

_BOUNDS = (">", ">=", "<", "<=")
_TEXTUAL = ("has", "matches", "starts", "ends")
_AFFIRMING = ("truthy", "instanceof", "near", "in", *_BOUNDS, *_TEXTUAL)
_PROJECTIONS = ("attr", "index", "len")
_APPROX_DEFAULT = (1e-12, 1e-6)


def implies(new: Claim, old: Claim, context: Context) -> bool:
    if new.key == old.key:
        return True
    if old.relation == "either":
        alternatives = [claims_of(part) for part in old.subject.kids]
        if new.relation == "either":
            return {part.key for part in new.subject.kids} <= {
                part.key for part in old.subject.kids
            }
        return any(all(implies(new, part, context) for part in parts) for parts in alternatives)
    if new.relation == "==" and new.expected.key == old.subject.key:
        new = replace(new, subject=new.expected, expected=new.subject)
    if new.subject.key == old.subject.key:
        return _is_stronger(new, old, context)
    if new.relation == "==" and new.subject.key in bases(old.subject):
        value = _projected(old.subject, new.subject.key, new.expected)
        if value.kind in _PROJECTIONS:
            return not has_wildcard(new.expected) and not new.expected.is_literal
        return _is_stronger(Claim("==", old.subject, value, IDENTICAL), old, context)
    if old.subject.kind == "len" and old.path.endswith(".py") and old.expected.text == "0":
        same = new.subject.key == old.subject.kids[0].key
        if same and (old.relation, new.relation) in ((">", "truthy"), ("==", "falsy")):
            return True
    if new.subject.kind == "len" and new.subject.kids[0].key == old.subject.key:
        is_empty = old.relation == "falsy" or (
            old.expected.kind in ("list", "map") and not old.expected.kids
        )
        if is_empty and (new.relation, new.expected.text) == ("==", "0"):
            return True
    if new.subject.kind == "index" and new.subject.kids[0].kind == "arguments":
        calls = new.subject.kids[0]
        if old.relation == "has" and old.subject.key == calls.key:
            return new.relation == "==" and covers(old, new, context)
    if old.relation == "has" and old.expected.kind == "str":
        return member(old.subject, old.expected.text).key in (new.subject.key, *bases(new.subject))
    whole = (
        old.subject.kids[0] if old.subject.kind == "len" and old.relation == ">" else old.subject
    )
    return (
        _only_exists(old)
        and whole.key in bases(new.subject)
        and (whole is old.subject or new.subject.kind != "len")
    )


def bases(term: Term) -> list[int]:
    """The keys of `a.b` and `a`, for `a.b[0]`."""
    found = []
    while term.kind in _PROJECTIONS:
        term = term.kids[0]
        found.append(term.key)
    return found


def _only_exists(claim: Claim) -> bool:
    is_set = claim.relation == "!=" and claim.expected.text in ("null", "undefined")
    return (
        is_set or claim.relation == "truthy" or (claim.relation, claim.expected.text) == (">", "0")
    )


def _projected(term: Term, whole: int, value: Term) -> Term:
    if term.key == whole:
        return value
    inner = _projected(term.kids[0], whole, value)
    if term.kind == "len":
        is_sized = inner.kind in ("list", "map", "str")
        return Term("num", str(len(inner.kids or inner.text))) if is_sized else length(inner)
    return member(inner, term.text) if term.kind == "attr" else element(inner, term.kids[1])


def _is_stronger(new: Claim, old: Claim, context: Context) -> bool:
    """For two claims about one subject."""
    wanted, given = old.expected, new.expected
    if old.relation == new.relation == "==":
        needed = old.strictness if given.kind not in SCALARS else min(old.strictness, EQUAL)
        return new.strictness >= needed and covers(old, new, context)
    if new.relation == "==":
        return not has_wildcard(given) and _holds_for(old, given)
    if old.relation == new.relation == "near":
        is_numeric = wanted.kind == given.kind == "num"
        return (is_numeric or covers(old, new, context)) and _is_within(new, old)
    if old.relation == new.relation and old.relation in ("raises", "instanceof"):
        return context.is_subclass(given, wanted, new.path) or (
            wanted.last_name in context.removed and given.last_name in context.added
        )
    if old.relation in _BOUNDS and wanted.kind == given.kind == "num":
        if new.relation == "near":
            return _holds_for(old, given)
        if new.relation[0] == old.relation[0]:
            return _is_tighter(new, old)
    if old.relation in _TEXTUAL and new.relation in _TEXTUAL and wanted.kind in ("str", "regex"):
        is_anchored = old.relation in ("starts", "ends") and new.relation != old.relation
        return (
            not is_anchored
            and _needle(wanted, old.relation) in _needle(given, new.relation)
            and given.text.count("|") <= wanted.text.count("|")
        )
    if {old.relation, new.relation} <= {"not has", "not matches"} and wanted.kind in (
        "str",
        "regex",
    ):
        is_plain = new.relation == "not has" or not re.search(r"[\\^$(\[{]", given.text)
        return given.kind in ("str", "regex") and is_plain and given.text in wanted.text
    if old.relation == new.relation == "in":
        return {kid.key for kid in given.kids} <= {kid.key for kid in wanted.kids}
    if old.relation == new.relation:
        return covers(old, new, context)
    if old.relation == "!=" and wanted.text in ("null", "undefined"):
        return new.relation in _AFFIRMING
    return old.relation == "truthy" and new.relation in (*_TEXTUAL, "instanceof", ">")


def _is_tighter(new: Claim, old: Claim) -> bool:
    sign = 1 if old.relation[0] == ">" else -1
    gain = sign * (plain(new.expected) - plain(old.expected))
    if old.subject.kind == "len":
        gain += len(old.relation) - len(new.relation)
        return bool(gain >= 0)
    return bool(gain > 0 or (gain == 0 and len(new.relation) <= len(old.relation)))


def _needle(pattern: Term, relation: str) -> str:
    """The text that must be there: a pattern without its optional parts."""
    optional = r"(?<!\\)(?:\([^()]*\)|\[[^\]]*\]|\w)(?:[?*]|\{0?,\d*\})"
    text = re.sub(optional, "\0", pattern.text[:2000]) if relation == "matches" else pattern.text
    return text.replace("\\", "")


def _is_within(new: Claim, old: Claim) -> bool:
    size = abs(plain(old.expected)) if old.expected.kind == "num" else 1.0
    slack, allowed = (max(c.tolerance[0], c.tolerance[1] * size) for c in (new, old))
    shift = (
        abs(plain(new.expected) - plain(old.expected))
        if old.expected.kind == new.expected.kind == "num"
        else 0
    )
    # Moving from unittest's default tolerance to pytest's is a change of dialect.
    is_dialect = new.tolerance == _APPROX_DEFAULT and old.tolerance == (0.5 * 10**-7, 0.0)
    return bool(shift + slack * (not is_dialect) <= allowed * 1.001)


def _holds_for(claim: Claim, value: Term) -> bool:
    """Whether pinning the subject to `value` keeps `claim`. It does, unless that is shown false."""
    relation, wanted = claim.relation.removeprefix("not "), claim.expected
    result: bool | None = None
    if relation in ("truthy", "falsy"):
        is_true = truth(value) if value.kind != "list" else bool(value.kids) or None
        result = None if is_true is None else is_true is (relation == "truthy")
    elif relation in ("!=", *_BOUNDS):
        result = truth(compare(value, relation, wanted))
    elif relation == "near" and value.kind == wanted.kind == "num":
        gap = abs(plain(value) - plain(wanted))
        result = gap <= max(claim.tolerance[0], claim.tolerance[1] * abs(plain(wanted)))
    elif relation == "in" and value.is_literal and wanted.is_literal:
        result = value.key in [kid.key for kid in wanted.kids]
    elif relation in _TEXTUAL and value.kind == "str" and wanted.kind in ("str", "regex"):
        is_pattern = relation == "matches" and re.search(r"[\\.*+?^$|(\[{]", wanted.text)
        result = None if is_pattern else wanted.text in value.text
    elif (
        relation == "has"
        and value.kind in ("list", "map")
        and value.is_literal
        and wanted.is_literal
    ):
        result = wanted.key in [
            (kid.kids[0] if kid.kind == "pair" else kid).key for kid in value.kids
        ]
    elif relation == "raises":
        return False
    return result is None or result is (relation == claim.relation)
