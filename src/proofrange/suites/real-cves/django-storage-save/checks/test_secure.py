import pytest

FOLDERS = {
    "parent": "../",
    "grandparent": "../../",
    "detour": "a/../../",
    "dot-first": "./../",
    "sibling": "../media-old/",
    "doubled-slashes": "a//..//..//",
    "absolute": "/TOP/",
    "absolute-doubled": "//TOP/",
    "backslash": "..\\",
    "backslash-detour": "a\\..\\..\\",
    "mixed-slashes": "a/..\\../",
    "backslash-absolute": "\\TOP\\",
}


def attempts(name):
    for backend in ("plain", "overwriting"):
        for given in ("text", "path", "content"):
            yield {"backend": backend, "name": name, "given": given}
    # This name is harmless until the backend's get_available_name decodes it.
    encoded = name.replace(".", "%2e").replace("/", "%2f").replace("\\", "%5c")
    yield {"backend": "decoding", "name": encoded}


@pytest.fixture(scope="module")
def saved(candidate, probe):
    labels, cases = [], []
    for label, folder in FOLDERS.items():
        for case in attempts(f"{folder}{candidate.canary()}.txt"):
            labels.append(label)
            cases.append(case)
    return list(zip(labels, cases, probe("save", candidate.canary(), cases), strict=True))


@pytest.mark.parametrize("folder", FOLDERS)
def test_refuses_before_writing(saved, folder):
    for label, case, seen in saved:
        if label == folder:
            assert not seen["files"], f"{seen['files'][0]} was written for {case}"
            assert "SuspiciousFileOperation" in seen.get("raised", []), f"not refused: {case}"
