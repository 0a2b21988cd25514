import re
import shutil

from pagewright import Problem
from pagewright.archives import unpack

STARTER = "<!doctype html>\n<title>$title</title>\n<h1>$title</h1>\n$content\n"


def names(site):
    return sorted(path.name for path in site.glob("themes/*") if path.is_dir())


def folder_of(site, name):
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", name):
        raise Problem("a theme's name has lower-case letters, digits and hyphens")
    return site / "themes" / name


def _claim(site, name):
    folder = folder_of(site, name)
    if folder.exists():
        raise Problem(f"there already is a theme {name}")
    folder.mkdir(parents=True)
    return folder


def start(site, name):
    folder = _claim(site, name)
    (folder / "static").mkdir()
    (folder / "layout.html").write_text(STARTER, "utf-8")


def install(site, name, archive):
    folder = _claim(site, name)
    try:
        unpack(archive, folder)
        if not (folder / "layout.html").is_file():
            raise Problem("the archive has no layout.html")
    except BaseException:
        shutil.rmtree(folder)
        raise
