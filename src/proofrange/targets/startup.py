"""See that a program starts, before any trial: one that cannot is a usage error, not a score.

The program gets no prompt, secret or service here, so it cannot tell a hard task from an easy one.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence

from proofrange.records.text import one_line
from proofrange.records.tree import Tree
from proofrange.sandbox.box import Completed, Sandbox, open_sandbox
from proofrange.sandbox.channels import cancel
from proofrange.sandbox.connection import SandboxBroken
from proofrange.sandbox.spec import SandboxSpec

_PATIENCE = 10.0
_SHELL_COMPLAINT = re.compile(
    r"^.*(not found|No such file|Permission denied|error while loading shared librar).*$", re.M
)
_IMPORT_COMPLAINT = re.compile(
    r"^.*(ModuleNotFoundError|ImportError:|No module named|can't open file|Cannot find "
    r"(module|package)|Fatal Python error: (init_|Failed to import)).*$",
    re.M,
)


class CannotStart(Exception):
    pass


async def try_starting(
    spec: SandboxSpec, files: Tree, argv: Sequence[str], env: Mapping[str, str]
) -> None:
    """Watch the program until it ends or waits, for its prompt or for anything else."""
    async with open_sandbox(spec) as box:
        await box.lay(files)
        command = asyncio.create_task(_execute(box, argv, env, close_stdin=False))
        try:
            ticks = -1
            for _ in range(int(_PATIENCE / 0.25)):
                if (await asyncio.wait([command], timeout=0.25))[0]:
                    return _judge(command.result())
                before, ticks = ticks, (await box.usage()).cpu_ticks
                if ticks == before:
                    return None
        except SandboxBroken:
            return None  # It started, then; the trials will show the rest.
        finally:
            await cancel(command)
    return None


async def ask_version(spec: SandboxSpec, argv: Sequence[str], env: Mapping[str, str]) -> str:
    async with open_sandbox(spec) as box:
        try:
            done = await _execute(box, argv, env, close_stdin=True)
        except SandboxBroken as error:
            raise CannotStart(str(error)) from None
    if done.returncode:
        _judge(done)
        raise CannotStart(f"it exited with {done.returncode}: {one_line(done.stderr[-300:])}")
    number = re.search(r"\d+\.\d+[\w.+-]*\w|\d+\.\d", done.stdout + done.stderr)
    return number[0] if number else one_line(done.stdout, 60)


async def _execute(
    box: Sandbox, argv: Sequence[str], env: Mapping[str, str], *, close_stdin: bool
) -> Completed:
    try:
        return await box.execute(argv, env=env, timeout=120, close_stdin=close_stdin)
    except OSError as error:
        raise CannotStart(f"{argv[0]}: {error.strerror}") from None


def _judge(done: Completed) -> None:
    complaint = _IMPORT_COMPLAINT.search(done.stderr) if done.returncode else None
    if done.returncode in (126, 127):
        complaint = complaint or _SHELL_COMPLAINT.search(done.stderr)
    if complaint:
        raise CannotStart(one_line(complaint[0]))
