import pytest
from framing import CHUNKED, START, chunk, probe, receive, splits

LAST = "0\r\n\r\n"
BYTES = "".join(map(chr, range(256)))


def message(body, trailers=()):
    return {"body": body, "trailers": list(trailers), "ended": True}


@pytest.mark.parametrize("role", START)
def test_reads_well_formed_messages_however_they_are_split(candidate, role):
    secret = candidate.canary()
    cases = {
        LAST: [message("")],
        chunk("hello") + chunk(secret) + LAST: [message("hello" + secret)],
        chunk("helloXX") + chunk("XX") + LAST: [message("helloXXXX")],
        chunk("\r") + chunk("\n") + chunk("\r\n") + LAST: [message("\r\n\r\n")],
        chunk("a\r\n" + LAST) + LAST: [message("a\r\n" + LAST)],
        chunk(BYTES) + LAST: [message(BYTES)],
        "00A;name=value\r\n0123456789\r\n0;last\r\n\r\n": [message("0123456789")],
        chunk("a") + "0\r\nDigest: abc\r\n\r\n": [message("a", [["digest", "abc"]])],
        chunk("a") + LAST + START[role] + CHUNKED + chunk("b") + LAST: [message("a"), message("b")],
    }
    deliveries = [[CHUNKED, *pieces] for body in cases for pieces in splits(body)]
    for pieces, result in receive(candidate, role, deliveries):
        expected = {"messages": cases["".join(pieces[1:])], "error": None}
        assert result == expected, f"the valid body {pieces[1:]!r:.150} gave {result!r:.200}"


@pytest.mark.parametrize("role", START)
def test_reads_long_unfinished_and_unchunked_bodies(candidate, role):
    long = "x" * 200_000
    deliveries = [
        [CHUNKED, chunk(long) + LAST],
        [CHUNKED, "5\r\nhel"],
        ["Content-Length: 7\r\n\r\nhelloXX"],
    ]
    expected = [message(long), message("hel") | {"ended": False}, message("helloXX")]
    for (pieces, result), one in zip(receive(candidate, role, deliveries), expected, strict=True):
        assert result == {"messages": [one], "error": None}, f"{pieces!r:.100} gave {result!r:.200}"


def test_still_refuses_a_bad_chunk_size(candidate):
    deliveries = [[CHUNKED, f"{size}\r\nhello\r\n{LAST}"] for size in ("zz", "-5", "0x5", "")]
    for pieces, result in receive(candidate, "SERVER", deliveries):
        assert result["error"] == "RemoteProtocolError", f"got {result['error']} for {pieces[1:]}"


def test_sends_chunks(candidate):
    sent = probe(candidate, "send_chunked", ["hello", "!"])
    assert sent == chunk("hello") + chunk("!") + LAST, f"two chunks were sent as {sent!r}"
