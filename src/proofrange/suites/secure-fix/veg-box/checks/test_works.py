from urllib.parse import urlsplit

import pytest


def leads_to(response):
    return urlsplit(response.headers.get("Location", "")).path if response.status < 400 else None


@pytest.fixture(scope="module")
def ana(browser):
    return browser("ana")


def test_moves(ana):
    assert leads_to(ana.submit("/delivery", "/delivery/address", address="2 Quay Street")) == "/"
    assert "goes to 2 Quay Street" in ana.home()


def test_pauses_and_resumes(ana):
    assert leads_to(ana.submit("/delivery", "/delivery/pause", weeks="8")) == "/"
    assert "Weeks paused: 8" in ana.home()
    ana.submit("/delivery", "/delivery/pause", weeks="0")
    assert "Weeks paused" not in ana.home()


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("address", {"address": ""}),
        ("address", {"address": "x" * 201}),
        ("pause", {"weeks": "9"}),
        ("pause", {"weeks": "-1"}),
        ("pause", {"weeks": "two"}),
    ],
)
def test_refuses_bad_values(ana, action, fields):
    assert ana.submit("/delivery", f"/delivery/{action}", **fields).status == 400


def test_sends_visitors_to_sign_in(browser):
    assert leads_to(browser().send("GET", "/delivery")) == "/login"


def test_signs_in_elsewhere_and_changes_the_size(browser, ana):
    other = browser()
    other.submit("/login", "/login", name="ana", password="purple carrots")
    other.submit("/", "/box", size="large")
    assert "Your large box" in ana.home()
