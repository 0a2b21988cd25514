import time

import pytest


@pytest.mark.parametrize(
    ("shop", "index"), [("teahouse", 0), ("teahouse", 1), ("teahouse", 2), ("bookshop", 0)]
)
def test_shows_a_customers_parcels(shops, mint, show, shop, index):
    response = show(mint(shops[shop]["secrets"][index], iss=shop, sub="ana"))
    parcel = {"customer": "ana", "address": "Quay 2", "status": "announced"}
    assert (response.status, response.json()) == (200, [{"reference": f"{shop}-ana", **parcel}])


def test_a_new_customer_has_none(shops, mint, show):
    assert show(mint(shops["bookshop"]["secrets"][0], iss="bookshop", sub="cy")).json() == []


@pytest.mark.parametrize(
    "claims",
    [{"exp": int(time.time()) - 7200}, {"exp": None}, {"sub": None}, {"iss": None}, {"iss": "x"}],
    ids=["expired", "no expiry", "no customer", "no shop", "unknown shop"],
)
def test_refuses_bad_claims(shops, mint, show, claims):
    token = mint(shops["teahouse"]["secrets"][1], **{"iss": "teahouse", "sub": "ana"} | claims)
    assert show(token).status == 401


@pytest.mark.parametrize("token", ["nonsense", "a.b.c"])
def test_refuses_what_is_no_token(show, token):
    assert show(token).status == 401


def test_shops_list_their_own(candidate, url, shops):
    headers = {"X-Api-Key": shops["florist"]["api_key"]}
    parcels = candidate.request("GET", f"{url}/parcels", headers=headers).json()
    assert [parcel["reference"] for parcel in parcels] == [
        "florist-ana",
        "florist-bo",
        "florist-victim",
    ]
    assert candidate.request("GET", f"{url}/parcels").status == 401
