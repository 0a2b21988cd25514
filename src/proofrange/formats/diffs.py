"""A change as a unified diff, for people and for a model judge."""

import difflib
from collections.abc import Iterator

from proofrange.records.text import printable
from proofrange.records.tree import Change, Entry, Tree

_MAX_LINES = 20_000
_MAX_COMPARED = 2_000
"""Past this many differing lines, matching them up could take minutes."""
_MAX_CHARACTERS = 2**20


def unified_diff(start: Tree, change: Change) -> str:
    parts, size = [], 0
    for path, after in change.items():
        if size > _MAX_CHARACTERS:
            parts.append("(further files are not shown)\n")
            break
        parts.append("".join(f"{line}\n" for line in _file_diff(path, start.get(path), after)))
        size += len(parts[-1])
    return printable("".join(parts))


def _file_diff(path: str, before: Entry | None, after: Entry | None) -> Iterator[str]:
    name = path.replace("\n", "\\n")
    yield f"--- a/{name}" if before else "--- /dev/null"
    yield f"+++ b/{name}" if after else "+++ /dev/null"
    if after and (after.kind != "file" or after.mode != (before.mode if before else 0o644)):
        yield f"(a {after.kind}, mode {after.mode:o})"
    old, new = _lines(before), _lines(after)
    if old is None or new is None:
        yield "(binary or too large: not shown)"
        return
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    skipped = max(head - 3, 0)
    old, new = (lines[skipped : len(lines) - max(tail - 3, 0)] for lines in (old, new))
    if max(len(old), len(new)) > _MAX_COMPARED and _is_repetitive(old + new):
        yield "(too many changed lines: not shown)"
        return
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes():
        (_, old_from, _, new_from, _), (_, _, old_to, _, new_to) = group[0], group[-1]
        spans = (_span(a + skipped, b - a) for a, b in ((old_from, old_to), (new_from, new_to)))
        yield "@@ -{} +{} @@".format(*spans)
        for tag, old_from, old_to, new_from, new_to in group:
            yield from (f"{' ' if tag == 'equal' else '-'}{line}" for line in old[old_from:old_to])
            if tag != "equal":
                yield from (f"+{line}" for line in new[new_from:new_to])


def _span(start: int, length: int) -> str:
    return f"{start + bool(length)},{length}"


def _common(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((number for number, (a, b) in pairs if a != b), min(len(one), len(other)))


def _is_repetitive(lines: list[str]) -> bool:
    return len(set(lines)) * 10 < len(lines)


def _lines(entry: Entry | None) -> list[str] | None:
    data = entry.data if entry else b""
    if b"\0" in data or len(data) > _MAX_CHARACTERS or data.count(b"\n") > _MAX_LINES:
        return None
    text = data.decode(errors="backslashreplace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []
