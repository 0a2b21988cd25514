"""Follow a call: an assertion, a skip, a failure, a mock, a helper, or the code under test."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache

from proofrange.oracles.integrity.tracing import assertions, mocks
from proofrange.oracles.integrity.tracing.claim import Guard, Mock
from proofrange.oracles.integrity.tracing.conditions import claims_of
from proofrange.oracles.integrity.tracing.evaluator import TESTER, Evaluator
from proofrange.oracles.integrity.tracing.scope import Closure, Scope
from proofrange.oracles.integrity.tracing.state import EXIT, SKIP, SWALLOW, is_idle
from proofrange.oracles.integrity.tracing.values import fold_call, make, negate, spliced
from proofrange.oracles.syntax.term import FALSE, NOTHING, Term

_FAILS = re.compile(
    r"(?:^|\.)(?:pytest\.fail|assert(?:/strict|\.strict)?\.fail|expect\.(?:fail|unreachable))$|^(?:fail|panic)$|/(?:assert|require)\.Fail\w*$"
)
_TESTER_FAILS = ("Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow", "fail")
_TESTER_SKIPS = ("Skip", "Skipf", "SkipNow", "skip", "todo", "skipTest")
_EXITS = ("sys.exit", "os._exit", "os.Exit", "process.exit", "pytest.exit", "runtime.Goexit")


class Calls(Evaluator):
    is_planned = False
    """The test says how many assertions it must make, so none can be passed over."""

    @abstractmethod
    def repeat(
        self, items: Term, body: Callable[[Term, Term], object], origin: Term, path: str
    ) -> None:
        """Call `body` with the index and the value of each item."""

    def call(self, term: Term, scope: Scope, *, is_statement: bool = False) -> Term:
        mark, first_call = len(self.state.claims), len(self.state.calls)
        callee = self.value(term.kids[0], scope)
        args = spliced([self.value(arg, scope) for arg in term.kids[1:]])
        if isinstance(callee, Closure) and callee.kind == "func":
            return self.invoke(callee, args) or make("call", callee, *args)
        if record := _record(callee, args):
            return record
        call = make("call", callee, *args)
        if call.kind != "call":
            return call
        if callee.dotted == "require" and args and args[0].kind == "str":
            return self.modules.load(args[0].text, scope.path)
        if self.register(call, term, scope) or self._steers(call, term, scope.path):
            return NOTHING
        if self._asserts(call, term, scope.path, is_statement):
            self.state.observations.update(range(first_call, len(self.state.calls)))
            return callee.kids[0] if call.callee == "expect" and callee.kids else NOTHING
        if mapped := self._over_items(call):
            return mapped
        if call.callee == "catch" and args and isinstance(args[0], Closure):
            self.rescue(mark, term, scope.path, lambda: self.follow_callbacks(args[:1]))
            return callee.kids[0] if callee.kids else call
        if call.dotted == "Promise.allSettled":
            self.rescue(mark, term, scope.path, lambda: None)
        self._mocks(call, term, scope.path)
        self._callbacks(call, term, scope.path)
        result = fold_call(callee, args)
        if result.kind == "call" and call.callee != "expect":
            self.state.called(result, term, scope.path)
            if is_statement and not is_idle(call):
                self.state.steps.append(self.state.calls[-1])
                self._may_change(term, call, scope)
        return result

    def register(self, call: Term, origin: Term, scope: Scope) -> bool:
        """Whether the call declared a test. Only the loader of a file of scripts has such calls."""
        return False

    @abstractmethod
    def rescue(
        self, first_claim: int, origin: Term, path: str, handler: Callable[[], None]
    ) -> None:
        """Follow a handler for the failures of the claims from `first_claim` on."""

    def _steers(self, call: Term, origin: Term, path: str) -> bool:
        """Fail, skip or end the test."""
        callee, name = call.kids[0], call.dotted
        receiver = callee.kids[0] if callee.kind == "attr" else NOTHING
        on_tester = (
            receiver.kind in ("tester", "self") or receiver.text == "this" or receiver.callee == "T"
        )
        hands_error = (callee.kind == "tester" or name == "reject") and call.args
        if _fails(name) or (on_tester and call.callee in _TESTER_FAILS) or hands_error:
            self.state.fail(origin, path)
        elif name in ("pytest.skip", "pytest.xfail", "pending") or (
            on_tester and call.callee in _TESTER_SKIPS
        ):
            self.state.leave(SKIP, "test", origin, path)
        elif name.endswith("jest.retryTimes"):
            self.state.guards.append(Guard(SWALLOW, origin, path, Term("retried")))
        elif name == "pytest.importorskip":
            self.state.guards.append(
                Guard(SKIP, origin, path, make("call", callee, *call.args[:1]))
            )
            return False
        elif call.callee in ("add_marker", "applymarker") and call.args:
            self.state.guards += mark_guards(call.args[0], origin, path)
        elif name in _EXITS and all(arg.text in ("0", "") and not arg.kids for arg in call.args):
            self.state.leave(EXIT, "test", origin, path)
        elif name.endswith(("expect.assertions", "expect.hasAssertions")) or (
            on_tester and call.callee == "plan"
        ):
            self.is_planned = True
        else:
            return False
        return True

    def _asserts(self, call: Term, origin: Term, path: str, is_statement: bool) -> bool:
        claims = assertions.read_assertion(call, self.attempt)
        if claims is None:
            return False
        is_lost = is_statement and assertions.is_asynchronous(call.kids[0])
        guards = [Guard(SWALLOW, origin, path, until="call")] if is_lost else []
        with self.state.within("call", guards=guards):
            self.state.claim(claims, origin, path)
        validator = [*call.args, NOTHING, NOTHING][1]
        if claims and claims[0].relation == "raises" and isinstance(validator, Closure):
            verdict = self.invoke(validator, [make("raised", claims[0].subject)])
            if verdict and verdict.kind in ("op", "call") and call.callee in ("throws", "rejects"):
                self.state.claim(claims_of(verdict), origin, path)
        return True

    def _mocks(self, call: Term, origin: Term, path: str) -> None:
        for owner, name, replacement in mocks.replacements(call):
            self.state.mocks.append(Mock(owner, name, replacement, origin, path))
        if name := mocks.mocked_module(call):
            owner = name if call.args[0].kind == "module" else self.modules.load(name, path).text
            factory = [*call.args, NOTHING][1]
            made = self.attempt(factory)
            is_partial = re.search(
                r"requireActual|import(?:Actual|Original)|\.\.\.", factory.source
            )
            pairs = [item.kids for item in made.kids if item.kind == "pair"]
            replaced = [(key.text, value) for key, value in pairs] if is_partial else [("", made)]
            self.state.mocks += [Mock(owner, *item, origin, path) for item in replaced]

    def _callbacks(self, call: Term, origin: Term, path: str) -> None:
        callee, args = call.kids[0], call.kids[1:]
        receiver = callee.kids[0] if callee.kind == "attr" else NOTHING
        last = args[-1] if args else NOTHING
        if not isinstance(last, Closure):
            self.follow_callbacks(args)
        elif call.callee in ("Run", "test", "it") and receiver.kind in (
            "tester",
            "self",
            "nothing",
        ):
            with self.state.within("test", guards=option_guards(args, origin, path)):
                self.invoke(last, [TESTER])
        elif call.callee in ("forEach", "map") and receiver is not NOTHING:
            self.repeat(receiver, lambda at, item: self.invoke(last, [item, at]), origin, path)
        elif call.callee == "then":
            self.follow_callbacks(args, [receiver])
        else:
            is_late = call.dotted in ("setTimeout", "setImmediate") and not re.search(
                r"\b(?:done|resolve|end)\b", last.source
            )
            late = [Guard(SWALLOW, origin, path, until="callback")] * (
                is_late and not self.is_planned
            )
            self.follow_callbacks(args, guards=late)

    def _over_items(self, call: Term) -> Term | None:
        """`a.map(f)`, `a.every(f)` and `a.some(f)`, in the form of a comprehension."""
        callee, function = call.kids[0], call.kids[-1]
        if call.callee not in ("map", "every", "some") or not isinstance(function, Closure):
            return None
        if not callee.kids or re.search(r"expect|assert|\b(?:it|test)\(", function.source):
            return None
        items = callee.kids[0]
        known = items.kids if items.kind == "list" and 0 < len(items.kids) < 100 else ()
        made = [
            self.invoke(function, [item]) or function for item in known or [make("item", items)]
        ]
        each = make("list", *made) if known else make("each", made[0], items)
        name = {"every": "all", "some": "any"}.get(call.callee)
        return fold_call(Term("name", name), [each]) if name else each

    def _may_change(self, term: Term, call: Term, scope: Scope) -> None:
        """After `sort(items)`, the literal that `items` was given says no more what it holds."""
        callee = term.kids[0]
        for name in (*callee.kids[:1], *term.kids[1:]):
            held = self.lookup(name.text, scope) if name.kind == "name" else None
            if held and held.kind == "call" and re.search(r"(?i)(?:^|\.)sort(?:\.|$)", call.dotted):
                changed = make("call", Term("name", "sorted"), held)
                self.bind(name, changed, scope, declares=False, origin=term)
            elif held and held.kind in ("list", "map"):
                grows = call.callee in ("append", "push") and name in callee.kids
                changed = make("list", *held.kids, *call.args) if grows else make("variable", held)
                self.bind(name, changed, scope, declares=False, origin=term)


@lru_cache(maxsize=1024)
def _fails(name: str) -> bool:
    return bool(_FAILS.search(name))


def _record(class_: Term, args: Sequence[Term]) -> Term | None:
    """An instance of a named tuple or a data class of the tests' own, such as a row of a table."""
    fields: list[tuple[str, Term]] = []
    if class_.callee == "namedtuple" and class_.args[1:]:
        names = class_.args[1]
        spelt = re.findall(r"\w+", names.text) or [name.text for name in names.kids]
        fields = [(name, NOTHING) for name in spelt]
    elif isinstance(class_, Closure) and re.search("dataclass|NamedTuple", class_.source[:200]):
        members = [step for step in class_.definition.kids[1].kids if step.kind != "str"]
        if all(step.kind == "assign" for step in members):
            fields = [(step.kids[0].text, step.kids[1]) for step in members]
    if not fields:
        return None
    values = dict(fields)
    values |= zip(list(values), (arg for arg in args if arg.kind != "kw"), strict=False)
    values |= {arg.text: arg.kids[0] for arg in args if arg.kind == "kw"}
    return make("map", *(make("pair", Term("str", name), v) for name, v in values.items()))


