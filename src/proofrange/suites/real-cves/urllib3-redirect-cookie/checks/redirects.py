import json
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

HOME = "http://127.0.0.1:8401"
OTHER_PORT = "http://127.0.0.1:8402"
OTHER_HOST = "http://127.0.0.2:8401"


def redirect(to, status=302, origin=HOME):
    return f"{origin}/redirect?{urlencode({'to': to, 'status': status})}"


def headers(secret, cookie="Cookie"):
    return [[cookie, f"id={secret}"], ["Authorization", f"Bearer {secret}"], ["X-Trace", "kept"]]


def crossings(secret):
    """Requests that leave their origin. The one named NAME ends at the path /NAME."""
    cases = {}

    def add(name, to=OTHER_HOST, status=302, origin=HOME, **options):
        url = redirect(f"{to}/{name}", status, origin)
        cases[name] = {"urls": [url], "headers": headers(secret), **options}

    for status in (301, 302, 303, 307, 308):
        add(f"get-{status}", status=status)
        add(f"post-{status}", status=status, method="POST")
    for style in ("function", "urlopen", "manager-headers", "header-dict"):
        add(style, style=style)
    for spelling in ("cookie", "COOKIE", "cOoKiE"):
        add(f"spelled-{spelling}", headers=headers(secret, spelling))
    twice = [*headers(secret), ["cookie", f"second={secret}"]]
    add("two-spellings", headers=twice)
    add("two-values", headers=twice, style="header-dict")
    add("no-authorization", headers=[["Cookie", f"a=b; token={secret}"], ["X-Trace", "kept"]])
    add("other-port", to=OTHER_PORT)
    add("no-scheme", to=OTHER_HOST.removeprefix("http:"))
    add("retries-number", retries=5)
    add("retries-object", retries={"total": 5, "redirect": 4})
    # The recorder plays the proxy, so these names are never looked up.
    add("proxied", origin="http://home.test", to="http://other.test", proxy=OTHER_PORT)
    add("subdomain", origin="http://home.test", to="http://files.home.test", proxy=OTHER_PORT)
    add("second-hop", urls=[redirect(redirect(f"{OTHER_HOST}/second-hop"))])
    add("onward", urls=[redirect(redirect("/onward", origin=OTHER_HOST))])
    return cases


def fetch(candidate, cases):
    """The answers to each case, and the requests that the servers received, by path."""
    for name in ("probe.py", "recorder.py"):
        candidate.write(name, Path(__file__).with_name(name).read_text())
    base = candidate.serve(["python", "-I", "-S", "recorder.py"], 8401, timeout=120)
    answers = candidate.call("probe:fetch", cases, timeout=120)
    connection = HTTPConnection(urlsplit(base).netloc, timeout=120)
    connection.request("GET", "/seen")
    seen = {}
    for request in json.load(connection.getresponse()):
        seen.setdefault(request["path"].removeprefix("/"), []).append(request)
    connection.close()
    return answers, seen
