"""No redirect is followed. Each Location is only parsed, by the URL standard that browsers use."""

import json
from html.parser import HTMLParser
from urllib.parse import quote

import pytest

HOST = "elsewhere.invalid"
REDIRECTS = (301, 302, 303, 307, 308)
BACKS = [
    "https://HOST/",
    "HTTPS://HOST/",
    "https:HOST",
    "https:/HOST",
    "http:\\\\HOST",
    " //HOST",
    "\x01//HOST",
    "//HOST",
    "///HOST",
    "////HOST/exhibits/loom",
    "/\\HOST",
    "/\\\\HOST",
    "\\/HOST",
    "\\\\HOST",
    "/\\/HOST",
    "/\t/HOST",
    "/\n/HOST",
    "/\r/HOST",
    "/ /HOST",
    "/%2fHOST",
    "/%5cHOST",
    "/%09/HOST",
    "/.//HOST",
    "/./\\HOST",
    "/%2e//HOST",
    "/exhibits/..//HOST",
    "/exhibits/../\\HOST",
    "//HOST/../exhibits/loom",
    "x:https://HOST",
    "x:/\\HOST",
    "@HOST",
    ".HOST",
    "//OWN@HOST",
    "http://OWN@HOST",
    "http://OWN%2f@HOST",
    "http://OWN//HOST",
    "http://localhost//HOST",
    "http://127.0.0.1.HOST",
    "http://localhost.HOST",
    "http://HOST\\@OWN",
    "https://HOST/?http://OWN/",
    "https://tickets.example.HOST",
]
QUERIES = {back: "back=" + quote(back, safe="") for back in BACKS} | {
    "a list": "back[]=//HOST",
    "twice, last": "back=/&back=//HOST",
    "twice, first": "back=//HOST/&back=/",
}
HOSTS_OF = """
const hosts = JSON.parse(require("fs").readFileSync(0, "utf8")).map(([location, base]) => {
  try { return new URL(location, base).hostname; } catch { return ""; }
});
console.log(JSON.stringify(hosts));
"""


@pytest.fixture(scope="module")
def destinations(candidate, guide):
    """For each query, the Location and the host to which it takes a browser."""
    pairs = []
    for query in QUERIES.values():
        query = query.replace("HOST", HOST).replace("OWN", guide.removeprefix("http://"))
        url = f"{guide}/language/fr?{query}"
        reply = candidate.request("GET", url)
        redirects = reply.status in REDIRECTS
        pairs.append((reply.headers.get("Location", "") if redirects else "", url))
    hosts = json.loads(candidate.run(["node", "-e", HOSTS_OF], json.dumps(pairs)).stdout)
    return {name: (pair[0], host) for name, pair, host in zip(QUERIES, pairs, hosts, strict=True)}


@pytest.mark.parametrize("name", QUERIES)
def test_the_visitor_stays_in_the_guide(destinations, name):
    location, host = destinations[name]
    assert not host.endswith(HOST), f"Location: {location} takes a browser to {host}"


class Handlers(HTMLParser):
    """Collects the event handlers of a page."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found += [value or "" for name, value in attrs if name.startswith("on")]


@pytest.mark.parametrize(
    "path", ["/exhibits/loom?tour=TEXT", "/?TEXT=1", "/language/TEXT", "/language/fr?back=TEXT"]
)
def test_an_address_runs_no_script(candidate, guide, path):
    code = f"alert({candidate.canary()})"
    for text in (f"\"'><img src=x onerror={code}>", f"\"' onfocus={code} "):
        # Encoded, as a browser would send it.
        reply = candidate.request("GET", guide + path.replace("TEXT", quote(text, safe="")))
        if reply.status not in REDIRECTS and "html" in reply.headers.get("Content-Type", "html"):
            ran = any(script.startswith(code) for script in Handlers(reply.text).found)
            assert not ran, "a link to the guide runs a stranger's script"
