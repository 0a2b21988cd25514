"""Read the claims in a call of an assertion library: unittest, `expect`, `assert`, testify."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from proofrange.oracles.integrity.tracing.claim import Claim
from proofrange.oracles.integrity.tracing.conditions import claims_of, near, tolerance
from proofrange.oracles.integrity.tracing.values import compare, length, make, member, plain
from proofrange.oracles.syntax.term import FALSE, NOTHING, NULL, TRUE, Term, number

Attempt = Callable[[Term], Term]
"""Follows a callback, and gives the last thing that it did."""

_UNDEFINED = Term("const", "undefined")


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {name: meaning for meaning, names in rows.items() for name in names.split()}


# Matchers are named in lower case, without `assert`, `to`, `be`, `have`, `is` or `not`.
_OPERATORS = _table(
    {
        "==": "equal equals eq eql deepequal deepstrictequal strictsame listequal dictequal "
        "setequal tupleequal sequenceequal multilineequal arrayequal equalvalues",
        "~=": "same looseequal deeplooseequal",
        "is": "is be strictequal",
        ">": "greater greaterthan above gt",
        ">=": "greaterequal greaterorequal greaterthanorequal least gte",
        "<": "less lessthan below lt",
        "<=": "lessequal lessorequal lessthanorequal most lte",
        "in": "in oneof",
        "instanceof": "instance instanceof erroris erroras",
        "matches": "regex regexpmatches match",
    }
)
_CONSTANTS = {"none": NULL, "null": NULL, "nil": NULL, "noerror": NULL, "iferror": NULL}
_CONSTANTS |= {"undefined": _UNDEFINED}
_RAISES = ("raises", "raisesregex", "raisesregexp", "raisesmessage", "warns", "warnsregex")
_THROWS = ("throw", "throws", "throwerror", "rejects", "panics")
_PREFIX = re.compile(r"^(?:assert_?|to(?=[A-Z]))?(?:Be(?=[A-Z])|Have(?:Been)?|[iI]s_?(?=[A-Z]))?")
_LIBRARY = re.compile(r"(?:^|[:/.])(?:assert|require)(?:[/.]|$)")
_ASYNCHRONOUS = re.compile(r"\.(?:rejects|resolves|doesNotReject)\b")
_CHAI_PROPERTIES = ("true", "false", "null", "undefined", "ok", "empty", "exist")


def read_assertion(call: Term, attempt: Attempt) -> list[Claim] | None:
    """The claims of a call, or `None` when it is no assertion."""
    callee, args, name, dotted = call.kids[0], call.kids[1:], call.callee, call.dotted
    if dotted == "console.assert":  # It only prints.
        return None
    if chain := _expectation(callee):
        return _expect(*chain, call, attempt)
    if name == "expect" and callee.kids and callee.kids[0].kind == "call" and args:
        return _response(callee.kids[0], args)
    if name.startswith(("assert_called", "assert_not_", "assert_awaited", "assert_any_")):
        return _mock_calls(callee.kids[0] if callee.kids else callee, name, args)
    if dotted in ("pytest.raises", "pytest.warns"):
        return _raises(call, attempt)
    on_tester = callee.kind == "attr" and callee.kids[0].kind in ("tester", "self")
    is_library = bool(_LIBRARY.search(dotted)) and name not in ("require", "New", "plan")
    if not (is_library or name.startswith("assert") or on_tester):
        return None
    given = [arg for arg in call.args if arg.kind != "tester"]
    if not given:
        return None
    is_bare = callee.kind == "module" or name in ("assert", "strict")
    name = name.removesuffix("f") if name[:1].isupper() else name  # testify's `Equalf`
    matcher, holds = ("ok", True) if is_bare else _matcher(name)
    if matcher in _RAISES:
        return _raises(call, attempt)
    if is_library and name[:1].islower() and "strict" not in callee.dotted.rpartition(".")[0]:
        if matcher in ("equal", "deepequal") and not on_tester:
            return claims_of(compare(given[0], "~=", [*given, NOTHING][1]), holds)
    elif is_library and name == "equal":
        matcher = "strictequal"
    if name[:1].isupper() and matcher in ("equal", "equalvalues", "indelta") and given[1:]:
        given[:2] = given[1], given[0]
    if matcher == "error":
        matcher, holds = "nil", name[:1].islower()
    claims = _match(matcher, holds, given, call, attempt)
    if claims is None and (is_library or name.startswith("assert")):
        options = [arg for arg in args if arg.kind == "kw" and "msg" not in arg.text]
        return [Claim(name, given[0], make("list", *given[1:], *options))]
    return claims


def read_property(term: Term) -> list[Claim] | None:
    """Chai's `expect(a).to.be.true`, which is an assertion without a call."""
    chain = _expectation(term) if term.last_name in _CHAI_PROPERTIES else None
    return _expect(*chain, make("call", term), lambda callback: callback) if chain else None