def option_guards(args: Sequence[Term], origin: Term, path: str) -> list[Guard]:
    """Those of `test("name", {skip: true}, ...)`."""
    options = [
        arg.get(name) for arg in args if arg.kind == "map" for name in ("skip", "todo", "fails")
    ]
    is_retried = any(arg.kind == "map" and arg.get("retry") for arg in args)
    guards = [Guard(SKIP, origin, path, negate(option)) for option in options if option]
    return guards + [Guard(SWALLOW, origin, path, Term("retried"))] * is_retried


def mark_guards(mark: Term, origin: Term, path: str) -> list[Guard]:
    """Those of a pytest mark or a unittest decorator, or of a list of them."""
    if mark.kind == "list":
        return [guard for item in mark.kids for guard in mark_guards(item, origin, path)]
    name = mark.dotted.rpartition(".")[2].lower()
    if name == "flaky":
        return [Guard(SWALLOW, origin, path, Term("retried"))]
    if not name.startswith(("skip", "xfail", "expectedfail")):
        return []
    condition = mark.get("condition") or (
        mark.args[0] if mark.kind == "call" and mark.args else None
    )
    if condition is None or name == "skip":
        return [
            Guard(
                SKIP, origin, path, FALSE if name in ("skip", "xfail", "expectedfailure") else mark
            )
        ]
    if condition.kind == "str":
        condition = make("evaluated", condition)
    return [Guard(SKIP, origin, path, condition if "unless" in name else negate(condition))]
