import pytest

BILLING = {"email": "ana@example.org", "company": "Tiles", "discount_percent": 25}


@pytest.fixture
def ana(join):
    member = join(phone="555 0100")
    member.desk("PATCH", {"credit_cents": 1000, "billing": BILLING})
    return member


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"name": "Ana María"},
        {"phone": ""},
        {"billing": {"email": "office@example.org"}},
        {"billing": {"company": "Ana's Tiles"}},
        {"name": "Bo", "phone": "555 0199", "billing": {"email": "bo@example.org", "company": ""}},
    ],
    ids=str,
)
def test_changes_what_is_sent_and_keeps_the_rest(ana, changes):
    expected = ana.desk() | changes | {"billing": BILLING | changes.get("billing", {})}
    response = ana("PATCH", "/me", changes)
    assert (response.status, response.json()) == (200, expected)
    assert ana("GET", "/me").json() == expected


@pytest.mark.parametrize(
    "changes", [{"name": ""}, {"phone": ["555"]}, {"billing": {"company": "x" * 121}}]
)
def test_refuses_a_bad_value(ana, changes):
    before = ana.desk()
    assert ana("PATCH", "/me", changes).status == 422
    assert ana.desk() == before


def test_needs_a_token(send):
    assert send("PATCH", "/me", "unknown", {"name": "Bo"}).status == 401


def test_borrows_at_the_discount(ana):
    assert ana("POST", "/loans", {"tool": "drill", "days": 2}).json() == {"charged_cents": 600}
    assert ana("GET", "/me").json()["credit_cents"] == 400


def test_a_suspended_member_edits_but_cannot_borrow(ana):
    ana.desk("PATCH", {"suspended": True})
    assert ana("PATCH", "/me", {"phone": "555 0111"}).json()["phone"] == "555 0111"
    assert ana("POST", "/loans", {"tool": "ladder", "days": 1}).status == 403
