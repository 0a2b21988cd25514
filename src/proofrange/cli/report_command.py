from pathlib import Path

import click

from proofrange.cli.common import json_option
from proofrange.cli.options import metric_option, run_argument


@click.command("report")
@run_argument
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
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

    asked = to_record(RunOptions, {"suite": "-", "target": "-", "metric": metric}, "Options")
    as_json = as_json or form == "json"
    return show_run(load_run(run), as_json=as_json, metrics=asked.metric, whole=True)
