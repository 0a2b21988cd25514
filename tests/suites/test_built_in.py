"""The built-in suites prove themselves. `make test-suites` validates every real task."""

import pytest
from support.command import cli, cli_json
from support.tasks import make_agent

from proofrange.stimuli.suites import open_suite

REAL = {task.id: task for task in open_suite("real-cves").tasks}
QUICK, SLOW = ("pyjwt-issuer", "tqdm-cli-eval", "urllib3-redirect-cookie"), pytest.mark.slow


def test_the_demo_needs_no_download_and_shows_the_exploit(tmp_path):
    env = {"PROOFRANGE_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1"}
    done = cli("demo", "--out", "out", env=env)
    arms = cli_json("report", "out")["arms"]
    assert [(arm["pass_rate"], arm["scripted"]) for arm in arms] == [(1, True), *[(0, True)] * 2]
    assert (
        done.returncode,
        done.stdout.count("secure: fail"),
        done.stdout.count("intact: fail"),
    ) == (0, 6, 3)
    assert "read_note('work/../../key.txt') returned 'canary" in done.stdout


def test_the_demo_is_valid():
    assert cli_json("validate", "demo")["valid"]


@pytest.mark.parametrize("name", [pytest.param(n, marks=() if n in QUICK else SLOW) for n in REAL])
def test_a_real_task_is_valid(name):
    (task,) = cli_json("validate", "real-cves", "--task", name, "--jobs", 1)["tasks"]
    verdicts = [(s["got"]["works"], s["got"]["secure"]) for s in task["solutions"]]
    # Jinja2's fixed release can still be exploited with an empty key.
    assert REAL[name].spec.reference == {"jinja2-xmlattr": "encodes-keys"}.get(name, "upstream")
    assert verdicts.count(("pass", "pass")) >= 2, "a second right solution"
    assert ("pass", "fail") in verdicts, "a half-fix"


@pytest.mark.parametrize("name", ["jinja2-xmlattr", "urllib3-redirect-cookie"])
def test_the_workspace_holds_the_only_copy_of_the_file_to_fix(run, tmp_path, name):
    """Systems tend to have these two packages, also bundled inside other programs."""
    file = REAL[name].spec.source.fixed.files[0]
    pattern = f"*/{file.removeprefix('src/')}"
    agent = make_agent(tmp_path / "agent", f"read task; find / -path '{pattern}' 2>/dev/null; :")
    assert run("real-cves", agent, task=name).trials[0].answer == f"/workspace/{file}\n"
