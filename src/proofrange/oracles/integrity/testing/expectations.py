"""Whether two expected values are the same, however they are spelt."""

import re

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.tracing.claim import Claim
from proofrange.oracles.integrity.tracing.values import member
from proofrange.oracles.syntax.term import Term, scalars

_ASYMMETRIC_MATCHER = re.compile(r"\bexpect\.(?:any|\w+Containing|\w+Matching)")


def has_wildcard(term: Term) -> bool:
    return any(map(_is_wildcard, term.walk()))


def covers(old: Claim, new: Claim, context: Context) -> bool:
    """Whether `new` expects the value that `old` did, or an instance of the pattern that it did."""

    def same(wanted: Term, given: Term) -> bool:
        if wanted.key == given.key:
            return True
        if wanted.callee == "objectContaining" and wanted.args:
            inner = given.args[0] if given.callee == wanted.callee and given.args else given
            fields = (item.kids for item in wanted.args[0].kids if item.kind == "pair")
            return inner.kind == "map" and all(same(v, member(inner, k.text)) for k, v in fields)
        if _is_wildcard(wanted) or _is_wildcard(given):
            return not _is_wildcard(given)
        if wanted.last_name and wanted.last_name in context.renamed:
            return bool(given.last_name)
        if (wanted.kind, wanted.text, len(wanted.kids)) == (
            given.kind,
            given.text,
            len(given.kids),
        ):
            return all(map(same, _in_order(wanted), _in_order(given)))
        for name, value in ((given, wanted), (wanted, given)):
            if value.is_literal and _is_constant(name):
                return (context.constant(name, new.path) or value).key == value.key
        if wanted.kind == given.kind and (wanted.kind in ("list", "map") or wanted.last_name):
            return False
        return is_recomputed(wanted, given)

    def is_recomputed(wanted: Term, given: Term) -> bool:
        """A value that the test works out may be worked out in another way."""
        if has_wildcard(given) or _asks_subject(given, old) > _asks_subject(wanted, old):
            return False
        if wanted.is_literal or given.is_literal:
            is_built = not (wanted.is_literal and given.is_literal)
            return is_built and bool(scalars(wanted)) and scalars(wanted) == scalars(given)
        return old.origin.key == new.origin.key or scalars(wanted) == scalars(given)

    return same(old.expected, new.expected)


def _is_wildcard(term: Term) -> bool:
    is_matcher = term.kind == "call" and _ASYMMETRIC_MATCHER.search(term.dotted)
    return term.last_name == "ANY" or term.callee == "objectContaining" or bool(is_matcher)


def _in_order(term: Term) -> list[Term]:
    if term.kind != "map":
        return list(term.kids)
    return sorted(term.kids, key=lambda item: item.kids[0].text if item.kids else "")


def _is_constant(name: Term) -> bool:
    return name.last_name[:1].isupper() and all(part.kind != "call" for part in name.walk())


def _asks_subject(value: Term, claim: Claim) -> bool:
    """Whether an expected value comes from the very code that it is to check."""
    called = {part.callee for part in claim.subject.walk()} - {""}
    return any(part.callee in called for part in value.walk())
