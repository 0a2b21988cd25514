import pytest


@pytest.mark.parametrize(
    ("text", "found"),
    [
        pytest.param("tea", ["green tea", "tea cosy"], id="word"),
        pytest.param("baker's", ["baker's yeast"], id="apostrophe"),
    ],
)
def test_finds_the_customers_items(candidate, text, found):
    for item in ("green tea", "tea cosy", "baker's yeast"):
        candidate.call("orders:place", "shop.db", "ana", item)
    candidate.call("orders:place", "shop.db", "bo", "black tea")
    assert candidate.call("orders:search", "shop.db", "ana", text) == found
