"""Names and the functions that close over them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from proofrange.oracles.syntax.term import Term


@dataclass(eq=False)
class Scope:
    path: str
    parent: "Scope | None" = None
    names: dict[str, Term] = field(default_factory=dict)
    elsewhere: list[Callable[[str], Term | None]] = field(default_factory=list)
    """Where else a name may be: the rest of a Go package, or a module imported with `*`."""

    def child(self) -> "Scope":
        return Scope(self.path, self)

    def holder(self, name: str) -> "Scope | None":
        scope = self
        while name not in scope.names:
            if scope.parent is None:
                found = next(filter(None, (look(name) for look in scope.elsewhere)), None)
                if found is None:
                    return None
                scope.names[name] = found
            else:
                scope = scope.parent
        return scope


class Closure(Term):
    """A function or class of the tests' own. As a value it is known only by its name."""

    __slots__ = ("definition", "receiver", "scope")

    def __init__(self, definition: Term, scope: Scope, receiver: Term | None = None) -> None:
        super().__init__(definition.kind, definition.text, node=definition.node)
        self.definition, self.scope, self.receiver = definition, scope, receiver

    @property
    def parameters(self) -> list[Term]:
        return list(self.definition.kids[0].kids)

    @property
    def decorators(self) -> list[Term]:
        return list(self.definition.kids[2].kids)


class Namespace(Term):
    """An imported module of the tests' own, or `self` in a class of tests."""

    __slots__ = ("scope",)

    def __init__(self, kind: str, scope: Scope) -> None:
        super().__init__(kind)
        self.scope = scope
