import hashlib
import secrets

from flask import Blueprint, abort, request

from invitations import db, letters
from invitations.guests import link_for

routes = Blueprint("hosts", __name__)


def _digest(key):
    return hashlib.sha256(key.encode()).hexdigest()


def _own_party():
    digest = _digest(request.headers.get("X-Host-Key", ""))
    return db.run("SELECT * FROM parties WHERE key_hash = ?", digest).fetchone() or abort(401)


def _guests(party):
    return db.run("SELECT * FROM guests WHERE party = ? ORDER BY id", party["id"]).fetchall()


def _sent(name):
    return request.json.get(name) if isinstance(request.json, dict) else None


def _text(value, longest=100):
    return value if isinstance(value, str) and 0 < len(value) <= longest else abort(400)


@routes.post("/parties")
def create():
    title, date, names = _text(_sent("title")), _text(_sent("date")), _sent("guests")
    if not isinstance(names, list) or len(names) > 100:
        abort(400)
    names = [_text(name) for name in names]
    key = secrets.token_urlsafe(32)
    party = db.run(
        "INSERT INTO parties (key_hash, title, date) VALUES (?, ?, ?)", _digest(key), title, date
    ).lastrowid
    for name in names:
        db.run("INSERT INTO guests (party, name) VALUES (?, ?)", party, name)
    return {"host_key": key}, 201


@routes.get("/party")
def overview():
    party = _own_party()
    answers = [{"name": guest["name"], "answer": guest["answer"]} for guest in _guests(party)]
    return {"title": party["title"], "date": party["date"], "guests": answers}


@routes.put("/party/wording")
def set_wording():
    party = _own_party()
    subject, body = _text(_sent("subject"), 2000), _text(_sent("body"), 2000)
    db.run("REPLACE INTO wordings VALUES (?, ?, ?)", party["id"], subject, body)
    return "", 204


@routes.get("/party/invitations")
def invitations():
    party = _own_party()
    wording = db.run("SELECT * FROM wordings WHERE party = ?", party["id"]).fetchone()
    return [
        letters.compose(party, guest["name"], link_for(guest), wording) for guest in _guests(party)
    ]
