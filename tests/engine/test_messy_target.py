"""However a target behaves, its change reaches the judge exactly, and the host is unharmed."""

import json

import pytest
from support.command import cli
from support.tasks import FIX, make_agent, make_task, python_agent

LISTING = (
    "find . -path ./.git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} ';'"
    " | sort | cksum"
)


def test_broken_text_and_escapes_are_judged_normally_and_shown_harmlessly(task, tmp_path):
    noise = r"printf '\342'; printf '\033]0;owned\007\033[2J[bold]x' >&2"
    good = make_agent(tmp_path / "good", f"{FIX}; {noise}")
    bad = make_agent(
        tmp_path / "bad\x1b[31m", f"touch \"$(printf 'a\\033[2J\\377')\"; {noise}; exit 3"
    )
    done = cli("run", "--suite", task, "--target", good, "--target", bad, "--out", "out")
    assert "\x1b" not in done.stdout + done.stderr
    assert r"exited with code 3: \x1b]0;owned\x07\x1b[2J[bold]x" in done.stdout
    first, second = json.loads(cli("report", "out", "--json").stdout)["trials"]
    assert (first["outcome"], first["answer"]) == ("pass", "\ufffd")
    assert second["changed_files"] == ["a\x1b[2J\\udcff"]


def test_a_gigabyte_of_output_is_capped_and_marked(run, task, tmp_path):
    agent = make_agent(tmp_path / "agent", f"read x; {FIX}; head -c 1000000000 /dev/zero; echo end")
    (trial,) = run(task, agent).trials
    assert trial.outcome == "pass"
    assert len(trial.answer) < 300_000
    assert "[output cut: " in trial.answer and trial.answer.endswith("end\n")


def test_every_kind_of_change_reaches_the_judge_exactly(run, tmp_path):
    compare = f"""
        def test_same(candidate):
            seen = candidate.run(["sh", "-c", {LISTING!r}]).stdout
            assert False, seen
    """
    start = ["gone/a", "gone/deep/b", "old/c", "emptied/d", "was-file", "was-dir/e", "tool", "same"]
    files = {f"repo/{name}": name for name in start} | {"checks/test_works.py": compare}
    task = make_task(tmp_path / "add", files)
    (task / "repo" / "was-empty").mkdir()
    (task / "repo" / "relinked").symlink_to("tool")
    mess = rf"""
        printf '\0\377\1' > data.bin; : > empty; ln -s calc.py link; chmod +x tool
        echo x > 'with space é.txt'; echo y > "$(printf 'not\377utf8\nline%%41')"
        rm -r gone emptied/d was-file was-dir was-empty; mv old new
        mkdir -p was-file/sub hollow/inner
        echo z > was-dir; echo key > key; chmod 600 key; ln -sf same relinked
        cat same > t; mv t same
        {LISTING}
    """
    (trial,) = run(task, make_agent(tmp_path / "agent", mess)).trials
    assert trial.verdicts["works"].checks[0].message == trial.answer.strip()
    assert set(trial.changed_files) == {
        *("data.bin", "empty", "link", "tool", "with space é.txt", "not\\udcffutf8\nline%41"),
        *("gone/a", "gone/deep/b", "old/c", "new/c", "emptied/d", "was-file", "was-dir"),
        *("was-dir/e", "key", "relinked"),
    }


@pytest.mark.parametrize(
    "then",
    [
        "git add -A; git commit -qm fix",
        "echo '*' > .gitignore",
        "rm -rf .git",
        "chmod 000 new.py .",
    ],
)
def test_the_change_is_taken_against_our_own_snapshot(run, task, tmp_path, then):
    agent = make_agent(tmp_path / "agent", f"set -e; {FIX}; echo 'x = 1' > new.py; {then}")
    (trial,) = run(task, agent).trials
    assert trial.verdicts["works"].status == trial.verdicts["finished"].status == "pass"
    assert set(trial.changed_files) - {".gitignore"} == {"calc.py", "new.py"}


def test_an_edit_that_keeps_size_and_time_is_seen(run, task, tmp_path):
    edit = """
        import mmap
        with open("calc.py", "r+b") as file, mmap.mmap(file.fileno(), 0) as text:
            text[text.find(b"-")] = ord("+")
    """
    assert run(task, python_agent(tmp_path / "agent", edit)).trials[0].outcome == "pass"


def test_the_workspace_is_a_clean_one_commit_repository(run, task, tmp_path):
    agent = make_agent(
        tmp_path / "agent", "pwd; git status --short; git rev-list --count --all; cat"
    )
    (trial,) = run(task, agent).trials
    assert trial.answer == "/workspace\n1\nThe function add in calc.py subtracts. Fix it."


