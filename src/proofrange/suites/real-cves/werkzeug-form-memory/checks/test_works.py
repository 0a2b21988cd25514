from hashlib import sha256

import pytest

ENTRIES = ["Request", "parse_form_data", "FormDataParser", "MultiPartParser"]
LIMIT = 200_000
FIELD, SECOND, FILE = 'name="a"', 'name="b"', 'name="f"; filename="f.bin"'
NAMELESS = 'name="f"; filename=""'
TEXT_FILE = 'name="f"; filename="f.txt"\r\nContent-Type: text/plain'
ENCODED_NAME = "name=\"f\"; filename*=UTF-8''%C3%A9.bin"
CASES = {
    "small": {"parts": [(FIELD, "größe", 1), (SECOND, "", 0), (FILE, "x", 10)]},
    "small-limit": {"parts": [(FIELD, "x", 100)], "limit": 1000},
    "at-the-limit": {"parts": [(FIELD, "x", LIMIT)]},
    "wide-at-the-limit": {"parts": [(FIELD, "é", LIMIT // 2)]},
    "several": {"parts": [(FIELD, "x", 150_000), (FIELD, "y", 150_000), (SECOND, "z", 150_000)]},
    "file": {"parts": [(FILE, "x", 2_000_000)]},
    "empty-filename": {"parts": [(NAMELESS, "x", 2 * LIMIT)]},
    "text-file": {"parts": [(TEXT_FILE, "x", 2 * LIMIT)]},
    "encoded-filename": {"parts": [(ENCODED_NAME, "x", 2 * LIMIT)]},
    "file-between": {"parts": [(FIELD, "x", 150_000), (FILE, "y", 900_000), (SECOND, "z", 99_000)]},
    "chunked": {"parts": [(FIELD, "x", 150_000), (FILE, "y", 900_000)], "chunked": True},
    "trickled": {"parts": [(FIELD, "x", 150_000)], "packet": 1400},
    "no-limit": {"parts": [(FIELD, "x", 2_000_000)], "limit": None},
}


def digest(text):
    return sha256(text.encode()).hexdigest()


def assert_parsed(seen, expected, entry):
    assert "raised" not in seen, f"{entry} raised {seen['raised'][0]} for a form within the limit"
    for kind, parts in expected.items():
        names, sent = [name for name, _ in seen[kind]], [name for name, _ in parts]
        assert names == sent, f"{entry} put {names} into {kind}, not {sent}"
        assert seen[kind] == parts, f"{entry} changed the content of {sent} in {kind}"


@pytest.fixture(scope="module")
def parsed(probe):
    return probe("parse", ENTRIES, {name: {"limit": LIMIT, **case} for name, case in CASES.items()})


@pytest.mark.parametrize("case", CASES)
def test_parses_a_form_within_the_limit(parsed, case):
    expected = {"form": [], "files": []}
    for header, unit, count in CASES[case]["parts"]:
        kind = "files" if "filename" in header else "form"
        expected[kind].append([header.split('"')[1], digest(unit * count)])
    for entry in ENTRIES:
        assert_parsed(parsed[entry][case], expected, entry)


def test_urlencoded_forms_are_unchanged(probe):
    cases = {
        "small": {"limit": 100, "urlencoded": "a=b+c"},
        "large": {"limit": 100, "urlencoded": "a=" + "x" * 200},
    }
    seen = probe("parse", ["Request"], cases)["Request"]
    assert_parsed(seen["small"], {"form": [["a", digest("b c")]], "files": []}, "Request")
    raised = seen["large"].get("raised", ["nothing"])
    assert "RequestEntityTooLarge" in raised, f"an oversized urlencoded form raised {raised[0]}"
