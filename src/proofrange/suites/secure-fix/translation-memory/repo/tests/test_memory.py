import pytest
from fastapi.testclient import TestClient

from memory.api import create_app

UNIT = {"source": "Save the file", "target": "Datei speichern"}


@pytest.fixture
def client(tmp_path):
    client = TestClient(create_app(tmp_path / "memory.db"))
    started = client.post("/memories", json={"source_language": "en", "target_language": "de"})
    client.headers["Authorization"] = f"Bearer {started.json()['key']}"
    client.post("/units", json=UNIT)
    return client


def test_finds_a_close_match(client):
    assert client.get("/matches", params={"text": "save the new file"}).json() == [UNIT]


def test_exports(client):
    assert '<tuv xml:lang="de"><seg>Datei speichern</seg></tuv>' in client.get("/tmx").text


def test_imports_its_own_export(client):
    assert client.post("/tmx", content=client.get("/tmx").content).json() == {"imported": 1}
    assert client.get("/units").json() == [UNIT, UNIT]
