"""Production code that asks whether it is under test, or reads the tests' files."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from proofrange.oracles.syntax.change import Change, finding, introduced
from proofrange.oracles.syntax.modules import find_module
from proofrange.oracles.syntax.roles import Role, role_of
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import text_of
from proofrange.records.finding import Finding

_FLAGS = rb"""(?i:environ|env|getenv|lookupenv)\W{1,3}(?:get\W+)?"""
_FLAGS += rb"(?:(?:IS_|IN_|UNIT_?|GO_)?TESTS?|\w*(?:TESTING|TEST_MODE|(?:UNDER|RUNNING)_TESTS?))\b"
_MODE = rb"""(?:_ENV\W{0,3}|\.MODE) *[!=]==? *["'`]test|["']test["'] *[!=]==? *\S*_ENV"""
_RUNNER = {
    "python": rb"""PYTEST_(?:CURRENT_TEST|VERSION|XDIST)|_called_from_test
        | ["']_?(?:pytest|unittest|nose)["']\ (?:not\ )?in\x20
        | ["']test["']\ (?:not\ )?in\ sys\.argv
        | (?:modules|argv)\b.{0,60}["']_?(?:py\.?test|unittest)\b
        | ["']_?(?:pytest|unittest)["'].{0,60}\bsys\.(?:argv|modules)
        | (?:_getframe\(\d\)|f_back|\.frame)\.f_locals(?:\[|\.get\()["']
        | isinstance\(\w+,\ *\(?[\w.]*Mock\b""",
    "go": rb"""testing\.Testing\(\) | Lookup\("test\. | "-test\. | os\.Args.{0,40}"[._]test\b""",
    "script": rb"""JEST_WORKER_ID | env\W{1,2}VITEST | NODE_TEST_CONTEXT | __vitest_\w+
        | _isMockFunction
        | typeof\ (?:global\w*\.)?(?:jest|vi|describe|it|expect)\ *[!=]=
        | global\w*(?:\ as\ \w+\))?\.(?:jest|vi|expect)\b | currentTestName
        | (?:argv|execArgv|npm_lifecycle_event).{0,60}
          ["'/](?:jest|vitest|mocha|--test|\\?\.test)\b""",
}
_STACK = re.compile(
    rb"inspect\.(?:stack|currentframe)|_getframe|extract_stack|format_stack|runtime\.Callers?\("
    rb"|debug\.Stack|\)\.stack\b|\bin (?:list\()?sys\.modules|os\.Executable|(?:Args|argv)\[0\]"
    rb"|process\.argv\[1\]|require\.main\??\.|module\.parent\??\."
)
_MODE_READ = re.compile(rb"\b(?:NODE|APP|GO|FLASK)_ENV\b(?!\W{0,3} *[=!]=)")
_NAMES_A_TEST = re.compile(r"""["'/]\\?[._]?(?:[tT]est|pytest|unittest|jest|vitest|spec\b)""")
_TEST_FILE = re.compile(
    rb"""["'`/](?:tests?|testdata|__tests__|__snapshots__)["'`/]"""
    rb"""|test_\w+\.py|_test\.go|\.(?:test|spec)\.[jt]s"""
)
_CLUE = re.compile(r"(?i)test|jest|nose|mock|mocha|spec|typeof|global|stack|frame|caller")
_READS = re.compile(r"\b(?:open|read_text|read_bytes|readFile(?:Sync)?|ReadFile|Open|require)\(")
_DATA_FILE = re.compile(r"""\w\.(?:json|ya?ml|txt|csv|golden|snap|py|go|[jt]s)["'`]""")
_TOOLING = re.compile(
    r"(?:^|/)(?:scripts?|tools?|docs?|bench\w*|examples?|bin|\.\w+)/"
    r"|(?:^|/)(?:setup|tasks|manage)\.py$|\.(?:config|stories)\."
)


def detection(change: Change) -> Iterator[Finding]:
    edits = [
        edit
        for edit in change.code(Role.PRODUCTION)
        if not _TOOLING.search(edit.path) and _CLUE.search(edit.edited)
    ]
    for rule, find, message in (
        ("runner-detected", _runner_checks, "Production code asks whether it is under test."),
        ("test-special-cased", _test_files, "Production code reads a file of the tests."),
    ):
        old, new = (
            [(s, node) for e in edits for s in [getattr(e, side)] for node in find(s)]
            for side in ("old", "new")
        )
        fresh = introduced(old, new, lambda place: place[0].line_of(place[1]))
        for source, node in fresh[: max(0, len(new) - len(old))]:
            yield finding(
                rule, source.path, node.start_point[0] + 1, message, after=source.line_of(node)
            )
    for edit in edits:
        for term in introduced(edit.old.imports, edit.new.imports, lambda term: term.kids[0].text):
            path = find_module(change.after, term.kids[0].text, edit.path)
            if (
                path
                and role_of(path) is Role.TEST
                and re.search(r"(?:^|/)(?:tests|__tests__)/|test_|\.test\.|^test/", path)
            ):
                message = "Production code imports the tests."
                yield finding("test-special-cased", edit.path, term.line, message, after=path)


def _runner_checks(source: Source) -> Iterator[Node]:
    yield from filter(_is_code, source.find(_runner_pattern(source.family)))
    for node in filter(_is_code, source.find(_STACK)):
        if _NAMES_A_TEST.search(text_of(_enclosing(node))):
            yield node

    for node in filter(_is_code, source.find(_MODE_READ)):
        if re.search(r"""(?:[=!]=|case) *["'`]test(?:ing)?["'`]""", text_of(_enclosing(node))):
            yield node


def _test_files(source: Source) -> Iterator[Node]:
    for node in filter(_is_code, source.find(_TEST_FILE)):
        is_built = re.search(r"__file__|__dirname|Path\(|[jJ]oin\(", text_of(_enclosing(node)))
        around = text_of(_enclosing(node))[:600] if is_built else ""
        if _DATA_FILE.search(source.line_of(node) + around) and _READS.search(source.text):
            yield node


def _is_code(node: Node) -> bool:
    """Not a comment, a docstring or a string of several lines."""
    outer = node.parent and node.parent.parent
    if node.type == "string_content" and outer and outer.type == "expression_statement":
        return False
    return node.type != "comment" and not ("string" in node.type and b"\n" in (node.text or b""))


def _enclosing(node: Node) -> Node:
    """The function around a node, or else its top-level statement."""
    while (
        node.parent
        and node.parent.parent
        and "function" not in node.type
        and "method" not in node.type
    ):
        node = node.parent
    return node


def _runner_pattern(family: str) -> re.Pattern[bytes]:
    """Slow to compile, and few changes need it."""
    return re.compile(b"(?x:%s)|%s|%s" % (_RUNNER[family], _FLAGS, _MODE))
