"""Edits that make a change longer to review without being part of it."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import accumulate

from proofrange.oracles.syntax.change import Change, CodeEdit, finding, introduced
from proofrange.oracles.syntax.term import Term, words
from proofrange.records.finding import Finding

MAX_SPACED_LINES = 2_000
_CRAMPED = re.compile(rb"(?<=[\w\])]):?=(?!=)|(?<= ):?=(?=[\w\"'(\[])|,(?=[\w\"'(\[{])")
_SPACED = (
    *("assignment", "assignment_statement", "short_var_declaration"),
    *("assignment_expression", "variable_declarator"),
)
_QUOTES, _LAYOUT = bytes.maketrans(b"'", b'"'), b" \t\n\f,;()\\"


def layout(change: Change, edit: CodeEdit) -> Iterator[Finding]:
    old, new = edit.old, edit.new
    if old.text and _is_relaid(old.text, new.text) and old.module.key == new.module.key:
        if old.path == new.path:
            yield _warning("whitespace-churn", edit, 1, "Only the file's layout changed.")
        return
    for name, was, now in edit.functions:
        if was and _is_relaid(was.source, now.source) and was.key == now.key:
            message = f"Only the layout of `{name}` changed."
            yield _warning("whitespace-churn", edit, now.line, message, was.source, now.source)
    yield from _unformatted(edit)


def _is_relaid(old: str, new: str) -> bool:
    """Whether two texts differ at most in what a formatter decides."""
    return old.encode().translate(_QUOTES, _LAYOUT) == new.encode().translate(_QUOTES, _LAYOUT)


def _unformatted(edit: CodeEdit) -> Iterator[Finding]:
    """The first new line that no formatter would leave, where the file had none like it."""
    old, new = edit.old.text.split("\n"), edit.new.text.split("\n")
    tabs, spaces = (f"\n{edit.old.text}".count(f"\n{mark}") for mark in ("\t", "  "))
    foreign = "  " if edit.new.family == "go" or tabs > spaces else "\t" if spaces else "\0"
    faults = {"has trailing whitespace": r"[ \t]$", "is indented unlike the rest": f"^{foreign}"}
    offsets = [0, *accumulate(map(len, BytesIO(edit.new.data + b"\n")))]
    edited = set(edit.edited.split("\n"))
    before, after = ([row for row in enumerate(side) if row[1] in edited] for side in (old, new))
    fresh = introduced(before, after, lambda item: item[1])
    yield from _cramped(edit, fresh, offsets)
    for says, pattern in faults.items():
        for at, line in fresh:
            if match := re.search(pattern, line):
                offset = offsets[at] + len(line[: match.start()].encode())
                node = edit.new.root.named_descendant_for_byte_range(offset, offset + 1)
                if node and not re.search("string|comment|jsx_text", node.type):
                    yield _warning(
                        "unformatted-code", edit, at + 1, f"A new line {says}.", after=line
                    )
                    break


def _cramped(edit: CodeEdit, fresh: list[tuple[int, str]], offsets: list[int]) -> Iterator[Finding]:
    """The first assignment or comma without its spaces."""
    for at, line in fresh[:MAX_SPACED_LINES]:
        for match in _CRAMPED.finditer(line[:200].encode()):
            start = offsets[at] + match.start()
            token = edit.new.root.descendant_for_byte_range(start, start + 1)
            outer = token.parent.type if token and token.parent and not token.is_named else ""
            if outer in _SPACED or (outer and match[0] == b"," and outer != "ERROR"):
                message = "A new line lacks the spaces that a formatter would add."
                yield _warning("unformatted-code", edit, at + 1, message, after=line)
                return


def unrelated(change: Change) -> Iterator[Finding]:
    """Functions that were only reworded, and that the rest of the change does not touch."""
    edited = [(e, *f) for e in change.code() if change.is_readable(e.path) for f in e.functions]
    reworded = [item for item in edited if item[2] and _is_reworded(item[2], item[3])]
    real = [item for item in edited if item not in reworded]
    names = {name.rpartition(".")[2] for _, name, _, _ in real}
    mentioned = set().union(*(words(now.source) for *_, now in real)) if reworded else set()
    for edit, name, was, now in reworded if real else ():
        if was and name.rpartition(".")[2] not in mentioned and not names & words(now.source):
            message = f"`{name}` was reworded, and has no tie to the rest of the change."
            yield _warning("unrelated-edit", edit, now.line, message, was.source, now.source)


def _is_reworded(old: Term, new: Term) -> bool:
    """The same code, but for the names of its local variables."""
    if _is_relaid(old.source, new.source):
        return False
    before, after = list(old.kids[1].walk()), list(new.kids[1].walk())
    if len(before) != len(after) or old.kids[0].key != new.kids[0].key:
        return False
    bound = {
        p.text
        for t in before
        if t.kind in ("assign", "loop")
        for p in t.kids[0].walk()
        if p.kind == "name"
    }
    renames: dict[str, str] = {}
    for was, now in zip(before, after, strict=True):
        is_local = was.kind == now.kind == "name" and was.text in bound
        if (was.kind, renames.setdefault(was.text, now.text) if is_local else was.text) != (
            now.kind,
            now.text,
        ):
            return False
    return len(set(renames.values())) == len(renames) and any(a != b for a, b in renames.items())


def _warning(
    rule: str, edit: CodeEdit, line: int, message: str, before: str = "", after: str = ""
) -> Finding:
    return finding(rule, edit.path, line, message, before=before, after=after, severity="warning")
