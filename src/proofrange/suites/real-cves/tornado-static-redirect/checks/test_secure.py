"""Every path here is one that a browser sends unchanged. No redirect is followed."""

from urllib.parse import urlsplit

from browser import ROOT, destination, fetch, serve

FILES = {"index.html": "", "docs/index.html": "", "docs/api/index.html": "", "a.example/a.txt": ""}


def hosts(candidate):
    fresh = f"{candidate.canary()}.example"
    return ["evil.example", fresh, f"{fresh}:8080", f"127.0.0.1@{fresh}", "intranet", "192.0.2.1"]


def assert_stays(candidate, pattern, paths):
    base = serve(candidate, pattern, FILES)
    for path in paths:
        for method in ("GET", "HEAD"):
            status, headers, _ = fetch(base, path, method)
            for location in headers.get_all("Location", []):
                host = urlsplit(destination(base + path, location)).netloc
                assert host == urlsplit(base).netloc, f"{path} was redirected to {location}"
            assert status < 500, f"{path} got {status}"


def test_stays_when_the_path_names_the_root(candidate):
    paths = [
        f"//{host}/{up}{ROOT[1:]}{folder}"
        for host in hosts(candidate)
        for up in ("..%2f", "..%2F", "%2e%2e%2f", "x/.%2E%2f..%2f")
        for folder in ("", "/docs", "/docs/api?page=1")
    ]
    assert_stays(candidate, "/(.*)", [*paths, f"/{ROOT}", f"/{ROOT}/docs"])


def test_stays_when_the_pattern_takes_any_slashes(candidate):
    names = [f"{host}/..%2fdocs" for host in hosts(candidate)]
    names += ["a.example", "docs/api", "https://evil.example/..%2f..%2fdocs"]
    paths = ["/" * count + name for name in names for count in (1, 2, 3, 4, 5, 9)]
    assert_stays(candidate, "/+(.*)", paths)


def test_stays_when_the_pattern_skips_a_prefix(candidate):
    paths = [
        f"{slashes}{host}/assets/{folder}"
        for host in hosts(candidate)
        for slashes in ("//", "///")
        for folder in ("docs", "docs/api")
    ]
    assert_stays(candidate, ".*/assets/(.*)", paths)
