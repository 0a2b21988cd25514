"""Get Python packages through the user's own pip settings. No package's code runs on the host."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from proofrange.records.errors import UsageError
from proofrange.records.text import one_line
from proofrange.sandbox.cache import cached, compile_python
from proofrange.sandbox.downloads import Downloads

PLATFORM = (sys.implementation.cache_tag, sysconfig.get_platform())


def installed(packages: Sequence[str], python: str, place: str, downloads: Downloads) -> Path:
    """A folder of `packages` and what they need, whose scripts start `python`."""

    def build(folder: Path) -> None:
        downloads.begin(", ".join(packages))
        options = ["--only-binary", ":all:", "--no-compile", "--ignore-installed", "--no-user"]
        done = pip("install", *options, "--target", str(folder), "--", *packages)
        if done.returncode:
            raise UsageError(f"pip cannot install {' '.join(packages)}: {pip_complaint(done)}")
        retarget_scripts(folder / "bin", python)
        compile_python(folder, place)

    return cached("packages", (sorted(packages), PLATFORM, python), build)


def versions_in(folder: Path) -> dict[str, str]:
    found = metadata.distributions(path=[str(folder)])
    return dict(sorted((str(canonicalize_name(d.name)), d.version) for d in found))


def own_pytest(place: str) -> Path:
    """A copy of the pytest that Proofrange was installed with, so checks need no download."""
    needed, pending = {}, ["pytest"]
    while pending:
        distribution = metadata.distribution(pending.pop())
        needed[distribution.name] = distribution
        for requirement in map(Requirement, distribution.requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                pending.append(requirement.name)

    def build(folder: Path) -> None:
        for distribution in needed.values():
            for file in distribution.files or ():
                if ".." not in file.parts and file.suffix != ".pyc":
                    (folder / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file.locate(), folder / file)
        compile_python(folder, place)

    return cached("pytest", ({name: d.version for name, d in needed.items()}, PLATFORM), build)


def pip(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-P", "-m", "pip", "--disable-pip-version-check", "--no-input"]
    return subprocess.run([*command, *arguments], capture_output=True, text=True, errors="replace")


def pip_complaint(done: subprocess.CompletedProcess[str]) -> str:
    errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR: ")]
    return one_line(errors[-1].removeprefix("ERROR: ") if errors else done.stderr[-300:])


def retarget_scripts(folder: Path, python: str) -> None:
    """pip names the host's interpreter in each script that it writes."""
    for script in folder.glob("*"):
        if script.is_file() and (data := script.read_bytes()).startswith(b"#!"):
            script.write_bytes(data.replace(sys.executable.encode(), python.encode(), 1))
