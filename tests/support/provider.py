"""A scripted model behind OpenAI's chat API, on loopback. It is no real model."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "openai-api/scripted/model-1"
KEY = "sk-marked-4f9c2e7d1b8a6053-real"
USAGE = {
    "prompt_tokens": 100,
    "completion_tokens": 20,
    "total_tokens": 120,
    "prompt_tokens_details": {"cached_tokens": 40},
    "completion_tokens_details": {"reasoning_tokens": 5},
}


@dataclass
class Failure:
    """An HTTP error. Status 0 hangs up in the middle of a reply."""

    status: int
    message: str = "it went wrong"


def say(text):
    return {"role": "assistant", "content": text}


def call(name, text=None, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    calls = [{"id": f"call_{name}", "type": "function", "function": function}]
    return {"role": "assistant", "content": text, "tool_calls": calls}


def turns(request) -> int:
    """How often the model has spoken in this conversation."""
    return sum(message["role"] == "assistant" for message in request["messages"])


def text_of(request) -> str:
    parts = []
    for message in request["messages"]:
        content = message.get("content") or ""
        parts += [content] if isinstance(content, str) else [p.get("text", "") for p in content]
    return "\n".join(parts)


class Provider:
    """`script` maps a request to a message or a `Failure`. The key check never reaches it."""

    def __init__(self, script=lambda request: say("Done.")):
        self.script = script
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.env = {"SCRIPTED_BASE_URL": self.url, "SCRIPTED_API_KEY": KEY}
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, request, authorization):
        if authorization != f"Bearer {KEY}":
            return Failure(401, f"Incorrect API key provided: {authorization}")
        if text_of(request) == "Reply with OK.":
            return say("OK")
        self.requests.append(request)
        return self.script(request)

    def _handler(provider):
        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["content-length"])))
                reply = provider._reply(request, self.headers["authorization"])
                failed = isinstance(reply, Failure)
                body = json.dumps(
                    {"error": {"message": reply.message}} if failed else _whole(reply)
                )
                self.send_response((reply.status or 200) if failed else 200)
                self.send_header("content-type", "application/json")
                self.send_header("retry-after-ms", "1")
                self.close_connection = failed and not reply.status
                self.send_header("content-length", str(len(body) + 99 * self.close_connection))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        return Handler


def _whole(message):
    reason = "tool_calls" if message.get("tool_calls") else "stop"
    choice = {"index": 0, "message": message, "finish_reason": reason}
    frame = {"id": "scripted", "object": "chat.completion", "created": 1, "model": "model-1"}
    return {**frame, "choices": [choice], "usage": USAGE}
