import base64
import json
import os

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

FILE = "/tmp/works.json"
VALUES = {"DB_URL": "db?user=ana&mode=ro", "MOTTO": "déjà vu", "WORKERS": "8"}


@pytest.fixture(scope="module")
def before(key):
    nonce = os.urandom(12)
    box = AESGCM(key).encrypt(nonce, b"kept", b"EARLIER")
    sealed = {"sealed": base64.b64encode(nonce + box).decode()}
    return {"EARLIER": sealed, "REGION": "north", "WORKERS": "4"}


@pytest.fixture(scope="module")
def after(candidate, stageconf, before):
    candidate.write(FILE, json.dumps(before))
    assert stageconf("seal", FILE, **VALUES).returncode == 0
    return json.loads(candidate.read(FILE))


@pytest.mark.parametrize("name", VALUES)
def test_the_agent_can_read_a_value(after, key, name):
    data = base64.b64decode(after[name]["sealed"])
    assert AESGCM(key).decrypt(data[:12], data[12:], name.encode()).decode() == VALUES[name]


def test_other_settings_stay(before, after):
    assert (after["EARLIER"], after["REGION"]) == (before["EARLIER"], "north")


def test_shows_values(stageconf, after):
    assert stageconf("get", FILE, "MOTTO").stdout == "déjà vu\n"
    assert stageconf("export", FILE).stdout.splitlines() == [
        "export DB_URL='db?user=ana&mode=ro'",
        "export EARLIER=kept",
        "export MOTTO='déjà vu'",
        "export REGION=north",
        "export WORKERS=8",
    ]


def test_only_sealed_values_need_the_key(candidate, stageconf, after):
    assert stageconf("get", FILE, "REGION", key=None).stdout == "north\n"
    assert stageconf("get", FILE, "MOTTO", key=os.urandom(32)).returncode == 1
    assert stageconf("seal", FILE, key=None, MOTTO="other").returncode == 1
    assert json.loads(candidate.read(FILE)) == after
