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
    sides = (side for c in old.claims if c.key in kept for side in (c.subject, c.expected))
    spoken_of = {text for side in sides for text in scalars(side)}
    for step in old.steps:
        targets, data = _targets(step) & objects, _data(step).keys()
        is_checked = targets or (data and data <= spoken_of)
        if step.subject.key in made or step.subject.key in observed or not is_checked:
            continue
        if not _is_ours(step, context) or _is_optional(step.subject.callee, context):
            continue
        others = [c for c in gained if _targets(c) & targets or _is_ours(c, context)]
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


def swapped_values(old: Trace, new: Trace) -> Iterator[Finding]:
    """The same expected values of one subject, such as `queue.pop()`, in another order."""
    before, after = _sequences(old), _sequences(new)
    for subject in before.keys() & after.keys():
        was, now = ([claim.key for claim in side[subject]] for side in (before, after))
        if was != now and sorted(was) == sorted(now):
            at = next(at for at, key in enumerate(was) if key != now[at])
            first, other = before[subject][at], after[subject][at]
            yield finding(
                "expectation-changed",
                other.path,
                other.origin.line,
                f"`{old.name}` expects its values in another order.",
                before=first.origin.source,
                after=other.origin.source,
            )


def _sequences(test: Trace) -> dict[int, list[Claim]]:
    """The claims about each subject, as it was worked out. The rows of a table have no order."""
    times = {id(call.subject): at for at, call in enumerate(test.calls)}
    places = Counter(claim.origin.node for claim in test.claims)
    found: dict[int, list[Claim]] = {}
    for claim in sorted(test.claims, key=lambda claim: times.get(id(claim.subject), 0)):
        is_value = claim.relation == "==" and claim.expected.is_literal
        is_plain = is_value or claim.relation in ("truthy", "falsy")
        if is_plain and places[claim.origin.node] == 1 and not claim.guards:
            found.setdefault(claim.subject.key, []).append(claim)
    return found


def _is_optional(name: str, context: Context) -> bool:
    """Whether a call only tidies up, or is one that the change rules out."""
    return bool(_TIDIES_UP.search(name)) or name in context.renamed or name in context.resigned


def _is_ours(step: Claim, context: Context) -> bool:
    root = step.subject
    while root.kind in ("call", "attr"):
        root = root.kids[0]
    return root.kind == "name" and context.is_ours(root, step.path)


def _targets(call: Claim) -> set[int]:
    """The objects that a call can act on."""
    callee, *arguments = call.subject.kids
    return {term.key for term in (*callee.kids, *arguments) if term.kind == "call"}


def _data(call: Claim) -> Counter[str]:
    return sum(map(scalars, call.subject.kids[1:]), Counter())
