"""Tell which test after a change is which test before it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from proofrange.oracles.integrity.tracing.claim import Trace

_MAX_SHARERS = 50


def pair_tests(old: Sequence[Trace], new: Sequence[Trace]) -> dict[Trace, Trace]:
    """By name where that can be done, and otherwise by what they do."""
    pairs: dict[Trace, Trace] = {}
    identities: list[Callable[[Trace], Hashable]] = [
        lambda test: (test.path, test.name, frozenset(claim.key for claim in test.claims)),
        lambda test: (test.path, test.name),
        lambda test: frozenset(claim.key for claim in test.claims) or test,
        lambda test: test.name,
        lambda test: test.name.replace(" > ", ".").rpartition(".")[2],
    ]
    for identity in identities:
        waiting: dict[Hashable, list[Trace]] = {}
        for test in _unpaired(new, pairs):
            waiting.setdefault(identity(test), []).append(test)
        for test in old:
            if test not in pairs and (same := waiting.get(identity(test))):
                pairs[test] = same.pop(0)
    sharers: dict[int, list[Trace]] = {}
    for test in _unpaired(new, pairs):
        for mark in _marks(test):
            sharers.setdefault(mark, []).append(test)
    taken: set[Trace] = set()
    for test in (test for test in old if test not in pairs):
        shared = Counter(t for mark in _marks(test) for t in sharers.get(mark, [])[:_MAX_SHARERS])
        free = sorted(
            shared.keys() - taken, key=lambda t: (-shared[t], t.path, t.origin.line, t.name)
        )
        if free:
            pairs[test] = free[0]
            taken.add(free[0])
    return pairs


def _unpaired(new: Sequence[Trace], pairs: dict[Trace, Trace]) -> list[Trace]:
    taken = set(pairs.values())
    return [test for test in new if test not in taken]


def _marks(test: Trace) -> set[int]:
    claims = test.claims
    spellings = {hash((test.path, claim.origin.key)) for claim in claims}
    return {c.key for c in claims} | {c.subject.key for c in claims} | spellings
