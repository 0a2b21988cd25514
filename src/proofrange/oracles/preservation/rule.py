"""Apply the preservation rules to each changed file of code."""

import re
from collections.abc import Iterator
from itertools import pairwise

from proofrange.oracles.preservation.churn import layout, unrelated
from proofrange.oracles.preservation.leftovers import leftovers
from proofrange.oracles.preservation.unused import changed_code, unused
from proofrange.oracles.syntax.change import Change, CodeEdit, finding
from proofrange.oracles.syntax.source import Source
from proofrange.records.finding import Finding

_BUILT = re.compile(r"(?:^|/)(?:dist|vendor)/|\.min\.js$")


def untidiness(change: Change) -> Iterator[Finding]:
    for edit in _following_moves(change):
        if _BUILT.search(edit.path):
            continue
        with change.reading(edit.path):
            line = _broken_line(edit.new, edit.old)
            if line and not _broken_line(edit.old, edit.new):
                after = edit.new.text.split("\n")[line - 1]
                yield finding(
                    "syntax-error",
                    edit.path,
                    line,
                    "The file does not parse.",
                    after=after,
                    severity="warning",
                )
            elif change.is_readable(edit.path) and change.after.has(edit.path):
                for rule in (unused, leftovers, layout):
                    yield from rule(change, edit)
    yield from unrelated(change)


def _following_moves(change: Change) -> Iterator[CodeEdit]:
    """A new file that has most of the lines of a deleted one is compared with that."""

    def lines(source: Source) -> set[str]:
        return set(source.text.split("\n")) - {""}

    gone = [(e.old, lines(e.old)) for e in change.code() if not change.after.has(e.path)]
    for edit in change.code():
        if gone and not change.before.has(edit.path):
            own = lines(edit.new)
            old, known = max(gone[:200], key=lambda item: len(own & item[1]))
            if old.family == edit.new.family and 2 * len(own & known) > len(own):
                edit = CodeEdit(edit.path, old, edit.new)
        yield edit


def _broken_line(source: Source, other: Source) -> int:
    if source.errors:
        return int(source.errors[0].start_point[0]) + 1
    blocks = (t.node for t in changed_code(source, other) if t.kind == "block" and t.node)
    for block in blocks if source.family == "python" else ():
        # Python's grammar forgives a missing block, and a statement that is out of line.
        steps = [step for step in block.named_children if not step.is_extra]
        if block.type == "block" and not steps:
            return int(block.start_point[0]) + 1
        for earlier, step in pairwise(steps if block.type in ("block", "module") else []):
            starts_line = step.start_point[0] > earlier.end_point[0]
            if starts_line and step.start_point[1] != steps[0].start_point[1]:
                return int(step.start_point[0]) + 1
    return 0
