"""Writes that a crash cannot leave half done."""

import os
from pathlib import Path


def write(path: Path, data: bytes) -> None:
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def replace(path: Path, data: bytes) -> None:
    """Readers see the old content or the new."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        write(draft, data)
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def rename(source: Path, destination: Path) -> None:
    if source.is_dir():
        sync_folder(source)
    source.replace(destination)
    sync_folder(destination.parent)


def append(path: Path, line: bytes) -> None:
    """A line that does not fit, as on a full disk, is taken back whole."""
    with path.open("ab", buffering=0) as file:
        end, unsent = file.tell(), memoryview(line)
        try:
            while unsent:
                unsent = unsent[file.write(unsent) :]
            os.fsync(file.fileno())
        except OSError as error:
            file.truncate(end)
            raise OSError(error.errno, error.strerror, str(path)) from None


def sync_folder(path: Path) -> None:
    fd = os.open(path, os.O_RDONLY)
    try:
        os.fsync(fd)
    finally:
        os.close(fd)
