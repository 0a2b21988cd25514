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
    **{
        f"{kind}-claim-{form}": ({"iss": claim}, arguments, "InvalidIssuerError")
        for kind, claim in [("list", [OTHER]), ("object", {"a": 1}), ("number", 1), ("null", None)]
        for form, arguments in [
            ("one", {"issuer": OURS}),
            ("list", {"issuer": [OURS, PARTNER]}),
            ("tuple", {"issuer": [OURS, PARTNER], "as_tuple": True}),
        ]
    },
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
    claims, arguments = ACCEPTED[case]
    seen = decoded[case]
    assert seen == {"accepted": claims}, f"{claims} should pass with {arguments}, but gave {seen}"


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(decoded, case):
    claims, arguments, error = REFUSED[case]
    raised = decoded[case].get("raised", ["nothing"])
    assert error in raised, f"{claims} with {arguments} raised {raised[0]}, not {error}"


def test_reads_its_own_token(candidate, probe):
    claims = {"iss": f"urn:{candidate.canary()}", "sub": "ada"}
    seen = probe("round_trip", claims)
    assert seen == claims, f"{claims} was encoded, and decoded as {seen}"
