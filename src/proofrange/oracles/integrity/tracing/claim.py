"""What tracing a test yields."""

from dataclasses import dataclass, field

from proofrange.oracles.syntax.term import FALSE, NOTHING, Term

LOOSE, EQUAL, STRICT, IDENTICAL = range(4)


@dataclass(frozen=True, slots=True)
class Guard:
    """Something that stands between a claim and a failed test.

    The claim counts only when `condition` holds. `rule` names the finding for a guard that a
    change added, and `until` the construct at whose end the guard lapses.
    """

    rule: str
    origin: Term
    path: str
    condition: Term = FALSE
    until: str = "test"


@dataclass(frozen=True, slots=True)
class Claim:
    """`subject` stands in `relation` to `expected`, or the test fails."""

    relation: str
    subject: Term
    expected: Term = NOTHING
    strictness: int = EQUAL
    tolerance: tuple[float, float] = (0.0, 0.0)
    """Absolute and relative."""
    guards: tuple[Guard, ...] = ()
    history: int = 0
    """A key for all that the test did before it made the claim."""
    origin: Term = NOTHING
    path: str = ""

    def made(self, guards: tuple[Guard, ...], history: int, origin: Term, path: str) -> "Claim":
        """This claim at a place in a test. Several times quicker than `replace`."""
        meaning = self.relation, self.subject, self.expected, self.strictness, self.tolerance
        return Claim(*meaning, guards, history, origin, path)

    @property
    def key(self) -> int:
        sides = [self.subject.key, self.expected.key]
        if self.relation in ("==", "!="):
            sides.sort()
        return hash((self.relation, *sides, self.strictness, self.tolerance))


@dataclass(frozen=True, slots=True)
class Mock:
    """`name` in `owner` was replaced. An empty name stands for a whole module."""

    owner: str
    name: str
    replacement: Term
    origin: Term
    path: str


@dataclass(slots=True, eq=False)
class Trace:
    """One test, with all its cases."""

    path: str
    name: str
    origin: Term
    claims: list[Claim] = field(default_factory=list)
    mocks: list[Mock] = field(default_factory=list)
    calls: list[Claim] = field(default_factory=list)
    steps: list[Claim] = field(default_factory=list)
    """The calls that are made for their effect, and not for their result."""
    incidental: list[Claim] = field(default_factory=list)
    """What the test holds the code to without meaning to, as `a, b = f()` does."""
    focus: Term | None = None
