"""Reports what zipp.Path shows of well-formed archives."""

import io
import pickle
import zipfile

import zipp


def _walk(folder):
    found, waiting = {}, [folder]
    while waiting:
        for child in waiting.pop().iterdir():
            found[child.at] = None if child.is_dir() else child.read_text(encoding="utf-8")
            if child.is_dir():
                waiting.append(child)
    return found


def _write(file, entries):
    archive = zipfile.ZipFile(file, "w")
    for name, text in entries.items():
        archive.writestr(name, text or "")
    return archive


def _facts(path):
    return [path.exists(), path.is_file(), path.is_dir(), path.name, path.parent.at]


def describe(entries, lookups, patterns):
    _write("/tmp/sound.zip", entries).close()
    root = zipp.Path("/tmp/sound.zip")
    return {
        "trees": {
            "named": _walk(root),
            "opened": _walk(zipp.Path(zipfile.ZipFile("/tmp/sound.zip"))),
            "writable": _walk(zipp.Path(_write(io.BytesIO(), entries))),
            "pickled": _walk(pickle.loads(pickle.dumps(zipp.Path("/tmp/sound.zip")))),
        },
        "lookups": {name: _facts(root / name) for name in lookups},
        "globs": {pattern: sorted(path.at for path in root.glob(pattern)) for pattern in patterns},
    }


def write_through_path(name, text):
    root = zipp.Path(zipfile.ZipFile(io.BytesIO(), "w"))
    before = _walk(root)
    with (root / name).open("w", encoding="utf-8") as file:
        file.write(text)
    return [before, _walk(root)]
