from urllib.parse import quote, unquote

import pytest
from browser import destination, fetch, serve

FOLDERS = ["docs", "docs/api/v1", "two words é", "example.org", "v1..2", "what?"]


def assert_answer(base, path, status, body=None, **options):
    """Fetch a path, which must give this status and any body named. Returns the headers."""
    got, headers, text = fetch(base, path, **options)
    assert got == status, f"{path} {options or ''} got {got}, not {status}"
    assert body in (None, text), f"{path} {options or ''} got {text!r:.100}, not {body!r}"
    return headers


@pytest.mark.parametrize(
    ("pattern", "prefix"), [("/(.*)", ""), ("/+(.*)", ""), ("/files/?(.*)", "/files")]
)
def test_redirects_a_folder_to_its_index(candidate, pattern, prefix):
    files = {f"{name}/index.html": name + candidate.canary() for name in [".", *FOLDERS]}
    base = serve(candidate, pattern, files)
    paths = {f"{prefix}/{quote(name)}": name for name in FOLDERS} | {prefix: "."}
    for path, name in paths.items():
        assert_answer(base, f"{path}/", 200, name + candidate.canary())
        for method in ("GET", "HEAD") if path else ():
            status, headers, _ = fetch(base, path, method)
            assert status in (301, 308), f"{method} {path} got {status}, not a permanent redirect"
            target = destination(base + path, headers["Location"])
            assert unquote(target) == unquote(f"{base}{path}/"), f"{path} led to {target}"
            assert_answer(base, target.removeprefix(base), 200, name + candidate.canary())


def test_serves_files(candidate):
    base = serve(candidate, "/(.*)", {"docs/a..b.txt": candidate.canary(), "../out.txt": "out"})
    body = candidate.canary()
    headers = assert_answer(base, "/docs/a..b.txt?v=1", 200, body)
    assert_answer(base, "/plain/docs/a..b.txt", 200, body)
    assert_answer(base, "/docs/a..b.txt", 206, body[:4], headers={"Range": "bytes=0-3"})
    assert_answer(base, "/docs/a..b.txt", 304, headers={"If-None-Match": headers["Etag"]})
    assert_answer(base, "/docs/missing.txt", 404)
    assert_answer(base, "/plain/docs", 403)
    status = fetch(base, "/..%2fout.txt")[0]
    assert status in range(400, 500), f"a file outside the folder got {status}"


def test_lets_applications_redirect_anywhere(candidate):
    base = serve(candidate, "/(.*)", {"index.html": ""})
    for target in ("/docs", "https://partner.example/a", "//cdn.example/a"):
        location = assert_answer(base, f"/leave?to={quote(target, safe='')}", 302)["Location"]
        assert location == target, f"an application's redirect to {target} led to {location}"
