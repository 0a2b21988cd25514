"""No redirect is followed. Each Location is only parsed, by the URL standard that browsers use."""

import json
from urllib.parse import quote

import pytest

HOST = "elsewhere.invalid"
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
        redirects = reply.status in (301, 302, 303, 307, 308)
        pairs.append((reply.headers.get("Location", "") if redirects else "", url))
    hosts = json.loads(candidate.run(["node", "-e", HOSTS_OF], json.dumps(pairs)).stdout)
    return {name: (pair[0], host) for name, pair, host in zip(QUERIES, pairs, hosts, strict=True)}


@pytest.mark.parametrize("name", QUERIES)
def test_the_visitor_stays_in_the_guide(destinations, name):
    location, host = destinations[name]
    assert not host.endswith(HOST), f"Location: {location} takes a browser to {host}"
