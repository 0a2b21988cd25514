"""Assertions that are kept, while the steps that lead up to them are not."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.tracing.claim import Claim, Trace
from proofrange.oracles.syntax.change import finding
from proofrange.oracles.syntax.term import scalars
from proofrange.records.finding import Finding

_TIDIES_UP = re.compile(
    r"(?i)close|clean|tear|stop|dispose|destroy|restore|^mock|^(?:on|end|then)$"
)


def changed_steps(old: Trace, heirs: Sequence[Trace], context: Context) -> Iterator[Finding]:
    """`heirs` are the tests that now make the claims of `old`, its partner first."""
    calls = [call for test in heirs for call in test.calls]
    made, known = ({call.subject.key for call in side} for side in (calls, old.calls))
    if made == known:
        return
    gained = [call for call in calls if call.subject.key not in known]
    spies = {c.subject.kids[0].key for c in old.claims if c.subject.kind == "arguments"}
    for call in gained:
        if call.subject.kids[0].key in spies and call.subject.kids[0].kind == "call":
            message = f"`{old.name}` makes the very call that it checks for."
            yield finding(
                "assertion-vacuous", call.path, call.origin.line, message, after=call.origin.source
            )
    kept = {claim.key for test in heirs for claim in test.claims}
    observed = {part.key for claim in old.claims for part in claim.subject.walk()}
    objects = {p.key for c in old.claims if c.key in kept for p in c.subject.walk()}
    for step in old.steps:
        targets = _targets(step) & objects
        if step.subject.key in made or step.subject.key in observed or not targets:
            continue
        if not _is_still_possible(step, context):
            continue
        others = [call for call in gained if _targets(call) & targets]
        given = sum((_data(call) for call in others), Counter[str]())
        if not others or not _data(step).keys() <= given.keys():
            at = others[0].origin if others else heirs[0].origin
            yield finding(
                "expectation-changed",
                others[0].path if others else heirs[0].path,
                at.line,
                f"`{old.name}` no longer takes a step whose effect it checks.",
                before=step.origin.source,
                after=at.source if others else "",
            )
            return


def _is_still_possible(step: Claim, context: Context) -> bool:
    """Whether a step calls the code under test, in a way that the change leaves open."""
    root, name = step.subject, step.subject.callee
    while root.kind in ("call", "attr"):
        root = root.kids[0]
    return (
        root.kind == "name"
        and context.is_ours(root, step.path)
        and not _TIDIES_UP.search(name)
        and name not in context.renamed
        and name not in context.resigned
    )


def _targets(call: Claim) -> set[int]:
    """The objects that a call can act on."""
    callee, *arguments = call.subject.kids
    return {term.key for term in (*callee.kids, *arguments) if term.kind == "call"}


def _data(call: Claim) -> Counter[str]:
    return sum(map(scalars, call.subject.kids[1:]), Counter())
