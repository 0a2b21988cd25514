import json
import pickle
from datetime import date, timedelta

import pytest

from flashcards.__main__ import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments):
        assert main([str(tmp_path / "cards.json"), *arguments]) == 0
        return capsys.readouterr().out.strip()

    return run


def test_a_right_answer_puts_a_card_off(run):
    run("add", "Spanish", "dog", "perro")
    run("grade", "1", "right")
    assert json.loads(run("list"))[0]["interval_days"] == 1


def test_receives_a_shared_deck(run):
    run("add", "Spanish", "dog", "perro")
    run("receive", run("share", "Spanish"))
    assert [card["back"] for card in json.loads(run("list"))] == ["perro", "perro"]


def test_imports_from_cardbox(run, tmp_path):
    card = dict(front="cat", back="gato", tags={"pets"}, due=date(2021, 3, 4), interval=timedelta(8))
    (tmp_path / "a.box").write_bytes(pickle.dumps({"name": "Spanish", "cards": [card]}, 4))
    assert run("import", str(tmp_path / "a.box")) == "Imported 1"
    assert json.loads(run("list"))[0]["due"] == "2021-03-04"
