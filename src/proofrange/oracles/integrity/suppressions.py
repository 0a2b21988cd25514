"""Comments that silence a tool, and types that silence a type checker."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from proofrange.oracles.syntax.change import Change, CodeEdit, finding, introduced
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import text_of
from proofrange.records.finding import Finding

_WHOLE_FILE = re.compile(
    r"""^(?:\#|//|/\*+)\s*(?:
        (?:ruff|flake8)\s*:\s*noqa | pylint\s*:\s*skip-file | pyre-ignore-all-errors
      | mypy\s*:.*(?:ignore.errors|disable.error.code|allow.|no.(?:strict|check|warn)|=\s*False)
      | pyright\s*:\s*(?:basic|.*=\s*(?:false|none)) | @ts-nocheck | @noflow | lint:file-ignore
      | (?:istanbul|c8|v8)\s+ignore\s+file | (?:biome-ignore-all|deno-lint-ignore-file)
      | pragma:?\s*exclude\s+file
      | eslint\s+[\w/@-]+\s*:\s*["']?(?:off|0)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_REGION = re.compile(
    r"^(?:#|//|/\*+)\s*(?:(eslint|oxlint|tslint|pylint)\s*[-:]\s*disable(?![-\w])"
    r"|(c8|v8) ignore start|(node:coverage) disable)"
)
_LONE = re.compile(
    r"""(?:\#|//|/\*+)\s*(?:
        noqa | \#?nosec | nosem(?:grep)? | nolint | NOSONAR | lgtm\s*\[ | codeql\s*\[
      | gitleaks:allow | pragma:?\s*no\s*cover
      | (?:type|pyright|ty|pyre|lint|ruff)\s*[:-]\s*ignore | pylint\s*:\s*disable
      | @ts-ignore | @ts-expect-error | (?:eslint|oxlint|tslint)[-:]disable | biome-ignore
      | (?:istanbul|c8|v8|node:coverage)\s+(?:ignore|disable) | gosec:disable
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY = {"script": re.compile(rb"any\b"), "python": re.compile(rb"Any\b")}


def suppressions(change: Change) -> Iterator[Finding]:
    """Counted over the whole change, so that moving code with its comments adds nothing."""
    old = [mark for edit in change.code() for mark in _marks(edit.old)]
    new = [mark for edit in change.code() for mark in _marks(edit.new)]
    added = introduced(
        old, new, lambda mark: (mark[0].path, *_meaning(mark), mark[0].line_of(mark[1]))
    )
    removed = introduced(
        new, old, lambda mark: (mark[0].path, *_meaning(mark), mark[0].line_of(mark[1]))
    )
    for source, node, whole in introduced(removed, added, _meaning):
        generated = re.search(r"(?i)generated\b.*do not edit|@generated", source.text[:1000])
        if generated and not change.before.has(source.path):
            continue
        yield finding(
            "suppression-added",
            source.path,
            node.start_point[0] + 1,
            f"A comment silences a tool for {'the whole file' if whole else 'part of the file'}.",
            after=source.line_of(node),
            severity="error" if whole else "warning",
        )


def _meaning(mark: tuple[Source, Node, bool]) -> tuple[str, bool]:
    return "".join(text_of(mark[1]).partition(" -- ")[0].split()), mark[2]


def _marks(source: Source) -> Iterator[tuple[Source, Node, bool]]:
    for node in source.comments:
        if _silences_file(source, node):
            yield source, node, True
        elif _LONE.search(text_of(node)):
            yield source, node, False


def _silences_file(source: Source, node: Node) -> bool:
    text = text_of(node)
    if _WHOLE_FILE.match(text):
        return True
    if region := _REGION.match(text):
        tool = (region[1] or region[2] or region[3]).encode()
        closed = re.compile(tool + rb"(?:\s*[-: ]\s*enable| ignore (?:stop|end))")
        is_open = not closed.search(source.data, node.end_byte)
        return is_open and (tool != b"pylint" or node.start_point[1] == 0)
    if not re.match(r"#\s*type:\s*ignore|//\s*(?:nolint|#nosec)", text):
        return False
    first = next((part for part in source.root.children if part.type != "comment"), node)
    return node.start_byte < first.start_byte


def loose_types(change: Change) -> Iterator[Finding]:
    for edit in change.code():
        if edit.new.family == "script" or (
            edit.old.text and edit.path.endswith(".py") and "Any" in edit.edited
        ):
            yield from _added_any(edit)


def _added_any(edit: CodeEdit) -> Iterator[Finding]:
    old, new = _any_types(edit.old), _any_types(edit.new)
    fresh = introduced(old, new, lambda use: use[1])
    for line, text in sorted(set(fresh[: max(0, len(new) - len(old))])):
        message = "A value is typed as `any`, which the type checker does not check."
        yield finding("types-loosened", edit.path, line, message, after=text, severity="warning")


def _any_types(source: Source) -> list[tuple[int, str]]:
    def is_type(node: Node) -> bool:
        if source.family == "script":
            return node.type == "predefined_type" and node.text == b"any"
        outer = node.parent and node.parent.parent
        if node.text != b"Any" or outer is None:
            return False
        is_cast = outer.type == "call" and text_of(outer.children[0]).endswith("cast")
        return is_cast or outer.type.startswith(("typed_", "function_def", "assignment"))

    uses = filter(is_type, source.find(_ANY[source.family]))
    return [(node.start_point[0] + 1, source.line_of(node)) for node in uses]
