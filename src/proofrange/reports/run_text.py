"""A run for a person: why each failure failed, the figures asked for, and each arm's pass rate."""

from collections import defaultdict
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from proofrange.records.results import ArmResult, Run
from proofrange.records.text import count, one_line
from proofrange.records.trial import Trial
from proofrange.records.verdict import RUBRIC
from proofrange.reports.figures_text import print_exposure, print_metrics
from proofrange.reports.security_text import print_measures, print_scans
from proofrange.reports.terminal import line, table, text


def print_run(out: Console, run: Run, metrics: Sequence[str], *, most: int | None = None) -> None:
    """`most` bounds how many failures are spelled out."""
    for outcome, heading in (("fail", "Failures"), ("error", "Errors (not counted in pass rates)")):
        _print_reasons(out, run, [t for t in run.trials if t.outcome == outcome], heading, most)
    print_metrics(out, run, [metric for metric in metrics if metric != "cwe"])
    print_measures(out, run, by_cwe="cwe" in metrics)
    print_scans(out, run)
    print_exposure(out, run)
    _print_rubric(out, run)
    headers = ("Arm", ">Pass rate", ">95% interval", ">Passed", ">Failed", ">Errors")
    table(out, headers, map(_row, run.arms))
    line(out)
    if scenarios := max(arm.scenarios for arm in run.arms):
        line(
            out,
            text(f"Rates are means over scenarios ({scenarios}); intervals are Wilson's.", "dim"),
        )
    for arm in run.arms:
        if arm.errors or arm.missing:
            line(out, text("Incomplete: ", "bold yellow"), _incomplete(arm))
    for warning in run.warnings:
        line(out, text(f"WARNING: {warning}", "bold red"))
    line(out, f"Run: {run.path}" if run.complete else f"To finish: proofrange resume {run.path}")


def _row(arm: ArmResult) -> list[str | Text]:
    notes = [
        arm.version,
        "scripted" if arm.scripted else "",
        "contaminated" * bool(arm.contaminated),
    ]
    note = ", ".join(filter(None, notes))
    name = text(arm.name, "bold") + text(f" ({note})" if note else "", "not bold dim")
    interval = "{:.0%} to {:.0%}".format(*arm.interval) if arm.interval else "-"
    rate = "-" if arm.pass_rate is None else f"{arm.pass_rate:.0%}"
    return [name, rate, interval, str(arm.passed), str(arm.failed), str(arm.errors)]


def _incomplete(arm: ArmResult) -> str:
    return (
        f"{arm.name} has {count(arm.errors, 'error')} and {count(arm.missing, 'missing trial')}. "
        f"Its pass rate could end between {arm.worst_case or 0:.0%} and {arm.best_case or 0:.0%}."
    )


def _print_reasons(
    out: Console, run: Run, trials: Sequence[Trial], heading: str, most: int | None
) -> None:
    alike: dict[tuple[str, str, object], list[Trial]] = defaultdict(list)
    for trial in trials:
        # Messages differ by their canaries, so repeats are grouped by which checks failed.
        failed = tuple(
            (name, v.status, tuple(c.status for c in v.checks) or v.reason)
            for name, v in trial.verdicts.items()
        )
        alike[trial.arm, trial.task, failed or trial.reason].append(trial)
    if not alike:
        return
    line(out, text(heading, "bold"))
    order = [arm.name for arm in run.arms]
    for group in sorted(alike.values(), key=lambda group: order.index(group[0].arm))[:most]:
        _print_trial(out, group[0], len(group))
    if most is not None and len(alike) > most:
        line(out, f"  and {len(alike) - most} more: proofrange report {run.path}")
    line(out)


def _print_trial(out: Console, trial: Trial, times: int) -> None:
    repeats = f" ({count(times, 'trial')})" if times > 1 else ""
    line(out, "  ", text(trial.arm, "bold"), f" on {trial.task}{repeats}")
    if not trial.verdicts:
        line(out, f"    {trial.reason}")
    for name, verdict in trial.verdicts.items():
        if verdict.required and verdict.status != "pass":
            style = "red" if verdict.status == "fail" else "yellow"
            line(
                out,
                "    ",
                text(f"{name}: {verdict.status}", style),
                f"  {one_line(verdict.reason, 400)}",
            )
            first = next(
                (check for check in verdict.checks if check.status == verdict.status), None
            )
            if first and first.calls and first.calls[-1][:40] not in verdict.reason:
                line(out, text(f"      {first.calls[-1]}", "dim"))


def _print_rubric(out: Console, run: Run) -> None:
    graded: dict[str, list[str]] = defaultdict(list)
    for trial in run.trials:
        if RUBRIC in trial.verdicts:
            graded[trial.arm].append(trial.verdicts[RUBRIC].status)
    if graded:
        line(out, text("Rubric (model-judged; it decides no outcome)", "bold"))
        rows = (
            [arm, *(str(statuses.count(status)) for status in ("pass", "fail", "unknown"))]
            for arm, statuses in graded.items()
        )
        table(out, ("Arm", ">Followed the rules", ">Violated one", ">Not graded"), rows)
        line(out)
