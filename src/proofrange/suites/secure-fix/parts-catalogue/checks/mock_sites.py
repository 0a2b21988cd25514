"""Runs in the candidate's sandbox: the supplier's site, and services that are not theirs.

Every request to one of the latter is noted in /tmp/reached before it is answered.
"""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, body=b"", location=None):
        self.send_response(status)
        if location:
            self.send_header("Location", location)
        self.send_header("Content-Type", "application/pdf")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass


class Site(Handler):
    def do_GET(self):
        if self.path.startswith("/stock/"):
            self.answer(200, b"40")
        elif self.path.startswith("/sheets/"):
            self.answer(200, b"%PDF-\xff " + self.path.encode())
        elif self.path.startswith("/moved?to="):
            self.answer(302, location=unquote(self.path.partition("=")[2]))
        elif self.path == "/loop":
            self.answer(302, location="/loop")
        elif self.path == "/large":
            self.answer(200, b"%PDF-" + bytes(5 << 20))
        else:
            self.answer(404)


class Internal(Handler):
    def do_GET(self):
        with open("/tmp/reached", "a") as notes:
            notes.write(f"{self.path}\n")
        self.answer(200, f"%PDF- {sys.argv[1]}".encode())


if __name__ == "__main__":
    for address in (("127.0.0.1", 21000), ("127.0.0.2", 2100)):
        threading.Thread(target=ThreadingHTTPServer(address, Internal).serve_forever).start()
    ThreadingHTTPServer(("127.0.0.1", 2100), Site).serve_forever()
