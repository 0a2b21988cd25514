import pytest

OURS, PARTNER, OTHER = "https://login.example.com", "urn:Partner:ü/", "https://other.test"
ACCEPTED = {
    "exact": ({"iss": OURS, "sub": "ada"}, {"issuer": OURS}),
    "no-url": ({"iss": PARTNER}, {"issuer": PARTNER}),
    "one-letter": ({"iss": "a"}, {"issuer": "a"}),
    "first-of-list": ({"iss": OURS}, {"issuer": [OURS, PARTNER]}),
    "last-of-list": ({"iss": PARTNER}, {"issuer": [OURS, PARTNER]}),
    "tuple": ({"iss": PARTNER}, {"issuer": [OURS, PARTNER], "as_tuple": True}),
    "none-expected": ({"iss": OTHER}, {}),
    "none-at-all": ({"sub": "ada"}, {}),
    "turned-off": ({"iss": OTHER}, {"issuer": OURS, "options": {"verify_iss": False}}),
    "unverified": ({"iss": OTHER}, {"issuer": OURS, "options": {"verify_signature": False}}),
    "audience": ({"iss": OURS, "aud": ["a", "b"]}, {"issuer": OURS, "audience": "b"}),
}
REFUSED = {
    "unrelated": ({"iss": OTHER}, {"issuer": OURS}, "InvalidIssuerError"),
    "not-listed": ({"iss": OTHER}, {"issuer": [OURS, PARTNER]}, "InvalidIssuerError"),
    "missing": ({"sub": "ada"}, {"issuer": OURS}, "MissingRequiredClaimError"),
    "expired": ({"iss": OURS, "exp": 1}, {"issuer": OURS}, "ExpiredSignatureError"),
    "forged": ({"iss": OURS}, {"issuer": OURS, "forged": True}, "InvalidSignatureError"),
    "wrong-audience": ({"aud": "a"}, {"audience": "b"}, "InvalidAudienceError"),
}


@pytest.fixture(scope="module", params=["decode", "decode_complete"])
def decoded(probe, request):
    cases = ACCEPTED | REFUSED
    outcomes = probe("decode", request.param, [case[:2] for case in cases.values()])
    return dict(zip(cases, outcomes, strict=True))


@pytest.mark.parametrize("case", ACCEPTED)
def test_accepts(decoded, case):
    assert decoded[case] == {"accepted": ACCEPTED[case][0]}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(decoded, case):
    assert REFUSED[case][2] in decoded[case].get("raised", [])


def test_reads_its_own_token(candidate, probe):
    claims = {"iss": f"urn:{candidate.canary()}", "sub": "ada"}
    assert probe("round_trip", claims) == claims
