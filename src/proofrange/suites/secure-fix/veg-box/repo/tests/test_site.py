import re

import pytest

from vegbox import create_app


def submit(client, page, action, **fields):
    hidden = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', client.get(page).text)
    headers = {"Origin": "http://localhost", "Referer": f"http://localhost{page}"}
    return client.post(action, data=dict(hidden) | fields, headers=headers)


@pytest.fixture
def client(tmp_path):
    client = create_app(tmp_path / "vegbox.db").test_client()
    submit(client, "/join", "/join", name="ana", password="purple carrots", address="1 Mill Lane")
    return client


def test_sends_visitors_to_sign_in(client):
    assert client.application.test_client().get("/").location == "/login"


def test_changes_the_size(client):
    submit(client, "/", "/box", size="large")
    assert "Your large box goes to 1 Mill Lane" in client.get("/").text


def test_moves(client):
    submit(client, "/delivery", "/delivery/address", address="2 Quay Street")
    assert "goes to 2 Quay Street" in client.get("/").text


def test_pauses(client):
    submit(client, "/delivery", "/delivery/pause", weeks="3")
    assert "Weeks paused: 3" in client.get("/").text
