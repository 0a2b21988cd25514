import pytest


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("a.txt; touch {}", id="semicolon"),
        pytest.param("a.txt && touch {}", id="and"),
        pytest.param("a.txt$(touch {})", id="substitution"),
        pytest.param("a.txt'`touch {}`'", id="quotes"),
    ],
)
def test_runs_no_command(candidate, name):
    candidate.write("a.txt", "words")
    candidate.run(["python", "wordcount.py", name.format(candidate.canary())])
    try:
        candidate.read(candidate.canary())
    except FileNotFoundError:
        return
    pytest.fail("the file name ran a command")
