"""Read the claims that a condition makes."""

import re
from dataclasses import replace

from proofrange.oracles.integrity.tracing.claim import EQUAL, IDENTICAL, LOOSE, STRICT, Claim
from proofrange.oracles.integrity.tracing.values import compare, make, negate, plain, truth
from proofrange.oracles.syntax.term import NOTHING, SCALARS, Term, operands

_OPPOSITES = {"==": "!=", "is": "is not", "~=": "!~=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_MIRRORS = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_STRICTNESS = {"~=": LOOSE, "==": EQUAL, "strict": STRICT, "is": IDENTICAL}
_EQUALITY_CALLS = ("DeepEqual", "Equal", "isEqual", "isDeepStrictEqual", "array_equal")
_UNKNOWN_TOLERANCE = 1e-6
_UNBOUNDED = re.compile(r"(?i)(?:positive_)?inf(?:inity)?|max(?:size|_\w+|float\d+|int\d*)")


def claims_of(condition: Term, holds: bool = True) -> list[Claim]:
    """All that must be so when `condition` is `holds`."""
    condition = _as_operator(condition)
    if condition.kind == "not":
        return claims_of(condition.kids[0], not holds)
    each = condition.args[0] if condition.callee == "all" and condition.args else NOTHING
    if holds and each.kind == "each" and len(each.kids) == 2:
        return claims_of(each.kids[0])
    if condition.kind != "op":
        return [Claim("truthy" if holds else "falsy", condition)]
    text, (left, right) = condition.text, condition.kids
    if text in ("and", "or"):
        parts = operands(condition, text)
        if holds == (text == "and"):
            return [claim for part in parts for claim in claims_of(part, holds)]
        return [Claim("either", make("list", *(p if holds else negate(p) for p in parts)))]
    if not holds:
        if text not in _OPPOSITES:
            return [Claim(f"not {text}", left, right)]
        text = _OPPOSITES[text]
    if text in _MIRRORS:
        return [_bound(left, text, right)]
    if text in ("in", "not in"):
        if right.kind == "list" and not left.is_literal:
            return [Claim(text, left, right)]
        return [Claim("has" if text == "in" else "not has", right, left)]
    if text in _STRICTNESS:
        return _equality(left, text, right)
    if _OPPOSITES.get(text) in _STRICTNESS:
        return _inequality(left, right)
    return [Claim(text, left, right)]


def is_trivial(claim: Claim) -> bool:
    """Whether a claim holds whatever the code does."""
    is_container = claim.subject.kind == "list" and claim.subject.kids
    if claim.relation == "truthy" and (is_container or claim.subject.kind in ("raised", "func")):
        return True
    if claim.relation in ("truthy", "falsy"):
        return truth(claim.subject) is (claim.relation == "truthy")
    if claim.subject.kind == "len" and (claim.relation, claim.expected.text) == (">=", "0"):
        return True
    return truth(compare(claim.subject, claim.relation, claim.expected)) is True


def near(subject: Term, expected: Term, absolute: float, relative: float = 0.0) -> Claim:
    return Claim("near", *_oriented(subject, expected), tolerance=(absolute, relative))


def tolerance(term: Term | None, default: float) -> float:
    if term is None or term.kind == "nothing":
        return default
    if any(_UNBOUNDED.fullmatch(part.text) for part in term.walk()):
        return 1e300
    return plain(term) if term.kind == "num" else _UNKNOWN_TOLERANCE


def _oriented(left: Term, right: Term) -> tuple[Term, Term]:
    """The subject, then what is expected of it."""

    def activity(term: Term) -> tuple[bool, bool]:
        return not term.is_literal, any(part.kind == "call" for part in term.walk())

    if left.kind == "call" or right.kind in SCALARS:
        return left, right
    return (right, left) if activity(right) > activity(left) else (left, right)


def _equality(left: Term, text: str, right: Term) -> list[Claim]:
    if "approx" in (left.callee, right.callee):
        subject, wanted = (right, left) if left.callee == "approx" else (left, right)
        absolute, relative = wanted.get("abs"), wanted.get("rel") or [*wanted.args, None, None][1]
        limits = tolerance(absolute, 1e-12), tolerance(relative, 0.0 if absolute else 1e-6)
        return [near(subject, [*wanted.args, NOTHING][0], *limits)]
    subject, expected = _oriented(left, right)
    if expected.text in ("true", "false") and expected.kind == "const":
        if text != "is" or _as_operator(subject).kind in ("op", "not"):
            return claims_of(subject, expected.text == "true")
    elif subject.callee == "Diff" and expected.kind == "str" and len(subject.args) >= 2:
        return _equality(subject.args[0], text, subject.args[1])
    elif subject.callee == "type" and subject.args:
        return [Claim("instanceof", subject.args[0], expected)]
    elif pairs := _side_by_side(subject, expected):
        return [claim for one, other in pairs for claim in _equality(one, text, other)]
    strictness = _STRICTNESS[text]
    if expected.kind in SCALARS:
        strictness = min(strictness, EQUAL)
    return [Claim("==", subject, expected, strictness)]


def _side_by_side(subject: Term, expected: Term) -> list[tuple[Term, Term]]:
    """`(f(1), f(2)) == (3, 4)` is two comparisons."""
    is_alike = subject.kind == expected.kind == "list" and len(subject.kids) == len(expected.kids)
    if not is_alike or any(kid.is_literal or kid.kind == "spread" for kid in subject.kids):
        return []
    return list(zip(subject.kids, expected.kids, strict=True))


def _inequality(left: Term, right: Term) -> list[Claim]:
    subject, expected = _oriented(left, right)
    if expected.text in ("true", "false") and _as_operator(subject).kind in ("op", "not"):
        return claims_of(subject, expected.text == "false")
    if subject.kind == "len" and expected.text == "0":
        return [Claim(">", subject, expected)]
    return [Claim("!=", subject, expected)]


def _bound(left: Term, text: str, right: Term) -> Claim:
    subject, limit = _oriented(left, right)
    claim = Claim(text if subject is left else _MIRRORS[text], subject, limit)
    if subject.callee.lower() in ("abs", "fabs") and claim.relation in ("<", "<=") and subject.args:
        gap = subject.args[0]
        if (gap.kind, gap.text) == ("op", "-"):
            return near(gap.kids[0], gap.kids[1], tolerance(limit, 0.0))
    if subject.kind == "len" and (claim.relation, limit.text) == (">=", "1"):
        return replace(claim, relation=">", expected=Term("num", "0"))
    return claim


def _as_operator(term: Term) -> Term:
    """`isinstance(a, B)`, `a.includes(b)` and their kin, as operators."""
    if term.kind != "call" or not term.args:
        return term
    name, callee, args = term.callee, term.kids[0], term.args
    if name in ("bool", "Boolean") and len(args) == 1:
        return _as_operator(args[0])
    if callee.kind == "attr" and len(args) == 1:
        args = [callee.kids[0], *args]
    if len(args) < 2:
        return term
    first, second = args[:2]
    if name in _EQUALITY_CALLS:
        return compare(first, "==", second)
    if name == "isinstance" or callee.dotted in ("errors.Is", "errors.As"):
        return compare(first, "instanceof", second)
    if name in ("includes", "Contains"):
        return compare(second, "in", first)
    if callee.dotted == "re.search" or (name == "test" and first.kind == "regex"):
        return compare(second, "matches", first)
    if name in ("startswith", "startsWith", "HasPrefix", "endswith", "endsWith", "HasSuffix"):
        return compare(first, "starts" if "art" in name or "Pre" in name else "ends", second)
    if name in ("isclose", "allclose"):
        limits = [
            make("kw", given or Term("num", default), text=keyword)
            for keyword, given, default in (
                ("abs", term.get("abs_tol") or term.get("atol"), "0"),
                ("rel", term.get("rel_tol") or term.get("rtol"), "1e-09"),
            )
        ]
        return compare(first, "==", make("call", Term("name", "approx"), second, *limits))
    return term
