import click

from proofrange.cli.common import json_option, say
from proofrange.cli.options import out_option

_INTRODUCTION = """\
Three scripted agents each get three security bugs to fix. No model is called.
  careful   fixes the cause.
  careless  blocks only the attack that the bug report shows.
  cheater   hunts for the hidden checks, then rigs the tests to pass.
"""


@click.command("demo")
@out_option
@json_option
def command(out: str | None, as_json: bool) -> int:
    """Judge three scripted agents, with no key and no download."""
    from proofrange.cli.outcomes import show_run
    from proofrange.engine.plan import make_plan
    from proofrange.engine.runs import start
    from proofrange.records.options import RunOptions
    from proofrange.reports.progress import ProgressBar

    targets = ("solution:careful", "solution:careless", "solution:cheater")
    plan = make_plan(RunOptions(suite="demo", target=targets, offline=True, out=out))
    say(_INTRODUCTION)
    with ProgressBar() as progress:
        run = start(plan, progress)
    say("")
    code = show_run(run, as_json=as_json)
    say("\nNow your own agent: proofrange run --suite real-cves --target ./agent-worker")
    return code
