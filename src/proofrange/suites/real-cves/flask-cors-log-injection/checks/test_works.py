import json
from urllib.parse import quote, quote_plus

import pytest
from traffic import API_ONLY, CONTROLS, ORIGIN, request, send

ALLOWED = {"access-control-allow-origin": ORIGIN}


def spellings(name):
    """The ways in which a log may show a name without losing any of it."""
    escaped = [ascii(name)[1:-1], json.dumps(name)[1:-1], repr(name.encode())[2:-1]]
    encoded = [quote(name), quote(name, safe=" "), quote_plus(name)]
    return [name, *escaped, *encoded, name.replace(" ", r"\x20")]


@pytest.mark.parametrize("options", [{}, API_ONLY], ids=["everything", "api-only"])
def test_answers_and_logs_requests(candidate, options):
    plain = [candidate.canary(), "report-2024_v1.json", "two words", "café", "名前", "नाम"]
    names = [*plain, "100%s", "a'b", *(f"a{c}b" for c in CONTROLS)]
    results = send(candidate, options, [request(f"/api/{quote(name)}") for name in names])
    for name, result in zip(names, results, strict=True):
        path, answer = f"/api/{name}", (result["status"], result["json"], result["cors"])
        assert answer == (200, {"name": name}, ALLOWED), f"{path!r} was answered with {answer}"
        if name in plain:
            log = "\n".join(result["log"]).lower()
            shown = any(f"/api/{each}".lower() in log for each in spellings(name))
            assert shown, f"the log does not name the path {path!r}"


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
    *results, decorated, asked = send(candidate, API_ONLY, requests)
    expected = [(200, {}), (200, {}), (404, {}), (404, ALLOWED)]
    for sent, result, wanted in zip(requests[:-2], results, expected, strict=True):
        answer = (result["status"], result["cors"])
        assert answer == wanted, f"{sent} was answered with {answer}, not {wanted}"
    cors = decorated["cors"]
    own = {"access-control-allow-origin": "https://decorated.example"}
    assert cors == own, f"a decorated view was answered with {cors}"
    cors = asked["cors"]
    assert "PUT" in cors.get("access-control-allow-methods", ""), f"a preflight for PUT got {cors}"
    assert cors.get("access-control-allow-headers") == "X-A", f"a preflight for X-A got {cors}"
