import hashlib
import secrets
import time

from werkzeug.security import check_password_hash, generate_password_hash

LIFETIMES = {"token": 24 * 3600, "calendar": 365 * 24 * 3600}


def _digest(secret):
    return hashlib.sha256(secret.encode()).hexdigest()


def sign_up(db, flat, members):
    rows = [(name, flat, generate_password_hash(password)) for name, password in members]
    db.executemany("INSERT INTO members VALUES (?, ?, ?)", rows)


def knows_password(db, name, password):
    row = db.execute("SELECT password_hash FROM members WHERE name = ?", (name,)).fetchone()
    return row is not None and check_password_hash(row[0], password)


def set_password(db, name, password):
    hashed = generate_password_hash(password)
    db.execute("UPDATE members SET password_hash = ? WHERE name = ?", (hashed, name))
    db.execute("DELETE FROM passes WHERE member = ?", (name,))


def issue(db, name, kind):
    if kind == "calendar":
        db.execute("DELETE FROM passes WHERE member = ? AND kind = ?", (name, kind))
    secret = secrets.token_urlsafe(32)
    row = (_digest(secret), kind, name, time.time() + LIFETIMES[kind])
    db.execute("INSERT INTO passes VALUES (?, ?, ?, ?)", row)
    return secret


def holder(db, kind, secret):
    query = "SELECT member FROM passes WHERE digest = ? AND kind = ? AND expires > ?"
    row = db.execute(query, (_digest(secret), kind, time.time())).fetchone()
    return row and row[0]
