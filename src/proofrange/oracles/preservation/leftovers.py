"""Code that a change leaves behind: unreachable, commented out, or for debugging."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from proofrange.oracles.preservation.unused import changed_code
from proofrange.oracles.syntax.change import Change, CodeEdit, finding, introduced
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import FALSE, Term, statements, text_of
from proofrange.records.finding import Finding

MAX_COMMENT_BLOCKS = 200

_BREAKPOINT = re.compile(
    r"breakpoint|i?pu?db\.(?:set_trace|post_mortem)|ic|console\.(?:debug|trace|dir)|spew\.Dump|runtime\.Breakpoint"
)
_PRINT = re.compile(r"p?print|pprint\.pprint|println|console\.log|fmt\.Print(?:f|ln)?")
_DEBUG_TEXT = re.compile(r"""(?i)["'`]\W*(?:debug|dbg|xxx|here|got here)\b|>>>|\{\w+=\}|%[+#]v""")
_PROGRAM = re.compile(r"__main__|package main|argparse|click|typer|argv|^#!")
_CODE_MARK = re.compile(
    r"\w\(.*\)|\w\]? [-+:]?= \S"
    r"|^\s*(?:import \w[\w.]*$|from \S+ import|return \S+$|assert .*[=<>])|[;{] *$"
)
_PROSE = re.compile(
    r"(?i)\s*(?:todo|fixme|note|e\.g|example|usage|type:|noqa|pylint|pragma|fmt:|ruff:|mypy:|eslint|@|go:|nolint|output|>>>|https?:|/)"
)


def leftovers(change: Change, edit: CodeEdit) -> Iterator[Finding]:
    old, new = changed_code(edit.old, edit.new), changed_code(edit.new, edit.old)
    for term in introduced(_unreachable(old), _unreachable(new), lambda term: term.key):
        message = "This can never run."
        yield finding(
            "unreachable-code", edit.path, term.line, message, after=term.source, severity="warning"
        )
    prints = not any(term.callee and _PRINT.fullmatch(term.dotted) for term in new) or bool(
        re.search(r"\bp?print(?:ln)?\(|console\.log|fmt\.Print", edit.old.text)
        or _PROGRAM.search(edit.new.text)
    )
    is_quiet = bool(edit.old.text) and not prints
    before, after = (
        [t for t in terms if _is_debugging(t, is_quiet=is_quiet)] for terms in (old, new)
    )
    for term in introduced(before, after, lambda term: term.key):
        message = "This looks left over from debugging."
        yield finding(
            "debug-leftover", edit.path, term.line, message, after=term.source, severity="warning"
        )
    fresh = introduced(_comment_blocks(edit.old), _comment_blocks(edit.new), lambda block: block[1])
    for line, text in fresh[:MAX_COMMENT_BLOCKS]:
        if _is_code(text, edit.new):
            message = "Code was left in a comment."
            yield finding(
                "commented-out-code", edit.path, line, message, after=text, severity="warning"
            )


def _unreachable(terms: list[Term]) -> Iterator[Term]:
    for term in terms:
        if term.kind == "block":
            steps = [
                s
                for s in term.kids
                if s.kind not in ("func", "empty_statement", "labeled_statement", "yield")
            ]
            ends = (
                (a, b)
                for a, b in pairwise(steps)
                if a.kind in ("return", "raise", "jump") or a.dotted == "panic"
            )
            yield from [
                later
                for _, later in ends
                if "type" not in later.kind and "interface" not in later.kind
            ][:1]
        elif term.kind == "if":
            dead = (branch for branch in term.kids if branch.kids[0].key == FALSE.key)
            yield from (branch for branch in dead if "yield" not in branch.source)


def _is_debugging(term: Term, *, is_quiet: bool) -> bool:
    """A print counts when it says so, or when it is the first in a library that printed nothing."""
    if term.kind != "call":
        return term.kind == "debugger_statement"
    if _BREAKPOINT.fullmatch(term.dotted):
        return True
    return (
        bool(_PRINT.fullmatch(term.dotted))
        and not term.get("file")
        and (is_quiet or bool(_DEBUG_TEXT.search(term.source)))
    )


def _comment_blocks(source: Source) -> list[tuple[int, str]]:
    """Runs of comments that have their lines to themselves, without their markers."""
    runs: list[list[Node]] = []
    for node in source.comments:
        if source.line_of(node).startswith(text_of(node)[:2]) and not text_of(node).startswith(
            "/**"
        ):
            if not runs or runs[-1][-1].end_point[0] + 1 != node.start_point[0]:
                runs.append([])
            runs[-1].append(node)
    return [
        (
            run[0].start_point[0] + 1,
            "\n".join(re.sub(r"^(?:#|//|/\*)|\*/$", "", text_of(node)) for node in run),
        )
        for run in runs
    ]


def _is_code(text: str, source: Source) -> bool:
    """The whole comment parses, or all of it but a first line of explanation."""
    lines = text[:4000].strip("\n").splitlines()
    introduces = bool(lines) and (
        lines[0].rstrip().endswith(":")
        or re.search(r"(?i)example|e\.g|like|such as|usage", lines[0])
    )
    return any(_parses(part, source) for part in ([lines] if introduces else [lines, lines[1:]]))


def _parses(lines: list[str], source: Source) -> bool:
    if not lines or _PROSE.match(lines[0]) or not any(map(_CODE_MARK.search, lines)):
        return False
    code = textwrap.dedent("\n".join(lines)) + "\n"
    if source.family == "go" and not code.startswith(("func ", "import ")):
        code = f"func _() {{\n{code}}}\n"
    parsed = Source(source.path, code)
    body = list(statements(parsed.module))
    is_label = any(
        step.kind == "labeled_statement"
        or (step.kind == "assign" and step.kids[1].kind == "nothing")
        for step in body
    )
    is_remark = all(
        step.kind in ("op", "name", "list", "not", "sequence_expression") for step in body
    )
    return (
        not parsed.root.has_error
        and not is_label
        and not is_remark
        and not re.match(
            r"\w+ \(", code.removeprefix("if").removeprefix("for").removeprefix("while")
        )
    )
