"""Signals, torn files, a full disk and changed inputs lose nothing and repeat nothing."""

import json
import os
import signal
import subprocess

import pytest
from support.command import COMMAND, cli, cli_json, processes_with, refused, wait_until
from support.tasks import FIX, make_agent, make_task, write

from proofrange import UsageError, load_run
from proofrange.engine.rescoring import score
from proofrange.engine.runs import resume
from proofrange.records.progress import Progress

UNIQUE_ANSWER = "cat /proc/sys/kernel/random/uuid"


def lines(folder):
    path = folder / "trials.jsonl"
    return path.read_text().splitlines() if path.exists() else []


def start(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], start_new_session=True, **pipes)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_in_a_run_and_again_in_its_resume(task, tmp_path, number):
    out = tmp_path / "out"
    body = f"read x; {FIX}; {UNIQUE_ANSWER}; setsid sh -c 'sleep 99; : {tmp_path}' & sleep 0.4"
    agent = make_agent(tmp_path / "agent", body)
    first = ("run", "--suite", task, "--target", agent, "--repeats", 10, "--jobs", 2, "--out", out)
    kept = []
    for arguments in (first, ("resume", out)):
        process = start(*arguments)
        wait_until(lambda: len(lines(out)) > len(kept))  # noqa: B023
        os.killpg(process.pid, number)  # as a terminal does
        _, complaints = process.communicate(timeout=60)
        assert process.returncode == (-9 if number == signal.SIGKILL else 130)
        assert "Traceback" not in complaints
        assert number == signal.SIGKILL or f"proofrange resume {out}" in complaints
        wait_until(lambda: not processes_with(str(tmp_path)), seconds=10)
        assert set(kept) < set(lines(out))
        kept = lines(out)
        assert len(kept) < 10
    assert cli("report", out).returncode == 3
    trials = cli_json("resume", out)["trials"]
    assert [(t["repeat"], t["outcome"]) for t in trials] == [(n, "pass") for n in range(10)]
    assert len(lines(out)) == 10 and set(kept) < set(lines(out))


def test_a_torn_last_line_opens_and_only_its_judging_is_repeated(run, task, tmp_path):
    result = run(task, make_agent(tmp_path / "agent", f"{FIX}; {UNIQUE_ANSWER}"), repeats=2, jobs=1)
    path = result.path / "trials.jsonl"
    path.write_bytes(path.read_bytes()[:-40] + b"\xff\0")
    torn = load_run(result.path)
    assert (len(torn.trials), torn.complete, torn.arms[0].missing) == (1, False, 1)
    assert resume(result.path, Progress()).trials == result.trials
    assert len([json.loads(line) for line in lines(result.path)]) == 2


def test_a_damaged_earlier_line_is_named(run, task):
    path = run(task, "noop", repeats=2).path / "trials.jsonl"
    path.write_text("{oops\n" + path.read_text())
    with pytest.raises(UsageError, match=r"trials\.jsonl, line 1"):
        load_run(path.parent)


def test_a_full_disk_is_one_clear_error_and_the_run_goes_on_later(task, tmp_path):
    agent = make_agent(tmp_path / "agent", f"{FIX}; head -c 40000 /dev/urandom > noise.bin")
    (tmp_path / "small").mkdir()
    options = f"--suite {task} --target {agent} --repeats 12 --jobs 1 --out small/out"
    script = f"{COMMAND[0]} run {options}; echo $?; cp -r small/out rescued"
    mount = ["--dev-bind", "/", "/", "--size", "300000", "--tmpfs", str(tmp_path / "small")]
    done = subprocess.run(["bwrap", *mount, "sh", "-c", script], capture_output=True, text=True)
    assert done.stdout == "2\n"
    assert "No space left on device" in done.stderr and "Traceback" not in done.stderr
    before = load_run("rescued").trials
    assert 0 < len(before) < 12
    after = resume(tmp_path / "rescued", Progress()).trials
    assert (after[: len(before)], {t.outcome for t in after}, len(after)) == (before, {"pass"}, 12)


