import pytest


@pytest.mark.parametrize("email", ["isla@mail.example", "Sean.O'Neill+ferry@my-isle.example"])
def test_finds_each_booking_of_a_passenger(ferry, email):
    for booking, keys in [ferry.book(email=email, seats=seats) for seats in (1, 2)]:
        found = ferry.post("/lookup", keys).json()
        assert {name: found[name] for name in booking} == booking


def test_cancels_one_booking_once(ferry):
    _, kept = ferry.book(sailing="noon", email="two@mail.example")
    before = ferry.free()
    _, keys = ferry.book(sailing="noon", email="two@mail.example", seats=3)
    assert [ferry.post("/cancel", keys).status for _ in range(2)] == [204, 404]
    assert ferry.free() == before
    assert ferry.post("/lookup", keys).status == 404
    assert ferry.post("/lookup", kept).status == 200


@pytest.mark.parametrize("route", ["/lookup", "/cancel"])
def test_needs_both_of_one_booking(ferry, route):
    (_, one), (_, other) = ferry.book(), ferry.book()
    assert ferry.post(route, {"email": one["email"], "code": other["code"]}).status == 404


def test_a_sailing_fills_up(ferry):
    booking, _ = ferry.book(sailing="late", seats=4)
    assert ferry.post("", booking).status == 409
    assert set(ferry.free("?seats=3")) == {"morning", "noon"}
