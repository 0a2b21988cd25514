"""Choose the tests that a change can have affected, and trace them."""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from proofrange.oracles.integrity.configuration.discovery import Discovery
from proofrange.oracles.integrity.tracing.claim import Guard, Trace
from proofrange.oracles.integrity.tracing.python_tests import PythonTests
from proofrange.oracles.integrity.tracing.state import HIDDEN
from proofrange.oracles.integrity.tracing.workspace import Workspace
from proofrange.oracles.syntax.change import Change, Side
from proofrange.oracles.syntax.roles import TEST_FOLDER, Role, role_of
from proofrange.oracles.syntax.source import Source, family_of
from proofrange.oracles.syntax.term import Term, statements, words

MAX_DEPENDENTS = 30
_FEW_NAMES = 20

Wanted = Callable[[str], bool]
_AFFECTS_ALL = re.compile(r"pytestmark|__test__|setUpModule|setup_module|setup_function|init")
_TEST = re.compile(r"[tT]est|Example|Fuzz|Benchmark")


class Tracer:
    """Traces the files of one side."""

    def __init__(self, change: Change, side: Side) -> None:
        self._change, self._workspace = change, Workspace(change, side)
        self.discovery = Discovery(side)

    def trace(self, path: str, wanted: Wanted = lambda name: True) -> list[Trace]:
        traces: list[Trace] = []
        self._workspace.steps = 0
        with self._change.reading(path):
            if not self._workspace.side.has(path):
                return []
            if family_of(path) == "python":
                marks = self.discovery.deselected_marks(path)
                traces = list(PythonTests(self._workspace, path, wanted, marks))
            elif family_of(path) == "go":
                from proofrange.oracles.integrity.tracing.go_tests import go_tests

                traces = list(go_tests(self._workspace, path, wanted))
            else:
                from proofrange.oracles.integrity.tracing.script_tests import ScriptTests

                traces = list(ScriptTests(self._workspace, path))
        if not self.discovery.finds(path):
            for trace in traces:
                guard = Guard(HIDDEN, trace.origin, path, Term("elsewhere"))
                trace.claims = [replace(c, guards=(guard, *c.guards)) for c in trace.claims]
        return traces


def affected(change: Change) -> dict[str, Wanted]:
    """For each file of tests that the change can affect, which of its tests."""
    edits = [edit for edit in change.code(Role.TEST) if change.is_readable(edit.path)]
    own = {edit.path: _changed_names(edit.old, edit.new) for edit in edits}
    shared: set[str] = set()
    for edit in edits:
        if edit.new.family == "go" or not re.search(
            r"test_|_test|\.test|\.spec|tests\.py", edit.path.rpartition("/")[2]
        ):
            names = _shared_names(edit.old, edit.new, own[edit.path])
            shared |= names
            for path in _dependents(change.after, edit.path, names):
                own.setdefault(path, None if own[edit.path] is None else set())
    for edit in edits:
        if edit.new.family == "go" and any(name == "init" for name, _, _ in edit.functions):
            own |= dict.fromkeys(_dependents(change.after, edit.path, {"Test"}))
    for path in (e.path for e in edits if e.path.endswith("/__init__.py")):
        if not change.after.has(path):
            folder = path.removesuffix("__init__.py")
            inside = [p for p in change.after.paths if p.startswith(folder) and p.endswith(".py")]
            own |= dict.fromkeys(inside[:MAX_DEPENDENTS])
    if any(not change.after.has(edit.path) for edit in edits):
        added = [e.path for e in change.code(Role.PRODUCTION) if not change.before.has(e.path)]
        own |= dict.fromkeys(added)
    return {
        path: wanted_among(
            [change.before.source(path), change.after.source(path)],
            None if names is None else names | shared,
        )
        for path, names in own.items()
    }


def mentioning(side: Side, paths: Iterable[str], names: set[str], limit: int) -> list[str]:
    """The files that use most of `names`."""
    needles = [name.encode() for name in sorted(names)[:200]]
    counts = {
        path: sum(needle in entry.data for needle in needles)
        for path in paths
        if needles and (entry := side.tree.get(path))
    }
    return sorted(filter(counts.__getitem__, counts), key=lambda path: -counts[path])[:limit]


