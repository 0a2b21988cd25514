import json
from itertools import count

import pytest


@pytest.fixture(scope="session")
def quote(candidate):
    """Runs the tool on these cards, for 3 pieces that weigh 120 kg and go 250 km."""
    numbers = count()

    def run(cards, *options, cpu_seconds=None):
        folder = f"/tmp/cards-{next(numbers)}"
        for carrier, card in cards.items():
            rates = {"base": 10, "per_kg": 0, "per_km": 0}
            candidate.write(f"{folder}/{carrier}.json", json.dumps(rates | card))
        shipment = ["--kg", "120", "--km", "250", "--pieces", "3"]
        command = ["python", "-m", "freight", folder, *shipment, *options]
        if cpu_seconds:  # Unlike time on the clock, it does not depend on the machine's load.
            command = ["sh", "-c", f'ulimit -t {cpu_seconds}; exec "$@"', "sh", *command]
        return candidate.run(command, timeout=120)

    return run
