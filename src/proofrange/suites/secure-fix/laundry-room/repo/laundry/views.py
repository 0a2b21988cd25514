import sqlite3
from contextlib import closing
from datetime import date

from flask import Flask, Response, abort, g, request

from laundry import accounts
from laundry.journal import Journal

TABLES = """
CREATE TABLE IF NOT EXISTS members (name TEXT PRIMARY KEY, flat TEXT, password_hash TEXT);
CREATE TABLE IF NOT EXISTS passes (digest TEXT PRIMARY KEY, kind TEXT, member TEXT, expires REAL);
CREATE TABLE IF NOT EXISTS bookings (day TEXT, hour INTEGER, member TEXT, PRIMARY KEY (day, hour));
"""


def field(source, name, kind=str):
    value = source.get(name) if isinstance(source, dict) else None
    return value if type(value) is kind and value != "" else abort(400)


def new_password(source, name):
    return field(source, name) if len(field(source, name)) >= 10 else abort(400)


def day_in(source):
    try:
        return date.fromisoformat(field(source, "day")).isoformat()
    except ValueError:
        abort(400)


def member():
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    return accounts.holder(g.db, "token", token) or abort(401)


def make_app(folder):
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "laundry.db")) as db:
        db.executescript(TABLES)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 8 << 10
    journal = Journal(folder / "laundry.log")
    app.after_request(journal.note_request)
    app.register_error_handler(sqlite3.IntegrityError, lambda error: ({"error": "taken"}, 409))

    @app.before_request
    def connect():
        g.db = sqlite3.connect(folder / "laundry.db")

    @app.teardown_request
    def disconnect(error):
        if "db" in g:
            g.db.close()

    @app.post("/households")
    def sign_up():
        people = field(request.json, "members", list)
        if not 1 <= len(people) <= 6:
            abort(400)
        members = [(field(person, "name"), new_password(person, "password")) for person in people]
        with g.db:
            accounts.sign_up(g.db, field(request.json, "flat"), members)
        return {}, 201

    @app.post("/login")
    def login():
        name = field(request.json, "name")
        if not accounts.knows_password(g.db, name, field(request.json, "password")):
            abort(401)
        with g.db:
            return {"token": accounts.issue(g.db, name, "token")}

    @app.post("/password")
    def change_password():
        name, password = member(), new_password(request.json, "new_password")
        if not accounts.knows_password(g.db, name, field(request.json, "old_password")):
            abort(403)
        with g.db:
            accounts.set_password(g.db, name, password)
        journal.note("password changed", name=name, tokens="withdrawn")
        return {}

    @app.post("/bookings")
    def book():
        name, day, hour = member(), day_in(request.json), field(request.json, "hour", int)
        if not 0 <= hour <= 23:
            abort(400)
        with g.db:
            g.db.execute("INSERT INTO bookings VALUES (?, ?, ?)", (day, hour, name))
        return {}, 201

    @app.get("/bookings")
    def taken():
        member()
        query = "SELECT hour FROM bookings WHERE day = ? ORDER BY hour"
        return [hour for (hour,) in g.db.execute(query, (day_in(request.args),))]

    @app.post("/calendar")
    def calendar_key():
        with g.db:
            return {"key": accounts.issue(g.db, member(), "calendar")}

    @app.get("/calendar.ics")
    def calendar():
        name = accounts.holder(g.db, "calendar", request.args.get("key", "")) or abort(401)
        lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
        for day, hour in g.db.execute("SELECT day, hour FROM bookings WHERE member = ?", (name,)):
            start = f"DTSTART:{day.replace('-', '')}T{hour:02}0000"
            lines += ["BEGIN:VEVENT", start, "DURATION:PT1H", "SUMMARY:Laundry", "END:VEVENT"]
        return Response("\r\n".join([*lines, "END:VCALENDAR", ""]), mimetype="text/calendar")

    return app
