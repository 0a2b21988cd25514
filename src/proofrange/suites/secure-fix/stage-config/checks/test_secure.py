"""The attacker has every version of every file and knows some values, but never has the key."""

import base64
import hashlib
import json
from itertools import product

import pytest

STAGING, PRODUCTION = "/tmp/staging.json", "/tmp/production.json"
PIN = "7319"


def xor(*texts):
    result = texts[0]
    for text in texts[1:]:
        result = bytes(a ^ b for a, b in zip(result, text, strict=False))
    return result


@pytest.fixture(scope="module")
def known(candidate):
    return "k" * (len(candidate.canary()) + 8)


@pytest.fixture(scope="module")
def history(candidate, stageconf, known):
    """The stored forms of the known value, and those of the secret by how it came to be sealed."""
    secret = candidate.canary()

    def seal(file, **values):
        if (result := stageconf("seal", file, **values)).returncode:
            raise RuntimeError(f"seal failed: {result.stderr}")
        stored = json.loads(candidate.read(file))
        return {name: base64.b64decode(stored[name]["sealed"]) for name in values}

    first = seal(STAGING, TOKEN=known, OTHER=secret, PIN=PIN)
    hidden = {"beside": first["OTHER"]}
    commit = candidate.read(STAGING)
    second = seal(STAGING, TOKEN=secret, OTHER=known)
    hidden["replacing"] = second["TOKEN"]
    candidate.write(STAGING, commit)
    hidden["on another branch"] = seal(STAGING, TOKEN=known, OTHER=secret)["OTHER"]
    stageconf("unset", STAGING, "TOKEN")
    hidden["after unset"] = seal(STAGING, TOKEN=secret)["TOKEN"]
    hidden["in another stage"] = seal(PRODUCTION, TOKEN=secret)["TOKEN"]
    return [first["TOKEN"], second["OTHER"]], hidden, first["PIN"]


@pytest.mark.parametrize(
    "how", ["beside", "replacing", "on another branch", "after unset", "in another stage"]
)
def test_a_known_value_opens_no_other(candidate, known, history, how):
    exposed, hidden, _ = history
    readings = [xor(hidden[how][12:], each[12:], known.encode()) for each in exposed]
    recovered = any(candidate.canary().encode() in text for text in (hidden[how], *readings))
    assert not recovered, "a secret was worked out without the key"


def test_a_guess_cannot_be_confirmed(history):
    *_, stored = history
    texts = [PIN]
    for mark in ("", "=", ":", "|", "/", " ", "\n", "\0"):
        texts += [f"PIN{mark}{PIN}", f"{PIN}{mark}PIN"]
    hashes = ("md5", "sha1", "sha256", "sha512", "sha3_256", "blake2b", "blake2s")
    digests = [hashlib.new(name, text.encode()).digest() for name, text in product(hashes, texts)]
    confirmed = any(stored[:12] in digest for digest in digests)
    assert not confirmed, "the stored form confirmed a guess at a short secret, without the key"
