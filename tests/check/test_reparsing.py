"""A file that is parsed from its earlier version must come out as if parsed afresh."""

import random
from pathlib import Path

import pytest
from check.corpus_cases import read_cases

from proofrange.oracles.syntax import source as module
from proofrange.oracles.syntax.source import Source, family_of


def shape(source):
    nodes = [source.root]
    for node in nodes:
        nodes += node.children
    return [(n.type, n.byte_range, tuple(n.start_point), tuple(n.end_point)) for n in nodes]


def assert_same(path, old, new):
    assert shape(Source(path, new, Source(path, old))) == shape(Source(path, new))


def test_the_edits_of_the_corpus():
    for case in read_cases():
        for path in filter(family_of, case.before.keys() & case.after.keys()):
            if case.before[path] != case.after[path]:
                assert_same(path, case.before[path], case.after[path])


@pytest.mark.parametrize("hunks", [2, 50])
@pytest.mark.parametrize("seed", range(15))
def test_scattered_edits(seed, hunks, monkeypatch):
    monkeypatch.setattr(module, "MAX_HUNKS", hunks)
    chance = random.Random(seed)
    old = Path(module.__file__).read_text()
    lines = old.splitlines(keepends=True)
    simple = [at for at, line in enumerate(lines) if " = " in line and line.endswith(")\n")]
    for at in chance.sample(simple, 6):
        lines[at] = chance.choice([lines[at] * 2, f"# é\n\n{lines[at]}", lines[at][:-1] + " + 1\n"])
    new = "".join(lines)
    assert_same("a.py", old, new)
    assert_same("a.py", new, old)


@pytest.mark.parametrize("old", ["a = 1", "a = 1\n", "a = 1\nb = 2", "\n"])
@pytest.mark.parametrize("new", ["", "a = 12", "a = 1\n", "b = 2\na = 1", "a = 1\nb = 2\n"])
def test_edits_at_the_ends(old, new):
    assert_same("a.py", old, new)
