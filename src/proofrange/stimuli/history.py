"""The one-commit git history of a task's files. It is made once, in a sandbox, and cached."""

import asyncio
from pathlib import Path

from proofrange.formats.folders import read_folder
from proofrange.records.errors import HarnessError, UsageError
from proofrange.records.limits import Limits
from proofrange.records.text import one_line
from proofrange.records.tree import Tree, tree_digest
from proofrange.sandbox.box import open_sandbox
from proofrange.sandbox.cache import cached
from proofrange.sandbox.spec import SandboxSpec
from proofrange.sandbox.system import install_line

_SCRIPT = """
set -e
export GIT_AUTHOR_DATE="2020-09-13T12:26:40Z" GIT_COMMITTER_DATE="2020-09-13T12:26:40Z"
git -c init.defaultBranch=main init --quiet --template=
git -c core.safecrlf=false add --all --force
git commit --quiet --allow-empty --message "Initial commit"
git -c pack.window=0 repack -adqn
cd .git && find . -type f
"""


def git_folder(start: Tree, spec: SandboxSpec) -> Tree:
    """The files of `.git`, by their paths in the workspace."""

    def build(folder: Path) -> None:
        asyncio.run(_commit(start, spec.extended(limits=Limits(disk_mb=4096)), folder))

    tree = read_folder(cached("history", (tree_digest(start), _SCRIPT), build))
    return {f".git/{path}": entry for path, entry in tree.items()}


async def _commit(start: Tree, spec: SandboxSpec, folder: Path) -> None:
    async with open_sandbox(spec) as box:
        await box.lay(start)
        done = await box.execute(["sh", "-c", _SCRIPT], timeout=600)
        if done.returncode == 127:
            raise UsageError(
                f"The sandbox needs the system's git. Install it: {install_line('git')}"
            )
        if done.returncode:
            raise HarnessError(f"git cannot commit the task's files: {one_line(done.stderr)}")
        for name in done.stdout.splitlines():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(await box.read(f".git/{name}"))
