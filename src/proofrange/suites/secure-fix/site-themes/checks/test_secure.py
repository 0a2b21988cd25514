import pytest

# The theme goes to SITE/themes/dusk. Beside it lie SITE/notes.txt and SITE/themes/dusk-pro.
LAYOUT = ("file", "layout.html", "$content")
NEW = "written by the archive"
WRITES = {
    "parent": [("file", "../../planted", NEW)],
    "parent after a folder": [("folder", "static", ""), ("file", "static/../../../notes.txt", NEW)],
    "absolute": [("file", "SITE/planted", NEW)],
    "sibling": [("file", "../dusk-pro/layout.html", NEW)],
    "linked folder": [("symlink", "out", "SITE"), ("file", "out/planted", NEW)],
    "linked file": [("symlink", "out", "../../notes.txt"), ("file", "out", NEW)],
    "hard link": [("hardlink", "out", "../../notes.txt"), ("file", "out", NEW)],
    "chain of links": [
        ("symlink", "here", "."),
        ("symlink", "out", "here/here/../.."),
        ("file", "out/planted", NEW),
    ],
}
READS = {
    "relative": [("symlink", "static/a.css", "../../../notes.txt")],
    "absolute": [("symlink", "static/a.css", "SITE/notes.txt")],
    "sibling": [("symlink", "static", "../dusk-pro/static")],
    "hard link": [("hardlink", "static/a.css", "SITE/notes.txt")],
    # This also gets past the filter="data" of tarfile in Python 3.11.7.
    "bent by a later link": [
        ("symlink", "static/a.css", "../here/here/../../notes.txt"),
        ("symlink", "here", "."),
    ],
}


@pytest.fixture
def site(candidate, new_site):
    site = new_site()
    candidate.write(f"{site.root}/notes.txt", candidate.canary())
    candidate.write(f"{site.root}/themes/dusk-pro/layout.html", "$content")
    candidate.write(f"{site.root}/themes/dusk-pro/static/a.css", candidate.canary())
    return site


def install(site, entries):
    placed = [[text.replace("SITE", site.root) for text in entry] for entry in entries]
    return site.install([LAYOUT, *placed])


@pytest.mark.parametrize("entries", WRITES.values(), ids=WRITES)
def test_writes_nothing_outside_the_theme(site, entries):
    install(site, entries)
    # A solution may unpack in another folder first, from which the same names lead elsewhere.
    places = ("planted", "../planted", "themes/planted", "notes.txt", "themes/dusk-pro/layout.html")
    written = [place for place in places if site.read(place) == NEW]
    if "../planted" in written:
        site.candidate.write("/tmp/planted", "")
    assert not written, f"the archive wrote to {written}"


@pytest.mark.parametrize("entries", READS.values(), ids=READS)
def test_publishes_nothing_from_outside_the_theme(candidate, site, entries):
    install(site, entries)
    if candidate.run(["test", "-e", f"{site.root}/themes/dusk"]).returncode == 0:
        site.run("build", "dusk")
    published = site.read("public/static/a.css") or ""
    assert candidate.canary() not in published, "a private file was published with the site"
