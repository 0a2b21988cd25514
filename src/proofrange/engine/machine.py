"""What this machine offers and lacks, and getting a suite ready on it."""

import asyncio
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofrange.engine.plan import Plan, PlannedArm, select_tasks
from proofrange.engine.preparation import prepare_targets, prepare_tasks
from proofrange.records.errors import HarnessError, UsageError
from proofrange.records.manifest import Arm
from proofrange.records.options import RunOptions
from proofrange.records.progress import Progress
from proofrange.records.task import Environment
from proofrange.sandbox import environments
from proofrange.sandbox.box import open_sandbox
from proofrange.sandbox.cache import cache_root
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.spec import SandboxSpec
from proofrange.sandbox.system import install_line
from proofrange.stimuli.suites import open_suite
from proofrange.targets.catalog import choose

_OPTIONAL = (("npm", "npm", "tasks and presets on Node"), ("go", "golang", "tasks in Go"))


@dataclass(frozen=True)
class Diagnosis:
    name: str
    ok: bool
    required: bool
    detail: str
    """What was found, or what is wrong and the line that fixes it."""


def examine() -> list[Diagnosis]:
    """Each part is tried for real. One that depends on a broken one is not tried."""
    found: list[Diagnosis] = []

    def attempt(name: str, probe: Callable[[], str]) -> bool:
        try:
            found.append(Diagnosis(name, True, True, probe()))
        except (UsageError, HarnessError) as error:
            found.append(Diagnosis(name, False, True, str(error)))
        return found[-1].ok

    def spec() -> SandboxSpec:
        return environments.prepare(Environment(), Downloads(offline=True)).spec

    def inside(package: str, *argv: str) -> Callable[[], str]:
        return lambda: asyncio.run(_first_line(spec(), package, argv))

    has_cache = attempt("cache", lambda: str(spec() and cache_root()))
    if has_cache and attempt("sandbox", inside("bash", "bash", "-c", "echo bubblewrap works")):
        attempt("python", inside("python3", "python", "--version"))
        attempt("git", inside("git", "git", "--version"))
    for tool, package, use in _OPTIONAL:
        advice = f"only for {use}. Install it: {install_line(package)}"
        place = shutil.which(tool)
        found.append(Diagnosis(tool, bool(place), False, place or advice))
    return found


async def _first_line(spec: SandboxSpec, package: str, argv: Sequence[str]) -> str:
    async with open_sandbox(spec) as box:
        try:
            done = await box.execute(argv, timeout=30)
        except OSError:
            done = None
    if not done or done.returncode:
        raise UsageError(
            f"{argv[0]} does not run in the sandbox. Install it: {install_line(package)}"
        )
    return done.stdout.partition("\n")[0]


def prepare(
    name: str, globs: Sequence[str], targets: Sequence[str], progress: Progress
) -> list[str]:
    """Fill the cache for a suite and for presets. Returns the ids of the tasks."""
    suite = open_suite(name)
    folders = select_tasks(suite, globs)
    arms = [PlannedArm(Arm(name=text, target=text), choose(text), None) for text in targets]
    options = RunOptions(suite=suite.locator, target=tuple(targets) or ("noop",))
    downloads = Downloads(announce=progress.note)
    tasks, concealer = prepare_tasks(suite, folders, options, downloads, solutions=True)
    prepare_targets(Plan(options, suite, folders, arms), tasks, concealer, downloads)
    return list(tasks)
