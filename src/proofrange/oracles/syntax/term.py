"""One vocabulary for every language, so that a rule is written once.

Comments, layout, quoting, parentheses and type annotations are gone from a term.

| kind | text | kids |
| --- | --- | --- |
| name, str, num, const | the name or value | |
| attr, kw | the attribute or keyword | the object or value |
| call | | callee, arguments... |
| op | the operator | left, right |
| not, await, return, raise, assert, defer | | the operand, if any |
| index, pair | | object and index; key and value |
| list, map, block | | items; pairs; statements |
| assign | `=`, `:=` for a declaration, or `+=` and the like | target, value |
| if | | pairs of condition and block, where `else` is true |
| choice | | condition, value if true, value if false |
| loop, while | | target, iterable, block; condition, block |
| try | | block, else block, finally block, handlers... |
| handler | the bound name | the type caught, block |
| with | | list of pairs of value and target, block |
| func, class | the name | parameters or bases, block, decorators |
| import | the local name | module, and the imported name or nothing |
| jump | `break` or `continue` | |

Anything else keeps its grammar's name as its kind.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

SCALARS = ("str", "num", "const")
_WORD = re.compile(r"\w+")


class Term:
    """`home` is the module that an imported name came from. It is no part of the key."""

    __slots__ = (
        "_dotted",
        "_key",
        "_source",
        "callee",
        "home",
        "kids",
        "kind",
        "last_name",
        "node",
        "text",
    )

    def __init__(
        self,
        kind: str,
        text: str = "",
        kids: "Sequence[Term]" = (),
        node: Node | None = None,
        home: str = "",
    ) -> None:
        self.kind = kind
        self.text = text
        self.kids = kids
        self.node = node
        self.home = home
        self.last_name: str = text if kind == "name" or kind == "attr" else ""
        self.callee: str = kids[0].last_name if kind == "call" and kids else ""
        """The last name of what a call calls: `b` for `a.b()`. Empty for other terms."""
        self._dotted: str | None = None
        self._key: int | None = None
        self._source: str | None = None

    @property
    def key(self) -> int:
        """Equal for terms that mean the same. Valid within one process."""
        if self._key is None:
            keys = [kid._key or kid.key for kid in self.kids]
            if self.kind == "map":
                keys.sort()
            self._key = hash((self.kind, self.text, *keys))
        return self._key

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1 if self.node else 1

    @property
    def source(self) -> str:
        if self._source is None and self.node:
            self._source = text_of(self.node)
        return self._source or ""

    @property
    def args(self) -> "list[Term]":
        """A call's positional arguments."""
        return [kid for kid in self.kids[1:] if kid.kind != "kw"]

    @property
    def dotted(self) -> str:
        """`a.b.c` for `a.b(1).c`, preceded by the module that `a` came from."""
        if self._dotted is None:
            if self.kind == "name":
                self._dotted = f"{self.home}.{self.text}" if self.home else self.text
            elif self.kind == "attr":
                self._dotted = f"{self.kids[0].dotted}.{self.text}"
            elif self.kind in ("call", "await"):
                self._dotted = self.kids[0].dotted
            else:
                self._dotted = self.text if self.kind == "module" else ""
        return self._dotted

    @property
    def is_literal(self) -> bool:
        if self.kind in ("list", "map", "pair"):
            return all(kid.is_literal for kid in self.kids)
        return self.kind in SCALARS

    def get(self, name: str) -> "Term | None":
        """A call's keyword argument, or a map's value."""
        for kid in self.kids:
            if kid.kind == "kw" and kid.text == name:
                return kid.kids[0]
            if kid.kind == "pair" and kid.kids[0].kind == "str" and kid.kids[0].text == name:
                return kid.kids[1]
        return None

    def walk(self, *, functions: bool = True) -> "Iterator[Term]":
        """This term and those below it, in source order."""
        pending = [self]
        while pending:
            term = pending.pop()
            yield term
            if (functions or term is self or term.kind not in ("func", "class")) and term.kids:
                pending += term.kids[::-1]

    def __repr__(self) -> str:
        return f"{self.kind}({', '.join(filter(None, [self.text, *map(repr, self.kids)]))})"


class LazyTerm(Term):
    """A function's parts are built on first use, as most of a changed file is not changed."""

    __slots__ = ("_build",)

    def __init__(
        self, kind: str, text: str, build: Callable[[], Sequence[Term]], node: Node | None = None
    ) -> None:
        super().__init__(kind, text, (), node)
        self._build = build
        del self.kids

    def __getattr__(self, name: str) -> Sequence[Term]:
        if name != "kids":
            raise AttributeError(name)
        self.kids = self._build()
        return self.kids


TRUE, FALSE, NULL = (Term("const", word) for word in ("true", "false", "null"))
NOTHING = Term("nothing")


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def number(value: float, node: Node | None = None) -> Term:
    """`1`, `1.0` and `0x1` are one number."""
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return Term("num", repr(int(value) if whole else value), node=node)


def statements(block: Term) -> Iterator[Term]:
    """A block's statements, with blocks inside it spliced in."""
    for statement in block.kids:
        if statement.kind == "block":
            yield from statements(statement)
        else:
            yield statement


def operands(term: Term, operator: str) -> list[Term]:
    """`a`, `b` and `c` for `a and b and c`."""
    if term.kind == "op" and term.text == operator:
        return [part for kid in term.kids for part in operands(kid, operator)]
    return [term]


def words(text: str) -> set[str]:
    return set(_WORD.findall(text))


def scalars(term: Term) -> Counter[str]:
    return Counter(part.text for part in term.walk() if part.kind in SCALARS)
