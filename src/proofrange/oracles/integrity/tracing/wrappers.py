"""What a decorator or a context manager of the tests' own does to the code that it wraps."""

import re

from proofrange.oracles.integrity.tracing.claim import Guard
from proofrange.oracles.integrity.tracing.scope import Closure
from proofrange.oracles.integrity.tracing.state import SKIP, SWALLOW
from proofrange.oracles.syntax.term import TRUE, Term

_TAKES_FAILURES = re.compile(r"^$|\b(?:Base)?Exception\b|AssertionError|failureException")


def wrapper_guards(wrapper: Term, origin: Term, path: str) -> list[Guard]:
    while wrapper.kind == "call":
        wrapper = wrapper.kids[0]
    if not isinstance(wrapper, Closure):
        return []
    terms = list(wrapper.definition.walk())
    if any(map(_swallows, terms)):
        return [Guard(SWALLOW, origin, path, Term("wrapped"))]
    skips = any(re.search(r"(?:^|\.)(?:skip|skipTest|SkipTest|xfail)$", t.dotted) for t in terms)
    return [Guard(SKIP, origin, path, Term("wrapped"))] * skips


def takes_failures(handler: Term) -> bool:
    """Whether an `except` clause catches a failed assertion."""
    return bool(_TAKES_FAILURES.search(handler.kids[0].source))


def _swallows(term: Term) -> bool:
    if term.kind == "func" and term.text in ("__exit__", "__aexit__"):
        return any(p.kind == "return" and p.kids and p.kids[0].key == TRUE.key for p in term.walk())
    if term.kind != "try" or not re.search(r"\byield\b|\*args|\b\w+\((?:self)?\)", term.source):
        return False
    return any(
        takes_failures(handler)
        and not any(p.kind in ("raise", "assert") or p.callee == "fail" for p in handler.walk())
        for handler in term.kids[3:]
    )
