"""A parsed file of code."""

import re
import time
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib import import_module
from io import BytesIO
from itertools import accumulate, compress, count
from operator import ne

from tree_sitter import Language, Node, Parser, Tree

from proofrange.oracles.syntax.go import Go
from proofrange.oracles.syntax.python import Python
from proofrange.oracles.syntax.script import Script
from proofrange.oracles.syntax.term import Term, statements

MAX_PARSE_SECONDS = 5.0
MAX_HUNKS = 50
MAX_HUNK_LINES = 300
"""Past either of these, all that is left of an edit is parsed again as one stretch."""

_JAVASCRIPT = ("script", "tree_sitter_javascript", "language")
_GRAMMARS: dict[str, tuple[str, str, str]] = {
    **dict.fromkeys(("py", "pyi"), ("python", "tree_sitter_python", "language")),
    "go": ("go", "tree_sitter_go", "language"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), _JAVASCRIPT),
    **dict.fromkeys(
        ("ts", "mts", "cts"), ("script", "tree_sitter_typescript", "language_typescript")
    ),
    "tsx": ("script", "tree_sitter_typescript", "language_tsx"),
}
_LOWERINGS = {"python": Python, "go": Go, "script": Script}

# Valid code that the grammars refuse: a bare `&` in JSX, `export type *`, and variance marks.
_GRAMMAR_GAPS = re.compile(
    rb"(?<!&)&(?!&)|(?<=export )type(?= \*)"
    rb"|(?<=[<, ])(?:in out|out|in)(?= [A-Z]\w*(?: extends| =|[,>]))"
)


class Unreadable(Exception):
    """The message completes "not checked, because ..."."""


@lru_cache(maxsize=4096)
def family_of(path: str) -> str:
    """`python`, `go`, `script`, or nothing for a file that is not code in those."""
    return _GRAMMARS.get(suffix_of(path), ("",))[0]


