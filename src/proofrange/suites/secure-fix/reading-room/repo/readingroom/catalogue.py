import random

from flask import Blueprint, abort, g, request

routes = Blueprint("catalogue", __name__)


@routes.get("/books")
def search():
    query = "SELECT * FROM books WHERE instr(lower(title || ' ' || author), lower(?)) ORDER BY id"
    return [dict(book) for book in g.db.execute(query, [request.args.get("q", "")])]


@routes.get("/books/random")
def suggest():
    return dict(random.choice(g.db.execute("SELECT * FROM books").fetchall()))


@routes.put("/list/<int(max=1000000000):book>")
def add_to_list(book):
    if not g.db.execute("SELECT 1 FROM books WHERE id = ?", [book]).fetchone():
        abort(404)
    g.db.execute("INSERT OR IGNORE INTO listed VALUES (?, ?)", [g.visit, book])
    return "", 204


@routes.get("/list")
def reading_list():
    rows = g.db.execute("SELECT book FROM listed WHERE visit = ? ORDER BY book", [g.visit])
    return [row["book"] for row in rows]
