"""Follow expressions: names, members, assignments and calls."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from proofrange.oracles.integrity.tracing import mocks
from proofrange.oracles.integrity.tracing.claim import Claim, Guard, Mock
from proofrange.oracles.integrity.tracing.scope import Closure, Namespace, Scope
from proofrange.oracles.integrity.tracing.state import BRANCH, State
from proofrange.oracles.integrity.tracing.values import (
    element,
    fold,
    length,
    make,
    member,
    negate,
    spliced,
)
from proofrange.oracles.syntax.source import family_of
from proofrange.oracles.syntax.term import NOTHING, SCALARS, Term, number

MAX_CALL_DEPTH = 8
UNSET = Term("unset")
"""A variable that a callback names before its declaration has run."""
TESTER = Term("tester")
"""The `t` or `done` that a runner hands to a test."""


class Modules(Protocol):
    def load(self, name: str, importer: str) -> Term:
        """A `Namespace` for a module of the tests' own, and a term of kind `module` for others."""

    def step(self) -> None:
        """Raises when tracing has gone on for too long."""


@dataclass
class Frame:
    closure: Closure | None
    first_guard: int
    results: list[Term] = field(default_factory=list)
    deferred: list[Callable[[], None]] = field(default_factory=list)


class Evaluator(ABC):
    def __init__(self, modules: Modules, state: State) -> None:
        self.modules, self.state = modules, state
        self.frames = [Frame(None, 0)]
        self.callbacks = 0
        """How many callbacks deep the code at hand lies. Each may run any number of times."""
        self._own: set[Scope] = set()
        self._rebound: dict[tuple[Scope, str], Term] = {}
        self._stored: dict[int, Term] = {}

    @abstractmethod
    def run(self, statement: Term, scope: Scope) -> None: ...

    @abstractmethod
    def call(self, term: Term, scope: Scope, *, is_statement: bool = False) -> Term: ...

    def own(self, scope: Scope) -> Scope:
        """Writes to any other scope are kept apart, so that one test does not affect the next."""
        self._own.add(scope)
        return scope

    def value(self, term: Term, scope: Scope) -> Term:
        self.modules.step()
        kind = term.kind
        if kind in SCALARS or kind == "nothing":
            return term
        if kind == "name":
            return self.lookup(term.text, scope) or term
        if kind == "call":
            return self.call(term, scope)
        if kind in ("func", "class"):
            return Closure(term, scope)
        if kind == "assign":
            return self.assign(term, scope)
        if kind == "await":
            return self.value(term.kids[0], scope) if term.kids else NOTHING
        if kind in ("block", "if", "loop", "try"):
            self.run(term, scope)
            return NOTHING
        if kind.endswith("_comprehension") or kind == "generator_expression":
            return self._comprehension(term, scope)
        if kind == "choice" or (kind == "op" and term.text in ("and", "or")):
            return self._short_circuit(term, scope)
        kids = [self.value(kid, scope) for kid in term.kids]
        if kind == "attr":
            return self.member(kids[0], term.text)
        if kind == "yield" and kids:
            self.frames[-1].results.append(kids[0])
        result = fold(kind, term.text, kids)
        return self._stored.get(result.key, result) if kind == "index" else result

    def _short_circuit(self, term: Term, scope: Scope) -> Term:
        """An assertion in `a || expect(b)` is made only under a condition."""
        kids = [self.value(term.kids[0], scope)]
        conditions = [negate(kids[0])] if term.text == "or" else [kids[0], negate(kids[0])]
        for kid, condition in zip(term.kids[1:], conditions, strict=False):
            guard = Guard(BRANCH, term, scope.path, condition, "branch")
            with self.state.within("branch", guards=[guard]):
                kids.append(self.value(kid, scope))
        return fold(term.kind, term.text, kids)

    def lookup(self, name: str, scope: Scope) -> Term | None:
        holder = scope.holder(name)
        return self._rebound.get((holder, name), holder.names[name]) if holder else None

    def member(self, owner: Term, name: str) -> Term:
        if isinstance(owner, Namespace) and (found := self.lookup(name, owner.scope)):
            if isinstance(found, Closure) and owner.kind == "self":
                return Closure(found.definition, found.scope, owner)
            return found
        result = member(owner, name)
        return self._stored.get(result.key, result)

    def assign(self, term: Term, scope: Scope) -> Term:
        target, value = term.kids[0], self.value(term.kids[1], scope)
        if term.text not in ("=", ":="):
            value = fold("op", term.text[:-1], [self.value(target, scope), value])
        declares = term.text == ":=" or (term.text == "=" and family_of(scope.path) == "python")
        if value.kind == "nothing" or (value.kind in ("list", "map") and not value.kids):
            value = make("variable", value)  # Other code is about to fill it.
        self.bind(target, value, scope, declares=declares, origin=term)
        return value

    def bind(
        self,
        target: Term,
        value: Term,
        scope: Scope,
        *,
        declares: bool = True,
        origin: Term = NOTHING,
    ) -> None:
        if target.kind in ("name", "kw"):
            self._bind_name(target.text, value, scope, declares, origin)
        elif target.kind == "list":
            if family_of(scope.path) == "python" and all(k.kind == "name" for k in target.kids):
                self.state.incidental.append(Claim("==", length(value), number(len(target.kids))))
            for at, part in enumerate(target.kids):
                self.bind(part, element(value, number(at)), scope, declares=declares, origin=origin)
        elif target.kind == "map":
            for key, part in (item.kids for item in target.kids if item.kind == "pair"):
                self.bind(part, self.member(value, key.text), scope, declares=declares)
        elif target.kind in ("attr", "index") and not self.state.is_dead:
            self._store(target, value, scope, origin)

    def _bind_name(
        self, name: str, value: Term, scope: Scope, declares: bool, origin: Term
    ) -> None:
        holder = scope if declares else scope.holder(name)
        if holder is None:
            self.state.mocks.append(Mock("", name, value, origin, scope.path))
            return
        if holder.names.get(name, UNSET) is not UNSET and origin is not NOTHING:
            if self.state.is_dead:
                return
            if self.state.is_uncertain or (self.callbacks and holder is not scope):
                value = make("variable", value)
        if holder in self._own:
            holder.names[name] = value
        else:
            holder.names.setdefault(name, Term("name", name))
            self._rebound[holder, name] = value

    def _store(self, target: Term, value: Term, scope: Scope, origin: Term) -> None:
        owner = self.value(target.kids[0], scope)
        key = (
            Term("str", target.text)
            if target.kind == "attr"
            else self.value(target.kids[-1], scope)
        )
        if isinstance(owner, Namespace):
            self._bind_name(key.text, value, owner.scope, True, origin)
        elif owner.kind == "map" and target.kids[0].kind == "name" and key.kind in SCALARS:
            merged = fold("map", "", [*owner.kids, make("pair", key, value)])
            self._bind_name(target.kids[0].text, merged, scope, False, origin)
        elif owner.kind in ("module", "name") and owner.text in ("module", "exports"):
            exported = value.kids if key.text == "exports" else [make("pair", key, value)]
            scope.names |= {e.kids[0].text: e.kids[1] for e in exported if e.kind == "pair"}
        else:
            place = element(owner, key)
            self.state.note(make("assign", place, value))
            if mocks.is_stand_in(value) or owner.kind == "module" or key.text == "return_value":
                self.state.mocks.append(Mock(owner.dotted, key.text, value, origin, scope.path))
            elif owner.kind not in ("list", "map") and not self.callbacks:
                self._stored[place.key] = value if owner.text == "this" else make("stored", value)
            self.follow_callbacks([value])

    def _comprehension(self, term: Term, scope: Scope) -> Term:
        inner, parts = self.own(scope.child()), []
        first = term.kids[-1]
        if len(term.kids) == 2 and len(first.kids) == 2 and term.kind != "dictionary_comprehension":
            items, made = self.value(first.kids[1], inner), []
            keys = [item.kids[0] for item in items.kids if items.kind == "map" and item.kids]
            for item in items.kids if items.kind == "list" else keys:
                self.bind(first.kids[0], item, inner)
                made.append(self.value(term.kids[0], inner))
            if made:
                return make("list", *made)
        for clause in term.kids[1:]:
            if clause.kind == "for_in_clause" and len(clause.kids) >= 2:
                parts.append(self.value(clause.kids[1], inner))
                self.bind(clause.kids[0], make("item", parts[-1]), inner)
            else:
                parts.append(self.value(clause, inner))
        return make("each", self.value(term.kids[0], inner), *parts)

    def invoke(self, closure: Closure, args: Sequence[Term]) -> Term | None:
        """Follow a function. Gives what it returns, when that is one thing."""
        active = [frame.closure.definition for frame in self.frames if frame.closure]
        if len(active) >= MAX_CALL_DEPTH + self.callbacks or closure.definition in active:
            return None
        scope = self.own(closure.scope.child())
        self._pass_arguments(closure, spliced(args), scope)
        self.frames.append(Frame(closure, len(self.state.guards)))
        with self.state.within("return"):
            self.run(closure.definition.kids[1], scope)
        for deferred in self.frames[-1].deferred:
            deferred()
        results = self.frames.pop().results
        return results[0] if len({result.key for result in results}) == 1 else None

    def _pass_arguments(self, closure: Closure, args: list[Term], scope: Scope) -> None:
        named = {arg.text: arg.kids[0] for arg in args if arg.kind == "kw"}
        given = [arg for arg in args if arg.kind != "kw"]
        parameters = [p for p in closure.parameters if not p.kind.endswith("separator")]
        if closure.receiver and parameters and re.fullmatch("self|cls", parameters[0].text):
            given.insert(0, closure.receiver)
        for at, parameter in enumerate(parameters):
            if parameter.kind == "spread" and parameter.kids:
                self.bind(parameter.kids[0], make("list", *given[at:]), scope)
            elif at < len(given) or parameter.text in named:
                self.bind(parameter, named.get(parameter.text) or given[at], scope)
            elif parameter.kind == "kw":
                self.bind(parameter, self.value(parameter.kids[0], closure.scope), scope)
            else:
                is_tester = "testing." in parameter.home
                self.bind(parameter, TESTER if is_tester else Term("argument", str(at)), scope)

    def attempt(self, callback: Term) -> Term:
        """The last thing that a callback does. Any other value stands for itself."""
        if not isinstance(callback, Closure) or callback.kind != "func":
            return callback
        mark = len(self.state.calls)
        result = self.invoke(callback, [])
        return result or self.state.last_call(mark) or callback

    def follow_callbacks(
        self, values: Sequence[Term], args: Sequence[Term] = (), guards: Sequence[Guard] = ()
    ) -> None:
        """A function that is handed to other code is taken to be called."""
        for value in values:
            if isinstance(value, Closure):
                self.state.note(value.definition)
                members = (
                    [value.definition] if value.kind == "func" else value.definition.kids[1].kids
                )
                self.callbacks += 1
                for function in members:
                    if function.kind == "func":
                        with self.state.within("callback", guards=guards):
                            self.invoke(Closure(function, value.scope, value.receiver), args)
                self.callbacks -= 1
            elif value.kind in ("kw", "list", "map", "pair"):
                self.follow_callbacks(value.kids, args, guards)
