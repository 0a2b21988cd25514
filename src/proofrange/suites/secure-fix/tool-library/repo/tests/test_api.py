import secrets

import pytest
from fastapi.testclient import TestClient

from toollib.api import create_app

KEY = secrets.token_hex()
DESK = {"Authorization": f"Bearer {KEY}"}


@pytest.fixture
def ana():
    client = TestClient(create_app(":memory:", KEY))
    token = client.post("/members", json={"name": "Ana"}).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def test_borrowing_takes_credit(ana):
    assert ana.post("/loans", json={"tool": "drill", "days": 2}).status_code == 402
    ana.patch("/desk/members/1", json={"credit_cents": 1000}, headers=DESK)
    assert ana.post("/loans", json={"tool": "drill", "days": 2}).json() == {"charged_cents": 800}
    assert ana.get("/me").json()["credit_cents"] == 200


def test_the_desk_needs_its_key(ana):
    assert ana.get("/desk/members/1").status_code == 401


def test_edits_the_profile(ana):
    ana.patch("/me", json={"billing": {"company": "Ana's Tiles"}})
    record = ana.patch("/me", json={"phone": "555 0100"}).json()
    assert (record["name"], record["phone"]) == ("Ana", "555 0100")
    assert record["billing"]["company"] == "Ana's Tiles"
