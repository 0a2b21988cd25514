import pytest


def test_gives_prices(player):
    assert player.ask("GET", "/prices", ticket="").json() == player.prices


def test_sells(player):
    reply = player.order(("arrow", 20), ("bow", 1), ("arrow", 5))
    assert reply.status == 200
    assert reply.json() == {"gold": player.start - 200, "items": {"arrow": 25, "bow": 1}}
    player.order(("bow", 2))
    assert player.purse() == {"gold": player.start - 500, "items": {"arrow": 25, "bow": 3}}


def test_sells_for_the_last_coin(player):
    assert player.order(("arrow", player.start // 2)).status == 200
    assert player.purse() == {"gold": 0, "items": {"arrow": player.start // 2}}


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ([], 400),
        ([("arrow", 1), ("axe", 1)], 400),
        ([("arrow", 0)], 400),
        ([("bow", 1), ("arrow", -1)], 400),
        ([("arrow", 1), ("castle", 1)], 402),
        ([("bow", 20_000), ("potion", 120_000)], 402),
    ],
)
def test_refuses_the_whole_order(player, lines, status):
    assert player.order(*lines).status == status
    assert player.purse() == {"gold": player.start, "items": {}}


def test_needs_a_ticket(player):
    assert player.order(("arrow", 1), ticket="wrong").status == 401
