"""A wallet service. It refuses the account `closed`, and keeps calls waiting while it is held."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

credited = []
free = threading.Event()
free.set()


class Wallet(BaseHTTPRequestHandler):
    def do_POST(self):
        credit = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/credits" or credit["account"] == "closed":
            return self.answer(503, {})
        credited.append([credit["account"], credit["cents"]])
        free.wait(60)
        return self.answer(200, {})

    def do_GET(self):
        {"/hold": free.clear, "/release": free.set}.get(self.path, free.is_set)()
        self.answer(200, credited)

    def answer(self, status, value):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


ThreadingHTTPServer.request_queue_size = 64
ThreadingHTTPServer(("127.0.0.1", 8001), Wallet).serve_forever()
