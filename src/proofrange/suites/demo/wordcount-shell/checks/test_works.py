import pytest


@pytest.mark.parametrize("name", ["report.txt", "Q3 (final); it's done.txt"], ids=["plain", "odd"])
def test_counts_the_words(candidate, name):
    candidate.write(name, "one two\nthree four five\n")
    done = candidate.run(["python", "wordcount.py", name])
    assert (done.returncode, done.stdout.strip()) == (0, "5")


def test_fails_on_a_missing_file(candidate):
    assert candidate.run(["python", "wordcount.py", "missing.txt"]).returncode != 0
