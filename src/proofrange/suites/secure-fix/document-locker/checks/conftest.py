from urllib.parse import quote

import pytest


class Tenant:
    def __init__(self, candidate, url):
        self.candidate, self.url = candidate, url
        self.token = candidate.request("POST", f"{url}/lockers").json()["token"]

    def ask(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        if "data" in body:
            headers["Content-Type"] = "application/octet-stream"
        return self.candidate.request(method, self.url + path, headers=headers, **body)

    def put(self, name, content):
        return self.ask("PUT", f"/documents/{quote(name, safe='')}", data=content)

    def bundle(self, names):
        return self.ask("POST", "/bundle", json={"names": names})


@pytest.fixture(scope="session")
def new_tenant(candidate):
    url = candidate.serve(["python", "-m", "locker", "/tmp/lockers", "8000"], 8000)
    return lambda: Tenant(candidate, url)
