import pytest

from expenses.app import create_app


@pytest.fixture
def client(tmp_path):
    client = create_app(tmp_path / "expenses.db").test_client()
    token = client.post("/users", json={"name": "ana"}).json["token"]
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    for title, cents in (("Taxi", 1800), ("Lunch", 950)):
        client.post("/expenses", json={"title": title, "category": "trip", "cents": cents})
    return client


def test_lists_oldest_first(client):
    assert [row["title"] for row in client.get("/expenses").json] == ["Taxi", "Lunch"]


def test_sorts(client):
    assert [row["cents"] for row in client.get("/expenses?sort=cents").json] == [950, 1800]
