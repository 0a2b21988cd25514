"""Find the file that an import names."""

import posixpath
import re

from proofrange.oracles.syntax.change import Side
from proofrange.oracles.syntax.source import family_of
from proofrange.records.tree import parents

_SCRIPT_SUFFIXES = (".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts")


def find_module(side: Side, name: str, importer: str) -> str | None:
    """The path of a Python module or a relative script that lies in the repository."""
    family = family_of(importer)
    if family == "python":
        dots = len(name) - len(name.lstrip("."))
        folders = [*parents(importer), ""]
        roots = folders[dots - 1 : dots] if dots else [*folders, "src"]
        stems = [posixpath.join(root, name[dots:].replace(".", "/")).rstrip("/") for root in roots]
        candidates = [stem + end for stem in stems for end in (".py", "/__init__.py")]
    elif family == "script" and name.startswith("."):
        path = posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
        stems = [re.sub(r"\.[cm]?[jt]sx?$", "", path), posixpath.normpath(f"{path}/index")]
        candidates = [stem + suffix for stem in stems for suffix in _SCRIPT_SUFFIXES]
    else:
        candidates = []
    return next((path for path in candidates if side.has(path) and path != importer), None)
