from secrets import token_hex

import pytest
from fastapi.testclient import TestClient

from tracker.shops import Shops
from tracker.web import build


@pytest.fixture
def teahouse():
    return {"api_key": token_hex(), "secrets": [token_hex(), token_hex()]}


@pytest.fixture
def client(teahouse):
    client = TestClient(build(Shops({"teahouse": teahouse})))
    for reference, customer in (("T-2", "bo"), ("T-1", "ana")):
        parcel = {"customer": customer, "address": "1 Mill Lane"}
        client.put(f"/parcels/{reference}", json=parcel, headers={"X-Api-Key": teahouse["api_key"]})
    return client
