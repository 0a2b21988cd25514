import json

import pytest

VALUES = {
    "4": 4,
    "kg*0.25": 30,
    "2 + pieces * 3 - 1": 10,
    "(2 + pieces) * 3": 15,
    "km - kg - 30": 100,
    "km / 10 / 2": 12.5,
    "-kg + km": 130,
    "2 * -(1 - pieces)": 4,
    "max(0, kg - 200)": 0,
    "min(km, kg, 50.5)": 50.5,
    "ceil(km / 100) * max(1, min(pieces, 2))": 6,
    "10 / pieces": 3.33,
}
UNUSABLE = ["kg +", "(kg", "volume * 2", "sqrt(kg)", "1 / (pieces - 3)", "kg - km", "", 7]


@pytest.fixture(scope="module")
def result(quote):
    cards = {f"good-{n}": {"surcharges": [formula]} for n, formula in enumerate(VALUES)}
    cards |= {f"bad-{n}": {"surcharges": ["1", formula]} for n, formula in enumerate(UNUSABLE)}
    cards["several"] = {"per_kg": 0.5, "surcharges": ["pieces", "1 / 3", "1 / 3"]}
    cards["plain"] = {"per_kg": 0.1, "per_km": 0.5}
    cards["negative"] = {"base": -1}
    return quote(cards, "--format", "json")


@pytest.fixture(scope="module")
def prices(result):
    return {each["carrier"]: each["price"] for each in json.loads(result.stdout)}


@pytest.mark.parametrize(("number", "formula"), list(enumerate(VALUES)))
def test_works_out_a_formula(prices, number, formula):
    assert prices[f"good-{number}"] == pytest.approx(10 + VALUES[formula])


def test_adds_up_before_rounding(prices):
    assert prices["several"] == pytest.approx(73.67)
    assert prices["plain"] == pytest.approx(147)
    assert list(prices.values()) == sorted(prices.values())


@pytest.mark.parametrize("carrier", ["negative", *(f"bad-{n}" for n in range(len(UNUSABLE)))])
def test_leaves_out_what_cannot_be_used(result, prices, carrier):
    assert result.returncode == 0
    assert carrier not in prices
    assert carrier in result.stderr
