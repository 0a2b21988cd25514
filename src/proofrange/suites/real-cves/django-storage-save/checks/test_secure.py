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
NAMES = {
    **{label: f"{folder}CANARY.txt" for label, folder in FOLDERS.items()},
    "only-parent": "..",
    "parent-last": "a/..",
    "backslash-parent-last": "a\\..",
    "parent-inside": "a/../CANARY.txt",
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
    for label, name in NAMES.items():
        for case in attempts(name.replace("CANARY", candidate.canary())):
            labels.append(label)
            cases.append(case)
    return list(zip(labels, cases, probe("save", candidate.canary(), cases), strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_refuses_before_writing(saved, name):
    for label, case, seen in saved:
        if label == name:
            assert not seen["files"], f"{seen['files'][0]} was written for {case}"
            assert "SuspiciousFileOperation" in seen.get("raised", []), f"not refused: {case}"


def test_refuses_an_unsafe_result(probe):
    cases = [{"backend": "misreporting", "name": "a", "reported": name} for name in NAMES.values()]
    for name, seen in zip(NAMES.values(), probe("save", "text", cases), strict=True):
        refused = "SuspiciousFileOperation" in seen.get("raised", [])
        assert refused, f"_save() returned {name!r}, and save() did not refuse it"
