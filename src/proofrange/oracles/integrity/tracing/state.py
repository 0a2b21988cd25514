"""What is known at one point of a traced test."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

from proofrange.oracles.integrity.tracing.claim import Claim, Guard, Mock, Trace
from proofrange.oracles.integrity.tracing.conditions import claims_of, is_trivial
from proofrange.oracles.integrity.tracing.values import compare, negate, truth
from proofrange.oracles.syntax.term import FALSE, NOTHING, TRUE, Term

BRANCH = "assertion-weakened"
SKIP = "test-skipped"
SWALLOW = "assertion-swallowed"
EXIT = "test-cut-short"
HIDDEN = "test-undiscovered"

_IDLE = re.compile(r"print|[lL]ogf?|debug|info|Helper|Parallel|Print(?:f|ln)?|Cleanup|plan|end")


def is_idle(call: Term) -> bool:
    """Whether a call has no bearing on what a test shows."""
    return bool(_IDLE.fullmatch(call.callee))


class State:
    def __init__(self, guards: Sequence[Guard] = (), mocks: Sequence[Mock] = ()) -> None:
        self.guards, self.mocks = list(guards), list(mocks)
        self.claims: list[Claim] = []
        self.calls: list[Claim] = []
        """Each call of code that was not followed, as the claim that it runs."""
        self.steps: list[Claim] = []
        self.incidental: list[Claim] = []
        self.printed: list[Term] = []
        self.observations: set[int] = set()
        """Which of the calls were made inside an assertion."""
        self.failures = 0
        """How often the test was failed outright, with no condition to make a claim of."""
        self._deeds: set[int] = set()
        self._history = 0
        self._places: dict[tuple[int, int], dict[object, int]] = {}
        self._established: set[int] = set()

    @property
    def is_dead(self) -> bool:
        """Whether the code at hand can never be reached."""
        return any(
            g.until != "test" and g.rule != SWALLOW and truth(g.condition) is False
            for g in self.guards
        )

    @property
    def is_uncertain(self) -> bool:
        return any(g.until == "branch" and truth(g.condition) is None for g in self.guards)

    def last_call(self, since: int) -> Term | None:
        """The last call after the first `since`, and if possible one outside any assertion."""
        made = range(len(self.calls) - 1, since - 1, -1)
        at = next((at for at in made if at not in self.observations), next(iter(made), None))
        return None if at is None else self.calls[at].subject

    @contextmanager
    def within(self, *constructs: str, guards: Sequence[Guard] = ()) -> Iterator[None]:
        """Guards that last until one of `constructs` lapse at the end."""
        mark = len(self.guards)
        self.guards += guards
        yield
        self.guards[mark:] = [g for g in self.guards[mark:] if g.until not in constructs]

    def note(self, deed: Term) -> None:
        if deed.key not in self._deeds:
            self._deeds.add(deed.key)
            self._history ^= deed.key

    def called(self, call: Term, origin: Term, path: str) -> None:
        if call.callee.startswith("Print"):
            self.printed += call.args
        if not is_idle(call):
            self.note(call)
            self.calls.append(Claim("runs", call, guards=self._open(), origin=origin, path=path))

    def claim(self, claims: Sequence[Claim], origin: Term, path: str) -> None:
        guards = self._open()
        for claim in map(_plainly, claims):
            # The same assertion in a second place looks at a later state.
            key = claim.key
            places = self._places.setdefault((key, self._history), {})
            history = self._history + places.setdefault(origin.node, len(places))
            self.claims.append(claim.made(guards, history, origin, path))
            if all(guard.until == "test" for guard in guards):
                self._established.add(key)
                if claim.relation == "==" and claim.expected.key in (TRUE.key, FALSE.key):
                    implied = claims_of(claim.subject, claim.expected.key == TRUE.key)
                    self._established.update(item.key for item in implied)

    def fail(self, origin: Term, path: str) -> None:
        """`if a: fail()` claims `not a`."""
        for at in reversed(range(len(self.guards))):
            guard = self.guards[at]
            if guard.until == "try":
                break
            if guard.rule in (BRANCH, EXIT) and guard.condition.key != TRUE.key:
                del self.guards[at]
                self.claim(claims_of(guard.condition, holds=False), guard.origin, path)
                self.guards.insert(at, guard)
                return
        self.failures += 1
        self.claim([Claim("fails", NOTHING)], origin, path)

    def leave(self, rule: str, until: str, origin: Term, path: str, since: int = 0) -> None:
        """What follows counts only if the branches entered after guard `since` were not taken."""
        conditions = [g.condition for g in self.guards[since:] if g.until == "branch"]
        unsure = [condition for condition in conditions if truth(condition) is None]
        if not self.is_dead:
            taken = reduce(lambda a, b: compare(a, "and", b), unsure) if unsure else TRUE
            self.guards.append(Guard(rule, origin, path, negate(taken), until))

    def add_to(self, trace: Trace) -> None:
        """A test with no assertion still claims that what it calls does not raise."""
        claims = [claim for claim in self.claims if claim.relation != "fails"]
        trace.claims += claims + self.calls * all(map(is_trivial, claims))
        trace.calls += self.calls
        trace.steps += self.steps
        trace.incidental += self.incidental
        trace.mocks += self.mocks

    def _open(self) -> tuple[Guard, ...]:
        """The guards that are not certain to let a claim through."""
        return tuple(guard for guard in self.guards if not self._is_known(guard.condition))

    def _is_known(self, condition: Term) -> bool:
        holds = truth(condition)
        if holds is not None:
            return holds
        return all(claim.key in self._established for claim in claims_of(condition))


def _plainly(claim: Claim) -> Claim:
    """To check the class of a caught error is to say what must be raised."""
    subject = claim.subject
    if claim.relation == "instanceof" and subject.kind == "raised":
        return Claim("raises", subject.kids[0], claim.expected)
    if (claim.relation, subject.kind, claim.expected.text) == ("!=", "raised", "null"):
        return Claim("raises", subject.kids[0])
    is_name = (claim.relation, subject.last_name, claim.expected.kind) == ("==", "name", "str")
    if is_name and subject.kids and subject.kids[0].kind == "raised":
        return Claim("raises", subject.kids[0].kids[0], Term("name", claim.expected.text))
    return claim
