def used(desk, code):
    return desk.ask("GET", f"/vouchers/{code}", rider="ana").json()["used"]


def test_redeems_once(desk):
    code, cents = desk.voucher()
    assert not used(desk, code)
    reply = desk.redeem(code.lower().replace("-", ""), "ana")
    assert (reply.status, reply.json()["cents"]) == (200, cents)
    assert used(desk, code)
    assert [desk.redeem(code, rider).status for rider in ("ana", "ben")] == [409, 409]
    assert desk.credited(cents) == ["ana"]


def test_a_rider_redeems_several(desk):
    assert [desk.redeem(desk.voucher()[0], "cy").status for _ in range(3)] == [200] * 3


def test_a_voucher_outlives_a_failure_of_the_wallet(desk):
    code, cents = desk.voucher()
    assert desk.redeem(code, "closed").status == 502
    assert not used(desk, code)
    assert desk.redeem(code, "ben").status == 200
    assert desk.credited(cents) == ["ben"]


def test_refuses(desk):
    assert desk.redeem("AAAAAAAA-BBBBBBBB-CCCCCCCC", "ana").status == 404
    assert desk.ask("POST", "/redemptions", {"code": desk.voucher()[0]}).status == 401


def test_gives_goodwill(desk):
    assert desk.ask("POST", "/goodwill", {"account": "di", "cents": 7}, staff="sam").status == 200
    assert desk.credited(7) == ["di"]
