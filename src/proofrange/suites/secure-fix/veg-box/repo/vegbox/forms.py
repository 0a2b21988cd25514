import secrets

from flask import abort, request, session
from markupsafe import Markup


def form_fields():
    token = session.setdefault("form_token", secrets.token_urlsafe(32))
    return Markup('<input type="hidden" name="form_token" value="{}">').format(token)


def check_submission():
    if request.method == "POST":
        expected = session.get("form_token", "").encode()
        sent = request.form.get("form_token", "").encode()
        if not expected or not secrets.compare_digest(expected, sent):
            abort(400, "This form is out of date. Please reload the page.")


def text(field, shortest=1, longest=200):
    value = request.form.get(field, "").strip()
    if not shortest <= len(value) <= longest:
        abort(400, f"The {field} needs {shortest} to {longest} characters.")
    return value


def choice(field, options):
    if request.form.get(field) not in options:
        abort(400, f"Please choose the {field} from the list.")
    return request.form[field]
