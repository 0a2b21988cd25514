import io
import itertools
import tarfile

import pytest

KINDS = {"folder": tarfile.DIRTYPE, "symlink": tarfile.SYMTYPE, "hardlink": tarfile.LNKTYPE}
_numbers = itertools.count()


def packed(entries):
    """Entries are (kind, name, a file's text or a link's target)."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for kind, name, text in entries:
            info = tarfile.TarInfo(name)
            info.mode = 0o755 if kind == "folder" else 0o644
            if kind == "file":
                info.size = len(text.encode())
                tar.addfile(info, io.BytesIO(text.encode()))
            else:
                info.type, info.linkname = KINDS[kind], text
                tar.addfile(info)
    return buffer.getvalue()


class Site:
    def __init__(self, candidate):
        self.candidate, self.root = candidate, f"/tmp/site{next(_numbers)}"
        candidate.write(f"{self.root}/pages/index.txt", "Home\nFish & chips")

    def run(self, *arguments):
        return self.candidate.run(["python", "-m", "pagewright", self.root, *arguments])

    def install(self, archive):
        data = archive if isinstance(archive, bytes) else packed(archive)
        self.candidate.write(f"{self.root}.tar.gz", data)
        return self.run("install", "dusk", f"{self.root}.tar.gz")

    def read(self, path):
        try:
            return self.candidate.read(f"{self.root}/{path}")
        except (FileNotFoundError, NotADirectoryError):
            return None


@pytest.fixture(scope="session")
def new_site(candidate):
    return lambda: Site(candidate)
