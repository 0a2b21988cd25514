"""Inspect's own checks of a sandbox provider."""

import pytest
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.solver import solver
from inspect_ai.util import SandboxUserUnsupportedError, sandbox
from inspect_ai.util._sandbox import self_check

from proofrange.sandbox.provider import ProofrangeSandbox

NEED_A_SECOND_USER = {"test_exec_as_user", "test_read_file_as_user", "test_write_file_as_user"}


@pytest.mark.anyio
@pytest.mark.parametrize("name", self_check.__all__)
async def test_conforms(box, name):
    check = getattr(self_check, name)(ProofrangeSandbox(box))
    if name in NEED_A_SECOND_USER:
        with pytest.raises(SandboxUserUnsupportedError):
            await check
    else:
        await check


def test_any_inspect_task_can_name_it(tmp_path):
    @solver
    def look():
        async def solve(state, generate):
            state.metadata["seen"] = (await sandbox().exec(["sh", "-c", "pwd; cat a.txt"])).stdout
            return state

        return solve

    task = Task([Sample("x", files={"a.txt": "hello"})], solver=look(), sandbox="proofrange")
    (log,) = eval(task, model=None, log_dir=str(tmp_path), display="none", ctl_server=False)
    assert log.samples[0].metadata["seen"] == "/workspace\nhello"
