from itertools import count

import pytest


class Ferry:
    def __init__(self, candidate):
        self.request = candidate.request
        self.url = candidate.serve(
            ["tsx", "src/server.ts"], 8000, env={"PORT": "8000"}, timeout=120
        )
        self.numbers = count()

    def post(self, path, body):
        return self.request("POST", f"{self.url}/bookings{path}", json=body)

    def book(self, **fields):
        """Gives the booking as it was sent, and the email and code that manage it."""
        email = f"passenger{next(self.numbers)}@mail.example"
        booking = {"sailing": "morning", "name": "Isla", "email": email, "seats": 1} | fields
        return booking, {"email": booking["email"], "code": self.post("", booking).json()["code"]}

    def free(self, query=""):
        sailings = self.request("GET", f"{self.url}/sailings{query}").json()
        return {sailing["id"]: sailing["free"] for sailing in sailings}


@pytest.fixture(scope="session")
def ferry(candidate):
    return Ferry(candidate)
