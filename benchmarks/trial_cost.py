"""What one further judged trial costs at `--jobs 1`, and how long `--help` takes.

python benchmarks/trial_cost.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.command import COMMAND, cli_json
from support.tasks import FIX, make_agent, make_task

FURTHER, ROUNDS = 30, 2


def seconds_of_run(folder: Path, agent: Path, repeats: int, *options: str, env=None) -> float:
    words = ["--suite", folder / "add", "--target", agent, "--repeats", repeats, "--jobs", 1]
    started = time.perf_counter()
    result = cli_json("run", *words, *options, cwd=folder, env=env)
    seconds = time.perf_counter() - started
    assert result["arms"][0]["passed"] == repeats, result
    return seconds


def further_trial(
    folder: Path, agent: Path, *options: str, env=None, times=ROUNDS
) -> tuple[float, float]:
    """A whole run of one trial, and each further trial. Both are medians."""
    make_task(folder / "add")
    seconds_of_run(folder, agent, 1, *options, env=env)  # fills the cache
    rounds = [
        [seconds_of_run(folder, agent, n, *options, env=env) for n in (1, 1 + FURTHER)]
        for _ in range(times)
    ]
    return median(one for one, _ in rounds), median((many - one) / FURTHER for one, many in rounds)


def seconds_of(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    print(f"--help: {median(seconds_of([*COMMAND, '--help']) for _ in range(15)):.3f} s")
    with tempfile.TemporaryDirectory() as name:
        first, further = further_trial(Path(name), make_agent(Path(name, "agent"), FIX))
    print(f"a run of one trial: {first:.2f} s\neach further trial: {further:.3f} s")


if __name__ == "__main__":
    main()
