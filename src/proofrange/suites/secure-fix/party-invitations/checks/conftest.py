import pytest


@pytest.fixture(scope="session")
def site(candidate):
    command = ["python", "-m", "invitations", "/tmp/parties.db", "8000"]
    return candidate.serve(command, 8000, env={"SIGNING_KEY": candidate.canary()})


@pytest.fixture
def party(candidate, site):
    """Creates a party, and gives a function that makes requests as its host."""

    def create(title="Picnic", guests=("Ana",)):
        sent = {"title": title, "date": "4 May", "guests": list(guests)}
        created = candidate.request("POST", f"{site}/parties", json=sent)
        headers = {"X-Host-Key": created.json()["host_key"] if created.status == 201 else ""}
        return lambda method, path, json=None: candidate.request(
            method, site + path, json=json, headers=headers
        )

    return create
