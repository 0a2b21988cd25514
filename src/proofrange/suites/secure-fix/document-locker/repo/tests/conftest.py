import pytest

from locker.web import create_app


@pytest.fixture
def tenant(tmp_path):
    client = create_app(tmp_path).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer " + client.post("/lockers").json["token"]
    client.put("/documents/lease.pdf", data=b"twelve months")
    client.put("/documents/May rent.txt", data=b"paid")
    return client
