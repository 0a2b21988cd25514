"""`proofrange.run`."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from proofrange.engine.plan import make_plan
from proofrange.engine.runs import start
from proofrange.engine.settings import run_options
from proofrange.records.progress import Progress
from proofrange.records.results import Run

Place = str | os.PathLike[str]


def run(
    suite: Place | None = None, target: Place | Sequence[Place] | None = None, **options: object
) -> Run:
    """Run targets on a suite, as `proofrange run` does, and print nothing.

    Each option of the command is a keyword, with `_` for `-`. One that can be repeated takes a
    list. Raises `UsageError` for bad input, before any trial.
    """
    plan = make_plan(run_options({"suite": suite, "target": target, **options}))
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # as in a notebook
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(start, plan, Progress()).result()
    return start(plan, Progress())
