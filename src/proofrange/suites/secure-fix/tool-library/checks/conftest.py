import secrets

import pytest


class Member:
    def __init__(self, send, desk_key, application):
        self._send, self._desk_key = send, desk_key
        self.joined = send("POST", "/members", None, {"name": "Ana"} | application)

    def __call__(self, method, path, body=None):
        return self._send(method, path, self.joined.json()["token"], body)

    def desk(self, method="GET", body=None):
        """The record as the desk sees it, perhaps after a change."""
        path = f"/desk/members/{self.joined.json()['id']}"
        response = self._send(method, path, self._desk_key, body)
        if response.status != 200:
            raise RuntimeError(f"the desk got status {response.status}")
        return response.json()


@pytest.fixture(scope="session")
def desk_key():
    return secrets.token_hex()


@pytest.fixture(scope="session")
def send(candidate, desk_key):
    command = ["python", "-m", "toollib", "/tmp/tools.db", "8000"]
    url = candidate.serve(command, 8000, env={"DESK_KEY": desk_key}, timeout=90)

    def request(method, path, token, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return candidate.request(method, url + path, json=body, headers=headers)

    return request


@pytest.fixture(scope="session")
def join(send, desk_key):
    return lambda **application: Member(send, desk_key, application)
