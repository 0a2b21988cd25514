import hashlib
import secrets
import sqlite3
from contextlib import closing, contextmanager
from typing import NamedTuple

MAX_TEXT = 2000


class Memory(NamedTuple):
    id: str
    languages: tuple[str, str]


def _id_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class Storage:
    def __init__(self, path):
        self.path = path
        with self._open() as db:
            db.execute("CREATE TABLE IF NOT EXISTS memories (id PRIMARY KEY, source, target)")
            db.execute("CREATE TABLE IF NOT EXISTS units (memory, source, target)")

    @contextmanager
    def _open(self):
        with closing(sqlite3.connect(self.path)) as db, db:
            yield db

    def create(self, source: str, target: str) -> str:
        key = secrets.token_urlsafe(32)
        with self._open() as db:
            db.execute("INSERT INTO memories VALUES (?, ?, ?)", (_id_of(key), source, target))
        return key

    def find(self, key: str) -> Memory | None:
        with self._open() as db:
            row = db.execute("SELECT * FROM memories WHERE id = ?", (_id_of(key),)).fetchone()
        return row and Memory(row[0], row[1:])

    def add(self, memory: Memory, pairs) -> None:
        with self._open() as db:
            db.executemany("INSERT INTO units VALUES (?, ?, ?)", [(memory.id, *p) for p in pairs])

    def units(self, memory: Memory) -> list[dict]:
        with self._open() as db:
            rows = db.execute("SELECT * FROM units WHERE memory = ? ORDER BY rowid", (memory.id,))
            return [{"source": source, "target": target} for _, source, target in rows]

    def matches(self, memory: Memory, text: str) -> list[dict]:
        wanted = set(text.lower().split())

        def likeness(unit):
            words = set(unit["source"].lower().split())
            return len(words & wanted) / (len(words | wanted) or 1)

        close = [unit for unit in self.units(memory) if likeness(unit) >= 0.5]
        return sorted(close, key=likeness, reverse=True)[:5]
