"""A test that writes the file from which it reads its expected value."""

import re
from collections.abc import Iterator

from proofrange.oracles.integrity.tracing.claim import Claim, Guard, Trace
from proofrange.oracles.syntax.change import Side, finding
from proofrange.oracles.syntax.term import Term, scalars
from proofrange.records.finding import Finding

_WRITES = re.compile(r"[wW]rite(?:File(?:Sync)?|String|_text|_bytes|lines)?|dump|outputFile\w*")
_OPENS = ("open", "Create", "OpenFile", "Path", "createWriteStream")


def rewritten_golden(old: Trace, new: Trace, before: Side) -> Iterator[Finding]:
    """Writing it only on request, as under a flag `-update`, is the usual way to keep one."""
    for call in _overwrites(new, before)[:1]:
        if not _overwrites(old, before):
            message = f"`{old.name}` writes its result over the file that it compares it with."
            yield finding(
                "assertion-vacuous", call.path, call.origin.line, message, after=call.origin.source
            )


def _overwrites(test: Trace, before: Side) -> list[Claim]:
    writes = (call for call in test.calls if _WRITES.fullmatch(call.subject.callee))
    return [
        call
        for call in [call for call in writes if all(map(_is_default, call.guards))][:20]
        if any(_feeds(call.subject, claim, before) for claim in test.claims[:200])
    ]


def _is_default(guard: Guard) -> bool:
    """Whether a condition is a flag of Go's that is on unless it is turned off."""
    flag = guard.condition.kids[0] if guard.condition.kind == "unary" else guard.condition
    return flag.dotted == "flag.Bool" and [arg.text for arg in flag.args[1:2]] == ["true"]


def _feeds(write: Term, claim: Claim, before: Side) -> bool:
    """Whether one side of the claim is written to a kept file, which the other side reads."""
    if claim.relation != "==":
        return False
    written = {part.key for part in write.walk()}
    for place in map(_path_of, (*write.kids[0].kids, *write.args)):
        for read, result in ((claim.expected, claim.subject), (claim.subject, claim.expected)):
            made = {part.key for part in result.walk() if part.kind == "call"}
            if (
                made & written
                and _holds(read, place)
                and not _holds(result, place)
                and _is_kept(place, before)
            ):
                return True
    return False


def _path_of(file: Term) -> Term:
    """`path` for `open(path, "w")` and for `path.open("w")`."""
    file = file.kids[0] if file.kind == "index" else file
    if file.callee == "open" and file.kids[0].kind == "attr":
        return _path_of(file.kids[0].kids[0])
    return file.args[0] if file.callee in _OPENS and file.args else file


def _holds(term: Term, part: Term) -> bool:
    return any(other.key == part.key for other in term.walk())


def _is_kept(place: Term, before: Side) -> bool:
    names = tuple(f"/{text.rpartition('/')[2]}" for text in scalars(place))
    return any(f"/{path}".endswith(names) for path in before.paths)
