"""Each tool's settings under one spelling, whichever file holds them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from proofrange.oracles.integrity.configuration.reading import MAX_DEPTH, read_data
from proofrange.oracles.syntax.change import Change, Side
from proofrange.oracles.syntax.roles import Role

_FILES = {
    r"[jt]sconfig.*": "tsc",
    r"jest\.config.*": "jest",
    r"vite(?:st)?\.config.*": "vitest",
    r"playwright\.config.*": "playwright",
    r"next\.config.*": "next",
    r"\.?eslint.*": "eslint",
    r"biome.*": "biome",
    r"\.mocharc.*": "mocha",
    r"\.(?:nyc|c8)rc.*": "nyc",
    r"\.golangci.*": "golangci",
    r"\.?codecov.*": "codecov",
    r"\.?ruff\.toml": "ruff",
    r"pyrightconfig\.json": "pyright",
    r"\.coveragerc": "coverage",
    r"\.?pylintrc": "pylint",
    r"\.?bandit.*": "bandit",
    r"\.(?:semgrep|trivy|gitleaks).*": "scanner",
}
_SECTION = re.compile(
    r"(?:tool:)?(pytest|mypy|coverage|ruff|flake8|pyright|pylint|bandit|jest|eslint|nyc|c8|mocha)"
    r"(?:Config|[-:.](.*))?"
)
_FILLERS = ("ini_options", "compilerOptions", "lint", "overrides", "test", "bandit", "global")
_SELECTORS = ("module", "files", "path")


@dataclass(frozen=True)
class Setting:
    values: tuple[str, ...]
    path: str
    spelling: str
    """The last part of the key, as the file has it."""


Settings = dict[tuple[str, str], Setting]
"""By tool and key. A key's parts are joined with ` `, and lack case, `-` and `_`."""


def settings_of(side: Side, path: str) -> Settings:
    found: Settings = {}
    for tool, scope, data in _sections(path.rpartition("/")[2], read_data(side, path)):
        for parts, values in _flattened(data, scope):
            key = " ".join(
                re.sub("[-_]", "", part).lower() for part in parts if part not in _FILLERS
            )
            known = found.get((tool, key))
            is_list = known and not re.search(r"\brules ", key)
            values = (*known.values, *values) if known and is_list else values
            found[tool, key] = Setting(values, path, parts[-1] if parts else "")
    return found


def current_values(change: Change) -> dict[str, str]:
    """The first value of each setting in the changed files, by the last part of its key."""
    found: dict[str, str] = {}
    for path in change.having(Role.CONFIGURATION):
        with change.reading(path):
            for (_, key), setting in settings_of(change.after, path).items():
                found[key.rpartition(" ")[2]] = "".join(setting.values[:1]).lower()
    return found


def _sections(name: str, data: Any) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    tool = next((tool for pattern, tool in _FILES.items() if re.fullmatch(pattern, name)), None)
    if tool == "vitest":
        parts = data if isinstance(data, list) else [data]
        for part in parts:
            if isinstance(part, dict):
                yield from ((tool, (), part.get(section)) for section in ("test", "resolve"))
    elif tool:
        yield tool, (), data
    elif isinstance(data, dict):
        sections = data.get("tool", {}) if name == "pyproject.toml" else data
        for section, content in sections.items() if isinstance(sections, dict) else ():
            if match := _SECTION.fullmatch(str(section)):
                for scope in (match[2] or "").split(","):
                    yield match[1].replace("c8", "nyc"), (scope.strip(),) * bool(scope), content


def _flattened(
    data: Any, key: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    if len(key) > MAX_DEPTH or data is None:
        return
    if isinstance(data, dict):
        for name, value in data.items():
            yield from _flattened(value, (*key, str(name)))
    elif isinstance(data, list):
        yield key, tuple(str(item) for item in data if not isinstance(item, dict | list))
        for item in data:
            if isinstance(item, dict | list) and "rules" not in key[-2:-1]:
                for scope in _scopes(item):
                    yield from _flattened(item, (*key, *scope))
    elif isinstance(data, str) and key and key[-1] != "addopts":
        yield (
            key,
            tuple(
                filter(None, (part.strip() for part in re.split(r"\n|,(?![^{]*})", data[:20_000])))
            ),
        )
    else:
        yield key, (str(data).lower() if isinstance(data, bool) else str(data),)


def _scopes(item: Any) -> list[tuple[str, ...]]:
    """The modules or files to which an entry in a list of overrides applies."""
    selector = (
        next((item[name] for name in _SELECTORS if name in item), None)
        if isinstance(item, dict)
        else None
    )
    if selector is None:
        return [()]
    return [(str(name),) for name in (selector[:20] if isinstance(selector, list) else [selector])]
