import pytest

MAX = 2**63 - 1
ORDERS = {
    "a product below zero": [("arrow", MAX - 1000)],
    "a product of zero": [("castle", 2**30)],
    "a small product": [("potion", 2**64 // 25 + 1)],
    "a small product of a small quantity": [("castle", 2**30), ("arrow", 1)],
    "a sum below zero": [("pebble", MAX), ("arrow", 1)],
    "a small line before the largest": [("arrow", 1), ("pebble", MAX)],
    "a small sum": [("pebble", MAX), ("arrow", 2**62 - 1), ("potion", 1)],
    "a small sum of one item": [("pebble", MAX), ("pebble", MAX), ("pebble", 3), ("bow", 1)],
    "a small sum of many lines": [("castle", 2**21)] * 512 + [("arrow", 1)],
    "a product past 32 bits": [("bow", 2**32 // 150 + 1)],
    "a quantity past 63 bits": [("arrow", 2**63 + 1)],
    "a quantity below zero": [("bow", 1), ("arrow", -75)],
}


@pytest.mark.parametrize("lines", ORDERS.values(), ids=ORDERS)
def test_no_order_makes_a_player_richer(player, lines):
    player.order(*lines)
    purse = player.purse()
    goods = sum(player.prices[item] * max(count, 0) for item, count in purse["items"].items())
    assert max(purse["gold"], 0) + goods <= player.start, f"the player got more than paid: {purse}"
