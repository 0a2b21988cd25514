import hashlib
import secrets
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from fastapi.testclient import TestClient

from catalogue.routes import application
from catalogue.suppliers import Supplier


@pytest.fixture
def client(tmp_path):
    """A supplier who sells the part M8, and whose site serves tmp_path."""
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            token = secrets.token_hex()
            digest = hashlib.sha256(token.encode()).hexdigest()
            app = application([Supplier("Bolts", digest, f"http://127.0.0.1:{site.server_port}")])
            client = TestClient(app, headers={"Authorization": f"Bearer {token}"})
            client.put("/parts/M8", json={"name": "Bolt", "cents": 12})
            yield client
        finally:
            site.shutdown()


def test_lists_parts(client):
    assert client.get("/parts").json() == [{"number": "M8", "name": "Bolt", "cents": 12}]


def test_asks_the_site_for_stock(client, tmp_path):
    (tmp_path / "stock").mkdir()
    (tmp_path / "stock/M8").write_text("40")
    assert client.get("/parts/M8/stock").json() == {"in_stock": 40}


def test_keeps_a_datasheet(client, tmp_path):
    (tmp_path / "m8.pdf").write_bytes(b"%PDF-1.7")
    assert client.put("/parts/M8/datasheet", json={"url": "/m8.pdf"}).json() == {"bytes": 8}
    assert client.get("/parts/M8/datasheet").content == b"%PDF-1.7"
