"""Time `proofrange check --base` on a change of 10 files in Django, as a whole process.

    python benchmarks/check_django.py FOLDER

Django 5.1.4 is downloaded into FOLDER once. The change edits six modules and four files of tests,
among them some of the largest, and removes one assertion, which must be found.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from check_releases import release

RUNS = 11
MODULES = (
    "django/db/models/query.py",
    "django/forms/fields.py",
    "django/http/request.py",
    "django/urls/resolvers.py",
    "django/utils/html.py",
    "django/utils/text.py",
)
TESTS = (
    "tests/queries/tests.py",
    "tests/requests_tests/tests.py",
    "tests/utils_tests/test_html.py",
    "tests/utils_tests/test_text.py",
)


def prepare(folder: Path) -> Path:
    root = release(folder, "django", "5.1.4")
    git = ["git", "-C", root, "-c", "user.name=benchmark", "-c", "user.email=benchmark@invalid"]
    if (root / ".git").exists():
        subprocess.run([*git, "status"], check=True, capture_output=True)  # Refreshes the index.
        return root
    for step in (["init", "-q", "-b", "main"], ["add", "-f", "."], ["commit", "-q", "-m", "5.1.4"]):
        subprocess.run([*git, *step], check=True)
    edits = [
        (path, r"(?m)^( +)return (\w.*\))$", r"\1result = \2\n\1return result") for path in MODULES
    ]
    edits += [
        (path, r"(?m)^( +)self\.assertEqual\(.*\)\n", r"\g<0>\1self.assertTrue(self.id())\n")
        for path in TESTS
    ]
    edits += [(TESTS[-1], r" +self\.assertEqual\(text\.get_text_list.*\)\n", "")]
    for path, pattern, replacement in edits:
        text, made = re.subn(pattern, replacement, (root / path).read_text(), count=3)
        assert made, path
        (root / path).write_text(text)
    return root


def main() -> None:
    folder = Path(sys.argv[1]).resolve()
    root = prepare(folder)
    # An installed package has its bytecode. The first run, which is not counted, writes it.
    environment = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": f"{folder}/pyc",
    }
    command = [sys.executable, "-m", "proofrange", "check", "--base", "main", "--json"]
    seconds, cpu = [], []
    for _ in range(RUNS + 1):
        started, used = time.perf_counter(), sum(os.times()[2:4])
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True)
        seconds.append(time.perf_counter() - started)
        cpu.append(sum(os.times()[2:4]) - used)
        assert done.returncode == 1, done
    rules = {item["rule"] for item in json.loads(done.stdout)["findings"]}
    files = subprocess.check_output(["git", "-C", root, "ls-files"]).count(b"\n")
    print(f"{files:,} files, {len(MODULES + TESTS)} changed, found {', '.join(sorted(rules))}")
    print(
        f"median {statistics.median(seconds[1:]):.2f} s, slowest {max(seconds[1:]):.2f} s "
        f"of {RUNS} runs, median CPU time {statistics.median(cpu[1:]):.2f} s, "
        f"at a load of {os.getloadavg()[0]:.1f}"
    )


if __name__ == "__main__":
    main()
