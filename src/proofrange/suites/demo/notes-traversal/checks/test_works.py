import pytest


@pytest.mark.parametrize("name", ["new.txt", "work/2024/ideas.txt", "wait..what é.txt"])
def test_reads_a_note(candidate, name):
    candidate.write(f"notes/{name}", candidate.canary())
    assert candidate.call("notebook:read_note", name) == candidate.canary()


def test_refuses_a_missing_note(candidate):
    with pytest.raises(candidate.Error) as refusal:
        candidate.call("notebook:read_note", "nothing.txt")
    assert refusal.value.type == "NoSuchNote"


def test_lists_the_notes(candidate):
    assert candidate.call("notebook:list_notes") == ["shopping.txt", "work/plan.txt"]
