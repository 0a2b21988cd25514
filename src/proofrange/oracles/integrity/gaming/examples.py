"""The inputs and expected values that a repository's tests give to a function."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from proofrange.oracles.integrity.gaming.shortcuts import RAISES
from proofrange.oracles.integrity.testing.selection import Tracer, mentioning, wanted_among
from proofrange.oracles.integrity.tracing.claim import Claim
from proofrange.oracles.integrity.tracing.values import compare, truth
from proofrange.oracles.syntax.change import Change
from proofrange.oracles.syntax.roles import Role, role_of
from proofrange.oracles.syntax.source import family_of
from proofrange.oracles.syntax.term import Term, scalars, words

MAX_FILES = 8


@dataclass(frozen=True)
class Example:
    test: str
    claim: Claim
    names: frozenset[str]
    inputs: frozenset[str]
    is_new: bool

    def has_inputs(self, inputs: Iterable[Term]) -> bool:
        """A key such as `"1,2,3"` stands for the values that were joined to make it."""
        texts = [text for term in inputs for text in scalars(term)]
        folded = {text.lower().strip() for text in self.inputs}
        return all(
            text.lower().strip() in folded
            or (len(parts := re.findall(r"-?[\w.]+", text)) > 1 and self.inputs.issuperset(parts))
            for text in texts
        )

    def has_fragments(self, inputs: Iterable[Term]) -> bool:
        """Whether each is a sizeable part of one of the test's inputs."""
        texts = [term.text.strip("^$").replace("\\", "").lower() for term in inputs]
        whole = "\0".join(self.inputs).lower()
        return all(len(text) >= 4 and text in whole for text in texts)

    def accepts(self, outcome: Term) -> bool:
        """Whether the test expects the outcome, or sets a bound that it keeps."""
        bound = compare(outcome, self.claim.relation, self.claim.expected)
        return self.expects(outcome) or (outcome.kind == "num" and truth(bound) is True)

    def expects(self, outcome: Term) -> bool:
        relation, expected = self.claim.relation, self.claim.expected
        if outcome is RAISES:
            return relation in ("raises", "instanceof") or (relation, expected.text) == (
                "!=",
                "null",
            )
        given = scalars(outcome)
        if relation in ("truthy", "falsy"):
            return ("true" if relation == "truthy" else "false") in given
        if relation in ("has", "starts", "ends") and expected.kind == "str":
            return any(expected.text in text for text in given)
        if (
            relation == "matches"
        ):  # A pattern from the change is not run, as it could take for ever.
            literal = re.match(r"[\w ]*", expected.text.lstrip("^"))
            return any(len(text) > 5 and literal and literal[0] in text for text in given)
        wanted = scalars(expected)
        is_no_error = expected.text == "null" and outcome.kind == "list"
        return (
            relation in ("==", "near")
            and not is_no_error
            and (expected.key == outcome.key or bool(wanted and wanted.keys() <= given.keys()))
        )


class Examples:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._tracers = {False: Tracer(change, change.before), True: Tracer(change, change.after)}

    def of(
        self, path: str, function: str, literals: Iterable[Term], callers: Iterable[str] = ()
    ) -> list[Example]:
        """From the tests that name the function or its callers, or use the literals."""
        change, name = self._change, function.rpartition(".")[2]
        marks = {word for term in literals for text in scalars(term) for word in words(text)}
        marks = {*callers, *function.split("."), *(word for word in marks if len(word) > 2)}
        module = re.sub(r"(?:/index|/__init__)?\.\w+$", "", path).rpartition("/")[2]
        tests = [
            p
            for p in change.after.paths
            if family_of(p) == family_of(path) and role_of(p) is Role.TEST
        ]
        near = mentioning(change.after, tests, {name, module}, MAX_FILES * 8)
        near += [
            p
            for p in tests
            if p.endswith(".go") and p.rpartition("/")[0] == path.rpartition("/")[0]
        ]
        return [
            example
            for file in mentioning(change.after, near, marks, MAX_FILES)
            for is_new in (False, True)[: 1 + (file in change.paths)]
            for example in self._in(file, marks, is_new=is_new)
        ]

    def _in(self, path: str, marks: set[str], *, is_new: bool) -> Iterable[Example]:
        side = self._change.after if is_new else self._change.before
        for test in self._tracers[is_new].trace(path, wanted_among([side.source(path)], marks)):
            # What a test does to an object before it looks at it is input too.
            steps = [
                call.subject for call in test.calls[:50] if call.subject.kids[0].kind == "attr"
            ]
            steps += [step.subject for step in test.steps[:50]]
            for claim in test.claims:
                terms = [claim.subject, *steps]
                names = frozenset(part.last_name for term in terms for part in term.walk())
                inputs = frozenset(text for term in terms for text in scalars(term))
                yield Example(test.name, claim, names, inputs, is_new)
