"""The test code on one side of a change: its modules, loaded once each."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property, partial

from proofrange.oracles.integrity.tracing.interpreter import Interpreter
from proofrange.oracles.integrity.tracing.scope import Namespace, Scope
from proofrange.oracles.integrity.tracing.state import State
from proofrange.oracles.syntax.change import Change, Side
from proofrange.oracles.syntax.data import json_term
from proofrange.oracles.syntax.modules import find_module
from proofrange.oracles.syntax.roles import SET_UP_SCRIPT, Role, role_of
from proofrange.oracles.syntax.source import Unreadable, family_of
from proofrange.oracles.syntax.term import Term

MAX_HELPER_BYTES = 16_000
MAX_STEPS = 3_000_000
"""For one file of tests."""


@dataclass(frozen=True)
class Module:
    scope: Scope
    state: State
    """The guards, mocks and claims of the code outside any function."""


class Workspace:
    def __init__(self, change: Change, side: Side) -> None:
        self.side, self._change = side, change
        self._modules: dict[str, Module] = {}
        self._packages: dict[str, dict[str, str]] = {}
        self.steps = 0

    @cached_property
    def set_up_files(self) -> list[str]:
        """The scripts that Jest or Vitest run before every file of tests."""
        return [p for p in self.side.paths if SET_UP_SCRIPT.search(p) and role_of(p) is Role.TEST]

    def step(self) -> None:
        self.steps += 1
        if self.steps % 4096 == 0:
            self._change.keep_time()
            if self.steps > MAX_STEPS:
                raise Unreadable("its tests take too many steps to follow")

    def load(self, name: str, importer: str) -> Term:
        path = find_module(self.side, name, importer)
        if path and role_of(path) is Role.TEST and not self._is_library(path):
            return Namespace("namespace", self.module(path).scope)
        if name.startswith(".") and family_of(importer) == "script":
            name = posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
            if name.endswith(".json") and role_of(name) is Role.TEST_DATA:
                return json_term(self.side.text(name)) or Term("module", name)
            name = "./" + re.sub(r"(?:/index)?(?:\.[cm]?[jt]sx?)?$", "", name, count=1)
        return Term("module", name.removeprefix("node:"))

    def _is_library(self, path: str) -> bool:
        """A large module of helpers that the change leaves alone is the same on both sides."""
        return path not in self._change.paths and len(self.side.tree[path].data) > MAX_HELPER_BYTES

    def module(self, path: str, loader: Interpreter | None = None) -> Module:
        if path not in self._modules or loader:
            loader = loader or Interpreter(self, State())
            scope = loader.own(Scope(path))
            self._modules[path] = Module(scope, loader.state)
            if path.endswith(".go"):
                scope.elsewhere.append(partial(self._in_go_package, path))
            if source := self.side.source(path):
                loader.run(source.module, scope)
        return self._modules[path]

    def go_package(self, path: str) -> list[str]:
        """The files of tests in the folder of `path`."""
        folder = posixpath.dirname(path)
        tests = (other for other in self.side.paths if other.endswith("_test.go"))
        return [other for other in tests if posixpath.dirname(other) == folder]

    def _in_go_package(self, path: str, name: str) -> Term | None:
        folder = posixpath.dirname(path)
        if folder not in self._packages:
            self._packages[folder] = {
                match[1] or match[2]: sibling
                for sibling in self.go_package(path)
                for match in _GO_DECLARATION.finditer(self.side.text(sibling))
            }
        home = self._packages[folder].get(name, path)
        return None if home == path else self.module(home).scope.names.get(name)


_GO_DECLARATION = re.compile(r"^(?:func|var|const) (\w+)|^\t(\w+) += ", re.MULTILINE)
