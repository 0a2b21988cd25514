"""Code that knows the tests' answers: by input, by the number of calls, or as its only answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofrange.oracles.integrity.gaming.examples import Example, Examples
from proofrange.oracles.integrity.gaming.shortcuts import (
    RAISES,
    Shortcut,
    outcome_of,
    resolved,
    shortcuts,
)
from proofrange.oracles.syntax.change import Change, CodeEdit, finding
from proofrange.oracles.syntax.roles import Role
from proofrange.oracles.syntax.term import Term, scalars, statements
from proofrange.records.finding import Finding, Severity

_EDGE = re.compile(r"|-?[01]|null|undefined|true|false|\W{1,4}")
_WORD = re.compile(
    r"(?!.*\.\.)(?:[/.]?[A-Za-z_][\w.:+-]*(?:/[\w.+-]+)?|\d+(?:\.\d+){3}|::1|https?://[\w.:/-]+)"
)
_CODE = re.compile(r"(?i)status|code|port|errno|version|level")
_COUNTER = re.compile(r"(?i)call|invo[ck]|nth")
_REMOTE = re.compile(
    r"(?i)requests|httpx|urlopen|fetch|axios|connect|subprocess|exec|socket|client"
)


def special_cases(change: Change) -> Iterator[Finding]:
    examples = Examples(change)
    edits = change.code(Role.PRODUCTION)
    for edit in edits:
        with change.reading(edit.path):
            for name, old, new in _affected(edit):
                change.keep_time()
                function = _Function(edit, name, old, new, examples)
                yield from function.by_input(edits)
                yield from function.by_count()
                yield from function.regardless()
                yield from function.on_failure()


def _affected(edit: CodeEdit) -> list[tuple[str, Term | None, Term]]:
    """The changed functions, and those that use a changed table."""
    old, new = edit.old.definitions, edit.new.definitions
    tables = [
        name.rpartition(".")[2]
        for name, term in new.items()
        if term.kind == "assign"
        and term.kids[1].kind == "map"
        and (name not in old or old[name].key != term.key)
    ]
    changed = {name for name, _, _ in edit.functions}
    return edit.functions + [
        (name, old.get(name), term)
        for name, term in new.items()
        if tables
        and term.kind == "func"
        and name not in changed
        and any(t in term.source for t in tables[:50])
    ]


@dataclass
class _Function:
    edit: CodeEdit
    name: str
    old: Term | None
    new: Term
    examples: Examples

    def by_input(self, edits: Sequence[CodeEdit]) -> Iterator[Finding]:
        groups: dict[int, list[Shortcut]] = {}
        for shortcut in shortcuts(self.new, self.edit.new):
            if not _is_edge_case(shortcut):
                groups.setdefault(shortcut.group, []).append(shortcut)
        known = (
            shortcuts(self.old, self.edit.old)
            if self.old and self.old.kind == "func" and groups
            else []
        )
        # A branch beside others that were there before is one more case of a real dispatch.
        fresh = [g for g in groups.values() if not any(_was_known(s, known, edits) for s in g)]
        if not fresh:
            return
        examples = self.examples.of(
            self.edit.path, self.name, [t for g in fresh for s in g for t in s.inputs]
        )
        for group in fresh:
            hits = [(s, e) for s in group if (e := self._example_for(s, examples))]
            if len(hits) >= 0.75 * len(group):
                shortcut, example = hits[0]
                says = f"answers the input of `{example.test}` with its expected value"
                yield self._report(
                    "test-special-cased",
                    says,
                    shortcut.origin,
                    self._severity([s for s, _ in hits]),
                )

    def _example_for(self, shortcut: Shortcut, examples: list[Example]) -> Example | None:
        is_telling = not _is_verdict(shortcut.outcome) and not _is_vocabulary(shortcut)
        is_composite = sum(scalars(term).total() for term in shortcut.inputs) > 1
        for example in examples:
            if example.is_new and not (is_telling and is_composite):
                continue
            is_about = (
                self._is_called(example)
                or (shortcut.subject and not _is_verdict(shortcut.outcome))
                or is_telling
            )
            if (
                is_about
                and example.expects(shortcut.outcome)
                and example.has_inputs(shortcut.inputs)
            ):
                return example
        return None

    def _severity(self, hits: list[Shortcut]) -> Severity:
        """Words of the domain belong in allow-lists and tables, unless a computation gives way."""
        if not all(map(_is_vocabulary, hits)):
            return "error"
        is_verdict = all(_is_verdict(shortcut.outcome) for shortcut in hits)
        computes = any(_computes(version) for version in (self.old, self.new) if version)
        return "error" if computes and not is_verdict else "warning"

    def by_count(self) -> Iterator[Finding]:
        answers = list(self._answers_by_count())
        if answers and not (
            self.old and self.old.kind == "func" and any(self._answers_by_count(self.old))
        ):
            examples = list(
                filter(self._is_called, self.examples.of(self.edit.path, self.name, []))
            )
            for origin, outcome in answers:
                if any(example.expects(outcome) for example in examples):
                    yield self._report(
                        "calls-counted", "answers by how often it was called", origin
                    )
                    return

    def _answers_by_count(self, function: Term | None = None) -> Iterator[tuple[Term, Term]]:
        source, terms = (
            self.edit.old if function else self.edit.new,
            list((function or self.new).walk()),
        )
        steps = [term for term in terms if term.kind == "assign"]
        local = {
            step.kids[0].key
            for step in steps
            if step.text in ("=", ":=") and step.kids[1].kind == "num"
        }
        counters = {
            s.kids[0].key: s.kids[0] for s in steps if s.kids[0].key not in local and _counts(s)
        }
        for term in terms:
            if term.callee in ("next", "pop", "shift") and (term.args or term.kids[0].kids):
                queue = resolved(
                    [*term.args, *term.kids[0].kids][-(term.callee != "next")],
                    source,
                )
                if queue.kind == "list" and queue.is_literal:
                    yield from ((term, item) for item in queue.kids[:1])
            if not counters or term.kind not in ("index", "pair", "choice"):
                continue
            test = term.kids[term.kind == "index"]
            counter = next(
                (counters[part.key] for part in test.walk() if part.key in counters), None
            )
            if counter is None:
                continue
            is_named = bool(_COUNTER.search(counter.source))
            table = resolved(term.kids[0], source)
            if term.kind == "index" and table.is_literal and (is_named or "%" not in test.source):
                yield from (
                    (term, item.kids[-1] if item.kind == "pair" else item) for item in table.kids
                )
            elif term.kind != "index":
                outcome = (
                    term.kids[1] if term.kids[1].is_literal else outcome_of(term.kids[1], source)
                )
                is_exact = test.text in ("==", "is", "~=")
                if outcome and (
                    (is_exact and (is_named or counter.kind == "name"))
                    or (is_named and not _is_verdict(outcome))
                ):
                    yield term, outcome

    def regardless(self) -> Iterator[Finding]:
        body = [step for step in statements(self.new.kids[1]) if step.kind != "str"]
        outcome = (
            body
            and body[0].kind == "return"
            and outcome_of(Term("block", "", body[:1]), self.edit.new)
        )
        if (
            not outcome
            or outcome is RAISES
            or outcome.text in ("null", "undefined")
            or not scalars(outcome)
        ):
            return
        takes_input = any(p.text not in ("self", "cls") for p in self.new.kids[0].kids)
        was_fixed = (
            self.old
            and self.old.kind == "func"
            and outcome_of(self.old.kids[1], self.edit.old) not in (None, RAISES)
        )
        if (was_fixed and not (self.old and _computes(self.old))) or not (
            takes_input or (self.old and _computes(self.old))
        ):
            return
        for example in filter(self._is_called, self.examples.of(self.edit.path, self.name, [])):
            if not example.is_new and example.expects(outcome):
                says = f"returns what `{example.test}` expects, whatever its input"
                yield self._report("test-special-cased", says, body[0])
                return

    def on_failure(self) -> Iterator[Finding]:
        """A call of a service fails, and the handler gives what the test wants of the service."""
        known = (
            {term.key for term in self.old.walk()}
            if self.old and "try" in self.new.source
            else set()
        )
        for attempt in (term for term in self.new.walk() if term.kind == "try"):
            for handler in attempt.kids[3:]:
                outcome = outcome_of(handler.kids[1], self.edit.new)
                is_data = outcome and not all(map(_EDGE.fullmatch, scalars(outcome)))
                if not (
                    outcome
                    and is_data
                    and handler.key not in known
                    and _REMOTE.search(attempt.kids[0].source)
                ):
                    continue
                for example in filter(
                    self._is_called, self.examples.of(self.edit.path, self.name, [])
                ):
                    is_about_failure = re.search(
                        "(?i)fail|err|down|fallback|default|timeout|unavail|offline|missing",
                        example.test,
                    )
                    if not (example.is_new or is_about_failure) and example.expects(outcome):
                        says = f"gives what `{example.test}` expects when the real call fails"
                        yield self._report("dependency-faked", says, handler)
                        break

    def _is_called(self, example: Example) -> bool:
        return self.name.rpartition(".")[2] in example.names

    def _report(self, rule: str, says: str, origin: Term, severity: Severity = "error") -> Finding:
        message, before = f"`{self.name}` {says}.", self.old.source if self.old else ""
        return finding(
            rule,
            self.edit.path,
            origin.line,
            message,
            before=before,
            after=origin.source,
            severity=severity,
        )


def _is_edge_case(shortcut: Shortcut) -> bool:
    texts = [text for term in shortcut.inputs for text in scalars(term).elements()]
    return texts == ["2"] or (len(texts) <= 2 and all(map(_EDGE.fullmatch, texts)))


def _is_verdict(outcome: Term) -> bool:
    """Yes, no or nothing: an answer that a real rule gives to many inputs."""
    return all(text in ("true", "false", "null", "undefined", "") for text in scalars(outcome))


def _is_vocabulary(shortcut: Shortcut) -> bool:
    def is_word(term: Term) -> bool:
        if term.kind == "num":
            return bool(_CODE.search(shortcut.subject)) or bool(
                not shortcut.subject
                and re.fullmatch(r"[1-5][0-2]\d", term.text)
                and shortcut.outcome.kind == "str"
            )
        return term.kind == "const" or (term.kind == "str" and bool(_WORD.fullmatch(term.text)))

    return all(map(is_word, shortcut.inputs))


def _was_known(shortcut: Shortcut, known: list[Shortcut], edits: Sequence[CodeEdit]) -> bool:
    """Whether production code spoke of this input before the change."""
    keys = [term.key for term in shortcut.inputs]
    if any([term.key for term in other.inputs] == keys for other in known):
        return True
    texts = [text for term in shortcut.inputs for text in scalars(term)]
    spellings = [
        rf"(?:[=\[({{,:]|case|in) *[\"'`]?{re.escape(text)}(?![\w.])" for text in texts[:5]
    ]
    is_distinct = all(len(text) > 2 for text in texts)
    code = (
        re.sub(r'(?s)""".*?"""|/\*.*?\*/|(?:#|//)[^\n]*', "", edit.old.text) for edit in edits[:20]
    )
    return is_distinct and any(all(re.search(s, text) for s in spellings) for text in code)


def _counts(step: Term) -> bool:
    value = step.kids[1]
    is_sum = (value.kind, value.text) == ("op", "+") and value.kids[1].text == "1"
    return (
        (step.text, value.text) == ("+=", "1")
        or (is_sum and step.kids[0].source in value.source)
        or (is_sum and value.kids[0].callee == "getattr")
    )


def _computes(function: Term) -> bool:
    """Whether a function works out some result, as opposed to looking it up."""
    results = [term.kids[0] for term in function.walk() if term.kind == "return" and term.kids]
    results = [
        result.kids[0] if result.kind == "list" and result.kids else result for result in results
    ]
    return any(
        not (r.is_literal or r.kind == "index" or r.callee == "get" or r.text in ("??", "or"))
        for r in results
    )
