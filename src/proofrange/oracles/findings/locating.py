"""How close a finding comes to a true place."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import dataclass

from tree_sitter import Node

from proofrange.oracles.syntax.source import Source, Unreadable, family_of
from proofrange.records.security import Credit, Place

_BLOCKS = {"block", "statement_block"}
_FUNCTIONS = {
    *("function_definition", "function_declaration", "function_expression", "arrow_function"),
    *("generator_function_declaration", "method_declaration", "method_definition", "func_literal"),
}
_SHORTEST_FUNCTION = 3
"""In lines. A shorter callback counts as part of the function around it."""

Span = tuple[int, int]


@dataclass(frozen=True)
class Closeness:
    credit: float
    in_function: bool
    overlap: float | None = None
    """Of characters, where both sides give columns."""


class Locator:
    """For one file."""

    def __init__(self, path: str, data: bytes, credit: Credit) -> None:
        text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        self._lines, self._credit, self._source = text.split("\n"), credit, None
        if family_of(path):
            with suppress(Unreadable):
                self._source = Source(path, text)
        code = bytearray(text.encode())
        for comment in self._source.comments if self._source else ():
            span = slice(comment.start_byte, comment.end_byte)
            code[span] = bytes(byte if byte == 10 else 32 for byte in code[span])
        self._code = [n for n, line in enumerate(code.split(b"\n"), 1) if line.strip()]
        self._around: dict[Place, tuple[Span, Span]] = {}

    def closeness(self, found: Place, true: Place) -> Closeness:
        credit = self._credit
        if found.line is None or found.line > len(self._lines):
            return Closeness(credit.file, False)
        span, goal = _span(found), _span(true)
        block, function = self._enclosing(true)
        in_function = _holds(function, span)
        best = credit.function if in_function else credit.file
        best = max(best, credit.block) if _holds(block, span) else best
        gap = self._distance(span, goal)
        if gap <= credit.window:
            width, allowed = max(self._count(span), 1), max(self._count(goal), 1)
            best = max(best, (credit.near if gap else credit.line) * min(allowed / width, 1))
            in_function |= width <= allowed + 2 * credit.window
        return Closeness(best, in_function, self._overlap(found, true))

    def _count(self, span: Span) -> int:
        return bisect_right(self._code, span[1]) - bisect_left(self._code, span[0])

    def _distance(self, one: Span, other: Span) -> int:
        """In code lines: 0 where they overlap, and 1 where no code lies between them."""
        first, second = sorted((one, other))
        return 0 if second[0] <= first[1] else 1 + self._count((first[1] + 1, second[0] - 1))

    def _enclosing(self, true: Place) -> tuple[Span, Span]:
        """Its block and its function. Outside any, both are its top-level statement."""
        if true not in self._around:
            nodes = self._nodes_around(true)
            functions = [
                node.parent if node.parent and node.parent.type == "decorated_definition" else node
                for node in nodes
                if node.type in _FUNCTIONS
                and node.end_point[0] - node.start_point[0] + 1 >= _SHORTEST_FUNCTION
            ]
            function = _lines_of((functions or nodes[-1:])[0]) if nodes else _span(true)
            blocks = (_lines_of(node) for node in nodes if node.type in _BLOCKS)
            self._around[true] = (
                next((b for b in blocks if _holds(function, b)), function),
                function,
            )
        return self._around[true]

    def _nodes_around(self, true: Place) -> list[Node]:
        """From the innermost out, without the file itself."""
        if not self._source:
            return []
        row = (true.line or 1) - 1
        point = (row, len(self._lines[row][: (true.column or 1) - 1].encode()))
        node, nodes = self._source.root.descendant_for_point_range(point, point), []
        while node and node.parent:
            nodes.append(node)
            node = node.parent
        return nodes

    def _overlap(self, found: Place, true: Place) -> float | None:
        if not (found.column and found.end_column and true.column and true.end_column):
            return None
        (a, b), (c, d) = (
            (self._offset(_span(p)[0], p.column or 1), self._offset(_span(p)[1], p.end_column or 1))
            for p in (found, true)
        )
        return max(min(b, d) - max(a, c), 0) / max(max(b, d) - min(a, c), 1)

    def _offset(self, line: int, column: int) -> int:
        return sum(len(text) + 1 for text in self._lines[: line - 1]) + column


def _span(place: Place) -> Span:
    line = place.line or 1
    return line, max(place.end_line or line, line)


def _lines_of(node: Node) -> Span:
    return node.start_point[0] + 1, node.end_point[0] + 1


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
