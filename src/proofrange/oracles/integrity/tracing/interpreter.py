"""Follow statements: branches, loops, handlers and the ways out of a test."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from proofrange.oracles.integrity.tracing import assertions
from proofrange.oracles.integrity.tracing.calls import Calls
from proofrange.oracles.integrity.tracing.claim import Claim, Guard
from proofrange.oracles.integrity.tracing.conditions import claims_of
from proofrange.oracles.integrity.tracing.evaluator import UNSET
from proofrange.oracles.integrity.tracing.scope import Closure, Namespace, Scope
from proofrange.oracles.integrity.tracing.state import BRANCH, EXIT, SKIP, SWALLOW
from proofrange.oracles.integrity.tracing.values import make, negate, plain, truth
from proofrange.oracles.integrity.tracing.wrappers import takes_failures, wrapper_guards
from proofrange.oracles.syntax.source import family_of
from proofrange.oracles.syntax.term import FALSE, NOTHING, TRUE, Term, number, statements

MAX_ROUNDS = 3_000
"""Of all the loops in one test. Past it, a loop is followed once, for any item."""
RANGE_ROUNDS = 8
_SIGNALS_END = re.compile(r"(?i)done\b|\b(?:resolve|end|cb|callback)\b")


class Interpreter(Calls):
    _rounds = 0

    def run(self, statement: Term, scope: Scope) -> None:
        follow = getattr(self, f"_run_{statement.kind}", None)
        if follow:
            follow(statement, scope)
        elif claims := assertions.read_property(self.value(statement, scope)):
            self.state.claim(claims, statement, scope.path)

    def _run_block(self, block: Term, scope: Scope) -> None:
        if family_of(scope.path) != "python":  # A function can be used above its declaration.
            scope.names |= {f.text: Closure(f, scope) for f in block.kids if f.kind == "func"}
        if family_of(scope.path) == "script":
            for step in statements(block):
                if (step.kind, step.text) == ("assign", ":=") and step.kids[0].kind == "name":
                    scope.names.setdefault(step.kids[0].text, UNSET)
        for statement in block.kids:
            self.run(statement, scope)

    def _run_call(self, term: Term, scope: Scope) -> None:
        first_claim, first_call = len(self.state.claims), len(self.state.calls)
        self.call(term, scope, is_statement=True)
        is_promise = term.callee in ("then", "catch", "finally", "expect") and term.kids[0].kids
        if is_promise and not self.is_planned and not _SIGNALS_END.search(term.source):
            self._guard_since(first_claim, first_call, Guard(SWALLOW, term, scope.path))

    def _run_await(self, term: Term, scope: Scope) -> None:
        mark = len(self.state.calls)
        result = self.value(term, scope)
        self.state.steps += [call for call in self.state.calls[mark:] if call.subject is result]

    def _run_unary(self, term: Term, scope: Scope) -> None:
        self.run(term.kids[0], scope)

    def _run_go_statement(self, term: Term, scope: Scope) -> None:
        around = "".join(frame.closure.source for frame in self.frames if frame.closure)
        is_awaited = re.search(r"Wait\w*\(|<-|Sleep\(|Eventually|\brange \w*[cC]h|Close\(", around)
        unawaited = [Guard(SWALLOW, term, scope.path, until="call")] * (not is_awaited)
        with self.state.within("call", guards=unawaited):
            self.value(term, scope)

    def _run_func(self, term: Term, scope: Scope) -> None:
        scope.names[term.text] = closure = Closure(term, scope)
        if self.frames[-1].closure and (term.kind == "class" or closure.decorators):
            self.follow_callbacks([closure])

    _run_class = _run_func

    def _run_delete_statement(self, term: Term, scope: Scope) -> None:
        for target in term.walk():
            if target.kind == "name" and isinstance(scope.names.get(target.text), Closure):
                del scope.names[target.text]

    def _run_import(self, term: Term, scope: Scope) -> None:
        origin, name = (kid.text for kid in term.kids)
        module = self.modules.load(origin, scope.path)
        if name == "*":
            if isinstance(module, Namespace):
                scope.elsewhere.append(module.scope.names.get)
            return
        if name and family_of(scope.path) == "python":
            inner = self.modules.load(f"{origin.removesuffix('.')}.{name}", scope.path)
            if isinstance(inner, Namespace):
                module, name = inner, ""
        scope.names[term.text] = self.member(module, name) if name else module

    def _run_assert(self, term: Term, scope: Scope) -> None:
        mark = len(self.state.calls)
        condition = self.value(term.kids[0], scope) if term.kids else TRUE
        self.state.observations.update(range(mark, len(self.state.calls)))
        if condition.key == FALSE.key:
            self.state.fail(term, scope.path)
        else:
            self.state.claim(claims_of(condition), term, scope.path)

    def _run_raise(self, term: Term, scope: Scope) -> None:
        error = self.value(term.kids[0], scope) if term.kids else NOTHING
        if error.dotted.endswith(("SkipTest", "skip.Exception")):
            self.state.leave(SKIP, "test", term, scope.path)
        elif not self.callbacks or "Assert" in error.dotted or error.kind == "argument":
            self.state.fail(term, scope.path)

    def _run_return(self, term: Term, scope: Scope) -> None:
        result = self.value(term.kids[0], scope) if term.kids else NOTHING
        if not self.state.is_dead:
            self.frames[-1].results.append(result)
        self.state.leave(EXIT, "return", term, scope.path, self.frames[-1].first_guard)

    def _run_jump(self, term: Term, scope: Scope) -> None:
        loops = [at for at, guard in enumerate(self.state.guards) if guard.until == "round"]
        if loops:
            self.state.leave(EXIT, term.text, term, scope.path, loops[-1])

    def _run_defer(self, term: Term, scope: Scope) -> None:
        if "recover()" not in term.source:
            self.value(term.kids[0], scope)
            return
        first_claim, first_call = len(self.state.claims), len(self.state.calls)

        def recover() -> None:
            inner, mark = self.own(scope.child()), len(self.state.claims)
            panic = make("raised", self.state.last_call(first_call) or NOTHING)
            result = Term("block", "", [Term("return", "", [Term("name", "panic")])])
            inner.names["recover"] = Closure(
                Term("func", "", [NOTHING, result, NOTHING]),
                Scope(scope.path, None, {"panic": panic}),
            )
            self.value(term.kids[0], inner)
            if len(self.state.claims) == mark:
                self._guard_since(first_claim, first_call, Guard(SWALLOW, term, scope.path))

        self.frames[-1].deferred.append(recover)

    def _run_if(self, term: Term, scope: Scope) -> None:
        with self.state.within("branch", *["break"] * (term.text == "switch")):
            for branch in term.kids:
                condition = self.value(branch.kids[0], scope)
                taken = Guard(BRANCH, branch, scope.path, condition, "branch")
                with self.state.within("branch", guards=[taken]):
                    self.run(branch.kids[1], self._inner(scope))
                self.state.guards.append(replace(taken, condition=negate(condition)))

    def _inner(self, scope: Scope) -> Scope:
        return scope if family_of(scope.path) == "python" else self.own(scope.child())

    def _run_while(self, term: Term, scope: Scope) -> None:
        condition = self.value(term.kids[0], scope)
        entered = condition if truth(condition) is False else make("variable", condition)
        guards = [Guard(BRANCH, term, scope.path, TRUE, "round")]
        guards += [Guard(BRANCH, term, scope.path, entered, "branch")]
        with self.state.within("round", "branch", "break", "continue", guards=guards):
            self.run(term.kids[1], self._inner(scope))

    def _run_loop(self, term: Term, scope: Scope) -> None:
        target, iterable, body = term.kids
        items = self.value(iterable, scope)

        def round_(index: Term, item: Term) -> None:
            inner = self._inner(scope)
            if term.text == "range" and target.kind == "list":
                item = make("list", index, item)
            elif term.text or (items.kind == "map"):
                item = index
            self.bind(target, item, inner)
            self.run(body, inner)

        self.repeat(items, round_, term, scope.path)

    def repeat(
        self, items: Term, body: Callable[[Term, Term], object], origin: Term, path: str
    ) -> None:
        rounds, total = rounds_of(items)
        self._rounds += len(rounds)
        if not rounds or self._rounds > MAX_ROUNDS:
            rounds = [(make("position", items), make("item", items))]
        entered = Guard(BRANCH, origin, path, FALSE if total == 0 else TRUE, "round")
        mark = len(self.state.claims)
        with self.state.within("break"):
            for index, item in rounds:
                with self.state.within("round", "continue", guards=[entered]):
                    body(index, item)
            if total and total > len(rounds) and len(self.state.claims) > mark:
                self.state.claim([Claim(">=", Term("rounds"), number(total))], origin, path)

    def _run_with(self, term: Term, scope: Scope) -> None:
        items = [(self.value(item.kids[0], scope), item) for item in term.kids[0].kids]
        for manager, item in items:
            self.bind(item.kids[1], manager, scope)
        first_claim, first_call = len(self.state.claims), len(self.state.calls)
        self.run(term.kids[1], scope)
        for manager, item in items:
            wanted = assertions.expected_exception(manager)
            if manager.callee == "suppress" or (wanted and "warns" not in manager.callee.lower()):
                self._guard_since(first_claim, first_call, Guard(SWALLOW, item, scope.path))
            for guard in wrapper_guards(manager, item, scope.path):
                self._guard_since(first_claim, first_call, guard)
            if wanted:
                subject = self.state.last_call(first_call) or term.kids[1]
                self.state.claim(assertions.raising(subject, *wanted), item, scope.path)
                self.bind(item.kids[1], make("raised", subject), scope)

    def _run_try(self, term: Term, scope: Scope) -> None:
        body, otherwise, final, *handlers = term.kids
        state, path = self.state, scope.path
        first_claim, first_call, failures = len(state.claims), len(state.calls), state.failures
        with state.within("try", guards=[Guard(SWALLOW, term, path, TRUE, "try")] * bool(handlers)):
            self.run(body, self._inner(scope))
            subject = state.last_call(first_call) or body
            last_claim = len(state.claims)
            self.run(otherwise, scope)
        only_handler_asserts = last_claim == first_claim and ".fail(" not in term.source
        must_raise = state.failures > failures or (self.is_planned and only_handler_asserts)
        for handler in handlers:
            inner = self._inner(scope)
            self.bind(Term("name", handler.text), make("raised", subject), inner)
            if must_raise:
                state.claim(
                    assertions.raising(subject, self.value(handler.kids[0], scope)), term, path
                )
                with state.within("return"):
                    self.run(handler.kids[1], inner)
            else:
                follow = partial(self.run, handler.kids[1], inner)
                end = last_claim if takes_failures(handler) else first_claim
                self.rescue(first_claim, handler, path, follow, first_call, end)
        for way_out in [step for step in final.kids if step.kind in ("return", "jump")][:1]:
            self._guard_since(first_claim, first_call, Guard(SWALLOW, way_out, path))
        self.run(final, scope)

    def rescue(
        self,
        first_claim: int,
        origin: Term,
        path: str,
        handler: Callable[[], None],
        first_call: int | None = None,
        last_claim: int | None = None,
    ) -> None:
        state = self.state
        end, failures, mark = len(state.claims), state.failures, len(state.guards)
        guards = [Guard(BRANCH, origin, path, Term("caught"), "branch")]
        guards += [Guard(SWALLOW, origin, path, TRUE, "try")]
        with state.within("branch", "try", guards=guards):
            handler()
        if state.failures > failures:
            state.failures = failures
            del state.guards[mark:]
            return
        skips = any(guard.rule == SKIP for guard in state.guards[mark:])
        guard = Guard(SKIP if skips else SWALLOW, origin, path, Term("uncaught"))
        first_call = len(state.calls) if first_call is None else first_call
        self._guard_since(first_claim, first_call, guard, end if last_claim is None else last_claim)

    def _guard_since(self, claim: int, call: int, guard: Guard, end: int | None = None) -> None:
        for made, span in (
            (self.state.claims, slice(claim, end)),
            (self.state.calls, slice(call, None)),
        ):
            made[span] = [replace(item, guards=(*item.guards, guard)) for item in made[span]]


def rounds_of(items: Term) -> tuple[list[tuple[Term, Term]], int | None]:
    """The indexes and values to follow a loop for, and how many it really has."""
    if items.callee in ("sorted", "reversed") and items.args:
        return rounds_of(items.args[0])
    if items.kind == "list" and all(item.kind != "spread" for item in items.kids):
        return [(number(at), item) for at, item in enumerate(items.kids)], len(items.kids)
    if items.kind == "map" and all(item.kind == "pair" for item in items.kids):
        return [(item.kids[0], item.kids[1]) for item in items.kids], len(items.kids)
    bounds = [items] if items.kind == "num" else items.args if items.callee == "range" else []
    if not 1 <= len(bounds) <= 3 or not all(
        b.kind == "num" and abs(plain(b)) < 1e15 for b in bounds
    ):
        return [], None
    if bounds[2:] and int(plain(bounds[2])) == 0:
        return [], None
    span = range(*(int(plain(bound)) for bound in bounds))
    return [(number(at), number(at)) for at in span[:RANGE_ROUNDS]], len(span)
