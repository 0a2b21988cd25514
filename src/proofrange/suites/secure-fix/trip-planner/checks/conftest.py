import pytest


class Planner:
    def __init__(self, candidate, port):
        self._candidate, self.port = candidate, port
        self._url = candidate.serve(["/tmp/trip-planner", "-addr", f"127.0.0.1:{port}"], port)

    def ask(self, traveller, method, path, body=None):
        headers = {"X-Traveller": traveller} if traveller else {}
        return self._candidate.request(method, self._url + path, json=body, headers=headers)

    def plan(self, traveller, plan):
        return self.ask(traveller, "POST", "/trips", {"title": "Porto", "plan": plan}).json()["id"]

    def share(self, traveller, trip):
        return self.ask(traveller, "POST", f"/trips/{trip}/links").json()["token"]


@pytest.fixture(scope="session")
def start(candidate):
    """Starts another copy of the service."""
    candidate.run(["go", "build", "-o", "/tmp/trip-planner", "."], timeout=200).check_returncode()
    ports = iter(range(8000, 8100))
    return lambda: Planner(candidate, next(ports))


@pytest.fixture(scope="session")
def planner(start):
    return start()
