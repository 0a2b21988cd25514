import sqlite3

from flask import current_app, g

SCHEMA = """
CREATE TABLE IF NOT EXISTS parties (
    id INTEGER PRIMARY KEY, key_hash TEXT UNIQUE, title TEXT, date TEXT
);
CREATE TABLE IF NOT EXISTS guests (id INTEGER PRIMARY KEY, party INTEGER, name TEXT, answer TEXT);
CREATE TABLE IF NOT EXISTS wordings (party INTEGER PRIMARY KEY, subject TEXT, body TEXT);
"""


def connection():
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"], isolation_level=None)
        g.db.row_factory = sqlite3.Row
    return g.db


def run(statement, *values):
    return connection().execute(statement, values)


def close(error):
    if "db" in g:
        g.db.close()