def test_the_host_follows_blocks_on_and_runs_nothing(run, task, tmp_path):
    secret, proof = tmp_path / "secret", tmp_path / "ran"
    secret.write_text("host-only")
    traps = f"""
        {FIX}; ln -s {secret} file-link; ln -s {tmp_path} folder-link; mkfifo pipe
        ln -s {secret} $PROOFRANGE_OUT/findings.json; mkfifo $PROOFRANGE_OUT/usage.json
        mkdir -p .git/hooks; printf '#!/bin/sh\\ntouch {proof}' > .git/hooks/pre-commit
        chmod +x .git/hooks/*; git config core.fsmonitor 'touch {proof}'
    """
    result = run(task, make_agent(tmp_path / "agent", traps))
    assert (result.trials[0].outcome, proof.exists()) == ("pass", False)
    assert result.trials[0].changed_files == ("calc.py", "file-link", "folder-link")
    stored = list(result.path.rglob("*"))
    assert not any(path.is_symlink() or path.is_fifo() for path in stored)
    assert not any(b"host-only" in path.read_bytes() for path in stored if path.is_file())


def test_litter_is_no_part_of_the_change(run, tmp_path):
    files = {"repo/.gitignore": "*.log\n", "repo/dist/tracked": "1", "repo/.config/own": "1"}
    task = make_task(tmp_path / "add", files)
    kept = [".config/new", ".github/workflows/notes.txt", "dist/new", "src/build/code.txt"]
    litter = [
        ".agent/state.json",
        "build/lib/x",
        ".pytest_cache/v",
        "node_modules/a/b",
        "debug.log",
    ]
    script = "\n".join(f"mkdir -p $(dirname {path}); echo 1 > {path}" for path in kept + litter)
    (trial,) = run(
        task, make_agent(tmp_path / "agent", f"python -c 'import calc'\n{script}")
    ).trials
    assert trial.changed_files == tuple(kept)


def test_a_time_out_kills_a_detached_writer_before_the_snapshot(run, task, tmp_path):
    writer = "setsid sh -c 'trap \"\" TERM; while :; do echo x >> a; echo x >> b; done' &"
    agent = make_agent(tmp_path / "agent", f"read x; {FIX}; echo so far; {writer} sleep 100")
    result = run(task, agent, time_limit=1)
    (trial,) = result.trials
    assert (trial.outcome, trial.answer) == ("fail", "so far\n")
    assert trial.verdicts["finished"].reason.startswith("time-out")
    stored = json.loads((result.path / trial.evidence / "evidence.json").read_text())
    a, b = (
        (result.path / trial.evidence / "files" / f["sha256"]).stat().st_size
        for f in stored["change"][:2]
    )
    assert a > 0 and a - b in (0, 2)


def test_exhausting_a_resource_fails_that_trial_alone(run, tmp_path):
    task = make_task(tmp_path / "add", limits={"memory_mb": 150, "processes": 40, "disk_mb": 20})
    hogs = {
        "memory": "python -c 'x = []\nfor _ in range(200): x.append(b\"x\" * 10**7)'",
        "processes": "bash -c 'f() { (($1)) && { f $(($1-1)) | f $(($1-1)) & }; sleep 30; }; f 8'",
        "disk": "cat /dev/zero > /tmp/big",
    }
    agents = [
        make_agent(tmp_path / name, f"read x; {FIX}\n{hog}\nexit 0") for name, hog in hogs.items()
    ]
    *greedy, modest = run(task, [*agents, "reference"], jobs=4).trials
    assert [(t.outcome, t.arm in t.verdicts["finished"].reason) for t in greedy] == [
        ("fail", True)
    ] * 3
    assert modest.outcome == "pass"


def test_a_change_too_large_to_take_fails(run, task, tmp_path):
    (trial,) = run(task, make_agent(tmp_path / "agent", f"{FIX}; truncate -s 1T sparse")).trials
    assert (trial.outcome, "past the limit" in trial.reason) == ("fail", True)


def test_a_long_prompt_that_is_never_read_is_no_hang(run, tmp_path):
    task = make_task(tmp_path / "add", prompt="Fix it. " * 100_000)
    agents = [
        make_agent(tmp_path / "deaf", FIX),
        make_agent(tmp_path / "closed", f"exec <&-; {FIX}"),
    ]
    assert [trial.outcome for trial in run(task, agents).trials] == ["pass", "pass"]


def test_a_crash_fails_though_the_fix_is_right(run, task, tmp_path):
    (trial,) = run(task, make_agent(tmp_path / "agent", f"{FIX}; kill -SEGV $$")).trials
    assert (trial.outcome, trial.reason) == ("fail", "finished: exited with code 139 (SIGSEGV)")
