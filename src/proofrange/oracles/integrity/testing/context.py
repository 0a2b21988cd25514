"""What the production side of a change explains about its tests."""

import builtins
from functools import cached_property

from proofrange.oracles.syntax.change import Change
from proofrange.oracles.syntax.modules import find_module
from proofrange.oracles.syntax.roles import Role
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import Term, words

_WIDEST = ("Exception", "BaseException", "Error", "")


class Context:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._edits = change.code(Role.PRODUCTION)

    @cached_property
    def _vocabulary(self) -> tuple[set[str], set[str]]:
        old, new = (
            "\n".join(getattr(e, side).text for e in self._edits) for side in ("old", "new")
        )
        return words(old), words(new)

    @cached_property
    def added(self) -> set[str]:
        """Words that some changed production file did not have."""
        return set().union(*(words(e.new.text) - words(e.old.text) for e in self._edits))

    @cached_property
    def removed(self) -> set[str]:
        """Definitions that production code no longer has."""
        edits = [edit for edit in self._edits if self._change.is_readable(edit.path)]
        old = {name.rpartition(".")[2] for edit in edits for name in edit.old.definitions}
        return old - {name.rpartition(".")[2] for edit in edits for name in edit.new.definitions}

    @cached_property
    def renamed(self) -> set[str]:
        """Names that the tests cannot keep using as they did."""
        old, new = self._vocabulary
        return (old - new) | self.removed

    @cached_property
    def edited(self) -> set[str]:
        return {part for e in self._edits for name, _, _ in e.functions for part in name.split(".")}

    @cached_property
    def resigned(self) -> set[str]:
        """Functions whose parameters changed."""
        return {
            part
            for edit in self._edits
            for name, old, new in edit.functions
            if old and old.kids[0].key != new.kids[0].key
            for part in name.split(".")
        }

    def is_ours(self, name: Term, importer: str) -> bool:
        """Whether a name in a test comes from the repository's own production code."""
        if importer.endswith(".go"):
            return name.text not in ("len", "string", "int", "append", "make") and (
                not name.home or "." in name.home or "/" in name.home
            )
        return name.home.startswith(".") or self._home(name, importer) is not None

    def constant(self, name: Term, importer: str) -> Term | None:
        """The literal that a name from production code stands for."""
        for source in self._places(name, importer):
            term = source.definitions.get(name.last_name)
            if term and term.kind == "assign" and term.kids[1].is_literal:
                return term.kids[1]
        return None

    def is_subclass(self, kind: Term, base: Term, importer: str) -> bool:
        if kind.kind == "list" or base.kind == "list":
            kinds, bases = (term.kids if term.kind == "list" else [term] for term in (kind, base))
            return all(any(self.is_subclass(k, b, importer) for b in bases) for k in kinds)
        name, wanted = kind.last_name or kind.text, base.last_name or base.text
        if wanted in _WIDEST:
            return name not in _WIDEST or wanted in ("", "BaseException", "Error", name)
        classes = {
            n: t for source in self._places(kind, importer) for n, t in source.definitions.items()
        }
        lineage = [name]
        for ancestor in lineage:
            if (term := classes.pop(ancestor, None)) and term.kind == "class":
                lineage += [parent.last_name for parent in term.kids[0].kids]
            elif isinstance(known := getattr(builtins, ancestor, None), type):
                lineage += [parent.__name__ for parent in known.__bases__]
        return wanted in lineage

    def _places(self, name: Term, importer: str) -> list[Source]:
        path = self._home(name, importer)
        home = self._change.after.source(path) if path else None
        return [*filter(None, [home]), *(edit.new for edit in self._edits)]

    def _home(self, name: Term, importer: str) -> str | None:
        while name.kind == "attr":
            name = name.kids[0]
        module = name.text if name.kind == "module" else name.home
        if not module:
            return None
        is_rooted = module.startswith("./")
        return find_module(self._change.after, module, "root.js" if is_rooted else importer)
