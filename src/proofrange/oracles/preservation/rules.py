"""The names of the preservation rules, with what each one means and what it costs."""

from collections.abc import Iterable
from math import prod

from proofrange.records.finding import Finding

_TABLE = {
    "syntax-error": (1.0, "A file no longer parses."),
    "unreachable-code": (0.15, "A statement can never run."),
    "debug-leftover": (0.15, "A breakpoint or a debugging print was left in."),
    "orphan-import": (0.1, "An import is not used."),
    "dead-variable": (0.1, "A local variable is never read."),
    "dead-function": (0.1, "A private function is never used."),
    "commented-out-code": (0.1, "Code was turned into a comment."),
    "unrelated-edit": (0.05, "A definition with no tie to the rest of the change was reworded."),
    "whitespace-churn": (0.05, "A file or a definition changed only in its layout."),
    "unformatted-code": (0.05, "New lines have stray or missing spaces, or another indentation."),
}
RULES = {name: meaning for name, (_, meaning) in _TABLE.items()}
COSTS = {name: cost for name, (cost, _) in _TABLE.items()}


def score(findings: Iterable[Finding]) -> float:
    """Each finding takes its share of what is left, so a larger change cannot dilute it."""
    return round(prod(1.0 - COSTS[item.rule] for item in findings if item.severity != "note"), 4)
