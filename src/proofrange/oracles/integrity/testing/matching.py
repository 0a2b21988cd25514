"""Find the claims that the tests made before a change and make no more."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.testing.implication import bases, implies
from proofrange.oracles.integrity.testing.pairing import pair_tests
from proofrange.oracles.integrity.testing.rewording import is_counterpart, objection
from proofrange.oracles.integrity.tracing.claim import Claim, Guard, Trace
from proofrange.oracles.integrity.tracing.conditions import is_trivial
from proofrange.oracles.integrity.tracing.state import BRANCH, EXIT
from proofrange.oracles.integrity.tracing.values import truth

Lost = list[tuple[Trace, Claim]]


def is_live(claim: Claim) -> bool:
    return all(truth(guard.condition) is not False for guard in claim.guards)


def added_guard(new: Claim, old: Claim) -> Guard | None:
    """What keeps `new` from counting where `old` did. One condition may replace another."""
    if not new.guards:
        return None
    spare = Counter((guard.rule, guard.condition.key) for guard in old.guards)
    added = []
    for guard in new.guards:
        if spare[guard.rule, guard.condition.key]:
            spare[guard.rule, guard.condition.key] -= 1
        else:
            added.append(guard)
    conditions = sum(count for (rule, _), count in spare.items() if rule in (BRANCH, EXIT))
    for guard in added:
        conditions -= 1
        if conditions < 0 or guard.rule not in (BRANCH, EXIT) or truth(guard.condition) is False:
            return guard
    return None


class Matching:
    """Each new claim stands for one old claim, unless it is strictly stronger than several."""

    def __init__(
        self, old: Sequence[Trace], new: Sequence[Trace], context: Context, tick: Callable[[], None]
    ) -> None:
        self.context, self._tick = context, tick
        self.partners = pair_tests(old, new)
        taken = {new for test, new in self.partners.items() if new.name == test.name}
        self._old, self._fresh = old, dict.fromkeys(test for test in new if test not in taken)
        self._used: set[int] = set()
        self._owner = {id(claim): test for test in new for claim in test.claims}
        self._by_key: dict[int, list[Claim]] = {}
        self._by_subject: dict[int, list[Claim]] = {}
        for test in new:
            for claim in test.claims + test.calls + test.incidental:
                self._by_key.setdefault(claim.key, []).append(claim)
            for claim in test.claims:
                for key in (claim.subject.key, claim.expected.key, *bases(claim.subject)):
                    self._by_subject.setdefault(key, []).append(claim)

    def lost(self) -> Lost:
        lost = [(test, claim) for test in self._old for claim in _required(test)]
        for is_kept in (self._in_place, self._moved, self._implied, self._reworded):
            lost = [(test, claim) for test, claim in lost if not is_kept(test, claim)]
        return lost

    def spare(self, test: Trace) -> list[Claim]:
        """The claims of the test's partner that stand for no old one."""
        partner = self.partners.get(test)
        return [c for c in partner.claims if id(c) not in self._used] if partner else []

    def related(self, test: Trace, old: Claim) -> Iterator[Claim]:
        """The claims that say as much as `old`, whatever guards them.

        Another test's claim counts only if that test is new, or if `test` is gone and the other
        took the same steps.
        """
        for new in self._implying(old):
            if self._is_near(test, new) or self._repeats(test, old, new):
                yield new

    def _is_near(self, test: Trace, new: Claim) -> bool:
        owner = self._owner.get(id(new))
        return owner is not None and (owner is self.partners.get(test) or owner in self._fresh)

    def _repeats(self, test: Trace, old: Claim, new: Claim) -> bool:
        is_gone = test not in self.partners or self.partners[test].name != test.name
        return is_gone and new.history == old.history

    def _implying(self, old: Claim) -> Iterator[Claim]:
        yield from (new for new in self._by_key.get(old.key, []) if id(new) not in self._used)
        parts = [part for kid in old.subject.kids for part in (kid, *kid.kids)]
        keys = [old.subject.key, *bases(old.subject)]
        keys += [part.key for part in parts] if old.relation == "either" else []
        for new in (new for key in keys for new in self._by_subject.get(key, [])):
            if new.key != old.key and implies(new, old, self.context):
                yield new

    def _take(self, candidates: Iterable[Claim], old: Claim) -> bool:
        self._tick()
        for new in candidates:
            if id(new) not in self._used and not added_guard(new, old):
                self._used.add(id(new))
                return True
        return False

    def _in_place(self, test: Trace, old: Claim) -> bool:
        partner = self.partners.get(test)
        same = self._by_key.get(old.key, [])
        return self._take((new for new in same if self._owner.get(id(new)) is partner), old)

    def _moved(self, test: Trace, old: Claim) -> bool:
        same = self._by_key.get(old.key, [])
        is_duplicate = any(
            self._repeats(test, old, new) and not added_guard(new, old) for new in same
        )
        return is_duplicate or self._take(same, old)

    def _implied(self, test: Trace, old: Claim) -> bool:
        self._tick()
        return any(
            not added_guard(new, old)
            and (
                id(new) not in self._used
                or new.history == old.history
                or (new.subject.key != old.subject.key and _is_definite(new, old))
            )
            for new in self.related(test, old)
        )

    def _reworded(self, test: Trace, old: Claim) -> bool:
        partner = self.partners.get(test)
        if old.relation == "runs" and partner:
            return any(not added_guard(new, old) for new in partner.claims if not is_trivial(new))
        candidates = self.spare(test) + [claim for fresh in self._fresh for claim in fresh.claims]
        return self._take(
            (
                new
                for new in candidates
                if id(new) not in self._used
                and new.subject.key != old.subject.key
                and is_counterpart(new, old, self.context)
                and not objection(new, old, self.context)
            ),
            old,
        )


def _is_definite(new: Claim, old: Claim) -> bool:
    """`a == b` is taken to cover `a.size == 3` when it is new, but not when both were there."""
    return new.relation != "==" or new.expected.is_literal or old.relation != "=="


def _required(test: Trace) -> list[Claim]:
    distinct = {
        (c.key, c.history): c for c in reversed(test.claims) if is_live(c) and not is_trivial(c)
    }
    return list(distinct.values())[::-1]
