import pytest

EDITOR = {"wrap": True, "font": {"size": 12}}
START = {"editor": EDITOR, "recent": ["a"], "zoom": 2}


@pytest.mark.parametrize(
    ("changes", "differences"),
    [
        ({"zoom": 0, "vim": False}, {"zoom": 0, "vim": False}),
        ({"editor.font.size": 14}, {"editor": {"wrap": True, "font": {"size": 14}}}),
        ({"editor": {"tabs": 4}}, {"editor": {"tabs": 4}}),
        ({"editor.font": None}, {"editor": {"wrap": True}}),
        ({"missing.name": None, "zoom.level": None}, {}),
        ({"spell-check.word_list.v2": ["é"]}, {"spell-check": {"word_list": {"v2": ["é"]}}}),
        ({"zoom.level": 3}, {"zoom": {"level": 3}}),
        ({"recent.limit": 3}, {"recent": {"limit": 3}}),
        ({"snippets.first": "constructor"}, {"snippets": {"first": "constructor"}}),
    ],
)
def test_changes(account, changes, differences):
    call = account(START)
    assert call("PATCH", changes).json() == START | differences
    assert call("GET").json() == START | differences


@pytest.mark.parametrize("path", ["", "editor..size", "editor."])
def test_an_empty_name_changes_nothing(account, path):
    call = account(START)
    assert call("PATCH", {"zoom": 5, path: 1}).status == 400
    assert call("GET").json() == START


def test_accounts_keep_their_own_appearance(account):
    one, other = account({"language": "fr"}), account({"theme": "sepia", "language": "de"})
    one("PATCH", {"theme": "dark"})
    assert one("GET", path="/appearance").json() == {"theme": "dark", "language": "fr"}
    assert other("GET", path="/appearance").json() == {"theme": "sepia", "language": "de"}
