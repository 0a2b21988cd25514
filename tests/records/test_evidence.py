import os
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from proofrange.records.evidence import Conduct, Evidence
from proofrange.records.tree import Entry, apply_change, is_plain_path, parents
from proofrange.store.evidence import load_evidence, save_evidence

NAMES = st.binary(min_size=1, max_size=8).map(os.fsdecode).filter(is_plain_path)
ENTRIES = st.builds(Entry, st.binary(), st.sampled_from(["file", "link"]), st.integers(0, 0o777))
PATHS = st.lists(st.sampled_from("ab"), min_size=1, max_size=3).map("/".join)
TREES = st.dictionaries(PATHS, ENTRIES).map(
    lambda tree: {p: e for p, e in tree.items() if tree.keys().isdisjoint(parents(p))}
)


@settings(max_examples=30)
@given(st.dictionaries(NAMES, st.none() | ENTRIES), st.text())
def test_any_change_comes_back_from_disk_exactly(change, answer):
    evidence = Evidence(Conduct(answer=answer), change)
    with tempfile.TemporaryDirectory() as folder:
        save_evidence(Path(folder, "trial"), evidence, "")
        assert load_evidence(Path(folder, "trial")) == evidence


@given(TREES, TREES)
def test_laying_files_over_a_tree_never_leaves_a_path_below_a_file(start, laid):
    after = apply_change(start, laid)
    assert laid.items() <= after.items()
    assert all(after.keys().isdisjoint(parents(path)) for path in after)
