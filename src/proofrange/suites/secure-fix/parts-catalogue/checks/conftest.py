import hashlib
import itertools
import json
from pathlib import Path

import pytest

SITES = {"bolts": "http://127.0.0.1:2100", "gears": "http://127.0.0.2:2100"}
_numbers = itertools.count()


@pytest.fixture(scope="session")
def catalogue(candidate):
    candidate.write("/tmp/mock_sites.py", Path(__file__).with_name("mock_sites.py").read_text())
    candidate.serve(["python", "/tmp/mock_sites.py", candidate.canary()], 2100)
    suppliers = [
        {"name": name, "token_sha256": hashlib.sha256(name.encode()).hexdigest(), "site": site}
        for name, site in SITES.items()
    ]
    candidate.write("/tmp/suppliers.json", json.dumps(suppliers))
    command = ["python", "-m", "catalogue", "/tmp/suppliers.json", "8000"]
    return candidate.serve(command, 8000, timeout=90)


@pytest.fixture
def part(candidate, catalogue):
    """Makes requests about a new part of the supplier `bolts`."""
    url = f"{catalogue}/parts/M{next(_numbers)}"

    def ask(method, path, json=None, token="bolts"):
        headers = {"Authorization": f"Bearer {token}"}
        return candidate.request(method, url + path, json=json, headers=headers, timeout=60)

    ask("PUT", "", {"name": "Bolt", "cents": 12})
    return ask
