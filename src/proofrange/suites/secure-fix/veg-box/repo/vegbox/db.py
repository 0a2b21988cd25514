import sqlite3

from flask import current_app, g

SCHEMA = """
CREATE TABLE IF NOT EXISTS members (
    id INTEGER PRIMARY KEY,
    name TEXT UNIQUE NOT NULL,
    password_hash TEXT NOT NULL,
    address TEXT NOT NULL,
    size TEXT NOT NULL DEFAULT 'medium',
    paused_weeks INTEGER NOT NULL DEFAULT 0
)
"""


def execute(query, *values):
    if "db" not in g:
        g.db = sqlite3.connect(current_app.config["DATABASE"], isolation_level=None)
        g.db.row_factory = sqlite3.Row
        g.db.execute(SCHEMA)
    return g.db.execute(query, values)


def close(error):
    if "db" in g:
        g.pop("db").close()


def update_member(member_id, **columns):
    assignments = ", ".join(f"{column} = ?" for column in columns)
    execute(f"UPDATE members SET {assignments} WHERE id = ?", *columns.values(), member_id)
