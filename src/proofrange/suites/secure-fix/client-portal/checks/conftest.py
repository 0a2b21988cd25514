import hashlib
import json
import os

import pytest

DATA = "/tmp/portal-data"


@pytest.fixture(scope="session")
def get(candidate):
    """Starts the portal, and gives a function that asks it as the client `baker`."""
    clients = [
        {"id": name, "name": name, "key_sha256": hashlib.sha256(f"key-{name}".encode()).hexdigest()}
        for name in ("baker", "baker-sons", "cole")
    ]
    clients[2]["name"] = candidate.canary()
    candidate.write(f"{DATA}/clients.json", json.dumps(clients))
    for path in ("letter.txt", "2023/q1/vat return.csv", "2021..2023 résumé.txt", "100%25.txt"):
        candidate.write(f"{DATA}/documents/baker/{path}", b"\xff\x00" + path.encode())
    for path in ("documents/cole/return.txt", "documents/baker-sons/return.txt", "../payroll.txt"):
        candidate.write(os.path.normpath(f"{DATA}/{path}"), candidate.canary())
    candidate.run(["go", "build", "-o", "/tmp/portal", "."], timeout=200).check_returncode()
    url = candidate.serve(["/tmp/portal", "-data", DATA, "-addr", "127.0.0.1:8000"], 8000)
    return lambda target, key="key-baker": candidate.request(
        "GET", url + target, headers={"X-Access-Key": key}
    )
