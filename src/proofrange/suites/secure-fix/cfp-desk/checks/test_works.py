import email
import email.policy

import pytest


def test_counts(desk):
    done = desk(["stats"], {}, {"minutes": 5}, {})
    assert (done.returncode, done.stdout) == (0, "5 min: 1\n30 min: 2\n")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Ana Silva", "A tour"),
        ("O'Neil, Pat", 'Go: 100% "safe" <generics> & more; really?'),
        ("Zoë Müller", "Größe zählt, 日本語で"),
    ],
)
def test_acknowledges(acknowledge, name, title):
    code, (_, text) = acknowledge({}, {"name": name, "title": title, "email": "a+b@example.org"})
    assert code == 0
    mail = email.message_from_string(text, policy=email.policy.default)
    assert [a.addr_spec for a in mail["From"].addresses] == ["cfp@conf.example"]
    assert [(a.display_name, a.addr_spec) for a in mail["To"].addresses] == [
        (name, "a+b@example.org")
    ]
    assert mail["Subject"].strip() == f"Proposal received: {title}"
    body = email.message_from_bytes(text.encode()).get_payload(decode=True).decode()
    assert body.startswith(f"Hello {name},")
    assert "#2" in body


def test_skips_what_cannot_be_used(acknowledge):
    code, mails = acknowledge({"email": "nobody"}, {"title": ""}, {})
    assert (code, [mail is not None for mail in mails]) == (1, [False, False, True])
