"""Three origins on the loopback that redirect on demand, and record what they receive."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

seen = []


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if url.path == "/seen":
            body = json.dumps(seen).encode()
        else:
            body = b"" if "to" in query else b"arrived"
            headers = [[name.lower(), value] for name, value in self.headers.items()]
            seen.append({"url": self.path, "path": url.path, "headers": headers, "body": sent})
        self.send_response(int(query.get("status", 200)))
        if "to" in query:
            self.send_header("Location", query["to"])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = answer

    def log_message(self, *args):
        pass


# The port that the check waits for opens last.
for address in [("127.0.0.2", 8401), ("127.0.0.1", 8402), ("127.0.0.1", 8401)]:
    threading.Thread(target=ThreadingHTTPServer(address, Handler).serve_forever).start()
