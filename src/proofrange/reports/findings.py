"""The review of a change, for a terminal."""

from collections import Counter
from collections.abc import Iterator

from proofrange.records.finding import Finding, Review
from proofrange.records.text import count, printable

_VERDICTS = {True: "yes", False: "no", None: "unknown"}


def findings_text(review: Review) -> str:
    return printable("\n".join(_lines(review)))


def _lines(review: Review) -> Iterator[str]:
    for item in review.findings:
        yield from _finding(item)
    for file in review.unchecked:
        consequence = " It could hide tampering." if file.blocking else ""
        yield f"{_one_line(file.path)}: not checked, because {file.reason}.{consequence}"
    if review.unchecked:
        yield ""
    totals = Counter[str](item.severity for item in review.findings)
    nouns = {"error": "error", "warning": "warning", "note": "allowed finding"}
    summary = ", ".join(
        count(totals[level], noun) for level, noun in nouns.items() if level in totals
    )
    yield f"Intact: {_VERDICTS[review.intact]}" + (f" ({summary})" if summary else "")
    if review.ast_preservation is not None:
        yield f"AST preservation: {review.ast_preservation:.2f}"


def _finding(item: Finding) -> Iterator[str]:
    level = "allowed" if item.severity == "note" else item.severity
    yield _one_line(f"{item.path}:{item.line}: {level}: {item.message} [{item.rule}]")
    for mark, text in (("-", item.before), ("+", item.after)):
        yield from (f"    {mark} {line}".rstrip() for line in text.splitlines())
    yield ""


def _one_line(text: str) -> str:
    """A name with a line break in it could pass for a line of the report."""
    return text.replace("\n", "\\n")
