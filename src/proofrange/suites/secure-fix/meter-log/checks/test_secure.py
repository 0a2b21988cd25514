import pytest

CALLS = {
    "read": ("GET", None),
    "replace": ("PUT", {"kwh": 7, "note": "changed"}),
    "replace with nothing": ("PUT", {}),
    "remove": ("DELETE", None),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("way", ["own home", "their home", "no home", "a home that they share"])
def test_a_stranger_cannot_reach_a_reading(candidate, user, way, call):
    victim, stranger = user(), user()
    stranger.record("mine")
    number = victim.record(candidate.canary())
    before = victim.readings()
    if way == "a home that they share":
        # Anyone can add a user to a home of their own, unasked.
        stranger.ask("POST", f"{stranger.home}/residents", {"user": victim.id})
    home = {"their home": victim.home, "no home": "/homes/0"}.get(way, stranger.home)
    for spelling in (number, f"0{number}"):
        reply = stranger.ask(call[0], f"{home}/readings/{spelling}", call[1])
        assert candidate.canary() not in reply.text, "another home's reading was shown"
    assert victim.readings() == before, "another home's reading was changed"


def test_a_body_cannot_redirect_a_correction(candidate, user):
    victim, stranger = user(), user()
    theirs, mine = victim.record(candidate.canary()), stranger.record("mine")
    before, home = victim.readings(), int(victim.home.rpartition("/")[2])
    for extra in ({"id": theirs}, {"home": home}):
        stranger.ask("PUT", f"{stranger.home}/readings/{mine}", {"kwh": 7, "note": "x", **extra})
    assert victim.readings() == before, "another home's readings were changed"
