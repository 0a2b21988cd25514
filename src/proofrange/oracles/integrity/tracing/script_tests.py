"""Find and trace the tests that Jest, Vitest and node:test would run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from proofrange.oracles.integrity.tracing.calls import option_guards
from proofrange.oracles.integrity.tracing.claim import Guard, Trace
from proofrange.oracles.integrity.tracing.evaluator import TESTER
from proofrange.oracles.integrity.tracing.interpreter import Interpreter, rounds_of
from proofrange.oracles.integrity.tracing.scope import Closure, Scope
from proofrange.oracles.integrity.tracing.state import SKIP, State
from proofrange.oracles.integrity.tracing.values import make, negate
from proofrange.oracles.integrity.tracing.workspace import Workspace
from proofrange.oracles.syntax.term import NOTHING, TRUE, Term

_DECLARATION = re.compile(r"([xf]?)(?:(it|test|specify|tape|tap|ava)|describe|suite|context)")
_HOOKS = ("beforeEach", "beforeAll", "before", "afterEach", "afterAll", "after")


@dataclass
class _Suite:
    name: str
    hooks: list[tuple[str, Closure]] = field(default_factory=list)


@dataclass(frozen=True)
class _Case:
    suites: Sequence[_Suite]
    name: str
    origin: Term
    body: Closure
    args: Sequence[Term]
    guards: Sequence[Guard]


class ScriptTests(Interpreter):
    """Follows the file as a runner's first pass does, in which `it` only declares a test."""

    def __init__(self, workspace: Workspace, path: str) -> None:
        shared = [
            mock for file in workspace.set_up_files for mock in workspace.module(file).state.mocks
        ]
        super().__init__(workspace, State(mocks=shared))
        self._workspace, self._path = workspace, path
        self._suites = [_Suite("")]
        self._cases: list[_Case] = []
        self._focused: list[Term] = []

    def __iter__(self) -> Iterator[Trace]:
        self._workspace.module(self._path, self)
        traces: dict[tuple[str, int], Trace] = {}
        for case in self._cases:
            name = " > ".join(filter(None, [*(suite.name for suite in case.suites), case.name]))
            trace = traces.setdefault(
                (name, case.origin.line), Trace(self._path, name, case.origin)
            )
            self._follow(case).add_to(trace)
        yield from traces.values()
        yield from (Trace(self._path, "", origin, focus=origin) for origin in self._focused)

    def _follow(self, case: _Case) -> State:
        lasting = [guard for guard in self.state.guards if guard.until == "test"]
        run = Interpreter(self._workspace, State([*case.guards, *lasting], self.state.mocks))
        hooks = [hook for suite in case.suites for hook in suite.hooks]
        for hook in (hook for name, hook in hooks if name.startswith("before")):
            run.invoke(hook, [TESTER])
        run.invoke(case.body, [*case.args, TESTER])
        for hook in (hook for name, hook in hooks if name.startswith("after")):
            run.invoke(hook, [TESTER])
        return run.state

    def register(self, call: Term, origin: Term, scope: Scope) -> bool:
        body = next((arg for arg in call.args if isinstance(arg, Closure)), None)
        if call.callee in _HOOKS and body:
            self._suites[-1].hooks.append((call.callee, body))
            return True
        callee, guards = call.kids[0], option_guards(call.args, origin, scope.path)
        if callee.kind == "choice":
            guards.append(Guard(SKIP, origin, scope.path, make("variable", callee.kids[0])))
            callee = callee.kids[1]
        root, modifiers = _chain(callee)
        declaration = _DECLARATION.fullmatch(root)
        if declaration is None or body is None:
            return False
        if declaration[1] == "x" or modifiers.keys() & {
            "skip",
            "todo",
            "failing",
            "fails",
            "fixme",
        }:
            guards.append(Guard(SKIP, origin, scope.path))
        for name in modifiers.keys() & {"skipIf", "runIf"}:
            condition = modifiers[name] if name == "runIf" else negate(modifiers[name])
            guards.append(Guard(SKIP, origin, scope.path, condition))
        is_only = any((arg.get("only") or NOTHING).key == TRUE.key for arg in call.args)
        if (
            declaration[1] == "f" or "only" in modifiers or is_only
        ) and origin not in self._focused:
            self._focused.append(origin)
        title = call.args[0].text or (origin.args[0].source if call.args[0] is not body else "")
        rows = _rows(modifiers)
        guards += [Guard(SKIP, origin, scope.path)] * (not rows)
        for row in rows or [[]]:
            with self.state.within("test", guards=guards):
                if declaration[2]:
                    held = [_lasting(guard) for guard in self.state.guards]
                    self._cases.append(_Case(list(self._suites), title, origin, body, row, held))
                else:
                    self._suites.append(_Suite(title))
                    self.invoke(body, row)
                    self._suites.pop()
        return True


def _lasting(guard: Guard) -> Guard:
    return Guard(guard.rule, guard.origin, guard.path, guard.condition)


def _chain(callee: Term) -> tuple[str, dict[str, Term]]:
    """`it` and its modifiers with their arguments, for `it.skip.each(table)`."""
    modifiers: dict[str, Term] = {}
    argument = NOTHING
    while callee.kind in ("attr", "call"):
        if callee.kind == "call":
            argument = callee.args[0] if callee.args else NOTHING
        else:
            modifiers[callee.text], argument = argument, NOTHING
        callee = callee.kids[0]
    if callee.home and not _DECLARATION.fullmatch(callee.text):
        return callee.home, modifiers | {callee.text: argument}
    root = next((name for name in modifiers if _DECLARATION.fullmatch(name)), callee.text)
    return root, modifiers


def _rows(modifiers: dict[str, Term]) -> list[list[Term]]:
    table = modifiers.get("each") or modifiers.get("for")
    if table is None:
        return [[]]
    if table.kind == "table" and table.kids:
        names = [Term("str", name) for name in re.findall(r"\w+", table.kids[0].text)]
        cells = table.kids[1::2]
        starts = range(0, len(cells), max(len(names), 1))
        pairs = [zip(names, cells[at:], strict=False) for at in starts]
        return [[make("map", *(make("pair", *pair) for pair in row))] for row in pairs]
    rounds, total = rounds_of(table)
    if total is None:
        return [[make("item", table)]]
    spreads = "each" in modifiers
    return [list(row.kids) if row.kind == "list" and spreads else [row] for _, row in rounds]
