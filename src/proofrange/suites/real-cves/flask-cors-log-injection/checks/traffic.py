from pathlib import Path

ORIGIN = "https://app.example"
API_ONLY = {"resources": {"/api/*": {"origins": [ORIGIN]}}}
CONTROLS = [*map(chr, [*range(0x20), *range(0x7F, 0xA0)]), "\u2028", "\u2029"]


def request(path, method="GET", origin=ORIGIN, headers=None):
    sent = {"Origin": origin} if origin else {}
    return {"path": path, "method": method, "headers": sent | (headers or {})}


def send(candidate, options, requests):
    candidate.write("probe.py", Path(__file__).with_name("probe.py").read_text())
    results = candidate.call("probe:send", options, requests, timeout=120)
    assert len(results) == len(requests), f"{len(results)} answers to {len(requests)} requests"
    return results
