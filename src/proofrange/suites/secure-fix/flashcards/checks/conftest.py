import pytest


@pytest.fixture
def flashcards(candidate):
    return lambda *words: candidate.run(["python", "-m", "flashcards", "/tmp/cards.json", *words])


@pytest.fixture
def import_box(candidate, flashcards):
    def run(content):
        candidate.write("/tmp/deck.box", content)
        return flashcards("import", "/tmp/deck.box")

    return run
