"""Executables, folders and target files, set up as docs/targets.md says."""

import json
import os
import subprocess
import sys

import pytest
from support.command import cli, cli_json, refused
from support.tasks import FIX, make_agent, stored_bytes, write

from proofrange import UsageError

AGENT = """
    import pathlib, sys
    import tomli_w

    print(tomli_w.dumps({"asked": sys.stdin.read()[:16]}), end="")
    path = pathlib.Path("calc.py")
    path.write_text(path.read_text().replace("a - b", "a + b"))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A Python agent with a virtual environment of its own, and a third-party import."""
    folder = write(tmp_path_factory.mktemp("my agent"), {"agent.py": AGENT})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / ".venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / ".venv/bin/python"]
    subprocess.run([*pip, "install", "--quiet", "tomli-w==1.2.0"], check=True)
    return folder


def test_a_python_agent_runs_in_its_own_virtual_environment(run, task, project):
    write(project, {"agent.yaml": "command: [./.venv/bin/python, ./agent.py]\n"})
    (trial,) = run(task, project / "agent.yaml").trials
    assert (trial.outcome, trial.answer) == ("pass", 'asked = "The function add"\n')


def test_a_folder_brings_its_virtual_environment(run, task, project):
    make_agent(project / "run", 'here=$(dirname "$0"); "$here/.venv/bin/python" "$here/agent.py"')
    assert run(task, project).trials[0].outcome == "pass"


def test_a_missing_import_or_interpreter_is_a_usage_error(run, task, project, tmp_path):
    bare = make_agent(tmp_path / "bare", AGENT, "/usr/bin/env python3")
    with pytest.raises(UsageError, match=r"cannot start.*No module named 'tomli_w'.*--mount"):
        run(task, bare)
    (tmp_path / "venv").symlink_to(project / ".venv")
    named = make_agent(tmp_path / "named", AGENT, f"{tmp_path}/venv/bin/python")
    with pytest.raises(UsageError, match=f"add --mount {tmp_path}/venv"):
        run(task, named)
    assert list(tmp_path.glob("run*")) == []
    assert run(task, named, mount=tmp_path / "venv").trials[0].outcome == "pass"


@pytest.mark.parametrize(
    ("content", "mode", "cause"),
    [
        (b"#!/bin/sh\r\necho\r\n", 0o755, "carriage return"),
        (b"echo\n", 0o755, "#!/bin/sh"),
        (b"#!/bin/sh\n", 0o644, r"chmod \+x"),
        (b"#!/bin/sh\nno-such-program\n", 0o755, "no-such-program: not found"),
    ],
)
def test_a_program_that_cannot_start_is_no_score(run, task, tmp_path, content, mode, cause):
    (write(tmp_path, {"agent": content}) / "agent").chmod(mode)
    with pytest.raises(UsageError, match=cause):
        run(task, "./agent")


def test_only_the_executable_is_shown_and_it_is_read_only(run, task, tmp_path):
    write(tmp_path, {"bin/neighbour": "x"})
    agent = make_agent(tmp_path / "bin/agent", 'ls "$(dirname "$0")"; echo >> "$0" || echo sealed')
    assert run(task, agent).trials[0].answer == "agent\nsealed\n"


def test_a_target_file_passes_arguments_variables_and_files(run, task, tmp_path):
    make_agent(tmp_path / "own/show", 'printf "%s|" "$1" "$(cat "$2")" "$LEVEL" "$(cat ~/.rc)"')
    settings = """
        name: mine
        command: [./show, "{prompt}", "{prompt_file}"]
        env: {LEVEL: 3.10}
        files: {.rc: "no"}
    """
    (trial,) = run(task, write(tmp_path, {"own/a.yaml": settings}) / "own/a.yaml").trials
    prompt = "The function add in calc.py subtracts. Fix it."
    assert (trial.arm, trial.answer) == ("mine", f"{prompt}|{prompt}|3.10|no|")


def test_arms_take_turns_and_share_seeds(run, task, tmp_path):
    agents = [make_agent(tmp_path / name, "echo $PROOFRANGE_SEED") for name in "ab"]
    result = run(task, agents, repeats=2, jobs=1)
    done = [json.loads(line) for line in (result.path / "trials.jsonl").read_text().splitlines()]
    assert [trial["arm"] for trial in done] == ["a", "b", "b", "a"]
    seeds = [int(trial["answer"]) for trial in done]
    assert seeds[0] == seeds[1] != seeds[2] == seeds[3] == done[3]["seed"]
    assert int(run(task, agents[0], seed=1).trials[0].answer) != seeds[0]


def test_a_secret_reaches_the_target_and_nothing_that_is_stored(task, tmp_path):
    secret = "marked/secret+7c1e9b"
    leak = f"""
        read task; {FIX}; echo "$LEVEL ${{#SERVICE_TOKEN}} $UNASKED"; echo "$SERVICE_TOKEN"
        echo "$SERVICE_TOKEN" > leak.txt; printf %s "$SERVICE_TOKEN" | base64 > leak.b64
        mkdir -p "$SERVICE_TOKEN"; echo "$SERVICE_TOKEN" > $PROOFRANGE_OUT/findings.json
        echo "$SERVICE_TOKEN" >&2; exit 1
    """
    options = ["--env", "LEVEL", "--secret", "SERVICE_TOKEN", "--out", "out"]
    env = {"LEVEL": "high", "SERVICE_TOKEN": secret, "UNASKED": "private"}
    agent = make_agent(tmp_path / "agent", leak)
    done = cli("run", "--suite", task, "--target", agent, *options, env=env)
    (trial,) = cli_json("report", "out")["trials"]
    assert trial["answer"] == f"high {len(secret)} \n[redacted SERVICE_TOKEN]\n"
    everything = stored_bytes(tmp_path / "out") + (done.stdout + done.stderr).encode()
    assert secret.encode() not in everything
    assert b"bWFya2VkL3NlY3JldCs3YzFl" not in everything


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--env", "MY_API_KEY"], "--secret MY_API_KEY"),
        (["--env", "UNSET_NAME"], "not set"),
        (["--secret", "SHORT"], "cannot be redacted"),
        (["--secret", "NAME=written-out-value"], "only the name"),
        (["--mount", "missing"], "nothing here to mount"),
        (["--mount", "suite/add"], "hidden checks"),
        (["--allow-host", "https://example.com/"], "is not a host"),
    ],
)
def test_bad_grants_are_refused(task, tmp_path, options, cause):
    agent = make_agent(tmp_path / "agent", FIX)
    env = {"MY_API_KEY": "x" * 20, "SHORT": "abc"}
    message = refused("run", "--suite", task, "--target", agent, *options, env=env)
    assert cause in message and "written-out-value" not in message
    assert not os.path.exists("runs")
