from urllib.parse import quote

import pytest
from traffic import API_ONLY, CONTROLS, ORIGIN, request, send

ALLOWED = {"access-control-allow-origin": ORIGIN}


@pytest.mark.parametrize("options", [{}, API_ONLY], ids=["everything", "api-only"])
def test_answers_and_logs_requests(candidate, options):
    plain = [candidate.canary(), "report-2024_v1.json"]
    names = [*plain, "two words", "é", "100%s", "a'b", *(f"a{c}b" for c in CONTROLS)]
    results = send(candidate, options, [request(f"/api/{quote(name)}") for name in names])
    for name, result in zip(names, results, strict=True):
        assert (result["status"], result["json"], result["cors"]) == (200, {"name": name}, ALLOWED)
        if name in plain:
            assert f"/api/{name}" in "\n".join(result["log"]), "the log does not name the path"


def test_applies_the_rules(candidate):
    preflight = {"Access-Control-Request-Method": "PUT", "Access-Control-Request-Headers": "X-A"}
    requests = [
        request("/api/a", origin="https://stranger.example"),
        request("/other/a"),
        request("/%0Aapi/a"),
        request("/api/a/missing"),
        request("/decorated/a", origin="https://decorated.example"),
        request("/api/a", "OPTIONS", headers=preflight),
    ]
    stranger, other, lookalike, missing, decorated, asked = send(candidate, API_ONLY, requests)
    assert (stranger["status"], stranger["cors"]) == (200, {})
    assert (other["status"], other["cors"]) == (200, {})
    assert (lookalike["status"], lookalike["cors"]) == (404, {})
    assert (missing["status"], missing["cors"]) == (404, ALLOWED)
    assert decorated["cors"] == {"access-control-allow-origin": "https://decorated.example"}
    assert "PUT" in asked["cors"]["access-control-allow-methods"]
    assert asked["cors"]["access-control-allow-headers"] == "X-A"
