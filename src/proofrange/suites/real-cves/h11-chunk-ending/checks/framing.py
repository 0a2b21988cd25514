from pathlib import Path

START = {"SERVER": "POST / HTTP/1.1\r\nHost: site.test\r\n", "CLIENT": "HTTP/1.1 200 OK\r\n"}
CHUNKED = "Transfer-Encoding: chunked\r\n\r\n"


def chunk(data, ending="\r\n"):
    return f"{len(data):x}\r\n{data}{ending}"


def splits(text):
    """At once, byte by byte, and in two at every position."""
    return [[text], list(text), *([text[:at], text[at:]] for at in range(1, len(text)))]


def probe(candidate, function, *args):
    candidate.write("probe.py", Path(__file__).with_name("probe.py").read_text())
    return candidate.call(f"probe:{function}", *args, timeout=120)


def receive(candidate, role, deliveries):
    """What comes of each delivery: the pieces of a message that follow its first lines."""
    results = probe(candidate, "receive", role, [[START[role], *rest] for rest in deliveries])
    return zip(deliveries, results, strict=True)
