import hashlib
import json
import re
import secrets

import pytest

FOLDER = "/tmp/cabinet"


class Cabinet:
    def __init__(self, candidate):
        self.candidate = candidate
        self.tokens = {login: secrets.token_hex(16) for login in ("priya", "eve")}
        staff = {
            name: hashlib.sha256(token.encode()).hexdigest() for name, token in self.tokens.items()
        }
        keys = [f"van-{number}" for number in range(200)]
        self.unused = iter(keys)
        candidate.write(f"{FOLDER}/site.json", json.dumps({"keys": keys, "staff": staff}))
        self.url = candidate.serve(["node", "cabinet/main.js", FOLDER, "8000"], 8000, timeout=120)

    def call(self, login, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[login]}"}
        return self.candidate.request(method, self.url + path, json=body, headers=headers)

    def post(self, login, action, key, body=None):
        return self.call(login, "POST", f"/keys/{key}/{action}", body).status

    def lines(self):
        """The log, as the README says that the collector reads it."""
        return re.split(r"\r\n|\r|\n", self.candidate.read(f"{FOLDER}/audit.log"))


@pytest.fixture(scope="session")
def cabinet(candidate):
    return Cabinet(candidate)
