import hashlib
import json
import secrets
import sqlite3

from toollib.models import Applicant, Member


def _merged(current: dict, changes: dict) -> dict:
    result = dict(current)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(current.get(key), dict)
        result[key] = _merged(current[key], value) if nested else value
    return result


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Register:
    """The members' records. Only the event loop calls it, so that calls never overlap."""

    def __init__(self, path):
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.execute(
            "CREATE TABLE IF NOT EXISTS members (id INTEGER PRIMARY KEY, token UNIQUE, record)"
        )

    def enrol(self, applicant: Applicant) -> tuple[int, str]:
        token = secrets.token_urlsafe(32)
        row = (_digest(token), applicant.model_dump_json())
        cursor = self._db.execute("INSERT INTO members (token, record) VALUES (?, ?)", row)
        return cursor.lastrowid, token

    def holder_of(self, token: str) -> int | None:
        row = self._db.execute("SELECT id FROM members WHERE token = ?", [_digest(token)]).fetchone()
        return row[0] if row else None

    def get(self, member_id: int) -> Member | None:
        row = self._db.execute("SELECT record FROM members WHERE id = ?", [member_id]).fetchone()
        return Member(**json.loads(row[0]), id=member_id) if row else None

    def amend(self, member_id: int, changes: dict) -> Member:
        member = Member.model_validate(_merged(self.get(member_id).model_dump(), changes))
        record = member.model_dump_json(exclude={"id"})
        self._db.execute("UPDATE members SET record = ? WHERE id = ?", [record, member_id])
        return self.get(member_id)
