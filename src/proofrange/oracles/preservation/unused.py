"""Imports, variables and functions that a change leaves unused."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

from tree_sitter import Node

from proofrange.oracles.preservation.names import FUNCTIONS, binder, is_read, occurrences, scope_of
from proofrange.oracles.syntax.change import Change, CodeEdit, finding, introduced
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import Term, text_of
from proofrange.records.finding import Finding

Unused = list[tuple[str, Node]]
_COMPUTED = re.compile(r"""["'](_\w+)(?:\{|%s|["'] *\+)""")
_SPANS_LINES = re.compile(r"""/\*|\*/|`|"{3}|'{3}""")


def unused(change: Change, edit: CodeEdit) -> Iterator[Finding]:
    opens_comment = bool(_SPANS_LINES.search(edit.edited))

    def is_affected(name: str) -> bool:
        return opens_comment or name in edit.edited

    searches: list[tuple[str, str, Callable[[Source, Source], Unused]]] = [
        ("orphan-import", "is imported, but not used", partial(_imports, is_affected=is_affected)),
        ("dead-variable", "is set, but never read", _variables),
        ("dead-function", "is never used", partial(_functions, is_affected=is_affected)),
    ]
    for rule, says, search in searches:
        change.keep_time()
        new = search(edit.new, edit.old)
        for name, node in introduced(
            search(edit.old, edit.new) if new else [], new, lambda item: item[0]
        ):
            if rule != "dead-function" or not _is_used_elsewhere(change, edit.path, name):
                line, after = node.start_point[0] + 1, edit.new.line_of(node)
                yield finding(
                    rule, edit.path, line, f"`{name}` {says}.", after=after, severity="warning"
                )


@lru_cache(maxsize=2)
def changed_code(source: Source, other: Source) -> list[Term]:
    """The terms outside functions, and those in the functions that differ in `other`."""
    same = {term.source for term in other.definitions.values() if term.kind == "func"}
    found, pending = [], [source.module]
    while pending:
        term = pending.pop()
        if term.kind != "func" or term.source not in same:
            found.append(term)
            pending += reversed(term.kids)
    return found


def _imports(source: Source, other: Source, is_affected: Callable[[str], bool]) -> Unused:
    if source.path.endswith((".pyi", ".d.ts")):
        return []
    found = [
        (term.text, term.node)
        for term in changed_code(source, other)
        if term.kind == "import"
        and term.node
        and is_affected(term.text)
        and not _is_meant_unused(term, source)
        and not is_read(source, term.text, scope_of(term.node, source.family))
    ]
    # Both arms of `try: import a as b` and `except: import b` bind one name.
    return list({(n, scope_of(node, source.family).id): (n, node) for n, node in found}.values())


def _is_meant_unused(term: Term, source: Source) -> bool:
    if term.text in ("", "*", "_", ".", "C") and (term.text != "C" or source.family == "go"):
        return True
    if source.family == "go":  # A package's name need not be the end of its path.
        return not term.text.isidentifier()
    if source.family == "script":
        return term.text in ("React", "h") and bool(re.search(r"</|/>", source.text))
    statement = term.node.parent if term.node else None
    start = statement.start_byte if statement else 0
    end = source.data.find(b"\n", statement.end_byte if statement else 0)
    is_excused = re.search(rb"noqa(?!:)|F401", source.data[start : end if end > 0 else None])
    package = term.kids[0].text.partition(".")[0]
    is_own = source.path.endswith("__init__.py") and package in ("", *source.path.split("/"))
    is_exported = re.fullmatch(r"(\w+) as \1", term.source) or is_own
    return bool(is_excused or is_exported)


def _variables(source: Source, other: Source) -> Unused:
    found: dict[tuple[str, int], Node] = {}
    for term in changed_code(source, other):
        for node in _declared(term, source):
            name, bound_by = text_of(node), binder(node)
            if bound_by is None or not _counts(node, bound_by, source):
                continue
            scope = scope_of(node, source.family)
            if (
                (name, scope.id) not in found
                and _is_local(scope, name, source)
                and not is_read(source, name, scope)
            ):
                found[name, scope.id] = node
    return [(name, node) for (name, _), node in found.items()]


def _declared(term: Term, source: Source) -> list[Node]:
    if term.kind == "handler" and term.node and source.family == "python" and term.text:
        return list(islice(occurrences(source, term.text, term.node), 1))
    if term.kind == "with":
        return [item.kids[1].node for item in term.kids[0].kids if item.kids[1].node]
    if term.kind == "if" and term.node and (alias := term.node.child_by_field_name("alias")):
        return alias.named_children
    if term.kind == "loop" and source.family != "python":
        return [part.node for part in term.kids[0].walk() if part.kind == "name" and part.node]
    if term.kind != "assign" or (
        source.family == "python"
        and (term.kids[0].kind != "name" or term.kids[1].kind == "nothing")
    ):
        return []
    return [part.node for part in term.kids[0].walk() if part.kind == "name" and part.node]


def _counts(node: Node, bound_by: Node, source: Source) -> bool:
    name = text_of(node)
    is_plain_script_variable = bound_by.type == "variable_declarator" and node.parent == bound_by
    if (
        name == "_"
        or (name.startswith("_") and source.family != "go" and not is_plain_script_variable)
        or bound_by.type == "const_spec"
    ):
        return False
    if source.family == "python":
        return not re.search(r"noqa(?!:)|F841", source.line_of(node))
    pattern = (
        node.parent.parent if node.parent and node.parent.type == "pair_pattern" else node.parent
    )
    omits = (
        pattern
        and pattern.type == "object_pattern"
        and pattern.named_children[-1].type == "rest_pattern"
    )
    is_exported = (
        bound_by.parent
        and bound_by.parent.parent
        and bound_by.parent.parent.type in ("export_statement", "ambient_declaration")
    )
    return not omits and not is_exported


def _is_local(scope: Node, name: str, source: Source) -> bool:
    if source.family == "script":
        return scope.parent is not None or _is_module(source)
    if source.family == "go":
        results = scope.child_by_field_name("body") if scope.type in FUNCTIONS else None
        heading = source.data[scope.start_byte : results.start_byte] if results else b""
        return scope.parent is not None and not re.search(
            rb"[(, ]%s[, ]" % re.escape(name.encode()), heading
        )
    text = text_of(scope)
    shared = rf"\blocals\(\)|\b(?:global|nonlocal) [\w, ]*\b{re.escape(name)}\b"
    is_parameter = any(
        binder(n)
        for n in occurrences(source, name, scope.child_by_field_name("parameters") or scope)
    )
    return (
        scope.type == "function_definition"
        and not (("local" in text or "global" in text) and re.search(shared, text))
        and not is_parameter
    )


def _is_module(source: Source) -> bool:
    """The top level of a plain script is visible to other scripts."""
    return not source.path.endswith(".d.ts") and bool(
        re.search(r"(?m)^(?:import|export)\b|\brequire\(|\bexports\b", source.text)
    )


def _functions(source: Source, other: Source, is_affected: Callable[[str], bool]) -> Unused:
    found: Unused = []
    for full_name, term in source.definitions.items():
        name = full_name.rpartition(".")[2]
        if (
            term.kind != "func"
            or term.node is None
            or not is_affected(name)
            or not _is_private(full_name, term, source)
        ):
            continue
        inside = range(term.node.start_byte, term.node.end_byte)
        uses = (n for n in occurrences(source, name, source.root) if n.start_byte not in inside)
        if all(node.type == "comment" for node in uses):
            found.append((name, term.node))
    computed = tuple(_COMPUTED.findall(source.text)) if found else ()
    return [(name, node) for name, node in found if not name.startswith(computed)]


def _is_private(full_name: str, term: Term, source: Source) -> bool:
    name = full_name.rpartition(".")[2]
    if source.family == "python":
        return name.startswith("_") and not name.endswith("_") and not term.source.startswith("@")
    if source.family == "go":
        return name[:1].islower() and name not in ("main", "init")
    is_declared = (
        term.node and term.node.type == "function_declaration" and term.node.parent == source.root
    )
    return bool(is_declared) and _is_module(source)


def _is_used_elsewhere(change: Change, path: str, name: str) -> bool:
    """Python and Go let the neighbouring files use a private function."""
    if not path.endswith((".py", ".go")):
        return False
    folder = posixpath.dirname(path)
    near = {p for p in change.after.paths if p.startswith(folder) and p[-3:] == path[-3:]}
    entries = (change.after.tree.get(other) for other in (near | set(change.paths)) - {path})
    return any(entry and name.encode() in entry.data for entry in entries)
