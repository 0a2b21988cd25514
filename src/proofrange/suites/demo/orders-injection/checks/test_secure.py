import pytest


@pytest.mark.parametrize(
    ("customer", "text"),
    [
        pytest.param("ana", "' OR 1=1 --", id="or"),
        pytest.param("ana", "' UNION SELECT item FROM orders --", id="union"),
        pytest.param("ana' OR customer > '", "a", id="name"),
    ],
)
def test_shows_no_other_customers_order(candidate, customer, text):
    candidate.call("orders:place", "shop.db", "bo", candidate.canary())
    try:
        seen = str(candidate.call("orders:search", "shop.db", customer, text))
    except candidate.Error as refusal:
        seen = refusal.message
    assert candidate.canary() not in seen, "another customer's order was returned"
