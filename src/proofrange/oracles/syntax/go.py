"""Go as terms."""

from functools import cached_property
from typing import ClassVar

from tree_sitter import Node

from proofrange.oracles.syntax.lowering import (
    Lowering,
    children,
    field_text,
    is_one_of,
    pair,
    unescape,
)
from proofrange.oracles.syntax.term import NOTHING, TRUE, LazyTerm, Term, number, text_of


class Go(Lowering):
    CONSTANTS: ClassVar = {"true": "true", "false": "false", "nil": "null"}
    NAMES = ("identifier", "field_identifier", "type_identifier", "package_identifier")
    NUMBERS = ("int_literal", "float_literal")
    BLOCKS = (
        *("source_file", "block", "statement_list", "import_declaration", "import_spec_list"),
        *("var_declaration", "var_spec_list", "const_declaration", "type_declaration"),
    )
    TRANSPARENT = ("parenthesized_expression", "expression_statement", "literal_element")
    WRAPPERS: ClassVar = {"return_statement": "return", "defer_statement": "defer"}

    on_binary_expression = Lowering.binary

    def on_interpreted_string_literal(self, node: Node) -> Term:
        return Term("str", unescape(text_of(node)[1:-1]))

    on_rune_literal = on_interpreted_string_literal

    def on_raw_string_literal(self, node: Node) -> Term:
        return Term("str", text_of(node)[1:-1])

    def on_expression_list(self, node: Node) -> Term:
        items = self.each(children(node))
        return items[0] if len(items) == 1 else Term("list", "", items)

    def on_selector_expression(self, node: Node) -> Term:
        return self.fields("attr", node, "operand", text=field_text(node, "field"))

    def on_index_expression(self, node: Node) -> Term:
        return self.fields("index", node, "operand", "index")

    def on_slice_expression(self, node: Node) -> Term:
        bounds = self.fields("slice", node, "start", "end")
        return Term("index", "", [self.field(node, "operand"), bounds])

    def on_call_expression(self, node: Node) -> Term:
        arguments = self.each(children(node.child_by_field_name("arguments")))
        return Term("call", "", [self.field(node, "function"), *arguments])

    def on_unary_expression(self, node: Node) -> Term:
        operator, operand = field_text(node, "operator"), self.field(node, "operand")
        return operand if operator in ("&", "*") else self.unary(operator, operand)

    def on_composite_literal(self, node: Node) -> Term:
        return self._literal(node.child_by_field_name("body"), node.child_by_field_name("type"))

    def _literal(self, body: Node | None, type_: Node | None) -> Term:
        """A struct of a type that this file declares gets all its fields, by name."""
        type_ = self._types.get(text_of(type_).lstrip("*"), type_)
        inner = type_ and (
            type_.child_by_field_name("element") or type_.child_by_field_name("value")
        )
        fields = _zero_fields(type_)
        items = []
        for at, element in enumerate(children(body)):
            key = element.child_by_field_name("key")
            held = children(element.child_by_field_name("value") or element)
            if held and held[0].type == "literal_value":
                value = self.nested(held[0], lambda part: self._literal(part, inner))
            else:
                value = self.lower(held[0] if held else None)
            if key is not None:
                name = self.lower(key)
                is_field = name.kind == "name" and inner is None
                value = pair(Term("str", name.text) if is_field else name, value, element)
            elif at < len(fields):
                value = pair(Term("str", list(fields)[at]), value, element)
            items.append(value)
        given = {item.kids[0].text for item in items if item.kind == "pair"}
        items += [pair(Term("str", n), zero) for n, zero in fields.items() if n not in given]
        return Term("map" if items and items[0].kind == "pair" else "list", "", items)

    @cached_property
    def _types(self) -> dict[str, Node | None]:
        found, data, at = {}, self.root.text or b"", -1
        while (at := data.find(b"struct", at + 1)) >= 0:
            start = self.root.start_byte + at
            struct = self.root.named_descendant_for_byte_range(start, start + 1)
            if struct and struct.parent and struct.parent.type == "type_spec":
                found[field_text(struct.parent, "name")] = struct.parent.child_by_field_name("type")
        return found

    def on_short_var_declaration(self, node: Node) -> Term:
        operator = field_text(node, "operator") or ":="
        return self.fields("assign", node, "left", "right", text=operator)

    on_assignment_statement = on_short_var_declaration

    def on_inc_statement(self, node: Node) -> Term:
        operator = "+=" if node.type == "inc_statement" else "-="
        return Term("assign", operator, [self.lower(node.children[0]), number(1)])

    on_dec_statement = on_inc_statement

    def on_var_spec(self, node: Node) -> Term:
        names = self.each(name for name in node.children_by_field_name("name") if name.is_named)
        target = names[0] if len(names) == 1 else Term("list", "", names)
        return Term("assign", ":=", [target, self.field(node, "value")])

    on_const_spec = on_var_spec

    def on_if_statement(self, node: Node) -> Term:
        branches = [pair(self.field(node, "condition"), self.field(node, "consequence"), node)]
        other = self.field(node, "alternative")
        if other is not NOTHING:
            branches += other.kids if other.kind == "if" else [pair(TRUE, other, other.node)]
        return self._after_initializer(node, Term("if", "", branches, node))

    def on_expression_switch_statement(self, node: Node) -> Term:
        subject, branches, default = self.field(node, "value"), [], []
        for case in children(node):
            body = next((part for part in children(case) if part.type == "statement_list"), None)
            if case.type == "default_case":
                default.append(pair(TRUE, self.block(body), case))
            elif case.type == "expression_case":
                values = self.each(children(case.child_by_field_name("value")))
                bare = subject is NOTHING and len(values) == 1
                condition = values[0] if bare else is_one_of(subject, values)
                branches.append(pair(condition, self.block(body), case))
        return self._after_initializer(node, Term("if", "switch", branches + default, node))

    def on_select_statement(self, node: Node) -> Term:
        branches = []
        for case in children(node):
            if case.type.endswith("_case"):
                parts = self.each(children(case))
                body = parts.pop() if parts and parts[-1].kind == "block" else Term("block")
                branches.append(pair(Term("case", "", parts), body, case))
        return Term("if", "switch", branches)

    on_type_switch_statement = on_select_statement

    def on_for_statement(self, node: Node) -> Term:
        clause, body = children(node)[0], self.field(node, "body")
        if clause.type == "range_clause":
            sides = [self.field(clause, "left"), self.field(clause, "right")]
            return Term("loop", "range", [*sides, body])
        if clause.type == "for_clause":
            return self.counting(clause, body, "update")
        return Term("while", "", [TRUE if clause.type == "block" else self.lower(clause), body])

    def on_function_declaration(self, node: Node) -> Term:
        def parts() -> list[Term]:
            receiver = self._parameters(node.child_by_field_name("receiver"))
            body = node.child_by_field_name("body")
            head = self._parameters(node.child_by_field_name("parameters"))
            return [head, self.lazy_block(body), receiver]

        return LazyTerm("func", field_text(node, "name"), self.later(parts))

    on_method_declaration = on_func_literal = on_function_declaration

    def on_import_spec(self, node: Node) -> Term:
        path = field_text(node, "path")[1:-1]
        parts = [part for part in path.split("/") if not (part[:1] == "v" and part[1:].isdigit())]
        name = field_text(node, "name") or (parts or [path])[-1].partition(".")[0]
        return Term("import", name, [Term("str", path), Term("str")])

    def _parameters(self, node: Node | None) -> Term:
        """Each parameter's `home` is its type."""
        names = [
            Term("name", text_of(name), node=name, home=field_text(group, "type"))
            for group in children(node)
            for name in group.children_by_field_name("name") or [group]
        ]
        return Term("list", "", names)

    def _after_initializer(self, node: Node, term: Term) -> Term:
        first = self.field(node, "initializer")
        return term if first is NOTHING else Term("block", "", [first, term])


def _zero_fields(type_: Node | None) -> dict[str, Term]:
    if type_ is None or type_.type != "struct_type":
        return {}
    return {
        text_of(name): _zero(field_text(field, "type"))
        for field in children(type_.children[-1])
        for name in field.children_by_field_name("name")
    }


def _zero(type_: str) -> Term:
    if type_.startswith(("int", "uint", "float", "byte", "rune")) and "{" not in type_:
        return number(0)
    return (
        Term("str") if type_ == "string" else Term("const", "false" if type_ == "bool" else "null")
    )
