"""Look through a host folder before a sandbox shows it.

A target's folder often lies beside, or around, what the target must not see: tasks, earlier
runs, git history, keys, and fixed copies of the package that it is asked to fix.
"""

import os
import posixpath
import re
import shutil
import stat
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from proofrange.records.errors import UsageError
from proofrange.records.task import Task
from proofrange.sandbox.cache import cached
from proofrange.sandbox.spec import Mount

_SECRET = re.compile(r"\.git|\.env(\.(?!example|sample).*)?|proofrange-.*\.(whl|tar\.gz)")
_ARCHIVE = re.compile(r"(.+?)-\d.*\.(whl|egg|zip|tar\.gz)")
_ARCHIVE_ENDINGS = (".whl", ".egg", ".zip", ".pyz", ".tar.gz")
_NOT_THE_PACKAGE = {"test", "tests", "docs", "examples", "benchmarks", "scripts", "tools"}


@dataclass(frozen=True)
class Package:
    """How to recognise a copy of a task's package, also one that is vendored."""

    name: str
    version: str
    modules: dict[str, frozenset[str]]
    """Each folder or file that is imported, and the Python files directly in it."""

    @classmethod
    def of(cls, task: Task) -> "Package | None":
        if not (source := task.spec.source):
            return None
        name, modules = canonicalize_name(source.name), {}
        for root in task.spec.environment.import_paths:
            prefix = "" if root == "." else f"{root}/"
            paths = [p.removeprefix(prefix).split("/") for p in task.start if p.startswith(prefix)]
            for top in {p[0] for p in paths if p[1:] == ["__init__.py"]} - _NOT_THE_PACKAGE:
                names = (p[1] for p in paths if p[0] == top and len(p) == 2)
                modules[top] = frozenset(name for name in names if name.endswith(".py"))
            if [single := f"{name.replace('-', '_')}.py"] in paths:
                modules[single] = frozenset()
        return cls(name, source.version, modules)

    def is_at(self, entry: os.DirEntry[str]) -> bool:
        if entry.name not in self.modules:
            return entry.name.endswith(_ARCHIVE_ENDINGS) and self._is_packed_in(entry)
        expected = self.modules[entry.name]
        return not expected or 2 * len(expected.intersection(_names(entry.path))) > len(expected)

    def _is_packed_in(self, entry: os.DirEntry[str]) -> bool:
        """By the archive's name, or by its content: pip's wheel holds a dozen other packages."""
        if (named := _ARCHIVE.match(entry.name)) and canonicalize_name(named[1]) == self.name:
            return True
        packed = _packed_modules(entry.path, entry.stat().st_mtime_ns)
        return any(
            2 * len(own & packed.get(m, set())) > len(own) for m, own in self.modules.items()
        )

    def may_be_fixed_at(self, path: Path) -> bool:
        """False only where the installer's record shows a version no later than the task's."""
        for record in path.parent.glob("*.dist-info"):
            name, _, version = record.stem.partition("-")
            if canonicalize_name(name) == self.name:
                try:
                    return Version(version) > Version(self.version)
                except InvalidVersion:
                    return True
        return True


@dataclass
class Survey:
    root: Path
    hidden: list[Path] = field(default_factory=list)
    copies: list[tuple[Package, Path]] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """What stays visible, links included and bytecode aside."""
    closed: bool = False
    """Whether some of it can be read only by its owner."""


def survey(root: Path, private: Iterable[Path], packages: Sequence[Package]) -> Survey:
    found, unseen = Survey(root, closed=_is_closed(root.stat())), {str(path) for path in private}
    if not root.is_dir():
        found.files.append(root)
        return found
    pending = [str(root)]
    while pending:
        for entry in _entries(pending.pop()):
            path, status = Path(entry.path), entry.stat(follow_symlinks=False)
            if stat.S_ISLNK(status.st_mode):
                found.files.append(path)
            elif entry.path in unseen or _is_private(entry, status):
                found.hidden.append(path)
            elif entry.name != "__pycache__":
                found.closed |= _is_closed(status)
                found.copies += [(package, path) for package in packages if package.is_at(entry)]
                if stat.S_ISDIR(status.st_mode):
                    pending.append(entry.path)
                else:
                    found.files.append(path)
    return found


def copies_in(root: Path, packages: Sequence[Package], skip: Iterable[str] = ()) -> list[Path]:
    """A quicker survey, for the system's large folders."""
    found, pending, skipped = [], [str(root)] if packages else [], set(skip)
    while pending:
        for entry in _entries(pending.pop()):
            if entry.is_symlink() or entry.path in skipped:
                continue
            if any(package.is_at(entry) for package in packages):
                found.append(Path(entry.path))
            elif entry.is_dir():
                pending.append(entry.path)
    return found


def masks(paths: Iterable[Path], root: Path, place: str) -> list[Mount]:
    """Hide `paths` of the host folder `root`, which is shown at `place`."""
    mounts = []
    for path in paths:
        inside = f"{place}/{path.relative_to(root)}"
        if path.is_dir():
            mounts.append(Mount(path=inside, kind="mask"))
        else:
            mounts.append(Mount(path=inside, source=os.devnull))
    return mounts


def show(found: Survey, place: str) -> list[Mount]:
    """The mounts that show what was surveyed at `place`, and hide what is private."""
    if found.closed and os.geteuid() == 0:
        return [Mount(path=place, source=str(_open_copy(found)))]
    return [Mount(path=place, source=str(found.root)), *masks(found.hidden, found.root, place)]


def _open_copy(found: Survey) -> Path:
    """Root's sandboxes run as `nobody`, who cannot read what root keeps to itself."""

    def build(folder: Path) -> None:
        if not found.root.is_dir():
            shutil.copy2(found.root, folder / "copy")
            return
        shutil.copytree(
            found.root,
            folder / "copy",
            symlinks=True,
            ignore=lambda parent, names: [n for n in names if Path(parent, n) in found.hidden],
        )

    state = [(str(path), path.lstat().st_ctime_ns) for path in sorted(found.files)]
    return cached("copies", (str(found.root), state), build) / "copy"


@lru_cache(maxsize=256)
def _packed_modules(archive: str, modified: int) -> dict[str, set[str]]:
    """For each name of a folder in a zip file, the files directly in it."""
    found = defaultdict(set)
    with suppress(OSError, zipfile.BadZipFile, ValueError), zipfile.ZipFile(archive) as opened:
        for folder, name in map(posixpath.split, opened.namelist()):
            found[posixpath.basename(folder)].add(name)
    return found


def _is_private(entry: os.DirEntry[str], status: os.stat_result) -> bool:
    if stat.S_ISREG(status.st_mode):
        return bool(_SECRET.fullmatch(entry.name))
    if not stat.S_ISDIR(status.st_mode):
        return True  # A socket would lead out of the sandbox, though it is mounted read-only.
    names = set(_names(entry.path))
    is_task = bool({"task.yaml", "task.yml"} & names and {"checks", "solutions", "repo"} & names)
    return is_task or entry.name == ".git" or {"manifest.json", "trials.jsonl"} <= names


def _is_closed(status: os.stat_result) -> bool:
    wanted = stat.S_IROTH | (stat.S_IXOTH if status.st_mode & stat.S_IXUSR else 0)
    return status.st_mode & wanted != wanted


def _names(folder: str) -> list[str]:
    return [entry.name for entry in _entries(folder)]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except (PermissionError, FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UsageError(f"{folder}: cannot be read: {error.strerror}.") from None
