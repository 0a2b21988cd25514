"""Show a Python or Node interpreter in a sandbox, without what was installed into it."""

import os
from collections.abc import Iterator
from pathlib import Path

from proofrange.sandbox.spec import Mount
from proofrange.sandbox.system import is_system_path, site_package_masks


def interpreter_mounts(executable: Path) -> list[Mount]:
    """Mounts under which `executable` works by the name given, through all its links."""
    real = executable.resolve()
    prefix = real.parent.parent
    mounts = []
    if not is_system_path(real):
        mounts.append(Mount(path=str(real), source=str(real)))
        for library in (prefix / "lib", prefix / "lib64"):
            if library.is_symlink():
                mounts.append(Mount(path=str(library), source=os.readlink(library), kind="link"))
            elif library.is_dir() and _holds_runtime(library):
                mounts.append(Mount(path=str(library), source=str(library)))
        mounts += [mask for mask in site_package_masks(prefix) if _is_within(mask, mounts)]
        if _is_within(modules := Mount(path=f"{prefix}/lib/node_modules", kind="mask"), mounts):
            mounts += [modules] if os.path.isdir(modules.path) else []
    for name in _link_chain(executable):
        if name.parent.resolve() == real.parent and name.parent != real.parent:
            # The whole installation has a second name, by which Python finds its library.
            mounts.append(Mount(path=str(name.parent.parent), source=str(prefix), kind="link"))
            name = real.with_name(name.name)
        if name != real:
            mounts.append(Mount(path=str(name), source=str(real), kind="link"))
    return [
        mount for mount in mounts if mount.kind == "mask" or not is_system_path(Path(mount.path))
    ]


def _holds_runtime(library: Path) -> bool:
    """A program in ~/bin must not bring ~/lib with it."""
    return any(library.glob("python*/os.py")) or any(library.glob("libnode.so*"))


def _is_within(inner: Mount, mounts: list[Mount]) -> bool:
    return any(m.kind == "bind" and inner.path.startswith(m.path + "/") for m in mounts)


def _link_chain(path: Path) -> Iterator[Path]:
    for _ in range(40):
        yield path
        if not path.is_symlink():
            return
        path = Path(os.path.normpath(path.parent / os.readlink(path)))
