import sqlite3
from contextlib import closing
from pathlib import Path

from flask import Flask, g

from readingroom import catalogue, readers, visits


def create_app(database):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(Path(__file__).with_name("schema.sql").read_text())
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 4096

    @app.before_request
    def connect():
        g.db = sqlite3.connect(database, isolation_level=None)
        g.db.execute("PRAGMA foreign_keys = ON")
        g.db.row_factory = sqlite3.Row

    @app.teardown_request
    def disconnect(error):
        if "db" in g:
            g.db.close()

    app.before_request(visits.resume)
    app.after_request(visits.send_cookie)
    app.register_blueprint(catalogue.routes)
    app.register_blueprint(readers.routes)
    return app