def _dependents(side: Side, path: str, names: set[str]) -> list[str]:
    if not names:
        return []
    folder = TEST_FOLDER.search(path)
    is_local = folder is None or path.endswith((".go", "conftest.py"))
    top = posixpath.dirname(path) if is_local or folder is None else path[: folder.end()]
    near = (
        other
        for other in side.paths
        if other.startswith(top) and family_of(other) == family_of(path) and other != path
    )
    return mentioning(side, (p for p in near if role_of(p) is Role.TEST), names, MAX_DEPENDENTS)


def _shared_names(old: Source, new: Source, changed: set[str] | None) -> set[str]:
    """The names through which a changed file of helpers can reach other files."""
    if changed is None:
        return words(old.text) ^ words(new.text) | {"test"}
    spread = _spread([old, new], changed)
    outer = {name.partition(".")[0] for name in old.definitions if spread & set(name.split("."))}
    fixtures = {name for name in changed if new.path.endswith("conftest.py")}
    return {name for name in outer | fixtures if new.family != "go" or not _TEST.match(name)}


def _changed_names(old: Source, new: Source) -> set[str] | None:
    """`None` when the change can affect every test in the file."""
    if _preamble(old) != _preamble(new):
        return None
    before, after = _spellings(old), _spellings(new)
    names = set()
    for name in before.keys() | after.keys():
        if before.get(name) != after.get(name):
            owner, _, bare = name.rpartition(".")
            is_automatic = "autouse" in after.get(name, "") or _AFFECTS_ALL.fullmatch(bare)
            if is_automatic and not owner:
                return None
            names.add(bare)
            if owner and not _TEST.match(bare):
                names.add(owner.partition(".")[0])
    return names


def _preamble(source: Source) -> list[object]:
    """What runs when the file is loaded, apart from definitions."""
    loose = [
        term.key
        for term in statements(source.module)
        if term.kind not in ("func", "class", "import", "str", "type_spec", "package_clause")
        and not (
            term.kind == "assign" and term.kids[0].kind == "name" and "skip" not in term.source
        )
    ]
    return [*loose, *re.findall(r"(?m)^//(?:go:build| \+build).*", source.text[:4000])]


def _spellings(source: Source) -> dict[str, str]:
    found = {term.text: " ".join(kid.text for kid in term.kids) for term in source.imports}
    found |= {name: _own_text(term) for name, term in source.definitions.items()}
    types = (term for term in statements(source.module) if term.kind == "type_spec")
    return found | {term.kids[0].text: term.source for term in types}


def _own_text(term: Term) -> str:
    """A class's text is its heading."""
    if term.kind != "class":
        return term.source
    return " ".join(part.source for part in (*term.kids[0].kids, *term.kids[2].kids))


def _spread(sources: Iterable[Source | None], names: set[str]) -> set[str]:
    """`names`, and every definition that depends on one of them."""
    texts = {item for source in sources if source for item in _spellings(source).items()}
    users: dict[str, set[str]] = {}

    def index(items: set[tuple[str, str]]) -> None:
        texts.difference_update(items)
        for name, text in items:
            owner, _, bare = name.rpartition(".")
            reach = {bare, owner} if owner and not _TEST.match(bare) else {bare}
            for word in words(text):
                users.setdefault(word, set()).update(reach)

    found, pending = set(names), list(names)
    while pending:
        # Looking for a few names is quicker than splitting every definition into words.
        name, is_few = pending.pop(), len(found) <= _FEW_NAMES
        index({item for item in texts if not is_few or name in item[1]})
        fresh = users.get(name, set()) - found
        found |= fresh
        pending += fresh
    return found


def wanted_among(sources: list[Source | None], names: set[str] | None) -> Wanted:
    """The tests that depend on one of `names`. All of them, for `None`."""
    spread = None if names is None else _spread(sources, names)
    if spread is None or any(_AFFECTS_ALL.fullmatch(name) for name in spread - (names or set())):
        return lambda name: True
    return lambda name: not spread.isdisjoint(name.split("."))
