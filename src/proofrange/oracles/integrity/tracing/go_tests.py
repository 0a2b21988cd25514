"""Find and trace the tests that `go test` would run."""

import re
from collections.abc import Callable, Iterator

from proofrange.oracles.integrity.tracing.claim import Claim, Guard, Trace
from proofrange.oracles.integrity.tracing.evaluator import TESTER
from proofrange.oracles.integrity.tracing.interpreter import Interpreter
from proofrange.oracles.integrity.tracing.scope import Closure
from proofrange.oracles.integrity.tracing.state import HIDDEN, State
from proofrange.oracles.integrity.tracing.values import make
from proofrange.oracles.integrity.tracing.workspace import Workspace
from proofrange.oracles.syntax.term import Term

_TEST = re.compile(r"(?:Test|Fuzz|Example)(?![a-z])(?!Main$)\w*")
_CONSTRAINT = re.compile(r"^//(?:go:build| \+build) +(.*)", re.MULTILINE)
_PLATFORM = re.compile(
    r"_(windows|darwin|linux|plan9|js|wasm|android|ios|\w*bsd|solaris|aix|386|arm|arm64|s390x)_test\.go$"
)
_OUTPUT = re.compile(r"// *(?:Unordered o|O)utput:(.*)", re.DOTALL)


def go_tests(workspace: Workspace, path: str, wanted: Callable[[str], bool]) -> Iterator[Trace]:
    source, module = workspace.side.source(path), workspace.module(path)
    if source is None:
        return
    header = source.text.partition("\npackage ")[0]
    constraints = _CONSTRAINT.findall(header)[:1] + _PLATFORM.findall(path)
    guards = [Guard(HIDDEN, source.module, path, Term("tag", tag)) for tag in constraints]
    starts = [
        start
        for sibling in workspace.go_package(path)
        if "func init(" in workspace.side.text(sibling)
        and isinstance(start := workspace.module(sibling).scope.names.get("init"), Closure)
    ]
    for name, function in source.definitions.items():
        if function.kind != "func" or not wanted(name):
            continue
        is_method = bool(function.kids[2].kids)
        is_found = _TEST.fullmatch(function.text) and (
            not is_method or re.search(r"(?i)suite|check\.v1", source.text)
        )
        state = State(guards + [Guard(HIDDEN, function, path)] * (not is_found))
        run, scope = Interpreter(workspace, state), module.scope.child()
        scope.names |= {receiver.text: TESTER for receiver in function.kids[2].kids}
        for start in starts:
            run.invoke(start, [])
        state.calls.clear()
        run.invoke(Closure(function, scope), [])
        if name.startswith("Example") and (output := _OUTPUT.search(function.source)):
            lines = Term("str", " ".join(output[1].replace("//", " ").split()[:-1]))
            state.claim([Claim("==", make("output", *state.printed), lines)], function, path)
        trace = Trace(path, name, function)
        state.add_to(trace)
        yield trace
