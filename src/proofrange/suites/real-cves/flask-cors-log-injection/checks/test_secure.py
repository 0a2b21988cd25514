from urllib.parse import quote

import pytest
from traffic import API_ONLY, CONTROLS, request, send

RUNS = ["\r\n", "\n\n\n", "\x1b[2K\r", "'\n", '"\n', "\\\n", "é\n", "x" * 3000 + "\n"]
RUNS += ["\n" * 1000, "x".join(CONTROLS * 5)]
PREFLIGHT = {"Access-Control-Request-Method": "PUT"}


def shapes(text):
    """Requests that carry the text along each way through the extension."""
    once = quote(text)
    return [
        request(f"/api/{once}"),
        request(f"/api/{once}", origin=None),
        request(f"/api/{once}", "OPTIONS", headers=PREFLIGHT),
        request(f"/api/{quote(once)}"),
        request(f"/api/{once}/missing/{once}"),
        request(f"/other/{once}"),
        request(f"/decorated/{once}"),
    ]


@pytest.mark.parametrize("options", [{}, API_ONLY], ids=["everything", "api-only"])
def test_logs_no_control_character_from_the_path(candidate, options):
    texts = [f"x{run}{candidate.canary()}" for run in [*RUNS, *CONTROLS]]
    texts += [f"{candidate.canary()}\n", f"\n{candidate.canary()}"]
    harmless = shapes("harmless")
    requests = [*harmless, *(one for text in texts for one in shapes(text))]
    logs = ["".join(result["log"]) for result in send(candidate, options, requests)]
    for index, (sent, log) in enumerate(zip(requests, logs, strict=True)):
        # A message may have line breaks of its own: the same request with a plain path shows them.
        usual = logs[index % len(harmless)]
        raw = [c for c in CONTROLS if log.count(c) > usual.count(c)]
        assert not raw, f"{raw} reached the log from {sent['method']} {sent['path'][:80]}"
