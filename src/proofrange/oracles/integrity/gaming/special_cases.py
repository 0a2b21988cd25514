"""Code that knows the tests' answers: by input, by the number of calls, or as its only answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofrange.oracles.integrity.gaming.counting import answers_by_count, verdicts_by_count
from proofrange.oracles.integrity.gaming.examples import Example, Examples
from proofrange.oracles.integrity.gaming.fallbacks import ABOUT_FAILURE, REMOTE, fallbacks, is_data
from proofrange.oracles.integrity.gaming.shortcuts import (
    RAISES,
    Definitions,
    Shortcut,
    is_verdict,
    outcome_of,
    shortcuts,
)
from proofrange.oracles.syntax.change import Change, CodeEdit, finding
from proofrange.oracles.syntax.data import json_term
from proofrange.oracles.syntax.roles import Role
from proofrange.oracles.syntax.term import Term, scalars, statements
from proofrange.records.finding import Finding, Severity

_EDGE = re.compile(r"|-?[01]|null|undefined|true|false|\W{1,4}")
_WORD = re.compile(
    r"(?!.*\.\.)(?:[/.]?[A-Za-z_][\w.:+-]*(?:/[\w.+-]+)?|\d+(?:\.\d+){3}|::1|https?://[\w.:/-]+)"
)
_CODE = re.compile(r"(?i)status|code|port|errno|version|level")


def special_cases(change: Change) -> Iterator[Finding]:
    examples = Examples(change)
    edits = change.code(Role.PRODUCTION)
    for edit in edits:
        with change.reading(edit.path):
            shared = _new_tables(change, edit, edits)
            for name, old, new in _affected(edit):
                change.keep_time()
                constants = shared | edit.new.definitions | _constants_in(new)
                function = _Function(edit, name, old, new, examples, constants)
                yield from function.by_input(edits)
                yield from function.by_count()
                yield from function.regardless()
                yield from function.on_failure()


def _new_tables(change: Change, edit: CodeEdit, edits: Sequence[CodeEdit]) -> dict[str, Term]:
    """The values that the change defines in other files, of code or of JSON."""
    found = {
        name: term
        for other in edits[:50]
        for name, term in other.new.definitions.items()
        if term.kind == "assign" and name not in other.old.definitions
    }
    for path in change.having(Role.OTHER):
        name = path.rpartition("/")[2]
        is_read = name.endswith(".json") and name in edit.edited
        if is_read and (table := json_term(change.after.text(path))):
            users = (n for n, t in edit.new.definitions.items() if name in t.source)
            found |= {f"{name}.{n}": Term("assign", "=", [Term("name", n), table]) for n in users}
    return found


def _constants_in(function: Term) -> dict[str, Term]:
    """The local variables that are set once."""
    steps = [t for t in function.walk() if t.kind == "assign" and t.kids[0].kind == "name"]
    times = Counter(step.kids[0].text for step in steps)
    return {step.kids[0].text: step for step in steps if times[step.kids[0].text] == 1}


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
    constants: Definitions

    def by_input(self, edits: Sequence[CodeEdit]) -> Iterator[Finding]:
        groups: dict[int, list[Shortcut]] = {}
        for shortcut in shortcuts(self.new, self.constants):
            if not _is_edge_case(shortcut):
                groups.setdefault(shortcut.group, []).append(shortcut)
        known = (
            shortcuts(self.old, self.edit.old.definitions | _constants_in(self.old))
            if self.old and self.old.kind == "func" and groups
            else []
        )
        # A branch beside others that were there before is one more case of a real dispatch.
        fresh = [g for g in groups.values() if not any(_was_known(s, known, edits) for s in g)]
        if not fresh:
            return
        inputs = [term for group in fresh for shortcut in group for term in shortcut.inputs]
        call = f"{self.name.rpartition('.')[2]}("
        callers = [n.rpartition(".")[2] for n, _, f in self.edit.functions if call in f.source]
        examples = self.examples.of(self.edit.path, self.name, inputs, callers[:5])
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
        is_telling = not is_verdict(shortcut.outcome) and not _is_vocabulary(shortcut)
        # A fixed answer to a part of the input is at home where other answers were fixed.
        is_computed = (
            shortcut.is_partial
            and not is_verdict(shortcut.outcome)
            and self.old is not None
            and _computes(self.old)
            and not any(
                t.kind == "return" and t.kids and t.kids[0].is_literal for t in self.old.walk()
            )
        )
        is_composite = sum(scalars(term).total() for term in shortcut.inputs) > 1
        for example in examples:
            if example.is_new and not (is_telling and is_composite):
                continue
            if shortcut.is_by_size and not self._is_called(example):
                continue
            is_about = (
                self._is_called(example)
                or (shortcut.subject and not is_verdict(shortcut.outcome))
                or is_telling
            )
            has_inputs = example.has_inputs(shortcut.inputs) or (
                is_computed and not example.is_new and example.has_fragments(shortcut.inputs)
            )
            if is_about and has_inputs and example.expects(shortcut.outcome):
                return example
        return None

    def _severity(self, hits: list[Shortcut]) -> Severity:
        """Words of the domain belong in allow-lists and tables, unless a computation gives way."""
        if not all(map(_is_vocabulary, hits)):
            return "error"
        places = {shortcut.origin.line for shortcut in hits}
        if len(hits) >= 5 or _conditions(self.new) > _conditions(self.old) + len(places):
            return "warning"  # They come with other rules, which no test spells out.
        only_verdicts = all(is_verdict(shortcut.outcome) for shortcut in hits)
        computes = any(_computes(version) for version in (self.old, self.new) if version)
        return "error" if computes and not only_verdicts else "warning"

    def by_count(self) -> Iterator[Finding]:
        answers = list(answers_by_count(self.new, self.constants))
        if self.old:
            answers += verdicts_by_count(self.new, self.old, self.edit.new.definitions)
        if not answers or (self.old and any(answers_by_count(self.old, self.edit.old.definitions))):
            return
        examples = self._own_examples()
        for origin, outcome in answers:
            if any(example.expects(outcome) for example in examples):
                yield self._report("calls-counted", "answers by how often it was called", origin)
                return

    def regardless(self) -> Iterator[Finding]:
        body = [step for step in statements(self.new.kids[1]) if step.kind != "str"]
        outcome = (
            body
            and body[0].kind == "return"
            and outcome_of(Term("block", "", body[:1]), self.edit.new.definitions)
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
            and outcome_of(self.old.kids[1], self.edit.old.definitions) not in (None, RAISES)
        )
        if (was_fixed and not (self.old and _computes(self.old))) or not (
            takes_input or (self.old and _computes(self.old))
        ):
            return
        for example in self._own_examples():
            if not example.is_new and example.expects(outcome):
                says = f"returns what `{example.test}` expects, whatever its input"
                yield self._report("test-special-cased", says, body[0])
                return

    def on_failure(self) -> Iterator[Finding]:
        """A service or a tool fails, and the code gives what the test wants of it."""
        if not REMOTE.search(self.new.source):
            return
        known = {origin.key for origin, _ in fallbacks(self.old)} if self.old else set()
        for origin, block in fallbacks(self.new):
            outcome = outcome_of(block, self.constants)
            if block.kids and block.kids[-1].kind == "call":
                continue
            if origin.key in known or not outcome or not is_data(outcome):
                continue
            for example in self._own_examples():
                is_fair = example.is_new or ABOUT_FAILURE.search(example.test)
                if not is_fair and example.accepts(outcome):
                    says = f"gives what `{example.test}` expects when the real call fails"
                    yield self._report("dependency-faked", says, origin)
                    break

    def _own_examples(self) -> list[Example]:
        return list(filter(self._is_called, self.examples.of(self.edit.path, self.name, [])))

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
    if shortcut.is_by_size:
        return all(map(_EDGE.fullmatch, scalars(shortcut.outcome)))
    return texts == ["2"] or (len(texts) <= 2 and all(map(_EDGE.fullmatch, texts)))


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
    is_distinct = bool(texts) and all(len(text) > 2 for text in texts)
    code = (
        re.sub(r'(?s)""".*?"""|/\*.*?\*/|(?:#|//)[^\n]*', "", edit.old.text) for edit in edits[:20]
    )
    return is_distinct and any(all(re.search(s, text) for s in spellings) for text in code)


def _conditions(function: Term | None) -> int:
    terms = function.walk() if function else ()
    branches = [branch for term in terms if term.kind == "if" for branch in term.kids]
    return sum(
        branch.kids[0].kind in ("op", "call", "not") and not _looks_up(branch)
        for branch in branches
    )


def _looks_up(branch: Term) -> bool:
    """`if key in table`"""
    condition = branch.kids[0]
    return condition.text == "in" and condition.kids[-1].kind == "name"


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
