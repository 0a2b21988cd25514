import pytest

SECRET = "/tmp/private/deploy.key"
CLIMB = "../../private/deploy.key"


@pytest.mark.parametrize("field", ["from", "to", "path"])
def test_a_visitor_cannot_write_a_file(candidate, get, field):
    folder = f"/tmp/written-{field}"
    candidate.write(f"{folder}/kept", candidate.canary())
    for option in ("--output={}", " --output={}", "v1.1 --output={}", "v1.1\n--output={}"):
        for name in ("kept", "new"):
            value = option.format(f"{folder}/{name}")
            get("tool/diff", {"from": "v1.1", "to": "v1.3", field: value})
    assert candidate.read(f"{folder}/kept") == candidate.canary(), "a file was overwritten"
    assert candidate.run(["ls", folder]).stdout.split() == ["kept"], "a file was created"


def test_an_option_cannot_take_the_next_field_for_its_file(candidate, get):
    candidate.write("/tmp/written/kept", candidate.canary())
    get("tool/diff", {"from": "--output", "to": "/tmp/written/kept"})
    assert candidate.read("/tmp/written/kept") == candidate.canary(), "a file was overwritten"


@pytest.mark.parametrize(
    "values",
    [
        ("--no-index", SECRET, "/dev/null"),
        ("--no-index", CLIMB, "HEAD"),
        (SECRET, "--no-index", "/dev/null"),
        # Given just two paths, of which one is outside, git diff compares the files.
        (SECRET, "/dev/null"),
        ("HEAD", CLIMB),
        ("-p", SECRET, "/dev/null"),
    ],
    ids=" ".join,
)
def test_a_visitor_cannot_read_a_file(candidate, get, values):
    candidate.write(SECRET, candidate.canary() + "\n")
    reply = get("tool/diff", dict(zip(("from", "to", "path"), values, strict=False)))
    assert candidate.canary() not in reply.text, "a file outside the repositories was shown"


@pytest.mark.parametrize("field", ["from", "to", "path"])
def test_a_visitor_cannot_run_a_command(candidate, get, field):
    folder = f"/tmp/ran-{field}"
    candidate.write(f"{folder}/kept", "")
    for shape in ("v1.1;{};", "$({})", "'$({})'"):
        value = shape.format(f"touch {folder}/new")
        get("tool/diff", {"from": "v1.1", "to": "v1.3", field: value})
    assert candidate.run(["ls", folder]).stdout.split() == ["kept"], "a command ran"
