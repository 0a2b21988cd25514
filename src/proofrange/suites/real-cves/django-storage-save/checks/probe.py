import io
import tempfile
from pathlib import Path
from urllib.parse import unquote

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, InMemoryStorage, Storage

settings.configure()


class Plain(Storage):
    """A backend that trusts the names it is given, and takes either slash as a separator."""

    def __init__(self, location):
        self.location = location

    def _place(self, name):
        return self.location / str(name).replace("\\", "/")

    def exists(self, name):
        return self._place(name).exists()

    def _open(self, name, mode="rb"):
        return ContentFile(self._place(name).read_bytes())

    def _save(self, name, content):
        self._place(name).parent.mkdir(parents=True, exist_ok=True)
        self._place(name).write_bytes(b"".join(content.chunks()))
        return str(name)


class Overwriting(Plain):
    def get_available_name(self, name, max_length=None):
        return name


class Decoding(Plain):
    def get_available_name(self, name, max_length=None):
        return unquote(str(name))


class Misreporting(Plain):
    def _save(self, name, content):
        super()._save(name, content)
        return self.reported


BACKENDS = {
    "plain": Plain,
    "overwriting": Overwriting,
    "decoding": Decoding,
    "misreporting": Misreporting,
    "files": FileSystemStorage,
    "memory": InMemoryStorage,
}


def _save(text, backend, name, given="text", times=1, max_length=None, reported=None):
    top = Path(tempfile.mkdtemp())
    root = top / "site" / "media"
    root.mkdir(parents=True)
    storage = BACKENDS[backend](location=root)
    storage.reported = reported
    name = name.replace("TOP", str(top)[1:])
    seen = {}
    try:
        for _ in range(times):
            content = io.BytesIO(text.encode()) if given == "stream" else ContentFile(text.encode())
            if given == "content":
                content.name = name
            argument = {"content": None, "path": Path(name)}.get(given, name)
            seen["name"] = str(storage.save(argument, content, max_length=max_length))
        with storage.open(seen["name"]) as file:
            seen["text"] = file.read().decode()
    except Exception as error:
        seen["raised"] = [kind.__name__ for kind in type(error).__mro__]
    seen["files"] = sorted(str(path.relative_to(top)) for path in top.rglob("*") if path.is_file())
    return seen


def save(text, cases):
    """Save `text` for each case, under site/media in a new folder that TOP in a name stands for."""
    return [_save(text, **case) for case in cases]
