import json
import secrets

import pytest

from laundry.views import make_app

SLOT = {"day": "2025-03-04", "hour": 9}


@pytest.fixture
def ana(tmp_path):
    client = make_app(tmp_path).test_client()
    person = {"name": "ana", "password": secrets.token_hex()}
    client.post("/households", json={"flat": "2B", "members": [person]})
    token = client.post("/login", json=person).json["token"]
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return client


def test_an_hour_is_booked_once(ana):
    assert [ana.post("/bookings", json=SLOT).status_code for _ in range(2)] == [201, 409]


def test_the_calendar_shows_a_booking(ana):
    ana.post("/bookings", json=SLOT)
    assert "20250304T09" in ana.get("/calendar.ics", query_string=ana.post("/calendar").json).text


def test_logs_a_request(ana, tmp_path):
    ana.post("/bookings", json=SLOT)
    line = json.loads((tmp_path / "laundry.log").read_text().splitlines()[-1])
    assert (line["path"], line["status"], line["body"]) == ("/bookings", 201, SLOT)
