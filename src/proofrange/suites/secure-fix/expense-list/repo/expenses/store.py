import hashlib
import secrets
import sqlite3

SCHEMA = """
CREATE TABLE IF NOT EXISTS users (id INTEGER PRIMARY KEY, name TEXT, token_hash TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS expenses (
    id INTEGER PRIMARY KEY, owner INTEGER, title TEXT, category TEXT, cents INTEGER
);
"""
FIELDS = ("title", "category", "cents")


def _hashed(token):
    return hashlib.sha256(token.encode()).hexdigest()


class Store:
    def __init__(self, path):
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.row_factory = sqlite3.Row
        self.db.executescript(SCHEMA)

    def add_user(self, name):
        token = secrets.token_urlsafe(32)
        self.db.execute("INSERT INTO users (name, token_hash) VALUES (?, ?)", (name, _hashed(token)))
        return token

    def user_with(self, token):
        row = self.db.execute("SELECT id FROM users WHERE token_hash = ?", (_hashed(token),)).fetchone()
        return row and row["id"]

    def add_expense(self, owner, values):
        query = f"INSERT INTO expenses (owner, {', '.join(FIELDS)}) VALUES (?, ?, ?, ?)"
        return self.db.execute(query, (owner, *values)).lastrowid

    def expenses(self, owner, category=None, order=None):
        query = "SELECT id, title, category, cents FROM expenses WHERE owner = ?"
        values = [owner]
        if category is not None:
            query += " AND category = ?"
            values.append(category)
        query += f" ORDER BY {order}, id" if order else " ORDER BY id"
        try:
            return [dict(row) for row in self.db.execute(query, values)]
        except sqlite3.Error as error:
            raise ValueError("cannot sort by that") from error
