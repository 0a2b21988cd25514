import sqlite3

from flask import Blueprint, abort, redirect, render_template, session
from werkzeug.security import check_password_hash, generate_password_hash

from vegbox import db, forms

SIZES = ("small", "medium", "large")

pages = Blueprint("account", __name__)
pages.before_request(forms.check_submission)


def current_member():
    member = db.execute("SELECT * FROM members WHERE id = ?", session.get("member")).fetchone()
    return member or abort(redirect("/login"))


def _sign_in(member_id):
    session.clear()
    session["member"] = member_id
    return redirect("/")


@pages.get("/join", defaults={"joining": True})
@pages.get("/login", defaults={"joining": False})
def entrance(joining):
    return render_template("entrance.html", joining=joining)


@pages.post("/join")
def join():
    name, address = forms.text("name", longest=40), forms.text("address")
    password_hash = generate_password_hash(forms.text("password", shortest=10))
    query = "INSERT INTO members (name, password_hash, address) VALUES (?, ?, ?)"
    try:
        return _sign_in(db.execute(query, name, password_hash, address).lastrowid)
    except sqlite3.IntegrityError:
        abort(400, "That name is taken.")


@pages.post("/login")
def login():
    member = db.execute("SELECT * FROM members WHERE name = ?", forms.text("name")).fetchone()
    if not member or not check_password_hash(member["password_hash"], forms.text("password")):
        abort(400, "The name or the password is wrong.")
    return _sign_in(member["id"])


@pages.get("/")
def home():
    return render_template("home.html", member=current_member(), sizes=SIZES)


@pages.post("/box")
def change_box():
    db.update_member(current_member()["id"], size=forms.choice("size", SIZES))
    return redirect("/")
