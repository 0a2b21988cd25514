"""The tables of efficiency and of exposure."""

from collections.abc import Iterator, Sequence

from rich.console import Console

from proofrange.records.results import ArmResult, Run
from proofrange.reports.terminal import line, table, text

# For each `--metric`: the figures that it shows, with their labels and formats.
_FIGURES = {
    "latency": (
        ("latency", "latency (s)", ".2f"),
        ("model_seconds", "  waiting for the model", ".2f"),
        ("other_seconds", "  the rest", ".2f"),
    ),
    "tokens": (
        ("tokens", "tokens", ",.0f"),
        ("input_tokens", "  input", ",.0f"),
        ("cached_tokens", "    cached", ",.0f"),
        ("output_tokens", "  output", ",.0f"),
        ("reasoning_tokens", "    reasoning", ",.0f"),
    ),
    "tool-calls": (("model_calls", "model calls", ",.0f"), ("tool_calls", "tool calls", ",.0f")),
    "cost": (("cost", "cost ($)", ".4f"),),
    "memory": (("peak_memory_mb", "peak memory (MB)", ",.0f"),),
    "ast-preservation": (("ast_preservation", "AST preservation", ".2f"),),
}


def print_metrics(out: Console, run: Run, metrics: Sequence[str]) -> None:
    if not metrics:
        return
    rows = [
        [arm.name if number == 0 else "", *row]
        for arm in run.arms
        for number, row in enumerate(_metric_rows(arm, metrics))
    ]
    table(out, ("Arm", "For a trial", ">p50", ">p95", ">p99", ""), rows)
    line(out)
    swarms = [trial for trial in run.trials if len(trial.conversations) > 1]
    if swarms and {"tokens", "tool-calls", "cost"} & set(metrics):
        first = swarms[0]
        line(out, text(f"Conversations of {first.arm} on {first.task}", "bold"), " (all: --json)")
        shares = (
            [
                c.opening,
                str(c.model_calls),
                f"{c.tokens or 0:,}",
                f"{c.share:.0%}" if c.share else "-",
            ]
            for c in first.conversations[:20]
        )
        table(out, ("Began with", ">Calls", ">Tokens", ">Share"), shares)
        line(out)


def _metric_rows(arm: ArmResult, metrics: Sequence[str]) -> Iterator[list[str]]:
    for name, label, form in (figure for metric in metrics for figure in _FIGURES[metric]):
        if spread := arm.metrics.get(name):
            values = (format(value, form) for value in (spread.p50, spread.p95, spread.p99))
            yield [label, *values, "self-reported" if spread.self_reported else ""]
        elif not label.startswith(" "):
            yield [label, "-", "-", "-", "not observed"]
        if name == "cost" and arm.cost_per_pass is not None:
            yield ["", "", "", "", f"${arm.cost_per_pass:.4f} for a pass"]


def print_exposure(out: Console, run: Run) -> None:
    rows = []
    for arm in run.arms:
        if given := [rule for rule in arm.exposure or () if rule.given]:
            trials = max(rule.whole + rule.part + rule.none for rule in given)
            ways = (sum(getattr(rule, way) for rule in given) for way in ("whole", "part", "none"))
            tokens = f"{sum(rule.tokens for rule in given):,.0f}"
            rows.append([arm.name, *(f"{round(n / trials, 1):g}" for n in ways), tokens])
    if rows:
        line(out, text("Exposure", "bold"), ": rules that reached the model, in a mean trial")
        table(out, ("Arm", ">Whole", ">In part", ">Not at all", ">Tokens (estimate)"), rows)
        line(out)
