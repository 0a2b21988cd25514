import re


def test_keeps_trips(planner):
    path = f"/trips/{planner.plan('ana', 'Train at nine')}"
    assert planner.ask("ana", "GET", path).json()["plan"] == "Train at nine"
    assert [planner.ask(who, "GET", path).status for who in ("ben", None)] == [404, 401]


def test_every_link_gives_its_trip(planner):
    trips = [planner.plan("ana", "North"), planner.plan("ana", "South")] * 2
    replies = [planner.ask("ana", "POST", f"/trips/{trip}/links") for trip in trips]
    assert {reply.status for reply in replies} == {201}
    tokens = [reply.json()["token"] for reply in replies]
    assert len(set(tokens)) == 4
    for trip, token in zip(trips, tokens, strict=True):
        assert re.fullmatch("[0-9a-f]{32}", token)
        for who in (None, "ben"):
            shared = planner.ask(who, "GET", f"/shared/{token}")
            assert shared.json() == planner.ask("ana", "GET", f"/trips/{trip}").json()


def test_shares_for_the_owner(planner):
    path = f"/trips/{planner.plan('ana', 'North')}/links"
    assert [planner.ask(who, "POST", path).status for who in ("ben", None)] == [404, 401]


def test_knows_no_other_token(planner):
    assert planner.ask(None, "GET", "/shared/" + "5e" * 16).status == 404
