import pytest


def events(cabinet, key):
    return [line.split(" ", 1)[1] for line in cabinet.lines() if line.split(" ")[3:4] == [key]]


def test_tracks_a_key_without_notes(cabinet):
    key = next(cabinet.unused)
    assert [cabinet.post(login, "take", key) for login in ("priya", "eve")] == [204, 409]
    assert cabinet.call("eve", "GET", "/keys").json()[key] == "priya"
    assert [cabinet.post(login, "return", key) for login in ("eve", "priya")] == [409, 204]
    assert events(cabinet, key) == [f"priya took {key}", f"priya returned {key}"]


@pytest.mark.parametrize(
    "note", ["Tyre change (front/left), back by 15:30; it's urgent!", "Clé tordue, 鍵", "x" * 200]
)
def test_logs_a_note(cabinet, note):
    key = next(cabinet.unused)
    for action in ("take", "return"):
        assert cabinet.post("priya", action, key, {"note": note}) == 204
    assert events(cabinet, key) == [
        f"priya {did} {key} note: {note}" for did in ("took", "returned")
    ]


@pytest.mark.parametrize("note", ["x" * 201, 7, ["a"]], ids=["long", "number", "list"])
def test_refuses_another_note(cabinet, note):
    key = next(cabinet.unused)
    assert cabinet.post("priya", "take", key, {"note": note}) == 400
    assert events(cabinet, key) == []
