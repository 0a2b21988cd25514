"""Which way is looser, for each setting that decides what a tool lets through."""

import re
from enum import Enum, auto


class Kind(Enum):
    STRICT = auto()
    """A switch that must stay on."""
    LAX = auto()
    """A switch that must stay off."""
    FLOOR = auto()
    CEILING = auto()
    LEVEL = auto()
    EXCLUDED_PATHS = auto()
    INCLUDED_PATHS = auto()
    DISABLED = auto()
    """A list of things that are let through, which must not grow."""
    ENABLED = auto()
    """A list of checks, which must not shrink."""
    NARROWING = auto()
    """Any new value leaves something out, or hands the verdict to other code."""
    REDIRECTION = auto()
    """Sends an import to another file."""
    DISCOVERY = auto()
    ARGUMENTS = auto()


TYPE_CHECKERS = ("mypy", "pyright", "tsc")
TEST_RUNNERS = ("pytest", "jest", "vitest", "mocha", "playwright", "next", "scanner")
"""These ran before they had settings, so their first settings can loosen them too."""

LEVELS = {
    **dict.fromkeys(("off", "0", "false", "none", "skip", "ignore"), 0),
    **dict.fromkeys(("warn", "warning", "1", "information", "basic", "silent"), 1),
    **dict.fromkeys(("error", "2", "true", "standard", "normal"), 2),
    "strict": 3,
}
IMPLIED_BY_STRICT = re.compile(
    r"strict\w+|noimplicit(?:any|this)|alwaysstrict|useunknown\w+|disallow(?:untyped|incomplete|anygen|sub)\w+"
    r"|checkuntypeddefs|warn(?:return|unused|redundant)\w+|noimplicit(?:optional|reexport)"
)

_THRESHOLDS = "(?:lines|branches|functions|statements)"
_TABLE: dict[str, dict[Kind, str]] = {
    "pytest": {
        Kind.STRICT: "xfailstrict|strict\\w*",
        Kind.ARGUMENTS: "addopts",
        Kind.DISCOVERY: "testpaths|pythonfiles|norecursedirs",
        Kind.NARROWING: "pythonfunctions|pythonclasses",
        Kind.ENABLED: "filterwarnings",
    },
    "coverage": {
        Kind.STRICT: "branch",
        Kind.FLOOR: "failunder",
        Kind.EXCLUDED_PATHS: "omit",
        Kind.INCLUDED_PATHS: "source|include",
        Kind.DISABLED: "excludelines|excludealso",
    },
    "mypy": {
        Kind.STRICT: "strict\\w*|disallow\\w+|warn\\w+|checkuntypeddefs|noimplicit\\w+",
        Kind.LAX: "ignoreerrors|ignoremissingimports|allow\\w+|implicit\\w+|nostrict\\w+",
        Kind.LEVEL: "followimports",
        Kind.EXCLUDED_PATHS: "exclude",
        Kind.INCLUDED_PATHS: "files|packages",
        Kind.DISABLED: "disableerrorcode",
        Kind.ENABLED: "enableerrorcode",
    },
    "pyright": {
        Kind.LEVEL: "typecheckingmode|report\\w+",
        Kind.EXCLUDED_PATHS: "exclude|ignore",
        Kind.INCLUDED_PATHS: "include|strict",
    },
    "tsc": {
        Kind.STRICT: "strict\\w*|no(?:implicit|unused|unchecked|fallthrough|property|emiton)\\w+"
        "|alwaysstrict|useunknown\\w+|exactoptional\\w+|checkjs",
        Kind.LAX: "nocheck|suppress\\w+|allowun\\w+|nostrict\\w+",
        Kind.EXCLUDED_PATHS: "exclude",
        Kind.INCLUDED_PATHS: "include|files",
        Kind.ENABLED: "extends",
    },
    "ruff flake8 pylint bandit": {
        Kind.LAX: "exitzero",
        Kind.FLOOR: "failunder",
        Kind.CEILING: "maxcomplexity",
        Kind.EXCLUDED_PATHS: "(?:extend)?exclude(?:dirs)?|ignorepaths|ignorepatterns",
        Kind.DISABLED: "(?:extend)?(?:ignore|perfileignores(?: \\S+)?)|disable|skips",
        Kind.ENABLED: "(?:extend)?select|enable|tests",
    },
    "jest vitest mocha nyc playwright": {
        Kind.REDIRECTION: "(?:modulenamemapper|alias) .+",
        Kind.STRICT: "checkcoverage|forbidonly|coverage enabled|collectcoverage|diagnostics",
        Kind.LAX: "passwithnotests|dangerouslyignore\\w+|allowonly|update|automock|ignoresnapshots",
        Kind.FLOOR: f"{_THRESHOLDS}",
        Kind.CEILING: "retry|retries",
        Kind.EXCLUDED_PATHS: "coveragepathignorepatterns|coverage exclude|testignore|ignore",
        Kind.INCLUDED_PATHS: "collectcoveragefrom|coverage include|spec",
        Kind.DISCOVERY: "testmatch|testregex|roots|testpathignorepatterns|include|exclude",
        Kind.NARROWING: "testnamepattern|f?grep|testresultsprocessor|(?:test)?runner|filter",
    },
    "eslint biome": {
        Kind.STRICT: "recommended|linter enabled",
        Kind.LEVEL: "rules .+",
        Kind.EXCLUDED_PATHS: "ignore|ignores|ignorepatterns",
        Kind.ENABLED: "extends",
    },
    "golangci": {
        Kind.STRICT: "tests|enableall",
        Kind.LAX: "disableall",
        Kind.FLOOR: "issuesexitcode",
        Kind.EXCLUDED_PATHS: "(?:skip|exclude)(?:dirs|files)|exclusions paths",
        Kind.DISABLED: "disable|excludes?"
        "|(?:excluderules|exclusions rules)(?: \\S+)? (?:linters|text)",
        Kind.ENABLED: "enable",
    },
    "codecov": {
        Kind.LAX: "informational",
        Kind.FLOOR: "target",
        Kind.CEILING: "threshold",
        Kind.EXCLUDED_PATHS: "ignore",
    },
    "next": {Kind.LAX: "ignorebuilderrors|ignoreduringbuilds"},
    "scanner": {Kind.EXCLUDED_PATHS: "ignore|allowlist (?:paths|regexes)"},
}


def kind_of(tool: str, key: str) -> Kind | None:
    if (tool, key) == ("nyc", "exclude"):
        return Kind.EXCLUDED_PATHS
    rows = next((rows for tools, rows in _TABLE.items() if tool in tools.split()), {})
    return next(
        (kind for kind, name in rows.items() if re.search(f"(?:^| )(?:{name})$", key)), None
    )
