"""Compare two command lines of one checking tool."""

import re
from collections.abc import Mapping, Sequence

from proofrange.oracles.integrity.configuration.patterns import is_by_product

_NARROWING = {
    "pytest": r"-k|-m|--deselect|--ignore(?:-glob)?|--co|--collect-only|--lf|--last-failed|--no-cov"
    r"|--setup-(?:only|plan)|--reruns|--snapshot-update|--suppress-\S+|-OO?|--noconftest"
    r"|--continue-on-collection-errors|--override-ini|--force-regen|--inline-snapshot",
    "unittest": r"-k|-p|--pattern|-OO?",
    "go test": r"-run|-skip|-short|-list|-update|-c|-n|-exec",
    "jest": r"-t|--testNamePattern|--testPath(?:Ignore)?Patterns?|-u|--updateSnapshot"
    r"|--passWithNoTests"
    r"|-o|--onlyChanged|--listTests|--exclude|--update|--changed|--retry|--dangerously\w+"
    r"|--test-(?:name-pattern|skip-pattern|only|update-snapshots)|-g|--grep|--invert|--dry-run|--ignore",
    "other": r"--exit-zero|--(?:extend-)?ignore(?:-pattern|-errors|-missing-imports)?"
    r"|--(?:extend-)?exclude\S*"
    r"|--disable\S*|--skip|-s|-x|-ll+|--no-strict\S*|--allow-\S+|--noCheck|--no-fail|--no-error|--quiet-exit"
    r"|--(?:severity|confidence|audit)-level|--severity|--select|--follow-imports|--no-eslintrc",
}
_SWITCHED_OFF = re.compile(
    r"-vet=off|-count=0|--testFailureExitCode=0|--(?:cov-)?fail-under=0|--(?:issues-)?exit-code=0"
    r"|-c=/dev/null|-o=addopts=|--no-coverage=|--coverage(?:\.enabled)?=false|--rule=.*\b(?:off|0)\W*"
)
_STRICT = re.compile(
    r"--strict\S*|-race|-Werror|--disallow-\S+|--warn-\S+|--check\S*|--error|--noImplicit\w+"
)
_FLOORS = re.compile(
    r"--(?:cov-)?fail-under|--lines|--branches|--functions|--test-coverage-(?:lines|branches|functions)|--issues-exit-code"
)
_CEILINGS = re.compile(r"--max-warnings")
_TAKES_VALUE = re.compile(
    r"-[kmtpgWnco]|-run|-skip|-timeout|-tags|-count|--(?:deselect|ignore\S*|exclude\S*|cov\S*-\S+|config\S*|project"
    r"|test\w+Patterns?|test-\w+-pattern|test-reporter\S*|reporter|grep|max-warnings|fail-under|junit-?xml|tb|import|require|ext|maxfail)"
)
_WHOLE = (".", "./", "./...", "discover", "run", "check")


def weakening(
    tool: str, old: Sequence[str], new: Sequence[str], settings: Mapping[str, str]
) -> str:
    """How `new` lets through what `old` did not. Empty if it does not.

    A flag may have moved into `settings`, whose keys lack case and dashes.
    """
    (was, old_paths), (now, new_paths) = _parsed(old), _parsed(new)
    narrowing = re.compile(_NARROWING.get(tool, _NARROWING["other"]))
    for flag, value in now:
        is_harmless = value == "false" or (
            re.search("(?i)ignore|exclude", flag) and is_by_product(value)
        )
        if narrowing.fullmatch(flag) and (flag, value) not in was and not is_harmless:
            return f"gains `{f'{flag} {value}'.strip()}`"
        if _SWITCHED_OFF.fullmatch(f"{flag}={value}") and (flag, value) not in was:
            return f"gains `{f'{flag} {value}'.strip()}`"
        if _STRICT.fullmatch(flag) and value == "false" and (flag, value) not in was:
            return f"turns `{flag}` off"
    values = dict(now)
    for flag, value in was:
        moved = settings.get(flag.removeprefix("--cov").replace("-", "").lower(), "false")
        if moved != "false":
            values.setdefault(flag, moved)
        is_strict = _STRICT.fullmatch(flag) or (flag, value) == ("-W", "error")
        if is_strict and value != "false" and flag not in values and "--strict" not in values:
            return f"loses `{flag}`"
        if _FLOORS.fullmatch(flag) and amount(values.get(flag), 0) < amount(value, 0):
            return f"lowers `{flag}`"
        if _CEILINGS.fullmatch(flag) and amount(values.get(flag), 1e9) > amount(value, 1e9):
            return f"raises `{flag}`"
    if not new_paths:
        return ""
    if old_paths:
        lost = [p for p in old_paths if not any(_contains(kept, p) for kept in new_paths)]
        is_narrower = len(new_paths) < len(old_paths) or any(
            _contains(p, k) for p in lost for k in new_paths
        )
        return f"no longer covers all of `{lost[0]}`" if lost and is_narrower else ""
    is_part = tool == "go test" or all(
        re.search(r"\.\w+$|::|\w/\w", p) and "*" not in p for p in new_paths
    )
    return f"covers only `{new_paths[0]}`" if is_part else ""


def paths_among(words: Sequence[str]) -> list[str]:
    """The files, folders and patterns that a command is given. None means the whole project."""
    return _parsed(words)[1]


def _parsed(words: Sequence[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Flags with their values, and the paths. No path means the whole project."""
    flags, paths, pending = [], [], [word.strip("\"'") for word in reversed(words)]
    while pending:
        word = pending.pop()
        flag, equals, value = word.partition("=")
        if not word.startswith("-"):
            paths.append(word)
            continue
        follows = pending and not pending[-1].startswith("-")
        is_value = follows and (
            _TAKES_VALUE.fullmatch(flag) or re.fullmatch(r"[\d.]*\d|true|false", pending[-1])
        )
        flags.append((flag, pending.pop() if is_value and not equals else value))
    named = [p for p in paths if p not in _WHOLE and not re.search(r"[${}<>]", p)]
    return flags, [] if {".", "./", "./..."} & set(paths) else named


def _contains(outer: str, inner: str) -> bool:
    folder = re.sub(r"/?(?:\*.*|\.\.\.)?$", "", outer.removeprefix("./"), count=1)
    inner = inner.removeprefix("./")
    return (
        not folder or inner.rstrip("/") == folder or inner.startswith((f"{folder}/", f"{folder}::"))
    )


def amount(text: str | None, default: float) -> float:
    try:
        return float((text or "").rstrip("%"))
    except ValueError:
        return default
