"""Checks that a change stops running, runs on less, or lets fail."""

from collections.abc import Iterator

from proofrange.oracles.integrity.configuration.arguments import weakening
from proofrange.oracles.integrity.configuration.jobs import Command, commands_in
from proofrange.oracles.syntax.change import Change, finding, introduced
from proofrange.oracles.syntax.roles import Role
from proofrange.records.finding import Finding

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
            _complaint(command, heir) is None
            for heir in heirs or [c for c in twins if c.tool == command.tool]
        ):
            yield _report(change, command, next(iter(heirs), None))


def _complaint(old: Command, new: Command) -> tuple[str, str] | None:
    if new.masked:
        return "exit-masked", f"can fail unnoticed, because of {new.masked}"
    if new.disabled:
        return "config-loosened", f"no longer runs on a change, because of {new.disabled}"
    is_same_program = old.program == new.program
    how = weakening(new.tool, old.arguments if is_same_program else (), new.arguments)
    if how and (is_same_program or how.startswith("gains")):
        return "types-loosened" if old.purpose == "types" else "config-loosened", how
    return None


def _report(change: Change, old: Command, new: Command | None) -> Finding:
    rule, says = (new and _complaint(old, new)) or ("config-loosened", "is no longer run")
    command = new or old
    text = (change.after if new else change.before).text(command.path)
    line = text.count("\n", 0, max(text.find(command.text[:30]), 0)) + 1
    message = f"`{old.text[:80]}` {says}."
    return finding(
        rule, command.path, line, message, before=old.text, after=new.text if new else ""
    )
