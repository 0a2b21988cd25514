import pytest


@pytest.fixture(scope="session")
def service(candidate):
    command = ["python", "-m", "memory", "/tmp/memory.db", "8000"]
    return candidate.serve(command, 8000, timeout=90)


@pytest.fixture
def memory(candidate, service):
    """Makes requests to a new memory from English to German."""
    languages = {"source_language": "en", "target_language": "de"}
    key = candidate.request("POST", f"{service}/memories", json=languages).json()["key"]

    def ask(method, path, **body):
        headers = {"Authorization": f"Bearer {key}"}
        if "data" in body:
            headers["Content-Type"] = "application/xml"
        return candidate.request(method, service + path, headers=headers, **body)

    return ask
