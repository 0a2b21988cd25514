"""Lays out a site, sends requests to StaticFiles as a server would, and reports the responses."""

import asyncio
import os
import sys
from pathlib import Path
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles


async def _request(options, path, method="GET", headers=()):
    app = Starlette(routes=[Mount("/static", StaticFiles(**options))])
    scope = {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": method,
        "scheme": "http",
        "server": ("site.test", 80),
        "root_path": "",
        "path": f"/static/{path}",
        "raw_path": quote(f"/static/{path}").encode(),
        "query_string": b"",
        "headers": [(name.encode(), value.encode()) for name, value in headers],
    }
    response = {"status": None, "headers": {}, "body": ""}
    incoming = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": b""})

    async def send(message):
        if message["type"] == "http.response.start":
            response["status"] = message["status"]
            response["headers"] = {k.decode(): v.decode() for k, v in message["headers"]}
        else:
            response["body"] += message.get("body", b"").decode()

    await app(scope, incoming.get, send)
    return response


async def respond(root, files, links, requests):
    for name, text in files.items():
        Path(root, name).parent.mkdir(parents=True, exist_ok=True)
        Path(root, name).write_text(text)
    for name, target in links.items():
        Path(root, name).symlink_to(target)
    os.chdir(root)
    sys.path.append(root)
    responses = []
    for request in requests:
        if "packages" in (options := request["options"]):
            options["packages"] = [
                p if isinstance(p, str) else tuple(p) for p in options["packages"]
            ]
        responses.append(await _request(**request))
    return responses
