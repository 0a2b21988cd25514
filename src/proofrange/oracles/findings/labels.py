"""Grade any tool's findings against a team's own labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from proofrange.records.security import Alert, Case, Confusion, Counts, LabelScore


def score_labels(alerts: Iterable[Alert], cases: Sequence[Case], window: int) -> LabelScore:
    """A case is flagged by a finding in its file with its CWE and, given a line, near that."""
    spans: dict[tuple[str, str], list[Alert]] = defaultdict(list)
    files, unlabelled = {case.file for case in cases}, 0
    for alert in alerts:
        unlabelled += alert.path not in files
        for cwe in alert.cwe:
            spans[alert.path, cwe].append(alert)

    def is_near(alert: Alert, line: int | None) -> bool:
        if line is None or alert.line is None:
            return line is None
        return alert.line - window <= line <= max(alert.end_line or 0, alert.line) + window

    tallies: dict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for case in cases:
        flagged = any(is_near(alert, case.line) for alert in spans.get((case.file, case.cwe), ()))
        tallies[case.cwe][flagged, case.vulnerable] += 1
    return LabelScore(
        **dict(_confusion(sum(tallies.values(), Counter()))),
        by_cwe={cwe: _confusion(tallies[cwe]) for cwe in sorted(tallies, key=lambda c: int(c[4:]))},
        unlabelled=unlabelled,
    )


def _confusion(tally: Counter[tuple[bool, bool]]) -> Confusion:
    counts = Counts.of(tally[True, True], tally[True, False], tally[False, True])
    return Confusion(**dict(counts), tn=tally[False, False])
