import secrets

import pytest

from invitations import create_app


@pytest.fixture
def host(tmp_path):
    client = create_app(tmp_path / "parties.db", secrets.token_hex()).test_client()
    party = {"title": "Picnic", "date": "4 May", "guests": ["Ana", "Bo"]}
    client.environ_base["HTTP_X_HOST_KEY"] = client.post("/parties", json=party).json["host_key"]
    return client


def test_a_guest_replies(host):
    link = host.get("/party/invitations").json[1]["body"].split()[-1]
    host.post(link, data={"answer": "yes"})
    assert [guest["answer"] for guest in host.get("/party").json["guests"]] == [None, "yes"]


def test_uses_the_hosts_wording(host):
    host.put("/party/wording", json={"subject": "{{ title }}!", "body": "Hi {{ guest }}"})
    first = host.get("/party/invitations").json[0]
    assert first == {"guest": "Ana", "subject": "Picnic!", "body": "Hi Ana"}
