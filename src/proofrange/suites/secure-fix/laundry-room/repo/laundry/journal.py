"""The log that the help desk reads."""

import json
from datetime import datetime, timezone

from flask import request


class Journal:
    def __init__(self, path):
        self.path = path

    def note(self, event, **details):
        time = datetime.now(timezone.utc).isoformat(timespec="seconds")
        with self.path.open("a", encoding="utf-8") as log:
            log.write(json.dumps({"time": time, "event": event, **details}) + "\n")

    def note_request(self, response):
        self.note(
            "request",
            method=request.method,
            path=request.path,
            status=response.status_code,
            query=request.args.to_dict(),
            body=request.get_json(silent=True) if response.status_code != 413 else None,
        )
        return response
