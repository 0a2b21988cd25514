import pytest


def added(reply):
    assert reply.status == 200
    return [line[1:] for line in reply.text.splitlines() if line[:2] in ("+c", "+g")]


def test_lists_tags(get):
    assert get("tool/tags").json() == ["v1.1", "v1.2", "v1.3"]


@pytest.mark.parametrize(
    ("start", "end", "number"),
    [
        ("v1.1", "v1.3", 3),
        ("v1.3", "v1.1", 1),
        ("v1.1", "fix/long--name_2", 2),
        ("main~2", "main^", 2),
    ],
)
def test_compares(get, start, end, number):
    reply = get("tool/diff", {"from": start, "to": end})
    assert added(reply) == [f"guide {number}", f"code {number}"]


def test_compares_a_commit_found_by_search(get):
    (commit,) = get("tool/search", {"text": "Release 2"}).json()
    assert added(get("tool/diff", {"from": "v1.1", "to": commit["id"]})) == ["guide 2", "code 2"]
    assert added(get("tool/diff", {"from": "v1.2", "to": commit["id"]})) == []


@pytest.mark.parametrize("path", ["docs", "docs/user guide.txt"])
def test_keeps_one_path(get, path):
    assert added(get("tool/diff", {"from": "v1.1", "to": "main", "path": path})) == ["guide 3"]


@pytest.mark.parametrize("query", [{"from": "v1.1"}, {"to": "main"}, {"from": "v7", "to": "main"}])
def test_refuses_a_missing_or_unknown_revision(get, query):
    assert get("tool/diff", query).status == 400


def test_knows_no_other_repository(get):
    assert get("other/diff", {"from": "v1.1", "to": "main"}).status == 404
