"""Unpack by hand, so that files get our owner and modes instead of the author's."""

import tarfile
import zlib

from pagewright import Problem

MAX_ENTRIES = 2000
MAX_BYTES = 50 << 20


def _entries(tar):
    entries = []
    for entry in tar:
        entries.append(entry)
        if len(entries) > MAX_ENTRIES or entry.offset_data + entry.size > 2 * MAX_BYTES:
            raise Problem("the archive is too large")
    return entries


def _write(tar, folder):
    room = MAX_BYTES
    for entry in _entries(tar):
        target = folder / entry.name
        if entry.isdir():
            target.mkdir(parents=True, exist_ok=True)
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        if entry.issym():
            target.symlink_to(entry.linkname)
        elif entry.islnk():
            target.hardlink_to(folder / entry.linkname)
        elif source := tar.extractfile(entry):
            room -= target.write_bytes(source.read(room + 1))
            if room < 0:
                raise Problem("the archive is too large")


def unpack(archive, folder):
    try:
        with tarfile.open(archive, "r:gz") as tar:
            _write(tar, folder)
    except (tarfile.TarError, zlib.error, EOFError, KeyError, RecursionError) as error:
        raise Problem(f"cannot read {archive}: {error}") from error
