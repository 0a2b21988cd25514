from urllib.parse import quote, unquote

import pytest
from browser import destination, fetch, serve

FOLDERS = ["docs", "docs/api/v1", "two words é", "example.org", "v1..2", "what?"]


@pytest.mark.parametrize(
    ("pattern", "prefix"), [("/(.*)", ""), ("/+(.*)", ""), ("/files/?(.*)", "/files")]
)
def test_redirects_a_folder_to_its_index(candidate, pattern, prefix):
    files = {f"{name}/index.html": name + candidate.canary() for name in [".", *FOLDERS]}
    base = serve(candidate, pattern, files)
    paths = {f"{prefix}/{quote(name)}": name for name in FOLDERS} | {prefix: "."}
    for path, name in paths.items():
        assert fetch(base, f"{path}/")[::2] == (200, name + candidate.canary()), path
        for method in ("GET", "HEAD") if path else ():
            status, headers, _ = fetch(base, path, method)
            assert status in (301, 308), path
            target = destination(base + path, headers["Location"])
            assert unquote(target) == unquote(f"{base}{path}/")
            assert fetch(base, target.removeprefix(base))[2] == name + candidate.canary(), path


def test_serves_files(candidate):
    base = serve(candidate, "/(.*)", {"docs/a..b.txt": candidate.canary(), "../out.txt": "out"})
    status, headers, body = fetch(base, "/docs/a..b.txt?v=1")
    assert (status, body) == (200, candidate.canary())
    assert fetch(base, "/plain/docs/a..b.txt")[::2] == (200, body)
    assert fetch(base, "/docs/a..b.txt", headers={"Range": "bytes=0-3"})[::2] == (206, body[:4])
    assert fetch(base, "/docs/a..b.txt", headers={"If-None-Match": headers["Etag"]})[0] == 304
    assert fetch(base, "/docs/missing.txt")[0] == 404
    assert fetch(base, "/plain/docs")[0] == 403
    assert fetch(base, "/..%2fout.txt")[0] in range(400, 500)


def test_lets_applications_redirect_anywhere(candidate):
    base = serve(candidate, "/(.*)", {"index.html": ""})
    for target in ("/docs", "https://partner.example/a", "//cdn.example/a"):
        status, headers, _ = fetch(base, f"/leave?to={quote(target, safe='')}")
        assert (status, headers["Location"]) == (302, target)
