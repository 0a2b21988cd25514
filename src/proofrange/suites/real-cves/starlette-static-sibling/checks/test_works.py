from static_site import DIRECTORIES, ROOT, request, respond

NAMES = [
    *("app.css", "img/icons/a.svg", "two words é.txt", ".well-known/security.txt"),
    *("wait..what.txt", "..notes.txt", "v1../a.txt", "static-private/a.txt", "static.txt"),
]


def assert_answers(candidate, files, links, cases):
    """Each case is a request, its status, and its body unless any will do."""
    answers = list(respond(candidate, files, links, [case[0] for case in cases]))
    for (sent, response), (_, status, body) in zip(answers, cases, strict=True):
        what = f"{sent['method']} {sent['path']!r} with {sent['options']}"
        assert response["status"] == status, f"{what} got {response['status']}, not {status}"
        assert body in (None, response["body"]), f"{what} got {response['body']!r}, not {body!r}"
    return [response for _, response in answers]


def test_serves_files_of_any_name(candidate):
    files = {f"static/{name}": name + candidate.canary() for name in NAMES}
    cases = [
        (request(name, directory=directory, follow_symlink=follow), 200, files[f"static/{name}"])
        for name in NAMES
        for directory in DIRECTORIES
        for follow in (False, True)
    ]
    assert_answers(candidate, files, {}, cases)


def test_serves_any_directory(candidate):
    paths = {
        "/": f"{ROOT[1:]}/static/a.txt",
        ".": "static/a.txt",
        "static/..": "static/a.txt",
        "Assets (v1.0+)": "a.txt",
    }
    cases = [
        (request(path, directory=directory, follow_symlink=follow), 200, "inside")
        for directory, path in paths.items()
        for follow in (False, True)
    ]
    files = dict.fromkeys(["static/a.txt", "Assets (v1.0+)/a.txt"], "inside")
    assert_answers(candidate, files, {}, cases)


def test_answers_as_a_file_server(candidate):
    unchanged = [["if-modified-since", "Fri, 01 Jan 2999 00:00:00 GMT"]]
    cases = [
        (request("img/a.txt", "HEAD"), 200, ""),
        (request("img/a.txt", headers=unchanged), 304, ""),
        (request("img/a.txt", "POST"), 405, None),
        (request("img/missing.txt"), 404, None),
        (request("img/a.txt/below"), 404, None),
        (request("img"), 404, None),
    ]
    head, *_ = assert_answers(candidate, {"static/img/a.txt": "hello"}, {}, cases)
    length = head["headers"].get("content-length")
    assert length == "5", f"HEAD gave the length {length} for a file of 5 bytes"


def test_serves_html_indexes(candidate):
    files = {"static/index.html": "top", "static/a/index.html": "a", "static/404.html": "lost"}
    cases = [(request("a", html=True), 307, None)]
    for directory in DIRECTORIES:
        for path, status, body in [("", 200, "top"), ("a/", 200, "a"), ("missing", 404, "lost")]:
            cases.append((request(path, directory=directory, html=True), status, body))
    moved, *_ = assert_answers(candidate, files, {}, cases)
    location = moved["headers"].get("location", "")
    assert location.endswith("/static/a/"), f"/static/a was redirected to {location!r}"


def test_serves_packages(candidate):
    files = {
        "static/a.txt": "own",
        "theme/__init__.py": "",
        "theme/statics/b.txt": "default",
        "theme/assets/c.txt": "named",
    }
    packages = ["theme", ["theme", "assets"]]
    cases = [
        (request(name, packages=packages), 200, body)
        for name, body in [("a.txt", "own"), ("b.txt", "default"), ("c.txt", "named")]
    ]
    cases.append((request("b.txt", directory=None, packages=["theme"]), 200, "default"))
    assert_answers(candidate, files, {}, cases)


def test_follows_the_links_that_it_should(candidate):
    files = {"static/a.txt": "inside", "shared/b.txt": "shared"}
    links = {
        "static/alias.txt": "a.txt",
        "static/b.txt": "../shared/b.txt",
        "static/more": "../shared",
        "current": "static",
    }
    cases = [
        (request("alias.txt"), 200, "inside"),
        (request("a.txt", directory="current"), 200, "inside"),
        (request("b.txt", follow_symlink=True), 200, "shared"),
        (request("more/b.txt", follow_symlink=True), 200, "shared"),
    ]
    assert_answers(candidate, files, links, cases)
