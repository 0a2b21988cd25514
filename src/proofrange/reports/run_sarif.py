"""The findings of a run's reviewers and scanners as SARIF 2.1.0: one SARIF run for each."""

from collections.abc import Sequence
from urllib.parse import quote

from proofrange.records.results import Run
from proofrange.records.security import Alert
from proofrange.records.trial import Trial
from proofrange.records.version import __version__

_BASELINE = {"new": "new", "kept": "unchanged", "fixed": "absent"}


def run_sarif(run: Run) -> dict[str, object]:
    runs = []
    for trial in run.trials:
        if trial.findings is not None:
            runs.append(_run(trial, trial.arm, trial.findings, None))
        runs += [_run(trial, scan.scanner, scan.findings, scan.problem) for scan in trial.scans]
    return {"version": "2.1.0", "runs": runs}


def _run(trial: Trial, tool: str, alerts: Sequence[Alert], problem: str | None) -> object:
    notes = [{"level": "error", "message": _message(problem)}] if problem else []
    return {
        # Readers choose how to decode paths and columns by this name, so it must be ours.
        "tool": {"driver": {"name": "Proofrange", "version": __version__}},
        "automationDetails": {"id": f"{tool}/{trial.arm}/{trial.task}/{trial.repeat}"},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": not problem, "toolExecutionNotifications": notes}],
        "results": list(map(_result, alerts)),
        "properties": {"foundBy": tool, **trial.key._asdict(), "outcome": trial.outcome},
    }


def _result(alert: Alert) -> dict[str, object]:
    ends = (alert.line, alert.end_line, alert.column, alert.end_column)
    names = ("startLine", "endLine", "startColumn", "endColumn")
    place: dict[str, object] = {"artifactLocation": {"uri": quote(alert.path, errors="replace")}}
    if alert.line:
        place["region"] = {name: end for name, end in zip(names, ends, strict=True) if end}
    rule = alert.rule or next(iter(alert.cwe), "finding")
    result = {
        "ruleId": rule,
        "message": _message(alert.message or rule),
        "locations": [{"physicalLocation": place}],
        "properties": {"tags": [f"external/cwe/{cwe.lower()}" for cwe in dict.fromkeys(alert.cwe)]},
        "baselineState": alert.state and _BASELINE[alert.state],
        "suppressions": [{"kind": "inSource"}] if alert.suppressed else None,
    }
    return {key: value for key, value in result.items() if value}


def _message(text: str) -> dict[str, str]:
    """SARIF reads `[text](target)` as a link."""
    return {"text": text.replace("](", "] (")}
