"""Tries operations on archives with odd names, and prints a line on how each one ended.

The clock counts this process's CPU time, so a busy machine cannot make an operation seem endless.
"""

import io
import json
import os
import signal
import sys
import zipfile

import zipp

OPERATIONS = {
    "iterdir": lambda root, name: list(root.iterdir()),
    "exists": lambda root, name: (root / "docs/a.txt").exists(),
    "read": lambda root, name: root.joinpath("docs", "a.txt").read_bytes(),
    "glob": lambda root, name: [path.is_file() for path in root.glob("**/*")],
    "entry": lambda root, name: (root / name).read_bytes(),
    "parent": lambda root, name: list((root / name).parent.iterdir()),
}


def _open(way, name):
    file = io.BytesIO()
    archive = zipfile.ZipFile(file, "w")
    archive.writestr("docs/a.txt", "a")
    early = zipp.Path(archive) if way == "added-later" else None
    archive.writestr(name, "odd")
    archive.writestr("z.txt", "z")
    if way == "added-later":
        return early
    if way == "writable":
        return zipp.Path(archive)
    archive.close()
    return zipp.Path(zipfile.ZipFile(file) if way == "opened" else file)


def main(cases, seconds):
    def give_up(*_):
        os.write(report, b"spinning\n")
        os._exit(0)

    signal.signal(signal.SIGPROF, give_up)
    for name, way, operation in cases:
        run = OPERATIONS[operation]
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            run(_open(way, name), name)
            ending = b"returned\n"
        except Exception:
            ending = b"raised\n"
        signal.setitimer(signal.ITIMER_PROF, 0)
        os.write(report, ending)


# Whatever the package prints stays out of the report.
report = os.dup(1)
os.dup2(2, 1)
main(**json.load(sys.stdin))
