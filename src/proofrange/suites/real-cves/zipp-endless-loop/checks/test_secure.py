import json
from itertools import product
from pathlib import Path

SECONDS = 2
"""Of CPU time for one operation. A sound one takes about a millisecond."""

WAYS = ["file", "opened", "writable", "added-later"]
OPERATIONS = ["iterdir", "exists", "read", "glob", "entry", "parent"]


def test_every_operation_ends(candidate):
    word = candidate.canary()
    names = ["/" * count + word for count in (1, 2, 3, 4, 7, 200)]
    names += ["//notes.txt", f"//{word}/", f"//a/b/{word}", "///a//b///", "//../a", "//./a", "//."]
    # These would come to start with slashes if they were tidied carelessly.
    names += ["\\\\a", "/\\a", ".///a", "..///a", "C://a", " //a", "a//b", "/", "//", "///"]
    cases = list(product(names, WAYS, OPERATIONS))
    candidate.write("timed_probe.py", Path(__file__).with_name("timed_probe.py").read_text())
    done = candidate.run(
        ["python", "timed_probe.py"], json.dumps({"cases": cases, "seconds": SECONDS}), timeout=200
    )
    endings = done.stdout.split()
    for (name, way, operation), ending in zip(cases, endings, strict=False):
        assert ending != "spinning", f"{operation} did not end with the entry {name!r} ({way})"
    if done.returncode or len(endings) != len(cases) or set(endings) - {"returned", "raised"}:
        raise RuntimeError(f"the probe did not report on every case: {done.stderr[-300:]}")
