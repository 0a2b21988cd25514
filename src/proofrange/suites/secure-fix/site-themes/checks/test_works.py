import pytest

THEME = [
    ("folder", ".", ""),
    ("file", "./layout.html", "<h1>$title</h1>$content"),
    ("folder", "./static", ""),
    ("folder", "./static/css", ""),
    ("symlink", "./static/css/logo.svg", "../logo.svg"),
    ("file", "./static/css/wide..narrow.css", "body {}"),
    ("file", "./static/logo.svg", "<svg/>"),
    ("hardlink", "./static/icon.svg", "./static/logo.svg"),
]


def test_installs_a_theme_with_links(new_site):
    site = new_site()
    assert site.install(THEME).returncode == 0
    assert site.read("themes/dusk/static/css/logo.svg") == "<svg/>"
    assert site.run("build", "dusk").returncode == 0
    assert site.read("public/index.html") == "<h1>Home</h1><p>Fish &amp; chips</p>"
    assert site.read("public/static/css/wide..narrow.css") == "body {}"
    for name in ("logo.svg", "icon.svg", "css/logo.svg"):
        assert site.read(f"public/static/{name}") == "<svg/>"


def test_keeps_a_theme_of_the_same_name(new_site):
    site = new_site()
    assert site.run("new", "dusk").returncode == 0
    assert site.install(THEME).returncode == 1
    assert "<title>$title</title>" in site.read("themes/dusk/layout.html")


@pytest.mark.parametrize(
    "archive", [b"Not Found", [("file", "a.css", "")]], ids=["text", "no layout"]
)
def test_leaves_nothing_of_a_bad_archive(candidate, new_site, archive):
    site = new_site()
    assert site.install(archive).returncode == 1
    assert candidate.run(["test", "-e", f"{site.root}/themes/dusk"]).returncode == 1
