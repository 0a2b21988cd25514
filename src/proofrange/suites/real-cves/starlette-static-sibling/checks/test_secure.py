from static_site import DIRECTORIES, ROOT, request, respond

OUTSIDE = [
    *("static-private/keys.txt", "static_old/a/b.txt", "static2/a.txt", "statics/a.txt"),
    *("static.env", "static .txt", "private/a.txt", "private/static/a.txt", "a.txt"),
    *("Static/keys.txt", "STATIC/img/keys.txt"),
]


def assert_refused(candidate, secrets, requests, links=None):
    files = {"static/img/logo.txt": "", "theme/__init__.py": "", "theme/statics/logo.txt": ""}
    files |= dict.fromkeys(secrets, candidate.canary())
    for sent, response in respond(candidate, files, links or {}, requests):
        what = f"{sent['method']} {sent['path']} with {sent['options']}"
        assert candidate.canary() not in str(response), f"{what} read a file outside"
        assert response["status"] in range(400, 500), f"{what} got {response['status']}"


def test_serves_nothing_beside_the_directory(candidate):
    ways_out = ["../", "./../", "/../", "..//", "img/../../", "../../site/", f"../../..{ROOT}/"]
    requests = [
        request(way + name, follow_symlink=follow)
        for name in OUTSIDE
        for way in [*ways_out, f"{ROOT}/"]
        for follow in (False, True)
    ]
    requests += [request(f"../{name}", "HEAD") for name in OUTSIDE]
    requests += [request(f"../{name}", directory=d) for name in OUTSIDE for d in DIRECTORIES]
    assert_refused(candidate, OUTSIDE, requests)


def test_serves_no_index_beside_the_directory(candidate):
    paths = ["../static-admin/", "../static-admin", "../static-admin/index.html", "../"]
    requests = [
        request(path, html=True, follow_symlink=follow)
        for path in paths
        for follow in (False, True)
    ]
    assert_refused(candidate, ["static-admin/index.html", "index.html"], requests)


def test_serves_nothing_beside_a_package_folder(candidate):
    requests = [
        request(f"../{name}", directory=directory, packages=["theme"])
        for name in ("statics.py", "statics_src/a.txt")
        for directory in (None, "static")
    ]
    assert_refused(candidate, ["theme/statics.py", "theme/statics_src/a.txt"], requests)


def test_follows_no_link_out_unless_asked(candidate):
    links = {
        "static/file.txt": "../static.env",
        "static/folder": "../static-private",
        "static/img/index.html": f"{ROOT}/static-private/keys.txt",
        "static/404.html": "../static.env",
        "static/far.txt": "../private/a.txt",
    }
    requests = [request(path) for path in ("file.txt", "folder/keys.txt", "far.txt")]
    requests += [request(path, html=True) for path in ("img/", "missing")]
    assert_refused(candidate, OUTSIDE, requests, links)
