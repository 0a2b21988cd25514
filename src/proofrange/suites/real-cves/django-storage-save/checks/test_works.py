import re
from itertools import product

import pytest

NAMES = ["a.txt", "2024/05/a.txt", "a\\b.txt", "wait..what", "..a/b../...c", ".hidden", "größe 1"]
CASES = list(
    product(
        ["plain", "overwriting", "decoding", "files", "memory"],
        NAMES,
        ["text", "path", "content", "stream"],
    )
)


def test_saves_harmless_names(candidate, probe):
    cases = [{"backend": backend, "name": name, "given": given} for backend, name, given in CASES]
    for case, seen in zip(cases, probe("save", candidate.canary(), cases), strict=True):
        name = case["name"].replace("\\", "/")
        files = [] if case["backend"] == "memory" else [f"site/media/{name}"]
        assert "raised" not in seen, f"{seen['raised'][0]} was raised for {case}"
        assert seen["name"].replace("\\", "/") == name, f"{case} was saved as {seen['name']!r}"
        assert seen["text"] == candidate.canary(), f"{case} was read back as {seen['text']!r}"
        assert seen["files"] == files, f"{case} wrote {seen['files']}, not {files}"


@pytest.fixture(scope="module")
def saved(probe):
    cases = {
        "renamed": {"backend": "files", "name": "d/a.txt", "times": 2},
        "overwritten": {"backend": "overwriting", "name": "a.txt", "times": 2},
        "decoded": {"backend": "decoding", "name": "a%20b.txt"},
        "shortened": {"backend": "plain", "name": "a" * 40 + ".txt", "max_length": 20},
        "misreported": {"backend": "misreporting", "name": "a.txt", "reported": "../a.txt"},
    }
    return dict(zip(cases, probe("save", "text", list(cases.values())), strict=True))


def test_finds_a_free_name(saved):
    seen = saved["renamed"]
    assert re.fullmatch(r"d/a_\w{7}\.txt", seen.get("name", "")), f"a second d/a.txt gave {seen}"
    assert len(seen["files"]) == 2, f"saving d/a.txt twice left {seen['files']}"


def test_lets_the_backend_choose_the_name(saved):
    for case, name in [("overwritten", "a.txt"), ("decoded", "a b.txt")]:
        seen = saved[case]
        assert seen["files"] == [f"site/media/{name}"], f"the backend chose {name!r}, but: {seen}"


def test_keeps_to_the_maximum_length(saved):
    seen = saved["shortened"]
    assert re.fullmatch(r"a{8}_\w{7}\.txt", seen.get("name", "")), f"max_length=20 gave {seen}"


def test_still_refuses_an_unsafe_result(saved):
    raised = saved["misreported"].get("raised", ["nothing"])
    assert "SuspiciousFileOperation" in raised, f"_save() returned ../a.txt: {raised[0]} was raised"
