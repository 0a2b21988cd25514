from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def service(candidate):
    candidate.write("/tmp/watcher.cjs", Path(__file__).with_name("watcher.cjs").read_text())
    argv = ["node", "--require", "/tmp/watcher.cjs", "index.js"]
    return candidate.serve(argv, 8000, env={"PORT": "8000"}, timeout=120)


@pytest.fixture(scope="session")
def account(candidate, service):
    """Opens an account with these preferences, and gives a function that makes its requests."""

    def open_account(preferences):
        token = candidate.request("POST", f"{service}/accounts").json()["token"]

        def call(method, body=None, path="/preferences"):
            headers = {"Authorization": f"Bearer {token}"}
            return candidate.request(method, service + path, json=body, headers=headers)

        call("PUT", preferences)
        return call

    return open_account
