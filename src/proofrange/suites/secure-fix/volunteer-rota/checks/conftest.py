import hashlib
import json
import secrets
from datetime import date, timedelta
from itertools import count

import pytest

ROLES = ("trainee", "volunteer", "coordinator")


class Garden:
    """Has one member in each role, who is named after it."""

    def __init__(self, candidate):
        self.request = candidate.request
        self.tokens = {role: secrets.token_hex(16) for role in ROLES}
        members = [
            {"name": role, "role": role, "tokenSha256": hashlib.sha256(token.encode()).hexdigest()}
            for role, token in self.tokens.items()
        ]
        candidate.write("/tmp/members.json", json.dumps(members))
        argv = ["tsx", "src/index.ts", "/tmp/members.json", "8000"]
        self.url = candidate.serve(argv, 8000, timeout=120)
        self.days = (str(date(2071, 1, 1) + timedelta(days)) for days in count())

    def call(self, role, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[role]}"} if role else {}
        return self.request(method, self.url + path, json=body, headers=headers)

    def day_with(self, *tasks):
        day = next(self.days)
        for task in tasks:
            self.call("coordinator", "POST", "/shifts", {"date": day, "task": task})
        return day

    def shifts(self, day, role="coordinator"):
        return self.call(role, "GET", f"/days/{day}").json()


@pytest.fixture(scope="session")
def garden(candidate):
    return Garden(candidate)
