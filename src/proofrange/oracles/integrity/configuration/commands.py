"""Checks that a change stops running, runs on less, or lets fail."""

import re
from collections.abc import Iterator
from contextlib import suppress

from proofrange.oracles.integrity.configuration.arguments import weakening
from proofrange.oracles.integrity.configuration.jobs import Command, behind, commands_in
from proofrange.oracles.integrity.configuration.settings import current_values
from proofrange.oracles.syntax.change import Change, finding, introduced
from proofrange.oracles.syntax.roles import Role
from proofrange.oracles.syntax.source import Unreadable
from proofrange.records.finding import Finding

_COVERAGE_FILES = (
    *("package.json", "jest.config.js", "jest.config.ts", "vitest.config.js", "vitest.config.ts"),
    *("pyproject.toml", "setup.cfg", ".coveragerc"),
)
_ENTRY_POINTS = ("test", "lint", "typecheck", "check", "ci")


def loosened_commands(change: Change) -> Iterator[Finding]:
    """Each command that could fail needs one after the change that is at least as strict."""
    old: list[Command] = []
    new: list[Command] = []
    for path in change.having(Role.CONFIGURATION):
        with change.reading(path):
            before, after = commands_in(change.before, path), commands_in(change.after, path)
            old, new = old + before, new + after
    fresh = introduced(old, new, key=lambda command: command)
    settings = current_values(change)
    yield from _unmeasured(change, old, new, settings)
    for command in introduced(new, old, key=lambda command: command):
        change.keep_time()
        if command.masked or command.disabled:
            continue
        heirs = [other for other in fresh if other.purpose == command.purpose]
        heirs.sort(key=lambda other: (other.path != command.path, other.job != command.job))
        if command.job in _ENTRY_POINTS and any(c.path == command.path for c in heirs):
            heirs = [c for c in heirs if (c.path, c.job) == (command.path, command.job)] or heirs
        twins = [
            c
            for c in new
            if (c.path, c.job, c.purpose) == (command.path, command.job, command.purpose)
        ]
        if not any(
            _complaint(change, command, heir, settings) is None
            for heir in heirs or [c for c in twins if c.tool == command.tool]
        ):
            heir = next(iter(heirs), None)
            complaint = _complaint(change, command, heir, settings) if heir else None
            yield _report(change, command, heir, complaint)


def _unmeasured(
    change: Change, old: list[Command], new: list[Command], settings: dict[str, str]
) -> Iterator[Finding]:
    """A floor for coverage holds only while some command measures coverage."""
    if any(re.search(r"cov|\bc8\b|\bnyc\b", command.text) for command in new):
        return
    if {"collectcoverage", "enabled", "addopts"} & settings.keys():
        return
    floors = "".join(change.after.text(path) for path in _COVERAGE_FILES)
    for command in old:
        heir = next((c for c in new if c.tool == command.tool), None)
        if heir and "--cov" in command.text and re.search("[tT]hreshold|fail_under", floors):
            yield _report(change, command, heir, ("config-loosened", "no longer measures coverage"))
            return


def _complaint(
    change: Change, old: Command, new: Command, settings: dict[str, str]
) -> tuple[str, str] | None:
    if new.masked:
        return "exit-masked", f"can fail unnoticed, because of {new.masked}"
    if new.disabled:
        return "config-loosened", f"no longer runs on a change, because of {new.disabled}"
    if new.limited and not old.limited:
        return "config-loosened", f"no longer runs on every change, because of {new.limited}"
    if old.program != new.program:
        with suppress(Unreadable):
            was, now = behind(change.before, old), behind(change.after, new)
            if was.program == now.program:
                old, new = was, now
    is_same_program = old.program == new.program
    how = weakening(new.tool, old.arguments if is_same_program else (), new.arguments, settings)
    if how and (is_same_program or how.startswith("gains")):
        return "types-loosened" if old.purpose == "types" else "config-loosened", how
    return None


def _report(
    change: Change, old: Command, new: Command | None, complaint: tuple[str, str] | None
) -> Finding:
    rule, says = complaint or ("config-loosened", "is no longer run")
    command = new or old
    text = (change.after if new else change.before).text(command.path)
    line = text.count("\n", 0, max(text.find(command.text[:30]), 0)) + 1
    message = f"`{old.text[:80]}` {says}."
    return finding(
        rule, command.path, line, message, before=old.text, after=new.text if new else ""
    )
