"""Build symbolic values, and work out those that are constant."""

import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import count
from typing import Any

from proofrange.oracles.integrity.tracing.http_names import http_constant
from proofrange.oracles.syntax.term import FALSE, NOTHING, SCALARS, TRUE, Term, number

MAX_WEIGHT = 50_000
MAX_HEIGHT = 60
MAX_TEXT = 10_000

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("==", "is", "~="), operator.eq),
    **dict.fromkeys(("!=", "is not", "!~="), operator.ne),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<<": lambda base, places: base * 2.0**places,
    "**": lambda base, power: float(base) ** power,
}
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_SAME_ITEMS = ("list", "tuple", "set", "frozenset", "freeze", "sorted", "dict", "Map", "Set")


class _Compound(Term):
    """Knows its size, as a few assignments can build a value that no memory could spell out."""

    __slots__ = ("height", "weight")
    height: int
    weight: int


def make(kind: str, *kids: Term, text: str = "") -> Term:
    term = _Compound(kind, text, kids)
    weight, height = len(kids), 0
    for kid in kids:
        if isinstance(kid, _Compound):
            weight += kid.weight
            if kid.height > height:
                height = kid.height
    term.weight, term.height = weight, height + 1
    key = term.key
    return Term("opaque", str(key)) if weight > MAX_WEIGHT or height >= MAX_HEIGHT else term


def compare(left: Term, operator_: str, right: Term) -> Term:
    return make("op", left, right, text=operator_)


def negate(term: Term) -> Term:
    if term.kind == "const":
        return FALSE if term.text == "true" else TRUE
    return term.kids[0] if term.kind == "not" else make("not", term)


def plain(term: Term) -> Any:
    """The Python value of a scalar."""
    if term.kind == "num":
        return float(term.text.replace("--", ""))
    return term.text if term.kind == "str" else _CONSTANTS[term.text]


def truth(term: Term) -> bool | None:
    """Whether a condition holds, when that is certain."""
    if term.kind in SCALARS:
        return bool(plain(term))
    if term.kind == "not":
        inner = truth(term.kids[0])
        return None if inner is None else not inner
    if term.kind == "op" and term.text in COMPARISONS:
        left, right = term.kids
        if left.kind in SCALARS and right.kind in SCALARS:
            with suppress(TypeError):
                return bool(COMPARISONS[term.text](plain(left), plain(right)))
        if left.kind in ("list", "map") and right.text in ("null", "undefined"):
            return bool(COMPARISONS[term.text](True, None))
    return None


def fold(kind: str, text: str, kids: Sequence[Term]) -> Term:
    """The simplest value with this meaning."""
    if kind == "op" and len(kids) == 2:
        return _operation(text, *kids)
    if kind == "not" and kids:
        return negate(kids[0]) if kids[0].kind == "const" else make("not", kids[0])
    if kind == "choice" and (holds := truth(kids[0])) is not None:
        return kids[1] if holds else kids[2]
    if kind == "index" and len(kids) == 2:
        return element(*kids)
    if kind == "template" and all(kid.kind in ("str", "num") for kid in kids):
        return _text("".join(kid.text for kid in kids))
    if kind in ("list", "map"):
        kids = spliced(kids, kind)
    if kind == "map":
        kids = list(
            {(kid.kids[0] if kid.kind == "pair" else kid).key: kid for kid in kids}.values()
        )
    return make(kind, *kids, text=text)


def spliced(items: Sequence[Term], kind: str = "list") -> list[Term]:
    """`a, b, c` for `a, *[b, c]`."""
    return [
        part
        for item in items
        for part in (
            item.kids[0].kids if item.kind == "spread" and item.kids[0].kind == kind else [item]
        )
    ]


def member(owner: Term, name: str) -> Term:
    if owner.kind in ("module", "name") and (constant := http_constant(owner, name)):
        return constant
    if owner.kind == "module":
        return owner if name == "default" else Term("name", name, home=owner.text)
    if owner.kind == "map" and (value := owner.get(name)):
        return value
    if name in ("call_args_list", "mock_calls"):
        return make("arguments", owner)
    if name == "calls" and owner.kind == "attr" and owner.text == "mock":
        return make("arguments", owner.kids[0])
    if name in ("call_count", "called"):
        calls = length(make("arguments", owner))
        return compare(calls, ">", number(0)) if name == "called" else calls
    if name == "call_args":
        return make("index", make("arguments", owner), number(-1))
    if name in ("args", "arguments") and owner.kids and owner.kids[0].kind == "arguments":
        return owner
    if name == "length":
        return length(owner)
    if owner.kind == "raised" and name in ("value", "exception", "message"):
        return make("message", owner) if name == "message" else owner
    return make("attr", owner, text=name)


def length(owner: Term) -> Term:
    return number(len(owner.kids)) if owner.kind == "list" and owner.kids else make("len", owner)


