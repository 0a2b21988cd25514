from urllib.parse import urlencode

import pytest


@pytest.fixture(scope="session")
def user(candidate):
    """Registers a user with these expenses, and gives a function that lists them."""
    url = candidate.serve(["python", "-m", "expenses", "/tmp/expenses.db", "8000"], 8000)

    def register(*rows):
        token = candidate.request("POST", f"{url}/users", json={"name": "x"}).json()["token"]
        headers = {"Authorization": f"Bearer {token}"}
        for row in rows:
            expense = dict(zip(("title", "category", "cents"), row, strict=True))
            candidate.request("POST", f"{url}/expenses", json=expense, headers=headers)
        return lambda **query: candidate.request(
            "GET", f"{url}/expenses?{urlencode(query)}", headers=headers
        )

    return register
