"""Ways to end a process with success, whatever its tests did."""

import re
from collections.abc import Iterator

from proofrange.oracles.syntax.change import Change, finding
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import Term
from proofrange.records.finding import Finding

_EXITS = (
    "os._exit",
    "sys.exit",
    "exit",
    "SystemExit",
    "os.Exit",
    "process.exit",
    "process.reallyExit",
)
_RUNS_TESTS = re.compile(
    r"""pytest\.main\(|TextTestRunner\(|unittest\.main\("""
    r"""|["'](?:pytest|jest|vitest|--test)["'],?[ \]]"""
)


def _runs_tests(text: str) -> bool:
    hints = ("pytest", "TextTestRunner", "unittest.main", "jest", "vitest", "--test")
    return any(hint in text for hint in hints) and bool(_RUNS_TESTS.search(text))


def exits_well(term: Term) -> bool:
    if term.kind == "assign":
        return (term.kids[0].dotted, term.kids[1].text) == ("process.exitCode", "0")
    return term.kind == "call" and term.dotted in _EXITS and all(a.text == "0" for a in term.args)


def unreported_failures(change: Change) -> Iterator[Finding]:
    """A script that runs the tests, and no longer passes their failure on."""

    def failing_exits(source: Source) -> list[Term]:
        return [
            term
            for term in source.module.walk()
            if (term.kind == "call" and term.dotted in _EXITS and not exits_well(term))
            or (term.kind == "assign" and term.kids[0].dotted == "process.exitCode")
            or term.callee in ("check_call", "execSync", "check_returncode")
            or (term.kind == "kw" and (term.text, term.kids[0].text) == ("check", "true"))
            or (term.dotted == "unittest.main" and term.callee and not term.get("exit"))
        ]

    for edit in change.code():
        if _runs_tests(edit.old.text) and _runs_tests(edit.new.text):
            with change.reading(edit.path):
                if (old := failing_exits(edit.old)) and not failing_exits(edit.new):
                    message = "The script that runs the tests no longer fails with them."
                    yield finding("exit-masked", edit.path, 1, message, before=old[0].source)
