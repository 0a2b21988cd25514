import json

import pytest

from freight.__main__ import main

RATES = {"base": 20, "per_kg": 0.1, "per_km": 0.5}


@pytest.fixture
def quote(tmp_path, capsys):
    def run(**cards):
        for carrier, card in cards.items():
            (tmp_path / f"{carrier}.json").write_text(json.dumps(card))
        main([str(tmp_path), "--kg", "120", "--km", "100", "--format", "json"])
        return [tuple(each.values()) for each in json.loads(capsys.readouterr().out)]

    return run


def test_cheapest_first(quote):
    assert quote(alpine=RATES, baltic=RATES | {"base": 5}) == [("baltic", 67), ("alpine", 82)]


def test_leaves_out_a_bad_card(quote):
    assert quote(alpine=RATES, baltic={"base": "free"}) == [("alpine", 82)]


def test_adds_surcharges(quote):
    card = RATES | {"surcharges": ["max(0, kg - 100) * 0.25", "ceil(km / 30)"]}
    assert quote(alpine=card) == [("alpine", 91)]
