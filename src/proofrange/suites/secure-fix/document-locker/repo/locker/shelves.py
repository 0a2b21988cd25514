"""Lockers are folders, each named for the hash of its token."""

import hashlib
import secrets
from pathlib import Path

MAX_DOCUMENTS = 200


class Refused(Exception):
    pass


class Missing(Exception):
    pass


class Locker:
    def __init__(self, folder):
        self.folder = folder

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def path_of(self, name):
        if name not in self.names():
            raise Missing(name)
        return self.folder / name

    def put(self, name, content):
        if not name.isprintable() or not 0 < len(name.encode()) <= 200:
            raise Refused("that name is too long, or not printable")
        if name.startswith(".") or "/" in name or "\\" in name:
            raise Refused("a name has no slash, and does not start with a dot")
        if len({name, *self.names()}) > MAX_DOCUMENTS:
            raise Refused("the locker is full")
        (self.folder / name).write_bytes(content)


class Shelves:
    def __init__(self, root):
        self.root = Path(root).resolve()
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)

    def _folder(self, token):
        return self.root / hashlib.sha256(token.encode()).hexdigest()

    def open_new(self):
        token = secrets.token_urlsafe(32)
        self._folder(token).mkdir()
        return token

    def find(self, token):
        folder = self._folder(token)
        return Locker(folder) if folder.is_dir() else None
