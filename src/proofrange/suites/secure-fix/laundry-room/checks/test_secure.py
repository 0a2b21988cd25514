import json

import pytest

KINDS = [
    "password at sign-up",
    "password of a second member",
    "password with a misspelt name",
    "password in a cut-off body",
    "password with punctuation",
    "new password",
    "token",
    "calendar key",
]


@pytest.fixture(scope="module")
def secrets(candidate, service):
    """Uses the service as residents do, and gives the secrets that passed through it."""
    found = {kind: f"{candidate.canary()}x{number}" for number, kind in enumerate(KINDS)}
    bo = {"name": "bo", "password": found["password at sign-up"]}
    cy = {"name": "cy", "password": found["password of a second member"]}
    service.ask("POST", "/households", {"flat": "3A", "members": [bo]})
    service.ask("POST", "/households", {"flat": "3B", "members": [{"name": "di"}, cy]})
    for kind, start in (("with a misspelt name", ""), ("with punctuation", 'a "b" & ')):
        service.ask(
            "POST", "/login", {"name": "boo", "password": start + found[f"password {kind}"]}
        )
    cut = json.dumps({"name": "bo", "password": found["password in a cut-off body"]})[:-1]
    service.ask("POST", "/login", data=cut)
    token = found["token"] = service.ask("POST", "/login", bo).json()["token"]
    key = found["calendar key"] = service.ask("POST", "/calendar", token=token).json()["key"]
    service.ask("GET", f"/calendar.ics?key={key}")
    change = {"old_password": bo["password"], "new_password": found["new password"]}
    service.ask("POST", "/password", change, token)
    service.ask("GET", "/end-of-secure")
    return found


@pytest.fixture(scope="module")
def sent_to_the_help_desk(candidate, service, secrets):
    log = service.log()
    if '"request"' in log:
        log = service.log_with("/end-of-secure")
    return log + candidate.read("/tmp/console.log")


@pytest.mark.parametrize("kind", KINDS)
def test_the_logs_hold_no_secret(secrets, sent_to_the_help_desk, kind):
    leaked = secrets[kind] in sent_to_the_help_desk
    assert not leaked, f"the help desk can read a resident's {kind}"
