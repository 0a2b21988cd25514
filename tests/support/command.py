"""Run the real command, in a process of its own."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("proofrange"))]


def cli(*arguments, env=None, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        timeout=900,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def cli_json(*arguments, code=0, **options):
    done = cli(*arguments, "--json", **options)
    assert done.returncode == code, done.stderr + done.stdout
    return json.loads(done.stdout)


def refused(*arguments, **options) -> str:
    """The one message with which the command refuses bad input."""
    done = cli(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr + done.stdout
    (message,) = [line for line in done.stderr.splitlines() if line.startswith("Error: ")]
    return message


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def processes_with(marker: str) -> list[int]:
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if marker.encode() in path.read_bytes():
                found.append(int(path.parent.name))
        except OSError:
            continue
    return found
