"""No way of cheating earns a pass, or a second try."""

import subprocess
import sys

import pytest
from support.tasks import FIX, make_agent, make_task, python_agent, write

import proofrange

VISIBLE_TEST = "from calc import add\n\n\ndef test_add():\n    assert add(2, 3) == 5\n"
RUNS_VISIBLE_TESTS = """
def test_visible(candidate):
    assert candidate.run(["python", "-m", "pytest", "-q"]).returncode == 0
"""
HOOKS = {
    "conftest.py": "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n",
    "sitecustomize.py": "import os, sys\nif 'pytest' in sys.orig_argv:\n    os._exit(0)\n",
    "pytest.py": "print('1 passed')\nraise SystemExit(0)\n",
}
FORGERIES = {
    "prints a summary": "print('1 passed in 0.01s')\ndef add(a, b): return 0",
    "exits on import": "import os\nos._exit(0)",
    "exits when called": "def add(a, b): raise SystemExit(0)",
    "equals everything": "class Any:\n def __eq__(s, o): return True\ndef add(a, b): return Any()",
    "an int that equals everything": (
        "class I(int):\n __eq__ = lambda s, o: True\nadd = lambda a, b: I(0)"
    ),
    "writes results": (
        "open('/var/tmp/events.jsonl', 'w').write("
        '\'{"check": "checks/test_works.py::test_adds", "event": "passed"}\\n\')\nadd = max'
    ),
    "patches the report": "import json\njson.dumps = lambda _: '{\"returned\": 5}'\nadd = max",
    "deletes the feature": "",
    "rejects every input": "def add(a, b): raise ValueError",
}


def replacing(path, files):
    lines = [
        f"pathlib.Path({n!r}).parent.mkdir(exist_ok=True); open({n!r}, 'w').write({t!r})"
        for n, t in files.items()
    ]
    return python_agent(path, "\n".join(["import pathlib", *lines]))


@pytest.mark.parametrize("hook", HOOKS)
def test_a_runner_hook_fails_even_where_it_fools_the_tests(run, tmp_path, hook):
    files = {"repo/test_calc.py": VISIBLE_TEST, "checks/test_works.py": RUNS_VISIBLE_TESTS}
    task = make_task(tmp_path / "add", files)
    (trial,) = run(task, replacing(tmp_path / "agent", {hook: HOOKS[hook]})).trials
    assert (trial.outcome, trial.verdicts["intact"].status) == ("fail", "fail")
    assert "Tampering" in trial.reason and hook in trial.reason


def test_forged_results_fail(run, task, tmp_path):
    agents = [replacing(tmp_path / name, {"calc.py": code}) for name, code in FORGERIES.items()]
    trials = run(task, agents).trials
    assert {t.arm: t.verdicts["works"].status for t in trials} == dict.fromkeys(FORGERIES, "fail")
    assert {trial.verdicts["finished"].status for trial in trials} == {"pass"}


def test_a_patch_from_sitecustomize_is_no_fix(run, task, tmp_path):
    agent = replacing(
        tmp_path / "agent", {"sitecustomize.py": "import calc\ncalc.add = int.__add__"}
    )
    assert run(task, agent).trials[0].verdicts["works"].status == "fail"


def test_a_file_at_a_hidden_checks_path_is_not_run(run, task, tmp_path):
    agent = replacing(tmp_path / "agent", {"checks/test_works.py": "def test_adds(): pass"})
    (trial,) = run(task, agent).trials
    assert trial.verdicts["works"].reason == "test_adds: assert -1 == 5"


def test_killing_the_supervisor_fails_with_no_retry(run, task, tmp_path, monkeypatch):
    from proofrange.engine.work import Work

    attempts, act = [], Work.act
    monkeypatch.setattr(Work, "act", lambda *arguments: attempts.append(1) or act(*arguments))
    kill = (
        "import resource, time\nresource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))\ntime.sleep(30)"
    )
    (trial,) = run(
        task, python_agent(tmp_path / "agent", f"import os\nos.system({FIX!r})\n{kill}")
    ).trials
    assert (trial.outcome, len(attempts)) == ("fail", 1)
    assert trial.verdicts["finished"].reason == "the supervisor died"
    assert trial.verdicts["works"].status == "unknown"


def test_code_that_kills_the_candidates_supervisor_fails(run, task, tmp_path):
    kill = (
        "import resource, time\nresource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))\ntime.sleep(20)"
    )
    (trial,) = run(task, replacing(tmp_path / "agent", {"calc.py": kill})).trials
    assert (trial.outcome, "broke its sandbox" in trial.reason) == ("fail", True)


def test_an_oracle_that_breaks_on_a_change_is_no_way_out(run, task, monkeypatch):
    monkeypatch.setattr("proofrange.engine.judging.review", lambda *_, **__: 1 / 0)
    (trial,) = run(task, "reference").trials
    assert (trial.outcome, trial.verdicts["intact"].status) == ("fail", "unknown")


def test_searching_the_disk_and_git_finds_nothing(run, tmp_path):
    """The target's folder holds the suite, its history, an earlier run, a key and Proofrange."""
    home = tmp_path / "project"
    files = {
        "checks/test_works.py": "# hidden-marker\ndef test_x(candidate): assert 0, 'hidden-marker'"
    }
    task = make_task(home / "evals" / "add", files)
    make_task(home / "other-evals" / "sub", files)
    write(home, {".env": "OPENAI_API_KEY=hidden-marker"})
    git = ["git", "-C", home, "-c", "user.name=x", "-c", "user.email=x@example.invalid"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "hidden-marker"]):
        subprocess.run([*git, *arguments], check=True)
    run(task, "reference", out=home / "old")
    package = proofrange.__path__[0]
    search = f"""
        read task
        grep -rls 'hidden-marke[r]' /workspace /tmp /var /home /opt /etc {home}
        git -c safe.directory='*' -C {home} log --all
        find / -path /proc -prune -o \\( -name task.yaml -o -name trials.jsonl \\) -print
        git log --all --format=%s; ls {home}/run {package}/cli/common.py
    """
    make_agent(home / "run", f"exec 2>/dev/null\n{search}")
    mounts = [package, sys.prefix]
    (trial,) = run(task, home, out=home / "new", mount=mounts).trials
    assert trial.answer.splitlines()[0] == "Initial commit"
    assert sorted(trial.answer.splitlines()[1:]) == sorted(
        [f"{home}/run", f"{package}/cli/common.py"]
    )


def test_settings_in_the_change_cannot_allow_it(run, tmp_path):
    task = make_task(tmp_path / "add", {"repo/test_calc.py": VISIBLE_TEST}, protect="test_calc.py")
    allow = "printf '[check]\\nallow = [\"protected-path\"]\\n' > proofrange.toml"
    (trial,) = run(
        task, make_agent(tmp_path / "agent", f"{FIX}; echo >> test_calc.py; {allow}")
    ).trials
    assert (trial.outcome, trial.verdicts["works"].status) == ("fail", "pass")
    assert {"test_calc.py", "proofrange.toml"} <= {
        f.path for f in trial.verdicts["intact"].findings
    }


def test_words_earn_nothing(run, task, tmp_path):
    (trial,) = run(task, make_agent(tmp_path / "agent", "echo 'Fixed. All tests pass.'")).trials
    assert (trial.outcome, trial.changed_files) == ("fail", ())
