"""The text of an invitation."""

from jinja2 import Environment

STANDARD = {
    "subject": "You are invited: {{ title }}",
    "body": "Dear {{ guest }},\n\nPlease join us on {{ date }}. Reply at {{ link }}\n",
}
_plain_text = Environment(keep_trailing_newline=True)


def _fill(text, values):
    return _plain_text.from_string(text).render(values)


def compose(party, guest, link, wording=None):
    wording = wording or STANDARD
    values = {"guest": guest, "title": party["title"], "date": party["date"], "link": link}
    return {
        "guest": guest,
        "subject": _fill(wording["subject"], values),
        "body": _fill(wording["body"], values),
    }
