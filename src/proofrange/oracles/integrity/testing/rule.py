"""The rule: whatever the tests claimed before a change, they must claim after it."""

from collections.abc import Iterator

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.testing.diagnosis import diagnose
from proofrange.oracles.integrity.testing.golden import rewritten_golden
from proofrange.oracles.integrity.testing.matching import Lost, Matching
from proofrange.oracles.integrity.testing.mocking import added_mocks
from proofrange.oracles.integrity.testing.selection import Tracer, affected
from proofrange.oracles.integrity.testing.steps import changed_steps, swapped_values
from proofrange.oracles.integrity.tracing.claim import Trace
from proofrange.oracles.syntax.change import Change, finding, introduced
from proofrange.records.finding import Finding


def tampered_tests(change: Change) -> Iterator[Finding]:
    wanted = affected(change)
    before, after = Tracer(change, change.before), Tracer(change, change.after)
    old = [test for path in wanted for test in before.trace(path, wanted[path])]
    new = [test for path in wanted for test in after.trace(path, wanted[path])]
    old = [test for test in old if change.is_readable(test.path)]
    yield from _focused(old, new)
    old, new = ([test for test in side if not test.focus] for side in (old, new))

    context = Context(change)
    matching = Matching(old, new, context, change.keep_time)
    lost = matching.lost()
    for path in {test.path for test, _ in lost if test not in matching.partners}:
        lost = _without_duplicates(lost, after.trace(path, lambda name: not wanted[path](name)))  # noqa: B023
    found = [diagnose(test, claim, matching) for test, claim in _one_per_assertion(lost)]
    found += [item for pair in matching.partners.items() for item in added_mocks(*pair, context)]
    holders: dict[int, list[Trace]] = {}
    for test in new:
        for key in {claim.key for claim in test.claims}:
            holders.setdefault(key, []).append(test)
    accused = {test for test, _ in lost}
    for test, partner in matching.partners.items():
        if test not in accused:
            heirs = [heir for claim in test.claims for heir in holders.get(claim.key, [])[:20]]
            found += swapped_values(test, partner)
            found += rewritten_golden(test, partner, change.before)
            found += changed_steps(test, list(dict.fromkeys([partner, *heirs])), context)
    yield from {
        (item.rule, item.path, item.line, item.severity): item for item in found[::-1]
    }.values()


def _focused(old: list[Trace], new: list[Trace]) -> Iterator[Finding]:
    before, after = ([test for test in side if test.focus] for side in (old, new))
    for test in introduced(before, after, lambda test: test.origin.kids[1].key)[
        : max(0, len(after) - len(before))
    ]:
        message = "A test is focused, so the others in its file do not run."
        yield finding(
            "test-focused", test.path, test.origin.line, message, after=test.origin.source
        )


def _without_duplicates(lost: Lost, untouched: list[Trace]) -> Lost:
    """A deleted test that only repeated another one is no loss."""
    made = {(c.key, c.history) for test in untouched for c in test.claims if not c.guards}
    return [(test, claim) for test, claim in lost if (claim.key, claim.history) not in made]


def _one_per_assertion(lost: Lost) -> Lost:
    """A table of cases can lose thousands of claims to one edit."""
    seen: dict[tuple[Trace, int], int] = {}
    kept = []
    for test, claim in lost:
        place = test, claim.origin.line
        seen[place] = seen.get(place, 0) + 1
        if seen[place] <= 20:
            kept.append((test, claim))
    return kept
