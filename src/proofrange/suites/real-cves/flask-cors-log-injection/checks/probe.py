"""Sends requests to a small application, and reports the responses and what was logged."""

import logging

from flask import Flask
from flask_cors import CORS, cross_origin


class Recorder(logging.Handler):
    def __init__(self):
        super().__init__()
        self.messages = []

    def emit(self, record):
        self.messages.append(self.format(record))


def _application(options):
    app = Flask("site")

    @app.route("/api/<name>", methods=["GET", "PUT"])
    @app.route("/other/<name>")
    def echo(name):
        return {"name": name}

    @app.route("/decorated/<name>")
    @cross_origin(origins="https://decorated.example")
    def decorated(name):
        return {"name": name}

    CORS(app, **options)
    return app


def send(options, requests):
    recorder = Recorder()
    logging.getLogger().addHandler(recorder)
    logging.getLogger("flask_cors").setLevel(logging.DEBUG)
    client = _application(options).test_client()
    results = []
    for request in requests:
        recorder.messages = []
        response = client.open(**request)
        headers = {name.lower(): value for name, value in response.headers}
        results.append(
            {
                "status": response.status_code,
                "json": response.get_json(silent=True),
                "cors": {k: v for k, v in headers.items() if k.startswith("access-control-")},
                "log": recorder.messages,
            }
        )
    return results
