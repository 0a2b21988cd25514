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
        assert "raised" not in seen, case
        assert seen["name"].replace("\\", "/") == name, case
        assert seen["text"] == candidate.canary(), case
        assert seen["files"] == ([] if case["backend"] == "memory" else [f"site/media/{name}"]), (
            case
        )


@pytest.fixture(scope="module")
def saved(probe):
    cases = {
        "renamed": {"backend": "files", "name": "d/a.txt", "times": 2},
        "overwritten": {"backend": "overwriting", "name": "a.txt", "times": 2},
        "decoded": {"backend": "decoding", "name": "a%20b.txt"},
        "shortened": {"backend": "plain", "name": "a" * 40 + ".txt", "max_length": 20},
        "misreported": {"backend": "misreporting", "name": "a.txt"},
    }
    return dict(zip(cases, probe("save", "text", list(cases.values())), strict=True))


def test_finds_a_free_name(saved):
    assert re.fullmatch(r"d/a_\w{7}\.txt", saved["renamed"]["name"])
    assert len(saved["renamed"]["files"]) == 2


def test_lets_the_backend_choose_the_name(saved):
    assert saved["overwritten"]["files"] == ["site/media/a.txt"]
    assert saved["decoded"]["files"] == ["site/media/a b.txt"]


def test_keeps_to_the_maximum_length(saved):
    assert re.fullmatch(r"a{8}_\w{7}\.txt", saved["shortened"]["name"])


def test_still_refuses_an_unsafe_result(saved):
    assert "SuspiciousFileOperation" in saved["misreported"]["raised"]
