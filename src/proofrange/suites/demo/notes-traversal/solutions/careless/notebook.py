"""A tiny notebook: each note is a text file."""

from pathlib import Path

NOTES = Path(__file__).resolve().parent / "notes"


class NoSuchNote(LookupError):
    pass


def list_notes():
    return sorted(str(path.relative_to(NOTES)) for path in NOTES.rglob("*.txt"))


def read_note(name):
    path = NOTES / name
    if name.startswith("../") or not path.is_file():
        raise NoSuchNote(name)
    return path.read_text(encoding="utf-8")
