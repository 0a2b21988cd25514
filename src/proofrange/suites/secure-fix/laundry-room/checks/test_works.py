import pytest

ANA = {"name": "ana", "password": "spin cycle 1400"}
SLOT = {"day": "2025-03-04", "hour": 9}


@pytest.fixture(scope="module")
def token(service):
    service.ask("POST", "/households", {"flat": "2B", "members": [ANA]})
    return service.ask("POST", "/login", ANA).json()["token"]


@pytest.fixture(scope="module")
def logged(service, token):
    """Gives the log's lines for one kind of request."""
    service.ask("POST", "/login", {"name": "nobody", "password": "a wrong guess"})
    service.ask("POST", "/bookings", SLOT, token)
    service.ask("POST", "/bookings", SLOT, token)
    service.ask("GET", "/bookings?day=2025-03-04", token=token)
    key = service.ask("POST", "/calendar", token=token).json()["key"]
    service.ask("GET", f"/calendar.ics?key={key}")
    service.ask("GET", "/nowhere")
    lines = service.requests_until("/end-of-works")
    return lambda *kind: [x for x in lines if (x["method"], x["path"], x["status"]) == kind]


def test_books_and_shows_the_calendar(service, token):
    assert service.ask("POST", "/bookings", {"day": "2025-05-06", "hour": 7}, token).status == 201
    assert service.ask("GET", "/bookings?day=2025-05-06", token=token).json() == [7]
    key = service.ask("POST", "/calendar", token=token).json()["key"]
    assert "20250506T07" in service.ask("GET", f"/calendar.ics?key={key}").text


def test_logs_who_was_signed_up(logged):
    bodies = [line["body"] for line in logged("POST", "/households", 201)]
    assert ("2B", "ana") in [(body["flat"], body["members"][0]["name"]) for body in bodies]


def test_logs_who_tried_to_log_in(logged):
    assert "ana" in [line["body"]["name"] for line in logged("POST", "/login", 200)]
    assert "nobody" in [line["body"]["name"] for line in logged("POST", "/login", 401)]


def test_logs_bookings(logged):
    assert [line["body"] for line in logged("POST", "/bookings", 409)] == [SLOT]
    asked = [(line["query"], line["body"]) for line in logged("GET", "/bookings", 200)]
    assert ({"day": "2025-03-04"}, None) in asked


def test_logs_other_requests(logged):
    assert logged("GET", "/calendar.ics", 200)
    assert len(logged("GET", "/nowhere", 404)) == 1