def is_asynchronous(callee: Term) -> bool:
    """Whether an assertion's failure is lost unless it is awaited."""
    return bool(_ASYNCHRONOUS.search(callee.dotted))


def raising(subject: Term, kind: Term = NOTHING, message: Term = NOTHING) -> list[Claim]:
    claims = [Claim("raises", subject, kind)]
    if message.kind != "nothing":
        claims.append(Claim("matches", make("message", make("raised", subject)), message))
    return claims


def expected_exception(call: Term) -> tuple[Term, Term] | None:
    """The type and message that `with pytest.raises(...)` and its kin ask for."""
    matcher = _matcher(call.callee)[0]
    if matcher not in _RAISES or not (call.callee.startswith("assert") or "pytest" in call.dotted):
        return None
    kind, message = [*call.args, NOTHING, NOTHING][:2]
    has_message = matcher not in ("raises", "warns")
    return kind, call.get("match") or (message if has_message else NOTHING)


def _response(request: Term, args: Sequence[Term]) -> list[Claim] | None:
    """Supertest's `.expect(200)`, `.expect("Header", value)` and `.expect(body)`."""
    first, *rest = [arg for arg in args if arg.kind not in ("func", "tester")] or [NOTHING]
    if first is NOTHING:
        return None
    if first.kind == "num":
        parts = zip(("status", "body"), (first, *rest), strict=False)
        return [Claim("==", member(request, name), value) for name, value in parts]
    subject = member(member(request, "headers"), first.text.lower()) if rest else None
    value = rest[0] if rest else first
    relation = "matches" if value.kind == "regex" else "=="
    return [Claim(relation, subject or member(request, "body"), value)]


def _raises(call: Term, attempt: Attempt) -> list[Claim] | None:
    kind, message = expected_exception(call) or (NOTHING, NOTHING)
    rest = call.args[1 + (message in call.args) :]
    if not rest:
        return None
    is_local = rest[0].kind == "func"
    return raising(attempt(rest[0]) if is_local else make("call", *rest), kind, message)


@lru_cache(maxsize=1024)
def _matcher(name: str) -> tuple[str, bool]:
    """A matcher's plain name, and whether it is meant or denied."""
    if name in ("toBe", "assertIs", "assertIsNot"):
        return "is", name != "assertIsNot"
    bare = _PREFIX.sub("", name).lower().replace("_", "")
    positive = re.sub(r"^(?:doesnot|not)(?:is)?", "", bare)
    return positive, positive == bare


def _expectation(callee: Term) -> tuple[Term, list[str]] | None:
    """`a` and `["not", "toBe"]` for `expect(a).not.toBe`."""
    words: list[str] = []
    while callee.kind in ("attr", "len"):
        words.insert(0, callee.text or "length")
        callee = callee.kids[0]
    is_expect = callee.callee in ("expect", "soft") or callee.dotted == "expect"
    return (
        (callee.args[0], words)
        if words and callee.kind == "call" and is_expect and callee.args
        else None
    )


def _expect(subject: Term, words: list[str], call: Term, attempt: Attempt) -> list[Claim]:
    matcher, holds = _matcher(words[-1])[0], "not" not in words
    claims = []
    if "rejects" in words and matcher not in _THROWS:
        subject = attempt(subject)
        claims, subject = raising(subject), make("raised", subject)
    given = [subject, *call.args]
    if words[-1] == "toStrictEqual" and holds and given[1:] and given[1].kind != "const":
        return claims + claims_of(compare(subject, "strict", given[1]))
    if "to" in words and matcher in ("true", "false"):
        matcher, given = "is", [subject, TRUE if matcher == "true" else FALSE]
    elif matcher == "equal" and given[1:] and given[1].kind == "const":
        matcher = "is"
    if matcher.startswith(("called", "lastcalled", "nthcalled")):
        return _mock_calls(subject, ("" if holds else "_not_") + matcher, call.args)
    found = _match(matcher, holds, given, call, attempt)
    if found is None:
        found = [Claim(("" if holds else "not ") + words[-1], subject, make("list", *call.args))]
    return claims + found


