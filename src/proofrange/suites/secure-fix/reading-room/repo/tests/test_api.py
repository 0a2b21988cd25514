import pytest

from readingroom import create_app


@pytest.fixture
def terminal(tmp_path):
    return create_app(tmp_path / "library.db").test_client()


def test_searches(terminal):
    assert [book["id"] for book in terminal.get("/books?q=eliot").json] == [1, 3]


def test_each_visit_has_its_list(terminal):
    terminal.put("/list/2")
    assert terminal.get("/list").json == [2]
    assert terminal.application.test_client().get("/list").json == []


def test_registers_and_signs_in_again(terminal):
    ana = {"handle": "ana", "password": "a long way round"}
    terminal.post("/readers", json=ana | {"email": "ana@example.org"})
    terminal.delete("/session")
    assert terminal.get("/me").status_code == 401
    terminal.put("/list/1")
    terminal.post("/session", json=ana)
    assert terminal.get("/me").json["email"] == "ana@example.org"
    assert terminal.get("/list").json == [1]
