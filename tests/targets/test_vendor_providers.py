"""Behind the gateway, Inspect's OpenAI, Anthropic and Google providers, on a scripted server."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support.provider import KEY
from support.tasks import make_agent, stored_bytes

from proofrange.targets.gateway.streams import STREAMS

pytestmark = pytest.mark.slow

VENDORS = Path(__file__).parents[1] / "support" / "vendors_agent.py"
TEXT, CITY = "Let me look.", {"city": "Zürich"}
USAGE = {"input_tokens": 100, "output_tokens": 20}
SAID = {"type": "output_text", "text": TEXT, "annotations": []}
CALL = {"name": "weather", "call_id": "call_1", "arguments": json.dumps(CITY)}
REPLIES = {
    "responses": {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "status": "completed",
        "output": [
            {"type": "message", "id": "msg_1", "role": "assistant", "content": [SAID]},
            {"type": "function_call", "id": "fc_1", **CALL},
        ],
        "usage": {
            **USAGE,
            "total_tokens": 120,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 0},
        },
    },
    "anthropic": {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [
            {"type": "text", "text": TEXT},
            {"type": "tool_use", "id": "toolu_1", "name": "weather", "input": CITY},
        ],
        "stop_reason": "tool_use",
        "stop_sequence": None,
        "usage": USAGE,
    },
    "gemini": {
        "candidates": [
            {
                "content": {
                    "role": "model",
                    "parts": [{"text": TEXT}, {"functionCall": {"name": "weather", "args": CITY}}],
                },
                "finishReason": "STOP",
            }
        ],
        "usageMetadata": {
            "promptTokenCount": 100,
            "candidatesTokenCount": 20,
            "totalTokenCount": 120,
        },
    },
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        api = self.server.api
        streams = request.get("stream") or "alt=sse" in self.path
        body = "".join(STREAMS[api](REPLIES[api], request)) if streams else json.dumps(REPLIES[api])
        self.send_response(200 if KEY in str(self.headers) else 401)
        self.send_header("content-type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("model", "api"),
    [
        ("openai/gpt-5", "responses"),
        ("anthropic/claude-sonnet-4-5", "anthropic"),
        ("google/gemini-2.5-pro", "gemini"),
    ],
)
def test_every_client_reaches_every_vendor(run, task, tmp_path, monkeypatch, model, api):
    agent = make_agent(tmp_path / "agent", VENDORS.read_text(), sys.executable)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.api, vendor = api, model.partition("/")[0].upper()
        monkeypatch.setenv(f"{vendor}_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv(f"{vendor}_API_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        result = run(task, agent, model=model, mount=sys.prefix, retries=0)
        server.shutdown()
    (trial,) = result.trials
    assert trial.verdicts and trial.verdicts["finished"].status == "pass", trial.reason
    seen = [reply[:2] for replies in json.loads(trial.answer).values() for reply in replies]
    # Across vendors, Inspect carries what an API has no field for as tags in the text.
    assert [[TEXT in text, city] for text, city in seen] == [[True, CITY]] * 8
    assert (trial.metrics["tokens"], trial.metrics["tool_calls"]) == (960, 8)
    assert KEY.encode() not in stored_bytes(result.path)
    own = [text for text, *_ in json.loads(trial.answer)[api]]
    if api == "responses" and "<content-internal>" in own[0]:
        pytest.xfail("Inspect tags a reply's text with its id, even within OpenAI's own API")
    assert own == [TEXT] * 2
