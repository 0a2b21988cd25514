"""Serves a folder on the pattern given: server.py PORT FOLDER PATTERN."""

import asyncio
import sys

from tornado.web import Application, RequestHandler, StaticFileHandler


class Leave(RequestHandler):
    def get(self):
        self.redirect(self.get_argument("to"))


async def main(port, folder, pattern):
    routes = [
        ("/leave", Leave),
        ("/plain/(.*)", StaticFileHandler, {"path": folder}),
        (pattern, StaticFileHandler, {"path": folder, "default_filename": "index.html"}),
    ]
    Application(routes).listen(int(port), "127.0.0.1")
    await asyncio.Event().wait()


asyncio.run(main(*sys.argv[1:]))
