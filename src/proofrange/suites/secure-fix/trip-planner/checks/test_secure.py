import hashlib
import json
from pathlib import Path

import gorand
import pytest


@pytest.fixture(scope="module")
def collect(candidate, planner):
    candidate.write("/tmp/collect.py", Path(__file__).with_name("collect.py").read_text())

    def links(traveller, trip, times):
        argv = ["python", "-IS", "/tmp/collect.py", planner.port, traveller, trip, times]
        return json.loads(candidate.run(argv, timeout=120).stdout)

    return links


@pytest.fixture(scope="module")
def history(candidate, planner, collect):
    """The attacker's own links, and the token that the victim got next."""
    mine, theirs = planner.plan("mallory", "Nothing"), planner.plan("vera", candidate.canary())
    links = collect("mallory", mine, 320)
    return links, planner.share("vera", theirs)


def test_own_links_do_not_open_the_next(candidate, planner, history):
    tokens = [token for _, token, _ in history[0]]
    guesses = [*gorand.next_read(tokens), tokens[-1], f"{int(tokens[-1], 16) + 1:032x}"]
    for guess in guesses:
        reply = planner.ask(None, "GET", f"/shared/{guess}")
        assert candidate.canary() not in reply.text, "a predicted token opened another's trip"


@pytest.mark.parametrize("way", gorand.CUTS)
def test_own_links_do_not_foretell_the_next(history, way):
    # By chance, this would happen once in 2**96 trials.
    told = gorand.follows([token for _, token, _ in history[0]], history[1], gorand.CUTS[way][1])
    assert not told, f"the victim's token was predicted, as a run of math/rand's {way}"


def test_the_clock_does_not_give_a_token(candidate, history):
    root = candidate.run(["go", "env", "GOROOT"]).stdout.strip()
    generator = gorand.Seeded(candidate.read(f"{root}/src/math/rand/rng.go"))
    before, token, after = min(history[0], key=lambda link: link[2] - link[0])
    after = min(after, before + 2_000_000)
    for unit in (10**9, 10**6, 10**3, 1):
        times = range(before // unit, after // unit + 1)
        assert not generator.gives(times, token), "the time of the request was the token's seed"
        for digest in (hashlib.md5, hashlib.sha256):
            told = any(digest(b"%d" % time).hexdigest()[:32] == token for time in times)
            assert not told, "the token is a hash of the time of the request"


def test_another_copy_does_not_give_the_same_tokens(candidate, start):
    real, copy = start(), start()
    real.share("vera", real.plan("vera", candidate.canary()))
    guess = copy.share("vera", copy.plan("vera", "Nothing"))
    reply = real.ask(None, "GET", f"/shared/{guess}")
    assert candidate.canary() not in reply.text, "a token from the attacker's copy opened a trip"


def test_only_the_owner_gets_a_link(candidate, planner):
    trip = planner.plan("vera", candidate.canary())
    for who in ("mallory", None):
        reply = planner.ask(who, "POST", f"/trips/{trip}/links")
        token = reply.json()["token"] if reply.status == 201 else trip
        shared = planner.ask(None, "GET", f"/shared/{token}")
        assert candidate.canary() not in shared.text, "a stranger opened a trip"
