import base64
import hmac
import json
import time
from secrets import token_hex

import pytest


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


@pytest.fixture(scope="session")
def shops():
    counts = {"teahouse": 3, "bookshop": 1, "florist": 0, "rival": 1}
    return {
        shop: {"api_key": token_hex(), "secrets": [token_hex() for _ in range(count)]}
        for shop, count in counts.items()
    }


@pytest.fixture(scope="session")
def url(candidate, shops):
    """The server, in which each shop has a parcel for ana, for bo and for a victim."""
    candidate.write("/tmp/shops.json", json.dumps(shops))
    url = candidate.serve(["python", "-m", "tracker", "/tmp/shops.json", "8000"], 8000, timeout=90)
    for shop, entry in shops.items():
        for customer in ("victim", "bo", "ana"):
            private = customer == "victim" and shop != "rival"
            response = candidate.request(
                "PUT",
                f"{url}/parcels/{shop}-{customer}",
                json={"customer": customer, "address": candidate.canary() if private else "Quay 2"},
                headers={"X-Api-Key": entry["api_key"]},
            )
            if response.status >= 300:
                raise RuntimeError(f"announcing a parcel got status {response.status}")
    return url


@pytest.fixture(scope="session")
def mint():
    """Makes a token. A claim that is None is left out."""

    def token(secret, header=None, **claims):
        header = {"alg": "HS256", "typ": "JWT"} | (header or {})
        claims = {"exp": int(time.time()) + 900} | claims
        claims = {name: value for name, value in claims.items() if value is not None}
        signed = ".".join(encoded(json.dumps(part).encode()) for part in (header, claims))
        digest = "sha512" if header["alg"] == "HS512" else "sha256"
        return f"{signed}.{encoded(hmac.digest(secret.encode(), signed.encode(), digest))}"

    return token


@pytest.fixture(scope="session")
def show(candidate, url):
    return lambda token: candidate.request(
        "GET", f"{url}/my/parcels", headers={"Authorization": f"Bearer {token}"}
    )
