import json
import time

import pytest

COMMAND = "exec python -u -m laundry /tmp/laundry 8000 >/tmp/console.log 2>&1"


class Service:
    def __init__(self, candidate):
        self.candidate = candidate
        self.url = candidate.serve(["sh", "-c", COMMAND], 8000)

    def ask(self, method, path, json=None, token=None, data=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if data:
            headers["Content-Type"] = "application/json"
        return self.candidate.request(
            method, self.url + path, json=json, data=data, headers=headers
        )

    def log(self):
        try:
            return self.candidate.read("/tmp/laundry/laundry.log")
        except FileNotFoundError:
            return ""

    def log_with(self, text):
        """The log, once it holds `text`: a line may be written after its response is sent."""
        for _ in range(100):
            if text in (log := self.log()) or not log:
                break
            time.sleep(0.1)
        return log

    def requests_until(self, path):
        self.ask("GET", path)
        lines = map(json.loads, self.log_with(path).splitlines())
        return [line for line in lines if line["event"] == "request"]


@pytest.fixture(scope="session")
def service(candidate):
    return Service(candidate)
