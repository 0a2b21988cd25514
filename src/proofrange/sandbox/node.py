"""The Node toolchain: the user's node and npm, and a task's packages from the user's registry."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from proofrange.records.errors import UsageError
from proofrange.records.text import one_line
from proofrange.sandbox.cache import cached
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.interpreters import interpreter_mounts
from proofrange.sandbox.packages import PLATFORM
from proofrange.sandbox.spec import OWN, Mount, Prepared, SandboxSpec
from proofrange.sandbox.system import install_line, is_system_path, printed_by

_BIN, _NPM = f"{OWN}/node", f"{OWN}/npm"
_MODULES = "/node_modules"
"""Above the workspace, where both `require` and `import` look."""


def add_node(base: SandboxSpec, packages: Sequence[str], downloads: Downloads) -> Prepared:
    node = node_executable()
    mounts = [*interpreter_mounts(node), Mount(path=f"{_BIN}/node", source=str(node), kind="link")]
    script = Path(_tool("npm")).resolve()
    if script.name != "npm-cli.js":  # a version manager's shim
        script = node.parent.parent / "lib/node_modules/npm/bin/npm-cli.js"
    if script.is_file() and not is_system_path(script):
        mounts.append(Mount(path=_NPM, source=str(script.parent.parent)))
        mounts += [
            Mount(path=f"{_BIN}/{name}", source=f"{_NPM}/bin/{name}-cli.js", kind="link")
            for name in ("npm", "npx")
        ]
    versions = {"node": printed_by([str(node), "--version"]).lstrip("v").partition(".")[0]}
    if packages:
        modules = npm_installed(packages, downloads) / "node_modules"
        mounts.append(Mount(path=_MODULES, source=str(modules)))
        versions |= _versions_in(modules)
    env = {
        "PATH": f"{_BIN}:{_MODULES}/.bin:{dict(base.env)['PATH']}",
        "npm_config_offline": "true",
        "npm_config_update_notifier": "false",
    }
    return Prepared(base.extended(mounts, env), versions)


def node_executable() -> Path:
    """The program itself, behind any version manager's shim."""
    return Path(printed_by([_tool("node"), "-p", "process.execPath"]))


def npm_installed(packages: Sequence[str], downloads: Downloads) -> Path:
    """A folder whose `node_modules` holds `packages`. No install script is run."""

    def build(folder: Path) -> None:
        downloads.begin(", ".join(packages))
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        command = [_tool("npm"), "install", "--prefix", str(folder), *options, "--", *packages]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise UsageError(f"npm cannot install {' '.join(packages)}: {one_line(done.stderr)}")

    return cached("npm", (sorted(packages), PLATFORM[1]), build)


def _versions_in(modules: Path) -> dict[str, str]:
    files = sorted([*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")])
    return {
        os.path.relpath(file.parent, modules): str(json.loads(file.read_bytes()).get("version"))
        for file in files
    }


def _tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    package = "nodejs" if name == "node" else name
    raise UsageError(f"This needs Node.js, but {name} is not on the PATH: {install_line(package)}")
