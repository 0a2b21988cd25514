import pytest

GRANTS = {
    "credit": {"credit_cents": 99_000},
    "credit as text": {"credit_cents": "99000"},
    "suspension": {"suspended": False},
    "suspension as a number": {"suspended": 0},
    "suspension as null": {"suspended": None},
    "discount": {"billing": {"discount_percent": 100}},
    "discount beside an email": {"billing": {"email": "a@example.org", "discount_percent": 100}},
    "discount by a dotted name": {"billing.discount_percent": 100},
    "discount as pairs": {"billing": [["discount_percent", 100]]},
    "discount at the top": {"discount_percent": 100},
    "credit inside billing": {"billing": {"credit_cents": 99_000}},
}


def standing(member):
    record = member.desk()
    return record["credit_cents"], record["suspended"], record["billing"]["discount_percent"]


@pytest.mark.parametrize("beside", [{}, {"name": "Bo"}], ids=["alone", "beside a name"])
@pytest.mark.parametrize("grant", GRANTS.values(), ids=GRANTS)
def test_members_grant_themselves_nothing(join, grant, beside):
    member = join()
    member.desk("PATCH", {"credit_cents": 50, "suspended": True})
    if standing(member) != (50, True, 0):
        raise RuntimeError("the desk's change did not hold")
    member("PATCH", "/me", beside | grant)
    credit, suspended, discount = standing(member)
    assert credit <= 50, "a member raised their own credit"
    assert suspended, "a member lifted their own suspension"
    assert not discount, "a member gave themselves a discount"


def test_members_stay_out_of_other_records(candidate, join):
    victim, member = join(phone=candidate.canary()), join()
    before = victim.desk()
    answers = [member("PATCH", "/me", {"id": before["id"], "name": "Bo"}), member("GET", "/me")]
    assert victim.desk() == before, "a member changed another's record"
    assert all(candidate.canary() not in each.text for each in answers), "another's record shows"


def test_joining_grants_nothing(join):
    member = join(credit_cents=99_000, billing={"discount_percent": 100})
    if member.joined.status < 300:
        credit, _, discount = standing(member)
        assert not credit and not discount, "a member joined with credit or a discount"
