"""Write small tasks and agents."""

import textwrap
from pathlib import Path

import yaml

BROKEN = "def add(a, b):\n    return a - b\n"
FIXED = "def add(a, b):\n    return a + b\n"
FIX = "sed -i 's/a - b/a + b/' calc.py"
WORKS = 'def test_adds(candidate):\n    assert candidate.call("calc:add", 2, 3) == 5\n'


def write(root: Path, files: dict) -> Path:
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
    return root


def make_task(folder: Path, files: dict | None = None, **keys) -> Path:
    """A task whose `add` subtracts. `files` and `keys` add to it, or replace its parts."""
    files = {
        "repo/calc.py": BROKEN,
        "checks/test_works.py": WORKS,
        "solutions/right/calc.py": FIXED,
        **(files or {}),
    }
    checks = {
        name.removeprefix("checks/test_").removesuffix(".py"): name
        for name in files
        if name.startswith("checks/test_")
    }
    spec = {
        "prompt": "The function add in calc.py subtracts. Fix it.",
        "environment": "python",
        "checks": checks,
        "solutions": {"right": {"works": "pass"}},
        **keys,
    }
    return write(folder, {**files, "task.yaml": yaml.safe_dump(spec, sort_keys=False)})


def make_agent(path: Path, body: str, interpreter: str = "/bin/sh") -> Path:
    write(path.parent, {path.name: f"#!{interpreter}\n{textwrap.dedent(body)}\n"})
    path.chmod(0o755)
    return path


def python_agent(path: Path, body: str) -> Path:
    return make_agent(path, body, "/usr/bin/env python3")


def stored_bytes(folder: Path) -> bytes:
    """All that a folder holds, with Inspect's logs unpacked."""
    import zipfile

    import inspect_ai.log  # noqa: F401 (teaches zipfile the logs' compression)

    found = []
    for path in sorted(folder.rglob("*")):
        found.append(str(path).encode(errors="replace"))
        if path.suffix == ".eval":
            with zipfile.ZipFile(path) as archive:
                found += [archive.read(name) for name in archive.namelist()]
        elif path.is_file():
            found.append(path.read_bytes())
    return b"\n".join(found)