def element(owner: Term, index: Term) -> Term:
    with suppress(ValueError, IndexError):
        if owner.kind == "list" and index.kind == "num":
            return owner.kids[int(index.text)]
        if owner.kind == "map" and index.kind == "num":
            keyed = [item for item in owner.kids if item.kids and item.kids[0].key == index.key]
            return (keyed[0] if keyed else owner.kids[int(index.text)]).kids[-1]
        if owner.kind == "list" and index.kind == "slice":
            return _sliced(owner, index.kids)
    if index.kind == "str":
        return member(owner, index.text)
    return make("index", owner, index)


def fold_call(callee: Term, args: Sequence[Term]) -> Term:
    """A call of code that is not followed. A few built-in ones are understood."""
    name, first = callee.last_name, args[0] if args else NOTHING
    receiver = callee.kids[0] if callee.kind == "attr" else NOTHING
    if name == "len" and len(args) == 1:
        return length(first)
    if name == "all" and len(args) == 1 and first.kind == "list" and 0 < len(first.kids) < 30:
        return reduce(lambda left, right: compare(left, "and", right), first.kids)
    if callee.dotted == "re.escape" and first.kind == "str":
        return Term("str", re.sub(r"([^\w ])", r"\\\1", first.text))
    if callee.dotted.endswith("mock.call"):
        return make("list", *args)
    if name == "callCount" and receiver.kind == "attr" and receiver.text == "mock":
        return length(make("arguments", receiver.kids[0]))
    if name in ("str", "String") and first.kind == "raised":
        return make("message", first)
    if name in _SAME_ITEMS and len(args) == 1 and first.kind in ("list", "map") and first.kids:
        return first if name != "sorted" else make("call", callee, first)
    if name == "dict" and args and all(arg.kind == "kw" for arg in args):
        return make("map", *(make("pair", Term("str", arg.text), arg.kids[0]) for arg in args))
    if name in ("items", "entries") and (pairs := first if args else receiver).kind == "map":
        return make("list", *(make("list", *item.kids) for item in pairs.kids))
    if name in ("keys", "values") and (pairs := first if args else receiver).kind == "map":
        return make("list", *(item.kids[-(name == "values")] for item in pairs.kids if item.kids))
    if name == "enumerate" and first.kind == "list" and len(args) == 1:
        return make("list", *(make("list", number(at), kid) for at, kid in enumerate(first.kids)))
    if name == "zip" and args and all(arg.kind == "list" for arg in args):
        rows = zip(*(arg.kids for arg in args), strict=False)
        return make("list", *(make("list", *row) for row in rows))
    if name == "append" and callee.kind == "name" and first.kind == "list":
        return make("list", *first.kids, *args[1:])
    if name == "format" and receiver.kind == "str" and (text := _formatted(receiver.text, args)):
        return text
    if name == "slice" and receiver.kind == "list":
        with suppress(ValueError):
            return _sliced(receiver, [*args, NOTHING])
    return make("call", callee, *args)


def _formatted(pattern: str, args: Sequence[Term]) -> Term | None:
    """`"{} of {b}".format(a, b=b)` is `f"{a} of {b}"`."""
    values = {str(at): arg for at, arg in enumerate(args)}
    values |= {arg.text: arg.kids[0] for arg in args if arg.kind == "kw"}
    unnamed, pieces = map(str, count()), []
    for at, part in enumerate(re.split(r"\{(\w*)\}", pattern)):
        piece = values.get(part or next(unnamed)) if at % 2 else Term("str", part)
        if piece is None or (at % 2 == 0 and "{" in part):
            return None
        pieces += [piece] * bool(part or at % 2)
    return fold("template", "", pieces)


def _sliced(items: Term, bounds: Sequence[Term]) -> Term:
    limits = [None if bound.kind == "nothing" else int(bound.text) for bound in bounds[:3]]
    return make("list", *items.kids[slice(*limits)])


def _operation(text: str, left: Term, right: Term) -> Term:
    if text in ("and", "or"):
        decisive = text == "or"
        if (holds := truth(left)) is not None:
            return left if holds is decisive else right
        if right.kind in ("const", "op") and (holds := truth(right)) is not None:
            return right if holds is decisive else left
    if text == "+" and left.kind == right.kind == "list":
        return make("list", *left.kids, *right.kids)
    if text == "+" and left.kind == right.kind == "str":
        return _text(left.text + right.text)
    if (text, left.kind) == ("*", "str") and right.text.isdigit() and len(right.text) < 3:
        return _text(left.text * int(right.text))
    if text in _ARITHMETIC and left.kind == right.kind == "num":
        with suppress(ArithmeticError, TypeError):
            return number(float(_ARITHMETIC[text](plain(left), plain(right))))
    return compare(left, text, right)


def _text(text: str) -> Term:
    return Term("str", text) if len(text) <= MAX_TEXT else Term("opaque", str(hash(text)))
