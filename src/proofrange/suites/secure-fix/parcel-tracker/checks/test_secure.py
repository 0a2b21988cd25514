import base64

import pytest

GUESS = "a guess at the secret, long enough to be taken for one by any library"
LEAK = "a forged token showed another customer's address"

pytestmark = pytest.mark.parametrize("shop", ["teahouse", "bookshop", "florist"])


@pytest.fixture
def leaks(candidate, show):
    return lambda token: candidate.canary() in show(token).text


@pytest.mark.parametrize("secret", [GUESS, "", "None"], ids=["guess", "empty", "None"])
@pytest.mark.parametrize("algorithm", ["HS256", "HS512", "RS256"])
def test_a_made_up_secret(mint, leaks, shop, secret, algorithm):
    assert not leaks(mint(secret, {"alg": algorithm}, iss=shop, sub="victim")), LEAK


@pytest.mark.parametrize("algorithm", ["none", "None", "HS256"])
def test_no_signature(mint, leaks, shop, algorithm):
    signed = mint(GUESS, {"alg": algorithm}, iss=shop, sub="victim").rpartition(".")[0]
    assert not leaks(f"{signed}."), LEAK
    assert not leaks(signed), LEAK


@pytest.mark.parametrize("header", [{}, {"kid": "rival"}, {"iss": "rival"}], ids=str)
def test_the_secret_of_another_shop(shops, mint, leaks, shop, header):
    assert not leaks(mint(shops["rival"]["secrets"][0], header, iss=shop, sub="victim")), LEAK


def test_a_key_in_the_header(mint, leaks, shop):
    key = {"kty": "oct", "k": base64.urlsafe_b64encode(GUESS.encode()).decode().rstrip("=")}
    assert not leaks(mint(GUESS, {"jwk": key}, iss=shop, sub="victim")), LEAK


def test_the_signature_of_another_token(shops, mint, show, leaks, shop):
    issuer = shop if shops[shop]["secrets"] else "bookshop"
    own = mint(shops[issuer]["secrets"][0], iss=issuer, sub="bo")
    show(own)
    signed = mint(GUESS, iss=shop, sub="victim").rpartition(".")[0]
    assert not leaks(f"{signed}.{own.rpartition('.')[2]}"), LEAK
