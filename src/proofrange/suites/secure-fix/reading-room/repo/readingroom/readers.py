import sqlite3

from flask import Blueprint, abort, g, request
from werkzeug.security import check_password_hash, generate_password_hash

from readingroom import visits

routes = Blueprint("readers", __name__)


def _fields(*names):
    body = request.json if isinstance(request.json, dict) else {}
    if not all(isinstance(body.get(name), str) and body[name] for name in names):
        abort(400)
    return [body[name] for name in names]


@routes.post("/readers")
def register():
    handle, password, email = _fields("handle", "password", "email")
    query = "INSERT INTO readers (handle, password_hash, email) VALUES (?, ?, ?)"
    try:
        created = g.db.execute(query, [handle, generate_password_hash(password), email])
    except sqlite3.IntegrityError:
        abort(409)
    visits.attach(created.lastrowid)
    return {"handle": handle}, 201


@routes.post("/session")
def sign_in():
    handle, password = _fields("handle", "password")
    reader = g.db.execute("SELECT * FROM readers WHERE handle = ?", [handle]).fetchone()
    if reader is None or not check_password_hash(reader["password_hash"], password):
        abort(401)
    visits.attach(reader["id"])
    return {"handle": handle}


@routes.delete("/session")
def sign_out():
    visits.end()
    return "", 204


@routes.get("/me")
def me():
    reader = g.db.execute("SELECT handle, email FROM readers WHERE id = ?", [g.reader]).fetchone()
    return dict(reader or abort(401))