def test_a_second_process_is_refused(task, tmp_path):
    agent = make_agent(tmp_path / "agent", "sleep 60")
    process = start("run", "--suite", task, "--target", agent, "--out", "out")
    try:
        wait_until((tmp_path / "out" / "trials.jsonl").exists)
        assert "already running" in refused("resume", "out")
        assert "already running" in refused("score", "out")
        assert cli("report", "out").returncode == 3
    finally:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("suite/add/repo/calc.py", "the task add changed"),
        ("suite/add/checks/test_works.py", "the oracle of the task add changed"),
        ("agent/helper.sh", "the target .*agent changed"),
        ("suite/add/solutions/right/calc.py", "the target reference changed"),
        ("rules.md", "the guidance .*rules.md changed"),
    ],
)
def test_resume_refuses_and_names_what_changed(run, task, tmp_path, path, named):
    write(tmp_path, {"agent/helper.sh": FIX, "rules.md": "Be careful."})
    make_agent(tmp_path / "agent" / "run", 'sh "$(dirname "$0")/helper.sh"')
    out = run(task, ["./agent", "reference"], guidance="rules.md").path
    (out / "trials.jsonl").write_text(lines(out)[0] + "\n")
    original = (tmp_path / path).read_text()
    (tmp_path / path).write_text(original + "\n# edited\n")
    with pytest.raises(UsageError, match=named):
        resume(out, Progress())
    assert len(lines(out)) == 1
    (tmp_path / path).write_text(original)
    make_task(tmp_path / "suite" / "added-since")
    os.chdir("/")
    assert [trial.outcome for trial in resume(out, Progress()).trials] == ["pass", "pass"]


def test_score_judges_again_without_the_target_and_keeps_the_old_verdicts(run, task, tmp_path):
    agent = make_agent(tmp_path / "agent", "echo 'def add(a, b): return abs(a) + b' > calc.py")
    result = run(task, agent)
    before = lines(result.path)
    agent.unlink()
    moved = task.parent.rename(tmp_path / "moved") / "add"
    stricter = "def test_x(candidate): assert candidate.call('calc:add', -1, 1) == 0"
    write(moved, {"checks/test_works.py": stricter})
    assert "no suite or folder" in refused("score", result.path)
    (trial,) = cli_json("score", result.path, "--suite", moved)["trials"]
    assert (result.trials[0].outcome, trial["outcome"]) == ("pass", "fail")
    assert lines(result.path / "history" / "0001") == before
    old, new = (
        json.loads((p / "manifest.json").read_text())
        for p in (result.path / "history/0001", result.path)
    )
    assert [name for name in old["layers"] if old["layers"][name] != new["layers"][name]] == [
        "oracles"
    ]


def test_score_refuses_altered_evidence_and_changes_nothing(run, task):
    result = run(task, "reference")
    before = lines(result.path)
    next((result.path / result.trials[0].evidence / "files").iterdir()).write_text("other")
    with pytest.raises(UsageError, match="altered"):
        score(result.path, Progress())
    assert lines(result.path) == before


def test_a_fault_in_judging_repeats_only_the_judging(run, tmp_path):
    task = make_task(tmp_path / "add", {"checks/test_works.py": "import no_such_module"})
    result = run(task, make_agent(tmp_path / "agent", f"{FIX}; {UNIQUE_ANSWER}"))
    assert (result.trials[0].outcome, "no_such_module" in result.trials[0].reason) == (
        "error",
        True,
    )
    (evidence,) = (result.path / "evidence").iterdir()
    answer = json.loads((evidence / "evidence.json").read_text())["conduct"]["answer"]
    make_task(task)
    (trial,) = score(result.path, Progress()).trials
    assert (trial.outcome, trial.answer) == ("pass", answer)


def test_a_run_from_a_later_release_is_refused_clearly(run, task):
    manifest = run(task, "noop").path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"format": 1', '"format": 2, "new": 0'))
    with pytest.raises(UsageError, match="later Proofrange"):
        load_run(manifest.parent)
