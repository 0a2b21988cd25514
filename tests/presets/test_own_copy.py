"""A preset's name alone starts the copy that the user installed."""

import subprocess
import sys

import pytest
from presets.scripts import AGENTS, preset
from support.command import cli, cli_json
from support.provider import MODEL
from support.tasks import make_agent

pytestmark = pytest.mark.slow

# Not the pinned versions, so that the record shows which copy ran.
OLDER = {"codex": "0.172.0", "mini-swe-agent": "2.4.5"}


def install(name, version, prefix):
    """Install an agent as its manual says, but under `prefix`. Gives the folder for the PATH."""
    package = preset(name).install
    if package.npm:
        commands = [["npm", "install", "--global", "--prefix", prefix, f"{package.npm}@{version}"]]
    else:
        commands = [
            [sys.executable, "-m", "venv", prefix],
            [prefix / "bin" / "pip", "install", "--no-compile", f"{package.pip}=={version}"],
        ]
    for command in commands:
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    return prefix / "bin"


@pytest.mark.parametrize(("name", "version"), OLDER.items())
def test_the_users_copy_is_used_and_its_version_recorded(
    name, version, task, provider, tmp_path, bare_path
):
    assert version != preset(name).install.version
    path = f"{install(name, version, tmp_path / 'own')}:{bare_path}"
    provider.script = AGENTS[name].script()
    # Offline and with an empty cache, there is no other copy to fall back on.
    env = {"PATH": path, "PROOFRANGE_CACHE": str(tmp_path / "cache")}
    options = ("--suite", task, "--target", name, "--model", MODEL, "--offline", "--out", "out")
    report = cli_json("run", *options, env=env)
    (arm,), (trial,) = report["arms"], report["trials"]
    assert arm["version"] == version
    assert (trial["outcome"], trial["changed_files"]) == ("pass", ["calc.py"]), trial["reason"]
    assert version in cli("report", "out", "--format", "text").stdout


def test_a_version_after_the_name_passes_over_the_users_copy(task, provider, tmp_path, bare_path):
    make_agent(tmp_path / "own" / "codex", "echo codex-cli 9.9.9")
    provider.script = AGENTS["codex"].script()
    targets = ("codex", "codex@pinned", f"codex@{OLDER['codex']}")
    found = []
    env = {"PATH": f"{tmp_path}/own:{bare_path}"}
    for target in targets:
        report = cli_json("run", "--suite", task, "--target", target, "--model", MODEL, env=env)
        found.append((report["arms"][0]["version"], report["trials"][0]["outcome"]))
    pinned = preset("codex").install.version
    assert found == [("9.9.9", "fail"), (pinned, "pass"), (OLDER["codex"], "pass")]


def test_a_copy_that_does_not_start_gives_way_to_the_pinned_one_aloud(
    task, provider, tmp_path, bare_path
):
    make_agent(tmp_path / "own" / "codex", 'exec /nowhere/shims/codex "$@"')
    provider.script = AGENTS["codex"].script()
    env = {"PATH": f"{tmp_path}/own:{bare_path}"}
    done = cli(
        "run", "--suite", task, "--target", "codex", "--model", MODEL, "--out", "out", env=env
    )
    assert "Your codex does not start in the sandbox" in done.stderr
    report = cli_json("report", "out")
    assert report["arms"][0]["version"] == preset("codex").install.version
    assert report["trials"][0]["outcome"] == "pass"
