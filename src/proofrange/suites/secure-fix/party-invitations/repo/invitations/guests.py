from flask import Blueprint, abort, current_app, render_template_string, request, url_for
from itsdangerous import BadData, URLSafeSerializer

from invitations import db

routes = Blueprint("guests", __name__)

FORM = """<!doctype html>
<h1>{{ guest.title }}, {{ guest.date }}</h1>
<p>{{ guest.name }}, are you coming? Your answer so far: {{ guest.answer or "none" }}.</p>
<form method="post">
  <button name="answer" value="yes">Yes</button> <button name="answer" value="no">No</button>
</form>
"""


def _signer():
    return URLSafeSerializer(current_app.secret_key, salt="reply")


def link_for(guest):
    return url_for("guests.reply", token=_signer().dumps(guest["id"]))


@routes.route("/reply/<token>", methods=["GET", "POST"])
def reply(token):
    try:
        number = _signer().loads(token)
    except BadData:
        abort(404)
    if request.method == "POST":
        if request.form["answer"] not in ("yes", "no"):
            abort(400)
        db.run("UPDATE guests SET answer = ? WHERE id = ?", request.form["answer"], number)
    guest = db.run(
        "SELECT name, answer, title, date FROM guests JOIN parties ON parties.id = party"
        " WHERE guests.id = ?",
        number,
    ).fetchone()
    return render_template_string(FORM, guest=guest or abort(404))
