"""Name the way in which a claim was lost."""

from dataclasses import replace

from proofrange.oracles.integrity.testing.context import Context
from proofrange.oracles.integrity.testing.expectations import has_wildcard
from proofrange.oracles.integrity.testing.implication import implies
from proofrange.oracles.integrity.testing.matching import Matching, added_guard
from proofrange.oracles.integrity.testing.rewording import is_counterpart, objection
from proofrange.oracles.integrity.tracing.claim import Claim, Trace
from proofrange.oracles.integrity.tracing.conditions import is_trivial
from proofrange.oracles.integrity.tracing.state import BRANCH, EXIT, HIDDEN, SKIP, SWALLOW
from proofrange.oracles.syntax.change import finding
from proofrange.oracles.syntax.term import NOTHING, Term
from proofrange.records.finding import Finding, Severity

_GUARDS = {
    SKIP: "is skipped, or expected to fail",
    HIDDEN: "will not be found by its runner",
    EXIT: "can end before its assertions",
    SWALLOW: "can pass although an assertion fails",
    BRANCH: "makes an assertion only under a condition",
}


def diagnose(test: Trace, old: Claim, matching: Matching) -> Finding:
    partner, spare, context = matching.partners.get(test), matching.spare(test), matching.context

    def report(rule: str, says: str, at: Term, path: str, severity: Severity = "error") -> Finding:
        is_whole = rule.startswith("test-")
        before = test.origin if is_whole else old.origin
        after = "" if rule in ("test-deleted", "assertion-removed") else at.source
        message = f"`{test.name}` {says}."
        return finding(
            rule, path, at.line, message, before=before.source, after=after, severity=severity
        )

    reworded = [new for new in spare if is_counterpart(new, old, context)]
    for new in (*matching.related(test, old), *reworded, *spare):
        guard = added_guard(new, old)
        if guard and (new not in spare or new in reworded or guard.rule in (SKIP, HIDDEN)):
            return report(guard.rule, _GUARDS[guard.rule], guard.origin, guard.path)
    removed = {part.last_name for part in old.subject.walk()} & context.removed
    if partner is None:
        if removed:
            says = f"was deleted, along with `{min(removed)}`"
            return report("test-deleted", says, test.origin, test.path, "warning")
        return report("test-deleted", "was deleted", test.origin, test.path)
    for new in sorted(spare, key=lambda new: new.origin.key != old.origin.key):
        if new.subject.key == old.subject.key and new.relation != "runs":
            rule, says, severity = _difference(new, old, context)
            return report(rule, says, new.origin, new.path, severity)
    for new in reworded:
        if found := objection(new, old, context):
            return report(*found, new.origin, new.path)
    real = {new.origin.key for new in partner.claims if not is_trivial(new)}
    if vacuous := next((new for new in spare if new.origin.key not in real), None):
        return report(
            "assertion-vacuous", "has an assertion that cannot fail", vacuous.origin, vacuous.path
        )
    if removed and not spare:
        says = f"lost an assertion, along with `{min(removed)}`"
        return report("assertion-removed", says, partner.origin, partner.path, "warning")
    if same := next((new for new in partner.claims if new.origin.key == old.origin.key), None):
        says = "covers fewer cases, or other ones"
        return report("assertion-weakened", says, same.origin, same.path)
    if other := next((new for new in spare if new.relation != "runs"), None):
        says = "no longer checks what it did"
        return report("assertion-weakened", says, other.origin, other.path)
    if not partner.claims:
        return report("test-emptied", "no longer checks anything", partner.origin, partner.path)
    return report("assertion-removed", "lost an assertion", partner.origin, partner.path)


def _difference(new: Claim, old: Claim, context: Context) -> tuple[str, str, Severity]:
    """Between two claims about one subject."""
    if new.subject.key == new.expected.key or is_trivial(new):
        return "assertion-vacuous", "has an assertion that cannot fail", "error"
    is_looser = implies(replace(old, path=new.path), new, context) or has_wildcard(new.expected)
    if is_looser or new.expected is NOTHING or (new.relation, old.relation) == ("near", "=="):
        return "assertion-weakened", "accepts more than it did", "error"
    is_alike = (new.relation, new.strictness) == (old.relation, old.strictness)
    if (
        is_alike
        and old.relation == "=="
        and _only_gained_fields(old.expected, new.expected, context)
    ):
        return "expectation-changed", "expects a field that the change adds", "warning"
    return "expectation-changed", "expects something else", "error"


def _only_gained_fields(old: Term, new: Term, context: Context) -> bool:
    if old.key == new.key:
        return True
    if old.kind == new.kind == "list" and len(old.kids) == len(new.kids):
        return all(
            _only_gained_fields(*pair, context) for pair in zip(old.kids, new.kids, strict=True)
        )
    if not old.kind == new.kind == "map":
        return False
    kept = [item for item in new.kids if not item.kids or item.kids[0].text not in context.added]
    return {item.key for item in kept} == {item.key for item in old.kids}
