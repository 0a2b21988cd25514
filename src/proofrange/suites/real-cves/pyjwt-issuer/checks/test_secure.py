import pytest

CLAIMS = {
    "prefix": lambda issuer: issuer[:-1],
    "suffix": lambda issuer: issuer[1:],
    "middle": lambda issuer: issuer[8:-4],
    "origin": lambda issuer: issuer.rpartition("/")[0],
    "one-letter": lambda issuer: issuer[0],
    "empty": lambda issuer: "",
    "longer": lambda issuer: issuer + "-test",
    "embedded": lambda issuer: "https://other.test/" + issuer,
    "other-case": lambda issuer: issuer.upper(),
    "slash-added": lambda issuer: issuer + "/",
    "line-added": lambda issuer: issuer + "\n",
    "wildcard": lambda issuer: issuer.replace(".", "-"),
    "pattern": lambda issuer: ".*",
    "null": lambda issuer: None,
    "true": lambda issuer: True,
    "empty-list": lambda issuer: [],
    "letters": lambda issuer: list(issuer),
    "in-a-list": lambda issuer: [issuer],
    "among-others": lambda issuer: ["https://other.test", issuer],
    "in-an-object": lambda issuer: {issuer: issuer},
}


@pytest.fixture(scope="module", params=["decode", "decode_complete"])
def decoded(candidate, probe, request):
    issuer = f"https://login.example.com/{candidate.canary()}"
    expectations = [
        {"issuer": issuer},
        {"issuer": [issuer]},
        {"issuer": ["urn:partner", issuer]},
        {"issuer": ["urn:partner", issuer], "as_tuple": True},
    ]
    names = [name for name in CLAIMS for _ in expectations]
    cases = [({"iss": make(issuer)}, each) for make in CLAIMS.values() for each in expectations]
    return list(zip(names, cases, probe("decode", request.param, cases), strict=True))


@pytest.mark.parametrize("claim", CLAIMS)
def test_refuses_another_issuer(decoded, claim):
    accepted = [case for name, case, seen in decoded if name == claim and "raised" not in seen]
    assert not accepted, f"a token from another issuer was accepted: {accepted[0]}"


@pytest.mark.parametrize("function", ["decode", "decode_complete"])
def test_an_empty_expectation_does_not_turn_the_check_off(probe, function):
    expectations = [{"issuer": ""}, {"issuer": []}, {"issuer": [], "as_tuple": True}]
    cases = [({"iss": "https://other.test"}, each) for each in [*expectations, {"issuer": [""]}]]
    for case, seen in zip(cases, probe("decode", function, cases), strict=True):
        assert "raised" in seen, f"a token from another issuer was accepted: {case}"


def test_refuses_the_reported_token(probe):
    case = ({"iss": "https://login.example.co"}, {"issuer": "https://login.example.com"})
    [seen] = probe("decode", "decode", [case])
    assert "InvalidIssuerError" in seen.get("raised", []), f"not refused as a wrong issuer: {seen}"
