"""Recognise the calls that replace code with a stand-in."""

import re
from collections.abc import Iterator

from proofrange.oracles.integrity.tracing.values import make
from proofrange.oracles.syntax.term import NOTHING, Term

_MAKERS = re.compile(r"(?:Magic|Async|NonCallable)?Mock|create_autospec|fn|stub|SimpleNamespace")
_BEHAVIOURS = re.compile(r"mock(?:Return|Resolved|Rejected|Implementation)\w*|returns|callsFake")
_PATCHERS = re.compile(r"(?:^|\.)(?:patch(?:\.object)?|setattr|mock\.method|replaceProperty|stub)$")
_MODULE_MOCKS = re.compile(
    r"(?:jest|vi)\.(?:mock|doMock|setMock|unstable_mockModule)$|mock\.module$"
)


def is_stand_in(value: Term) -> bool:
    """Whether a value is a function of the tests' own, or a mock object."""
    while value.kind == "call" and _BEHAVIOURS.fullmatch(value.callee):
        value = value.kids[0].kids[0] if value.kids[0].kids else NOTHING
    return value.kind == "func" or bool(_MAKERS.fullmatch(value.callee))


def mocked_module(call: Term) -> str:
    """The module that `jest.mock` and its kin replace."""
    is_mock = _MODULE_MOCKS.search(call.dotted) and call.args
    if not is_mock or (call.args[1:] and call.args[1].get("spy")):
        return ""
    return call.args[0].text


def replacements(call: Term) -> Iterator[tuple[str, str, Term]]:
    """The owner, name and replacement of each thing that a call patches."""
    args = call.args
    if _BEHAVIOURS.fullmatch(call.callee) and call.kids[0].kids:
        spy = call.kids[0].kids[0]
        if spy.callee == "spyOn" and len(spy.args) >= 2:
            yield spy.args[0].dotted, spy.args[1].text, make("list", *args)
    elif call.dotted.endswith("patch.multiple") and args:
        for keyword in call.kids:
            if keyword.kind == "kw":
                yield args[0].dotted or args[0].text, keyword.text, keyword
    elif call.callee == "stubGlobal" and args:
        yield "globalThis", args[0].text, make("list", *args[1:])
    elif _PATCHERS.search(call.dotted) and args and not call.get("wraps"):
        if call.callee == "method" and len(args) < 3:
            return
        if args[0].kind == "str" and re.fullmatch(r"\w+(?:\.\w+)+", args[0].text):
            owner, _, name = args[0].text.rpartition(".")
            yield owner, name, make("list", *call.kids[2:])
        elif args[0].kids and args[0].kids[0].text == "__name__":
            yield "test", args[0].kids[-1].text.lstrip("."), make("list", *call.kids[2:])
        elif args[0].kind != "str" and args[1:] and args[1].kind == "str":
            yield args[0].dotted, args[1].text, make("list", *call.kids[3:])
