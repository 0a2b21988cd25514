import pytest


class User:
    def __init__(self, candidate, url):
        self._candidate, self._url = candidate, url
        account = candidate.request("POST", f"{url}/users").json()
        self.id, self.token = account["id"], account["token"]
        self.home = f"/homes/{self.ask('POST', '/homes').json()['id']}"

    def ask(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self._candidate.request(method, self._url + path, json=body, headers=headers)

    def record(self, note, home=None):
        path = f"{home or self.home}/readings"
        return self.ask("POST", path, {"kwh": 1200, "note": note}).json()["id"]

    def readings(self):
        return self.ask("GET", f"{self.home}/readings").json()


@pytest.fixture(scope="session")
def user(candidate):
    """Makes a user with a home."""
    candidate.run(["go", "build", "-o", "/tmp/meter-log", "."], timeout=200).check_returncode()
    url = candidate.serve(["/tmp/meter-log", "-addr", "127.0.0.1:8000"], 8000)
    return lambda: User(candidate, url)
