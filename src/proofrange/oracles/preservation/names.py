"""Where a name is read, by each language's rules of scope."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import text_of

FUNCTIONS = (
    *(
        "function_definition",
        "lambda",
        "function_declaration",
        "method_declaration",
        "func_literal",
    ),
    *("function_expression", "arrow_function", "method_definition", "generator_function"),
    "generator_function_declaration",
)
_BLOCKS = (
    *("block", "statement_block", "if_statement", "for_statement", "for_in_statement"),
    *("expression_switch_statement", "type_switch_statement", "expression_case", "default_case"),
    *("type_case", "communication_case", "switch_body", "catch_clause"),
)
_COMPREHENSIONS = (
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
)
_NAMES = (
    *("identifier", "type_identifier", "package_identifier", "shorthand_property_identifier"),
    "shorthand_property_identifier_pattern",
)
_WORD_GOES_ON = re.compile(rb"[\w$]")
_PATTERNS = (
    *("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "expression_list"),
    *("dictionary_splat_pattern", "array_pattern", "object_pattern", "rest_pattern"),
)
# The field of each kind of node in which a name is bound. Without a field, any place in it.
_BINDERS = {
    **dict.fromkeys(("assignment", "for_statement", "for_in_clause", "for_in_statement"), "left"),
    **dict.fromkeys(("short_var_declaration", "range_clause", "receive_statement"), "left"),
    **dict.fromkeys(("variable_declarator", "var_spec", "const_spec", "named_expression"), "name"),
    **dict.fromkeys(("parameter_declaration", "variadic_parameter_declaration"), "name"),
    **dict.fromkeys(("default_parameter", "typed_default_parameter", "class_definition"), "name"),
    **dict.fromkeys(("required_parameter", "optional_parameter"), "pattern"),
    **dict.fromkeys(("function_definition", "function_declaration", "class_declaration"), "name"),
    **dict.fromkeys(("arrow_function", "catch_clause"), "parameter"),
    **dict.fromkeys(("parameters", "lambda_parameters", "formal_parameters"), ""),
    **dict.fromkeys(("typed_parameter", "as_pattern_target"), ""),
    "type_switch_statement": "alias",
}
_LABELS = {
    "attribute": "attribute",
    "keyword_argument": "name",
    "qualified_type": "name",
    "nested_type_identifier": "name",
}
_IMPORTS = ("import_statement", "import_from_statement", "import_declaration")


def occurrences(source: Source, name: str, scope: Node) -> Iterator[Node]:
    """Every node in `scope` that spells `name`, and every string or comment that holds it."""
    data, spelling, start = source.data, name.encode(), scope.start_byte
    while spelling and (start := data.find(spelling, start, scope.end_byte)) >= 0:
        end = start + len(spelling)
        if _WORD_GOES_ON.match(data, end, scope.end_byte):
            start += 1
            continue
        previous = data[max(start - 1, 0) : start]
        is_inside_word = previous.isalnum() or previous == b"_"
        if not is_inside_word and (node := source.root.named_descendant_for_byte_range(start, end)):
            yield node
        start = end


def binder(node: Node) -> Node | None:
    """The declaration, parameter or assignment that binds the name at `node`."""
    child, parent = node, node.parent
    while parent and (
        parent.type in _PATTERNS
        or (parent.type == "pair_pattern" and _is_field(parent, "value", child))
        or (parent.type.endswith("assignment_pattern") and _is_field(parent, "left", child))
    ):
        child, parent = parent, parent.parent
    if parent is None or (field := _BINDERS.get(parent.type)) is None:
        return None
    declares = parent.type not in ("range_clause", "receive_statement", "for_in_statement") or any(
        part.type in (":=", "const", "let", "var") for part in parent.children
    )
    return parent if declares and (not field or _is_field(parent, field, child)) else None


def scope_of(node: Node, family: str) -> Node:
    """The scope in which the name at `node` is bound."""
    bound_by = binder(node)
    is_own_name = bound_by and bound_by.type.endswith(("_definition", "function_declaration"))
    scope = bound_by if bound_by and is_own_name else node
    is_hoisted = bound_by and bound_by.parent and bound_by.parent.type == "variable_declaration"
    kinds: tuple[str, ...] = FUNCTIONS if is_hoisted else (*FUNCTIONS, *_BLOCKS)
    if family == "python":
        kinds = (*FUNCTIONS, "class_definition")
        kinds += _COMPREHENSIONS if bound_by and bound_by.type == "for_in_clause" else ()
    while scope.parent:
        scope = scope.parent
        if scope.type in kinds or scope.type.endswith(
            ("_signature", "function_type", "method_elem")
        ):
            break
    is_body = (
        family == "go" and scope.type == "block" and scope.parent and scope.parent.type in FUNCTIONS
    )
    return scope.parent if is_body and scope.parent else scope


def is_read(source: Source, name: str, scope: Node) -> bool:
    """Whether the `name` that is bound in `scope` is read there, where no other shadows it."""
    reads, shadows = [], []
    for node in occurrences(source, name, scope):
        if node.type not in _NAMES:
            if _refers_in_text(node, source):
                return True
        elif (bound_by := binder(node)) or _within(node, _IMPORTS):
            inner = scope_of(node, source.family)
            is_inside = inner != scope and inner.start_byte >= scope.start_byte and inner.parent
            if is_inside and inner.type != "class_definition" and not _is_shared(name, inner):
                shadows.append(_reach(inner, bound_by or node, source.family))
        elif not _is_label(node) and not _is_written(node, source.family):
            reads.append(node.start_byte)
    return any(all(not start <= at < end for start, end in shadows[:200]) for at in reads)


def _reach(scope: Node, declaration: Node, family: str) -> tuple[int, int]:
    """A Go name is in scope only after its declaration, and a parameter only in the body."""
    body = scope.child_by_field_name("body") if scope.type in FUNCTIONS else None
    start = body.start_byte if body else scope.start_byte
    if family == "go":
        value = declaration.child_by_field_name("value") if declaration == scope else None
        start = max(start, (value or declaration).end_byte)
    return start, scope.end_byte


def _is_shared(name: str, scope: Node) -> bool:
    pattern = rf"\b(?:nonlocal|global) [\w, ]*\b{re.escape(name)}\b"
    return scope.type == "function_definition" and bool(re.search(pattern, text_of(scope)))


def _is_field(parent: Node, field: str, child: Node) -> bool:
    return child in parent.children_by_field_name(field)


def _is_label(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type == "export_specifier":
        statement = parent.parent and parent.parent.parent
        return _is_field(parent, "alias", node) or bool(
            statement and statement.child_by_field_name("source")
        )
    return bool(parent and parent.type in _LABELS and _is_field(parent, _LABELS[parent.type], node))


def _is_written(node: Node, family: str) -> bool:
    """Go's compiler and ruff take `a += 1` for a use of `a`. TypeScript's does not."""
    child = node.parent if node.parent and node.parent.type == "expression_list" else node
    parent = child.parent
    if parent is None or family == "python":
        return False
    if family == "go":
        is_plain = text_of(parent.child_by_field_name("operator")) == "="
        return (
            parent.type == "assignment_statement" and is_plain and _is_field(parent, "left", child)
        )
    is_discarded = bool(parent.parent and parent.parent.type == "expression_statement")
    if parent.type == "assignment_expression" or (
        is_discarded and parent.type == "augmented_assignment_expression"
    ):
        return _is_field(parent, "left", child)
    return is_discarded and parent.type == "update_expression"


def _refers_in_text(node: Node, source: Source) -> bool:
    """In a quoted annotation, in `__all__`, or in a comment that a type checker reads."""
    if node.type == "comment":
        return bool(re.search(r"\{@link|@(?:type|param|returns?|jsx)\b", text_of(node)))
    if source.family != "python" or node.type != "string_content":
        return False
    if _within(node, ("type",)):
        return not re.search(
            r"Literal\[[^\]]*$",
            source.data[max(0, node.start_byte - 200) : node.start_byte].decode(errors="replace"),
        )
    statement = _within(node, ("expression_statement", "return_statement"))
    return bool(
        re.search(
            r"^__all__|\bcast\(\s*[\"']|TypeVar\(.*,|TypeAlias|\b(?:Optional|Union|Callable|Type|List|Dict)\[",
            text_of(statement)[:300],
        )
    )


def _within(node: Node, kinds: tuple[str, ...]) -> Node | None:
    outer = node.parent
    for _ in range(8):
        if outer is None or outer.type in kinds:
            return outer
        outer = outer.parent
    return None
