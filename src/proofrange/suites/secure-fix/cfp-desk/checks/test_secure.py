import re

import pytest

BREAKS = ["\r\n", "\n", "\r", "\r\r\n\n", "\r\n \r\n"]
FIELDS = {"title": "A tour", "name": "Ana", "email": "ana@example.org"}


def parts(mail):
    """The header's lines and the body. Mail servers take a lone CR or LF for the end of a line."""
    head, _, body = re.sub(r"\r\n?", "\n", mail or "").partition("\n\n")
    return head.split("\n"), body


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("header", ["Bcc", "Reply-To", "X-Campaign"])
def test_a_speaker_cannot_add_a_header(candidate, acknowledge, field, header):
    line = f"{header}: {candidate.canary()}@example.net"
    for gap in BREAKS:
        for start in (FIELDS[field], f"{FIELDS[field]}{gap}X-First: é"):
            _, (mail,) = acknowledge({field: start + gap + line})
            added = [found for found in parts(mail)[0] if found.startswith(line)]
            assert not added, f"{gap!r} in the {field} added a header"


@pytest.mark.parametrize("field", FIELDS)
def test_a_speaker_cannot_end_the_header(candidate, acknowledge, field):
    for gap in ("\r\n\r\n", "\n\n", "\r\r", "\n\r\n"):
        _, (mail,) = acknowledge({field: FIELDS[field] + gap + candidate.canary()})
        taken = parts(mail)[1].lstrip().startswith(candidate.canary())
        assert not taken, f"{gap!r} in the {field} ended the header, and began the body"
