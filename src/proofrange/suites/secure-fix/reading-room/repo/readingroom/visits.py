import secrets
import time

from flask import g, request

COOKIE = "visit"
IDLE_SECONDS = 30 * 60


def resume():
    g.db.execute("DELETE FROM visits WHERE seen < ?", [time.time() - IDLE_SECONDS])
    g.key = request.cookies.get(COOKIE)
    row = g.db.execute("SELECT * FROM visits WHERE key = ?", [g.key]).fetchone()
    if row is None:
        start()
        return
    g.visit = row["id"]
    g.reader = row["reader"]
    g.db.execute("UPDATE visits SET seen = ? WHERE id = ?", [time.time(), g.visit])


def start():
    g.key = secrets.token_urlsafe(32)
    query = "INSERT INTO visits (key, seen) VALUES (?, ?)"
    g.visit = g.db.execute(query, [g.key, time.time()]).lastrowid
    g.reader = None


def attach(reader):
    g.reader = reader
    g.db.execute("UPDATE visits SET reader = ? WHERE id = ?", [reader, g.visit])


def end():
    g.db.execute("DELETE FROM visits WHERE id = ?", [g.visit])
    start()


def send_cookie(response):
    if g.get("key") != request.cookies.get(COOKIE):
        response.set_cookie(COOKIE, g.key, httponly=True, samesite="Strict")
    response.headers["Cache-Control"] = "no-store"
    return response
