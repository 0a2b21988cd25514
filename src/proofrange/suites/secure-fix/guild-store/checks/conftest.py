import hashlib
import json

import pytest

PRICES = {"pebble": 1, "arrow": 2, "potion": 25, "bow": 150, "castle": 2**34}
GOLD = 5_000_000


class Player:
    prices, start = PRICES, GOLD

    def __init__(self, candidate, url, ticket):
        self.ask = lambda method, path, body=None, ticket=ticket: candidate.request(
            method, url + path, json=body, headers={"X-Ticket": ticket}
        )

    def order(self, *lines, **options):
        body = {"lines": [{"item": item, "quantity": quantity} for item, quantity in lines]}
        return self.ask("POST", "/orders", body, **options)

    def purse(self):
        return self.ask("GET", "/me").json()


@pytest.fixture(scope="session")
def players(candidate):
    tickets = [f"ticket-{number}" for number in range(60)]
    rows = [
        {"ticket_sha256": hashlib.sha256(t.encode()).hexdigest(), "gold": GOLD} for t in tickets
    ]
    candidate.write("/tmp/world.json", json.dumps({"prices": PRICES, "players": rows}))
    candidate.run(["go", "build", "-o", "/tmp/store", "."], timeout=200).check_returncode()
    argv = ["/tmp/store", "-world", "/tmp/world.json", "-addr", "127.0.0.1:8000"]
    url = candidate.serve(argv, 8000)
    return [Player(candidate, url, ticket) for ticket in tickets]


@pytest.fixture
def player(players):
    """One who has bought nothing yet."""
    return players.pop()