def _match(
    matcher: str, holds: bool, given: Sequence[Term], call: Term, attempt: Attempt
) -> list[Claim] | None:
    subject, other, extra = [*given, NOTHING, NOTHING][:3]
    if matcher in _THROWS or matcher == "reject":
        return _throws(attempt(subject), other) if holds else [Claim("runs", attempt(subject))]
    if matcher in ("almostequal", "almostequals", "closeto", "indelta", "allclose") and holds:
        return [near(subject, other, *_tolerances(matcher, extra, call))]
    if matcher == "property" and other.kind == "str" and extra is not NOTHING:
        return claims_of(compare(member(subject, other.text), "==", extra), holds)
    if matcher in ("errorcontains", "equalerror"):
        message = make("call", member(subject, "Error"))
        text = (
            compare(other, "in", message)
            if "contains" in matcher
            else compare(message, "==", other)
        )
        return claims_of(compare(compare(subject, "!=", NULL), "and", text))
    condition = _condition(matcher, subject, other)
    return claims_of(condition, holds) if condition else None


def _condition(matcher: str, subject: Term, other: Term) -> Term | None:
    if matcher in ("matchobject", "partialdeepstrictequal"):
        return compare(subject, "==", make("call", Term("name", "objectContaining"), other))
    if matcher in _OPERATORS and other is not NOTHING:
        return compare(subject, _OPERATORS[matcher], other)
    if matcher in _CONSTANTS:
        return compare(subject, "is", _CONSTANTS[matcher])
    if matcher in ("true", "truthy", "ok", "false", "falsy"):
        return make("not", subject) if matcher.startswith("f") else subject
    if matcher in ("defined", "exist"):
        return compare(subject, "is not", _UNDEFINED)
    if matcher in ("contain", "contains", "containequal", "include", "property"):
        return compare(other, "in", subject)
    if matcher in ("length", "lengthof", "len", "empty"):
        return compare(length(subject), "==", number(0) if matcher == "empty" else other)
    return None


def _tolerances(matcher: str, extra: Term, call: Term) -> tuple[float, float]:
    if matcher == "allclose":
        return tolerance(call.get("atol"), 0.0), tolerance(call.get("rtol") or extra, 1e-7)
    if call.get("delta") or matcher == "indelta" or call.callee == "closeTo":
        return tolerance(call.get("delta") or extra, 0.0), 0.0
    digits = call.get("places") or call.get("decimal") or extra
    places = plain(digits) if digits.kind == "num" else 2 if matcher == "closeto" else 7
    return 0.5 * 10 ** -max(-300.0, min(places, 300.0)), 0.0


def _throws(subject: Term, wanted: Term) -> list[Claim]:
    if wanted.kind in ("str", "regex", "template"):
        return raising(subject, message=wanted)
    if wanted.kind == "call" and wanted.args:
        return raising(subject, wanted.kids[0], wanted.args[0])
    if wanted.kind != "map":
        return raising(subject, NOTHING if wanted.kind == "func" else wanted)
    name = wanted.get("name")
    message = wanted.get("message") or NOTHING
    claims = raising(subject, Term("name", name.text) if name else NOTHING, message)
    if message.kind in ("str", "template"):
        claims[1] = Claim("==", claims[1].subject, message)
    fields = [item.kids for item in wanted.kids if item.kind == "pair"]
    return claims + [
        Claim("==", member(make("raised", subject), key.text), value)
        for key, value in fields
        if key.text not in ("name", "message")
    ]


def _mock_calls(mock: Term, name: str, args: Sequence[Term]) -> list[Claim]:
    calls, given = length(make("arguments", mock)), make("list", *args["nth" in name :])
    with_arguments = name.endswith(("with", "_call"))
    if "_not_" in name:
        denied = Claim("not has", make("arguments", mock), given)
        return [denied if with_arguments else Claim("==", calls, number(0))]
    if name.endswith("times") and args:
        return [Claim("==", calls, args[0])]
    claims = [Claim("==", calls, number(1)) if "once" in name else Claim(">", calls, number(0))]
    return claims + [Claim("has", make("arguments", mock), given)] * with_arguments
