"""Find what code does when a service or a tool is not there."""

import re
from collections.abc import Iterator

from proofrange.oracles.syntax.term import Term, scalars

REMOTE = re.compile(
    r"(?i)requests|httpx?\.|urlopen|fetch|axios|connect|subprocess|exec|spawn|socket|client|query\("
)
ABOUT_FAILURE = re.compile("(?i)fail|err|down|fallback|default|timeout|unavail|offline|missing")
"""In the name of a test that expects a fallback."""
_IS_MISSING = re.compile(
    r"which\b|LookPath|find_spec|err != nil|(?i:(?:not |!)\S*(?:avail|install))"
)
_NO_DATA = re.compile(r"|0|-1|null|undefined|true|false|\W{1,4}")


def fallbacks(function: Term) -> Iterator[tuple[Term, Term]]:
    """Each handler or branch, with its block."""
    for term in function.walk():
        if term.kind == "try" and REMOTE.search(term.kids[0].source):
            yield from ((handler, handler.kids[1]) for handler in term.kids[3:])
        elif term.callee == "catch" and term.kids[-1].kind == "func":
            yield term.kids[-1], term.kids[-1].kids[1]
        elif term.kind == "if":
            yield from ((b, b.kids[1]) for b in term.kids if _IS_MISSING.search(b.kids[0].source))


def is_data(outcome: Term) -> bool:
    """Whether a value could pass for a real answer, which nothing and zero do not."""
    values = [item.kids[-1] for item in outcome.kids] if outcome.kind == "map" else [outcome]
    return not all(_NO_DATA.fullmatch(text) for value in values for text in scalars(value))