def suffix_of(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[2] if "." in name else ""


class Source:
    def __init__(self, path: str, text: str, like: "Source | None" = None) -> None:
        """`like` is another version of the file, whose unchanged parts need no second parse."""
        self.path, self.text, self.data = path, text, text.encode()
        self.family, package, function = _GRAMMARS[suffix_of(path)]
        language = _language(package, function)
        tree = _parse(language, self.data, like._edited_into(self.data)) if like else None
        self._tree: Tree = (
            tree if tree and not tree.root_node.has_error else _parse(language, self.data)
        )
        self.root = self._tree.root_node
        if self.root.has_error and self.family == "script":
            self.root = self._around_grammar_gaps(language)
        self._lowering = _LOWERINGS[self.family](self.root)

    def _edited_into(self, data: bytes) -> Tree:
        old, new = BytesIO(self.data).readlines(), BytesIO(data).readlines()
        old_at, new_at = ([0, *accumulate(map(len, lines))] for lines in (old, new))
        tree = self._tree.copy()
        for old_start, old_end, start, end in _hunks(old, new):
            # The hunks above are in place by now, so this one starts where it does in `new`.
            offset = new_at[start]
            tree.edit(
                offset,
                offset + old_at[old_end] - old_at[old_start],
                new_at[end],
                (start, 0),
                _point(old, old_end, start - old_start),
                _point(new, end, 0),
            )
        return tree

    def _around_grammar_gaps(self, language: Language) -> Node:
        def stand_in(match: re.Match[bytes]) -> bytes:
            return b"|" if match[0] == b"&" else b" " * len(match[0])

        second = _parse(language, _GRAMMAR_GAPS.sub(stand_in, self.data)).root_node
        return self.root if second.has_error else second

    @cached_property
    def module(self) -> Term:
        return self._lowering.block(self.root)

    @property
    def too_deep(self) -> bool:
        """Whether some part that was asked for lay too deep to read."""
        return self._lowering.too_deep

    @cached_property
    def errors(self) -> list[Node]:
        found, pending = [], [self.root]
        while pending:
            node = pending.pop()
            if node.is_error or node.is_missing:
                found.append(node)
            elif node.has_error:
                pending += reversed(node.children)
        return found

    @cached_property
    def definitions(self) -> dict[str, Term]:
        """Functions, methods (`Class.method`) and variables, but none inside a function."""
        return dict(_definitions(self.module, ""))

    @cached_property
    def imports(self) -> list[Term]:
        """Imports outside functions."""
        return [term for term in self.module.walk(functions=False) if term.kind == "import"]

    def line_of(self, node: Node) -> str:
        """The text of the line on which `node` starts."""
        start = self.data.rfind(b"\n", 0, node.start_byte) + 1
        return self.data[start : start + 1000].partition(b"\n")[0].decode(errors="replace").strip()

    def find(self, pattern: re.Pattern[bytes]) -> Iterator[Node]:
        """The smallest node around each match: far quicker than visiting every node."""
        for match in pattern.finditer(self.data):
            if node := self.root.named_descendant_for_byte_range(*match.span()):
                yield node

    @cached_property
    def comments(self) -> list[Node]:
        starts = re.compile(rb"#" if self.family == "python" else rb"/[/*]")
        found = {node.id: node for node in self.find(starts) if node.type == "comment"}
        return list(found.values())


def _definitions(block: Term, prefix: str) -> Iterator[tuple[str, Term]]:
    for term in statements(block):
        if term.kind == "func":
            is_method = term.node is not None and term.node.type == "method_declaration"
            owner = (
                "".join(f"{name.home.lstrip('*')}." for name in term.kids[2].kids)
                if is_method
                else prefix
            )
            yield owner + term.text, term
        elif term.kind == "class":
            yield prefix + term.text, term
            yield from _definitions(term.kids[1], f"{prefix}{term.text}.")
        elif term.kind == "assign" and (name := term.kids[0].last_name):
            value = term.kids[1]
            yield prefix + name, value if value.kind == "func" else term
            if value.kind == "map":
                methods = (item.kids for item in value.kids if item.kind == "pair")
                yield from ((f"{name}.{k.text}", v) for k, v in methods if v.kind == "func")


@cache
def _language(package: str, function: str) -> Language:
    return Language(getattr(import_module(package), function)())


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[tuple[int, int, int, int]]:
    """The first and the end row of each stretch that differs, in `old` and then in `new`."""
    here = there = 0
    for found in range(MAX_HUNKS + 1):
        same = _shared_lines(old[here:], new[there:])
        here, there = here + same, there + same
        if (here, there) == (len(old), len(new)):
            return
        gap = _gap(old, new, here, there) if found < MAX_HUNKS else None
        if gap is None:
            tail = _shared_lines(old[here:][::-1], new[there:][::-1])
            yield here, len(old) - tail, there, len(new) - tail
            return
        yield here, here + gap[0], there, there + gap[1]
        here, there = here + gap[0], there + gap[1]


def _gap(old: list[bytes], new: list[bytes], here: int, there: int) -> tuple[int, int] | None:
    """How many lines of each to pass over, until a few in a row are the same again."""
    gone: dict[bytes, int] = {}
    come: dict[bytes, int] = {}
    for step in range(min(MAX_HUNK_LINES, max(len(old) - here, len(new) - there))):
        was, now = (
            b"".join(old[here + step : here + step + 5]),
            b"".join(new[there + step : there + step + 5]),
        )
        gone.setdefault(was, step)
        come.setdefault(now, step)
        if was and was in come:
            return step, come[was]
        if now and now in gone:
            return gone[now], step
    return None


def _point(lines: list[bytes], row: int, shift: int) -> tuple[int, int]:
    """Where the lines before `row` end, once they are `shift` rows further down."""
    if row and not lines[row - 1].endswith(b"\n"):
        return row - 1 + shift, len(lines[row - 1])
    return row + shift, 0


def _shared_lines(old: list[bytes], new: list[bytes]) -> int:
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _parse(language: Language, data: bytes, earlier: Tree | None = None) -> Tree:
    """Recovery from errors can take quadratic time, so the input ends when time is up."""
    deadline = time.thread_time() + MAX_PARSE_SECONDS
    late = False

    def read(offset: int, _: object) -> bytes:
        nonlocal late
        late = late or time.thread_time() > deadline
        return b"" if late else data[offset : offset + 4096]

    tree = Parser(language).parse(read, earlier) if earlier else Parser(language).parse(read)

    if late:
        raise Unreadable("it takes too long to parse")
    # This reuses the whole tree, and gives one that need not call `read` for its nodes' text.
    return Parser(language).parse(data, tree)
