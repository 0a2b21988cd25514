from pathlib import Path

import click

from proofrange.cli.common import DONE, INCOMPLETE, json_option, print_json
from proofrange.cli.options import metric_option, run_argument


@click.command("report")
@run_argument
@click.option("--format", "form", type=click.Choice(["text", "json", "sarif"]), default="text")
@metric_option
@json_option
def command(run: Path, form: str, metric: tuple[str, ...], as_json: bool) -> int:
    """Show a stored run.

    Exits with 3 when the run is incomplete.
    """
    from proofrange.cli.outcomes import show_run
    from proofrange.engine.results import load_run
    from proofrange.formats.documents import to_record
    from proofrange.records.options import RunOptions
    from proofrange.reports.run_sarif import run_sarif

    asked = to_record(RunOptions, {"suite": "-", "target": "-", "metric": metric}, "Options")
    if form == "sarif" and not as_json:
        stored = load_run(run)
        print_json(run_sarif(stored))
        return DONE if stored.complete else INCOMPLETE
    as_json = as_json or form == "json"
    return show_run(load_run(run), as_json=as_json, metrics=asked.metric, whole=True)
